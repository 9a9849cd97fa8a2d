#!/usr/bin/env bats
# tfstate-rekey --moves, and the checks on every set of moves.

load helpers

@test "moves act at once, so a cycle works" {
	make_state 't.a[0]' 't.a[1]' 't.a[2]' >state
	records 't.a[0]' 't.a[1]' 't.a[1]' 't.a[2]' 't.a[2]' 't.a[0]'
	tfstate-rekey -m moves state >new
	jq_is '.resources[].instances[] | [.index_key, .attributes.id]' new \
		'[0,"id-2"]' '[1,"id-0"]' '[2,"id-1"]'
}

@test "a record moves a whole resource, a module instance or a whole call" {
	make_state 't.a[0]' 't.a[1]' 'module.m[0].t.x' 'module.m[0].module.n.t.y' \
		'module.c["p"].t.z' 'module.c["q"].t.z' >state
	records t.a module.k.t.b 'module.m[0]' 'module.m["x"]' module.c module.d
	tfstate-rekey -n -m moves state >out
	moves_are out 't.a[0] module.k.t.b[0]' 't.a[1] module.k.t.b[1]' \
		'module.c["p"].t.z module.d["p"].t.z' 'module.c["q"].t.z module.d["q"].t.z' \
		'module.m[0].t.x module.m["x"].t.x' 'module.m[0].module.n.t.y module.m["x"].module.n.t.y'
}

@test "a record inside a moving module may use its old name or its new one" {
	make_state module.a.t.w module.a.t.x module.a.t.y module.a.t.z >state
	records module.a module.b module.a.t.x module.a.t.x2 module.a.t.y module.b.t.y2 module.a.t.z t.z
	tfstate-rekey -n -m moves state >out
	moves_are out 'module.a.t.w module.b.t.w' 'module.a.t.x module.b.t.x2' \
		'module.a.t.y module.b.t.y2' 'module.a.t.z t.z'
}

@test "edited address records are moves" {
	make_state 'module.m[0].t.a[0] | {"name":"cafe\u0301"}' 't.b' >state
	tfaddr-parse -a state |
		jq -c 'if .name == "a" then .key = .attributes.name | .name = "c" | .module[0].key = "k" else . end' >moves
	tfstate-rekey -n -m moves state >out
	moves_are out 'module.m[0].t.a[0] module.m["k"].t.c["café"]'
}

@test "a key that jq made null is an error" {
	make_state 'module.m[0].t.a[0]' >state
	for edit in '.key = .attributes.nope' '.module[0].key = null' 'del(.key)'; do
		tfaddr-parse -a state | jq -c "$edit" >moves
		fails 2 'became null' tfstate-rekey -m moves state
	done
}

@test "other actions are passed over, but a move needs both ends" {
	make_state t.a t.b >state
	echo '{"action":"remove","from":"t.b","to":null} {"action":"state"} {"from":"t.a","to":"t.c"}' >moves
	tfstate-rekey -n -m moves state >out
	moves_are out 't.a t.c'
	for record in '{"from":"t.a"}' '{"action":"move","from":"t.a","to":null}' '{"address":"t.a"}' '{}'; do
		fails 2 'needs both' tfstate-rekey -m - state <<<"$record"
	done
}

@test "an NFD key is listed as stored, and can still be named" {
	make_state 't.a["cafe\u0301"]' >state
	records 't.a["café"]' 't.a["café"]'
	tfstate-rekey -m moves state >new
	jq_is '.resources[0].instances[0].index_key | explode' new '[99,97,102,233]'
}

refused() {
	local text=$1
	shift
	records "$@"
	fails 1 "$text" tfstate-rekey -m moves state
	fails 1 "$text" tfstate-rekey -n -m moves state
}

@test "unsafe sets of moves are refused" {
	make_state 't.a[0]' 't.a[1]' t.b module.m.t.x module.n.t.y \
		t.west 't.other | {} | {"resource":{"provider":"provider[\"x/y/other\"]"}}' >state
	refused 't.a[0] and t.a[1] would both become t.c' 't.a[0]' t.c 't.a[1]' t.c
	refused 't.a[1], which is occupied' 't.a[0]' 't.a[1]'
	refused 'module.n, which is occupied' module.m module.n
	refused 'would both become module.o' module.m module.o module.n module.o
	refused 'two targets' t.b t.c t.b t.d
	refused 'two targets' t.a t.c 't.a[0]' 't.d[0]'
	refused 'changes its type' t.b u.b
	refused 'changes its mode' t.b data.t.b
	refused 'a module moves only to a module' t.b module.b
	refused 'has keys' t.a 't.c[0]'
	refused 'different provider configurations' t.other 't.a[2]'
	refused 'not in the state (the nearest is t.west)' t.wets t.c
	refused '2^53' t.b 't.b[9007199254740993]'
}

