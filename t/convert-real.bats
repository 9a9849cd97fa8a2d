#!/usr/bin/env bats
# Conversions, judged by the real Terraform and OpenTofu.
# shellcheck disable=SC2016 # the dollar signs are Terraform's, or another shell's

load helpers

setup() {
	mkdir "$BATS_TEST_TMPDIR"/{project,tmp}
	cd "$BATS_TEST_TMPDIR/project" || return
	export TMPDIR=$BATS_TEST_TMPDIR/tmp
}

# changes ACTION: the addresses in ../plan.json with just that action, outputs too.
changes() {
	jq -r --arg action "$1" '(.resource_changes[], (.output_changes | to_entries[] | {address: "output.\(.key)", change: .value}))
		| select(.change.actions | join("+") | test($action)) | .address' ../plan.json | sort
}

shared_case() {
	local case=$DATA/conversions-by-rule/$2 was_formatted=0
	cd "$(mktemp -d "$BATS_TEST_TMPDIR/project/XXXXXX")" || return
	cp -R "$case/before/." .
	"$1" init -plugin-dir="$TFREKEY_PLUGINS" >/dev/null
	"$1" apply -auto-approve >/dev/null
	"$1" fmt -check -recursive >/dev/null || was_formatted=$?
	# shellcheck disable=SC2046 # the rules are several words
	tfstate-rekey -n $(tfconfig-rekey --rules $(cat "$case/rule")) terraform.tfstate >../moves
	same_moves "$case/moves.jsonl" ../moves
	# shellcheck disable=SC2046
	TERRAFORM=$1 tfrekey $(cat "$case/rule")
	[ $was_formatted -ne 0 ] || "$1" fmt -check -diff -recursive
	[ -e "$case/drop.tfvars" ] || return 0
	"$1" plan -out=../plan -var-file="$case/drop.tfvars" >/dev/null
	"$1" show -json ../plan >../plan.json
	diff <(sort "$case/drop.destroys") <(changes 'delete|create')
	diff <(sort "$case/drop.updates") <(changes update)
}

shared_cases() {
	need "$1"
	[ -d "${TFREKEY_PLUGINS:-}" ] || skip 'TFREKEY_PLUGINS does not name a directory of providers'
	for name in conditional distant keys legacy modcall numbered objects parallel; do
		shared_case "$1" $name
	done
}

@test "terraform: each case converts, stays formatted, and drops its middle item alone" {
	shared_cases terraform
}

@test "tofu: each case converts, stays formatted, and drops its middle item alone" {
	shared_cases tofu
}

@test "maps, numbers, guards, filters and pins plan clean, also from an empty state" {
	need terraform
	cat >main.tf <<-'EOF'
		variable "ports" { default = [443, 80] }
		variable "maybe" { default = null }
		variable "n" {
		  default   = 2
		  sensitive = true
		}
		variable "sizes" {
		  type    = map(number)
		  default = { b = 1, a = 2 }
		}
		variable "zones" {
		  type    = set(string)
		  default = ["y", "x"]
		}
		resource "terraform_data" "map" {
		  count = length(keys(var.sizes))
		  input = { name = keys(var.sizes)[count.index], size = element(values(var.sizes), count.index) }
		}
		resource "terraform_data" "port" {
		  count = length(var.ports)
		  input = var.ports[count.index]
		}
		resource "terraform_data" "guarded" {
		  count = var.maybe == null ? 0 : length(var.maybe)
		  input = var.maybe[count.index].name
		}
		resource "terraform_data" "zone" {
		  count = length(var.zones)
		  input = tolist(var.zones)[count.index]
		}
		resource "terraform_data" "tied" { count = length(terraform_data.zone) }
		resource "terraform_data" "node" {
		  count = var.n
		  input = "node-${count.index}"
		}
		resource "terraform_data" "pinned" {
		  count = var.maybe == null ? 1 + 1 : 0
		}
		output "all" {
		  value = [terraform_data.map[*].id, terraform_data.port[1].id, terraform_data.guarded[*].id, terraform_data.pinned[*].id]
		}
	EOF
	tf_apply terraform
	tfrekey --missing-ok terraform_data.{map,port,zone} terraform_data.guarded --by input terraform_data.pinned --keys 'z z,a' \
		terraform_data.node --by '{input|s/^n(o)de/${1}/g|upper}-{@index+1|pad:3}'
	grep -F 'for_each = var.sizes' main.tf
	grep -F 'node["O-1-002"]' moved.tf
	terraform fmt -check -diff
	terraform plan -state=../none >/dev/null
}

# bats test_tags=no-program
@test "Terraform agrees that the hard syntax is valid" {
	need_terraform 1.8
	terraform fmt - <"$DATA/syntax.tf" >/dev/null
}
