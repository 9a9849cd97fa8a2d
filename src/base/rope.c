/* Collects spans of output, and writes them with writev(2). */

#include "base/rope.h"

#include "base/buf.h"

#include <errno.h>
#include <poll.h>
#include <sys/uio.h>

#define BATCH_PIECES 1024
#define BATCH_BYTES ((size_t)1 << 24)

void rope_add(struct rope *rope, struct str piece)
{
	size_t count = rope->pieces.count;

	if (!piece.len)
		return;
	if (count && str_end(rope->pieces.items[count - 1]) == piece.ptr)
		rope->pieces.items[count - 1].len += piece.len;
	else
		VEC_ADD(rope->arena, rope->pieces, piece);
}

struct str rope_join(struct arena *arena, const struct rope *rope)
{
	struct buf text = { .arena = arena };

	VEC_EACH (struct str piece, rope->pieces)
		buf_add(&text, piece);
	return buf_str(&text);
}

/*
 * One writev(2) of the pieces from `piece` on. The first `skipped` bytes are
 * written already.
 */
static ssize_t write_batch(int fd, const struct str *piece,
			   const struct str *end, size_t skipped)
{
	struct iovec batch[BATCH_PIECES];
	size_t room = BATCH_BYTES;
	int count = 0;

	for (; piece < end && count < BATCH_PIECES && room; piece++) {
		size_t len = piece->len - skipped;

		len = len < room ? len : room;
		batch[count++] =
			(struct iovec){ (void *)(piece->ptr + skipped), len };
		room -= len;
		skipped = 0;
	}
	return writev(fd, batch, count);
}

int rope_write(const struct rope *rope, int fd)
{
	const struct str *pieces = rope->pieces.items;
	size_t count = rope->pieces.count, done = 0;

	for (size_t i = 0; i < count;) {
		ssize_t written =
			write_batch(fd, pieces + i, pieces + count, done);

		if (written < 0 && errno == EAGAIN)
			poll(&(struct pollfd){ fd, POLLOUT, 0 }, 1, -1);
		else if (written < 0 && errno != EINTR)
			return -1;
		if (written > 0)
			done += (size_t)written;
		for (; i < count && done >= pieces[i].len; i++)
			done -= pieces[i].len;
	}
	return 0;
}
