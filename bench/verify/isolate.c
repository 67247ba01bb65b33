#include "verify/isolate.h"

#include <err.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/error.h"

enum { TICKS_A_SECOND = 100, MAX_RESIDENT_MIB = 2048, JOB_DONE = 77 };

static bool in_child, quiet;

bool isolate_is_child(void) {
    return in_child;
}

bool isolate_is_quiet(void) {
    return quiet;
}

trial_log *isolate_log(size_t steps) {
    trial_log *log = mmap(NULL, sizeof *log + steps * sizeof(check_step), PROT_READ | PROT_WRITE,
                          MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (log == MAP_FAILED)
        err(EXIT_FAILED, "no memory for the journal");
    log->journal = (check_step *)(log + 1);
    return log;
}

G_NORETURN static void be_child(const trial_setup *setup, const isolate_job *job, pid_t parent) {
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent)
        _exit(EXIT_FAILED);
    setsid();
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    int nowhere = open("/dev/null", O_RDWR);
    in_child = true;
    quiet = !job->loud;
    dup2(nowhere, STDIN_FILENO);
    if (quiet)
        dup2(nowhere, STDERR_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    setvbuf(stdout, NULL, _IONBF, 0);
    job->work(setup, job->input);
    _exit(JOB_DONE);
}

static double processor_seconds(pid_t child) {
    clockid_t clock;
    struct timespec used = {0, 0};
    if (clock_getcpuclockid(child, &clock) == 0)
        clock_gettime(clock, &used);
    return (double)used.tv_sec + (double)used.tv_nsec * 1e-9;
}

typedef struct {
    bool asleep;
    uint64_t resident_mib;
} process_state;

static process_state read_state(pid_t child) {
    g_autofree char *path = g_strdup_printf("/proc/%d/status", child);
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        return (process_state){false, 0};
    const char *resident = strstr(text, "\nVmRSS:");
    return (process_state){strstr(text, "\nState:\tS") || strstr(text, "\nState:\tT"),
                           resident ? strtoull(resident + strlen("\nVmRSS:"), NULL, 10) / 1024 : 0};
}

static bool has_ended(pid_t child) {
    siginfo_t ended = {0};
    return waitid(P_PID, (id_t)child, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 || ended.si_pid;
}

/* Waits for the child to end, or notes why it must be ended. Time spent waiting for a processor
 * does not count, so a busy machine makes no hangs. Returns the child's seconds. */
static double watch(pid_t child, trial_log *log, const isolate_job *job, const sigset_t *wake) {
    double slept = 0, stuck_since = 0;
    uint64_t progress = log->progress;
    while (!has_ended(child)) {
        if (sigtimedwait(wake, NULL, &(struct timespec){0, 1000000000 / TICKS_A_SECOND}) > 0)
            continue;
        process_state state = read_state(child);
        slept += state.asleep ? 1.0 / TICKS_A_SECOND : 0;
        double now = processor_seconds(child) + slept;
        if (progress != log->progress || !log->inside) {
            progress = log->progress;
            stuck_since = now;
        } else if (state.resident_mib > MAX_RESIDENT_MIB || now - stuck_since > job->hang_seconds) {
            kill(child, SIGKILL);
            trial_fault(log, FAULT_HANG, "a normal return", "no return after %.1f s, in %zu MiB",
                        now - stuck_since, (size_t)state.resident_mib);
            break;
        }
    }
    return processor_seconds(child) + slept;
}

double isolate_run(const trial_setup *setup, const isolate_job *job) {
    trial_log *log = setup->log;
    *log = (trial_log){.journal = log->journal};
    sigset_t wake;
    sigemptyset(&wake);
    sigaddset(&wake, SIGCHLD);
    signal(SIGCHLD, SIG_DFL);
    sigprocmask(SIG_BLOCK, &wake, NULL);
    fflush(stdout);
    pid_t parent = getpid(), child = fork();
    if (child < 0)
        err(EXIT_FAILED, "cannot start a process");
    if (child == 0)
        be_child(setup, job, parent);

    double seconds = watch(child, log, job, &wake);
    int status = 0;
    kill(-child, SIGKILL);
    waitpid(child, &status, 0);
    if (log->fault == FAULT_NONE && WIFSIGNALED(status))
        trial_fault(log, FAULT_CRASH, "a normal return", "signal %d (%s)", WTERMSIG(status),
                    g_strsignal(WTERMSIG(status)));
    else if (log->fault == FAULT_NONE && (WEXITSTATUS(status) != JOB_DONE || log->inside))
        trial_fault(log, FAULT_CRASH, "a normal return", "an exit with status %d",
                    WEXITSTATUS(status));
    return seconds;
}
