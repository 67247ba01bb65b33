#include "report/view.h"

#include <math.h>
#include <string.h>

#include "base/sizes.h"
#include "report/words.h"

enum { USUAL_RECORD_BYTES = 16, FEW_SIZES = 4, MOST_LEAD_SERIES = 2 };

/* The workloads that most readers come for, in the order in which a report prefers to open. */
static const struct {
    const char *workload, *topic;
    bool many_lists;
} TOPICS[] = {
    {"fifo", "a queue", false},
    {"ordered-insert", "inserting random keys and taking them out in order", false},
    {"hold-exponential", "an event list", false},
    {"short-queues", "many short queues", true},
    {"many-queues", "a few dozen queues", true},
};

static bool is_users_code(const case_series *series) {
    return g_strcmp0(series->workload->input.option, "--add-workload") == 0;
}

static void set_topic(case_series *series) {
    const char *name = series->workload->name;
    series->many_lists = is_users_code(series);
    for (size_t i = 0; i < G_N_ELEMENTS(TOPICS); i++) {
        if (strcmp(TOPICS[i].workload, name) != 0)
            continue;
        series->many_lists = TOPICS[i].many_lists;
        if (series->record_bytes == USUAL_RECORD_BYTES)
            series->topic = g_strdup_printf("%s (%s)", TOPICS[i].topic, name);
    }
    if (strcmp(series->title, "trace") == 0)
        series->topic = g_strdup("your trace");
    series->topic = series->topic ? series->topic : g_strdup(series->title);
}

static case_series *series_for(view *shown, const run_case *at) {
    for (case_series *series = shown->series; series->view; series++)
        if (case_keys_share_series(case_key_of(series->cases[0]), case_key_of(at)))
            return series;
    const char *name = at->workload->name;
    case_series *added = &shown->series[shown->series_count++];
    *added = (case_series){shown, at->workload, .record_bytes = at->record_bytes};
    added->title = at->record_bytes == USUAL_RECORD_BYTES
                       ? g_strdup(name)
                       : g_strdup_printf("%s (%u bytes)", name, at->record_bytes);
    set_topic(added);
    return added;
}

static int by_size(const void *a, const void *b) {
    uint64_t x = (*(const run_case *const *)a)->size, y = (*(const run_case *const *)b)->size;
    return (x > y) - (x < y);
}

/* A size with no time counts as very slow, so that dropping out earns nothing. */
static double slowness(const case_series *series, size_t strategy) {
    const double untimed_ratio = 1e6;
    double sum = 0;
    for (size_t i = 0; i < series->count; i++) {
        double ratio = series_result(series, i, strategy)->ratio.mid;
        sum += log(isnan(ratio) ? untimed_ratio : ratio);
    }
    return sum;
}

static int classic_then_fastest(const void *a, const void *b, void *data) {
    const case_series *series = data;
    size_t first = *(const size_t *)a, second = *(const size_t *)b;
    int classic = contender_is_classic(view_strategy(series->view, second)) -
                  contender_is_classic(view_strategy(series->view, first));
    double x = slowness(series, first), y = slowness(series, second);
    return classic ? classic : (x > y) - (x < y);
}

static void order_series(case_series *series) {
    const view *shown = series->view;
    const char *const *wanted = (const char *const *)shown->options->strategies;
    qsort(series->cases, series->count, sizeof(run_case *), by_size);
    series->strategies = strategies_new();
    for (size_t strategy = 0; strategy < shown->run->contenders->len; strategy++) {
        bool supports = false;
        for (size_t i = 0; i < series->count; i++)
            supports |= series_result(series, i, strategy)->status != STATUS_UNSUPPORTED;
        if (supports && (!wanted || g_strv_contains(wanted, view_strategy(shown, strategy)->name)))
            g_array_append_val(series->strategies, strategy);
    }
    g_array_sort_with_data(series->strategies, classic_then_fastest, series);
}

view *view_new(const run *measured, const report_options *options) {
    static const report_options DEFAULTS = {0};
    view *shown = g_new(view, 1);
    *shown = (view){measured, options ? options : &DEFAULTS,
                    .series = g_new0(case_series, measured->cases->len + 1),
                    .labels = g_new0(char *, measured->contenders->len + 1)};
    for (size_t strategy = 0; strategy < measured->contenders->len; strategy++) {
        const contender *who = view_strategy(shown, strategy);
        shown->labels[strategy] =
            g_strconcat(who->name, contender_is_weaker(who) ? " (weaker)" : "", NULL);
    }
    for (guint i = 0; i < measured->cases->len; i++) {
        case_series *series = series_for(shown, measured->cases->pdata[i]);
        series->cases = g_renew(const run_case *, series->cases, series->count + 1);
        series->cases[series->count++] = measured->cases->pdata[i];
    }
    for (size_t i = 0; i < shown->series_count; i++)
        order_series(&shown->series[i]);
    return shown;
}

