#!/usr/bin/env bats
# tfstate-migrate --match. TFREKEY_JUDGE_CASES and TFREKEY_SEED are as in match-real.bats.
# shellcheck disable=SC2016 # the snippets are for Terraform, or another shell

load helpers
load migrate

# blocks COUNT-OR-FOR_EACH 'NAME INPUT'...: one repeated block for each.
blocks() {
	local block
	for block in "${@:2}"; do
		printf 'resource "terraform_data" "%s" {\n  %s\n  input = %s\n}\n' "${block%% *}" "$1" "${block#* }"
	done
}

NAMES='locals { names = ["b", "c", "a"] }'
COUNTED='count = length(local.names)'
KEYED='for_each = toset(local.names)'

# moved 'FROM TO [assumed]'...: those are the records, less the type.
moved() {
	jq_is 'select(.action == "move") | [.from, .to, if .assumed then "assumed" else empty end] | join(" ") | gsub("terraform_data."; "")' \
		../records "$@"
}

rings() {
	for name in ring-next-only ring-beside-same-index; do
		rm -rf ./* .terraform
		cp "$DATA/refactorings/$name/before/main.tf" .
		start_with "$1"
		cp "$DATA/refactorings/$name/after/main.tf" .
		rm -f ../plans
		during_plan 'echo "$*" >>../plans'
		tfstate-migrate --match --push --records ../records
		same_moves "$DATA/refactorings/$name/moves.jsonl" ../records
		run -0 "$1" plan -detailed-exitcode
		[ "$(wc -l <../plans)" -le 5 ]
		sed -n '1p; $p' ../plans >../refreshed
		lacks -refresh=false ../refreshed
		sed '1d; $d; /-refresh=false/d' ../plans >../refreshed
		is ../refreshed
	done
}

@test "terraform: rings are found by planning again, which refreshes only first and last" {
	rings terraform
}

@test "tofu: rings are found by planning again, which refreshes only first and last" {
	rings tofu
}

@test "a move that only an index supports stops the push, unless it is allowed" {
	{ echo "$NAMES" && blocks "$COUNTED" 'server { name = local.names[count.index] }' 'password null'; } >main.tf
	start_with terraform
	{ echo "$NAMES" && blocks "$KEYED" 'server { name = each.key }' 'password null'; } >main.tf
	refused '3 moves are only assumed' --match --allow-changes --records ../records
	moved 'password[0] password["b"] assumed' 'password[1] password["c"] assumed' 'password[2] password["a"] assumed' \
		'server[0] server["b"]' 'server[1] server["c"]' 'server[2] server["a"]'
	refused '2 moves are only assumed' --match --allow 'assumed:terraform_data.password["a"]'
	tfstate-migrate --match --push --allow assumed:terraform_data.password
	run -0 terraform plan -detailed-exitcode
}

# passwords_with_output BEFORE AFTER: an output that takes the passwords through a local.
passwords_with_output() {
	{ echo "$NAMES" && blocks "$COUNTED" 'server { name = local.names[count.index] }' 'password null'; } >main.tf
	echo "output \"all\" { value = $1 }" >>main.tf
	start_with terraform
	{ echo "$NAMES" && blocks "$KEYED" 'server { name = each.key }' 'password null'; } >main.tf
	printf 'locals { all = %s }\noutput "all" { value = local.all }\n' "$2" >>main.tf
}

@test "an output that gets its old value back confirms a move" {
	passwords_with_output '{ for i, name in local.names : "of-${i}" => terraform_data.password[i].id }' \
		'{ for i, name in local.names : "of-${i}" => terraform_data.password[name].id }'
	run -0 tfstate-migrate --match --push
	[[ $output == *'that plan confirms 3'*'the plan has no changes'* ]]
}

@test "an output that gets another's value corrects the move" {
	passwords_with_output '{ for i, name in local.names : "of-${i}" => terraform_data.password[2 - i].id }' \
		'{ for i, name in local.names : "of-${i}" => terraform_data.password[name].id }'
	tfstate-migrate --match --push --records ../records
	moved 'password[0] password["a"]' 'password[1] password["c"]' 'password[2] password["b"]' \
		'server[0] server["b"]' 'server[1] server["c"]' 'server[2] server["a"]'
}

@test "an object is not sent where its old user points, if it does not fit there" {
	{ echo "$NAMES" && blocks "$COUNTED" 'server { name = local.names[count.index] }' 'password { size = count.index }'; } >main.tf
	echo 'output "all" { value = { first = terraform_data.password[0].id } }' >>main.tf
	start_with terraform
	{ echo "$NAMES" && blocks "$KEYED" 'server { name = each.key }' 'password { size = index(local.names, each.key) }'; } >main.tf
	printf 'locals { all = { first = terraform_data.password["a"].id } }\noutput "all" { value = local.all }\n' >>main.tf
	refused 'password[0] will be destroyed' --match --allow assumed,output --records ../records
	jq_is 'select(.action == "move" and .from == "terraform_data.password[0]")' ../records
}

@test "a list of all of them confirms nothing" {
	passwords_with_output 'sort(terraform_data.password[*].id)' 'sort(values(terraform_data.password)[*].id)'
	refused '3 moves are only assumed' --match
}

@test "an id that the configuration spells confirms nothing" {
	echo 'resource "terraform_data" "old" {}' >main.tf
	start_with terraform
	echo "output \"id\" { value = $(jq '.resources[0].instances[0].attributes.id' "$REMOTE") }" >outputs.tf
	start_with terraform
	echo 'resource "terraform_data" "new" {}' >main.tf
	refused 'old will be destroyed' --match
}

# database_with PASSWORD LIFECYCLE: the databases move by name, and take the passwords so.
database_with() {
	local block='resource "terraform_data" "db" {\n  %s\n  input = { name = %s }\n  triggers_replace = %s\n  lifecycle { %s }\n}\n'
	# shellcheck disable=SC2059 # the block is the format
	{ echo "$NAMES" && blocks "$COUNTED" 'password null' && printf "$block" "$COUNTED" 'local.names[count.index]' "${1/@/count.index}" "$3"; } >main.tf
	start_with terraform
	# shellcheck disable=SC2059
	{ echo "$NAMES" && blocks "$KEYED" 'password null' && printf "$block" "$KEYED" each.key "$2" "$3"; } >main.tf
}

@test "a hash that comes back confirms a move" {
	database_with 'sha256(terraform_data.password[@].id)' 'sha256(terraform_data.password[each.key].id)' ''
	run -0 tfstate-migrate --match --push
	[[ $output == *'that plan confirms 3'* ]]
}

@test "a value under ignore_changes confirms nothing" {
	database_with 'terraform_data.password[@].id' 'local.passwords[each.key]' 'ignore_changes = [triggers_replace]'
	echo 'locals { passwords = { for key, password in terraform_data.password : key => password.id } }' >>main.tf
	refused '3 moves are only assumed' --match
}

# renamed_under INPUT: the passwords are renamed, and their users stay in a list.
renamed_under() {
	{ echo "$NAMES" && blocks "$COUNTED" 'peer null' 'password null' "user ${1/@/password}"; } >main.tf
	start_with terraform
	{ echo "$NAMES" && blocks "$COUNTED" 'peer null' 'secret null' "user ${1/@/secret}"; } >main.tf
}

@test "an item that stays in its list confirms a move if it has a value of its own" {
	renamed_under '{ name = local.names[count.index], of = terraform_data.@[count.index].id }'
	tfstate-migrate --match --push --records ../records
	moved 'password[0] secret[0]' 'password[1] secret[1]' 'password[2] secret[2]'
}

@test "look-alikes that stay in their list confirm nothing, as it may have another order" {
	renamed_under '{ size = 1, peer = terraform_data.peer[count.index].id, of = terraform_data.@[count.index].id }'
	refused '3 moves are only assumed' --match
}

@test "with no move to make, only a harmless plan passes" {
	blocks '' 'a { size = 1 }' >main.tf
	start_with terraform
	blocks '' 'a { size = 2 }' 'b null' >main.tf
	run -0 tfstate-migrate --match --push
	[[ $output == *'no move was found for: 1 create, 1 update'*'nothing to push' ]]
	blocks '' 'b { name = "b" }' >main.tf
	refused '1 destroy' --match
}

@test "--records overwrites only records, and a mistyped workspace is not made" {
	blocks '' 'a null' >main.tf
	start_with terraform
	for file in terraform.tfstate main.tf; do
		fails 2 'does not hold records' tfstate-migrate --match --records $file
	done
	fails 2 'give --records a file' tfstate-migrate --match --records -
	fails 2 'unknown option --var' tfstate-migrate --match "--var=token=$SECRET"
	TF_WORKSPACE=typo fails 2 "no workspace 'typo'" tfstate-migrate --match
	cmp ../before "$REMOTE"
	[ ! -e terraform.tfstate.d ]
}

@test "a secret and its only user cannot confirm each other" {
	vendor() {
		blocks '' "$1 { length = 32 }" "$1_store { secret = terraform_data.$1.id }" "$2 { name = \"alerts\" }" >main.tf
	}
	vendor mail topic
	start_with terraform
	vendor metrics renamed
	refused '2 creates, 2 destroys' --match --allow assumed --records ../records
	moved 'topic renamed'
}

# buckets NAME: counted buckets with a suffix go into a module. In NAME, @ is the item.
buckets() {
	local name=${1/SUFFIX/\$\{terraform_data.suffix[count.index].id\}}
	{ echo "$NAMES" && blocks "$COUNTED" 'suffix { bytes = 4 }' "bucket { name = \"${name/@/\$\{local.names[count.index]\}}\" }"; } >main.tf
	start_with terraform
	mkdir store
	name=${1/SUFFIX/\$\{terraform_data.suffix.id\}}
	{ echo 'variable "item" {}' && blocks '' 'suffix { bytes = 4 }' "bucket { name = \"${name/@/\$\{var.item\}}\" }"; } >store/main.tf
	printf '%s\nmodule "store" {\n  source = "./store"\n  %s\n  item = %s\n}\n' "$NAMES" "$2" "$3" >main.tf
	tf_init terraform
}

@test "a guess is kept if the object gets its own name back" {
	buckets 'app-@-SUFFIX' "$KEYED" each.key
	tfstate-migrate --match --push --records ../records
	moved 'bucket[0] module.store["b"].bucket' 'bucket[1] module.store["c"].bucket' 'bucket[2] module.store["a"].bucket' \
		'suffix[0] module.store["b"].suffix' 'suffix[1] module.store["c"].suffix' 'suffix[2] module.store["a"].suffix'
}

@test "look-alikes that go into modules at their own indexes have no rival" {
	buckets 'app-SUFFIX' "$COUNTED" 0
	run -0 tfstate-migrate --match
	[[ $output == *'that plan confirms 6'* ]]
}

@test "a renamed password is never confirmed, though its user gets the old value back" {
	password() {
		printf 'resource "random_password" "%s" {\n  length = 16\n}\n' "$1"
		printf 'resource "terraform_data" "db" {\n  input = { name = "shop", password = random_password.%s.result }\n}\n' "$1"
	}
	password old >main.tf
	init_with_providers terraform random
	terraform apply -auto-approve >/dev/null
	password new >main.tf
	run -1 tfstate-migrate --match
	[[ $output == *'that plan confirms 0'*'1 move is only assumed'* ]]
}

@test "a first plan that prevent_destroy stops is explained" {
	blocks '' 'old { name = "a" }' 'kept { name = "b" }' >main.tf
	start_with terraform
	printf 'resource "terraform_data" "kept" {\n  for_each = toset(["b"])\n  lifecycle { prevent_destroy = true }\n}\n' >main.tf
	run -2 tfstate-migrate --match --push
	[[ $output == *'the plan failed'*'give rules for those objects first'* ]]
}

@test "generated refactorings have no wrong pair that is sure" {
	need terraform
	python3 -B "$ROOT/t/judge/judge.py" plans "${TFREKEY_SEED:-1}" "${TFREKEY_JUDGE_CASES:-8}" 'tfstate-migrate --match' >verdict ||
		{ cat verdict && false; }
	grep -E ' [1-9][0-9]* found' verdict | sed 's/^/# /' >&3
	grep -E ' [1-9][0-9]* found' verdict
}
