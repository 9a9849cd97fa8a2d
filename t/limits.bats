#!/usr/bin/env bats
# The stated limits, and inputs far larger than usual within them. The cap on
# time is so loose that only quadratic work could reach it.

load helpers

repeat() {
	printf "%$2s" '' | sed "s/ /$1/g"
}

@test "input past 2 GiB is refused unread" {
	echo "$SECRET" >huge
	dd if=/dev/null of=huge bs=1 seek=$((2 * 1024 * 1024 * 1024 + 1)) 2>/dev/null
	for program in tfaddr-parse tfstate-keys tfplan-match tfmoves-emit; do
		CAP_MIB=64 fails 2 'limit of 2 GiB' $program huge
	done
	CAP_MIB=2600 fails 2 'limit of 2 GiB' tfaddr-parse < <(cat huge)
}

@test "nesting is read to 1,000 levels, and refused past that" {
	nested() {
		make_state 't.a[0] | {"deep":"HERE"}' | sed "s/\"HERE\"/$(repeat [ "$1")\"$2\"$(repeat ] "$1")/"
	}
	nested 994 x >deep
	nested 994 y >other
	capped tfstate-rekey t.a --by id deep >new
	capped tfstate-keys deep >out
	capped tfstate-diff --values other new >out
	jq_is '.changed | length' <(sed 's/,"values".*/}/' out) 1
	nested 995 "$SECRET" >deeper
	fails 2 'limit of 1000 levels' tfstate-rekey t.a --by id deeper
	printf '{"x":%s' "$(repeat [ 1000000)" >deepest
	for program in tfaddr-parse tfplan-match tfmoves-emit; do
		fails 2 'limit of 1000 levels' $program deepest
	done
}

@test "addresses, keys, templates and pad have bounds" {
	make_state "t.a | {\"note\":\"$SECRET\",\"fits\":\"$(repeat x 8192)\",\"long\":\"$(repeat x 8193)\"}" >state
	tfstate-rekey t.a --by fits state >new
	jq_is '.resources[].instances[].index_key | length' new 8192
	fails 1 'limit of 8192 bytes' tfstate-rekey t.a --by long state
	fails 1 'longer than the limit' tfstate-rekey t.a --by "$(repeat '{long}' 9)" state
	fails 2 'limit of 8192 bytes' tfaddr-parse <<<"t.a[\"$SECRET$(repeat x 8192)\"]"
	fails 2 'limit of 65536 bytes' tfaddr-parse <<<"t.$SECRET$(repeat x 65536)"
	fails 2 'limit of 65536 bytes' tfstate-rekey t.a --by "$(repeat x 65537)" state
	fails 2 'limit of 100' tfaddr-parse <<<"$(repeat module.m. 101)t.a"
	fails 2 'limit of 100' tfstate-rekey t.a --by '{id|pad:101}' state
	fails 2 'limit of 99 wildcards' tfstate-rekey "t.$(repeat '*' 100)" --by id state
	fails 2 'limit of 99 groups' tfstate-rekey -E "$(repeat '()' 100)" --by id state
}

@test "a regular expression's work and result have bounds" {
	make_state "t.a[\"$(repeat a 60)!\"] | {\"note\":\"$(repeat a 60)!$SECRET\",\"big\":\"$(repeat x 5000)\"}" >state
	fails 1 'limit of work' tfstate-rekey -E 't\.a\["(a|aa)+"\]' --by id state
	fails 1 'limit of work' tfaddr-parse -E 't\.a\["(a|aa)+"\]' state
	fails 1 'passes the limit' tfstate-rekey t.a --by '{note|s/^(a|aa)+$//}' state
	fails 1 'passes the limit' tfstate-rekey t.a --by "{big|s/x/$(repeat y 100)/g}" state
}

large() {
	python3 "$TOOLS/make_large.py" "$1" "${2:-100000}" >large
}

lines_are() {
	[ "$(wc -l <"$1")" -eq "$2" ]
}

# moves_all RULE...: re-key, find the moves again, and apply and emit those.
moves_all() {
	capped tfstate-rekey "$@" large >new
	capped tfstate-diff --pushable large new >moves
	lines_are moves 100000
	capped tfstate-rekey -m moves large >again
	cmp new again
	capped tfmoves-emit -f sh moves >script
	capped tfstate-keys large >keys
}

@test "one resource with 100,000 instances" {
	large instances
	moves_all t.a --by name
	moves_all t.a --to 't.a[{@index+1}]'
	moves_all t.a --to 't.{name}'
}

@test "100,000 modules" {
	large modules
	moves_all module.m --by t.a.name
	capped tfstate-diff --collapse large new >moves
	capped tfstate-rekey -m moves large >again
	cmp new again
	fails 1 'matches nothing' tfstate-rekey 'module.n[5].t.a' --by id large
}

@test "100,000 identical objects" {
	large identical
	moves_all t.a --to 't.b[{@index}]'
	fails 1 'and 99979 more' tfstate-rekey t.a --by id large
}

@test "a list and a chain of 100,000 dependencies" {
	large dependencies
	moves_all 't.r*' --to 't.s{1}'
	jq_is '.resources[0].instances[0].dependencies | [length, first]' new '[100000,"t.s0"]'
}

@test "100,000 attributes, half of them sensitive" {
	large wide
	capped tfstate-keys large >out
	jq_is '.candidates | length' out 50001
	sed 's/"value\([0-9]\)/"other\1/g' large >new
	capped tfstate-diff --values large new >out
	jq_is '.changed | length' out 100000 100000
}

@test "100,000 modules that are split keep their own dependencies" {
	large siblings 50000
	moves_all 'module.m[*]' --to 'module.m{1}'
	jq_is '[.resources[].instances[].dependencies // [] | length] | add' new 50000
}

@test "10,000 rules, half of them followers" {
	local rules
	large resources 10000
	mapfile -t rules < <(for ((i = 0; i < 10000; i += 2)); do
		printf '%s\n' "t.r$i" --by name "t.r$((i + 1))" --like "t.r$i"
	done)
	moves_all "${rules[@]}"
}

@test "a split that would multiply the dependencies is refused" {
	large two-calls 4000
	CAP_MIB=2048 fails 1 'limit of 10000000 dependencies' tfstate-rekey 'module.m[*]' --to 'module.m{1}' large
}

@test "large plans: twins, followers in modules, and a long slide" {
	large twins-plan 50000
	capped tfplan-match large >out
	lacks '"move"' out
	large followers-plan 50000
	capped tfplan-match --strict large >out
	lines_are out 100000
	large shift-plan 50000
	capped tfplan-match --strict large >out
	lines_are out 50000
}
