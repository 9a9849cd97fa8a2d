# Targets for a Terraform directory. In its Makefile:
#
#     REKEY = aws_instance.web --by tags.Name
#     include /usr/local/share/tfrekey/tfrekey.mk
#
#     make convert   rewrite count as for_each by REKEY, and write moved.tf
#     make moves     write moves.jsonl, and show it as a table
#     make moved.tf  add the moves to it as moved blocks, each once
#     make check     rehearse a plan against the re-keyed state
#     make push      rehearse, then push
#
# REKEY           arguments of tfstate-rekey; if empty, tfstate-migrate --match
#                 finds the moves
# TERRAFORM       terraform, tofu or terragrunt
# PLAN_FLAGS      for terraform plan, such as -var-file=prod.tfvars
# MIGRATE_FLAGS   for tfstate-migrate, such as --allow output
# EMIT_FLAGS      for tfmoves-emit, such as --allow assumed
# TFREKEY_PREFIX  goes before convert, moves, check and push, if you use those names
#
# No recipe has a pipe, so a failure stops it under any shell, and an output
# appears only when it is whole.

TERRAFORM ?= terraform
tfrekey_default_goal := $(.DEFAULT_GOAL)

tfrekey_begin = set -e; work=$$(mktemp -d); trap 'rm -rf "$$work"' EXIT; \
	trap 'exit 2' HUP INT QUIT TERM

tfrekey_run = TERRAFORM='$(TERRAFORM)' tfstate-migrate

# Nothing is pushed here, so whatever else a plan does is no obstacle.
tfrekey_how = $(if $(REKEY),--no-plan $(REKEY),--match --allow-changes --allow assumed)

tfrekey_find_moves = $(tfrekey_begin); \
	$(tfrekey_run) $(tfrekey_how) --records "$$work/moves" -- $(PLAN_FLAGS) \
	>/dev/null 2>"$$work/log" || { cat "$$work/log" >&2; exit 2; }; \
	grep ': warning: ' "$$work/log" >&2 || true

tfrekey_migrate = $(tfrekey_run) $(1) $(MIGRATE_FLAGS) $(or $(REKEY),--match) -- $(PLAN_FLAGS)

# Copy the file that is there, then the blocks of the second that it lacks. Old
# blocks stay, since they may not have been applied everywhere yet. An assumed
# block is a comment, and is added once too.
define tfrekey_append_awk
function value() { sub(/^[^=]*=[ \t]*/, ""); sub(/[ \t\r]+$$/, ""); return $$0 }
FILENAME == ARGV[1] { print; gap = NF ? "\n" : "" }
FILENAME == ARGV[2] && (NF || block) { block = block $$0 "\n" }
/^[# \t]*from[ \t]*=/ { from = value() }
/^[# \t]*to[ \t]*=/ { to = value() }
FILENAME == ARGV[1] ? /^[# \t]*}/ : /^(# )?}/ {
	if (FILENAME == ARGV[1]) {
		if (/^[ \t]*#/) assumed[from]; else target[from] = to
	} else if (!(from in target)) {
		if (!/^#/ || !(from in assumed)) printf "%s%s", gap, block
		gap = "\n"
	} else if (target[from] != to && !/^#/) {
		printf "moved.tf already moves %s to %s; correct that block or the rule\n", from, target[from] >"/dev/stderr"
		exit 1
	}
	block = from = to = ""
}
endef

# moved.tf is listed so that it is always checked against the moves of today.
.PHONY: $(addprefix $(TFREKEY_PREFIX),convert moves check push) moved.tf

# Without REKEY, this lists what could be converted.
$(TFREKEY_PREFIX)convert:
	@TERRAFORM='$(TERRAFORM)' tfrekey $(if $(REKEY),$(REKEY) -- $(PLAN_FLAGS))

$(TFREKEY_PREFIX)moves:
	@rm -f moves.jsonl; $(tfrekey_find_moves); mv "$$work/moves" moves.jsonl
	@tfmoves-emit -f text moves.jsonl

moved.tf: export TFREKEY_APPEND_AWK = $(tfrekey_append_awk)
moved.tf:
	@$(tfrekey_find_moves); tfmoves-emit $(EMIT_FLAGS) "$$work/moves" >"$$work/blocks"; \
	[ -e $@ ] && old=$@ || old=/dev/null; \
	awk "$$TFREKEY_APPEND_AWK" "$$old" "$$work/blocks" >"$$work/all"; \
	cmp -s "$$work/all" $@ || mv "$$work/all" $@

$(TFREKEY_PREFIX)check:
	@$(call tfrekey_migrate,)

# One rehearsal at a time, even for `make -j check push`.
$(TFREKEY_PREFIX)push: | $(filter $(TFREKEY_PREFIX)check,$(MAKECMDGOALS))
	@$(call tfrekey_migrate,--push)

.DEFAULT_GOAL := $(or $(tfrekey_default_goal),$(TFREKEY_PREFIX)moves)
