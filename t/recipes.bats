#!/usr/bin/env bats
# The make, jq and completion files in contrib/.
# shellcheck disable=SC2016 # the snippets are for other shells

load helpers

project() {
	need terraform
	cp "$ROOT"/contrib/examples/{main.tf,terraform.tfstate} .
	printf 'first:\n\t@echo first\ninclude %s\n' "$ROOT/contrib/tfrekey.mk" >Makefile
	mkdir tmp
	export TMPDIR=$PWD/tmp
}

@test "tfrekey.mk: by rules, from moves to push" {
	project
	local rekey='REKEY=terraform_data.web --by input.name'
	run -0 make -s
	[ "$output" = first ]
	run -0 make -s moves "$rekey"
	[[ $output == *'total: 3 moves' ]]
	jq_is .to moves.jsonl 'terraform_data.web["web-c"]' 'terraform_data.web["web-a"]' 'terraform_data.web["web-b"]'
	make check "$rekey"
	cmp "$ROOT/contrib/examples/terraform.tfstate" terraform.tfstate
	make -j2 check push "$rekey"
	run -0 terraform plan -detailed-exitcode
	rmdir tmp
}

@test "tfrekey.mk: from a plan, to blocks or to a push" {
	project
	make moved.tf
	plans_only_no_ops terraform
	cp moved.tf blocks
	make moved.tf
	cmp blocks moved.tf
	run -2 make moved.tf 'REKEY=terraform_data.web --keys x,y,z'
	cmp blocks moved.tf
	rm moved.tf
	make push
	run -0 terraform plan -detailed-exitcode
}

@test "tfrekey.mk: a second refactoring is appended, once" {
	project
	make moved.tf
	terraform apply -auto-approve >/dev/null
	cp moved.tf first
	sed -i 's/"web"/"app"/' main.tf
	make moved.tf
	cmp -n "$(wc -c <first)" first moved.tf
	plans_only_no_ops terraform
	terraform fmt -check moved.tf
	cp moved.tf second
	make moved.tf 'REKEY=terraform_data.web --to terraform_data.app'
	make moved.tf
	cmp second moved.tf
	[ "$(grep -c '^moved' moved.tf)" -eq 6 ]
}

@test "tfrekey.mk: removed blocks are appended whole, and once" {
	need_terraform 1.7
	project
	: >main.tf
	make moved.tf 'REKEY=terraform_data.web --forget'
	cp moved.tf first
	make moved.tf 'REKEY=terraform_data.web --forget'
	cmp first moved.tf
	tfstate-rekey -n terraform_data.web --forget terraform.tfstate | tfmoves-emit | cmp moved.tf -
	tf_init terraform
	terraform plan -out=plan >/dev/null
	terraform show -json plan >plan.json
	jq_is '.resource_changes[].change.actions[]' plan.json forget forget forget
}

@test "tfrekey.mk: a failure at any stage leaves no output" {
	project
	make moves
	for target in moves moved.tf check push; do
		run -2 make "$target" TERRAFORM=false
		run -2 make "$target" TERRAFORM=false 'REKEY=terraform_data.web --by input.name'
		run -2 make "$target" 'REKEY=terraform_data.web --by nope'
	done
	[ ! -e moves.jsonl ]
	[ ! -e moved.tf ]
	rmdir tmp
}

@test "many-states.mk does each state, and leaves nothing of one that fails" {
	make_state 't.a[0] | {"name":"x"}' >one
	make_state 't.a[0]' >two
	make_state 't.a[0] | {"name":"z"}' >three
	run -2 make -j3 -k -f "$ROOT/contrib/many-states.mk" STATES='one two three' REKEY='t.a --by name'
	printf '%s\n' *.* >made
	is made one.moves.jsonl one.rekeyed three.moves.jsonl three.rekeyed
	moves_are three.moves.jsonl 't.a[0] t.a["z"]'
}

with_module() {
	jq -L "$ROOT/contrib" -c "${@:2}" "include \"tfrekey\"; $1"
}

