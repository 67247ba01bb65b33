/* A user's file as numbered lines of UTF-8 text, gzipped or not. A line ends with LF, CRLF or CR.
 */
#ifndef LISTBENCH_LINES_H
#define LISTBENCH_LINES_H

#include <sys/types.h>
#include <zlib.h>

#include "base/error.h"

enum { LINES_MAX_BYTES = 64 * 1024 };

/* A line that has been read ahead. */
typedef struct {
    size_t number;
    off_t offset; /* in the file */
    char text[];
} line_ahead;

typedef struct {
    const char *name; /* for messages */
    size_t number;    /* of the current line, from 1 */
    char *text;       /* the current line, without its ending */
    size_t length;
    bool can_reopen; /* it is a regular file with a path */

    GPtrArray *ahead; /* of line_ahead */
    size_t given;     /* how many of those have been given or skipped */
    size_t lines_read;
    off_t buffer_offset;
    int fd;
    gzFile stream; /* owns fd */
    GChecksum *sum;
    char *buffer;
    size_t next, end; /* the part of the buffer that is not used yet */
    bool after_cr, drained;
} lines;

/* `path` may be "-", and must outlive the result. */
lines *lines_open(const char *path, GError **error);
void lines_close(lines *in);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lines, lines_close)

/* False at the end of the file, and on an error. */
bool lines_next(lines *in, GError **error);

/* Looks at a line that is still to come, counting from 0. Blank lines that it meets are dropped.
 * NULL at the end of the file, and on an error. */
const line_ahead *lines_ahead(lines *in, size_t index, GError **error);

/* Drops lines that have been looked at. */
void lines_skip(lines *in, size_t count);

/* Whether more than `most` CSV rows with a letter or a digit are still to come. One more is
 * allowed if the lower-case word `marker`, which may be NULL, is among them in any case. It looks
 * ahead much faster than rows can be read, and says no for a pipe or a gzipped file, where it
 * cannot. */
bool lines_exceed(const lines *in, size_t most, const char *marker);

/* Of the whole text, once it is read, and then of `suffix`. The caller frees it. */
char *lines_sha256(const lines *in, const char *suffix);

#endif
