#include "match/handover.h"

#include "value/link.h"

static bool is_id_or_secret(const struct text *text)
{
	const struct place *place = text->place;

	return place->attribute == place &&
	       (str_is(place->name, "id") || str_is(place->name, "result")) &&
	       !is_placeholder_id(text->text);
}

static uint64_t sign_of(const struct text *text)
{
	return hash_with(str_hash(text->text), text->place);
}

static void add_import(struct map *imports, const struct texts *texts)
{
	for (size_t i = 0; i < texts->list.count; i++) {
		uint64_t sign = sign_of(&texts->list.items[i]);

		if (is_id_or_secret(&texts->list.items[i]))
			map_add(imports, BYTES_OF(sign));
	}
}

static void mark(struct matcher *m, struct node *before,
		 const struct texts *texts, const struct map *imports)
{
	for (size_t i = 0; i < texts->list.count; i++) {
		const struct text *text = &texts->list.items[i];
		uint64_t sign;

		if (!is_id_or_secret(text))
			continue;
		sign = sign_of(text);
		before->is_imported_anew |=
			map_get(imports, BYTES_OF(sign)) != NULL;
		before->is_in_a_variable |=
			text->text.len >= LEXICON_SHORTEST &&
			config_is_given(m->config, text->text);
	}
}

void handovers_find(struct matcher *m, const struct texts *texts)
{
	const struct nodes *befores = &m->objects[BEFORE];
	struct map imports = { .arena = &m->scratch };

	for (size_t i = 0; i < befores->list.count; i++)
		if (befores->list.items[i]->change->action == ACTION_IMPORT)
			add_import(&imports, &texts[i]);
	for (size_t i = 0; i < befores->list.count; i++)
		if (!befores->list.items[i]->namesake)
			mark(m, befores->list.items[i], &texts[i], &imports);
}
