#!/usr/bin/env bats
# tfplan-match on lists that change, where the items have only a size or an index.

load helpers
load plans

# Three disks, of which the middle one has left the list.
DROPPED=('= t.d[0] | {"size":10}' '~ t.d[1] | {"size":50} | {"size":70}' '- t.d[2] | {"size":70}')

@test "sizes show where a list has lost or gained an item, as an assumption" {
	make_plan "${DROPPED[@]}"
	finds 't.d[1] t.d[2] parked' 't.d[2] t.d[1] values'
	assumes 't.d[1]' 't.d[2]'
	make_plan '~ t.d[0] | {"size":70} | {"size":15}' '+ t.d[1] | {"size":70}'
	finds 't.d[0] t.d[1] values'
	assumes 't.d[0]'
}

@test "sizes do not slide in a list that keeps its length, or if one has no equal on each side" {
	make_plan '~ t.d[0] | {"size":10} | {"size":70}' '~ t.d[1] | {"size":70} | {"size":10}'
	finds
	make_plan '~ t.d[0] | {"size":10} | {"size":50}' '~ t.d[1] | {"size":50} | {"size":90}' '- t.d[2] | {"size":70}'
	finds
}

@test "sizes do not slide beside servers that stay" {
	make_plan '= u.s[0] | {"name":"a"}' '= u.s[1] | {"name":"b"}' '- u.s[2] | {"name":"c"}' \
		'~ t.d[0] | {"size":50} | {"size":70}' '~ t.d[1] | {"size":70} | {"size":90}' '- t.d[2] | {"size":90}'
	configured 'u.s for_each var.names' 'u.s name' 't.d for_each var.names' 't.d size'
	finds
	make_plan '= u.s[0] | {"name":"a"}' '+ u.s[1] | {"name":"b"}' '~ t.d[0] | {"size":70} | {"size":15}' '+ t.d[1] | {"size":70}'
	configured 'u.s for_each var.names' 'u.s name' 't.d for_each var.names' 't.d size'
	finds
}

@test "one equal size is enough where a block is only keyed anew" {
	make_plan '- t.d[0] | {"size":10}' '- t.d[1] | {"size":50}' '+ t.d["a"] | {"size":50}'
	finds 't.d[1] t.d["a"] values'
	assumes 't.d[1]'
	make_plan '- t.d[0] | {"size":10}' '- t.d[1] | {"size":50}' '+ t.other["a"] | {"size":50}'
	finds
}

@test "a list whose name grows may shrink to one item" {
	make_plan '- t.d[0] | {"size":10}' '- t.d[1] | {"size":50}' '+ t.d_v2[0] | {"size":50}'
	finds 't.d[1] t.d_v2[0] values'
	assumes 't.d[1]'
}

@test "a module that is named for its key may go into another" {
	make_plan '- module.app_a.p.key | {}' '+ module.all.module.app["a"].p.key | {}'
	finds 'module.app_a.p.key module.all.module.app["a"].p.key block'
	assumes module.app_a.p.key
}

@test "a list that is split may lose an item, if each of several new blocks has its equal" {
	local disks=('- t.d[0] | {"size":10}' '- t.d[1] | {"size":50}' '- t.d[2] | {"size":70}' '+ t.d_a | {"size":10}')
	make_plan "${disks[@]}" '+ t.d_b | {"size":70}' '+ t.other | {"size":90}'
	finds 't.d[0] t.d_a values' 't.d[2] t.d_b values'
	assumes 't.d[0]' 't.d[2]'
	make_plan "${disks[@]}" '+ t.d_b | {"size":70}' '+ t.d_c | {"size":90}'
	finds
	make_plan "${disks[@]}"
	finds
	make_plan "${disks[@]}" '+ t.d_b | {"size":70}' '+ t.other['{0..63}'] | {"size":90}'
	finds
}

@test "a size says nothing if the settings of the item's user are those of another item's" {
	backups_keep() {
		make_plan '- t.d[0] | {"id":"disk-id-0","size":50}' '- t.d[1] | {"id":"disk-id-1","size":100}' '- t.d[2] | {"id":"disk-id-2","size":200}' \
			'- u.b[0] | {"of":"disk-id-0","days":7}' '- u.b[1] | {"of":"disk-id-1","days":30}' '- u.b[2] | {"of":"disk-id-2","days":90}' \
			'+ t.d["a"] | {"size":100}' '+ t.d["b"] | {"size":200}' '+ u.b["a"] | {"days":'"$1"'}' '+ u.b["b"] | {"days":'"$2"'}'
		configured 'u.b of t.d each.key' 'u.b days' 't.d size'
	}
	backups_keep 30 90
	finds 't.d[1] t.d["a"] values' 't.d[2] t.d["b"] values' 'u.b[1] u.b["a"] index' 'u.b[2] u.b["b"] index'
	backups_keep 7 30
	finds
}

