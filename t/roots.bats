#!/usr/bin/env bats
# tfrekey finds and plans every root and workspace that an edit reaches.
# shellcheck disable=SC2016,SC2030,SC2031 # snippets for another shell; each test has its own environment

load helpers
load front-door
load backends

teardown() {
	[ -z "${SERVER:-}" ] || kill "$SERVER"
}

APP=module.app.terraform_data.web

# three_roots: dev, stage and prod call one module, each with its own list.
three_roots() {
	git init -q
	mkdir module
	over_variable >module/main.tf
	calls envs/dev ../../module '["a"]'
	calls envs/stage ../../module '["b", "a"]'
	calls envs/prod ../../module '["c", "b", "a"]'
	up_in envs/*
}

all_plan_only_moves() {
	for root; do (cd "$root" && plan_does); done
}

# gets_keys ROOT KEY...: a plan there only moves objects, from index 0 on to these keys.
gets_keys() {
	local key expected=()
	for key in "${@:2}"; do expected+=("${#expected[@]} $key"); done
	all_plan_only_moves "$1"
	jq_is '[.resource_changes[] | "\(.previous_address // "" | scan("\\[(\\d+)\\]$")[0]) \(.index)"] | sort[]' \
		"$TOP/plan.json" "${expected[@]}"
}

converts_three() {
	three_roots
	calls module/example ../ '["x"]'
	mkdir unrelated
	echo 'this does not parse' >unrelated/main.tf
	TERRAFORM=$TF run -0 tfrekey -C envs/dev $APP
	[[ $output == *'validating ../../module/example after the edit'* ]]
	is envs/stage/moved.tf "$(moved_blocks "${APP}[0]" "${APP}[\"b\"]" "${APP}[1]" "${APP}[\"a\"]")"
	all_plan_only_moves envs/*
	find module -type f | sort >../found
	is ../found module/example/main.tf module/main.tf
}

@test "terraform: a module under three roots converts for all, and its example is validated" {
	converts_three
}

@test "tofu: a module under three roots converts for all, and its example is validated" {
	export TF=tofu
	converts_three
}

@test "roots are planned side by side" {
	three_roots
	rm -r envs/prod
	stand_in <<-'EOF'
		if [ "$1" = plan ]; then
			touch "$top/at-${PWD##*/}"
			timeout 30 sh -c 'until [ -e "$0/at-dev" ] && [ -e "$0/at-stage" ]; do sleep 0.05; done' "$top" || exit 1
		fi
	EOF
	run -0 tfrekey -C module terraform_data.web
	[ -e "$TOP/at-dev" ]
	[ -e "$TOP/at-stage" ]
	gets_keys envs/dev a
	gets_keys envs/stage b a
}

