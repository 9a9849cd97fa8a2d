/* Compares, prints and builds addresses. */

#include "addr/addr.h"

#include "base/unicode.h"
#include "base/vec.h"

const struct module root_module = { .text = { "", 0 } };

static const char *const mode_names[] = { "module", "data", "ephemeral",
					  "managed" };

const char *mode_name(enum mode mode)
{
	return mode_names[mode];
}

enum mode mode_from_name(struct str name)
{
	enum mode mode = MODE_MANAGED;

	while (mode != MODE_MODULE && !str_is(name, mode_names[mode]))
		mode--;
	return mode;
}

int key_compare(struct key a, struct key b)
{
	if (a.kind != b.kind)
		return ORDER(a.kind, b.kind);
	if (a.kind == KEY_STRING)
		return str_compare(a.text, b.text);
	return a.kind == KEY_INT ? ORDER(a.index, b.index) : 0;
}

int module_compare(const struct module *a, const struct module *b)
{
	int order = ORDER(a->depth, b->depth);

	for (size_t i = 0; a != b && !order && i < a->depth; i++) {
		order = str_compare(a->steps[i].name, b->steps[i].name);
		if (!order)
			order = key_compare(a->steps[i].key, b->steps[i].key);
	}
	return order;
}

int addr_compare_resource(const struct addr *a, const struct addr *b)
{
	int order = module_compare(a->module, b->module);

	if (!order)
		order = ORDER(a->mode, b->mode);
	if (!order)
		order = str_compare(a->type, b->type);
	return order ? order : str_compare(a->name, b->name);
}

int addr_compare(const struct addr *a, const struct addr *b)
{
	int order = addr_compare_resource(a, b);

	if (!order)
		order = key_compare(a->key, b->key);
	return order ? order : ORDER(b->whole, a->whole);
}

static bool is_plain_byte(int c)
{
	return c >= ' ' && c < 0x7f && c != '"' && c != '\\' && c != '$' &&
	       c != '%';
}

/* Besides the backslash escapes, ${ is written as $${ and %{ as %%{. */
void hcl_quote(struct buf *out, struct str text)
{
	static const char special[] = "\"\\\n\r\t", letters[] = "\"\\nrt";
	struct cursor c = cursor_on(text);

	buf_putc(out, '"');
	for (;;) {
		const char *start, *escaped;

		buf_add(out, consume_while(&c, is_plain_byte));
		if (c.at == c.end)
			break;
		start = c.at;
		unicode_next(&c);
		escaped = *start ? strchr(special, *start) : NULL;
		if (escaped) {
			buf_putc(out, '\\');
			buf_putc(out, letters[escaped - special]);
			continue;
		}
		if ((*start == '$' || *start == '%') && peek(&c) == '{')
			buf_putc(out, *start);
		unicode_add_visible(out, str_between(start, c.at));
	}
	buf_putc(out, '"');
}

void key_format(struct buf *out, struct key key)
{
	if (key.kind == KEY_NONE)
		return;
	buf_putc(out, '[');
	if (key.kind == KEY_INT)
		buf_add_int(out, key.index);
	else if (key.kind == KEY_STRING)
		hcl_quote(out, key.text);
	else
		buf_putc(out, '*');
	buf_putc(out, ']');
}

static void format_steps(struct buf *out, const struct step *steps,
			 size_t depth, bool keys)
{
	for (size_t i = 0; i < depth; i++) {
		buf_puts(out, i ? ".module." : "module.");
		buf_add(out, steps[i].name);
		if (keys)
			key_format(out, steps[i].key);
	}
}

static void format_resource(struct buf *out, const struct addr *addr)
{
	if (addr->mode == MODE_MODULE)
		return;
	if (addr->module->depth)
		buf_putc(out, '.');
	if (addr->mode != MODE_MANAGED) {
		buf_puts(out, mode_name(addr->mode));
		buf_putc(out, '.');
	}
	buf_add(out, addr->type);
	buf_putc(out, '.');
	buf_add(out, addr->name);
}

void addr_format(struct buf *out, const struct addr *addr)
{
	buf_add(out, addr->module->text);
	format_resource(out, addr);
	key_format(out, addr->key);
}

void addr_format_config(struct buf *out, const struct addr *addr)
{
	format_steps(out, addr->module->steps, addr->module->depth, false);
	format_resource(out, addr);
}

