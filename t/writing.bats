#!/usr/bin/env bats
# What tfstate-rekey changes in a state, and all that it leaves alone.

load helpers

@test "when nothing moves, the output is the input" {
	for state in "$STATES"/*.tfstate "$CASES"/*/*.tfstate; do
		case ${state##*/} in *encrypted* | *stub*) continue ;; esac
		tfstate-rekey --missing-ok no.such --by id "$state" >out
		cmp "$state" out
	done
}

@test "there and back restores every byte of each real state" {
	for name in awkward-keys tofu-awkward-keys big-numbers deposed tainted sensitive \
		check-results tofu-compact tofu-provider-for-each provider-alias; do
		tfstate-rekey --keep-serial -E '(.*)' --to 'module.away.{1}' "$STATES/$name.tfstate" >away
		run -1 cmp -s "$STATES/$name.tfstate" away
		tfstate-diff --check "$STATES/$name.tfstate" away >/dev/null
		tfstate-rekey --keep-serial -E 'module\.away\.(.*)' --to '{1}' away >back
		cmp "$STATES/$name.tfstate" back
	done
}

@test "only the keys and the serial change, in either layout" {
	tfstate-rekey terraform_data.a --keys x,y "$STATES/tofu-compact.tfstate" >actual
	sed 's/"index_key":0/"index_key":"x"/; s/"index_key":1/"index_key":"y"/; s/"serial":1/"serial":2/' \
		"$STATES/tofu-compact.tfstate" >expected
	cmp expected actual
	tfstate-rekey terraform_data.web --keys x,y "$STATES/deposed.tfstate" >actual
	sed 's/"index_key": 0/"index_key": "x"/; s/"index_key": 1/"index_key": "y"/; s/"serial": 3/"serial": 4/' \
		"$STATES/deposed.tfstate" >expected
	cmp expected actual
}

@test "new keys are spelled as Terraform spells them" {
	jq -c '[.resources[] | select(.name == "k") | .instances[].index_key]' "$STATES/awkward-keys.tfstate" >keys
	tfstate-rekey --keep-serial terraform_data.k --to 'terraform_data.k[{@n}]' \
		module.m --to 'module.m[{@n}]' "$STATES/awkward-keys.tfstate" >counted
	tfstate-rekey --keep-serial terraform_data.k --keys "$(cat keys)" module.m --keys "$(cat keys)" counted >back
	cmp "$STATES/awkward-keys.tfstate" back
}

@test "unknown fields survive at every level, through a split and a merge" {
	make_state 't.a[0] | {} | {"later":[1],"resource":{"note":"a"}}' 't.a[1]' \
		't.b | {} | {"resource":{"other":"b"}}' | jq '.future = {"x":1}' >state
	tfstate-rekey 't.a[0]' --to 't.c[0]' t.b --to 't.c[1]' state >new
	jq_is '.future, (.resources[] | [.name, .note, .other, .instances[0].later])' new \
		'{"x":1}' '["a","a",null,null]' '["c","a","b",[1]]'
	make_state 't.a | {} | {"resource":{"note":"a"}}' 't.b | {} | {"resource":{"note":"b"}}' >state
	fails 1 'differ in a field' tfstate-rekey 't.*' --to 't.c["{1}"]' state
}

@test "an entry without instances follows its module, or yields its place" {
	make_state module.m.t.a module.m.t.empty t.b t.free |
		jq '(.resources[] | select(.name == "empty" or .name == "free") | .instances) = []' >state
	tfstate-rekey module.m --to module.n t.b --to t.free state >new
	jq_is '.resources[] | [.module, .name, (.instances | length)]' new \
		'[null,"free",1]' '["module.n","a",1]' '["module.n","empty",0]'
}

@test "two entries for one resource are one resource" {
	make_state 't.a[0]' 't.b[1]' | jq '.resources[1].name = "a"' >state
	tfstate-rekey t.a --keys y,x state >new
	jq_is '.resources[] | [.instances[].attributes.id]' new '["id-1","id-0"]'
}

dependencies_are() {
	# shellcheck disable=SC2016 # a variable of jq
	jq_is '.resources[] | .name as $name | .instances[] | [$name, .dependencies // .depends_on]' "$@"
}

@test "dependencies follow a rename and a split, and the rest stay" {
	make_state 't.app | {} | {"dependencies":["module.m.t.x","t.gone","t.net"]}' \
		't.other | {} | {"dependencies":["t.z","t.app","t.z"]}' \
		't.net[0]' 't.net[1]' 't.net[2]' 'module.m[0].t.x' >state
	tfstate-rekey 't.net[0]' --to t.a 't.net[1]' --to t.b module.m --to module.n state >new
	dependencies_are new '["a",null]' '["app",["module.n.t.x","t.a","t.b","t.gone","t.net"]]' \
		'["b",null]' '["net",null]' '["other",["t.z","t.app","t.z"]]' '["x",null]'
}

@test "a merge leaves no self-dependency" {
	make_state 't.a | {} | {"dependencies":["t.b"]}' t.b >state
	tfstate-rekey 't.*' --to 't.all["{1}"]' state >new 2>message
	dependencies_are new '["all",null]' '["all",null]'
	is message
}

@test "an edge that would close a cycle is dropped, with a warning" {
	make_state 't.a | {} | {"dependencies":["t.b","t.x"]}' t.b 't.x | {} | {"dependencies":["t.b"]}' >state
	tfstate-rekey -E 't\.(a|b)' --to 't.m["{1}"]' state >new 2>message
	dependencies_are new '["m",["t.x"]]' '["m",null]' '["x",null]'
	grep -F 'dropped the dependency of t.x on t.m' message
}

@test "merged modules keep the order within them, whatever the names" {
	for user in app web; do
		make_state module.a.t.net "module.a.t.$user | {} | {\"dependencies\":[\"module.a.t.net\"]}" \
			"module.b.t.net | {} | {\"dependencies\":[\"module.a.t.$user\"]}" \
			"module.b.t.$user | {} | {\"dependencies\":[\"module.b.t.net\"]}" >state
		tfstate-rekey 'module.*' --to 'module.m["{1}"]' state >new
		jq_is '[.resources[] | [.name == "net", .instances[].dependencies]] | unique[]' new \
			'[false,["module.m.t.net"]]' '[true,null]'
	done
}

@test "a move onto a stale dependency closes no cycle either" {
	make_state 't.a | {} | {"dependencies":["t.old"]}' >state
	tfstate-rekey t.a --to t.old state >new
	dependencies_are new '["old",null]'
}

@test "depends_on stays relative to its module" {
	make_state 't.app | {} | {"depends_on":["module.m.out","t.db[1]","t.net"]}' 't.db[0]' 't.db[1]' t.net \
		'module.m.t.x | {} | {"depends_on":["t.y"]}' module.m.t.y >state
	tfstate-rekey t.db --keys p,q t.net --to module.k.t.net module.m --to module.n state >new
	dependencies_are new '["app",["module.k","module.n","t.db[\"q\"]"]]' '["db",null]' '["db",null]' \
		'["net",null]' '["x",["t.y"]]' '["y",null]'
	tfstate-rekey module.m.t.y --to t.y state >new 2>message
	grep -F 'dropped the depends_on of module.m.t.x on t.y' message
}

@test "each follows the keys in a state of 0.12, and is not added to later ones" {
	tfstate-rekey null_resource.list --keys a,b null_resource.single --to 'null_resource.single[0]' \
		'null_resource.map["a"]' --to null_resource.one "$STATES/v0.12-each.tfstate" >new
	jq_is '.resources[] | select(.mode == "managed") | [.name, .each]' new \
		'["list","map"]' '["map","map"]' '["one",null]' '["single","list"]' '["inner",null]'
	tfstate-rekey terraform_data.a --keys a,b "$STATES/tofu-compact.tfstate" >new
	lacks '"each"' new
}

@test "a provider address follows its module, without the key" {
	local new='module.b.provider["registry.terraform.io/hashicorp/null"].inner'
	tfstate-rekey module.a --to 'module.b["x"]' "$STATES/provider-in-module.tfstate" >new
	jq_is '.resources[].provider' new "$new"
	tfstate-diff --check "$STATES/provider-in-module.tfstate" new >moves
	tfstate-rekey -m moves "$STATES/provider-in-module.tfstate" >again
	cmp new again
}

@test "a provider address stays when its module does" {
	local more='{"resource":{"provider":"module.a.provider[\"x/y/z\"]"}}'
	make_state "module.a.t.x | {} | $more" "module.a.t.y | {} | $more" >state
	tfstate-rekey module.a.t.x --to module.b.t.x state >new
	jq_is '[.resources[].provider] | unique[]' new 'module.a.provider["x/y/z"]'
}

@test "a provider address stays when all in its module goes further in" {
	make_state 'module.a.t.x | {} | {"resource":{"provider":"module.a.provider.p"}}' >state
	tfstate-rekey module.a.t.x --to module.a.module.c.t.x state >new
	jq_is '.resources[].provider' new module.a.provider.p
}

@test "OpenTofu's instances keep their own providers" {
	tfstate-rekey 'module.m.null_resource.r' --to 'null_resource.r["third"]' \
		"$STATES/tofu-provider-for-each.tfstate" >new
	jq_is '.resources[] | [.provider, (.instances[].provider | split("by_region")[1] | fromjson[0])]' new \
		'[null,"east","east","west"]'
	make_state 'module.a.t.x | {} | {"provider":"module.a.provider[\"x/y/z\"].p[\"k\"]"}' |
		jq 'del(.resources[].provider)' >state
	tfstate-rekey module.a --to module.b state >new
	jq_is '.resources[].instances[].provider' new 'module.b.provider["x/y/z"].p["k"]'
}

@test "format 3 is upgraded as Terraform 0.12 does it" {
	tfstate-rekey null_resource.bad --to null_resource.worse "$STATES/v0.11-format3.tfstate" >upgraded 2>message
	grep -F 'upgraded the state from format 3' message
	tfstate-rekey --keep-serial null_resource.bad --to null_resource.worse \
		"$STATES/v0.11-pulled-by-0.12.31.tfstate" |
		sed 's/"0.12.31"/"0.11.14"/; s/"serial": 2/"serial": 3/; /^$/d' >expected
	cmp expected upgraded
}

@test "every program reads format 3" {
	for pair in v0.11-format3:v0.11 v0.11-format3-deposed:v0.11-deposed; do
		local old=$STATES/${pair%:*}.tfstate pulled=$STATES/${pair#*:}-pulled-by-1.15.5.tfstate
		for program in tfaddr-parse tfstate-keys; do
			"$program" "$old" >actual
			"$program" "$pulled" >expected
			cmp expected actual
			cat actual >>"$program.out"
		done
		tfstate-diff --exit-code "$old" "$pulled"
		jq 'del(.resources[-1].instances[-1])' "$pulled" >less
		run -1 --separate-stderr tfstate-diff --exit-code "$old" less
		echo "$output" >>tfstate-diff.out
	done
	jq_is .address tfaddr-parse.out data.null_data_source.d null_resource.{bad,many\[{0,1,2}\],one} \
		module.m.null_resource.inner\[{0,1}\] module.m.module.n.null_resource.deep null_resource.r\[{0,1}\]
	jq_is '"\(.select) \(.instances)"' tfstate-keys.out 'null_resource.many 3' 'module.m.null_resource.inner 2' 'null_resource.r 2'
	jq_is '"\(.action) \(.from)"' tfstate-diff.out 'remove module.m.module.n.null_resource.deep' 'update null_resource.r[1]'
}

@test "an edge inside a module instance stays inside it, and one from outside leads to all" {
	local needs='{} | {"dependencies":["module.m.t.a"]}'
	make_state 'module.m['{0,1}'].t.a' "module.m["{0,1}"].t.b | $needs" "module.m[1].module.k.t.c | $needs" "t.d | $needs" >state
	tfstate-rekey 'module.m[0]' --to module.primary 'module.m[1]' --to module.replica state >new
	dependencies_are new '["d",["module.primary.t.a","module.replica.t.a"]]' '["a",null]' '["b",["module.primary.t.a"]]' \
		'["a",null]' '["b",["module.replica.t.a"]]' '["c",["module.replica.t.a"]]'
	tfstate-diff --pushable state new >moves
	tfstate-rekey -m moves state >again
	cmp new again
}

@test "depends_on is not mixed between the instances of a module either" {
	make_state 'module.m['{0,1}'].t.a' "module.m["{0,1}'].t.b | {} | {"depends_on":["t.a"]}' >state
	tfstate-rekey 'module.m[0].t.a' --to 'module.m[0].t.x' 'module.m[1].t.a' --to 'module.m[1].t.y' state >new
	dependencies_are new '["b",["t.x"]]' '["x",null]' '["b",["t.y"]]' '["y",null]'
	tfstate-diff --pushable state new >moves
}

@test "an edge to what is in no state follows its module" {
	local needs='{} | {"dependencies":["module.m.ephemeral.e.pw","module.m.module.empty.ephemeral.e.pw"]}'
	make_state "module.m.t.a | $needs" module.m.t.out "t.b | $needs" >state
	local carried='["module.n.ephemeral.e.pw","module.n.module.empty.ephemeral.e.pw"]'
	tfstate-rekey module.m --to module.n module.m.t.out --to t.out state >new
	dependencies_are new "[\"b\",$carried]" '["out",null]' "[\"a\",$carried]"
	tfstate-diff --pushable state new >moves
	tfstate-rekey 'module.m.t.*' --to 'module.n.t.{1}' state >new
	dependencies_are new "[\"b\",$carried]" "[\"a\",$carried]" '["out",null]'
	tfstate-diff --pushable state new >moves
	sed 's/module.n.ephemeral/module.m.ephemeral/' new >stale
	run -1 tfstate-diff --pushable state stale
}

@test "an edge to a resource with a count of 0 stays in its own module instance" {
	make_state 'module.m['{0,1}'].t.b | {} | {"dependencies":["module.m.t.opt"]}' 'module.m[1].t.opt[0]' >state
	tfstate-rekey 'module.m[0]' --to module.p 'module.m[1]' --to module.q state >new
	dependencies_are new '["b",["module.p.t.opt"]]' '["b",["module.q.t.opt"]]' '["opt",null]'
	tfstate-diff --pushable state new >moves
	tfstate-rekey module.m.t.opt --to module.m.t.extra state >new
	dependencies_are new '["b",["module.m.t.extra"]]' '["b",["module.m.t.extra"]]' '["extra",null]'
	tfstate-diff --pushable state new >moves
}
