#!/usr/bin/env bats
# A conversion with the AWS provider, on a loopback mock.

load helpers
load front-door

teardown() {
	[ -z "${SERVER:-}" ] || kill "$SERVER"
}

@test "on AWS, a server and then a zone each leave a converted VPC alone" {
	cp "$DATA/vpc/main.tf" .
	init_with_providers terraform aws
	mock_aws
	terraform apply -auto-approve >/dev/null
	tfrekey --all >/dev/null
	diff -u "$DATA/vpc/converted.tf" main.tf
	sed -i 's/\["web", /[/' main.tf
	plan_does 'delete aws_ebs_volume.data["web"]' 'delete aws_instance.server["web"]' 'delete aws_volume_attachment.data["web"]' 'update server_ids'
	sed -i 's/"eu-west-1b", //' main.tf
	# A zone that still has a server cannot leave.
	run -1 terraform plan -no-color
	[[ $output == *'Invalid index'* ]]
	sed -i 's/"api", //' main.tf
	plan_does 'delete aws_ebs_volume.data["api"]' 'delete aws_ebs_volume.data["web"]' 'delete aws_instance.server["api"]' \
		'delete aws_instance.server["web"]' 'delete aws_route_table_association.public["eu-west-1b"]' 'delete aws_subnet.private["eu-west-1b"]' \
		'delete aws_subnet.public["eu-west-1b"]' 'delete aws_volume_attachment.data["api"]' 'delete aws_volume_attachment.data["web"]' 'update server_ids'
}
