#!/usr/bin/env bats
# tfrekey mv --into, with real Terraform.

load helpers
load front-door
load code-cases
load split

@test "terraform: every case of t/data/splits gives the expected code, and plans as expected" {
	try_cases terraform splits
}

@test "without --push, the patch is shown, and no file or directory is left" {
	two_blocks
	remember_files
	tfrekey mv --into ../new/network terraform_data.vpc >"$TOP/patch" 2>"$TOP/log"
	files_are_as_they_were
	[ ! -e ../new ]
	is "$TOP/log" 'tfrekey: pulling the state' 'tfrekey: pulling the state in ../new/network' \
		'tfrekey: planning the state'{,' in ../new/network'}' before the edit' \
		'tfrekey: planning the state'{,' in ../new/network'}' after the edit' \
		'tfrekey: the rehearsal passed, and nothing was changed; run this again with --push'
	tfrekey mv -n --push --into ../new/network terraform_data.vpc | cmp - "$TOP/patch"
	files_are_as_they_were
	tfrekey mv --push --into ../new/network terraform_data.vpc | cmp - "$TOP/patch"
}

@test "a second run finds nothing to move, and a slip is still refused" {
	two_blocks
	tfrekey mv --push --into ../network terraform_data.vpc
	remember_files
	run -0 tfrekey mv --push --into ../network terraform_data.vpc
	[ "$output" = 'tfrekey: nothing is left to move' ]
	refuses "'terraform_data.vpx' names nothing in the code" mv --push --into ../network terraform_data.vpx
}

@test "what cannot go to another root is refused before any plan" {
	two_blocks
	mkdir inner ../unit
	echo 'resource "terraform_data" "part" {}' >inner/main.tf
	printf 'module "inner" {\n  source = "./inner"\n}\nvariable "v" {}\n' >call.tf
	touch ../unit/terragrunt.hcl
	TERRAFORM=false
	export TERRAFORM
	refuses 'name module.inner, or take this out of it first' mv --into ../network module.inner.terraform_data.part
	refuses 'only a whole block' mv --into ../network 'terraform_data.vpc[0]'
	refuses 'none of these has objects' mv --into ../network var.v
	refuses 'tfstate-migrate --into' mv --into ../unit terraform_data.vpc
	fails 2 'use tfstate-migrate --into' tfrekey mv --into .@prod terraform_data.vpc
	fails 2 'or . for everything' tfrekey mv --into ../network
	fails 2 'leave out --if' tfrekey mv --into ../network --if true terraform_data.vpc
	fails 2 'Not a directory' tfrekey mv --into main.tf terraform_data.vpc
	[ ! -e ../network ]
}

@test "a secret in a .tfvars file is not shown, keeps its mode, and stays out of git" {
	two_blocks 'var.pin'
	printf 'variable "pin" {\n  sensitive = true\n}\n' >variables.tf
	(umask 077 && echo "pin = \"$SECRET\"" >own.auto.tfvars)
	printf '*.auto.tfvars\n*.tfstate*\n' >.gitignore
	up
	mkdir ../used
	echo 'resource "terraform_data" "own" {}' >../used/main.tf
	refuses 'git ignores own.auto.tfvars, whose values would go to ../used/own.auto.tfvars' \
		mv --push --into ../used terraform_data.vpc
	tfrekey mv --push --into ../network terraform_data.vpc >"$TOP/said" 2>&1
	lacks "$SECRET" "$TOP/said"
	is own.auto.tfvars "pin = \"$SECRET\""
	is ../network/own.auto.tfvars "pin = \"$SECRET\""
	[ "$(stat -c %a ../network/own.auto.tfvars)" = 600 ]
	git add -A ..
	run -1 git grep --cached "$SECRET" ..
}

@test "a -var goes only to the root that declares it" {
	two_blocks var.name
	echo 'variable "name" {}' >variables.tf
	terraform init
	terraform apply -auto-approve -var name=core
	tfrekey mv --push --into ../network terraform_data.vpc -- -var name=core
	plan_does
	terraform -chdir=../network plan -detailed-exitcode -var name=core
}

