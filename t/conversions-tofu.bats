#!/usr/bin/env bats
# The conversions again, with OpenTofu. They have a file of their own so that they run beside the others.

load helpers
load code-cases

@test "tofu: each case gives the expected code, only moves, and lets an item leave alone" {
	try_cases tofu conversions
}
