#!/bin/sh
# Fail on what makes clang-format garble C files, and on its traces.
set -eu

status=0
# forbid REASON PATTERN FILE...
forbid() {
	reason=$1
	shift
	if grep -HnE "$@"; then
		echo "$reason" >&2
		status=1
	fi
}

forbid 'clang-format reads new and class as C++; name it otherwise' \
	'^[^"/]*[(*&!, ](new|class)([,;)]|->| =)' "$@"
forbid 'a comment of several lines starts with /* on a line of its own' \
	'^[^"]*/\* ([^*]|\*[^/])*$' "$@"
forbid 'a line of help is one string literal' \
	'^[[:space:]]*"  [^"]*[^n]"$' "$@"
exit $status
