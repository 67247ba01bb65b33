#include "report/findings.h"

#include <string.h>

#include "report/caveats.h"
#include "report/crossings.h"

enum { MOST_OWN_IN_BRIEF = 2 };

#define TOO_FEW_ROUNDS "in too few rounds to be sure"

/* "4 to 64 records". */
static short_text records(const case_series *series, size_t first, size_t end) {
    return words_records(series_size(series, first), series_size(series, end - 1));
}

static void end_sentence(GPtrArray *sentences, GString *text) {
    g_string_append_c(text, '.');
    g_ptr_array_add(sentences, g_string_free(text, FALSE));
}

/* Where the pick of a span overtakes that of the one before. False unless the run shows it. */
static bool find_overtaking(const GArray *spans, guint index, crossing *found) {
    if (index == 0)
        return false;
    const span before = g_array_index(spans, span, index - 1);
    const span after = g_array_index(spans, span, index);
    const case_series *series = after.pick->series;
    g_autoptr(GArray) crossings = crossings_between(before.pick, after.pick);
    for (guint i = 0; i < crossings->len; i++) {
        *found = g_array_index(crossings, crossing, i);
        if (found->ahead == after.pick && found->before <= series_size(series, before.end - 1) &&
            found->after >= series_size(series, after.first))
            return true;
    }
    return false;
}

static void add_overtaking(GString *text, const GArray *spans, guint index) {
    crossing found;
    g_autofree char *where = find_overtaking(spans, index, &found) ? crossing_text(found) : NULL;
    if (!where)
        return;
    /* The other stays the advice for as long as they are about level. */
    const size_t last = g_array_index(spans, span, index - 1).end - 1;
    const bool is_early = found.estimate < series_size(found.ahead->series, last);
    g_string_append_printf(text, "; %s %s %s %s", found.ahead->label,
                           is_early ? "draws level with" : "overtakes", found.behind->label, where);
}

/* "differ by at most 6%". */
static void add_spread(GString *text, span sizes, const GPtrArray *equals) {
    const double tight = 1.15;
    const spread apart = choice_spread(sizes, equals);
    if (apart.at_most <= tight)
        g_string_append_printf(text, "differ by at most %s", words_excess(apart.at_most).text);
    else if (isnan(apart.at_most))
        g_string_append_printf(text, "measured within %s of each other, " TOO_FEW_ROUNDS,
                               words_excess(apart.measured).text);
    else
        g_string_append_printf(
            text, "measured within %s of each other, though noise could hide a wider gap",
            words_excess(apart.measured).text);
}

static const char *rival_label(margin lead) {
    return lead.rival ? lead.rival->label : "the next best";
}

/* "is 1.3 to 7.1 times as fast as b". A lead that noise could explain is only "measured". */
static void add_margin(GString *text, const case_series *series, margin lead) {
    const char *rival = rival_label(lead);
    const short_text range = words_times_range(lead.least.mid, lead.most.mid);
    const char *doubt = isnan(lead.least.low) ? TOO_FEW_ROUNDS : "which noise could explain";
    if (lead.certain == lead.compared) {
        g_string_append_printf(text, "is %s times as fast as %s", range.text, rival);
        const short_text bounds = words_times_range(lead.most.low, lead.most.high);
        if (series->count == 1 && !g_str_equal(bounds.text, range.text))
            g_string_append_printf(text, " (%s, allowing for noise)", bounds.text);
    } else if (lead.compared == 1 || lead.least.mid > 1 + STATS_TIE) {
        g_string_append_printf(text, "measured %s times as fast as %s, %s", range.text, rival,
                               doubt);
        if (lead.certain > 0)
            g_string_append_printf(text, " at %zu of these %zu sizes", lead.compared - lead.certain,
                                   lead.compared);
    } else {
        const bool behind = lead.least.mid < 1 / STATS_SLOWER;
        g_string_append_printf(
            text, "%s up to %s times as fast as %s (at %s), and at worst %s%s (at %s)",
            lead.most.low > 1 ? "is" : "measured", words_times(lead.most.mid).text, rival,
            series_records(series, lead.most_at).text,
            behind ? words_excess(1 / lead.least.mid).text : "about level", behind ? " slower" : "",
            words_size(series_size(series, lead.least_at)).text);
        if (lead.certain == 0)
            g_string_append_printf(text, ", %s", doubt);
    }
}

