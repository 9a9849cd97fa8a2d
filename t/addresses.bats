#!/usr/bin/env bats
# tfaddr-parse, and the addresses and selectors that all programs share.

load helpers

@test "every valid vector gives Terraform's result" {
	jq -c 'select(.canonical) | .input' "$DATA/addresses.jsonl" >in
	tfaddr-parse in >out
	jq -c 'select(.canonical) | [.canonical, .kind, .key]' "$DATA/addresses.jsonl" >expected
	jq -c '[.address, if .mode then "resource", .key else "module", .module[-1].key end]' out >actual
	cmp expected actual
}

@test "every invalid vector is refused with its place" {
	jq -c 'select(.error) | .input' "$DATA/addresses.jsonl" >vectors
	[ -s vectors ]
	while read -r vector; do
		printf '%s\n' "$vector" >in
		fails 2 'line 1, column 1' tfaddr-parse in
	done <vectors
}

@test "a record has the documented fields" {
	printf '%s\n' 'module.app[0].aws_instance.web[2]' 'module.a["x"]' >in
	tfaddr-parse in >out
	is out \
		'{"address":"module.app[0].aws_instance.web[2]","module":[{"name":"app","key":0}],"mode":"managed","type":"aws_instance","name":"web","key":2}' \
		'{"address":"module.a[\"x\"]","module":[{"name":"a","key":"x"}],"mode":null,"type":null,"name":null,"key":null}'
}

@test "comments, exponents, prefixes and reserved words follow Terraform" {
	printf '%s\n' 't./* x */n[1e2] # y' 'resource.var.x[1.0]' 'ephemeral.t.n' >in
	tfaddr-parse in >out
	jq_is .address out 't.n[100]' 'var.x[1]' 'ephemeral.t.n'
	fails 2 reserved tfaddr-parse <<<'var.x'
}

@test "quotes that the shell ate are named" {
	fails 2 'shell ate' tfaddr-parse <<<'aws_instance.web[a]'
	fails 2 'shell ate' tfstate-rekey 'aws_instance.web[10.0.0.0/8]' --by name
}

@test "an array of strings is read, and one bad line spoils the whole" {
	tfaddr-parse >out <<<'["a.b", "c.d.0"]'
	jq_is .address out a.b 'c.d[0]'
	printf 'a.b\n\nc.d[\n' >in
	fails 2 'line 3, column 5' tfaddr-parse in
}

@test "a state lists as terraform state list does" {
	for state in awkward-keys tofu-awkward-keys; do
		tfaddr-parse "$STATES/$state.tfstate" >out
		jq -r .address out >actual
		cmp "$STATES/awkward-keys.list.txt" actual
	done
}

@test "the order is by depth, then data first, then by value of key" {
	make_state 'module.m[10].t.a' 'module.m[2].module.n.t.a' 'module.m[2].t.a' \
		't.a["1"]' 't.a[10]' 't.a[9]' 'data.z.z' >state
	tfaddr-parse state >out
	jq_is .address out data.z.z 't.a[9]' 't.a[10]' 't.a["1"]' 'module.m[2].t.a' \
		'module.m[10].t.a' 'module.m[2].module.n.t.a'
}

@test "a state and its show -json give the same records" {
	for name in deposed check-results sensitive; do
		tfaddr-parse "$STATES/$name.tfstate" >from-state
		tfaddr-parse "$STATES/$name.show.json" >from-show
		cmp from-state from-show
	done
	tfaddr-parse "$STATES/deposed.tfstate" >out
	jq_is '[.key, .id[:4], .tainted, .deposed]' out '[0,"109c",null,null]' '[1,"a3c0",true,["57b6b41e"]]'
}

@test "a plan gives one record for each instance, with its actions" {
	tfaddr-parse -s terraform_data.dep -s terraform_data.rep "$STATES/refactor.plan.json" >out
	jq_is '[.name, .actions, .deposed]' out '["dep",["no-op"],["0000abcd"]]' '["rep",["delete","create"],null]'
}

@test "-a gives the attributes as stored, long numbers included" {
	tfaddr-parse -a "$STATES/big-numbers.tfstate" >out
	grep -oE '[0-9]{40,}' "$STATES/big-numbers.tfstate" >expected
	grep -oE '[0-9]{40,}' out >actual
	cmp expected actual
}

@test "a sensitive id is not shown" {
	make_state "t.a | {\"id\":\"$SECRET\"} | {\"sensitive_attributes\":[[{\"type\":\"get_attr\",\"value\":\"id\"}]]}" >state
	tfaddr-parse state >out
	jq_is .id out null
}

selects() {
	printf '%s\n' t.web 't.web[0]' 't.web_a["x"]' data.t.web 'module.a.t.web' \
		'module.a[1].t.web[0]' 'module.a[1].module.b.t.db' | tfaddr-parse "$1" "$2" >out
	jq_is .address out "${@:3}"
}

@test "selectors" {
	selects -s t.web t.web 't.web[0]'
	selects -s 't.web[*]' 't.web[0]'
	selects -s '*.w*b*' t.web 't.web[0]' 't.web_a["x"]'
	selects -s 'data.*.*' data.t.web
	selects -s module.a.t.web module.a.t.web 'module.a[1].t.web[0]'
	selects -s 'module.*[1]' 'module.a[1].t.web[0]' 'module.a[1].module.b.t.db'
	selects -E 't\.web' t.web
	selects -E '.*\[0\]' 't.web[0]' 'module.a[1].t.web[0]'
	selects -s t.none
}
