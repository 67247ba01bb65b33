/* Carries out a trace on one strategy, and holds each answer against the trace's. */
#ifndef LISTBENCH_REPLAY_H
#define LISTBENCH_REPLAY_H

#include "input/trace.h"
#include "module/module.h"

/* Prints the id of each popped record or, with `show`, each operation and the storage after it.
 * The strategy offers all that this needs. A wrong answer, a crash or a hang is an error. */
bool replay_trace(const trace *script, const list_module *module, const char *name, bool show,
                  GError **error);

#endif
