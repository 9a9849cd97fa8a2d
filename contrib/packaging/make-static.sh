#!/bin/sh
# make-static.sh STAGE VERSION: pack what `make static` put under STAGE, into
# the current directory.
#
# Unpack the archive anywhere and put its bin/ on PATH; man finds the manuals
# from there. They name the recipes under /usr/local/share, which is where
# `tar -xzf ARCHIVE -C /usr/local --strip-components=1` puts them.
#
# It has been made only on Debian, whose -dev packages have static libraries.
set -eu

stage=$1
name=tfrekey-$2-linux-$(uname -m)
documents=$stage/$name/share/doc/tfrekey
licences=$documents/licences
umask 022

mv "$stage/usr/local" "$stage/$name"
mkdir -p "$licences"
cp README.md CHANGELOG.md "$documents"

# The programs hold code of these libraries, so their terms must go along.
for library in libc libgcc libyajl_s libpcre2-8 libutf8proc; do
	file=$(realpath "$(${CC:-cc} -print-file-name=$library.a)")
	package=$(dpkg-query -S "$file" 2>/dev/null | cut -d : -f 1)
	notice=/usr/share/doc/$package/copyright
	if [ ! -f "$notice" ]; then
		echo "static: found no licence for $library; add it before you pass the archive on" >&2
		continue
	fi
	cp "$notice" "$licences/${library%_s}"
	# Debian's notices leave out the long licences, and point to them.
	grep -o '/usr/share/common-licenses/[A-Za-z0-9.-]*[A-Za-z0-9]' "$notice" | sort -u |
		while read -r text; do
			[ ! -f "$text" ] || cp "$text" "$licences"
		done
done

chmod -R u=rwX,go=rX "$stage/$name"
tar -czf "$name.tar.gz" -C "$stage" --owner=0 --group=0 --numeric-owner "$name"
