#!/usr/bin/env bats
# Forgetting, retyping, extracting, merging, and the diff of several states.

load helpers

# has STATE ADDRESS...: it holds exactly these instances.
has() {
	tfaddr-parse "$1" >.listed
	jq_is .address .listed "${@:2}"
}

edges_are() {
	jq_is '.resources[] | "\(.name) \(.instances[].dependencies // [] | join(" "))" | rtrimstr(" ")' "$@"
}

network() {
	make_state t.zone 't.web | {} | {"dependencies":["module.net.t.vpc"]}' \
		'module.net.t.vpc | {} | {"dependencies":["module.net.ephemeral.e.x","t.zone"]}' \
		'module.net.t.subnet['{0,1}'] | {} | {"dependencies":["module.net.t.vpc","t.zone"]}' |
		jq '.outputs.url = {value: "u", type: "string"} | .check_results = [{}] | .unknown = 1' >old
}

@test "--forget takes objects out, frees their addresses, and leaves others' edges" {
	network
	tfstate-rekey module.net --forget old >new
	has new t.web t.zone
	edges_are new 'web module.net.t.vpc' zone
	jq_is '.serial, .outputs.url.value, .unknown' new 2 u 1
	tfstate-rekey -n module.net --forget old >records
	head -n 1 records >first
	is first '{"action":"forget","from":"module.net.t.subnet[0]","to":null}'
	tfstate-rekey -m records old | cmp new -
	echo '{"action":" Forget ","from":"module.net"}' | tfstate-rekey -m - old | cmp new -
	tfaddr-parse -s module.net old | jq -c '.action = "forget"' | tfstate-rekey -m - old | cmp new -
	tfstate-rekey t.zone --forget t.web --to t.zone module.net --forget module.net.t.vpc --to t.vpc old >new
	has new t.vpc t.zone
	jq_is '.resources[1].instances[0].attributes.id' new id-1
	tfstate-rekey -E '.*' --forget old >new
	jq_is .resources new '[]'
}

@test "nothing is forgotten by accident" {
	network
	echo '{"from":"t.web","to":null}' >records
	fails 2 'needs both' tfstate-rekey -m records old
	echo '{"action":"forget","from":"t.web","to":"t.b"}' >records
	fails 2 'a forget record needs' tfstate-rekey -m records old
	echo '{"action":"remove","from":"t.web","to":null}' | tfstate-rekey -m - old | cmp old -
	echo '{"action":"forget","from":"t.web"} {"from":"t.web","to":"t.b"}' >records
	fails 1 'both moved and forgotten' tfstate-rekey -m records old
	fails 2 'both forgets and moves' tfstate-rekey t.web --forget --to t.b old
	fails 2 'needs a selector' tfstate-rekey --forget old
	fails 1 'claimed twice' tfstate-rekey module.net --forget module.net.t.subnet --by id old
	fails 1 'matches nothing' tfstate-rekey t.wbe --forget old
	fails 2 'unknown option --forget' tfconfig-rekey t.web --forget
}

@test "--retype changes the type and the edges to it, and only when asked" {
	make_state 'aws_alb.a['{0,1}']' 't.b | {} | {"dependencies":["aws_alb.a"]}' >old
	fails 1 --retype tfstate-rekey aws_alb.a --to aws_lb.a old
	fails 1 'changes its mode' tfstate-rekey --retype aws_alb.a --to data.aws_lb.a old
	tfstate-rekey --retype 'aws_alb.*' --to 'aws_lb.{1}' old >new 2>message
	is message
	sed 's/aws_alb/aws_lb/; s/"serial": 1/"serial": 2/' old | cmp new -
	run -1 tfstate-diff --check old new
	tfstate-diff --pushable --retype old new >records
	moves_are records 'aws_alb.a[0] aws_lb.a[0]' 'aws_alb.a[1] aws_lb.a[1]'
	tfstate-rekey --retype -m records old | cmp new -
	tfstate-rekey --retype null_resource.plain --to terraform_data.plain "$STATES/provider-alias.tfstate" >new 2>message
	grep -F 'different providers' message
}

