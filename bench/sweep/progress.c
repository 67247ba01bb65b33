#include "sweep/progress.h"

#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/numbers.h"

static const double TERMINAL_SECONDS = 0.5, PLAIN_SECONDS = 10;

static const char *last_stage;
static double last_time;

bool progress_due(const char *stage) {
    double pause = isatty(STDERR_FILENO) ? TERMINAL_SECONDS : PLAIN_SECONDS;
    return stage != last_stage || wall_seconds() - last_time >= pause;
}

void progress_show(const char *stage, const char *detail, double seconds_left) {
    g_autofree char *line = g_strdup_printf(
        "about %s left: %s %s", duration_text(MAX(seconds_left, 1)).text, stage, detail);
    struct winsize window = {0};
    if (ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0)
        fprintf(stderr, "\r%.*s\033[K", window.ws_col - 1, line);
    else
        fprintf(stderr, "%s\n", line);
    last_stage = stage;
    last_time = wall_seconds();
}

void progress_clear(void) {
    if (isatty(STDERR_FILENO))
        fputs("\r\033[K", stderr);
}
