#!/usr/bin/env bats
# The README, the manual pages and the demo: they print what they show, and no option is missing.

load helpers

@test "every example prints what it shows" {
	need terraform
	local status=0
	for page in "$ROOT/README.md" "$ROOT"/man/*.[1-9]; do
		python3 "$TOOLS/run_examples.py" "$page" || status=1
	done
	[ $status -eq 0 ]
}

@test "each program has help, a version, and a page with all its options" {
	for page in "$ROOT"/man/*.1; do
		program=$(basename "$page" .1)
		run -0 "$program" --version
		[[ $output == "$program (tfrekey) "[0-9]* ]]
		"$program" -h >help
		grep -Fx Examples: help
		grep -E '^ +-' help | grep -oE -e '--[a-z-]+' | sed '/help/d; /version/d' >options
		while read -r option; do
			# The page of tfstate-migrate leaves the rules to that of tfstate-rekey.
			grep -F -e "Fl ${option#-}" "$page" "${page/tfstate-migrate/tfstate-rekey}"
		done <options
	done
}

# bats test_tags=no-program
@test "the manuals have at most 14,000 words, and the README 700" {
	[ "$(cat "$ROOT"/man/* | wc -w)" -le 14000 ]
	[ "$(wc -w <"$ROOT/README.md")" -le 700 ]
}

@test "on a terminal with no file, a filter shows its usage instead of waiting" {
	for command in tfaddr-parse 'tfstate-rekey t.a --by id' tfstate-diff 'tfstate-extract t.a' 'tfstate-merge /dev/null' tfstate-keys tfplan-match tfplan-check tfmoves-emit; do
		# shellcheck disable=SC2086 # a command and its arguments
		run -2 capped python3 "$TOOLS/on_terminal.py" $command
		[[ $output == *usage:* ]]
	done
}

@test "a bad option is bad usage" {
	fails 2 'unknown option --nope' tfstate-keys --nope
	fails 2 '-s needs an argument' tfaddr-parse -s
	fails 2 'one file too many' tfplan-match -- a b
	fails 2 'unknown format' tfmoves-emit -f yaml
}

@test "the demo rewrites code and re-keys a state, without Terraform" {
	mkdir fake
	printf '#!/bin/sh\necho "terraform was run" >&2\nexit 1\n' >fake/terraform
	chmod +x fake/terraform
	PATH=$PWD/fake:$PATH "$ROOT/contrib/demo.sh" >shown 2>&1
	# The blank lines of a patch hold one space, which an editor would strip here.
	sed 's/^ $//' shown >actual
	diff -u - actual <<'EOF'

# Rewrite count as for_each, with every reference:
$ tfconfig-rekey --diff terraform_data.web
--- a/main.tf
+++ b/main.tf
@@ -3,15 +3,15 @@
 }

 resource "terraform_data" "web" {
-  count = length(local.names)
-  input = { name = local.names[count.index] }
+  for_each = toset(local.names)
+  input    = { name = each.key }
 }

 resource "terraform_data" "disk" {
-  count = length(local.names)
-  input = { server = terraform_data.web[count.index].id }
+  for_each = toset(local.names)
+  input    = { server = terraform_data.web[each.key].id }
 }

 output "ids" {
-  value = terraform_data.web[*].id
+  value = [for name in local.names : terraform_data.web[name].id]
 }

# The moved blocks for that edit. With Terraform, tfrekey does both and checks by plans:
$ tfconfig-rekey terraform_data.web terraform.tfstate | tfmoves-emit
moved {
  from = terraform_data.disk[0]
  to   = terraform_data.disk["web-c"]
}

moved {
  from = terraform_data.disk[1]
  to   = terraform_data.disk["web-a"]
}

moved {
  from = terraform_data.disk[2]
  to   = terraform_data.disk["web-b"]
}

moved {
  from = terraform_data.web[0]
  to   = terraform_data.web["web-c"]
}

moved {
  from = terraform_data.web[1]
  to   = terraform_data.web["web-a"]
}

moved {
  from = terraform_data.web[2]
  to   = terraform_data.web["web-b"]
}

# The filters work on a state. Three servers, known by their position in a list:
$ tfaddr-parse -s 'module.*.aws_instance.*' web.tfstate | jq -r .address
module.web-server.aws_instance.web_server[0]
module.web-server.aws_instance.web_server[1]
module.web-server.aws_instance.web_server[2]

# Key them by their Name tag, and check that nothing else changed:
$ tfaddr-parse -a web.tfstate |
    jq -c 'select(.type == "aws_instance") | .key = .attributes.tags.Name' |
    tfstate-rekey --moves - web.tfstate |
    tfstate-diff --pushable web.tfstate
{"action":"move","from":"module.web-server.aws_instance.web_server[0]","to":"module.web-server.aws_instance.web_server[\"web03.staging.example.com\"]"}
{"action":"move","from":"module.web-server.aws_instance.web_server[1]","to":"module.web-server.aws_instance.web_server[\"web01.staging.example.com\"]"}
{"action":"move","from":"module.web-server.aws_instance.web_server[2]","to":"module.web-server.aws_instance.web_server[\"web02.staging.example.com\"]"}

# One rule does the same. new.tfstate is ready for terraform state push:
$ tfstate-rekey 'module.*.aws_instance.*' --by tags.Name web.tfstate > new.tfstate
  tfaddr-parse -s 'module.*.aws_instance.*' new.tfstate | jq -r .address
module.web-server.aws_instance.web_server["web01.staging.example.com"]
module.web-server.aws_instance.web_server["web02.staging.example.com"]
module.web-server.aws_instance.web_server["web03.staging.example.com"]
EOF
}
