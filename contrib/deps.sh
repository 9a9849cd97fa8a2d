#!/bin/sh
# Install the system packages that the given make goals need and this machine
# lacks. With nothing missing, it runs no package manager.
set -eu

CC=${CC:-cc}
PKG_CONFIG=${PKG_CONFIG:-pkg-config}

# goal, how to look for it, then its package for apt, dnf, apk and brew
needs() {
	cat <<-EOF
		all   program:${CC%% *}    gcc,libc6-dev   gcc            build-base   -
		all   header:stdio.h       libc6-dev       glibc-devel    musl-dev     -
		all   program:$PKG_CONFIG  pkg-config      pkgconf        pkgconf      pkgconf
		all   library:yajl         libyajl-dev     yajl-devel     yajl-dev     yajl
		all   library:libpcre2-8   libpcre2-dev    pcre2-devel    pcre2-dev    pcre2
		all   library:libutf8proc  libutf8proc-dev utf8proc-devel utf8proc-dev utf8proc
		all   program:cmp          diffutils       diffutils      diffutils    -
		all   program:jq           jq              jq             jq           jq
		test  program:bats         bats            bats           bats         bats-core
		test  program:parallel     parallel        parallel       parallel     parallel
		test  program:python3      python3         python3        python3      python3
		test  program:timeout      coreutils       coreutils      coreutils    coreutils
		test  program:git          git             git            git          git
		test  program:man          man-db          man-db         mandoc       -
		test  program:zsh          zsh             zsh            zsh          zsh
		test  program:strace       strace          strace         strace       -
		test  program:cmark-gfm    cmark-gfm       -              -            cmark-gfm
		test  program:dpkg-shlibdeps dpkg-dev      -              -            -
		test  program:pre-commit   pre-commit      pre-commit     pre-commit   pre-commit
		test  program:unshare      util-linux      util-linux     util-linux-misc -
		static archive:libc.a      libc6-dev       glibc-static   musl-dev     -
		static archive:libyajl_s.a libyajl-dev     -              -            -
		static archive:libpcre2-8.a libpcre2-dev   -              -            -
		static archive:libutf8proc.a libutf8proc-dev -            -            -
		deb   program:dpkg-shlibdeps dpkg-dev      dpkg-dev       dpkg-dev     dpkg
		lint  program:clang-format clang-format    clang-tools-extra clang-extra-tools clang-format
		lint  program:clang-tidy   clang-tidy      clang-tools-extra clang-extra-tools llvm
		lint  program:shellcheck   shellcheck      ShellCheck     shellcheck   shellcheck
		lint  program:mandoc       mandoc          mandoc         mandoc       mandoc
		lint  program:flake8       flake8          python3-flake8 py3-flake8   flake8
		lint  program:mypy         mypy            python3-mypy   py3-mypy     mypy
		fuzz  fuzzer:clang         clang,libclang-rt-dev clang,compiler-rt clang,compiler-rt llvm
		bench program:python3      python3         python3        python3      python3
		bench program:git          git             git            git          git
		bench program:/usr/bin/time time           time           -            -
		bench program:json_verify  yajl-tools      yajl           yajl-tools   yajl
	EOF
}

have() {
	name=${1#*:}
	case $1 in
	program:*) command -v "$name" ;;
	library:*) "$PKG_CONFIG" --exists "$name" ;;
	header:*) echo "#include <$name>" | $CC -E - ;;
	archive:*) [ -f "$($CC -print-file-name="$name")" ] ;;
	fuzzer:*) ls "$("$name" -print-resource-dir)"/lib/*/libclang_rt.fuzzer* ;;
	esac >/dev/null 2>&1
}

goals=" all "
for goal; do
	case $goal in
	test | check | sanitize | coverage | test-long | mutants) goals="$goals test static bench " ;;
	*) goals="$goals $goal " ;;
	esac
done
# On its own, `make deps` prepares for the tests.
[ "$*" != deps ] || goals="$goals test static bench "

manager=
for candidate in apt-get dnf apk brew; do
	if command -v "$candidate" >/dev/null; then
		manager=$candidate
		break
	fi
done

missing=$(needs | while read -r goal check apt dnf apk brew; do
	case $goals in *" $goal "*) ;; *) continue ;; esac
	have "$check" && continue
	case $manager in
	apt-get) echo "$apt" ;;
	dnf) echo "$dnf" ;;
	apk) echo "$apk" ;;
	brew) echo "$brew" ;;
	*) echo "${check#*:}" ;;
	esac
done | tr , '\n' | sed '/^-$/d' | sort -u | tr '\n' ' ')
[ -n "$missing" ] || exit 0

if [ -z "$manager" ]; then
	echo "deps: found none of apt-get, dnf, apk and brew; install: $missing" >&2
	exit 1
fi
sudo=
if [ "$manager" != brew ] && [ "$(id -u)" -ne 0 ]; then
	if ! command -v sudo >/dev/null; then
		echo "deps: there is no sudo; as root, install: $missing" >&2
		exit 1
	fi
	sudo=sudo
fi

echo "deps: installing $missing"
# shellcheck disable=SC2086 # one word for each package
case $manager in
apt-get)
	# One broken source fails the update, though the others may be enough.
	$sudo apt-get update -qq || true
	$sudo env DEBIAN_FRONTEND=noninteractive \
		apt-get install -y -qq --no-install-recommends $missing
	;;
dnf) $sudo dnf install -y $missing ;;
apk) $sudo apk add $missing ;;
brew) brew install $missing ;;
esac
