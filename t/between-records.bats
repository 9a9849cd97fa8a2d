#!/usr/bin/env bats
# Transfers, forgets and new types, as tfplan-match finds them and tfmoves-emit writes them.
# shellcheck disable=SC2034,SC2016 # OPTIONS is for `finds`; templates are meant literally

load helpers
load plans

# transfers 'FROM TO'...: between the plans a and b.
transfers() {
	tfplan-match "${OPTIONS[@]}" --plan a=a --plan b=b >out
	jq_is 'select(.action == "transfer") | "\(.from) \(.to)"' out "$@"
}

@test "plans of two directories are matched together" {
	make_plan '- module.net.t.vpc | {"id":"vpc-1","name":"main"}' '- t.a | {"id":"a1","name":"a"}' '+ t.b | {"name":"a"}' \
		"- t.s | {\"id\":\"$SECRET\",\"name\":\"s\"} | {\"change\":{\"before_sensitive\":{\"id\":true}}}" '- t.gone | {"name":"x"}'
	mv plan a
	make_plan '+ t.vpc | {"name":"main"}' '+ t.s | {"name":"s"}' '+ t.new | {"name":"y"}' && mv plan b
	transfers 't.s t.s' 'module.net.t.vpc t.vpc'
	jq_is 'select(.from) | [.action, .state // .from_state, .to_state, .id, .candidates[0].state]' out \
		'["move","a",null,null,null]' '["unmatched","a",null,null,"b"]' '["transfer","a","b",null,null]' '["transfer","a","b","vpc-1",null]'
	lacks "$SECRET" out
	run -1 tfplan-match --check --plan a=a --plan b=b
	fails 2 twice tfplan-match --plan a=a --plan a=b
	fails 2 'or else none' tfplan-match --plan a=a b
	cp out made
	fails 2 "of the state 'b'" tfplan-match --after made --plan a=a --plan c=b
}

@test "an id that is a secret elsewhere in a plan is not shown" {
	make_plan '+ t.token | {"name":"t"}' && mv plan b
	make_plan "- t.token | {\"id\":\"$SECRET\",\"name\":\"t\"}" "= t.db | {\"password\":\"$SECRET\"}"
	for edit in . "del(.resource_changes[1]) | .output_changes.x = {actions: [\"delete\"], before: \"$SECRET\", before_sensitive: true}"; do
		jq "$edit" plan >a
		transfers 't.token t.token'
		lacks "$SECRET" out
	done
}

