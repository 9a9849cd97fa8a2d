#!/usr/bin/env bats
# What tfplan-match does with types that are too large to compare each object with each.

load helpers
load plans

# moves_are 'COUNT moves, COUNT assumed'
moves_are() {
	tfplan-match plan >out
	jq -s 'map(select(.action == "move"))' out >moves
	jq_is '"\(length) moves, \(map(select(.assumed)) | length) assumed"' moves "$1"
}

# into_a_module COUNT LINE...: that many passwords keep their keys on the way into a module.
into_a_module() {
	local lines
	mapfile -t lines < <(seq "$1" | sed 's/.*/- p.key["k&"] | {"length":1}\n+ module.m.p.key["k&"] | {"length":1}/')
	make_plan "${lines[@]}" "${@:2}"
}

# with_users COUNT: that many modules get keys, each with a named user and its password.
with_users() {
	local lines
	mapfile -t lines < <(seq 0 $(($1 - 1)) | sed 's/.*/- module.m[&].u.user | {"name":"n&","pw":"secret-of-&-x"}\
- module.m[&].p.key | {"id":"secret-of-&-x"}\
+ module.m["n&"].u.user | {"name":"n&"} | {"change":{"after_unknown":{"pw":true}}}\
+ module.m["n&"].p.key | {}/')
	make_plan "${lines[@]}"
	jq '.configuration.root_module.module_calls.m.module.resources = [{mode: "managed", type: "p", name: "key"},
		{mode: "managed", type: "u", name: "user", expressions: {name: {}, pw: {references: ["p.key.id", "p.key"]}}}]' plan >.plan
	mv .plan plan
}

@test "thousands of look-alikes go into a module by their keys" {
	into_a_module 3000
	moves_are '3000 moves, 3000 assumed'
}

@test "thousands of modules are paired by a name in each, and their other objects follow" {
	with_users 3000
	moves_are '6000 moves, 0 assumed'
}

@test "a long chain is followed from its one named object" {
	local lines
	mapfile -t lines < <(seq 3000 | awk '{ printf "- t.old%d | {\"id\":\"id-of-%d-x\",\"up\":\"id-of-%d-x\"}\n+ t.old%d_b | {}\n", $1, $1, $1 - 1, $1 }')
	make_plan '- t.old0 | {"id":"id-of-0-x","name":"a"}' '+ t.old0_b | {"name":"a"}' "${lines[@]}"
	jq '.resource_changes[].change |= if .after == {} then .after_unknown = {up: true} else . end
		| .configuration.root_module.resources = [range(3001) | {mode: "managed", type: "t", name: "old\(.)_b",
			expressions: (if . == 0 then {name: {}} else {up: {references: ["t.old\(. - 1)_b.id"]}} end)}]' plan >.plan
	mv .plan plan
	capped tfplan-match plan >out
	jq_is 'select(.why != "reference") | .from' out t.old0
	[ "$(wc -l <out)" -eq 3001 ]
}

@test "a name that a crowd shares pairs none of them" {
	make_plan '- t.a['{0..39}'] | {"name":"x"}' '+ t.b["k'{0..39}'"] | {"name":"x"}'
	moves_are '0 moves, 0 assumed'
	leaves_over '- t.a['{0..39}']' '+ t.b["k'{0..39}'"]'
}

@test "an object with a hundred thousand maps is compared in one pass" {
	jq -n 'def maps($entries): [range(100000) | {key: "a\(.)", value: $entries}] | from_entries;
		{format_version: "1.2", resource_changes: [
			{address: "t.a", change: {actions: ["delete"], before: maps({x: "v"})}},
			{address: "module.m.t.a", change: {actions: ["create"], after: maps({x: "v", y: "v"})}}]}' >plan
	capped tfplan-match plan >out
	jq_is '[.to, .doubt]' out '["module.m.t.a","A known value differs."]'
}
