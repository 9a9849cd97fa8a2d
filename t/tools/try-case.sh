#!/usr/bin/env bash
# try-case.sh CASE: run one case of t/data in the current directory, which
# must be empty. t/data/README.md describes a case. TERRAFORM=tofu chooses the program.
# With TFREKEY_RECORD=1, what the command writes or says becomes what the case expects.
set -euo pipefail
case=$(cd "$1" && pwd)
top=$PWD

tf() { "${TERRAFORM:-terraform}" "$@"; }

# changes DIRECTORY [ARGUMENT...]: a line for each object that a plan would change.
changes() (
	cd "$1"
	tf plan -no-color "${@:2}" -out="$top/plan" >/dev/null
	tf show -json "$top/plan" | jq -r '.resource_changes[]? | "\(.change.actions | sort | join("+")) \(.address)"' |
		sed -e '/^no-op /d' -e '/^read /d' -e 's/^create+delete /replace /' | sort
)

# expect DIRECTORY [ARGUMENT...] <LINES
expect() {
	changes "$@" >"$top/actual"
	sed '/^$/d' | sort | diff -u - "$top/actual"
}

part() {
	if [ -e "$case/$1" ]; then bash -euo pipefail "$case/$1"; fi
}

copy_code() {
	mkdir "$1"
	tar -c --exclude=.git --exclude=.tfrekey --exclude='.terraform*' --exclude='*tfstate*' . | tar -x -C "$1"
}

record() {
	rm -rf "$case/after" "$case/deleted"
	(cd "$top/expected" && find . -type f | sort) | while read -r file; do
		[ -e "$top/written/$file" ] || echo "${file#./}" >>"$case/deleted"
	done
	(cd "$top/written" && find . -type f) | while read -r file; do
		cmp -s "$top/written/$file" "$top/expected/$file" || install -D -m 644 "$top/written/$file" "$case/after/$file"
	done
}

# The code as it was, with the files of after/ laid over it and without the deleted ones, must be all that is there.
compare_code() {
	copy_code "$top/written"
	[ -z "${TFREKEY_RECORD:-}" ] || record
	[ ! -d "$case/after" ] || cp -R "$case/after/." "$top/expected"
	[ ! -e "$case/deleted" ] || (cd "$top/expected" && xargs rm <"$case/deleted" && find . -type d -empty -delete)
	diff -ru "$top/expected" "$top/written"
}

export -f tf changes expect
export top
roots=$(cat "$case/roots" 2>/dev/null || echo .)
cp -R "$case/before" tree
cd tree
[ ! -e "$case/links" ] || while read -r path target; do ln -s "$target" "$path"; done <"$case/links"
git init -q .
for root in $roots; do (cd "$root" && tf init && tf apply -auto-approve) >/dev/null; done
part setup >/dev/null
copy_code "$top/expected"

if [ -e "$case/refused" ]; then
	status=0
	part command 2>"$top/said" || status=$?
	grep '^tfrekey: ' "$top/said" | grep -Ev '^tfrekey: (pulling|planning|validating) ' | sed "s/'tofu /'terraform /g" >"$top/reasons"
	[ -z "${TFREKEY_RECORD:-}" ] || cp "$top/reasons" "$case/refused"
	diff -u "$case/refused" "$top/reasons"
	[ $status -eq 1 ]
	TFREKEY_RECORD='' compare_code
	exit
fi

part command >/dev/null
compare_code
tf fmt -check -diff -recursive
for root in $roots; do
	[ ! -e "$case/own-plans" ] || continue
	tf -chdir="$root" get >/dev/null
	expect "$root" </dev/null
	tf -chdir="$root" show -json "$top/plan" | jq -e '[.output_changes[]?.actions[]] - ["no-op"] == []' >/dev/null
	tf -chdir="$root" apply "$top/plan" >/dev/null
	(cd "$top/written/$root" && tf init && tf apply -auto-approve) >/dev/null
done
part check
