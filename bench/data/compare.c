#include "data/compare.h"

#include "base/numbers.h"
#include "base/text.h"
#include "data/drift.h"

const char *const CHANGE_NAMES[CHANGE_KINDS] = {
    "not-compared", "unresolved", "faster", "slower", "same", "less", "more", "broken", "fixed"};

#define FAR_OVER_BUDGET 2.0 /* times the old run's budget for a sample */
#define FAR_OVER_COST 10.0  /* times what a sample cost in the old run */
#define LARGE_DRIFT 1.1
#define SAME_COUNT 1.005 /* two runs of the same code agree within this factor */

static bool differ(const char *a, const char *b) {
    return g_strcmp0(a, b) != 0;
}

static void warn_if_differ(comparison *compared, const char *what, const char *older,
                           const char *newer) {
    if (differ(older, newer))
        texts_add(compared->warnings, "the runs differ in their %s: '%s', then '%s'", what,
                  older ? older : "", newer ? newer : "");
}

static const char *value_name(const comparison *compared) {
    return compared->metric == METRIC_TIME ? "time" : "count";
}

static char *joined(char **words) {
    return words ? g_strjoinv(" ", words) : g_strdup("");
}

/* Code is known by its fingerprint, which any other build of listbench changes too. */
static void warn_of_inputs(comparison *compared, const run *older, const run *newer) {
    FOR_EACH (const run_workload, now, newer->workloads) {
        const run_workload *before = run_find_workload(older, now->name);
        if (!before || !before->input.path || !now->input.path ||
            !differ(before->input.sha256, now->input.sha256))
            continue;
        if (differ(now->input.option, "--add-workload"))
            texts_add(compared->warnings,
                      "the runs differ in the contents of their %s: %s, then %s", now->name,
                      before->input.path, now->input.path);
        else
            texts_add(compared->warnings,
                      "the runs %s in the code of %s: %s, or a file that it includes",
                      differ(older->harness_hash, newer->harness_hash) ? "may differ" : "differ",
                      now->name, now->input.path);
    }
}

static void warn_of_run(comparison *compared, const char *which, const run *of) {
    if (!of->complete)
        texts_add(compared->warnings, "the %s is partial; listbench run --resume completes it",
                  which);
    FOR_EACH (const char, warning, of->warnings)
        texts_add(compared->warnings, "in the %s: %s", which, warning);
}

/* Another compiler or other flags change the controls too, so these cannot show the drift. */
static bool built_alike(const run *older, const run *newer) {
    return !differ(older->compiler, newer->compiler) && !differ(older->flags, newer->flags);
}

static char *machine_text(const run_machine *machine) {
    return g_strdup_printf("%s, %u CPUs, %s", machine->cpu ? machine->cpu : "unknown",
                           machine->cpus, machine->system ? machine->system : "unknown");
}

static void warn_of_differences(comparison *compared, const run *older, const run *newer) {
    g_autofree char *old_machine = machine_text(&older->machine);
    g_autofree char *new_machine = machine_text(&newer->machine);
    g_autofree char *old_added = joined(older->added_flags),
                    *new_added = joined(newer->added_flags);
    warn_if_differ(compared, "machine", old_machine, new_machine);
    warn_if_differ(compared, "compiler", older->compiler, newer->compiler);
    warn_if_differ(compared, "flags", older->flags, newer->flags);
    warn_if_differ(compared, "flags for added strategies", old_added, new_added);
    warn_if_differ(compared, "version of listbench", older->version, newer->version);
    if (older->cxx_flags && newer->cxx_flags) /* the first release did not store them */
        warn_if_differ(compared, "C++ flags", older->cxx_flags, newer->cxx_flags);
    warn_of_inputs(compared, older, newer);
    const bool is_time = compared->metric == METRIC_TIME;
    if (!is_time && older->settings.seed != newer->settings.seed)
        texts_add(compared->warnings, "the runs differ in their seed, and so in the steps counted");
    if (is_time && !built_alike(older, newer))
        texts_add(compared->warnings,
                  "the controls were compiled differently too, so no drift is taken out");
    else if (differ(older->harness_hash, newer->harness_hash))
        texts_add(compared->warnings,
                  "the runs differ in their harness; a change in it is taken for %s",
                  is_time ? "drift" : "one in the strategies");
    warn_of_run(compared, "old run", older);
    warn_of_run(compared, "new run", newer);
}