struct str module_call_name(struct buf *out, const struct module *module,
			    size_t depth)
{
	out->len = 0;
	format_steps(out, module->steps, depth, false);
	return buf_str(out);
}

const char *addr_text(struct arena *arena, const struct addr *addr)
{
	struct buf text = { .arena = arena };

	addr_format(&text, addr);
	return buf_cstr(&text);
}

const struct module *module_make(struct arena *arena, const struct step *steps,
				 size_t depth)
{
	struct buf text = { .arena = arena };
	struct module *module;

	if (!depth)
		return &root_module;
	format_steps(&text, steps, depth, true);
	module = NEW(arena, struct module, 1);
	*module = (struct module){ steps, depth, buf_str(&text) };
	return module;
}

const struct module *module_prefix(struct arena *arena,
				   const struct module *module, size_t depth)
{
	return depth == module->depth
		       ? module
		       : module_make(arena, module->steps, depth);
}

const struct module *module_join(struct arena *arena, const struct module *head,
				 const struct module *tail, size_t skip)
{
	size_t depth = head->depth + tail->depth - skip;
	struct step *steps;

	if (skip == tail->depth)
		return head;
	steps = NEW(arena, struct step, depth);
	for (size_t i = 0; i < depth; i++)
		steps[i] =
			i < head->depth ? head->steps[i] : tail->steps[skip++];
	return module_make(arena, steps, depth);
}

size_t module_shared_names(const struct module *a, const struct module *b)
{
	size_t n = 0;

	while (n < a->depth && n < b->depth &&
	       str_equal(a->steps[n].name, b->steps[n].name))
		n++;
	return n;
}

size_t module_shared_steps(const struct module *a, const struct module *b)
{
	size_t n = 0, names = module_shared_names(a, b);

	while (n < names && key_equal(a->steps[n].key, b->steps[n].key))
		n++;
	return n;
}

struct key addr_last_key(const struct addr *addr)
{
	const struct module *module = addr->module;

	if (addr->mode == MODE_MODULE && module->depth)
		return module->steps[module->depth - 1].key;
	return addr->key;
}

struct addr addr_with_last_key(struct arena *arena, const struct addr *addr,
			       struct key key)
{
	const struct module *module = addr->module;
	struct addr result = *addr;
	struct step *steps;

	if (addr->mode != MODE_MODULE) {
		result.key = key;
		result.whole = false;
		return result;
	}
	steps = arena_copy(arena, module->steps,
			   module->depth * sizeof(*steps));
	steps[module->depth - 1].key = key;
	return addr_of_module(module_make(arena, steps, module->depth));
}

struct addr addr_whole(struct arena *arena, const struct addr *addr)
{
	struct addr whole = addr_with_last_key(arena, addr, NO_KEY);

	whole.whole = true;
	return whole;
}

struct addr addr_enclosing(struct arena *arena, const struct addr *addr)
{
	size_t depth = addr->module->depth - (addr->mode == MODE_MODULE);

	if (!addr->whole)
		return addr_whole(arena, addr);
	return addr_of_module(module_prefix(arena, addr->module, depth));
}

struct key key_copy(struct arena *arena, struct key key)
{
	return key.kind == KEY_STRING ? STRING_KEY(str_copy(arena, key.text))
				      : key;
}

struct addr addr_copy(struct arena *arena, struct addr addr,
		      const struct addr *kept)
{
	const struct module *module = addr.module;
	struct step *steps;

	addr.type = str_equal(addr.type, kept->type)
			    ? kept->type
			    : str_copy(arena, addr.type);
	addr.name = str_equal(addr.name, kept->name)
			    ? kept->name
			    : str_copy(arena, addr.name);
	addr.key = key_copy(arena, addr.key);
	addr.module = kept->module;
	if (module_equal(module, kept->module))
		return addr;
	steps = NEW(arena, struct step, module->depth);
	for (size_t i = 0; i < module->depth; i++)
		steps[i] =
			(struct step){ str_copy(arena, module->steps[i].name),
				       key_copy(arena, module->steps[i].key) };
	addr.module = module_make(arena, steps, module->depth);
	return addr;
}

const char *addr_block_text(struct arena *arena, const struct addr *addr)
{
	struct buf text = { .arena = arena };

	addr_format_config(&text, addr);
	return buf_cstr(&text);
}
