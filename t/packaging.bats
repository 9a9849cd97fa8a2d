#!/usr/bin/env bats
# The static archive, the formula, the action and the hook. install.bats has the
# Debian package and the clone.
# shellcheck disable=SC2016 # other shells expand these

# These build programs of their own, which against-stubs.sh cannot replace.
# bats file_tags=no-program

load helpers

PASSED='## This plan destroys nothing that a move would save'
FAILED='## This plan destroys what a move would save'

# A copy with the objects that are built already, so that nothing lands in the checkout.
setup_file() {
	export SOURCE="$BATS_FILE_TMPDIR/the source" CFLAGS=-O0
	unset LDFLAGS
	mkdir -p "$SOURCE/.build"
	(cd "$ROOT" && cp -RPp Makefile ./*.md .ci .clang-* .gitignore .pre-commit-hooks.yaml \
		bin contrib man src t "$SOURCE")
	[ ! -d "$ROOT/.build/default" ] || cp -Rp "$ROOT/.build/default" "$SOURCE/.build"
	make -s -j2 -C "$SOURCE"
}

setup() {
	cd "$BATS_TEST_TMPDIR" || return
	export GIT_CONFIG_GLOBAL=/dev/null GIT_{AUTHOR,COMMITTER}_{NAME=test,EMAIL=test@localhost}
}

# unpack DIRECTORY: the static archive.
unpack() {
	[ "$(uname)" = Linux ] || skip 'the archive is for Linux'
	compgen -G "$SOURCE/tfrekey-*-linux-*.tar.gz" >/dev/null || make -s -j2 -C "$SOURCE" static
	mkdir -p "$1"
	tar -xzf "$SOURCE"/tfrekey-*-linux-*.tar.gz -C "$1" --strip-components=1
}

# Make the directory `bare`, with the archive, Terraform and the example.
bare_linux() {
	need terraform
	unshare -rm true || skip 'there are no user namespaces'
	unpack bare/opt/x
	mkdir bare/bin bare/dev bare/tmp
	touch bare/dev/null
	cp "$(command -v terraform)" bare/bin
	# Some builds of Terraform ask for the dynamic loader, though for no library.
	loader=$(readelf -l bare/bin/terraform | sed -n 's/.*interpreter: \(.*\)]/\1/p')
	[ -z "$loader" ] || cp --parents "$loader" bare
	cp -R bare/opt/x/share/tfrekey/examples/counted bare
}

# inside COMMAND...: run it in /counted of `bare`.
inside() {
	timeout 120 unshare -rm sh -c 'mount --bind /dev/null bare/dev/null &&
		exec env -i CHECKPOINT_DISABLE=1 PATH=/opt/x/bin:/bin \
			"$(command -v unshare)" --root=bare --wd=/counted "$@"' - "$@"
}

@test "the static archive has all that is installed, and the licences" {
	need dpkg-query
	unpack unpacked
	make -s -C "$SOURCE" install DESTDIR="$PWD/stage" PREFIX=/usr/local
	diff <(ls stage/usr/local/bin) <(ls unpacked/bin)
	diff -r -x doc stage/usr/local/share unpacked/share
	for licence in libc libgcc libyajl libpcre2-8 libutf8proc LGPL-2.1; do
		grep -qi copyright "unpacked/share/doc/tfrekey/licences/$licence"
	done
	for program in unpacked/bin/*; do
		run -0 readelf -l "$program"
		[[ $output != *INTERP* ]]
		run -0 "$program" --version
		[[ $output == "${program##*/} (tfrekey) "[0-9]* ]]
	done
}

@test "on a bare Linux, the static archive converts a root" {
	bare_linux
	inside tfrekey --all >converted.patch 2>log
	is log 'tfrekey: pulling the state' 'tfrekey: planning the state '{before,after}' the edit' \
		'tfrekey: done: 2 files changed, with 6 moved blocks; commit this, and apply'
	cp -R "$ROOT/contrib/examples/counted" .
	git -C counted apply ../converted.patch
	diff -r counted bare/counted
	rmdir bare/tmp
	cd counted
	plans_only_no_ops terraform
}