static double sample_cost(const run_result *result) {
    g_autofree double *seconds = g_new(double, result->samples->len);
    for (guint i = 0; i < result->samples->len; i++)
        seconds[i] = g_array_index(result->samples, sample, i).seconds;
    return stats_quantile(seconds, result->samples->len, 0.5);
}

static double budget_of(const row *any) {
    return case_budget(any->a_case, &any->run->settings);
}

/* In seconds, since the runs may have had different budgets. */
static bool far_over_budget(const row *older, const row *newer) {
    const double cost = newer->result->over_budget_by * budget_of(newer);
    return newer->status == STATUS_OVER_BUDGET &&
           (cost >= FAR_OVER_BUDGET * budget_of(older) ||
            cost >= FAR_OVER_COST * sample_cost(older->result));
}

/* Within one run, a new version that fails is broken whatever the old one did. */
static change_kind kind_without_values(const row *older, const row *newer) {
    const bool was_timed = result_has_times(older->result);
    if ((status_is_failure(newer->status) && (was_timed || older->run == newer->run)) ||
        (was_timed && far_over_budget(older, newer)))
        return CHANGE_BROKEN;
    if (result_has_times(newer->result) && status_is_failure(older->status))
        return CHANGE_FIXED;
    return CHANGE_NOT_COMPARED;
}

/* A count has no noise, and so no interval. */
static void take_counts(change *made) {
    const double before = made->older->value.mid, now = made->newer->value.mid;
    const double ratio = now == before ? 1 : now / before;
    made->ratio = (interval){ratio, ratio, ratio};
    made->at_most = ratio;
    made->kind = ratio > SAME_COUNT       ? CHANGE_MORE
                 : ratio < 1 / SAME_COUNT ? CHANGE_LESS
                                          : CHANGE_SAME;
}

static void estimate_times(change *made) {
    const row *older = made->older, *newer = made->newer;
    const time_change found =
        older->a_case == newer->a_case
            ? change_without_controls(
                  case_log_ratio(newer->a_case, newer->result, older->result, NULL))
            : drift_take_out(older, newer, built_alike(older->run, newer->run));
    /* A busy machine does not slow all code alike: this strategy may have felt half as much of the
     * drift as its controls, or half as much again. */
    const double widening = found.controls > 0 ? exp(fabs(log(found.drift)) / 2) : 1;
    made->drift = found.drift;
    made->controls = found.controls;
    made->ratio = stats_interval(found.log_ratio, STATS_ALPHA_PER_LOOK);
    /* What the machine did to any one control, it may have done to this strategy. */
    made->ratio.low = fmin(made->ratio.low / widening, exp(found.least));
    made->ratio.high = fmax(made->ratio.high * widening, exp(found.most));
    made->at_most =
        fmax(stats_interval(found.log_ratio, 2 * STATS_ALPHA).high * widening, exp(found.most));
    made->kind = made->ratio.low > STATS_SLOWER        ? CHANGE_SLOWER
                 : made->ratio.high < 1 / STATS_SLOWER ? CHANGE_FASTER
                                                       : CHANGE_UNRESOLVED;
}

