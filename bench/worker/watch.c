#include "worker/watch.h"

#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/supervisor.h"

/* Children inherit the score. If memory runs out, one of them holds most, and is the one to go. */
void watch_start(void) {
    const int score = open("/proc/self/oom_score_adj", O_WRONLY | O_CLOEXEC);
    if (score < 0)
        return;
    G_GNUC_UNUSED const ssize_t written = write(score, "1000", 4);
    close(score);
}

static void run_job(void *job) {
    child_run(job);
}

/* For a child that left no outcome. */
static void explain(const child_job *job, child_ending ending) {
    task_outcome *outcome = &job->shared->outcome;
    outcome->status = STATUS_CRASHED;
    switch (ending.fate) {
    case CHILD_NOT_STARTED:
        fprintf(stderr, "listbench: cannot start a process: %s\n", strerror(ending.code));
        _exit(EXIT_FAILED);
    case CHILD_HUNG:
        outcome->status = STATUS_TIMEOUT;
        snprintf(outcome->note, sizeof outcome->note, "made no progress for %s",
                 duration_text(job->round->hard_limit).text);
        break;
    case CHILD_RETURNED:
    case CHILD_EXITED:
        snprintf(outcome->note, sizeof outcome->note, "exited with status %d", ending.code);
        break;
    case CHILD_SIGNALLED:
        if (ending.code == SIGKILL && ending.peak_bytes > memory_at_hand("/") / 2)
            outcome->status = STATUS_TOO_LARGE;
        snprintf(outcome->note, sizeof outcome->note, "%s",
                 outcome->status == STATUS_TOO_LARGE ? "was killed when memory ran out"
                                                     : strsignal(ending.code));
        break;
    }
}

void watch_child(const child_job *job) {
    *job->shared =
        (shared_with_child){.outcome.sample.steps = job->task->steps - job->task->untimed_steps};
    for (size_t i = 0; i < METRIC_KINDS; i++)
        job->shared->outcome.metrics[i] = NAN;
    const double started = wall_seconds();
    const child_ending ending = supervise(&(child_order){.work = run_job,
                                                         .context = (void *)job,
                                                         .streams = STREAMS_NO_OUTPUT,
                                                         .patience = job->round->hard_limit,
                                                         .heartbeat = &job->shared->heartbeat});
    job->shared->outcome.sample.seconds = wall_seconds() - started;
    if (!job->shared->finished)
        explain(job, ending);
}
