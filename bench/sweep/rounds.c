#include "sweep/rounds.h"

#include "sweep/answers.h"
#include "sweep/limits.h"
#include "sweep/sampling.h"

static unsigned round_after(const run_result *result) {
    const sample *last = result_last_sample(result);
    return last ? last->round + 1 : 0;
}

static unsigned next_round_number(const run_case *in) {
    const run_result *controls[] = {&in->twin, &in->empty, &in->yardstick};
    unsigned number = 0;
    for (size_t i = 0; i < in->result_count + G_N_ELEMENTS(controls); i++) {
        unsigned after =
            round_after(i < in->result_count ? &in->results[i] : controls[i - in->result_count]);
        number = MAX(number, after);
    }
    return number;
}

/* The members that have not failed since the round was planned, in a random order. */
static GPtrArray *shuffled(const GPtrArray *members, uint64_t seed) {
    rng random = rng_stream(seed, UINT64_MAX);
    GPtrArray *order = g_ptr_array_new();
    for (guint i = 0; i < members->len; i++)
        if (((const run_result *)members->pdata[i])->status <= STATUS_OK)
            g_ptr_array_insert(order, (int)rng_below(&random, order->len + 1), members->pdata[i]);
    return order;
}

static errand errand_for(const run_settings *settings, const run_case *in,
                         const run_result *result) {
    errand job = errand_to_time(in, result, sample_length_of(in, result, settings));
    job.asked.kind = case_workload(in)->program ? TASK_PROGRAM : TASK_TIME;
    job.asked.proven = true;
    job.asked.budget = case_wide_budget(in, settings);
    return job;
}

static bool keep_sample(const session *now, run_case *in, run_result *result, errand *done,
                        const right_answers *right, unsigned round) {
    const workload *which = case_workload(in);
    task_outcome *outcome = &done->outcome;
    if (result->contender) {
        if (!answers_judge(right, now, in, done))
            return false;
    } else if (status_is_failure(outcome->status)) {
        if (!which->file)
            return failed(now->error, "the %s control failed on %s: %s", done->control,
                          in->workload->name, outcome->note);
        outcome->status = STATUS_UNSUPPORTED; /* a user's workload may need its records back */
    }
    if (outcome->status != STATUS_OK)
        return session_rule_out(now, in, result, outcome);
    outcome->sample.round = round;
    outcome->sample.ns *= workload_time_factor(which);
    outcome->sample.cpu_ns *= workload_time_factor(which);
    return session_store(now, (entry){ENTRY_SAMPLE, in, result, .sample = outcome->sample});
}

bool round_take(const session *now, run_case *in, const GPtrArray *members) {
    const unsigned round = next_round_number(in);
    g_autoptr(GPtrArray) order = shuffled(members, round_seed(now->run, in, round));
    g_autofree errand *errands = g_new(errand, order->len + 1);
    right_answers right = {.round = round};
    size_t most_steps = 0;
    for (guint i = 0; i < order->len; i++) {
        errands[i] = errand_for(&now->run->settings, in, order->pdata[i]);
        most_steps = MAX(most_steps, errands[i].asked.steps);
        if (errands[i].who)
            answers_mark(&right, errands[i].asked.steps);
    }
    g_autoptr(crew) workers = crew_new(now, in, round, most_steps, NULL);
    if (right.count > 0 && !answers_find(&right, now, workers, in))
        return false;
    for (guint i = 0; i < order->len; i++) {
        run_result *result = order->pdata[i];
        if (result->status > STATUS_OK) /* its twin, or its original, has just failed */
            continue;
        if (!crew_do(workers, &errands[i]) ||
            !keep_sample(now, in, result, &errands[i], &right, round))
            return false;
    }
    return true;
}
