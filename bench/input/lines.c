#include "input/lines.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BUFFER_BYTES = 4 * LINES_MAX_BYTES };

static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";

lines *lines_open(const char *path, GError **error) {
    bool piped = strcmp(path, "-") == 0;
    const char *name = piped ? "standard input" : path;
    int fd = piped ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0) {
        (void)bad_input(error, "cannot read %s: %s", name, g_strerror(errno));
        return NULL;
    }
    lines *in = g_new0(lines, 1);
    in->name = name;
    in->fd = fd;
    in->can_reopen = !piped && g_file_test(path, G_FILE_TEST_IS_REGULAR);
    in->ahead = g_ptr_array_new_with_free_func(g_free);
    in->buffer_offset = lseek(fd, 0, SEEK_CUR);
    in->stream = gzdopen(fd, "r");
    in->sum = g_checksum_new(G_CHECKSUM_SHA256);
    in->buffer = g_malloc(BUFFER_BYTES + 1);
    in->buffer[0] = '\0';
    return in;
}

void lines_close(lines *in) {
    gzclose(in->stream);
    g_ptr_array_unref(in->ahead);
    g_checksum_free(in->sum);
    g_free(in->buffer);
    g_free(in);
}

/* Reads more, behind what is not used yet. The buffer always ends with a zero byte. */
static bool refill(lines *in, GError **error) {
    in->buffer_offset += (off_t)in->next;
    in->end -= in->next;
    memmove(in->buffer, in->buffer + in->next, in->end);
    in->next = 0;
    char *room = in->buffer + in->end;
    int cause = Z_OK;
    const int got = gzread(in->stream, room, (unsigned)(BUFFER_BYTES - in->end));
    gzerror(in->stream, &cause);
    if (got < 0 || cause != Z_OK)
        return bad_input(error, "cannot read %s: %s", in->name,
                         cause == Z_ERRNO ? g_strerror(errno)
                                          : "it is gzipped, and damaged or cut short");
    g_checksum_update(in->sum, (const guchar *)room, got);
    in->drained = got == 0;
    in->end += (size_t)got;
    in->buffer[in->end] = '\0';
    return true;
}

/* Finds the length of the next line. It stops at a zero byte, and soon after the limit. */
static bool find_line_end(lines *in, GError **error) {
    for (;;) {
        if (in->after_cr && in->next < in->end) {
            in->next += in->buffer[in->next] == '\n';
            in->after_cr = false;
        }
        in->length = strcspn(in->buffer + in->next, "\r\n");
        if (in->next + in->length < in->end || in->drained || in->length > LINES_MAX_BYTES)
            return true;
        if (!refill(in, error))
            return false;
    }
}

static bool read_line(lines *in, GError **error) {
    if (!find_line_end(in, error) || in->next == in->end)
        return false;
    in->number = ++in->lines_read;
    in->text = in->buffer + in->next;
    if (in->length > LINES_MAX_BYTES)
        return bad_input(error, "%s:%zu: the line is longer than the limit of 64 KiB", in->name,
                         in->number);
    in->next += in->length;
    bool ended = in->next < in->end;
    char ending = in->text[in->length];
    if (ended && ending == '\0')
        return bad_input(error,
                         "%s:%zu: this is not UTF-8 text: it has a zero byte, as UTF-16, workbooks "
                         "and archives do; save the file as CSV in UTF-8",
                         in->name, in->number);
    if (!g_utf8_validate_len(in->text, in->length, NULL))
        return bad_input(error, "%s:%zu: this is not UTF-8 text; save the file as CSV in UTF-8",
                         in->name, in->number);
    in->next += ended;
    in->after_cr = ending == '\r';
    in->text[in->length] = '\0';
    if (in->number == 1 && g_str_has_prefix(in->text, BYTE_ORDER_MARK)) {
        in->text += strlen(BYTE_ORDER_MARK);
        in->length -= strlen(BYTE_ORDER_MARK);
    }
    return true;
}

bool lines_next(lines *in, GError **error) {
    if (in->given == in->ahead->len)
        return read_line(in, error);
    line_ahead *line = in->ahead->pdata[in->given++];
    in->number = line->number;
    in->text = line->text;
    in->length = strlen(line->text);
    return true;
}

const line_ahead *lines_ahead(lines *in, size_t index, GError **error) {
    while (in->given + index >= in->ahead->len) {
        if (!read_line(in, error))
            return NULL;
        if (strspn(in->text, " \t") == in->length)
            continue;
        line_ahead *line = g_malloc(sizeof *line + in->length + 1);
        line->number = in->number;
        line->offset = in->buffer_offset + (in->text - in->buffer);
        memcpy(line->text, in->text, in->length + 1);
        g_ptr_array_add(in->ahead, line);
    }
    return in->ahead->pdata[in->given + index];
}

void lines_skip(lines *in, size_t count) {
    in->given += count;
}

bool lines_exceed(const lines *in, size_t most, const char *marker) {
    struct stat file;
    if (fstat(in->fd, &file) != 0 || !S_ISREG(file.st_mode) || (size_t)file.st_size / 2 < most ||
        !gzdirect(in->stream))
        return false;
    off_t at = in->given < in->ahead->len ? ((line_ahead *)in->ahead->pdata[in->given])->offset
                                          : in->buffer_offset + (off_t)in->next;

    g_autofree char *block = g_malloc(BUFFER_BYTES);
    size_t rows = 0, matched = 0, allowed = most + (marker != NULL);
    bool quoted = false, counted = false;
    for (ssize_t got; rows <= allowed && (got = pread(in->fd, block, BUFFER_BYTES, at)) > 0;
         at += got)
        for (ssize_t i = 0; i < got; i++) {
            if (marker && marker[matched])
                matched = (block[i] | 0x20) == marker[matched] ? matched + 1 : 0;
            if (g_ascii_isalnum(block[i])) {
                rows += !counted;
                counted = true;
            } else if (block[i] == '"') {
                quoted = !quoted;
            } else if (!quoted && (block[i] == '\n' || block[i] == '\r')) {
                counted = false;
            }
        }
    return rows > (marker && marker[matched] ? most : allowed);
}

char *lines_sha256(const lines *in, const char *suffix) {
    g_checksum_update(in->sum, (const guchar *)suffix, -1);
    return g_strdup(g_checksum_get_string(in->sum));
}
