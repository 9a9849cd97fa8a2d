#!/usr/bin/env bats
# Files as people save them, and files that are not what a program wants.

load helpers

SAMPLE=$CASES/security-groups/before.tfstate

# saved_as FORM FILE
saved_as() {
	case $1 in
	crlf) sed $'s/$/\r/' "$2" ;;
	cr) tr '\n' '\r' <"$2" ;;
	bom) printf '\xef\xbb\xbf' | cat - "$2" ;;
	powershell) saved_as crlf "$2" >.crlf && saved_as bom .crlf | iconv -f UTF-8 -t UTF-16LE ;;
	big-endian) saved_as bom "$2" | iconv -f UTF-8 -t UTF-16BE ;;
	unmarked-utf16) iconv -f UTF-8 -t UTF-16LE "$2" ;;
	blank-lines) echo | cat - "$2" | sed G ;;
	no-newline) printf '%s' "$(cat "$2")" ;;
	tabs) jq --tab . "$2" ;;
	sorted) jq -S . "$2" ;;
	one-line) jq -c . "$2" ;;
	escaped) jq -a . "$2" ;;
	array) jq -s . "$2" ;;
	esac
}

TEXT_FORMS='cr crlf bom powershell big-endian unmarked-utf16 blank-lines no-newline'
JSON_FORMS="$TEXT_FORMS tabs sorted one-line escaped"

# reads_alike 'FORM...' FILE COMMAND...
reads_alike() {
	local forms=$1 file=$2
	shift 2
	"$@" <"$file" >expected
	[ -s expected ]
	for form in $forms; do
		echo "$form: $*"
		saved_as "$form" "$file" >saved
		"$@" <saved >actual
		cmp expected actual
	done
}

@test "states, however they were saved" {
	for state in "$SAMPLE" "$STATES"/{awkward-keys,v0.11-format3}.tfstate; do
		reads_alike "$JSON_FORMS" "$state" tfaddr-parse
		reads_alike "$JSON_FORMS" "$state" tfstate-diff "$STATES/tainted.tfstate"
	done
	reads_alike "$JSON_FORMS" "$SAMPLE" tfstate-keys
}

@test "a re-keyed state keeps its layout, and is UTF-8 without a mark" {
	local rules=(aws_security_group.access --by name aws_vpc.main --to 'module.m.aws_vpc.main[0]')
	tfstate-rekey "${rules[@]}" "$SAMPLE" >clean
	reads_alike 'bom big-endian unmarked-utf16' "$SAMPLE" tfstate-rekey "${rules[@]}"
	for form in crlf blank-lines no-newline tabs one-line; do
		saved_as $form "$SAMPLE" | tfstate-rekey "${rules[@]}" >actual
		saved_as $form clean | cmp - actual
	done
	saved_as powershell "$SAMPLE" | tfstate-rekey "${rules[@]}" >actual
	saved_as crlf clean | cmp - actual
	saved_as sorted "$SAMPLE" | tfstate-rekey "${rules[@]}" | jq -S . >actual
	saved_as sorted clean | cmp - actual
}

@test "plans, records and lists, however they were saved" {
	reads_alike "$JSON_FORMS" "$CASES/followers/plan.json" tfplan-match
	reads_alike "$JSON_FORMS" "$CASES/followers/plan.json" tfaddr-parse
	reads_alike "$JSON_FORMS array" "$CASES/security-groups/moves.jsonl" tfmoves-emit
	reads_alike "$JSON_FORMS array" "$CASES/security-groups/moves.jsonl" tfstate-rekey -m - "$SAMPLE"
	reads_alike "$TEXT_FORMS" "$STATES/awkward-keys.list.txt" tfaddr-parse
}

setup() {
	cd "$BATS_TEST_TMPDIR" || return
	make_state "t.a[0] | {\"note\":\"$SECRET\"}" 't.a[1]' >good
}