@test "--missing-ok lets a source be absent" {
	make_state t.a >state
	records t.gone t.b
	tfstate-rekey --missing-ok -m moves t.nothing --by id state >new
	cmp state new
}

@test "twenty offenders are listed, and the rest counted" {
	make_state t.a\[{0..25}\] >state
	fails 1 'and 5 more (25 in all)' tfstate-rekey t.a --to 't.b["x"]' state
	run -0 grep -c 'would both become' message
	[ "$output" = 20 ]
}

@test "mixed kinds of key get a warning" {
	make_state 't.a[0]' 't.a[1]' 'module.m[0].t.x' 'module.m[1].t.x' >state
	records 't.a[0]' 't.a["x"]' 'module.m[0]' 'module.m["x"]'
	tfstate-rekey -m moves state >new 2>message
	grep -F 'warning: t.a is left with mixed kinds' message
	grep -F 'warning: module.m is left with mixed kinds' message
}

@test "tfstate-rekey and tfmoves-emit agree on a move inside a moving module" {
	make_state module.a.t.w module.a.module.n.t.x >state
	# OUTER-TARGET INNER-TARGET WHERE-IT-ENDS
	while read -r outer inner final; do
		records module.a "$outer" module.a.module.n.t.x "$inner"
		tfstate-rekey -n -m moves state >out
		moves_are out "module.a.t.w $outer.t.w" "module.a.module.n.t.x $final"
		tfmoves-emit -f sh moves >script
		tfmoves-emit -f sh --reverse moves >undo
		grep -F "state mv '$final' " undo
	done <<-'EOF'
		module.b module.c.t.x module.c.t.x
		module.b module.a["k"].t.x module.a["k"].t.x
		module.b module.a.module.n.t.y module.b.module.n.t.y
		module.b module.b.t.y module.b.t.y
		module.a.module.n module.a.module.n.t.y module.a.module.n.module.n.t.y
	EOF
	tfstate-rekey -n module.a --to module.b module.a.module.n.t.x --to module.c.t.x state >out
	moves_are out 'module.a.t.w module.b.t.w' 'module.a.module.n.t.x module.c.t.x'
}

@test "two aliases of one provider merge only as records, with a warning" {
	make_state 't.east | {} | {"resource":{"provider":"provider[\"x/y/z\"].east"}}' \
		't.west | {} | {"resource":{"provider":"provider[\"x/y/z\"].west"}}' >state
	tfstate-rekey -n 't.*' --to 't.all["{1}"]' state >out 2>message
	moves_are out 't.east t.all["east"]' 't.west t.all["west"]'
	grep -F 'warning: t.east and t.west have different provider configurations' message
	fails 1 'pipe -n into tfmoves-emit' tfstate-rekey 't.*' --to 't.all["{1}"]' state
}

@test "an action in another letter case is that action, and an unknown one is named" {
	make_state t.a t.b >state
	echo '{"action":"Move","from":"t.a","to":"t.c"} {"action":"REMOVE","from":"t.b"}' >moves
	tfstate-rekey -n -m moves state >out 2>message
	moves_are out 't.a t.c'
	is message
	echo '{"action":"mv","from":"t.b","to":"t.d"}' | tee unknown >>moves
	tfstate-rekey -n -m moves state >out 2>message
	moves_are out 't.a t.c'
	grep -F 'warning: records with the unknown action "mv"' message
	fails 2 'the action "mv" is unknown' tfstate-rekey -m unknown state
	fails 2 'the action "mv" is unknown' tfmoves-emit unknown
	tfstate-rekey -m unknown t.a --to t.c state >new
}

@test "no records at all is no failure, and the warning does not say that it is" {
	make_state t.a >state
	tfstate-diff state state | tfstate-rekey -m - state >new 2>message
	cmp state new
	is message 'tfstate-rekey: warning: standard input has no records, so nothing moves; if you expected some, check the command that wrote it'
}
