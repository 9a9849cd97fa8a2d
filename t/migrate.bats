#!/usr/bin/env bats
# tfstate-migrate, against the local backend and the http backend.
# shellcheck disable=SC2016 # the snippets are for another shell

load helpers
load migrate

scenarios() {
	start "$@"
	local tf=$1

	run -0 tfstate-migrate "${GOOD[@]}"
	[[ $output == *'total: 2 moves'*'the plan has no changes'*'with --push'* ]]
	left_no_trace

	run -1 tfstate-migrate --push "${WRONG[@]}"
	[[ $output == *'will be updated in-place'*'the plan has changes'* ]]
	[[ $output != *"$SECRET"* ]]
	left_no_trace

	jq '.serial += 1 | .outputs.theirs = {value: 1, type: "number"}' ../before >../theirs
	during_plan "cp ../theirs '$REMOTE'"
	run -1 tfstate-migrate --push "${GOOD[@]}"
	[[ $output == *'has changed since it was pulled'* ]]
	left_no_trace ../theirs

	cp ../before "$REMOTE"
	TERRAFORM=$tf
	tfstate-migrate --push "${GOOD[@]}" 2>../log
	run -0 "$tf" plan -detailed-exitcode
	find . -name 'tfrekey-*' ! -perm 600 >../exposed
	is ../exposed

	sh -ec "$(sed -n 's/.*before anyone applies: //p' ../log)"
	tfstate-diff --exit-code ../before "$REMOTE"
}

@test "terraform, in a named workspace of the local backend" {
	scenarios terraform local
}

@test "terraform, on the http backend" {
	scenarios terraform http
}

@test "tofu, in a named workspace of the local backend" {
	scenarios tofu local
}

@test "tofu, on the http backend" {
	scenarios tofu http
}

@test "arguments reach the plan, and its changes can be accepted" {
	start terraform local
	tfstate-rekey -n "${GOOD[@]}" "$REMOTE" >../moves
	run -1 tfstate-migrate --push --moves ../moves -- -var 'label=two words'
	left_no_trace
	run -2 tfstate-migrate --push --allow-changes --moves ../moves -- -no-such-option
	left_no_trace
	run -0 tfstate-migrate --moves - --push --allow-changes --show-plan -- -var 'label=two words' <../moves
	[[ $output == *'"usual" -> "two words"'*pushed* ]]
	run -0 tfstate-migrate --push "${GOOD[@]}"
	[[ $output == *'nothing moves'* ]]
}

@test "it cleans up after a refusal, a signal, or another backend's override" {
	start terraform local
	run -1 tfstate-migrate --push no.such --by id
	left_no_trace
	printf 'terraform {\n  backend "local" {}\n}\n' >zzz_override.tf
	run -2 tfstate-migrate --push "${GOOD[@]}"
	rm zzz_override.tf
	left_no_trace
	during_plan 'kill -"$SIGNAL" "$(cat ../pid)"'
	for signal in INT:130 QUIT:131 TERM:143; do
		SIGNAL=${signal%:*} run -"${signal#*:}" python3 "$TOOLS/on_terminal.py" \
			sh -c 'echo $$ >../pid; exec tfstate-migrate --push "$@"' sh "${GOOD[@]}"
		left_no_trace
	done
}

@test "an encrypted OpenTofu state is migrated, and stays encrypted" {
	cat >encryption.tf <<-'EOF'
		terraform {
		  encryption {
		    key_provider "pbkdf2" "k" {
		      passphrase = "throw-away-test-passphrase"
		      iterations = 200000
		    }
		    method "aes_gcm" "m" { keys = key_provider.pbkdf2.k }
		    state { method = method.aes_gcm.m }
		  }
		}
	EOF
	start tofu local
	tfstate-migrate --push "${GOOD[@]}"
	run -0 tofu plan -detailed-exitcode
	jq_is 'has("encrypted_data")' "$REMOTE" true
}

@test "bad usage" {
	fails 2 'nothing to do' tfstate-migrate --push
	fails 2 'has no use here' tfstate-migrate -i t.a --by id
	TERRAFORM=true fails 2 'can miss a wrong key' tfstate-migrate t.a --by id -- -target=t.b
	TERRAFORM=true TF_CLI_ARGS_plan=-refresh-only fails 2 'can miss a wrong key' tfstate-migrate t.a --by id
	TERRAFORM=no-such-program fails 2 'cannot find' tfstate-migrate t.a --by id
}

