#!/usr/bin/env bats
# tfrekey in one root: its options, its plans, and what stands between it and Terraform.
# shellcheck disable=SC2016,SC2030,SC2031 # snippets for another shell; each test has its own environment

load helpers
load front-door

WEB_BLOCKS=('terraform_data.web[0]' 'terraform_data.web["oak"]' 'terraform_data.web[1]' 'terraform_data.web["ash"]'
	'terraform_data.web[2]' 'terraform_data.web["elm"]')

@test "it lists, shows and converts, appends to moved.tf, and never writes the state" {
	counted >main.tf
	printf '# Older moves.' >moved.tf
	up
	cp terraform.tfstate ../before
	remember_files
	run -0 tfrekey
	[ "$output" = 'tfrekey terraform_data.web  # main.tf:6' ]
	tfrekey -n terraform_data.web >../shown
	files_are_as_they_were
	tfrekey terraform_data.web >../patch 2>../log
	cmp ../shown ../patch
	is ../log 'tfrekey: pulling the state' 'tfrekey: planning the state before the edit' \
		'tfrekey: planning the state after the edit' 'tfrekey: done: 2 files changed, with 3 moved blocks; commit this, and apply'
	is moved.tf '# Older moves.' '' "$(moved_blocks "${WEB_BLOCKS[@]}")"
	cmp ../before terraform.tfstate
	plan_does
	run -0 tfrekey
	[[ $output == *'nothing to convert'* ]]
	rmdir "$TMPDIR"
}

@test "make convert runs it" {
	counted >main.tf
	up
	make -f "$ROOT/contrib/tfrekey.mk" convert REKEY=terraform_data.web PLAN_FLAGS=-refresh=false
	is moved.tf "$(moved_blocks "${WEB_BLOCKS[@]}")"
}

@test "bad usage" {
	counted >main.tf
	fails 2 'unknown option -i' tfrekey terraform_data.web -i
	fails 2 '--all takes no selector' tfrekey --all terraform_data.web
	fails 2 '--push needs plans' tfrekey --push --no-plan terraform_data.web
	fails 2 '-C nowhere: No such file' tfrekey -C nowhere
	fails 2 '--skip nowhere: No such file' tfrekey --skip nowhere terraform_data.web
	fails 1 'names no block' tfrekey terraform_data.nope
}

@test "git apply takes the patch of -n at the top of the work tree" {
	git init -q
	mkdir -p modules/x 'envs/my prod'
	counted >modules/x/main.tf
	cd 'envs/my prod'
	echo 'module "x" { source = "../../modules/x" }' >main.tf
	up
	remember_files
	tfrekey -n module.x.terraform_data.web --by input.name >"$TOP/patch"
	files_are_as_they_were
	git -C "$TOP/project" apply "$TOP/patch"
	is ../../modules/x/moved.tf "$(moved_blocks "${WEB_BLOCKS[@]}")"
	plan_does
}

@test "-n works with no Terraform and with no state, and says what it left out" {
	over_variable '["a"]' >main.tf
	tfrekey -n terraform_data.web >../patch 2>../log
	is ../log 'tfrekey: the patch lacks the moved blocks, since there is no state'
	grep -Fx '+  for_each = toset(var.names)' ../patch
	backend >backend.tf
	TERRAFORM=no-such-program tfrekey -n terraform_data.web 2>../log | cmp ../patch -
	is ../log 'tfrekey: the patch lacks the moved blocks for this directory: cannot find no-such-program; install it, or set TERRAFORM'
}

@test "a pending change is no obstacle, and stays pending" {
	over_variable '["a", "b", "new"]' >main.tf
	printf 'variable "days" { default = 7 }\nresource "terraform_data" "log" { input = var.days }\n' >log.tf
	up -var days=30 -var 'names=["a","b"]'
	run -0 tfrekey terraform_data.web
	[[ $output == *'with 2 changes still pending'* ]]
	plan_does 'update terraform_data.log' 'create terraform_data.web["new"]'
}

@test "new blocks start where a moved block that is not applied yet ends, also with --push" {
	counted old >main.tf
	up
	counted >main.tf
	moved_blocks terraform_data.old terraform_data.web >renamed.tf
	cp -R . ../pushed
	run -0 tfrekey "${WEB[@]}"
	plan_does
	cd ../pushed
	run -0 tfrekey --push "${WEB[@]}"
	[ ! -e moved.tf ]
	run -0 terraform plan -detailed-exitcode
}

@test "a list that was changed since its apply is not converted into that harm" {
	over_variable '["a", "c"]' >main.tf
	up -var 'names=["a","b","c"]'
	refuses 'put the list back' terraform_data.web
	refuses 'put the list back' terraform_data.web --keys a,c
	over_variable '["a", "b", "c"]' >main.tf
	run -0 tfrekey terraform_data.web
	sed -i 's/"b", //' main.tf
	plan_does 'delete terraform_data.web["b"]'
}

