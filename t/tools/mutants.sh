#!/bin/sh
# Switch off each rule and guard of the matcher in turn, and fail if the tests
# pass without one. The programs in $TFREKEY_BIN are built with -DTF_SWITCHES.
set -eu

cd "$(dirname "$0")/../.."
if [ $# -eq 1 ]; then
	export TFREKEY_OFF="$1"
	for file in t/match-guards.bats t/match-lists.bats t/match-options.bats t/between-records.bats t/match.bats t/migrate-match.bats; do
		test=$(bats "$file" 2>&1 | sed -n 's/^not ok [0-9]* //p' | head -n 1)
		[ -z "$test" ] || exec echo "without $1, this fails: $test"
	done
	echo "without $1, NO TEST FAILS"
	exit 1
fi

bats t/match-guards.bats t/match-lists.bats t/match-options.bats t/between-records.bats t/match.bats t/migrate-match.bats >/dev/null
grep -ohE '(IS_ON|NAMED)\([a-z_]+\)' src/match/*.c | sed 's/.*(//; s/)//' | sort -u |
	xargs -P "$(getconf _NPROCESSORS_ONLN)" -n 1 t/tools/mutants.sh
