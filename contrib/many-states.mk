# Re-key many state files at once:
#
#     make -j8 -k -f /usr/local/share/tfrekey/many-states.mk \
#         STATES="$(echo envs/*.tfstate)" REKEY='aws_instance.web --by tags.Name'
#
# Each FILE gets FILE.rekeyed and FILE.moves.jsonl, both readable only by you,
# or neither if its re-keying or its check fails. With -k the others go on.
#
# To migrate many Terraform directories instead:
#
#     printf '%s\0' envs/*/ | xargs -0 -P4 -n1 sh -c \
#         'cd "$0" && tfstate-migrate aws_instance.web --by tags.Name'

ifeq ($(and $(STATES),$(REKEY)),)
$(error set STATES to the state files, and REKEY to the arguments of tfstate-rekey)
endif

RESULTS = $(STATES:=.rekeyed)

# Always remade, since the rules may have changed though the states have not.
.PHONY: all $(RESULTS)
all: $(RESULTS)

$(RESULTS): %.rekeyed: %
	@set -e; umask 077; rm -f $@ $*.moves.jsonl; \
	trap 'rm -f $@.part $*.moves.part' EXIT; trap 'exit 2' HUP INT QUIT TERM; \
	tfstate-rekey $(REKEY) $< >$@.part; \
	tfstate-diff --pushable $< $@.part >$*.moves.part; \
	mv $*.moves.part $*.moves.jsonl; mv $@.part $@; echo $@
