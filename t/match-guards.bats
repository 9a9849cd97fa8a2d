#!/usr/bin/env bats
# One small plan for each rule or guard of tfplan-match that no larger plan needs.
# `make mutants` shows which test fails without which.

load helpers
load plans

LEADERS=('- t.s[0] | {"id":"server-0","name":"a"}' '- t.s[1] | {"id":"server-1","name":"b"}' '+ t.s["a"] | {"name":"a"}' '+ t.s["b"] | {"name":"b"}')
LED=('t.s[0] t.s["a"] values' 't.s[1] t.s["b"] values')

# with_output BEFORE REFERENCE...: the plan `bare`, with an output whose entries become unknown.
with_output() {
	jq --argjson had "$1" '.output_changes.all = {actions: ["update"], before: $had, after: {}, after_unknown: ($had | map_values(true))}
		| .configuration.root_module.outputs.all.expression.references = $ARGS.positional' bare --args "${@:2}" >plan
}

@test "another name, another home or another provider is another object" {
	make_plan '- module.a.t.x | {"name":"x"}' '+ module.b.t.x | {"name":"x"}' '- module.a.u.y | {"name":"y"}' '+ module.b.u.y | {"name":"z"}'
	finds 'module.a.t.x module.b.t.x values'
	make_plan '- module.app.t.x | {"name":"x"}' '+ module.app_eu.t.x | {"name":"x"}' '- module.app.u.y | {"name":"y"}' '+ module.app_eu.u.y | {"name":"z"}' \
		'+ u.twin_'{a,b}' | {"name":"y"}'
	finds 'module.app.t.x module.app_eu.t.x values'
	make_plan '- t.a | {"name":"www","zone_id":"Z1"}' '+ t.b | {"name":"www","zone_id":"Z2"}' \
		'- u.a | {"name":"db","region":"eu"}' '+ u.b | {"name":"db","region":"ap"}' \
		'- v.a | {"name":"x"} | {"provider_name":"one"}' '+ v.b | {"name":"x"} | {"provider_name":"two"}'
	finds
}

@test "what ends the id is a name" {
	make_plan '- t.a | {"id":"x/logs","thing":"logs","size":1}' '+ t.b | {"thing":"logs","size":2}'
	finds 't.a t.b name size'
}

@test "a constant name in a module whose only key changes is assumed" {
	make_plan '- module.m["a"].t.x | {"name":"app"}' '+ module.m["b"].t.x | {"name":"app"}'
	finds 'module.m["a"].t.x module.m["b"].t.x values'
	assumes 'module.m["a"].t.x'
}

@test "a joiner with the leaver's name is not the leaver" {
	make_plan '- t.a["staging"] | {"name":"app","env":"staging"}' '+ t.a["prod"] | {"name":"app","env":"prod"}'
	finds
	make_plan '- t.a["staging"] | {"name":"app","peer":"one"}' '+ t.a["prod"] | {"name":"app","peer":"two"}'
	finds
}

@test "a password is not the one that its user will not hold" {
	make_plan '= u.db | {"name":"db","pw":"id-of-old"} | {"change":{"actions":["update"],"after":{"pw":null},"after_unknown":{"pw":true}}}' \
		'- p.a | {"id":"id-of-old","length":1}' '+ module.m.p.a | {"length":1}' '+ p.other | {"length":2}'
	configured 'u.db pw p.other.id' 'p.other length'
	finds
}

@test "a password is not the one that only something new will use" {
	make_plan '= u.db | {"name":"db","pw":"id-of-old"} | {"change":{"actions":["update"],"after":{"pw":null},"after_unknown":{"pw":true}}}' \
		'- module.m.p.a | {"id":"id-of-old","length":1}' '+ p.a | {"length":1}' '+ u.role | {"name":"role"}'
	configured 'u.db pw local.password' 'p.a length' 'u.role pw p.a.id'
	finds
}

@test "an unused object with the new label is a rival only if it looks alike" {
	local user='= u.user | {"key":"id-of-old"} | {"change":{"actions":["update"],"after":{"key":null},"after_unknown":{"key":true}}}'
	make_plan "$user" '- p.key | {"id":"id-of-old","input":{"length":1}}' '- p.spare_fir | {"input":{"length":1}}' '+ p.token_fir | {"input":{"length":1}}'
	configured 'u.user key p.token_fir.id' 'p.token_fir input'
	finds
	jq '(.resource_changes[] | select(.address == "p.spare_fir") | .change.before.input) = {size: 1}' plan >.plan
	mv .plan plan
	finds 'p.key p.token_fir reference'
}

@test "planning again is not promised for the sake of a name" {
	tfplan-match "$DATA/plans/records-share-the-apex/plan.json" >out 2>err
	grep -F 'left unmatched' err
	lacks 'plan again' err
}

@test "a module does not prove which of two secrets a user means, if one is new outside it" {
	sed 's/DB_PASSWORD/FIRST/g; s/SESSION_SECRET/SECOND/g' "$DATA/plans/entry-fits-a-hoisted-secret/plan.json" >plan
	finds 'module.app.random_password.this module.portal.random_password.this module' \
		'module.app.terraform_data.service module.portal.terraform_data.service values'
	assumes module.app.random_password.this
}

@test "a rotation is not cancelled" {
	make_plan '= u.user | {"key":"id-of-old"} | {"change":{"actions":["update"],"after":{"key":null},"after_unknown":{"key":true}}}' \
		'- p.key | {"id":"id-of-old","length":1}' '+ p.key_v'{1,2}' | {"length":1}'
	configured 'u.user key p.key_v2.id' 'p.key_v1 length' 'p.key_v2 length'
	finds
}

@test "what only a deleted output held is not guessed at" {
	make_plan '- p.smtp["a"] | {"id":"secret-a"}' '- p.smtp["b"] | {"id":"secret-b"}' '+ p.hook["'{a,b}'"] | {}'
	finds 'p.smtp["a"] p.hook["a"] index' 'p.smtp["b"] p.hook["b"] index'
	jq '.output_changes.smtp = {actions: ["delete"], before: {a: "secret-a", b: "secret-b"}}' plan >.plan
	mv .plan plan
	finds
}

@test "an index inside a renamed module yields to values" {
	make_plan '- module.a.t.x | {"name":"x"}' '+ module.b.t.x | {"name":"x"}' \
		'- module.a.u.y[0] | {"port":80}' '- module.a.u.y[1] | {"port":22}' '+ module.b.u.y[0] | {"port":22}' '+ module.b.u.y[1] | {"port":80}'
	finds 'module.a.t.x module.b.t.x values' 'module.a.u.y[0] module.b.u.y[1] values' 'module.a.u.y[1] module.b.u.y[0] values'
}

@test "a module whose objects go two ways is not paired" {
	make_plan '- module.a.t.x | {"name":"x"}' '- module.a.t.y | {"name":"y"}' '+ module.b.t.x | {"name":"x"}' '+ module.c.t.y | {"name":"y"}' \
		'- module.a.p.pw | {}' '+ module.'{b,c}'.p.pw | {}'
	finds 'module.a.t.x module.b.t.x values' 'module.a.t.y module.c.t.y values'
}

@test "a module that stays keeps its own, among namesakes" {
	make_plan '- module.'{a,b}'.t.x[0] | {"name":"x"}' '+ module.'{a,b}'.t.x["k"] | {"name":"x"}'
	finds 'module.a.t.x[0] module.a.t.x["k"] values' 'module.b.t.x[0] module.b.t.x["k"] values'
	assumes
}

