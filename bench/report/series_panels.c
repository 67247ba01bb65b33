#include "report/series_panels.h"

#include "report/crossings.h"
#include "report/weaker.h"

enum { LONGEST_WITH_HINT = 28 }; /* letters of an axis' title */
enum { MOST_LINES = 10, LINES_IN_A_PART = 8 };

/* What one panel shows: some sizes of a series, and how to get a point from each result. */
typedef struct {
    const case_series *series;
    size_t first, end; /* SIZE_MAX for all */
    quantity what;
    point (*point_of)(quantity what, const curve *strategy, size_t at);
} subject;

static point quantity_point(quantity what, const curve *strategy, size_t at) {
    return (point){(double)series_size(strategy->series, at), quantity_of(what, strategy, at)};
}

static point tradeoff_point(quantity what, const curve *strategy, size_t at) {
    return (point){curve_value(strategy, at, METRIC_BYTES), quantity_of(what, strategy, at)};
}

static point latency_point(quantity what, const curve *strategy, size_t at) {
    const row *median = curve_row(strategy, at, METRIC_P50);
    const double slowest = quantity_of(what, strategy, at).mid;
    return (point){1, {slowest, fmax(median->value.mid, median->below), slowest}};
}

static void add_line(panel *to, const subject *shown, const curve *strategy) {
    g_autofree point *points = g_new(point, strategy->series->count);
    size_t count = 0; /* up to its last point */
    for (size_t i = 0; shown->first + i < MIN(shown->end, strategy->series->count); i++) {
        points[i] = shown->point_of(shown->what, strategy, shown->first + i);
        if (isnan(points[i].x + points[i].y.mid))
            points[i] = (point){NAN, UNKNOWN_INTERVAL};
        else
            count = i + 1;
    }
    const style look =
        style_in_run(style_of(strategy->contender, strategy->rows[0]->run->contenders),
                     strategy->series->view->number);
    if (count > 0)
        panel_add_line(to, strategy->label, look, points, count)->text =
            words_number(points[count - 1].y.mid);
}

/* Why a point is missing: its status, which is ok if it was not measured, or one of these. */
enum { GAP_STOPS_EARLY = STATUS_COUNT, GAP_TOO_SHORT, GAP_KINDS };

static bool has_gap(const subject *shown, const curve *strategy, unsigned kind) {
    bool has_point = false, found = false;
    for (size_t at = shown->first; at < MIN(shown->end, strategy->series->count); at++) {
        const status state = curve_status(strategy, at);
        const curve *baseline = shown->what.relative ? strategy->series->baseline : NULL;
        const row *base = baseline ? baseline->rows[at] : NULL;
        if (!isnan(quantity_of(shown->what, strategy, at).mid))
            has_point = true;
        else if (!isnan(quantity_below(shown->what, strategy, at)))
            found |= kind == GAP_TOO_SHORT;
        else if (state == STATUS_OVER_BUDGET || (base && base->status == STATUS_OVER_BUDGET))
            found |= kind == (has_point ? GAP_STOPS_EARLY : STATUS_OVER_BUDGET);
        else
            found |= kind == state && (state != STATUS_OK || !base);
    }
    return found;
}

static void note_gaps(GString *note, const subject *shown, const GPtrArray *strategies) {
    static const char *const CAUSES[] = {
        [STATUS_NOT_RUN] = "Not run yet",
        [STATUS_OK] = "Not measured",
        [STATUS_UNSUPPORTED] = "Unsupported at some sizes",
        [STATUS_OVER_BUDGET] = "Too slow to time",
        [STATUS_TOO_LARGE] = "Too large for the memory",
        [STATUS_TIMEOUT] = "Hung",
        [STATUS_WRONG] = "Gave wrong results",
        [STATUS_CRASHED] = "Crashed",
        [GAP_STOPS_EARLY] = "A line stops where a list became too slow to time",
        [GAP_TOO_SHORT] = "Left out where a step is too short for the clock",
    };
    _Static_assert(G_N_ELEMENTS(CAUSES) == GAP_KINDS, "each kind needs its words");
    for (unsigned kind = 0; kind < GAP_KINDS; kind++) {
        g_autoptr(GPtrArray) names = g_ptr_array_new();
        FOR_EACH (const curve, strategy, strategies)
            if (has_gap(shown, strategy, kind))
                g_ptr_array_add(names, strategy->label);
        g_autofree char *list = words_list(names);
        if (names->len > 0 && kind == GAP_STOPS_EARLY)
            g_string_append_printf(note, "%s. ", CAUSES[kind]);
        else if (names->len > 0)
            g_string_append_printf(note, "%s: %s. ", CAUSES[kind], list);
    }
}

static panel *make_panel(GPtrArray *panels, panel_kind kind, const subject *shown,
                         const GPtrArray *strategies) {
    const case_series *series = shown->series;
    panel *made = panel_add(panels, kind);
    made->title = kind == PANEL_LINES ? g_strdup(series->topic)
                                      : g_strdup_printf("%s with %s", series->topic,
                                                        series_records(series, shown->first).text);
    if (g_strcmp0(series->topic, series->title) != 0) /* a workload's own name keeps its case */
        *made->title = g_ascii_toupper(*made->title);
    FOR_EACH (const curve, strategy, strategies)
        add_line(made, shown, strategy);
    note_gaps(made->note, shown, strategies);
    g_autofree char *weaknesses = weaker_note(strategies);
    g_string_append(made->note, weaknesses);
    return made;
}