@test "the jq module makes the for_each map from a state" {
	tfaddr-parse -a -s 'module.*.aws_instance.*' "$CASES/rotate-count/before.tfstate" >records
	with_module 'hosts_tfvars("hosts")' -n <records >actual
	jq -c '{hosts: [.resources[] | select(.type == "aws_instance") | .instances[].attributes
		| {(.tags.Name): .private_ip}] | add}' "$CASES/rotate-count/before.tfstate" >expected
	cmp expected actual
	run -5 with_module 'tfvars("x"; .attributes.ami; .id)' -n <records
	run -5 with_module 'key_by(.attributes.nope)' <records
}

@test "the jq module re-keys, undoes and counts" {
	tfaddr-parse -a "$CASES/security-groups/before.tfstate" |
		with_module 'resource("aws_security_group.access") | key_by(.attributes.name)' |
		tfstate-rekey -n -m - "$CASES/security-groups/before.tfstate" >moves
	same_moves "$CASES/security-groups/moves.jsonl" moves
	tfplan-match "$CASES/twins/plan.json" >records
	with_module undo <records >out
	moves_are out 'aws_instance.jump aws_instance.bastion'
	with_module totals -n <records >out
	is out '{"move":1,"unmatched":8}'
	with_module '[inputs | unmatched] | length' -n <records >out
	is out 8
}

PROGRAMS=$(basename -s .1 "$ROOT"/man/*.1)

# offers_all_options PROGRAM: the file `offered` has each option of its help.
offers_all_options() {
	"$1" --help >help
	grep -E '^ +-' help | grep -oE -e '--[a-z-]+' | sort -u >options
	[ -s options ]
	comm -23 options offered >forgotten
	is forgotten
}

@test "bash completes every option of every program, and the formats" {
	# shellcheck source=contrib/completion/tfrekey.bash
	source "$ROOT/contrib/completion/tfrekey.bash"
	for program in $PROGRAMS; do
		complete -p "$program"
		_tfrekey "$program" -- "$program"
		printf '%s\n' "${COMPREPLY[@]}" | sort >offered
		offers_all_options "$program"
	done
	_tfrekey tfmoves-emit t -f
	[ "${COMPREPLY[*]}" = 'tfmigrate text' ]
}

@test "zsh is given every option of every program" {
	need zsh
	for program in $PROGRAMS; do
		zsh -fc 'fpath=($1 $fpath); autoload compinit; compinit -u -D
			_arguments() { print -l -- "$@" }
			service=$2; $_comps[$2]' zsh "$ROOT/contrib/completion" "$program" >specs
		grep -oE -e '--[a-z-]+=?\[' specs | tr -d '=[' | sort -u >offered
		offers_all_options "$program"
	done
}

# completes SETUP SHELL...: values complete after an equals sign, as after a space.
completes() {
	local setup=$1 typed expected
	shift
	touch moves.jsonl
	mkdir prod
	echo 'resource "aws_vpc" "main" {}' >prod/main.tf
	while IFS='|' read -r typed expected; do
		python3 "$TOOLS/complete.py" "$setup" "$typed" "$@" >out
		is out "$expected"
	done <<-'EOF'
		tfmoves-emit --format=j|--format=json
		tfmoves-emit --format te|--format text
		tfmoves-emit -f s|-f sh
		tfstate-rekey --moves=mo|--moves=moves.jsonl
		tfstate-diff --pu|--pushable
		tfrekey fo|fold
		tfrekey -C prod mv aws|-C prod mv aws_vpc.main
	EOF
}

@test "a live bash completes values" {
	completes "source '$ROOT/contrib/completion/tfrekey.bash'" bash --norc --noprofile -i
	COMP_WORDS=(tfmoves-emit --format '=') COMP_CWORD=2
	# shellcheck source=contrib/completion/tfrekey.bash
	source "$ROOT/contrib/completion/tfrekey.bash"
	_tfrekey tfmoves-emit '=' --format
	[ "${COMPREPLY[0]}" = hcl ]
}

@test "a live zsh completes values" {
	need zsh
	completes "fpath=('$ROOT/contrib/completion' \$fpath); autoload compinit; compinit -u -D" zsh -fi
}
