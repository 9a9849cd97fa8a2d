#!/usr/bin/env bats
# Re-keyed states, judged by the real Terraform and OpenTofu.

load helpers

count_to_for_each() {
	local tf=$1
	need "$tf"
	cat >main.tf <<-'EOF'
		locals { names = ["web-c", "web-a", "web-b"] }
		resource "terraform_data" "web" {
		  count = length(local.names)
		  input = { name = local.names[count.index] }
		}
	EOF
	tf_apply "$tf"
	cat >main.tf <<-'EOF'
		resource "terraform_data" "web" {
		  for_each = toset(["web-c", "web-a", "web-b"])
		  input    = { name = each.key }
		}
	EOF
	run -2 "$tf" plan -detailed-exitcode

	set -o pipefail
	"$tf" state pull >old.state
	tfaddr-parse -a old.state | jq -c '.key = .attributes.input.value.name' |
		tfstate-rekey --moves - old.state | tee new.state | tfstate-diff --pushable old.state
	"$tf" state push new.state
	run -0 "$tf" plan -detailed-exitcode
}

@test "terraform plans no change after the chain" {
	count_to_for_each terraform
}

@test "tofu plans no change after the chain" {
	count_to_for_each tofu
}

destroys_in_order() {
	local tf=$1
	need "$tf"
	cat >main.tf <<-'EOF'
		resource "terraform_data" "net" {}
		resource "terraform_data" "app" { input = terraform_data.net.id }
	EOF
	tf_apply "$tf"
	tfstate-rekey -i terraform_data.net --to terraform_data.a_vpc terraform.tfstate
	: >main.tf

	# The graph shows that the order is forced, and not the luck of one run.
	"$tf" plan -out=plan >/dev/null
	"$tf" graph -plan=plan >edges
	grep -F 'a_vpc (destroy)" -> "[root] terraform_data.app (destroy)' edges
	"$tf" apply -json plan >log
	jq_is 'select(.type | test("^apply_(start|complete)")) | "\(.type) \(.hook.resource.resource_name)"' log \
		'apply_start app' 'apply_complete app' 'apply_start a_vpc' 'apply_complete a_vpc'
}

@test "terraform destroys a renamed dependency last" {
	destroys_in_order terraform
}

@test "tofu destroys a renamed dependency last" {
	destroys_in_order tofu
}

removes_a_merge() {
	local tf=$1
	need "$tf"
	cat >main.tf <<-'EOF'
		resource "terraform_data" "a" {}
		resource "terraform_data" "middle" { input = terraform_data.a.id }
		resource "terraform_data" "b" { input = terraform_data.middle.id }
	EOF
	tf_apply "$tf"
	tfstate-rekey -i -E 'terraform_data\.(a|b)' --to 'terraform_data.both["{1}"]' terraform.tfstate
	"$tf" state list >addresses
	is addresses 'terraform_data.both["'{a,b}'"]' terraform_data.middle
	: >main.tf
	"$tf" plan -no-color >log
	grep -F '3 to destroy' log
	"$tf" apply -auto-approve
}

@test "terraform can remove a merge that would have been a cycle" {
	removes_a_merge terraform
}

@test "tofu can remove a merge that would have been a cycle" {
	removes_a_merge tofu
}

@test "-i refuses while terraform holds its lock" {
	need terraform
	cat >main.tf <<-'EOF'
		resource "terraform_data" "a" {}
	EOF
	tf_apply terraform
	cat >>main.tf <<-'EOF'
		resource "terraform_data" "slow" {
		  provisioner "local-exec" { command = "echo >started; cat release" }
		}
	EOF
	mkfifo started release
	timeout 60 terraform apply -auto-approve >/dev/null 3>&- &
	timeout 60 cat started
	run -1 tfstate-rekey -i terraform_data.a --to terraform_data.b terraform.tfstate
	echo >release
	wait $!
	[[ $output == *locked* ]]
}

