#ifndef TF_VALUE_LINK_H
#define TF_VALUE_LINK_H

#include "base/lexicon.h"
#include "base/vec.h"
#include "value/value.h"

/*
 * Finds where one object holds the id or name of another.
 *
 * A "handle" is a value by which other objects refer to an object: its id, ARN,
 * e-mail address or name. A value that holds a handle, in any letter case and
 * even inside longer text, is a "link" to that object. So vpc_id = "vpc-0a1b"
 * in a subnet is a link to the VPC whose id is "vpc-0a1b".
 */

/* A longer value is a document, such as a policy, and never a handle. */
#define MAX_HANDLE_BYTES 2048

/* How surely a value identifies the object that has it; the surest first. */
enum handle_rank {
	HANDLE_ID,
	HANDLE_NAME,
	/* The value looks generated, but may be the id of another object. */
	HANDLE_GENERATED,
	HANDLE_NONE,
};

/*
 * The attributes that are HANDLE_ID in every resource type. NULL ends the list.
 */
extern const char *const id_attributes[];

/* Whether an id stands for no one object, like "none" of random_password. */
bool is_placeholder_id(struct str id);

/* What kind of handle the attribute at the printed `path` is. */
enum handle_rank handle_rank(struct str resource_type, struct str path,
			     struct str value);

/* An object that a handle identifies. */
struct owner {
	const void *object; /* whatever the caller uses for one */
	enum handle_rank rank;
};

struct handle {
	struct str text;
	enum handle_rank rank; /* the surest among its owners */
	/*
	 * If the text is the id or name of some object, then objects that have
	 * it only as HANDLE_GENERATED are left out: they merely refer to it.
	 */
	VEC(struct owner) owners;
	/*
	 * The next handle with the same text in another letter case, or NULL.
	 */
	const struct handle *other_case;
};

/* An index of handles by their text. */
struct handles {
	/*
	 * By lower-case text: the first handle that was added with that text.
	 */
	struct lexicon folded;
	/*
	 * By exact text: later handles that differ from the first only in case.
	 */
	struct map by_case;
};

struct handles *handles_new(struct arena *arena);

/*
 * Note that `text` identifies `owner`. HANDLE_NONE and placeholder ids are
 * ignored. Add all the handles of one object before those of the next.
 */
void handles_add(struct handles *handles, struct arena *scratch,
		 struct str text, struct owner owner);

/* Add every handle among the values in `root`. */
void handles_add_all(struct handles *handles, struct arena *scratch,
		     struct str resource_type, struct json *root,
		     const void *object);

/*
 * The handle whose text is `text`, or NULL. Letter case is ignored, unless
 * several handles differ only in case: then the text must match exactly.
 */
const struct handle *handles_find(const struct handles *handles,
				  struct arena *scratch, struct str text);

/* The handles that one text holds. */
struct held {
	VEC(const struct handle *);
	/* The search was for the entire text, not for handles inside it. */
	bool is_whole;
	/* The search gave up, so some handles may be missing. */
	bool is_unsure;
};

/* The ways in which a text can hold a handle, the surest first. */
enum holding {
	/* The text is the handle, as handles_find() looks it up. */
	HOLDS_AS_IS,
	/* The text is the handle; every spelling of it is given. */
	HOLDS_IN_ANY_CASE,
	/*
	 * The last two search inside longer text. They take the longest handle
	 * at each place, and never a HANDLE_NAME. A part is set off by
	 * punctuation other than "-", "_" and ".": logs is a part of
	 * arn:aws:s3:::logs/a, but not of acme-logs.
	 */
	HOLDS_AS_PART,
	/* A piece is set off by any punctuation. */
	HOLDS_AS_PIECE,
	HOLDINGS,
};

/* The handles that `text` holds in that way, in `scratch`. */
struct held handles_held(const struct handles *handles, struct arena *scratch,
			 struct str text, enum holding holding);

#endif
