#include "report/findings.h"

#include <math.h>
#include <string.h>

#include "report/caveats.h"
#include "report/choice.h"
#include "report/rivalry.h"
#include "report/words.h"

enum { MOST_OWN_IN_BRIEF = 2 };

#define UNSURE "in too few rounds to be sure"

static const char *label(const case_series *series, size_t strategy) {
    return series->view->labels[strategy];
}

static GPtrArray *labels_of(const case_series *series, const GArray *strategies) {
    GPtrArray *labels = g_ptr_array_new();
    for (guint place = 0; place < strategies->len; place++)
        g_ptr_array_add(labels, (char *)label(series, strategies_at(strategies, place)));
    return labels;
}

char *findings_alternatives(const case_series *series, const GArray *strategies) {
    g_autoptr(GPtrArray) labels = labels_of(series, strategies);
    return words_alternatives(labels);
}

static GArray *strategies_of(const size_t *strategies, guint count) {
    return g_array_append_vals(strategies_new(), strategies, count);
}

static short_text size_at(const case_series *series, size_t case_index) {
    return words_size(series->cases[case_index]->size);
}

/* "4 to 64 records". */
static short_text records(const case_series *series, size_t first, size_t end) {
    short_text out;
    if (end - first > 1)
        g_snprintf(out.text, sizeof out.text, "%s to %s records", size_at(series, first).text,
                   size_at(series, end - 1).text);
    else
        g_snprintf(out.text, sizeof out.text, "%s record%s", size_at(series, first).text,
                   words_plural(series->cases[first]->size));
    return out;
}

static void end_sentence(GPtrArray *sentences, GString *text) {
    g_string_append_c(text, '.');
    g_ptr_array_add(sentences, g_string_free(text, FALSE));
}

/* Where the pick of `after` overtakes that of `before`. False unless the run shows that it does. */
static bool find_overtaking(const case_series *series, span before, span after, crossing *found) {
    g_autoptr(GArray) crossings = rivalry_crossings(series, before.pick, after.pick);
    for (guint i = 0; i < crossings->len; i++) {
        *found = g_array_index(crossings, crossing, i);
        if (found->ahead == after.pick && found->before <= series->cases[before.end - 1]->size &&
            found->after >= series->cases[after.first]->size)
            return true;
    }
    return false;
}

static void add_overtaking(GString *text, const case_series *series, const GArray *spans,
                           guint index) {
    const span *sizes = &g_array_index(spans, span, index);
    crossing found;
    if (index > 0 && find_overtaking(series, sizes[-1], *sizes, &found))
        g_string_append_printf(text, "; %s overtakes %s between %s and %s",
                               label(series, found.ahead), label(series, found.behind),
                               words_size(found.before).text, words_size(found.after).text);
}

/* "differ by at most 6%". */
static void add_spread(GString *text, const case_series *series, span sizes, const GArray *equals) {
    const double tight = 1.15;
    spread apart = choice_spread(series, sizes, equals);
    if (apart.at_most <= tight)
        g_string_append_printf(text, "differ by at most %s", words_excess(apart.at_most).text);
    else if (isnan(apart.at_most))
        g_string_append_printf(text, "measured within %s of each other, " UNSURE,
                               words_excess(apart.measured).text);
    else
        g_string_append_printf(text, "measured within %s of each other, and differ by at most %s",
                               words_excess(apart.measured).text, words_excess(apart.at_most).text);
}

static const char *rival_label(const case_series *series, margin lead) {
    return lead.same_rival ? label(series, lead.rival) : "the next best";
}

/* "is 1.3 to 7.1 times as fast as b". A lead that noise could explain is only "measured". */
static void add_margin(GString *text, const case_series *series, margin lead) {
    const char *rival = rival_label(series, lead);
    short_text range = words_times_range(lead.least.mid, lead.most.mid);
    const char *doubt = isnan(lead.least.low) ? UNSURE : "which noise could explain";
    if (lead.certain == lead.compared) {
        g_string_append_printf(text, "is %s times as fast as %s", range.text, rival);
        if (series->count == 1)
            g_string_append_printf(text, " (%s, allowing for noise)",
                                   words_times_range(lead.most.low, lead.most.high).text);
    } else if (lead.compared == 1 || lead.least.mid > 1 + STATS_TIE) {
        g_string_append_printf(text, "measured %s times as fast as %s, %s", range.text, rival,
                               doubt);
        if (lead.certain > 0)
            g_string_append_printf(text, " at %zu of these %zu sizes", lead.compared - lead.certain,
                                   lead.compared);
    } else {
        bool behind = lead.least.mid < 1 / STATS_SLOWER;
        g_string_append_printf(
            text, "%s up to %s times as fast as %s (at %s), and at worst %s%s (at %s)",
            lead.most.low > 1 ? "is" : "measured", words_times(lead.most.mid).text, rival,
            records(series, lead.most_at, lead.most_at + 1).text,
            behind ? words_excess(1 / lead.least.mid).text : "about level", behind ? " slower" : "",
            size_at(series, lead.least_at).text);
        if (lead.certain == 0)
            g_string_append_printf(text, ", %s", doubt);
    }
}