@test "an absolute TF_DATA_DIR is one root's, and a relative one serves them all" {
	export TF_DATA_DIR=.data
	three_roots
	TF_DATA_DIR=$PWD/envs/dev/.data refuses "../prod would be given another root's backend" -C envs/dev $APP
	run -0 tfrekey -C envs/dev $APP
	all_plan_only_moves envs/*
}

@test "a root that cannot be planned is refused by name, and --skip prints what to run there" {
	three_roots
	calls billing ../module '["y", "x"]'
	backend >billing/backend.tf
	up_in billing
	rm -r billing/.terraform
	refuses '../../billing shares this code and cannot be planned' -C envs/dev --all
	run -0 tfrekey -C envs/dev --all --skip billing
	(cd billing && terraform init >/dev/null)
	sh -ec "$(sed -n 's/.*before any apply with it, run: //p' <<<"$output")"
	all_plan_only_moves envs/* billing
}

@test "keys that a module spells give it the blocks, which also serve a root that cannot be planned" {
	git init -q
	mkdir module one two
	counted >module/main.tf
	echo 'module "app" { source = "../module" }' | tee one/main.tf >two/main.tf
	backend >two/backend.tf
	up_in one two
	rm -r two/.terraform
	run -0 tfrekey -C one $APP
	[[ $output == *'../two needs no blocks of its own'* ]]
	find . -name moved.tf >../found
	is ../found ./module/moved.tf
	(cd two && terraform init >/dev/null)
	all_plan_only_moves one two
}

@test "a block goes into the innermost module that decides the keys" {
	mkdir inner
	over_variable >inner/main.tf
	calls outer ../inner '["b", "a"]'
	printf 'module "%s" { source = "./outer" }\n' one two >main.tf
	up
	run -0 tfrekey module.one.$APP
	is outer/moved.tf "$(moved_blocks "${APP}[0]" "${APP}[\"b\"]" "${APP}[1]" "${APP}[\"a\"]")"
	plan_does
}

@test "each root's own list gives the keys of instances that have no name" {
	three_roots
	sed -i '/input/d' module/main.tf
	up_in envs/*
	run -0 tfrekey -C envs/dev $APP --keys a
	is envs/stage/moved.tf "$(moved_blocks "${APP}[0]" "${APP}[\"b\"]" "${APP}[1]" "${APP}[\"a\"]")"
	all_plan_only_moves envs/*
}

@test "links to a module, relative or absolute, and calls from JSON are followed" {
	git init -q
	mkdir module json
	over_variable >module/main.tf
	calls near ./app '["a", "b"]'
	calls far ./app '["b", "a"]'
	ln -s ../module near/app
	ln -s "$PWD/module" far/app
	echo '{"locals": {"l": ["c"]}, "module": [{"app": {"source": "../module", "names": "${local.l}"}}]}' >json/main.tf.json
	up_in near far json
	run -0 tfrekey -C near $APP
	[ -L near/app ]
	[ -L far/app ]
	gets_keys near a b
	gets_keys far b a
	gets_keys json c
}

@test "a file that roots share by links converts in each, and stays a link" {
	git init -q
	mkdir common dev prod
	over_variable >common/main.tf
	echo 'names = ["a"]' >dev/terraform.tfvars
	echo 'names = ["b", "a"]' >prod/terraform.tfvars
	for root in dev prod; do ln -s ../common/main.tf $root; done
	up_in dev prod
	run -0 tfrekey -C dev terraform_data.web
	[ -L dev/main.tf ]
	[ -L prod/main.tf ]
	gets_keys dev a
	gets_keys prod b a
}

@test "a call whose source is computed may reach the module, so its root is planned" {
	export TF=tofu
	export TERRAFORM=tofu
	three_roots
	sed -i 's/"..\/..\/module"/local.where/' envs/prod/main.tf
	echo 'locals { where = "../../module" }' >envs/prod/where.tf
	refuses 'the edit changes the plan in ../prod' -C envs/dev $APP
}

@test "a .tfvars.json file that no plan uses is seen, whatever its escapes and layout" {
	over_variable '["a", "b"]' >main.tf
	up
	for text in '{"names": ["10.0.0.0\/8"]}' $'{"names"\n: ["b"]}' '{"note": "${", "names": ["b"]}'; do
		echo "$text" >prod.tfvars.json
		refuses 'prod.tfvars.json sets names' terraform_data.web
	done
}

@test "a .tfvars file that no plan uses is seen with a comment in Latin-1, or if it cannot be read" {
	over_variable '["a", "b"]' >main.tf
	up
	printf '# caf\xe9\nnames = ["b"]\n' >prod.tfvars
	refuses 'prod.tfvars sets names' terraform_data.web
	for text in 'names = ["caf\xe9"]\n' 'names = ["b"]\rsize = 1\r' 'names = <fill in>\n' '\0GITCRYPT\0\1\2'; do
		printf '%b' "$text" >prod.tfvars
		refuses 'prod.tfvars cannot be read (prod.tfvars:' terraform_data.web
	done
	ln -sf missing prod.tfvars
	refuses 'and may set names' terraform_data.web
	run -0 tfrekey terraform_data.web --skip prod.tfvars
	gets_keys . a b
}

@test "a .tfvars file is seen beside one that the plan reads, wherever that is" {
	git init -q
	keyed >main.tf
	mkdir infra envs "$TOP/envs"
	cd infra
	over_variable '["a"]' >main.tf
	up
	for place in ../envs ../../envs; do
		echo 'names = ["a"]' >$place/dev.tfvars
		echo 'names = ["b", "a"]' >$place/prod.tfvars
		refuses "$place/prod.tfvars sets names" terraform_data.web -- -var-file=$place/dev.tfvars
	done
}

# other_environment <HCL: dev is applied, and prod.tfvars gives var.env another value.
other_environment() {
	{ echo 'variable "env" { default = "dev" }' && cat; } >main.tf
	echo 'env = "prod"' >prod.tfvars
	up
}

@test "a .tfvars file matters if it gives a call other instances, and the moved blocks name those" {
	mkdir module
	over_variable >module/main.tf
	counted own >module/own.tf
	other_environment <<-'EOF'
		module "app" {
		  source = "./module"
		  count  = var.env == "prod" ? 2 : 1
		  names  = ["a"]
		}
	EOF
	refuses 'prod.tfvars sets env' $APP
	run -0 tfrekey module.app.terraform_data.own
	[ "$(grep -c '^moved' module/moved.tf)" -eq 3 ]
}

@test "a .tfvars file matters if it picks the collection that mv --by gives new keys" {
	other_environment <<-'EOF'
		locals {
		  users = { dev = [{ id = "1", login = "al" }], prod = [{ id = "2", login = "bo" }] }
		}
		resource "terraform_data" "user" {
		  for_each = { for u in local.users[var.env] : u.id => u }
		  input    = each.value.login
		}
	EOF
	refuses 'prod.tfvars sets env' mv terraform_data.user --by input
	terraform apply -auto-approve -var-file=prod.tfvars -state="$TOP/prod.tfstate" >/dev/null
	run -0 tfrekey mv terraform_data.user --by input --skip prod.tfvars
	cp "$TOP/prod.tfstate" terraform.tfstate
	sh -c "$(sed -n 's/^tfrekey: prod.tfvars was skipped; .* run: //p' <<<"$output")"
	[ "$(terraform state list)" = 'terraform_data.user["bo"]' ]
}

@test "the command for a skipped root names a key once, however often the code spells it" {
	git init -q
	mkdir module
	cat >module/main.tf <<-'EOF'
		variable "names" {}
		resource "terraform_data" "web" { for_each = var.names ? { bob = 1 } : { bob = 2 } }
	EOF
	calls dev ../module true
	calls prod ../module false
	up_in dev prod
	run -0 tfrekey mv -C dev --push --skip prod "${APP}[\"bob\"]" "${APP}[\"rob\"]"
	sh -c "$(sed -n 's/^tfrekey: .*prod was skipped; .* run: //p' <<<"$output")"
	[ "$(terraform -chdir=prod state list)" = "${APP}[\"rob\"]" ]
	all_plan_only_moves dev prod
}

@test "a .tfvars file matters if it decides whether a changed key is also a value" {
	other_environment <<-'EOF'
		resource "terraform_data" "user" {
		  for_each         = toset(["bob"])
		  triggers_replace = var.env == "prod" ? each.value : ""
		}
	EOF
	change=(mv 'terraform_data.user["bob"]' 'terraform_data.user["rob"]')
	refuses 'prod.tfvars sets env' "${change[@]}"
	refuses 'prod.tfvars sets env' "${change[@]}" --allow output
	refuses 'prod.tfvars sets env' "${change[@]}" --allow replace:terraform_data.other
	run -0 tfrekey "${change[@]}" -n --allow update:terraform_data.user
	run -0 tfrekey "${change[@]}" --allow replace
	[ "$(cat moved.tf)" = "$(moved_blocks "${change[@]:1}")" ]
}

@test "a key is not changed while a .tfvars file that cannot be edited may keep it" {
	git init -q
	mkdir infra envs
	cd infra
	cat >main.tf <<-'EOF'
		variable "names" { default = ["bob", "al"] }
		resource "terraform_data" "user" { for_each = toset(var.names) }
	EOF
	up
	change=(mv 'terraform_data.user["bob"]' 'terraform_data.user["rob"]')
	for text in '{"names": ["bob"], "net": "10.0.0.0\/8"}' $'{"names"\n: ["b\\u006fb"]}' '{"names": '; do
		echo "$text" >prod.tfvars.json
		refuses 'prod.tfvars.json may spell a key of terraform_data.user too' "${change[@]}"
	done
	fails 1 'prod.tfvars.json may spell' tfconfig-rekey --diff "${change[1]}" --to "${change[2]}"
	echo '{"names": ["bob"]}' >prod.tfvars.json
	refuses 'prod.tfvars.json may spell' mv "${change[1]}" 'terraform_data.user["a$${{b}}"]'
	echo '{"net": "10.0.0.0\/8"}' >prod.tfvars.json
	echo 'names = ["al"]' >../envs/dev.tfvars
	echo 'names = ["bob"]' >../envs/prod.tfvars
	refuses '../envs/prod.tfvars may spell' "${change[@]}"
	run -0 tfrekey "${change[@]}" --skip ../envs/prod.tfvars
	[ "$(cat ../envs/prod.tfvars)" = 'names = ["bob"]' ]
	[ "$(cat moved.tf)" = "$(moved_blocks "${change[@]:1}")" ]
	plan_does
}

@test "a .tfvars file that Terraform cannot read gets the cause" {
	over_variable '["a", "b"]' >main.tf
	up
	printf 'names = [\r"a",\r"b"]\r' >terraform.tfvars
	fails 2 'terraform.tfvars:1:10: a line must end in LF or CRLF' tfrekey terraform_data.web
	sed -i '/default/d' main.tf
	printf '# Today.\rnames = ["a", "b"]\r' >terraform.tfvars
	fails 2 'terraform.tfvars:1:9: a line must end in LF or CRLF' tfrekey terraform_data.web
}

@test "comments in Latin-1 hide no root, and keep their bytes" {
	three_roots
	sed -i '1i # caf\xe9' envs/prod/main.tf
	sed -i 's|^  input.*|& # \xe9t\xe9|; s|^resource|/* \xff */\n&|' module/main.tf
	run -0 tfrekey -C envs/dev $APP
	gets_keys envs/prod c b a
	LC_ALL=C run -0 sed -n '/^\/\*/,$p' module/main.tf
	[ "$output" = "$(printf '%b\n' '/* \xff */' 'resource "terraform_data" "web" {' \
		'  for_each = toset(var.names)' '  input    = { name = each.key } # \xe9t\xe9' '}')" ]
}

