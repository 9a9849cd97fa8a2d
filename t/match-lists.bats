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
	is out
	make_plan '~ t.d[0] | {"size":10} | {"size":50}' '~ t.d[1] | {"size":50} | {"size":90}' '- t.d[2] | {"size":70}'
	finds
	leaves_over '- t.d[2]'
}

@test "one equal size is enough where a block is only keyed anew" {
	make_plan '- t.d[0] | {"size":10}' '- t.d[1] | {"size":50}' '+ t.d["a"] | {"size":50}'
	finds 't.d[1] t.d["a"] values'
	assumes 't.d[1]'
	make_plan '- t.d[0] | {"size":10}' '- t.d[1] | {"size":50}' '+ t.other["a"] | {"size":50}'
	finds
}

@test "a module that is named for its key may go into another" {
	make_plan '- module.app_a.p.key | {}' '+ module.all.module.app["a"].p.key | {}'
	finds 'module.app_a.p.key module.all.module.app["a"].p.key module'
	assumes module.app_a.p.key
}

@test "a joiner at a leaver's index does not surely get the leaver's key" {
	make_plan '- u.old[0] | {"name":"ann"}' '- u.old[1] | {"name":"bob"}' '- p.old['{0,1}'] | {}' \
		'+ u.new[0] | {"name":"ann"}' '+ u.new[1] | {"name":"eve"}' '+ p.new['{0,1}'] | {}'
	configured 'u.new for_each var.names' 'p.new for_each var.names'
	finds 'p.old[0] p.new[0] index' 'p.old[1] p.new[1] index' 'u.old[0] u.new[0] values'
	assumes 'p.old[0]' 'p.old[1]'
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

@test "what is in a module that slides goes along, though its number changes" {
	make_plan '~ module.m[0].u.s | {"name":"a"} | {"name":"new"}' '~ module.m[1].u.s | {"name":"b"} | {"name":"a"}' \
		'~ module.m[0].t.d | {"size":10} | {"size":33}' '~ module.m[1].t.d | {"size":20} | {"size":11}'
	finds 'module.m[0].t.d module.m[1].t.d module size' 'module.m[0].u.s module.m[1].u.s values' \
		'module.m[1].t.d module.m[2].t.d parked' 'module.m[1].u.s module.m[2].u.s parked'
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
