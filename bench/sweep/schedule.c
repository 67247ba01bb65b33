#include "sweep/schedule.h"

#include <math.h>

#include "data/analysis.h"
#include "sweep/limits.h"

/* Seconds for one sample, set-up included. A cheap result gets all of its first rounds. Where even
 * the fastest is dear, the other contenders show the machine's speed, and the yardstick rests. */
static const double CHEAP_SECONDS = 0.01, DEAR_SECONDS = 0.05;

/* What a round costs beside its members: a worker, and an input and the oracle's pass over it,
 * which take about twice as long as the best's sample. */
static const double WORKER_SECONDS = 0.002, BESTS_FOR_INPUT_AND_ORACLE = 2;

/* What a comparison lacks is counted as its half-width, up to a width that says little anyway, and
 * much more if it has no verdict. A side question or a control counts for less. */
static const double WIDEST = 0.15, VERDICT_WORTH = 3;
static const double FAR_WEIGHT = 0.15, SIDE_WEIGHT = 0.05, TWIN_WEIGHT = 0.2;

/* An interval that is wider than this spoils a table, so it counts in full however far the ratio.
 */
static const double UNSIGHTLY = 0.6;

enum { DEAR_ROUNDS_FOR_A_VERDICT = 5 };

enum { EMPTY_EVERY = 16 };

typedef struct {
    run_result *first, *second;
    double weight;
    pair known;
    double gain, cost; /* of one more round, without the best's share of the cost */
} question;

static double sample_cost(const run_case *in, const run_result *result) {
    const sample *last = result_last_sample(result);
    if (last)
        return last->seconds;
    return result->probe.steps ? result->probe.seconds : 4 * case_fastest(in)->probe.seconds;
}

static run_result *leader(const run_case *in) {
    return in->best && result_is_running(in->best) ? (run_result *)in->best : case_fastest(in);
}

static void ask(GArray *questions, const run_case *in, run_result *first, run_result *second,
                double weight) {
    if (first->status > STATUS_OK || second->status > STATUS_OK ||
        (first->kept_as_is && second->kept_as_is))
        return;
    question asked = {first, second, weight, .known = case_pair(in, first, second)};
    g_array_append_val(questions, asked);
}

static int faster_first(const void *a, const void *b) {
    const double x = (*(run_result *const *)a)->ratio.mid, y = (*(run_result *const *)b)->ratio.mid;
    return (x > y) - (x < y);
}

static void ask_of_classics(GArray *questions, const run_case *in) {
    g_autoptr(GPtrArray) classics = g_ptr_array_new();
    for (run_result *result = in->results; result < in->results + in->result_count; result++)
        if (result != in->best && !isnan(result->ratio.mid) &&
            contender_is_classic(result->contender))
            g_ptr_array_add(classics, result);
    g_ptr_array_sort(classics, faster_first);
    for (guint i = 1; i < classics->len; i++)
        if (((run_result *)classics->pdata[i])->ratio.mid <
            STATS_CLOSE * ((run_result *)classics->pdata[i - 1])->ratio.mid)
            ask(questions, in, classics->pdata[i], classics->pdata[i - 1], SIDE_WEIGHT);
}

/* When an extension brings a new best, the finished results are compared with it through the best
 * of their own, and only that one is timed again. */
static bool is_linked(const run_case *in, const run_result *result) {
    for (size_t i = 0; i < in->result_count && result->kept_as_is; i++)
        if (in->results[i].kept_as_is && in->results[i].ratio.mid < result->ratio.mid)
            return result->verdict == VERDICT_SLOWER || isnan(result->ratio.low);
    return false;
}

static GArray *questions_of(run_case *in) {
    GArray *questions = g_array_new(FALSE, FALSE, sizeof(question));
    run_result *best = leader(in), *original = case_twin_original(in);
    if (!best)
        return questions;
    size_t rivals = 0;
    for (run_result *result = in->results; result < in->results + in->result_count; result++)
        if (result != best && result_is_running(result)) {
            rivals++;
            if (!is_linked(in, result))
                ask(questions, in, result, best, 1);
        }
    if (original)
        ask(questions, in, &in->twin, original, rivals == 0 ? 1 : TWIN_WEIGHT);
    /* A trace may mix operations that the yardstick cannot. */
    if (case_workload(in)->source != SOURCE_TRACE && !in->yardstick.kept_as_is &&
        !in->twin.kept_as_is && (rivals < 2 || case_fastest(in)->probe.seconds < DEAR_SECONDS))
        ask(questions, in, &in->yardstick, best, rivals < 2 ? 1 : SIDE_WEIGHT);
    ask_of_classics(questions, in);
    return questions;
}

static void join(GPtrArray *members, run_result *result) {
    if (!g_ptr_array_find(members, result, NULL))
        g_ptr_array_add(members, result);
}

/* The empty loop is compared with nothing, and comes along now and then. */
static void invite_empty(run_case *in, GPtrArray *members) {
    const guint wanted = STATS_LEAST_ROUNDS + leader(in)->samples->len / EMPTY_EVERY;
    if (in->empty.status <= STATUS_OK && !in->empty.kept_as_is && in->empty.samples->len < wanted)
        join(members, &in->empty);
}

size_t schedule_first_rounds(const run_result *result, const run_settings *settings) {
    const size_t rounds =
        result->probe.seconds < CHEAP_SECONDS ? RUN_FIRST_ROUNDS : STATS_LEAST_ROUNDS;
    return MIN(rounds, settings->max_rounds);
}

static bool is_control(const run_case *in, const question *asked) {
    return asked->first == &in->twin || asked->first == &in->yardstick;
}