@test "more equal values beat fewer, and settings neither break a tie nor differ" {
	make_plan '- t.a | {"role":"web","site":"x"}' '+ t.b | {"role":"web"}' '+ t.c | {"role":"web","site":"x"}'
	finds 't.a t.c values'
	make_plan '- t.a | {"role":"web","size":1}' '- t.b | {"role":"web","size":2}' '+ t.c | {"role":"web","size":1}'
	finds
	make_plan '- t.a | {"role":"web","size":1}' '+ t.c | {"role":"web","size":2}'
	finds
}

@test "followers that are looked up in a new table are not assumed to keep their index" {
	make_plan "${LEADERS[@]}" '- u.f[0] | {"of":"server-0"}' '- u.f[1] | {"of":"server-1"}' '+ u.f["'{a,b}'"] | {}'
	configured 't.s name' 'u.f of t.s local.other each.key'
	finds "${LED[@]}"
}

@test "an id that too many share means abstaining, and five are not too many" {
	local sharers=() i
	for i in {1..5}; do sharers+=("- x$i.a[0] | {\"id\":\"server-0\"}" "- x$i.a[1] | {\"id\":\"server-1\"}"); done
	local followers=('- u.f[0] | {"of":"server-1"}' '- u.f[1] | {"of":"server-0"}' '+ u.f["'{a,b}'"] | {}')
	make_plan "${LEADERS[@]}" "${sharers[@]}" "${followers[@]}"
	configured 't.s name' 'u.f of t.s each.key'
	finds "${LED[@]}" 'u.f[0] u.f["b"] reference' 'u.f[1] u.f["a"] reference'
	for i in {6..40}; do sharers+=("- x$i.a[0] | {\"id\":\"server-0\"}" "- x$i.a[1] | {\"id\":\"server-1\"}"); done
	make_plan "${LEADERS[@]}" "${sharers[@]}" "${followers[@]}"
	configured 't.s name' 'u.f of t.s each.key'
	finds "${LED[@]}"
}

@test "a crowd of namesakes is told apart by its modules" {
	make_plan '- module.m'{1..40}'.t.x | {"name":"x"}' '+ module.m'{1..40}'.t.y | {"name":"x"}'
	tfplan-match --strict plan >out
	jq_is 'select(.from[:-1] != .to[:-1] or .assumed)' out
}

@test "the same place in a paired module does not make up for another name" {
	make_plan '- module.a.t.x | {"name":"x"}' '+ module.b.t.x | {"name":"x"}' \
		'- module.a.t.y | {"tags":{"Name":"y"}}' '+ module.b.t.y | {"tags":{"Name":"z"}}' \
		'- module.a.u.y | {"name":"y"}' '+ module.b.u.y | {"name":"z"}' '+ u.other | {}'
	finds 'module.a.t.x module.b.t.x values'
}

@test "an output's entry with a literal key tells whose it is" {
	make_plan '- p.pw[0] | {"id":"secret-b"}' '- p.pw[1] | {"id":"secret-a"}' '+ p.pw["'{a,b}'"] | {}'
	configured p.pw
	mv plan bare
	with_output '{"a": "secret-a", "b": "secret-b"}' 'p.pw["a"]' p.pw 'p.pw["b"]' p.pw
	finds 'p.pw[0] p.pw["b"] reference' 'p.pw[1] p.pw["a"] reference'
}

@test "an output's entry pairs what has drifted, though the item that it holds is resized" {
	make_plan '- t.disk[0] | {"id":"disk-0000","size":1}' '- t.disk[1] | {"id":"disk-1111","size":2}' \
		'+ t.disk["a"] | {"size":11}' '+ t.disk["b"] | {"size":12}' '+ u.use["'{a,b}'"] | {"ttl":60}' \
		'- u.use[0] | {"id":"use-id-0","of":"disk-0000","ttl":30}' '- u.use[1] | {"id":"use-id-1","of":"disk-1111","ttl":30}'
	configured 'u.use of t.disk each.key' 'u.use ttl' 't.disk size'
	finds
	mv plan bare
	with_output '{"a": "use-id-1", "b": "use-id-0"}' 'u.use["a"]' u.use 'u.use["b"]' u.use
	finds 't.disk[0] t.disk["b"] index size' 't.disk[1] t.disk["a"] index size' \
		'u.use[0] u.use["b"] reference ttl' 'u.use[1] u.use["a"] reference ttl'
	assumes 't.disk['{0,1}']' 'u.use['{0,1}']'
}

@test "an output of several literal indexes says nothing against a size" {
	make_plan '- t.disk[0] | {"id":"disk-0000","size":1}' '- t.disk[1] | {"id":"disk-1111","size":2}' '- t.disk[2] | {"id":"disk-2222","size":3}' \
		'- u.use[0] | {"id":"use-id-0","of":"disk-0000"}' '- u.use[1] | {"id":"use-id-1","of":"disk-1111"}' '- u.use[2] | {"id":"use-id-2","of":"disk-2222"}' \
		'+ t.disk_v2[0] | {"size":2}' '+ t.disk_v2[1] | {"size":3}' '+ u.use_v2['{0,1}'] | {}'
	configured 'u.use_v2 of t.disk_v2 count.index' 't.disk_v2 size'
	mv plan bare
	with_output '{"a": "use-id-0", "b": "use-id-1", "c": "use-id-2"}' 'u.use_v2[0]' u.use_v2 'u.use_v2[1]' u.use_v2
	finds 't.disk[1] t.disk_v2[0] values' 't.disk[2] t.disk_v2[1] values' 'u.use[1] u.use_v2[0] index' 'u.use[2] u.use_v2[1] index'
}

@test "a user's own text contradicts its key, where no variable does" {
	jq 'del(.variables)' "$DATA/plans/job-holds-its-targets-token/plan.json" >plan
	finds
}

@test "an index does not choose a module's fallback, though the user awaits other values too" {
	jq '(.resource_changes[].change.after_unknown.input | objects) += {extra: true}' \
		"$DATA/plans/fallback-in-a-module/plan.json" >plan
	tfplan-match plan >out
	moves_are out 'terraform_data.orders_db module.db["orders"].terraform_data.this'
}

@test "a list that is written out as blocks is followed by settings and by links" {
	make_plan '- t.disk[0] | {"id":"disk-0000","size":1}' '- t.disk[1] | {"id":"disk-1111","size":2}' '+ t.disk_a | {"size":2}' '+ t.disk_b | {"size":1}' \
		'- u.use[0] | {"of":"disk-0000"}' '- u.use[1] | {"of":"disk-1111"}' '+ u.use_'{a,b}' | {}'
	configured 'u.use_a of t.disk_a.id' 'u.use_b of t.disk_b.id' 't.disk_a size' 't.disk_b size'
	finds 't.disk[0] t.disk_b values' 't.disk[1] t.disk_a values' 'u.use[0] u.use_b index' 'u.use[1] u.use_a index'
	assumes 't.disk[0]' 't.disk[1]' 'u.use[0]' 'u.use[1]'
}

@test "a list that is written out as blocks does not follow an index against an output" {
	make_plan '- t.db[0] | {"name":"db-a"}' '- t.db[1] | {"name":"db-b"}' '+ t.db_a | {"name":"db-a"}' '+ t.db_b | {"name":"db-b"}' \
		'- p.pw[0] | {"id":"secret-0"}' '- p.pw[1] | {"id":"secret-1"}' '+ p.pw_'{a,b}' | {}'
	configured 't.db_a name' 't.db_b name' p.pw_a p.pw_b
	mv plan bare
	local named=('t.db[0] t.db_a values' 't.db[1] t.db_b values')
	with_output '{"a": "secret-0", "b": "secret-1"}' local.secrets
	finds 'p.pw[0] p.pw_a index' 'p.pw[1] p.pw_b index' "${named[@]}"
	with_output '{"a": "secret-1", "b": "secret-0"}' local.secrets
	finds "${named[@]}"
	with_output '{"a": "secret-1", "b": "secret-0"}' p.pw_a.id p.pw_a p.pw_b.id p.pw_b
	finds 'p.pw[0] p.pw_b reference' 'p.pw[1] p.pw_a reference' "${named[@]}"
}

