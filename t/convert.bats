#!/usr/bin/env bats
# tfconfig-rekey without Terraform: the code that it writes, and what it refuses.
# shellcheck disable=SC2016 # the dollar signs are Terraform's

load helpers

NAMES='variable "names" { type = list(string) }'

# web LINE...: main.tf has var.names, t.web counted over it, and then these lines.
web() {
	printf '%s\n' "$NAMES" 'resource "t" "web" {' '  count = length(var.names)' '  name  = var.names[count.index]' '}' "$@" >main.tf
}

# block NAME COUNT LINE...
block() {
	printf '%s\n' "resource \"t\" \"$1\" {" "  count = $2" "${@:3}" '}'
}

# gives TEXT... : with $RULE, the patch adds a line with each text.
gives() {
	tfconfig-rekey --diff "${RULE[@]:-t.web}" >changes 2>message
	cat changes
	for text; do grep '^+' changes | grep -qF -e "$text" || { echo "no: $text" && return 1; }; done
}

# refuses TEXT ARGUMENT...
refuses() {
	fails 1 "$1" tfconfig-rekey --diff "${@:2}"
	grep -E '[a-z]:[0-9]+: ' "$BATS_TEST_TMPDIR/message"
}

web_state() {
	make_state 't.web[0] | {"name":"b"}' 't.web[1] | {"name":"a"}' >state
}

@test "each shared refusal names its place, and edits nothing" {
	while IFS='|' read -r name text; do
		cp -R "$DATA/conversions/refused/$name/before" "$name"
		# shellcheck disable=SC2046 # the rule is several words
		fails 1 "$text" tfconfig-rekey -C "$name" -i $(cat "$DATA/conversions/refused/$name/rule") /dev/null
		diff -r "$DATA/conversions/refused/$name/before" "$name"
	done <<-'EOF'
		destroy-provisioner|main.tf:17: a destroy provisioner
		json-reference|outputs.tf.json:4: this refers to
		remote-module|main.tf:1: the source of module.workers
		sensitive-key|main.tf:9: the key of null_resource.contact depends on var.on_call
		toggle|main.tf:11: the count of terraform_data.bastion is a toggle
		unknown-key|main.tf:11: the key of terraform_data.bucket depends on random_id.suffix
	EOF
}

@test "hard syntax parses, and only true references in it are references" {
	cp "$DATA/syntax.tf" .
	RULE=(t.x --keys 'a,b,c')
	gives 'resource t x { for_each = local.x_index }'
	[ "$(grep -c '^-[^-]' changes)" -eq 1 ]
}

