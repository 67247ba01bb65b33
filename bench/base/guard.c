#include "base/guard.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

/* Of processor time, so that waiting for a pager is no hang. */
enum { PATIENCE_SECONDS = 10 };

/* Shared with the child. */
typedef struct {
    volatile uint64_t progress;
    uint64_t progress_seen;
    int idle_seconds;
    bool returned;
    int code; /* of the work's error; 0 if there is none */
    char message[2048];
} mailbox;

static mailbox *shared;

static void on_second(int signal_number) {
    (void)signal_number;
    shared->idle_seconds = shared->progress == shared->progress_seen ? shared->idle_seconds + 1 : 0;
    shared->progress_seen = shared->progress;
    if (shared->idle_seconds == PATIENCE_SECONDS)
        _exit(EXIT_FAILED);
}

G_NORETURN static void be_child(guarded_work work, void *context) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    sigaction(SIGVTALRM, &(struct sigaction){.sa_handler = on_second, .sa_flags = SA_RESTART},
              NULL);
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){{1, 0}, {1, 0}}, NULL);
    GError *error = NULL;
    work(context, &shared->progress, &error);
    if ((fflush(stdout) != 0 || ferror(stdout)) && !error)
        (void)failed(&error, "cannot write to standard output: %s", g_strerror(errno));
    if (error) {
        shared->code = error->domain == LISTBENCH_ERROR ? error->code : EXIT_FAILED;
        g_strlcpy(shared->message, error->message, sizeof shared->message);
    }
    shared->returned = true;
    _exit(0);
}

static bool judge(int status, guard_outcome *outcome, GError **error) {
    char *death = outcome->death;
    size_t room = sizeof outcome->death;
    if (shared->returned && shared->code)
        g_set_error_literal(error, LISTBENCH_ERROR, shared->code, shared->message);
    else if (shared->returned)
        return true;
    else if (shared->idle_seconds == PATIENCE_SECONDS)
        g_snprintf(death, room, "hung (no answer in %d s)", PATIENCE_SECONDS);
    else if (!WIFSIGNALED(status))
        g_snprintf(death, room, "ended the program (exit status %d)", WEXITSTATUS(status));
    else if (WTERMSIG(status) == SIGKILL)
        g_snprintf(death, room, "was killed (perhaps for lack of memory)");
    else if (WTERMSIG(status) != SIGPIPE)
        g_snprintf(death, room, "crashed (%s)", g_strsignal(WTERMSIG(status)));
    else
        raise(SIGPIPE); /* the reader has gone: end as any filter does */
    return false;
}

bool guard_run(guarded_work work, void *context, guard_outcome *outcome, GError **error) {
    *outcome = (guard_outcome){0};
    shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED)
        return failed(error, "cannot start a process: %s", g_strerror(errno));
    fflush(NULL);
    pid_t child = fork();
    if (child == 0)
        be_child(work, context);
    int status = 0;
    bool done = child > 0 && TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) == child
                    ? judge(status, outcome, error)
                    : failed(error, "cannot run a process: %s", g_strerror(errno));
    outcome->progress = shared->progress;
    munmap(shared, sizeof *shared);
    return done;
}
