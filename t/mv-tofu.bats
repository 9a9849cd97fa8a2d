#!/usr/bin/env bats
# The cases of mv, fold and prune again, with OpenTofu. They have a file of their own so that they run beside the others.

load helpers
load code-cases

@test "tofu: each case gives the expected code, and only moves" {
	try_cases tofu moves
}