static void add_lone_sizes(GString *text, span sizes, const GPtrArray *rivals) {
    g_autofree bool *alone = g_new0(bool, sizes.pick->series->count);
    for (size_t at = sizes.first; at < sizes.end; at++)
        alone[at] = !choice_fastest(rivals, at);
    g_autofree char *where = series_sizes_text(sizes.pick->series, alone);
    if (*where)
        g_string_append_printf(text, ", and the only one timed at %s", where);
}

/* "take a: it is twice as fast as b". */
static void add_advice(GString *text, span sizes, const GPtrArray *candidates) {
    const double worth_saying = 1.1;
    const case_series *series = sizes.pick->series;
    g_autoptr(GPtrArray) equals = choice_equals(sizes, candidates);
    g_autoptr(GPtrArray) rivals = strategies_without(candidates, equals);
    g_autoptr(GPtrArray) labels = strategies_labels(equals);
    g_autofree char *names = words_alternatives(labels);
    const margin lead = choice_margin(sizes, rivals);
    if (equals->len > 1) {
        g_string_append_printf(text, "take %s: they ", names);
        add_spread(text, sizes, equals);
        if (lead.least.mid >= worth_saying)
            g_string_append_printf(text, "; %s takes %s times as long", rival_label(lead),
                                   words_times_range(lead.least.mid, lead.most.mid).text);
    } else if (lead.compared > 0) {
        g_string_append_printf(text, "take %s: it ", names);
        add_margin(text, series, lead);
        add_lone_sizes(text, sizes, rivals);
    } else {
        g_string_append_printf(text, "%s is the only strategy timed", names);
        if (candidates->len < series->strategies->len)
            g_string_append(text, " that keeps the whole contract");
    }
}

static GString *start_advice(const case_series *series, size_t first, size_t end) {
    GString *text = g_string_new("");
    if (first == 0)
        g_string_printf(text, "For %s with %s, ", series->topic, records(series, first, end).text);
    else
        g_string_printf(text, "With %s, ", records(series, first, end).text);
    return text;
}

/* For sizes at which no candidate was timed. */
static void note_gap(GPtrArray *sentences, const case_series *series, size_t first, size_t end) {
    if (first == end)
        return;
    bool weaker_timed = false, all_over_budget = series->strategies->len > 0;
    FOR_EACH (const curve, strategy, series->strategies)
        for (size_t at = first; at < end; at++) {
            weaker_timed |= !isnan(curve_time(strategy, at));
            all_over_budget &= curve_status(strategy, at) == STATUS_OVER_BUDGET;
        }
    GString *text = start_advice(series, first, end);
    g_string_append(text, weaker_timed      ? "only weaker strategies were timed"
                          : all_over_budget ? "all were too slow to time (see --budget)"
                                            : "there is no valid result");
    end_sentence(sentences, text);
}

static void advise(GPtrArray *sentences, const case_series *series, const GPtrArray *candidates) {
    g_autoptr(GArray) spans = choice_spans(series, candidates);
    size_t covered = 0;
    for (guint i = 0; i < spans->len; i++) {
        const span sizes = g_array_index(spans, span, i);
        note_gap(sentences, series, covered, sizes.first);
        GString *text = start_advice(series, sizes.first, sizes.end);
        add_advice(text, sizes, candidates);
        add_overtaking(text, spans, i);
        end_sentence(sentences, text);
        caveat_of_memory(sentences, sizes, candidates);
        covered = sizes.end;
    }
    note_gap(sentences, series, covered, series->count);
}

/* "the best is a, then b from about 30 records". A pick may be a little behind at some of its
 * sizes, so it is not called the best outright if it is behind at the size that is `quoted`. */
static void add_succession(GString *text, const case_series *series, const GPtrArray *strategies,
                           size_t quoted) {
    g_autoptr(GArray) spans = choice_spans(series, strategies);
    for (guint i = 0; i < spans->len; i++) {
        const span sizes = g_array_index(spans, span, i);
        crossing found;
        const bool crosses = find_overtaking(spans, i, &found);
        const uint64_t from = crosses ? found.estimate : series_size(series, sizes.first);
        if (i == 0)
            g_string_append_printf(text, "the best is %s", sizes.pick->label);
        else
            g_string_append_printf(text, ", then %s from %s%s", sizes.pick->label,
                                   crosses ? "about " : "", words_records(from, from).text);
        if (sizes.first <= quoted && quoted < sizes.end &&
            sizes.pick != choice_fastest(strategies, quoted))
            g_string_append(text, ", though not at every size");
    }
}

