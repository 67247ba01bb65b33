/* The sweep's end of a worker: see worker/protocol.h. */
#ifndef LISTBENCH_LINK_H
#define LISTBENCH_LINK_H

#include "worker/protocol.h"

typedef struct worker worker;

/* Starts listbench-worker, or listbench-meter. `data_file` is a descriptor, or -1. */
worker *worker_start(const round_setup *round, bool meter, int data_file, GError **error);

/* Waits for the outcome. It fails only if the worker is lost or the run is interrupted. */
bool worker_ask(worker *it, const task *asked, outcome *result, GError **error);

/* Ends the worker, and any child that it has. */
void worker_stop(worker *it);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(worker, worker_stop)

/* While this is on, Ctrl-C and its kin make worker_ask fail, and do not end the process. */
void worker_catch_interruptions(bool on);

#endif