@test "text that singles an object out is assumed when a setting drifts, and leads others" {
	make_plan '- t.s[0] | {"purpose":"for x","size":1}' '- t.s[1] | {"purpose":"for y","size":1}' \
		'+ t.s["a"] | {"purpose":"for y","size":2}' '+ t.s["b"] | {"purpose":"for x","size":2}' '- p.pw['{0,1}'] | {}' '+ p.pw["'{a,b}'"] | {}'
	finds 'p.pw[0] p.pw["b"] index' 'p.pw[1] p.pw["a"] index' 't.s[0] t.s["b"] values size' 't.s[1] t.s["a"] values size'
	assumes 'p.pw[0]' 'p.pw[1]' 't.s[0]' 't.s[1]'
}

@test "a reordered ring is not paired by its links" {
	make_plan '- t.s[0] | {"id":"server-0","name":"a"}' '- t.s[1] | {"id":"server-1","name":"b"}' '- t.s[2] | {"id":"server-2","name":"c"}' \
		'+ t.s_a | {"name":"a"}' '+ t.s_b | {"name":"b"}' '+ t.s_c | {"name":"c"}' \
		'- u.r[0] | {"next":"server-1"}' '- u.r[1] | {"next":"server-2"}' '- u.r[2] | {"next":"server-0"}' '+ u.r_'{a,b,c}' | {}'
	cp plan unconfigured
	servers=('t.s[0] t.s_a values' 't.s[1] t.s_b values' 't.s[2] t.s_c values')
	configured 'u.r_a next t.s_b.id' 'u.r_b next t.s_c.id' 'u.r_c next t.s_a.id' 't.s_'{a,b,c}' name'
	finds "${servers[@]}" 'u.r[0] u.r_a reference' 'u.r[1] u.r_b reference' 'u.r[2] u.r_c reference'
	cp unconfigured plan
	configured 'u.r_a next t.s_c.id' 'u.r_c next t.s_b.id' 'u.r_b next t.s_a.id' 't.s_'{a,b,c}' name'
	finds "${servers[@]}"
}

@test "route_a is not rt_b, though rt_b takes over its target" {
	make_plan '- t.old | {"id":"gateway-1","name":"gw"}' '+ t.new | {"name":"gw"}' '- u.route_a | {"via":"gateway-1"}' '+ u.rt_'{a,b}' | {}'
	configured 'u.rt_b via t.new.id' 'u.rt_a via t.other.id' 't.new name' t.other
	finds 't.old t.new values'
}

@test "what goes with a list of settings that may have slid is not paired" {
	make_plan '~ t.disk[0] | {"id":"disk-0000","size":1} | {"id":"disk-0000","size":2}' '~ t.disk[1] | {"id":"disk-1111","size":2} | {"id":"disk-1111","size":3}' \
		'- u.a[0] | {"of":"disk-0000"}' '- u.a[1] | {"of":"disk-1111"}' '+ u.b[0] | {"of":"disk-0000"}' '+ u.b[1] | {"of":"disk-1111"}'
	configured 't.disk size' 'u.b of'
	finds
}

@test "an item that an output no longer lists does not keep its index in a renamed module" {
	make_plan '- module.a.t.x | {"name":"x"}' '+ module.b.t.x | {"name":"x"}' \
		'- module.a.p.pw[0] | {"id":"secret-a"}' '- module.a.p.pw[1] | {"id":"secret-b"}' '+ module.b.p.pw['{0,1}'] | {}'
	jq '.output_changes.all = {actions: ["update"], before: {a: "secret-a", b: "secret-b"}, after: {}, after_unknown: {b: true, c: true}}' plan >.plan
	mv .plan plan
	finds 'module.a.t.x module.b.t.x values'
}

@test "a block's name proves nothing where a module gains a look-alike" {
	make_plan '- p.this | {"length":1}' '+ module.cache.p.this | {"length":1}'
	finds 'p.this module.cache.p.this block'
	make_plan '- p.this | {"length":1}' '+ module.cache.p.this | {"length":1}' '+ module.db.p.master | {"length":1}'
	finds
}

@test "a renamed list that lost an item does not keep its indexes" {
	make_plan '- t.s | {"id":"server-0","name":"a"}' '+ t.new | {"name":"z"}' '- u.a[0] | {"of":"server-0"}' '- u.a[1] | {"of":"nothing"}' '+ u.b['{0,1}'] | {}'
	configured 'u.b of local.targets' 't.new name'
	finds
}

@test "an address that keeps its words, or a name that ends as its leader's, is assumed" {
	make_plan '- p.key_'{a,b}' | {}' '+ p.key["'{a,b}'"] | {}'
	finds 'p.key_a p.key["a"] block' 'p.key_b p.key["b"] block'
	assumes p.key_a p.key_b
	make_plan '- t.s[0] | {"name":"b"}' '- t.s[1] | {"name":"a"}' '+ t.s_a | {"name":"a"}' '+ t.s_b | {"name":"b"}' '- p.pw['{0,1}'] | {}' '+ p.pw_'{a,b}' | {}'
	finds 'p.pw[0] p.pw_b index' 'p.pw[1] p.pw_a index' 't.s[0] t.s_b values' 't.s[1] t.s_a values'
	assumes 'p.pw[0]' 'p.pw[1]'
}

@test "a command in another order is another command, whatever else is equal" {
	make_plan '- t.a | {"path":"/job","command":["cp","a","b"]}' '+ t.b | {"path":"/job","command":["cp","b","a"]}'
	finds
	make_plan '- t.a | {"path":"/job","command":["cp","a","b"]}' '+ module.m.t.a | {"path":"/job","command":["cp","b","a"]}'
	finds
}

@test "a block's name yields to a look-alike that an old user will take" {
	make_plan '= u.db | {"name":"db","hash":"x"} | {"change":{"actions":["update"],"after":{"hash":null},"after_unknown":{"hash":true}}}' \
		'- module.m.p.a | {"length":1}' '+ p.a | {"length":1}' '+ p.b | {"length":1}' '+ u.role | {"name":"role"}'
	configured 'u.db hash p.b.id' 'p.a length' 'p.b length' 'u.role pw p.a.id'
	finds
}

@test "a range is no name beside another port, or beside another label and place" {
	make_plan '- t.a | {"cidr_block":"10.0.0.0/16","from_port":22}' '+ t.b | {"cidr_block":"10.0.0.0/16","from_port":5432}'
	finds
	make_plan '- t.a | {"cidr_block":"10.0.0.0/16","rack":"north","tags":{"Name":"a"}}' \
		'+ t.b | {"cidr_block":"10.0.0.0/16","rack":"south","tags":{"Name":"b"}}'
	finds
}

@test "a lone object in a paired module is not surely the first of a new list" {
	local named=('- module.a.t.x | {"name":"x"}' '+ module.b.t.x | {"name":"x"}')
	make_plan "${named[@]}" '- module.a.p.pw | {"length":2}' '+ module.b.p.pw[0] | {"length":1}' '+ module.b.p.pw[1] | {"length":2}'
	finds 'module.a.p.pw module.b.p.pw[1] values' 'module.a.t.x module.b.t.x values'
	assumes module.a.p.pw
	make_plan "${named[@]}" '- module.a.p.pw | {}' '+ module.b.p.pw['{0,1}'] | {}'
	finds 'module.a.p.pw module.b.p.pw[0] module' 'module.a.t.x module.b.t.x values'
	assumes module.a.p.pw
}

