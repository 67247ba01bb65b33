#include "report/series_panels.h"

#include <math.h>

#include "base/sizes.h"
#include "report/axis.h"
#include "report/words.h"

enum { NAME_LETTERS = 44, LONGEST_WITH_HINT = 180 /* pixels */ };

/* What one panel shows: a range of a series' cases, and how to get a mark from each result. */
typedef struct subject {
    const case_series *series;
    size_t first, end;
    quantity what;
    mark (*mark_of)(const struct subject *shown, size_t case_index, size_t strategy);
} subject;

static mark quantity_mark(const subject *shown, size_t case_index, size_t strategy) {
    return (mark){(double)shown->series->cases[case_index]->size,
                  quantity_of(shown->what, shown->series, case_index, strategy)};
}

static mark tradeoff_mark(const subject *shown, size_t case_index, size_t strategy) {
    const run_result *result = series_result(shown->series, case_index, strategy);
    return (mark){result_metric(result, METRIC_BYTES), result->ns};
}

static mark latency_mark(const subject *shown, size_t case_index, size_t strategy) {
    const run_result *result = series_result(shown->series, case_index, strategy);
    const double median =
        fmax(result_metric(result, METRIC_P50), result_metric_bound(result, METRIC_P50));
    const double slowest = result_metric(result, METRIC_MAX);
    return (mark){1, {slowest, median, slowest}};
}

/* Without the gaps at its end, and so empty if there is nothing to draw. */
static GArray *marks_of(const subject *shown, size_t strategy) {
    GArray *marks = g_array_new(FALSE, FALSE, sizeof(mark));
    guint length = 0;
    for (size_t i = shown->first; i < shown->end; i++) {
        mark point = shown->mark_of(shown, i, strategy);
        if (!(point.x >= 0 && point.y.mid >= 0 && isfinite(point.y.mid)))
            point = (mark){NAN, {NAN, NAN, NAN}};
        g_array_append_val(marks, point);
        length = isnan(point.x) ? length : marks->len;
    }
    return g_array_set_size(marks, length);
}

/* The status that explains a strategy's first gap. STATUS_OK if it was timed throughout. */
static status first_trouble(const subject *shown, size_t strategy) {
    for (size_t i = shown->first; i < shown->end; i++) {
        status state = series_result(shown->series, i, strategy)->status;
        if (state != STATUS_OK)
            return state;
    }
    return STATUS_OK;
}

/* The greatest time that the clock could not resolve for this strategy; NaN if there is none. */
static double unresolved_below(const subject *shown, size_t strategy) {
    double bound = NAN;
    for (size_t i = shown->first; i < shown->end; i++)
        bound = fmax(bound, quantity_bound(shown->what, shown->series, i, strategy));
    return bound;
}

static void note_names(GString *note, const char *opening, const GPtrArray *names) {
    g_autofree char *list = words_list(names);
    if (names->len > 0)
        g_string_append_printf(note, "%s: %s. ", opening, list);
}

static void add_curves(panel *to, const subject *shown, const GArray *strategies) {
    static const char *const CAUSES[] = {
        [STATUS_NOT_RUN] = "Not run yet",
        [STATUS_OK] = "Not measured",
        [STATUS_UNSUPPORTED] = "Unsupported at some sizes",
        [STATUS_OVER_BUDGET] = "Over budget (see --budget)",
        [STATUS_TOO_LARGE] = "Too large for the memory",
        [STATUS_TIMEOUT] = "Hung",
        [STATUS_WRONG] = "Gave wrong results",
        [STATUS_CRASHED] = "Crashed",
    };
    _Static_assert(G_N_ELEMENTS(CAUSES) == STATUS_COUNT, "each status needs its words");
    const view *whole = shown->series->view;
    GPtrArray *missing[STATUS_COUNT];
    bool stops_for_budget = false;
    g_autoptr(GPtrArray) too_fast = g_ptr_array_new();
    double resolution = NAN;
    for (status state = 0; state < STATUS_COUNT; state++)
        missing[state] = g_ptr_array_new();
    for (guint place = 0; place < strategies->len; place++) {
        size_t strategy = strategies_at(strategies, place);
        g_autoptr(GArray) marks = marks_of(shown, strategy);
        status trouble = first_trouble(shown, strategy);
        const double bound = unresolved_below(shown, strategy);
        resolution = fmax(resolution, bound);
        if (!isnan(bound))
            g_ptr_array_add(too_fast, whole->labels[strategy]);
        if (marks->len > 0 && trouble == STATUS_OVER_BUDGET)
            stops_for_budget |= marks->len < shown->end - shown->first;
        else if (marks->len == 0 && isnan(bound) &&
                 series_result(shown->series, shown->first, strategy)->status == STATUS_OK)
            g_ptr_array_add(missing[STATUS_OK], whole->labels[strategy]);
        else if (trouble != STATUS_OK)
            g_ptr_array_add(missing[trouble], whole->labels[strategy]);
        if (marks->len > 0)
            panel_add_curve(to, words_shorten(whole->labels[strategy], NAME_LETTERS),
                            style_of(view_strategy(whole, strategy), whole->run->contenders),
                            g_array_ref(marks));
    }
    g_autofree char *under = g_strdup_printf(
        "Not drawn where a step takes under %.0f ns, which the clock cannot resolve", resolution);
    note_names(to->note, under, too_fast);
    if (stops_for_budget)
        g_string_append(to->note,
                        "Lines stop early where a list went over budget (see --budget). ");
    for (status state = 0; state < STATUS_COUNT; state++) {
        note_names(to->note, CAUSES[state], missing[state]);
        g_ptr_array_unref(missing[state]);
    }
}

