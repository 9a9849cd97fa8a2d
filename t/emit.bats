#!/usr/bin/env bats
# tfmoves-emit, with real Terraform and OpenTofu as the judges of what it means.
# shellcheck disable=SC2016 # keys hold shell and HCL syntax on purpose

load helpers

@test "each format" {
	records 't.a[0]' "t.a[\"it's \$\${x}\"]" 'data.t.d[0]' 'data.t.d["x"]'
	tfmoves-emit moves >out
	is out 'moved {' '  from = t.a[0]' "  to   = t.a[\"it's \$\${x}\"]" '}'
	tfmoves-emit -f json moves >out
	jq_is '.moved[] | .from, .to' out 't.a[0]' "t.a[\"it's \$\${x}\"]"
	tfmoves-emit -f sh moves | tail -n 2 >out
	is out "\"\${TERRAFORM:-terraform}\" state mv 'data.t.d[0]' 'data.t.d[\"x\"]'" \
		"\"\${TERRAFORM:-terraform}\" state mv 't.a[0]' 't.a[\"it'\\''s \$\${x}\"]'"
	records 't.a[0]' 't.a["$${x}"]'
	tfmoves-emit -f tfmigrate moves >out
	is out 'migration "state" "tfrekey" {' '  actions = [' \
		"    \"mv 't.a[0]' 't.a[\\\"\$\$\${x}\\\"]'\"," '  ]' '}'
}

@test "the table is aligned, and lets no escape reach the screen" {
	cat >moves <<-'EOF'
		{"from":"t.a[\"日本\"]","to":"t.b[\"\u001b[2J\"]","why":"name","changed":["ami","\u001b]0;"]}
		{"from":"t.c","to":"t.d"}
		{"action":"remove","from":"t.gone","to":null}
	EOF
	tfmoves-emit -f text moves >out
	is out 'move    t.a["日本"]  ->  t.b["\u001b[2J"]  name; changed: ami, \u001b]0;' \
		'move    t.c          ->  t.d' 'remove  t.gone       ->  -' 'total: 2 moves, 1 remove'
}

@test "the table is coloured on a terminal, unless NO_COLOR is set" {
	records t.a t.b
	python3 "$TOOLS/on_terminal.py" tfmoves-emit -f text moves >out
	grep -F $'\033[36mmove\033[0m' out
	NO_COLOR=1 python3 "$TOOLS/on_terminal.py" tfmoves-emit -f text moves >out
	lacks $'\033' out
}

not_as_blocks() {
	records "$@"
	fails 1 'use -f sh' tfmoves-emit moves
	fails 1 'use -f sh' tfmoves-emit -f json moves
	tfmoves-emit -f sh moves >script
}

@test "blocks are refused where Terraform would read them otherwise" {
	not_as_blocks 't.a[1]' 't.a[0]' 't.a[2]' 't.a[1]'
	not_as_blocks t.a t.b t.b t.a
	not_as_blocks t.a t.b 't.b[0]' 't.c[0]'
	not_as_blocks t.a t.b 't.c[0]' 't.b[5]'
	not_as_blocks module.a module.b t.x module.a.t.x
	not_as_blocks module.a module.b 'module.c[0]' 'module.b[1]'
	not_as_blocks module.a module.a.module.b
	not_as_blocks 'module.a[0].module.b' 'module.a[1]'
}

not_at_all() {
	local text=$1
	for format in hcl json sh tfmigrate; do
		fails 1 "$text" tfmoves-emit -f $format moves
	done
}

@test "what no format can do is refused by all" {
	records t.a t.b t.a t.c
	not_at_all 'two targets'
	records t.a t.c 't.b[0]' t.c
	not_at_all 'two sources'
	records t.a data.t.a
	not_at_all 'changes its mode'
	records t.a t.b 't.a[0]' 't.b["x"]'
	not_at_all 'both by itself and with all of'
	records 't.a[2]' 't.a[1]'
	echo '{"action":"remove","from":"t.a[1]","to":null}' >>moves
	not_at_all 'parks the occupant'
}

@test "--within writes one block for all instances, or refuses" {
	records 'module.m[0].t.a' 'module.m[0].t.b' 'module.m[1].t.a' 'module.m[1].t.b'
	tfmoves-emit --within module.m moves >out
	is out 'moved {' '  from = t.a' '  to   = t.b' '}'
	fails 1 'not within one instance' tfmoves-emit --within module.n moves
	fails 2 'whole addresses' tfmoves-emit -f sh --within module.m moves
	records 'module.m[0].t.a' 'module.m[0].t.b' 'module.m[1].t.c' 'module.m[1].t.d'
	fails 1 'only some instances' tfmoves-emit --within module.m moves
	records 'module.m[0].t.a' 'module.m[0].t.b'
	echo '{"action":"unmatched","from":"module.m[1].t.a","to":null}' >>moves
	fails 1 'only some instances' tfmoves-emit --within module.m moves
	records 'module.m[0].t.a' 'module.m[1].t.a'
	fails 1 'not within one instance' tfmoves-emit --within module.m moves
}

