#include "sweep/probes.h"

#include <stdio.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "sweep/answers.h"
#include "sweep/forecast.h"
#include "sweep/limits.h"

/* A case is skipped untried only if it is foreseen to be this far over its budget. */
static const double SURELY_OVER = 2;

/* A probe shorter than this is mostly the timer, so it is taken again with more steps. */
static const double SHORT_PROBE_NS = 2e5;
enum { LONG_PROBE_STEPS = 1 << 16 };

static bool is_waiting(const run_result *result) {
    return result->status == STATUS_NOT_RUN && result->probe.steps == 0;
}

static bool rule_out_unsupported(const session *now, run_case *in) {
    for (run_result *result = in->results; result < in->results + in->result_count; result++) {
        g_autofree char *obstacle = case_obstacle(in, result->contender);
        if (!obstacle || !is_waiting(result))
            continue;
        task_outcome why = {.status = STATUS_UNSUPPORTED};
        g_strlcpy(why.note, obstacle, sizeof why.note);
        if (!session_rule_out(now, in, result, &why))
            return false;
    }
    return true;
}

/* Checks a contender at the record size of the case at `first`, and rules it out of that case and
 * of all later ones with such records if it fails. */
static bool check_contender(const session *now, size_t which, guint first) {
    const run_case *sampled = now->run->cases->pdata[first];
    g_autoptr(crew) workers = crew_new(now, sampled, ROUND_OF_PROBES, 0, NULL);
    errand gate = {.who = sampled->results[which].contender, .asked.kind = TASK_GATE};
    session_progress(now, "checking", NULL);
    if (!crew_do(workers, &gate))
        return false;
    task_outcome why = gate.outcome;
    g_autofree char *note =
        g_strdup_printf("before timing: %s (listbench check tells more)", why.note);
    g_strlcpy(why.note, note, sizeof why.note);
    for (guint i = first; i < now->run->cases->len && why.status != STATUS_OK; i++) {
        run_case *in = now->run->cases->pdata[i];
        if (in->record_bytes == sampled->record_bytes && is_waiting(&in->results[which]) &&
            !session_rule_out(now, in, &in->results[which], &why))
            return false;
    }
    return true;
}

bool probes_check_contenders(const session *now) {
    const GPtrArray *cases = now->run->cases;
    for (guint i = 0; i < cases->len; i++)
        if (!rule_out_unsupported(now, cases->pdata[i]))
            return false;
    for (guint which = 0; which < now->run->contenders->len; which++) {
        g_autoptr(GHashTable) checked_sizes = g_hash_table_new(NULL, NULL);
        for (guint i = 0; i < cases->len; i++) {
            const run_case *in = cases->pdata[i];
            if (is_waiting(&in->results[which]) &&
                g_hash_table_add(checked_sizes, GUINT_TO_POINTER(in->record_bytes)) &&
                !check_contender(now, which, i))
                return false;
        }
    }
    return true;
}

/* Its status is ok if the contender is worth a try. */
static task_outcome foresee(const run *planned, guint index, size_t which, uint64_t at_hand) {
    const run_case *in = planned->cases->pdata[index], *smaller = smaller_case(planned, index);
    const double budget = case_budget(in, &planned->settings);
    const double seconds = forecast_sample_seconds(planned, index, which);
    const uint64_t needed = workload_bytes(case_workload(in), in->size, in->record_bytes);
    const status before = smaller ? smaller->results[which].status : STATUS_OK;
    task_outcome foreseen = {.status = STATUS_OK};
    if (needed > at_hand) {
        foreseen.status = STATUS_TOO_LARGE;
        snprintf(foreseen.note, sizeof foreseen.note, "needs about %u MiB, and %u MiB are at hand",
                 (unsigned)(needed >> 20), (unsigned)(at_hand >> 20));
    } else if (before == STATUS_TIMEOUT || before == STATUS_TOO_LARGE) {
        foreseen = (task_outcome){before, .note = "not tried, after a smaller size"};
    } else if (seconds > (before == STATUS_OVER_BUDGET ? 1 : SURELY_OVER) * budget) {
        foreseen.status = STATUS_OVER_BUDGET;
        foreseen.over_budget_by = seconds / budget;
        snprintf(foreseen.note, sizeof foreseen.note,
                 "not tried: a sample would take %s s or more; the budget is %s s",
                 number_text(seconds).text, number_text(budget).text);
    }
    return foreseen;
}

/* The oracle runs only once a contender has finished, so a hopeless case costs little. But a user's
 * workload may itself be at fault, and the oracle is what shows that. */
static bool probe(const session *now, crew *workers, run_case *in, run_result *result,
                  right_answers *right) {
    const size_t short_steps = right->marks[0], long_steps = answers_most_steps(right);
    const run_settings *settings = &now->run->settings;
    errand job = errand_to_time(in, result, (sample_length){0, short_steps});
    /* The twin's original has passed, and noise must not put it out now. */
    job.asked.budget = (job.for_twin ? case_wide_budget : case_budget)(in, settings);
    task_outcome *outcome = &job.outcome;
    if ((case_workload(in)->file && !answers_find(right, now, workers, in)) ||
        !crew_do(workers, &job))
        return false;
    if (outcome->status == STATUS_OK && long_steps > short_steps &&
        outcome->sample.ns * (double)short_steps < SHORT_PROBE_NS) {
        job = errand_to_time(in, result, (sample_length){0, long_steps});
        job.asked.budget = case_wide_budget(in, settings);
        if (!crew_do(workers, &job))
            return false;
    }
    if ((outcome->status == STATUS_OK && !answers_find(right, now, workers, in)) ||
        !answers_judge(right, now, in, &job))
        return false;
    if (outcome->status != STATUS_OK)
        return session_rule_out(now, in, result, outcome);
    return session_store(now, (entry){ENTRY_PROBE, in, result, .sample = outcome->sample});
}

bool probes_take(const session *now, guint index) {
    run_case *in = now->run->cases->pdata[index];
    const size_t unit = workload_unit(case_workload(in), in->size);
    const uint64_t at_hand = memory_at_hand("/");
    right_answers right = {.round = ROUND_OF_PROBES};
    answers_mark(&right, unit);
    if (workload_repeats(case_workload(in)))
        answers_mark(&right, unit * MAX(1, LONG_PROBE_STEPS / unit));
    g_autoptr(crew) workers = crew_new(now, in, ROUND_OF_PROBES, answers_most_steps(&right), NULL);
    for (size_t i = 0; i < in->result_count; i++) {
        if (!is_waiting(&in->results[i]))
            continue;
        session_progress(now, "probing", in);
        const task_outcome foreseen = foresee(now->run, index, i, at_hand);
        if (!(foreseen.status == STATUS_OK ? probe(now, workers, in, &in->results[i], &right)
                                           : session_rule_out(now, in, &in->results[i], &foreseen)))
            return false;
    }
    if (!in->twin.contender && case_fastest(in))
        in->twin.contender = case_fastest(in)->contender;
    return !in->twin.contender || !is_waiting(&in->twin) ||
           probe(now, workers, in, &in->twin, &right);
}
