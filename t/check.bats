#!/usr/bin/env bats
# tfplan-check.

load helpers
load plans

# offends 'ADDRESS KIND PATH...'...: with $OPTIONS, the plan has just these offences.
offends() {
	run "-$(($# > 0))" sh -c 'tfplan-check "$@" plan >out 2>message' sh "${OPTIONS[@]}"
	jq_is '[.address, .change] + .changed | join(" ")' out "$@"
	lacks "$SECRET" out message
}

# with_output NAME BEFORE AFTER [MORE]
with_output() {
	jq --arg name "$1" --argjson before "$2" --argjson after "$3" --argjson more "${4:-{\}}" \
		'.output_changes[$name] = {actions: ["update"], $before, $after} + $more' plan >.plan
	mv .plan plan
}

@test "moves and reads pass, and every other action is its kind" {
	make_plan '= t.new | {} | {"previous_address":"t.old"}' '+ data.t.d | {} | {"change":{"actions":["read"]}}'
	offends
	grep -F '1 move, and no change' message
	make_plan '+ t.a | {}' '~ t.b | {"x":1,"y":1} | {"x":2,"y":1}' '- t.d | {}' '- t.e | {} | {"change":{"actions":["forget"]}}' \
		'! t.c | {"id":"c","ami":"a","net":"n"} | {"ami":"b"} | {"change":{"after_unknown":{"id":true,"net":true},"replace_paths":[["net"]]}}' \
		'= t.f | {} | {"change":{"importing":{"id":"f"}}}' '~ t.g | {"x":1} | {"x":2} | {"change":{"importing":{"id":"g"}}}' \
		'= t.h | {}' '- t.h | {} | {"deposed":"0000abcd"}'
	with_output o 1 2
	offends 't.a create' 't.b update x' 't.c replace ami net' 't.d destroy' 't.e forget' 't.f import' 't.g import' 't.g update x' \
		't.h destroy' 'output.o output value'
	jq_is '.deposed // empty' out 0000abcd
	grep -F '1 create, 2 updates, 1 replace, 2 destroys, 2 imports, 1 forget, 1 output' message
	OPTIONS=(--allow 'create,update,replace' --allow destroy --allow 'import,forget,output')
	offends
}

@test "a selector narrows what is allowed" {
	make_plan '- t.a['{0,1}'] | {}' '- module.m["a:b"].module.n.t.x | {}' '- module.m["c"].t.x | {}' '+ t.a["k"] | {}'
	with_output url 1 2
	with_output other 1 2
	OPTIONS=(--allow 'destroy:t.a[1]' --allow 'destroy:module.m["a:b"]' --allow 'create:t.*' --allow output:url)
	offends 't.a[0] destroy' 'module.m["c"].t.x destroy' 'output.other output value'
	OPTIONS=(--allow 'destroy,create:t.a' --allow destroy:module.m --allow 'output:output.*')
	offends
}

@test "bad usage, and plans that cannot be checked" {
	make_plan '= t.a | {}'
	fails 2 "does not know the kind 'delete'; use create" tfplan-check --allow delete plan
	fails 2 "does not know the kind 'assumed'" tfplan-check --allow assumed plan
	fails 2 selector tfplan-check --allow 'update:t.[' plan
	fails 2 'this is a state' tfplan-check "$STATES/empty.tfstate"
	fails 2 empty tfplan-check /dev/null
	fails 1 'planning failed' tfplan-check <(jq '.errored = true' plan)
	fails 1 'leaves objects out' tfplan-check <(jq '.complete = false' plan)
	fails 1 'does not know' tfplan-check <(jq '.resource_changes[0].change.actions = ["transmute"]' plan)
}

@test "secrets, ids and names that siblings trade are crossed" {
	OPTIONS=(--allow 'update,replace')
	for path in password subnet_id name; do
		make_plan "~ t.a[0] | {\"$path\":\"$SECRET-0\"} | {\"$path\":\"$SECRET-1\"}" "! t.a[1] | {\"$path\":\"$SECRET-1\"} | {\"$path\":\"$SECRET-0\"}"
		offends "t.a[0] crossed $path" "t.a[1] crossed $path"
	done
	OPTIONS=(--allow crossed)
	offends 't.a[1] replace name'
	OPTIONS=(--allow 'crossed,replace')
	offends
}

@test "a secret is crossed if only a mark says so, inside a URL, and between modules or blocks" {
	local marked='{"change":{"before_sensitive":{"v":true},"after_sensitive":{"v":true}}}'
	OPTIONS=(--allow update)
	make_plan "~ module.m[0].t.a | {\"v\":\"x\"} | {\"v\":\"y\"} | $marked" "~ module.m[1].t.a | {\"v\":\"y\"} | {\"v\":\"x\"} | $marked"
	offends 'module.m[0].t.a crossed v' 'module.m[1].t.a crossed v'
	make_plan "~ t.a | {\"v\":\"x\"} | {\"v\":\"y\"} | $marked" "~ t.b | {\"v\":\"y\"} | {\"v\":\"x\"} | $marked"
	offends 't.a crossed v' 't.b crossed v'
	make_plan "= p.w[0] | {\"v\":\"$SECRET-0\"} | $marked" "= p.w[1] | {\"v\":\"$SECRET-1\"} | $marked" \
		"~ t.a[0] | {\"u\":\"a:$SECRET-0@h\"} | {\"u\":\"a:$SECRET-1@h\"}" "~ t.a[1] | {\"u\":\"b:$SECRET-1@h\"} | {\"u\":\"b:$SECRET-0@h\"}"
	offends 't.a[0] crossed u' 't.a[1] crossed u'
}