@test "a .tfvars file that no plan uses is refused, and --skip prints what to run with it" {
	over_variable '["demo"]' >main.tf
	mkdir vars
	echo 'names = ["north", "demo"]' >vars/prod.tfvars
	echo 'region = "x"' >other.tfvars
	up
	refuses 'vars/prod.tfvars sets names, on which the moves depend' terraform_data.web
	run -0 tfrekey terraform_data.web --skip vars/prod.tfvars
	[[ $output == *'run: tfstate-migrate --push terraform_data.web --by input.name -- -var-file=vars/prod.tfvars'* ]]
}

# two_backends BLOCK: prod and then dev are applied from this directory, each with -backend-config.
two_backends() {
	need "$TF"
	printf 'terraform {\n  backend "local" {%s}\n}\n' "$1" >backend.tf
	over_variable '["a", "b"]' >main.tf
	for name in prod dev; do
		use_backend $name
		"$TF" apply -auto-approve >/dev/null
	done
}

use_backend() {
	"$TF" init -reconfigure -backend-config="path=$TOP/$1.tfstate" >/dev/null
}

UNSEEN='the backend block of this directory does not say where the state is'

@test "with -backend-config, a push asks first, and prints the command for the other states" {
	two_backends ''
	refuses "$UNSEEN" mv --push terraform_data.web terraform_data.app
	refuses "$UNSEEN" mv --push --into ../other terraform_data.web
	run -0 tfrekey mv --push --this-backend terraform_data.web terraform_data.app
	plan_does
	command=$(sed -n 's/^tfrekey: any other backend of this directory was skipped; .* run: //p' <<<"$output")
	use_backend prod
	sh -c "$command"
	plan_does
}

