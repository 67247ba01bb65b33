#include "report/overall.h"

#include "list.h"
#include "report/caveats.h"
#include "report/choice.h"
#include "report/words.h"
#include "workload/workload.h"

/* A worst loss is one ratio among many, so two that are this close may change places next time. */
static const double CLOSE_LOSSES = 1.15;

/* How a strategy does over all the cases of a kind. */
typedef struct {
    size_t strategy;
    size_t untimed; /* cases in which a rival has a time, and it has none */
    double loss;    /* its greatest time over the fastest's */
    const case_series *series;
    size_t case_index, fastest; /* where that is, and who is the fastest there */
} worst_case;

/* Workloads that need more than a plain queue, such as walking it, are of neither kind. */
static bool is_of_kind(const case_series *series, unsigned group) {
    const workload *which = workload_find(series->workload->name, NULL);
    return which && (which->groups & ~LIST_CANCEL) == group;
}

static worst_case worst_case_of(size_t strategy, const GPtrArray *kind) {
    worst_case worst = {.strategy = strategy};
    for (guint s = 0; s < kind->len; s++) {
        const case_series *series = kind->pdata[s];
        g_autoptr(GArray) whole = series_strategies_where(series, contender_is_weaker, false);
        for (size_t i = 0, fastest = 0; i < series->count; i++) {
            if (!choice_fastest(series, i, whole, &fastest))
                continue;
            const run_result *result = series_result(series, i, strategy);
            const double loss = result->ns.mid / series_result(series, i, fastest)->ns.mid;
            if (!strategies_have(whole, strategy) || !result_has_times(result))
                worst.untimed++;
            else if (loss > worst.loss)
                worst = (worst_case){strategy, worst.untimed, loss, series, i, fastest};
        }
    }
    return worst;
}

/* A case with no time is worse than any loss. */
static int by_worst_case(const void *a, const void *b) {
    const worst_case *x = a, *y = b;
    if (x->untimed != y->untimed)
        return x->untimed < y->untimed ? -1 : 1;
    return (x->loss > y->loss) - (x->loss < y->loss);
}

static void add_worst_case(GString *text, const view *shown, const worst_case *worst) {
    const uint64_t size = worst->series->cases[worst->case_index]->size;
    g_string_append_printf(text, "%s times as long as %s, on %s with %s record%s",
                           words_times(worst->loss).text, shown->labels[worst->fastest],
                           worst->series->title, words_size(size).text, words_plural(size));
}

/* The first word on memory that any of the series has. */
static void add_memory(GString *text, const GPtrArray *kind, size_t pick) {
    g_autoptr(GPtrArray) caveats = g_ptr_array_new_with_free_func(g_free);
    for (guint s = kind->len; s-- > 0 && caveats->len == 0;) {
        const case_series *series = kind->pdata[s];
        g_autoptr(GArray) whole = series_strategies_where(series, contender_is_weaker, false);
        caveat_of_memory(caveats, series, (span){.end = series->count, .pick = pick}, whole);
    }
    if (caveats->len > 0)
        g_string_append_printf(text, " %s", (const char *)caveats->pdata[0]);
}

static void advise(GPtrArray *paragraphs, const view *shown, unsigned group, const char *what) {
    g_autoptr(GPtrArray) kind = g_ptr_array_new(), names = g_ptr_array_new();
    for (case_series *series = shown->series; series->view; series++)
        if (is_of_kind(series, group) && series->strategies->len > 0) {
            g_ptr_array_add(kind, series);
            words_add_once(names, series->workload->name);
        }
    g_autoptr(GArray) ranking = g_array_new(FALSE, FALSE, sizeof(worst_case));
    for (size_t strategy = 0; strategy < shown->run->contenders->len; strategy++) {
        const worst_case worst = worst_case_of(strategy, kind);
        if (worst.series)
            g_array_append_val(ranking, worst);
    }
    if (names->len < 2 || ranking->len < 2)
        return;
    g_array_sort(ranking, by_worst_case);
    const worst_case *first = &g_array_index(ranking, worst_case, 0), *second = first + 1;
    GString *text = g_string_new("");
    g_string_printf(text,
                    "For one %s to use everywhere, take %s. Of the %u that this run timed on %u "
                    "such workloads, ",
                    what, shown->labels[first->strategy], ranking->len, names->len);
    if (first->loss == 1) {
        g_string_append(text, "none that keeps the whole contract measured faster");
    } else {
        g_string_append(text, "it falls least far behind: at worst it takes ");
        add_worst_case(text, shown, first);
    }
    if (first->untimed > 0)
        g_string_append_printf(text, ", though it has no time in %zu case%s", first->untimed,
                               words_plural(first->untimed));
    if (second->untimed == first->untimed) {
        g_string_append_printf(text, ". Next is %s, which at worst takes ",
                               shown->labels[second->strategy]);
        add_worst_case(text, shown, second);
        if (second->loss < CLOSE_LOSSES * first->loss)
            g_string_append(text, ", so there is little to choose between the two");
    }
    g_string_append_c(text, '.');
    add_memory(text, kind, first->strategy);
    g_ptr_array_add(paragraphs, g_string_free(text, FALSE));
}

GPtrArray *overall_advice(const view *shown) {
    GPtrArray *paragraphs = g_ptr_array_new_with_free_func(g_free);
    for (const case_series *series = shown->series; series->view; series++)
        if (series->workload->input.path)
            return paragraphs;
    advise(paragraphs, shown, LIST_QUEUE, "queue");
    advise(paragraphs, shown, LIST_ORDERED, "event list");
    return paragraphs;
}
