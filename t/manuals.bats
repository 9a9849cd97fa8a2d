#!/usr/bin/env bats
# The README and the manual pages: their examples run, and no option is missing.

load helpers

@test "every example prints what it shows" {
	need terraform
	local status=0
	for page in "$ROOT/README.md" "$ROOT"/man/*.[1-9]; do
		python3 "$TOOLS/run_examples.py" "$page" || status=1
	done
	[ $status -eq 0 ]
}

@test "each program has help, a version, and a page with all its options" {
	for page in "$ROOT"/man/*.1; do
		program=$(basename "$page" .1)
		run -0 "$program" --version
		[[ $output == "$program (tfrekey) "[0-9]* ]]
		"$program" -h >help
		grep -Fx Examples: help
		grep -E '^ +-' help | grep -oE -e '--[a-z-]+' | sed '/help/d; /version/d' >options
		while read -r option; do
			grep -F -e "Fl ${option#-}" "$page"
		done <options
	done
}

@test "on a terminal with no file, a filter shows its usage instead of waiting" {
	for command in tfaddr-parse 'tfstate-rekey t.a --by id' tfstate-diff 'tfstate-extract t.a' 'tfstate-merge /dev/null' tfstate-keys tfplan-match tfplan-check tfmoves-emit; do
		# shellcheck disable=SC2086 # a command and its arguments
		run -2 capped python3 "$TOOLS/on_terminal.py" $command
		[[ $output == *usage:* ]]
	done
}

@test "a bad option is bad usage" {
	fails 2 'unknown option --nope' tfstate-keys --nope
	fails 2 '-s needs an argument' tfaddr-parse -s
	fails 2 'one file too many' tfplan-match -- a b
	fails 2 'unknown format' tfmoves-emit -f yaml
}