@test "every spelling of what has no use here, or would fool the rehearsal, is refused" {
	for option in -i --in-pl --dry -n --keep-s; do
		fails 2 'has no use here' tfstate-migrate t.a --by id $option
	done
	fails 2 'needs an action' tfstate-migrate t.a --by id some.tfstate
	fails 2 'finds the moves itself' tfstate-migrate --match t.a --by id
	fails 2 "'a' twice" tfstate-migrate --match --workspaces a,b,a
	fails 2 'empty name' tfstate-migrate --match --workspaces a,
	fails 2 'does not know the kind' tfstate-migrate --match --allow all
	export TERRAFORM=true
	fails 2 'cannot be the name' tfstate-migrate --match --workspaces ../a
	for option in -state=other --state=other '-state other' -state-out=other; do
		# shellcheck disable=SC2086 # an option and its value
		fails 2 'would use another file' tfstate-migrate --allow-changes t.a --by id -- $option
	done
	TF_CLI_ARGS_plan="-var 'a=b c' \"-state=x\"" fails 2 'would use another file' tfstate-migrate --match
	TF_CLI_ARGS_state_push=-force fails 2 "overwrite someone else's write" tfstate-migrate --match
	fails 2 'there is no state here' tfstate-migrate --match -- -var -target=x
}

wrong_moves() {
	logins 'c a b' count
	start_with "$1"
	logins 'c a b' each
	local wrong_keys=(terraform_data.server --keys 'a,b,c' "${LOGINS[@]}" "${PASSWORDS[@]}")
	local crossed=("${SERVERS[@]}" "${LOGINS[@]}" terraform_data.password --keys 'a,c,b')
	export GITHUB_OUTPUT=$BATS_TEST_TMPDIR/step-outputs
	for way in plainly allowing wrapped; do
		[ $way = plainly ] && more=() || more=(--allow 'create,update')
		[ $way != wrapped ] || wrap
		refused 'server["a"] will be updated in-place, and get what terraform_data.server["b"] had' "${more[@]}" "${wrong_keys[@]}"
		refused '2 crossed' "${more[@]}" "${crossed[@]}"
		refused 'password[2] will be destroyed' "${more[@]}" "${SERVERS[@]}" "${LOGINS[@]}"
	done
	tfstate-migrate --push "${SERVERS[@]}" "${LOGINS[@]}" "${PASSWORDS[@]}" -- -detailed-exitcode
	run -0 "$1" plan -detailed-exitcode
	[ ! -e "$GITHUB_OUTPUT" ]
}

@test "terraform: wrong keys, crossed secrets and a forgotten follower are refused, under a wrapper too" {
	wrong_moves terraform
}

@test "tofu: wrong keys, crossed secrets and a forgotten follower are refused, under a wrapper too" {
	wrong_moves tofu
}

@test "a wrapper that hides a failure, cuts the output or swaps the state is not believed" {
	start terraform local
	tfstate-rekey module.m --to module.other ../before >../other
	while IFS='|' read -r message snippet; do
		printf '#!/bin/sh\n%s\nexec terraform "$@"\n' "$snippet" >../wrapper
		chmod +x ../wrapper
		TERRAFORM=../wrapper run -2 tfstate-migrate --push --allow-changes "${GOOD[@]}"
		[[ $output == *"$message"*'nothing was pushed' ]]
		left_no_trace
	done <<-'EOF'
		the plan failed|[ "$1" != plan ] || exit 0
		gave no plan|[ "$1" != show ] || exit 0
		one whole plan|[ "$1" != show ] || { terraform "$@" | head -c 200; exit 0; }
		one whole state|[ "$2" != pull ] || terraform "$@"
		of another state|[ "$1" != plan ] || set -- "$@" -state=../other
	EOF
}

@test "a reordered output is named, and allowing it allows nothing else" {
	logins 'c a b' count
	echo 'output "ids" { value = [for server in terraform_data.server : server.id] }' >outputs.tf
	start_with terraform
	logins 'c a b' each
	refused 'output.ids will change' "${SERVERS[@]}" "${LOGINS[@]}" "${PASSWORDS[@]}"
	refused '3 destroys' --allow output "${SERVERS[@]}" "${LOGINS[@]}"
	run -0 tfstate-migrate --push --allow-changes "${SERVERS[@]}" "${LOGINS[@]}"
	[[ $output == *'allowed: terraform_data.password[0] will be destroyed'*'would destroy 3 objects'*'to undo it'* ]]
	sh -ec "${output##*before anyone applies: }"
	tfstate-migrate --push --allow output:ids "${SERVERS[@]}" "${LOGINS[@]}" "${PASSWORDS[@]}" -- -out=saved
	terraform show -json saved | tfplan-check --allow output
}

@test "the backup comes only with a push, and the undo needs no force and loses no write" {
	start terraform http
	tfstate-migrate "${GOOD[@]}"
	run -1 tfstate-migrate --push no.such --by id
	find . -name 'tfrekey-*' >../made
	is ../made
	terraform state pull >../pulled
	tfstate-migrate --push "${GOOD[@]}" 2>../log
	cmp ../pulled .tfrekey/tfrekey-default-*.tfstate.backup
	lacks -force ../log
	terraform apply -auto-approve -var label=theirs
	cp "$REMOTE" ../theirs
	run -1 sh -c "$(sed -n 's/.*before anyone applies: //p' ../log)"
	cmp ../theirs "$REMOTE"
}

