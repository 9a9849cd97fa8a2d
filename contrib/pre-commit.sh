#!/bin/sh
# Run `tfrekey check` in each initialised root that the staged files touch, or
# whose modules they touch. tfrekey must be on PATH, and gets the arguments.
#
# As a plain hook:
#
#   cp /path/to/pre-commit.sh .git/hooks/pre-commit
#
# Or in .pre-commit-config.yaml:
#
#   repos:
#     - repo: /path/to/your/clone/of/tfrekey
#       rev: COMMIT
#       hooks:
#         - id: tfrekey-check
#           args: [--, -lock=false]
#
# It looks only at what is staged, even under `pre-commit run --all-files`. It
# passes over Terragrunt units, and roots with neither an initialised backend nor
# a local state. `git commit --no-verify` skips it. It has not been run on macOS.
set -euf
IFS='
'
CDPATH=

top=$(git rev-parse --show-toplevel)
cd "$top"

# paths SUBCOMMAND...: the names that git lists, unquoted, each from ./ on.
paths() {
	git "$@" | tr '\0' '\n' | sed 's,^,./,'
}

only_code() {
	grep -E '\.(tf|tofu)(\.json)?$' || true
}

directories() {
	sed 's,/[^/]*$,,' | sort -u
}

# has LINES LINE
has() {
	case $IFS$1$IFS in *"$IFS$2$IFS"*) ;; *) return 1 ;; esac
}

is_initialised() {
	[ -f "$1/${TF_DATA_DIR:-.terraform}/terraform.tfstate" ] ||
		[ -f "$1/terraform.tfstate" ] || [ -d "$1/terraform.tfstate.d" ]
}

# The root, and the modules that `terraform init` has noted for it.
directories_of() {
	echo "$1"
	manifest=$1/${TF_DATA_DIR:-.terraform}/modules/modules.json
	[ -f "$manifest" ] || return 0
	grep -o '"Dir": *"[^"]*' "$manifest" | sed 's/.*"//' | sort -u | while read -r module; do
		real=$(cd "$1" && cd -P "./$module" 2>/dev/null && pwd) || continue
		printf '.%s\n' "${real#"$top"}"
	done
}

staged=$(paths diff --cached --name-only --no-renames -z)
unstaged=$(paths ls-files --modified --others --exclude-standard -z | only_code)
modules=$({ paths ls-files -z && printf '%s\n' "$staged"; } | only_code | directories)

# A file of values belongs to the nearest module above it.
touched=
for directory in $(printf '%s\n' "$staged" | grep -E '\.(tf|tofu|tfvars|json|ya?ml)$' | directories); do
	while [ "$directory" != . ] && ! has "$modules" "$directory"; do
		directory=${directory%/*}
	done
	touched=$touched$IFS$directory
done
[ -n "$touched" ] || exit 0

# Each root goes before the arguments so far, so the last comes first.
count=$#
for root in $(paths ls-files -z | only_code | directories | sort -r); do
	is_initialised "$root" || continue
	used=$(directories_of "$root")
	printf '%s\n' "$used" | grep -qFx -e "${touched#"$IFS"}" || continue
	# A plan reads the work tree, where a moved.tf that was never added would pass it.
	for file in $unstaged; do
		if has "$used" "${file%/*}"; then
			echo "tfrekey: ${file#./} is not staged as it is, so no plan can judge this commit; add or stash it" >&2
			exit 2
		fi
	done
	set -- -C "${root#./}" "$@"
done
[ $# -eq "$count" ] || exec tfrekey check "$@"
