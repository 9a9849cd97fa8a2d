#!/usr/bin/env bats
# Scripts and records of the first release work as they did.

load helpers

RELEASE=ac20338

setup_file() {
	export RELEASED=$BATS_FILE_TMPDIR/bin
	git -C "$ROOT" cat-file -e "$RELEASE^{commit}" 2>/dev/null || return 0
	git -C "$ROOT" archive $RELEASE | tar -x -C "$BATS_FILE_TMPDIR"
	env -u LDFLAGS make -s -j2 -C "$BATS_FILE_TMPDIR" CFLAGS=-O0
}

# The inputs are those of the release too.
setup() {
	[ -d "$RELEASED" ] || skip "git does not have commit $RELEASE here"
	export CONTRIB=$ROOT/contrib
	cd "$BATS_TEST_TMPDIR" || return
	cp -RL "$BATS_FILE_TMPDIR"/t/data/{cases,states,refactorings} "$BATS_FILE_TMPDIR"/contrib/examples/* .
}

released() {
	CONTRIB=$BATS_FILE_TMPDIR/contrib PATH=$RELEASED:$PATH "$@"
}

# outcome LINE: the standard output of a shell command, and then its status.
outcome() {
	local status=0
	bash -o pipefail -c "$1" 2>/dev/null </dev/null || status=$?
	echo "status $status"
}

is_as_released() {
	released outcome "$1" >before
	outcome "$1" >after
	cmp -s before after
}

# lines_of NAME: the command lines in that file of t/data/released.
lines_of() {
	grep -v -e '^#' -e '^$' "$DATA/released/$1"
}

@test "command lines give the same output and status" {
	lines_of same.txt >lines
	while read -r line; do
		is_as_released "$line" || { echo "$line" && diff before after | head -n 10; }
	done <lines >changed
	is changed
	[ "$(wc -l <lines)" -gt 50 ]
}

@test "each corrected result is really another" {
	export -f make_state
	export TOOLS
	lines_of corrected.txt >lines
	while read -r line; do
		if is_as_released "$line"; then echo "$line"; fi
	done <lines >unchanged
	is unchanged
	[ -s lines ]
}

# still_read RECORDS STATE: each reader makes of them what it did.
still_read() {
	local format
	is_as_released "tfstate-rekey --missing-ok --moves $1 $2"
	for format in hcl json sh tfmigrate; do
		is_as_released "tfmoves-emit -f $format $1"
	done
	# The table now only counts plain creations, and adds hints to what is unmatched.
	is_as_released "tfmoves-emit -f text $1 | sed -E '/^(unmatched|total)/d; s/ +/ /g'"
	outcome "tfmoves-emit -f text $1" | tail -n 1 >status
	is status 'status 0'
}

@test "the records that it wrote still read" {
	for case in cases/*/; do
		released tfstate-diff "$case"{before,after}.tfstate >differences
		released tfstate-diff --collapse --values "$case"{before,after}.tfstate >collapsed
		released tfaddr-parse -a "${case}before.tfstate" | jq -c '.name += "_2"' >edited
		for records in differences collapsed edited; do
			still_read $records "${case}before.tfstate"
		done
	done
	for plan in {cases,refactorings}/*/plan.json states/*.plan.json; do
		released tfplan-match "$plan" >matched
		still_read matched states/empty.tfstate
	done
}
