#!/usr/bin/env bats
# The Markdown tables, and the guard that writes them for a pull request.
# shellcheck disable=SC2016,SC2030,SC2031 # Markdown is meant literally; each test has its own environment

load helpers
load migrate

GUARD=$ROOT/contrib/pr-guard.sh

@test "markdown has the totals, and the sure, assumed and unmatched apart" {
	cat >records <<-'EOF'
		{"from":"t.a[0]","to":"t.a[\"x\"]","why":"name","changed":["size","zone"]}
		{"from":"t.b[0]","to":"t.b[\"x\"]","why":"index","like":"t.a","assumed":true}
		{"action":"unmatched","from":"t.c","to":null,"candidates":[{"address":"t.d","changed":["name"]}]}
		{"action":"unmatched","from":null,"to":"t.d","candidates":[{"address":"t.c","changed":["name"]}]}
		{"action":"unmatched","from":null,"to":"u.new","candidates":[]}
		{"action":"forget","from":"t.e"}
	EOF
	tfmoves-emit -f markdown records | grep -v '^$\|^|---' >report
	is report '**Total:** 2 moves, 2 unmatched, 1 creation, 1 forget; 1 assumed.' \
		'### Moves' '| from | to | evidence |' '| `t.a[0]` | `t.a["x"]` | it keeps its name; changed: `size`, `zone` |' \
		'### Assumed moves' 'The plan leaves a doubt about these. Read each of them.' '| from | to | assumption |' \
		'| `t.b[0]` | `t.b["x"]` | it shares its index with `t.a` |' \
		'### Unmatched' 'No move was found for these.' '| object | would be | nearest candidate | differs in |' \
		'| `t.c` | destroyed | `t.d` | `name` |' '| `t.d` | created | `t.c` | `name` |' \
		'### Other changes' '| action | from | to | changed |' '| forget | `t.e` |  |  |'
	tfmoves-emit -f markdown --reverse records | grep -F '| `t.a["x"]` | `t.a[0]` |'
	tfmoves-emit -f markdown /dev/null >report
	is report '**Total:** 0 moves.'
}

@test "whatever a record holds stays text when GitHub's Markdown is rendered" {
	need cmark-gfm
	printf '%s\n' 'a|b' '\|' '`' '``x`' '<img src=x>' '[x](http://example.test)' '**b** _i_ ~~s~~' '&amp; @user #1' \
		'www.example.test a@example.test' "x\\" ' y ' '</code></table>' '$a$' >texts
	jq -Rc '{from: "t.a[0]", to: "t.a[\(tojson)]", like: ., changed: [.], state: .},
		{action: ., from: "t.a", to: null, changed: ["line\n# break"]},
		{action: "unmatched", from: "t.a", candidates: [{address: ., changed: [.]}]}' texts >records
	tfmoves-emit -f markdown records | cmark-gfm --unsafe -e table -e autolink -e strikethrough >html
	grep -o '<[a-z0-9]*[ >]' html | sort -u | tr -d '<>' | xargs >tags
	is tags 'code h3 p strong table tbody td th thead tr'
	[ "$(grep -c '<tr>' html)" -eq $((3 * $(wc -l <texts) + 3)) ]
	sed -n 's,^<td>it follows <code>\(.*\)</code>; changed.*,\1,p' html |
		sed 's/&lt;/</g; s/&gt;/>/g; s/&amp;/\&/g' | cmp texts -
}

