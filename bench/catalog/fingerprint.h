/* Tells one build of some code from another, by all that was compiled and linked into it. */
#ifndef LISTBENCH_FINGERPRINT_H
#define LISTBENCH_FINGERPRINT_H

#include "base/error.h"

/* A SHA-256 of programs or modules, and of every shared library that they load. `binaries` ends
 * with NULL. */
char *fingerprint_of(const char *const *binaries, GError **error);

/* Whether a binary and its libraries are as they were when this process first looked at them. */
bool binary_unchanged(const char *binary, GError **error);

#endif
