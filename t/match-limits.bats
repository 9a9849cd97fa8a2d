#!/usr/bin/env bats
# What tfplan-match does when there is too much to search for a doubt.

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

@test "a rival is found behind hundreds of other objects" {
	into_a_module 200 '- p.other | {"length":2}'
	moves_are '200 moves, 200 assumed'
	into_a_module 200 '- p.other | {"length":2}' '+ module.m.p.user_key | {"length":1}'
	moves_are '0 moves, 0 assumed'
}

@test "a search that is the same for a whole block is made once, so it is not cut short" {
	into_a_module 3000
	moves_are '3000 moves, 3000 assumed'
}

@test "a pair without a link is not made if the search for a rival is cut short" {
	local lines
	mapfile -t lines < <(seq 3000 | sed 's/.*/- p.admin_user["k&"] | {"note":"for k&"}\n+ p.app["k&"] | {"note":"for k&"}/')
	make_plan "${lines[@]}"
	moves_are '3000 moves, 0 assumed'
	make_plan "${lines[@]}" '+ p.root_admin | {}'
	moves_are '0 moves, 0 assumed'
}

@test "a pair with a link is only assumed if the search for a rival is cut short" {
	with_users 200
	moves_are '400 moves, 0 assumed'
	with_users 3000
	tfplan-match --strict plan >out
	jq -s . out >moves
	jq_is 'map(select(.assumed) | .to[-3:]) | unique[]' moves key
}

@test "a label's rival is found behind many that are taken" {
	local taken
	mapfile -t taken < <(seq 20 | sed 's/.*/- p.key["eu-&"] | {"name":"n&"}\n+ p.key["n&"] | {"name":"n&"}/')
	make_plan "${taken[@]}" '- p.key["us"] | {"port":8001}' '+ p.key["eu"] | {"port":8001}'
	moves_are '21 moves, 0 assumed'
	make_plan "${taken[@]}" '- p.key["us"] | {"port":8001}' '+ p.key["eu"] | {"port":8001}' '- p.key["eu-west"] | {"port":9002}'
	moves_are '20 moves, 0 assumed'
}

@test "a word that a key adds must be in all the keys, however many there are" {
	make_plan '- p.db_k'{01..20}' | {}' '+ p.db["eu-k'{01..20}'"] | {}'
	moves_are '20 moves, 20 assumed'
	make_plan '- p.db_k'{01..20}' | {}' '+ p.db["eu-k'{01..20}'"] | {}' '+ p.db["us"] | {}'
	moves_are '0 moves, 0 assumed'
}
