#include "report/why.h"

#include "report/choice.h"
#include "report/figures.h"
#include "report/growth.h"

#define AGED_WORKLOAD "fifo-aged"
#define FRESH_WORKLOAD "fifo"

enum { LINE_BYTES = 64, MANY = 32 };     /* comparisons or moves in a step */
static const double NOTICEABLE = 0.1;    /* of any count in a step */
static const double WORTH_A_CAUSE = 1.5; /* a ratio of times */
static const char UNEXPLAINED[] = ", which these counts do not explain. ";

static double instructions(const curve *strategy, size_t at) {
    return curve_value(strategy, at, METRIC_INSTRUCTIONS);
}

static double comparisons(const curve *strategy, size_t at) {
    return curve_value(strategy, at, METRIC_COMPARISONS);
}

static double moves(const curve *strategy, size_t at) {
    return curve_value(strategy, at, METRIC_MOVES);
}

static double comparisons_and_moves(const curve *strategy, size_t at) {
    return comparisons(strategy, at) + moves(strategy, at);
}

static double misses(const row *any) {
    return row_of(any, METRIC_L1_MISSES)->value.mid;
}

/* A sweep through an array misses this often for each record, and the processor hides it. */
static double misses_of_a_sweep(const row *any) {
    return (double)any->key.record_bytes / LINE_BYTES;
}

static bool misses_more(const row *first, const row *second) {
    return misses(first) >= misses(second) + fmin(misses_of_a_sweep(first), 0.75) + 0.25 &&
           misses(first) >= 1.15 * misses(second);
}

/* "1 key", "0.5 keys". */
static short_text counted(double count, const char *one, const char *many) {
    const short_text number = words_count(count);
    short_text out;
    g_snprintf(out.text, sizeof out.text, "%s %s", number.text,
               g_str_equal(number.text, "1") ? one : many);
    return out;
}

static void add_growth(GString *text, const curve *strategy, size_t at) {
    static const char *const VERBS[] = {[GROWTH_LEVEL] = "stay level",
                                        [GROWTH_LOG] = "grow with log n",
                                        [GROWTH_LINEAR] = "grow with n"};
    const bool is_simulated = !isnan(instructions(strategy, at));
    count_function *count = is_simulated ? instructions : comparisons_and_moves;
    const growth found = growth_up_to(strategy, count, at);
    if (found.kind == GROWTH_UNKNOWN ||
        (found.kind == GROWTH_LEVEL && count(strategy, at) < NOTICEABLE))
        return;
    g_string_append_printf(text, "From %s records, its %s ",
                           words_size(series_size(strategy->series, found.first)).text,
                           is_simulated                                           ? "instructions"
                           : !(curve_value(strategy, at, METRIC_COMPARISONS) > 0) ? "moves"
                           : !(curve_value(strategy, at, METRIC_MOVES) > 0)
                               ? "comparisons"
                               : "comparisons and moves together");
    if (found.kind == GROWTH_OTHER)
        g_string_append_printf(text, "go from %s to %s a step. ",
                               words_count(count(strategy, found.first)).text,
                               words_count(count(strategy, at)).text);
    else
        g_string_append_printf(text, "%s. ", VERBS[found.kind]);
}

/* "A step moves 513 records and compares 11 keys". */
static void add_work(GString *text, const curve *strategy, size_t at) {
    const double allocations = curve_value(strategy, at, METRIC_ALLOCATIONS);
    const double compared = comparisons(strategy, at), moved = moves(strategy, at);
    const growth search = growth_up_to(strategy, comparisons, at);
    const bool by_halves = search.kind == GROWTH_LOG &&
                           compared <= 3 * log2((double)series_size(strategy->series, at));
    g_autoptr(GPtrArray) parts = texts_new();
    if (moved >= NOTICEABLE)
        texts_add(parts, "moves %s", counted(moved, "record", "records").text);
    if (compared >= NOTICEABLE)
        texts_add(parts, "compares %s%s", counted(compared, "key", "keys").text,
                  search.kind == GROWTH_LINEAR ? ", as in a search one by one"
                  : by_halves                  ? ", as in a search by halves or in a tree"
                                               : "");
    if (allocations >= NOTICEABLE / 10)
        g_ptr_array_insert(
            parts, 0,
            g_strdup_printf("makes %s", counted(allocations, "allocation", "allocations").text));
    g_autofree char *list = words_list(parts);
    if (*list)
        g_string_append_printf(text, "A step %s. ", list);
    else if (!isnan(compared + moved) && isnan(instructions(strategy, at)))
        g_string_append(text, "A step has next to no comparisons, moves or allocations. ");
    if (isnan(compared + moved) && isnan(instructions(strategy, at)))
        g_string_append_printf(text, "It does not count its %s. ",
                               !isnan(moved)     ? "comparisons"
                               : isnan(compared) ? "comparisons or moves"
                                                 : "moves");
}

