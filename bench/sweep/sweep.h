/* Carries out a plan, or the rest of one. */
#ifndef LISTBENCH_SWEEP_H
#define LISTBENCH_SWEEP_H

#include "data/store.h"
#include "sweep/materials.h"

/* Refuses a plan that needs a tool which is missing. */
bool sweep_check_tools(const run *it, GError **error);

/* Returns false if the run could not be completed. Either way it is left analysed. */
bool sweep_run(run *it, store *to, const materials *from, GError **error);

#endif
