#include "data/analysis.h"

#include <math.h>

#include "data/sign_test.h"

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

static interval at_any_look(estimate of_logarithm, double error_rate) {
    return stats_interval(of_logarithm, MIN(error_rate, STATS_RATE_OF_A_LOOK));
}

interval result_ratio(const run_result *a, const run_result *b, double error_rate, size_t *rounds) {
    if (!a->by_sign_test)
        return at_any_look(result_log_ratio(a, b, rounds), error_rate);
    size_t count = 0;
    g_autofree double *logs = log_ratios(a, b, &count);
    if (rounds)
        *rounds = count;
    interval median = sign_test_median(logs, count, error_rate);
    return (interval){exp(median.mid), exp(median.low), exp(median.high)};
}

interval result_time(const run_result *result, double error_rate) {
    if (!result->by_sign_test)
        return stats_interval(result_log_time(result), error_rate);
    g_autofree double *times = g_new(double, result->samples->len + 1);
    for (guint i = 0; i < result->samples->len; i++)
        times[i] = g_array_index(result->samples, sample, i).ns;
    return sign_test_median(times, result->samples->len, error_rate);
}

estimate case_log_ratio(const run_case *in, const run_result *a, const run_result *b,
                        size_t *rounds) {
    size_t unwanted = 0;
    rounds = rounds ? rounds : &unwanted;
    estimate found = result_log_ratio(a, b, rounds);
    if (*rounds >= STATS_LEAST_ROUNDS)
        return found;
    for (size_t i = 0; i < in->result_count + in->hidden_count; i++) {
        size_t with_a = 0, with_b = 0;
        estimate first = result_log_ratio(a, &in->results[i], &with_a);
        estimate second = result_log_ratio(&in->results[i], b, &with_b);
        if (MIN(with_a, with_b) > *rounds)
            *rounds = MIN(with_a, with_b), found = stats_sum(first, second);
    }
    return found;
}

interval case_ratio(const run_case *in, const run_result *a, const run_result *b, size_t *rounds) {
    if (a->by_sign_test)
        return result_ratio(a, b, in->error_rate, rounds);
    return at_any_look(case_log_ratio(in, a, b, rounds), in->error_rate);
}

/* Whichever is behind is judged against the other. */
static pair_verdict verdict_between(interval ratio) {
    const bool ahead = ratio.mid < 1;
    const verdict behind = stats_verdict(ahead ? stats_inverse(ratio) : ratio);
    if (behind == VERDICT_SLOWER)
        return ahead ? PAIR_FASTER : PAIR_SLOWER;
    return behind == VERDICT_TIE ? PAIR_TIE : PAIR_UNRESOLVED;
}

/* With too few rounds for the sign test, the interval of format 1 is only their range. That was no
 * ground for a verdict unless it lay far from 1. */
static pair pair_as_stored(const run_case *in, const run_result *first, const run_result *second) {
    pair found = {.verdict = PAIR_UNRESOLVED};
    found.ratio = case_ratio(in, first, second, &found.rounds);
    if (!first->by_sign_test || found.rounds >= sign_test_least_values(in->error_rate) ||
        found.ratio.low > STATS_FAR_SLOWER || found.ratio.high < 1 / STATS_FAR_SLOWER)
        found.verdict = verdict_between(found.ratio);
    return found;
}

