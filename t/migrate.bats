#!/usr/bin/env bats
# tfstate-migrate, against the local backend and the http backend.
# shellcheck disable=SC2016 # the snippets are for another shell

load helpers

setup() {
	mkdir "$BATS_TEST_TMPDIR"/{project,tmp}
	cd "$BATS_TEST_TMPDIR/project" || return
	export TMPDIR=$BATS_TEST_TMPDIR/tmp no_proxy=127.0.0.1
	GOOD=(module.m.terraform_data.web --by input.name)
	WRONG=(module.m.terraform_data.web --keys 'a,b')
}

teardown() {
	[ -z "${SERVER:-}" ] || kill "$SERVER"
}

configure() {
	mkdir -p ../module
	cat >../module/main.tf <<-EOF
		resource "terraform_data" "web" {
		  $1
		  input = { name = $2, pin = sensitive("$SECRET-\${$2}"), in = terraform.workspace,
		    script = "#!/bin/sh\\n# this will use $SECRET-\${$2}\\n" }
		}
	EOF
	cat >main.tf <<-'EOF'
		module "m" { source = "../module" }
		variable "label" { default = "usual" }
		output "label" { value = var.label }
	EOF
}

# start BINARY local|http: apply with count, and switch to for_each. Sets REMOTE.
start() {
	need "$1"
	export TERRAFORM=$1
	configure 'count = 2' '["b", "a"][count.index]'
	if [ "$2" = http ]; then
		REMOTE=$BATS_TEST_TMPDIR/remote
		mkfifo ../port
		python3 "$TOOLS/state_server.py" "$REMOTE" ../port 3>&- &
		SERVER=$!
		printf 'terraform {\n  backend "http" { address = "http://127.0.0.1:%s/" }\n}\n' "$(cat ../port)" >backend.tf
	else
		REMOTE=$PWD/terraform.tfstate.d/staging/terraform.tfstate
		tf_apply "$1"
		"$1" workspace new staging
	fi
	tf_apply "$1"
	configure 'for_each = toset(["a", "b"])' each.key
	cp "$REMOTE" ../before
	fingerprint >../fingerprint
}

fingerprint() {
	find . "$TMPDIR" -type f ! -name '*.backup' ! -path './terraform.tfstate.d/*' -exec cksum {} + | sort
}

left_no_trace() {
	fingerprint | diff -u ../fingerprint -
	cmp "${1:-../before}" "$REMOTE"
}

# during_plan SNIPPET: have the snippet run just before the rehearsal's plan.
during_plan() {
	printf '#!/bin/sh\nif [ "$1" = plan ]; then %s; fi\nexec %s "$@"\n' "$1" "$TERRAFORM" >../wrapper
	chmod +x ../wrapper
	TERRAFORM=../wrapper
}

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
	fails 2 'can miss a wrong key' tfstate-migrate t.a --by id -- -target=t.b
	TF_CLI_ARGS_plan=-refresh-only fails 2 'can miss a wrong key' tfstate-migrate t.a --by id
	TERRAFORM=no-such-program fails 2 'cannot find' tfstate-migrate t.a --by id
}
