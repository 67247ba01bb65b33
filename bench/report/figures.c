#include "report/figures.h"

#include "report/choice.h"
#include "report/findings.h"
#include "report/heat.h"
#include "report/words.h"

enum { FEW_CURVES = 6, MOST_CURVES = 9, MOST_OWN_IN_OPENING = 3 };

static void add_once(GArray *strategies, size_t strategy) {
    if (!strategies_have(strategies, strategy))
        g_array_append_val(strategies, strategy);
}

static void add_baseline(GArray *strategies, const case_series *series) {
    size_t baseline = 0;
    if (series_find_strategy(series, series->view->options->baseline, &baseline))
        add_once(strategies, baseline);
}

GArray *figures_opening_strategies(const case_series *series) {
    if (series->strategies->len <= FEW_CURVES)
        return g_array_copy(series->strategies);
    const bool is_trace = series_is_trace(series); /* whose reader wants the fastest */
    GArray *strategies =
        is_trace ? strategies_new() : series_strategies_where(series, contender_is_classic, true);
    g_autoptr(GArray) candidates = findings_candidates(series);
    g_autoptr(GArray) modern =
        is_trace ? choice_ranking(series, 0, candidates) : choice_others(candidates, strategies);
    g_autoptr(GArray) spans = choice_spans(series, candidates);
    g_autoptr(GArray) own = series_users_own(series);
    for (guint place = 0; place < modern->len && (place == 0 || strategies->len < FEW_CURVES);
         place++)
        add_once(strategies, strategies_at(modern, place));
    for (guint i = 0; i < spans->len; i++)
        add_once(strategies, g_array_index(spans, span, i).pick);
    for (guint place = 0; place < MIN(own->len, MOST_OWN_IN_OPENING); place++)
        add_once(strategies, strategies_at(own, place));
    add_baseline(strategies, series);
    return strategies;
}

static plot *make_opening(GPtrArray *all, const view *shown) {
    g_autoptr(GPtrArray) lead = view_lead_series(shown), panels = panels_new();
    for (guint i = 0; i < lead->len; i++) {
        g_autoptr(GArray) strategies = figures_opening_strategies(lead->pdata[i]);
        panel_of_quantity(panels, lead->pdata[i], strategies, quantity_for_time(lead->pdata[i]));
    }
    if (panels->len == 0)
        return NULL;
    plot *figure = panels_plot(all, "overview", panels, (figure_shape){0});
    figure->caption =
        g_strdup("A step of a queue or an event list adds one record and removes one. Axes "
                 "are logarithmic; shading and bars show how well each time is known.");
    return figure;
}

static plot *finish(GPtrArray *all, const char *kind, const case_series *series,
                    const GPtrArray *panels, const char *caption) {
    if (panels->len == 0)
        return NULL;
    g_autofree char *name =
        g_strdup_printf("%s-%s-%u", kind, series->workload->name, series->record_bytes);
    plot *figure = panels_plot(all, name, panels, (figure_shape){0});
    figure->caption = words_printf("%s: %s.", series->title, caption);
    return figure;
}

/* The strategies in groups that each fit a panel: the classic ones, and then the rest. */
static GPtrArray *share_out(const case_series *series) {
    GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autoptr(GArray) classic = series_strategies_where(series, contender_is_classic, true);
    if (series->count == 1 || series->strategies->len <= MOST_CURVES) {
        g_ptr_array_add(groups, g_array_copy(series->strategies));
        return groups;
    }
    g_autoptr(GArray) rest = choice_others(series->strategies, classic);
    if (classic->len > 0) /* with the fastest of the rest, for scale */
        g_ptr_array_add(groups, g_array_append_vals(g_array_copy(classic), rest->data, 1));
    guint parts = (rest->len + MOST_CURVES - 1) / MOST_CURVES;
    for (guint part = 0; part < parts; part++) {
        guint first = rest->len * part / parts, end = rest->len * (part + 1) / parts;
        g_ptr_array_add(groups,
                        g_array_append_vals(strategies_new(), &g_array_index(rest, size_t, first),
                                            end - first));
    }
    return groups;
}