@test "the script stops at its first failure" {
	records t.a t.b t.c t.d
	tfmoves-emit -f sh moves >script
	printf '#!/bin/sh\necho "$*" >>calls\nexit 3\n' >failing
	chmod +x failing
	TERRAFORM=./failing run -3 sh script
	is calls 'state mv t.a t.b'
}

awkward_keys() {
	local tf=$1
	need "$tf"
	jq -n '{keys: ["a\"b", "it'\''s", "$(touch ran)", "`touch ran`", "${x}", "%{y}", "n\nl", "é日本", "\u001b[0m", "b\\"]}' \
		>keys.auto.tfvars.json
	cat >main.tf <<-'EOF'
		variable "keys" { type = list(string) }
		resource "terraform_data" "r" {
		  count = length(var.keys)
		  input = var.keys[count.index]
		}
	EOF
	tf_apply "$tf"
	cp terraform.tfstate old
	sed 's/count = .*/for_each = toset(var.keys)/; s/input = .*/input = each.key/' main.tf >new && mv new main.tf
	tfstate-rekey -n terraform_data.r --by input old >moves

	tfmoves-emit moves >moved.tf
	"$tf" fmt -check moved.tf
	plans_only_no_ops "$tf"
	rm moved.tf
	tfmoves-emit -f json moves >moved.tf.json
	plans_only_no_ops "$tf"
	rm moved.tf.json
	tfmoves-emit -f sh moves >script
	TERRAFORM=$tf sh script
	plans_only_no_ops "$tf"
	[ ! -e ran ]

	tfmoves-emit -f sh --reverse moves >script
	TERRAFORM=$tf sh script
	tfstate-diff --exit-code old terraform.tfstate
}

@test "terraform takes awkward keys in every format" {
	awkward_keys terraform
}

@test "tofu takes awkward keys in every format" {
	awkward_keys tofu
}

# script_agrees BINARY FROM TO...: the script does what tfstate-rekey does, and is undone.
script_agrees() {
	local tf=$1
	shift
	records "$@"
	cp old terraform.tfstate
	tfstate-rekey -m moves old >expected
	tfmoves-emit -f sh moves >script
	TERRAFORM=$tf sh script
	tfstate-diff --exit-code expected terraform.tfstate
	tfmoves-emit -f sh --reverse moves >script
	TERRAFORM=$tf sh script
	tfstate-diff --exit-code old terraform.tfstate
}

cycles() {
	need "$1"
	make_state t.a\[{0,1,2}\] 't.b[0]' module.{m,n}.t.{x,y} >old
	script_agrees "$1" 't.a[0]' 't.a[1]' 't.a[1]' 't.a[0]'
	fails 1 'use -f sh' tfmoves-emit moves
	script_agrees "$1" 't.a[0]' 't.a[1]' 't.a[1]' 't.a[2]' 't.a[2]' 't.a[0]'
	fails 1 'use -f sh' tfmoves-emit moves
}

@test "terraform swaps and rotates through the script" {
	cycles terraform
	script_agrees terraform t.a t.b t.b t.a
	script_agrees terraform module.m module.n module.n module.m module.m.t.x module.n.t.z
	script_agrees terraform module.m module.m.module.inner 't.b[0]' module.m.t.x
	script_agrees terraform module.m module.k module.m.t.x t.x 't.b[0]' module.k.t.x
}

@test "tofu swaps and rotates through the script" {
	cycles tofu
}

@test "terraform takes blocks for a module and for moves within, into and out of it" {
	need terraform
	mkdir m
	printf 'resource "terraform_data" "%s" {}\n' same inner leaving >m/main.tf
	printf '%s\n' 'resource "terraform_data" "coming" {}' 'module "old" { source = "./m" }' >main.tf
	tf_apply terraform
	printf 'resource "terraform_data" "%s" {}\n' same renamed coming >m/main.tf
	printf '%s\n' 'resource "terraform_data" "leaving" {}' 'module "new" { source = "./m" }' >main.tf
	tf_init terraform
	records module.old module.new module.old.terraform_data.inner module.new.terraform_data.renamed \
		module.old.terraform_data.leaving terraform_data.leaving terraform_data.coming module.new.terraform_data.coming
	tfmoves-emit moves >moved.tf
	plans_only_no_ops terraform
}
