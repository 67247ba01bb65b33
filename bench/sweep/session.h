/* One call of `listbench run` while it works, and what all its phases do: note what has become of a
 * result, warn, and show progress. Any function that takes a session and returns false has set the
 * session's error, and the run then ends. A strategy's failure is an outcome, and no such error. */
#ifndef LISTBENCH_SESSION_H
#define LISTBENCH_SESSION_H

#include "catalog/catalog.h"
#include "data/store.h"
#include "worker/protocol.h"

typedef struct {
    run *run;
    store *store;
    const catalog *catalog;
    const GPtrArray *input_warnings; /* of char * */
    GError **error;
    double started;        /* on the wall clock, as if all the work so far were this call's */
    double narrowing_left; /* seconds of the time budget */
} session;

bool session_store(const session *sweep, entry event);

/* Stores that a result is not ok, and says so at once if that is a failure. */
bool session_rule_out(const session *sweep, run_case *a_case, run_result *result,
                      const task_outcome *why);

/* Stores a warning and prints it, unless it is NULL or known. It frees the text. */
bool session_warn(const session *sweep, char *text);

/* `phase` is a constant, and `a_case` may be NULL. */
void session_progress(const session *sweep, const char *phase, const run_case *a_case);

#endif