@test "a module whose resources change their type is not collapsed" {
	make_state module.a.t.x >old
	tfstate-rekey --retype module.a.t.x --to module.b.u.x old | tfstate-diff --retype --collapse old >records
	moves_are records 'module.a.t.x module.b.u.x'
}

@test "--replace-provider changes the source, and keeps alias, key and module" {
	for state in provider-alias provider-in-module tofu-provider-for-each; do
		tfstate-rekey --replace-provider Hashicorp/null=acme/null "$STATES/$state.tfstate" >new
		sed 's,hashicorp/null,acme/null,g' "$STATES/$state.tfstate" | jq '.serial += 1' | diff - <(jq . new)
		run -1 tfstate-diff --check "$STATES/$state.tfstate" new
		tfstate-diff --pushable --replace-provider null=acme/null "$STATES/$state.tfstate" new >records
		tfstate-rekey -n --replace-provider null=acme/null "$STATES/$state.tfstate" | cmp records -
		run -1 tfstate-diff --check --replace-provider null=other/null "$STATES/$state.tfstate" new
	done
	tfstate-rekey --replace-provider=-/null=example.test/a/null "$STATES/v0.11-format3.tfstate" >new
	jq_is '[.resources[].provider] | unique[]' new 'provider["example.test/a/null"]' 'provider["example.test/a/null"].west'
	tfstate-rekey --replace-provider null=acme/null module.a --to module.b "$STATES/provider-in-module.tfstate" >new
	jq_is '.resources[].provider' new 'module.b.provider["registry.terraform.io/acme/null"].inner'
	fails 1 'the state has registry.terraform.io/acme/null' tfstate-rekey --replace-provider null=a/b new
	fails 1 'matches nothing' tfstate-rekey --replace-provider example.test/acme/null=a/b new
	tfstate-rekey --missing-ok --replace-provider null=a/b new | cmp new -
	for bad in null 'a/b=c"/d' a/b/c/d=e =a; do
		fails 2 'takes two sources' tfstate-rekey --replace-provider "$bad" new
	done
	fails 2 'the same provider' tfstate-rekey --replace-provider null=a/b --replace-provider hashicorp/null=a/c new
}

@test "an extract has only the selection, a lineage of its own, and no edge to what stays" {
	network
	tfstate-extract module.net module.net.t.vpc old >part 2>message
	has part 'module.net.t.subnet['{0,1}']' module.net.t.vpc
	jq_is 'del(.resources, .lineage)' part '{"version":4,"terraform_version":"1.5.7","serial":1,"outputs":{},"check_results":null}'
	edges_are part 'subnet module.net.t.vpc'{,} 'vpc module.net.ephemeral.e.x'
	grep -F 'dependency of module.net.t.vpc on t.zone, which stays behind' message
	[ "$(wc -l <message)" -eq 2 ]
	tfstate-extract module.net <old | cmp part -
	tfstate-extract module.net part >again
	tfstate-extract t.web old >other
	jq -r .lineage old part again other | sort | uniq -d >repeated
	is repeated
	fails 1 'matches nothing' tfstate-extract module.nett old
	fails 2 'give a selector' tfstate-extract
	tfstate-extract --missing-ok module.nett old >none
	has none
}

@test "depends_on of 0.12 is cut too" {
	make_state t.a t.b 't.c | {} | {"depends_on":["t.a","t.b"]}' >old
	tfstate-extract t.b t.c old >part
	jq_is '.resources[1].instances[0].depends_on' part '["t.b"]'
	tfstate-rekey t.b --forget t.c --forget old >rest
	tfstate-diff --pushable --old a=old --new a=rest --new b=part >/dev/null
}

