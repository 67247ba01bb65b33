/* From a request to a run that has cases and no samples yet. */
#ifndef LISTBENCH_PLAN_H
#define LISTBENCH_PLAN_H

#include <stdio.h>

#include "sweep/materials.h"
#include "sweep/request.h"

run *plan_make(const request *asked, const materials *from, GError **error);

/* What is left to do, and how long it may take. */
void plan_print(const run *it, const materials *from, FILE *out);

#endif
