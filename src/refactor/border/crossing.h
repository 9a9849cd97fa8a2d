#ifndef TF_REFACTOR_BORDER_CROSSING_H
#define TF_REFACTOR_BORDER_CROSSING_H

#include "refactor/border/border.h"
#include "refactor/words.h"

/*
 * What the files of border/ share. A crossing is one step of a move: it takes
 * some blocks across one module call, inward from the caller or outward to it.
 * A crossing without a call goes from one root to another; see roots.h.
 *
 * A reference that would then reach into the other module goes through a
 * variable or an output. "Port" is the word here for either. If aws_subnet.app
 * moves into module.net, its aws_vpc.main.id becomes var.vpc_id, and the
 * caller's aws_subnet.app.id becomes module.net.app_subnet_id. An existing port
 * that would only hand a value back to the module it came from is inlined
 * instead.
 *
 *   moving.c        which items move, and the checks
 *   rewrite.c       the new text of each reference, with the next four
 *   values.c        how much of an expression a port stands for, and its name
 *   ports.c         new variables and outputs, with their types from facts.c
 *   inline.c        variables and outputs that are replaced by their values
 *   paths.c         path.module, and module sources
 *   validations.c   the validations of variables that go
 *   order.c         depends_on
 *   providers.c     provider configurations
 *   requirements.c  required_providers
 *   crossing.c      the steps in order, and where the moved text goes
 */

/* A block or a local that moves from the crossing's `from` to its `to`. */
struct moving_item {
	/* NULL for a check, provider, moved, removed or import block. */
	const struct declaration *declaration;
	const struct hcl *item;
	struct str name; /* in `to` */
	/* Its name after the last crossing. Ports are named after this. */
	struct str wanted;
	struct draft draft; /* the changes to its own text */
	/* These are only set between roots. */
	bool is_copy; /* it also stays where it is */
	/*
	 * Set if it is not written in `to`, which has the same declaration
	 * already, or uses its value directly.
	 */
	bool is_unwritten;
};

/* A variable or an output that passes a value between the two modules. */
struct port {
	const char *name;
	const char *expression;
	/*
	 * `expression` with the names from before the crossing, parsed by
	 * itself.
	 */
	const struct hcl *value;
	const struct folder *folder; /* in which `value` is resolved */
	/* Set if the module has this variable or output already. */
	const struct declaration *declaration;
	/*
	 * The description of an output that only passes this value on; or NULL.
	 */
	const struct hcl *description;
	/*
	 * Set if some use could tell a list from a tuple, or a map from an
	 * object, so that a type which converts the value would show.
	 */
	bool is_observed;
	/*
	 * Set if some use could tell a sensitive map from a map of sensitive
	 * values.
	 */
	bool shows_shape;
	/* Set if the port exists only to be named in a depends_on. */
	bool only_orders;
};

struct ports {
	const struct folder *folder; /* that declares them */
	enum declared kind;
	VEC(struct port *) added;
	/*
	 * By the canonical text of the value. This includes the ports that the
	 * module has already, and the key "" once those have been added.
	 */
	struct map by_value;
	/* By resource: one of the ports that read it. */
	struct map by_block;
};

/*
 * Code that is now in `folder` and will be in `target`, and the draft that
 * changes it. For code that stays, the two are the same.
 */
struct site {
	const struct folder *folder, *target;
	struct draft *draft;
};

/* A block whose depends_on may change, or that gets one with `added` in it. */
struct dependent {
	struct site site;
	const struct hcl *block;
	struct strings added;
};

struct crossing {
	struct editor *e;
	struct arena *arena;
	const struct declaration *call; /* NULL between roots */
	struct roots *roots;		/* NULL otherwise */
	/* What messages call the crossing: "module.net", or "the move". */
	const char *label;
	/* Put in front of a name that is taken in `to`. */
	struct str prefix;
	const struct folder *from, *to;
	bool is_inward;
	bool is_new;	/* the module has just been made */
	bool dissolves; /* the call is removed */
	/*
	 * Set if a dissolved module's files must stay, since it has other uses.
	 */
	bool keeps_files;
	VEC(struct moving_item *) moving;
	struct map by_item;
	/* The nodes that refer to `call`. */
	struct map call_references;
	/*
	 * The ports that `from` reads, and those that `to` reads. Between
	 * roots, both are outputs.
	 */
	struct ports ports[2];
	/*
	 * For inline.c: the existing ports that are inlined at every use, and
	 * the new local that has the value of a port.
	 */
	struct map needless_ports, locals_by_port;
	/* For paths.c: the names of the files that move with the code. */
	struct map files;
	/* The lines of the new locals in `to`, such as for inlined values. */
	struct strings locals;
	struct new_names names;
	struct map dependents_by_block;
	VEC(struct dependent *) dependents; /* they are rewritten last */
	/* The comments above a call that is removed; or NULL. */
	const char *heading;
	/*
	 * How many values are being inlined within each other, to stop a cycle.
	 */
	size_t depth;
};