/* "b takes 2.3 times as long as a, c 2.5, and d 580 times". */
static void add_ranking(GString *text, const GPtrArray *ranking, size_t at) {
    const curve *fastest = ranking->pdata[0];
    for (guint place = 1; place < ranking->len; place++) {
        const curve *strategy = ranking->pdata[place];
        const short_text ratio = words_times(curve_time(strategy, at) / curve_time(fastest, at));
        const bool is_last = place + 1 == ranking->len;
        if (place == 1)
            g_string_append_printf(text, "%s takes %s times as long as %s", strategy->label,
                                   ratio.text, fastest->label);
        else
            g_string_append_printf(text, is_last ? ", and %s %s times" : ", %s %s", strategy->label,
                                   ratio.text);
    }
}

static bool are_advised_together(const curve *first, const curve *second,
                                 const GPtrArray *candidates) {
    g_autoptr(GArray) spans = choice_spans(first->series, candidates);
    if (spans->len != 1)
        return false;
    g_autoptr(GPtrArray) equals = choice_equals(g_array_index(spans, span, 0), candidates);
    return strategies_have(equals, first) && strategies_have(equals, second);
}

static guint count_timed(const GPtrArray *strategies, size_t at) {
    g_autoptr(GPtrArray) timed = choice_ranking(strategies, at);
    return timed->len;
}

/* Whether some ratio to the first of the ranking is at least 2, and twice what it was `earlier`. */
static bool has_gap_doubled(const GPtrArray *ranking, size_t earlier, size_t at) {
    const curve *fastest = ranking->pdata[0];
    FOR_EACH (const curve, other, ranking) {
        const double now = curve_time(other, at) / curve_time(fastest, at);
        if (now >= 2 && now >= 2 * curve_time(other, earlier) / curve_time(fastest, earlier))
            return true;
    }
    return false;
}

/* Ranks them again at the greatest size that two of them reach, if a gap has doubled since the
 * `earlier` size, at which at least two have a time. */
static void rank_again(GPtrArray *sentences, const GPtrArray *strategies, size_t earlier) {
    const case_series *series = ((const curve *)strategies->pdata[0])->series;
    size_t at = series->count - 1;
    while (at > earlier && count_timed(strategies, at) < 2)
        at--;
    g_autoptr(GPtrArray) ranking = choice_ranking(strategies, at);
    if (!has_gap_doubled(ranking, earlier, at))
        return;
    GString *text = g_string_new("");
    g_string_printf(text, "At %s, ", series_records(series, at).text);
    add_ranking(text, ranking, at);
    g_autoptr(GPtrArray) too_slow = g_ptr_array_new();
    FOR_EACH (const curve, strategy, strategies)
        if (curve_status(strategy, at) == STATUS_OVER_BUDGET)
            words_add_once(too_slow, strategy->label);
    g_autofree char *names = words_list(too_slow);
    if (too_slow->len > 0)
        g_string_append_printf(text, "; %s %s too slow to time", names,
                               too_slow->len > 1 ? "were" : "was");
    end_sentence(sentences, text);
}

static void order_classic(GPtrArray *sentences, const case_series *series) {
    enum { CLASSIC_COUNT = 5 };
    g_autoptr(GPtrArray) classic = series_where(series, contender_is_classic, true);
    size_t at = 0;
    strategies_fullest_size(classic, METRIC_TIME, 0, &at);
    g_autoptr(GPtrArray) ranking = choice_ranking(classic, at);
    if (ranking->len < 2 || series->strategies->len == 2 ||
        are_advised_together(ranking->pdata[0], ranking->pdata[ranking->len - 1],
                             series->strategies))
        return;
    GString *text = g_string_new("At ");
    if (classic->len < series->strategies->len) { /* or else the advice has said which is best */
        g_string_printf(text, "Of the classic %s, ",
                        classic->len == CLASSIC_COUNT ? "five" : "lists");
        add_succession(text, series, classic, at);
        g_string_append(text, "; at ");
    }
    g_string_append_printf(text, "%s, ", series_records(series, at).text);
    add_ranking(text, ranking, at);
    end_sentence(sentences, text);
    rank_again(sentences, classic, at);
}