static void add_lone_sizes(GString *text, const case_series *series, span sizes,
                           const GArray *rivals) {
    g_autofree bool *alone = g_new0(bool, series->count);
    for (size_t i = sizes.first, rival = 0; i < sizes.end; i++)
        alone[i] = !choice_fastest(series, i, rivals, &rival);
    g_autofree char *where = series_sizes_text(series, alone);
    if (*where)
        g_string_append_printf(text, ", and the only one timed at %s", where);
}

/* "take a: it is twice as fast as b". */
static void add_advice(GString *text, const case_series *series, span sizes,
                       const GArray *strategies) {
    const double worth_saying = 1.1;
    g_autoptr(GArray) equals = choice_equals(series, sizes, strategies);
    g_autoptr(GArray) rivals = choice_others(strategies, equals);
    g_autofree char *names = findings_alternatives(series, equals);
    margin lead = choice_margin(series, sizes, rivals);
    if (equals->len > 1) {
        g_string_append_printf(text, "take %s: they ", names);
        add_spread(text, series, sizes, equals);
        if (lead.least.mid >= worth_saying)
            g_string_append_printf(text, "; %s takes %s times as long", rival_label(series, lead),
                                   words_times_range(lead.least.mid, lead.most.mid).text);
    } else if (lead.compared > 0) {
        g_string_append_printf(text, "take %s: it ", names);
        add_margin(text, series, lead);
        add_lone_sizes(text, series, sizes, rivals);
    } else {
        g_string_append_printf(text, "%s is the only strategy timed", names);
        if (strategies->len < series->strategies->len)
            g_string_append(text, " that keeps the whole contract");
    }
}

static GString *start_advice(const GPtrArray *sentences, const case_series *series, size_t first,
                             size_t end) {
    GString *text = g_string_new("");
    if (sentences->len == 0)
        g_string_printf(text, "For %s with %s, ", series->topic, records(series, first, end).text);
    else
        g_string_printf(text, "With %s, ", records(series, first, end).text);
    return text;
}

static void note_gap(GPtrArray *sentences, const case_series *series, size_t first, size_t end) {
    if (first == end)
        return;
    bool weaker_timed = false, all_over_budget = series->strategies->len > 0;
    for (size_t i = first; i < end; i++)
        for (guint place = 0; place < series->strategies->len; place++) {
            const run_result *result =
                series_result(series, i, strategies_at(series->strategies, place));
            weaker_timed |= result_has_times(result);
            all_over_budget &= result->status == STATUS_OVER_BUDGET;
        }
    GString *text = start_advice(sentences, series, first, end);
    g_string_append(text, weaker_timed      ? "only weaker strategies were timed"
                          : all_over_budget ? "all were over budget (see --budget)"
                                            : "there is no valid result");
    end_sentence(sentences, text);
}

static void advise(GPtrArray *sentences, const case_series *series, const GArray *strategies) {
    g_autoptr(GArray) spans = choice_spans(series, strategies);
    size_t covered = 0;
    for (guint i = 0; i < spans->len; i++) {
        span sizes = g_array_index(spans, span, i);
        note_gap(sentences, series, covered, sizes.first);
        GString *text = start_advice(sentences, series, sizes.first, sizes.end);
        add_advice(text, series, sizes, strategies);
        add_overtaking(text, series, spans, i);
        end_sentence(sentences, text);
        caveat_of_memory(sentences, series, sizes, strategies);
        covered = sizes.end;
    }
    note_gap(sentences, series, covered, series->count);
}

