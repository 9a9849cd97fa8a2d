#!/usr/bin/env bats
# tfrekey mv --into meets a failure, a kill or a colleague at each of its steps.
# shellcheck disable=SC2016 # snippets for another shell

load helpers
load front-door
load split

MOVE=(tfrekey mv --push --into ../network terraform_data.vpc)
MODES=(fails lies kills first second edit)

# The steps are the calls that touch a real state, and the plans.
meddle() {
	stand_in <<-'EOF'
		colleague() {
			[ -s "$top/project/$1/terraform.tfstate" ] || return 0
			jq '.serial += 1 | .outputs.colleague = {value: "was here", type: "string"}' "$top/project/$1/terraform.tfstate" >"$top/written"
			cat "$top/written" >"$top/project/$1/terraform.tfstate"
			touch "$top/wrote"
		}
		[ -z "$TF_DATA_DIR" ] || [ "$1" = plan ] || exec "$tf" "$@"
		until mkdir "$top/counting" 2>/dev/null; do sleep 0.01; done
		echo "$1 $2" >>"$top/calls"
		count=$(wc -l <"$top/calls")
		rmdir "$top/counting"
		[ "$count" -eq "${STEP:-0}" ] || exec "$tf" "$@"
		case $MODE in
		fails) exit 1 ;;
		lies) "$tf" "$@"; exit 1 ;;
		kills) "$tf" "$@"; kill -KILL $PPID; exit ;;
		first) colleague app ;;
		second) colleague network ;;
		edit) echo '# A colleague was here.' >>"$top/project/app/main.tf" ;;
		esac
	EOF
}

vpcs_in() {
	cat "$@" 2>/dev/null | jq -r '.resources[] | select(.name == "vpc") | .instances[].attributes.id' | sort -u
}

# survives MODE STEP
survives() {
	echo "$*"
	cd "$TOP" && rm -rf project calls wrote && cp -a start project && cd project/app || return
	MODE=$1 STEP=$2 run "${MOVE[@]}"
	leaves_no_temporary
	vpcs_in ../{app,network}/terraform.tfstate | cmp "$TOP/id" -
	if [[ $status != 0 && -n $(vpcs_in ../network/terraform.tfstate) ]]; then
		[[ $output == *'an apply here or in ../network could destroy objects'* ]]
		[[ $1 == kills || $output == *'apply in neither, and run this again to finish' ]]
	elif [[ $status != 0 ]]; then
		[[ $1 == kills || $output == *'no file was changed'* ]]
	fi
	"${MOVE[@]}" >/dev/null 2>"$TOP/log" || { cat "$TOP/log" && false; }
	vpcs_in ../network/terraform.tfstate | cmp "$TOP/id" -
	vpcs_in terraform.tfstate | cmp /dev/null -
	[ "$1" != edit ] || grep -q colleague main.tf
	find .. -name '*.tfrekey-*' -o -name .tfrekey-save | cmp /dev/null -
	if [ -e "$TOP/wrote" ]; then
		grep -q colleague ../*/terraform.tfstate
	else
		plan_does
		(cd ../network && plan_does)
	fi
}

# is_interrupted PATTERN: at each call that matches it.
is_interrupted() {
	local steps
	vpcs_in terraform.tfstate >"$TOP/id"
	cp -a "$TOP/project" "$TOP/start"
	meddle
	"${MOVE[@]}"
	steps=$(grep -n "${TFREKEY_EVERY_STEP:+.}${TFREKEY_EVERY_STEP:+\\|}$1" "$TOP/calls" | cut -d : -f 1)
	[ -n "$steps" ]
	for step in $steps; do
		# A push meets every kind of trouble, and another step two in turn. The long tests have it meet all.
		for i in "${!MODES[@]}"; do
			[[ -z ${TFREKEY_EVERY_STEP:-} && $1 != push && $((i % 3)) -ne $((step % 3)) ]] || survives "${MODES[i]}" "$step"
		done
	done
}

@test "into a root in use: trouble at any step loses nothing, and a second run finishes" {
	two_blocks
	mkdir ../network
	echo 'resource "terraform_data" "own" {}' >../network/main.tf
	up_in ../network
	is_interrupted .
}

@test "into a new root: trouble at a push loses nothing, and a second run finishes" {
	two_blocks
	is_interrupted push
}

@test "a merge that was killed after either push finishes, and after the first its undo works" {
	two_blocks
	"${MOVE[@]}"
	cd ../network
	cp -a "$TOP/project" "$TOP/start"
	stand_in <<<'[[ $2 != push || -n $TF_DATA_DIR || $PWD != */$VICTIM ]] || { "$tf" "$@"; kill -KILL $PPID; exit; }'
	for root in network app; do
		cd "$TOP" && rm -rf project && cp -a start project && cd project/network
		VICTIM=$root run -137 tfrekey mv --push --into ../app .
		VICTIM=none tfrekey mv --push --into ../app . 2>"$TOP/log"
		(cd ../app && plan_does)
		lacks terraform_remote_state ../app/main.tf
	done
	undo "$TOP/log"
	for root in network app; do
		tfstate-diff --exit-code {"$TOP/start",..}/$root/terraform.tfstate
	done
}
