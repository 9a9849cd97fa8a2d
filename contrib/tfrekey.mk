# Targets for a Terraform directory. In its Makefile:
#
#     REKEY = aws_instance.web --by tags.Name
#     include /usr/local/share/tfrekey/tfrekey.mk
#
#     make moves     write moves.jsonl, and show it as a table
#     make moved.tf  write the moves as moved blocks
#     make check     rehearse a plan against the re-keyed state
#     make push      rehearse, then push
#
# REKEY           arguments of tfstate-rekey; if empty, moves are read off a plan
# TERRAFORM       terraform, or tofu
# PLAN_FLAGS      for terraform plan, such as -var-file=prod.tfvars
# MIGRATE_FLAGS   for tfstate-migrate, such as --allow-changes
# TFREKEY_PREFIX  goes before moves, check and push, if you use those names
#
# No recipe has a pipe, so a failure stops it under any shell, and an output
# appears only when it is whole.

TERRAFORM ?= terraform
tfrekey_default_goal := $(.DEFAULT_GOAL)

# States and plans hold secrets, so they stay in a private directory.
tfrekey_begin = set -e; work=$$(mktemp -d); trap 'rm -rf "$$work"' EXIT; \
	trap 'exit 2' HUP INT QUIT TERM

tfrekey_by_rules = $(TERRAFORM) state pull >"$$work/state"; \
	tfstate-rekey --dry-run $(REKEY) "$$work/state" >"$$work/moves"

tfrekey_by_plan = \
	$(TERRAFORM) plan -input=false $(PLAN_FLAGS) -out="$$work/plan" >/dev/null; \
	$(TERRAFORM) show -json "$$work/plan" >"$$work/json"; \
	tfplan-match "$$work/json" >"$$work/moves"

tfrekey_find_moves = $(tfrekey_begin); $(if $(REKEY),$(tfrekey_by_rules),$(tfrekey_by_plan))

tfrekey_migrate = $(if $(REKEY),,$(tfrekey_find_moves);) \
	TERRAFORM='$(TERRAFORM)' tfstate-migrate $(1) $(MIGRATE_FLAGS) \
	$(or $(REKEY),--moves "$$work/moves") -- $(PLAN_FLAGS)

# moved.tf is listed so that it is always checked against the moves of today.
.PHONY: $(addprefix $(TFREKEY_PREFIX),moves check push) moved.tf

$(TFREKEY_PREFIX)moves:
	@$(tfrekey_find_moves); mv "$$work/moves" moves.jsonl
	@tfmoves-emit -f text moves.jsonl

# Blocks that are there may not have been applied everywhere yet.
moved.tf:
	@$(tfrekey_find_moves); tfmoves-emit "$$work/moves" >"$$work/blocks"; \
	if [ -s $@ ] && [ -s "$$work/blocks" ] && ! cmp -s "$$work/blocks" $@; then \
		echo "$@ holds other blocks; rename or remove it first" >&2; exit 1; \
	fi; \
	[ -s $@ ] || mv "$$work/blocks" $@

$(TFREKEY_PREFIX)check:
	@$(call tfrekey_migrate,)

# One rehearsal at a time, even for `make -j check push`.
$(TFREKEY_PREFIX)push: | $(filter $(TFREKEY_PREFIX)check,$(MAKECMDGOALS))
	@$(call tfrekey_migrate,--push)

.DEFAULT_GOAL := $(or $(tfrekey_default_goal),$(TFREKEY_PREFIX)moves)