static void add_change(comparison *compared, const row *older, const row *newer) {
    older = row_of(older, compared->metric), newer = row_of(newer, compared->metric);
    if (older->status == STATUS_UNSUPPORTED && newer->status == STATUS_UNSUPPORTED)
        return;
    change *made = g_new(change, 1);
    *made = (change){older, newer, UNKNOWN_INTERVAL, .at_most = NAN, .drift = NAN};
    const bool has_values = change_has_values(made);
    if (!has_values)
        made->kind = kind_without_values(older, newer);
    else
        (compared->metric == METRIC_TIME ? estimate_times : take_counts)(made);
    const double limit = 1 + compared->threshold;
    made->regression =
        made->kind == CHANGE_BROKEN ||
        ((made->kind == CHANGE_SLOWER || made->kind == CHANGE_MORE) && made->ratio.low > limit);
    compared->count[made->kind]++;
    compared->regressions += made->regression;
    compared->doubtful +=
        has_values && made->kind != CHANGE_SAME && !made->regression && !(made->at_most <= limit);
    g_ptr_array_add(compared->changes, made);
}

/* Why a regression could have gone unseen in this result, or NULL. If the old version could not be
 * timed there, nothing can have become worse. */
static const char *gap_in(const change *changed) {
    if (change_has_values(changed))
        return isnan(changed->ratio.low) ? "there are too few rounds for an interval" : NULL;
    if (changed->older->status == STATUS_NOT_RUN)
        return "the old one was not run";
    if (!result_has_times(changed->older->result))
        return NULL;
    if (!result_has_times(changed->newer->result))
        return "the new one has no time";
    return isnan(changed->older->value.mid) ? "the old one has no count"
                                            : "the new one has no count";
}

static void require(comparison *compared, const char *name) {
    const change *first_gap = NULL;
    unsigned present = 0, gaps = 0, with_values = 0;
    FOR_EACH (const change, each, compared->changes) {
        if (differ(name, each->older->contender->name) &&
            differ(name, each->newer->contender->name))
            continue;
        present++;
        with_values += change_has_values(each);
        if (gap_in(each) && gaps++ == 0)
            first_gap = each;
    }
    g_autofree char *where = first_gap ? case_key_text(first_gap->newer->key) : NULL;
    if (first_gap)
        texts_add(compared->unmet, "%s was not compared in %u of %u cases; in %s, %s", name, gaps,
                  present, where, gap_in(first_gap));
    else if (with_values == 0)
        texts_add(compared->unmet,
                  "%s was not compared: no case has both an old and a new %s of it", name,
                  present > 0 ? value_name(compared) : "result");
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
    FOR_EACH (const change, each, compared->changes)
        if (each->controls > 0)
            drifts[known++] = each->drift;
        else if (!isnan(each->ratio.low))
            unknown++;
    compared->drift = stats_quantile(drifts, known, 0.5);
    if (compared->drift > LARGE_DRIFT || compared->drift < 1 / LARGE_DRIFT)
        texts_add(compared->warnings,
                  "unchanged code took %.2f times as long in the new run; that drift is taken out",
                  compared->drift);
    if (controls_wanted && unknown > 0)
        texts_add(compared->warnings, "no control shows the drift for %u of the results", unknown);
}

static void warn_of_losses(comparison *compared, const result_table *older) {
    unsigned lost = 0;
    FOR_EACH_ROW (before, older, compared->metric)
        lost += !row_is_control(before) && !isnan(before->value.mid);
    FOR_EACH (const change, each, compared->changes)
        lost -= !isnan(each->older->value.mid) && each->kind != CHANGE_NOT_COMPARED;
    if (lost > 0)
        texts_add(compared->warnings, "the new run has no %s for %u of the old run's results",
                  value_name(compared), lost);
}

static void note_memory_growth(comparison *compared) {
    const row *before = NULL, *now = NULL;
    unsigned grown = 0;
    FOR_EACH (const change, each, compared->changes) {
        const row *older = row_of(each->older, METRIC_BYTES),
                  *newer = row_of(each->newer, METRIC_BYTES);
        const double ratio = newer->value.mid / older->value.mid;
        if (ratio > fmax(1 + compared->threshold, SAME_COUNT) &&
            (grown++ == 0 || ratio > now->value.mid / before->value.mid))
            before = older, now = newer;
    }
    if (grown == 0 || compared->metric == METRIC_BYTES)
        return;
    g_autofree char *where = case_key_text(now->key);
    compared->memory_growth =
        g_strdup_printf("Memory grew beyond the threshold in %u of the results: most for %s on %s, "
                        "from %s to %s bytes a "
                        "record. With --measure memory, that is a regression.",
                        grown, now->contender->name, where, number_text(before->value.mid).text,
                        number_text(now->value.mid).text);
}

