#!/usr/bin/env bats
# The ways of reading that only large documents take: windows, and two threads.

load helpers

setup_file() {
	python3 "$ROOT/contrib/bench/bigstate.py" state 2400 >"$BATS_FILE_TMPDIR/state"
}

setup() {
	cd "$BATS_TEST_TMPDIR" || return
	cp "$BATS_FILE_TMPDIR/state" state
}

rekeys_as_jq_does() {
	tfstate-rekey 'module.*.aws_instance.web' --by tags.Name "$1" | jq . >actual
	jq '.serial += 1 | (.resources[] | select(.type == "aws_instance") | .instances)
		|= (map(.index_key = .attributes.tags.Name) | sort_by(.index_key))' "$1" >expected
	cmp expected actual
}

@test "a large state is re-keyed as jq re-keys it, in any layout" {
	rekeys_as_jq_does state
	jq -c '.resources[].instances[].attributes.long = "x" * 1000' state >line
	rekeys_as_jq_does line
	jq '.resources[1, 40].instances[7].attributes.long = "\"x" * 20000' state | sed $'s/$/\r/' >crlf
	rekeys_as_jq_does crlf
}

@test "what only looks like the start of a resource does not split the reading" {
	jq '.resources[].instances[].attributes.decoys = [{mode: "managed"}, {module: "module.x"}]' state >decoyed
	rekeys_as_jq_does decoyed
	jq '{version, serial, resources: .resources[:2], later: .resources}' state >elsewhere
	rekeys_as_jq_does elsewhere
}

@test "a fault in either half is placed exactly" {
	local lines
	lines=$(grep -n '"mode": "managed"' state | cut -d: -f1 | sed -n '2p; $p')
	for line in $lines; do
		sed "${line}s/\"mode\"/\"Mode\"/" state >bad
		fails 2 "line $line, column 7: the field \"mode\" is in the wrong" tfaddr-parse bad
		sed "${line}s/\"managed\"/!/" state >bad
		fails 2 "line $line, column 15: not valid JSON" tfaddr-parse bad
	done
	head -n "${lines##*$'\n'}" state >bad
	fails 2 truncated tfaddr-parse bad
}

@test "the benchmark runs, and checks its peers" {
	need json_verify
	need /usr/bin/time
	run -0 python3 "$ROOT/contrib/bench/bench.py" bench 1 1
	[[ $output == *'tfstate-rekey --by'*'200 of 200 pairs found'* ]]
	! command -v terraform >/dev/null || [[ $output == *'tfstate-migrate --push'* ]]
}

@test "thousands of blocks, rules and --allow options end well within the cap" {
	PYTHONDONTWRITEBYTECODE=1 PYTHONPATH=$ROOT/contrib/bench python3 -c 'import growth
for shape in growth.converted_blocks, growth.blocks_over_one_map, growth.followers_of_a_long_list:
    print(shape(20000))
print(growth.many_allows(30000), growth.many_replace_paths(100000), sep="\n")' >commands
	while read -r command; do
		capped sh -c "$command" | grep -c -e for_each -e '"rule"' || [ "${PIPESTATUS[0]}" -eq 0 ]
	done <commands >counts
	is counts 20000 20000 20000 0 0
}
