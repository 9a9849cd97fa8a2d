# For the tests of tfplan-match.
# shellcheck disable=SC2153 # the tests set OPTIONS

# make_plan LINE...: `- ADDRESS | BEFORE`, `+ ADDRESS | AFTER`, `= ADDRESS | BOTH`,
# or `~` (update) and `!` (replace) with BEFORE | AFTER. MORE may follow.
make_plan() {
	printf '%s\n' "$@" | jq -nR -f "$TOOLS/make-plan.jq" >plan
}

# finds 'FROM TO WHY'...
finds() {
	tfplan-match "${OPTIONS[@]}" plan >out
	jq_is 'select(.action == "move") | [.from, .to, .why] + (.changed // []) | join(" ")' out "$@"
}

# assumes FROM...: these moves, and no others, were assumed in the last `finds`.
assumes() {
	jq_is 'select(.assumed) | .from' out "$@"
}

# leaves_over '- OLD'... '+ NEW'...: these objects, and no others, were unmatched in `out`.
leaves_over() {
	jq -r 'select(.action == "unmatched") | if .from then "- \(.from)" else "+ \(.to)" end' out | sort >.unmatched
	printf '%s\n' "$@" | sort | diff -u - .unmatched
}

# configured 'BLOCK ARGUMENT REFERENCE...'...: give the plan that configuration,
# in which each such argument of a new object is unknown.
configured() {
	printf '%s\n' "$@" | jq -nR --slurpfile plan plan -f "$TOOLS/configure-plan.jq" >.plan
	mv .plan plan
}