@test "a provider that is configured in a module which stays behind is reported" {
	local inner='{} | {"resource":{"provider":"module.a.provider[\"x/y/p\"].inner"}}'
	make_state t.x "module.a.t.x | $inner" "module.a.module.b.t.x | $inner" >old
	tfstate-extract module.a old 2>message >part
	is message
	tfstate-extract module.a.t.x old 2>message >part
	grep -F 'configured in module.a, which stays behind' message
	tfstate-rekey module.a.t.x --forget old | tfstate-extract module.a.module.b 2>message >part
	grep -F 'configured in module.a, which stays behind' message
}

@test "a merge keeps the base, and puts back what was split off" {
	network
	jq 'del(.resources[].instances[].dependencies[]? | select(. == "t.zone"))' old | tfstate-rekey t.zone --to t.area >whole
	tfstate-rekey module.net --forget whole >rest
	tfstate-extract module.net whole | tfstate-merge rest | sed 's/"serial": 4/"serial": 2/' | cmp whole -
	tfstate-extract module.net whole | tfstate-merge --keep-serial rest >new
	jq_is .serial new 3
}

@test "an empty base, however a backend spells it, becomes a new state" {
	network
	tfstate-extract module.net old >part
	: >empty
	echo '{"version":4,"terraform_version":"1.15.5","serial":0,"lineage":"","outputs":{},"resources":[]}' >skeleton
	for base in empty skeleton; do
		tfstate-merge $base old >new 2>message
		grep -F 'outputs of old are left out' message
		jq_is '.serial, .outputs' new 1 '{}'
		[ "$(jq .lineage new)" != "$(jq .lineage old)" ]
		tfstate-merge $base part | jq '.lineage |= length' | diff - <(jq '.lineage |= length' part)
	done
	for layout in . '.resources = null' 'del(.resources)'; do
		jq "$layout" "$STATES/empty.tfstate" | tfstate-merge - part >new
		jq . new | cmp new -
		[ "$(jq .lineage new)" = "$(jq .lineage "$STATES/empty.tfstate")" ]
		has new 'module.net.t.subnet['{0,1}']' module.net.t.vpc
	done
	fails 2 empty tfstate-merge old empty
	fails 2 'name the state' tfstate-merge
}

@test "states of other layouts, of OpenTofu and of format 3 merge with their bytes" {
	sed 's/$/\r/' "$STATES/big-numbers.tfstate" >base
	tfstate-rekey -E '(.*)' --to 'module.tofu.{1}' "$STATES/tofu-provider-for-each.tfstate" >tofu
	tfstate-merge base tofu "$STATES/v0.11-format3.tfstate" "$STATES/provider-alias.tfstate" >new 2>message
	grep -F 'before Terraform 0.13' message
	grep -F 'both Terraform and OpenTofu' message
	grep -F 'upgraded' message
	grep -F "$(jq -c '.resources[0].instances[0]' tofu)" new >/dev/null
	tfstate-diff --pushable --old a=base --old b=tofu --old c="$STATES/v0.11-format3.tfstate" \
		--old d="$STATES/provider-alias.tfstate" --new a=new >/dev/null
	tfstate-rekey -E 'module\.(tofu|m)\..*|(data\.)?null_.*' --forget new | grep -v serial | cmp - <(grep -v serial base)
	tfstate-merge "$STATES/v0.11-format3.tfstate" base >new
	jq_is .version new 4
}

@test "a merge refuses an occupied address, two providers, and an object that is there already" {
	make_state 't.a[0] | {"id":"one"}' 'data.t.d | {"id":"d"}' >base
	make_state 't.a[0] | {"id":"two"}' >other
	fails 1 't.a[0] of other is occupied in base; move one' tfstate-merge base other
	fails 1 'occupied in other' tfstate-merge "$STATES/empty.tfstate" other base
	fails 1 'may have been made already' tfstate-merge base base
	grep -F 'a data source is read anew' message
	make_state 't.a[1] | {"id":"two"} | {"resource":{"provider":"provider[\"a/b/c\"]"}}' >other
	fails 1 'different providers in these states; make them one' tfstate-merge base other
	jq '.resources[].provider += ".west" | .resources |= .[1:] | .resources[0].instances[0] += {index_key: 1, attributes: {}}' base >other
	fails 1 'only one alias' tfstate-merge base other
	make_state 't.b | {"id":"one","size":2}' >other
	fails 1 't.b of other is an object that base already holds, as t.a[0]' tfstate-merge base other
	tfstate-merge --shared-ids base other >new
	has new data.t.d 't.a[0]' t.b
}

