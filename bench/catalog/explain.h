/* Says why a header did not compile, where the compiler's own messages cannot. */
#ifndef LISTBENCH_EXPLAIN_H
#define LISTBENCH_EXPLAIN_H

#include "base/error.h"

/* `expanded` is the header after the preprocessor, or NULL if that failed. Sets `error`, and is
 * false. */
bool explain_compile_failure(const char *header, const char *prefix, const char *expanded,
                             GError **error);

#endif
