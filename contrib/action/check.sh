#!/bin/sh
# The last step of action.yml. Each line of an input is one argument, so that
# no input is ever read as shell.
set -euf
IFS='
'

for directory in $TFREKEY_DIRECTORIES; do
	set -- "$@" -C "$directory"
done
# shellcheck disable=SC2086 # one word for each line
exec "$(dirname "$0")/../../bin/tfrekey" check "$@" $TFREKEY_OPTIONS -- $TFREKEY_PLAN_ARGUMENTS
