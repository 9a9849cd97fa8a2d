#!/usr/bin/env bats
# Forgets, new types and new providers, against real Terraform and OpenTofu.
# shellcheck disable=SC2030,SC2031,SC2016 # each test has an environment of its own; HCL is meant literally

load helpers
load migrate

# hosts KEY...: instances of a resource and of a module, and one that depends on them.
hosts() {
	local keys=\"${*// /}\"
	keys=${keys// /\", \"}
	mkdir -p inner
	echo 'resource "terraform_data" "disk" { count = 2 }' >inner/main.tf
	cat >main.tf <<-EOF
		resource "terraform_data" "host" { for_each = toset([$keys]) }
		module "site" {
		  source   = "./inner"
		  for_each = toset([$keys])
		}
		resource "terraform_data" "user" { depends_on = [terraform_data.host, module.site] }
	EOF
}

like_state_rm() {
	hosts a b c
	start_with "$1"
	for address in 'terraform_data.host["b"]' terraform_data.host 'module.site["a"]' 'module.site["c"].terraform_data.disk[1]' module.site; do
		cp ../before terraform.tfstate
		"$1" state rm "$address"
		tfstate-rekey "$address" --forget ../before | jq -S . | diff - <(jq -S . terraform.tfstate)
		mv terraform.tfstate ../theirs
		cp ../before terraform.tfstate
		jq -nc --arg from "$address" '{action: "forget", $from}' | tfmoves-emit -f sh | sh
		tfstate-diff --exit-code ../theirs terraform.tfstate
	done
}

@test "terraform: --forget gives what state rm gives" {
	like_state_rm terraform
}

@test "tofu: --forget gives what state rm gives" {
	like_state_rm tofu
}

like_replace_provider() {
	need "$1"
	local providers='[.resources[] | [.module, .name, .provider, .instances[].provider]]'
	for state in provider-alias provider-in-module v0.12-each "${@:2}"; do
		local from=hashicorp/null
		[ "$state" != v0.12-each ] || from=-/null
		for to in acme/null example.test/acme/other; do
			cp "$STATES/$state.tfstate" terraform.tfstate
			# OpenTofu looks in its own registry.
			[ "$1" != tofu ] || sed -i s/registry.terraform.io/registry.opentofu.org/ terraform.tfstate
			[[ $1 == tofu && $state == v0.12-each && $to == acme/null ]] && to=registry.opentofu.org/$to
			tfstate-rekey --replace-provider="$from=$to" terraform.tfstate >ours
			"$1" state replace-provider -auto-approve -- $from $to
			jq -c "$providers" terraform.tfstate >theirs
			grep -F "$to" theirs
			jq_is "$providers" ours "$(cat theirs)"
		done
	done
}

@test "terraform: --replace-provider gives what state replace-provider gives" {
	like_replace_provider terraform
}

@test "tofu: --replace-provider gives what state replace-provider gives" {
	like_replace_provider tofu tofu-provider-for-each
}

forgets_by_blocks() {
	hosts a b c
	echo 'resource "terraform_data" "lone" {}' >lone.tf
	start_with "$1"
	rm lone.tf
	hosts a
	local rules=('terraform_data.host["b"]' --forget 'terraform_data.host["c"]' --forget terraform_data.lone --forget
		'module.site["b"]' --forget 'module.site["c"]' --forget)
	tfstate-rekey -n "${rules[@]}" ../before >../each
	{ grep -vF 'site[\"b' ../each && echo '{"action":"forget","from":"module.site[\"b\"]"}'; } >../records
	for format in hcl json; do
		local file=forget.tf
		[ $format = hcl ] || file=forget.tf.json
		tfmoves-emit -f $format ../records >$file
		"$1" fmt -check .
		"$1" plan -out=../plan >/dev/null
		"$1" show -json ../plan | tfplan-check --allow forget
		"$1" apply ../plan >/dev/null
		tfstate-rekey "${rules[@]}" ../before | tfstate-diff --exit-code terraform.tfstate
		"$1" plan -detailed-exitcode
		rm $file
		cp ../before terraform.tfstate
	done
	refused '7 objects would be forgotten' "${rules[@]}"
	[[ $output == *'forget  terraform_data.lone'*'total: 7 forgets'* ]]
	refused 'pass --allow forget' --allow-changes "${rules[@]}"
	refused '3 objects would be forgotten' --allow forget:module.site "${rules[@]}"
	tfstate-migrate --push --allow forget "${rules[@]}"
	"$1" plan -detailed-exitcode
}

@test "terraform: instances are forgotten by blocks, or by a push that allows it" {
	need_terraform 1.7
	forgets_by_blocks terraform
}

@test "tofu: instances are forgotten by blocks, or by a push that allows it" {
	forgets_by_blocks tofu
}

null_becomes_data() {
	cat >main.tf <<-'EOF'
		resource "null_resource" "job" {
		  count    = 3
		  triggers = { step = ["seed", "build", "ship"][count.index] }
		}
		resource "null_resource" "once" {}
	EOF
	init_with_providers "$1"
	"$1" apply -auto-approve >/dev/null
	cat >main.tf <<-'EOF'
		resource "terraform_data" "job" {
		  for_each         = toset(["seed", "build", "ship"])
		  triggers_replace = { step = each.key }
		}
		resource "terraform_data" "once" {}
	EOF
	"$1" plan -out=../plan >/dev/null
	"$1" show -json ../plan | tfplan-match --strict --retype null_resource=terraform_data | tfmoves-emit --allow assumed >moved.tf
	plans_only_no_ops "$1"
}

@test "terraform: null_resource becomes terraform_data by a match and moved blocks" {
	need_terraform 1.9
	null_becomes_data terraform
}

@test "tofu: null_resource becomes terraform_data by a match and moved blocks" {
	null_becomes_data tofu
}

# target_groups TYPE
target_groups() {
	cat >main.tf <<-EOF
		provider "aws" {
		  region                      = "us-east-1"
		  skip_credentials_validation = true
		  skip_metadata_api_check     = true
		  skip_requesting_account_id  = true
		}
		resource "$1" "app" {
		  count       = 2
		  name        = "$TERRAFORM-\${count.index}"
		  target_type = "lambda"
		}
		resource "terraform_data" "listener" { input = $1.app[0].arn }
	EOF
}

@test "aws_alb_target_group becomes aws_lb_target_group on a loopback mock, with both programs" {
	mock_aws
	for TERRAFORM in terraform tofu; do
		export TERRAFORM
		mkdir "../$TERRAFORM" && cd "../$TERRAFORM"
		target_groups aws_alb_target_group
		init_with_providers $TERRAFORM aws
		$TERRAFORM apply -auto-approve >/dev/null
		target_groups aws_lb_target_group
		tfstate-migrate --push --retype 'aws_alb_target_group.*' --to 'aws_lb_target_group.{1}'
		$TERRAFORM plan -detailed-exitcode
		jq_is '.resources[].instances[].dependencies[]?' terraform.tfstate aws_lb_target_group.app
	done
}

by_import() {
	need "$1"
	mkdir ../network
	cat >main.tf <<-'EOF'
		resource "random_integer" "keep" {
		  min = 1
		  max = 9
		}
	EOF
	echo 'resource "random_uuid" "net" { for_each = toset(["a", "$${b}"]) }' >net.tf
	init_with_providers "$1" random
	"$1" apply -auto-approve >/dev/null
	cp terraform.tfstate ../before
	mv net.tf ../network
	for place in project network; do
		cd ../$place || return
		init_with_providers "$1" random
		"$1" plan -out=plan >/dev/null
		"$1" show -json plan >../$place.json
	done
	tfplan-match --plan project=../project.json --plan network=../network.json >../records
	for place in network project; do
		cd ../$place || return
		tfmoves-emit -f json --allow assumed --state $place ../records >split.tf.json
		"$1" plan -out=plan >/dev/null
		"$1" show -json plan | tfplan-check --allow import,forget
		rm split.tf.json
		tfmoves-emit --allow assumed --state $place ../records >split.tf
		"$1" fmt -check split.tf
		"$1" apply -auto-approve >/dev/null
		"$1" plan -detailed-exitcode
	done
	tfstate-diff --check --old project=../before --new project=terraform.tfstate --new network=../network/terraform.tfstate
}

@test "terraform: removed and import blocks take objects to another state" {
	need_terraform 1.7
	by_import terraform
}

@test "tofu: removed and import blocks take objects to another state" {
	by_import tofu
}
