#!/usr/bin/env bats
# tfstate-keys.

load helpers

@test "the name that a person chose comes first" {
	tfstate-keys "$CASES/rotate-count/before.tfstate" >out
	jq_is '[.select, .instances, .candidates[0]]' out \
		'["module.web-server.aws_instance.web_server",3,{"by":"tags.Name","keys":["web03.staging.example.com","web01.staging.example.com","web02.staging.example.com"]}]'
	tfstate-keys "$CASES/security-groups/before.tfstate" >out
	jq_is '.candidates[0].by' out name
	tfstate-keys -s module.app "$CASES/module-count/before.tfstate" >out
	jq_is '[.select, .candidates[0].by]' out '["module.app","aws_sqs_queue.jobs.name"]'
}

@test "followers get their links, and each link works" {
	tfstate-keys "$CASES/followers/before.tfstate" >out
	jq -r '.select as $s | .like[] | "\($s) \(.select) \(.via)"' out >links
	is links 'aws_eip.server aws_instance.server instance' \
		'aws_volume_attachment.data aws_ebs_volume.data volume_id' \
		'aws_volume_attachment.data aws_instance.server instance_id'
	while read -r follower leader via; do
		tfstate-rekey -n "$leader" --keys a,b,c "$follower" --like "$leader" --via "$via" \
			"$CASES/followers/before.tfstate" >moves
		jq_is "select(.from | startswith(\"$follower\")) | .to[-3:-2]" moves a b c
	done <links
}

@test "every candidate gives --by exactly the keys that it shows" {
	make_state 't.a[0] | {"tags":{"a{b":"x","a b":"p"},"7":"m"}' 't.a[1] | {"tags":{"a{b":"y","a b":"q"},"7":"n"}' >odd
	for state in odd "$CASES"/{rotate-count,module-count}/before.tfstate "$STATES/v0.11-format3.tfstate"; do
		tfstate-keys "$state" >out
		jq -r '.select as $s | .candidates[] | $s, .by, (.keys | sort | tojson)' out >offers
		[ -s offers ]
		while read -r select && read -r by && read -r keys; do
			tfstate-rekey -n "$select" --by "$by" "$state" | jq .to | tfaddr-parse | jq -s . >moved
			jq_is 'map(.key // .module[0].key) | unique' moved "$keys"
		done <offers
	done
}

@test "pairs are offered when no chosen attribute will do alone" {
	make_state 't.a[0] | {"role":"web","zone":"a"}' 't.a[1] | {"role":"web","zone":"b"}' \
		't.a[2] | {"role":"db","zone":"a"}' 't.named["x"]' t.single |
		jq '.resources[0].instances[].attributes.id = "none"' >state
	tfstate-keys state >out
	is out '{"select":"t.a","instances":3,"candidates":[{"by":"{role}-{zone}","keys":["web-a","web-b","db-a"]}],"like":[]}'
}

@test "no secret is offered: marked, named as one, or copied from elsewhere" {
	local mark='{"sensitive_attributes":[[{"type":"get_attr","value":"pin"}]]}'
	make_state "t.a[0] | {\"pin\":\"$SECRET-1\",\"copy\":\"$SECRET-1\",\"adminPassword\":\"$SECRET-2\"} | $mark" \
		"random_password.p[0] | {\"result\":\"$SECRET-3\",\"content_sha1\":\"$SECRET-6\",\"bcrypt_hash\":\"$SECRET-4\"}" \
		"t.url[0] | {\"dsn\":\"db:$SECRET-3@host\",\"out\":\"$SECRET-5\"}" |
		jq --arg value "$SECRET-5" '.outputs.x = {$value, type: "string", sensitive: true}' >state
	tfstate-keys state >out
	jq_is '[.candidates[].by]' out '["id"]' '["id"]' '["id"]'
	lacks "$SECRET" out
}

@test "the copy of a sensitive number is no key" {
	make_state 't.a[0] | {"pin":483920,"copy":483920} | {"sensitive_attributes":[[{"value":"pin"}]]}' >state
	tfstate-keys state >out
	jq_is '[.candidates[].by]' out '["id"]'
	fails 1 'is sensitive' tfstate-rekey t.a --by copy state
}
