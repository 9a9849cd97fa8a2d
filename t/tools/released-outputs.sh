#!/usr/bin/env bash
# Print what each line of t/data/released/commands.txt gives with the programs on
# the PATH. An output of more than a few lines is given by its checksum.
set -eu
export LC_ALL=C

root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -RL "$root"/t/data/{cases,states,refactorings,released/records} "$root"/contrib/examples/* "$work"
cd "$work"

make_state() {
	printf '%s\n' "$@" | jq -nR -f "$TOOLS/make-state.jq"
}
export -f make_state
export TOOLS=$root/t/tools CONTRIB=$root/contrib

grep -v -e '^#' -e '^$' "$root/t/data/released/commands.txt" | while read -r line; do
	status=0
	bash -o pipefail -c "$line" >.output 2>/dev/null </dev/null || status=$?
	echo "\$ $line"
	if [ "$(wc -c <.output)" -le 1000 ]; then cat .output; else cksum <.output; fi
	echo "status $status"
done