@test "an item does not keep its index while what it holds is in doubt" {
	make_plan '- t.disk[0] | {"id":"disk-0000"}' '- t.disk[1] | {"id":"disk-1111"}' '+ t.'{x,y,z}' | {}' \
		'- u.use[0] | {"of":"disk-0000"}' '- u.use[1] | {"of":"disk-1111"}' '+ u.mount['{0,1}'] | {}'
	configured 'u.mount of local.disks count.index'
	finds
}

@test "a renamed list follows its leader's slide, and not its own index" {
	make_plan '- t.s[0] | {"name":"a"}' '- t.s[1] | {"name":"b"}' '+ t.server[0] | {"name":"b"}' '+ t.server[1] | {"name":"a"}' \
		'- p.pw['{0,1}'] | {}' '+ p.secret['{0,1}'] | {}'
	configured 't.server for_each var.names' 't.server name' 'p.secret for_each var.names'
	finds 'p.pw[0] p.secret[1] index' 'p.pw[1] p.secret[0] index' 't.s[0] t.server[1] values' 't.s[1] t.server[0] values'
}

@test "an output's entry may be a piece of the literal key, but of only one" {
	make_plan '- p.pw[0] | {"id":"secret-b"}' '- p.pw[1] | {"id":"secret-a"}' '+ p.pw["'{app-a,app-b,old-a,old-b}'"] | {}'
	configured p.pw
	mv plan bare
	with_output '{"a": "secret-a", "b": "secret-b"}' 'p.pw["app-a"]' p.pw 'p.pw["app-b"]' p.pw
	finds 'p.pw[0] p.pw["app-b"] reference' 'p.pw[1] p.pw["app-a"] reference'
	with_output '{"a": "secret-a", "b": "secret-b"}' 'p.pw["'{app-a,app-b,old-a,old-b}'"]'
	finds
}

@test "a setting may drift where text and the block's name both stay" {
	make_plan '- t.job | {"role":"web","size":1}' '+ module.m.t.job | {"role":"web","size":2}'
	finds 't.job module.m.t.job block size'
	assumes t.job
	make_plan '- t.job | {"size":1}' '+ module.m.t.job | {"size":2}'
	finds
}

@test "an output follows a list to its keys, though every size has drifted" {
	make_plan '- t.disk[0] | {"id":"disk-0000","size":1}' '- t.disk[1] | {"id":"disk-1111","size":2}' '+ t.disk["a"] | {"size":20}' '+ t.disk["b"] | {"size":10}'
	configured 't.disk size'
	mv plan bare
	with_output '{"a": "disk-1111", "b": "disk-0000"}' 't.disk["a"]' t.disk 't.disk["b"]' t.disk
	finds 't.disk[0] t.disk["b"] reference size' 't.disk[1] t.disk["a"] reference size'
	assumes 't.disk[0]' 't.disk[1]'
}

@test "a key that fits needs a value beside it" {
	local others=('- t.d["b"] | {"size":2}' '+ t.d["app-c"] | {"size":3}')
	make_plan '- t.d["a"] | {"size":1}' '+ t.d["app-a"] | {"size":1}' "${others[@]}"
	finds 't.d["a"] t.d["app-a"] values'
	assumes 't.d["a"]'
	make_plan '- t.d["a"] | {"size":1}' '+ t.d["app-x"] | {"size":1}' "${others[@]}"
	finds
	make_plan '- t.d["a"] | {"role":"web"}' '+ t.d["app-a"] | {"role":"web"}'
	finds 't.d["a"] t.d["app-a"] values'
	make_plan '- t.d["a"] | {}' '+ t.d["app-a"] | {}'
	finds
}

@test "blocks that end in a label are gathered into modules, and back" {
	make_plan '- p.pw_'{a,b}' | {}' '+ module.app["'{a,b,c}'"].p.pw | {}'
	finds 'p.pw_a module.app["a"].p.pw block' 'p.pw_b module.app["b"].p.pw block'
	assumes p.pw_a p.pw_b
	make_plan '+ p.pw_'{a,b}' | {}' '- module.app_'{a,b}'.p.pw | {}'
	finds 'module.app_a.p.pw p.pw_a block' 'module.app_b.p.pw p.pw_b block'
}

@test "a name that only grows is assumed, unless a look-alike could be the object" {
	make_plan '- p.db_pw | {}' '- p.smtp | {}' '+ p.db_admin_pw | {}' '+ p.smtp2 | {}'
	finds 'p.db_pw p.db_admin_pw block' 'p.smtp p.smtp2 block'
	assumes p.db_pw p.smtp
	make_plan '- p.pw | {}' '+ p.pw_admin | {}' '+ p.app_secret | {}'
	finds
	make_plan '- p.pw | {}' '+ p.pw_'{admin,app}' | {}'
	finds
	make_plan '- p.pw_admin | {}' '+ p.pw | {}'
	finds
}

@test "a setting that slides along a list of the same length is only a guess" {
	make_plan '~ t.d[0] | {"size":1} | {"size":2}' '~ t.d[1] | {"size":2} | {"size":3}' '~ t.d[2] | {"size":3} | {"size":4}'
	finds
	# shellcheck disable=SC2034 # finds reads it
	OPTIONS=(--guess)
	finds 't.d[0] t.d[3] parked' 't.d[1] t.d[0] guess' 't.d[2] t.d[1] guess'
}

@test "an output that goes into a module with its object is no deleted user" {
	make_plan '- p.pw | {"id":"secret-a"}' '+ module.m.p.pw | {}'
	jq '.output_changes.pw = {actions: ["delete"], before: "secret-a"}' plan >.plan
	mv .plan plan
	finds 'p.pw module.m.p.pw block'
}

@test "a key that is now in a module's name is no sign of a rotation" {
	make_plan '- t.s["a"] | {"id":"server-a","name":"a"}' '- u.f["a"] | {"of":"server-a"}' \
		'+ module.app_a.t.s | {"name":"a"}' '+ module.app_a.u.f | {} | {"change":{"after_unknown":{"of":true}}}' '+ u.f_a | {}'
	jq '.configuration.root_module.module_calls.app_a.module.resources = [
		{mode: "managed", type: "t", name: "s", expressions: {name: {}}},
		{mode: "managed", type: "u", name: "f", expressions: {of: {references: ["t.s.id", "t.s"]}}}]' plan >.plan
	mv .plan plan
	finds 't.s["a"] module.app_a.t.s values' 'u.f["a"] module.app_a.u.f index'
}

@test "an item does not keep its index in a list that has lost one" {
	make_plan '- p.pw['{0,1,2}'] | {}' '+ module.m.p.pw['{0,1}'] | {}'
	finds
	make_plan '- p.pw['{0,1}'] | {}' '+ module.m.p.pw['{0,1,2}'] | {}'
	finds 'p.pw[0] module.m.p.pw[0] block' 'p.pw[1] module.m.p.pw[1] block'
}

@test "an output that names several objects does not prove what an assumed link chose" {
	make_plan '= t.s[0] | {"id":"server-0"}' '= t.s[1] | {"id":"server-1"}' '+ t.s[2] | {}' \
		'- u.f[0] | {"id":"follow-0","of":"server-0"}' '- u.f[1] | {"id":"follow-1","of":"server-1"}' \
		'+ u.g[0] | {"of":"server-0"}' '+ u.g[1] | {"of":"server-1"}' '+ u.g[2] | {}'
	configured t.s 'u.g of'
	mv plan bare
	with_output '{"a": "follow-0", "b": "follow-1"}' 'u.g['{0,1,2}']'
	finds 'u.f[0] u.g[0] index' 'u.f[1] u.g[1] index'
	assumes 'u.f[0]' 'u.f[1]'
}

