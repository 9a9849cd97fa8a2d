#!/usr/bin/env bats
# mv, fold and prune without Terraform: the code that they write, and what they refuse.
# shellcheck disable=SC2016 # the dollar signs are Terraform's

load helpers

# code FILE LINE...
code() {
	mkdir -p "$(dirname "$1")"
	printf '%s\n' "${@:2}" >"$1"
}

# block NAME LINE...
block() {
	printf '%s\n' "resource \"t_x\" \"$1\" {" "${@:2}" '}'
}

# call NAME SOURCE LINE...
call() {
	printf '%s\n' "module \"$1\" {" "  source = \"$2\"" "${@:3}" '}'
}

# edits ARGUMENT...: apply the patch of tfrekey -n.
edits() {
	[ -d .git ] || git init -q
	tfrekey -n "$@" >"$BATS_TEST_TMPDIR/.patch"
	git apply --whitespace=nowarn "$BATS_TEST_TMPDIR/.patch"
}

# says STATUS MESSAGE ARGUMENT...: that is all that tfrekey -n says.
says() {
	fails "$1" "$2" tfrekey -n "${@:3}"
	is "$BATS_TEST_TMPDIR/message" "tfrekey: $2"
}

@test "an unknown address names the nearest one" {
	code main.tf "$(block web)" "$(call db ./db)" "$(call far example/far/aws)"
	code db/main.tf "$(block disk)" 'variable "size" {}'
	says 1 "'t_x.wbe' names nothing in the code; the nearest is t_x.web" mv t_x.wbe t_x.app
	says 1 "'t_x.disk' names nothing in the code; the nearest is module.db.t_x.disk" mv t_x.disk t_x.app
	says 1 "'module.db.var.sise' names nothing in the code; the nearest is module.db.var.size" mv module.db.var.sise module.db.var.a
	fails 1 'main.tf:6: the source of module.far is not a local path' tfrekey mv -n module.far.t_x.a module.far.t_x.b
	fails 1 'main.tf:6: the source of module.far is not a local path' tfrekey mv -n t_x.web module.far
	fails 1 'main.tf:6: the source of module.far is not a local path' tfrekey mv -n module.far .
}

@test "bad usage is told apart from a refusal" {
	code main.tf "$(block a)" "$(block b)" "$(block c 'count = 3')" "$(call m ./m)"
	code m/main.tf "$(block a)"
	fails 2 'name what moves, and then its target' tfrekey mv t_x.a
	fails 2 '--by takes one block, and no target' tfrekey mv t_x.a t_x.b --by name
	fails 2 'prune takes no operand' tfrekey prune t_x.a
	says 2 'a toggle for t_x.a needs its condition; give it with --if' mv t_x.a 't_x.a[0]'
	says 2 '--if is for a toggle; add [0] to the target' mv t_x.a t_x.z --if true
	says 2 '--source is for a move into a new module; leave it out' mv t_x.a t_x.z --source z
	says 2 'all instances of module.m have one code; leave its key out of the address' mv 'module.m["x"].t_x.a' module.m.t_x.b
	says 2 '--keys has 1 keys for 2 blocks; give one for each, in their order' fold t_x.a t_x.b t_x.all --keys x
	fails 2 'a block has no attributes or key to fill' tfrekey mv -n t_x.a 't_x.{name}'
	fails 2 'converts a count, and others move blocks' tfrekey -n t_x.a --to t_x.z t_x.c
	fails 1 'main.tf:1: t_x.a cannot become u_x.a, which is of another type' tfrekey mv -n t_x.a u_x.a
	fails 1 'main.tf:1: t_x.a is t_x.a already' tfrekey mv -n t_x.a t_x.a
	fails 1 'main.tf:5: no edit of the code turns t_x.c[1] into t_x.c[2]' tfrekey mv -n 't_x.c[1]' 't_x.c[2]'
	fails 1 'main.tf:5: t_x.c has no count that is 0 or 1' tfrekey mv -n 't_x.c[0]' t_x.c
}

