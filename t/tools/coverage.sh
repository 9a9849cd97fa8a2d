#!/bin/sh
# coverage.sh BUILD LEAST: print the line coverage of each file of src/, and
# fail if the total is below LEAST percent.
set -eu

for source in src/*/*.c src/*/*/*.c; do
	object=$1/${source#src/}
	${GCOV:-gcov} -n -o "${object%/*}" "$source"
done | awk -v least="$2" '
	/^File / { file = substr($2, 2, length($2) - 2) }
	/^Lines executed/ && file ~ /^src\/.*\.c$/ {
		share = substr($2, 10) + 0
		printf "%6.1f%% %5d  %s\n", share, $4, file
		covered += share * $4
		lines += $4
		file = ""
	}
	END {
		printf "%6.1f%% %5d  total\n", covered / lines, lines
		exit covered / lines < least
	}'