@test "bad syntax is placed by file, line and column, and limits are quick" {
	while IFS='|' read -r text place; do
		printf '%b' "$text" >bad.tf
		fails 2 "bad.tf:$place" tfconfig-rekey --list
	done <<-'EOF'
		a {\n  b = [1 2]\n}|2:10: expected ]
		a {\n  b = "é\n}|2:9: a string is not closed
		a {\n  b = <<E\nx\n|4:1: a heredoc is never closed
		a {\n  b = "\\d"\n}|2:9: unknown escape
		a {\n  b = "%{if x}"\n}|2:15: a directive is never closed
		a { b = 1, c = 2 }|1:10: a block on one line
		a {\n  b = 1 +\n  2\n}|2:10: expected a value
		a {\r  b = 1\r}|1:4: a line must end in LF or CRLF
		a {\n /* b|2:2: this comment is never closed
		# \xff|1:3: this is not UTF-8
		a {|1:4: expected the name
	EOF
	for opener in '(' '[' '-' '"${' '{a=' 'x.y+'; do
		python3 -c 'import sys; print("a = " + sys.argv[1] * 100000)' "$opener" >bad.tf
		fails 2 'the limit of 500 levels' tfconfig-rekey --list
	done
	truncate -s 17M bad.tf
	fails 2 'the limit of 16 MiB' tfconfig-rekey --list
	echo 'a {}' | iconv -t UTF-16 >bad.tf
	fails 2 'is UTF-16' tfconfig-rekey --list
	echo 'module "self" { source = "./" }' >bad.tf
	fails 2 'calls itself' tfconfig-rekey --list
	rm bad.tf
	fails 2 'no .tf file' tfconfig-rekey --list
}

@test "CRLF, a byte order mark, comments and a missing last line end all stay" {
	printf '\xef\xbb\xbf%s\r\n' "$NAMES" >main.tf
	printf '%s\r\n' 'resource "t" "web" {' '  count = length(var.names)      # how many' '  name  = var.names[count.index] # who' '} # the end' >>main.tf
	printf 'output "o" { value = t.web[*].id }' >>main.tf
	printf '\xef\xbb\xbf%s\r\n' "$NAMES" >expected
	printf '%s\r\n' 'resource "t" "web" {' '  for_each = toset(var.names) # how many' '  name     = each.key         # who' '} # the end' '' 'locals {' \
		'  web_list = [for k in var.names : t.web[k] if contains(keys(t.web), k)]' '}' >>expected
	printf 'output "o" { value = local.web_list[*].id }' >>expected
	mkdir copy
	cp main.tf copy
	tfconfig-rekey -C copy --diff t.web >changes
	web_state
	tfconfig-rekey -i t.web state >records
	cmp expected main.tf
	moves_are records 't.web[0] t.web["b"]' 't.web[1] t.web["a"]'
	need git
	git apply changes
	cmp expected copy/main.tf
}

@test "references keep their meaning in every place" {
	web 'locals { web_list = "taken" }' 'output "a" { value = [t.web.0.id, resource.t.web[1], length(t.web), t.web.*.id[0], try(t.web[var.n], 1)] }' \
		'output "b" { value = "%{for i, w in t.web}${w.id}%{endfor}" }' 'resource "u" "x" { depends_on = [t.web[0], t.web] }' \
		"$(block other 2 'of = t.web[count.index % 2].id')" 'moved {' 'from = t.old[0]' 'to = t.web[0]' '}'
	gives 't.web[var.names[0]].id, resource.t.web[var.names[1]], length(t.web), local.t_web_list.*.id[0], try(t.web[var.names[var.n]], 1)' \
		'in local.t_web_list}' 'depends_on = [t.web, t.web]' 't.web[var.names[count.index % 2]].id'
	lacks '-to = ' changes
}

@test "an import and a trigger get literal keys, which may need the state" {
	web 'import {' 'to = t.web[1]' 'id = t.web[0].id' '}' 'resource "u" "x" {' 'lifecycle { replace_triggered_by = [t.web[0].id] }' '}' \
		"$(block disk 'length(t.web)' 'lifecycle { replace_triggered_by = [t.web[count.index]] }')"
	refuses 'give a state' t.web
	web_state
	RULE=(t.web state)
	gives 'to = t.web["a"]' 'id = t.web[var.names[0]].id' '[t.web["b"].id]' '[t.web[each.key]]'
	mkdir m
	web
	mv main.tf m
	printf '%s\n' 'module "m" { source = "./m" }' 'import { to = module.m.t.web[0] }' >main.tf
	make_state 'module.m.t.web[0] | {"name":"b"}' >state
	RULE=(module.m.t.web state)
	gives 'module.m.t.web["b"]'
	echo 'import { to = module.m.t.web[each.key] }' >>main.tf
	refuses 'is computed' module.m.t.web
}

@test "followers are found by list, by length and by index, and near misses are named" {
	web "$(block same 'var.on ? length(local.alias) : 0')" 'locals { alias = var.names }' "$(block tied 'length(t.web[*].id)')" \
		"$(block near 'length(var.names) - 1')" "$(block a 3 'name = "a${count.index}"')" \
		"$(block b 3 'of = element(t.a.*.id, count.index)')" "$(block c 3)" "$(block d 2 'of = t.a[count.index].id')"
	run -0 --separate-stderr tfconfig-rekey --rules t.web
	[ "$output" = '--missing-ok t.web --by name t.same --like t.web t.tied --like t.web' ]
	gives 'if contains(keys(t.web), k) }' 'same_keys = var.on ? var.names : []'
	grep -F 't.near keeps its count' message
	run -0 tfconfig-rekey --rules t.a
	[ "$output" = 't.a --by name t.b --like t.a' ]
	run -0 tfconfig-rekey --rules t.a t.c --like t.a
	[ "$output" = 't.a --by name t.b --like t.a t.c --like t.a' ]
	refuses 'is not counted as' t.a t.d --like t.a
	refuses 'follows t.a' t.a t.b --by of
	tfconfig-rekey --list >records
	jq_is '[.address, .kind, .leader // .rule, .followers[]] | join(" ")' records 't.web list t.web --by name t.same t.tied' \
		't.same list t.web' 't.tied list t.web' 't.near number t.near --keys KEY,...' 't.a number t.a --by name t.b' 't.b number t.a' \
		't.c number t.c --keys KEY,...' 't.d number t.d --keys KEY,...'
}

@test "all calls of an edited module get moves, and a call gets one for each instance" {
	mkdir m
	web
	mv main.tf m
	printf '%s\n' 'module "a" { source = "./m" }' 'module "b" {' 'source = "./m"' 'count = 1 + 1' '}' >main.tf
	make_state 'module.a.t.web[0] | {"name":"x"}' 'module.b[1].t.web[0] | {"name":"y"}' >state
	tfconfig-rekey module.a.t.web state >records
	moves_are records 'module.a.t.web[0] module.a.t.web["x"]' 'module.b[1].t.web[0] module.b[1].t.web["y"]'
	tfconfig-rekey module.b --keys p,q state >records
	moves_are records 'module.b[1] module.b["q"]'
	refuses 'is inside module.b' module.b --keys p,q module.a.t.web
	fails 1 'has no instance' tfconfig-rekey module.a.t.web "$STATES/empty.tfstate"
	tfconfig-rekey --missing-ok module.a.t.web "$STATES/empty.tfstate"
}

@test "--keys for a module's list is given for each call" {
	mkdir m
	web "$(block disk 'length(var.names)' 'of = element(concat(t.web.*.id, [""]), count.index)')" \
		"$(block off 'var.on ? length(var.names) : 0' 'of = element(concat(t.web.*.id, [""]), count.index)')"
	mv main.tf m
	printf 'module "%s" { source = "./m" }\n' a b >main.tf
	make_state module.{a,b}'.t.web[0]' 'module.b.t.disk[0]' >state
	refuses 'module.b.t.web converts too' module.a.t.web --keys x
	refuses 'two rules name' module.a.t.web --by name module.b.t.web --keys y
	RULE=(module.a.t.web --keys x module.b.t.web --keys y)
	gives 'of = t.web[each.key].id' 'of = element(concat(local.web_list.*.id, [""]), each.value)'
	tfconfig-rekey "${RULE[@]}" state >records
	moves_are records 'module.a.t.web[0] module.a.t.web["x"]' 'module.b.t.disk[0] module.b.t.disk["y"]' 'module.b.t.web[0] module.b.t.web["y"]'
}

@test "an item that is only trimmed is offered, and a follower that needs no item gets a set" {
	{ block web 'length(var.all)' 'domain = trimspace(var.all[count.index])' && block disk 'length(var.all)'; } >main.tf
	gives '{ for v in var.all : trimspace(v) => v }' 'for_each = toset(local.web_keys)'
}

@test "keys that are pinned over a list get the warning about positions" {
	block web 'length(var.all)' 'team = var.all[count.index].team' >main.tf
	RULE=(t.web --keys 'a,b')
	gives 'if i < length(var.all)'
	grep -F 'still depends on its position' message
}

@test "the key is dug out of merges, blocks, templates and followers" {
	web "$(block x 2 'tags = merge(var.tags, { Name = "a${count.index}" })' 'late = merge({ Name = "b${count.index}" }, var.tags)' \
		'meta { name = count.index }' 'via = t.y[count.index].name' 'size = 1')" "$(block y 2 'name = "y${count.index}"')" 'variable "tags" {}'
	while IFS='|' read -r by text; do
		RULE=(t.x --by "${by//;/|}")
		gives "$text"
	done <<-'EOF'
		tags.Name|[for i in range(2) : "a${i}"]
		late.Name|tostring(merge({ Name = "b${i}" }, var.tags).Name)
		meta[0].name|tostring(i)
		via|: "y${i}"]
		{tags.Name;upper}"{@index+1;pad:2}|"${upper("a${i}")}\"${format("%02s", i + 1)}"
		{tags.Name;s/a(\d)/$1x/g}|replace("a${i}", "/a(\\d)/", "$${1}x")
	EOF
	refuses 'add g to it' t.x --by '{tags.Name|s/a/b/}'
	refuses 'no backslash' t.x --by '{tags.Name|s/a/\Ub/g}'
	refuses 'does not set id' t.x --by id
	refuses 'does not depend on count.index' t.x --by size
	refuses 'give one key for each index' t.x --keys a,b,c
}

@test "only the key's own field must be known and no secret" {
	printf '%s\n' 'variable "pin" { sensitive = true }' 'resource "u" "net" {}' 'data "d" "late" { of = u.net.id }' \
		'locals { all = [{ name = "a", net = u.net.id, pin = var.pin, late = data.d.late.x, made = uuid() }] }' \
		"$(block web 'length(local.all)' 'input = local.all[count.index]')" "$(block n var.pin 'name = "n${count.index}"')" >main.tf
	gives '{ for v in local.all : v.name => v }'
	refuses 'depends on u.net' t.web --by input.net
	refuses 'depends on u.net' t.web --by input.late
	refuses 'depends on uuid()' t.web --by input.made
	refuses 'is sensitive' t.web --by input.pin
	RULE=(t.n)
	gives 'range(nonsensitive(var.pin))'
}

@test "what could silently disagree is refused" {
	for ignored in all '[tags]' '[tags["Name"]]'; do
		block web 2 'tags = { Name = "a${count.index}" }' "lifecycle { ignore_changes = $ignored }" >main.tf
		refuses 'under ignore_changes' t.web --by tags.Name
	done
	sed -i 's/"Name"/"Other"/' main.tf
	gives for_each
	echo 'resource "t" "web" { count = 3 }' >a_override.tf
	refuses 'declared here again' t.web
	rm a_override.tf
	mkdir tests
	echo 'run "r" { value = t.web[0].id }' >tests/a.tftest.hcl
	refuses 'this refers to t.web' t.web
	rm -r tests
	block web 2 'name = "a${count.index}"' 'connection { host = count.index }' 'provisioner "p" { when = destroy }' >main.tf
	refuses 'destroy provisioner' t.web
	web 'output "o" { value = [for local in [] : t.web[*].id] }'
	refuses 'would hide the keys' t.web
	{ echo 'locals { names = ["b", "a"] }' && block web 'length(local.names)'; } >main.tf
	refuses 'in its order' t.web --keys a,b
	gives 'toset(local.names)'
	block web 2 >main.tf
	refuses 'give --by PATH' t.web
	echo 'resource "t" "web" { for_each = {} }' >main.tf
	refuses 'has for_each already' t.web
	fails 1 'names no block' tfconfig-rekey --diff t.nope
}

@test "a for expression that gives strings is a list of strings" {
	printf '%s\n' 'variable "users" { type = list(object({ name = string, port = number })) }' \
		'locals {' '  names = [for u in var.users : u.name if u.port > 0]' '  ports = [for u in var.users : u.port]' '}' >main.tf
	block web 'length(local.names)' '  x = f(local.names[count.index])' >>main.tf
	block port 'length(local.ports)' '  x = f(local.ports[count.index])' >>main.tf
	RULE=(t.web --keys 'zoe,bo')
	gives 'toset(local.names)'
	RULE=(t.port --keys 'zoe,bo')
	gives 'zoe = 0'
}

@test "a list of objects that the code spells is keyed by their names" {
	printf '%s\n' 'locals { all = [{ name = "web", port = 80 }, { name = "api", port = 81 }] }' \
		'module "m" {' '  source = "a/b/c"' '  count  = length(local.all)' '  port   = local.all[count.index].port' '}' >main.tf
	RULE=(module.m)
	gives '{ for v in local.all : v.name => v }' 'each.value.port'
	RULE=(module.m --keys 'api,web')
	gives 'api = 0'
	run -1 grep -e --by message
}

@test "a block that can be turned off does not lead one that is always there" {
	printf '%s\n' "$NAMES" >main.tf
	block spare 'var.on ? length(var.names) : 0' '  name  = var.names[count.index]' >>main.tf
	block web 'length(var.names)' '  name  = var.names[count.index]' >>main.tf
	tfconfig-rekey --list --rules >rules
	is rules 't.web --by name  # main.tf:7, with 1 follower'
	web_state
	refuses 't.web gets no keys there' t.spare state
}

@test "-i replaces all files or none, and leaves moved.tf to the shell" {
	web
	echo 'output "o" { value = t.web[0].id }' >real
	ln -s real outputs.tf
	printf 'moved {\n  from = t.old\n  to   = t.web\n}\n' >moved.tf
	web_state
	chmod 640 main.tf
	cp main.tf before
	fails 1 'is a link' tfconfig-rekey -i t.web state
	cmp before main.tf
	mv real outputs.tf
	run -2 sh -c 'tfconfig-rekey -i t.web state >/dev/full'
	cmp before main.tf
	tfconfig-rekey -i t.web <state | tfmoves-emit >>moved.tf
	[ "$(grep -c ^moved moved.tf)" -eq 3 ]
	[ "$(stat -c %a main.tf)" = 640 ]
	find . -name '*~' >left
	is left
}

@test "bad usage" {
	web
	fails 2 'nothing to do' tfconfig-rekey
	fails 2 'takes no selector' tfconfig-rekey --list t.web
	fails 2 'keep one of' tfconfig-rekey -i --diff t.web
	fails 2 'no use here' tfconfig-rekey -n t.web
	fails 2 'only --by, --keys and --like' tfconfig-rekey t.web --to t.x
	fails 2 'whole blocks' tfconfig-rekey 't.web[0]'
	fails 2 'cannot open' tfconfig-rekey t.web missing.tfstate
}

@test "20,000 counts over one list, or each over its own, are listed and converted" {
	python3 - <<-'EOF' >main.tf
		for i in range(20000):
		    for name, over in (f"a{i}", "var.all"), (f"b{i}", f"var.n{i}"):
		        print(f'resource "t" "{name}" {{\n  count = length({over})\n  name  = {over}[count.index]\n}}')
	EOF
	capped tfconfig-rekey --list >records
	[ "$(grep -c '"rule"' records)" -eq 40000 ]
	capped tfconfig-rekey --diff t.a0 >changes
	[ "$(grep -c '^+  for_each' changes)" -eq 20000 ]
}
