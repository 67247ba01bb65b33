/* Going on with a stored run: only with the same request, build, inputs and machine. */
#ifndef LISTBENCH_RESUME_H
#define LISTBENCH_RESUME_H

#include "sweep/materials.h"
#include "sweep/request.h"

/* Finds the materials again: where the call says, or else where the run had them. The options
 * that it compiles with are kept in `options`, which must outlast the materials. */
bool resume_materials(const run *stored, const request *asked, char **additions,
                      compile_options *options, materials *found, GError **error);

/* Refuses to mix. Options may be repeated, but not changed. */
bool resume_check(const run *stored, const request *asked, const materials *from, GError **error);

#endif
