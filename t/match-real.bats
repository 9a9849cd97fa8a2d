#!/usr/bin/env bats
# tfplan-match, judged by the real Terraform and OpenTofu.
# TFREKEY_JUDGE_CASES and TFREKEY_SEED choose how many refactorings, and which.

load helpers

# match_refactoring BINARY NAME: apply the old configuration, and match the new.
match_refactoring() {
	need "$1"
	mkdir "$BATS_TEST_TMPDIR/$2"
	cd "$BATS_TEST_TMPDIR/$2" || return
	cp -R "$DATA/refactorings/$2/before/." .
	tf_apply "$1"
	rm -rf ./*.tf modules
	cp -R "$DATA/refactorings/$2/after/." .
	tf_init "$1"
	"$1" plan -out=tfplan >/dev/null
	"$1" show -json tfplan | tfplan-match >records
}

end_to_end() {
	for name in nested-counted-modules setproduct-composite-keys existing-moved-block; do
		match_refactoring "$1" $name
		tfmoves-emit records >found.tf
		plans_only_no_ops "$1"
		rm found.tf
		tfstate-rekey -i --moves records terraform.tfstate
		run -0 "$1" plan -detailed-exitcode
	done
	match_refactoring "$1" list-lost-middle
	tfstate-rekey -i --moves records terraform.tfstate
	"$1" plan -no-color >log
	grep -F '0 to add, 0 to change, 4 to destroy' log
}

@test "terraform: plan, match, emit or re-key, and plan again" {
	end_to_end terraform
}

@test "tofu: plan, match, emit or re-key, and plan again" {
	end_to_end tofu
}

one_item_remains() {
	need "$1"
	local resource='resource "terraform_data" "%s" {\n  %s\n  input = { %s }\n}\n'
	# shellcheck disable=SC2059 # the format is just above
	printf "$resource" web 'count = 3' 'name = ["a", "b", "c"][count.index]' key 'count = 3' 'length = 8' >main.tf
	tf_apply "$1"
	# shellcheck disable=SC2059
	printf "$resource" web '' 'name = "b"' key '' 'length = 8' >main.tf
	"$1" plan -out=tfplan >/dev/null
	"$1" show -json tfplan | tfplan-match >records
	jq_is '[.action, .from, .to // empty] | join(" ") | gsub("terraform_data."; "")' records \
		'unmatched key[0]' 'move key[1] key' 'unmatched key[2]' 'unmatched web[0]' 'move web[1] web' 'unmatched web[2]'
	tfmoves-emit records >found.tf
	"$1" plan -no-color >log
	grep -F '0 to add, 0 to change, 4 to destroy' log
	rm found.tf
	tfstate-rekey -i --moves records terraform.tfstate
	"$1" plan -no-color >log
	grep -F '0 to add, 0 to change, 4 to destroy' log
}

@test "terraform: a list becomes one object, which is not its first item" {
	one_item_remains terraform
}

@test "tofu: a list becomes one object, which is not its first item" {
	one_item_remains tofu
}

judged_by() {
	need "$1"
	TERRAFORM=$1 python3 -B "$ROOT/t/judge/judge.py" plans "${TFREKEY_SEED:-1}" "${TFREKEY_JUDGE_CASES:-20}" tfplan-match >verdict ||
		{ cat verdict && false; }
	grep -E ' [1-9][0-9]* found' verdict | sed 's/^/# /' >&3
	grep -E ' [1-9][0-9]* found' verdict
}

@test "terraform: generated refactorings have no wrong pair that is sure" {
	judged_by terraform
}

@test "tofu: generated refactorings have no wrong pair that is sure" {
	judged_by tofu
}

names_are() {
	cat >main.tf <<-EOF
		locals { names = $1 }
		resource "terraform_data" "web" {
		  count            = length(local.names)
		  triggers_replace = { name = local.names[count.index] }
		}
		resource "terraform_data" "other" {}
	EOF
}

inserts_and_targets() {
	need "$1"
	names_are '["a", "c"]'
	tf_apply "$1"
	names_are '["a", "b", "c"]'
	"$1" plan -out=tfplan -target=terraform_data.web >/dev/null
	"$1" show -json tfplan | tfplan-match >records 2>message
	jq_is 'select(.action == "move") | .assumed' records true
	grep -F 'as with -target' message

	"$1" plan -out=tfplan >/dev/null
	"$1" show -json tfplan | tfplan-match >records
	jq_is 'select(.action == "move") | .assumed' records null
	fails 1 'Moved object still exists' tfmoves-emit records
	grep -F tfstate-migrate message
	tfstate-rekey -i --moves records terraform.tfstate
	"$1" plan -no-color >log
	grep -F '1 to add, 0 to change, 0 to destroy' log
}

@test "terraform: an insertion is refused as blocks, and -target leaves a doubt" {
	inserts_and_targets terraform
}

@test "tofu: an insertion is refused as blocks, and -target leaves a doubt" {
	inserts_and_targets tofu
}

@test "terraform: collapsed and commented blocks load, and mean those moves" {
	for name in nested-counted-modules index-only-followers module-output-chain; do
		match_refactoring terraform $name
		terraform show -json tfplan | tfplan-match --collapse >records
		tfmoves-emit --allow assumed records >found.tf
		terraform fmt -check found.tf
		plans_only_no_ops terraform
		rm found.tf
		tfmoves-emit --allow assumed -f json records >found.tf.json
		plans_only_no_ops terraform
	done
}
