#!/usr/bin/env bats
# tfstate-diff.

load helpers

differs() {
	tfstate-diff old new >out
	jq_is '[.action, .from, .to] + (.changed // []) | map(. // "-") | join(" ")' out "$@"
}

@test "each kind of record" {
	make_state 't.a[0]' 't.old | {"ami":"1"}' 't.vpc | {"tags":{"Env":"a"}}' t.x >old
	make_state 't.a["a"]' 't.new | {"ami":"2"}' 't.vpc | {"tags":{"Env":"b"}}' 't.y | {"id":"other"}' |
		jq '.lineage = "z" | .outputs.url = {value: 1, type: "number"}' >new
	run -1 tfstate-diff --check old new
	tfstate-diff old <new >out
	is out '{"action":"move","from":"t.a[0]","to":"t.a[\"a\"]"}' \
		'{"action":"move","from":"t.old","to":"t.new","changed":["ami"]}' \
		'{"action":"update","from":"t.vpc","to":"t.vpc","changed":["tags.Env"]}' \
		'{"action":"remove","from":"t.x","to":null}' \
		'{"action":"add","from":null,"to":"t.y"}' \
		'{"action":"state","changed":["lineage","outputs.url"]}'
}

@test "layout, order of members, spelling and dependencies make no difference" {
	make_state 't.a | {"n":1500,"s":"<"} | {"dependencies":["t.b"]}' >old
	make_state 't.a | {"n":1500,"s":"<"} | {"identity_schema_version":0}' | jq -Sc . |
		sed 's/1500/1.50e3/; s/version":0/&.0/g; s/</\\u003c/' >new
	tfstate-diff --exit-code old new >out
	is out
	sed 's/1\.50e3/1.51e3/; s/u003c/u003e/' new >other
	run -1 --separate-stderr tfstate-diff --exit-code old other
	[ "$output" = '{"action":"update","from":"t.a","to":"t.a","changed":["n","s"]}' ]
}

@test "a long number that jq rounded is a change" {
	make_state 't.a | {"n":1}' | sed 's/"n": 1/"n": 12345678901234567890123/' >old
	sed 's/12345678901234567890123/1.2345678901234568e22/' old >new
	differs 'update t.a t.a n'
}

@test "what is not an attribute is compared too" {
	make_state 't.a | {} | {"private":"YQ=="}' 't.a | {} | {"deposed":"00000001"}' t.b >old
	make_state 't.a | {} | {"status":"tainted","later":1}' t.c 't.b | {} | {"resource":{"provider":"provider.x"}}' |
		jq 'del(.resources[2])' >new
	differs 'update t.a t.a @later @private @status @deposed' 'update t.b t.b @provider'
}

@test "an id that is a placeholder, or not unique, supports no move" {
	make_state 'p.a | {"id":"none","result":"1"}' 't.a | {"id":"x","v":1}' 't.b | {"id":"x","v":2}' >old
	make_state 'p.b | {"id":"none","result":"2"}' 't.c | {"id":"x","v":3}' >new
	differs 'remove p.a -' 'add - p.b' 'remove t.a -' 'remove t.b -' 'add - t.c'
}

@test "content pairs objects without ids, and identity those that changed" {
	make_state 'p.a[0] | {"id":"none","result":"1"}' 'p.a[1] | {"id":"none","result":"2"}' \
		't.a | {"id":"1"} | {"identity":{"n":"x"}}' >old
	make_state 'p.a[1] | {"id":"none","result":"1"}' 'p.a[0] | {"id":"none","result":"2"}' \
		't.b | {"id":"2"} | {"identity":{"n":"x"}}' >new
	differs 'move p.a[0] p.a[1]' 'move p.a[1] p.a[0]' 'move t.a t.b id'
}

