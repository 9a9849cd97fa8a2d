#!/usr/bin/env bats
# Random states and moves, checked against the model in t/random.
# TFREKEY_PROPERTY_CASES and TFREKEY_SEED choose how many cases, and which.

load helpers

holds() {
	need python3
	# The output of a failure holds its seed, and bats would not show it unasked.
	run -0 python3 -B "$ROOT/t/random/$1" || { echo "$output" && false; }
	[[ $output == "${TFREKEY_PROPERTY_CASES:-150} cases passed"* ]]
	echo "# $output" >&3
}

@test "random moves keep every object, can be undone and found again, and are refused if they collide" {
	holds check_properties.py
}

@test "random states are split and merged again, and --check sees an object lost, doubled or changed" {
	holds check_splits.py
}

@test "random splits and merges of modules carry each edge, and --pushable sees a wrong one" {
	holds check_modules.py
}
