# For the tests of tfstate-migrate.
# shellcheck disable=SC2016,SC2034,SC2154 # snippets for another shell, and variables of the tests

load backends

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
		serve_states
		http_backend '' >backend.tf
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

# during_plan SNIPPET: have the snippet run here, just before the rehearsal's plan.
during_plan() {
	printf '#!/bin/sh\nif [ "$1" = plan ]; then cd "%s" && { %s; }; cd "$OLDPWD"; fi\nexec %s "$@"\n' \
		"$PWD" "$1" "$TERRAFORM" >../wrapper
	chmod +x ../wrapper
	TERRAFORM=../wrapper
}

# wrap: run $TERRAFORM as GitHub's setup actions do, with lines of its own and no status 2.
wrap() {
	cat >../github-wrapper <<-EOF
		#!/bin/sh
		echo "[command]/opt/hostedtoolcache/terraform-bin \$*"
		echo '{"level":"info","message":"starting"}'
		output=\$($TERRAFORM "\$@")
		status=\$?
		printf '%s\n' "\$output" "::debug::Terraform exited with code \$status."
		printf '::debug::stdout: %s\n' "\$(printf '%s' "\$output" | tr '\n' ' ')"
		printf '%s\n' "\$output" >>"\${GITHUB_OUTPUT:-/dev/null}"
		[ \$status -ne 2 ] || status=0
		exit \$status
	EOF
	chmod +x ../github-wrapper
	TERRAFORM=../github-wrapper
}

# logins 'NAME...' count|each: servers with a password each, and a login that holds both.
logins() {
	local list=\"${1// /\", \"}\" repeat='count = length(local.names)' key=count.index name='local.names[count.index]'
	[ "$2" = count ] || repeat='for_each = toset(local.names)' key=each.key name=each.key
	cat >main.tf <<-EOF
		locals { names = [$list] }
		resource "terraform_data" "server" {
		  $repeat
		  input = { name = $name }
		}
		resource "terraform_data" "password" { $repeat }
		resource "terraform_data" "login" {
		  $repeat
		  input = { user = $name, password = sensitive(terraform_data.password[$key].id) }
		}
	EOF
}

# start_with BINARY: apply main.tf on the local backend.
start_with() {
	need "$1"
	export TERRAFORM=$1
	REMOTE=$PWD/terraform.tfstate
	tf_apply "$1"
	cp "$REMOTE" ../before
}

# refused TEXT ARGUMENT...: a push with these is refused, and leaves nothing behind.
refused() {
	run -1 tfstate-migrate --push "${@:2}"
	[[ $output == *"$1"*'nothing was pushed' ]]
	cmp ../before "$REMOTE"
	find . "$TMPDIR" -name '*tfrekey*' >../litter
	is ../litter
}

SERVERS=(terraform_data.server --by input.name)
LOGINS=(terraform_data.login --like terraform_data.server)
PASSWORDS=(terraform_data.password --like terraform_data.server)