@test "a plan gives the same beside an empty one as alone" {
	echo '{"format_version":"1.2","resource_changes":[]}' >empty
	for plan in "$DATA"/{cases,refactorings}/*/plan.json "$DATA"/plans/jitter-is-for-new-jobs/plan.json; do
		tfplan-match --collapse "$plan" >alone
		tfplan-match --collapse --plan e=empty --plan p="$plan" >beside
		jq -s . beside >all
		jq_is 'any(.action == "move"), (map(.state) | unique)' all true '["p"]'
		diff -u <(jq -Sc . alone) <(jq -Sc 'del(.state, .candidates[]?.state)' beside)
	done
}

@test "a whole state is not collapsed, and its top is no module that vouches for the rest" {
	make_plan '- t.a['{0,1}'] | {"name":"n"}' '- module.m.t.x | {"name":"x"}' '- p.key | {"size":1}' && mv plan a
	jq '.resource_changes[].change |= {actions: ["create"], before: null, after: .before}' a >b
	OPTIONS=(--collapse)
	transfers 'p.key p.key' 't.a t.a' 'module.m module.m'
	OPTIONS=(--sure)
	transfers 'module.m.t.x module.m.t.x'
}

@test "a leaver's key does not go to a joiner in another state" {
	make_plan '- p.key["'{alice,bob}'"] | {"size":1}' '- t.user["alice"] | {"name":"alice"}' && mv plan a
	make_plan '+ p.key["'{alice,carol}'"] | {"size":1}' '+ t.user["alice"] | {"name":"alice"}' && mv plan b
	transfers 't.user["alice"] t.user["alice"]'
}

@test "an output that goes along is still a witness" {
	local plan=$DATA/plans/one-witness/plan.json
	jq '.resource_changes |= map(select(.change.actions == ["delete"])) | del(.configuration)
		| .output_changes[] |= {actions: ["delete"], before}' "$plan" >a
	jq '.resource_changes |= map(select(.change.actions == ["create"])) | del(.prior_state)
		| .output_changes[] |= (.actions = ["create"] | .before = null)' "$plan" >b
	tfplan-match --plan a=a --plan b=b >out
	jq_is 'select(.action == "transfer" and .why == "reference") | .to' out 'random_password.p["api"]'
}

@test "--retype pairs two types in one direction, by attributes that may have longer names" {
	make_plan '- old.a[0] | {"id":"1","triggers":{"for":"web"}} | {"provider_name":"x"}' \
		'- old.a[1] | {"id":"2","triggers":{"for":"db"}} | {"provider_name":"x"}' \
		'+ new.b["'{web,db}'"] | {"input":null,"triggers_replace":{"for":"@"}} | {"provider_name":"y"}' \
		'- new.c | {"name":"c"}' '+ old.c | {"name":"c"}'
	jq '.resource_changes[] |= (.address as $a | (.. | strings | select(. == "@")) = ($a | split("\"")[1]))' plan >.plan
	mv .plan plan
	finds
	OPTIONS=(--retype old=new)
	finds 'old.a[0] new.b["web"] values' 'old.a[1] new.b["db"] values'
	fails 2 'two types' tfplan-match --retype old plan
	fails 2 conflicts tfplan-match --retype a=b --retype b=c plan
}

forgets() {
	printf '%s\n' "$@" | jq -Rc '{action: "forget", from: ., to: null}' >moves
}

@test "a forget is a removed block, or a move and a removed block if it has a key" {
	forgets t.a module.m 't.b[1]' 't.b["x"]' 'module.k[0]' data.t.d
	tfmoves-emit moves | sed -E 's/_[0-9a-f]{10}/_N/' | grep -E 'from|to  |destroy' | xargs -d '\n' | tr -s ' ' >blocks
	is blocks ' from = t.a destroy = false from = t.b[1] to = t.b_forgotten_N[1] from = t.b["x"] to = t.b_forgotten_N["x"] from = t.b_forgotten_N destroy = false from = module.k[0] to = module.k_forgotten_N[0] from = module.k_forgotten_N destroy = false from = module.m destroy = false'
	tfmoves-emit moves | grep -o 'b_forgotten_[0-9a-f]*' | uniq >names
	forgets 't.b[2]'
	tfmoves-emit moves >later
	lacks "$(cat names)" later
	fails 1 'nothing undoes' tfmoves-emit --reverse moves
}

@test "commands forget before they reuse an address, which blocks cannot" {
	forgets 't.a[1]'
	echo '{"from":"t.a[2]","to":"t.a[1]"}' >>moves
	fails 1 'forgetting t.a[1]' tfmoves-emit moves
	tfmoves-emit -f sh moves | tail -n 2 | cut -d ' ' -f 3- >commands
	is commands "rm 't.a[1]'" "mv 't.a[2]' 't.a[1]'"
	tfmoves-emit -f tfmigrate moves | grep -F "\"rm 't.a[1]'\""
	forgets module.m
	echo '{"from":"module.m.t.a","to":"module.m.t.b"}' >>moves
	fails 1 'both moves and is forgotten' tfmoves-emit -f sh moves
	echo '{"action":"forget","from":"t.a","still_declared":true}' >moves
	fails 1 'still has t.a' tfmoves-emit moves
	forgets 'module.m['{0,1}'].t.a'
	tfmoves-emit --within module.m moves | grep -Fx '  from = t.a'
	forgets 'module.m[0].t.a' 'module.m[1].t.b'
	fails 1 'only some instances' tfmoves-emit --within module.m moves
}

@test "only blocks change a type, with a note" {
	records null_resource.a terraform_data.a
	tfmoves-emit moves >blocks 2>message
	grep -F 'provider must support' blocks
	grep -F 'only if the provider supports it' message
	fails 1 'changes its type' tfmoves-emit -f sh moves
	fails 1 'changes its type' tfmoves-emit -f tfmigrate moves
}

transfer() {
	jq -nc --arg from "$1" --arg to "$2" --argjson id "${3:-\"i-1\"}" \
		'{action: "transfer", $from, $to, from_state: "app", to_state: "../net", $id}'
}

@test "a transfer is a removed block on one side, and an import block on the other" {
	{ transfer module.net.t.vpc t.vpc '"a${b}\"c"' && transfer data.t.d data.t.d null; } >moves
	echo '{"from":"t.x","to":"t.y","state":"app"}' >>moves
	tfmoves-emit --state app moves | grep -v '^ *[a-z]* {$\|}$\|^$' >blocks
	is blocks '  from = t.x' '  to   = t.y' '  from = module.net.t.vpc' '    destroy = false'
	tfmoves-emit --state ../net moves >blocks 2>message
	is blocks 'import {' '  to = t.vpc' '  id = "a$${b}\"c"' '}'
	grep -F 'an import loses' message
	tfmoves-emit --state ../net -f json moves >blocks
	jq_is .import blocks '[{"to":"t.vpc","id":"a$${b}\"c"}]'
	tfmoves-emit --state app --reverse moves | grep -Fx '  to = module.net.t.vpc'
	tfmoves-emit --state ../net --reverse moves | grep -Fx '  from = t.vpc'
	tfmoves-emit -f text moves | tr -s ' ' >table
	is table 'transfer app: module.net.t.vpc -> ../net: t.vpc' 'transfer app: data.t.d -> ../net: data.t.d' \
		'move app: t.x -> app: t.y' 'total: 2 transfers, 1 move'
}

@test "a format that cannot say a transfer refuses it" {
	transfer t.a t.b >moves
	for format in hcl json sh; do
		fails 1 '--state NAME' tfmoves-emit -f $format moves
	done
	fails 1 'another backend' tfmoves-emit -f sh --state app moves
	fails 1 "no record is of the state 'ap'" tfmoves-emit --state ap moves
	fails 1 'only the root module can import' tfmoves-emit --state ../net --within module.m moves
	transfer t.c t.b >>moves
	fails 1 'two sources' tfmoves-emit --state ../net moves
	fails 1 twice tfmoves-emit -f tfmigrate moves
	transfer t.a t.b null >moves
	fails 1 'no id' tfmoves-emit --state ../net moves
	transfer t.a t.b '"none"' >moves
	fails 1 'does not say which object' tfmoves-emit --state ../net moves
	echo '{"action":"transfer","from":"t.a","to":"t.a"}' >moves
	fails 2 from_state tfmoves-emit moves
}

@test "tfmigrate gets a multi_state migration, if that is all there is" {
	{ transfer module.net module.network && transfer 't.a["x"]' t.a; } >moves
	tfmoves-emit -f tfmigrate moves >file
	is file 'migration "multi_state" "tfrekey" {' '  from_dir = "app"' '  to_dir   = "../net"' '  actions = [' \
		"    \"mv 't.a[\\\"x\\\"]' 't.a'\"," "    \"mv 'module.net' 'module.network'\"," '  ]' '}'
	tfmoves-emit -f tfmigrate --reverse moves | grep -F 'from_dir = "../net"'
	for more in '{"from":"t.x","to":"t.y","state":"app"}' "$(transfer t.x t.x | sed s/net/dns/)" \
		"$(transfer module.net.t.a module.network.t.b)"; do
		cat moves - <<<"$more" >all
		fails 1 'one directory to one other' tfmoves-emit -f tfmigrate all
	done
}
