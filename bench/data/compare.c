#include "data/compare.h"

#include <math.h>

#include "base/numbers.h"
#include "data/analysis.h"
#include "data/drift.h"

const char *const CHANGE_NAMES[CHANGE_KINDS] = {"not-compared", "unresolved", "faster",
                                                "slower",       "broken",     "fixed"};

#define FAR_OVER_BUDGET 2.0 /* times the old run's budget for a sample */
#define FAR_OVER_COST 10.0  /* times what a sample cost in the old run */
#define LARGE_DRIFT 1.1

#define WARN(compared, ...) g_ptr_array_add((compared)->warnings, g_strdup_printf(__VA_ARGS__))

static bool differ(const char *a, const char *b) {
    return g_strcmp0(a, b) != 0;
}

bool change_has_times(const change *changed) {
    return result_has_times(changed->old_result) && result_has_times(changed->new_result);
}

static void warn_if_differ(comparison *compared, const char *what, const char *old,
                           const char *new) {
    if (differ(old, new))
        WARN(compared, "the runs differ in their %s: '%s', then '%s'", what, old ? old : "",
             new ? new : "");
}

static char *joined(char **words) {
    return words ? g_strjoinv(" ", words) : g_strdup("");
}

/* Code is known by its fingerprint, which any other build of listbench changes too. */
static void warn_of_inputs(comparison *compared, const run *old, const run *new) {
    for (guint i = 0; i < new->workloads->len; i++) {
        const run_workload *now = new->workloads->pdata[i];
        const run_workload *before = run_find_workload(old, now->name);
        if (!before || !before->input.path || !now->input.path ||
            !differ(before->input.sha256, now->input.sha256))
            continue;
        if (differ(now->input.option, "--add-workload"))
            WARN(compared, "the runs differ in the contents of their %s: %s, then %s", now->name,
                 before->input.path, now->input.path);
        else
            WARN(compared, "the runs %s in the code of %s: %s, or a file that it includes",
                 differ(old->harness_hash, new->harness_hash) ? "may differ" : "differ", now->name,
                 now->input.path);
    }
}

static void warn_of_run(comparison *compared, const char *which, const run *of) {
    if (!of->complete)
        WARN(compared, "the %s is partial; listbench run --resume completes it", which);
    for (guint i = 0; i < of->warnings->len; i++)
        WARN(compared, "in the %s: %s", which, (const char *)of->warnings->pdata[i]);
}

/* Another compiler or other flags change the controls too, so these cannot show the drift. */
static bool built_alike(const run *old, const run *new) {
    return !differ(old->compiler, new->compiler) && !differ(old->flags, new->flags);
}

static char *machine_text(const run_machine *machine) {
    return g_strdup_printf("%s, %u CPUs, %s", machine->cpu ? machine->cpu : "unknown",
                           machine->cpus, machine->system ? machine->system : "unknown");
}

static void warn_of_differences(comparison *compared, const run *old, const run *new) {
    g_autofree char *old_machine = machine_text(&old->machine);
    g_autofree char *new_machine = machine_text(&new->machine);
    g_autofree char *old_added = joined(old->added_flags), *new_added = joined(new->added_flags);
    warn_if_differ(compared, "machine", old_machine, new_machine);
    warn_if_differ(compared, "compiler", old->compiler, new->compiler);
    warn_if_differ(compared, "flags", old->flags, new->flags);
    warn_if_differ(compared, "flags for added strategies", old_added, new_added);
    warn_if_differ(compared, "version of listbench", old->version, new->version);
    if (old->cxx_flags && new->cxx_flags) /* the first release did not store them */
        warn_if_differ(compared, "C++ flags", old->cxx_flags, new->cxx_flags);
    warn_of_inputs(compared, old, new);
    if (!built_alike(old, new))
        WARN(compared, "the controls were compiled differently too, so no drift is taken out");
    else if (differ(old->harness_hash, new->harness_hash))
        WARN(compared, "the runs differ in their harness; a change in it is taken for drift");
    warn_of_run(compared, "old run", old);
    warn_of_run(compared, "new run", new);
}

static double sample_cost(const run_result *result) {
    g_autofree double *seconds = g_new(double, result->samples->len);
    for (guint i = 0; i < result->samples->len; i++)
        seconds[i] = g_array_index(result->samples, sample, i).seconds;
    return stats_quantile(seconds, result->samples->len, 0.5);
}

/* In seconds, since the runs may have had different budgets. */
static bool far_over_budget(const change *changed, const run *old, const run *new) {
    double cost =
        changed->new_result->over_budget_by * case_budget(changed->new_case, &new->settings);
    return changed->new_result->status == STATUS_OVER_BUDGET &&
           (cost >= FAR_OVER_BUDGET * case_budget(changed->old_case, &old->settings) ||
            cost >= FAR_OVER_COST * sample_cost(changed->old_result));
}

