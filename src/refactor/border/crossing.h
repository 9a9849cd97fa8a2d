#ifndef TF_REFACTOR_BORDER_CROSSING_H
#define TF_REFACTOR_BORDER_CROSSING_H

#include "refactor/border/border.h"
#include "refactor/words.h"

/*
 * What the files of this folder share. A crossing takes some blocks, the travellers,
 * over the border of one module call: inward from the caller, or outward to it.
 *
 * A reference that would then reach over the border goes through a port, which is a
 * variable or an output. If aws_subnet.app goes into module.net, its aws_vpc.main.id
 * becomes var.vpc_id, and the caller's aws_subnet.app.id becomes module.net.app_subnet_id.
 * A port that would only hand a value back to the side it came from is inlined instead.
 *
 * A crossing with no call goes from one root to another; see roots.h.
 *
 *   travellers.c  who goes, and all the checks
 *   rewrite.c     what takes the place of each reference, with values.c, ports.c, inline.c and paths.c
 *   order.c       depends_on
 *   providers.c   each object keeps its provider configuration
 *   crossing.c    the steps in order, and where the text goes
 */

struct traveller {
	const struct declaration
		*declaration; /* NULL for a check or an older block */
	const struct hcl *item;
	struct str name; /* on the other side */
	struct str
		wanted; /* at the end of its way; ports are named after this */
	struct draft draft; /* of its own text */
	/* These are only set between roots. */

	bool is_copy; /* it also stays where it is */
	bool is_unwritten; /* the other side has it already, or gets its value in its place */
};

struct port {
	const char *name;
	const char *expression;
	const struct hcl *value; /* the same before the crossing, in no file */
	const struct folder *folder; /* where that is read */
	const struct declaration
		*declaration;	       /* if the module has it already */
	const struct hcl *description; /* of an output that only passes it on */
	bool is_observed; /* a use could tell a list from a tuple, or a map from an object */
	bool shows_shape; /* a use could tell a secret map from a map of secrets */
	bool only_orders; /* it is there for a depends_on */
};

struct ports {
	VEC(struct port *) added;
	struct map by_sign;  /* those too that the module has already */
	struct map by_block; /* one of those that read each resource */
};

/* Code of `folder` that will stand in `target`, and the draft that changes it. */
struct site {
	const struct folder *folder, *target;
	struct draft *draft;
};

/* A block whose depends_on may change, or that gets one. */
struct wait {
	struct site site;
	const struct hcl *block;
	struct strings added;
};

struct crossing {
	struct editor *e;
	struct arena *arena;
	const struct declaration *call; /* NULL between roots */
	struct roots *roots;		/* NULL otherwise */
	const char *label;		/* of the border, for messages */
	struct str prefix; /* for a name that is taken on the other side */
	const struct folder *from, *to;
	bool is_inward;
	bool is_new;	/* the module has just been made */
	bool dissolves; /* the call goes */
	bool keeps_files; /* of a module that is dissolved, for its other callers */
	VEC(struct traveller *) travellers;
	struct map by_item;
	struct map call_references; /* their nodes */
	struct ports variables, outputs;
	struct map inlined; /* what is known of each port that the module has */
	struct map files;   /* likewise of each file that a traveller reads */
	struct strings locals; /* lines for the values of inlined ports */
	struct new_names names;
	struct map waits_by_block;
	VEC(struct wait *) waits; /* they are rewritten last */
	const char *call_waits;	  /* a depends_on for a new call; or NULL */
	const char *heading; /* the comments of a call that goes; or NULL */
	size_t depth;
};

static inline struct traveller *traveller_at(const struct crossing *x,
					     const struct hcl *node)
{
	const struct hcl *item = item_around(node);

	return map_get(&x->by_item, BYTES_OF(item));
}

/* Whether a declaration is in that folder afterwards. */
static inline bool ends_in(const struct crossing *x,
			   const struct declaration *declaration,
			   const struct folder *folder)
{
	const struct traveller *traveller = traveller_at(x, declaration->node);

	return traveller ? folder == x->to || traveller->is_copy
			 : folder == declaration->folder;
}

/* The depends_on of the call; or NULL. */
static inline const struct hcl *call_depends_on(const struct crossing *x)
{
	return x->call ? hcl_value(x->call->node, "depends_on") : NULL;
}

/* Its spelling in the folder that it goes to. */

static inline const char *spelling_of(const struct crossing *x,
				      const struct declaration *declaration)
{
	const struct traveller *traveller = traveller_at(x, declaration->node);

	return traveller ? spelled_as(x->arena, declaration, traveller->name)
			 : declaration->spelling;
}

/* In crossing.c. */
struct crossing crossing_new(struct editor *e, const struct declaration *call,
			     bool is_inward);
struct crossing crossing_between(struct editor *e, const struct folder *from,
				 const struct folder *to);
int crossing_make(struct crossing *x);

/* The file of `folder` for new declarations of a kind: `usual`, unless those that it has are elsewhere. */
const char *file_for_kind(struct crossing *x, const struct folder *folder,
			  enum declared kind, const char *usual);

