#!/usr/bin/env bats
# The ten refactorings in data/cases, against what terraform state mv made.

load helpers

# Works on the text, so that every other byte still counts.
without_serial_and_dependencies() {
	python3 -c '
import re, sys
text = open(sys.argv[1], "rb").read()
text = re.sub(rb"\"serial\": \d+", b"", text, count=1)
sys.stdout.buffer.write(re.sub(rb",\s*\"dependencies\": \[[^]]*\]", b"", text))' "$1"
}

equals_after() {
	if [ "$1" = legacy-vms ]; then
		local filter='del(.serial, .terraform_version) | .resources |= sort_by(.name)'
		jq "$filter" "$CASES/$1/after.tfstate" >expected
		jq "$filter" "$2" >actual
	else
		without_serial_and_dependencies "$CASES/$1/after.tfstate" >expected
		without_serial_and_dependencies "$2" >actual
	fi
	cmp expected actual
}

@test "move records give what state mv gives, and the diff finds them again" {
	for case in "$CASES"/*; do
		tfstate-rekey --moves "$case/moves.jsonl" "$case/before.tfstate" >new
		equals_after "${case##*/}" new
		for state in new "$case/after.tfstate"; do
			tfstate-diff --check "$case/before.tfstate" "$state" >records
			same_moves "$case/moves.jsonl" records
		done
	done
}

by_rules() {
	local name=$1
	shift
	tfstate-rekey "$@" "$CASES/$name/before.tfstate" >new
	equals_after "$name" new
	tfstate-rekey -n "$@" "$CASES/$name/before.tfstate" >records
	same_moves "$CASES/$name/moves.jsonl" records
}

by_harmless_rules() {
	by_rules "$@"
	tfstate-rekey "${@:2}" new >again
	cmp new again
}

@test "rules: rotate-count" {
	by_harmless_rules rotate-count module.web-server.aws_instance.web_server --by tags.Name
	by_harmless_rules rotate-count 'module.*.aws_instance.*' --keys \
		web03.staging.example.com,web01.staging.example.com,web02.staging.example.com
}

@test "rules: rotate-single" {
	by_harmless_rules rotate-single module.web-server.aws_instance.web_server --by tags.Name
}

@test "rules: security-groups" {
	by_harmless_rules security-groups aws_security_group.access --by name
}

@test "rules: followers" {
	by_harmless_rules followers aws_instance.server --by 'server-master-{@index+1}' \
		aws_ebs_volume.data --like aws_volume_attachment.data \
		aws_eip.server --like aws_instance.server --via instance \
		aws_volume_attachment.data --like aws_instance.server \
		'null_resource.*' --like aws_instance.server
}

@test "rules: module-count" {
	by_harmless_rules module-count module.app --by '{aws_sqs_queue.jobs.name|s/-jobs$//}'
}

@test "rules: legacy-vms" {
	by_harmless_rules legacy-vms null_resource.vms --by '{triggers.role}-{@n}'
}

@test "rules: module-upgrade" {
	by_rules module-upgrade 'module.*.aws_instance.this_t2' --to 'module.{1}.aws_instance.this[0]'
}

@test "rules: into-module" {
	by_rules into-module aws_sqs_queue.work --to 'module.queue[{@key}].aws_sqs_queue.this'
}

@test "rules: index-shift" {
	by_rules index-shift 'aws_security_group.access[2]' --to 'aws_security_group.access[1]' \
		'aws_security_group.access[1]' --to 'aws_security_group.access[2]'
}

@test "rules: twins" {
	by_rules twins aws_instance.bastion --to aws_instance.jump
}
