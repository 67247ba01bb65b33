#include "report/caveats.h"

#include <math.h>

#include "report/choice.h"
#include "report/rivalry.h"
#include "report/words.h"

enum { MOST_TOTALS = 3 }; /* in a sentence; the table has them all */

static const char *name_of(const case_series *series, size_t strategy) {
    return view_strategy(series->view, strategy)->name;
}

/* How a strategy that was left out of the advice compares with what was advised. */
typedef struct {
    size_t wins;            /* a number of cases */
    double lead;            /* its greatest, in the cases that it wins */
    size_t lead_at, beaten; /* the case of that, and whom it beats there */
    double loss;            /* its least time over the pick's, where it beats the next best */
    size_t loss_at, pick;   /* the case of that, and the pick there */
} standing;

static standing standing_of(const case_series *series, size_t weaker, const GArray *candidates) {
    standing found = {.loss = INFINITY};
    g_autoptr(GArray) spans = choice_spans(series, candidates);
    for (guint s = 0; s < spans->len; s++) {
        const span sizes = g_array_index(spans, span, s);
        g_autoptr(GArray) equals = choice_equals(series, sizes, candidates);
        g_autoptr(GArray) rivals = choice_others(candidates, equals);
        for (size_t i = sizes.first, best = 0; i < sizes.end; i++) {
            choice_fastest(series, i, candidates, &best);
            const pair compared = rivalry_pair(series, i, best, weaker);
            found.wins += compared.verdict == PAIR_SLOWER;
            if (compared.verdict == PAIR_SLOWER && compared.ratio.mid > found.lead)
                found.lead = compared.ratio.mid, found.lead_at = i, found.beaten = best;
            const double loss = rivalry_pair(series, i, weaker, sizes.pick).ratio.mid;
            if (choice_passes_over(series, i, weaker, rivals) && loss < found.loss)
                found.loss = loss, found.loss_at = i, found.pick = sizes.pick;
        }
    }
    return found;
}

static void weigh_left_out(GPtrArray *sentences, const case_series *series, size_t weaker,
                           const GArray *candidates) {
    g_autofree char *weaknesses = contender_weaknesses(view_strategy(series->view, weaker));
    const standing found = standing_of(series, weaker, candidates);
    const uint64_t size = series->cases[found.wins > 0 ? found.lead_at : found.loss_at]->size;
    if (found.wins > 0)
        g_ptr_array_add(
            sentences,
            g_strdup_printf("%s is %s%s times as fast as %s (at %s record%s), but it %s.",
                            name_of(series, weaker), found.wins > 1 ? "up to " : "",
                            words_times(found.lead).text, name_of(series, found.beaten),
                            words_size(size).text, words_plural(size), weaknesses));
    else if (isfinite(found.loss))
        g_ptr_array_add(sentences,
                        g_strdup_printf("At %s record%s, %s measured faster than the next best and "
                                        "took %s times as long as %s, but it %s.",
                                        words_size(size).text, words_plural(size),
                                        name_of(series, weaker), words_times(found.loss).text,
                                        name_of(series, found.pick), weaknesses));
}

/* The first size at which the advice names this strategy. False if it never does. */
static bool find_advised(const case_series *series, size_t strategy, const GArray *candidates,
                         span *sizes) {
    g_autoptr(GArray) spans = choice_spans(series, candidates);
    for (guint s = 0; s < spans->len; s++) {
        *sizes = g_array_index(spans, span, s);
        g_autoptr(GArray) equals = choice_equals(series, *sizes, candidates);
        if (strategies_have(equals, strategy))
            return true;
    }
    return false;
}

static void state_reliance(GPtrArray *sentences, const case_series *series, size_t weaker,
                           span sizes) {
    g_autofree char *conditions = contender_conditions(view_strategy(series->view, weaker));
    g_autoptr(GArray) whole = series_strategies_where(series, contender_is_weaker, false);
    GString *text = g_string_new("");
    g_string_printf(text, "%s keeps events in order only while %s. This %s allows for that.",
                    name_of(series, weaker), conditions,
                    series_is_trace(series) ? "trace" : "workload");
    size_t safe = 0;
    if (sizes.pick == weaker && choice_fastest(series, sizes.end - 1, whole, &safe))
        g_string_append_printf(text, " If your program cannot promise that, take %s.",
                               name_of(series, safe));
    g_ptr_array_add(sentences, g_string_free(text, FALSE));
}

