#include "report/quantity.h"

#include <math.h>
#include <string.h>

#include "report/words.h"

static interval exactly(double value) {
    return (interval){isfinite(value) ? value : NAN, NAN, NAN};
}

interval quantity_of(quantity what, const case_series *series, size_t case_index, size_t strategy) {
    const run_case *at = series->cases[case_index];
    const run_result *result = &at->results[strategy];
    switch (what.kind) {
    case QUANTITY_TIME:
        return result->ns;
    case QUANTITY_SLOWNESS:
        return result->ratio;
    case QUANTITY_SPEED_UP:
        return stats_inverse(view_ratio(series->view, at, result));
    case QUANTITY_METRIC:
        return exactly(result_metric(result, what.metric));
    case QUANTITY_RELATIVE_METRIC:
        return exactly(
            result_metric(result, what.metric) /
            result_metric(run_find_result(at, series->view->options->baseline), what.metric));
    }
    g_assert_not_reached();
}

double quantity_bound(quantity what, const case_series *series, size_t case_index,
                      size_t strategy) {
    if (what.kind != QUANTITY_METRIC && what.kind != QUANTITY_RELATIVE_METRIC)
        return NAN;
    const run_result *result = series_result(series, case_index, strategy);
    const double own = result_metric_bound(result, what.metric);
    if (what.kind == QUANTITY_METRIC || isnan(result_metric(result, what.metric)))
        return own;
    return result_metric_bound(
        run_find_result(series->cases[case_index], series->view->options->baseline), what.metric);
}

bool quantity_is_measured(quantity what, const case_series *series) {
    g_autoptr(GArray) strategies = quantity_strategies(what, series);
    return strategies->len > 0;
}

bool quantity_is_ever_positive(quantity what, const case_series *series) {
    for (size_t i = 0; i < series->count; i++)
        for (guint place = 0; place < series->strategies->len; place++)
            if (quantity_of(what, series, i, strategies_at(series->strategies, place)).mid > 0)
                return true;
    return false;
}

bool quantity_fullest_case(quantity what, const case_series *series, uint64_t least_size,
                           size_t *case_index) {
    size_t most = 0;
    for (size_t i = 0; i < series->count; i++) {
        size_t count = 0;
        for (guint place = 0; place < series->strategies->len; place++)
            if (!isnan(quantity_of(what, series, i, strategies_at(series->strategies, place)).mid))
                count++;
        if (count > 0 && count >= most && series->cases[i]->size >= least_size)
            most = count, *case_index = i;
    }
    return most > 0;
}

GArray *quantity_strategies(quantity what, const case_series *series) {
    GArray *strategies = strategies_new();
    for (guint place = 0; place < series->strategies->len; place++) {
        size_t strategy = strategies_at(series->strategies, place), i = 0;
        while (i < series->count && isnan(quantity_of(what, series, i, strategy).mid) &&
               isnan(quantity_bound(what, series, i, strategy)))
            i++;
        if (i < series->count)
            g_array_append_val(strategies, strategy);
    }
    return strategies;
}

char *quantity_title(quantity what, const view *shown) {
    switch (what.kind) {
    case QUANTITY_TIME:
        return g_strdup("time per step, ns");
    case QUANTITY_SLOWNESS:
        return g_strdup("time over that of the fastest");
    case QUANTITY_SPEED_UP:
        return words_printf("speed-up over %s", shown->options->baseline);
    case QUANTITY_METRIC:
        return g_strdup(METRICS[what.metric].title);
    case QUANTITY_RELATIVE_METRIC: {
        const char *title = METRICS[what.metric].title; /* a unit follows a comma */
        return words_printf("%.*s, relative to %s", (int)strcspn(title, ","), title,
                            shown->options->baseline);
    }
    }
    g_assert_not_reached();
}

quantity quantity_for_time(const case_series *series) {
    quantity speed_up = {.kind = QUANTITY_SPEED_UP};
    return series->view->options->baseline && quantity_is_measured(speed_up, series)
               ? speed_up
               : (quantity){.kind = QUANTITY_TIME};
}

static bool any_has(quantity what, const case_series *series, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (quantity_is_measured(what, &series[i]))
            return true;
    return false;
}

/* The names of the measures that the series have; with NULL, of all. */
static char *measure_names(const case_series *series, size_t count) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    if (!series || any_has((quantity){.kind = QUANTITY_TIME}, series, count))
        g_ptr_array_add(names, "time");
    for (metric_kind kind = 0; kind < METRIC_KINDS; kind++)
        if (METRICS[kind].option &&
            (!series || any_has((quantity){QUANTITY_METRIC, kind}, series, count)))
            g_ptr_array_add(names, (char *)METRICS[kind].option);
    return words_list(names);
}

char *quantity_help(void) {
    g_autofree char *names = measure_names(NULL, 0);
    return g_strdup_printf("One of %s (default: time)", names);
}

static bool find_measure(const char *name, quantity *what) {
    *what = (quantity){.kind = QUANTITY_TIME};
    for (metric_kind kind = 0; kind < METRIC_KINDS; kind++)
        if (g_strcmp0(METRICS[kind].option, name) == 0 || strcmp(METRICS[kind].column, name) == 0)
            *what = (quantity){QUANTITY_METRIC, kind};
    return what->kind == QUANTITY_METRIC || strcmp(name, "time") == 0;
}

/* Whether or not they are shown. */
static char *timed_strategies(const case_series *series, size_t count) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const case_series *each = series; each < series + count; each++)
        for (size_t i = 0; i < each->count; i++)
            for (size_t strategy = 0; strategy < each->cases[i]->result_count; strategy++)
                if (result_has_times(series_result(each, i, strategy)))
                    words_add_once(names, view_strategy(each->view, strategy)->name);
    return names->len ? words_list(names) : g_strdup("no strategy");
}

bool quantity_parse(const char *name, const case_series *series, size_t count, quantity *what,
                    GError **error) {
    if (!series->view)
        return bad_input(error, "this run has no cases");
    const char *where = count == 1 ? series->title : "these workloads";
    const char *baseline = series->view->options->baseline;
    g_autofree char *measures = measure_names(series, count);
    g_autofree char *timed = timed_strategies(series, count);
    name = name ? name : "time";
    if (!*measures)
        return bad_input(error, "no chosen strategy has a result on %s; this run timed %s there",
                         where, timed);
    bool known = find_measure(name, what);
    if (!known || !any_has(*what, series, count))
        return bad_input(error, "--measure: '%s' %s; for these strategies on %s, this run has %s",
                         name, known ? "was not measured" : "is unknown", where, measures);
    if (!baseline)
        return true;
    what->kind = what->kind == QUANTITY_TIME ? QUANTITY_SPEED_UP : QUANTITY_RELATIVE_METRIC;
    return any_has(*what, series, count) ||
           bad_input(error, "--baseline: %s has no %s above 0 on %s; this run timed %s there",
                     baseline, name, where, timed);
}
