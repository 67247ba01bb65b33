/* Tries a user's workload on the oracle alone, so that its faults are found before anything is
 * timed and are laid at its own door. */
#ifndef LISTBENCH_VETTING_H
#define LISTBENCH_VETTING_H

#include "workload/workload.h"

/* Reads on from "the workload". */
#define NOT_REPEATABLE                                                                             \
    "is not repeatable: keep what it remembers in its state and its items, and take what is "      \
    "random from workload_draw's generator"

/* `oracle` holds the workload's loop. The user's code runs only in a child process. */
bool workload_vet(const workload *added, const list_module *oracle, GError **error);

#endif
