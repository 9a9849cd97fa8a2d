/* Reads an input into memory, and converts it to UTF-8. */

#include "base/input.h"

#include "base/bounds.h"
#include "base/task.h"
#include "base/unicode.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#define MAX_READ ((size_t)1 << 30) /* some systems refuse more at once */

static int too_large(const char *name, struct error *err)
{
	return error_at(err, NULL,
			"%s: larger than the limit of 2 GiB; split the state",
			name);
}

/* The bytes read so far, in a block that may move as it grows. */
struct block {
	char *ptr;
	size_t len, capacity;
};

static void reserve(struct arena *arena, struct block *block, size_t capacity)
{
	capacity = capacity <= MAX_INPUT_BYTES ? capacity : MAX_INPUT_BYTES + 1;
	block->ptr = arena_grow(arena, block->ptr, block->capacity, capacity);
	block->capacity = capacity;
	ask_for_large_pages(block->ptr, capacity);
}

/* A range of a file for one thread to read; `done` bytes are read so far. */
struct stretch {
	int fd;
	char *ptr;
	size_t offset, len, done;
};

static void *read_stretch(void *context)
{
	struct stretch *s = context;

	while (s->done < s->len) {
		ssize_t got = pread(s->fd, s->ptr + s->done, s->len - s->done,
				    (off_t)(s->offset + s->done));

		if (got <= 0)
			break;
		s->done += (size_t)got;
	}
	return NULL;
}

/*
 * Read a large file with two threads, half each. On any failure `data->len`
 * stays 0, and the caller's ordinary read loop starts over and reports it.
 */
static void read_both_halves(int fd, struct block *data, size_t size)
{
	struct stretch first = { fd, data->ptr, 0, size / 2, 0 };
	struct stretch second = { fd, data->ptr + first.len, first.len,
				  size - first.len, 0 };
	struct task task;

	if (size < WORTH_A_TASK || lseek(fd, 0, SEEK_CUR) != 0)
		return;
	if (!task_start(&task, read_stretch, &second))
		return;
	read_stretch(&first);
	task_wait(&task);
	if (first.done + second.done != size)
		return;
	if (lseek(fd, (off_t)size, SEEK_SET) >= 0)
		data->len = size;
}

int input_read(struct arena *arena, int fd, const char *name,
	       struct input *input, struct error *err)
{
	struct block data = { 0 };
	struct stat info;
	ssize_t got;

	if (fstat(fd, &info) == 0 && S_ISREG(info.st_mode)) {
		if ((uintmax_t)info.st_size > MAX_INPUT_BYTES)
			return too_large(name, err);
		reserve(arena, &data, (size_t)info.st_size + 1);
		read_both_halves(fd, &data, (size_t)info.st_size);
	}
#ifdef F_SETPIPE_SZ
	fcntl(fd, F_SETPIPE_SZ, 1 << 20); /* fewer turns with the writer */
#endif

	do {
		size_t room;

		if (data.len == data.capacity)
			reserve(arena, &data,
				data.len < 65536 ? 65536 : 2 * data.len);
		room = data.capacity - data.len;
		got = read(fd, data.ptr + data.len,
			   room < MAX_READ ? room : MAX_READ);
		if (got > 0)
			data.len += (size_t)got;
		else if (got < 0 && errno == EAGAIN)
			poll(&(struct pollfd){ fd, POLLIN, 0 }, 1, -1);
		else if (got < 0 && errno != EINTR)
			return error_at(err, NULL, "cannot read %s: %s", name,
					strerror(errno));
		if (data.len > MAX_INPUT_BYTES)
			return too_large(name, err);
	} while (got);
	*input =
		(struct input){ .name = name, .bytes = { data.ptr, data.len } };
	return input_decode(arena, input, err);
}

/* If `bytes` are a known binary format, its description and the remedy. */
static const char *binary_format(struct str bytes)
{
	if (str_starts(bytes, STR("\x1f\x8b")))
		return "compressed with gzip; pipe it through 'gzip -dc'";
	if (str_starts(bytes, STR("PK\3\4")))
		return "a binary plan (a zip file); 'terraform show -json "
		       "PLANFILE' turns it into JSON, and 'terraform state "
		       "pull' gives the state";
	if (str_starts(bytes, STR("tfplan")))
		return "a binary plan of Terraform 0.11; plan with 0.12 or "
		       "later and use 'terraform show -json PLANFILE'";
	if (str_starts(bytes, STR("tfstate\0")) ||
	    str_starts(bytes, STR("tfstate\1")))
		return "a binary state of Terraform 0.1; upgrade it with "
		       "'terraform refresh' of 0.6, then of 0.11";
	if (str_starts(bytes, STR("\xff\xfe\0\0")) ||
	    str_starts(bytes, STR("\0\0")))
		return "UTF-32 or binary data; convert text with 'iconv -f "
		       "UTF-32 -t UTF-8'";
	return NULL;
}

static int32_t utf16_unit(const char *at, bool big)
{
	return (unsigned char)at[!big] << 8 | (unsigned char)at[big];
}

/*
 * UTF-16 as UTF-8; absent if it is not valid. iconv() would load a shared object,
 * which a static program may not find.
 */
static struct str to_utf8(struct arena *arena, struct str bytes, bool big)
{
	struct buf text = { .arena = arena };

	if (bytes.len % 2)
		return NO_STR;
	buf_reserve(&text, bytes.len / 2 + 4);
	for (size_t i = 0; i < bytes.len; i += 2) {
		int32_t code = utf16_unit(bytes.ptr + i, big);

		if (code >= 0xd800 && code < 0xe000) {
			int32_t low;

			i += 2;
			low = i < bytes.len ? utf16_unit(bytes.ptr + i, big)
					    : 0;
			if (code >= 0xdc00 || low < 0xdc00 || low >= 0xe000)
				return NO_STR;
			code = 0x10000 + ((code - 0xd800) << 10) + low - 0xdc00;
		}
		unicode_add(&text, code);
	}
	return buf_str(&text);
}

int input_decode(struct arena *arena, struct input *input, struct error *err)
{
	struct str text = input->bytes;
	const char *format = binary_format(text);
	/* Our inputs start with ASCII, so a zero byte also shows UTF-16. */
	bool big = text.len > 1 &&
		   (!text.ptr[0] || str_starts(text, STR("\xfe\xff")));
	bool little = text.len > 1 &&
		      (!text.ptr[1] || str_starts(text, STR("\xff\xfe")));

	if (format)
		return error_at(err, NULL, "%s: this is %s", input->name,
				format);
	if (big || little) {
		text = to_utf8(arena, text, big);
		if (!text.ptr)
			return error_at(err, NULL,
					"%s: this is broken or truncated "
					"UTF-16; save it again, as UTF-8",
					input->name);

		if (text.len > MAX_INPUT_BYTES)
			return too_large(input->name, err);
	}
	if (str_starts(text, STR("\xef\xbb\xbf")))
		text = str_skip(text, 3);
	input->text = text;
	return 0;
}
