/* The last stage of reading a trace, which leaves its loop nothing to look up. */
#ifndef LISTBENCH_RESOLVE_H
#define LISTBENCH_RESOLVE_H

#include "input/trace.h"

/* As they were read, a read or a cancel has the index of its record's add as its slot, and is tied
 * if another held record has its key. This gives both fields the meaning that trace_op states,
 * numbers the records of a loose trace, and bars unstable ties where the trace may rely on order.
 */
void trace_resolve(trace *script);

#endif
