#!/bin/sh
# make-formula.sh TARBALL: print tfrekey.rb with the URL and the checksum of that file.
set -eu

path=$(cd "$(dirname "$1")" && pwd)/$(basename "$1")
# Once it is encoded, the path holds nothing that sed or Ruby would act on.
url=file://$(jq -rn --arg path "$path" '$path | split("/") | map(@uri) | join("/")')
# An older macOS has only shasum.
sum=$(sha256sum 2>/dev/null <"$1" || shasum -a 256 <"$1")

sed -e "s|@URL@|$url|" -e "s|@SHA256@|${sum%% *}|" "$(dirname "$0")/tfrekey.rb"
