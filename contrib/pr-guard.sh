#!/bin/sh
# Fail a pull request whose plan destroys something that a move would save.
#
#     pr-guard.sh [-p PLAN] [MATCH-OPTION]... [-- PLAN-ARGUMENT...]
#
# Run it in an initialised Terraform directory. It makes a plan, unless -p names
# one that is saved, or its JSON. The options go to tfplan-match: with --sure, only
# proved moves fail, and with --strict, so does any object that is destroyed.
#
# It writes a report in Markdown, and adds that to $GITHUB_STEP_SUMMARY if it is
# set. The report has addresses and no values. TERRAFORM=tofu chooses the program.
# The status is 0 for a pass, 1 for a failure, and 2 if it could not tell.
set -eu

terraform=${TERRAFORM:-terraform}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 2' HUP INT QUIT TERM

give_up() {
	echo "pr-guard: $1" >&2
	exit 2
}

# The wrapper of GitHub's setup actions would copy the plan into the step's outputs.
run_terraform() {
	GITHUB_OUTPUT=/dev/null "$terraform" "$@"
}

# These two get all the arguments, and each keeps those on its side of the --.
make_plan() {
	while [ $# -gt 0 ] && [ "$1" != -- ]; do shift; done
	[ $# -eq 0 ] || shift
	run_terraform plan -input=false -no-color -out="$plan" "$@" >/dev/null || [ $? -eq 2 ]
}

find_moves() {
	past=
	for argument; do
		shift
		[ "$argument" != -- ] || past=1
		[ -n "$past" ] || set -- "$@" "$argument"
	done
	tfplan-match --check "$@" <"$work/plan.json" >"$work/records" 2>"$work/log"
}

report() {
	if [ "$status" -eq 0 ]; then
		printf '## This plan destroys nothing that a move would save\n\n'
	elif grep -q '^{"action":"move"' "$work/records"; then
		printf '## This plan destroys what a move would save\n\n'
	else
		printf '## This plan destroys objects\n\n'
	fi
	[ ! -s "$work/records" ] || tfmoves-emit -f markdown "$work/records"
	[ "$status" -eq 0 ] || ! grep -q '^{"action":"move"' "$work/records" || advise
}

# shellcheck disable=SC2016 # it is Markdown
advise() {
	printf '\n### What to do\n\n'
	if grep -q '"planned_from"' "$work/records"; then
		echo 'Moved blocks that are there already take some of these objects to the wrong place.'
		echo 'If they were written for another workspace, no blocks can serve both: remove them, and'
		echo 'see Workspaces in `man 7 tfrekey`. Otherwise, correct their targets as in the table.'
	elif tfmoves-emit "$work/records" >"$work/blocks" 2>/dev/null; then
		printf '%s\n\n```hcl\n' 'If the moves are right, add these blocks to the configuration:'
		cat "$work/blocks"
		echo '```'
	else
		echo 'Moved blocks cannot say these moves. On this branch, rehearse them with'
		echo '`tfstate-migrate --match`, which says what else it needs. When the change is approved,'
		echo 'run that with `--push`, and merge straight after. Let nobody apply in between.'
	fi
}

case ${1:-} in
-h | --help)
	sed -n '2,/^set /s/^# \{0,1\}//p' "$0"
	exit
	;;
-p)
	[ -r "${2:-}" ] || give_up '-p needs a saved plan, or its JSON'
	plan=$2
	shift 2
	;;
*)
	plan=$work/plan
	if ! make_plan "$@" || [ ! -s "$plan" ]; then
		give_up "'$terraform plan' failed; for OpenTofu, set TERRAFORM=tofu"
	fi
	;;
esac

# A saved plan is a zip file. Its JSON is one line, among any that a wrapper adds.
if [ "$(dd if="$plan" bs=2 count=1 2>/dev/null | tr -d '\0')" = PK ]; then
	run_terraform show -json "$plan" >"$work/shown" || give_up "'$terraform show -json' failed"
	grep '^{"format_version"' "$work/shown" >"$work/plan.json" || give_up "'$terraform show -json' gave no plan"
else
	cat <"$plan" >"$work/plan.json"
fi

status=0
find_moves "$@" || status=$?
sed '/^tfplan-match: check failed/d' "$work/log" >&2
# A plan that failed is refused with status 1 too, but gives no records.
[ "$status" -eq 0 ] || { [ "$status" -eq 1 ] && [ -s "$work/records" ]; } ||
	give_up 'the plan could not be judged'

report >"$work/report"
cat "$work/report"
# GitHub drops a summary of more than 1 MiB.
if [ -n "${GITHUB_STEP_SUMMARY:-}" ]; then
	LC_ALL=C awk '(size += length + 1) > 1000000 { print "\nThe rest is in the log."; exit } 1' \
		"$work/report" >>"$GITHUB_STEP_SUMMARY"
fi
exit "$status"