void view_free(view *shown) {
    for (size_t i = 0; i < shown->series_count; i++) {
        g_free(shown->series[i].title);
        g_free(shown->series[i].topic);
        g_free(shown->series[i].cases);
        g_array_unref(shown->series[i].strategies);
    }
    g_free(shown->series);
    g_strfreev(shown->labels);
    g_free(shown);
}

GArray *view_all_strategies(const view *shown) {
    GArray *strategies = strategies_new();
    for (int classic = 1; classic >= 0; classic--)
        for (size_t strategy = 0; strategy < shown->run->contenders->len; strategy++)
            if (contender_is_classic(view_strategy(shown, strategy)) == classic)
                g_array_append_val(strategies, strategy);
    return strategies;
}

/* Lower is better: the reader's own input, the topics, other workloads, and last a workload's
 * further record sizes. */
static size_t lead_rank(const case_series *series) {
    if (series > series->view->series && series[-1].workload == series->workload)
        return 2 + G_N_ELEMENTS(TOPICS);
    if (series->workload->input.path)
        return 0;
    size_t topic = 0;
    while (topic < G_N_ELEMENTS(TOPICS) &&
           strcmp(TOPICS[topic].workload, series->workload->name) != 0)
        topic++;
    return 1 + topic;
}

static int by_lead_rank(const void *a, const void *b) {
    return (int)lead_rank(*(case_series *const *)a) - (int)lead_rank(*(case_series *const *)b);
}

GPtrArray *view_lead_series(const view *shown) {
    GPtrArray *lead = g_ptr_array_new();
    for (size_t i = 0; i < shown->series_count; i++)
        if (shown->series[i].strategies->len > 0)
            g_ptr_array_add(lead, &shown->series[i]);
    g_ptr_array_sort(lead, by_lead_rank);
    g_ptr_array_set_size(lead, (gint)MIN(lead->len, MOST_LEAD_SERIES));
    return lead;
}

GArray *run_sizes(const run *measured) {
    GArray *sizes = sizes_new();
    for (guint i = 0; i < measured->cases->len; i++)
        sizes_add(sizes, ((const run_case *)measured->cases->pdata[i])->size);
    return sizes;
}

static bool has_any_size(const case_series *series, const GArray *sizes) {
    for (size_t i = 0; i < series->count; i++)
        if (sizes_contain(sizes, series->cases[i]->size))
            return true;
    return false;
}

GArray *view_headline_sizes(const view *shown) {
    static const uint64_t LANDMARKS[FEW_SIZES] = {16, 1000, 64000, 1000000};
    g_autoptr(GArray) all = run_sizes(shown->run);
    if (all->len <= FEW_SIZES)
        return g_steal_pointer(&all);

    GArray *chosen = sizes_new();
    for (size_t i = 0; i < FEW_SIZES; i++) {
        guint place = 0; /* the first size from the landmark up, or else the greatest */
        while (place + 1 < all->len && g_array_index(all, uint64_t, place) < LANDMARKS[i])
            place++;
        sizes_add(chosen, g_array_index(all, uint64_t, place));
    }
    for (const case_series *series = shown->series; series->view; series++)
        if (!has_any_size(series, chosen))
            sizes_add(chosen, series->cases[series->count - 1]->size);
    return chosen;
}

interval view_ratio(const view *shown, const run_case *at, const run_result *result) {
    const char *name = shown->options->baseline;
    const run_result *baseline = name ? run_find_result(at, name) : at->best;
    if (!baseline || !result_has_times(baseline) || !result_has_times(result))
        return (interval){NAN, NAN, NAN};
    if (baseline == result)
        return (interval){1, 1, 1};
    return baseline == at->best ? result->ratio : case_pair(at, result, baseline).ratio;
}

double result_metric_bound(const run_result *result, metric_kind kind) {
    const bool is_single_step =
        kind == METRIC_P50 || kind == METRIC_P99 || kind == METRIC_P999 || kind == METRIC_MAX;
    const double resolution = result->resolution_ns;
    return is_single_step && result->metrics[kind] <= resolution ? resolution : NAN;
}

double result_metric(const run_result *result, metric_kind kind) {
    return status_is_failure(result->status) || !isnan(result_metric_bound(result, kind))
               ? NAN
               : result->metrics[kind];
}