@test "a conflict names both places" {
	code main.tf "$(block a)" "$(block b)" "$(call m ./m)" 'moved {' 'from = t_x.old' 'to = t_x.a' '}'
	code m/main.tf "$(block a)"
	says 1 'main.tf:1: t_x.a cannot become t_x.b, which is already declared at main.tf:3; choose another name' mv t_x.a t_x.b
	says 1 'main.tf:1: t_x.a cannot become t_x.a, which is already declared at m/main.tf:1; choose another name' mv t_x.a module.m
	fails 1 'main.tf:3: both this and the block at main.tf:1 would become t_x.z' tfrekey mv -n t_x.a t_x.b t_x.z
	fails 1 'main.tf:1: t_x.a is given two targets' tfrekey -n t_x.a --to t_x.y t_x.a --to t_x.z
	says 1 "main.tf:8: this moved block takes objects from t_x.old, so nothing can move there; once every state has applied it, delete it with 'tfrekey prune'" mv t_x.a t_x.old
}

@test "a rename and back gives the same bytes, however the file was saved" {
	printf '\xef\xbb\xbfresource t_x a {\r\n\tname="x"\r\n}\r\n\r\noutput "o" {\r\n  value=t_x.a.id   # why\r\n  description = "t_x.a"\r\n}' >main.tf
	cp main.tf before
	tfconfig-rekey --diff t_x.a --to t_x.longer | patch -s --binary -p1
	sed 's/t_x a /t_x longer /; s/=t_x.a/=t_x.longer/' before | cmp - main.tf
	tfconfig-rekey --diff t_x.longer --to t_x.a | patch -s --binary -p1
	cmp before main.tf
}

@test "a new module gets the line ends of the code that it came from" {
	printf '# Why.\r\nresource "t_x" "a" {\r\n  name = var.n\r\n}\r\n\r\nvariable "n" {}\r\n' >main.tf
	edits mv t_x.a module.m
	printf '# Why.\r\nresource "t_x" "a" {\r\n  name = var.n\r\n}\r\n' | cmp - modules/m/main.tf
	printf 'variable "n" {\r\n  type = any\r\n}\r\n' | cmp - modules/m/variables.tf
	printf 'module "m" {\r\n  source = "./modules/m"\r\n\r\n  n = var.n\r\n}\r\n\r\nvariable "n" {}\r\n' | cmp - main.tf
}

@test "an output is renamed wherever its module's value goes" {
	code m/main.tf 'output "id" { value = 1 }'
	code main.tf "$(call m ./m '  count = 2')" 'locals { all = module.m }' \
		'locals { a = [module.m[*].id, local.all[0]["id"], one(module.m).id, lookup(module.m[1], "id", 0), var.v.id] }' \
		"$(block b 'for_each = { for i, x in module.m : i => x }' 'name = each.value.id' 'depends_on = [module.m[0].id]')"
	code a.tftest.hcl 'override_module {' 'target = module.m' 'outputs = { id = 2 }' '}'
	edits mv module.m.output.id module.m.output.arn
	grep -h 'arn\|\.id' main.tf m/main.tf a.tftest.hcl >found
	is found 'locals { a = [module.m[*].arn, local.all[0]["arn"], one(module.m).arn, lookup(module.m[1], "arn", 0), var.v.id] }' \
		'name = each.value.arn' 'depends_on = [module.m[0].arn]' 'output "arn" { value = 1 }' 'outputs = { arn = 2 }'
	echo 'output "all" { value = local.all }' >>main.tf
	fails 1 'main.tf:12: this takes all the outputs of module.m' tfrekey mv -n module.m.output.arn module.m.output.id
}

@test "a comment keeps an old name, with a warning" {
	code main.tf '# Unlike t_x.ab.' "$(block a)" '/* See t_x.a.id. */'
	edits mv t_x.a t_x.b 2>said
	is said 'tfrekey: warning: main.tf:4: this comment still says t_x.a'
}

@test "a removed block follows a renamed call, and a moved block does not" {
	code main.tf "$(call a example/far/aws)" 'removed { from = module.a.t_x.gone }' 'moved {' 'from = t_x.x' 'to = module.a.t_x.x' '}'
	edits mv module.a module.b
	is main.tf 'module "b" {' '  source = "example/far/aws"' '}' 'removed { from = module.b.t_x.gone }' 'moved {' 'from = t_x.x' 'to = module.a.t_x.x' '}'
}

@test "what others may name, or JSON has, is not renamed" {
	code main.tf 'variable "v" {}' "$(block a)" 'terraform {' 'backend "s3" {}' '}'
	echo '{"output": {"o": {"value": "${t_x.a.id}"}}}' >o.tf.json
	fails 1 "main.tf:1: var.v is a root's" tfrekey mv -n var.v var.w
	says 1 'o.tf.json:1: this has t_x.a, and is JSON or does not parse, so it is not edited; move that part to a .tf file' mv t_x.a t_x.b
}

