/* Runs another program, such as a compiler, within a time limit. Any thread may call it. Our own
 * code runs under base/supervisor.h instead. */
#ifndef LISTBENCH_COMMAND_H
#define LISTBENCH_COMMAND_H

#include "base/error.h"

/* Far more than any compiler or gnuplot has needed, on a busy machine too. */
enum { COMMAND_SECONDS = 600 };

typedef struct {
    const char *const *arguments; /* the first is looked for in PATH */
    char **environment;           /* NULL for ours */
    const char *folder;           /* NULL for ours */
    unsigned seconds;             /* 0 for COMMAND_SECONDS */
} command_order;

/* True if it exits with 0. If it could be started, `output` and `messages` receive its standard
 * output and standard error, whatever became of it. Either may be NULL. */
bool command_run(command_order order, char **output, char **messages, GError **error);

#endif
