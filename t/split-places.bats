#!/usr/bin/env bats
# Roots that read each other's outputs: on the S3 backend of a loopback mock, and as Terragrunt units.

load helpers
load front-door
load split

both_are_clean() {
	plan_does
	(cd ../network && plan_does)
}

splits_on_aws() {
	export TF=$1 TERRAFORM=$1
	need "$1"
	mock_aws
	cp "$DATA"/flat-split/*.tf .
	mkdir ../network
	s3_backend app >backend.tf
	s3_backend network >../network/backend.tf
	init_with_providers "$1" aws
	export TF_CLI_ARGS_init=-plugin-dir=$TFREKEY_PLUGINS
	"$1" apply -auto-approve >/dev/null
	"$1" -chdir=../network init -backend-config="secret_key=$SECRET" -backend-config=access_key=test >/dev/null
	"$1" state pull >"$TOP/whole"
	jq -r '.resources[] | select(.type == "random_password") | .instances[].attributes.result' "$TOP/whole" >"$TOP/secrets"
	echo "$SECRET" >>"$TOP/secrets"

	tfrekey mv --push --into ../network aws_vpc.main aws_subnet.private random_password.database >"$TOP/said" 2>&1
	"$1" -chdir=../network init >/dev/null
	both_are_clean
	"$1" -chdir=../network state list >"$TOP/listed"
	is "$TOP/listed" 'aws_subnet.private["a"]' 'aws_subnet.private["b"]' aws_vpc.main random_password.database
	sed "s,$AWS_ENDPOINT_URL,MOCK," main.tf | diff -u "$DATA/flat-split/main.tf.after" -
	{
		"$1" plan -no-color -replace=aws_ssm_parameter.password
		"$1" -chdir=../network output
		cat ./*.tf ../network/*.tf
	} >>"$TOP/said"

	tfrekey mv -C ../network --push --into ../app . >>"$TOP/said" 2>&1
	both_are_clean
	"$1" state pull | tfaddr-parse | jq -r 'select(.mode == "managed") | .address' >"$TOP/listed"
	tfaddr-parse "$TOP/whole" | jq -r 'select(.mode == "managed") | .address' | diff -u - "$TOP/listed"
	lacks terraform_remote_state ./*.tf
	run -1 grep -Ff "$TOP/secrets" "$TOP/said"
}

@test "terraform: on S3, a VPC, its subnets and a secret leave their servers' root, and come back" {
	splits_on_aws terraform
}

@test "tofu: on S3, a VPC, its subnets and a secret leave their servers' root, and come back" {
	splits_on_aws tofu
}

# splits_unit PROGRAM MOCK-SETTING ARGUMENT...
splits_unit() {
	need "$1"
	mkdir -p ../modules/{app,network} ../network
	unit ../modules/app </dev/null >terragrunt.hcl
	unit ../modules/network </dev/null >../network/terragrunt.hcl
	export TG_TF_PATH=$1 TERRAFORM=terragrunt
	(cd ../modules/app && two_blocks '"core"')
	terragrunt apply -auto-approve
	head -n 3 ../modules/app/main.tf >../modules/network/main.tf
	echo 'output "vpc_id" { value = terraform_data.vpc.id }' >>../modules/network/main.tf
	sed -i -e '1,3c variable "vpc_id" {}' -e 's/terraform_data.vpc.id/var.vpc_id/' ../modules/app/main.tf
	cat >>terragrunt.hcl <<-EOF
		dependency "network" {
		  config_path  = "../network"
		  mock_outputs = { vpc_id = "mock" }
		  $2
		}
		inputs = { vpc_id = dependency.network.outputs.vpc_id }
	EOF
	tfstate-migrate --push --into ../network "${@:3}" >"$TOP/table"
	jq_is '.outputs.vpc_id.value == .resources[0].instances[0].attributes.id' ../network.tfstate true
	jq_is '.resources[].name' ../app.tfstate server
	terragrunt plan -detailed-exitcode
	terragrunt --working-dir ../network plan -detailed-exitcode
}

@test "terraform: a unit that was split by hand, with mock outputs, migrates by --match" {
	splits_unit terraform '' --match
}

@test "tofu: a unit that was split by hand, with mock outputs for plans only, migrates by a rule" {
	splits_unit tofu 'mock_outputs_allowed_terraform_commands = ["plan", "validate"]' terraform_data.vpc
}