# no_state TEXT: each program that wants a state refuses the file `bad`.
no_state() {
	fails 2 "$1" tfstate-rekey t.a --keys x,y bad
	fails 2 "$1" tfstate-keys bad
	fails 2 "$1" tfstate-diff good bad
	fails 2 "$1" tfstate-diff bad good
}

unreadable() {
	no_state "$1"
	fails 2 "$1" tfaddr-parse bad
}

# with_secret FILE
with_secret() {
	jq --arg secret "$SECRET" '.planted = $secret' "$1" >bad
}

@test "look-alikes are named, with the command to use" {
	with_secret "$STATES/tofu-encrypted.tfstate"
	unreadable "encrypted OpenTofu state, which 'tofu state pull' decrypts"
	with_secret "$STATES/backend-stub.tfstate"
	unreadable "backend stub in .terraform, not the state; get the state with 'terraform state pull'"
	with_secret "$STATES/refactor.plan.json"
	no_state "a plan, not a state; get the state with 'terraform state pull'"
	fails 2 'not move records' tfmoves-emit bad
	with_secret "$STATES/sensitive.show.json"
	no_state "'terraform show -json' prints of a state"
	fails 2 "'terraform show -json tfplan'" tfplan-match bad
	fails 2 "a state, not a plan; get a plan with" tfplan-match good
	fails 2 'not move records' tfstate-rekey -m good good
	with_secret "$STATES/plan-log-stream.jsonl"
	unreadable "log that 'terraform plan -json' prints"
	fails 2 "'terraform show -json tfplan'" tfplan-match bad
	echo "{\"password\":\"$SECRET\"}" >bad
	unreadable 'neither a Terraform state nor a plan'
}

@test "binary files are named" {
	gzip <good >bad
	unreadable "gzip -dc"
	printf 'PK\003\004%s' "$SECRET" >bad
	unreadable 'binary plan'
	fails 2 'terraform show -json' tfplan-match bad
	iconv -f UTF-8 -t UTF-32 good >bad
	unreadable UTF-32
	saved_as powershell good | head -c 101 >bad
	unreadable 'truncated UTF-16'
}

@test "other formats of state are named" {
	for version in 1 2; do
		jq ".version = $version | .modules = .resources | del(.resources)" good >bad
		unreadable "state of format $version"
	done
	jq '.version = 5' good >bad
	unreadable 'format, 5, is newer'
	jq '.version = "4"' good >bad
	unreadable 'not the version'
	jq '.version = 3' good >bad
	unreadable 'does not fit'
}

@test "empty input points at the command before" {
	printf ' \n' >bad
	unreadable 'the command before this one in the pipe probably failed'
	fails 2 'probably failed' tfplan-match </dev/null
	fails 2 'cannot open' tfaddr-parse missing
	fails 2 'cannot read' tfaddr-parse .
}

@test "a file cut anywhere is refused" {
	jq -c . good >whole
	for ((length = 1; length < $(wc -c <whole) - 1; length += 13)); do
		head -c $length whole >bad
		fails 2 truncated tfstate-rekey t.a --keys x,y bad
	done
	head -n 10 good >bad
	unreadable 'line 11, column 1: the JSON ends too early'
	printf '{"from":"t.a[0]","to":"t.b"}\n{"from":"%s' "$SECRET" >bad
	fails 2 truncated tfmoves-emit bad
}

@test "text around the JSON is refused, and never quoted" {
	for line in "[command]/usr/bin/terraform state pull $SECRET" "INFO token=$SECRET"; do
		echo "$line" | cat - good >bad
		unreadable "line 1, column 1: there is other text ahead of the JSON"
		fails 2 'ahead of the JSON' tfplan-match bad
	done
	fails 2 'ahead of the JSON' tfmoves-emit bad
	for tail in "$SECRET" "\"$SECRET" 1 '[]' '{}'; do
		echo "$tail" | cat good - >bad
		unreadable 'bad: line 3'
	done
	sed "s/\"$SECRET\"/$SECRET/" good >bad
	unreadable 'line 19, column 21: not valid JSON'
}

