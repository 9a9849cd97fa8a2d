#ifndef TF_RECORD_WRITE_H
#define TF_RECORD_WRITE_H

#include "record/read.h"
#include "value/value.h"

/* Addresses within JSON records. `scratch` is a buffer for these to reuse. */

/* Append the printed address as a JSON string, or null for NULL. */
void addr_to_json(struct buf *out, struct buf *scratch,
		  const struct addr *addr);

void key_to_json(struct buf *out, struct key key);

/* The id among an object's `values`, as raw JSON; null if it is not cleared. */
struct str id_to_json(struct arena *arena, const struct json *values);

/* Open an address record and write its parts; the caller closes it. */
void addr_record_begin(struct buf *out, struct buf *scratch,
		       const struct addr *addr);

/* Open a change record with its action and ends; the caller closes it. */
void change_record_begin(struct buf *out, struct buf *scratch,
			 const char *action, const struct addr *from,
			 const struct addr *to);

/* Add the names of its state or, with `to_state`, of a transfer's two. */
void record_add_states(struct buf *out, struct str state, struct str to_state);

/* Open a change record with all that a record as read has. */
void change_record_open(struct buf *out, struct buf *scratch,
			const struct change *change);

/* Append `"name":[...]`, a list of strings. */
void record_add_strings(struct buf *out, const char *name,
			const struct str *items, size_t count);

#endif
