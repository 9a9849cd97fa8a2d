#!/usr/bin/env bats
# The rule language of tfstate-rekey.
# shellcheck disable=SC2016 # templates hold dollar signs

load helpers

# gives ARGUMENT... = 'FROM TO'...
gives() {
	local arguments=()
	while [ "$1" != = ]; do
		arguments+=("$1")
		shift
	done
	shift
	tfstate-rekey -n "${arguments[@]}" state >out
	moves_are out "$@"
}

key_is() {
	gives t.a --by "$1" = "t.a[3] t.a[\"$2\"]"
}

@test "paths" {
	make_state 't.a[3] | {"tags":{"Name":"n","k8s.io/x":"k"},"in":[{"cidr":["c"]}],"port":8e1,"on":true,"dyn":{"value":{"x":"d"},"type":["map","string"]}}' >state
	key_is tags.Name n
	key_is .tags.Name n
	key_is 'tags["k8s.io/x"]' k
	key_is 'in[0].cidr[0]' c
	key_is in.0.cidr.0 c
	key_is port 80
	key_is on true
	key_is dyn.x d
	key_is dyn.value.x d
}

@test "placeholders and filters" {
	make_state 't.a[3] | {"name":"Web-Ä.01","zone":"b"}' >state
	key_is '{name}/{zone}' 'Web-Ä.01/b'
	key_is '{@index}-{@index+1}-{@n+1}-{@key}' 3-4-1-3
	key_is '{name|lower}' 'web-ä.01'
	key_is '{name|upper}' 'WEB-Ä.01'
	key_is '{@index|pad:3}' 003
	key_is '{name|s/[-.]/_/}' 'Web_Ä.01'
	key_is '{name|s/[-.]/_/g|lower}' 'web_ä_01'
	key_is '{name|s,^(\w{3}).*(\d),\2/$1\,,}' '1/Web,'
	key_is '{name|s/(?<w>eb).*/\U${w}/}' WEB
	key_is '{{{zone}}}' '{b}'
}

