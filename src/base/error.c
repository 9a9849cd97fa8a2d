/* Collects errors and warnings, and adds their positions in the input. */

#include "base/error.h"

#include "base/unicode.h"

PRINTF_LIKE(4, 0)
static void add(struct arena *arena, struct messages *messages, const char *at,
		const char *format, va_list args)
{
	struct buf text = { .arena = arena };

	if (messages->count < MESSAGES_KEPT) {
		buf_vprintf(&text, format, args);
		messages->kept[messages->count] =
			(struct message){ buf_cstr(&text), at };
	}
	messages->count++;
}

int error_at(struct error *err, const char *at, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	add(err->arena, &err->errors, at, format, args);
	va_end(args);
	err->fault = FAULT_INPUT;
	return -1;
}

int error_refuse(struct error *err, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	add(err->arena, &err->errors, NULL, format, args);
	va_end(args);
	if (err->fault == FAULT_NONE)
		err->fault = FAULT_REFUSED;
	return -1;
}

void error_warn(struct error *err, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	add(err->arena, &err->warnings, NULL, format, args);
	va_end(args);
}

int error_take(struct error *err, const struct error *other, bool as_refusal)
{
	for (size_t i = 0; i < other->errors.count && i < MESSAGES_KEPT; i++)
		error_refuse(err, "%s", other->errors.kept[i].text);
	if (other->fault == FAULT_INPUT && !as_refusal)
		err->fault = FAULT_INPUT;
	if (!err->hint)
		err->hint = other->hint;
	return error_status(other);
}

int error_prefix(struct error *err, const char *at, const char *context)
{
	if (err->errors.count <= MESSAGES_KEPT) {
		struct message *last = &err->errors.kept[err->errors.count - 1];

		last->text =
			arena_printf(err->arena, "%s: %s", context, last->text);
		last->at = at;
	}
	return -1;
}

static bool points_into(const char *at, struct str text)
{
	return at && (uintptr_t)at - (uintptr_t)text.ptr <= text.len;
}

void text_position(struct str text, const char *at, size_t *line,
		   size_t *column)
{
	struct str rest = str_between(text.ptr, at), last;

	*line = 0;
	do {
		last = str_cut(&rest, '\n');
		++*line;
	} while (rest.ptr);
	*column = unicode_length(last) + 1;
}

void error_locate(struct error *err, const char *name, struct str text)
{
	for (size_t i = 0; i < err->errors.count && i < MESSAGES_KEPT; i++) {
		struct message *message = &err->errors.kept[i];
		size_t line, column;

		if (!points_into(message->at, text))
			continue;
		text_position(text, message->at, &line, &column);
		message->text =
			arena_printf(err->arena, "%s: line %zu, column %zu: %s",
				     name, line, column, message->text);
		message->at = NULL;
	}
}

int error_in_argument(struct error *err, const char *name, struct str argument)
{
	for (size_t i = 0; i < err->errors.count && i < MESSAGES_KEPT; i++) {
		struct message *message = &err->errors.kept[i];
		struct str shown = argument;

		if (!points_into(message->at, argument))
			continue;
		if (shown.len > 200)
			shown.len = 200;
		message->text = arena_printf(
			err->arena, "%s '%.*s%s', column %zu: %s", name,
			STR_ARG(shown), shown.len < argument.len ? "..." : "",
			unicode_length(str_between(argument.ptr, message->at)) +
				1,
			message->text);
		message->at = NULL;
	}
	return -1;
}
