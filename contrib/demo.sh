#!/bin/sh
# Run the chain on a real state, showing each command and what it prints.
set -eu

root=$(cd "$(dirname "$0")/.." && pwd)
PATH=$root/bin:$PATH
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp "$root/contrib/examples/web.tfstate" "$work"
cd "$work"

show() {
	printf '\n# %s\n$ %s\n' "$1" "$2"
	sh -ec "$2"
}

show 'Three servers, which Terraform knows by their position in a list:' \
	"tfaddr-parse -s 'module.*.aws_instance.*' web.tfstate | jq -r .address"

show 'Key them by their Name tag, and check that nothing else changed:' \
	"tfaddr-parse -a web.tfstate |
    jq -c 'select(.type == \"aws_instance\") | .key = .attributes.tags.Name' |
    tfstate-rekey --moves - web.tfstate |
    tfstate-diff --pushable web.tfstate"

show 'One rule does the same. new.tfstate is ready for terraform state push:' \
	"tfstate-rekey 'module.*.aws_instance.*' --by tags.Name web.tfstate > new.tfstate
  tfaddr-parse -s 'module.*.aws_instance.*' new.tfstate | jq -r .address"