/* BEFORE for `from`, and AFTER for `to`. */
static inline enum side side_of(const struct crossing *x,
				const struct folder *folder)
{
	return folder == x->to ? AFTER : BEFORE;
}

/* The moving item that contains `node`; or NULL. */
static inline struct moving_item *moving_at(const struct crossing *x,
					    const struct hcl *node)
{
	const struct hcl *item = item_around(node);

	return map_get(&x->by_item, BYTES_OF(item));
}

/* Whether a declaration will be in `folder` after the crossing. */
static inline bool ends_in(const struct crossing *x,
			   const struct declaration *declaration,
			   const struct folder *folder)
{
	const struct moving_item *moving = moving_at(x, declaration->node);

	return moving ? folder == x->to || moving->is_copy
		      : folder == declaration->folder;
}

/* Whether an operator, a member or an index is applied to `node`. */
static inline bool is_operand(const struct hcl *node)
{
	enum hcl_kind outer = node->parent->kind;

	return hcl_step_after(node) || outer == HCL_UNARY ||
	       outer == HCL_BINARY || outer == HCL_CONDITIONAL;
}

/* The depends_on of the call; or NULL. */
static inline const struct hcl *call_depends_on(const struct crossing *x)
{
	return x->call ? hcl_value(x->call->node, "depends_on") : NULL;
}

/* A declaration's spelling after the crossing, which may rename it. */
static inline const char *spelling_of(const struct crossing *x,
				      const struct declaration *declaration)
{
	const struct moving_item *moving = moving_at(x, declaration->node);

	return moving ? spelled_as(x->arena, declaration, moving->name)
		      : declaration->spelling;
}

/* In crossing.c. */

/* A crossing of `call`; or one between two roots. No item moves yet. */
struct crossing crossing_new(struct editor *e, const struct declaration *call,
			     bool is_inward);
struct crossing crossing_between(struct editor *e, const struct folder *from,
				 const struct folder *to);

/*
 * Check the moving items, and add all the changes to the editor's current step.
 */
int crossing_make(struct crossing *x);

/*
 * The file for new declarations of a kind: variables.tf, outputs.tf or main.tf
 * if the folder has that, or else the file with the last declaration of that
 * kind, or else a new file of that name.
 */
const char *file_for_kind(struct crossing *x, const struct folder *folder,
			  enum declared kind);

/*
 * Add blocks of one kind to the file for it: in a module at the end, and in a
 * root after the last block of that kind. `text` may be empty.
 */
void declarations_write(struct crossing *x, const struct folder *folder,
			enum declared kind, const char *text);

/*
 * Add lines to the call after its meta-arguments, with a blank line before
 * them.
 */
void call_add_paragraph(struct crossing *x, const char *text);

/* In moving.c. */

/* Add an item that moves. `declaration` may be NULL. */
struct moving_item *moving_add(struct crossing *x,
			       const struct declaration *declaration,
			       const struct hcl *item);

/*
 * Choose the item's name in `to`: `wanted` if that is free, and otherwise with
 * `prefix` in front. Between roots, an item that `to` has already becomes
 * `is_unwritten` instead.
 */
void moving_take_name(struct crossing *x, struct moving_item *moving);

/* Add the locals and data sources that only moving items use. */
void moving_add_exclusive(struct crossing *x);

/*
 * Refuse a call with a count or a for_each and, unless it is dissolved, a
 * module that other calls or roots use too.
 */
int check_single_call(struct crossing *x);

/* Refuse items that cannot be edited, and references that no port can carry. */
int moving_check(struct crossing *x);

/* In rewrite.c. */

/* Rewrite the references in the moving items and in both modules. */
void references_rewrite(struct crossing *x);

/*
 * The text of `node` with its references rewritten. With `as_operand`, it is in
 * parentheses if an operator beside it would need them.
 */
const char *rewritten(struct crossing *x, struct site site,
		      const struct hcl *node, bool as_operand);

/*
 * The reference that an expression such as one(x[*].id) starts with; or NULL.
 */
const struct hcl *first_reference(const struct folder *folder,
				  const struct hcl *node);

/*
 * In values.c. What a port carries for one reference. For one(x[*].id), `node`
 * is that entire call, `before` is "one(" and `after` is "[*].id)".
 */
struct carried {
	const struct hcl *node; /* the expression to replace */
	/*
	 * For x[KEY].id: the KEY, with which to index the port. Otherwise NULL.
	 */
	const struct hcl *key;
	/* the port's expression, around the reference */
	const char *before, *after;
	/* The port's name, and a second choice if that is taken. */
	const char *name, *longer_name;
};

/*
 * Choose what to carry for `reference`. `name` is the declaration's final name.
 */
struct carried value_carried(struct arena *arena,
			     const struct declaration *declaration,
			     struct str name, const struct hcl *reference);

/* The same, but carry just the reference, with no attribute. */
struct carried bare_carried(struct arena *arena,
			    const struct declaration *declaration,
			    struct str name, const struct hcl *reference);

