/* A user's delays for the hold model: one number a line. */
#ifndef LISTBENCH_DELAYS_H
#define LISTBENCH_DELAYS_H

#include "base/error.h"

typedef struct {
    double *values; /* finite and not negative */
    size_t count;   /* at least 1 */
    char *sha256;   /* of the file's bytes */
} delays;

/* `path` may be "-". An error names the file, the line and the cause. */
delays *delays_read(const char *path, GError **error);
void delays_free(delays *it);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(delays, delays_free)

#endif
