#ifndef TF_RECORD_WRITE_H
#define TF_RECORD_WRITE_H

#include "record/read.h"
#include "value/value.h"

/*
 * Writes the parts of JSON records. `scratch` is a buffer that these functions
 * may overwrite. Those that open a record leave out the closing brace, so that
 * the caller can add members.
 */

/* Append the printed address as a JSON string, or null for NULL. */
void addr_to_json(struct buf *out, struct buf *scratch,
		  const struct addr *addr);

/* The id among an object's `values`, as JSON; null if it may not be shown. */
struct str id_to_json(struct arena *arena, const struct json *values);

/* Open an address record, with "address", "module", "mode" and so on. */
void addr_record_begin(struct buf *out, struct buf *scratch,
		       const struct addr *addr);

/* Open a change record, with "action", "from" and "to". */
void change_record_begin(struct buf *out, struct buf *scratch,
			 const char *action, const struct addr *from,
			 const struct addr *to);

/* Add "state" or, if `to_state` is given, "from_state" and "to_state". */
void record_add_states(struct buf *out, struct str state, struct str to_state);

/* Open a change record, with every member that `change` has. */
void change_record_open(struct buf *out, struct buf *scratch,
			const struct change *change);

/* Append the whole record of a plain move, with its line break. */
void move_write_record(struct buf *out, struct addr from, struct addr to);

/* Append `"name":[...]`, a list of strings. */
void record_add_strings(struct buf *out, const char *name,
			const struct str *items, size_t count);

#endif
