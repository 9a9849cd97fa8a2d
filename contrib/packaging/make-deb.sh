#!/bin/sh
# make-deb.sh STAGE VERSION: pack what `make install` put under STAGE, into
# the current directory.
set -eu

stage=$(cd "$1" && pwd)
version=$2
architecture=$(dpkg --print-architecture)
umask 022

find "$stage/usr/share/man" -type f -exec gzip -9n {} +
# Debian's zsh looks for packaged completions here.
mv "$stage/usr/share/zsh/site-functions" "$stage/usr/share/zsh/vendor-completions"

set --
for program in "$stage"/usr/bin/*; do
	[ "$(head -c 2 "$program")" = '#!' ] || set -- "$@" "$program"
done
strip "$@"

# dpkg-shlibdeps works only beside a debian/control.
mkdir -p "$stage/debian" "$stage/DEBIAN"
: >"$stage/debian/control"
depends=$(cd "$stage" && dpkg-shlibdeps -O "$@")
rm -r "$stage/debian"

cat >"$stage/DEBIAN/control" <<EOF
Package: tfrekey
Version: $version
Architecture: $architecture
Maintainer: ${DEBFULLNAME:-tfrekey maintainers} <${DEBEMAIL:-root@localhost}>
Installed-Size: $(du -sk "$stage/usr" | cut -f1)
Depends: ${depends#shlibs:Depends=}
Suggests: jq, make
Section: admin
Priority: optional
Description: filters that re-key Terraform and OpenTofu state
 Change the addresses in a state, and nothing else: count to for_each,
 renames, and moves into modules or into other states. Rewrite the code,
 read the moves off a plan, write moved blocks, and rehearse a migration
 before pushing it.
EOF
chmod -R u=rwX,go=rX "$stage"
dpkg-deb --root-owner-group --build "$stage" "tfrekey_${version}_$architecture.deb"
