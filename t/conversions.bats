#!/usr/bin/env bats
# From count to for_each by tfrekey, judged by the real Terraform.
# TFREKEY_CONVERSION_CASES and TFREKEY_SEED choose how many random cases, and which.

load helpers
load code-cases
load front-door

@test "terraform: each case gives the expected code, only moves, and lets an item leave alone" {
	try_cases terraform conversions
}

@test "random combinations of the shapes only move, let each item leave, and apply from nothing" {
	need terraform
	need python3
	run -0 python3 -B "$ROOT/t/random/check_conversions.py" terraform
	[ "$output" = "${TFREKEY_CONVERSION_CASES:-3} cases passed, from seed ${TFREKEY_SEED:-1}" ]
}

@test "Terragrunt units that disagree on a value each get their own" {
	git init -q
	mkdir -p modules/app dev prod
	over_variable | sed 's/names\[count.index\] }/names[count.index], port = 80 + count.index }/' >modules/app/main.tf
	unit ../modules//app <<<'inputs = { names = ["a", "b"] }' >dev/terragrunt.hcl
	unit ../modules//app <<<'inputs = { names = ["b"] }' >prod/terragrunt.hcl
	for name in dev prod; do terragrunt --working-dir $name apply -auto-approve >/dev/null; done
	run -0 tfrekey -C dev --all
	is dev/terraform.tfvars 'name_ports = {' '  a = 80' '  b = 81' '}'
	is prod/terraform.tfvars 'name_ports = {' '  b = 80' '}'
	terragrunt --working-dir prod plan -no-color | grep -F 'Plan: 0 to add, 0 to change, 0 to destroy.'
}
