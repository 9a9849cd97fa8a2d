#!/bin/sh
# Fail if a folder of src/ includes from its own row or one above it.
set -eu

allowed=
status=0
for row in base 'json hcl' addr 'value edit' document 'state plan config' record move 'rewrite emit' rule \
	'diff keys match check terraform' refactor migrate verify cmd; do
	for folder in $row; do
		if grep -rn '^#include "' "src/$folder" |
			grep -Ev "#include \"($allowed$folder)/"; then
			status=1
		fi
	done
	allowed="$allowed$(echo "$row" | tr ' ' '|')|"
done
for folder in src/*/; do
	case "|$allowed" in *"|$(basename "$folder")|"*) continue ;; esac
	echo "$folder has no row in $0" >&2
	status=1
done
exit $status