@test "on a bare Linux, the static archive splits a root" {
	bare_linux
	run -0 inside tfrekey mv --push --into ../disks terraform_data.disk
	run -0 inside terraform state list
	[ "$output" = "$(printf 'terraform_data.web[%s]\n' 0 1 2)" ]
	run -0 inside terraform -chdir=/disks state list
	[ "$(grep -v '^data' <<<"$output")" = "$(printf 'terraform_data.disk[%s]\n' 0 1 2)" ]
	run -0 inside terraform plan -detailed-exitcode
	run -0 inside terraform -chdir=/disks plan -detailed-exitcode
}

@test "on a bare Linux, the static archive reads UTF-16, and refuses half a pair" {
	bare_linux
	make_state 't.a["é日😀"]' >state
	for order in LE BE; do
		iconv -f UTF-8 -t UTF-16$order state >bare/state
		inside tfaddr-parse /state >records
		jq_is .key records 'é日😀'
	done
	for half in '\x3d\xd8' '\x3d\xd8a\0' '\x3d\xd8\0\xe0' '\0\xde\0\xde'; do
		printf '{\0"\0%b' "$half" >bare/state
		run -2 inside tfaddr-parse /state
		[ "$output" = 'tfaddr-parse: /state: this is broken or truncated UTF-16; save it again, as UTF-8' ]
	done
}

@test "the programs use nothing of the C library that macOS or musl lacks" {
	[ "$(uname)" = Linux ] || skip 'the names are spelled as on Linux'
	grep -v '^#' "$ROOT/contrib/packaging/libc-names.txt" | xargs -n 1 >allowed
	# glibc's headers rename some functions. Other reserved names are the compiler's.
	nm -u "$SOURCE"/bin/tf* | awk '$1 == "U" { print $2 }' |
		sed -E 's/@.*//; s/^__isoc[0-9]+_//; s/^__(.*)_(chk|2)$/\1/; s/64$//' |
		grep -Ev '^(__|yajl_|pcre2_|utf8proc_)' | sort -u >used
	grep -Fx getopt_long used
	run -1 grep -Fxvf allowed used
}

@test "the formula names a tarball that has everything, by its URL and checksum" {
	make -s -C "$SOURCE" formula
	tarball=$(compgen -G "$SOURCE/tfrekey-*.tar.gz" | grep -ve -linux-[^/]*$)
	grep -E '^  (url|sha256) ' "$SOURCE/.build/tfrekey.rb" >lines
	is lines "  url \"file://${tarball// /%20}\"" "  sha256 \"$(sha256sum <"$tarball" | cut -d ' ' -f 1)\""
	tar -xzf "$tarball" --strip-components=1
	cmp .pre-commit-hooks.yaml "$ROOT/.pre-commit-hooks.yaml"
	# The formula's own test.
	run -0 tfrekey -C contrib/examples/counted
	grep -F "assert_equal \"$output\\n\"" contrib/packaging/tfrekey.rb
}

# A repository in which the roots `a root` and `other` call one module, and `new` has no state.
project() {
	need terraform
	need git
	git init -q project
	cd project || return
	mkdir 'a root' other new module
	printf '%s\n' .terraform '*.tfstate*' >.gitignore
	echo 'resource "terraform_data" "old" { input = "kept" }' >module/main.tf
	echo 'module "m" { source = "../module" }' | tee 'a root/main.tf' other/main.tf >new/main.tf
	(cd 'a root' && tf_apply terraform)
	cp -R 'a root'/{.terraform,terraform.tfstate} other
	git add .
	git commit -q -m first
}

rename() {
	echo 'resource "terraform_data" "renamed" { input = "kept" }' >module/main.tf
}

add_block() {
	printf 'moved {\n  from = terraform_data.old\n  to   = terraform_data.renamed\n}\n' >module/moved.tf
}

# action DIRECTORIES OPTIONS PLAN-ARGUMENTS: the commands of its steps.
action() {
	sed -n "s/^ *run: '\{0,1\}\([^']*\).*/\1/p" "$SOURCE/contrib/action/action.yml" >../steps
	GITHUB_ACTION_PATH=$SOURCE/contrib/action TFREKEY_DIRECTORIES=$1 TFREKEY_OPTIONS=$2 \
		TFREKEY_PLAN_ARGUMENTS=$3 bash -e ../steps
}