/* Where one kind of work is much, and outweighs the other by far, the costs are put down to it. */
static void add_costs(GString *text, const curve *strategy, size_t at) {
    const row *time = strategy->rows[at];
    const double by_far = 8, last_level = curve_value(strategy, at, METRIC_LAST_MISSES);
    const double moved = moves(strategy, at), compared = comparisons(strategy, at);
    const double mispredictions = curve_value(strategy, at, METRIC_MISPREDICTIONS);
    g_string_append_printf(text, "It takes %s instructions, %s",
                           words_count(instructions(strategy, at)).text,
                           counted(misses(time), "level 1 miss", "level 1 misses").text);
    if (last_level >= NOTICEABLE)
        g_string_append_printf(text, ", %s",
                               counted(last_level, "last-level miss", "last-level misses").text);
    g_string_append_printf(text, " and %s a step",
                           counted(mispredictions, "misprediction", "mispredictions").text);
    const double most = fmax(moved, compared), each = instructions(strategy, at) / most;
    if (most >= MANY && most > by_far * fmin(moved, compared)) {
        /* Only a loop over neighbouring records moves five bytes with an instruction. */
        const bool sweeps = most == moved && 5 * each <= time->key.record_bytes;
        const bool hops = misses(time) / most > 2 * misses_of_a_sweep(time);
        g_string_append_printf(text, ": %s and %s for each %s%s",
                               counted(each, "instruction", "instructions").text,
                               counted(misses(time) / most, "miss", "misses").text,
                               most == moved ? "record moved" : "key compared",
                               hops     ? ", so it hops about memory, as along links"
                               : sweeps ? ", as in a single sweep"
                                        : "");
    }
    g_string_append(text, ". ");
}

/* Names those of its counts that are well above the fastest's. */
static void add_loss(GString *text, const curve *strategy, const curve *fastest, size_t at) {
    static const struct {
        metric_kind metric;
        double least; /* difference */
        const char *name;
    } CAUSES[] = {{METRIC_INSTRUCTIONS, 1, "instructions"},
                  {METRIC_L1_MISSES, 0.5, "misses"},
                  {METRIC_MISPREDICTIONS, 0.5, "mispredictions"},
                  {METRIC_COMPARISONS, 1, "comparisons"},
                  {METRIC_MOVES, 1, "moves"},
                  {METRIC_ALLOCATIONS, 0.1, "allocations"}};
    const interval loss = curves_compare(strategy, fastest, at).ratio;
    if (!(loss.mid >= WORTH_A_CAUSE && loss.low > 1))
        return;
    const bool is_simulated = !isnan(instructions(strategy, at) + instructions(fastest, at));
    g_autoptr(GPtrArray) parts = texts_new();
    for (size_t i = 0; i < G_N_ELEMENTS(CAUSES); i++) {
        const double own = curve_value(strategy, at, CAUSES[i].metric),
                     other = curve_value(fastest, at, CAUSES[i].metric);
        if (metric_is_simulated(CAUSES[i].metric) != is_simulated ||
            !(own >= fmax(1.15 * other, other + CAUSES[i].least)))
            continue;
        if (other < NOTICEABLE)
            texts_add(parts, "more %s", CAUSES[i].name);
        else
            texts_add(parts, "%s times the %s", words_times(own / other).text, CAUSES[i].name);
    }
    g_autofree char *list = words_list(parts);
    g_string_append_printf(text, "It takes %s times as long as %s", words_times(loss.mid).text,
                           fastest->label);
    g_string_append_printf(text, *list ? ", with %s. " : "%s", *list ? list : UNEXPLAINED);
}