/* A sentence for each span of sizes at which both were timed. */
static void compare_two(GPtrArray *sentences, const curve *first, const curve *second) {
    const case_series *series = first->series;
    g_autoptr(GPtrArray) both = g_ptr_array_new();
    strategies_add_once(both, first);
    strategies_add_once(both, second);
    g_autoptr(GArray) spans = choice_spans(series, both);
    for (guint i = 0; i < spans->len; i++) {
        span sizes = g_array_index(spans, span, i);
        while (sizes.end > sizes.first &&
               isnan(curves_compare(first, second, sizes.end - 1).ratio.mid))
            sizes.end--;
        if (sizes.end == sizes.first)
            continue;
        g_autoptr(GPtrArray) equals = choice_equals(sizes, both);
        g_autoptr(GPtrArray) rival = strategies_without(both, equals);
        GString *text = g_string_new("");
        g_string_printf(text, "With %s, %s ", records(series, sizes.first, sizes.end).text,
                        sizes.pick->label);
        if (rival->len > 0) {
            add_margin(text, series, choice_margin(sizes, rival));
        } else {
            g_string_append_printf(text, "and %s ", (sizes.pick == first ? second : first)->label);
            add_spread(text, sizes, equals);
        }
        add_overtaking(text, spans, i);
        end_sentence(sentences, text);
    }
}

/* Compares a strategy with the fastest of the rest, unless the advice has done just that. */
static void compare_with_best(GPtrArray *sentences, const curve *strategy,
                              const GPtrArray *candidates) {
    g_autoptr(GPtrArray) others = g_ptr_array_copy((GPtrArray *)candidates, NULL, NULL);
    const bool is_candidate = g_ptr_array_remove(others, (curve *)strategy);
    const bool advised =
        is_candidate && (others->len == 1 || strategies_fastest_overall(candidates) == strategy);
    if (others->len > 0 && !advised)
        compare_two(sentences, strategy, strategies_fastest_overall(others));
}

static bool is_behind(const curve *strategy, const curve *other, size_t at) {
    return isnan(curve_time(strategy, at))
               ? !isnan(curve_time(other, at))
               : curves_compare(strategy, other, at).verdict == VERDICT_SLOWER;
}

/* One more than the number that were shown to be faster; 0 if it has no time. */
static unsigned rank_at(const curve *strategy, size_t at) {
    unsigned rank = 1;
    FOR_EACH (const curve, other, strategy->series->strategies)
        rank += is_behind(strategy, other, at);
    return isnan(curve_time(strategy, at)) ? 0 : rank;
}

/* "Of the 8, mine ranks 1st at 4 to 64 and 3rd at 1Ki records. It overtakes a at about ...". */
static void rank_own(GPtrArray *sentences, const curve *own) {
    static const char *const ENDINGS[] = {"th", "st", "nd", "rd"};
    const case_series *series = own->series;
    g_autoptr(GPtrArray) ranks = texts_new(), gains = texts_new(), losses = texts_new();
    for (size_t first = 0, end; first < series->count; first = end) {
        const unsigned rank = rank_at(own, first);
        for (end = first + 1; end < series->count && rank_at(own, end) == rank;)
            end++;
        if (rank > 0)
            texts_add(ranks, "%u%s at %s", rank,
                      ENDINGS[rank % 10 < 4 && rank % 100 / 10 != 1 ? rank % 10 : 0],
                      words_sizes(series_size(series, first), series_size(series, end - 1)).text);
    }
    FOR_EACH (const curve, other, series->strategies) {
        g_autoptr(GArray) all = crossings_between(own, other);
        for (guint i = 0; i < all->len; i++) {
            g_autofree char *where = crossing_text(g_array_index(all, crossing, i));
            texts_add(g_array_index(all, crossing, i).ahead == own ? gains : losses, "%s %s",
                      other->label, where);
        }
    }
    g_autofree char *places = words_list(ranks), *gained = words_list(gains),
                    *lost = words_list(losses);
    if (series->strategies->len < 3 || !*places)
        return;
    texts_add(sentences, "Of the %u, %s ranks %s records%s%s%s%s%s.", series->strategies->len,
              own->label, places, *gained ? ". It overtakes " : "", gained,
              *lost ? ". It is overtaken by " : "", lost,
              *gained || *lost || series->count == 1 ? "" : ", and was not seen to cross another");
}

/* A class's strategies, by their times over all sizes together. One shares the place of the first
 * in that place, unless it was shown to be behind it at some size. */