static void mark_crossings(panel *on, const curve *first, const curve *second) {
    if (first->series != second->series)
        return;
    g_autoptr(GArray) all = crossings_between(first, second);
    for (guint i = 0; i < all->len; i++) {
        const crossing found = g_array_index(all, crossing, i);
        g_string_append_printf(on->crossings, "%.0f %.0f %.0f %s ", (double)found.estimate,
                               (double)found.before, (double)found.after,
                               words_size(found.estimate).text);
    }
}

static bool share_one_size(const case_series *series, const GPtrArray *strategies) {
    FOR_EACH (const curve, strategy, strategies)
        if (strategy->series->count > 1 ||
            series_size(strategy->series, 0) != series_size(series, 0))
            return false;
    return series->count == 1;
}

panel *panel_of_quantity(GPtrArray *panels, const case_series *series, const GPtrArray *strategies,
                         quantity what) {
    const subject shown = {series, 0, SIZE_MAX, what, quantity_point};
    const uint64_t *caches = series->view->run->machine.cache_bytes;
    bool has_one_machine = true;
    FOR_EACH (const curve, strategy, strategies)
        has_one_machine &= memcmp(strategy->series->view->run->machine.cache_bytes, caches,
                                  sizeof series->view->run->machine.cache_bytes) == 0;
    panel *made = make_panel(panels, share_one_size(series, strategies) ? PANEL_ROWS : PANEL_LINES,
                             &shown, strategies);
    if (what.metric == METRIC_TIME && strategies->len == 2)
        mark_crossings(made, strategies->pdata[0], strategies->pdata[1]);
    g_autofree char *title = quantity_title(what, series);
    const bool is_time = what.metric == METRIC_TIME && !what.relative;
    if (is_time && series->view->baseline)
        g_string_append(made->note, "These are times, since the baseline has none here. ");
    const char *hint = what.relative ? " (higher is faster)" : " (lower is faster)";
    const bool has_hint = what.metric == METRIC_TIME && strlen(title) <= LONGEST_WITH_HINT;
    made->y_title = g_strconcat(title, has_hint ? hint : "", NULL);
    made->x_title = g_strdup_printf("records held, of %u bytes each", series->key.record_bytes);
    const bool follows_caches =
        is_time || what.metric == METRIC_L1_MISSES || what.metric == METRIC_LAST_MISSES;
    for (size_t level = 0; follows_caches && has_one_machine && level < PANEL_CACHES; level++)
        made->caches[level] = (double)caches[level] / series->key.record_bytes;
    return made;
}

void panels_of_quantity(GPtrArray *panels, const case_series *series, const GPtrArray *strategies,
                        quantity what) {
    if (share_one_size(series, strategies) || strategies->len <= MOST_LINES) {
        panel_of_quantity(panels, series, strategies, what);
        return;
    }
    const curve *for_scale = what.relative ? series->baseline : NULL;
    FOR_EACH (const curve, strategy, strategies) /* the fastest of the others */
        for_scale = for_scale || contender_is_classic(strategy->contender) ? for_scale : strategy;
    for (int is_classic = 1; is_classic >= 0; is_classic--) {
        g_autoptr(GPtrArray) kind = g_ptr_array_new();
        FOR_EACH (curve, strategy, strategies)
            if (contender_is_classic(strategy->contender) == is_classic)
                g_ptr_array_add(kind, strategy);
        const guint parts =
            kind->len <= MOST_LINES ? kind->len > 0 : (kind->len - 1) / LINES_IN_A_PART + 1;
        for (guint part = 0; part < parts; part++) {
            g_autoptr(GPtrArray) group = g_ptr_array_new();
            for (guint i = kind->len * part / parts; i < kind->len * (part + 1) / parts; i++)
                g_ptr_array_add(group, kind->pdata[i]);
            strategies_add_once(group, what.relative || is_classic ? for_scale : NULL);
            panel *made = panel_of_quantity(panels, series, group, what);
            g_autofree char *title = made->title;
            made->title = is_classic  ? g_strconcat(title,
                                                   for_scale && !what.relative
                                                        ? ": classic lists, and the fastest other"
                                                        : ": classic lists",
                                                    NULL)
                          : parts > 1 ? g_strdup_printf("%s: part %u of %u", title, part + 1, parts)
                                      : g_strconcat(title, ": other lists", NULL);
            made->shares_axes = part > 0;
        }
    }
}

void panels_drop_repeats(GPtrArray *panels, guint first) {
    for (guint later = panels->len; later-- > first;)
        for (guint earlier = first; earlier < later; earlier++) {
            panel *said = panels->pdata[earlier], *again = panels->pdata[later];
            if (g_str_equal(said->title, again->title))
                *again->title = '\0';
            if (g_string_equal(said->note, again->note))
                g_string_truncate(again->note, 0);
        }
}

panel *panel_of_tradeoff(GPtrArray *panels, const case_series *series, size_t at) {
    const subject shown = {series, at, at + 1, {METRIC_TIME, false}, tradeoff_point};
    panel *made = make_panel(panels, PANEL_POINTS, &shown, series->strategies);
    made->x_title = g_strdup(METRICS[METRIC_BYTES].title);
    made->y_title = g_strdup(METRICS[METRIC_TIME].title);
    return made;
}

panel *panel_of_latencies(GPtrArray *panels, const case_series *series, size_t at) {
    const subject shown = {series, at, at + 1, {METRIC_MAX, false}, latency_point};
    panel *made = make_panel(panels, PANEL_ROWS, &shown, series->strategies);
    made->y_title = g_strdup("time of a single step, ns");
    g_string_prepend(made->note, "Each line runs from the median step, or the least that the clock "
                                 "resolves, to the slowest. ");
    return made;
}