@test "the action checks each root, and takes each line of an input as it is" {
	project
	run -0 action $'a root\nother\n' '' -lock=false
	[ "$(grep . <<<"$output")" = "${PASSED/ / \`a root\`: }"$'\n'"${PASSED/ / \`other\`: }" ]
	rename
	run -1 action other '' ''
	[ "$(grep '^## ' <<<"$output")" = "$FAILED" ]
	run -0 action other --allow=destroy:module.m.terraform_data.old ''
	run -2 action other '' -no-such-flag
	run -2 action '* $(echo other)' '' ''
	[ "${lines[0]}" = 'tfrekey: cannot read * $(echo other): No such file or directory' ]
}

@test "the workflow in the head of the action passes actionlint" {
	need actionlint
	git init -q .
	mkdir -p .github/workflows tools/tfrekey/contrib
	cp -R "$ROOT/contrib/action" tools/tfrekey/contrib
	{
		printf '%s\n' 'on: pull_request' jobs: '  guard:' '    runs-on: ubuntu-latest' '    steps:'
		sed -n 's/^#   /      /p' "$ROOT/contrib/action/action.yml"
	} >.github/workflows/guard.yml
	run -0 actionlint
	sed -i s/directories:/directory:/ .github/workflows/guard.yml
	run -1 actionlint
}

@test "the hook stops a commit until the moved block is staged" {
	project
	cp "$ROOT/contrib/pre-commit.sh" .git/hooks/pre-commit
	rename
	run -1 git commit -q -a -m rename
	[ "$(grep '^## ' <<<"$output")" = "${FAILED/ / \`a root\`: }"$'\n'"${FAILED/ / \`other\`: }" ]
	add_block
	run -1 git commit -q -a -m rename
	[ "$output" = 'tfrekey: module/moved.tf is not staged as it is, so no plan can judge this commit; add or stash it' ]
	git add .
	run -0 git commit -q -m rename
	[ "$(grep '^## ' <<<"$output")" = "${PASSED/ / \`a root\`: }"$'\n'"${PASSED/ / \`other\`: }" ]
}

@test "the hook picks only the roots that the staged files touch" {
	project
	mkdir ../fake other/values
	printf '#!/bin/sh\nprintf "<%%s>" "$@"\n' >../fake/tfrekey
	chmod +x ../fake/tfrekey
	picks() {
		git add -A
		PATH=$BATS_TEST_TMPDIR/fake:$PATH run -0 "$ROOT/contrib/pre-commit.sh" -- -lock=false
		[ "$output" = "${1:+<check>$1<--><-lock=false>}" ]
		git commit -q --allow-empty -m next
	}
	picks ''
	touch other/README.md new/more.tf package.json
	picks ''
	touch other/values/é.tfvars
	picks '<-C><other>'
	git mv other/values 'a root'
	picks '<-C><a root><-C><other>'
	touch main.tf terraform.tfstate
	picks '<-C><.>'
	rm module/main.tf
	touch module/README.md
	picks '<-C><a root><-C><other>'
}

@test "pre-commit runs the hook from a clone" {
	need pre-commit
	mkdir -p hooks/contrib
	cp "$ROOT/.pre-commit-hooks.yaml" hooks
	cp -p "$ROOT/contrib/pre-commit.sh" hooks/contrib
	(cd hooks && git init -q && git add . && git commit -q -m hooks)
	project
	sed -n -e "s,/path/to/your.*,$BATS_TEST_TMPDIR/hooks," -e "s/COMMIT/'$(git -C ../hooks rev-parse HEAD)'/" \
		-e '/^#   repos:/,/^#$/s/^#   //p' "$ROOT/contrib/pre-commit.sh" >.pre-commit-config.yaml
	export PRE_COMMIT_HOME=$BATS_TEST_TMPDIR/cache
	rename
	git add .
	run -1 pre-commit run
	[[ $output == *"${FAILED/ / \`other\`: }"* ]]
	add_block
	git add .
	run -0 pre-commit run
	[[ $output == 'tfrekey check'*.Passed ]]
}
