#!/usr/bin/env bats
# tfstate-rekey -i.

load helpers

setup() {
	cd "$BATS_TEST_TMPDIR" || return
	make_state 't.a[0]' 't.a[1]' >old
	tfstate-rekey t.a --keys x,y old >new
	mkdir work
	cp old work/state
}

files_are() {
	ls -A work >listing
	is listing "$@"
}

@test "the file is replaced, with its mode, after a backup" {
	chmod 640 work/state
	tfstate-rekey -i t.a --keys x,y work/state >out
	is out
	cmp new work/state
	cmp old work/state.backup
	find work -type f -perm 640 | sort >modes
	is modes work/state work/state.backup
	files_are state state.backup
}

@test "an earlier backup is never overwritten" {
	echo earlier >work/state.backup
	tfstate-rekey -i t.a --keys x,y work/state 2>message
	is work/state.backup earlier
	cmp old work/state.backup.1
	grep -F state.backup.1 message
}

@test "a symbolic link stays one" {
	ln -s work/state link
	tfstate-rekey -i t.a --keys x,y link
	[ -L link ]
	cmp new work/state
}

@test "a refusal, a dry run or no move leaves everything as it was" {
	fails 1 'too few' tfstate-rekey -i t.a --keys x work/state
	tfstate-rekey -i -n t.a --keys x,y work/state >out
	moves_are out 't.a[0] t.a["x"]' 't.a[1] t.a["y"]'
	tfstate-rekey -i --missing-ok t.b --keys x work/state
	cmp old work/state
	files_are state
}

@test "only a regular file can be replaced" {
	mkfifo pipe
	fails 2 'not a regular file' tfstate-rekey -i t.a --keys x,y pipe
	fails 2 'cannot open' tfstate-rekey -i t.a --keys x,y missing
}

@test "whoever has the old file open can no longer read it as a state" {
	exec 7<work/state
	tfstate-rekey -i t.a --keys x,y work/state
	fails 2 "not a JSON object" tfstate-keys <&7
	exec 7<&-
	cmp old work/state.backup
}

@test "a file with a second hard link is refused" {
	ln work/state twin
	fails 1 'another hard link' tfstate-rekey -i t.a --keys x,y work/state
	cmp old twin
	files_are state
}
