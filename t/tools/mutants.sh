#!/bin/sh
# usage: mutants.sh [NAME...]
#
# Switch off each rule and guard of the matcher in turn, or those named, and fail
# if the tests pass without one. The programs in $TFREKEY_BIN are built with
# -DTF_SWITCHES. A first run, with all of them on, shows which tests ask for which.
set -eu

cd "$(dirname "$0")/../.."

# The quick files come first, since a switch is done with at its first failure.
files='t/match-lists.bats t/match.bats t/match-guards.bats t/match-options.bats
	t/match-limits.bats t/between-records.bats t/migrate-match.bats'

# One pattern for the titles of the tests that asked for the switch $1.
askers_of() {
	for mark in "$MUTANTS_WORK/$1".*; do
		sed -n "s/^ok ${mark##*.} //p" "$MUTANTS_WORK/all-on"
	done | sed 's/[^[:alnum:] ]/./g' | paste -sd '|' -
}

if [ "${MUTANTS_WORK-}" ]; then
	askers=$(askers_of "$1")
	for file in $files; do
		failed=$(TFREKEY_OFF=$1 TMPDIR=$MUTANTS_WORK bats --tap -f "^($askers)\$" "$file" 2>&1 |
			sed -n '/^not ok [0-9]* /{s///p;q;}')
		[ -z "$failed" ] || exec echo "without $1, this fails: $failed"
	done
	echo "without $1, NO TEST FAILS"
	exit 1
fi

MUTANTS_WORK=$(mktemp -d)
export MUTANTS_WORK
trap 'rm -rf "$MUTANTS_WORK"' EXIT
# shellcheck disable=SC2086 # a list of words
TFREKEY_ASKED=$MUTANTS_WORK bats --tap $files >"$MUTANTS_WORK/all-on" ||
	{ grep -v '^ok ' "$MUTANTS_WORK/all-on" && exit 1; }
if [ $# -gt 0 ]; then
	printf '%s\n' "$@"
else
	grep -ohE '(IS_ON|NAMED)\([a-z_]+\)' src/match/*.c | sed 's/.*(//; s/)//' | sort -u
fi | xargs -P "$(getconf _NPROCESSORS_ONLN)" -n 1 t/tools/mutants.sh