void caveats_of_weaker(GPtrArray *sentences, const case_series *series, const GArray *candidates) {
    g_autoptr(GArray) all_weaker = series_strategies_where(series, contender_is_weaker, true);
    for (guint place = 0; place < all_weaker->len; place++) {
        const size_t weaker = strategies_at(all_weaker, place);
        g_autofree char *weaknesses = contender_weaknesses(view_strategy(series->view, weaker));
        span sizes;
        if (!strategies_have(candidates, weaker))
            weigh_left_out(sentences, series, weaker, candidates);
        else if (!series_permits_weaker(series))
            g_ptr_array_add(sentences, g_strdup_printf("%s is no drop-in choice: it %s.",
                                                       name_of(series, weaker), weaknesses));
        else if (find_advised(series, weaker, candidates, &sizes))
            state_reliance(sentences, series, weaker, sizes);
    }
}

void caveat_of_memory(GPtrArray *sentences, const case_series *series, span sizes,
                      const GArray *candidates) {
    const size_t pick = sizes.pick;
    size_t leaner = 0, case_index = sizes.end; /* the greatest size at which one is leaner */
    do {
        if (!series->many_lists || case_index == sizes.first)
            return;
    } while (!choice_leaner(series, --case_index, pick, candidates, &leaner));
    const double bytes = series_bytes(series, case_index, pick);
    const double fewer = series_bytes(series, case_index, leaner);
    const double ratio = rivalry_pair(series, case_index, leaner, pick).ratio.mid;
    g_ptr_array_add(
        sentences,
        g_strdup_printf("If memory counts, take %s for %s: at %s records it needs %s bytes a "
                        "record where %s needs %s, and %s %s times as %s.",
                        name_of(series, leaner), series->title,
                        words_size(series->cases[case_index]->size).text, words_number(fewer).text,
                        name_of(series, pick), words_number(bytes).text, ratio < 1 ? "is" : "takes",
                        words_times(fmax(ratio, 1 / ratio)).text, ratio < 1 ? "fast" : "long"));
}

void caveat_of_unmeasured_memory(GPtrArray *sentences, const case_series *series) {
    size_t best = 0;
    if (series->many_lists && !series_permits_weaker(series) && series->strategies->len > 1 &&
        choice_fastest(series, 0, series->strategies, &best) &&
        isnan(series_bytes(series, 0, best)))
        g_ptr_array_add(
            sentences,
            g_strdup("Among many lists memory may matter more, and it was not measured."));
}

void caveats_of_barred(GPtrArray *sentences, const case_series *series) {
    for (size_t which = 0; series_is_trace(series) && which < series->view->run->contenders->len;
         which++) {
        const run_result *result = series_result(series, 0, which);
        if (view_strategy(series->view, which)->added && result->status == STATUS_UNSUPPORTED)
            g_ptr_array_add(sentences,
                            g_strdup_printf("%s cannot run this trace: %s.", name_of(series, which),
                                            result->note ? result->note : "it lacks an operation"));
    }
}

void caveats_of_worth(GPtrArray *sentences, const case_series *series) {
    size_t best = 0;
    if (!series_is_trace(series) || !choice_fastest(series, 0, series->strategies, &best))
        return;
    const double least = result_total_ms(series_result(series, 0, best));
    g_autoptr(GPtrArray) totals = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) ranking = choice_ranking(series, 0, series->strategies);
    for (guint place = 0; place < MIN(ranking->len, MOST_TOTALS); place++) {
        const size_t strategy = strategies_at(ranking, place);
        const double total = result_total_ms(series_result(series, 0, strategy));
        g_ptr_array_add(totals, g_strdup_printf("%s ms with %s", words_number(total).text,
                                                name_of(series, strategy)));
    }
    g_autofree char *list = words_list(totals);
    g_ptr_array_add(
        sentences, g_strdup_printf(
                       "In all, these operations take %s, with the loop that replays them.", list));
    g_autoptr(GArray) own = series_users_own(series);
    for (guint place = 0; place < own->len; place++) {
        const size_t mine = strategies_at(own, place);
        const double total = result_total_ms(series_result(series, 0, mine));
        if (rivalry_pair(series, 0, mine, best).verdict == PAIR_SLOWER)
            g_ptr_array_add(sentences,
                            g_strdup_printf("%s would save %s ms of the %s ms that %s takes.",
                                            name_of(series, best), words_number(total - least).text,
                                            words_number(total).text, name_of(series, mine)));
        else if (!isnan(total) && !contender_is_variant(view_strategy(series->view, mine)))
            g_ptr_array_add(sentences,
                            g_strdup_printf("No strategy was shown to save time over %s.",
                                            name_of(series, mine)));
    }
    g_ptr_array_add(sentences, g_strdup("Hold that against the running time of the program that "
                                        "made the trace."));
}
