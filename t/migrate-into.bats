#!/usr/bin/env bats
# tfstate-migrate --into, with real Terraform and OpenTofu.
# shellcheck disable=SC2030,SC2031,SC2016 # each test has an environment of its own; snippets for another shell

load helpers
load migrate

CALL='module "net" { source = "../module" }'

# two_directories BINARY local|path|http|s3: `project` has a module, which `network` is to have.
# Sets REMOTE and OTHER to the files of their states.
two_directories() {
	need "$1"
	export TERRAFORM=$1 TF=$1
	mkdir ../module ../network
	cat >../module/main.tf <<-EOF
		resource "terraform_data" "vpc" { input = { name = "main" } }
		resource "terraform_data" "key" { count = 2 }
		resource "terraform_data" "subnet" {
		  count = 2
		  input = { name = "s\${count.index}", vpc = terraform_data.vpc.id, pin = sensitive("$SECRET\${terraform_data.key[count.index].id}") }
		}
	EOF
	echo 'resource "terraform_data" "app" { input = { name = "app" } }' >main.tf
	echo "$CALL" | tee net.tf >../network/net.tf
	REMOTE=$PWD/terraform.tfstate OTHER=$BATS_TEST_TMPDIR/network/terraform.tfstate
	if [ "$2" = http ]; then
		serve_states
		http_backend '' >backend.tf
		http_backend network >../network/backend.tf
		OTHER=$REMOTE.network
	elif [ "$2" = path ]; then
		for place in "$PWD" "${OTHER%/*}"; do
			printf 'terraform {\n  backend "local" {\n    path = "%s"\n    workspace_dir = "%s.d"\n  }\n}\n' \
				"$place.tfstate"{,} >"$place/backend.tf"
		done
		REMOTE=$PWD.tfstate
	elif [ "$2" = s3 ]; then
		s3_backend project >backend.tf
		s3_backend network >../network/backend.tf
	fi
	export REMOTE OTHER
	tf_apply "$1"
	(cd ../network && tf_init "$1")
	rm net.tf
	"$1" state pull >../whole
	[ "$2" = s3 ] || cp "$REMOTE" ../before
}

# The destination gets an object of its own.
settle_destination() {
	echo 'resource "terraform_data" "own" { input = { name = "own" } }' >../network/own.tf
	"$TF" -chdir=../network apply -auto-approve -target=terraform_data.own >/dev/null
	cp "$OTHER" ../other-before
}

both_are_clean() {
	"$TF" plan -detailed-exitcode >/dev/null
	"$TF" -chdir=../network plan -detailed-exitcode >/dev/null
}

there_and_back() {
	run -0 tfstate-migrate --push --into ../network "$@"
	[[ $output == *'transfer  .: module.net.terraform_data.vpc'*'total: 5 transfers'* && $output != *$SECRET* ]]
	both_are_clean
	mv ../network/net.tf .
	(cd ../network && touch empty.tf && tfstate-migrate --push --into ../project "$@")
	both_are_clean
	"$TF" state pull | sed -E 's/"serial": ?[0-9]+//' | cmp - <(sed -E 's/"serial": ?[0-9]+//' ../whole)
	mv net.tf ../network
}

splits_and_merges() {
	two_directories "$@"
	for how in module.net --match; do
		rm -f "$OTHER" ../network/own.tf
		there_and_back $how
		settle_destination
		there_and_back $how
	done
	find .. -path "$TMPDIR/*" >../litter
	is ../litter
}

@test "terraform, local: a module goes to a new state and to one in use, by rule and by --match, and back" {
	splits_and_merges terraform local
}

@test "terraform, http: a module goes to a new state and to one in use, by rule and by --match, and back" {
	splits_and_merges terraform http
}

@test "tofu, local: a module goes to a new state and to one in use, by rule and by --match, and back" {
	splits_and_merges tofu local
}

@test "tofu, http: a module goes to a new state and to one in use, by rule and by --match, and back" {
	splits_and_merges tofu http
}

