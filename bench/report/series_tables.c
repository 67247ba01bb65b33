#include "report/series_tables.h"

#include <math.h>

#include "report/heat.h"
#include "report/words.h"

static void shade_last(table *to, const run_result *result) {
    static const char *const STYLES[] = {"s0", "s1", "s2", "s3", "s4", "s5", "untimed", "failed"};
    _Static_assert(G_N_ELEMENTS(STYLES) == SHADE_COUNT, "each shade needs its class");
    table_style(to, STYLES[heat_shade(result)]);
}

/* Where there is no number, the cell says why, unless the strategy just lacks that measure. */
static void add_value(table *to, const run_result *result, double value, bool shaded) {
    bool explained = isnan(value) && result->status != STATUS_OK;
    table_add(to, "%s", explained ? STATUS_NAMES[result->status] : words_number(value).text);
    if (explained || (shaded && !isnan(value)))
        shade_last(to, result);
}

static void add_metric(table *to, const run_result *result, metric_kind kind) {
    const double bound = result_metric_bound(result, kind);
    if (isnan(bound))
        table_add(to, "%s", words_number(result_metric(result, kind)).text);
    else
        table_add(to, "under %.0f", bound);
}

static short_text interval_text(interval range) {
    return range.low < range.high ? words_range(range.low, range.high) : (short_text){""};
}

static bool is_ever_over_budget(const case_series *series, size_t strategy) {
    for (size_t i = 0; i < series->count; i++)
        if (series_result(series, i, strategy)->status == STATUS_OVER_BUDGET)
            return true;
    return false;
}

static void add_note(table *to, const case_series *series, const GArray *strategies,
                     quantity what) {
    const char *baseline = series->view->options->baseline;
    g_autoptr(GString) note = g_string_new("");
    g_autofree char *weaknesses = series_weaknesses(series, strategies);
    bool over_budget = false;
    for (guint place = 0; place < strategies->len; place++)
        over_budget |= is_ever_over_budget(series, strategies_at(strategies, place));
    double bound = NAN;
    for (guint place = 0; place < strategies->len; place++)
        for (size_t i = 0; i < series->count; i++)
            bound = fmax(bound, quantity_bound(what, series, i, strategies_at(strategies, place)));
    if (!isnan(bound))
        g_string_append_printf(note, "The clock cannot resolve a step of under %.0f ns. ", bound);
    if (what.kind == QUANTITY_TIME && baseline)
        g_string_append_printf(note, "The baseline, %s, has no time here. ", baseline);
    if (over_budget)
        g_string_append(note, "Over budget means too slow to time; run --budget allows longer. ");
    if (note->len > 0 || *weaknesses)
        table_footnote(to, "%s%s", note->str, weaknesses);
}

table *table_of_quantity(const case_series *series, const GArray *strategies, quantity what) {
    const bool is_metric = what.kind == QUANTITY_METRIC || what.kind == QUANTITY_RELATIVE_METRIC;
    g_autofree char *title = quantity_title(what, series->view);
    table *made = table_new(series->count + 1, false);
    table_caption(made, "%s: %s", series->title, title);
    add_note(made, series, strategies, what);
    table_add(made, "records");
    for (size_t i = 0; i < series->count; i++)
        table_add(made, "%s", words_size(series->cases[i]->size).text);
    for (guint place = 0; place < strategies->len; place++) {
        size_t strategy = strategies_at(strategies, place);
        table_add(made, "%s", series->view->labels[strategy]);
        for (size_t i = 0; i < series->count; i++) {
            interval value = quantity_of(what, series, i, strategy);
            const run_result *result = series_result(series, i, strategy);
            if (what.kind == QUANTITY_METRIC && result->status == STATUS_OK)
                add_metric(made, result, what.metric);
            else
                add_value(made, result, value.mid, !is_metric);
            if (what.kind == QUANTITY_SLOWNESS && *interval_text(value).text)
                table_detail(made, "%s", interval_text(value).text);
        }
    }
    return made;
}

table *table_of_one_size(const case_series *series, const GArray *strategies) {
    static const metric_kind EXTRAS[] = {METRIC_BYTES, METRIC_P99};
    const quantity time = quantity_for_time(series);
    const quantity ratio = {.kind = time.kind == QUANTITY_TIME ? QUANTITY_SLOWNESS : time.kind};
    metric_kind extras[G_N_ELEMENTS(EXTRAS)];
    size_t extra_count = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(EXTRAS); i++)
        if (quantity_is_measured((quantity){QUANTITY_METRIC, EXTRAS[i]}, series))
            extras[extra_count++] = EXTRAS[i];

    table *made = table_new((series_is_trace(series) ? 5 : 4) + extra_count, false);
    uint64_t size = series->cases[0]->size;
    table_caption(made, "%s with %s record%s", series->title, words_size(size).text,
                  words_plural(size));
    add_note(made, series, strategies, time);
    table_add(made, "strategy");
    table_add(made, "ns per step");
    table_add(made, "%s", ratio.kind == QUANTITY_SPEED_UP ? "speed-up" : "times the fastest");
    table_add(made, "its interval");
    if (series_is_trace(series))
        table_add(made, "ms in all");
    for (size_t i = 0; i < extra_count; i++)
        table_add(made, "%s", extras[i] == METRIC_BYTES ? "bytes per record" : "p99, ns");
    for (guint place = 0; place < strategies->len; place++) {
        size_t strategy = strategies_at(strategies, place);
        const run_result *result = series_result(series, 0, strategy);
        interval value = quantity_of(ratio, series, 0, strategy);
        table_add(made, "%s", series->view->labels[strategy]);
        add_value(made, result, result->ns.mid, true);
        table_add(made, "%s", words_number(value.mid).text);
        table_add(made, "%s", interval_text(value).text);
        if (series_is_trace(series))
            table_add(made, "%s", words_number(result_total_ms(result)).text);
        for (size_t i = 0; i < extra_count; i++)
            add_metric(made, result, extras[i]);
    }
    return made;
}

void table_add_empty_loop(table *times, const case_series *series) {
    bool measured = false;
    for (size_t i = 0; i < series->count; i++)
        measured |= result_has_times(&series->cases[i]->empty);
    if (!measured)
        return;
    table_add(times, "(the loop alone)");
    for (size_t i = 0; i + 1 < times->columns; i++)
        table_add(times, "%s",
                  i < series->count ? words_number(series->cases[i]->empty.ns.mid).text : "");
}