# merges STATUS ATTRIBUTES ATTRIBUTES [MORE]: t.a and t.b, each in a state.
merges() {
	make_state "t.a | $2 | ${4:-{\}}" >base
	make_state "t.b | $3 | ${4:-{\}}" >other
	if [ "$1" -eq 0 ]; then tfstate-merge base other >new; else fails 1 'already holds' tfstate-merge base other; fi
}

@test "only what identifies an object makes it a double" {
	merges 0 '{"id":"app","arn":"arn:1"}' '{"id":"app","arn":"arn:2"}'
	merges 0 '{"id":"app","region":"a"}' '{"id":"app","region":"b"}'
	merges 1 '{"id":"app","region":"a"}' '{"id":"app"}'
	for id in none 42 2026-01-01T00:00:00Z; do
		merges 0 "{\"id\":\"$id\",\"size\":1}"{,}
	done
	merges 0 '{"id":"'"$(printf 'a%.0s' {1..40})"'","filename":"'{x,y}'"}'
	merges 1 '{"id":"'"$(printf 'a%.0s' {1..40})"'","filename":"x"}'{,}
	merges 0 '{"id":"none","password":"'"$SECRET"{1,2}'"}'
	merges 1 '{"id":"none","password":"'"$SECRET"'"}'{,}
	merges 1 '{"id":null,"size":'{1,2}'}' '{"identity":{"name":"x"}}'
	make_state 'data.t.a | {"id":"same"}' 'u.a | {"id":"same"}' >base
	make_state 'data.t.b | {"id":"same"}' 't.a | {"id":"same"}' >other
	tfstate-merge base other >new
	has new data.t.a data.t.b t.a u.a
}

@test "a merge binds no edge to a namesake, and leaves no cycle" {
	make_state t.zone 't.a[0] | {} | {"dependencies":["t.b"]}' 't.b[0]' >base
	make_state 't.a[1] | {"id":"x"}' 't.b[1] | {"id":"y"} | {"dependencies":["t.a"]}' \
		't.c | {"id":"z"} | {"dependencies":["t.a","t.gone","t.zone"]}' >other
	tfstate-merge base other >new 2>message
	grep -F 'dependency of t.c on t.zone, which its own state lacks' message
	grep -F 'would close a cycle' message
	jq_is '[.resources[] | select(.name != "c") | .instances[].dependencies[]?] | length' new 1
	jq_is '.resources[] | select(.name == "c") | .instances[].dependencies' new '["t.a","t.gone"]'
}

@test "the diff of several states gives transfers, and names the state of each other record" {
	make_state t.a t.b "t.s | {\"id\":\"$SECRET\"} | {\"sensitive_attributes\":[[{\"type\":\"get_attr\",\"value\":\"id\"}]]}" t.x >a
	make_state 't.x | {"id":"theirs"}' | jq '.lineage = "other"' >b
	tfstate-rekey t.a --forget t.s --forget t.x --forget t.b --to t.c a >rest
	tfstate-rekey t.x --to t.y b >moved
	tfstate-extract t.a t.s t.x a | tfstate-merge --keep-serial moved >both
	tfstate-diff --pushable --old a=a --old b=b --new a=rest --new b=both >records
	is records '{"action":"move","from":"t.b","to":"t.c","state":"a"}' \
		'{"action":"transfer","from":"t.a","to":"t.a","from_state":"a","to_state":"b","id":"id-0"}' \
		'{"action":"transfer","from":"t.s","to":"t.s","from_state":"a","to_state":"b","id":null}' \
		'{"action":"transfer","from":"t.x","to":"t.x","from_state":"a","to_state":"b","id":"id-3"}' \
		'{"action":"move","from":"t.x","to":"t.y","state":"b"}'
	fails 1 "the states 'a' and 'b'" tfstate-rekey -m records a
	grep transfer records >transfers
	fails 2 'tfstate-migrate --into' tfstate-rekey -m transfers a
	grep -v '"state":"b"' records | tfstate-rekey -m - a >new
	has new t.a t.c t.s t.x
}

