#!/usr/bin/env bats
# Random states and moves, given both to tfstate-rekey and to the real `state mv`.
# TFREKEY_DIFFERENTIAL_CASES and TFREKEY_SEED choose how many cases, and which.

load helpers

agrees_with() {
	need python3
	# The output of a failure holds its seed, and bats would not show it unasked.
	run -0 python3 -B "$ROOT/t/random/check_against_state_mv.py" "$1" || { echo "$output" && false; }
	[[ $output == "${TFREKEY_DIFFERENTIAL_CASES:-8} cases passed"* ]]
	echo "# $output" >&3
}

@test "random moves agree with terraform state mv and state list" {
	need terraform
	agrees_with terraform
}

@test "random moves agree with tofu state mv and state list" {
	need tofu
	agrees_with tofu
}