static bool check_measured(const result_table *table, metric_kind metric, const char *which,
                           GError **error) {
    FOR_EACH_ROW (any, table, metric)
        if (!isnan(any->value.mid))
            return true;
    return metric == METRIC_TIME ||
           bad_input(error, "--measure: the %s has no %s; %s", which, METRICS[metric].title,
                     metric_is_simulated(metric) ? "run --extend --explain adds them"
                                                 : "a run with --time-only has none");
}

static comparison *comparison_new(compare_options options, bool paired) {
    comparison *empty = g_new(comparison, 1);
    *empty = (comparison){.metric = options.metric,
                          .changes = g_ptr_array_new_with_free_func(g_free),
                          .warnings = texts_new(),
                          .unmet = texts_new(),
                          .paired = paired,
                          .threshold = options.threshold,
                          .drift = NAN};
    return empty;
}

comparison *compare_runs(const result_table *older, const result_table *newer,
                         compare_options options, GError **error) {
    if (!check_measured(older, options.metric, "old run", error) ||
        !check_measured(newer, options.metric, "new run", error))
        return NULL;
    g_autoptr(comparison) compared = comparison_new(options, false);
    FOR_EACH_ROW (now, newer, METRIC_TIME) {
        const row *before =
            row_is_control(now) ? NULL : results_find(older, now->key, now->contender->name);
        if (before)
            add_change(compared, before, now);
    }
    if (!meet_requirements(compared, options.required)) {
        (void)bad_input(error, "the runs have no case in common: %s",
                        compared->changes->len == 0
                            ? "workload, size, record size and strategy must all be the same"
                            : "none of those that both planned has a result in both");
        return NULL;
    }
    warn_of_differences(compared, older->run, newer->run);
    sum_up_drift(compared, options.metric == METRIC_TIME && built_alike(older->run, newer->run));
    warn_of_losses(compared, older);
    note_memory_growth(compared);
    return g_steal_pointer(&compared);
}

comparison *compare_versions(const result_table *both, const char *old_name, const char *new_name,
                             compare_options options, GError **error) {
    if (!contender_named(both->run->contenders, "--old", old_name, error) ||
        !contender_named(both->run->contenders, "--new", new_name, error) ||
        !check_measured(both, options.metric, "run", error))
        return NULL;
    g_autoptr(comparison) compared = comparison_new(options, true);
    FOR_EACH (const run_case, a_case, both->run->cases)
        add_change(compared, results_find(both, case_key_of(a_case), old_name),
                   results_find(both, case_key_of(a_case), new_name));
    if (!meet_requirements(compared, options.required)) {
        (void)bad_input(error, "no case of this run has a %s for both %s and %s",
                        value_name(compared), old_name, new_name);
        return NULL;
    }
    warn_of_run(compared, "run", both->run);
    unsigned lost = 0;
    FOR_EACH (const change, each, compared->changes)
        lost += !isnan(each->older->value.mid) && !change_has_values(each);
    if (lost > 0)
        texts_add(compared->warnings, "%s has no %s in %u of the cases where %s has one", new_name,
                  value_name(compared), lost, old_name);
    note_memory_growth(compared);
    return g_steal_pointer(&compared);
}

void comparison_free(comparison *compared) {
    g_ptr_array_unref(compared->changes);
    g_ptr_array_unref(compared->warnings);
    g_ptr_array_unref(compared->unmet);
    g_free(compared->memory_growth);
    g_free(compared);
}
