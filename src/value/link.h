#ifndef TF_VALUE_LINK_H
#define TF_VALUE_LINK_H

#include "base/lexicon.h"
#include "base/vec.h"
#include "value/value.h"

/*
 * A handle is a value by which others refer to an object: its id, its e-mail
 * address, its name. A value that holds one, in any letter case and even inside
 * longer text, is a link to that object.
 */

/* A longer value is a document, which nothing refers to an object by. */
#define MAX_HANDLE_BYTES 2048

/* The surest first. */
enum handle_rank {
	HANDLE_ID,
	HANDLE_NAME,
	HANDLE_GENERATED, /* it looks made by a machine, but may be another's id */
	HANDLE_NONE,
};

/* The attributes that are HANDLE_ID in any type, and then NULL. */
extern const char *const id_attributes[];

/* Whether an id stands for no one object, like "none" of random_password. */
bool is_placeholder_id(struct str id);

/* What kind of handle the attribute at the printed `path` is. */
enum handle_rank handle_rank(struct str resource_type, struct str path,
			     struct str value);

struct owner {
	const void *object; /* whatever the caller uses for one */
	enum handle_rank rank;
};

struct handle {
	struct str text;
	enum handle_rank rank; /* the surest among its owners */
	/* If it is an id or a name, those that only hold it are left out. */
	VEC(struct owner) owners;
	const struct handle *other_case; /* the next that differs only so */
};

struct handles {
	struct lexicon folded;
	struct map
		other_cases; /* those that differ from an earlier one only so */
};

struct handles *handles_new(struct arena *arena);

/* Add all the handles of one object before those of the next. */
void handles_add(struct handles *handles, struct arena *scratch,
		 struct str text, struct owner owner);

/* Add every handle among the values in `root`. */
void handles_add_all(struct handles *handles, struct arena *scratch,
		     struct str resource_type, struct json *root,
		     const void *object);

/* The handle that is `text`, in this letter case if there is one so; or NULL. */
const struct handle *handles_find(const struct handles *handles,
				  struct arena *scratch, struct str text);

struct held {
	VEC(const struct handle *);
	bool is_whole;	/* the text is one handle, and nothing more */
	bool is_unsure; /* the search gave up, so some may be missing */
};

/* The ways in which a text can hold a handle, the surest first. */
enum holding {
	HOLDS_AS_IS, /* as handles_find() has it */
	HOLDS_IN_ANY_CASE,
	/* Within longer text: the longest at each place, and never a name. */
	HOLDS_AS_PART, /* set off as in arn:aws:s3:::logs/a, and not in acme-logs */
	HOLDS_AS_PIECE, /* set off by any punctuation */
	HOLDINGS,
};

/* The handles that `text` holds in that way, in `scratch`. */
struct held handles_held(const struct handles *handles, struct arena *scratch,
			 struct str text, enum holding holding);

#endif
