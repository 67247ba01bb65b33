/* Has the measures of bench/measure taken, and stores their metrics. */
#ifndef LISTBENCH_MEASURES_H
#define LISTBENCH_MEASURES_H

#include "sweep/session.h"

/* Takes those that the case's timed contenders still lack. */
bool measures_take(const session *sweep, run_case *a_case);

#endif