/* "the best is a, until b overtakes it between 16 and 64 records". */
static void add_succession(GString *text, const case_series *series, const GArray *spans) {
    g_string_append_printf(text, "the best is %s",
                           label(series, g_array_index(spans, span, 0).pick));
    for (guint i = 1; i < spans->len; i++) {
        const span *sizes = &g_array_index(spans, span, i);
        crossing found;
        if (find_overtaking(series, sizes[-1], *sizes, &found))
            g_string_append_printf(text, ", until %s overtakes it between %s and %s records",
                                   label(series, sizes->pick), words_size(found.before).text,
                                   words_size(found.after).text);
        else
            g_string_append_printf(text, ", then %s from %s records", label(series, sizes->pick),
                                   size_at(series, sizes->first).text);
    }
}

/* Those of the strategies that were timed, fastest first, at the greatest size where most were. */
static GArray *fullest_ranking(const case_series *series, const GArray *strategies,
                               size_t *case_index) {
    GArray *fullest = strategies_new();
    for (size_t i = 0; i < series->count; i++) {
        g_autoptr(GArray) timed = choice_ranking(series, i, strategies);
        if (timed->len >= fullest->len) {
            g_array_append_vals(g_array_set_size(fullest, 0), timed->data, timed->len);
            *case_index = i;
        }
    }
    return fullest;
}

/* "b takes 2.3 times as long as a, c 2.5, and d 580". */
static void add_ranking(GString *text, const case_series *series, size_t case_index,
                        const GArray *ranking) {
    size_t fastest = strategies_at(ranking, 0);
    for (guint place = 1; place < ranking->len; place++) {
        size_t strategy = strategies_at(ranking, place);
        double ratio = series_result(series, case_index, strategy)->ns.mid /
                       series_result(series, case_index, fastest)->ns.mid;
        if (place == 1)
            g_string_append_printf(text, "%s takes %s times as long as %s", label(series, strategy),
                                   words_times(ratio).text, label(series, fastest));
        else
            g_string_append_printf(text, ", %s%s %s%s", place + 1 == ranking->len ? "and " : "",
                                   label(series, strategy), words_times(ratio).text,
                                   place + 1 == ranking->len ? " times" : "");
    }
}

static bool are_advised_together(const case_series *series, size_t first, size_t second,
                                 const GArray *candidates) {
    g_autoptr(GArray) spans = choice_spans(series, candidates);
    if (spans->len != 1)
        return false;
    g_autoptr(GArray) equals = choice_equals(series, g_array_index(spans, span, 0), candidates);
    return strategies_have(equals, first) && strategies_have(equals, second);
}

static void order_classic(GPtrArray *sentences, const case_series *series) {
    enum { CLASSIC_COUNT = 5 };
    g_autoptr(GArray) classic = series_strategies_where(series, contender_is_classic, true);
    size_t case_index = 0;
    g_autoptr(GArray) ranking = fullest_ranking(series, classic, &case_index);
    if (ranking->len < 2 || series->strategies->len == 2)
        return;
    if (are_advised_together(series, strategies_at(ranking, 0),
                             strategies_at(ranking, ranking->len - 1), series->strategies))
        return;
    GString *text = g_string_new("At ");
    if (classic->len < series->strategies->len) { /* or else the advice has said which is best */
        g_autoptr(GArray) spans = choice_spans(series, classic);
        g_string_printf(text, "Of the classic %s, ",
                        classic->len == CLASSIC_COUNT ? "five" : "lists");
        add_succession(text, series, spans);
        g_string_append(text, "; at ");
    }
    g_string_append_printf(text, "%s, ", records(series, case_index, case_index + 1).text);
    add_ranking(text, series, case_index, ranking);
    end_sentence(sentences, text);
}

/* A sentence for each span of sizes at which both were timed. */
static void compare_two(GPtrArray *sentences, const case_series *series, size_t first,
                        size_t second) {
    g_autoptr(GArray) both = strategies_of((size_t[]){first, second}, 2);
    g_autoptr(GArray) spans = choice_spans(series, both);
    for (guint i = 0; i < spans->len; i++) {
        span sizes = g_array_index(spans, span, i);
        while (sizes.end > sizes.first &&
               isnan(rivalry_pair(series, sizes.end - 1, first, second).ratio.mid))
            sizes.end--;
        if (sizes.end == sizes.first)
            continue;
        g_autoptr(GArray) equals = choice_equals(series, sizes, both);
        g_autoptr(GArray) rival = choice_others(both, equals);
        GString *text = g_string_new("");
        g_string_printf(text, "With %s, %s ", records(series, sizes.first, sizes.end).text,
                        label(series, sizes.pick));
        if (rival->len > 0) {
            add_margin(text, series, choice_margin(series, sizes, rival));
        } else {
            g_string_append_printf(text, "and %s ", label(series, strategies_at(equals, 1)));
            add_spread(text, series, sizes, equals);
        }
        add_overtaking(text, series, spans, i);
        end_sentence(sentences, text);
    }
}