@test "text is read and lowered alike, wherever in it a byte stands" {
	local lines
	# Text is taken eight bytes at a time.
	mapfile -t lines < <(jq -nr '[range(18) as $at | ([range(32; 127)] | implode) + "¢Ä€" | split("")[] |
		("0" * $at // "") + . + ("", "1234567\"89")] | to_entries[] |
		"t.a[\(.key)] | \({tags: {Name: .value, Zone: "b"}} | tojson)"')
	[ "${#lines[@]}" -eq 3528 ]
	make_state "${lines[@]}" >state
	tfstate-rekey t.a --by '{tags.Name|lower}/{@index}' state >new
	jq -r '.resources[].instances[] | "\(.attributes.tags.Name | ascii_downcase)/\(.index_key)"' state |
		sed 's/Ä/ä/' | sort >expected
	jq -r '.resources[].instances[].index_key' new | sort | cmp expected -
}

@test "a bad template or regular expression is placed, before any input is read" {
	fails 2 'column 7: unknown filter' tfstate-rekey t.a --by '{name|lowr}' no-such-file
	fails 2 'column 6: expected | or }' tfstate-rekey t.a --by '{name' no-such-file
	fails 2 'column 2: unknown placeholder' tfstate-rekey t.a --by '{@i}' no-such-file
	fails 2 'column 2: there is no such capture' tfstate-rekey 't.*' --by '{2}' no-such-file
	fails 2 'column 8: bad regular expression' tfstate-rekey t.a --by '{a|s/(x/y/}' no-such-file
	fails 2 'column 8: the regular expression has no such group' tfstate-rekey t.a --by '{a|s/x/$1/}' no-such-file
	fails 2 'never closed' tfstate-rekey t.a --by '{a|s/x}' no-such-file
	fails 2 'unknown escape' tfstate-rekey t.a --by '{a|s/x/\q/}' no-such-file
	fails 2 'closes nothing' tfstate-rekey t.a --by '{a}}' no-such-file
	fails 2 'go in braces' tfstate-rekey t.a --by 'name|lower' no-such-file
	fails 2 'shell ate' tfstate-rekey t.a --by 'tags[Name]' no-such-file
	fails 2 'column 5: bad regular expression' tfstate-rekey -E 't.(a' --by id no-such-file
	fails 2 'column 8: expected a name' tfstate-rekey t.a --to '{name}..b' no-such-file
	fails 2 'starts with a resource' tfstate-rekey module.m --by name no-such-file
	fails 2 'no place for' tfstate-rekey t.a --by id --to 't.b[0]' no-such-file
}

@test "bad usage" {
	fails 2 'nothing to do' tfstate-rekey
	fails 2 'needs a selector' tfstate-rekey --by id
	fails 2 'needs an action' tfstate-rekey t.a t.b --by id
	fails 2 'twice' tfstate-rekey t.a --by id --by name
	fails 2 'two ways' tfstate-rekey t.a --by id --keys a
	fails 2 '--via needs --like' tfstate-rekey t.a --via id
	fails 2 'needs the name' tfstate-rekey -i t.a --by id
	fails 2 'only one of the inputs' tfstate-rekey -m - <<<'{"from":"t.a","to":"t.b"}'
}

@test "an unusable attribute is refused, and usable ones are named" {
	make_state 't.a[0] | {"name":"x","none":null,"tags":{},"same":"s"}' 't.a[1] | {"name":"y","same":"s"}' >state
	fails 1 't.a[1]: nope is missing' tfstate-rekey t.a --by nope state
	grep -F "these would work: --by 'name', --by 'id'" message
	fails 1 't.a[0]: none is null' tfstate-rekey t.a --by none state
	fails 1 't.a[0]: tags is a list or a map' tfstate-rekey t.a --by tags state
	fails 1 "these would work: --by 'name'" tfstate-rekey t.a --by same state
	fails 1 "'t.b' matches nothing (the nearest is t.a)" tfstate-rekey t.b --by name state
}

@test "a secret never becomes a key: marked, copied, or known by its name" {
	for path in input.auth.password 'input.env["B.key"]' 'input.tokens[1]' 'input.value.tokens[1]' 'output.tokens[1]'; do
		fails 1 'is sensitive' tfstate-rekey terraform_data.db --by "$path" "$STATES/sensitive.tfstate"
		lacks not-a-secret message
	done
	fails 1 'is sensitive' tfstate-rekey random_password.p --to 'random_password.p["{result}"]' \
		"$STATES/v1.5-unmarked-secret.tfstate"
	cp "$STATES/sensitive.tfstate" state
	gives terraform_data.db --by 'input.tokens[0]' = 'terraform_data.db terraform_data.db["public"]'
}

@test "--keys" {
	make_state 't.a[0]' 't.a[1]' t.b >state
	gives t.a --keys 'x, y z' t.b --keys only = 't.a[0] t.a["x"]' 't.a[1] t.a["y z"]' 't.b t.b["only"]'
	gives t.a --keys '["a,b", 7]' = 't.a[0] t.a["a,b"]' 't.a[1] t.a["7"]'
	fails 1 'too few' tfstate-rekey t.a --keys x state
	fails 1 'too many' tfstate-rekey t.a --keys x,y,z state
	fails 1 'would both become' tfstate-rekey t.a --keys x,x state
	fails 2 'expected a key' tfstate-rekey t.a --keys x, state
	fails 2 'not a string' tfstate-rekey t.a --keys '[null]' state
	fails 2 'missing list' tfstate-rekey t.b --keys null state
}

@test "a second run changes nothing, though node-10 sorts before node-2" {
	make_state t.a\[{0..11}\] >state
	for template in 'node-{@n}' 'node-{@index}'; do
		tfstate-rekey t.a --by "$template" state >once
		jq_is '.resources[].instances[].index_key' once node-{0,1,10,11,{2..9}}
		jq_is '.resources[].instances[].attributes.id' once id-{0,1,10,11,{2..9}}
		tfstate-rekey t.a --by "$template" once >twice
		cmp once twice
	done
}

@test "{@n} counts within each resource and each rest of the template" {
	make_state 'module.m[0].t.a[4] | {"r":"x"}' 'module.m[0].t.a[5] | {"r":"y"}' \
		'module.m[0].t.a[10] | {"r":"x"}' 'module.m[1].t.a[0] | {"r":"x"}' >state
	gives module.m.t.a --by '{r}{@n}' = 'module.m[0].t.a[4] module.m[0].t.a["x0"]' \
		'module.m[0].t.a[5] module.m[0].t.a["y0"]' 'module.m[0].t.a[10] module.m[0].t.a["x1"]' \
		'module.m[1].t.a[0] module.m[1].t.a["x0"]'
}

@test "--to renames, merges, splits and goes back to count" {
	make_state 't.a["p"] | {"role":"web"}' 't.a["q"] | {"role":"db"}' 't.b[0] | {"role":"x"}' >state
	gives t.a --to t.c = 't.a["p"] t.c["p"]' 't.a["q"] t.c["q"]'
	gives 't.a[*]' --to t.c = 't.a["p"] t.c["p"]' 't.a["q"] t.c["q"]'
	gives t.a --to 't.{role}' = 't.a["p"] t.web' 't.a["q"] t.db'
	gives t.a --to 't.a[{@n}]' = 't.a["p"] t.a[0]' 't.a["q"] t.a[1]'
	gives 't.b[0]' --to t.b = 't.b[0] t.b'
	gives t.b --to 't.b[{@index+1}]' = 't.b[0] t.b[1]'
	gives 't.*' --to t.n --by role = 't.a["p"] t.n["web"]' 't.a["q"] t.n["db"]' 't.b[0] t.n["x"]'
	gives 't.*[*]' --to 'module.{1}[{2}].t.this' = 't.a["p"] module.a["p"].t.this' \
		't.a["q"] module.a["q"].t.this' 't.b[0] module.b[0].t.this'
	gives t.b --by role --to 'module.m[{@key}].t.this' = 't.b[0] module.m["x"].t.this'
	fails 1 'needs an index' tfstate-rekey t.a --to 't.a[{@index}]' state
	fails 1 'is not an index' tfstate-rekey t.a --to 't.a[{role}]' state
}

@test "--to carries module keys to the same step" {
	make_state 'module.a[0].module.b["k"].t.x[1]' >state
	local from='module.a[0].module.b["k"].t.x[1]'
	gives module.a.module.b.t.x --to module.c.module.d.t.y = "$from module.c[0].module.d[\"k\"].t.y[1]"
	gives module.a.module.b.t.x --to module.b.t.x = "$from module.b[\"k\"].t.x[1]"
	gives 'module.*[*].module.b.t.x' --to 't.x["{1}{2}-{@key}"]' = "$from t.x[\"a0-1\"]"
	gives module.a --to module.top.module.a = "$from module.top.$from"
	gives module.a.module.b --to module.z = "$from module.z[\"k\"].t.x[1]"
}

@test "values stay text inside --to" {
	make_state 't.a | {"name":"\"].t.x[\"${y}\n"}' >state
	gives t.a --to 't.a["{name}"]' = 't.a t.a["\"].t.x[\"$${y}\n"]'
	fails 1 'cannot be part of a name' tfstate-rekey t.a --to 't.{name}' state
}

@test "captures are greedy, and those of -E are unescaped" {
	make_state 't.a_b_c["x\"y"]' >state
	gives 't.*_*' --to 't.{2}_{1}' = 't.a_b_c["x\"y"] t.c_a_b["x\"y"]'
	gives -E 't\.\w+\["(.*)"\]' --by '{1}!' = 't.a_b_c["x\"y"] t.a_b_c["x\"y!"]'
	gives -E 't\.\w+(\[.*\])' --to 't.z{1}' = 't.a_b_c["x\"y"] t.z["x\"y"]'
}

@test "rules on nested modules and on their contents compose" {
	make_state 'module.a[0].t.n | {"name":"A"}' 'module.a[0].module.b[0].t.x[0] | {"name":"X"}' >state
	gives module.a.module.b.t.x --by name --to module.a.module.b.t.y module.a --by t.n.name \
		module.a.module.b --by '{t.x[0].name|lower}' = 'module.a[0].t.n module.a["A"].t.n' \
		'module.a[0].module.b[0].t.x[0] module.a["A"].module.b["x"].t.y["X"]'
	gives module.a --by 'module.b[0].t.x.name' = 'module.a[0].t.n module.a["X"].t.n' \
		'module.a[0].module.b[0].t.x[0] module.a["X"].module.b[0].t.x[0]'
}

@test "two rules that claim one step are refused" {
	make_state 'module.a[0].t.x[0]' >state
	fails 1 'claimed twice' tfstate-rekey module.a.t.x --keys p 'module.*.t.*' --by id state
	fails 1 'claimed twice' tfstate-rekey module.a --keys p module.a --to module.b state
	fails 1 'claimed twice' tfstate-rekey module.a --keys p module.a.t.x --to 'module.a["q"].t.x' state
}

@test "--like finds the leader in its own module first, then the nearest" {
	make_state 'module.s[0].t.web[0] | {"name":"a"}' 'module.s[1].t.web[0] | {"name":"b"}' \
		'module.s[0].t.ip[0]' 'module.s[1].module.dns.t.rec[0]' 't.lost[0]' >state
	local leaders=(module.s.t.web --by name)
	gives "${leaders[@]}" module.s.t.ip --like t.web module.s.module.dns.t.rec --like module.s.t.web = \
		'module.s[0].t.ip[0] module.s[0].t.ip["a"]' 'module.s[0].t.web[0] module.s[0].t.web["a"]' \
		'module.s[1].t.web[0] module.s[1].t.web["b"]' \
		'module.s[1].module.dns.t.rec[0] module.s[1].module.dns.t.rec["b"]'
	fails 1 'more than one leader' tfstate-rekey "${leaders[@]}" t.lost --like module.s.t.web state
}

@test "--like takes no leader from another instance of the follower's module" {
	make_state 'module.m[0].t.l[0]' 'module.m[1].t.f[0]' >state
	fails 1 'has no leader' tfstate-rekey module.m.t.l --keys x module.m.t.f --like module.m.t.l state
}

@test "--like takes the key that went to the leader's module" {
	make_state 't.a[0] | {"name":"x"}' 't.f[0]' >state
	gives t.a --to 'module.m["{name}"].t.a' t.f --like t.a = 't.a[0] module.m["x"].t.a' 't.f[0] t.f["x"]'
}

@test "modules lead and follow too" {
	make_state 'module.a[0].t.x | {"name":"p"}' 'module.b[0].t.y | {"peer":"id-0"}' 't.z[0]' >state
	gives module.a --by t.x.name module.b --like module.a --via t.y.peer t.z --like module.b = \
		't.z[0] t.z["p"]' 'module.a[0].t.x module.a["p"].t.x' 'module.b[0].t.y module.b["p"].t.y'
}

@test "--via goes by id or arn, even after the leader was re-keyed" {
	make_state 't.web["a"] | {"arn":"arn:a"}' 't.web["b"]' 't.ip[0] | {"to":"id-1"}' 't.ip[1] | {"to":"arn:a"}' >state
	gives t.ip --like -E 't\.web.*' --via to = 't.ip[0] t.ip["b"]' 't.ip[1] t.ip["a"]'
	fails 1 't.ip[0] has no leader' tfstate-rekey t.ip --like t.web state
	fails 1 't.ip[0] has no leader' tfstate-rekey t.ip --like t.web --via id state
	fails 1 'matches nothing' tfstate-rekey t.ip --like t.wbe state
}

@test "followers in a circle are refused" {
	make_state 't.a[0]' 't.b[0]' >state
	fails 1 circle tfstate-rekey t.a --like t.b t.b --like t.a state
}

@test "--via follows a self link, an e-mail address, a name and an id in another case" {
	make_state 't.s[0] | {"id":"/Sub/RG/vm-a","name":"a","email":"a@p.iam","self_link":"https://g/v1/p/a","principal_id":"11111111-a"}' \
		't.s[1] | {"id":"/Sub/RG/vm-b","name":"b","email":"b@p.iam","self_link":"https://g/v1/p/b","principal_id":"22222222-b"}' \
		'u.f[0] | {"id":"/sub/rg/vm-b/nic","link":"https://g/v1/p/b","member":"serviceAccount:b@p.iam","of":"b","vm":"/sub/rg/VM-B","who":"22222222-b"}' \
		'u.f[1] | {"id":"/sub/rg/vm-a/nic","link":"https://g/v1/p/a","member":"serviceAccount:a@p.iam","of":"a","vm":"/sub/rg/VM-A","who":"11111111-a"}' >state
	for path in link member of vm who id; do
		gives t.s --by name u.f --like t.s --via "$path" = 't.s[0] t.s["a"]' 't.s[1] t.s["b"]' \
			'u.f[0] u.f["b"]' 'u.f[1] u.f["a"]'
	done
}

@test "--via takes an id as it stands first, and no link that is in doubt" {
	make_state 't.s[0] | {"id":"abcdef","name":"web-server","subnet_id":"subnet-1"}' \
		't.s[1] | {"id":"ABCDEF","name":"abcdef"}' 'n.net | {"id":"subnet-1"}' \
		'u.f[0] | {"exact":"ABCDEF","first":"abcdef","mixed":"AbCdEf","part":"old/web-server","word":"abcdefg","net":"subnet-1"}' >state
	gives t.s --keys p,q u.f --like t.s --via exact = 't.s[0] t.s["p"]' 't.s[1] t.s["q"]' 'u.f[0] u.f["q"]'
	gives t.s --keys p,q u.f --like t.s --via first = 't.s[0] t.s["p"]' 't.s[1] t.s["q"]' 'u.f[0] u.f["p"]'
	fails 1 'more than one leader' tfstate-rekey u.f --like t.s --via mixed state
	for path in part word net; do
		fails 1 'has no leader' tfstate-rekey u.f --like t.s --via "$path" state
	done
}

@test "many selectors of one shape name what each would alone" {
	make_state 't.a'{1,2,3,10,11}'['{0,1}']' 'module.m['{0,1}'].t.a1["'{x,'cafe\u0301'}'"]' 'data.t.a1[0]' >state
	local selector same action
	set -f
	# shellcheck disable=SC2086,SC2089,SC2090 # -E is a word of its own
	for selector in 't.a1[0]' 't.a10[1]' 't.a1*' 't.*1' 't.a*1[*]' 'module.m.t.a1["café"]' 'module.m[1].t.a1' \
		'data.t.a1' 'module.m[0]' '-E t\.a1\[.*' '-E t\.a10?\[0\]' '-E t\.a2.*|data\.t.*' '-E t\.a(2|3).*'; do
		# Four that match nothing come first, so that the last is found by an index.
		same="$(sed 's/\bt\b/u/g; s/\.m\[/.n[/' <<<"$selector") --keys k"
		action='k{id}'
		[ "$selector" != 'module.m[0]' ] || action='k{@index}'
		tfstate-rekey -n $selector --by "$action" state >alone
		[ -s alone ]
		tfstate-rekey -n --missing-ok $same $same $same $same $selector --by "$action" state >among
		cmp alone among
	done
}

@test "--drop slides the later items down and parks one past the end, in each list" {
	make_state 'module.m[0].t.a['{0..3}']' 'module.m[1].t.a['{0,1}']' 'module.m[2].t.a[0]' 'module.m[3].t.a['{0,2}']' >state
	gives module.m.t.a --drop 1 = 'module.m[0].t.a[1] module.m[0].t.a[4]' 'module.m[0].t.a[2] module.m[0].t.a[1]' \
		'module.m[0].t.a[3] module.m[0].t.a[2]' 'module.m[1].t.a[1] module.m[1].t.a[2]' 'module.m[3].t.a[2] module.m[3].t.a[1]'
	tfstate-rekey module.m.t.a --drop 1 state | tfstate-diff --pushable state >out
}

@test "--drop takes several indexes, and closes the holes that they name" {
	make_state 't.a['{0,1,3,4,5}']' >state
	gives t.a --drop '4, 2,0' = 't.a[0] t.a[6]' 't.a[1] t.a[0]' 't.a[3] t.a[1]' 't.a[4] t.a[7]' 't.a[5] t.a[2]'
	fails 1 't.a has no index 2' tfstate-rekey t.a --drop 4 state
	fails 2 'there twice' tfstate-rekey t.a --drop 2,2 state
}

@test "a second --drop or --insert is refused, and so is an index that no list has" {
	make_state 't.a['{0..3}']' >state
	for action in --drop=0 --drop=1,3 --insert=1; do
		tfstate-rekey t.a $action state >once
		fails 1 'index' tfstate-rekey t.a $action once
	done
	fails 1 'there is no item 4 to drop' tfstate-rekey t.a --drop 1,4 state
}

@test "--insert slides items up, and both take modules and followers along" {
	make_state 'module.m['{0..2}'].t.x' 't.f['{0..2}']' >state
	gives module.m --insert 1 t.f --like module.m = 't.f[1] t.f[2]' 't.f[2] t.f[3]' \
		'module.m[1].t.x module.m[2].t.x' 'module.m[2].t.x module.m[3].t.x'
	gives module.m --drop=1 t.f --like module.m = 't.f[1] t.f[3]' 't.f[2] t.f[1]' \
		'module.m[1].t.x module.m[3].t.x' 'module.m[2].t.x module.m[1].t.x'
	gives t.f --insert 2 --to t.g = 't.f[0] t.g[0]' 't.f[1] t.g[1]' 't.f[2] t.g[3]'
}

@test "--drop and --insert need a list and an index, and say when nothing slides" {
	make_state 't.a['{0,1}']' 't.named["x"]' t.single >state
	fails 1 'has an index' tfstate-rekey t.named --drop 0 state
	fails 2 'expected indexes' tfstate-rekey t.a --drop -1 state
	fails 2 'expected one index' tfstate-rekey t.a --insert 1,2 state
	fails 2 'leave the last key out' tfstate-rekey 't.a[0]' --drop 0 state
	fails 2 'in two ways' tfstate-rekey t.a --drop 0 --insert 1 state
	gives 't.*' --drop 0 = 't.a[0] t.a[2]' 't.a[1] t.a[0]'
	tfstate-rekey t.a --insert=2 state >new 2>message
	cmp state new
	grep -F 'ends at index 1, so nothing in it slides' message
}

@test "quotes and dollar signs from other languages do not slip into keys" {
	make_state 't.a['{0,1}'] | {"name":"n"}' >state
	for list in '"a","b"' "'a', 'b'" '“a”,“b”' 'toset(["a","b"])'; do
		fails 2 'this quote would be part of the key' tfstate-rekey t.a --keys "$list" state
	done
	fails 2 'takes no dollar sign' tfstate-rekey t.a --by '${id}' state
	fails 2 'takes no dollar sign' tfstate-rekey t.a --to 't.b["x-${id}"]' state
	fails 2 'write a capture as {1}' tfstate-rekey 't.*[0]' --to 't.b["$1"]' state
	gives 't.a[0]' --by '{name|s/^/$$/}$1' = 't.a[0] t.a["$n$1"]'
	gives t.a --keys "it's,b" = "t.a[0] t.a[\"it's\"]" 't.a[1] t.a["b"]'
}

@test "--via takes no part of a longer name for an id" {
	make_state 't.b[0] | {"id":"acme-data","email":"app@x.test"}' 't.b[1] | {"id":"logs"}' 't.b[2] | {"id":"assets"}' 't.b[3] | {"id":"0f3a9c1e"}' \
		'u.f[0] | {"longer":"arn:aws:s3:::acme-data-logs/*","member":"user:my-app@x.test","both":"s3://logs/assets/","short":"s3://logs/a","suffix":"app-0f3a9c1e"}' >state
	fails 1 'has no leader' tfstate-rekey u.f --like t.b --via longer state
	fails 1 'has no leader' tfstate-rekey u.f --like t.b --via member state
	fails 1 'more than one leader' tfstate-rekey u.f --like t.b --via both state
	gives u.f --like t.b --via short = 'u.f[0] u.f[1]'
	gives u.f --like t.b --via suffix = 'u.f[0] u.f[3]'
}