static void name_share(panel *part, const case_series *series, const GArray *strategies) {
    bool classic = contender_is_classic(view_strategy(series->view, strategies_at(strategies, 0)));
    g_autofree char *title = part->title;
    part->title = g_strconcat(title, classic ? ": classic lists" : ": other lists", NULL);
}

static plot *make_against_size(GPtrArray *all, const case_series *series, quantity what,
                               const char *kind) {
    g_autoptr(GPtrArray) groups = share_out(series), panels = panels_new();
    bool is_time = what.kind != QUANTITY_METRIC;
    for (guint i = 0; i < groups->len; i++) {
        if (what.kind == QUANTITY_SPEED_UP)
            add_baseline(groups->pdata[i], series);
        panel *made = panel_of_quantity(panels, series, groups->pdata[i], what);
        if (groups->len > 1)
            name_share(made, series, groups->pdata[i]);
        for (size_t level = 0; is_time && series->count > 1 && level < PANEL_CACHES; level++)
            made->caches[level] =
                (double)series->view->run->machine.cache_bytes[level] / series->record_bytes;
        if (made->curves->len == 0 && !is_time)
            g_ptr_array_remove_index(panels, panels->len - 1);
    }
    g_autofree char *title = quantity_title(what, series->view);
    return finish(all, kind, series, panels, title);
}

typedef panel *panel_at_size(GPtrArray *, const case_series *, const GArray *, size_t);

/* A panel for the greatest size that most strategies reached, and one for the greatest of all. */
static GPtrArray *panels_at_great_sizes(const case_series *series, metric_kind needed,
                                        panel_at_size *add_panel) {
    GPtrArray *panels = panels_new();
    const quantity what = {QUANTITY_METRIC, needed};
    const size_t last = series->count - 1;
    size_t found = 0;
    if (!quantity_fullest_case(what, series, 0, &found))
        return panels;
    add_panel(panels, series, series->strategies, found);
    if (found != last && quantity_fullest_case(what, series, series->cases[last]->size, &found))
        add_panel(panels, series, series->strategies, last);
    return panels;
}

static series_figures make_for_series(GPtrArray *all, const case_series *series) {
    series_figures made = {0};
    if (series->strategies->len == 0)
        return made;
    made.time = make_against_size(all, series, quantity_for_time(series), "time");
    for (metric_kind kind = 0; kind < METRIC_KINDS; kind++)
        if (METRICS[kind].option &&
            quantity_is_ever_positive((quantity){QUANTITY_METRIC, kind}, series))
            made.metrics[kind] = make_against_size(all, series, (quantity){QUANTITY_METRIC, kind},
                                                   METRICS[kind].option);
    g_autoptr(GPtrArray) tradeoff = panels_at_great_sizes(series, METRIC_BYTES, panel_of_tradeoff);
    g_autoptr(GPtrArray) latencies = panels_at_great_sizes(series, METRIC_MAX, panel_of_latencies);
    made.tradeoff =
        finish(all, "time-memory", series, tradeoff, "time against memory; lower left is better");
    made.latencies = finish(all, "single-steps", series, latencies, "the spread of single steps");
    return made;
}

report_figures *figures_new(const view *shown) {
    report_figures *made = g_new(report_figures, 1);
    *made = (report_figures){plots_new(), NULL, g_ptr_array_new(),
                             g_new0(series_figures, shown->series_count + 1)};
    made->opening = make_opening(made->all, shown);
    g_autoptr(GArray) sizes = view_headline_sizes(shown);
    for (guint i = 0; i < sizes->len; i++) {
        plot *map = heat_map(made->all, shown, g_array_index(sizes, uint64_t, i));
        if (map)
            g_ptr_array_add(made->heat_maps, map);
    }
    for (size_t i = 0; i < shown->series_count; i++)
        made->of_series[i] = make_for_series(made->all, &shown->series[i]);
    return made;
}

void figures_free(report_figures *figures) {
    g_ptr_array_unref(figures->all);
    g_ptr_array_unref(figures->heat_maps);
    g_free(figures->of_series);
    g_free(figures);
}