/* Compares a strategy with the fastest of the rest, unless the advice has done just that. */
static void compare_with_best(GPtrArray *sentences, const case_series *series, size_t strategy,
                              const GArray *candidates) {
    g_autoptr(GArray) itself = strategies_of(&strategy, 1);
    g_autoptr(GArray) others = choice_others(candidates, itself);
    bool advised = strategies_have(candidates, strategy) &&
                   (others->len == 1 || series_fastest(series, candidates) == strategy);
    if (others->len > 0 && !advised)
        compare_two(sentences, series, strategy, series_fastest(series, others));
}

/* Another build or allocator, NAME@LABEL, is compared with NAME. */
static void compare_own(GPtrArray *sentences, const case_series *series, size_t own,
                        const GArray *candidates) {
    const char *name = view_strategy(series->view, own)->name;
    g_autofree char *plain_name = g_strndup(name, strcspn(name, "@"));
    size_t plain = 0;
    if (!series_find_strategy(series, plain_name, &plain) || plain == own)
        compare_with_best(sentences, series, own, candidates);
    else if (series->strategies->len > 2 && !are_advised_together(series, own, plain, candidates))
        compare_two(sentences, series, own, plain);
}

static bool is_peer(const contender *who) {
    return who->peer && !who->added && !contender_is_variant(who) && !contender_is_weaker(who);
}

static void compare_peer(GPtrArray *sentences, const case_series *series,
                         const GArray *candidates) {
    g_autoptr(GArray) peers = series_strategies_where(series, is_peer, true);
    if (peers->len == 0)
        return;
    size_t peer = series_fastest(series, peers);
    const char *name = view_strategy(series->view, peer)->name;
    guint start = sentences->len;
    if (g_strcmp0(name, series->view->options->baseline) != 0)
        compare_with_best(sentences, series, peer, candidates);
    if (sentences->len > start)
        g_ptr_array_insert(sentences, (gint)start,
                           g_strdup_printf("The fastest library container is %s.", name));
}

GArray *findings_candidates(const case_series *series) {
    g_autoptr(GArray) whole = series_strategies_where(series, contender_is_weaker, false);
    for (size_t i = 0; i < series->count && !series_permits_weaker(series); i++)
        if (choice_fastest(series, i, whole, &(size_t){0}))
            return g_steal_pointer(&whole);
    return g_array_ref(series->strategies);
}

char *findings_paragraph(const case_series *series, findings_depth depth) {
    g_autoptr(GPtrArray) sentences = findings_for(series, depth);
    g_ptr_array_add(sentences, NULL);
    return g_strjoinv(" ", (char **)sentences->pdata);
}

/* Starting the clock then takes as long as the operations do. */
static bool is_too_short(const case_series *series) {
    enum { FEWEST_STEPS = 500 };
    size_t best = 0;
    return series_is_trace(series) && choice_fastest(series, 0, series->strategies, &best) &&
           result_last_sample(series_result(series, 0, best))->steps < FEWEST_STEPS;
}

GPtrArray *findings_for(const case_series *series, findings_depth depth) {
    GPtrArray *sentences = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) candidates = findings_candidates(series);
    g_autoptr(GArray) own = series_users_own(series);
    caveats_of_barred(sentences, series);
    if (is_too_short(series)) {
        g_ptr_array_add(
            sentences,
            g_strdup_printf(
                "No advice can be drawn from so few operations as %s has: record a longer trace.",
                series->topic));
        return sentences;
    }
    advise(sentences, series, candidates);
    caveats_of_weaker(sentences, series, candidates);
    caveat_of_unmeasured_memory(sentences, series);
    caveats_of_worth(sentences, series);
    if (depth == FINDINGS_ADVICE)
        return sentences;

    if (!series_is_trace(series))
        order_classic(sentences, series);
    size_t baseline = 0;
    if (series_find_strategy(series, series->view->options->baseline, &baseline) &&
        !strategies_have(own, baseline))
        compare_with_best(sentences, series, baseline, candidates);
    for (guint place = 0; place < own->len; place++)
        if (depth == FINDINGS_ALL || place < MOST_OWN_IN_BRIEF)
            compare_own(sentences, series, strategies_at(own, place), candidates);
    if (depth == FINDINGS_ALL)
        compare_peer(sentences, series, candidates);
    return sentences;
}
