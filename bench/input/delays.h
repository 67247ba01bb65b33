/* A user's delays for the hold model: one number a line. */
#ifndef LISTBENCH_DELAYS_H
#define LISTBENCH_DELAYS_H

#include "input/columns.h"

typedef struct {
    double *values; /* finite and not negative */
    size_t count;   /* at least 1 */
    double longest;
    unsigned barred_traits; /* LIST_WHOLE_KEYS, unless every delay is a whole number up to 2^53 */
    char *sha256;           /* of the file's text, and of any choice of columns */
} delays;

/* `path` may be "-", and `columns` NULL. An error names the file, the line and the cause. */
delays *delays_load(const char *path, const column_choices *columns, GError **error);
void delays_free(delays *loaded);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(delays, delays_free)

#endif
