#!/bin/sh
# Fail if a folder of src/ includes from its own row or one above it.
set -eu

allowed=
status=0
for row in base json addr state move rule 'diff keys match' cmd; do
	for folder in $row; do
		if grep -rn '^#include "' "src/$folder" |
			grep -Ev "#include \"($allowed$folder)/"; then
			status=1
		fi
	done
	allowed="$allowed$(echo "$row" | tr ' ' '|')|"
done
exit $status
