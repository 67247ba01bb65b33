/* The phases that decide who is timed. Each passes over what a resumed run has done already. */
#ifndef LISTBENCH_PROBES_H
#define LISTBENCH_PROBES_H

#include "sweep/session.h"

/* Rules out what is unsupported, and each module that fails the short check of verify/gate.h. */
bool probes_check_contenders(const session *sweep);

/* Rules out what is too large or too slow in one case, probes the rest, and then a twin of the
 * fastest. `index` is the case's place in the run. */
bool probes_take(const session *sweep, guint index);

#endif
