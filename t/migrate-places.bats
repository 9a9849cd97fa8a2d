#!/usr/bin/env bats
# tfstate-migrate in workspaces, Terragrunt units and S3, and with encryption.
# shellcheck disable=SC2030,SC2031,SC2153 # each test has an environment of its own

load helpers
load migrate

# servers count|each: the list comes from the workspace's own file.
servers() {
	local repeat='count = length(var.names)' name='var.names[count.index]'
	[ "$1" = count ] || repeat='for_each = toset(var.names)' name=each.key
	cat >"${2:-.}/main.tf" <<-EOF
		variable "names" { type = list(string) }
		resource "terraform_data" "server" {
		  $repeat
		  input = { name = $name }
		}
	EOF
}

three_workspaces() {
	need "$1"
	export TERRAFORM=$1
	servers count
	tf_init "$1"
	echo 'names = ["a", "b"]' >dev.tfvars
	echo 'names = ["a", "b", "c"]' >stage.tfvars
	echo 'names = ["c", "b", "a"]' >prod.tfvars
	for name in dev stage prod; do
		"$1" workspace new $name
		"$1" apply -auto-approve -var-file=$name.tfvars >/dev/null
	done
	servers each
	cp -R terraform.tfstate.d ../before
	local variables=(-- '-var-file={workspace}.tfvars')

	run -2 tfstate-migrate --push --workspaces dev,typo "${SERVERS[@]}" "${variables[@]}"
	[[ $output == *"no workspace 'typo'"* ]]
	run -0 tfstate-migrate --workspaces dev,stage --records ../records "${SERVERS[@]}" "${variables[@]}"
	[[ $output == *'workspace dev:'*'workspace stage:'*': one set of moved blocks would serve'* ]]
	tfmoves-emit ../records >../blocks
	[ "$(grep -c ^moved ../blocks)" -eq 3 ]

	echo 'names = ["c", "b"]' >prod.tfvars
	run -1 tfstate-migrate --push --workspaces dev,stage,prod "${SERVERS[@]}" "${variables[@]}"
	[[ $output == *'has changes in workspace prod: 1 destroy'*'nothing was pushed' ]]
	diff -r ../before terraform.tfstate.d

	echo 'names = ["c", "b", "a"]' >prod.tfvars
	run -0 tfstate-migrate --push --workspaces dev,stage,prod --records '../{workspace}.jsonl' --match "${variables[@]}"
	[[ $output == *'no one set of moved blocks'* ]]
	jq_is '.workspace + .to[21:]' ../prod.jsonl 'prod["c"]' 'prod["b"]' 'prod["a"]'
	for name in dev stage prod; do
		TF_WORKSPACE=$name run -0 "$1" plan -detailed-exitcode -var-file=$name.tfvars
	done
	[ "$(cat .terraform/environment)" = prod ]
}

@test "terraform: of three workspaces, all are pushed or none" {
	three_workspaces terraform
}

@test "tofu: of three workspaces, all are pushed or none" {
	three_workspaces tofu
}

@test "a write to a later workspace stops all, and a later failure says what is left" {
	need terraform
	export TERRAFORM=terraform TF_VAR_names='["a"]'
	servers count
	for name in one two three; do
		terraform workspace new $name
		tf_apply terraform
	done
	servers each
	local last=terraform.tfstate.d/three/terraform.tfstate
	jq '.serial += 1' $last >../theirs
	cp -R terraform.tfstate.d ../before
	during_plan "cp ../theirs $last"
	run -1 tfstate-migrate --push --workspaces one,two,three "${SERVERS[@]}"
	[[ $output == *'workspace three has changed'*'nothing was pushed' ]]
	cmp ../before/one/terraform.tfstate terraform.tfstate.d/one/terraform.tfstate
	# shellcheck disable=SC2016 # for another shell
	printf '#!/bin/sh\n[ "$2$TF_WORKSPACE${TF_DATA_DIR:-}" != pushtwo ] || exit 1\nexec terraform "$@"\n' >../wrapper
	run -2 tfstate-migrate --push --workspaces one,two,three "${SERVERS[@]}"
	[[ $output == *'two may have been pushed'*'pushed: one;'*'--workspaces three' ]]
	TERRAFORM=terraform run -0 tfstate-migrate --push --workspaces one,two,three "${SERVERS[@]}"
	run -0 terraform plan -detailed-exitcode
}

in_a_unit() {
	need terragrunt
	need "$1"
	export TG_TF_PATH=$1 TERRAFORM=terragrunt
	mkdir ../module ../network
	servers count ../module
	printf 'variable "zone" {}\nvariable "network" {}\n' >../module/variables.tf
	echo 'zone = "x"' >../common.tfvars
	cat >../root.hcl <<-'EOF'
		remote_state {
		  backend  = "local"
		  generate = { path = "backend.tf", if_exists = "overwrite" }
		  config   = { path = "${get_terragrunt_dir()}.tfstate" }
		}
	EOF
	echo 'output "id" { value = "net-1" }' >../network/main.tf
	echo 'include { path = "../root.hcl" }' | tee ../network/terragrunt.hcl >terragrunt.hcl
	cat >>terragrunt.hcl <<-'EOF'
		terraform {
		  source = "../module"
		  extra_arguments "common" {
		    commands           = get_terraform_commands_that_need_vars()
		    required_var_files = ["${get_terragrunt_dir()}/../common.tfvars"]
		    optional_var_files = ["${get_terragrunt_dir()}/missing.tfvars"]
		  }
		}
		dependency "network" { config_path = "../network" }
		inputs = { names = ["b", "a"], network = dependency.network.outputs.id }
	EOF
	terragrunt --working-dir ../network apply -auto-approve
	terragrunt apply -auto-approve
	servers each ../module
	REMOTE=$PWD.tfstate
	cp "$REMOTE" ../before
	refused '2 crossed' terraform_data.server --keys a,b
	tfstate-migrate --push "${SERVERS[@]}" 2>../log
	terragrunt plan -detailed-exitcode
	tfstate-diff --exit-code ../before .tfrekey/tfrekey-default-*.tfstate.backup
	sh -ec "$(sed -n 's/.*before anyone applies: //p' ../log)"
	tfstate-diff --exit-code ../before "$REMOTE"
}