static panel *make_panel(GPtrArray *panels, panel_kind kind, const subject *shown,
                         const GArray *strategies) {
    const case_series *series = shown->series;
    panel *made = panel_add(panels, kind);
    uint64_t size = series->cases[shown->first]->size;
    made->title = kind == PANEL_LINES ? g_strdup(series->topic)
                                      : g_strdup_printf("%s with %s record%s", series->topic,
                                                        words_size(size).text, words_plural(size));
    if (g_strcmp0(series->topic, series->title) != 0) /* a workload's own name keeps its case */
        *made->title = g_ascii_toupper(*made->title);
    add_curves(made, shown, strategies);
    g_autofree char *weaknesses = series_weaknesses(series, strategies);
    g_string_append(made->note, weaknesses);
    return made;
}

panel *panel_of_quantity(GPtrArray *panels, const case_series *series, const GArray *strategies,
                         quantity what) {
    subject shown = {series, 0, series->count, what, quantity_mark};
    panel *made =
        make_panel(panels, series->count == 1 ? PANEL_ROWS : PANEL_LINES, &shown, strategies);
    g_autofree char *title = quantity_title(what, series->view);
    const char *hint = what.kind == QUANTITY_TIME       ? " (lower is faster)"
                       : what.kind == QUANTITY_SPEED_UP ? " (higher is faster)"
                                                        : "";
    if (plot_text_width(title, AXIS_FONT_SIZE) > LONGEST_WITH_HINT)
        hint = "";
    if (what.kind == QUANTITY_TIME && series->view->options->baseline)
        g_string_append(made->note, "These are times, since the baseline has none here. ");
    if (series->count == 1) {
        made->x_title = g_strconcat(title, hint, NULL);
        return made;
    }
    made->y_title = g_strconcat(title, hint, NULL);
    made->x_title = g_strdup_printf("records held, of %u bytes each", series->record_bytes);
    guint longest = 2; /* the axis ends with the last curve */
    for (guint i = 0; i < made->curves->len; i++)
        longest = MAX(longest, g_array_index(made->curves, curve, i).marks->len);
    for (size_t i = 0; i < longest; i++)
        sizes_add(made->sizes, series->cases[i]->size);
    return made;
}

panel *panel_of_tradeoff(GPtrArray *panels, const case_series *series, const GArray *strategies,
                         size_t case_index) {
    subject shown = {series, case_index, case_index + 1, .mark_of = tradeoff_mark};
    panel *made = make_panel(panels, PANEL_POINTS, &shown, strategies);
    made->x_title = quantity_title((quantity){QUANTITY_METRIC, METRIC_BYTES}, series->view);
    made->y_title = quantity_title((quantity){.kind = QUANTITY_TIME}, series->view);
    return made;
}

panel *panel_of_latencies(GPtrArray *panels, const case_series *series, const GArray *strategies,
                          size_t case_index) {
    subject shown = {
        series, case_index, case_index + 1, {QUANTITY_METRIC, METRIC_MAX}, latency_mark};
    panel *made = make_panel(panels, PANEL_ROWS, &shown, strategies);
    made->x_title = g_strdup("time of a single step, ns");
    g_string_prepend(made->note, "Each line runs from the median step, or the least that the clock "
                                 "resolves, to the slowest. ");
    return made;
}