undo() {
	sh -ec "$(sed -n 's/^tfstate-migrate:   //p' "$1")"
}

@test "S3 takes a first state, and the undo brings all back" {
	mock_aws
	two_directories terraform s3
	tfstate-migrate --push --into ../network module.net 2>../log
	both_are_clean
	undo ../log
	terraform state pull | tfstate-diff --exit-code ../whole
	terraform -chdir=../network state list >../listed
	is ../listed
}

@test "rules rename on the way, and records of the same moves do too" {
	two_directories terraform local
	cp ../module/main.tf ../network/net.tf
	local rule=('module.net.terraform_data.*' --to 'terraform_data.{1}')
	refused 'the plan in ../network has changes' --into ../network module.net
	refused 'the plan in this directory has changes' --into ../network module.net.terraform_data.vpc --to terraform_data.vpc
	[ ! -e "$OTHER" ]
	tfstate-migrate --push --into ../network --records ../records "${rule[@]}" 2>../log
	both_are_clean
	run -0 tfstate-migrate --push --into ../network "${rule[@]}"
	[[ $output == *'already'*'nothing to push'* ]]
	run -1 tfstate-migrate --push --into ../network module.typo
	undo ../log
	tfstate-diff --exit-code ../before "$REMOTE"
	jq_is 'select(.to == "terraform_data.vpc") | .id' ../records "$(jq -r '.resources[] | select(.name == "vpc") | .instances[0].attributes.id' ../before)"
	run -2 tfstate-migrate --into ../network/ -m ../records
	[[ $output == *"of the state '../network'"* ]]
	tfstate-migrate --push --into ../network -m ../records
	both_are_clean
	tfstate-migrate --push --into ../network -m ../records
}

@test "what would lose or overwrite an object is refused" {
	two_directories terraform local
	fails 2 'this directory' tfstate-migrate --into ../project module.net
	fails 2 'no directory' tfstate-migrate --into ../nowhere module.net
	fails 2 'one directory' tfstate-migrate --into ../network --into ../module module.net
	fails 2 'needs an action' tfstate-migrate module.net
	fails 2 'tfplan-match --retype' tfstate-migrate --match --retype a=b
	cp "$REMOTE" "$OTHER"
	refused 'have the same state' --allow-changes --into ../network module.net
	rm "$OTHER"
	(cd ../network && tf_apply terraform)
	refused 'occupied by another object' --allow-changes --into ../network module.net
	tfstate-rekey module.net --to module.copy terraform_data.app --forget ../before >"$OTHER"
	refused 'already holds' --allow-changes --into ../network module.net
	rm "$OTHER" ../network/net.tf
	echo 'resource "terraform_data" "own" { input = { name = "own" } }' >../network/main.tf
	(cd ../network && tf_apply terraform && mv main.tf ../project/own.tf && echo "$CALL" >net.tf)
	refused 'give objects to each other' --match --into ../network
}

@test "--match sends objects to several directories, and makes the moves inside each" {
	two_directories tofu local
	settle_destination
	sed -i 's/"own" {/"renamed" {/' ../network/own.tf
	mkdir ../app
	mv main.tf ../app
	touch empty.tf
	run -0 tfstate-migrate --push --match --into ../network --into ../app
	[[ $output == *'total: 6 transfers, 1 move'* ]]
	both_are_clean
	tofu -chdir=../app plan -detailed-exitcode
}

@test "workspaces and Terragrunt units each go to their own" {
	need terragrunt
	CALL=${CALL/../$BATS_TEST_TMPDIR}
	two_directories terraform path
	for place in project network; do
		terraform -chdir=../$place workspace new stage
		touch ../$place/terragrunt.hcl
	done
	echo "$CALL" >net.tf
	tf_apply terraform
	rm net.tf
	TG_TF_PATH=terraform TERRAFORM=terragrunt tfstate-migrate --push --workspaces default,stage --into ../network module.net
	both_are_clean
	TF_WORKSPACE=default both_are_clean
}

