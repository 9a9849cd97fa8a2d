#!/usr/bin/env bats
# tfrekey mv, fold and prune, judged by the real Terraform.
# shellcheck disable=SC2154 # bats sets stderr and stderr_lines

load helpers
load code-cases
load front-door

@test "terraform: each case gives the expected code, and only moves" {
	try_cases terraform moves
}

@test "a call of a downloaded module is renamed and nested without a new download" {
	need git
	mkdir "$TOP/far"
	keyed >"$TOP/far/main.tf"
	(cd "$TOP/far" && git init -q && git add . && git -c user.name=t -c user.email=t@example.com commit -qm far)
	printf 'module "a" {\n  source = "git::file://%s"\n}\n' "$TOP/far" >main.tf
	up
	mv "$TOP/far" "$TOP/away"
	run -0 --separate-stderr tfrekey mv module.a module.outer.module.b
	[ "${stderr_lines[-1]}" = "tfrekey: done: 6 files changed, with 1 moved block; run 'terraform init', commit this, and apply" ]
	moved_blocks module.a module.outer.module.b | diff - moved.tf
	mv "$TOP/away" "$TOP/far"
	terraform init >/dev/null
	plan_does
}

@test "a failed move leaves no new directory behind" {
	keyed >main.tf
	up
	stand_in <<<'if is_second_plan; then exit 1; fi'
	remember_files
	fails 2 'the edited code fails in this directory' tfrekey mv terraform_data.web module.web
	files_are_as_they_were
	[ ! -e modules ]
}

@test "a toggle that is off in another root, or in one that cannot be planned, is refused" {
	git init -q
	mkdir -p app dev prod
	{ echo 'variable "on" {}' && keyed | sed '/for_each/d; s/each.key/1/'; } >app/main.tf
	printf 'module "app" {\n  source = "../app"\n  on     = %s\n}\n' true >dev/main.tf
	printf 'module "app" {\n  source = "../app"\n  on     = %s\n}\n' false >prod/main.tf
	up_in dev prod
	refuses 'the edit changes the plan in ../prod' -C dev mv module.app.terraform_data.web 'module.app.terraform_data.web[0]' --if var.on
	echo 'variable "unset" {}' >>prod/main.tf
	refuses '../prod shares this code and cannot be planned' -C dev mv module.app.terraform_data.web 'module.app.terraform_data.web[0]' --if var.on
}

@test "a toggle is refused if the code would fail with it off, and both remedies work" {
	cat >main.tf <<-'EOF'
		variable "on" {
		  default = true
		}

		resource "terraform_data" "db" {
		  input = "db.internal"
		  lifecycle {
		    prevent_destroy = true
		  }
		}

		locals {
		  host = terraform_data.db.output
		}

		resource "terraform_data" "app" {
		  input = upper(local.host)
		}
	EOF
	up
	cp main.tf "$TOP/first"
	refuses 'that is with the toggle off' mv terraform_data.db 'terraform_data.db[0]' --if var.on

	run -0 --separate-stderr tfrekey terraform_data.db --to 'terraform_data.db[0]' terraform_data.app --to 'terraform_data.app[0]' --if var.on
	[ "${stderr_lines[-2]}" = 'tfrekey: planning the state with the toggle off' ]
	grep -Fx '    prevent_destroy = true' main.tf
	plan_does

	rm moved.tf
	sed 's/= terraform_data.db.output/= try(terraform_data.db.output, "none")/' "$TOP/first" >main.tf
	run -0 tfrekey mv terraform_data.db 'terraform_data.db[0]' --if var.on
	plan_does
	sed -i 's/prevent_destroy = true/prevent_destroy = false/' main.tf
	TF_VAR_on=false plan_does 'update terraform_data.app' 'delete terraform_data.db[0]'
}

@test "a Terragrunt unit gets a new module, and its own blocks are pruned" {
	git init -q
	mkdir -p modules/app dev
	over_variable >modules/app/main.tf
	unit ../modules//app <<<'inputs = { names = ["a"] }' >dev/terragrunt.hcl
	terragrunt --working-dir dev apply -auto-approve >/dev/null
	tfrekey -C dev --all >/dev/null
	tfrekey -C dev mv terraform_data.web module.web >/dev/null
	moved_blocks terraform_data.web module.web.terraform_data.web | diff - modules/app/moved.tf
	terragrunt --working-dir dev apply -auto-approve -no-color | grep -F 'Resources: 0 added, 0 changed, 0 destroyed.'
	tfrekey prune >/dev/null
	find . -name 'moved*' -not -path '*/.terragrunt-cache/*' >"$TOP/left"
	is "$TOP/left"
}

@test "prune keeps an import that an empty workspace needs, a removal that a move leads to, and what a skipped root may need" {
	need_terraform 1.7.0
	git init -q
	mkdir app
	keyed | sed 's/"web"/"old"/' >app/main.tf
	calls dev ../app '[]' && calls prod ../app '[]' && sed -i /names/d dev/main.tf prod/main.tf
	up_in dev prod
	keyed >app/main.tf
	moved_blocks terraform_data.old terraform_data.web >app/moved.tf
	terraform -chdir=dev apply -auto-approve >/dev/null
	remember_files
	run -0 --separate-stderr tfrekey prune --skip prod
	grep -Fx 'tfrekey: warning: app/moved.tf:1: this moved block stays, since a state in prod was not read' <<<"$stderr"
	terraform -chdir=dev workspace new empty >/dev/null
	printf 'import {\n  to = module.app.terraform_data.web["oak"]\n  id = "x"\n}\n' >dev/import.tf
	printf 'removed {\n  from = module.app.terraform_data.web\n}\n' >prod/removed.tf
	remember_files
	run -0 --separate-stderr tfrekey prune -n
	grep warning <<<"$stderr" | sort >"$TOP/said"
	is "$TOP/said" 'tfrekey: warning: app/moved.tf:1: this moved block stays, since a state in prod has not passed it' \
		'tfrekey: warning: dev/import.tf:1: this import block stays, since a state in dev has not passed it' \
		'tfrekey: warning: prod/removed.tf:1: this removed block stays, since a state in prod has not passed it'
	[ "$output" = '' ]
}

@test "a validation still checks a value whose block has moved into the module" {
	mkdir app
	cat >app/main.tf <<-'EOF'
		variable "size" {
		  validation {
		    condition     = var.size > 1
		    error_message = "Too few."
		  }
		}
		resource "terraform_data" "web" { input = var.size }
	EOF
	cat >main.tf <<-'EOF'
		resource "terraform_data" "pool" { input = 2 }
		module "app" {
		  source = "./app"
		  size   = terraform_data.pool.input
		}
	EOF
	up
	run -0 tfrekey mv terraform_data.pool module.app
	plan_does
	sed -i 's/input = 2/input = 1/' app/main.tf
	run -1 terraform plan -no-color
	[[ $output == *'Too few.'* ]]
}
