#!/usr/bin/env bats
# What is a secret, and that no program shows one or makes it a key.

load helpers

MARK='{"sensitive_attributes":[[{"type":"get_attr","value":"pin"}]]}'

# is_secret ATTRIBUTES: `v`, or the PATH given, is refused as a key, is not
# offered as one, and is masked where it differs.
is_secret() {
	local path=${2:-v}
	make_state "t.a[0] | $1" >state
	fails 1 'is sensitive' tfstate-rekey t.a --by "$path" state
	tfstate-keys state >out
	make_state 't.a[0]' >empty
	tfstate-diff --values empty state >>out
	lacks "$SECRET" out
}

is_no_secret() {
	make_state "t.a[0] | $1" >state
	tfstate-rekey -n t.a --by "${2:-v}" state >out
	[ -s out ]
}

@test "a copy of an unmarked password beside it is no key, and no id" {
	make_state "t.a[0] | {\"id\":\"app/$SECRET\",\"url\":\"h/$SECRET/x\",\"password\":\"$SECRET\"}" >state
	fails 1 'url is sensitive' tfstate-rekey t.a --by url state
	tfaddr-parse state >out
	jq_is .id out null
	jq '{format_version: "1.0", values: {root_module: {resources: [.resources[0]
		| {mode, type, name, values: .instances[0].attributes}]}}}' state | tfaddr-parse >out
	jq_is .id out null
}

@test "the original may be anywhere in the object, however it is spelled" {
	local original
	for original in "\"a\":[{\"b\":{\"apiToken\":\"$SECRET\"}}]" "\"secrets\":{\"x\":[\"$SECRET\"]}" \
		"\"env\":[{\"value\":\"$SECRET\",\"name\":\"DB_PASSWORD\"}]" \
		"\"input\":{\"value\":{\"password\":\"$SECRET\"},\"type\":[\"map\",\"string\"]}"; do
		is_secret "{\"v\":\"x-$SECRET\",$original}"
	done
	make_state "t.a[0] | {\"v\":\"$SECRET\",\"password\":\"$SECRET\"}" |
		sed 's/"password": "h/"passw\\u006frd"\t:\n"\\u0068/' >state
	fails 1 'is sensitive' tfstate-rekey t.a --by v state
	is_secret '{"v":"n-12345678","token":12345678}'
}

@test "a watched attribute gets the answer that any other does" {
	# Only 32 attributes are watched, so the last rule here reads the whole object.
	local others=() key attributes
	for i in {1..32}; do others+=(t.none --by "a$i"); done
	while read -r key attributes; do
		make_state "t.a[0] | $attributes" >state
		if [ "$key" = secret ]; then
			fails 1 't.a[0]: v is sensitive' tfstate-rekey -n t.a --by v state
			run -1 tfstate-rekey -n --missing-ok "${others[@]}" t.a --by v state
			is message "${lines[@]}"
		else
			tfstate-rekey -n t.a --by v state >watched 2>&1
			moves_are watched "t.a[0] t.a[\"$key\"]"
			run -0 tfstate-rekey -n --missing-ok "${others[@]}" t.a --by v state
			is watched "${lines[@]}"
		fi
	done <<-'EOF'
		secret  {"v":"abcdefg","password":"abcdef"}
		abcdefg {"v":"abcdefg","password":"abcdeg"}
		secret  {"v":"abc","pwd":"abc"}
		abcd    {"v":"abcd","pwd":"abc"}
		secret  {"v":"a%26bcdef","psk":"a&bcdef"}
		secret  {"v":"x","name":"TOKEN","value":"x"}
		x       {"v":"x","name":"host","value":"x"}
		true    {"v":true,"token":"true"}
		secret  {"v":"x","token":{"a":"x"}}
		x       {"v":"x","token":null}
	EOF
}

@test "none of the unmarked secrets of a real state is shown" {
	local state=$STATES/unmarked-secrets.tfstate
	tfstate-keys "$state" >out
	jq_is '[.candidates[].by]' out '["name","id"]' '[]'
	sed 's/planted-/planted-other-/' "$state" | tfstate-diff --values "$state" >out
	lacks planted out
	grep -F '"database_url":{"old":"(sensitive)","new":"(sensitive)"}' out
	for path in values database_url 'env[0].value' settings variables.{PGPASSWORD,DB_PASS,ENCRYPTION_KEY}; do
		fails 1 'is sensitive' tfstate-rekey example_app.this --by "$path" "$state"
	done
}

@test "names give secrets away, as variables spell them too" {
	for name in MYSQL_PWD dbPass STRIPE_KEY SECRET_KEY_BASE DB_PASSWORD_STAGING signing_key privatekey GITHUBTOKEN; do
		is_secret "{\"env\":{\"$name\":\"$SECRET\"}}" "env.$name"
	done
	for name in bypass PARTITION_KEY key_name SECRET_ARN TOKEN_URL secret_id public_key; do
		is_no_secret "{\"env\":{\"$name\":\"x\"}}" "env.$name"
	done
}