guards() {
	logins 'b a' count
	echo 'resource "terraform_data" "token" { count = 2 }' >token.tf
	start_with "$1"
	export GITHUB_STEP_SUMMARY=../summary GITHUB_OUTPUT=../outputs
	echo earlier >../summary
	: >../outputs
	run -0 "$GUARD"
	[ "$output" = '## This plan destroys nothing that a move would save' ]

	logins 'b a' each
	echo 'resource "terraform_data" "token" { for_each = toset(local.names) }' >token.tf
	wrap
	run -1 "$GUARD" -- -lock=false
	grep -Fx earlier ../summary
	grep -F '| `terraform_data.server[0]` | `terraform_data.server["b"]` |' ../summary
	is ../outputs
	lacks "$(jq -r '.resources[] | select(.name == "password") | .instances[0].attributes.id' ../before)" ../summary
	sed -n '/^```hcl/,/^```$/p' ../summary | grep -v '^```' >moved.tf
	run -1 "$GUARD"
	[[ $output == *'Take the `#` off each that is right.' ]]
	sed -i '/^# Assumed/d; s/^# //' moved.tf
	run -0 "$GUARD"
	plans_only_no_ops "$1"

	sed -i 's/server\["b"\]/server["other"]/' moved.tf
	run -1 "$GUARD"
	[[ $output == *'written for another workspace'* && $output != *'```'* ]]

	rm moved.tf
	echo 'resource "terraform_data" "token" { count = length(local.names) }' >token.tf
	logins a count
	"$1" plan -out=../plan >/dev/null
	run -1 "$GUARD" -p ../plan
	[[ $output == *'rehearse them with'*'tfstate-migrate --match'* && $output != *'check failed'* ]]
	logins b count
	run -0 "$GUARD"
	run -1 "$GUARD" --strict -- -refresh=false
	[[ $output == *'This plan destroys objects'* ]]

	echo broken >>main.tf
	run -2 "$GUARD"
	cmp ../before terraform.tfstate
	rmdir "$TMPDIR"
}

@test "terraform: the guard fails until the blocks that it shows are added" {
	guards terraform
}

@test "tofu: the guard fails until the blocks that it shows are added" {
	guards tofu
}

@test "the guard passes nothing that it could not judge" {
	jq '.errored = true' "$CASES/followers/plan.json" >failed.json
	for plan in failed.json "$STATES/tainted.tfstate" /dev/null missing; do
		run -2 "$GUARD" -p "$plan"
	done
	run -2 "$GUARD" -p "$CASES/followers/plan.json" --nope
	TERRAFORM=true run -2 "$GUARD"
	run -0 "$GUARD" --help
}

@test "a long report is cut to fit GitHub's summary, and is whole in the log" {
	python3 "$ROOT/contrib/bench/bigstate.py" plan 6000 >plan.json
	GITHUB_STEP_SUMMARY=summary run -1 sh -c '"$0" -p plan.json >log' "$GUARD"
	[ "$(wc -c <summary)" -lt $((1024 * 1024)) ]
	[ "$(grep -c '^moved' log)" -eq 6000 ]
	tail -n 1 summary >last
	is last 'The rest is in the log.'
}

# bats test_tags=no-program
@test "the workflow passes actionlint" {
	need actionlint
	actionlint "$ROOT/contrib/pr-guard.yml"
}

@test "a list has slid if only a word of each name goes to the neighbour" {
	load plans
	make_plan '! t.s[0] | {"label":"web-1111"} | {"label":"api-1111"}' '! t.s[1] | {"label":"api-2222"} | {"label":"worker-2222"}' \
		'- t.s[2] | {"label":"worker-3333"}' >/dev/null
	run -1 tfrekey check -p plan
	[[ $output == *'### Lists that have slid'*'- `t.s[0]`'* ]]
	make_plan '! t.s[0] | {"label":"web-1111"} | {"label":"web-3333"}' '- t.s[1] | {"label":"worker-3333"}' >/dev/null
	run -0 --separate-stderr tfrekey check -p plan
	[ "${lines[0]}" = '## This plan destroys nothing that a move would save' ]
}

@test "an empty default workspace does not pass for the others" {
	need terraform
	echo 'resource "terraform_data" "old" { input = { name = "db" } }' >main.tf
	tf_init terraform
	run -0 tfrekey check
	terraform workspace new prod
	terraform apply -auto-approve
	terraform workspace select default
	sed -i 's/old/renamed/' main.tf
	fails 2 'the workspace default has no objects, and there are others; set TF_WORKSPACE' tfrekey check
	TF_WORKSPACE=prod run -1 tfrekey check
	[ "${lines[0]}" = '## This plan destroys what a move would save' ]
}
