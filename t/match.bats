#!/usr/bin/env bats
# tfplan-match.
# shellcheck disable=SC2034 # finds reads OPTIONS

load helpers
load plans

@test "all the managed moves of the cases are found, and no other" {
	for plan in "$CASES"/*/plan.json; do
		tfplan-match "$plan" >out
		grep -v '\.data\.aws_iam' "${plan%/*}/moves.jsonl" >expected
		same_moves expected out
	done
}

@test "twins and unrelated objects are unmatched, with their candidates" {
	run -1 --separate-stderr tfplan-match --strict "$CASES/twins/plan.json"
	printf '%s\n' "$output" >out
	jq_is 'select(.action == "unmatched" and .from) | [.from, (.candidates | length)]' out \
		'["aws_instance.worker[0]",3]' '["aws_instance.worker[1]",3]' '["aws_instance.worker[2]",3]' \
		'["aws_sns_topic.pager",1]'
	grep -Fx '{"action":"unmatched","from":"aws_sns_topic.pager","to":null,"doubt":"No new object can be this one.","candidates":[{"address":"aws_sns_topic.invoices","changed":["name"]}]}' out
	grep -F '"from":null,"to":"aws_sns_topic.invoices"' out
	tfplan-match --strict "$CASES/followers/plan.json" >out
	grep -F '"to":"aws_eip.server[\"server-master-1\"]","why":"index","like":"aws_instance.server"}' out
}

@test "no known plan has a wrong pair that is sure, and each has its share of found and assumed ones" {
	python3 "$TOOLS/score_plans.py" "$DATA"/{plans,refactorings}/*/ >scores
	diff <(grep -v '^#' "$DATA/plans/scores.txt" | sort) <(sort scores)
}

@test "shuffling a plan does not change the match" {
	for plan in "$CASES"/*/plan.json "$DATA"/refactorings/*/plan.json; do
		tfplan-match "$plan" >expected
		# Each of these plans has moves, and the tests above say which.
		jq -se 'any(.action == "move")' expected
		python3 "$TOOLS/shuffle_plan.py" "${TFREKEY_SEED:-1}" "${TFREKEY_SHUFFLES:-2}" "$plan"
		for shuffled in shuffled-*; do
			tfplan-match "$shuffled" >actual
			cmp expected actual
		done
	done
}

@test "values are compared as providers write them" {
	make_plan '- t.a[0] | {"v":"x","opt":"set","list":[1],"map":{"k":1,"gone":2},"off":null,"set":["a","b"],"doc":"{\"a\": 1, \"b\": 2}"}' \
		'- t.a[1] | {"v":"x","set":["a","c"]}' \
		'+ t.a["k"] | {"v":"x","opt":null,"list":[],"map":{"k":1.0},"off":false,"set":["b","a"],"doc":"{\"b\":2,\"a\":1}"}'
	finds 't.a[0] t.a["k"] values'
}

@test "the items of a set cannot trade their values" {
	make_plan '- t.a[0] | {"rule":[{"port":80,"from":"a"},{"port":22,"from":"b"}]}' \
		'- t.a[1] | {"rule":[{"port":80,"from":"b"},{"port":22,"from":"a"}]}' \
		'+ t.a["k"] | {"rule":[{"port":22,"from":"a"},{"port":80,"from":"b"}]}'
	finds 't.a[1] t.a["k"] values'
}

@test "drift needs a name; --exact and --ignore change that" {
	make_plan '- t.a | {"tags":{"Name":"x"},"ami":"1"}' '+ t.b | {"tags":{"Name":"x"},"ami":"2"}' \
		'- u.a | {"zone":"x","ami":"1"}' '+ u.b | {"zone":"x","ami":"2"}' \
		'- x_function.a | {"function_name":"f","size":1}' '+ x_function.b | {"function_name":"f","size":2}'
	finds 't.a t.b name ami' 'x_function.a x_function.b name size'
	OPTIONS=(--exact)
	finds
	OPTIONS=(--exact --ignore u:ami)
	finds 'u.a u.b values'
	OPTIONS=(--exact --ignore ami)
	finds 't.a t.b values' 'u.a u.b values'
	fails 2 'column 7' tfplan-match --ignore 't:ami[' plan
}