@test "a list that becomes a module for each item is followed by its settings" {
	make_plan '- t.disk[0] | {"size":1}' '- t.disk[1] | {"size":2}' '+ module.a.t.disk | {"size":2}' '+ module.b.t.disk | {"size":1}'
	finds 't.disk[0] module.b.t.disk values' 't.disk[1] module.a.t.disk values'
	assumes 't.disk[0]' 't.disk[1]'
}

@test "a place in a paired module is assumed if the module gains a look-alike" {
	local named=('- module.a.t.x | {"name":"x"}' '+ module.b.t.x | {"name":"x"}')
	make_plan "${named[@]}" '- module.a.p.this | {}' '+ module.b.p.'{this,admin}' | {}'
	finds 'module.a.p.this module.b.p.this module' 'module.a.t.x module.b.t.x values'
	assumes module.a.p.this
	make_plan "${named[@]}" '- module.a.p.this | {}' '+ module.b.'{p.this,module.session.p.secret}' | {}'
	finds 'module.a.p.this module.b.p.this module' 'module.a.t.x module.b.t.x values'
	assumes module.a.p.this
	make_plan "${named[@]}" '- module.a.p.'{this,admin}' | {}' '+ module.b.p.'{this,admin}' | {}'
	finds 'module.a.p.admin module.b.p.admin module' 'module.a.p.this module.b.p.this module' 'module.a.t.x module.b.t.x values'
	assumes
}

@test "a listing on one line captions each object with what stands before it" {
	listed_as() {
		make_plan "${LEADERS[@]}" '- p.pw[0] | {"id":"secret-0000"}' '- p.pw[1] | {"id":"secret-1111"}' '+ p.pw["'{a,b}'"] | {}' \
			"= f.env | {\"content\":\"$1\"} | {\"change\":{\"actions\":[\"update\"],\"after\":{\"content\":null},\"after_unknown\":{\"content\":true}}}"
		configured 't.s name' p.pw 'f.env content local.listing'
	}
	listed_as 'a=secret-0000 b=secret-1111'
	finds 'p.pw[0] p.pw["a"] index' 'p.pw[1] p.pw["b"] index' "${LED[@]}"
	listed_as 'b=secret-0000 a=secret-1111'
	finds "${LED[@]}"
}

@test "a description may follow a rename, but an address that another service has may not" {
	make_plan '- t.web | {"name":"x","description":"the web"}' '+ t.front | {"name":"x","description":"the front"}'
	finds 't.web t.front name description'
	make_plan '- t.web | {"name":"x","url":"https://web.example"}' '+ t.front | {"name":"x","url":"https://front.example"}'
	finds
}

@test "ports in even steps may go by position, and others are proof" {
	make_plan '- t.l['{'0] | {"port":8000','1] | {"port":8010','2] | {"port":8020'}'}' '+ t.l["'{'a"] | {"port":8000','b"] | {"port":8010','c"] | {"port":8020'}'}'
	finds 't.l[0] t.l["a"] values' 't.l[1] t.l["b"] values' 't.l[2] t.l["c"] values'
	assumes 't.l['{0,1,2}']'
	sed -i 's/8020/8443/' plan
	finds 't.l[0] t.l["a"] values' 't.l[1] t.l["b"] values' 't.l[2] t.l["c"] values'
	assumes
}

@test "IP addresses in even steps may go by position too" {
	make_plan '- t.n['{'0] | {"ip":"10.0.0.254"','1] | {"ip":"10.0.0.255"','2] | {"ip":"10.0.1.0"'}'}' \
		'+ t.n["'{'a"] | {"ip":"10.0.0.254"','b"] | {"ip":"10.0.0.255"','c"] | {"ip":"10.0.1.0"'}'}'
	finds 't.n[0] t.n["a"] values' 't.n[1] t.n["b"] values' 't.n[2] t.n["c"] values'
	assumes 't.n['{0,1,2}']'
	sed -i 's/10.0.1.0/10.0.1.7/' plan
	finds 't.n[0] t.n["a"] values' 't.n[1] t.n["b"] values' 't.n[2] t.n["c"] values'
	assumes
}

@test "a user that names both does not prove which of a module's look-alikes it is" {
	make_plan '- module.a.t.x | {"name":"x","key":"id-of-old"}' '+ module.b.t.x | {"name":"x"} | {"change":{"after_unknown":{"key":true}}}' \
		'- module.a.p.this | {"id":"id-of-old"}' '+ module.b.p.'{this,other}' | {}'
	jq '.configuration.root_module.module_calls.b.module.resources = [
		{mode: "managed", type: "p", name: ("this", "other")},
		{mode: "managed", type: "t", name: "x", expressions: {name: {}, key: {references: ["p.this.id", "p.other.id"]}}}]' plan >.plan
	mv .plan plan
	finds 'module.a.p.this module.b.p.this module' 'module.a.t.x module.b.t.x values'
	assumes module.a.p.this
}

@test "modules that are spelled otherwise keep their objects" {
	make_plan '- module.web_'{a,b}'.p.pw | {}' '+ module.web["'{a,b}'"].p.pw | {}'
	finds 'module.web_a.p.pw module.web["a"].p.pw block' 'module.web_b.p.pw module.web["b"].p.pw block'
}

@test "a name is assumed if other text differs and the address keeps nothing" {
	make_plan '- t.shop | {"name":"admin","purpose":"one"}' '+ t.wiki | {"name":"admin","purpose":"two"}' \
		'- u.shop | {"name":"admin","purpose":"one"}' '+ u.shop_main | {"name":"admin","purpose":"two"}'
	finds 't.shop t.wiki name purpose' 'u.shop u.shop_main name purpose'
	assumes t.shop
}

@test "an entry of a file does not prove a secret that has another name" {
	held_in() {
		make_plan "~ f.env | {\"content\":\"$1\"} | {} | {\"change\":{\"after_unknown\":{\"content\":true}}}" \
			'- p.cookie | {"id":"secret-0000"}' '+ p.metrics | {}'
		configured 'f.env content p.metrics.id' p.metrics
	}
	held_in 'PORT=1\nCOOKIE=secret-0000\n'
	finds
	held_in 'PORT=1\nMETRICS_KEY=secret-0000\n'
	finds 'p.cookie p.metrics reference'
	assumes p.cookie
	held_in secret-0000
	finds 'p.cookie p.metrics reference'
	assumes
}

@test "a name does not make a record of another type the same record" {
	make_plan '- t.mail | {"name":"mail","type":"TXT","value":"one"}' '+ t.mail_record | {"name":"mail","type":"MX","value":"two"}'
	finds
}

@test "a list is not split into blocks by settings unless all of it is" {
	make_plan '- t.disk[0] | {"size":1}' '- t.disk[1] | {"size":2}' '+ t.disk_a | {"size":2}' '+ t.disk_b | {"size":4}'
	finds
}

@test "a common name is not paired with an object whose address tells of another home" {
	make_plan '- t.this | {"name":"admin","realm":"staff"}' '+ t.guests | {"name":"admin","realm":"guests"}'
	finds
	make_plan '- t.this | {"name":"admin","realm":"staff"}' '+ t.main | {"name":"admin","realm":"guests"}'
	finds 't.this t.main name realm'
}

