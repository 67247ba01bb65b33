/* The stages that decide who is timed. Each passes over what a resumed run has done already. */
#ifndef LISTBENCH_ADMIT_H
#define LISTBENCH_ADMIT_H

#include "sweep/stage.h"

/* Settles what is unsupported, and holds each module against the reference model. */
bool admit_strategies(const sweep *it);

/* Settles what is too large or too slow in one case, and probes the rest. */
bool admit_to_case(const sweep *it, guint index);

#endif