@test "with -backend-config, moved blocks need no consent, and pruning them does" {
	two_backends ' path = "overridden.tfstate" '
	run -0 tfrekey mv terraform_data.web terraform_data.app
	"$TF" apply -auto-approve >/dev/null
	refuses "$UNSEEN" prune
	refuses "$UNSEEN" prune -n
	use_backend prod
	plan_does
	"$TF" apply -auto-approve >/dev/null
	run -0 tfrekey prune --this-backend
	[ ! -e moved.tf ]
	plan_does
}

@test "with -backend-config, a conversion asks only if its list comes from outside the code" {
	two_backends ''
	refuses "$UNSEEN" terraform_data.web -- -var 'names=["a","b"]'
	for file in dev.vars ../dev.tfvars; do
		echo 'names = ["a", "b"]' >$file
		refuses "$UNSEEN" terraform_data.web -- -var-file=$file
	done
	TF_VAR_names='["a","b"]' refuses "$UNSEEN" terraform_data.web
	run -0 tfrekey terraform_data.web
	use_backend prod
	gets_keys . a b
}

@test "a backend in a .tf.json file is partial or not, like any other" {
	two_backends ''
	rm backend.tf
	for block in '{"backend": {"local": {}}}' '[{"//": ""}, {"backend": [{"local": [{"path": "other.tfstate"}]}]}]'; do
		echo "{\"terraform\": $block}" >backend.tf.json
		use_backend dev
		refuses "$UNSEEN" mv --push terraform_data.web terraform_data.app
	done
	jq -n --arg path "$TOP/dev.tfstate" '{terraform: {backend: {local: {path: $path}}}}' >backend.tf.json
	terraform init -reconfigure >/dev/null
	run -0 tfrekey mv --push terraform_data.web terraform_data.app
	plan_does
}