@test "a destroy during the rehearsal, and a push that fails or does nothing, are reported" {
	start terraform local
	jq '.resources = [] | .outputs = {} | .serial += 1' ../before >../theirs
	during_plan "cp ../theirs '$REMOTE'"
	run -1 tfstate-migrate --push "${GOOD[@]}"
	left_no_trace ../theirs
	cp ../before "$REMOTE"
	for status in 1:'the push failed' 0:'is not what was pushed'; do
		printf '#!/bin/sh\n[ "$2${TF_DATA_DIR:-}" != push ] || exit %s\nexec terraform "$@"\n' "${status%%:*}" >../wrapper
		run -2 tfstate-migrate --push "${GOOD[@]}"
		[[ $output == *"${status#*:}"*'may have been pushed'*'.tfstate.backup'* ]]
	done
}

drops_the_middle() {
	logins 'a b c d' count
	start_with "$1"
	logins 'a c d' count
	refused 'crossed' terraform_data.server --drop 2 "${LOGINS[@]}" "${PASSWORDS[@]}"
	refused '1 destroy' terraform_data.server --drop 1 "${LOGINS[@]}"
	refused "pass --allow 'destroy:terraform_data.login[1]' --allow 'destroy:terraform_data.password[1]'" --match
	for moves in "4 terraform_data.server --drop 1 ${LOGINS[*]} ${PASSWORDS[*]}" '3 --match --allow destroy:terraform_data.*[1]'; do
		cp ../before "$REMOTE"
		# shellcheck disable=SC2086 # several arguments
		tfstate-migrate --push ${moves#* }
		"$1" plan -out=../plan >/dev/null
		"$1" show -json ../plan >../plan.json
		jq_is '.resource_changes[] | select(.change.actions != ["no-op"]) | .change.before.id' ../plan.json \
			"$(jq -r '.resources[].instances[1].attributes.id' ../before)"
		tfplan-check --allow "destroy:terraform_data.*[${moves%% *}]" ../plan.json
	done
}

@test "terraform: the middle of a list is dropped by rule with no --allow, and by --match with one" {
	drops_the_middle terraform
}

@test "tofu: the middle of a list is dropped by rule with no --allow, and by --match with one" {
	drops_the_middle tofu
}

@test "what is inside a dropped module instance may be destroyed, and an insertion is no moved block" {
	need terraform
	mkdir app
	printf 'variable "name" {}\nresource "terraform_data" "x" { input = { name = var.name } }\n' >app/main.tf
	apps() {
		printf 'module "app" {\n  source = "./app"\n  count = length(%s)\n  name = %s[count.index]\n}\n' "$1" "$1" >main.tf
	}
	apps '["a", "b", "c"]'
	start_with terraform
	apps '["a", "c"]'
	run -0 tfstate-migrate module.app --drop 1
	[[ $output == *parked*'allowed: module.app[3].terraform_data.x will be destroyed'* ]]
	apps '["a", "b", "new", "c"]'
	tfstate-migrate --allow create --records ../records module.app --insert 2
	moves_are ../records 'module.app[2].terraform_data.x module.app[3].terraform_data.x'
	fails 1 'Moved object still exists' tfmoves-emit ../records
}

@test "any signal that can be caught is cleaned up after, and stops Terraform" {
	start terraform local
	during_plan 'kill -"$SIGNAL" $PPID; exec sleep 100'
	for signal in HUP USR1 ALRM XCPU SEGV; do
		SIGNAL=$signal ASAN_OPTIONS=$ASAN_OPTIONS:handle_segv=0 run "-$((128 + $(kill -l $signal)))" capped tfstate-migrate --push "${GOOD[@]}"
		[[ $output == *'stopped by a signal'*'nothing was pushed' ]]
		left_no_trace
	done
}

@test "a table that cannot be written stops it" {
	start terraform local
	run -2 sh -c 'tfstate-migrate --push "$@" >/dev/full' sh "${GOOD[@]}"
	left_no_trace
}

@test "--no-plan writes the moves of rules, with the code as it was" {
	logins 'b a' count
	start_with terraform
	during_plan 'exit 1'
	run -0 tfstate-migrate --no-plan --records ../records "${SERVERS[@]}"
	moves_are ../records 'terraform_data.server[0] terraform_data.server["b"]' 'terraform_data.server[1] terraform_data.server["a"]'
	fails 2 'leave out --no-plan' tfstate-migrate --no-plan --push "${SERVERS[@]}"
}

@test "a rehearsal sees the real abspath() and path.cwd, and the user's files beside the root" {
	echo shared >../beside
	paths() {
		echo "resource \"terraform_data\" \"$1\" { input = [abspath(path.module), path.cwd, file(\"../beside\")] }" >main.tf
	}
	paths old
	start_with terraform
	paths new
	run -0 tfstate-migrate --push terraform_data.old --to terraform_data.new
	run -0 terraform plan -detailed-exitcode
}
