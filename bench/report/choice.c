#include "report/choice.h"

#include <math.h>

#include "report/rivalry.h"

enum { MOST_SPANS = 3 };

bool choice_fastest(const case_series *series, size_t case_index, const GArray *strategies,
                    size_t *fastest) {
    double least = INFINITY;
    for (guint place = 0; place < strategies->len; place++) {
        double time = series_result(series, case_index, strategies_at(strategies, place))->ns.mid;
        if (time < least)
            least = time, *fastest = strategies_at(strategies, place);
    }
    return isfinite(least);
}

static int by_time(const void *a, const void *b, void *data) {
    const run_result *results = ((const run_case *)data)->results;
    double x = results[*(const size_t *)a].ns.mid, y = results[*(const size_t *)b].ns.mid;
    return (x > y) - (x < y);
}

GArray *choice_ranking(const case_series *series, size_t case_index, const GArray *strategies) {
    GArray *timed = strategies_new();
    for (guint place = 0; place < strategies->len; place++)
        if (result_has_times(series_result(series, case_index, strategies_at(strategies, place))))
            g_array_append_val(timed, g_array_index(strategies, size_t, place));
    g_array_sort_with_data(timed, by_time, (run_case *)series->cases[case_index]);
    return timed;
}

/* Within the tolerance; or within twice a tie's, and not shown to be slower. */
static bool keeps_up(pair compared, double tolerance) {
    return compared.ratio.mid <= 1 + tolerance ||
           (compared.verdict != PAIR_SLOWER && compared.ratio.mid <= 1 + 2 * STATS_TIE);
}

/* The longest span from `first`, so that noise between near-equals is no change of winner. */
static span longest_span(const case_series *series, size_t first, const GArray *strategies,
                         double tolerance) {
    span longest = {first, first, 0};
    double least_loss = INFINITY;
    for (guint place = 0; place < strategies->len; place++) {
        span tried = {first, first, strategies_at(strategies, place)};
        double loss = 0;
        for (size_t best = 0;
             tried.end < series->count && choice_fastest(series, tried.end, strategies, &best);
             tried.end++) {
            if (best == tried.pick)
                continue;
            pair compared = rivalry_pair(series, tried.end, tried.pick, best);
            if (!keeps_up(compared, tolerance))
                break;
            loss += log(compared.ratio.mid);
        }
        if (tried.end > longest.end || (tried.end == longest.end && loss < least_loss))
            longest = tried, least_loss = loss;
    }
    return longest;
}

/* Advice that changes at every size is of no use, so the tolerance grows until it does not. */
GArray *choice_spans(const case_series *series, const GArray *strategies) {
    static const double TOLERANCES[] = {STATS_TIE, 0.1, 0.25, 0.5};
    GArray *spans = g_array_new(FALSE, FALSE, sizeof(span));
    for (size_t i = 0; i < G_N_ELEMENTS(TOLERANCES) && (i == 0 || spans->len > MOST_SPANS); i++) {
        g_array_set_size(spans, 0);
        for (size_t first = 0; first < series->count;) {
            span found = longest_span(series, first, strategies, TOLERANCES[i]);
            if (found.end > first)
                g_array_append_val(spans, found);
            first = MAX(found.end, first + 1);
        }
    }
    return spans;
}

GArray *choice_equals(const case_series *series, span sizes, const GArray *strategies) {
    GArray *equals = strategies_new();
    g_array_append_val(equals, sizes.pick);
    for (guint place = 0; place < strategies->len; place++) {
        size_t other = strategies_at(strategies, place);
        bool equal = other != sizes.pick;
        for (size_t i = sizes.first; equal && i < sizes.end; i++)
            equal = keeps_up(rivalry_pair(series, i, other, sizes.pick), STATS_TIE) &&
                    keeps_up(rivalry_pair(series, i, sizes.pick, other), STATS_TIE);
        if (equal)
            g_array_append_val(equals, other);
    }
    return equals;
}

GArray *choice_others(const GArray *strategies, const GArray *taken) {
    GArray *others = strategies_new();
    for (guint place = 0; place < strategies->len; place++)
        if (!strategies_have(taken, strategies_at(strategies, place)))
            g_array_append_val(others, g_array_index(strategies, size_t, place));
    return others;
}

spread choice_spread(const case_series *series, span sizes, const GArray *equals) {
    spread found = {1, 1};
    bool bounded = true;
    for (size_t i = sizes.first; i < sizes.end; i++)
        for (guint a = 0; a < equals->len; a++)
            for (guint b = 0; b < a; b++) {
                interval ratio =
                    rivalry_pair(series, i, strategies_at(equals, a), strategies_at(equals, b))
                        .ratio;
                found.measured = fmax(found.measured, fmax(ratio.mid, 1 / ratio.mid));
                found.at_most = fmax(found.at_most, fmax(ratio.high, 1 / ratio.low));
                bounded &= ratio.low > 0 && isfinite(ratio.high);
            }
    return (spread){found.measured, bounded ? found.at_most : NAN};
}

margin choice_margin(const case_series *series, span sizes, const GArray *rivals) {
    margin found = {0};
    for (size_t i = sizes.first, rival = 0; i < sizes.end; i++) {
        if (!choice_fastest(series, i, rivals, &rival))
            continue;
        interval lead = rivalry_pair(series, i, rival, sizes.pick).ratio;
        if (isnan(lead.mid))
            continue;
        bool is_first = found.compared++ == 0;
        found.certain += lead.low > 1;
        found.same_rival = is_first || (found.same_rival && rival == found.rival);
        found.rival = rival;
        if (is_first || lead.mid < found.least.mid)
            found.least = lead, found.least_at = i;
        if (lead.mid > found.most.mid)
            found.most = lead, found.most_at = i;
    }
    return found;
}

bool choice_passes_over(const case_series *series, size_t case_index, size_t left_out,
                        const GArray *rivals) {
    const run_result *result = series_result(series, case_index, left_out);
    size_t rival = 0;
    return result_has_times(result) &&
           (!choice_fastest(series, case_index, rivals, &rival) ||
            result->ns.mid < series_result(series, case_index, rival)->ns.mid);
}

bool choice_leaner(const case_series *series, size_t case_index, size_t pick,
                   const GArray *strategies, size_t *leaner) {
    const double several = 2.5;
    const double bytes = series_bytes(series, case_index, pick);
    double least = bytes;
    for (guint place = 0; place < strategies->len; place++)
        least = fmin(least, series_bytes(series, case_index, strategies_at(strategies, place)));
    g_autoptr(GArray) lean = strategies_new();
    for (guint place = 0; place < strategies->len; place++) {
        const double other = series_bytes(series, case_index, strategies_at(strategies, place));
        if (several * other <= bytes && other < several * least)
            g_array_append_val(lean, g_array_index(strategies, size_t, place));
    }
    return choice_fastest(series, case_index, lean, leaner);
}