@test "terraform lists each state as we do" {
	need terraform
	for name in v0.11-format3 v0.11-format3-deposed v0.12-each check-results deposed; do
		terraform state list -state="$STATES/$name.tfstate" >expected
		tfaddr-parse "$STATES/$name.tfstate" | jq -r .address >actual
		cmp expected actual
	done
}

@test "terraform 0.12 plans no change on the re-keyed state of 0.11" {
	need terraform-0.12
	cp -R "$CASES/legacy-vms/after/." .
	tfstate-rekey null_resource.vms --by '{triggers.role}-{@n}' \
		"$CASES/legacy-vms/before.tfstate" >terraform.tfstate
	# The null provider 2.x is expected beside the binary.
	terraform-0.12 init -plugin-dir="$(dirname "$(command -v terraform-0.12)")"
	run -0 terraform-0.12 plan -detailed-exitcode
}

@test "terraform 0.12 upgrades the odd corners of format 3 as we do" {
	need terraform-0.12
	jq '.modules[0].outputs += {
		map: {type: "map", value: {b: ["x"], a: ["y"]}, sensitive: true},
		mixed: {type: "list", value: ["a", ["b"], {}]},
		none: {type: "list", value: []}}
	| .modules[0].resources["null_resource.one"] |= (
		.provider = "null.west"
		| .depends_on = ["null_resource.many.1", "null_resource.1bad", "module.m.o"]
		| .primary.meta = {schema_version: "2", "e2bf": {create: 600000000000, note: "<a>"}}
		| del(.primary.attributes.id))
	| .modules[2].resources[].provider = ""' "$STATES/v0.11-format3.tfstate" >terraform.tfstate
	terraform-0.12 state pull >pulled
	for state in pulled terraform.tfstate; do
		tfstate-rekey data.null_data_source.d --keys x "$state" | jq 'del(.terraform_version)' >"$state.new"
	done
	diff -u pulled.new terraform.tfstate.new
	jq_is '.version, (.outputs | keys), (.resources[] | select(.mode == "data") | .instances[].index_key)' \
		terraform.tfstate.new 4 '["ids","map","mixed","none","o"]' x
}

# until_true COMMAND...: wait for another process to get somewhere.
until_true() {
	for _ in {1..600}; do
		"$@" && return
		sleep 0.1
	done
	false
}

stops_a_waiting_apply() {
	local tf=$1 holding waiting status=0
	need "$tf"
	echo 'resource "terraform_data" "a" {}' >main.tf
	tf_apply "$tf"
	cat >>main.tf <<-'EOF'
		resource "terraform_data" "slow" {
		  provisioner "local-exec" { command = "echo >started; cat release" }
		}
	EOF
	mkfifo started release
	timeout 60 "$tf" apply -auto-approve >/dev/null 3>&- &
	holding=$!
	timeout 60 cat started

	cat >main.tf <<-'EOF'
		resource "terraform_data" "b" {}
		resource "terraform_data" "slow" {}
		resource "terraform_data" "new" {
		  provisioner "local-exec" { command = "touch created" }
		}
	EOF
	"$tf" apply -no-color -auto-approve -lock-timeout=60s >log 2>&1 3>&- &
	waiting=$!
	# Once it says so it is asleep between two tries, and we keep it asleep.
	until_true grep -q 'Acquiring state lock' log
	kill -STOP $waiting
	echo >release
	wait $holding
	tfstate-rekey -i terraform_data.a --to terraform_data.b terraform.tfstate || status=$?
	kill -CONT $waiting
	[ $status -eq 0 ]
	wait $waiting || status=$?
	cat log
	[ ! -e created ]
	[ $status -eq 1 ]
	"$tf" state list >listed
	is listed terraform_data.b terraform_data.slow

	"$tf" apply -no-color -auto-approve >log
	grep -F '1 added, 0 changed, 0 destroyed' log
}

@test "terraform: an apply that waited for -i stops before it acts" {
	stops_a_waiting_apply terraform
}

@test "tofu: an apply that waited for -i stops before it acts" {
	stops_a_waiting_apply tofu
}