@test "directories that share a file through a link are renamed together, and no block leaves that file" {
	code common.hcl "$(block a)"
	for name in dev prod; do
		code $name/out.tf 'output "o" { value = t_x.a.id }'
		ln -s ../common.hcl $name/main.tf
	done
	git init -q
	fails 1 'main.tf and ../prod/main.tf are one file, through a link' tfrekey -n -C dev mv t_x.a module.m
	edits -C dev mv t_x.a t_x.b
	cat common.hcl prod/out.tf prod/moved.tf >found
	is found 'resource "t_x" "b" {' '}' 'output "o" { value = t_x.b.id }' 'moved {' '  from = t_x.a' '  to   = t_x.b' '}'
}

@test "values that cross are named as a person would name them" {
	code main.tf 'resource "aws_vpc" "main" {}' 'resource "aws_security_group" "web" {}' 'data "aws_caller_identity" "current" {}' \
		'resource "aws_subnet" "public" { count = 2 }' 'resource "random_password" "db" {}' 'locals { version = 1 }' "$(call net example/net/aws)" \
		'output "o" { value = [data.aws_caller_identity.current.arn, local.version] }' \
		"$(block a 'x = [aws_vpc.main.id, aws_security_group.web.id, data.aws_caller_identity.current.account_id, aws_subnet.public[*].id]' \
			'y = [random_password.db.result, local.version, module.net.vpc_id, module.net.arn]')"
	edits mv t_x.a module.app
	sed -n '/^module "app"/,$p' main.tf >found
	is found 'module "app" {' '  source = "./modules/app"' '' \
		'  account_id            = data.aws_caller_identity.current.account_id' \
		'  db_password           = random_password.db.result' \
		'  net_arn               = module.net.arn' \
		'  net_vpc_id            = module.net.vpc_id' \
		'  public_subnet_ids     = aws_subnet.public[*].id' \
		'  version_value         = local.version' \
		'  vpc_id                = aws_vpc.main.id' \
		'  web_security_group_id = aws_security_group.web.id' '}'
	grep -A2 -e db_password -e subnet_ids modules/app/variables.tf >found
	is found 'variable "db_password" {' '  type      = string' '  sensitive = true' -- 'variable "public_subnet_ids" {' '  type = list(string)' '}'
}

@test "what cannot cross a border is refused at its place" {
	code main.tf "$(block a)" "$(call many ./m '  count = 2')" "$(call late ./n '  depends_on = [t_x.a]')" 'data "t_x" "d" {}' \
		"$(block b 'all = module.own')" "$(call own ./o)"
	code m/main.tf "$(block z)"
	code n/main.tf "$(block z)"
	code o/main.tf 'provider "t" { region = "x" }' "$(block z)"
	code modules/taken/main.tf "$(block z)"
	fails 1 'main.tf:3: module.many has a count or a for_each' tfrekey mv -n t_x.a module.many
	fails 1 'main.tf:9: module.late waits for t_x.a, which would be inside it' tfrekey mv -n t_x.a module.late
	fails 1 'main.tf:11: the depends_on of module.late would put off the reading of data.t_x.d' tfrekey mv -n data.t_x.d module.late
	fails 1 'main.tf:13: this takes all the outputs of module.own' tfrekey mv -n t_x.b module.own
	fails 1 'o/main.tf:1: t is configured inside module.own' tfrekey mv -n module.own.t_x.z .
	fails 1 'main.tf:13: this does not plainly read one output of module.own' tfrekey mv -n module.own .
	fails 1 'modules/taken has code already' tfrekey mv -n t_x.a module.taken
	fails 1 'main.tf:15: module.own cannot go into itself' tfrekey mv -n module.own module.own.module.x
	fails 1 'o/main.tf:1: module.own configures a provider here' tfrekey mv -n module.own 'module.own[0]' --if true
}

@test "a module that is dissolved keeps its files if another calls it" {
	code main.tf "$(call a ./m '  name = "a"')" '' "$(call b ./m '  name = "b"')"
	code m/main.tf 'variable "name" {}' "$(block x '  name = "${var.name}-x"')"
	edits mv module.a .
	is main.tf 'resource "t_x" "x" {' '  name = "a-x"' '}' '' 'module "b" {' '  source = "./m"' '  name = "b"' '}'
	is m/main.tf 'variable "name" {}' 'resource "t_x" "x" {' '  name = "${var.name}-x"' '}'
}