@test "the checks of several states fail on what is lost, doubled, or unfit for a push" {
	network
	tfstate-extract module.net old >part
	tfstate-rekey module.net --forget old >rest
	tfstate-diff --pushable --collapse --old a=old --old b=/dev/null --new a=rest --new b=part >records
	is records '{"action":"transfer","from":"module.net","to":"module.net","from_state":"a","to_state":"b","id":null}'
	run -1 tfstate-diff --check --old a=old --new a=rest --new b=/dev/null
	run -1 tfstate-diff --check --old a=old --new a=old --new b=part
	[[ $output == *'in two states, as module.net.t.vpc of a and as module.net.t.vpc of b'* ]]
	run -1 tfstate-diff --check --old a=old --old b=part --new a=old --new b=part
	for edit in '.resources[0].instances[0].dependencies = []' '.resources[1].instances[0].dependencies += ["t.web"]' \
		".lineage = $(jq .lineage old)"; do
		jq "$edit" part >spoilt
		run -0 tfstate-diff --check --old a=old --new a=rest --new b=spoilt
		run -1 tfstate-diff --pushable --old a=old --new a=rest --new b=spoilt
	done
	for edit in '.serial = 1' '.resources[0].instances[0].dependencies = []'; do
		jq "$edit" rest >spoilt
		run -1 tfstate-diff --pushable --old a=old --new a=spoilt --new b=part
	done
	make_state 't.'{a,b}' | {"id":"shared"}' >old
	tfstate-diff --check --old a=old --new a=<(tfstate-rekey t.b --forget old) --new b=<(tfstate-extract t.b old) >/dev/null
	fails 2 'a name and a file' tfstate-diff --old old --new a=rest
	fails 2 twice tfstate-diff --old a=old --old a=old --new a=rest
	fails 2 'one by --new' tfstate-diff --old a=old
	fails 2 'or else none' tfstate-diff --old a=old --new a=rest old
}

@test "an id that another object holds as a secret is not shown in a transfer" {
	make_state "t.token | {\"id\":\"$SECRET\"}" "t.db | {\"password\":\"$SECRET\"}" >old
	tfstate-diff --old a=old --new a=<(tfstate-rekey t.token --forget old) --new b=<(tfstate-extract t.token old) >records
	jq_is '.action, .id' records transfer null
}

@test "a secret of one state is masked in another's values" {
	make_state "t.a | {\"password\":\"$SECRET\"}" 't.b | {"note":"x"}' >old
	tfstate-extract t.a old >part
	tfstate-rekey t.a --forget old | sed "s/\"x\"/\"$SECRET\"/" >rest
	tfstate-diff --values --old a=old --new a=rest --new b=part >records
	grep -F '(sensitive)' records
	lacks "$SECRET" records
}

@test "the diff accepts exactly the forgets that it is told of" {
	network
	tfstate-rekey module.net --forget old >rest
	run -1 tfstate-diff --check old rest
	tfstate-diff --pushable --forget module.net old rest >records
	tfstate-rekey -n module.net --forget old | cmp records -
	run -1 tfstate-diff --check --forget module.net.t.subnet old rest
	run -1 tfstate-diff --check --forget module.net --forget t.web old rest
	jq '.serial = 1' rest >spoilt
	run -1 tfstate-diff --pushable --forget module.net old spoilt
}
