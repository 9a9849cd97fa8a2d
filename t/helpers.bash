# Loaded by every test file. Each test starts in an empty directory of its own.
# shellcheck disable=SC2016,SC2034 # a program for jq, and variables for the test files

bats_require_minimum_version 1.7.0

ROOT=$(cd "$BATS_TEST_DIRNAME/.." && pwd)
DATA=$ROOT/t/data
CASES=$DATA/cases
STATES=$DATA/states
TOOLS=$ROOT/t/tools
PATH=${TFREKEY_BIN:-$ROOT/bin}:$PATH

# Planted in inputs; no output or message may ever hold it.
SECRET=hunter2-planted-secret

export CHECKPOINT_DISABLE=1 TF_IN_AUTOMATION=1 TF_INPUT=0 TF_CLI_CONFIG_FILE=/dev/null
export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99:print_stacktrace=1
unset MAKEFLAGS MAKELEVEL MFLAGS TERRAFORM TF_WORKSPACE TF_DATA_DIR NO_COLOR GITHUB_STEP_SUMMARY

setup() {
	cd "$BATS_TEST_TMPDIR" || return
}

need() {
	command -v "$1" >/dev/null || skip "$1 is not on PATH"
}

# need_terraform VERSION: that one, or a later.
need_terraform() {
	need terraform
	terraform version -json | jq -e --arg least "$1" \
		'[.terraform_version, $least | [splits("[.-]") | tonumber?]] | .[0] >= .[1]' >/dev/null ||
		skip "terraform is older than $1"
}

# make_state LINE...: each is `ADDRESS | ATTRIBUTES | MORE`, the last two being
# optional JSON. MORE goes into the instance, and its .resource into the entry.
make_state() {
	printf '%s\n' "$@" | jq -nR -f "$TOOLS/make-state.jq"
}

# records FROM TO...: write these move records to the file `moves`.
records() {
	while [ $# -gt 0 ]; do
		jq -nc --arg from "$1" --arg to "$2" '{$from, $to}'
		shift 2
	done >moves
}

# is FILE LINE...: the file holds exactly these lines.
is() {
	local file=$1
	shift
	if [ $# -gt 0 ]; then printf '%s\n' "$@"; fi >"$BATS_TEST_TMPDIR/.expected"
	diff -u "$BATS_TEST_TMPDIR/.expected" "$file"
}

# jq_is FILTER FILE LINE...: jq -rc prints exactly these lines.
jq_is() {
	jq -rc "$1" "$2" >"$BATS_TEST_TMPDIR/.actual"
	shift 2
	is "$BATS_TEST_TMPDIR/.actual" "$@"
}

# moves_are FILE 'FROM TO'...
moves_are() {
	jq_is 'select((.action // "move") == "move") | "\(.from) \(.to)"' "$@"
}

same_moves() {
	local filter='select((.action // "move") == "move") | {from, to}'
	jq -c "$filter" "$1" >"$BATS_TEST_TMPDIR/.left"
	jq -c "$filter" "$2" >"$BATS_TEST_TMPDIR/.right"
	diff -u <(sort "$BATS_TEST_TMPDIR/.left") <(sort "$BATS_TEST_TMPDIR/.right")
}

# capped COMMAND...: run with bounds on time and memory, which only catch runaways.
capped() {
	local mib=${CAP_MIB:-1024}
	if [ -n "${TFREKEY_SANITIZED:-}" ]; then
		# The sanitizer reserves terabytes of addresses, so it enforces the cap.
		ASAN_OPTIONS=$ASAN_OPTIONS:hard_rss_limit_mb=$((mib * 8)) timeout 300 "$@"
	else
		(ulimit -v $((mib * 1024)) 2>/dev/null; exec timeout 60 "$@")
	fi
}

# fails STATUS TEXT COMMAND...: that status, no output, TEXT in the message, and
# no secret. The message is left in the file `message`.
fails() {
	local wanted=$1 text=$2 status=0
	shift 2
	capped "$@" >"$BATS_TEST_TMPDIR/.output" 2>"$BATS_TEST_TMPDIR/message" || status=$?
	cat "$BATS_TEST_TMPDIR/message"
	[ "$status" -eq "$wanted" ] || { echo "status $status, not $wanted" && return 1; }
	[ ! -s "$BATS_TEST_TMPDIR/.output" ] || { echo "there is output" && return 1; }
	grep -qF -e "$text" "$BATS_TEST_TMPDIR/message" || { echo "no: $text" && return 1; }
	lacks "$SECRET" "$BATS_TEST_TMPDIR/message"
}

# lacks TEXT FILE...
lacks() {
	local text=$1 status=0
	shift
	grep -F -e "$text" "$@" || status=$?
	[ "$status" -eq 1 ]
}

# tf_init BINARY: initialise this directory, looking for no registry.
tf_init() {
	mkdir -p "$BATS_TEST_TMPDIR/.no-plugins"
	"$1" init -no-color -plugin-dir="$BATS_TEST_TMPDIR/.no-plugins" >/dev/null
}

# init_with_providers BINARY [PROVIDER]: the same, with those of $TFREKEY_PLUGINS.
init_with_providers() {
	need "$1"
	[ -d "${TFREKEY_PLUGINS:-}/registry.terraform.io/hashicorp/${2:-null}" ] ||
		skip "TFREKEY_PLUGINS does not name a directory with the ${2:-null} provider"
	"$1" init -no-color -plugin-dir="$TFREKEY_PLUGINS" >/dev/null
}

tf_apply() {
	tf_init "$1"
	"$1" apply -no-color -auto-approve >/dev/null
}

# plans_only_no_ops BINARY: a plan of this directory moves things at most.
plans_only_no_ops() {
	"$1" plan -no-color -out="$BATS_TEST_TMPDIR/.plan" >"$BATS_TEST_TMPDIR/.log"
	lacks Warning "$BATS_TEST_TMPDIR/.log"
	"$1" show -json "$BATS_TEST_TMPDIR/.plan" >"$BATS_TEST_TMPDIR/.plan.json"
	jq_is '[.resource_changes[].change.actions[]] | unique' \
		"$BATS_TEST_TMPDIR/.plan.json" '["no-op"]'
}

# mock_aws: start a mock of AWS on a loopback port. Sets AWS_ENDPOINT_URL.
mock_aws() {
	need moto_server
	moto_server -H 127.0.0.1 -p 0 >../moto.log 2>&1 3>&- &
	SERVER=$!
	timeout 60 sh -c 'until grep -q "Running on" ../moto.log; do sleep 0.2; done'
	AWS_ENDPOINT_URL=$(grep -o 'http://127.0.0.1:[0-9]*' ../moto.log | head -n 1)
	export AWS_ENDPOINT_URL AWS_ACCESS_KEY_ID=test AWS_SECRET_ACCESS_KEY=test AWS_EC2_METADATA_DISABLED=true
}