static void rank_many(GPtrArray *sentences, const GPtrArray *own) {
    g_autoptr(GPtrArray) left = g_ptr_array_new();
    FOR_EACH (const curve, strategy, own)
        for (size_t at = 0; at < strategy->series->count; at++)
            strategies_add_once(left, isnan(curve_time(strategy, at)) ? NULL : strategy);
    g_autoptr(GPtrArray) places = texts_new();
    for (guint count = left->len; left->len > 0;) {
        const curve *first = strategies_fastest_overall(left);
        g_autoptr(GPtrArray) equals = g_ptr_array_new();
        FOR_EACH (const curve, strategy, left) {
            bool is_equal = true;
            for (size_t at = 0; at < first->series->count; at++)
                is_equal &= !is_behind(strategy, first, at);
            strategies_add_once(equals, is_equal ? strategy : NULL);
        }
        g_autoptr(GPtrArray) labels = strategies_labels(equals);
        g_autofree char *names = words_list(labels);
        texts_add(places, "%s(%u) %s%s", places->len ? "; " : "", count - left->len + 1, names,
                  equals->len > 1 ? ", not told apart" : "");
        FOR_EACH (curve, strategy, equals)
            g_ptr_array_remove(left, strategy);
    }
    g_ptr_array_add(places, NULL);
    g_autofree char *all = g_strjoinv("", (char **)places->pdata);
    if (*all)
        texts_add(sentences, "Fastest first, over all sizes, yours are %s.", all);
}

/* Another build or allocator, NAME@LABEL, is compared with NAME. */
static void compare_own(GPtrArray *sentences, const curve *own, const GPtrArray *candidates) {
    const char *name = own->contender->name;
    g_autofree char *plain_name = g_strndup(name, strcspn(name, "@"));
    const curve *plain = series_find(own->series, plain_name);
    if (!plain || plain == own)
        compare_with_best(sentences, own, candidates);
    else if (own->series->strategies->len > 2 && !are_advised_together(own, plain, candidates))
        compare_two(sentences, own, plain);
}

static bool is_peer(const contender *who) {
    return who->peer && !who->added && !contender_is_variant(who) && !contender_is_weaker(who);
}

static void compare_peer(GPtrArray *sentences, const case_series *series,
                         const GPtrArray *candidates) {
    g_autoptr(GPtrArray) peers = series_where(series, is_peer, true);
    const curve *peer = peers->len > 0 ? strategies_fastest_overall(peers) : NULL;
    const guint start = sentences->len;
    if (peer && peer != series->baseline)
        compare_with_best(sentences, peer, candidates);
    if (peer && sentences->len > start)
        g_ptr_array_insert(sentences, (gint)start,
                           g_strdup_printf("The fastest library container is %s.", peer->label));
}

/* Starting the clock then takes as long as the operations do. */
static bool is_too_short(const case_series *series) {
    enum { FEWEST_STEPS = 500 };
    const curve *best = choice_fastest(series->strategies, 0);
    return series_is_trace(series) && best && curve_steps(best, 0) < FEWEST_STEPS;
}

GPtrArray *findings_for(const case_series *series, findings_depth depth) {
    GPtrArray *sentences = texts_new();
    g_autoptr(GPtrArray) candidates = choice_candidates(series), own = series_users_own(series);
    caveats_of_barred(sentences, series);
    if (is_too_short(series)) {
        texts_add(sentences,
                  "No advice can be drawn from so few operations as %s has: record a longer trace.",
                  series->topic);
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
    if (series->baseline && !strategies_have(own, series->baseline))
        compare_with_best(sentences, series->baseline, candidates);
    g_autoptr(GPtrArray) added = series_where(series, contender_is_users, true);
    if (added->len > MOST_OWN_IN_BRIEF)
        rank_many(sentences, added);
    for (guint place = 0; place < own->len; place++) {
        const curve *strategy = own->pdata[place];
        if ((depth != FINDINGS_ALL && place >= MOST_OWN_IN_BRIEF) ||
            (added->len > MOST_OWN_IN_BRIEF && contender_is_users(strategy->contender)))
            continue;
        compare_own(sentences, strategy, candidates);
        if (contender_is_users(strategy->contender))
            rank_own(sentences, strategy);
    }
    if (depth == FINDINGS_ALL)
        compare_peer(sentences, series, candidates);
    return sentences;
}
