#include "sweep/measures.h"

#include <math.h>

#include "base/memory.h"
#include "sweep/limits.h"
#include "sweep/sampling.h"
#include "sweep/worker_pool.h"

enum { FIRST_EIGHTH = 5, EIGHTHS = 8, MOST_PASSES = MEASURE_KINDS * (EIGHTHS + 1 - FIRST_EIGHTH) };

/* One contender's metrics, added up over the sizes so far. */
typedef struct {
    double sums[METRIC_KINDS];
    unsigned counts[METRIC_KINDS];
    bool abandoned; /* for lack of time or memory, which leaves its metrics out */
} tally;

static bool lacks(const run_result *result, measure_kind kind) {
    return result->status == STATUS_OK && !result->measured[kind];
}

/* False if there is nothing to ask of this result at size `n`. */
static bool plan_task(const run_settings *settings, const run_case *a_case,
                      const run_result *result, measure_kind kind, size_t n, task *asked) {
    const workload *which = case_workload(a_case);
    if (!lacks(result, kind))
        return false;
    const measure_subject subject = {result->contender,
                                     which,
                                     n,
                                     n == a_case->size,
                                     sample_length_of(a_case, result, settings).timed /
                                         workload_unit(which, a_case->size),
                                     speed_class_of(a_case, result).slowest};
    *asked = (task){TASK_MEASURE, .measure = kind, .budget = case_wide_budget(a_case, settings)};
    return MEASURES[kind]->plan(&subject, asked);
}

static void add_outcome(tally *to, const task_outcome *outcome) {
    to->abandoned |= outcome->status != STATUS_OK;
    for (size_t i = 0; i < METRIC_KINDS && !to->abandoned; i++)
        if (!isnan(outcome->metrics[i]))
            to->sums[i] += outcome->metrics[i], to->counts[i]++;
}

/* One measure at one size, for each contender in turn. */
typedef struct {
    measure_kind kind;
    run_case resized;
    worker_pool *workers;
    pool_task job;
    bool under_way;
} pass;

static void pass_open(pass *opened, const session *sweep, const run_case *a_case, measure_kind kind,
                      size_t n) {
    *opened = (pass){kind, .resized = *a_case};
    opened->resized.size = n;
    task asked;
    size_t most_steps = 0;
    for (size_t i = 0; i < a_case->result_count; i++)
        if (plan_task(&sweep->run->settings, a_case, &a_case->results[i], kind, n, &asked))
            most_steps = MAX(most_steps, MAX(asked.steps, asked.most_steps));
    opened->workers =
        worker_pool_new(sweep, &opened->resized, ROUND_OF_MEASURES, most_steps, MEASURES[kind]);
}

/* The passes work on one result at the same time. `tallies` has one for each measure. */
static bool take_together(const session *sweep, run_case *a_case, run_result *result, pass *passes,
                          size_t count, tally *tallies) {
    for (pass *each = passes; each < passes + count; each++) {
        each->job = (pool_task){.who = result->contender};
        each->under_way = !tallies[each->kind].abandoned &&
                          plan_task(&sweep->run->settings, a_case, result, each->kind,
                                    each->resized.size, &each->job.asked);
        if (each->under_way && !worker_pool_start(each->workers, &each->job))
            return false;
    }
    for (pass *each = passes; each < passes + count; each++) {
        const task_outcome *outcome = &each->job.outcome;
        if (!each->under_way)
            continue;
        session_progress(sweep, "measuring", a_case);
        if (!worker_pool_finish(each->workers, &each->job) ||
            (status_is_failure(outcome->status) && result->status == STATUS_OK &&
             !session_rule_out(sweep, a_case, result, outcome)))
            return false;
        add_outcome(&tallies[each->kind], outcome);
    }
    return true;
}

static bool store_tallies(const session *sweep, run_case *a_case, run_result *result,
                          const tally *tallies) {
    for (measure_kind kind = 0; kind < MEASURE_KINDS; kind++) {
        const tally *total = &tallies[kind];
        entry made = {ENTRY_MEASURE, a_case, result, .measure = kind};
        for (size_t i = 0; i < METRIC_KINDS; i++)
            made.metrics[i] =
                total->abandoned || !total->counts[i] ? NAN : total->sums[i] / total->counts[i];
        if (lacks(result, kind) && !session_store(sweep, made))
            return false;
    }
    return true;
}

/* How many passes from the first on may run at once: those that read no clock, as memory allows. */
static size_t fitting_together(const run_case *a_case, const pass *first, size_t left) {
    const uint64_t room =
        memory_at_hand("/") / 2 /
        MAX(workload_bytes(case_workload(a_case), a_case->size, a_case->record_bytes), 1);
    size_t count = 1;
    while (count < MIN(left, room) && !MEASURES[first->kind]->timed &&
           !MEASURES[first[count].kind]->timed)
        count++;
    return count;
}

bool measures_take(const session *sweep, run_case *a_case) {
    if (case_workload(a_case)->program)
        return true;
    g_autofree pass *passes = g_new(pass, MOST_PASSES);
    g_autofree tally *tallies = g_new0(tally, a_case->result_count * MEASURE_KINDS);
    size_t total = 0;
    for (measure_kind kind = 0; kind < MEASURE_KINDS; kind++) {
        const bool spreads = MEASURES[kind]->spreads && workload_repeats(case_workload(a_case));
        for (size_t eighths = spreads ? FIRST_EIGHTH : EIGHTHS; eighths <= EIGHTHS; eighths++)
            pass_open(&passes[total++], sweep, a_case, kind,
                      (a_case->size * eighths + EIGHTHS - 1) / EIGHTHS);
    }
    bool going = true;
    for (size_t first = 0, count; first < total; first += count) {
        count = fitting_together(a_case, &passes[first], total - first);
        for (size_t i = 0; going && i < a_case->result_count; i++)
            going = take_together(sweep, a_case, &a_case->results[i], &passes[first], count,
                                  &tallies[i * MEASURE_KINDS]);
        for (size_t i = first; i < first + count; i++)
            worker_pool_free(passes[i].workers);
    }
    for (size_t i = 0; going && i < a_case->result_count; i++)
        going = store_tallies(sweep, a_case, &a_case->results[i], &tallies[i * MEASURE_KINDS]);
    return going;
}
