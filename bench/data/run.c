#include "data/run.h"

#include <math.h>
#include <string.h>

const char *const STATUS_NAMES[STATUS_COUNT] = {
    "not-run", "ok", "unsupported", "over-budget", "too-large", "timeout", "wrong", "crashed"};

#define DESCRIBE(constant, ...) {__VA_ARGS__},
const metric METRICS[METRIC_KINDS] = {METRIC_TABLE(DESCRIBE)};

static run_result new_result(const contender *of) {
    run_result result = {.contender = of,
                         .samples = g_array_new(FALSE, FALSE, sizeof(sample)),
                         .over_budget_by = NAN,
                         .ns = {NAN, NAN, NAN},
                         .ratio = {NAN, NAN, NAN}};
    for (size_t i = 0; i < METRIC_KINDS; i++)
        result.metrics[i] = NAN;
    return result;
}

static void clear_result(run_result *result) {
    g_free(result->hash);
    g_free(result->note);
    g_array_unref(result->samples);
}

static void free_case(void *data) {
    run_case *a_case = data;
    for (size_t i = 0; i < a_case->result_count + a_case->hidden_count; i++)
        clear_result(&a_case->results[i]);
    clear_result(&a_case->twin);
    clear_result(&a_case->empty);
    clear_result(&a_case->yardstick);
    g_free(a_case->results);
    g_free(a_case);
}

void run_workload_free(void *data) {
    run_workload *workload = data;
    const run_input *input = &workload->input;
    char *texts[] = {workload->name, workload->about, input->option,
                     input->path,    input->sha256,   input->about};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_free(workload);
}

run *run_new(void) {
    run *timed = g_new0(run, 1);
    timed->contenders = g_ptr_array_new_with_free_func(contender_free);
    timed->hidden_contenders = g_ptr_array_new_with_free_func(contender_free);
    timed->workloads = g_ptr_array_new_with_free_func(run_workload_free);
    timed->cases = g_ptr_array_new_with_free_func(free_case);
    timed->warnings = g_ptr_array_new_with_free_func(g_free);
    return timed;
}

void run_free(run *timed) {
    char *texts[] = {timed->version,  timed->started, timed->settings.profile, timed->machine.cpu,
                     timed->compiler, timed->flags,   timed->machine.system,   timed->harness_hash};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_strfreev(timed->added_flags);
    g_strfreev(timed->tools);
    g_strfreev(timed->columns);
    g_free(timed->cxx_flags);
    g_ptr_array_unref(timed->cases);
    g_ptr_array_unref(timed->contenders);
    g_ptr_array_unref(timed->hidden_contenders);
    g_ptr_array_unref(timed->workloads);
    g_ptr_array_unref(timed->warnings);
    g_free(timed);
}

run_workload *run_add_workload(run *timed, const char *name, const char *about) {
    run_workload *added = g_new(run_workload, 1);
    *added = (run_workload){.name = g_strdup(name), .about = g_strdup(about)};
    g_ptr_array_add(timed->workloads, added);
    return added;
}

run_case *run_add_case(run *timed, case_key key) {
    run_case *added = g_new(run_case, 1);
    *added = (run_case){.workload = run_find_workload(timed, key.workload),
                        .size = key.size,
                        .record_bytes = key.record_bytes,
                        .budget_records = (double)key.size,
                        .results = g_new(run_result, timed->contenders->len),
                        .result_count = timed->contenders->len,
                        .twin = new_result(NULL),
                        .empty = new_result(NULL),
                        .yardstick = new_result(NULL),
                        .alpha = STATS_ALPHA};
    for (size_t i = 0; i < added->result_count; i++)
        added->results[i] = new_result(timed->contenders->pdata[i]);
    g_ptr_array_add(timed->cases, added);
    return added;
}

double case_budget(const run_case *a_case, const run_settings *settings) {
    return MAX(settings->sample_budget, settings->record_budget * a_case->budget_records);
}

const sample *result_last_sample(const run_result *result) {
    return result->samples->len ? &g_array_index(result->samples, sample, result->samples->len - 1)
                                : NULL;
}

bool run_warn(run *timed, const char *text) {
    if (g_ptr_array_find_with_equal_func(timed->warnings, text, g_str_equal, NULL))
        return false;
    g_ptr_array_add(timed->warnings, g_strdup(text));
    return true;
}

run_workload *run_find_workload(const run *timed, const char *name) {
    for (guint i = 0; i < timed->workloads->len; i++)
        if (strcmp(((const run_workload *)timed->workloads->pdata[i])->name, name) == 0)
            return timed->workloads->pdata[i];
    return NULL;
}

bool case_keys_share_series(case_key a, case_key b) {
    return strcmp(a.workload, b.workload) == 0 && a.record_bytes == b.record_bytes;
}

run_case *run_find_case(const run *timed, case_key key) {
    for (guint i = 0; i < timed->cases->len; i++) {
        run_case *each = timed->cases->pdata[i];
        if (each->size == key.size && case_keys_share_series(case_key_of(each), key))
            return each;
    }
    return NULL;
}

run_result *run_find_result(const run_case *a_case, const char *strategy_name) {
    for (size_t i = 0; i < a_case->result_count; i++)
        if (strcmp(a_case->results[i].contender->name, strategy_name) == 0)
            return &a_case->results[i];
    return NULL;
}

run_result *case_twin_original(const run_case *a_case) {
    return a_case->twin.contender ? run_find_result(a_case, a_case->twin.contender->name) : NULL;
}

/* Its results go to the ends of their cases, where they may still link two that never met. */
static void hide_contender(run *stored, guint index) {
    for (guint i = 0; i < stored->cases->len; i++) {
        run_case *a_case = stored->cases->pdata[i];
        const run_result hidden = a_case->results[index];
        if (a_case->twin.contender == hidden.contender) {
            clear_result(&a_case->twin);
            a_case->twin = new_result(NULL);
        }
        a_case->result_count--, a_case->hidden_count++;
        memmove(&a_case->results[index], &a_case->results[index + 1],
                (a_case->result_count - index) * sizeof hidden);
        a_case->results[a_case->result_count] = hidden;
        a_case->best = NULL;
    }
    g_ptr_array_add(stored->hidden_contenders, g_ptr_array_steal_index(stored->contenders, index));
}

bool run_keep_strategies(run *stored, char **names, GError **error) {
    g_autoptr(GPtrArray) kept = contenders_named(stored->contenders, names, "this run has", error);
    for (guint i = stored->contenders->len; kept && i-- > 0;)
        if (!g_ptr_array_find(kept, stored->contenders->pdata[i], NULL))
            hide_contender(stored, i);
    return kept != NULL;
}
