#include "sweep/session.h"

#include <stdio.h>

#include "base/clock.h"
#include "base/numbers.h"
#include "sweep/forecast.h"
#include "sweep/progress.h"

bool session_store(const session *now, entry event) {
    event.elapsed = wall_seconds() - now->started;
    return store_add(now->store, &event, now->error);
}

static char *case_name(const run_case *in) {
    return g_strdup_printf("%s at %s, %u bytes", in->workload->name, size_text(in->size).text,
                           in->record_bytes);
}

/* Whether the contender has failed in the same words before, as all its cases do after the gate. */
static bool was_said(const run *timed, const contender *who, const char *note) {
    for (guint i = 0; i < timed->cases->len; i++)
        if (g_strcmp0(run_find_result(timed->cases->pdata[i], who->name)->note, note) == 0)
            return true;
    return false;
}

bool session_rule_out(const session *now, run_case *in, run_result *result,
                      const task_outcome *why) {
    if (result == &in->twin)
        result = case_twin_original(in);
    if (result->contender && status_is_failure(why->status) &&
        !was_said(now->run, result->contender, why->note)) {
        g_autofree char *where = case_name(in);
        progress_clear();
        fprintf(stderr, "%s: %s on %s: %s\n", result->contender->name, STATUS_NAMES[why->status],
                where, why->note);
    }
    return session_store(now, (entry){ENTRY_STATUS, in, result, .status = why->status,
                                      .text = why->note, .over_budget_by = why->over_budget_by});
}

bool session_warn(const session *now, char *text) {
    g_autofree char *owned = text;
    if (!owned || g_ptr_array_find_with_equal_func(now->run->warnings, owned, g_str_equal, NULL))
        return true;
    progress_clear();
    fprintf(stderr, "Warning: %s\n", owned);
    return session_store(now, (entry){ENTRY_WARNING, .text = owned});
}

void session_progress(const session *now, const char *phase, const run_case *in) {
    if (!progress_due(phase))
        return;
    g_autofree char *detail = in ? case_name(in) : g_strdup("the strategies");
    const double least = forecast_least_seconds(now->run);
    progress_show(phase, detail,
                  least + forecast_narrowing_seconds(&now->run->settings, now->narrowing_left,
                                                     wall_seconds() - now->started + least));
}
