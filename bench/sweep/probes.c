#include "sweep/probes.h"

#include <stdio.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "base/sizes.h"
#include "sweep/answers.h"
#include "sweep/forecast.h"
#include "sweep/limits.h"
#include "sweep/progress.h"
#include "sweep/worker_process.h"
#include "verify/check.h"
#include "verify/gate.h"

/* A probe shorter than this is mostly the timer, so it is taken again with more steps. */
static const double SHORT_PROBE_NS = 2e5;
enum { LONG_PROBE_STEPS = 1 << 16 };

static bool is_waiting(const run_result *result) {
    return result->status == STATUS_NOT_RUN && result->probe.steps == 0;
}

static bool rule_out_unsupported(const session *sweep, run_case *a_case) {
    FOR_EACH_RESULT (result, a_case) {
        g_autofree char *obstacle = case_obstacle(a_case, result->contender);
        if (!obstacle || !is_waiting(result))
            continue;
        task_outcome why = {.status = STATUS_UNSUPPORTED};
        g_strlcpy(why.note, obstacle, sizeof why.note);
        if (!session_rule_out(sweep, a_case, result, &why))
            return false;
    }
    return true;
}

/* Rules a contender out of the cases with such records, or with 0 of all. */
static bool rule_out_everywhere(const session *sweep, size_t which, unsigned record_bytes,
                                status state, const char *cause) {
    task_outcome why = {.status = state};
    g_snprintf(why.note, sizeof why.note, "before timing: %s (listbench check tells more)", cause);
    FOR_EACH (run_case, a_case, sweep->run->cases)
        if ((!record_bytes || a_case->record_bytes == record_bytes) &&
            is_waiting(&a_case->results[which]) &&
            !session_rule_out(sweep, a_case, &a_case->results[which], &why))
            return false;
    return true;
}

/* The short check, of the very module that is timed. */
static bool pass_gate(const session *sweep, size_t which, const run_case *sampled) {
    g_autoptr(worker_pool) workers = worker_pool_new(sweep, sampled, ROUND_OF_PROBES, 0, NULL);
    pool_task gate = {.who = sampled->results[which].contender, .asked.kind = TASK_GATE};
    session_progress(sweep, "checking", NULL);
    return worker_pool_run(workers, &gate) &&
           (gate.outcome.status == STATUS_OK ||
            rule_out_everywhere(sweep, which, sampled->record_bytes, gate.outcome.status,
                                gate.outcome.note));
}

/* The whole check of an added header, which stands for its other builds and allocators too. */
static bool pass_check(const session *sweep, size_t which, GArray *record_sizes) {
    const char *name = ((const contender *)sweep->run->contenders->pdata[which])->name;
    g_autofree char *plain_name = g_strndup(name, strcspn(name, "@"));
    const check_plan plan = {sweep->catalog, record_sizes, .seed = 1, .repeat = 1,
                             .is_quiet = true};
    check_verdict found;
    progress_clear();
    worker_catch_interruptions(false);
    const bool checked =
        check_strategy(&plan, catalog_find(sweep->catalog, plain_name, NULL), &found, sweep->error);
    worker_catch_interruptions(true);
    return checked &&
           (!found.fault ||
            rule_out_everywhere(sweep, which, 0, status_of_fault(found.fault), found.why));
}

bool probes_check_contenders(const session *sweep) {
    const GPtrArray *cases = sweep->run->cases;
    FOR_EACH (run_case, a_case, cases)
        if (!rule_out_unsupported(sweep, a_case))
            return false;
    for (guint which = 0; which < sweep->run->contenders->len; which++) {
        g_autoptr(GArray) passed = sizes_new();
        FOR_EACH (const run_case, a_case, cases) {
            const run_result *result = &a_case->results[which];
            if (is_waiting(result) && !sizes_contain(passed, a_case->record_bytes) &&
                !pass_gate(sweep, which, a_case))
                return false;
            if (is_waiting(result))
                sizes_add(passed, a_case->record_bytes);
        }
        if (passed->len > 0 && ((const contender *)sweep->run->contenders->pdata[which])->added &&
            !pass_check(sweep, which, passed))
            return false;
    }
    return true;
}