@test "an instance and a virtual host are homes, and a schedule tells nothing" {
	for home in instance vhost; do
		make_plan "- t.a | {\"name\":\"app\",\"$home\":\"one\"}" "+ t.b | {\"name\":\"app\",\"$home\":\"two\"}"
		finds
	done
	for setting in schedule cron; do
		make_plan "- t.a | {\"$setting\":\"every night\"}" "+ t.b | {\"$setting\":\"every night\"}"
		finds
	done
}

@test "a name is assumed if it alone changes text that its siblings keep" {
	make_plan '- t.u[0] | {"name":"ann","team":"north"}' '- t.u[1] | {"name":"bob","team":"south"}' \
		'+ t.u["ann"] | {"name":"ann","team":"north"}' '+ t.u["bob"] | {"name":"bob","team":"east"}'
	finds 't.u[0] t.u["ann"] values' 't.u[1] t.u["bob"] name team'
	assumes 't.u[1]'
}

@test "a joiner does not inherit from a leaver by taking its port" {
	make_plan '- t.shop | {"port":8001}' '- t.crm | {"port":8002}' '+ t.app["shop"] | {"port":8001}' '+ t.app["wiki"] | {"port":8002}'
	finds 't.shop t.app["shop"] values'
}

@test "members that trade ports are not paired across their keys" {
	make_plan '- t.old["shop"] | {"port":8001}' '- t.old["crm"] | {"port":8443}' '+ t.new["shop"] | {"port":8443}' '+ t.new["crm"] | {"port":8001}'
	finds
}

@test "a name that grows two ways is not decided by a size" {
	make_plan '- t.disk | {"size":1}' '+ t.log_disk | {"size":1}' '+ t.data_disk | {"size":2}'
	finds
}

@test "a name that grows yields to a new object that an old user will take blindly" {
	make_plan '= u.db | {"name":"db","hash":"x"} | {"change":{"actions":["update"],"after":{"hash":null},"after_unknown":{"hash":true}}}' \
		'- p.db | {"length":1}' '+ p.db_readonly | {"length":1}' '+ p.master | {"length":2}' '+ u.role | {"name":"role"}'
	configured 'u.db hash p.master.id' 'p.db_readonly length' 'p.master length' 'u.role pw p.db_readonly.id'
	finds
}

@test "a secret does not pass to an entry of a list that has another name" {
	renamed_to() {
		make_plan '- p.smtp | {"id":"secret-0000"}' '+ p.token | {}' \
			"~ u.app | {\"env\":[{\"name\":\"SMTP\",\"value\":\"secret-0000\"}]} | {\"env\":[{\"name\":\"$1\"}$2]} | {\"change\":{\"after_unknown\":{\"env\":[{\"value\":true}]}}}"
		configured 'u.app env p.token.id' p.token
	}
	renamed_to TOKEN
	finds
	renamed_to SMTP ',{"name":"DEBUG","value":"on"}'
	finds 'p.smtp p.token reference'
	renamed_to SMTP "$(printf ',{"name":"V%d"}' {1..2100})"
	finds
}

@test "a module whose name ends in a label may become a key that holds it" {
	make_plan '- module.app_oak.p.key | {}' '+ module.app["eu-oak"].p.key | {}'
	finds 'module.app_oak.p.key module.app["eu-oak"].p.key block'
	make_plan '- module.app_us_oak.p.key | {}' '+ module.app["eu-oak"].p.key | {}'
	finds
}

@test "a block may be gathered under a longer name and a longer key, if no word is lost" {
	make_plan '- p.key_oak | {}' '+ p.keys["eu-oak"] | {}'
	finds 'p.key_oak p.keys["eu-oak"] block'
	assumes p.key_oak
	make_plan '- p.key_oak | {}' '+ module.app_oak.p.keys | {}'
	finds 'p.key_oak module.app_oak.p.keys block'
	make_plan '- p.key_us_oak | {}' '+ p.keys["eu-oak"] | {}'
	finds
	make_plan '- p.key_oak | {}' '+ p.keys["'{eu,us}'-oak"] | {}'
	finds
}

@test "names may grow on the way out of an outer module" {
	make_plan '- module.all.module.app.p.key | {}' '+ module.app_v2.p.key_v2 | {}'
	finds 'module.all.module.app.p.key module.app_v2.p.key_v2 block'
}

@test "an output's label for one block says nothing against another with that label" {
	make_plan '- p.key_oak | {"id":"id-of-key"}' '- p.token_oak | {"id":"id-of-token"}' '+ p.key["oak"] | {}'
	jq '.output_changes.all = {actions: ["delete"], before: {oak: "id-of-token"}, after: null}' plan >.plan
	mv .plan plan
	finds 'p.key_oak p.key["oak"] block'
}

@test "a ring of blocks that is gathered needs its table, which raises no doubt" {
	make_plan '- t.s_a | {"id":"server-a","name":"a"}' '- t.s_b | {"id":"server-b","name":"b"}' '+ t.s["a"] | {"name":"a"}' '+ t.s["b"] | {"name":"b"}' \
		'- r.to_a | {"next":"server-b"}' '- r.to_b | {"next":"server-a"}' '+ r.to["'{a,b}'"] | {}'
	configured 'r.to next t.s local.next each.key' t.s
	finds 'r.to_a r.to["a"] index' 'r.to_b r.to["b"] index' 't.s_a t.s["a"] values' 't.s_b t.s["b"] values'
}

@test "a position that a new item of another list shares is no sign of a rotation" {
	make_plan '- u.s["0"] | {"id":"server-0","name":"a"}' '- u.s["1"] | {"id":"server-1","name":"b"}' '- t.ip["1"] | {"of":"server-1"}' \
		'+ u.host["0"] | {"name":"a"}' '+ u.single | {"name":"b"}' '+ module.m["1"].t.ip | {} | {"change":{"after_unknown":{"of":true}}}' '+ t.ip_old["1"] | {}'
	jq '.configuration.root_module.module_calls.m = {expressions: {of: {references: ["u.single.id", "u.single"]}},
		module: {resources: [{mode: "managed", type: "t", name: "ip", expressions: {of: {references: ["var.of"]}}}]}}
		| .configuration.root_module.resources = [{mode: "managed", type: "u", name: "single"}]' plan >.plan
	mv .plan plan
	finds 't.ip["1"] module.m["1"].t.ip reference' 'u.s["0"] u.host["0"] values' 'u.s["1"] u.single values'
}

@test "a deleted user's password does not go to a new user for the sake of a date" {
	make_plan '- u.old | {"name":"legacy","password":"secret-of-legacy"}' '- p.a | {"result":"secret-of-legacy","keepers":{"rotated":"2025-q1"}}' \
		'+ u.new | {"name":"ledger"}' '+ p.b | {"keepers":{"rotated":"2025-q1"}}'
	configured 'u.new password p.b.result p.b' 'p.b keepers'
	finds
}

@test "members of a for_each inside a module do not prove where the rest of it goes" {
	make_plan '- module.team[0].u.queue["mail"] | {"name":"mail"}' '- module.team[0].p.key | {}' \
		'+ module.team["web"].u.queue["mail"] | {"name":"mail"}' '+ module.team["web"].p.key | {}'
	finds 'module.team[0].p.key module.team["web"].p.key module' \
		'module.team[0].u.queue["mail"] module.team["web"].u.queue["mail"] values'
	assumes 'module.team[0].p.key'
}

@test "an item of a list inside a module does not prove where the rest of it goes" {
	make_plan '- module.team[0].u.queue[1] | {"name":"mail"}' '- module.team[0].p.key | {}' \
		'+ module.team["web"].u.queue[0] | {"name":"mail"}' '+ module.team["web"].p.key | {}'
	finds 'module.team[0].p.key module.team["web"].p.key module' \
		'module.team[0].u.queue[1] module.team["web"].u.queue[0] values'
	assumes 'module.team[0].p.key'
}