pair case_pair(const run_case *in, const run_result *first, const run_result *second) {
    pair found = pair_as_stored(in, first, second);
    /* The sizes of those few differences may still tell which is ahead. */
    if (first->by_sign_test && found.verdict == PAIR_UNRESOLVED) {
        interval by_size = at_any_look(result_log_ratio(first, second, NULL), in->error_rate);
        if (verdict_between(by_size) == verdict_between(found.ratio))
            found.verdict = verdict_between(by_size);
    }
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
static const run_result *find_best(const run_case *in) {
    const run_result *best = NULL, *end = in->results + in->result_count;
    for (const run_result *result = in->results; result < end; result++)
        if (result_has_times(result) && (!best || result->ns.mid < best->ns.mid))
            best = result;
    for (size_t turn = 0; best && turn < in->result_count; turn++) {
        const run_result *challenger = best;
        double lowest = 1;
        for (const run_result *result = in->results; result < end; result++) {
            double ratio = result != best && result_has_times(result)
                               ? case_ratio(in, result, best, NULL).mid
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
static interval time_from_ratio(const run_case *in, const run_result *result, estimate best_time) {
    const interval best = in->best->ns, ratio = result->ratio;
    if (result->by_sign_test)
        return (interval){best.mid * ratio.mid, best.low * ratio.low, best.high * ratio.high};
    return stats_interval(stats_sum(best_time, case_log_ratio(in, result, in->best, NULL)),
                          STATS_ERROR_RATE);
}

static void judge(const run_case *in, run_result *result, estimate best_time) {
    const pair found = (in->hidden_count ? case_pair : pair_as_stored)(in, result, in->best);
    result->ratio = found.ratio;
    /* One that beats the best is part of a circle, and nothing can be said of it. */
    result->verdict = found.verdict == PAIR_FASTER ? VERDICT_UNRESOLVED : verdict_of(found.verdict);
    if (found.rounds > 0)
        result->ns = time_from_ratio(in, result, best_time);
}

static void judge_twin(run_case *in) {
    const run_result *original = case_twin_original(in);
    if (!original || !result_has_times(original) || !result_has_times(&in->twin))
        return;
    const pair found = pair_as_stored(in, &in->twin, original);
    in->twin.ratio = found.ratio;
    in->twin.verdict = verdict_of(found.verdict);
}

static void reset(run_result *result) {
    result->ns = result_has_times(result) ? result_time(result, STATS_ERROR_RATE) : UNKNOWN;
    result->ratio = UNKNOWN;
    result->verdict = VERDICT_NONE;
}

void case_analyse(run_case *in) {
    size_t timed = 0;
    for (size_t i = 0; i < in->result_count; i++) {
        reset(&in->results[i]);
        timed += result_has_times(&in->results[i]);
    }
    reset(&in->twin);
    reset(&in->empty);
    reset(&in->yardstick);
    in->error_rate = STATS_ERROR_RATE / (double)(timed > 1 ? timed - 1 : 1);
    if (!(in->best = find_best(in)))
        return;
    const estimate best_time = result_log_time(in->best);
    for (run_result *result = in->results; result < in->results + in->result_count; result++)
        if (result == in->best) {
            result->ratio = (interval){1, 1, 1};
            result->verdict = VERDICT_BEST;
        } else if (result_has_times(result)) {
            judge(in, result, best_time);
        }
    judge_twin(in);
}

void run_analyse(run *timed) {
    double clock_ns = 0;
    for (guint i = 0; i < timed->cases->len; i++) {
        run_case *in = timed->cases->pdata[i];
        case_analyse(in);
        for (size_t j = 0; j < in->result_count + in->hidden_count; j++)
            clock_ns = fmax(clock_ns, in->results[j].metrics[METRIC_CLOCK]);
    }
    for (guint i = 0; i < timed->cases->len; i++) {
        run_case *in = timed->cases->pdata[i];
        for (size_t j = 0; j < in->result_count; j++)
            in->results[j].resolution_ns = 2 * clock_ns;
    }
}

static double quantile_of(GArray *values, double share) {
    return stats_quantile((double *)values->data, values->len, share);
}

static void note_width(GArray *widths, interval ratio) {
    double width = stats_precision(ratio);
    if (!isnan(width) && ratio.mid <= STATS_CLOSE)
        g_array_append_val(widths, width);
}

run_precision run_reached(const run *analysed) {
    run_precision reached = {0};
    g_autoptr(GArray) widths = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GArray) twin_widths = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GArray) errors = g_array_new(FALSE, FALSE, sizeof(double));
    for (guint i = 0; i < analysed->cases->len; i++) {
        const run_case *in = analysed->cases->pdata[i];
        for (size_t j = 0; j < in->result_count; j++) {
            if (&in->results[j] != in->best)
                note_width(widths, in->results[j].ratio);
            reached.unresolved += in->results[j].verdict == VERDICT_UNRESOLVED;
        }
        double error = fabs(in->twin.ratio.mid - 1);
        if (!isnan(error)) {
            note_width(twin_widths, in->twin.ratio);
            g_array_append_val(errors, error);
            reached.twins_told += in->twin.verdict == VERDICT_SLOWER;
        }
    }
    GArray *close = widths->len > 0 ? widths : twin_widths;
    reached.typical = quantile_of(close, 0.5);
    reached.worst = quantile_of(close, 1);
    reached.twin_error = quantile_of(errors, 0.95);
    reached.twins = errors->len;
    return reached;
}
