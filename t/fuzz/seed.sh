#!/bin/sh
# seed.sh TARGET DIRECTORY: fill a fuzz target's corpus from the test data.
set -eu

target=$1
corpus=$2
data=$(dirname "$0")/../data
mkdir -p "$corpus"

one_file_a_line() {
	number=0
	while IFS= read -r line; do
		number=$((number + 1))
		printf '%s' "$line" | tr '|~' '\t\n' | tr ';' '|' >"$corpus/line-$number"
	done
}

# Small inputs are fuzzed faster.
shrink() {
	filter=$1 number=0
	shift
	for file; do
		number=$((number + 1))
		jq -c "$filter" "$file" >"$corpus/file-$number"
	done
}

case $target in
address | selector)
	{
		jq -r .input "$data/addresses.jsonl"
		printf '%s\n' 'module.*[*].t.*a*' 't\.(a;b)\["?(.*)\]' 'module.m.provider["a/b/c"].d["e"]'
	} | one_file_a_line
	;;
template)
	# Here a bar stands for a tab, a tilde for a line break, and ; for a bar.
	one_file_a_line <<-'EOF'
		t.a|tags["Name"]
		t.*|{name;s/(N)-(?<i>.)/\U$1${i}\2/g;lower;pad:9}-{@n+1}{{}}|t.{1}x
		t.a|{list[0]}{@index-1}|module.q[{@key}].t.z~module.m|t.a.name
		module.m[*].t.*||t.{2}["{1}{tags.Name}"]~t.a|||["x","y"]
		^(.*)t\.(.)(\[.*\])?||{1}t.x{2}{3}
		t.a|||p, q~t.b||||t.a|peer~module.m||||t.a
		module.m.module.n||module.z[{@n}]~module.m||module.m.module.m
	EOF
	;;
state)
	shrink . "$data"/states/*.tfstate "$data"/states/*.show.json "$data/cases/legacy-vms/before.tfstate"
	;;
plan)
	shrink '{resource_changes: [.resource_changes[] | {address, previous_address, deposed, change:
		(.change | {actions, before, after, after_sensitive} | del(.before.output?))}],
		configuration: (.configuration | del(.. | .constant_value?))}' \
		"$data"/states/*.plan.json "$data"/refactorings/*/plan.json
	;;
config)
	for case in "$data"/conversions*/*/before "$data"/moves/*/before "$data"/conversions-by-rule/refused/*/before; do
		find "$case" -name '*.tf' -exec cat {} + >"$corpus/$(basename "$(dirname "$case")")"
	done
	cp "$data/syntax.tf" "$corpus"
	;;
records)
	shrink . "$data"/cases/*/moves.jsonl
	one_file_a_line <<-'EOF'
		{"from":"t.a[0]","to":"t.a[1]"}{"from":"t.a[1]","to":"t.a[0]","why":"x","changed":["y"]}
		[{"from":"module.m","to":"module.k"},{"from":"t.b","to":"module.m[0].t.b","planned_from":"t.c"}]
		{"from":"module.m[1]","to":"module.m[0]"}{"from":"module.m[0]","to":"module.x"}{"from":"module.m[1].module.n.t.c","to":"t.c"}
		{"address":"module.m[0].t.a[\"k\"]","module":[{"name":"m","key":"z"}],"mode":"managed","type":"t","name":"a","key":2}
		{"action":"forget","from":"t.a[1]"}{"action":"forget","from":"module.m[0]"}{"from":"t.a[0]","to":"u.a[0]"}
		{"action":"transfer","from":"t.b","to":"t.c","from_state":"b","to_state":"a","id":"i"}
		{"action":"transfer","from":"module.m","to":"module.k","from_state":"a","to_state":"b"}
		{"action":"remove","from":"t.b","to":null}{"from":"t.a","to":"t.b"}
	EOF
	;;
esac
