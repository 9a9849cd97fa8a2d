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

# gives ARGUMENT... <LINES: the patch adds just these, but for blanks.
gives() {
	tfconfig-rekey --diff "$@" >changes
	sed -n -e '/^+++ /d' -e 's/  */ /g' -e 's/^+ \?\(..*\)/\1/p' changes >added
	diff -u - added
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
		cp -R "$DATA/conversions-by-rule/refused/$name/before" "$name"
		# shellcheck disable=SC2046 # the rule is several words
		fails 1 "$text" tfconfig-rekey -C "$name" -i $(cat "$DATA/conversions-by-rule/refused/$name/rule") /dev/null
		diff -r "$DATA/conversions-by-rule/refused/$name/before" "$name"
	done <<-'EOF'
		destroy-provisioner|main.tf:17: a destroy provisioner
		json-reference|outputs.tf.json:4: this refers to
		remote-module|main.tf:1: the source of module.workers
		sensitive-key|null_resource.contact would have a key that depends on var.on_call
		toggle|main.tf:11: the count of terraform_data.bastion is a toggle
		unknown-key|terraform_data.bucket would have a key that
	EOF
}

@test "hard syntax parses, and only true references in it are references" {
	cp "$DATA/syntax.tf" .
	gives t.x --keys a,b,c <<-'EOF'
		locals {
		# Each x's name. Add an entry for a new x.
		xes = [
		"a",
		"b",
		"c",
		]
		}
		resource t x { for_each = toset(local.xes) }
	EOF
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
		# c\ra {}\r|1:4: a line must end in LF or CRLF
		a = "b\0c"|1:7: this is a NUL byte
		a {\n /* b|2:2: this comment is never closed
		a = "caf\xe9"|1:9: this is not UTF-8
		caf\xe9 = 1|1:4: this is not UTF-8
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
	printf '%s\r\n' 'resource "t" "web" {' '  for_each = toset(var.names) # how many' '  name     = each.key         # who' '} # the end' >>expected
	printf 'output "o" { value = [for name in var.names : t.web[name].id] }' >>expected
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

@test "what is added to a file with CRLF, or taken from one, keeps to that" {
	printf '%s\r\n' '# How many.' 'variable "n" { default = 2 }' '' '# The nodes.' "resource \"t\" \"node\" {" '  count = var.n' '}' >main.tf
	printf '\xef\xbb\xbfn    = 2\r\nrest = 1\r\n' >terraform.tfvars
	tfconfig-rekey -i --missing-ok t.node --keys a,b "$STATES/empty.tfstate"
	printf '%s\r\n' 'locals {' "  # Each node's name. Add an entry for a new node." '  nodes = [' '    "a",' '    "b",' '  ]' '}' '' \
		'# The nodes.' 'resource "t" "node" {' '  for_each = toset(local.nodes)' '}' | cmp - main.tf
	printf '\xef\xbb\xbfrest = 1\r\n' | cmp - terraform.tfvars
}

@test "references keep their meaning in every place" {
	web 'output "a" { value = [t.web.0.id, resource.t.web[1], length(t.web), t.web.*.id[0], try(t.web[var.n], 1)] }' \
		'output "b" { value = "%{for i, w in t.web}${w.id}%{endfor}" }' 'resource "u" "x" { depends_on = [t.web[0], t.web] }' \
		'output "c" { value = [for name in var.other : t.web[*].tags[name]] }' 'output "d" { value = { for w in t.web : w.id => length(t.web[*].id) } }' \
		"$(block other 'var.on ? 1 : 0' 'of = t.web[count.index % 2].id')" 'moved {' 'from = t.old[0]' 'to = t.web[0]' '}'
	gives t.web <<-'EOF'
		for_each = toset(var.names)
		name = each.key
		output "a" { value = [t.web[var.names[0]].id, resource.t.web[var.names[1]], length(t.web), t.web[var.names[0]].id, try(t.web[var.names[var.n]], 1)] }
		output "b" { value = "%{for i, name in var.names}${t.web[name].id}%{endfor}" }
		resource "u" "x" { depends_on = [t.web, t.web] }
		output "c" { value = [for name in var.other : [for other_name in var.names : t.web[other_name].tags[name]]] }
		output "d" { value = { for w in t.web : w.id => length(t.web) } }
		of = t.web[var.names[count.index % 2]].id
	EOF
}

@test "a block that keeps its count picks from today's keys, which may need the state" {
	web "$(block other 2 'of = element(t.web[*].id, count.index)')"
	refuses 'give the state' t.web
	web_state
	gives t.web state <<-'EOF'
		locals {
		# The order in which t.other picks them by index.
		name_order = [
		"b",
		"a",
		]
		}
		for_each = toset(var.names)
		name = each.key
		of = t.web[element(local.name_order, count.index)].id
	EOF
}

@test "--by may name one instance inside a called module" {
	mkdir m
	printf '%s\n' 'variable "name" {}' "$(block vm 2 'name = "${var.name}-${count.index}"')" >m/main.tf
	printf '%s\n' "$NAMES" 'module "m" {' 'source = "./m"' 'count = length(var.names)' 'name = var.names[count.index]' '}' >main.tf
	gives module.m --by 't.vm[1].name' <<-'EOF'
		source = "./m"
		for_each = { for name in var.names : "${name}-${1}" => name }
		name = each.value
	EOF
}

@test "a .tfvars file that is a link is not edited" {
	printf '%s\n' 'variable "n" {}' "$(block web var.n)" >main.tf
	echo 'n = 2' >shared
	ln -s shared terraform.tfvars
	web_state
	fails 1 'terraform.tfvars is a link' tfconfig-rekey -i t.web --keys a,b state
	is shared 'n = 2'
}

@test "an import and a trigger get literal keys, which may need the state" {
	web 'import {' 'to = t.web[1]' 'id = t.web[0].id' '}' 'resource "u" "x" {' 'lifecycle { replace_triggered_by = [t.web[0].id] }' '}' \
		"$(block disk 'length(t.web)' 'lifecycle { replace_triggered_by = [t.web[count.index]] }')"
	refuses 'give a state' t.web
	web_state
	gives t.web state <<-'EOF'
		for_each = toset(var.names)
		name = each.key
		to = t.web["a"]
		id = t.web[var.names[0]].id
		lifecycle { replace_triggered_by = [t.web["b"].id] }
		for_each = t.web
		lifecycle { replace_triggered_by = [t.web[each.key]] }
	EOF
	mkdir m
	web
	mv main.tf m
	printf '%s\n' 'module "m" { source = "./m" }' 'import { to = module.m.t.web[0] }' >main.tf
	make_state 'module.m.t.web[0] | {"name":"b"}' >state
	gives module.m.t.web state <<-'EOF'
		for_each = toset(var.names)
		name = each.key
		import { to = module.m.t.web["b"] }
	EOF
	echo 'import { to = module.m.t.web[each.key] }' >>main.tf
	refuses 'is computed' module.m.t.web
}

@test "followers are found by list, by length and by index" {
	web "$(block same 'var.on ? length(local.alias) : 0')" 'locals { alias = var.names }' "$(block tied 'length(t.web[*].id)')" \
		"$(block near 'length(var.names) - 1')" "$(block a 3 'name = "a${count.index}"')" \
		"$(block b 3 'of = element(t.a.*.id, count.index)')" "$(block c 3)" "$(block d 2 'of = t.a[count.index].id')"
	run -0 tfconfig-rekey --rules t.web
	[ "$output" = '--missing-ok t.web --by name t.same --like t.web t.tied --like t.web' ]
	gives t.web <<-'EOF'
		for_each = toset(var.names)
		name = each.key
		for_each = toset(var.on ? local.alias : [])
		for_each = t.web
	EOF
	run -0 tfconfig-rekey --rules t.a
	[ "$output" = 't.a --by name t.b --like t.a' ]
	run -0 tfconfig-rekey --rules t.a t.c --like t.a
	[ "$output" = 't.a --by name t.b --like t.a t.c --like t.a' ]
	refuses 'is not counted as' t.a t.d --like t.a
	refuses 'follows t.a' t.a --by name t.b --by of
	tfconfig-rekey --list >records
	jq_is '[.address, .kind, .leader // .rule // "-", .followers[]] | join(" ")' records 't.web list t.web --by name t.same t.tied' \
		't.same list t.web' 't.tied list t.web' 't.near number -' 't.a number -' 't.b number -' 't.c number -' 't.d number -'
}

@test "the list has the commands that serve, and then a comment for every other count" {
	web "$(block one 'var.on ? 1 : 0')" "$(block size 'length(var.sizes)' 'size = var.sizes[count.index]')" "$(block disk 'length(t.size)')" \
		"$(block tag 'length(var.tags)' 'name = "x-${var.tags[count.index]}"')" 'variable "sizes" {}' 'variable "tags" {}'
	tfrekey >list
	is list 'tfrekey t.web  # main.tf:3' 'tfrekey t.tag  # main.tf:17' \
		'# main.tf:7: the count of t.one is a toggle, 0 or 1, so no instance can shift; leave it as it is' \
		'# main.tf:10: t.size counts a list of settings, which name nothing and may change in place; name each instance with --keys' \
		'# main.tf:14: t.disk follows t.size'
	tfconfig-rekey --list --rules >list
	is list 't.web --by name  # main.tf:3' 't.tag --keys KEY,...  # main.tf:17'
	make_state 't.tag[0] | {"name":"x-a"}' >state
	fails 1 'with --keys, or use tfrekey' tfconfig-rekey t.tag state
	tfconfig-rekey t.tag --keys a state >records
	moves_are records 't.tag[0] t.tag["a"]'
}

@test "blocks of which one picks from the other are listed as one command" {
	web "$(block app 'length(var.apps)' 'host = element(t.web[*].id, count.index)')" 'variable "apps" {}'
	run -0 tfrekey
	[ "$output" = 'tfrekey t.web t.app  # main.tf:3' ]
}

@test "a module's own default counts as a caller's list, and a guess at many fields is not made" {
	mkdir m
	web "$(block rule 'length(var.rules)' 'all = [for f in [1] : [var.rules[count.index].a, var.rules[count.index].b, var.rules[count.index].c, var.rules[count.index].d]]')" \
		'variable "rules" { default = [] }'
	sed 's/type = list(string)/default = ["a", "a"]/' main.tf >m/main.tf
	printf '%s\n' 'module "m" {' 'source = "./m"' 'names = ["a", "b"]' '}' >main.tf
	refuses 'has duplicates for the defaults of its module' module.m.t.web
	refuses 'choose the key with --by' module.m.t.rule
}

@test "a position that would survive is refused" {
	while IFS='|' read -r text line; do
		web "$line" 'locals { numbered = [for i, name in var.names : "${name}${i}"] }'
		sed -i 's/; /\n/g' main.tf
		refuses "$text" 't.*' --missing-ok
	done <<-'EOF'
		reads the length of its list|resource "t" "x" {; count = length(var.names); peers = length(var.names) - 1; }
		or a position in it|resource "t" "x" {; count = length(var.names); rank = index(var.names, var.names[count.index]); }
		something that shifts|resource "t" "x" {; count = length(var.names); of = slice(t.web[*].id, 1, 9)[count.index]; }
		made from their positions|resource "t" "x" {; count = length(local.numbered); name = local.numbered[count.index]; }
		would still shift|resource "u" "x" {; count = 2 * length(var.names); of = t.web[floor(count.index / 2)].id; }
		a trigger of t.x|resource "t" "x" {; count = length(var.names); lifecycle { replace_triggered_by = [u.y[count.index]] }; }
		iterator is called each|resource "t" "x" {; count = length(var.names); dynamic "each" {; for_each = []; content { a = var.names[count.index] }; }; }
	EOF
	web "$(block x 'length(var.names)' 'name = "x${count.index}"')"
	refuses 'made from a position' t.x --by name
}

@test "a value made from the position is written down from the state or --keys" {
	web "$(block disk 'length(var.names)' 'lun = count.index + 1')"
	refuses "needs today's name_luns" t.web
	web_state
	for source in state '--keys b,a'; do
		# shellcheck disable=SC2086 # one is two words
		gives t.web $source <<-'EOF'
			locals {
			# Each name's lun. Add an entry for a new name.
			name_luns = {
			b = 1
			a = 2
			}
			}
			for_each = toset(var.names)
			name = each.key
			for_each = toset(var.names)
			lun = local.name_luns[each.key]
		EOF
	done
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
	fails 1 'has no instance' tfconfig-rekey module.a.t.web "$STATES/empty.tfstate"
	tfconfig-rekey --missing-ok module.a.t.web "$STATES/empty.tfstate"
}

@test "--keys for a module's list is given for each call" {
	mkdir m
	web "$(block disk 'length(var.names)' 'of = element(concat(t.off.*.id, [""]), count.index)')" \
		"$(block off 'var.on ? length(var.names) : 0' 'of = element(concat(t.web.*.id, [""]), count.index)')"
	mv main.tf m
	printf 'module "%s" { source = "./m" }\n' a b >main.tf
	make_state module.{a,b}'.t.web[0]' 'module.b.t.disk[0]' >state
	refuses 'module.b.t.web converts too' module.a.t.web --keys x
	refuses 'two rules name' module.a.t.web --by name module.b.t.web --keys y
	RULE=(module.a.t.web --keys x module.b.t.web --keys y)
	gives "${RULE[@]}" <<-'EOF'
		for_each = toset(var.names)
		name = each.key
		for_each = toset(var.names)
		of = try(t.off[each.key].id, "")
		for_each = toset(var.on ? var.names : [])
		of = t.web[each.key].id
	EOF
	tfconfig-rekey "${RULE[@]}" state >records
	moves_are records 'module.a.t.web[0] module.a.t.web["x"]' 'module.b.t.disk[0] module.b.t.disk["y"]' 'module.b.t.web[0] module.b.t.web["y"]'
}

@test "the key is dug out of merges, blocks, templates and followers" {
	web "$(block x 'length(var.names)' 'tags = merge(var.tags, { Name = "a${var.names[count.index]}" })' \
		'late = merge({ Name = var.names[count.index] }, var.tags)' 'meta { name = lower(var.names[count.index]) }' 'via = t.web[count.index].name' 'size = 1')" \
		'variable "tags" {}'
	while IFS='|' read -r by text; do
		tfconfig-rekey --diff t.x --by "${by//;/|}" | sed -n 's/^+  for_each = //p' >written
		is written "$text" "$text"
	done <<-'EOF'
		tags.Name|{ for name in var.names : "a${name}" => name }
		late.Name|{ for name in var.names : merge({ Name = name }, var.tags).Name => name }
		meta[0].name|{ for name in var.names : lower(name) => name }
		via|toset(var.names)
		{via;upper}"{via;pad:2}|{ for name in var.names : "${upper(name)}\"${format("%02s", name)}" => name }
		{via;s/a(\d)/$1x/g}|{ for name in var.names : replace(name, "/a(\\d)/", "$${1}x") => name }
	EOF
	refuses 'add g to it' t.x --by '{tags.Name|s/a/b/}'
	refuses 'no backslash' t.x --by '{tags.Name|s/a/\Ub/g}'
	refuses 'does not set id' t.x --by id
	refuses 'does not depend on count.index' t.x --by size
	block x 2 >main.tf
	refuses 'give one key for each index' t.x --keys a,b,c
}

@test "only the key's own field must be known and no secret" {
	printf '%s\n' 'variable "pin" { sensitive = true }' 'resource "u" "net" {}' 'data "d" "late" { of = u.net.id }' \
		'locals { all = [{ name = "a", net = u.net.id, pin = var.pin, late = data.d.late.x, made = uuid() }] }' \
		"$(block web 'length(local.all)' 'input = local.all[count.index]')" >main.tf
	gives t.web <<-'EOF'
		for_each = { for item in local.all : item.name => item }
		input = each.value
	EOF
	refuses 'depends on u.net' t.web --by input.net
	refuses 'depends on u.net' t.web --by input.late
	refuses 'depends on uuid()' t.web --by input.made
	refuses 'is sensitive' t.web --by input.pin
}

@test "what could silently disagree is refused" {
	for ignored in all '[tags]' '[tags["Name"]]'; do
		block web 2 'tags = { Name = "a${count.index}" }' "lifecycle { ignore_changes = $ignored }" >main.tf
		refuses 'under ignore_changes' t.web --by tags.Name
	done
	sed -i 's/"Name"/"Other"/' main.tf
	run -0 tfconfig-rekey --rules t.web
	[ "$output" = 't.web --by tags.Name' ]
	echo 'resource "t" "web" { count = 3 }' >a_override.tf
	refuses 'declared here again' t.web
	rm a_override.tf
	mkdir tests
	echo '{"run": {"r": {"value": "${t.web[0].id}"}}}' >tests/a.tftest.json
	refuses 'this refers to t.web' t.web
	rm -r tests
	block web 2 'name = "a${count.index}"' 'connection { host = count.index }' 'provisioner "p" { when = destroy }' >main.tf
	refuses 'destroy provisioner' t.web
	web 'output "o" { value = [for local in [] : t.web[*].id] }'
	refuses 'would hide the list' t.web
	{ echo 'locals { names = ["b", "a"] }' && block web 'length(local.names)'; } >main.tf
	refuses 'in its order' t.web --keys a,b
	gives t.web <<<'for_each = toset(local.names)'
	block web 2 >main.tf
	refuses 'give --keys, or --by' t.web
	echo 'resource "t" "web" { for_each = {} }' >main.tf
	refuses 'has for_each already' t.web
	fails 1 'names no block' tfconfig-rekey --diff t.nope
}

@test "a for expression that gives strings is a list of strings" {
	printf '%s\n' 'variable "users" { type = list(object({ name = string, port = number })) }' \
		'locals {' '  names = [for u in var.users : u.name if u.port > 0]' '  ports = [for u in var.users : u.port]' '}' >main.tf
	block web 'length(local.names)' '  x = f(local.names[count.index])' >>main.tf
	block port 'length(local.ports)' '  x = f(local.ports[count.index])' >>main.tf
	gives t.web t.port <<-'EOF'
		for_each = toset(local.names)
		x = f(each.key)
		for_each = { for port in local.ports : port => port }
		x = f(each.value)
	EOF
}

@test "a list of objects that the code spells is keyed by their names" {
	printf '%s\n' 'locals { all = [{ name = "web", port = 80 }, { name = "api", port = 81 }] }' \
		'module "m" {' '  source = "a/b/c"' '  count  = length(local.all)' '  port   = local.all[count.index].port' '}' >main.tf
	gives module.m --keys web,api <<-'EOF'
		source = "a/b/c"
		for_each = { for item in local.all : item.name => item }
		port = each.value.port
	EOF
	refuses 'in its order' module.m --keys api,web
}

@test "a block that can be turned off does not lead one that is always there" {
	printf '%s\n' "$NAMES" >main.tf
	block spare 'var.on ? length(var.names) : 0' '  name  = var.names[count.index]' >>main.tf
	block web 'length(var.names)' '  name  = var.names[count.index]' >>main.tf
	tfconfig-rekey --list --rules >rules
	is rules 't.web --by name  # main.tf:7, with 1 follower'
	web_state
	refuses 't.web gets no keys' t.spare --by name state
	tfconfig-rekey t.spare state >records
	moves_are records 't.web[0] t.web["b"]' 't.web[1] t.web["a"]'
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
	fails 2 'only --by, --keys and --like' tfconfig-rekey t.web --drop 1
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

@test "the filter refuses a key of the state that the list spells differently, but not one that has left" {
	web_state
	printf '%s\n' 'locals { names = ["b", "A"] }' "$(block web 'length(local.names)' 'name = local.names[count.index]')" >main.tf
	refuses 'has an item that is spelled differently in the state' t.web state
	tfconfig-rekey t.web --keys b,A state >records
	moves_are records 't.web[0] t.web["b"]' 't.web[1] t.web["A"]'
	sed -i 's/"b", "A"/"a"/' main.tf
	tfconfig-rekey t.web state >records
	moves_are records 't.web[0] t.web["b"]' 't.web[1] t.web["a"]'
}
