#!/usr/bin/env bats
# tfstate-diff --pushable.

load helpers

# unfit TEXT FILTER: `new`, changed by that jq filter, fails with that message.
unfit() {
	jq "$2" new >changed
	run -1 --separate-stderr tfstate-diff --pushable old changed
	# shellcheck disable=SC2154 # bats sets it
	[[ $stderr == *"$1"* ]]
}

renamed() {
	make_state 't.app | {} | {"dependencies":["t.net"]}' t.net t.other >old
	tfstate-rekey t.net --to t.vpc old >new
}

@test "it writes the records of --check, and fails as that does" {
	renamed
	tfstate-diff --pushable old new >out
	is out '{"action":"move","from":"t.net","to":"t.vpc"}'
	unfit 'more than a move' '.resources[0].instances[0].attributes.x = 1'
	unfit 'more than a move' 'del(.resources[1])'
	unfit 'more than a move' '.lineage = "other"'
}

@test "the serial must be one higher, or equal if nothing moved" {
	renamed
	unfit 'rose from 1 to 3' '.serial = 3'
	unfit 'went from 1 to 1' '.serial = 1'
	unfit 'went from 1 to 0' 'del(.serial)'
	tfstate-diff --pushable old old
	jq '.serial = 2' old | tfstate-diff --pushable old
}

@test "an edge that is added, dropped, redirected or left behind fails" {
	renamed
	local list='.resources[0].instances[0].dependencies'
	unfit 't.app has a dependency on t.other, which' "$list += [\"t.other\"]"
	unfit 't.app has lost its dependency on t.vpc' "del($list)"
	unfit 'on t.other, which' "$list = [\"t.other\"]"
	unfit 'on t.net, which' "$list = [\"t.net\"]"
	unfit 't.other has a dependency on t.app' '.resources[1].instances[0].depends_on = ["t.app"]'
	jq "$list += $list" new | tfstate-diff --pushable old >out
}

@test "only an edge that would close a cycle may go, and it must" {
	make_state 't.a | {} | {"dependencies":["t.b","t.x"]}' t.b 't.x | {} | {"dependencies":["t.b"]}' >old
	tfstate-rekey -E 't\.(a|b)' --to 't.m["{1}"]' old >new
	tfstate-diff --pushable old new >out
	unfit 'is in a cycle' '.resources[1].instances[0].dependencies = ["t.m"]'
	unfit 'is in a cycle' '.resources[0].instances[0].dependencies += ["t.m"]'
	unfit 'has lost' 'del(.resources[0].instances[0].dependencies)'
}

@test "depends_on is checked too, in a state of 0.11 or 0.12" {
	make_state 't.app | {} | {"depends_on":["module.m.out","t.db[1]","t.db[7]","t.gone","t.net"]}' 't.db['{0,1}']' t.net \
		'module.m.t.x | {} | {"depends_on":["t.y"]}' module.m.t.y >old
	tfstate-rekey t.db --keys p,q t.net --to module.k.t.net module.m --to module.n module.m.t.y --to t.y old >new
	tfstate-diff --pushable old new >out
	unfit 'on t.db["p"], which' '.resources[0].instances[0].depends_on |= map(sub("q"; "p"))'
	unfit 'lost its dependency on module.k' '.resources[0].instances[0].depends_on -= ["module.k"]'
	tfstate-rekey -E '(null_resource.*)' --to 'module.away.{1}' "$STATES/v0.11-format3.tfstate" |
		tfstate-diff --pushable "$STATES/v0.11-format3.tfstate" >out
}

@test "identical objects pass however they were paired" {
	local lines=() name
	for name in a b; do
		lines+=("module.$name.t.net" "module.$name.t.app | {} | {\"dependencies\":[\"module.$name.data.t.region\"]}"
			"module.$name.data.t.region | {\"id\":\"-\"} | {\"dependencies\":[\"module.$name.t.net\"]}")
	done
	make_state "${lines[@]}" >old
	tfstate-rekey module.a --to module.b module.b --to module.c old >new
	tfstate-diff --pushable old new >out
	unfit 'has lost' 'del(.resources[0].instances[0].dependencies)'
	unfit 'module.b.t.app has a dependency' '.resources[1].instances[0].dependencies += ["module.c.data.t.region"]'
}

@test "every real state passes after its modules and resources are renamed" {
	for state in "$CASES"/*/before.tfstate; do
		tfstate-rekey --missing-ok 'module.*' --to 'module.new_{1}' '*.*' --to '{1}.new_{2}' "$state" |
			tfstate-diff --pushable "$state" >out
		[ -s out ]
	done
}

@test "an edge between identical objects passes, and so does a move under a sibling" {
	make_state 'module.a.data.d.me | {"id":"same"}' 'module.b.data.d.me | {"id":"same"} | {"dependencies":["module.a.data.d.me"]}' >old
	tfstate-rekey module.a --to module.z module.b --to module.y old | tfstate-diff --pushable old >out
	# Identical objects are paired in order, which is not how these went.
	is out '{"action":"move","from":"module.a.data.d.me","to":"module.y.data.d.me"}' \
		'{"action":"move","from":"module.b.data.d.me","to":"module.z.data.d.me"}'
	make_state 'module.a['{0,1}'].t.x' 't.r | {} | {"dependencies":["module.a.ephemeral.e.e"]}' >old
	tfstate-rekey 'module.a[0]' --to 'module.a[1].module.c' old | tfstate-diff --pushable old >out
	is out '{"action":"move","from":"module.a[0].t.x","to":"module.a[1].module.c.t.x"}'
}

@test "a state gets the same verdict by itself as beside another" {
	make_state module.a.t.x module.a.module.empty.t.y 't.r | {} | {"dependencies":["module.a.module.empty.t.y"]}' |
		jq '(.resources[] | select(.name == "y")).instances = []' >old
	make_state 't.other | {"id":"other"}' >other
	tfstate-rekey module.a --to module.b ./old >new
	tfstate-diff --pushable old new >out
	is out '{"action":"move","from":"module.a.t.x","to":"module.b.t.x"}'
	tfstate-diff --pushable --old app=old --new app=new --old other=other --new other=other >out
	jq_is '[.action, .state, .from, .to] | join(" ")' out 'move app module.a.t.x module.b.t.x'
}

@test "a dependency on a forgotten module may stay when the module around that moves" {
	make_state module.a.t.x module.a.module.db.t.y \
		't.r | {} | {"dependencies":["module.a.module.db.t.y","module.a.t.none"]}' >old
	tfstate-rekey module.a --to module.b module.a.module.db --forget ./old >new
	jq_is '.resources[0].instances[0].dependencies' new '["module.a.module.db.t.y","module.b.t.none"]'
	tfstate-diff --pushable --forget module.a.module.db old new >out
	local edit
	for edit in 's/module.a.module.db/module.c.module.db/' 's/module.b.t.none/module.a.t.none/'; do
		sed "$edit" new >changed
		run -1 --separate-stderr tfstate-diff --pushable --forget module.a.module.db old changed
		[[ $stderr == *'which the moves do not explain'* ]]
	done
}