@test "drifted followers go by their index, but not against a value of their own" {
	local leaders=('- t.s[0] | {"name":"a"}' '- t.s[1] | {"name":"b"}' '+ t.s["a"] | {"name":"a"}' '+ t.s["b"] | {"name":"b"}')
	make_plan "${leaders[@]}" '- u.k['{0,1}'] | {"size":1}' '+ u.k["'{a,b}'"] | {"size":2}'
	finds 't.s[0] t.s["a"] values' 't.s[1] t.s["b"] values' 'u.k[0] u.k["a"] index size' 'u.k[1] u.k["b"] index size'
	make_plan "${leaders[@]}" '- u.k[0] | {"size":1,"for":"b"}' '- u.k[1] | {"size":1,"for":"a"}' \
		'+ u.k["a"] | {"size":2,"for":"a"}' '+ u.k["b"] | {"size":2,"for":"b"}'
	finds 't.s[0] t.s["a"] values' 't.s[1] t.s["b"] values'
}

@test "being the only one, or the last one, makes no pair" {
	make_plan '- t.a | {"id":"1"}' '+ t.b | {}' \
		'- p.x["alice"] | {"length":16}' '+ p.x["bob"] | {"length":16}' \
		'= q.x["carol"] | {"type":"rsa"}' '- q.x["alice"] | {"type":"rsa"}' '+ q.x["bob"] | {"type":"rsa"}' \
		'- k.a | {"key_name":"deploy","size":1}' '+ k.b | {"key_name":"deploy","size":2}'
	finds
	leaves_over '- '{t.a,k.a,{p,q}'.x["alice"]'} '+ '{t.b,k.b,{p,q}'.x["bob"]'}
}

@test "the look-alikes of a deleted module are not surely those of a new one" {
	make_plan '- module.m[0].t.q | {"name":"old"}' '- module.m[0].u.pw | {"alphabet":"abc"}' \
		'+ module.m["x"].t.q | {"name":"new"}' '+ module.m["x"].u.pw | {"alphabet":"abc"}'
	finds 'module.m[0].u.pw module.m["x"].u.pw module'
	assumes 'module.m[0].u.pw'
}

@test "a renamed module is found although one thing in it is deleted" {
	make_plan '- module.a.t.keep | {"name":"x"}' '- module.a.t.drop | {"name":"y"}' '- module.a.u.rest | {}' \
		'+ module.b.t.keep | {"name":"x"}' '+ module.b.u.rest | {}'
	finds 'module.a.t.keep module.b.t.keep values' 'module.a.u.rest module.b.u.rest module'
}

@test "a reference settles the object that it points at, too" {
	make_plan '- t.disk[0] | {"id":"d0"}' '- t.disk[1] | {"id":"d1"}' '+ t.disk["'{a,b}'"] | {}' \
		'- u.vm["x"] | {"name":"a","disk":"d1"}' '- u.vm["y"] | {"name":"b","disk":"d0"}' \
		'+ u.vm["a"] | {"name":"a"}' '+ u.vm["b"] | {"name":"b"}'
	finds 't.disk[0] t.disk["b"] reference' 't.disk[1] t.disk["a"] reference' 'u.vm["x"] u.vm["a"] values' 'u.vm["y"] u.vm["b"] values'
}

@test "a chain of references to the next one pairs nothing" {
	make_plan '- t.n[0] | {"id":"n0","name":"a"}' '- t.n[1] | {"id":"n1","name":"b"}' '- t.n[2] | {"id":"n2","name":"c"}' \
		'+ t.n["a"] | {"name":"a"}' '+ t.n["b"] | {"name":"b"}' '+ t.n["c"] | {"name":"c"}' \
		'- u.link[0] | {"to":"n1"}' '- u.link[1] | {"to":"n2"}' '+ u.link["'{a,b}'"] | {}'
	finds 't.n[0] t.n["a"] values' 't.n[1] t.n["b"] values' 't.n[2] t.n["c"] values'
}

