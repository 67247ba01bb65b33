#include "data/analysis.h"

#include <math.h>

static const interval UNKNOWN = {NAN, NAN, NAN};

bool result_has_times(const run_result *result) {
    return result->status == STATUS_OK && result->samples->len > 0;
}

/* The logarithm of each ratio of two samples of one round. The caller frees them. */
static double *log_ratios(const run_result *a, const run_result *b, size_t *count) {
    double *logs = g_new(double, MIN(a->samples->len, b->samples->len) + 1);
    *count = 0;
    for (guint i = 0, j = 0; i < a->samples->len && j < b->samples->len;) {
        const sample *x = &g_array_index(a->samples, sample, i);
        const sample *y = &g_array_index(b->samples, sample, j);
        if (x->round == y->round)
            logs[(*count)++] = log(x->ns / y->ns);
        i += x->round <= y->round;
        j += y->round <= x->round;
    }
    return logs;
}

estimate result_log_ratio(const run_result *a, const run_result *b, size_t *rounds) {
    size_t count = 0;
    g_autofree double *logs = log_ratios(a, b, &count);
    if (rounds)
        *rounds = count;
    return stats_trimmed_mean(logs, count);
}

estimate result_log_time(const run_result *result) {
    g_autofree double *logs = g_new(double, result->samples->len + 1);
    for (guint i = 0; i < result->samples->len; i++)
        logs[i] = log(g_array_index(result->samples, sample, i).ns);
    return stats_trimmed_mean(logs, result->samples->len);
}

/* A run stops by what it sees of its ratios, and not of its times, so only a ratio needs this. */
static interval sequential_interval(estimate log_estimate, double alpha) {
    return stats_interval(log_estimate, MIN(alpha, STATS_ALPHA_PER_LOOK));
}

estimate case_log_ratio(const run_case *a_case, const run_result *a, const run_result *b,
                        size_t *rounds) {
    size_t unwanted = 0;
    rounds = rounds ? rounds : &unwanted;
    estimate found = result_log_ratio(a, b, rounds);
    if (*rounds >= STATS_LEAST_ROUNDS)
        return found;
    for (size_t i = 0; i < a_case->result_count + a_case->hidden_count; i++) {
        size_t with_a = 0, with_b = 0;
        estimate first = result_log_ratio(a, &a_case->results[i], &with_a);
        estimate second = result_log_ratio(&a_case->results[i], b, &with_b);
        if (MIN(with_a, with_b) > *rounds)
            *rounds = MIN(with_a, with_b), found = stats_sum(first, second);
    }
    return found;
}

interval case_ratio(const run_case *a_case, const run_result *a, const run_result *b,
                    size_t *rounds) {
    return sequential_interval(case_log_ratio(a_case, a, b, rounds), a_case->alpha);
}

/* Whichever is behind is judged against the other. */
static pair_verdict verdict_between(interval ratio) {
    const bool ahead = ratio.mid < 1;
    const verdict behind = stats_verdict(ahead ? stats_inverse(ratio) : ratio);
    if (behind == VERDICT_SLOWER)
        return ahead ? PAIR_FASTER : PAIR_SLOWER;
    return behind == VERDICT_TIE ? PAIR_TIE : PAIR_UNRESOLVED;
}

pair case_pair(const run_case *a_case, const run_result *first, const run_result *second) {
    pair found;
    found.ratio = case_ratio(a_case, first, second, &found.rounds);
    found.verdict = verdict_between(found.ratio);
    return found;
}

static verdict verdict_of(pair_verdict between) {
    switch (between) {
    case PAIR_FASTER:
    case PAIR_SLOWER:
        return VERDICT_SLOWER;
    case PAIR_TIE:
        return VERDICT_TIE;
    case PAIR_UNRESOLVED:
        break;
    }
    return VERDICT_UNRESOLVED;
}

/* Starts from the lowest time, and lets any contender that beats the holder, round for round, take
 * over. The limit ends the rare circle of near-equals that each beat the next. */
static const run_result *find_best(const run_case *a_case) {
    const run_result *best = NULL, *end = a_case->results + a_case->result_count;
    for (const run_result *result = a_case->results; result < end; result++)
        if (result_has_times(result) && (!best || result->ns.mid < best->ns.mid))
            best = result;
    for (size_t turn = 0; best && turn < a_case->result_count; turn++) {
        const run_result *challenger = best;
        double lowest = 1;
        for (const run_result *result = a_case->results; result < end; result++) {
            double ratio = result != best && result_has_times(result)
                               ? case_ratio(a_case, result, best, NULL).mid
                               : NAN;
            if (ratio < lowest)
                lowest = ratio, challenger = result;
        }
        if (challenger == best)
            break;
        best = challenger;
    }
    return best;
}

