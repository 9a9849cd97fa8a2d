#!/usr/bin/env bats
# When the machine fails: no crash, and no part of a result taken for the whole.
# shellcheck disable=SC2016 # the snippets are for another shell
# shellcheck disable=SC2153 # the helpers set ASAN_OPTIONS

load helpers

setup() {
	cd "$BATS_TEST_TMPDIR" || return
	python3 "$TOOLS/make_large.py" instances 5000 | sed "s/\"i0\"/\"i0\", \"note\": \"$SECRET\"/" >old
	tfstate-rekey t.a --by name old >new
	tfstate-diff old new >moves
	cp "$CASES/followers/plan.json" plan
	COMMANDS=('tfaddr-parse old' 'tfstate-rekey t.a --by {name|s/x/y/} old' 'tfstate-keys old'
		'tfstate-diff old new' 'tfplan-match plan' 'tfmoves-emit moves')
}

# traced STRACE-ARGUMENT... COMMAND...
traced() {
	capped strace -o trace "$@"
}

need_strace() {
	need strace
	strace -o /dev/null true || skip 'strace may not trace here'
	# The leak checker cannot work under strace.
	export LSAN_OPTIONS=detect_leaks=0
}

# short_of_memory STEP COMMAND...: more memory for each higher step.
short_of_memory() {
	local step=$1
	shift
	if [ -n "${TFREKEY_SANITIZED:-}" ]; then
		ASAN_OPTIONS=$ASAN_OPTIONS:allocator_may_return_null=1:max_allocation_size_mb=$step capped "$@"
	else
		capped sh -c 'ulimit -v "$0" && exec "$@"' $((4096 + step * 512)) "$@"
	fi
}

@test "without enough memory, the result is whole or there is none" {
	local failures=0
	python3 "$TOOLS/make_large.py" followers-plan 4000 >plan
	for command in "${COMMANDS[@]}"; do
		$command >expected
		for ((step = 1; ; step++)); do
			local status=0
			# shellcheck disable=SC2086 # a command and its arguments
			short_of_memory $step $command >actual 2>message || status=$?
			[ $status -ne 0 ] || break
			[ $status -eq 2 ]
			is actual
			grep -F 'out of memory' message
			lacks "$SECRET" message
			failures=$((failures + 1))
		done
		cmp expected actual
	done
	[ $failures -gt 0 ]
}

@test "a full disk, a closed output and a closed pipe are failed writes" {
	[ -w /dev/full ] || skip 'there is no /dev/full'
	for command in "${COMMANDS[@]}" 'tfstate-rekey --help'; do
		fails 2 'No space left' sh -c '$0 >/dev/full' "$command"
		fails 2 'cannot write the output' sh -c '$0 >&-' "$command"
		fails 2 'Broken pipe' python3 -c '
import os, signal, sys
reading, writing = os.pipe()
os.close(reading)
os.dup2(writing, 1)
signal.signal(signal.SIGPIPE, signal.SIG_DFL)
os.execvp(sys.argv[1].split()[0], sys.argv[1].split())' "$command"
	done
}

@test "a disk that fills halfway leaves an empty file" {
	fails 2 'it is left empty' sh -c 'ulimit -f 100; tfstate-rekey t.a --by name old'
}

@test "short reads, and pipes that do not block, lose nothing" {
	capped python3 "$TOOLS/trickle.py" old tfstate-rekey t.a --by name >actual
	cmp new actual
}

@test "an interrupted read is retried, and a failed one is an error" {
	need_strace
	traced -P "$PWD/old" -e inject=read:error=EINTR:when=1 tfstate-rekey t.a --by name old >actual
	cmp new actual
	grep -F INJECTED trace
	fails 2 'cannot read old: Input/output error' \
		strace -o trace -P "$PWD/old" -e inject=read:error=EIO:when=2 tfstate-rekey t.a --by name old
}

fresh_copy() {
	rm -rf work
	mkdir work
	cp old work/state
}

# Each call that -i makes from its lock on, as NAME:OCCURRENCE.
calls_of_in_place() {
	fresh_copy
	traced tfstate-rekey -i t.a --by name work/state
	awk -F'(' '/^[a-z]/ { n[$1]++; if (/F_SETLK/) on = 1; if (on && $1 ~ wanted) print $1 ":" n[$1]
		if ($1 ~ /^rename/) renamed = 1; if (renamed && $1 == "close") exit }' wanted="$1" trace
}

@test "a kill at any system call of -i leaves the old state or the new one" {
	need_strace
	for call in $(calls_of_in_place '^(open|write|f[cs]|close|link|unlink|rename|read)'); do
		fresh_copy
		run -137 traced -e "inject=${call%:*}:signal=KILL:when=${call#*:}" tfstate-rekey -i t.a --by name work/state
		if cmp -s old work/state; then
			echo old >>outcomes
		else
			cmp new work/state
			cmp old work/state.backup
			echo new >>outcomes
		fi
		[ ! -e work/state.backup ] || cmp old work/state.backup
	done
	uniq outcomes >seen
	is seen old new
}

@test "a full disk at any step of -i fails, and leaves no stray file" {
	need_strace
	calls_of_in_place '^(writev|fsync|fchmod|rename)' >calls
	[ "$(wc -l <calls)" -ge 9 ]
	while read -r call; do
		fresh_copy
		fails 2 'No space left' strace -o trace -e "inject=${call%:*}:error=ENOSPC:when=${call#*:}" \
			tfstate-rekey -i t.a --by name work/state
		if grep -F 'was replaced' message; then cmp new work/state; else cmp old work/state; fi
		find work -name '*.tmp.*' >strays
		is strays
	done <calls
}

@test "-i works where there are no hard links" {
	need_strace
	fresh_copy
	traced -e 'inject=/^link:error=EPERM' tfstate-rekey -i t.a --by name work/state
	cmp old work/state.backup
}

@test "every signal that can wait does so until -i is done" {
	need_strace
	ulimit -c 0
	for signal in HUP INT QUIT TERM ALRM USR1 XCPU; do
		fresh_copy
		run -$((128 + $(kill -l $signal))) traced -e inject=fchmod:signal=$signal:when=1 \
			env --default-signal tfstate-rekey -i t.a --by name work/state
		cmp new work/state
		find work -name '*.tmp.*' >strays
		is strays
	done
}

@test "-i says so if it cannot spoil the old file" {
	need_strace
	fresh_copy
	fails 2 'stop any Terraform that is waiting' strace -o trace -e inject=pwrite64:error=EIO \
		tfstate-rekey -i t.a --by name work/state
	cmp new work/state
}

@test "the filters start no process, open no socket and write no file" {
	need_strace
	for command in "${COMMANDS[@]}"; do
		# shellcheck disable=SC2086 # a command and its arguments
		traced -f -e trace=%network,%process,%file $command >"${command%% *}.out"
		grep -F "\"${command##* }\", O_RDONLY" trace
		grep -v -e '\.gcda' -e CLONE_THREAD trace | grep -E ' (socket|v?fork|clone3?)\(|O_WRONLY|O_RDWR|O_CREAT' >forbidden || true
		is forbidden
	done
	jq_is .address tfaddr-parse.out t.a\[{0..4999}\]
	cmp new tfstate-rekey.out
	jq_is '[.select, .instances]' tfstate-keys.out '["t.a",5000]'
	jq_is .from tfstate-diff.out t.a\[{0..4999}\]
	same_moves "$CASES/followers/moves.jsonl" tfplan-match.out
	[ "$(grep -cx 'moved {' tfmoves-emit.out)" -eq 5000 ]
}
