#include "base/supervisor.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/output.h"

enum { RETURNED_STATUS = 77 };

static int nowhere = -1;
static sigset_t awaited;

static void prepare_once(void) {
    if (nowhere >= 0)
        return;
    nowhere = open("/dev/null", O_RDWR | O_CLOEXEC);
    sigemptyset(&awaited);
    sigaddset(&awaited, SIGCHLD);
    sigaddset(&awaited, SIGTERM);
    signal(SIGCHLD, SIG_DFL); /* if it were ignored, no child could be waited for */
}

void *supervisor_shared_memory(size_t bytes) {
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE,
                        MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return memory == MAP_FAILED ? NULL : memory;
}

static bool leads_a_group(const child_order *order) {
    return order->streams != STREAMS_SHARED;
}

static _Noreturn void be_child(const child_order *order, pid_t parent) {
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent)
        _exit(EXIT_FAILED);
    sigprocmask(SIG_UNBLOCK, &awaited, NULL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    if (leads_a_group(order)) {
        setpgid(0, 0);
        dup2(nowhere, STDIN_FILENO);
        dup2(order->streams == STREAMS_ALL_ERROR ? STDERR_FILENO : nowhere, STDOUT_FILENO);
    }
    if (order->streams == STREAMS_NONE)
        dup2(nowhere, STDERR_FILENO);
    order->work(order->context);
    _exit(RETURNED_STATUS);
}

/* Gives a process id, or else minus an errno. */
static pid_t start(const child_order *order) {
    output_flush(NULL);
    fflush(NULL); /* a child that calls exit would write it all again */
    const pid_t parent = getpid(), child = fork();
    if (child == 0)
        be_child(order, parent);
    return child < 0 ? -errno : child;
}

typedef struct {
    bool runnable;
    uint64_t resident_bytes;
    double processor_seconds;
} child_state;

static child_state look_at(pid_t child) {
    char path[32], text[4096] = "";
    snprintf(path, sizeof path, "/proc/%d/status", child);
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file >= 0) {
        text[MAX(read(file, text, sizeof text - 1), 0)] = '\0';
        close(file);
    }
    const char *resident = strstr(text, "\nVmRSS:");
    clockid_t clock;
    return (child_state){strstr(text, "\nState:\tR") != NULL,
                         resident ? strtoull(resident + strlen("\nVmRSS:"), NULL, 10) * 1024 : 0,
                         clock_getcpuclockid(child, &clock) == 0 ? (double)clock_ns(clock) * 1e-9
                                                                 : 0};
}

typedef enum { WATCH_ENDED, WATCH_HUNG, WATCH_TERMINATED } watch_end;

/* An ended child is not reaped yet, so that its id still names its process group. */
static bool has_ended(pid_t child) {
    siginfo_t news = {0};
    return waitid(P_PID, (id_t)child, &news, WEXITED | WNOHANG | WNOWAIT) != 0 || news.si_pid;
}

/* Sleep is counted in ticks, so that a machine that was suspended has not hung. */
static watch_end watch(const child_order *order, pid_t child, double *slept) {
    const double tick = CLAMP(order->patience / 16, 0.005, 0.25);
    uint64_t heard = order->heartbeat ? *order->heartbeat : 0;
    double silent_since = -1;
    while (!has_ended(child)) {
        const int number = sigtimedwait(&awaited, NULL, &(struct timespec){0, (long)(tick * 1e9)});
        if (number == SIGTERM)
            return WATCH_TERMINATED;
        if (number == SIGCHLD)
            continue;
        const uint64_t beat = order->heartbeat ? *order->heartbeat : 0;
        if (beat != heard || (order->suspect && !*order->suspect)) {
            heard = beat;
            silent_since = -1;
            continue;
        }
        const child_state state = look_at(child);
        *slept += state.runnable || order->streams == STREAMS_SHARED ? 0 : tick;
        const double now = state.processor_seconds + *slept;
        if (silent_since < 0)
            silent_since = now;
        if (now - silent_since >= order->patience ||
            (order->most_bytes && state.resident_bytes > order->most_bytes))
            return WATCH_HUNG;
    }
    return WATCH_ENDED;
}

static double seconds_of(struct timeval time) {
    return (double)time.tv_sec + (double)time.tv_usec * 1e-6;
}

/* The caller has blocked the awaited signals. */
static child_ending see_out(const child_order *order, pid_t child, watch_end end, double slept) {
    child_ending ending = {.seconds = slept};
    if (end != WATCH_ENDED)
        kill(child, SIGKILL);
    if (leads_a_group(order))
        kill(-child, SIGKILL);
    int status = 0;
    struct rusage usage = {0};
    TEMP_FAILURE_RETRY(wait4(child, &status, 0, &usage));
    if (end == WATCH_TERMINATED)
        raise(SIGTERM);
    ending.seconds += seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime);
    ending.peak_bytes = (uint64_t)usage.ru_maxrss * 1024;
    ending.code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
    ending.fate = end == WATCH_HUNG                ? CHILD_HUNG
                  : WIFSIGNALED(status)            ? CHILD_SIGNALLED
                  : ending.code == RETURNED_STATUS ? CHILD_RETURNED
                                                   : CHILD_EXITED;
    return ending;
}

child_ending supervise(const child_order *order) {
    sigset_t before;
    prepare_once();
    sigprocmask(SIG_BLOCK, &awaited, &before);
    const pid_t child = start(order);
    child_ending ending = {.fate = CHILD_NOT_STARTED, .code = -child};
    if (child > 0) {
        double slept = 0;
        const watch_end end = watch(order, child, &slept);
        ending = see_out(order, child, end, slept);
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
    return ending;
}