@test "a backend's credentials are never copied, and an address that holds one is refused" {
	two_blocks
	serve_states
	http_backend '' >backend.tf
	terraform init -force-copy
	refuses 'the objects are in the http backend, and a new root would keep them on this disk' \
		mv --push --into ../network terraform_data.vpc
	mkdir ../network
	echo 'terraform {
	  backend "http" {}
	}' >../network/backend.tf
	fails 2 "has 'terraform init' been run in ../network" tfrekey mv --push --into ../network terraform_data.vpc
	terraform -chdir=../network init -backend-config="address=http://me:$SECRET@127.0.0.1:$PORT/network"
	refuses 'cannot be named without a credential' mv --push --into ../network terraform_data.vpc
	terraform -chdir=../network init -reconfigure -backend-config="address=http://127.0.0.1:$PORT/network" \
		-backend-config=username=me -backend-config="password=$SECRET"
	tfrekey mv --push --into ../network terraform_data.vpc >"$TOP/said" 2>&1
	lacks "$SECRET" "$TOP/said" main.tf
	grep -F "the backend's password is not copied" "$TOP/said"
	head -n 6 main.tf >"$TOP/block"
	is "$TOP/block" 'data "terraform_remote_state" "network" {' '  backend = "http"' '  config = {' \
		"    address = \"http://127.0.0.1:$PORT/network\"" '  }' '}'
	plan_does
}

@test "the printed undo works in a new root that needs a provider" {
	echo 'resource "random_pet" "name" {}' >main.tf
	echo 'resource "terraform_data" "server" { input = random_pet.name.id }' >server.tf
	init_with_providers terraform random
	export TF_CLI_ARGS_init=-plugin-dir=$TFREKEY_PLUGINS
	up
	cp -a . "$TOP/original"
	tfrekey mv --push --into ../network random_pet.name 2>"$TOP/log"
	cmp .terraform.lock.hcl ../network/.terraform.lock.hcl
	undo "$TOP/log"
	tfstate-diff --exit-code "$TOP/original/terraform.tfstate" terraform.tfstate
	jq_is '[.resources, .outputs]' ../network/terraform.tfstate '[[],{}]'
	cp "$TOP"/original/*.tf .
	plan_does
}

@test "if the first root has been written to, the undo leaves the objects in the second" {
	two_blocks
	tfrekey mv --push --into ../network terraform_data.vpc 2>"$TOP/log"
	terraform apply -auto-approve -replace=terraform_data.server
	run -1 sh -c "$(sed -n 's/^tfrekey:   //p' "$TOP/log")"
	jq_is '.resources[].name' ../network/terraform.tfstate vpc
}

@test "a split is refused if git cannot say what it ignores" {
	echo 'resource "terraform_data" "vpc" {}' >main.tf
	up
	rm ../.git/HEAD
	fails 2 'git fails in' tfrekey mv --push --into ../network terraform_data.vpc
	[ ! -e ../network ]
}

@test "a new root is refused if git would not ignore its state as it does this one" {
	two_blocks
	echo app/terraform.tfstate >../.gitignore
	echo '*.log' >.gitignore
	refuses 'git ignores terraform.tfstate, whose values would go to ../network/terraform.tfstate' \
		mv --push --into ../network terraform_data.vpc
	echo '*.tfstate' >../.gitignore
	tfrekey mv --push --into network terraform_data.vpc
	ls -A network >"$TOP/listed"
	is "$TOP/listed" .tfrekey main.tf outputs.tf terraform.tfstate
}

@test "a skipped workspace is told what its next apply needs, and that command works" {
	two_blocks
	terraform workspace new later
	up
	terraform workspace select default
	mkdir ../network
	echo 'resource "terraform_data" "own" {}' >../network/main.tf
	(cd ../network && terraform workspace new dev && up && terraform workspace select default)
	refuses 'the move needs both roots' mv --push --into ../network --skip ../network terraform_data.vpc
	tfrekey mv --push --into ../network --skip @later --skip ../network@dev terraform_data.vpc 2>"$TOP/log"
	grep skipped "$TOP/log" >"$TOP/told"
	is "$TOP/told" \
		'tfrekey: the state of workspace later was skipped; before any apply with it, run: tfstate-migrate --push --into ../network terraform_data.vpc --workspaces later' \
		'tfrekey: the state of workspace dev in ../network was skipped; its next apply creates objects of its own for these blocks'
	terraform -chdir=../network workspace new later
	tfstate-migrate --push --into ../network terraform_data.vpc --workspaces later --allow create:terraform_data.own
	TF_WORKSPACE=later plan_does
}