@test "a text that gives a secret away is one" {
	local text
	for text in "amqp://u:$SECRET@h" "smtp://me@x.test:$SECRET@h:587" "u:$SECRET@tcp(h)/db" \
		"Authorization: Bearer $SECRET" "run --password $SECRET" "DB_PASS=\${DB_PASS:-$SECRET}" \
		"-----BEGIN PGP PRIVATE KEY BLOCK----- $SECRET" "redis://:a/b#$SECRET@h:1" "https://$SECRET$SECRET@h/r.git" \
		"DB_PASS=$SECRET" "Server=h;Password=$SECRET;" "h/x?a=1&token=$SECRET" \
		$'auth:\n  password: '"$SECRET" "[{\"name\":\"API_KEY\",\"value\":\"$SECRET\"}]" \
		"{\"a\":\"{\\\"token\\\":\\\"$SECRET\\\"}\"}" \
		"-----BEGIN RSA PRIVATE KEY----- $SECRET -----END RSA PRIVATE KEY-----"; do
		is_secret "$(jq -nc --arg v "$text" '{$v}')"
	done
	# shellcheck disable=SC2016 # a reference, not for this shell
	for text in arn:aws:secretsmanager:r:1:secret:db https://h:8080/a@b ssh://git@h/r 'password=${X}' \
		'{"password":null}' '[{"name":"DB_PASSWORD","valueFrom":"arn:x"}]'; do
		is_no_secret "$(jq -nc --arg v "$text" '{$v}')"
	done
}

@test "a copy is known through JSON's escapes and a URL's" {
	local copy
	for copy in '{"a":"x\u0026 \"y\"/z"}' '"{\"a\":\"x\\u0026 \\\"y\\\"\\/z\"}"' 'h?a=x%26%20%22y%22%2Fz' 'h?a=x%26+%22y%22%2Fz'; do
		make_state "t.a[0] | $(jq -nc --arg v "$copy" '{$v, pin: "x& \"y\"/z"}') | $MARK" >state
		fails 1 'is sensitive' tfstate-rekey t.a --by v state
	done
}

@test "the pairs and containers of flat attributes hold secrets too" {
	make_state "t.a[0] | {\"env.0.name\":\"TOKEN\",\"env.0.value\":\"$SECRET\",\"env.1.name\":\"HOST\",\"env.1.value\":\"h\",\"secrets.db\":\"$SECRET-2\"}" |
		sed 's/"attributes"/"attributes_flat"/' >state
	tfstate-keys state >out
	lacks "$SECRET" out
	grep -F '"by":"env.1.value"' out
}

@test "a secret that serves as a map key is in no path" {
	make_state "t.a[0] | {\"pin\":\"$SECRET\",\"own\":{\"$SECRET\":\"a\",\"b\":\"b\"}} | $MARK" \
		"t.b[0] | {\"other\":{\"x-$SECRET\":\"a\"}}" >old
	sed 's/: "a"$/: "c"/; s/\(secret": \)"a"/\1"c"/' old >new
	tfstate-diff old new >out
	jq_is .changed out '["own"]' '["other"]'
	tfstate-diff --values old new >>out
	tfstate-keys old >>out
	lacks "$SECRET" out
	fails 1 'these would work' tfstate-rekey t.b --by nope old
}

@test "a name or an id that is kept in a store of secrets is still usable" {
	make_state 'aws_vpc.a[0] | {"id":"vpc-0123","name":"production"}' \
		'aws_ssm_parameter.id | {"value":"vpc-0123"}' 'aws_ssm_parameter.name | {"value":"production"}' >state
	tfaddr-parse -s aws_vpc.a state >out
	jq_is .id out vpc-0123
	tfstate-rekey -n aws_vpc.a --by name state >out
	moves_are out 'aws_vpc.a[0] aws_vpc.a["production"]'
}

@test "a text too repetitive to search is taken for a secret" {
	jq -nc '{pin: ("a" * 50000 + "b"), v: ("a" * 100000)}' >attributes
	make_state 't.a' >old
	make_state "t.a | {} | $MARK" | jq --slurpfile more attributes '.resources[0].instances[0].attributes += $more[0]' >new
	capped tfstate-diff --values old new >out
	jq_is .values.v.new out '(sensitive)'
}

@test "the name of a secret, or an object's own, does not make that object's name one" {
	is_no_secret '{"name":"orders-api","volume":[{"secret":[{"secret_name":"orders"}]}]}' name
	is_no_secret '{"name":"orders","set":[{"name":"auth.existingSecret","value":"orders"}]}' name
	is_no_secret '{"tags":{"Name":"orders"},"creation_token":"orders"}' tags.Name
	is_no_secret '{"env":{"SONAR_PROJECT_KEY":"orders"}}' env.SONAR_PROJECT_KEY
	is_secret "{\"name\":\"$SECRET\",\"password\":\"$SECRET\"}" name
	make_state "t.a[0] | {\"name\":\"$SECRET\",\"token\":\"$SECRET\"} | ${MARK/pin/token}" >state
	fails 1 'is sensitive' tfstate-rekey t.a --by name state
}
