#!/usr/bin/env bats
# The options of tfplan-match, and what it says of what is left.
# shellcheck disable=SC2034 # finds reads OPTIONS

load helpers
load plans

LEADERS=('- t.s[0] | {"name":"a"}' '- t.s[1] | {"name":"b"}' '+ t.s["a"] | {"name":"a"}' '+ t.s["b"] | {"name":"b"}')
FOLLOWERS=('- p.pw['{0,1}'] | {"length":9}' '+ p.pw["'{a,b}'"] | {"length":9}')

@test "assumed moves are marked, counted, explained in blocks, and left out by --sure" {
	make_plan "${LEADERS[@]}" "${FOLLOWERS[@]}"
	tfplan-match plan >out 2>message
	assumes 'p.pw[0]' 'p.pw[1]'
	grep -F '2 of 4 moves are only assumed' message
	tfmoves-emit out | head -n 2 >blocks
	is blocks '# Assumed: it shares its index with t.s. Only a guess speaks for it.' '# moved {'
	OPTIONS=(--sure)
	finds 't.s[0] t.s["a"] values' 't.s[1] t.s["b"] values'
	jq_is 'select(.action == "unmatched") | .from // empty' out 'p.pw[0]' 'p.pw[1]'
	fails 2 'keep one of them' tfplan-match --sure --guess plan
}

@test "--sure parks nothing for a move that it leaves out" {
	tfplan-match --sure "$DATA/plans/reordered-list/plan.json" >out
	lacks password out
	grep -F '"move"' out
}

@test "a comment holds a record's text on its one line" {
	printf '%s\n' '{"from":"t.a","to":"t.b","why":"index","like":"x\nmoved {}","assumed":true}' >records
	tfmoves-emit records | head -n 1 >blocks
	is blocks '# Assumed: it shares its index with x\u000amoved {}.'
}

@test "--guess assumes a lone candidate, and a key that is a piece of a name" {
	make_plan '- p.a | {"length":9}' '+ p.b | {"length":9}'
	finds
	OPTIONS=(--guess)
	finds 'p.a p.b guess'
	assumes p.a
	tfplan-match --guess "$DATA/plans/into-foreach-module/plan.json" >out
	same_moves "$DATA/plans/into-foreach-module/moves.jsonl" out
	make_plan '- p.chat_key | {"length":9}' '- p.chat_hook | {"length":9}' '+ p.bot_'{key,hook}' | {"length":9}'
	finds 'p.chat_hook p.bot_hook guess' 'p.chat_key p.bot_key guess'
	make_plan '- p.a | {"length":9}' '+ p.b | {"length":12}'
	finds 'p.a p.b guess length'
}

@test "--check fails on any move" {
	make_plan "${LEADERS[@]}"
	run -1 --separate-stderr tfplan-match --check plan
	[ "${#lines[@]}" -eq 2 ]
	make_plan '- t.a | {"name":"a"}' '+ t.b | {"name":"b"}'
	tfplan-match --check plan >out
}

@test "--after counts moves that are made as evidence, and does not repeat them" {
	make_plan '= t.s["a"] | {"name":"a"}' '= t.s["b"] | {"name":"b"}' "${FOLLOWERS[@]}"
	finds
	records 't.s[0]' 't.s["b"]' 't.s[1]' 't.s["a"]'
	OPTIONS=(--after moves)
	finds 'p.pw[0] p.pw["b"] index' 'p.pw[1] p.pw["a"] index'
	make_plan '= module.n.t.s | {"name":"a"}' '- module.m.p.x | {"length":1}' '+ module.n.p.x | {"length":2}'
	records module.m module.n
	finds 'module.m.p.x module.n.p.x module length'
}

@test "--collapse writes one record for what moves whole, and only for that" {
	make_plan '- module.a.t.x | {"name":"x"}' '- module.a.t.y['{0,1}'] | {}' '+ module.b.t.x | {"name":"x"}' '+ module.b.t.y['{0,1}'] | {}'
	OPTIONS=(--collapse)
	finds 'module.a module.b module'
	assumes module.a
	make_plan '- module.a.t.x | {"name":"x"}' '- module.a.u.gone | {}' '+ module.b.t.x | {"name":"x"}'
	finds 'module.a.t.x module.b.t.x values'
}