@test "a size says nothing if another setting in its module is that of another module" {
	make_plan '- module.v[0].t.d | {"size":50}' '- module.v[1].t.d | {"size":100}' '- module.v[2].t.d | {"size":200}' \
		'- module.v[0].u.b | {"days":7}' '- module.v[1].u.b | {"days":30}' '- module.v[2].u.b | {"days":90}' \
		'+ module.v["a"].t.d | {"size":100}' '+ module.v["b"].t.d | {"size":200}' \
		'+ module.v["a"].u.b | {"days":7}' '+ module.v["b"].u.b | {"days":30}'
	finds
}

@test "ports in even steps prove nothing, though one member has a port of its own" {
	ports_are() {
		make_plan '- t.l[0] | {"port":'"$1"'}' '- t.l[1] | {"port":8001}' '- t.l[2] | {"port":8002}' '- t.l[3] | {"port":'"$2"'}' \
			'+ t.l["a"] | {"port":'"$1"'}' '+ t.l["b"] | {"port":8001}' '+ t.l["c"] | {"port":8002}' '+ t.l["d"] | {"port":'"$2"'}'
		finds 't.l[0] t.l["a"] values' 't.l[1] t.l["b"] values' 't.l[2] t.l["c"] values' 't.l[3] t.l["d"] values'
	}
	ports_are 443 8003
	assumes 't.l['{0..3}']'
	ports_are 8000 9090
	assumes 't.l['{0..3}']'
	ports_are 443 9090
	assumes
}

@test "a size that slides is followed past an entry that an output drops" {
	make_plan '- t.d[0] | {"id":"disk-id-0","size":10}' '- t.d[1] | {"id":"disk-id-1","size":50}' '- t.d[2] | {"id":"disk-id-2","size":70}' \
		'+ t.e[0] | {"size":50}' '+ t.e[1] | {"size":70}'
	jq '.output_changes.all = {actions: ["update"], before: {a: "disk-id-0", b: "disk-id-1", c: "disk-id-2"}, after: {}, after_unknown: {b: true, c: true}}' plan >.plan
	mv .plan plan
	finds 't.d[1] t.e[0] values' 't.d[2] t.e[1] values'
}

@test "sizes pair the modules before an index pairs what else they hold" {
	make_plan '- module.a[0].t.d | {"size":10}' '- module.a[1].t.d | {"size":50}' '- module.a['{0,1}'].p.key | {}' \
		'+ module.b[0].t.d | {"size":50}' '+ module.b[1].t.d | {"size":10}' '+ module.b['{0,1}'].p.key_v2 | {}'
	finds 'module.a[0].p.key module.b[1].p.key_v2 block' 'module.a[0].t.d module.b[1].t.d values' \
		'module.a[1].p.key module.b[0].p.key_v2 block' 'module.a[1].t.d module.b[0].t.d values'
}

@test "an index says nothing if the sizes beside it have slid" {
	sizes_become() {
		make_plan '- module.m.t.d[0] | {"size":10}' '- module.m.t.d[1] | {"size":50}' '- module.m.p.key['{0,1}'] | {}' \
			"+ t.d[0] | {\"size\":$1}" "+ t.d[1] | {\"size\":$2}" '+ p.key['{0,1}'] | {}'
		configured 't.d for_each var.names' 'p.key for_each var.names'
	}
	sizes_become 50 70
	finds
	sizes_become 20 70
	finds 'module.m.p.key[0] p.key[0] block' 'module.m.p.key[1] p.key[1] block'
}

@test "a joiner at a leaver's index does not get the leaver's key" {
	make_plan '- u.old[0] | {"name":"ann"}' '- u.old[1] | {"name":"bob"}' '- p.old['{0,1}'] | {}' \
		'+ u.new[0] | {"name":"ann"}' '+ u.new[1] | {"name":"eve"}' '+ p.new['{0,1}'] | {}'
	configured 'u.new for_each var.names' 'p.new for_each var.names'
	finds 'p.old[0] p.new[0] index' 'u.old[0] u.new[0] values'
}

