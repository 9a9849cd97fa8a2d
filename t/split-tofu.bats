#!/usr/bin/env bats
# tfrekey mv --into, with real OpenTofu.

load helpers
load front-door
load code-cases
load split

@test "tofu: every case of t/data/splits gives the expected code, and plans as expected" {
	try_cases tofu splits
}

@test "an encrypted state goes only to an encrypted one, which the first root then reads" {
	export TF=tofu TERRAFORM=tofu TF_VAR_phrase='correct horse battery staple'
	encrypted state | sed 's/^ *state {.*/&\nremote_state_data_sources {\ndefault { method = method.aes_gcm.method }\n}/' >encryption.tf
	two_blocks
	refuses 'the state in ../network would not be encrypted' mv --push --into ../network terraform_data.vpc
	mkdir ../network
	cp encryption.tf ../network
	tofu -chdir=../network init
	tfrekey mv --push --into ../network terraform_data.vpc
	jq_is 'has("encrypted_data")' ../network/terraform.tfstate true
	plan_does
	tofu -chdir=../network plan -detailed-exitcode
}
