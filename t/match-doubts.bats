#!/usr/bin/env bats
# Each doubt of tfplan-match, beside a plan to which it does not apply.
# shellcheck disable=SC2034 # finds reads OPTIONS

load helpers
load plans

SERVERS=('- t.s[0] | {"id":"server-0","name":"a"}' '- t.s[1] | {"id":"server-1","name":"b"}' '+ t.s["a"] | {"name":"a"}' '+ t.s["b"] | {"name":"b"}')
DISKS=('- u.d[0] | {"on":"server-0"}' '- u.d[1] | {"on":"server-1"}' '+ u.d["'{a,b}'"] | {}')

# doubt_of FROM [SENTENCE]: the object moves, and has that doubt or none. The manual has the sentence too.
doubt_of() {
	tfplan-match "${OPTIONS[@]}" plan >out
	jq --arg from "$1" 'select(.action == "move" and .from == $from)' out >move
	jq_is '[.assumed, .doubt]' move "$([ $# -eq 1 ] && echo '[null,null]' || echo "[true,\"$2\"]")"
	[ $# -eq 1 ] || grep -F "$2" "$ROOT/man/tfplan-match.1"
}

edit_plan() {
	jq "$1" plan >.plan
	mv .plan plan
}

@test "the plan leaves objects out" {
	make_plan "${SERVERS[@]}"
	doubt_of 't.s[0]'
	edit_plan '.complete = false'
	doubt_of 't.s[0]' 'The plan leaves objects out.'
}

@test "the plan forgets the old object" {
	OPTIONS=(--guess)
	make_plan '- t.a | {"name":"x"}' '+ t.b | {"name":"x"}'
	doubt_of t.a
	edit_plan '.resource_changes[0].change.actions = ["forget"]'
	doubt_of t.a 'The plan forgets the old object.'
}

@test "only a guess speaks for it" {
	make_plan '- t.l[0] | {"path":"/a"}' '- t.l[1] | {"path":"/b"}' '+ t.l["a"] | {"path":"/a"}' '+ t.l["b"] | {"path":"/b"}'
	doubt_of 't.l[0]'
	make_plan '- t.l[0] | {"port":80}' '- t.l[1] | {"port":81}' '+ t.l["a"] | {"port":80}' '+ t.l["b"] | {"port":81}'
	doubt_of 't.l[0]' 'Only a guess speaks for it.'
}

@test "it follows from no pair that is sure" {
	make_plan "${SERVERS[@]}" "${DISKS[@]}"
	configured 't.s name' 'u.d on t.s each.key'
	doubt_of 'u.d[0]'
	edit_plan '.resource_changes[0].change.before.size = 1 | .resource_changes[2].change.after.size = 2'
	doubt_of 'u.d[0]' 'It follows from no pair that is sure.'
	doubt_of 'u.d[1]'
}

@test "another object fits nearly as well" {
	make_plan '- t.a | {"name":"x"}' '+ module.m.t.a | {"name":"x"}'
	doubt_of t.a
	make_plan '- t.a | {"name":"x"}' '+ module.m.t.'{a,b}' | {"name":"x"}'
	doubt_of t.a 'Another object fits nearly as well.'
}

@test "a known value differs" {
	make_plan '- t.a | {"name":"x","size":1}' '+ t.b | {"name":"x","size":2}'
	doubt_of t.a 'A known value differs.'
	OPTIONS=(--ignore size)
	doubt_of t.a
}

@test "one of its references may lead elsewhere" {
	make_plan "${SERVERS[@]}" '- u.d[0] | {"on":"server-0","to":"server-1"}' '- u.d[1] | {"on":"server-1","to":"server-1"}' '+ u.d["'{a,b}'"] | {}'
	configured 't.s name' 'u.d on t.s each.key' 'u.d to t.s["b"]'
	doubt_of 'u.d[0]'
	configured 't.s name' 'u.d on t.s each.key' 'u.d to t.s local.next each.key'
	doubt_of 'u.d[0]' 'One of its references may lead elsewhere.'
}

@test "its key becomes another word" {
	make_plan '- t.a["web"] | {"name":"x"}' '+ t.a["eu-web"] | {"name":"x"}'
	doubt_of 't.a["web"]'
	make_plan '- t.a["web"] | {"name":"x"}' '+ t.a["api"] | {"name":"x"}'
	doubt_of 't.a["web"]' 'Its key becomes another word.'
}

@test "something near it is added, lost or changed" {
	make_plan '- t.l[0] | {"path":"/a"}' '+ t.l["a"] | {"path":"/a"}' '+ u.other | {}'
	doubt_of 't.l[0]'
	make_plan '- t.l[0] | {"path":"/a"}' '+ t.l["a"] | {"path":"/a"}' '+ t.other | {"path":"/b"}'
	doubt_of 't.l[0]' 'Something near it is added, lost or changed.'
}

@test "it is tied to another index than its own" {
	listeners_hold() {
		make_plan "${SERVERS[@]}" '- u.l[0] | {"path":"/a","on":"server-'"$1"'"}' '- u.l[1] | {"path":"/b","on":"server-'"$2"'"}' \
			'+ u.l["x"] | {"path":"/a"}' '+ u.l["y"] | {"path":"/b"}'
		configured 't.s name' 'u.l path'
	}
	listeners_hold 0 1
	doubt_of 'u.l[0]'
	listeners_hold 1 0
	doubt_of 'u.l[0]' 'It is tied to another index than its own.'
}

@test "a generated value may have been replaced, and not moved" {
	password_becomes() {
		make_plan '- p.db | {"id":"none","secret":"long-secret-1"}' "+ p.$1 | {} | {\"change\":{\"after_unknown\":{\"secret\":true}}}" \
			'~ t.s | {"name":"a","pw":"long-secret-1"} | {"name":"a"} | {"change":{"after_unknown":{"pw":true}}}'
		configured 't.s name' "t.s pw p.${1%[*}.secret" "p.${1%[*} length"
	}
	password_becomes 'db["main"]'
	doubt_of p.db
	password_becomes db_v2
	doubt_of p.db 'A generated value may have been replaced, and not moved.'
}

@test "its address loses a word" {
	make_plan '- t.cacheAuth | {"path":"/a"}' '+ t.caches_auth_rule | {"path":"/a"}'
	doubt_of t.cacheAuth
	make_plan '- t.cacheAuth | {"path":"/a"}' '+ t.cache_rule | {"path":"/a"}'
	doubt_of t.cacheAuth 'Its address loses a word.'
}

@test "the table, the report and the comment have the doubt, as text" {
	make_plan '- t.a | {"name":"x","size":1}' '+ t.b | {"name":"x","size":2}'
	tfplan-match plan >records
	tfmoves-emit -f text records | head -n 1 >out
	is out 'move  t.a  ->  t.b  name, assumed; changed: size. A known value differs.'
	tfmoves-emit records | head -n 1 >out
	is out '# Assumed: it keeps its name. A known value differs.'
	jq -c '., .doubt = "<b>\n|"' records | tfmoves-emit -f markdown | tail -n 2 >out
	# shellcheck disable=SC2016 # Markdown
	is out '| `t.a` | `t.b` | it keeps its name; changed: `size`. A known value differs. |' \
		'| `t.a` | `t.b` | it keeps its name; changed: `size`. `<b>\u000a\|` |'
}

@test "another name, home or provider is another object, even with --guess" {
	OPTIONS=(--guess)
	make_plan '- s.a | {"name":"x"}' '+ s.b | {"name":"y"}' \
		'- t.a | {"name":"www","zone_id":"Z1"}' '+ t.b | {"name":"www","zone_id":"Z2"}' \
		'- u.a | {"name":"db","region":"eu"}' '+ u.b | {"name":"db","region":"ap"}' \
		'- v.a | {"name":"x"} | {"provider_name":"one"}' '+ v.b | {"name":"x"} | {"provider_name":"two"}' \
		'- w.a | {"id":"x/logs","thing":"logs","size":1}' '+ w.b | {"thing":"logs","size":2}'
	finds 'w.a w.b name size'
}
