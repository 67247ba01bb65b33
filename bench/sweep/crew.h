/* A crew is the workers of one round: one for each allocator, all on one processor and with one
 * input. Each is started when it is first needed. */
#ifndef LISTBENCH_CREW_H
#define LISTBENCH_CREW_H

#include "measure/measure.h"
#include "sweep/sampling.h"
#include "sweep/session.h"

/* Rounds that give no samples have numbers, and so seeds, of their own. */
#define ROUND_OF_PROBES UINT_MAX
#define ROUND_OF_MEASURES (UINT_MAX - 1)

uint64_t round_seed(const run *timed, const run_case *in, unsigned round);

typedef struct crew crew;

/* The input has `most_steps` after the warm-up. `taking` is the measure that the crew is for, or
 * NULL. */
crew *crew_new(const session *now, const run_case *in, unsigned round, size_t most_steps,
               const measure *taking);
void crew_free(crew *workers);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(crew, crew_free)

/* A task for the module of a contender or, if `who` is NULL, of a control. */
typedef struct {
    const contender *who;
    const char *control;
    bool for_twin; /* which has its own copy of the contender's module */
    task asked;
    task_outcome outcome;
} errand;

/* One that times a result of the case. It has no budget yet. */
errand errand_to_time(const run_case *in, const run_result *result, sample_length length);

/* Has it done, and fills in its outcome. */
bool crew_do(crew *workers, errand *job);

/* The same in two calls, between which other crews may be set to work. */
bool crew_start(crew *workers, errand *job);
bool crew_finish(crew *workers, errand *job);

#endif