/* What counts towards --max-rounds. A control never takes a contender past that limit. */
static size_t rounds_used(const run_case *in, const question *asked) {
    const size_t first = asked->first->samples->len, second = asked->second->samples->len;
    return is_control(in, asked) ? MAX(first, second) : MIN(first, second);
}

/* Controls follow the best, and a verdict is worth waiting for only against the best. */
static size_t first_rounds(const run_case *in, const question *asked,
                           const run_settings *settings) {
    if (!is_control(in, asked) && asked->second != leader(in))
        return 0;
    const size_t rounds =
        schedule_first_rounds(is_control(in, asked) ? asked->second : asked->first, settings);
    if (is_control(in, asked) && asked->weight < 1)
        return MIN(rounds, RUN_FIRST_ROUNDS / 2);
    const bool waits = !is_control(in, asked) && asked->known.verdict == PAIR_UNRESOLVED;
    return waits ? CLAMP(DEAR_ROUNDS_FOR_A_VERDICT, rounds, settings->max_rounds) : rounds;
}

round_plan schedule_first(run_case *in, const run_settings *settings) {
    round_plan plan = {g_ptr_array_new(), 1, 0};
    g_autoptr(GArray) questions = questions_of(in);
    for (guint i = 0; i < questions->len; i++) {
        const question *asked = &g_array_index(questions, question, i);
        const size_t taken =
            is_control(in, asked) ? asked->first->samples->len : asked->known.rounds;
        if (taken < first_rounds(in, asked, settings)) {
            join(plan.members, asked->first);
            join(plan.members, asked->second);
        }
    }
    if (plan.members->len > 0)
        invite_empty(in, plan.members);
    return plan;
}

/* The rounds that an unresolved comparison still needs, if its ratio is what it seems to be. Its
 * interval must come to lie above STATS_SLOWER, or within STATS_TIE. */
static double rounds_to_verdict(const pair *known) {
    const double ratio = MAX(known->ratio.mid, 1 / known->ratio.mid),
                 rounds = (double)known->rounds;
    const double room = MAX(ratio / STATS_SLOWER - 1, 1 + STATS_TIE - ratio);
    const double width = log(known->ratio.high / known->ratio.mid);
    return MAX(rounds * (pow(width / room, 2) - 1), rounds / 2);
}

/* How much of the comparison's cost to the reader one more round takes off. A ratio that is not
 * close is wanted half as precisely. */
static double gain_of(const run_case *in, const question *asked, const run_settings *settings) {
    const pair *known = &asked->known;
    const double width = stats_precision(known->ratio);
    if (isnan(width) || rounds_used(in, asked) >= settings->max_rounds)
        return 0;
    const bool close =
        asked->first == &in->yardstick || MAX(known->ratio.mid, 1 / known->ratio.mid) < STATS_CLOSE;
    double gain = 0;
    if (width > (close ? 1 : 2) * settings->precision)
        gain = (close ? 1 : FAR_WEIGHT) * MIN(width, WIDEST) / (double)known->rounds;
    if (width > UNSIGHTLY && !is_control(in, asked))
        gain = UNSIGHTLY / (double)known->rounds;
    if (known->verdict == PAIR_UNRESOLVED && !is_control(in, asked))
        gain += VERDICT_WORTH / rounds_to_verdict(known);
    return asked->weight * gain;
}

static int most_gain_for_cost_first(const void *a, const void *b) {
    const question *x = a, *y = b;
    const double left = x->gain * y->cost, right = y->gain * x->cost;
    return (left < right) - (left > right);
}

static double cost_of_joining(const run_case *in, GPtrArray *members, const question *asked) {
    return (g_ptr_array_find(members, asked->first, NULL) ? 0 : sample_cost(in, asked->first)) +
           (g_ptr_array_find(members, asked->second, NULL) ? 0 : sample_cost(in, asked->second));
}

round_plan schedule_narrowing(run_case *in, const run_settings *settings) {
    round_plan plan = {g_ptr_array_new(), UINT_MAX, 0};
    g_autoptr(GArray) questions = questions_of(in);
    if (questions->len == 0)
        return plan;
    join(plan.members, leader(in));
    for (guint i = 0; i < questions->len; i++) {
        question *asked = &g_array_index(questions, question, i);
        asked->gain = gain_of(in, asked, settings);
        asked->cost = cost_of_joining(in, plan.members, asked);
    }
    g_array_sort(questions, most_gain_for_cost_first);
    double gain = 0,
           cost = WORKER_SECONDS + (1 + BESTS_FOR_INPUT_AND_ORACLE) * sample_cost(in, leader(in));
    for (guint i = 0; i < questions->len; i++) {
        const question *asked = &g_array_index(questions, question, i);
        const double more = cost_of_joining(in, plan.members, asked);
        /* One that is worth half as much still comes, as it would soon need a round of its own. */
        if (asked->gain == 0 || asked->gain < plan.worth * more / 2)
            continue;
        join(plan.members, asked->first);
        join(plan.members, asked->second);
        gain += asked->gain, cost += more;
        plan.worth = MAX(plan.worth, gain / cost);
        const size_t rounds = rounds_used(in, asked);
        plan.rounds = MIN(plan.rounds, (unsigned)CLAMP(asked->known.rounds / 8, 1,
                                                       settings->max_rounds - rounds));
    }
    if (gain == 0)
        g_ptr_array_set_size(plan.members, 0);
    else if (plan.rounds <= EMPTY_EVERY / 4)
        invite_empty(in, plan.members);
    return plan;
}

void round_plan_clear(round_plan *plan) {
    g_clear_pointer(&plan->members, g_ptr_array_unref);
}