static const struct {
    unsigned trait;
    const char *gives_up, *relies_on;
} WEAKNESSES[] = {
    {LIST_UNSTABLE_TIES, "lets equal keys leave in any order",
     "the order of equal keys does not matter"},
    {LIST_MONOTONE, "takes no key below the last that it gave",
     "no key is below the last one read"},
    {LIST_WHOLE_KEYS, "takes only whole keys", "every key is a whole number from 0 to 2^53"},
};
_Static_assert(G_N_ELEMENTS(WEAKNESSES) == __builtin_popcount(WEAKER_TRAITS),
               "each weaker trait needs its words");

static char *list_weaknesses(const contender *who, bool as_conditions) {
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(WEAKNESSES); i++)
        if (who->traits & WEAKNESSES[i].trait)
            g_ptr_array_add(
                parts, (char *)(as_conditions ? WEAKNESSES[i].relies_on : WEAKNESSES[i].gives_up));
    return words_list(parts);
}

char *contender_weaknesses(const contender *who) {
    return list_weaknesses(who, false);
}

char *contender_conditions(const contender *who) {
    return list_weaknesses(who, true);
}

bool series_is_trace(const case_series *series) {
    return g_strcmp0(series->workload->input.option, "--trace") == 0;
}

bool series_permits_weaker(const case_series *series) {
    return series_is_trace(series) || is_users_code(series);
}

double result_total_ms(const run_result *result) {
    return result_has_times(result)
               ? result->ns.mid * (double)result_last_sample(result)->steps / 1e6
               : NAN;
}

GArray *strategies_new(void) {
    return g_array_new(FALSE, FALSE, sizeof(size_t));
}

bool strategies_have(const GArray *strategies, size_t strategy) {
    for (guint place = 0; place < strategies->len; place++)
        if (strategies_at(strategies, place) == strategy)
            return true;
    return false;
}

GArray *series_strategies_where(const case_series *series, bool (*test)(const contender *),
                                bool wanted) {
    GArray *strategies = strategies_new();
    for (guint place = 0; place < series->strategies->len; place++) {
        size_t strategy = strategies_at(series->strategies, place);
        if (test(view_strategy(series->view, strategy)) == wanted)
            g_array_append_val(strategies, strategy);
    }
    return strategies;
}

static bool is_plainly_added(const contender *who) {
    return who->added && !contender_is_variant(who);
}

GArray *series_users_own(const case_series *series) {
    g_autoptr(GArray) variants = series_strategies_where(series, contender_is_variant, true);
    return g_array_append_vals(series_strategies_where(series, is_plainly_added, true),
                               variants->data, variants->len);
}

bool series_find_strategy(const case_series *series, const char *name, size_t *strategy) {
    for (guint place = 0; place < series->strategies->len; place++) {
        *strategy = strategies_at(series->strategies, place);
        if (g_strcmp0(view_strategy(series->view, *strategy)->name, name) == 0)
            return true;
    }
    return false;
}

bool series_find_size(const case_series *series, uint64_t size, size_t *case_index) {
    for (*case_index = 0; *case_index < series->count; ++*case_index)
        if (series->cases[*case_index]->size == size)
            return true;
    return false;
}

size_t series_fastest(const case_series *series, const GArray *strategies) {
    size_t fastest = strategies_at(strategies, 0);
    for (guint place = 1; place < strategies->len; place++)
        if (slowness(series, strategies_at(strategies, place)) < slowness(series, fastest))
            fastest = strategies_at(strategies, place);
    return fastest;
}

char *series_weaknesses(const case_series *series, const GArray *strategies) {
    GString *text = g_string_new("");
    for (guint place = 0; place < strategies->len; place++) {
        const contender *who = view_strategy(series->view, strategies_at(strategies, place));
        g_autofree char *weaknesses = contender_weaknesses(who);
        if (*weaknesses)
            g_string_append_printf(text, "%s is weaker: it %s. ", who->name, weaknesses);
    }
    return g_string_free(text, FALSE);
}

char *series_sizes_text(const case_series *series, const bool *chosen) {
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(g_free);
    for (size_t first = 0; first < series->count; first++) {
        if (!chosen[first])
            continue;
        size_t last = first;
        while (last + 1 < series->count && chosen[last + 1])
            last++;
        short_text from = words_size(series->cases[first]->size);
        short_text to = words_size(series->cases[last]->size);
        g_ptr_array_add(parts, first == last ? g_strdup(from.text)
                                             : g_strdup_printf("%s to %s", from.text, to.text));
        first = last;
    }
    return words_list(parts);
}