static change_kind kind_without_times(const change *changed, const run *old, const run *new) {
    status before = changed->old_result->status;
    if (result_has_times(changed->old_result) &&
        (status_is_failure(changed->new_result->status) || far_over_budget(changed, old, new)))
        return CHANGE_BROKEN;
    if (result_has_times(changed->new_result) && status_is_failure(before))
        return CHANGE_FIXED;
    return CHANGE_NOT_COMPARED;
}

static change_kind kind_of_ratio(interval ratio) {
    if (ratio.low > STATS_SLOWER)
        return CHANGE_SLOWER;
    return ratio.high < 1 / STATS_SLOWER ? CHANGE_FASTER : CHANGE_UNRESOLVED;
}

static void add_change(comparison *compared, const run_case *old_case, const run_result *old,
                       const run_case *new_case, const run_result *new) {
    change added = {.old_case = old_case,
                    .new_case = new_case,
                    .old_result = old,
                    .new_result = new,
                    .log_ratio = {NAN, NAN, 0},
                    .ratio = {NAN, NAN, NAN},
                    .at_most = NAN,
                    .drift = NAN};
    if (old && (old->status != STATUS_UNSUPPORTED || new->status != STATUS_UNSUPPORTED))
        g_array_append_val(compared->changes, added);
}

static void match_runs(comparison *compared, const run *old, const run *new) {
    for (guint i = 0; i < new->cases->len; i++) {
        const run_case *now = new->cases->pdata[i];
        const run_case *before = run_find_case(old, case_key_of(now));
        for (size_t j = 0; before && j < now->result_count; j++)
            add_change(compared, before, run_find_result(before, now->results[j].contender->name),
                       now, &now->results[j]);
    }
}

static void find_change(change *each, bool paired, bool use_controls) {
    if (paired) {
        each->log_ratio = case_log_ratio(each->new_case, each->new_result, each->old_result, NULL);
    } else {
        const time_change found = drift_take_out(each->old_case, each->old_result, each->new_case,
                                                 each->new_result, use_controls);
        each->log_ratio = found.log_ratio;
        each->drift = found.drift;
        each->controls = found.controls;
    }
    /* A busy machine does not slow all code alike: this strategy may have felt half as much of the
     * drift as its controls, or half as much again. */
    const double doubt = each->controls > 0 ? exp(fabs(log(each->drift)) / 2) : 1;
    each->ratio = stats_interval(each->log_ratio, STATS_ALPHA_PER_LOOK);
    each->ratio.low /= doubt;
    each->ratio.high *= doubt;
    each->at_most = stats_interval(each->log_ratio, 2 * STATS_ALPHA).high * doubt;
}

/* Gives each change its range and its verdict. */
static void judge(comparison *compared, const run *old, const run *new) {
    const double limit = 1 + compared->threshold;
    for (guint i = 0; i < compared->changes->len; i++) {
        change *each = &g_array_index(compared->changes, change, i);
        if (change_has_times(each)) {
            find_change(each, compared->paired, built_alike(old, new));
            each->kind = kind_of_ratio(each->ratio);
        } else if (compared->paired && status_is_failure(each->new_result->status)) {
            each->kind = CHANGE_BROKEN;
        } else {
            each->kind = kind_without_times(each, old, new);
        }
        each->regression =
            each->kind == CHANGE_BROKEN || (each->kind == CHANGE_SLOWER && each->ratio.low > limit);
        compared->count[each->kind]++;
        compared->regressions += each->regression;
        compared->doubtful +=
            change_has_times(each) && !each->regression && !(each->at_most <= limit);
    }
}

/* Why a regression could have gone unseen in this result, or NULL. If the old version could not be
 * timed there, nothing can have become worse. */
static const char *gap_in(const change *changed) {
    if (change_has_times(changed))
        return isnan(changed->ratio.low) ? "there are too few rounds for an interval" : NULL;
    if (changed->old_result->status == STATUS_NOT_RUN)
        return "the old one was not run";
    return result_has_times(changed->old_result) ? "the new one has no time" : NULL;
}

static void require(comparison *compared, const char *name) {
    const change *first_gap = NULL;
    unsigned present = 0, gaps = 0, timed = 0;
    for (guint i = 0; i < compared->changes->len; i++) {
        const change *each = &g_array_index(compared->changes, change, i);
        if (differ(name, each->old_result->contender->name) &&
            differ(name, each->new_result->contender->name))
            continue;
        present++;
        timed += change_has_times(each);
        if (gap_in(each) && gaps++ == 0)
            first_gap = each;
    }
    if (first_gap)
        g_ptr_array_add(
            compared->unmet,
            g_strdup_printf("%s was not compared in %u of %u cases; in %s at %s and %u bytes, %s",
                            name, gaps, present, first_gap->new_case->workload->name,
                            size_text(first_gap->new_case->size).text,
                            first_gap->new_case->record_bytes, gap_in(first_gap)));
    else if (timed == 0)
        g_ptr_array_add(compared->unmet,
                        g_strdup_printf("%s was not compared: no case has %s of it", name,
                                        present > 0 ? "both an old and a new time"
                                                    : "both an old and a new result"));
}