@test "a backend is partial if the environment gives its address, and not if init gives only a login" {
	serve_states
	counted >main.tf
	printf 'terraform {\n  backend "http" {}\n}\n' >backend.tf
	export no_proxy=127.0.0.1 TF_HTTP_ADDRESS=http://127.0.0.1:$PORT/
	up
	refuses "$UNSEEN" mv --push terraform_data.web terraform_data.app
	http_backend '' >backend.tf
	terraform init -reconfigure -backend-config=username=me -backend-config="password=$SECRET" >/dev/null
	run -0 tfrekey mv --push terraform_data.web terraform_data.app
	plan_does
}

# workspaces LIST: live has that list, default has a and b, and idle has no objects.
workspaces() {
	over_variable >main.tf
	echo 'names = ["a", "b"]' >default.tfvars
	echo "names = $1" >live.tfvars
	up -var-file=default.tfvars
	terraform workspace new idle >/dev/null
	terraform workspace new live >/dev/null
	up -var-file=live.tfvars
}

@test "workspaces that agree get one set of blocks, with each instance of any" {
	workspaces '["a", "b", "c"]'
	run -0 tfrekey terraform_data.web -- '-var-file={workspace}.tfvars'
	is moved.tf "$(moved_blocks terraform_data.web{'[0]','["a"]','[1]','["b"]','[2]','["c"]'})"
	TF_CLI_ARGS_plan=-var-file=live.tfvars gets_keys . a b c
	TF_WORKSPACE=default TF_CLI_ARGS_plan=-var-file=default.tfvars gets_keys . a b
}

@test "workspaces that differ are refused, and --push moves each by its own keys" {
	workspaces '["c", "a", "b"]'
	refuses 'with --push' terraform_data.web -- '-var-file={workspace}.tfvars'
	run -0 tfrekey --push terraform_data.web -- '-var-file={workspace}.tfvars'
	[ ! -e moved.tf ]
	run -0 terraform plan -detailed-exitcode -var-file=live.tfvars
	TF_WORKSPACE=default run -0 terraform plan -detailed-exitcode -var-file=default.tfvars
}

@test "a workspace that is skipped gets the command that moves it later" {
	workspaces '["c", "a", "b"]'
	run -0 tfrekey terraform_data.web --skip @live -- '-var-file={workspace}.tfvars'
	sh -ec "$(sed -n 's/.*before any apply with it, run: //p' <<<"$output") -- -var-file=live.tfvars"
	run -0 terraform plan -detailed-exitcode -var-file=live.tfvars
}

@test "an edit that is saved during a push is not overwritten" {
	counted >main.tf
	up
	stand_in <<<'[ "$2${TF_DATA_DIR:-}" != push ] || echo "# My edit." >>main.tf'
	run -1 tfrekey --push "${WEB[@]}"
	[[ $output == *'has changed since it was read'*'undo each push'* ]]
	is main.tf "$(counted)" '# My edit.'
}

@test "if one of several pushes fails, no file changes, and the printed undo works" {
	workspaces '["c", "a", "b"]'
	cp terraform.tfstate ../before
	stand_in <<<'[ "$2$TF_WORKSPACE${TF_DATA_DIR:-}" != pushlive ] || exit 1'
	cd ..
	run -2 tfrekey -C project --push terraform_data.web -- '-var-file={workspace}.tfvars'
	[[ $output == *'undo each push'* ]]
	over_variable | cmp - project/main.tf
	sh -ec "$(sed -n 's/.*before anyone applies: //p' <<<"$output")"
	tfstate-diff --exit-code before project/terraform.tfstate
}

@test "in a Terragrunt unit, each unit of the module gets its own blocks" {
	git init -q
	mkdir -p modules/app dev prod remote
	over_variable >modules/app/main.tf
	echo '# The blocks of the module itself.' >modules/app/moved.tf
	unit ../modules//app <<<'inputs = { names = ["a", "b"] }' >dev/terragrunt.hcl
	unit '${get_repo_root()}/modules/app' <<<'inputs = { names = ["b", "c", "a"] }' >prod/terragrunt.hcl
	unit 'git::https://example.invalid/app.git?ref=${local.tag}' </dev/null >remote/terragrunt.hcl
	for name in dev prod; do terragrunt --working-dir $name apply -auto-approve >/dev/null; done
	run -0 tfrekey -C dev terraform_data.web
	is dev/moved_here.tf "$(moved_blocks 'terraform_data.web[0]' 'terraform_data.web["a"]' 'terraform_data.web[1]' 'terraform_data.web["b"]')"
	for name in dev prod; do
		terragrunt --working-dir $name plan -no-color | grep -F 'Plan: 0 to add, 0 to change, 0 to destroy.'
	done
	fails 1 'is not a local path' tfrekey -C remote terraform_data.web
}
