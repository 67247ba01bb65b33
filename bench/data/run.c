#include "data/run.h"

#include <math.h>
#include <string.h>

const char *const STATUS_NAMES[STATUS_COUNT] = {
    "not-run", "ok", "unsupported", "over-budget", "too-large", "timeout", "wrong", "crashed"};

#define DESCRIBE(constant, ...) {__VA_ARGS__},
const metric METRICS[METRIC_KINDS] = {METRIC_TABLE(DESCRIBE)};

static run_result new_result(unsigned format, const contender *of) {
    run_result result = {.contender = of,
                         .samples = g_array_new(FALSE, FALSE, sizeof(sample)),
                         .over_budget_by = NAN,
                         .by_sign_test = format == 1,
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
    run_case *in = data;
    for (size_t i = 0; i < in->result_count + in->hidden_count; i++)
        clear_result(&in->results[i]);
    clear_result(&in->twin);
    clear_result(&in->empty);
    clear_result(&in->yardstick);
    g_free(in->results);
    g_free(in);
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
    timed->format = RUN_FORMAT;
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
                        .twin = new_result(timed->format, NULL),
                        .empty = new_result(timed->format, NULL),
                        .yardstick = new_result(timed->format, NULL),
                        .error_rate = STATS_ERROR_RATE};
    for (size_t i = 0; i < added->result_count; i++)
        added->results[i] = new_result(timed->format, timed->contenders->pdata[i]);
    g_ptr_array_add(timed->cases, added);
    return added;
}

double case_budget(const run_case *in, const run_settings *settings) {
    return MAX(settings->sample_budget, settings->record_budget * in->budget_records);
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

run_case *run_find_case(const run *timed, case_key key) {
    for (guint i = 0; i < timed->cases->len; i++) {
        run_case *each = timed->cases->pdata[i];
        if (each->size == key.size && each->record_bytes == key.record_bytes &&
            strcmp(each->workload->name, key.workload) == 0)
            return each;
    }
    return NULL;
}

run_result *run_find_result(const run_case *in, const char *strategy_name) {
    for (size_t i = 0; i < in->result_count; i++)
        if (strcmp(in->results[i].contender->name, strategy_name) == 0)
            return &in->results[i];
    return NULL;
}

run_result *case_twin_original(const run_case *in) {
    return in->twin.contender ? run_find_result(in, in->twin.contender->name) : NULL;
}

/* Its results go to the ends of their cases, where they may still link two that never met. */
static void hide_contender(run *stored, guint index) {
    for (guint i = 0; i < stored->cases->len; i++) {
        run_case *in = stored->cases->pdata[i];
        const run_result hidden = in->results[index];
        if (in->twin.contender == hidden.contender) {
            clear_result(&in->twin);
            in->twin = new_result(stored->format, NULL);
        }
        in->result_count--, in->hidden_count++;
        memmove(&in->results[index], &in->results[index + 1],
                (in->result_count - index) * sizeof hidden);
        in->results[in->result_count] = hidden;
        in->best = NULL;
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
