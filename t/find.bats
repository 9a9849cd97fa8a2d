#!/usr/bin/env bats
# tfrekey find, judged by the real Terraform.
# shellcheck disable=SC2154 # bats sets stderr and stderr_lines

load helpers
load code-cases
load front-door

# tokens NAME: two look-alikes, which only their keys tie to the next name.
tokens() {
	printf 'resource "terraform_data" "%s" {\n  for_each = toset(["a", "b"])\n  input    = { length = 8 }\n}\n' "$1"
}

# named BLOCK NAME
named() {
	printf 'resource "terraform_data" "%s" {\n  input = { name = "%s" }\n}\n' "$@"
}

# A server that has a name, and tokens that have none, were both renamed by hand.
renamed_by_hand() {
	{ named vm shop && tokens old; } >main.tf
	up
	{ named server shop && tokens new; } >main.tf
}

# answered STATUS REPLIES ARGUMENT...: what it asked is left in ../asked.
answered() {
	run "-$1" python3 "$TOOLS/answer.py" "$2" tfrekey find "${@:3}"
	grep -F '[y/n]' <<<"$output" >../asked || true
}

# edited_plan NAME: a root of t/data/edited, applied and then given its new code.
edited_plan() {
	mkdir "$TOP/project/$1"
	cd "$TOP/project/$1" || return
	cp -R "$DATA/edited/$1/before/." .
	init_with_providers terraform tls
	terraform apply -auto-approve >/dev/null
	find . -name '*.tf' -not -path './.terraform/*' -delete
	cp -R "$DATA/edited/$1/after/." .
	init_with_providers terraform tls
}

makes_the_true_moves() {
	terraform plan -out="$TOP/plan" >/dev/null
	terraform show -json "$TOP/plan" | jq -c '.resource_changes[] | select(.previous_address) | {from: .previous_address, to: .address}' >"$TOP/made"
	same_moves "$DATA/edited/$1/moves.jsonl" "$TOP/made"
}

@test "each case gives the expected blocks" {
	try_cases terraform finds
	try_cases tofu finds
}

@test "a root that went into a module, and keys whose swap would show, need no question" {
	for name in stack-into-region-module deploy-keys-folded; do
		edited_plan $name
		answered 0 ''
		is ../asked
		makes_the_true_moves $name
	done
}

@test "every move of a renamed product, of databases and of renamed keys is found or asked about" {
	for name in product-renamed databases-into-module map-keys-renamed; do
		edited_plan $name
		answered 0 y,y,y,y,y,y,y
		[ -s ../asked ]
		makes_the_true_moves $name
	done
}

@test "it asks once for a pair of blocks, and again after a reply that is neither yes nor no" {
	renamed_by_hand
	answered 0 what,Yes
	is ../asked 'Is terraform_data.old now terraform_data.new? [y/n] what' 'Is terraform_data.old now terraform_data.new? [y/n] Yes'
	moved_blocks terraform_data.{old,new,vm,server} | diff - moved.tf
	plan_does
}

@test "after a no it writes the rest, and lists what would be destroyed" {
	renamed_by_hand
	answered 0 n
	is ../asked 'Is terraform_data.old now terraform_data.new? [y/n] n'
	moved_blocks terraform_data.{vm,server} | diff - moved.tf
	grep -Fx 'tfrekey: still in the plan: terraform_data.old["a"] will be destroyed' <<<"$output"
}

@test "an interrupt at a question changes nothing, and the end of input leaves it open" {
	renamed_by_hand
	remember_files
	answered 130 ^C
	files_are_as_they_were
	leaves_no_temporary
	answered 1 ^D
	moved_blocks terraform_data.{vm,server} | diff - moved.tf
}

