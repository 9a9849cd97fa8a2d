#!/usr/bin/env bats
# Signals, kills, a full disk and other people's edits, while our programs work.
# shellcheck disable=SC2016,SC2030,SC2031 # snippets for another shell; each test has its own environment

load helpers
load front-door

@test "a signal or a kill at each step of tfrekey leaves every file as it was, and no copy of the state" {
	counted >main.tf
	up
	remember_files
	stand_in <<<'echo "$1" >>"$top/steps"; [ "$(wc -l <"$top/steps")" -lt "$STEP" ] || kill -"$SIGNAL" $PPID'
	for step in {1..8}; do
		for signal in TERM:143 KILL:137; do
			: >../steps
			STEP=$step SIGNAL=${signal%:*} run -"${signal#*:}" tfrekey "${WEB[@]}"
			leaves_no_temporary
			files_are_as_they_were
		done
	done
	[ "$(tail -n 2 ../steps | xargs)" = 'plan show' ]
	: >../steps
	STEP=5 SIGNAL=INT run -130 python3 "$TOOLS/on_terminal.py" tfrekey "${WEB[@]}"
	files_are_as_they_were
}

@test "a reader that goes away, as head does, leaves every file as it was" {
	counted >main.tf
	up
	remember_files
	stand_in <<<'if is_second_plan; then kill "$(<"$top/reader")" && sleep 0.2; fi'
	run -2 bash -c 'tfrekey "$@" 2>&1 | sh -c "echo \$\$ >../reader; exec cat"; exit "${PIPESTATUS[0]}"' bash "${WEB[@]}"
	files_are_as_they_were
	rmdir "$TMPDIR"
}

@test "an edit that is saved during the plans survives, in any file, and stops the conversion" {
	counted >main.tf
	echo '# Nothing yet.' >other.tf
	up
	for file in main.tf other.tf new.tf; do
		rm -rf ../first ../second
		stand_in <<<"if is_second_plan; then echo '# My edit.' >>\"\$top/project/$file\"; fi"
		run -1 tfrekey "${WEB[@]}"
		[[ $output == *'has changed since it was read; run this again'* ]]
	done
	is main.tf "$(counted)" '# My edit.'
	find . -type f -printf '%P\n' | sort >../names
	is ../names main.tf new.tf other.tf terraform.tfstate
}

@test "of two runs at once, one converts and the other changes nothing" {
	counted >web.tf
	counted queue >queue.tf
	up
	stand_in <<<'if is_second_plan; then (cd "$top/project" && env -u TF_DATA_DIR TERRAFORM="$tf" tfrekey terraform_data.queue >/dev/null); fi'
	run -1 tfrekey "${WEB[@]}"
	is web.tf "$(counted)"
	grep -F for_each queue.tf
	plan_does
}

# A module and its root, converted with no state, so that no Terraform slows the many runs.
two_directories() {
	need strace
	strace -o /dev/null true || skip 'strace may not trace here'
	export LSAN_OPTIONS=detect_leaks=0 TERRAFORM=true
	mkdir module
	counted >module/main.tf
	{ counted && echo 'module "app" { source = "./module" }'; } >main.tf
	echo '# Older moves.' >moved.tf
	remember_files
	cp -R . ../old
	strace -o ../trace tfrekey --all --no-plan >/dev/null
	files >../converted
}

start_again() {
	rm -rf ./* ./.tfrekey* ./.*.tfrekey-*
	cp -R ../old/. .
}

# calls_from PATTERN NAMES: the system calls of that run from the first that fits, as NAME:OCCURRENCE.
calls_from() {
	awk -F'(' '/^[a-z]/ { n[$1]++; if ($0 ~ start) on = 1; if (on && $1 ~ wanted && $0 !~ /O_RDONLY|^write.?\(2,|\/tfrekey\./) print $1 ":" n[$1] }' \
		start="$1" wanted="$2" ../trace
}

@test "after a kill at any system call of the save, the next run finishes or undoes it" {
	two_directories
	for call in $(calls_from flock '^(open|write|rename|unlink$)'); do
		start_again
		run -137 strace -o ../trace2 -e "inject=${call%:*}:signal=KILL:when=${call#*:}" tfrekey --all --no-plan
		run -0 tfrekey -C module
		run -0 tfrekey
		if files | cmp -s ../converted -; then echo new; else files_are_as_they_were && echo old; fi >>../outcomes
	done
	uniq ../outcomes >../seen
	is ../seen old new
}

@test "a save that was cut short is not undone over a later edit, nor by a run that only shows" {
	two_directories
	start_again
	run -137 strace -o ../trace2 -e inject=rename:signal=KILL:when=2 tfrekey --all --no-plan
	fails 1 'was cut short' tfrekey -n --all
	echo '# My edit.' >>main.tf
	fails 1 'main.tf has been edited since' tfrekey
	tail -n 1 main.tf >../last
	is ../last '# My edit.'
	rm .main.tf.tfrekey-old
	run -0 tfrekey
	find . -name '*tfrekey*' >../litter
	is ../litter
}

@test "a full disk at any write, before the save or in it, leaves every file as it was" {
	two_directories
	calls_from mkdir '^(writev|fsync|rename)' >../calls
	printf '%s\n' mkdir:{1..3} symlink:1 >>../calls
	[ "$(wc -l <../calls)" -ge 30 ]
	while read -r call; do
		start_again
		run -2 strace -o ../trace2 -e "inject=${call%:*}:error=ENOSPC:when=${call#*:}" tfrekey --all --no-plan
		[[ $output == *'No space left'* ]]
		files_are_as_they_were
		leaves_no_temporary
	done <../calls
}

@test "a signal while tfconfig-rekey -i waits to write its records gives both the records and the code" {
	counted >main.tf
	make_state 'terraform_data.web[0] | {"input":{"name":"oak"}}' >../state
	mkfifo ../pipe
	exec 5<>../pipe
	dd if=/dev/zero of=../pipe oflag=nonblock bs=1 2>/dev/null || true
	tfconfig-rekey -i "${WEB[@]}" ../state >../pipe 3>&- 5>&- &
	local child=$!
	timeout 20 sh -c 'until [ -e .main.tf.tfrekey-old ]; do sleep 0.05; done'
	kill $child
	exec 6<../pipe 5>&-
	tr -d '\0' <&6 >../records
	wait $child
	moves_are ../records 'terraform_data.web[0] terraform_data.web["oak"]'
	grep -F for_each main.tf
	find . -type f >../names
	is ../names ./main.tf
}

@test "a rehearsal that is killed leaves nothing that could take an apply away from the backend" {
	backend >backend.tf
	counted >main.tf
	up
	keyed >main.tf
	remember_files
	stand_in <<<'[ "$1" != plan ] || { kill -KILL $PPID; exit 1; }'
	run -137 tfstate-migrate "${WEB[@]}"
	files_are_as_they_were
	leaves_no_temporary
}

@test "a signal during a push that lands still leaves an undo, which git does not stage" {
	git init -q
	echo .terraform/ >.gitignore
	backend >backend.tf
	counted >main.tf
	up
	cp ../real.tfstate ../before
	keyed >main.tf
	stand_in <<<'[ "$2${TF_DATA_DIR:-}" != push ] || kill -TERM $PPID'
	run -143 tfstate-migrate --push "${WEB[@]}"
	run -0 terraform plan -detailed-exitcode
	git add .
	git ls-files >../staged
	is ../staged .gitignore backend.tf main.tf
	terraform state push .tfrekey/tfrekey-default-*.undo.tfstate
	tfstate-diff --exit-code ../before ../real.tfstate
}
