/* Makes one module. Each source is preprocessed, and that very text is compiled, unless the cache
 * has its object. The link is always done afresh. So no file that a compiler or a linker reads has
 * to be tracked. These functions may be called from several threads. */
#ifndef LISTBENCH_BUILD_H
#define LISTBENCH_BUILD_H

#include "catalog/compile.h"

/* Writes the module to `output`, and gives a hash of its sources' texts; NULL if it fails. `units`
 * are those of compile_units. The compiler's complaints are added to `messages`. */
char *build_module(const GArray *units, const char *output, GString *messages);

/* The same hash, of the texts as they are now. */
char *build_text_hash(const GArray *units);

#endif
