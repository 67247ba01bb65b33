/* The passes beside the timing: memory, counted work, and the latency of single steps. */
#ifndef LISTBENCH_MEASURES_H
#define LISTBENCH_MEASURES_H

#include "sweep/stage.h"

/* Takes those that the case's timed strategies still lack. */
bool measures_take(const sweep *it, run_case *in);

#endif