@test "a password is found in JSON text, though jsonencode escapes some of it" {
	make_plan '- p.pw | {"result":"a<b&c>d-0123456789"}' '+ p.secret | {}' \
		'~ u.store | {"name":"s","doc":"{\"password\":\"a\\u003cb\\u0026c\\u003ed-0123456789\"}"} | {"name":"s"} | {"change":{"after_unknown":{"doc":true}}}'
	configured 'u.store doc p.secret.result p.secret' 'u.store name' p.secret
	finds 'p.pw p.secret reference'
}

@test "a user that takes one password through a new store may keep that one" {
	make_plan '- p.db | {"result":"secret-of-the-db"}' '+ p.'{storage,token}' | {}' '+ u.vault | {"path":"x/y"}' \
		'~ u.app | {"name":"app","password":"secret-of-the-db"} | {"name":"app"} | {"change":{"after_unknown":{"password":true}}}'
	configured 'u.app password u.vault.value u.vault p.token.result p.token' 'u.app name' \
		'u.vault value p.storage.result p.storage' p.storage p.token
	finds
}

@test "a port that leaves one map and joins another is only assumed to be one object" {
	make_plan '= p.db["x"] | {"port":1111}' '- p.db["orders"] | {"port":5432}' '= p.api["x"] | {"port":2222}' '+ p.api["cart"] | {"port":5432}'
	finds 'p.db["orders"] p.api["cart"] values'
	assumes 'p.db["orders"]'
}

@test "a lone block leads no other that lacks its label" {
	make_plan '- u.cluster_oak | {"name":"oak"}' '+ u.cluster["oak"] | {"name":"oak"}' '+ u.cluster["elm"] | {"name":"elm"}' \
		'- p.signing | {}' '+ p.admin["'{oak,elm}'"] | {}'
	finds 'u.cluster_oak u.cluster["oak"] values'
}

@test "a member that held its peer's password does not give it its own new key" {
	make_plan '- p.east | {"result":"secret-of-east"}' '- p.west | {"result":"secret-of-west"}' '+ p.site["'{use1,usw2}'"] | {}' \
		'- u.link["east"] | {"name":"east-pull","peer":"secret-of-west"}' '- u.link["west"] | {"name":"west-pull","peer":"secret-of-east"}' \
		'+ u.pull["use1"] | {"name":"east-pull"}' '+ u.pull["usw2"] | {"name":"west-pull"}'
	configured 'u.pull peer local.peer each.key' 'u.pull name' p.site
	finds 'u.link["east"] u.pull["use1"] values' 'u.link["west"] u.pull["usw2"] values'
}

@test "a leaver does not take the key that is in a sibling's old name" {
	local unknown='{"change":{"after_unknown":{"name":true}}}'
	make_plan '- t.b[0] | {"id":"b0","name":"assets-1f","acl":"public"}' '- t.b[1] | {"id":"b1","name":"logs-2e","acl":"private"}' \
		'+ t.b["assets"] | {"acl":"private"} | '"$unknown" '+ t.b["media"] | {"acl":"shared"} | '"$unknown"
	configured 't.b name local.names' 't.b acl'
	finds
}

@test "a name that grows does not save a password whose hash only a deleted user had" {
	make_plan '- u.ftp | {"name":"ftp","hash":"5e88"}' '+ u.vpn | {"name":"vpn"}' '- p.login | {"length":1}' '+ p.login_vpn | {"length":1}'
	configured 'u.vpn hash p.login_vpn.result p.login_vpn' 'p.login_vpn length'
	finds 'p.login p.login_vpn block'
	jq '.prior_state.values.root_module.resources = [{address: "u.ftp", mode: "managed", depends_on: ["p.login"]}]' plan >.plan
	mv .plan plan
	finds
}

@test "an item of a list of modules leaves its password to no other tenant" {
	make_plan '- module.m[0].u.login["erik"] | {"name":"erik"}' '- module.m[0].t.db | {"name":"globex-db"}' '- module.m[0].p.key | {}' \
		'+ module.m["initech"].u.login["erik"] | {"name":"erik"}' '+ module.m["initech"].t.db | {"name":"initech-db"}' '+ module.m["initech"].p.key | {}' \
		'- module.m[1].u.login["fay"] | {"name":"fay"}'
	finds 'module.m[0].u.login["erik"] module.m["initech"].u.login["erik"] values'
}

@test "a name does not take an item to a strange key, with text that its siblings keep" {
	make_plan '- t.r[0] | {"name":"api","site":"acme"}' '- t.r[1] | {"name":"www","site":"summit"}' \
		'+ t.r["api"] | {"name":"api","site":"acme"}' '+ t.r["careers"] | {"name":"www","site":"jobs"}'
	finds 't.r[0] t.r["api"] values'
}

@test "where the old names hold the new keys, one that holds none does not follow its index" {
	local disks=('- d.x[0] | {"id":"d0","name":"a-1f"}' '+ d.x["'{a,b}'"] | {} | {"change":{"after_unknown":{"name":true}}}')
	make_plan "${LEADERS[@]}" "${disks[@]}" '- d.x[1] | {"id":"d1","name":"b-2e"}'
	finds 'd.x[0] d.x["a"] index' 'd.x[1] d.x["b"] index' "${LED[@]}"
	make_plan "${LEADERS[@]}" "${disks[@]}" '- d.x[1] | {"id":"d1","name":"c-2e"}'
	finds 'd.x[0] d.x["a"] index' "${LED[@]}"
}

@test "a number in a user's key is an index only if the keys count from zero" {
	local first
	for first in 0 1; do
		make_plan "- u.old[0] | {\"name\":\"a\",\"pw\":\"id-of-old\"}" "+ u.new[\"node-$first\"] | {\"name\":\"a\"}" \
			"+ u.new[\"node-$((first + 1))\"] | {\"name\":\"b\"}" '- p.old | {"id":"id-of-old","length":1}' '+ p.new['{0,1,2}'] | {"length":1}'
		configured 'u.new pw p.new each.value' 'p.new length'
		tfplan-match plan >"from-$first"
	done
	jq_is 'select(.from == "p.old") | .to' from-0 'p.new[0]'
	jq_is 'select(.from == "p.old") | .action' from-1 unmatched
}

@test "text takes a member to a strange key only if the key is made of that text" {
	local olds=('- t.a["u1"] | {"id":"1","owner":"ann"}' '- t.a["u2"] | {"id":"2","owner":"bob"}')
	make_plan "${olds[@]}" '+ t.b["ann"] | {"owner":"ann"}' '+ t.b["bob"] | {"owner":"bob"}'
	finds 't.a["u1"] t.b["ann"] values' 't.a["u2"] t.b["bob"] values'
	make_plan "${olds[@]}" '+ t.b["u3"] | {"owner":"ann"}' '+ t.b["u4"] | {"owner":"bob"}'
	finds
}

@test "text takes no object of unknown name to a key that its old name or a sibling's speaks against" {
	local unknown='{"change":{"after_unknown":{"name":true}}}'
	make_plan '- d.x[0] | {"id":"d0","name":"logs-1f","use":"one"}' "+ d.y[\"web\"] | {\"use\":\"one\"} | $unknown" "+ d.y[\"mail\"] | {\"use\":\"two\"} | $unknown"
	finds 'd.x[0] d.y["web"] values'
	sed -i 's/mail/logs/g' plan
	finds
	make_plan '- d.x[0] | {"id":"d0","name":"c-1f","use":"one"}' '- d.x[1] | {"id":"d1","name":"d-2e","use":"two"}' '- d.x[2] | {"id":"d2","name":"mail-3d","use":"three"}' \
		"+ d.y[\"web\"] | {\"use\":\"one\"} | $unknown"
	finds 'd.x[0] d.y["web"] values'
	sed -i 's/mail/web/g' plan
	finds
}

