#include "config/tfvars.h"

#include "base/file.h"
#include "hcl/syntax.h"
#include "json/tree.h"

void tfvars_add_names(struct arena *arena, const char *path, struct map *names)
{
	struct error unused = { .arena = arena };
	struct str text = file_text(arena, path);

	if (!text.len)
		return;
	if (str_ends(str_from(path), STR(".json"))) {
		for (const struct json *m =
			     json_first(json_parse(arena, text, &unused));
		     m; m = m->next)
			map_add(names, m->name);
		return;
	}
	for (const struct hcl *item =
		     hcl_child(hcl_parse(arena, path, text, NULL, &unused), 0);
	     item; item = item->next)
		map_add(names, item->name);
}

bool tfvars_is_automatic(const char *name)
{
	static const char *const endings[] = { ".auto.tfvars",
					       ".auto.tfvars.json", NULL };

	return path_ends(name, endings) || !strcmp(name, "terraform.tfvars") ||
	       !strcmp(name, "terraform.tfvars.json");
}
