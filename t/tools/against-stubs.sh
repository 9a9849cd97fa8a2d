#!/bin/sh
# against-stubs.sh [FILE.bats...]: run the tests, by default all, with programs
# that only exit 0. List the tests that pass, since they check no result, and
# exit 1 if there are any. Exit 2 if bats did not get through a file.
#
# A test that is about no program is left out if this line stands above it:
#   # bats test_tags=no-program
set -eu

root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 2' HUP INT TERM

mkdir "$work/bin"
for name in "$root"/man/*.1 edit-driver; do
	stub=$work/bin/$(basename "$name" .1)
	printf '#!/bin/sh\nexit 0\n' >"$stub"
	chmod +x "$stub"
done
export TFREKEY_BIN="$work/bin" TFREKEY_EDIT="$work/bin/edit-driver"
# A test may wait for something that a stub never does.
export BATS_TEST_TIMEOUT="${BATS_TEST_TIMEOUT:-300}"

[ $# -gt 0 ] || set -- "$root"/t/*.bats
worst=0
for file; do
	bats --tap --filter-tags '!no-program' "$file" >"$work/tap" </dev/null || true
	status=0
	awk -v file="${file#"$root"/}" '
		/^1\.\.[0-9]+$/ { planned = substr($0, 4) }
		sub(/^not ok [0-9]+ /, "") {
			failed++
			if (/ # timeout/) print file ": may not have got to its checks: " $0
		}
		sub(/^ok [0-9]+ /, "") {
			if (/ # skip/) skipped++
			else { passed++; print file ": passes: " $0 }
		}
		END {
			printf "%s: %d pass, %d fail, %d skipped\n", file, passed, failed, skipped
			if (planned == "" || passed + failed + skipped < planned + 0) {
				print file ": not every test was run"
				exit 2
			}
			exit passed > 0
		}' "$work/tap" || status=$?
	[ "$status" -le "$worst" ] || worst=$status
done
exit "$worst"