@test "a variable that fills in optional attributes is not dissolved" {
	code main.tf "$(call a ./m '  o = {}')"
	code m/main.tf 'variable "o" { type = object({ n = optional(number, 1) }) }' "$(block x '  n = var.o.n')"
	fails 1 'm/main.tf:1: var.o fills in optional attributes' tfrekey mv -n module.a .
}

@test "a dissolved module's validation goes to the caller's variable, or is refused, unless the value is a literal" {
	code m/main.tf 'variable "n" {' '  # A pair needs two.' '  validation {' '    condition     = var.n > 1' '    error_message = "Not ${var.n}."' '  }' '}' \
		"$(block x '  n = var.n')"
	code main.tf 'variable "nodes" { default = 2 }' "$(call a ./m '  n = var.nodes + 1')"
	says 1 'm/main.tf:3: this validation of var.n would be lost with the module; make it a precondition of a block that uses the value, or delete it' \
		mv module.a .
	code main.tf "$(call a ./m '  n = length(file("nodes.txt"))')"
	fails 1 'm/main.tf:3: this validation of var.n would be lost' tfrekey mv -n module.a .
	code main.tf 'variable "nodes" { default = 2 }' 'locals { two = 2 }' '' "$(call a ./m '  n = var.nodes')" '' "$(call b ./m '  n = local.two')"
	edits mv module.a .
	edits mv module.b .
	is main.tf 'variable "nodes" {' '  default = 2' '' '  # A pair needs two.' '  validation {' '    condition     = var.nodes > 1' \
		'    error_message = "Not ${var.nodes}."' '  }' '}' 'locals { two = 2 }' '' "$(block x '  n = var.nodes')" '' "$(block b_x '  n = local.two')"
}

@test "a validation follows its variable's last use out of a module, or stays with the variable" {
	checked() {
		printf '%s\n' "variable \"$1\" {" '  validation {' "    condition     = var.$1 > 1" '    error_message = "Too few."' '  }' '}'
	}
	code m/main.tf "$(checked a)" "$(checked b)" "$(checked c)" "$(block x '  n = [var.a, var.b, var.c]')" "$(block y)"
	code main.tf 'variable "n" {}' '' "$(call m ./m '  a = var.n' '  b = 2' '  c = var.n + 1')"
	edits mv module.m.t_x.x .
	is m/main.tf "$(checked c)" "$(block y)"
	is main.tf "$(checked n)" '' "$(call m ./m '  c = var.n + 1')" '' "$(block x '  n = [var.n, 2, var.n + 1]')"
}

@test "an output's precondition is neither dissolved nor deleted as unused" {
	code m/main.tf "$(block x)" 'output "id" {' '  value = t_x.x.id' '  precondition {' '    condition     = t_x.x.up' '    error_message = "Down."' '  }' '}'
	code main.tf "$(call a ./m)"
	says 1 'm/main.tf:3: output.id has a precondition, which would be lost with the module; write that out where it is used first' mv module.a .
	code main.tf "$(call a ./m)" "$(block y '  x = module.a.id')"
	edits mv t_x.y module.a
	grep -A 3 precondition m/main.tf >found
	is found '  precondition {' '    condition     = t_x.x.up' '    error_message = "Down."' '  }'
}

@test "a comment over a paragraph of arguments stays when only the first of them goes" {
	code m/main.tf 'variable "a" {}' 'variable "b" {}' 'variable "c" {}' "$(block x '  a = var.a')" "$(block y '  b = var.b' '  c = var.c')" "$(block z)"
	code main.tf "$(call m ./m '' '  # Production is large.' '  a = 1' '  b = 2' '  c = 3')"
	edits mv module.m.t_x.x .
	sed '/^}/q' main.tf >found
	is found "$(call m ./m '' '  # Production is large.' '  b = 2' '  c = 3')"
	edits mv module.m.t_x.y .
	sed '/^}/q' main.tf >found
	is found "$(call m ./m)"
}

@test "a toggle needs a condition that is declared, and no trigger that would fail" {
	code main.tf "$(block a)" "$(block b 'lifecycle { replace_triggered_by = [t_x.a] }')"
	says 1 'main.tf:1: the module of t_x.a does not declare var.on, which --if needs; declare it first' mv t_x.a 't_x.a[0]' --if var.on
	fails 2 '--if' tfrekey mv -n t_x.b 't_x.b[0]' --if 'a b'
	says 1 "main.tf:4: replace_triggered_by fails when t_x.a is off; toggle both, with: tfrekey t_x.a --to 't_x.a[0]' t_x.b --to 't_x.b[0]' --if true" \
		mv t_x.a 't_x.a[0]' --if true
	edits t_x.a --to 't_x.a[0]' t_x.b --to 't_x.b[0]' --if true
	is main.tf 'resource "t_x" "a" {' '  count = true ? 1 : 0' '}' 'resource "t_x" "b" {' '  count = true ? 1 : 0' '' 'lifecycle { replace_triggered_by = [t_x.a[0]] }' '}'
}

