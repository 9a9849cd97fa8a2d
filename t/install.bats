#!/usr/bin/env bats
# Building and installing away from the checkout.
# shellcheck disable=SC2016 # make expands it

# These build programs of their own, which against-stubs.sh cannot replace.
# bats file_tags=no-program

load helpers

# One build of the tarball serves all the tests.
setup_file() {
	make -s -C "$ROOT" dist DIST=tfrekey-test
	mv "$ROOT/tfrekey-test.tar.gz" "$BATS_FILE_TMPDIR"
	tar -xzf "$BATS_FILE_TMPDIR/tfrekey-test.tar.gz" -C "$BATS_FILE_TMPDIR"
	export SOURCE=$BATS_FILE_TMPDIR/tfrekey-test CFLAGS=-O0
	unset LDFLAGS
	make -s -j2 -C "$SOURCE"
}

does_the_main_job() {
	local prefix=$1 state=$1/share/tfrekey/examples/web.tfstate
	"$prefix/bin/tfaddr-parse" -a "$state" |
		jq -c 'select(.type == "aws_instance") | .key = .attributes.tags.Name' |
		"$prefix/bin/tfstate-rekey" --moves - "$state" |
		"$prefix/bin/tfstate-diff" --check "$state" >moves
	same_moves "$CASES/rotate-count/moves.jsonl" moves
	for page in "$ROOT"/man/*.1; do
		program=$(basename "$page" .1)
		"$prefix/bin/$program" --version | grep -F "$(make -s -C "$SOURCE" --eval 'v: ; @echo $(VERSION)' v)"
		MANPATH=$prefix/share/man man -w 1 "$program"
		[ -f "$prefix/share/bash-completion/completions/$program" ]
		head -qn 1 "$prefix"/share/zsh/*/_tfrekey | grep -w -e "$program"
	done
	diff -r "$ROOT/contrib/examples" "$prefix/share/tfrekey/examples"
	run -1 env PATH="$prefix/bin:$PATH" "$prefix/share/tfrekey/pr-guard.sh" -p "$CASES/followers/plan.json"
	converts "$prefix"
}

converts() {
	need terraform
	cp -R "$1/share/tfrekey/examples/counted" .
	PATH=$1/bin:$PATH tfrekey -C counted --all >converted.patch 2>log
	is log 'tfrekey: pulling the state' 'tfrekey: planning the state '{before,after}' the edit' \
		'tfrekey: done: 2 files changed, with 6 moved blocks; commit this, and apply'
	(cd counted && plans_only_no_ops terraform)
}

@test "the tarball runs the demo, installs, and uninstalls without a trace" {
	need man
	run -0 make -s -C "$SOURCE" demo
	[[ $output == *'web_server[\"web03.staging.example.com\"]"}'* ]]
	mkdir 'a prefix'
	make -s -C "$SOURCE" install PREFIX="$PWD/a prefix"
	does_the_main_job "$PWD/a prefix"
	make -s -C "$SOURCE" uninstall PREFIX="$PWD/a prefix"
	rmdir 'a prefix'
}

@test "a clone installs" {
	need git
	need man
	cp -RP "$SOURCE" origin
	git -C origin init -q
	git -C origin add .
	git -C origin -c user.name=test -c user.email=test@localhost commit -q -m test
	git clone -q "file://$PWD/origin" clone
	make -s -j2 -C clone install DESTDIR="$PWD/stage" PREFIX=/opt/x
	does_the_main_job "$PWD/stage/opt/x"
}

@test "the Debian package works, and names its libraries" {
	need dpkg-shlibdeps
	need man
	make -s -C "$SOURCE" deb
	run -0 dpkg-deb -f "$SOURCE"/tfrekey_*.deb Depends
	[[ $output == *libpcre2-8*libutf8proc*libyajl* ]]
	dpkg-deb -x "$SOURCE"/tfrekey_*.deb root
	does_the_main_job "$PWD/root/usr"
	zcat root/usr/share/man/man7/tfrekey.7.gz | cmp - <(sed s,/usr/local/share,/usr/share,g "$ROOT/man/tfrekey.7")
}

@test "a changed header rebuilds what includes it, and nothing else" {
	touch "$SOURCE/src/diff/pairing.h"
	make -C "$SOURCE" >log
	grep -F src/diff/diff.c log
	lacks src/base/arena.c log
	make -q -C "$SOURCE"
}

@test "deps installs what is missing, and otherwise runs nothing" {
	mkdir fake
	printf '#!/bin/sh\necho "$*" >>"%s/calls"\n' "$PWD" >fake/apt-get
	printf '#!/bin/sh\nexec "$@"\n' >fake/sudo
	chmod +x fake/*
	PATH=$PWD/fake:$PATH "$ROOT/contrib/deps.sh" deps demo
	[ ! -e calls ]
	PKG_CONFIG_LIBDIR=/nowhere PKG_CONFIG_PATH='' PATH=$PWD/fake:$PATH "$ROOT/contrib/deps.sh" deps demo
	is calls 'update -qq' 'install -y -qq --no-install-recommends libpcre2-dev libutf8proc-dev libyajl-dev'
}

@test "yajl is found off the default path, by its own yajl.pc" {
	mkdir -p prefix/include/yajl pc
	echo '#error found in the prefix' >prefix/include/yajl/yajl_parse.h
	printf '%s\n' 'Name: yajl' 'Description: yajl' 'Version: 2.1.0' "Cflags: -I$PWD/prefix/include/yajl" >pc/yajl.pc
	PKG_CONFIG_PATH=$PWD/pc run -2 make -C "$SOURCE" BUILD="$PWD/build" "$PWD/build/json/scan.o"
	[[ $output == *'found in the prefix'* ]]
}

@test "the demo is not buried under compiler lines, and V=1 shows them" {
	touch "$SOURCE/src/diff/pairing.h"
	make -C "$SOURCE" demo >log
	lacks src/diff/diff.c log
	grep -F '"action":"move"' log
	touch "$SOURCE/src/diff/diff.c"
	make -C "$SOURCE" V=1 >log
	grep -F -e -std=c11 log
}