/* Add lines to the call after its source, with a blank line before them. */
void call_add_paragraph(struct crossing *x, const char *text);

/* In travellers.c. `declaration` may be NULL. */
struct traveller *traveller_add(struct crossing *x,
				const struct declaration *declaration,
				const struct hcl *item);

/* Give it its name if that is free, and else one that starts with the call's. */
void traveller_take_name(struct crossing *x, struct traveller *traveller);

/* Add the locals and data sources that only travellers use. */
void travellers_add_companions(struct crossing *x);

/* Refuse a module that other objects come from too. */
int check_single_call(struct crossing *x);

int travellers_check(struct crossing *x);

/* In rewrite.c. Revise all references in both modules. */
void references_rewrite(struct crossing *x);

/* The text of `node` with its references revised. */
const char *rewritten(struct crossing *x, struct site site,
		      const struct hcl *node, bool as_operand);

/* The reference that an expression such as one(x[*].id) starts with; or NULL. */
const struct hcl *first_reference(const struct folder *folder,
				  const struct hcl *node);

/* In values.c: what crosses for one reference. */
struct carried {
	const struct hcl *node; /* for which the port stands */
	const struct hcl *key;	/* by which that picks from the port; or NULL */
	const char *before,
		*after; /* the port's expression, around the reference */
	const char *name, *longer_name;
};

/* `name` is the declaration's, as it is to be in the end. */
struct carried value_carried(struct arena *arena,
			     const struct declaration *declaration,
			     struct str name, const struct hcl *reference);
struct carried whole_carried(struct arena *arena,
			     const struct declaration *declaration,
			     struct str name, const struct hcl *reference);

/* Whether the use of a value here could tell that a variable's type has converted it. */
bool is_observed(const struct hcl *node);

/* In ports.c. The port that takes a value from `site.folder` to `site.target`, or the other way. It is made if need be. */
struct port *port_for(struct crossing *x, struct site site,
		      const struct declaration *declaration,
		      const struct carried *carried);

/* Its expression, for a declaration that is spelled so. */
const struct hcl *carried_value(struct arena *arena,
				const struct carried *carried,
				const char *spelling);

/* As the code of `target` reads it. */
const char *port_reference(const struct crossing *x,
			   const struct folder *target,
			   const struct port *port);

/* Declare the new ports, and add the arguments. */
void ports_write(struct crossing *x);

/* In facts.c: what is known of a value, from the code or from a probe. */
struct facts {
	const char *type; /* NULL unless it is evident */
	bool converts; /* that type may make a list of a tuple, or a map of an object */
	const struct hcl
		*description; /* of the variable or output that it is */
	bool is_sensitive, is_plain, is_ephemeral;
	bool has_only_secrets; /* it is a list or a map of sensitive values */
	bool has_secret; /* some part of it is sensitive, in some workspace */
	bool may_be_null;
};

struct facts facts_of(struct crossing *x, const struct folder *folder,
		      const struct hcl *value, bool may_ask);

/* In inline.c. The port that a reference reads, or NULL; `*read` is then the whole of that reading. */
const struct declaration *port_read(const struct crossing *x,
				    const struct folder *folder,
				    const struct hcl *reference,
				    const struct hcl **read);

/* Its value, which is in the other folder. */
const struct hcl *port_value(const struct crossing *x,
			     const struct declaration *port);

/* Whether code at that site gets the port's value in place of the port. */
bool is_inlined(struct crossing *x, struct site site,
		const struct declaration *port);

/* That value, for the place of `read`. */
const char *inlined_text(struct crossing *x, const struct declaration *port,
			 const struct hcl *read);

/* Take out the ports that only passed on travellers. In a module that is dissolved, refuse one that must stay. */
int ports_drop_inlined(struct crossing *x);

/* In paths.c. What takes the place of `path.module`, or of a path that starts with it; NULL for any other node. */
const char *path_rewritten(struct crossing *x, struct site site,
			   const struct hcl *node);

/* Let a call that travels keep its source. */
void source_rewrite(struct crossing *x, struct traveller *call);

/* In order.c. */
struct wait *wait_of(struct crossing *x, struct site site,
		     const struct hcl *block);
void waits_rewrite(struct crossing *x);

/* In providers.c. */
int providers_pass(struct crossing *x);

/* Add the provider configurations that a traveller uses, such as "aws.west"; or "*" for every default one. */
void providers_used(struct crossing *x, const struct traveller *traveller,
		    struct strings *used);

/* In requirements.c. Have the destination require that provider, with those aliases. */
struct requirements {
	struct strings names;
	struct map aliases; /* a struct strings under each name */
};

int requirements_add(struct crossing *x, const struct requirements *wanted);

/* The first child of that kind and name in any `terraform` block of the folder, or in its required_providers. */
const struct hcl *find_setting(const struct folder *folder, bool is_provider,
			       enum hcl_kind kind, struct str name);

#endif
