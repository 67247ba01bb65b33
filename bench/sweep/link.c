#include "sweep/link.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/paths.h"
#include "base/unchanged.h"

struct worker {
    GPid process;
    int socket;
};

static volatile sig_atomic_t interrupted;

static void on_interruption(int number) {
    interrupted = number;
}

void worker_catch_interruptions(bool on) {
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    static struct sigaction before[G_N_ELEMENTS(numbers)];
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        if (on)
            sigaction(numbers[i], NULL, &before[i]);
        if (numbers[i] == SIGHUP && before[i].sa_handler == SIG_IGN) /* under nohup */
            continue;
        sigaction(numbers[i], on ? &(struct sigaction){.sa_handler = on_interruption} : &before[i],
                  NULL);
    }
}

/* The worker hears nothing from the terminal, and ends when this process does. */
static void detach(void *unused) {
    (void)unused;
    setsid();
    signal(SIGTERM, SIG_DFL);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
}

/* Google Benchmark takes its options from these variables too. */
static char **clean_environment(void) {
    g_auto(GStrv) names = g_listenv();
    char **environment = g_get_environ();
    for (char **name = names; *name; name++)
        if (g_str_has_prefix(*name, "BENCHMARK_") || strcmp(*name, "V") == 0)
            environment = g_environ_unsetenv(environment, *name);
    return environment;
}

worker *worker_start(const round_setup *round, bool meter, int data_file, GError **error) {
    g_autofree char *program = home_path(meter ? "listbench-meter" : "listbench-worker");
    g_auto(GStrv) environment = clean_environment();
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        (void)failed(error, "cannot start a worker: %s", g_strerror(errno));
        return NULL;
    }
    g_autoptr(worker) it = g_new0(worker, 1);
    it->socket = ends[0];
    bool started = g_spawn_async_with_pipes_and_fds(
        NULL, (const char *[]){program, NULL}, (const char *const *)environment,
        G_SPAWN_DO_NOT_REAP_CHILD, detach, NULL, ends[1], -1, -1, &data_file,
        &(int){WORKER_DATA_FILE}, data_file >= 0, &it->process, NULL, NULL, NULL, error);
    close(ends[1]);
    if (!started || !file_unchanged(program, error))
        return NULL;
    send(it->socket, round, sizeof *round, MSG_NOSIGNAL);
    return g_steal_pointer(&it);
}

bool worker_ask(worker *it, const task *asked, outcome *result, GError **error) {
    bool answered = !interrupted &&
                    send(it->socket, asked, sizeof *asked, MSG_NOSIGNAL) == sizeof *asked &&
                    recv(it->socket, result, sizeof *result, MSG_WAITALL) == sizeof *result;
    if (answered)
        result->note[sizeof result->note - 1] = '\0';
    return answered || failed(error, interrupted ? "interrupted" : "a worker process was lost");
}

void worker_stop(worker *it) {
    if (it->process > 0) {
        kill(it->process, SIGTERM);
        while (waitpid(it->process, NULL, 0) < 0 && errno == EINTR)
            continue;
    }
    close(it->socket);
    g_free(it);
}