/*
 * Whether the use at `node` could tell that a variable's type converted the
 * value.
 */
bool is_observed(const struct hcl *node);

/* In ports.c. */

/*
 * Find or add the port through which code in `site.target` reads a value of the
 * other module. `declaration` is NULL if the value is no reference, as
 * path.module is.
 */
struct port *port_for(struct crossing *x, struct site site,
		      const struct declaration *declaration,
		      const struct carried *carried);

/* The port's expression, parsed, with `spelling` as its reference. */
const struct hcl *carried_value(struct arena *arena,
				const struct carried *carried,
				const char *spelling);

/*
 * Given x[*].id or { for k, v in x : k => v.id }, return x and set `attribute`
 * to "id". NULL for any other expression.
 */
const struct hcl *gathered_block(const struct hcl *value,
				 struct str *attribute);

/* How code in `target` reads the port: var.NAME or module.CALL.NAME. */
const char *port_reference(const struct crossing *x,
			   const struct folder *target,
			   const struct port *port);

/* Declare the new ports, and add the arguments to the call. */
void ports_write(struct crossing *x);

/* In facts.c. What is known of a value, from the code or from a probe. */
struct facts {
	const char *type; /* NULL unless it is evident */
	/*
	 * Set if that type may turn a tuple into a list, or an object into a
	 * map.
	 */
	bool converts;
	/* The description, if the value is just a variable; or NULL. */
	const struct hcl *description;
	/* Known to be sensitive; known not to be; and ephemeral. */
	bool is_sensitive, is_plain, is_ephemeral;
	bool has_only_secrets; /* it is a list or a map of sensitive values */
	bool has_secret; /* some part of it is sensitive, in some workspace */
	bool may_be_null;
};

/* With `may_ask`, the probes are used too. */
struct facts facts_of(struct crossing *x, const struct folder *folder,
		      const struct hcl *value, bool may_ask);

/* In inline.c. */

/*
 * The existing variable or output that `reference` reads; or NULL. `*read` is
 * then the expression that reads it: var.x, or module.m.x.
 */
const struct declaration *port_read(const struct crossing *x,
				    const struct folder *folder,
				    const struct hcl *reference,
				    const struct hcl **read);

/* A variable's argument or default, or an output's value; or NULL. */
const struct hcl *port_value(const struct crossing *x,
			     const struct declaration *port);

/* Whether code at `site` is to use the port's value instead of the port. */
bool is_inlined(struct crossing *x, struct site site,
		const struct declaration *port);

/*
 * The text that replaces `read`: the port's value, or a new local that has it.
 */
const char *inlined_text(struct crossing *x, const struct declaration *port,
			 const struct hcl *read);

/*
 * Remove the ports that only passed on the values of moving items. When
 * dissolving a module, refuse a port that cannot be inlined. Call this before
 * is_inlined().
 */
int ports_drop_inlined(struct crossing *x);

/*
 * In validations.c. For an outward crossing: keep the validations of the
 * variables that it leaves unused, or refuse through the editor's `err`.
 */
void validations_pass(struct crossing *x);

/* In paths.c. */

/* Move the files that only moving items read, as "${path.module}/NAME". */
void files_take(struct crossing *x);

/*
 * The replacement for `path.module`, for a path that starts with it or, between
 * roots, for `path.root`. NULL for any other node.
 */
const char *path_rewritten(struct crossing *x, struct site site,
			   const struct hcl *node);

/*
 * Adjust the local source of a call that moves, so that it names the same code.
 */
void source_rewrite(struct crossing *x, struct moving_item *call);

/* In order.c. */

/* Note that the depends_on of `block` is to be rewritten. */
struct dependent *dependent_of(struct crossing *x, struct site site,
			       const struct hcl *block);

/*
 * Rewrite all that were noted. Call this after references_rewrite(). Return the
 * items for the depends_on of a new call.
 */
struct strings depends_on_rewrite(struct crossing *x);

/* In providers.c. */

/*
 * Edit the `provider` and `providers` arguments so that each moving item keeps
 * its provider configuration, and require the providers in `to`.
 */
int providers_pass(struct crossing *x);

/*
 * Add the provider configurations that an item uses, such as "aws.west". "*"
 * stands for every default one.
 */
void providers_used(struct crossing *x, const struct moving_item *moving,
		    struct strings *used);

/* In requirements.c. Providers to require, with their configuration_aliases. */
struct requirements {
	struct strings names;
	struct map aliases; /* a struct strings under each name */
};

/*
 * Add them to the required_providers of `to`. Refuse if a name means different
 * providers in the two folders.
 */
int requirements_add(struct crossing *x, const struct requirements *wanted);

/*
 * The first item of that kind and name in any `terraform` block of the folder
 * or, with `is_provider`, in its required_providers.
 */
const struct hcl *find_setting(const struct folder *folder, bool is_provider,
			       enum hcl_kind kind, struct str name);

#endif