@test "unchanged followers slide with their list, and so do modules" {
	make_plan '! t.u[0] | {"name":"a"} | {"name":"b"}' '- t.u[1] | {"name":"b"}' \
		'= p.pw[0] | {"length":9,"password":"s0"}' '- p.pw[1] | {"length":9,"password":"s1"}'
	finds 'p.pw[0] p.pw[1] parked' 'p.pw[1] p.pw[0] index' 't.u[0] t.u[1] parked' 't.u[1] t.u[0] values'
	make_plan '~ module.m[0].t.u | {"name":"a","ip":"1"} | {"name":"b","ip":"1"}' '- module.m[1].t.u | {"name":"b","ip":"2"}' \
		'= module.m[0].p.pw | {"length":9}' '- module.m[1].p.pw | {"length":9}'
	finds 'module.m[0].p.pw module.m[2].p.pw parked' 'module.m[0].t.u module.m[2].t.u parked' \
		'module.m[1].p.pw module.m[0].p.pw module' 'module.m[1].t.u module.m[0].t.u values'
}

@test "in a list that is only reordered, followers go by their references" {
	make_plan '~ t.s[0] | {"id":"i-0000000a","name":"a"} | {"id":"i-0000000a","name":"b"}' '~ t.s[1] | {"id":"i-0000000b","name":"b"} | {"id":"i-0000000b","name":"a"}' \
		'= u.f[0] | {"id":"f0","of":"i-0000000a"}' '= u.f[1] | {"id":"f1","of":"i-0000000b"}' '= v.unrelated['{0,1}'] | {"size":1}'
	finds 't.s[0] t.s[1] values' 't.s[1] t.s[0] values' 'u.f[0] u.f[1] index' 'u.f[1] u.f[0] index'
}

@test "plain updates in a list are no slide" {
	make_plan '~ t.a[0] | {"size":"s"} | {"size":"m"}' '~ t.a[1] | {"size":"m"} | {"size":"l"}' \
		'~ u.a[0] | {"name":"a","size":"s"} | {"name":"a","size":"m"}' '~ u.a[1] | {"name":"b","size":"m"} | {"name":"b","size":"s"}'
	tfplan-match plan >out
	is out
	# It is a slide if the name goes along with the size.
	make_plan '~ u.a[0] | {"name":"a","size":"s"} | {"name":"b","size":"m"}' '~ u.a[1] | {"name":"b","size":"m"} | {"name":"a","size":"s"}'
	finds 'u.a[0] u.a[1] values' 'u.a[1] u.a[0] values'
}

@test "deposed objects, imports, forgets and replacements are no candidates" {
	for plan in "$STATES"/{,tofu-}refactor.plan.json; do
		tfplan-match "$plan" >out
		jq_is 'select(.action == "move") | .from' out 'terraform_data.c[0]' 'terraform_data.c[1]' \
			terraform_data.old terraform_data.one 'module.m[0].terraform_data.r'
		run -1 grep -E 'terraform_data\.(dep|fg|imp|rep|mv)' out
	done
}

@test "an implicit move is spelled out once a block would switch it off" {
	make_plan '= t.a | {"name":"x"} | {"previous_address":"t.a[0]"}' '- t.a[1] | {"name":"y"}' '+ t.b | {"name":"y"}'
	finds 't.a[0] t.a planned' 't.a[1] t.b values'
	lacks planned_from out
}

@test "secrets are compared, but neither they nor the names within them are shown" {
	local mask='{"change":{"after_sensitive":{"env":true},"before_sensitive":{"env":true}}}'
	make_plan "- t.a[0] | {\"env\":{\"k\":\"$SECRET-0\"}} | $mask" "+ t.a[\"x\"] | {\"env\":{\"k\":\"$SECRET-0\"}} | $mask" \
		"- t.a[1] | {\"name\":\"n\",\"env\":{\"$SECRET\":\"1\"}} | $mask" "+ t.a[\"y\"] | {\"name\":\"n\",\"env\":{\"$SECRET\":\"2\"}} | $mask"
	finds 't.a[0] t.a["x"] values' 't.a[1] t.a["y"] name env'
	lacks "$SECRET" out
}

@test "a plan that failed is refused" {
	jq '.errored = true' "$CASES/twins/plan.json" >plan
	fails 1 'planning failed' tfplan-match plan
}
