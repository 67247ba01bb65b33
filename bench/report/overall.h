/* One queue and one event list, for a reader who does not know yet what the program will do. */
#ifndef LISTBENCH_OVERALL_H
#define LISTBENCH_OVERALL_H

#include "report/view.h"

/* A paragraph for each of the two kinds of which the run has several workloads: the strategy whose
 * worst loss to the fastest is the smallest. A run of the user's own file gets none. The array owns
 * the paragraphs. */
GPtrArray *overall_advice(const view *shown);

#endif