@test "a secret is crossed inside JSON text that escapes some of it" {
	local marked='{"change":{"before_sensitive":{"v":true},"after_sensitive":{"v":true}}}'
	local one='\"first\\u003csecret\\u0026\"' two='\"second\\u003esecret\"'
	OPTIONS=(--allow update)
	make_plan "= p.w[0] | {\"v\":\"first<secret&\"} | $marked" "= p.w[1] | {\"v\":\"second>secret\"} | $marked" \
		"~ t.a[0] | {\"u\":\"[0,$one]\"} | {\"u\":\"[0,$two]\"}" "~ t.a[1] | {\"u\":\"[1,$two]\"} | {\"u\":\"[1,$one]\"}"
	offends 't.a[0] crossed u' 't.a[1] crossed u'
}

@test "it is crossed if the sibling is destroyed, or was the only one to have the id" {
	OPTIONS=(--allow 'update,destroy')
	make_plan '~ t.a["b"] | {"v":"for a"} | {"v":"for b"}' '- t.a["c"] | {"v":"for b"}'
	offends 't.a["b"] crossed v'
	make_plan '~ t.a[0] | {"key_id":"k0"} | {"key_id":"k1"}' '= t.a[1] | {"key_id":"k1"}'
	offends 't.a[0] crossed key_id'
}

@test "settings, new secrets and what many share are plain updates" {
	OPTIONS=(--allow update)
	make_plan '~ t.a["small"] | {"size":"large","n":1,"v":"x"} | {"size":"small","n":2,"v":"y"}' \
		'~ t.a["large"] | {"size":"small","n":2,"v":"y"} | {"size":"large","n":1,"v":"x"}' \
		'~ t.b[0] | {"password":"old-0"} | {"password":"new-0"}' '~ t.b[1] | {"password":"old-1"} | {"password":"new-1"}' \
		'~ t.c[0] | {"vpc_id":"v0"} | {"vpc_id":"v1"}' '= t.c['{1,2}'] | {"vpc_id":"v1"}'
	offends
	OPTIONS=()
	offends 't.a["large"] update n size v' 't.a["small"] update n size v' 't.b[0] update password' 't.b[1] update password' \
		't.c[0] update vpc_id'
}

@test "an output may be reordered or reshaped, but its entries may not trade" {
	local a="\"$SECRET-a\"" b="\"$SECRET-b\"" marked='{"before_sensitive":true,"after_sensitive":true}'
	OPTIONS=(--allow output)
	make_plan "= p.w[0] | {\"id\":\"id-of-a\"}" "= p.w[1] | {\"id\":\"id-of-b\"}"
	with_output reordered "[$b,$a]" "[$a,$b]" "$marked"
	with_output reshaped "[$b,$a]" "{\"a\":$a,\"b\":$b}" "$marked"
	with_output rekeyed "{\"0\":$b,\"1\":$a}" "{\"a\":$a,\"b\":$b}" "$marked"
	offends
	with_output secrets "{\"a\":$a,\"b\":$b}" "{\"a\":$b,\"b\":$a}" "$marked"
	with_output ids '{"a":"id-of-a","b":"id-of-b"}' '{"a":"id-of-b","b":"id-of-a"}'
	offends 'output.secrets crossed value' 'output.ids crossed value.a value.b'
}

@test "a secret that serves as a key is in no path" {
	make_plan "= p.w | {\"password\":\"$SECRET\"}" "~ t.a | {\"m\":{\"$SECRET\":1}} | {\"m\":{\"$SECRET\":2}}"
	with_output o "{\"$SECRET\":1}" "{\"$SECRET\":2}"
	offends 't.a update m' 'output.o output value'
}

@test "20,000 crossed instances" {
	jq -n '{format_version: "1.2", resource_changes: [range(20000) | {address: "t.a[\(.)]",
		change: {actions: ["update"], before: {name: "n\(.)", vpc_id: "v"}, after: {name: "n\((. + 1) % 20000)", vpc_id: "v"}}}]}' >plan
	run -1 capped sh -c 'tfplan-check --allow update plan >out'
	[[ $output == *'20000 crossed'* ]]
}

plan_with() {
	"$TF" plan -out=tfplan "$@" >/dev/null
	"$TF" show -json tfplan >plan
}

real_plans() {
	need "$1"
	TF=$1
	cat >main.tf <<-'EOF'
		resource "terraform_data" "password" { for_each = toset(["a", "b"]) }
		resource "terraform_data" "login" {
		  for_each = terraform_data.password
		  input    = { user = each.key, url = "db://${each.key}:${each.value.id}@host" }
		}
		output "passwords" {
		  value     = { for key, password in terraform_data.password : key => password.id }
		  sensitive = true
		}
	EOF
	tf_apply "$1"
	plan_with
	offends
	plan_with '-target=terraform_data.password["a"]'
	fails 1 'leaves objects out' tfplan-check plan
	plan_with -refresh-only
	fails 1 'leaves objects out' tfplan-check plan

	records 'terraform_data.password["'{a,b,b,a}'"]'
	tfstate-rekey -i -m moves terraform.tfstate
	plan_with
	OPTIONS=(--allow 'update,output')
	offends 'terraform_data.login["'{a,b}'"] crossed input.url' 'output.passwords crossed value'
}

@test "terraform: swapped passwords are crossed, and partial plans refused" {
	real_plans terraform
}

@test "tofu: swapped passwords are crossed, and partial plans refused" {
	real_plans tofu
}
