/* What may spoil a run. Each warning is printed at once, and stored for the report. */
#ifndef LISTBENCH_WARNINGS_H
#define LISTBENCH_WARNINGS_H

#include "sweep/session.h"

/* What is known at the start: the build, the allocator, the processor's governor. */
bool warn_of_setting(const session *sweep);

typedef struct {
    double started, others_seconds;
} load_watch;

load_watch load_watch_start(void);

/* Warns if other programs have been busy since the start. Unless `at_end`, it waits for more
 * evidence. */
bool warn_of_load(const session *sweep, const load_watch *since, bool at_end);

#endif
