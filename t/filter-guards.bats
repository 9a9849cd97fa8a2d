#!/usr/bin/env bats
# Ordinary input on which a filter could give a wrong result, or leak.
# shellcheck disable=SC2016,SC2030,SC2031 # the dollar signs are Terraform's; each test has its own environment

load helpers
load front-door

# matched [OPTION...]: the records for a real plan of this directory.
matched() {
	terraform plan -out=../saved >/dev/null
	terraform show -json ../saved | tfplan-match "$@" >../records
}

@test "an action that a plan invokes is a change of its own" {
	jq '.action_invocations = [{address: "module.m[0].action.local_command.ping", type: "local_command", name: "ping"}]' \
		<<<'{"format_version":"1.2","resource_changes":[]}' >plan
	run -1 --separate-stderr tfplan-check --allow update plan
	[ "$output" = '{"address":"module.m[0].action.local_command.ping","change":"invoke","changed":[]}' ]
	run -1 tfplan-check --allow invoke:module.other plan
	run -0 tfplan-check --allow invoke:module.m plan
}

# plan_by_1_5 STATUS: `plan` is the JSON of a plan that ends with that status.
plan_by_1_5() {
	run "-$1" terraform-1.5 plan -out=tfplan
	terraform-1.5 show -json tfplan >plan
}

@test "a plan of Terraform 1.5 that failed in a new resource is refused, though it does not say so" {
	need terraform-1.5
	mkdir m
	echo 'module "m" { source = "./m" }' >main.tf
	printf 'resource "terraform_data" "%s" { %s }\n' old '' off 'count = 0' >m/main.tf
	terraform-1.5 init >/dev/null
	terraform-1.5 apply -auto-approve >/dev/null
	plan_by_1_5 0
	run -0 tfplan-check plan
	[ "$output" = 'tfplan-check: the plan has 0 moves, and no change' ]
	echo 'resource "terraform_data" "new" { input = file(terraform_data.old.id) }' >>m/main.tf
	plan_by_1_5 1
	fails 1 'the plan lacks module.m.terraform_data.new' tfplan-check plan
	run -0 tfplan-check --allow create:module.m.terraform_data.new plan
}

@test "a plan of Terraform 1.5 with a failed postcondition is refused, and one with a failed check is not" {
	need terraform-1.5
	cat >main.tf <<-'EOF'
		variable "wanted" { default = "a" }
		resource "terraform_data" "x" {
		  input = "a"
		  lifecycle {
		    postcondition {
		      condition     = self.input == var.wanted
		      error_message = "It differs."
		    }
		  }
		}
		check "warns" {
		  assert {
		    condition     = var.wanted == ""
		    error_message = "It is set."
		  }
		}
	EOF
	terraform-1.5 apply -auto-approve >/dev/null
	plan_by_1_5 0
	run -0 tfplan-check plan
	[ "$output" = 'tfplan-check: the plan has 0 moves, and no change' ]
	TF_VAR_wanted=b plan_by_1_5 1
	fails 1 'planning failed' tfplan-check plan
}

@test "a plan of Terraform 1.5 that failed in an output is refused, though it does not say so" {
	echo '{"format_version":"1.2","terraform_version":"1.5.7","resource_changes":[],
		"configuration":{"root_module":{"outputs":{"size":{}}}}}' >failed
	fails 1 'planning failed' tfplan-check failed
	fails 1 'planning failed' tfplan-match failed
	jq '.output_changes.size = {actions: ["no-op"], before: null, after: null}' failed >good
	run -0 tfplan-check good
	[ "$output" = 'tfplan-check: the plan has 0 moves, and no change' ]
}

@test "the blocks for a renamed call agree with a moved block that its module brings" {
	mkdir server
	printf 'resource "terraform_data" "%s" { input = { name = "blue-%s" } }\n' disk disk vm vm >server/main.tf
	echo 'module "old" { source = "./server" }' >main.tf
	up
	sed -i s/old/new/ main.tf
	sed -i 's/"disk"/"volume"/' server/main.tf
	moved_blocks terraform_data.disk terraform_data.volume >server/moved.tf
	terraform init >/dev/null
	for option in --exact --collapse; do
		rm -f moved.tf
		matched $option
		tfmoves-emit ../records >moved.tf
		is moved.tf "$(moved_blocks module.old module.new module.old.terraform_data.{disk,volume})"
		plan_does
	done
	rm server/moved.tf
	plan_does
}

@test "an assumed move does nothing in any format, until it is allowed" {
	cat >main.tf <<-'EOF'
		variable "people" { default = ["zoe", "amy"] }
		resource "terraform_data" "user" {
		  count = length(var.people)
		  input = { name = var.people[count.index] }
		}
		resource "terraform_data" "token" {
		  count = length(var.people)
		}
	EOF
	up
	sed -i 's/count = length/for_each = toset/; s/var.people\[count.index\]/each.key/' main.tf
	matched
	local unmoved=('delete terraform_data.token['{0,1}']' 'create terraform_data.token["'{amy,zoe}'"]')
	tfmoves-emit ../records >moved.tf
	plan_does "${unmoved[@]}"
	rm moved.tf
	tfmoves-emit -f json ../records >moved.tf.json
	plan_does "${unmoved[@]}"
	tfmoves-emit -f json --allow assumed ../records >moved.tf.json
	plan_does
	for format in sh tfmigrate; do
		tfmoves-emit -f $format --allow 'assumed:terraform_data.token[1]' ../records | grep -v '^ *#' | grep -o '[a-z]*\[[0-9]\]' >../acting
		is ../acting 'token[1]' 'user[0]' 'user[1]'
	done
}

