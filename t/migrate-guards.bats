#!/usr/bin/env bats
# Slips in ordinary use of tfstate-migrate, none of which may end in a wrong push.
# shellcheck disable=SC2016,SC2030,SC2031 # the dollar signs are Terraform's; each test has its own environment

load helpers
load front-door

# salts LIST: objects with no name, so that a plan cannot tell a wrong slide.
salts() {
	printf 'resource "terraform_data" "salt" {\n  count = length(%s)\n}\n' "$1" >main.tf
}

@test "a --drop that is run again, or that has an index past the end, is refused" {
	salts '["amy", "bo", "cy"]'
	up
	salts '["amy", "cy"]'
	cp terraform.tfstate ../before
	fails 1 'there is no item 11 to drop' tfstate-migrate --push terraform_data.salt --drop 11
	run -0 tfstate-migrate --push terraform_data.salt --drop 1
	cp terraform.tfstate ../once
	fails 1 'waiting for its apply' tfstate-migrate --push terraform_data.salt --drop 1
	cmp ../once terraform.tfstate
	tfstate-diff ../before ../once >../moves
	moves_are ../moves 'terraform_data.salt[1] terraform_data.salt[3]' 'terraform_data.salt[2] terraform_data.salt[1]'
}

@test "--match parks nothing unless that loss is allowed, as when a -var-file is forgotten" {
	over_variable '["ash", "elm"]' >main.tf
	up -var 'names=["oak", "ash", "elm"]'
	cp terraform.tfstate ../before
	run -1 tfstate-migrate --push --match
	[[ $output == *"pass --allow 'destroy:terraform_data.web[0]'"* ]]
	cmp ../before terraform.tfstate
	run -0 tfstate-migrate --push --match --allow 'destroy:terraform_data.web[0]'
	jq_is '.resources[0].instances[].attributes.input.value.name' terraform.tfstate ash elm oak
}

@test "records are not pushed while one of them is only assumed" {
	salts '["amy"]'
	up
	sed -i s/salt/pepper/ main.tf
	echo '{"from":"terraform_data.salt[0]","to":"terraform_data.pepper[0]","assumed":true}' >../records
	fails 1 'terraform_data.salt[0] is only assumed' tfstate-migrate --push --moves ../records
	run -0 tfstate-migrate --push --moves ../records --allow assumed
	run -0 terraform plan -detailed-exitcode
}

@test "--into goes to a workspace of another name only if that is named" {
	need terraform
	mkdir ../other
	counted >main.tf
	terraform workspace new prod >/dev/null
	up
	mv main.tf ../other
	echo 'terraform {}' >main.tf
	fails 1 'give --into ../other@default' tfstate-migrate --push --into ../other terraform_data.web
	fails 2 "no workspace 'typo'" tfstate-migrate --push --into ../other@typo terraform_data.web
	run -0 tfstate-migrate --push --into ../other@default terraform_data.web
	run -0 terraform -chdir=../other plan -detailed-exitcode
}

@test "a unit's null input is null in the rehearsal too" {
	mkdir ../module
	echo 'variable "prefix" { default = "old" }' >../module/variables.tf
	echo 'resource "terraform_data" "pen" { input = "ant" }' >../module/main.tf
	unit ../module <<<'inputs = { prefix = null }' >terragrunt.hcl
	terragrunt apply -auto-approve >/dev/null
	printf 'resource "terraform_data" "pen" {\n  input = "ant"\n  for_each = toset([var.prefix == null ? "ant" : var.prefix])\n}\n' >../module/main.tf
	TERRAFORM=terragrunt run -0 tfstate-migrate --push --match --allow assumed
	jq_is '.resources[0].instances[].index_key' ../project.tfstate ant
	TERRAFORM=terragrunt run -0 tfrekey check --strict
}

@test "mock outputs that are limited to some commands serve the rehearsal" {
	need terraform
	mkdir ../module ../network
	printf 'variable "label" {}\nresource "terraform_data" "pen" { input = var.label }\n' >../module/main.tf
	terraform -chdir=../module apply -auto-approve -var label=mock -state="$TOP/project.tfstate" >/dev/null
	touch ../network/terragrunt.hcl
	echo 'output "label" { value = "real" }' >../network/main.tf
	unit ../module >terragrunt.hcl <<-'EOF'
		dependency "network" {
		  config_path  = "../network"
		  mock_outputs = { label = "mock" }
		  mock_outputs_allowed_terraform_commands = ["init", "plan", "state"]
		}
		inputs = { label = dependency.network.outputs.label }
	EOF
	sed -i 's/"pen"/"coop"/' ../module/main.tf
	TERRAFORM=terragrunt run -0 tfstate-migrate --push terraform_data.pen --to terraform_data.coop
	run -0 terragrunt plan -detailed-exitcode
}

@test "Terragrunt neither copies a backup into its cache, nor deletes it with a stack" {
	mkdir -p ../module .terragrunt-stack/app
	counted >../module/main.tf
	touch terragrunt.stack.hcl
	cd .terragrunt-stack/app
	unit "$TOP/module" </dev/null >terragrunt.hcl
	terragrunt apply -auto-approve >/dev/null
	keyed >"$TOP/module/main.tf"
	TERRAFORM=terragrunt run -0 tfstate-migrate --push "${WEB[@]}"
	sh -ec "$(sed -n 's/.*before anyone applies: //p' <<<"$output")"
	cd ../..
	find . -name 'tfrekey-*' | sed 's/[0-9]*T[0-9]*Z/TIME/' | sort >../found
	is ../found ./.tfrekey/tfrekey-app-default-TIME.{tfstate.backup,undo.tfstate}
}
