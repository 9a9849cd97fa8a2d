#!/usr/bin/env bats
# tfrekey mv, fold and prune, judged by the real Terraform.

load helpers
load code-cases

@test "terraform: each case gives the expected code, and only moves" {
	try_cases terraform moves
}
