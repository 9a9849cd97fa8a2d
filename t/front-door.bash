# For the tests of tfrekey. Each starts in an empty `project`, with a TMPDIR of its own.
# shellcheck disable=SC2016,SC2034 # snippets for another shell, and variables of the tests

WEB=(terraform_data.web --by input.name)

setup() {
	TOP=$(cd "$BATS_TEST_TMPDIR" && pwd -P)
	mkdir "$TOP"/{project,tmp}
	cd "$TOP/project" || return
	export TMPDIR=$TOP/tmp GIT_CONFIG_GLOBAL=/dev/null
	TF=terraform
}

# up [ARGUMENT...]: init and apply.
# shellcheck disable=SC2120 # Only the test files pass arguments.
up() {
	need "$TF"
	"$TF" init "$@" >/dev/null
	"$TF" apply -auto-approve "$@" >/dev/null
}

# up_in DIRECTORY...: the check comes first, because a subshell cannot skip the test.
up_in() {
	need "$TF"
	local directory
	for directory; do (cd "$directory" && up); done
}

# encrypted state|plan: OpenTofu encrypts that with var.phrase.
encrypted() {
	cat <<-EOF
		variable "phrase" { type = string }
		terraform {
		  encryption {
		    key_provider "pbkdf2" "key" {
		      passphrase = var.phrase
		      iterations = 200000
		    }
		    method "aes_gcm" "method" { keys = key_provider.pbkdf2.key }
		    $1 { method = method.aes_gcm.method }
		  }
		}
	EOF
}

# counted [NAME], keyed: three named objects, before and after a conversion.
counted() {
	cat <<-EOF
		locals {
		  ${1:-web}_names = ["oak", "ash", "elm"]
		}

		resource "terraform_data" "${1:-web}" {
		  count = length(local.${1:-web}_names)
		  input = { name = local.${1:-web}_names[count.index] }
		}
	EOF
}

keyed() {
	cat <<-'EOF'
		resource "terraform_data" "web" {
		  for_each = toset(["oak", "ash", "elm"])
		  input    = { name = each.key }
		}
	EOF
}

# over_variable [DEFAULT]: the same, with a list that callers set.
over_variable() {
	cat <<-EOF
		variable "names" {
		  type    = list(string)
		  default = ${1:-[]}
		}

		resource "terraform_data" "web" {
		  count = length(var.names)
		  input = { name = var.names[count.index] }
		}
	EOF
}

# calls DIRECTORY SOURCE LIST: a root that calls a module as module.app.
calls() {
	mkdir -p "$1"
	printf 'module "app" {\n  source = "%s"\n  names  = %s\n}\n' "$2" "$3" >"$1/main.tf"
}

# A backend that keeps the state outside the directory.
backend() {
	printf 'terraform {\n  backend "local" {\n    path = "%s"\n  }\n}\n' "$TOP/real.tfstate"
}

# unit SOURCE <HCL: a Terragrunt unit, whose state is beside its directory.
unit() {
	need terragrunt
	export TG_TF_PATH=terraform TG_LOG_LEVEL=error TG_NON_INTERACTIVE=true
	cat <<-EOF
		terraform {
		  source = "$1"
		}
		remote_state {
		  backend  = "local"
		  generate = { path = "backend.tf", if_exists = "overwrite" }
		  config   = { path = "\${get_terragrunt_dir()}.tfstate" }
		}
	EOF
	cat
}

# moved_blocks FROM TO...: as tfrekey writes them.
moved_blocks() {
	printf '\nmoved {\n  from = %s\n  to   = %s\n}\n' "$@" | tail -n +2
}

# plan_does LINE...: a real plan does exactly this, besides moving objects.
plan_does() {
	"$TF" plan -no-color -out="$TOP/plan" >/dev/null
	"$TF" show -json "$TOP/plan" >"$TOP/plan.json"
	jq_is '(.resource_changes[]? | {address, do: .change.actions}),
		(.output_changes // {} | to_entries[] | {address: .key, do: .value.actions})
		| select(.do - ["no-op", "read"] != []) | "\(.do | join("+")) \(.address)"' "$TOP/plan.json" "$@"
}

files() {
	find "$TOP/project" -name .git -prune -o ! -type d -exec cksum {} + | sort
}

remember_files() {
	files >"$TOP/remembered"
}

files_are_as_they_were() {
	files | diff -u "$TOP/remembered" -
}

# After SIGKILL it is another process that removes the private directory.
leaves_no_temporary() {
	timeout 20 sh -c 'until [ -z "$(find "$TMPDIR" -name "tfrekey.*" -prune)" ]; do sleep 0.05; done'
}

# refuses TEXT ARGUMENT...: tfrekey exits 1, says that, and changes nothing.
refuses() {
	remember_files
	fails 1 "$1" tfrekey "${@:2}"
	files_are_as_they_were
}

# stand_in <SNIPPET: TERRAFORM runs the snippet, and then the real program. The snippet
# has $top, $tf and is_second_plan, and $PPID is our program.
stand_in() {
	{
		printf '#!/usr/bin/env bash\ntop=%q tf=%q\n' "$TOP" "$(command -v "$TF")"
		echo 'verb=$1'
		echo 'is_second_plan() { [ "$verb" = plan ] && ! mkdir "$top/first" && mkdir "$top/second"; } 2>/dev/null'
		cat
		echo 'exec "$tf" "$@"'
	} >"$TOP/stand-in"
	chmod +x "$TOP/stand-in"
	export TERRAFORM=$TOP/stand-in
}
