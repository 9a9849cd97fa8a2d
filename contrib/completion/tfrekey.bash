# Bash completion for the tfrekey programs. The options come from each one's --help.

_tfrekey() {
	local program=${1##*/} current=$2 previous=$3 command='' directory=. i
	for ((i = 1; i < COMP_CWORD; i++)); do
		case $program:${COMP_WORDS[i]} in
		tfrekey:-C | tfrekey:--directory) directory=${COMP_WORDS[++i]} ;;
		tfrekey:mv | tfrekey:fold | tfrekey:find | tfrekey:prune | tfrekey:check) command=${command:-${COMP_WORDS[i]}} ;;
		esac
	done

	# In --format=hcl, the shell makes a word of the equals sign.
	if [[ ${COMP_WORDS[COMP_CWORD]-} == = ]]; then
		current=
	elif [[ $previous == = ]]; then
		previous=${COMP_WORDS[COMP_CWORD - 2]}
	fi

	# Each line is a spelling, such as "-m, --moves FILE".
	local flags words=
	flags=$(command "$1" ${command:+"$command"} --help 2>/dev/null | sed -n 's/^  \(-.*\)/\1/p' | sed 's/  .*//')

	# With no words, the shell completes file names.
	if [[ $previous == -f || $previous == --format ]]; then
		words='hcl json sh tfmigrate text markdown'
	elif [[ $previous == --allow ]]; then
		words='create update replace destroy import forget output invoke crossed'
		[[ $program == tfplan-check ]] || words+=' assumed'
		[[ $program != tfmoves-emit ]] || words=assumed
	elif [[ $current == -* ]]; then
		words="$(grep -oE -e '--[a-z-]+' <<<"$flags") --version"
	elif [[ $program == tfrekey && $command != find && $command != prune && $command != check ]] &&
		! [[ $previous =~ ^-[a-zA-Z-]+$ && $flags =~ (^|[[:space:]])$previous(,\ --[a-z-]+)?\ [A-Z] ]]; then
		# compgen expands its words, so only plain names get there.
		words=$(tfconfig-rekey -C "$directory" --addresses 2>/dev/null | grep -E '^[[:alnum:]_.-]+$')
		[[ -n $command ]] || words+=' mv fold find prune check'
	fi
	# shellcheck disable=SC2207 # plain words, and bash 3 has no mapfile
	COMPREPLY=($(compgen -W "$words" -- "$current"))
}

complete -o default -F _tfrekey tfaddr-parse tfstate-rekey tfstate-diff tfstate-extract tfstate-merge \
	tfstate-keys tfplan-match tfplan-check tfmoves-emit tfstate-migrate tfconfig-rekey tfrekey