@test "identical objects stay put, or go with their neighbours" {
	make_state 'data.t.s[0] | {"id":"-"}' 'data.t.s[1] | {"id":"-"}' 'module.m[0].t.a' 'module.m[1].t.a' \
		'module.m[0].data.u.s | {"id":"-"}' 'module.m[1].data.u.s | {"id":"-"}' >old
	tfstate-rekey module.m --keys z,a old >new
	differs 'move module.m[0].data.u.s module.m["z"].data.u.s' 'move module.m[0].t.a module.m["z"].t.a' \
		'move module.m[1].data.u.s module.m["a"].data.u.s' 'move module.m[1].t.a module.m["a"].t.a'
}

@test "identical objects are paired in order only if none came or went" {
	make_state 't.a[0] | {"id":"-"}' 't.a[1] | {"id":"-"}' >old
	tfstate-rekey t.a --keys x,y old >new
	tfstate-diff --check old new >out 2>message
	grep -F '2 identical objects were paired in order' message
	make_state 't.a["x"] | {"id":"-"}' >new
	differs 'remove t.a[0] -' 'remove t.a[1] -' 'add - t.a["x"]'
}

@test "--exit-code fails on any record, and --check warns of a leap in the serial" {
	make_state t.a >old
	tfstate-rekey t.a --to t.b old | tfstate-rekey t.b --to t.c >new
	run -1 --separate-stderr tfstate-diff --exit-code old new
	[ "$output" = '{"action":"move","from":"t.a","to":"t.c"}' ]
	tfstate-diff --check old new 2>message
	grep -F 'the serial rose from 1 to 3' message
}

@test "--values masks every kind of secret" {
	jq '.resources[2].instances[0].attributes.input.value.user = "new"' "$STATES/sensitive.tfstate" |
		sed 's/not-a-secret/other-secret/g; s/DGEe-Ji@/changed-pw/g' >new
	tfstate-diff --values "$STATES/sensitive.tfstate" new >out
	lacks -secret out
	lacks DGEe out
	lacks changed-pw out
	jq_is '.values // {} | .["input.user"], .["output.tokens[1]"] | values' out \
		'{"old":"app","new":"new"}' '{"old":"(sensitive)","new":"(sensitive)"}'
}

@test "the names in a sensitive map, or in its copy, are not shown" {
	make_state "t.a | {\"in\":{\"$SECRET\":\"x\"},\"out\":{\"$SECRET\":\"x\"}} | {\"sensitive_attributes\":[[{\"value\":\"in\"}]]}" >old
	sed "s/$SECRET/&-new/" old >new
	differs 'update t.a t.a in out'
}

@test "--collapse writes the widest whole move, which tfstate-rekey can apply" {
	make_state 't.a[0]' 't.a[1]' 't.k[0]' 't.k[1]' 'module.m[0].t.x' 'module.m[0].module.n.t.y' \
		'module.p.t.x[0]' 'module.p.t.y' >old
	tfstate-rekey t.a --to t.b 't.k[0]' --to 't.j[0]' module.m --keys z module.p.t.x --to module.q.t.x old >new
	tfstate-diff --collapse old new >out
	moves_are out 't.a t.b' 't.k[0] t.j[0]' 'module.m[0] module.m["z"]' 'module.p.t.x module.q.t.x'
	tfstate-rekey -m out old >again
	cmp new again
}

@test "a provider changes unremarked only with a module that is gone" {
	local eu='{} | {"resource":{"provider":"module.eu.provider.p"}}' us='{} | {"resource":{"provider":"module.us.provider.p"}}'
	make_state "module.eu.t.a | $eu" "module.eu.t.b | $eu" >old
	make_state "module.us.t.a | $us" "module.eu.t.b | $us" >new
	run -1 tfstate-diff --check old new
	differs 'move module.eu.t.a module.us.t.a @provider' 'update module.eu.t.b module.eu.t.b @provider'

	# The module us is there already, so this is no rename.
	make_state "module.eu.t.a | $eu" "t.b | $eu" "module.us.t.c | $us" >old
	make_state "module.us.t.a | $us" "t.b | $us" "module.us.t.c | $us" >new
	differs 'update t.b t.b @provider' 'move module.eu.t.a module.us.t.a'
	tfstate-rekey module.eu.t.a --to module.us.t.a old >new
	tfstate-diff --check old new >out
}
