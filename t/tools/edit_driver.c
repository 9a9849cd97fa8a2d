/*
 * Makes the edits that its arguments name, writes their patch, and saves them:
 * replace FILE START END TEXT, append FILE TEXT, and delete FILE.
 */

#include "base/file.h"
#include "edit/patch.h"
#include "edit/save.h"

#include <stdio.h>
#include <stdlib.h>

static char **take_edit(struct edits *edits, char **words)
{
	struct input file = { .name = words[1] };

	file_read(edits->arena, file.name, &file,
		  &(struct error){ .arena = edits->arena });
	if (!strcmp(words[0], "delete")) {
		edits_delete(edits, &file);
		return words + 2;
	}
	if (!strcmp(words[0], "append")) {
		edits_append(edits, &file, str_from(words[2]));
		return words + 3;
	}
	edits_replace(edits, &file,
		      str_between(file.bytes.ptr + strtoul(words[2], NULL, 10),
				  file.bytes.ptr + strtoul(words[3], NULL, 10)),
		      str_from(words[4]));
	return words + 5;
}

int main(int argc, char **argv)
{
	static struct arena arena;
	struct edits edits = { .arena = &arena };
	struct error err = { .arena = &arena };
	struct buf patch = { .arena = &arena };
	struct journal journal;

	for (char **words = argv + 1; words < argv + argc;)
		words = take_edit(&edits, words);
	if (edits_settle(&edits, &err) < 0 ||
	    save_begin(&journal, &edits, &err) < 0 ||
	    save_commit(&journal, &err) < 0) {
		fprintf(stderr, "%s\n", err.errors.kept[0].text);
		return (int)err.fault;
	}
	patch_write(&patch, &edits, path_real(&arena, "."));
	return fputs(buf_cstr(&patch), stdout) < 0;
}
