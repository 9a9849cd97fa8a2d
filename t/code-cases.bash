# For the tests that run the cases of t/data/conversions.

# try_cases PROGRAM SET: every case must pass. One that needs a later Terraform is left out.
try_cases() {
	need "$1"
	need git
	local case failed=() version
	version=$("$1" version -json | jq -r .terraform_version)
	export TERRAFORM=$1 GIT_CONFIG_GLOBAL=/dev/null
	[ ! -d "${TFREKEY_PLUGINS:-}" ] || export TF_CLI_ARGS_init=-plugin-dir=$TFREKEY_PLUGINS
	for case in "$DATA/$2"/*/; do
		[ ! -e "$case/needs" ] || printf '%s\n' "$(cat "$case/needs")" "$version" | sort -CV || continue
		[ -d "${TFREKEY_PLUGINS:-}" ] || ! grep -rqE '"(random|local)_' "$case/before" || continue
		cd "$(mktemp -d "$BATS_TEST_TMPDIR/case.XXXXXX")" || return
		"$TOOLS/try-case.sh" "$case" >../log 2>&1 || { failed+=("$case") && echo "== $case" && tail -n 40 ../log; }
	done
	[ ${#failed[@]} -eq 0 ]
}
