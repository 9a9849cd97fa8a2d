#!/usr/bin/env bats
# HCP Terraform, against a stand-in for its API on a loopback port.
# shellcheck disable=SC2030,SC2031 # each test has its own environment

load helpers
load front-door

teardown() {
	[ -z "${SERVER:-}" ] || kill "$SERVER"
}

# in_hcp BLOCK: apply a counted resource in the workspace shop.
in_hcp() {
	need "$TF"
	python3 "$TOOLS/hcp_mock.py" --settings "$TOP/settings" >"$TOP/mock.tfrc" 2>"$TOP/requests" 3>&- &
	SERVER=$!
	timeout 20 sh -c 'until grep -q credentials ../mock.tfrc; do sleep 0.05; done'
	export TF_CLI_CONFIG_FILE=$TOP/mock.tfrc TERRAFORM=$TF no_proxy=127.0.0.1
	printf 'terraform {\n  %s {\n    hostname = "localhost"\n    organization = "acme"\n    workspaces { name = "shop" }\n  }\n}\n' "$1" >hcp.tf
	over_variable '["oak", "ash", "elm"]' >main.tf
	up
	"$TF" state pull >../before
}

# state_has_keys 'KEY NAME'...: the workspace holds just these. Its state is left in ../pulled.
state_has_keys() {
	"$TF" state pull >../pulled
	jq_is '.resources[].instances[] | "\(.index_key) \(.attributes.input.value.name)"' ../pulled "$@"
}

pushes_and_undoes() {
	in_hcp "$1"
	run -0 tfrekey --push "${WEB[@]}"
	local undo
	undo=$(sed -n 's/.*before anyone applies: //p' <<<"$output")
	state_has_keys 'ash ash' 'elm elm' 'oak oak'
	run -0 "$TF" plan -detailed-exitcode
	sh -ec "$undo"
	state_has_keys '0 oak' '1 ash' '2 elm'
	tfstate-diff --exit-code ../before ../pulled
	run -0 tfstate-migrate --push "${WEB[@]}"
	state_has_keys 'ash ash' 'elm elm' 'oak oak'
	run -0 "$TF" plan -detailed-exitcode
}

@test "terraform: a push and its undo work through a cloud block" {
	pushes_and_undoes cloud
}

@test "tofu: a push and its undo work through the remote backend" {
	export TF=tofu
	pushes_and_undoes 'backend "remote"'
}

@test "a remote backend in JSON that names its workspace needs no --this-backend" {
	in_hcp 'backend "remote"'
	rm hcp.tf
	jq -n '{terraform: {backend: {remote: {hostname: "localhost", organization: "acme", workspaces: {name: "shop"}}}}}' >hcp.tf.json
	"$TF" init -reconfigure >/dev/null
	run -0 tfrekey --push "${WEB[@]}"
	state_has_keys 'ash ash' 'elm elm' 'oak oak'
}

@test "a version that the workspace would refuse is found before the rehearsal" {
	in_hcp cloud
	keyed >main.tf
	echo '{"execution-mode": "remote", "terraform-version": "1.3.1"}' >../settings
	run -1 tfstate-migrate --push "${WEB[@]}"
	[[ $output == *'would refuse a push from this terraform'* && $output != *rehearsing* ]]
	run -0 tfstate-migrate "${WEB[@]}"
	TF_CLI_ARGS_state_push=-ignore-remote-version run -0 tfstate-migrate --push "${WEB[@]}"
	terraform state pull | tfstate-diff ../before | jq -c .to >../moved
	[ "$(wc -l <../moved)" -eq 3 ]
}

@test "a workspace that runs remotely is refused unless every variable is given here" {
	in_hcp cloud
	printf 'variable "%s" { default = 1 }\n' by_file by_environment by_flag >variables.tf
	echo '{"execution-mode": "remote"}' >../settings
	refuses 'or after --: names, by_file, by_environment, by_flag' "${WEB[@]}"
	run -1 tfstate-migrate "${WEB[@]}"
	printf 'by_file = 2\nnames = ["oak", "ash", "elm"]\n' >given.auto.tfvars
	TF_VAR_by_environment=2 run -0 tfrekey "${WEB[@]}" -- -var by_flag=2
	grep -F for_each main.tf
	lacks /runs ../requests
}

@test "a block leaves a workspace in HCP Terraform, which its new root then reads" {
	in_hcp cloud
	echo 'resource "terraform_data" "app" { input = terraform_data.web[0].id }' >app.tf
	up
	mkdir ../app
	echo 'terraform {}' >../app/main.tf
	tfrekey mv --push --into ../app terraform_data.app
	sed -n '3,13p' ../app/main.tf >../block
	is ../block 'data "terraform_remote_state" "project" {' '  backend = "remote"' '  config = {' \
		'    hostname     = "localhost"' '    organization = "acme"' '    workspaces = {' '      name = "shop"' '    }' '  }' '}' ''
	run -0 "$TF" plan -detailed-exitcode
	cd ../app
	plan_does
}
