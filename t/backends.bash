# Backends on loopback ports. The test's teardown kills $SERVER.
# shellcheck disable=SC2034 # variables of the tests

# serve_states: start a server that keeps a state in $REMOTE, and others in $REMOTE.NAME.
serve_states() {
	REMOTE=$BATS_TEST_TMPDIR/remote
	mkfifo "$REMOTE-port"
	python3 "$TOOLS/state_server.py" "$REMOTE" "$REMOTE-port" 3>&- &
	SERVER=$!
	PORT=$(cat "$REMOTE-port")
}

# http_backend NAME: an empty one is $REMOTE itself.
http_backend() {
	printf 'terraform {\n  backend "http" { address = "http://127.0.0.1:%s/%s" }\n}\n' "$PORT" "$1"
}

# s3_backend KEY: a backend in the mock's bucket, which this makes.
s3_backend() {
	python3 -c 'import sys, urllib.request as r; r.urlopen(r.Request(sys.argv[1], method="PUT"))' "$AWS_ENDPOINT_URL/states"
	cat <<-EOF
		terraform {
		  backend "s3" {
		    bucket                      = "states"
		    key                         = "$1"
		    region                      = "us-east-1"
		    endpoints                   = { s3 = "$AWS_ENDPOINT_URL" }
		    use_path_style              = true
		    use_lockfile                = true
		    skip_credentials_validation = true
		    skip_metadata_api_check     = true
		    skip_requesting_account_id  = true
		  }
		}
	EOF
}