@test "the warning names the table, which shows the nearest candidate" {
	make_plan '- u.a | {"zone":"x","ami":"1"}' '+ u.b | {"zone":"x","ami":"2"}'
	tfplan-match plan 2>message | tfmoves-emit -f text >table
	is message "tfplan-match: warning: 1 old object is left unmatched, and would be destroyed; 'tfmoves-emit -f text' shows which"
	grep -F 'nearest: u.b; changed: ami' table
}

@test "a plain creation is only counted in the table" {
	make_plan "${LEADERS[@]}" '+ u.new | {}'
	tfplan-match plan | tfmoves-emit -f text | tail -n 2 >table
	is table 'move  t.s[1]  ->  t.s["b"]  values' 'total: 2 moves, 1 creation'
}

@test "an object that was deleted outside still occupies its address" {
	tfplan-match "$DATA/plans/deleted-outside/plan.json" >out
	moves_are out 'local_file.f[1] local_file.f[2]' 'local_file.f[2] local_file.f[1]'
	fails 1 'moved blocks cannot say this' tfmoves-emit out
}

@test "a plan that is not complete has no sure pair" {
	make_plan "${LEADERS[@]}"
	jq '.complete = false' plan | tfplan-match >out 2>message
	assumes 't.s[0]' 't.s[1]'
	grep -F 'every pair is assumed' message
}

@test "a forget that has a match is a warning, and a move with --guess" {
	make_plan '- t.a | {"name":"x"} | {"change":{"actions":["forget"]}}' '+ t.b | {"name":"x"}'
	run -1 --separate-stderr tfplan-match --strict plan
	# shellcheck disable=SC2154 # bats sets it
	[[ $stderr == *'forgets 1 object'*--guess* ]]
	finds
	OPTIONS=(--guess)
	finds 't.a t.b values'
	assumes t.a
}

@test "a follower that is replaced and left behind is unmatched" {
	make_plan '~ t.s[0] | {"id":"id-aaaaaa","name":"a"} | {"id":"id-aaaaaa","name":"b"}' '~ t.s[1] | {"id":"id-bbbbbb","name":"b"} | {"id":"id-bbbbbb","name":"a"}' \
		'! u.f[0] | {"size":1} | {"size":3}' '! u.f[1] | {"size":2} | {"size":4}'
	run -1 tfplan-match --strict plan
	tfplan-match plan >out
	jq_is 'select(.action == "unmatched") | .from // empty' out 'u.f[0]' 'u.f[1]'
}

@test "an object that is parked in doubt is unmatched too" {
	make_plan '! t.s[0] | {"size":1} | {"name":"b"}' '- t.s[1] | {"name":"b"}' '+ t.other | {"size":2}'
	tfplan-match plan >out
	jq_is 'select(.from == "t.s[0]") | .why // .action' out parked unmatched
}

@test "blocks are refused where the source is still declared, even with no instance" {
	make_plan '- t.a | {"name":"x"}' '+ t.b | {"name":"x"}'
	configured 't.a name' 't.b name'
	tfplan-match plan >out
	fails 1 'the configuration still has t.a' tfmoves-emit out
	tfmoves-emit -f sh out >script
}

@test "--exact does not let a number make a pair sure" {
	make_plan '- t.a[0] | {"router":"edge","asn":101}' '- t.a[1] | {"router":"edge","asn":777}' \
		'+ t.b[0] | {"router":"edge","asn":777}' '+ t.b[1] | {"router":"edge","asn":222}'
	configured 't.b router' 't.b asn'
	OPTIONS=(--exact)
	finds 't.a[1] t.b[0] values'
	assumes 't.a[1]'
}

@test "--ignore takes an index however it is spelled, and warns if it names nothing" {
	make_plan '- t.a | {"host":"x","disk":[{"size":1}],"by":{"0":1}}' '+ t.b | {"host":"x","disk":[{"size":2}],"by":{"0":2}}'
	for path in 'disk[0].size' disk.0.size 'disk.*.size' disk.size; do
		OPTIONS=(--exact --ignore "$path" --ignore by.0)
		finds 't.a t.b values'
	done
	tfplan-match --ignore disks.size --ignore u:host --ignore host plan 2>message >out
	grep -o "'.*' names nothing" message >named
	is named "'disks.size' names nothing" "'u:host' names nothing"
}
