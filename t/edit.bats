#!/usr/bin/env bats
# Span edits, new and deleted files, their patch and their save.

load helpers

setup() {
	EDIT=${TFREKEY_EDIT:-$ROOT/.build/default/edit-driver}
	mkdir "$BATS_TEST_TMPDIR/work"
	cd "$BATS_TEST_TMPDIR/work" || return
	printf 'one two three\n' >a
	printf 'gone\n' >b
	cp -R . ../before
}

@test "edits in any order, a new file and a deleted one give a patch that git takes" {
	chmod 640 a
	"$EDIT" replace a 8 13 3 replace a 0 0 '<' replace a 0 3 1 replace a 0 0 '>' delete b append $'c "d"\t' 'no end' >../patch
	is a '<>1 two 3'
	[ "$(stat -c %a a)" = 640 ]
	git -C ../before apply ../patch
	diff -r ../before .
	[ ! -e b ]
}

@test "an edit that is made twice, through a link, counts once" {
	ln -s a link
	"$EDIT" replace a 4 7 2 replace link 4 7 2 >../patch
	is a 'one 2 three'
	[ -L link ]
}

@test "edits that overlap are refused, with nothing written" {
	fails 1 'a:1: this would be edited in two ways' "$EDIT" append c x replace a 0 7 x replace a 4 13 y
	fails 1 'b:1: this would be edited in two ways' "$EDIT" replace b 0 1 x delete b
	diff -r ../before .
}

@test "a file with another hard link stops the whole save" {
	ln b ../hard
	fails 1 'another hard link' "$EDIT" append a x append b x
	diff -r ../before .
}
