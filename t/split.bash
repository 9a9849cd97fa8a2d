# For the tests of tfrekey mv --into, which also load front-door. Each starts in project/app.

load backends

setup() {
	TOP=$(cd "$BATS_TEST_TMPDIR" && pwd -P)
	mkdir -p "$TOP"/{project/app,tmp}
	cd "$TOP/project/app" || return
	need git
	export TMPDIR=$TOP/tmp GIT_CONFIG_GLOBAL=/dev/null no_proxy=127.0.0.1 TF=terraform TOP
	git init -q ..
}

teardown() {
	[ -z "${SERVER:-}" ] || kill "$SERVER"
}

# two_blocks [NAME]: a server that needs a VPC. They are applied unless the VPC's name is an expression.
two_blocks() {
	need "$TF"
	cat >main.tf <<-EOF
		resource "terraform_data" "vpc" {
		  input = { name = ${1:-\"core\"} }
		}

		resource "terraform_data" "server" {
		  triggers_replace = { vpc = terraform_data.vpc.id }
		}
	EOF
	[ $# -gt 0 ] || up
}

# undo LOG: run the commands that it gives for that.
undo() {
	sh -ec "$(sed -n -e 's/^tfrekey:   //p' -e 's/^tfrekey: pushed; to undo it, before anyone applies: //p' "$1")"
}
