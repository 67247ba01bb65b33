#include "worker/timing.h"

#include <sys/resource.h>

#include "base/clock.h"
#include "worker/child.h"

/* Some sandboxes count processor time in ticks of up to 10 ms. A sample may then fall between two
 * ticks, and seem to take far less than it does. */
static bool processor_clock_is_fine;

typedef struct {
    const shim_benchmark *inner;
    long excused_waits; /* in the set-up */
} watched_benchmark;

/* A fine clock moves on whenever a microsecond of work is done. */
void timing_start(void) {
    enum { READINGS = 8, WORK_NS = 2000 };
    shim_start();
    int moves = 0;
    for (int i = 0; i < READINGS; i++) {
        const int64_t before = clock_ns(CLOCK_THREAD_CPUTIME_ID);
        for (int64_t start = clock_ns(CLOCK_MONOTONIC);
             clock_ns(CLOCK_MONOTONIC) - start < WORK_NS;)
            continue;
        moves += clock_ns(CLOCK_THREAD_CPUTIME_ID) > before;
    }
    processor_clock_is_fine = moves > READINGS / 2;
}

static long waits_so_far(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_nvcsw;
}

static void set_up(void *context) {
    watched_benchmark *watched = context;
    watched->inner->set_up(watched->inner->context);
    watched->excused_waits = waits_so_far();
}

static void body(void *context) {
    const shim_benchmark *inner = ((watched_benchmark *)context)->inner;
    inner->body(inner->context);
}

void timing_take(const shim_benchmark *benchmark, sample *taken) {
    watched_benchmark watched = {benchmark, 0};
    if (!shim_time(&(shim_benchmark){set_up, body, &watched, benchmark->steps}, &taken->ns,
                   &taken->cpu_ns))
        child_end(STATUS_CRASHED, "Google Benchmark gave no time");
    /* If it never chose to wait, any time off the processor went to another program. */
    if (processor_clock_is_fine && waits_so_far() == watched.excused_waits && taken->cpu_ns > 0)
        taken->ns = MIN(taken->ns, taken->cpu_ns);
}