@test "terraform: a Terragrunt unit migrates, with the backup in the unit" {
	in_a_unit terraform
}

@test "tofu: a Terragrunt unit migrates, with the backup in the unit" {
	in_a_unit tofu
}

@test "a directory of OpenTofu is not mistaken for Terraform's" {
	need terraform
	echo 'resource "null_resource" "a" {}' >main.tf
	init_with_providers tofu
	tofu apply -auto-approve >/dev/null
	run -2 tfstate-migrate null_resource.a --to null_resource.b
	[[ $output == *'set TERRAFORM=tofu'* ]]
}

@test "the S3 backend migrates on a loopback mock, with both programs" {
	need terraform
	need tofu
	export TF_VAR_names='["b", "a"]'
	mock_aws
	for tf in terraform tofu; do
		rm -rf .terraform .tfrekey
		s3_backend $tf.tfstate >backend.tf
		servers count
		tf_init $tf
		TERRAFORM=$tf fails 2 'there is no state here' tfstate-migrate --match
		tf_apply $tf
		servers each
		$tf state pull >../before
		TERRAFORM=$tf run -1 tfstate-migrate --push terraform_data.server --keys a,b
		$tf state pull | cmp ../before -
		TERRAFORM=$tf tfstate-migrate --push "${SERVERS[@]}" 2>../log
		run -0 $tf plan -detailed-exitcode
		sh -ec "$(sed -n 's/.*before anyone applies: //p' ../log)"
		$tf state pull | tfstate-diff --exit-code ../before
	done
}

@test "a passphrase in a variable reaches every command, and TF_ENCRYPTION may name the code's method" {
	need tofu
	export TERRAFORM=tofu TF_VAR_names='["b", "a"]' TF_ENCRYPTION='state { method = method.aes_gcm.m }'
	cat >encryption.tf <<-'EOF'
		variable "passphrase" { sensitive = true }
		terraform {
		  encryption {
		    key_provider "pbkdf2" "k" {
		      passphrase = var.passphrase
		      iterations = 200000
		    }
		    method "aes_gcm" "m" { keys = key_provider.pbkdf2.k }
		    plan { method = method.aes_gcm.m }
		  }
		}
	EOF
	echo "passphrase = \"$SECRET\"" >'my secret.tfvars'
	servers count
	TF_VAR_passphrase=$SECRET tf_apply tofu
	servers each
	fails 2 'any variable that the backend or the encryption uses' tfstate-migrate --match
	tfstate-migrate --push --match -- -var-file 'my secret.tfvars' 2>../log
	jq_is 'has("encrypted_data")' terraform.tfstate true
	sh -ec "$(sed -n 's/.*before anyone applies: //p' ../log)"
	TF_CLI_ARGS_plan="-var passphrase=$SECRET" tfstate-migrate --push --match 2>../log
	lacks "$SECRET" ../log
	run -0 tofu plan -detailed-exitcode -var-file='my secret.tfvars'
}

@test "a const variable reaches every command" {
	need_terraform 1.15
	export TF_VAR_names='["b", "a"]'
	mkdir servers
	servers count servers
	cat >main.tf <<-'EOF'
		variable "names" { type = list(string) }
		variable "from" {
		  type  = string
		  const = true
		}
		module "m" {
		  source = "./${var.from}"
		  names  = var.names
		}
	EOF
	echo 'from = "servers"' >from.tfvars
	TF_VAR_from=servers tf_apply terraform
	servers each servers
	tfstate-migrate --push --match --workspaces default -- -var-file=from.tfvars
	run -0 terraform plan -detailed-exitcode -var-file=from.tfvars
}

@test "Terraform 0.12 migrates, though only its plan takes variables" {
	need terraform-0.12
	export TERRAFORM=terraform-0.12
	null_resources() {
		printf 'variable "v" {}\nresource "null_resource" "a" {\n  %s\n  triggers = { name = %s }\n}\n' "$@" >main.tf
	}
	null_resources 'count = 2' '["b", "a"][count.index]'
	terraform-0.12 init -plugin-dir="$(dirname "$(command -v terraform-0.12)")" >/dev/null
	terraform-0.12 apply -auto-approve -var v=1 >/dev/null
	null_resources 'for_each = toset(["a", "b"])' each.key
	run -1 tfstate-migrate --push null_resource.a --keys a,b -- -var v=1
	run -0 tfstate-migrate --push null_resource.a --by triggers.name -- -var v=1
	[[ $output != *'not defined'* ]]
	run -0 terraform-0.12 plan -detailed-exitcode -var v=1
}