@test "a move that needs the address of an assumed one waits with it" {
	echo '{"from":"t.a[1]","to":"t.a[2]","assumed":true} {"from":"t.a[0]","to":"t.a[1]"} {"from":"t.b","to":"t.c"}' >records
	tfmoves-emit -f sh records | grep -v '^#' >acting
	is acting 'set -eu' "\"\${TERRAFORM:-terraform}\" state mv 't.b' 't.c'"
	fails 2 'use assumed' tfmoves-emit --allow destroy records
}

@test "tfconfig-rekey gives the moves of a call in JSON, and refuses a computed source" {
	mkdir shared
	counted >shared/main.tf
	echo 'module "one" { source = "./shared" }' >main.tf
	make_state module.{one,two}'.terraform_data.web[0] | {"input":{"name":"oak"}}' >../state
	echo 'module "two" { source = local.where }' >two.tf
	fails 1 'two.tf:1: this source is computed' tfconfig-rekey -i "module.one.${WEB[0]}" ../state
	echo 'module "three" { source = "git::https://example.invalid/x?ref=${local.tag}" }' >two.tf
	echo '{"module": {"two": {"source": "./shared"}}}' >two.tf.json
	tfconfig-rekey -i "module.one.${WEB[0]}" ../state >../records
	moves_are ../records 'module.one.terraform_data.web[0] module.one.terraform_data.web["oak"]' \
		'module.two.terraform_data.web[0] module.two.terraform_data.web["oak"]'
}

@test "an ephemeral block of the same name is not taken for the resource" {
	counted >main.tf
	printf 'ephemeral "terraform_data" "web" {\n  count = 3\n  input = terraform_data.web[count.index].id\n}\n' >other.tf
	tfconfig-rekey -i --missing-ok "${WEB[@]}" "$STATES/empty.tfstate"
	is other.tf 'ephemeral "terraform_data" "web" {' '  count = 3' \
		'  input = terraform_data.web[local.name_order[count.index]].id' '}'
}

@test "depends_on in a provider's nested block is a value like any other" {
	counted >main.tf
	printf 'resource "t" "app" {\n  box {\n    depends_on = [terraform_data.web[0].id]\n  }\n  depends_on = [terraform_data.web[0]]\n}\n' >app.tf
	tfconfig-rekey -i --missing-ok "${WEB[@]}" "$STATES/empty.tfstate"
	is app.tf 'resource "t" "app" {' '  box {' '    depends_on = [terraform_data.web[local.web_names[0]].id]' '  }' \
		'  depends_on = [terraform_data.web]' '}'
}

@test "a copy of what another object marks is no key, plain or in base64, but a name is" {
	local mark='{"sensitive_attributes":[[{"type":"get_attr","value":"input"}]]}'
	make_state "t.vault | {\"input\":\"$SECRET\"} | $mark" "t.stored | {\"input\":\"hook-one\"} | $mark" \
		"t.copy[0] | {\"name\":\"hook-one\",\"ref\":\"$SECRET\",\"coded\":\"$(printf %s "$SECRET" | base64)\"}" >state
	fails 1 'ref is sensitive' tfstate-rekey -n t.copy --by ref state
	fails 1 'coded is sensitive' tfstate-rekey -n t.copy --by coded state
	tfstate-keys state >out
	jq_is '[.candidates[].by]' out '["id"]'
	tfstate-rekey -n t.copy --by name state >out
	moves_are out 't.copy[0] t.copy["hook-one"]'
}

# shown_of <VALUES: of these JSON values, print those that tfstate-diff --values or tfstate-keys shows.
shown_of() {
	jq -s '{attributes: with_entries(.key |= "v\(.)")}' >attributes
	make_state 't.a[0]' >empty
	jq --slurpfile more attributes '.resources[0].instances[0] += $more[0]' empty >state
	{
		tfstate-diff --values empty state | jq -c '.values[].new | select(. != null and . != "(sensitive)")'
		tfstate-keys state | jq -c '.candidates[].keys[] | select(contains("hidden"))'
	} | sort
}

@test "scripts, documents, URLs with a query or a user, and opaque text are withheld" {
	shown_of >out <<-'EOF'
		"<?php\ndefine('DB_PASSWORD', 'hidden');\n"
		"FROM x\nENV DB_PASSWORD hidden\n"
		"ENV DB_PASSWORD hidden"
		"{\"auths\":{\"r\":{\"auth\":\"hidden\"}}}"
		"<password>hidden</password>"
		"https://a.example/c/x?sig=hidden"
		"https://hidden@errors.example/1"
		"https://hooks.example/services/T0/B0/hidden0A0Zq81xT"
		"root:hidden@db:3306/x"
		"curl -H \"X-Auth: hidden\" x"
		"mysql -phidden"
		"CREATE USER a IDENTIFIED BY 'hidden'"
		"Server=x;Key=hidden"
		"hidden0123456789abcdef0123456789"
		["--password", "hidden"]
		{"kind": "Secret", "stringData": {"db": "hidden"}}
		"harmless"
	EOF
	is out '"harmless"'
	tfstate-diff --values empty state >out
	jq_is '[.values[].new | select(. == "(sensitive)")] | length' out 16
	tfstate-keys state >out
	jq_is '[.candidates[].keys[] | select(. == "harmless")]' out '["harmless"]'
}

@test "words, names, numbers and addresses are shown" {
	sort >values <<-'EOF'
		"WebServer01"
		"Allow SSH from the office"
		"i-0abc123def4567890"
		"9e1a0d35-24a0-bf77-6b46-be88a88057f2"
		"arn:aws:iam::123456789012:role/app"
		"https://app.example:8443/health"
		"ann@example.test"
		"2001:db8::/32"
		"café"
		8080
		["a","b"]
	EOF
	shown_of <values >out
	diff -u values out
}