/* Why the same instructions take longer in one case than in another. */
static void add_cause(GString *text, const row *slower, const row *faster) {
    const uint64_t level_2 = slower->run->machine.cache_bytes[1];
    if (!misses_more(slower, faster)) {
        g_string_append(text, UNEXPLAINED);
        return;
    }
    g_string_append_printf(text, ", with %s a step in place of %s. ",
                           counted(misses(slower), "miss", "misses").text,
                           words_count(misses(faster)).text);
    if (level_2 > 0 && slower->key.size * slower->key.record_bytes >= level_2 &&
        slower->run->machine.cache_bytes[2])
        g_string_append(
            text,
            "Its records also overfill L2, which is not simulated, so that a miss waits longer. ");
}

/* An aged queue is held against a fresh one, and any other list against a short one. */
static void add_slowing(GString *text, const curve *strategy, size_t at) {
    const growth found = growth_up_to(strategy, instructions, at);
    const row *now = strategy->rows[at], *before = strategy->rows[found.first];
    case_key key = now->key;
    key.workload = FRESH_WORKLOAD;
    const row *fresh = g_str_equal(now->key.workload, AGED_WORKLOAD)
                           ? results_find(strategy->series->view->table, key, now->contender->name)
                           : NULL;
    if (fresh && isnan(misses(fresh)))
        fresh = NULL;
    const interval slowing = rows_compare(now, fresh ? fresh : before).ratio;
    const bool is_slower = slowing.mid >= WORTH_A_CAUSE && slowing.low > 1;
    if (fresh && (is_slower || misses_more(now, fresh))) {
        g_string_append_printf(text, "Aged, it %s %s times as long as on " FRESH_WORKLOAD,
                               slowing.low > 1 ? "takes" : "measured",
                               words_times(slowing.mid).text);
        add_cause(text, now, fresh);
    } else if (fresh) {
        g_string_append(text, "Ageing adds next to no misses. ");
    } else if (is_slower && found.kind == GROWTH_LEVEL) {
        g_string_append_printf(text,
                               "With those same instructions it takes %s times as long as at %s",
                               words_times(slowing.mid).text, words_size(before->key.size).text);
        add_cause(text, now, before);
    }
}

char *why_paragraph(const curve *strategy, const curve *fastest, size_t at) {
    GString *text = g_string_new("");
    if (isnan(curve_time(strategy, at)))
        return g_string_free(text, FALSE);
    add_growth(text, strategy, at);
    add_work(text, strategy, at);
    if (!isnan(instructions(strategy, at))) {
        add_costs(text, strategy, at);
        add_slowing(text, strategy, at);
    } else if (strategy->rows[at]->note) {
        g_string_append_printf(text, "Here, %s. ", strategy->rows[at]->note);
    }
    add_loss(text, strategy, fastest, at);
    return g_strchomp(g_string_free(text, FALSE));
}

bool why_size(const GPtrArray *strategies, size_t *at) {
    return strategies_fullest_size(strategies, METRIC_INSTRUCTIONS, 0, at) ||
           strategies_fullest_size(strategies, METRIC_COMPARISONS, 0, at) ||
           strategies_fullest_size(strategies, METRIC_ALLOCATIONS, 0, at);
}

GPtrArray *why_strategies(const case_series *series) {
    g_autoptr(GPtrArray) opening = figures_opening_strategies(series), shifting = g_ptr_array_new();
    size_t at = 0;
    FOR_EACH (curve, strategy, opening)
        if (g_str_equal(series->key.workload, AGED_WORKLOAD) && why_size(opening, &at) &&
            moves(strategy, at) >= MANY && shifting->len + 1 < opening->len)
            g_ptr_array_add(shifting, strategy);
    return strategies_without(opening, shifting);
}

GPtrArray *why_series(const view *shown) {
    GPtrArray *chosen = view_lead_series(shown);
    FOR_EACH (case_series, series, shown->series)
        if (g_str_equal(series->key.workload, AGED_WORKLOAD) && series->is_smallest &&
            strategies_fullest_size(series->strategies, METRIC_L1_MISSES, 0, &(size_t){0}) &&
            !g_ptr_array_find(chosen, series, NULL))
            g_ptr_array_add(chosen, series);
    return chosen;
}
