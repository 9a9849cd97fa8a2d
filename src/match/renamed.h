#ifndef TF_MATCH_RENAMED_H
#define TF_MATCH_RENAMED_H

#include "match/outcome.h"

/*
 * Set `with_module` where an object gets another name inside a module instance that
 * is renamed too. The module may have a moved block of its own for that object,
 * which a plan does not show. Terraform then rejects a second block with the same
 * target, but takes one that moves the whole module.
 */
void note_renamed_modules(struct matcher *m, struct outcome *all, size_t count);

#endif
