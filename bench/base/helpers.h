/* The programs that listbench starts, such as listbench-worker. What passes between them and
 * listbench lies as it does in memory, so all must be built from the same source. */
#ifndef LISTBENCH_HELPERS_H
#define LISTBENCH_HELPERS_H

#include "base/error.h"

/* A hash of that source, which the build works out and links into each program. */
extern const char SOURCE_STAMP[];

/* The path of listbench-`name`. One from another source is an error. */
char *helper_path(const char *name, GError **error);

#endif