@test "a member does not alone change its key on the strength of text, or of a name beside other text" {
	make_plan '- p.pw["a-x"] | {"owner":"ann"}' '- p.pw["b"] | {"owner":"bob"}' '+ p.key["a"] | {"owner":"ann"}' '+ p.key["b"] | {"owner":"bob"}'
	finds 'p.pw["b"] p.key["b"] values'
	make_plan '- t.a["x"] | {"name":"n","peer":"one"}' '- t.a["y"] | {"name":"m"}' '+ t.b["z"] | {"name":"n","peer":"two"}' '+ t.b["y"] | {"name":"m"}'
	finds 't.a["y"] t.b["y"] values'
}

@test "a name does not count if its block swaps a word and other text differs" {
	make_plan '- t.promo_www | {"name":"www","target":"one"}' '+ t.promo_www_record | {"name":"www","target":"two"}'
	finds 't.promo_www t.promo_www_record name target'
	make_plan '- t.promo_www | {"name":"www","target":"one"}' '+ t.careers_www | {"name":"www","target":"two"}'
	finds
}

@test "a password whose user is deleted follows neither its module past a look-alike, nor a date to a new user" {
	make_plan '- module.a.t.x | {"name":"x"}' '+ module.a_b.t.x | {"name":"x"}' '- module.a.p.this | {"id":"id-of-old"}' '+ module.a_b.p.'{this,admin}' | {}' \
		'- module.a.u.db | {"name":"db","pw":"id-of-old"}'
	finds 'module.a.t.x module.a_b.t.x values'
	make_plan '- p.db | {"id":"id-of-old","rotated":"in May"}' '+ p.db_key | {"rotated":"in May"}' '- u.old | {"name":"old","pw":"id-of-old"}' '+ u.new | {"name":"new"}'
	configured 'u.new pw p.db_key.id' 'p.db_key rotated'
	finds
}

@test "a nameless object follows neither part of a module that is split" {
	make_plan '- module.a.t.'{'x | {"name":"x"}','y | {"name":"y"}'} '+ module.a_b.t.x | {"name":"x"}' '+ module.a_c.t.y | {"name":"y"}' \
		'- module.a.p.this | {}' '+ module.a_'{b,c}'.p.this | {}'
	finds 'module.a.t.x module.a_b.t.x values' 'module.a.t.y module.a_c.t.y values'
}

@test "a block is gathered under a longer key only if all the keys have the added word" {
	make_plan '- p.db_prod | {"length":1}' '+ p.db["eu-prod"] | {"length":1}' '+ p.db["eu-test"] | {"length":2}'
	finds 'p.db_prod p.db["eu-prod"] block'
	make_plan '- p.db_prod | {"length":1}' '+ p.db["pre-prod"] | {"length":1}' '+ p.db["test"] | {"length":2}'
	finds
}

@test "a key is not kept once its leader has given it up to a newcomer" {
	make_plan '- t.c["staging"] | {"name":"a"}' '+ t.d["dev"] | {"name":"a"}' '+ t.d["staging"] | {"name":"z"}' \
		'- p.k["staging"] | {"length":1}' '+ module.m.p.k["staging"] | {"length":1}' '+ module.m.p.k["dev"] | {"length":2}'
	tfplan-match plan >out
	jq_is 'select(.to == "module.m.p.k[\"staging\"]") | .action' out unmatched
}

@test "an index into an output is assumed, even if the argument also names that item" {
	make_plan '= u.user | {"key":"secret-of-b"} | {"change":{"actions":["update"],"after":{"key":null},"after_unknown":{"key":true}}}' \
		'- p.key | {"id":"secret-of-b"}' '+ module.m.p.key['{0,1}'] | {}'
	jq '.configuration.root_module = {
		resources: [{mode: "managed", type: "u", name: "user",
			expressions: {key: {references: ["module.m.first", "module.m", "module.m.all[0]", "module.m.all", "module.m"]}}}],
		module_calls: {m: {module: {resources: [{mode: "managed", type: "p", name: "key"}],
			outputs: {first: {expression: {references: ["p.key[0].id", "p.key[0]", "p.key"]}}, all: {expression: {references: ["p.key"]}}}}}}}' plan >.plan
	mv .plan plan
	finds 'p.key module.m.p.key[0] reference'
	assumes p.key
}

@test "a table in another schema is another, but one with other columns is not" {
	make_plan '- t.a | {"name":"events","schema":"raw"}' '+ t.a_all | {"name":"events","schema":"sales"}'
	finds
	make_plan '- t.a | {"name":"events","schema":"[{\"column\":\"at\"}]"}' '+ t.a_all | {"name":"events","schema":"[{\"column\":\"by\"}]"}'
	finds 't.a t.a_all name schema'
}

@test "a list of one follows its leader, unless a look-alike has the new key in its name" {
	local both=('- t.s[0] | {"name":"web"}' '+ t.s["web"] | {"name":"web"}' '- p.key[0] | {"length":1}' '+ p.key["web"] | {"length":1}' '+ p.spare | {"length":2}')
	make_plan "${both[@]}" '- p.token_web | {"length":2}'
	finds 'p.key[0] p.key["web"] index' 't.s[0] t.s["web"] values'
	make_plan "${both[@]}" '- p.token_web | {"length":1}'
	finds 't.s[0] t.s["web"] values'
}

@test "an unused twin that held something else is no rival" {
	local both=('- t.s | {"id":"server-0","name":"a"}' '+ t.host | {"name":"a"}' '- u.ip | {"id":"address-0","of":"server-0"}' '+ u.ip_green | {}'
		'= v.user | {"ip":"address-0"} | {"change":{"actions":["update"],"after":{"ip":null},"after_unknown":{"ip":true}}}'
		'- p.gone | {"id":"id-of-gone"}' '+ p.other | {}')
	local code=('u.ip_green of t.host.id t.host' 'v.user ip u.ip_green.id u.ip_green' 't.host name')
	make_plan "${both[@]}" '- u.spare_green | {"of":"id-of-gone"}'
	configured "${code[@]}"
	finds 't.s t.host values' 'u.ip u.ip_green reference'
	make_plan "${both[@]}" '- u.spare_green | {"of":"server-0"}'
	configured "${code[@]}"
	finds 't.s t.host values'
}

@test "a follower goes to no other module than its leader, even one named for its old key" {
	make_plan '- t.s["a"] | {"name":"birch"}' '- t.s["b"] | {"name":"cedar"}' '+ module.c.t.s | {"name":"birch"}' '+ module.a.t.s | {"name":"cedar"}' \
		'- p.key["'{a,b}'"] | {}' '+ module.'{a,c}'.p.key | {}'
	finds 't.s["a"] module.c.t.s values' 't.s["b"] module.a.t.s values'
}

@test "nothing nameless follows a module that swaps a word, if an object there has another name" {
	make_plan '- module.app_blue.t.ip | {"name":"front"}' '+ module.app_green.t.ip | {"name":"front"}' \
		'- module.app_blue.u.db | {"name":"blue"}' '+ module.app_green.u.db | {"name":"sales"}' '- module.app_blue.p.key | {}' '+ module.app_green.p.key | {}'
	finds 'module.app_blue.t.ip module.app_green.t.ip values'
}