/* False if nothing was compared and no requirement says so. */
static bool meet_requirements(comparison *compared, char **required) {
    for (char **name = required; name && *name; name++)
        require(compared, *name);
    return compared->unmet->len > 0 ||
           compared->count[CHANGE_NOT_COMPARED] < compared->changes->len;
}

static void sum_up_drift(comparison *compared, bool controls_wanted) {
    g_autofree double *drifts = g_new(double, compared->changes->len);
    unsigned known = 0, unknown = 0;
    for (guint i = 0; i < compared->changes->len; i++) {
        const change *each = &g_array_index(compared->changes, change, i);
        if (each->controls > 0)
            drifts[known++] = each->drift;
        else if (!isnan(each->ratio.low))
            unknown++;
    }
    compared->drift = stats_quantile(drifts, known, 0.5);
    if (compared->drift > LARGE_DRIFT || compared->drift < 1 / LARGE_DRIFT)
        WARN(compared,
             "unchanged code took %.2f times as long in the new run; that drift is taken out",
             compared->drift);
    if (controls_wanted && unknown > 0)
        WARN(compared, "no control shows the drift for %u of the results", unknown);
}

static void warn_of_losses(comparison *compared, const run *old) {
    unsigned lost = 0;
    for (guint i = 0; i < old->cases->len; i++) {
        const run_case *each = old->cases->pdata[i];
        for (size_t j = 0; j < each->result_count; j++)
            lost += result_has_times(&each->results[j]);
    }
    for (guint i = 0; i < compared->changes->len; i++) {
        const change *each = &g_array_index(compared->changes, change, i);
        lost -= result_has_times(each->old_result) && each->kind != CHANGE_NOT_COMPARED;
    }
    if (lost > 0)
        WARN(compared, "the new run has no time for %u of the old run's results", lost);
}

static comparison *comparison_new(double threshold, bool paired) {
    comparison *empty = g_new(comparison, 1);
    *empty = (comparison){.changes = g_array_new(FALSE, FALSE, sizeof(change)),
                          .warnings = g_ptr_array_new_with_free_func(g_free),
                          .unmet = g_ptr_array_new_with_free_func(g_free),
                          .paired = paired,
                          .threshold = threshold,
                          .drift = NAN};
    return empty;
}

comparison *compare_runs(const run *old, const run *new, compare_options options, GError **error) {
    g_autoptr(comparison) compared = comparison_new(options.threshold, false);
    match_runs(compared, old, new);
    judge(compared, old, new);
    if (!meet_requirements(compared, options.required)) {
        (void)bad_input(error, "the runs have no case in common: %s",
                        compared->changes->len == 0
                            ? "workload, size, record size and strategy must all be the same"
                            : "none of those that both planned has a result in both");
        return NULL;
    }
    warn_of_differences(compared, old, new);
    sum_up_drift(compared, built_alike(old, new));
    warn_of_losses(compared, old);
    return g_steal_pointer(&compared);
}

static bool has_strategy(const run *both, const char *option, const char *name, GError **error) {
    g_autoptr(GString) names = g_string_new("");
    for (guint i = 0; i < both->contenders->len; i++) {
        const contender *each = both->contenders->pdata[i];
        if (!differ(each->name, name))
            return true;
        g_string_append_printf(names, "%s%s", i > 0 ? ", " : "", each->name);
    }
    return bad_input(error, "%s: there is no strategy '%s'; this run has %s", option, name,
                     names->str);
}

comparison *compare_versions(const run *both, const char *old_name, const char *new_name,
                             compare_options options, GError **error) {
    if (!has_strategy(both, "--old", old_name, error) ||
        !has_strategy(both, "--new", new_name, error))
        return NULL;
    g_autoptr(comparison) compared = comparison_new(options.threshold, true);
    for (guint i = 0; i < both->cases->len; i++) {
        const run_case *a_case = both->cases->pdata[i];
        add_change(compared, a_case, run_find_result(a_case, old_name), a_case,
                   run_find_result(a_case, new_name));
    }
    unsigned lost = 0;
    for (guint i = 0; i < compared->changes->len; i++) {
        const change *each = &g_array_index(compared->changes, change, i);
        lost += result_has_times(each->old_result) && !change_has_times(each);
    }
    judge(compared, both, both);
    if (!meet_requirements(compared, options.required)) {
        (void)bad_input(error, "no case of this run has a time for both %s and %s", old_name,
                        new_name);
        return NULL;
    }
    warn_of_run(compared, "run", both);
    if (lost > 0)
        WARN(compared, "%s has no time in %u of the cases where %s has one", new_name, lost,
             old_name);
    return g_steal_pointer(&compared);
}

void comparison_free(comparison *compared) {
    g_array_unref(compared->changes);
    g_ptr_array_unref(compared->warnings);
    g_ptr_array_unref(compared->unmet);
    g_free(compared);
}