splits_a_module() {
	local tf=$1
	need "$tf"
	mkdir pair
	cat >pair/main.tf <<-'EOF'
		variable "after" { default = null }
		resource "terraform_data" "a" { input = var.after }
		resource "terraform_data" "b" { input = terraform_data.a.id }
		output "id" { value = terraform_data.b.id }
	EOF
	cat >main.tf <<-'EOF'
		module "m" {
		  source = "./pair"
		  count  = 2
		}
	EOF
	tf_apply "$tf"
	cp terraform.tfstate old
	tfstate-rekey -i 'module.m[0]' --to module.primary 'module.m[1]' --to module.replica terraform.tfstate
	cp terraform.tfstate ours
	printf 'module "%s" { source = "./pair" }\n' primary replica >main.tf
	tf_init "$tf"
	run -0 "$tf" plan -detailed-exitcode

	# The lists are those that the real program records for the new configuration.
	"$tf" apply -auto-approve -refresh-only >/dev/null
	for state in ours terraform.tfstate; do
		jq '[.resources[].instances[].dependencies]' $state >$state.lists
	done
	cmp terraform.tfstate.lists ours.lists

	# With invented edges, making the replica follow the primary is a cycle.
	cp ours terraform.tfstate
	cat >main.tf <<-'EOF'
		module "primary" { source = "./pair" }
		module "replica" {
		  source = "./pair"
		  after  = module.primary.id
		}
	EOF
	"$tf" apply -auto-approve -refresh=false -replace=module.{primary,replica}.terraform_data.{a,b} >/dev/null
	tfstate-diff --pushable old ours >moves
}

@test "terraform: a split module has the edges that it would record itself" {
	splits_a_module terraform
}

@test "tofu: a split module has the edges that it would record itself" {
	splits_a_module tofu
}

@test "tofu: the records for two aliases work as moved blocks" {
	need tofu
	cat >main.tf <<-'EOF'
		provider "terraform" { alias = "east" }
		provider "terraform" { alias = "west" }
		resource "terraform_data" "east" { provider = terraform.east }
		resource "terraform_data" "west" { provider = terraform.west }
	EOF
	tf_apply tofu
	cat >main.tf <<-'EOF'
		provider "terraform" {
		  alias    = "by_region"
		  for_each = toset(["east", "west", "spare"])
		}
		resource "terraform_data" "all" {
		  for_each = toset(["east", "west"])
		  provider = terraform.by_region[each.key]
		}
	EOF
	tfstate-rekey -n 'terraform_data.*' --to 'terraform_data.all["{1}"]' terraform.tfstate >moves
	tfmoves-emit moves >moved.tf
	plans_only_no_ops tofu
}

list_of() {
	cat >main.tf <<-EOF
		locals { names = $1 }
		resource "terraform_data" "web" {
		  count            = length(local.names)
		  triggers_replace = local.names[count.index]
		}
	EOF
}

# planned BINARY 'ACTION NAME'...: all that a plan of this directory would do.
planned() {
	"$1" plan -out=plan >/dev/null
	"$1" show -json plan >plan.json
	jq_is '.resource_changes[].change | select(.actions != ["no-op"])
		| "\(.actions | join(",")) \((.before // .after).triggers_replace)"' plan.json "${@:2}"
}

drops_and_inserts() {
	local tf=$1
	need "$tf"
	list_of '["a", "b", "c", "d"]'
	tf_apply "$tf"
	list_of '["a", "c", "d"]'
	tfstate-migrate --push --allow-changes terraform_data.web --drop 1
	planned "$tf" 'delete b'
	"$tf" apply plan >/dev/null
	list_of '["a", "x", "c", "d"]'
	tfstate-rekey -i terraform_data.web --insert 1 terraform.tfstate
	planned "$tf" 'create x'
}

@test "terraform destroys only the dropped item, and creates only the inserted one" {
	drops_and_inserts terraform
}

@test "tofu destroys only the dropped item, and creates only the inserted one" {
	TERRAFORM=tofu drops_and_inserts tofu
}
