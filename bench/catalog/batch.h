/* Modules to be made together. */
#ifndef LISTBENCH_BATCH_H
#define LISTBENCH_BATCH_H

#include "catalog/compile.h"

typedef struct batch batch;

batch *batch_new(void);
void batch_free(batch *pending);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(batch, batch_free)

/* The path that the module will have, in this process's scratch folder. One that is there already
 * is not made again. */
char *batch_add(batch *pending, const module_source *source, GError **error);

/* Uses every processor at hand. The compiler's messages, and progress, go to standard error. */
bool batch_run(batch *pending, GError **error);

/* Whether every module that this process has made would still be made from the same text. If a file
 * was saved meanwhile, two modules of one strategy may hold two versions of it. */
bool batch_sources_unchanged(GError **error);

#endif