@test "a list that only grows is not another list under a new name" {
	make_plan '- u.s[0] | {"name":"a"}' '- u.s[1] | {"name":"b"}' '+ u.s["a"] | {"name":"a"}' '+ u.s["b"] | {"name":"b"}' \
		'- p.key['{0,1}'] | {}' '+ p.key["'{a,b}'"] | {}' '= p.token[0] | {}' '+ p.token[1] | {}'
	finds 'p.key[0] p.key["a"] index' 'p.key[1] p.key["b"] index' 'u.s[0] u.s["a"] values' 'u.s[1] u.s["b"] values'
}

@test "a list of one does not follow any other list of one" {
	make_plan '- u.s[0] | {"name":"a"}' '+ u.s["a"] | {"name":"a"}' '- module.vpn.p.key[0] | {}' '+ p.token["a"] | {}'
	finds 'u.s[0] u.s["a"] values'
}

@test "a list of one may become a block with a longer name" {
	make_plan '- p.key["0"] | {}' '+ p.key_main | {}'
	finds 'p.key["0"] p.key_main block'
}

@test "what is in a module that slides goes along, though its number changes" {
	make_plan '~ module.m[0].u.s | {"name":"a"} | {"name":"new"}' '~ module.m[1].u.s | {"name":"b"} | {"name":"a"}' \
		'~ module.m[0].t.d | {"size":10} | {"size":33}' '~ module.m[1].t.d | {"size":20} | {"size":11}'
	finds 'module.m[0].t.d module.m[1].t.d module size' 'module.m[0].u.s module.m[1].u.s values' \
		'module.m[1].t.d module.m[2].t.d parked' 'module.m[1].u.s module.m[2].u.s parked'
}

@test "a name that grows is followed in a module whose key changes" {
	make_plan '- module.m[0].u.s | {"name":"a"}' '- module.m[1].u.s | {"name":"b"}' '- module.m[1].p.key | {}' '- module.m[0].p.key | {"length":1}' \
		'+ module.m["a"].u.s | {"name":"a"}' '+ module.m["b"].u.s | {"name":"b"}' '+ module.m["b"].p.key_v2 | {}'
	tfplan-match plan >out
	jq_is 'select(.why == "block") | .from, .to' out 'module.m[1].p.key' 'module.m["b"].p.key_v2'
}

@test "a list that loses an item on its way into modules keeps its followers" {
	make_plan '- module.all.u.s[0] | {"name":"a"}' '- module.all.u.s[1] | {"name":"b"}' '- module.all.p.key['{0,1}'] | {}' \
		'+ module.all.module.m[0].u.s | {"name":"b"}' '+ module.all.module.m[0].p.key | {}'
	finds 'module.all.p.key[1] module.all.module.m[0].p.key index' 'module.all.u.s[1] module.all.module.m[0].u.s values'
}

@test "text that names its owner is followed, though the list beside it had another order" {
	make_plan '- u.s[0] | {"name":"ann"}' '- u.s[1] | {"name":"bob"}' '+ u.s["a"] | {"name":"ann"}' '+ u.s["b"] | {"name":"bob"}' \
		'- t.job[0] | {"purpose":"mail bob"}' '- t.job[1] | {"purpose":"mail ann"}' \
		'+ t.job["a"] | {"purpose":"mail ann"}' '+ t.job["b"] | {"purpose":"mail bob"}'
	configured 'u.s for_each var.people' 'u.s name' 't.job for_each var.people' 't.job purpose'
	finds 't.job[0] t.job["b"] values' 't.job[1] t.job["a"] values' 'u.s[0] u.s["a"] values' 'u.s[1] u.s["b"] values'
}

@test "two blocks that each filter one list are not in step, whichever way the plan is given" {
	local plan=$DATA/plans/two-filters/plan.json
	tfplan-match --plan "one=$plan" --plan "other=$DATA/plans/files/plan.json" >out
	jq_is 'select(.why == "index" and .state == "one") | .from' out
	jq '.variables.members.value |= .[:2]' "$plan" >whole
	tfplan-match --plan one=whole --plan "other=$DATA/plans/files/plan.json" >out
	jq_is 'select(.why == "index" and .state == "one") | .from' out 'random_password.api_token['{1,2}']'
}
