# Bash completion for the tfrekey programs.

_tfrekey() {
	local current=$2 previous=$3 options
	local rules='--by --keys --like --via --to --drop --insert --moves --missing-ok'
	rules+=' --forget --retype --replace-provider'

	local command='' directory=. i
	for ((i = 1; i < COMP_CWORD; i++)); do
		case ${COMP_WORDS[i]} in
		-C | --directory) directory=${COMP_WORDS[++i]} ;;
		mv | fold | find | prune | check) command=${command:-${COMP_WORDS[i]}} ;;
		esac
	done

	case ${1##*/} in
	tfaddr-parse) options='--attributes --select' ;;
	tfstate-rekey) options="$rules --dry-run --in-place --keep-serial" ;;
	tfstate-diff) options='--check --pushable --exit-code --values --collapse --old --new --forget --retype --replace-provider' ;;
	tfstate-extract) options='--missing-ok' ;;
	tfstate-merge) options='--keep-serial --shared-ids' ;;
	tfstate-keys) options='--select' ;;
	tfplan-match) options='--sure --guess --ignore --exact --after --collapse --check --strict --retype --plan' ;;
	tfplan-check) options='--allow' ;;
	tfconfig-rekey) options='--by --keys --like --to --if --source --in-place --diff --rules --list --addresses --directory --missing-ok' ;;
	tfrekey)
		options='--dry-run --directory --push --allow --skip --no-plan'
		case $command in
		mv) options+=' --if --source --by --into' ;;
		fold) options+=' --keys' ;;
		find) options='--dry-run --directory --allow --skip' ;;
		prune) options='--dry-run --directory --skip' ;;
		check) options='--directory --allow --strict --sure --guess --ignore --exact --retype' ;;
		*) options+=' --by --keys --like --to --if --source --all --missing-ok' ;;
		esac
		;;
	tfmoves-emit) options='--format --reverse --within --state --allow' ;;
	tfstate-migrate) options="$rules --push --match --into --allow --allow-changes --records --workspaces --show-plan --no-plan" ;;
	esac

	# In --format=hcl, the shell makes a word of the equals sign.
	if [[ ${COMP_WORDS[COMP_CWORD]-} == = ]]; then
		current=
	elif [[ $previous == = ]]; then
		previous=${COMP_WORDS[COMP_CWORD - 2]}
	fi

	# With no words, the shell completes file names.
	local words=
	if [[ $previous == -f || $previous == --format ]]; then
		words='hcl json sh tfmigrate text markdown'
	elif [[ $previous == --allow ]]; then
		words='create update replace destroy import forget output invoke crossed'
		[[ ${1##*/} == tfplan-check ]] || words+=' assumed'
		[[ ${1##*/} != tfmoves-emit ]] || words=assumed
	elif [[ $current == -* ]]; then
		words="$options --help --version"
	elif [[ ${1##*/} == tfrekey && $command != find && $command != prune && $command != check &&
		! $previous =~ ^(-C|--directory|--skip|--source|--into|--if|--by|--keys)$ ]]; then
		# compgen expands its words, so only plain names get there.
		words=$(tfconfig-rekey -C "$directory" --addresses 2>/dev/null | grep -E '^[[:alnum:]_.-]+$')
		[[ -n $command ]] || words+=' mv fold find prune check'
	fi
	# shellcheck disable=SC2207 # plain words, and bash 3 has no mapfile
	COMPREPLY=($(compgen -W "$words" -- "$current"))
}

complete -o default -F _tfrekey tfaddr-parse tfstate-rekey tfstate-diff tfstate-extract tfstate-merge \
	tfstate-keys tfplan-match tfplan-check tfmoves-emit tfstate-migrate tfconfig-rekey tfrekey