# edited SED-SCRIPT TEXT
edited() {
	sed "$1" good >bad
	unreadable "$2"
	grep -E 'line [0-9]+, column [0-9]+' message
}

@test "what Terraform would misread or silently drop is refused" {
	edited 's/"index_key": 1/"index_key": 0/' 'the instance t.a[0] is in the state twice'
	edited 's/"serial": 1,/"serial": 1, "serial": 2,/' '"serial" is repeated'
	edited 's/"index_key": 1,/"index_key": 1, "index\\u005fkey": 2,/' '"index_key" is repeated'
	edited 's/"instances"/"Instances"/' '"instances" is in the wrong letter case'
	edited 's/"resources"/"reſources"/' '"resources" is in the wrong letter case'
	edited '/"provider"/d' 't.a has no "provider"'
	edited 's/"provider\[/"module.m[0].provider[/' 'no readable "provider"'
	edited 's/"index_key": 1/"index_key": 1.7/' 'a key must be a whole number'
	edited 's/"index_key": 1/"index_key": true/' 'a key must be a whole number'
	edited 's/"index_key": 1/"index_key": "\\ud800"/' 'not valid Unicode'
	edited 's/"managed"/"manged"/' 'needs a "mode"'
	edited "s/\"name\": \"a\"/\"name\": \"$SECRET !\"/" 'needs a "type" and a "name"'
	edited "s/\"mode\"/\"module\": \"t.$SECRET\", &/" 'must be the address of a module'
	edited 's/"sensitive_attributes": \[\]/"dependencies": "t.b"/' 'writes an array here'
	edited 's/"instances": \[/&null,/' 'expected a JSON object'
}

@test "a broken state of format 3 is refused" {
	for edit in '.modules[1].path = ["root", "1m"]' '.modules[0].resources["a.b.c.d"] = {}' \
		'.modules[0].Resources = {}' '.modules[0].resources[].primary.meta.schema_version = "x"' \
		'.modules[0].resources["null_resource.many.1"].provider = "provider.other"' '.modules[0].resources[] = 1'; do
		jq "$edit" "$STATES/v0.11-format3.tfstate" >bad
		unreadable 'this format-3 state has'
	done
}

@test "broken plans and records are refused" {
	jq '.resource_changes += .resource_changes[:1]' "$CASES/twins/plan.json" >bad
	fails 2 'in the plan twice' tfplan-match bad
	jq 'del(.resource_changes[1].change)' "$CASES/twins/plan.json" >bad
	fails 2 'needs an "address" and "actions"' tfplan-match bad
	for record in "{\"from\":\"$SECRET\",\"to\":\"t.b\"}" '{"from":1,"to":"t.b"}' '{"action":1}' '"t.a"' \
		'{"address":"t.a","name":"1"}' '{"address":"t.a","mode":"x"}' '{"address":"t.a","module":"m"}' \
		'{"address":"t.a","module":[{}]}' '{"address":"module.m","key":"x"}' '{"From":"t.a","to":"t.b"}'; do
		printf '\n%s\n' "$record" >bad
		fails 2 'bad: line 2, column' tfstate-rekey -m bad good
	done
}

@test "a state of 0.11 that names its backend is no stub, if it holds anything" {
	local state=$STATES/v0.11-with-backend.tfstate
	tfaddr-parse "$state" >actual
	jq 'del(.backend)' "$state" | tfaddr-parse >expected
	[ -s expected ]
	cmp expected actual
	tfstate-rekey '*.*' --to '{1}.x_{2}' "$state" >new
	lacks bucket new
	jq '.modules[0].resources = {}' "$state" >bad
	fails 2 'backend stub' tfaddr-parse bad
	jq '.modules[0].outputs.a = {type: "string", value: "x"}' bad | tfaddr-parse
}
