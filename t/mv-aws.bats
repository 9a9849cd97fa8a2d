#!/usr/bin/env bats
# A flat root becomes modules, with the AWS provider on a loopback mock.

load helpers
load front-door

teardown() {
	[ -z "${SERVER:-}" ] || kill "$SERVER"
}

@test "on AWS, a flat root is made into two modules and renamed, and each step only moves" {
	cp "$DATA/flat/main.tf" .
	init_with_providers terraform aws
	mock_aws
	terraform apply -auto-approve >/dev/null
	[ "$(terraform state list | wc -l)" -eq 20 ]
	tfrekey mv aws_vpc.main 'aws_subnet.*' 'aws_route_table*.public' aws_internet_gateway.main module.network >/dev/null
	terraform get >/dev/null
	tfrekey mv aws_cloudwatch_log_group.archive aws_ssm_parameter.origin aws_iam_user.backup module.backup >/dev/null
	terraform get >/dev/null
	tfrekey module.backup --to module.archive module.network.aws_vpc.main --to module.network.aws_vpc.this >/dev/null
	terraform get >/dev/null
	diff -ru -x '.terraform*' -x '*.tfstate*' "$DATA/flat/after" .
	plan_does
	terraform apply "$TOP/plan" >/dev/null
	terraform state pull >pulled
	jq_is '.resources[] | select(.provider | endswith(".backup")) | "\(.module).\(.type).\(.name)"' pulled \
		module.archive.aws_cloudwatch_log_group.archive module.archive.aws_ssm_parameter.origin
}