@test "what would fail on null gets the toggle's condition, or is refused" {
	code main.tf 'variable "on" {}' "$(block a)" 'locals {' '  url = "https://${t_x.a.host}:${t_x.a.port}/"' '  all = { id = t_x.a.id, big = upper(t_x.a.id) != "" }' \
		'  own = var.on ? "-${t_x.a.id}" : ""' '}'
	cp main.tf before
	edits mv t_x.a 't_x.a[0]' --if var.on
	grep t_x.a main.tf >found
	is found '  url = var.on ? "https://${t_x.a[0].host}:${t_x.a[0].port}/" : null' \
		'  all = { id = one(t_x.a[*].id), big = (var.on ? upper(t_x.a[0].id) : null) != "" }' '  own = var.on ? "-${t_x.a[0].id}" : ""'
	rm moved.tf
	printf '%s\n' 'locals {' 'script = <<EOT' 'ping ${t_x.a.host}' EOT '}' | cat before - >main.tf
	fails 1 'main.tf:10: this would fail when t_x.a is off' tfrekey mv -n t_x.a 't_x.a[0]' --if var.on
}

@test "a fold keeps equal arguments apart, and a comment with its copy" {
	code main.tf "$(block a '  from = 1 # only here' '  to   = 1 # in both')" "$(block b '  from = 2' '  to   = 2 # in both')"
	edits fold t_x.{a,b} t_x.all
	is main.tf 'resource "t_x" "all" {' '  for_each = {' '    a = {' '      from = 1 # only here' '      to   = 1' '    }' \
		'    b = {' '      from = 2' '      to   = 2' '    }' '  }' '' \
		'  from = each.value.from' '  to   = each.value.to # in both' '}'
}

@test "an argument's comment stays with its value when the module is dissolved" {
	code main.tf "$(call cache ./m '  nodes  = 2 # keep even')"
	code m/main.tf 'variable "nodes" {}' "$(block x '  nodes = var.nodes')"
	code m/README.md 'A cache.'
	edits mv module.cache . 2>said
	is main.tf 'locals {' '  cache_nodes = 2 # keep even' '}' '' 'resource "t_x" "x" {' '  nodes = local.cache_nodes' '}'
	is said 'tfrekey: warning: m still has README.md; delete what you no longer need'
}

@test "a key must be spelled, and its successor must be free" {
	code main.tf 'locals { m = { a = 1, b = 2 } }' "$(block x 'for_each = local.m')" "$(block y 'for_each = fileset(".", "*")')"
	says 1 'main.tf:1: the key "b" is here already, beside those of t_x.x at main.tf:2; choose another' mv 't_x.x["a"]' 't_x.x["b"]'
	fails 1 'main.tf:5: neither the code nor a .tfvars file spells the key "a" of t_x.y' tfrekey mv -n 't_x.y["a"]' 't_x.y["c"]'
	edits mv 't_x.x["a"]' 't_x.x["a \"b"]'
	head -n 1 main.tf >found
	is found 'locals { m = { "a \"b" = 1, b = 2 } }'
}

@test "copies that one block cannot stand for are not folded" {
	code main.tf "$(block a 'rule {}')" "$(block b)" "$(block c 'of = t_x.b.id')" "$(block d 'provider = t.west')" \
		"$(call e example/far/aws '  size = 1')" "$(call f example/far/aws)"
	fails 1 'main.tf:2: this rule differs from what the copy at main.tf:4 has' tfrekey fold -n t_x.{a,b} t_x.all
	fails 1 'main.tf:6: t_x.c depends on another of the copies' tfrekey fold -n t_x.{b,c} t_x.all
	fails 1 'main.tf:10: this provider differs' tfrekey fold -n t_x.{b,d} t_x.all
	fails 1 'main.tf:14: another copy leaves size to a default that is not known here' tfrekey fold -n module.{e,f} module.all
}