@test "without a terminal it writes the rest, and names options that work" {
	renamed_by_hand
	run -1 --separate-stderr tfrekey find
	printf '%s\n' "${stderr_lines[@]: -4}" >../said
	is ../said 'tfrekey: only assumed: terraform_data.old["a"] -> terraform_data.new["a"]: Only a guess speaks for it.' \
		'tfrekey: only assumed: terraform_data.old["b"] -> terraform_data.new["b"]: Only a guess speaks for it.' \
		'tfrekey: if those are right, pass --allow assumed:terraform_data.old' \
		'tfrekey: 2 moves are not written, and an apply would destroy their objects; if that is meant, pass --allow destroy:SELECTOR'
	remember_files
	run -0 tfrekey find --allow destroy:terraform_data.old
	run -0 --separate-stderr tfrekey find -n --allow assumed:terraform_data.old
	files_are_as_they_were
	git apply <<<"$output"
	plan_does
}

@test "a rename inside a shared module gets one block there, and each root that git shows is planned" {
	need git
	git init -q
	mkdir app other
	{ echo 'variable "names" {}' && named old x; } >app/main.tf
	named kept y >other/main.tf
	calls dev ../app '[]'
	calls prod ../app '[]'
	up_in dev prod other
	git add '*.tf' && git -c user.name=t -c user.email=t@example.com commit -qm start
	sed -i.bak 's/"old"/"new"/' app/main.tf
	run -0 --separate-stderr tfrekey find
	grep -F pulling <<<"$stderr" >../said
	is ../said 'tfrekey: pulling the state in dev' 'tfrekey: pulling the state in prod'
	moved_blocks terraform_data.{old,new} | diff - app/moved.tf
	(cd prod && plan_does)
}

@test "each workspace gets its moves, and a question is not repeated for the next" {
	{ named vm shop && tokens old; } >main.tf
	up
	terraform workspace new prod >/dev/null
	up
	{ named server shop && tokens new; } >main.tf
	answered 0 y
	is ../asked 'Is terraform_data.old now terraform_data.new? [y/n] y'
	moved_blocks terraform_data.{old,new,vm,server} | diff - moved.tf
}

@test "a list that slides is refused, with the command that can move it" {
	over_variable '["a", "b", "c"]' >main.tf
	up
	over_variable '["a", "c"]' >main.tf
	refuses "move the states themselves with 'tfstate-migrate --match'" find
}

@test "without a state, or with an operand, it says so" {
	named a x >main.tf
	refuses 'has a state with objects; name one with -C' find
	fails 2 'find takes no operand' tfrekey find terraform_data.a
}

@test "a rename chains from a toggle's block that one root has not applied yet" {
	git init -q
	mkdir app dev prod
	named bastion gate >app/main.tf
	echo 'module "app" { source = "../app" }' | tee dev/main.tf >prod/main.tf
	up_in dev prod
	tfrekey -C dev mv module.app.terraform_data.bastion 'module.app.terraform_data.bastion[0]' --if true >/dev/null
	up_in dev
	sed -i 's/"bastion"/"jump"/' app/main.tf
	run -0 tfrekey find
	moved_blocks terraform_data.bastion 'terraform_data.bastion[0]' terraform_data.bastion terraform_data.jump | diff - app/moved.tf
	[ "$(echo ./*/moved.tf)" = ./app/moved.tf ]
	for root in dev prod; do (cd $root && plan_does); done
}

@test "an object enters a renamed call before that module's older block, and -n makes no plan with the blocks" {
	mkdir app
	{ named server shop && named gone old && moved_blocks terraform_data.vm terraform_data.server; } >app/main.tf
	echo 'module "stack" { source = "./app" }' >main.tf
	up
	{ named server shop && moved_blocks terraform_data.vm terraform_data.server; } >app/main.tf
	sed -i s/stack/shop/ main.tf
	terraform get >/dev/null
	tfrekey find -n --allow assumed:module.stack.terraform_data.server >../shown 2>../said
	lacks 'after the edit' ../said
	tfrekey find --allow assumed:module.stack.terraform_data.server | diff ../shown -
	moved_blocks module.stack.terraform_data.server module.shop.terraform_data.vm | diff - moved.tf
	plan_does 'delete module.stack.terraform_data.gone'
}

@test "it fails if git cannot say which roots are edited" {
	renamed_by_hand
	echo 'gitdir: nowhere' >.git
	fails 2 'git fails in' tfrekey find --allow assumed
	[ ! -e moved.tf ]
}
