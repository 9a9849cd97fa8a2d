#!/usr/bin/env bats
# tfrekey check: what fails it besides a missing move, and several roots.
# shellcheck disable=SC2016,SC2030,SC2031 # Markdown is meant literally; each test has its own environment

load helpers
load front-door

PASSED='## This plan destroys nothing that a move would save'

@test "moved blocks that cross two tokens fail, and the right ones pass" {
	cat >main.tf <<-'EOF'
		resource "terraform_data" "token" { count = 2 }
		resource "terraform_data" "login" {
		  for_each = { ann = 0, bob = 1 }
		  input    = { name = each.key, token = terraform_data.token[each.value].id }
		}
	EOF
	up
	sed -i 's/count = 2/for_each = toset(["ann", "bob"])/; s/each.value/each.key/' main.tf
	moved_blocks 'terraform_data.token[0]' 'terraform_data.token["bob"]' 'terraform_data.token[1]' 'terraform_data.token["ann"]' >moved.tf
	run -1 "$ROOT/contrib/pr-guard.sh"
	[[ $output == *'### Crossed'*'- `terraform_data.login["ann"]`, from `terraform_data.login["bob"]`: `input.token`'*'wrong place'* ]]
	sed -i 's/bob/x/; s/ann/bob/; s/"x"/"ann"/' moved.tf
	run -0 "$ROOT/contrib/pr-guard.sh"
	[ "$output" = "$PASSED" ]
}

@test "what is replaced is always listed, and fails --strict unless it is allowed" {
	echo 'resource "terraform_data" "db" { triggers_replace = "v1" }' >main.tf
	up
	sed -i s/v1/v2/ main.tf
	tfrekey check >../report
	is ../report "$PASSED" '' '' '### Replaced' '' '- `terraform_data.db`: `triggers_replace`'
	run -1 tfrekey check --strict
	[[ $output == '## This plan destroys objects'*'- `terraform_data.db`'* ]]
	run -0 tfrekey check --strict --allow destroy:terraform_data.db
}

@test "a list that has slid fails, though its items are only numbers, and a shorter one does not" {
	printf 'variable "ports" {\n  type = list(number)\n  default = [22, 80, 443]\n}\n' >main.tf
	printf 'resource "terraform_data" "rule" {\n  count = length(var.ports)\n  triggers_replace = var.ports[count.index]\n}\n' >>main.tf
	up
	for ports in 80,443 22,25,80,443; do
		run -1 tfrekey check --sure -- -var "ports=[$ports]"
		[[ $output == *'### Lists that have slid'*'- `terraform_data.rule['* ]]
	done
	run -0 tfrekey check -- -var 'ports=[22,80]'
	run -0 tfrekey check -- -var 'ports=[22,81,443,8080]'
}

@test "--allow destroy says that a loss is meant, and each root has its own report" {
	mkdir dev prod
	counted | tee dev/main.tf >prod/main.tf
	up_in dev prod
	counted app >prod/main.tf
	run -1 tfrekey check -C dev -C prod
	[[ $output == '## `dev`: This plan destroys nothing'*'## `prod`: This plan destroys what a move would save'* ]]
	run -1 tfrekey check -C prod --allow 'destroy:terraform_data.web[0]'
	[ "$(grep 'from = ' <<<"$output")" = "$(printf '  from = terraform_data.web[%s]\n' 1 2)" ]
	run -0 tfrekey check -C prod --strict --allow destroy:terraform_data.web
	run -2 tfrekey check -C dev -C nowhere
}

@test "a block that went to another root without its object fails, unless the loss is meant" {
	mkdir app data
	echo 'resource "terraform_data" "vpc" {}' | tee data/main.tf >app/main.tf
	echo 'resource "terraform_data" "bucket" { input = { name = "logs" } }' >app/bucket.tf
	up_in app data
	mv app/bucket.tf data
	run -1 tfrekey check -C app -C data
	[[ $output == *'## `app`: This plan destroys what a move would save'*'- `terraform_data.bucket`, as `terraform_data.bucket` in `data`'* ]]
	run -0 tfrekey check -C app -C data --allow destroy:terraform_data.bucket
	(cd app && tfstate-migrate --match --into ../data --push >/dev/null)
	tfrekey check -C app -C data >../report
	is ../report "${PASSED/This/\`app\`: This}" '' '' "${PASSED/This/\`data\`: This}" ''
}

@test "a list that has slid with no move to be found is told of --drop, which works" {
	cat >main.tf <<-'EOF'
		variable "names" { default = ["ant", "bee", "cat"] }
		resource "terraform_data" "web" {
		  count = length(var.names)
		  input = { label = var.names[count.index], port = 8000 + count.index }
		}
	EOF
	up
	sed -i 's/"bee", //' main.tf
	run -1 tfrekey check --sure
	[[ $output == *'### Lists that have slid'*'`tfstate-migrate SELECTOR --drop INDEX`'* ]]
	run -0 tfstate-migrate --push terraform_data.web --drop 1 --allow update
	plan_does 'update terraform_data.web[1]' 'delete terraform_data.web[3]'
}

@test "the blocks that it offers lead to a module's older block, and not to the same target" {
	mkdir app
	moved_blocks terraform_data.vm terraform_data.server >app/moved.tf
	echo 'resource "terraform_data" "server" { input = { name = "shop" } }' | tee app/main.tf >main.tf
	up
	echo 'module "app" { source = "./app" }' >main.tf
	terraform get >/dev/null
	run -1 --separate-stderr tfrekey check --allow assumed
	sed -n '/^moved/,/^}/p' <<<"$output" >moved.tf
	moved_blocks terraform_data.server module.app.terraform_data.vm | diff - moved.tf
	plan_does
	run -0 tfrekey check
}

@test "values that are crossed without any move get their own advice, which works" {
	cat >main.tf <<-'EOF'
		resource "terraform_data" "token" { for_each = toset(["ann", "bob"]) }
		resource "terraform_data" "login" {
		  for_each = { ann = "ann", bob = "bob" }
		  input    = { name = each.key, token = terraform_data.token[each.value].id }
		}
	EOF
	up
	sed -i 's/ann = "ann", bob = "bob"/ann = "bob", bob = "ann"/' main.tf
	run -1 --separate-stderr tfrekey check --sure
	tail -n 2 <<<"$output" >../advice
	is ../advice 'If the code has mixed these values up, put them back. If the objects are to trade keys, move' \
		'them with `tfstate-migrate --match`. If each is to get those values, pass `--allow crossed:SELECTOR`.'
	run -0 tfrekey check --sure --allow crossed:terraform_data.login
}

@test "outside a root it says how to name one" {
	need terraform
	run -2 tfrekey check
	[ "${lines[-2]}" = 'tfrekey: there is no .tf file in this directory; run this in a root module, or name one with -C' ]
}

@test "OpenTofu's encrypted plan is read, made here or named with -p" {
	export TF=tofu
	export TERRAFORM=tofu TF_VAR_phrase=$SECRET
	encrypted plan >encryption.tf
	counted >main.tf
	up
	run -0 tfrekey check
	[ "$output" = "$PASSED" ]
	counted app >main.tf
	tofu plan -out=saved >/dev/null
	run -1 tfrekey check -p saved
	[[ $output == *'| `terraform_data.web[0]` | `terraform_data.app[0]` |'* ]]
}