# meddle: make a wrapper that does as $MODE says at the call numbered $STEP. The
# calls are those that touch a real state, and the plans.
meddle() {
	cat >../meddler <<-'EOF'
		#!/bin/sh
		top=$BATS_TEST_TMPDIR
		colleague() {
			jq '.serial += 1 | (.resources[] | select(.module == null) | .instances[0].attributes.id) = "colleague"' "$1" >"$top/written"
			cat "$top/written" >"$1"
		}
		[ -z "$TF_DATA_DIR" ] || [ "$1" = plan ] || exec "$TF" "$@"
		until mkdir "$top/counting" 2>/dev/null; do sleep 0.01; done
		echo "$1 $2" >>"$top/calls"
		count=$(wc -l <"$top/calls")
		rmdir "$top/counting"
		[ "$count" -eq "$STEP" ] || exec "$TF" "$@"
		case $MODE in
		fails) exit 1 ;;
		lies) "$TF" "$@"; exit 1 ;;
		kills) "$TF" "$@"; kill -KILL $PPID ;;
		source) colleague "$REMOTE"; exec "$TF" "$@" ;;
		destination) colleague "$OTHER"; exec "$TF" "$@" ;;
		stale) jq '.serial += 9' "$top/other-before" >"$OTHER"; exec "$TF" "$@" ;;
		esac
	EOF
	chmod +x ../meddler
}

ids_in() {
	jq -r '.resources[] | select(.module) | .instances[].attributes.id' "$@" | sort -u
}

# survives HOW MODE STEP
survives() {
	echo "$*"
	cp ../before "$REMOTE"
	cp ../other-before "$OTHER"
	: >../calls
	MODE=$2 STEP=$3 TERRAFORM=../meddler run tfstate-migrate --push --into ../network "$1"
	ids_in "$REMOTE" "$OTHER" | cmp ../ids -
	if [[ $status != 0 && $2 != kills ]]; then
		[[ $output == *'nothing was pushed' || $output == *'run this again to finish' ]]
		[[ -z $(ids_in "$OTHER") || -z $(ids_in "$REMOTE") || $output == *'may now be in both states'* ]]
	fi
	tfstate-migrate --push --into ../network "$1" 2>../log >/dev/null || { cat ../log && false; }
	ids_in "$OTHER" | cmp ../ids -
	ids_in "$REMOTE" | cmp /dev/null -
	[ "$2" != source ] || grep -q colleague "$REMOTE"
	[ "$2" != destination ] || grep -q colleague "$OTHER"
}

# is_interrupted BINARY BACKEND HOW quick|all: quick takes only the steps that push.
is_interrupted() {
	two_directories "$1" "$2"
	settle_destination
	ids_in ../before >../ids
	meddle
	STEP=0 TERRAFORM=../meddler tfstate-migrate --push --into ../network "$3"
	local pattern=. steps modes=(fails lies kills source destination stale)
	[[ $4 == all || -n ${TFREKEY_EVERY_STEP:-} ]] || pattern=push
	steps=$(grep -n "$pattern" ../calls | cut -d : -f 1)
	[ -n "$steps" ]
	for step in $steps; do
		# Each step meets two kinds of trouble, in turn. The long tests have it meet all six.
		for i in "${!modes[@]}"; do
			[[ -z ${TFREKEY_EVERY_STEP:-} && $((i % 3)) -ne $((step % 3)) ]] || survives "$3" "${modes[i]}" "$step"
		done
	done
	both_are_clean
}

@test "terraform, local, by rule: a failure, a kill or a write at any step loses nothing, and a second run finishes" {
	is_interrupted terraform local module.net all
}

@test "tofu, http, by --match: a failure, a kill or a write at a push loses nothing, and a second run finishes" {
	is_interrupted tofu http --match quick
}