@test "the filter writes one record for each instance of the module, and the rules for other states" {
	code main.tf "$(call m ./m '  count = 2')"
	code m/main.tf "$(block a '  count = 2')"
	make_state 'module.m[0].t_x.a[0] | {}' 'module.m[0].t_x.a[1] | {}' 'module.m[1].t_x.a[0] | {}' >state
	tfconfig-rekey module.m.t_x.a --to module.m.t_x.b state >records
	jq_is '"\(.from) \(.to)"' records 'module.m[0].t_x.a module.m[0].t_x.b' 'module.m[1].t_x.a module.m[1].t_x.b'
	run -0 tfconfig-rekey --rules module.m.t_x.a --to module.m.t_x.b
	[ "$output" = '--missing-ok module.m.t_x.a --to module.m.t_x.b' ]
	tfconfig-rekey --addresses >found
	is found module.m module.m.t_x.a
	make_state 't_x.other | {}' >state
	fails 1 'the state has no instance of module.m' tfconfig-rekey -i module.m --to module.n state
	is main.tf 'module "m" {' '  source = "./m"' '  count = 2' '}'
}

@test "the filter moves nothing into a module whose other callers it cannot see" {
	code root/main.tf "$(block a)" "$(call m ../m)"
	code m/main.tf "$(block b)"
	fails 1 'm lies outside this root' tfconfig-rekey -C root --diff t_x.a --to module.m.t_x.a
}

@test "prune keeps what no state here can vouch for" {
	code main.tf "$(block a)"
	run -0 tfrekey prune
	[ "$output" = 'tfrekey: there is no moved, removed or import block' ]
	code moved.tf 'moved {' 'from = t_x.old' 'to = t_x.a' '}'
	run -0 tfrekey prune -n
	[ "$output" = 'tfrekey: warning: moved.tf:1: this moved block stays, since no root with a state uses it
tfrekey: nothing is left to change' ]
}

@test "the help of each command fits one screen" {
	for command in '' mv fold find prune check; do
		tfrekey $command --help >help
		grep -Fx Examples: help
		[ "$(wc -l <help)" -le 30 ]
		[ "$(wc -L <help)" -le 80 ]
	done
}

@test "a comment that starts with a slash is read to its end" {
	code main.tf "$(block web '  /*/ Only t_x.web has this. */' '  size = 1')"
	tfrekey mv -n t_x.web t_x.app 2>said >/dev/null
	grep -c 'main.tf:2: .*comment' said >count
	is count 1
}

@test "two providers are different if one's namespace only ends like the other's" {
	code main.tf "$(block web)" "$(call m ./m)" 'terraform {' 'required_providers {' 't = { source = "mycorp/t" }' '}' '}'
	code m/main.tf 'terraform {' 'required_providers {' 't = { source = "corp/t" }' '}' '}'
	says 1 'main.tf:8: t is mycorp/t on one side of module.m, and corp/t on the other; give the two different names first' \
		mv t_x.web module.m
}

@test "a file whose name only ends in override is no override file" {
	code a_override.tf "$(block web)"
	code nooverride.tf "$(block web)"
	says 1 'a_override.tf:1: t_x.web is declared here and at nooverride.tf:1; merge the two first' mv t_x.web module.m
}

@test "an output is not renamed if a local holds its module at two depths" {
	code main.tf "$(call a ./m)" 'locals { x = { one = module.a, group = { m = module.a } } }' "$(block web '  port = local.x.group.m.port')"
	code m/main.tf 'output "port" { value = 1 }'
	fails 1 'main.tf:4: ' tfrekey mv -n module.a.output.port module.a.output.number
}

@test "a fold keeps the comment of a value that another nested block has too" {
	code main.tf "$(block a '  in {' '    port = 1' '  }' '  out {' '    port = 1 # only here' '  }')" \
		"$(block b '  in {' '    port = 2' '  }' '  out {' '    port = 2' '  }')"
	edits fold t_x.{a,b} t_x.all
	grep -c '= 1 # only here' main.tf >count
	is count 1
}

@test "a block goes from a nested module to one that is beside its caller" {
	code main.tf "$(call a ./a)"
	code a/main.tf "$(call b ./b)"
	code a/b/main.tf "$(block web)" "$(block disk)"
	edits mv module.a.module.b.t_x.web module.c
	is modules/c/main.tf "$(block web)"
	is a/b/main.tf "$(block disk)"
	is moved.tf 'moved {' '  from = module.a.module.b.t_x.web' '  to   = module.c.t_x.web' '}'
}
