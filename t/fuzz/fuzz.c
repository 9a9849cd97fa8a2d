/* What the libFuzzer targets share. */

#include "fuzz.h"

#include "diff/content.h"
#include "move/set.h"
#include "rewrite/write.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct arena arena = { 0 };
	struct error err = { .arena = &arena };
	struct str input = { size ? (const char *)data : "", size };

	fuzz(&arena, input, &err);
	error_locate(&err, "input", input);
	arena_release(&arena);
	return 0;
}

#define RESOURCE(module, name, instances)                                 \
	"{\"module\":\"" module "\",\"mode\":\"managed\",\"type\":\"t\"," \
	"\"name\":\"" name "\",\"provider\":\"module.m.provider.p\","     \
	"\"instances\":[" instances "]}"
#define INSTANCE(key, id, needs)                                      \
	"{\"index_key\":" key ",\"attributes\":{\"id\":\"" id "\","   \
	"\"name\":\"N-" id "\",\"tags\":{\"Name\":\"\\\"${" id "\"}," \
	"\"peer\":\"i0\",\"list\":[1.5e3],\"password\":\"x\"},"       \
	"\"dependencies\":[\"" needs "\"],\"depends_on\":[\"" needs "\"]}"

const struct state *sample_state(struct arena *arena)
{
	/* clang-format off */
	static const char text[] =
		"{\"version\":4,\"serial\":1,\"resources\":["
		RESOURCE("", "a", INSTANCE("0", "i0", "t.b") ","
				  INSTANCE("1", "i1", "t.b")) ","
		RESOURCE("", "b", INSTANCE("null", "i2", "module.m.t.a")) ","
		RESOURCE("module.m[0]", "a", INSTANCE("\"k\"", "i3", "t.c")) ","
		RESOURCE("module.m[1].module.n", "c", INSTANCE("0", "i4", "t.a"))
		"]}";
	/* clang-format on */
	struct state *state = NEW(arena, struct state, 1);

	REQUIRE(state_read(arena, str_from(text), NULL, state,
			   &(struct error){ .arena = arena }) == 0);
	return state;
}

void apply_and_check(struct moves *moves, struct error *err)
{
	struct arena *arena = moves->arena;
	const struct state *before = moves->state;
	struct rope rope = { .arena = arena };
	struct known_secrets secrets = { 0 };
	struct relocation relocation;
	struct state after;

	if (moves_settle(moves, &relocation, err) < 0 ||
	    !relocation_changes(&relocation) ||
	    state_write(&relocation, (struct write_options){ 0 }, &rope, err) <
		    0)
		return;
	REQUIRE(state_read(arena, rope_join(arena, &rope), NULL, &after, err) ==
		0);
	REQUIRE(after.instance_count + relocation.forgotten ==
		before->instance_count);
	for (size_t i = 0; i < before->instance_count; i++) {
		struct addr to = relocated(&relocation, &before->instances[i]);
		const struct instance *there = state_find_instance(&after, &to);
		struct comparison c = { .arena = arena,
					.scratch = arena,
					.secrets = &secrets };

		if (relocation.is_forgotten[i])
			continue;
		REQUIRE(there);
		content_compare(&c, &before->instances[i], there);
		REQUIRE(!c.found.count);
	}
}
