#ifndef TF_MATCH_STRIKES_H
#define TF_MATCH_STRIKES_H

#include "match/model.h"

/*
 * A user that stays may show that a list has changed, by the entries under which it
 * holds the items. Set `is_struck_off` and `is_listed_anew`, once the links are read.
 */
void strikes_find(struct matcher *m);

#endif