@test "a difference between the plans is named and refused, unless it is allowed" {
	counted >main.tf
	echo 'output "size" { value = length(file("main.tf")) }' >outputs.tf
	up
	refuses 'only after the edit: output.size will change' "${WEB[@]}"
	run -0 tfrekey "${WEB[@]}" --allow output:size
	plan_does 'update size'
}

@test "--keys is checked against the list, which Terraform evaluates" {
	cat >main.tf <<-'EOF'
		variable "text" { default = "b,a" }
		locals { names = split(",", var.text) }
		resource "terraform_data" "web" { count = length(local.names) }
	EOF
	up
	refuses "--keys must give that list's items" terraform_data.web --keys a,b
	run -0 tfrekey terraform_data.web --keys b,a
	is moved.tf "$(moved_blocks 'terraform_data.web[0]' 'terraform_data.web["b"]' 'terraform_data.web[1]' 'terraform_data.web["a"]')"
	plan_does
}

@test "--no-plan serves a module's author, unless the moves depend on values" {
	need terraform
	counted >main.tf
	refuses 'pass --no-plan' terraform_data.web
	run -0 tfrekey --no-plan terraform_data.web
	is moved.tf "$(moved_blocks "${WEB_BLOCKS[@]}")"
	rm moved.tf
	over_variable >main.tf
	refuses 'these moves depend on values' --no-plan terraform_data.web
	refuses 'no root that uses this code has a state' --all
}

@test "files with CRLF keep it, and the blocks get it" {
	counted | sed 's/$/\r/' >main.tf
	up
	run -0 tfrekey "${WEB[@]}"
	moved_blocks "${WEB_BLOCKS[@]}" | sed 's/$/\r/' | cmp - moved.tf
	run -1 grep -v $'\r$' main.tf
}

@test "the blocks go where OpenTofu reads them, beside a moved.tofu" {
	export TF=tofu
	counted >main.tofu
	moved_blocks terraform_data.earlier terraform_data.later >moved.tofu
	up
	TERRAFORM=tofu run -0 tfrekey "${WEB[@]}"
	is moved.tofu "$(moved_blocks terraform_data.earlier terraform_data.later "${WEB_BLOCKS[@]}")"
	plan_does
}

@test "a plan that fails has failed, though it saves a file or exits 0" {
	counted >main.tf
	up
	remember_files
	run -2 tfrekey "${WEB[@]}" -- -var-file=missing.tfvars
	for status in 1 0; do
		stand_in <<<"[ \$1 != plan ] || { \"\$tf\" \"\$@\"; echo 'Error: Invalid function argument' >&2; exit $status; }"
		fails 2 'the plan failed' tfrekey "${WEB[@]}"
	done
	stand_in <<<'if is_second_plan; then exit 1; fi'
	fails 2 'the edited code fails in this directory' tfrekey "${WEB[@]}"
	files_are_as_they_were
}

@test "a second plan that is not of the edited code is refused" {
	counted >main.tf
	up
	stand_in <<<'[ "$1" != plan ] || { rm -f main.tf moved.tf && cp "$top/project/main.tf" .; }'
	refuses 'the second plan lacks terraform_data.web["oak"]' "${WEB[@]}"
}

@test "a wrapper may log lines of its own, and copy what it prints to GITHUB_OUTPUT" {
	counted >main.tf
	echo "resource \"terraform_data\" \"login\" { input = sensitive(\"$SECRET\") }" >login.tf
	up
	stand_in <<-'EOF'
		set -o pipefail
		echo "[command]$tf $*"
		"$tf" "$@" | tee -a "$GITHUB_OUTPUT"
		status=$?
		echo "::debug::exitcode: $status"
		exit $status
	EOF
	touch ../outputs
	GITHUB_OUTPUT=$TOP/outputs run -0 tfrekey "${WEB[@]}"
	is ../outputs
	is moved.tf "$(moved_blocks "${WEB_BLOCKS[@]}")"
}

@test "a passphrase in a -var reaches the pull and the show, also of the guard" {
	export TF=tofu
	encrypted state >encryption.tf
	counted >main.tf
	up "-var=phrase=$SECRET"
	export TERRAFORM=tofu
	run -0 tfrekey check -- "-var=phrase=$SECRET"
	run -0 tfrekey "${WEB[@]}" -- "-var=phrase=$SECRET"
	[[ $output != *"$SECRET"* ]]
	is moved.tf "$(moved_blocks "${WEB_BLOCKS[@]}")"
}

@test "the items of a variable that is named like a secret are no keys" {
	for name in passwords api_tokens; do
		over_variable | sed "s/names/$name/g; s/{ name = \(.*\) }/\1/" >main.tf
		echo "$name = [\"$SECRET-1\", \"$SECRET-2\"]" >secret.auto.tfvars
		up
		tfrekey >../list
		is ../list "# main.tf:7: terraform_data.web would have a key that depends on var.$name (main.tf:7), which is sensitive, and addresses are shown in every plan; choose another with --by, or give --keys"
		refuses 'which is sensitive' terraform_data.web
		refuses "depends on var.$name, which is sensitive" terraform_data.web --by input
	done
}
