/* Notices a file that is replaced while it is in use, as by a rebuild during a run. */
#ifndef LISTBENCH_UNCHANGED_H
#define LISTBENCH_UNCHANGED_H

#include "base/error.h"

/* Whether the file is as it was when this was first asked about it. */
bool file_unchanged(const char *path, GError **error);

#endif