/* Its status is ok if the contender is worth a try. */
static task_outcome foresee(const run *planned, guint index, size_t which, uint64_t at_hand) {
    const run_case *a_case = planned->cases->pdata[index], *smaller = smaller_case(planned, index);
    const double budget = case_budget(a_case, &planned->settings);
    const double seconds = forecast_sample_seconds(planned, index, which);
    const uint64_t needed =
        workload_bytes(case_workload(a_case), a_case->size, a_case->record_bytes);
    const status before = smaller ? smaller->results[which].status : STATUS_OK;
    task_outcome foreseen = {.status = STATUS_OK};
    if (needed > at_hand) {
        foreseen.status = STATUS_TOO_LARGE;
        snprintf(foreseen.note, sizeof foreseen.note, "needs about %u MiB, and %u MiB are at hand",
                 (unsigned)(needed >> 20), (unsigned)(at_hand >> 20));
    } else if (before == STATUS_TIMEOUT || before == STATUS_TOO_LARGE) {
        foreseen = (task_outcome){before, .note = "not tried, after a smaller size"};
    } else if (seconds > budget) {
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
static bool probe(const session *sweep, worker_pool *workers, run_case *a_case, run_result *result,
                  right_answers *right) {
    const size_t short_steps = right->marks[0], long_steps = answers_most_steps(right);
    const run_settings *settings = &sweep->run->settings;
    pool_task job = timing_task(a_case, result, (sample_length){0, short_steps});
    /* The twin's original has passed, and noise must not put it out now. */
    job.asked.budget = (result == &a_case->twin ? case_wide_budget : case_budget)(a_case, settings);
    task_outcome *outcome = &job.outcome;
    if ((case_workload(a_case)->file && !answers_find(right, sweep, workers, a_case)) ||
        !worker_pool_run(workers, &job))
        return false;
    if (outcome->status == STATUS_OK && long_steps > short_steps &&
        outcome->sample.ns * (double)short_steps < SHORT_PROBE_NS) {
        job = timing_task(a_case, result, (sample_length){0, long_steps});
        job.asked.budget = case_wide_budget(a_case, settings);
        if (!worker_pool_run(workers, &job))
            return false;
    }
    if ((outcome->status == STATUS_OK && !answers_find(right, sweep, workers, a_case)) ||
        !answers_judge(right, sweep, a_case, &job))
        return false;
    if (outcome->status != STATUS_OK)
        return session_rule_out(sweep, a_case, result, outcome);
    return session_store(sweep, (entry){ENTRY_PROBE, a_case, result, .sample = outcome->sample});
}

bool probes_take(const session *sweep, guint index) {
    run_case *a_case = sweep->run->cases->pdata[index];
    const size_t unit = workload_unit(case_workload(a_case), a_case->size);
    const uint64_t at_hand = memory_at_hand("/");
    right_answers right = {.round = ROUND_OF_PROBES};
    answers_mark(&right, unit);
    if (workload_repeats(case_workload(a_case)))
        answers_mark(&right, unit * MAX(1, LONG_PROBE_STEPS / unit));
    g_autoptr(worker_pool) workers =
        worker_pool_new(sweep, a_case, ROUND_OF_PROBES, answers_most_steps(&right), NULL);
    for (size_t i = 0; i < a_case->result_count; i++) {
        if (!is_waiting(&a_case->results[i]))
            continue;
        session_progress(sweep, "probing", a_case);
        const task_outcome foreseen = foresee(sweep->run, index, i, at_hand);
        if (!(foreseen.status == STATUS_OK
                  ? probe(sweep, workers, a_case, &a_case->results[i], &right)
                  : session_rule_out(sweep, a_case, &a_case->results[i], &foreseen)))
            return false;
    }
    if (!a_case->twin.contender && case_fastest(a_case))
        a_case->twin.contender = case_fastest(a_case)->contender;
    return !a_case->twin.contender || !is_waiting(&a_case->twin) ||
           probe(sweep, workers, a_case, &a_case->twin, &right);
}
