/* The simulations as the program-* workloads run them: silent, seeded, and of a chosen size. */
#ifndef LISTBENCH_PROGRAM_H
#define LISTBENCH_PROGRAM_H

#include "module/module.h"

/* Runs a simulation in which the list under test holds about `n` records and never more, and
 * has `steps` of them (at least n) added and removed. Every other list in it is of one fixed
 * kind, whatever is tested. The checksum depends on the order of events, and not on the strategy
 * or the record size. Returns false if the strategy refused an operation or gave a wrong record. */
typedef bool (*model_program)(const list_module *tested, size_t n, size_t steps, uint64_t seed,
                              uint64_t *checksum);

/* Tests the waiting line, which needs LIST_QUEUE. */
bool program_bank(const list_module *tested, size_t n, size_t steps, uint64_t seed,
                  uint64_t *checksum);

/* Tests the event list, which needs LIST_ORDERED. */
bool program_trucks(const list_module *tested, size_t n, size_t steps, uint64_t seed,
                    uint64_t *checksum);

#endif
