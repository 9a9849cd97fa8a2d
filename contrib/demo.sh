#!/bin/sh
# Rewrite some code, then re-key a real state, showing each command and what it
# prints. Nothing here runs Terraform.
set -eu

root=$(cd "$(dirname "$0")/.." && pwd)
PATH=${TFREKEY_BIN:-$root/bin}:$PATH
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp "$root/contrib/examples/web.tfstate" "$root"/contrib/examples/counted/* "$work"
cd "$work"

show() {
	printf '\n# %s\n$ %s\n' "$1" "$2"
	sh -ec "$2"
}

show 'Rewrite count as for_each, with every reference:' \
	'tfconfig-rekey --diff terraform_data.web'

show 'The moved blocks for that edit. With Terraform, tfrekey does both and checks by plans:' \
	'tfconfig-rekey terraform_data.web terraform.tfstate | tfmoves-emit'

show 'The filters work on a state. Three servers, known by their position in a list:' \
	"tfaddr-parse -s 'module.*.aws_instance.*' web.tfstate | jq -r .address"

show 'Key them by their Name tag, and check that nothing else changed:' \
	"tfaddr-parse -a web.tfstate |
    jq -c 'select(.type == \"aws_instance\") | .key = .attributes.tags.Name' |
    tfstate-rekey --moves - web.tfstate |
    tfstate-diff --pushable web.tfstate"

show 'One rule does the same. new.tfstate is ready for terraform state push:' \
	"tfstate-rekey 'module.*.aws_instance.*' --by tags.Name web.tfstate > new.tfstate
  tfaddr-parse -s 'module.*.aws_instance.*' new.tfstate | jq -r .address"