/* Contenders take different rounds, and the machine drifts meanwhile. So a time is the best's time
 * multiplied by the paired ratio, and times and ratios never disagree. */
static interval time_from_ratio(const run_case *a_case, const run_result *result,
                                estimate best_time) {
    return stats_interval(stats_sum(best_time, case_log_ratio(a_case, result, a_case->best, NULL)),
                          STATS_ALPHA);
}

static void judge(const run_case *a_case, run_result *result, estimate best_time) {
    const pair found = case_pair(a_case, result, a_case->best);
    result->ratio = found.ratio;
    /* One that beats the best is part of a circle, and nothing can be said of it. */
    result->verdict = found.verdict == PAIR_FASTER ? VERDICT_UNRESOLVED : verdict_of(found.verdict);
    if (found.rounds > 0)
        result->ns = time_from_ratio(a_case, result, best_time);
}

static void judge_twin(run_case *a_case) {
    const run_result *original = case_twin_original(a_case);
    if (!original || !result_has_times(original) || !result_has_times(&a_case->twin))
        return;
    const pair found = case_pair(a_case, &a_case->twin, original);
    a_case->twin.ratio = found.ratio;
    a_case->twin.verdict = verdict_of(found.verdict);
}

static void reset(run_result *result) {
    result->ns =
        result_has_times(result) ? stats_interval(result_log_time(result), STATS_ALPHA) : UNKNOWN;
    result->ratio = UNKNOWN;
    result->verdict = VERDICT_NONE;
}

void case_analyse(run_case *a_case) {
    size_t timed = 0;
    for (size_t i = 0; i < a_case->result_count; i++) {
        reset(&a_case->results[i]);
        timed += result_has_times(&a_case->results[i]);
    }
    reset(&a_case->twin);
    reset(&a_case->empty);
    reset(&a_case->yardstick);
    a_case->alpha = STATS_ALPHA / (double)(timed > 1 ? timed - 1 : 1);
    if (!(a_case->best = find_best(a_case)))
        return;
    const estimate best_time = result_log_time(a_case->best);
    for (run_result *result = a_case->results; result < a_case->results + a_case->result_count;
         result++)
        if (result == a_case->best) {
            result->ratio = (interval){1, 1, 1};
            result->verdict = VERDICT_BEST;
        } else if (result_has_times(result)) {
            judge(a_case, result, best_time);
        }
    judge_twin(a_case);
}

void run_analyse(run *timed) {
    double clock_ns = 0;
    for (guint i = 0; i < timed->cases->len; i++) {
        run_case *a_case = timed->cases->pdata[i];
        case_analyse(a_case);
        for (size_t j = 0; j < a_case->result_count + a_case->hidden_count; j++)
            clock_ns = fmax(clock_ns, a_case->results[j].metrics[METRIC_CLOCK]);
    }
    for (guint i = 0; i < timed->cases->len; i++) {
        run_case *a_case = timed->cases->pdata[i];
        for (size_t j = 0; j < a_case->result_count; j++)
            a_case->results[j].resolution_ns = 2 * clock_ns;
    }
}

static double quantile_of(GArray *values, double share) {
    return stats_quantile((double *)values->data, values->len, share);
}

static void note_width(GArray *widths, interval ratio) {
    double width = stats_relative_half_width(ratio);
    if (!isnan(width) && ratio.mid <= STATS_CLOSE)
        g_array_append_val(widths, width);
}

run_precision run_precision_of(const run *analysed) {
    run_precision reached = {0};
    g_autoptr(GArray) widths = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GArray) twin_widths = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GArray) errors = g_array_new(FALSE, FALSE, sizeof(double));
    for (guint i = 0; i < analysed->cases->len; i++) {
        const run_case *a_case = analysed->cases->pdata[i];
        for (size_t j = 0; j < a_case->result_count; j++) {
            if (&a_case->results[j] != a_case->best)
                note_width(widths, a_case->results[j].ratio);
            reached.unresolved += a_case->results[j].verdict == VERDICT_UNRESOLVED;
        }
        double error = fabs(a_case->twin.ratio.mid - 1);
        if (!isnan(error)) {
            note_width(twin_widths, a_case->twin.ratio);
            g_array_append_val(errors, error);
            reached.twin_false_positives += a_case->twin.verdict == VERDICT_SLOWER;
        }
    }
    GArray *close = widths->len > 0 ? widths : twin_widths;
    reached.typical = quantile_of(close, 0.5);
    reached.worst = quantile_of(close, 1);
    reached.twin_error = quantile_of(errors, 0.95);
    reached.twins = errors->len;
    return reached;
}
