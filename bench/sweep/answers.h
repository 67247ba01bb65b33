/* The right answers of a round: the oracle's checksums after each number of steps that a sample of
 * that round has. */
#ifndef LISTBENCH_ANSWERS_H
#define LISTBENCH_ANSWERS_H

#include "sweep/worker_pool.h"

/* All but the round is zero at first. */
typedef struct {
    unsigned round;
    size_t count;
    size_t marks[TASK_MAX_MARKS]; /* rising */
    task_outcome oracle;          /* not-run until it is asked */
} right_answers;

void answers_mark(right_answers *right, size_t steps);

static inline size_t answers_most_steps(const right_answers *right) {
    return right->marks[right->count - 1];
}

/* Asks the oracle, unless that is done. */
bool answers_find(right_answers *right, const session *sweep, worker_pool *workers,
                  const run_case *a_case);

/* Turns an outcome that is ok, but has another checksum, into a wrong one. It fails if the fault
 * lies with a user's workload. */
bool answers_judge(const right_answers *right, const session *sweep, const run_case *a_case,
                   pool_task *done);

#endif