@test "a colleague's first state is not overwritten, and a copy that has drifted is kept" {
	two_directories terraform local
	make_state data.terraform_remote_state.theirs >../theirs
	during_plan "cp '$BATS_TEST_TMPDIR/theirs' '$OTHER'"
	run -1 tfstate-migrate --push --into ../network module.net
	[[ $output == *'in ../network has changed since it was pulled'*'nothing was pushed' ]]
	cmp ../theirs "$OTHER"
	tfstate-extract module.net ../before | jq '.resources[-1].instances[0].private = "bnVsbA=="' >"$OTHER"
	TERRAFORM=terraform run -0 tfstate-migrate --push --into ../network module.net
	[[ $output == *'already, with other values'* ]]
	both_are_clean
	undo <(echo "$output")
	tfstate-diff --exit-code ../before "$REMOTE"
	jq_is .resources "$OTHER" '[]'
}

# apply_both: `project` and `network`, as their main.tf files are.
apply_both() {
	export TERRAFORM=terraform TF=terraform
	REMOTE=$PWD/terraform.tfstate OTHER=../network/terraform.tfstate
	for place in network project; do
		cd ../$place || return
		init_with_providers terraform random
		terraform apply -auto-approve >/dev/null
	done
	cp "$REMOTE" ../before
}

@test "an object that is only equal to one in the other state is no copy of it" {
	mkdir ../network
	local shuffle='{\n  input = ["a", "b"]\n  seed = "x"\n}\n'
	printf 'resource "random_shuffle" "%s" %b' ours "$shuffle" >ours.tf
	printf 'resource "random_shuffle" "%s" %b' theirs "$shuffle" >../network/main.tf
	echo 'terraform {}' >main.tf
	apply_both
	mv ours.tf ../network
	tfstate-migrate --push --match --allow assumed --into ../network
	terraform -chdir=../network state list >../listed
	is ../listed random_shuffle.ours random_shuffle.theirs
}

@test "outputs that go along must not trade their values" {
	mkdir ../network
	echo 'terraform {}' | tee main.tf >../network/main.tf
	for name in db admin; do
		printf 'resource "random_password" "%s" { length = 9 }\n' $name
		printf 'output "%s" { value = nonsensitive(random_password.%s.result) }\n' $name $name
	done >secrets.tf
	apply_both
	mv secrets.tf ../network
	init_with_providers terraform
	(cd ../network && init_with_providers terraform)
	refused 'what another output had' --allow output --into ../network \
		random_password.db --to random_password.admin random_password.admin --to random_password.db
	refused 'pass --allow output' --match --into ../network
	tfstate-migrate --push --match --allow output --into ../network
}

@test "what is parked is not doomed while another state would create its like" {
	mkdir ../network
	users() {
		printf 'locals { names = [%s] }\n' "$1"
		printf 'resource "terraform_data" "user" {\n  count = length(local.names)\n  input = { name = local.names[count.index] }\n}\n'
		printf 'resource "random_password" "p" {\n  count = length(local.names)\n  length = 9\n  keepers = { name = "%s" }\n}\n' "${2:-here}"
		printf 'output "all" {\n  sensitive = true\n  value = zipmap(local.names, random_password.p[*].result)\n}\n'
	}
	users '"ann", "bob", "cy"' >main.tf
	users '' >../network/main.tf
	apply_both
	users '"ann", "cy"' >main.tf
	users '"bob"' there >../network/main.tf
	refused '1 destroy' --match --allow output,create,assumed --into ../network
}

@test "--match takes a module's data sources along" {
	two_directories terraform local
	cat >>../module/main.tf <<-'EOF'
		data "terraform_remote_state" "d" {
		  backend = "local"
		  config  = { path = "${path.module}/../whole" }
		}
		resource "terraform_data" "reader" { input = { name = data.terraform_remote_state.d.backend } }
	EOF
	echo "$CALL" >net.tf
	tf_apply terraform
	rm net.tf
	run -0 tfstate-migrate --push --match --into ../network
	[[ $output == *'total: 7 transfers'* && $output != *dropped* ]]
	both_are_clean
}
