/* Comparing two runs: synthetic ones, whose true change and drift are known, and real ones. */
#include "data/compare.h"
#include "data/store.h"
#include "support/synthetic.h"
#include "support/unit.h"

enum { TRIALS = 100 };

static const compare_options USUAL = {.threshold = 0.1};

/* Strategy a takes `a_ns`, others 20 and the yardstick 8, all multiplied by `drift`. */
static run *timed_run(size_t strategies, double a_ns, double drift, uint64_t seed) {
    run *timed = synthetic_run(strategies);
    run_case *a_case = first_case(timed);
    machine on = busy_machine(seed);
    on.drift = 0.02;
    for (unsigned round = 0; round < 40; round++) {
        add_round(a_case, &on, (double[]){a_ns * drift, 20 * drift, 20 * drift}, strategies);
        add_sample(&a_case->yardstick, round, observe(&on, 8 * drift));
        add_sample(&a_case->empty, round, observe(&on, 0.5 * drift));
    }
    return timed;
}

/* A comparison points into its tables, so these are kept until the end. */
static GPtrArray *tables;

static comparison *compare(const run *older, const run *newer, compare_options options,
                           GError **error) {
    result_table *before = results_new(older), *now = results_new(newer);
    g_ptr_array_add(tables, before);
    g_ptr_array_add(tables, now);
    return compare_runs(before, now, options, error);
}

static const change *first_change(const comparison *of) {
    assert_non_null(of);
    return of->changes->pdata[0];
}

static bool warns(const comparison *compared, const char *text) {
    assert_non_null(compared);
    for (guint i = 0; i < compared->warnings->len; i++)
        if (strstr(compared->warnings->pdata[i], text))
            return true;
    return false;
}

static unsigned regressions(double slowdown, double drift, double threshold) {
    unsigned found = 0, missed = 0;
    for (uint64_t seed = 0; seed < TRIALS; seed++) {
        g_autoptr(run) older = timed_run(1, 10, 1, seed);
        g_autoptr(run) newer = timed_run(1, 10 * slowdown, drift, TRIALS + seed);
        g_autoptr(comparison) compared =
            compare(older, newer, (compare_options){.threshold = threshold}, NULL);
        const change *only = first_change(compared);
        found += only->regression;
        missed += !(only->ratio.low <= slowdown && slowdown <= only->ratio.high);
    }
    assert_in_range(missed, 0, TRIALS / 20);
    return found;
}

TEST(drift_is_no_regression) {
    assert_int_equal(regressions(1, 1, 0.1), 0);
    assert_int_equal(regressions(1, 1.4, 0.1), 0);
    assert_in_range(regressions(1, 1, 0), 0, 1);
}

TEST(the_only_strategy_slows_down) {
    assert_in_range(regressions(1.35, 1, 0.1), 95, TRIALS);
    assert_in_range(regressions(1.6, 1.4, 0.1), 95, TRIALS);
    assert_in_range(regressions(1.6, 0.7, 0.1), 95, TRIALS);
    assert_int_equal(regressions(1.35, 1, 0.4), 0);
}

TEST(a_change_at_the_threshold_is_no_regression) {
    assert_int_equal(regressions(1.25, 1, 0.25), 0);
}

/* As after a change in a file that it reads, `a` keeps its hash, and so is a false control for `b`.
 */
TEST(faster_is_told_and_no_one_else_blamed) {
    g_autoptr(run) older = timed_run(2, 10, 1, 1), newer = timed_run(2, 7, 1, 2);
    g_autoptr(comparison) compared = compare(older, newer, USUAL, NULL);
    assert_int_equal(first_change(compared)->kind, CHANGE_FASTER);
    assert_int_equal(compared->regressions, 0);
}

/* The yardstick takes twice as long and the strategy 2.24 times: that may be the machine alone. */
TEST(large_drift_widens_the_interval) {
    g_autoptr(run) older = timed_run(1, 10, 1, 1), newer = timed_run(1, 11.2, 2, 2);
    g_autoptr(comparison) compared = compare(older, newer, USUAL, NULL);
    assert_int_equal(first_change(compared)->kind, CHANGE_UNRESOLVED);
    assert_int_equal(compared->doubtful, 1);
    assert_true(warns(compared, "unchanged code took"));
}

/* The strategy feels the machine's state `feel` times as much as the yardstick, in logarithms. */
static run *run_of_unlike_code(double feel, double drift, uint64_t seed) {
    run *timed = synthetic_run(1);
    rng random = rng_stream(seed, 0);
    for (unsigned round = 0; round < 400; round++) {
        double state = drift * exp(0.1 * normal(&random));
        add_sample(&first_case(timed)->results[0], round, 10 * pow(state, feel));
        add_sample(&first_case(timed)->yardstick, round, 8 * state);
    }
    return timed;
}

TEST(code_unlike_its_control_is_not_blamed) {
    const double feels[] = {0.2, 0.5, 0.8, 1.2, 1.8};
    for (size_t i = 0; i < G_N_ELEMENTS(feels); i++) {
        g_autoptr(run) calm = run_of_unlike_code(feels[i], 1, 1);
        g_autoptr(run) busy = run_of_unlike_code(feels[i], 1.3, 2);
        g_autoptr(comparison) forth = compare(calm, busy, USUAL, NULL);
        g_autoptr(comparison) back = compare(busy, calm, USUAL, NULL);
        if (first_change(forth)->regression || first_change(back)->regression)
            fail_msg("feel %g", feels[i]);
    }
}

/* A neighbour fills the shared cache. That doubles the times of a and b, but not those of c and the
 * yardstick. */
TEST(what_unchanged_code_suffered_too_is_no_regression) {
    for (uint64_t seed = 0; seed < 10; seed++) {
        g_autoptr(run) older = timed_run(3, 10, 1, seed), newer = timed_run(3, 20, 1, 10 + seed);
        ((contender *)newer->contenders->pdata[0])->hash[0] = 'x';
        g_autoptr(comparison) alone = compare(older, newer, USUAL, NULL);
        assert_true(first_change(alone)->regression);
        GArray *of_b = first_case(newer)->results[1].samples;
        for (guint i = 0; i < of_b->len; i++)
            g_array_index(of_b, sample, i).ns *= 2;
        g_autoptr(comparison) together = compare(older, newer, USUAL, NULL);
        assert_false(first_change(together)->regression);
    }
}

/* The time of a is as it was, but the machine has become kinder to b, and so perhaps to a. */
TEST(no_regression_is_ruled_out_where_one_control_shows_one) {
    g_autoptr(run) older = timed_run(3, 10, 1, 1), newer = timed_run(3, 10, 1, 2);
    ((contender *)newer->contenders->pdata[0])->hash[0] = 'x';
    GArray *of_b = first_case(newer)->results[1].samples;
    for (guint i = 0; i < of_b->len; i++) /* and unevenly, so that b is not the steadiest control */
        g_array_index(of_b, sample, i).ns *= i % 2 ? 0.4 : 0.6;
    g_autoptr(comparison) compared = compare(older, newer, USUAL, NULL);
    assert_true(first_change(compared)->ratio.mid < 1.1);
    assert_true(first_change(compared)->at_most > 1.8);
    assert_true(first_change(compared)->ratio.high > 1.8);
}

TEST(only_unchanged_strategies_are_controls) {
    g_autoptr(run) older = timed_run(3, 10, 1, 1), newer = timed_run(3, 10, 1, 2);
    ((contender *)newer->contenders->pdata[2])->hash[0] = 'x';
    g_autoptr(comparison) compared = compare(older, newer, USUAL, NULL);
    assert_int_equal(first_change(compared)->controls, 2); /* the yardstick and b */
}

TEST(the_empty_loop_is_the_last_resort) {
    g_autoptr(run) older = timed_run(1, 10, 1, 1), newer = timed_run(1, 10, 1.5, 2);
    first_case(newer)->yardstick.status = STATUS_NOT_RUN;
    g_autoptr(comparison) with = compare(older, newer, USUAL, NULL);
    assert_near(first_change(with)->ratio.mid, 1, 0.05);
    first_case(newer)->empty.status = STATUS_NOT_RUN;
    g_autoptr(comparison) without = compare(older, newer, USUAL, NULL);
    assert_true(first_change(without)->ratio.mid > 1.3);
    assert_true(warns(without, "no control"));
}

TEST(worse_flags_are_not_taken_for_drift) {
    g_autoptr(run) older = timed_run(1, 10, 1, 1), newer = timed_run(1, 10, 3, 2);
    newer->flags = g_strdup("-O0");
    g_autoptr(comparison) compared = compare(older, newer, USUAL, NULL);
    assert_true(first_change(compared)->regression);
    assert_true(warns(compared, "-O0"));
}

TEST(losing_a_time) {
    const struct {
        double over_budget_by, new_budget;
        status now;
        bool regression;
    } outcomes[] = {
        {NAN, 0.2, STATUS_WRONG, true},        {NAN, 0.2, STATUS_CRASHED, true},
        {NAN, 0.2, STATUS_TIMEOUT, true},      {2.5, 0.2, STATUS_OVER_BUDGET, true},
        {1.2, 0.2, STATUS_OVER_BUDGET, false}, {50, 0.001, STATUS_OVER_BUDGET, false},
        {1.2, 2, STATUS_OVER_BUDGET, true},    {NAN, 0.2, STATUS_TOO_LARGE, false},
        {NAN, 0.2, STATUS_NOT_RUN, false},     {NAN, 0.2, STATUS_UNSUPPORTED, false},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(outcomes); i++) {
        g_autoptr(run) older = timed_run(2, 10, 1, 1), newer = timed_run(2, 10, 1, 2);
        first_case(newer)->results[0].status = outcomes[i].now;
        first_case(newer)->results[0].over_budget_by = outcomes[i].over_budget_by;
        newer->settings.sample_budget = outcomes[i].new_budget;
        g_autoptr(comparison) compared = compare(older, newer, USUAL, NULL);
        assert_int_equal(first_change(compared)->regression, outcomes[i].regression);
        assert_int_equal(warns(compared, "no time for 1"), !outcomes[i].regression);
        g_autoptr(comparison) back = compare(newer, older, USUAL, NULL);
        assert_false(first_change(back)->regression);
    }
}

/* A trace's budget follows its length and not its size, and here is 2 s. */
TEST(a_traces_own_budget_says_how_far_over_it_is) {
    g_autoptr(run) older = timed_run(2, 10, 1, 1), newer = timed_run(2, 10, 1, 2);
    newer->settings.record_budget = 2e-6;
    first_case(newer)->budget_records = 1e6;
    first_case(newer)->results[0].status = STATUS_OVER_BUDGET;
    first_case(newer)->results[0].over_budget_by = 1.2;
    g_autoptr(comparison) compared = compare(older, newer, USUAL, NULL);
    assert_int_equal(first_change(compared)->kind, CHANGE_BROKEN);
}

TEST(too_few_rounds_resolve_nothing) {
    g_autoptr(run) older = timed_run(1, 10, 1, 1), newer = timed_run(1, 20, 1, 2);
    g_array_set_size(first_case(newer)->results[0].samples, STATS_LEAST_ROUNDS - 1);
    newer->complete = false;
    g_autoptr(comparison) compared = compare(older, newer, USUAL, NULL);
    assert_int_equal(first_change(compared)->kind, CHANGE_UNRESOLVED);
    assert_int_equal(compared->doubtful, 1);
    assert_true(warns(compared, "new run is partial"));
}

TEST(nothing_in_common_is_refused) {
    g_autoptr(run) older = timed_run(1, 10, 1, 1), other_size = timed_run(1, 10, 1, 2);
    g_autoptr(run) not_begun = synthetic_run(1);
    first_case(other_size)->size = 16;
    const run *const others[] = {other_size, not_begun};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        g_autoptr(GError) error = NULL;
        assert_null(compare(older, others[i], USUAL, &error));
        assert_true(g_error_matches(error, LISTBENCH_ERROR, EXIT_BAD_INPUT));
    }
}

/* tests/real_runs has runs of one build, with the machine in different states. */
static const char *const REAL_RUNS[] = {"quiet", "busy", "busy-again"};

static run *real_run(size_t which) {
    g_autofree char *folder =
        g_build_filename(SOURCE_DIR, "tests/real_runs", REAL_RUNS[which], NULL);
    run *loaded = store_load(folder, NULL);
    assert_non_null(loaded);
    return loaded;
}

TEST(real_runs_of_one_build_show_no_regression) {
    for (size_t i = 0; i < G_N_ELEMENTS(REAL_RUNS); i++)
        for (size_t j = 0; j < G_N_ELEMENTS(REAL_RUNS); j++) {
            g_autoptr(run) older = real_run(i), newer = real_run(j);
            g_autoptr(comparison) compared = compare(older, newer, USUAL, NULL);
            assert_non_null(compared);
            assert_int_equal(compared->regressions, 0);
        }
}

static void slow_down(run *timed, size_t strategy, double factor) {
    ((contender *)timed->contenders->pdata[strategy])->hash[0] = 'x';
    for (guint i = 0; i < timed->cases->len; i++) {
        GArray *samples = ((run_case *)timed->cases->pdata[i])->results[strategy].samples;
        for (guint j = 0; j < samples->len; j++)
            g_array_index(samples, sample, j).ns *= factor;
    }
}

TEST(in_real_runs_any_strategy_that_is_a_third_slower_is_found_and_no_other) {
    g_autoptr(run) older = real_run(1);
    for (size_t slowed = 0; slowed < older->contenders->len; slowed++) {
        g_autoptr(run) newer = real_run(2);
        slow_down(newer, slowed, 4.0 / 3);
        g_autoptr(comparison) compared = compare(older, newer, USUAL, NULL);
        assert_non_null(compared);
        assert_true(compared->regressions > 0);
        FOR_EACH (const change, each, compared->changes) {
            assert_true(!each->regression ||
                        each->newer->contender == newer->contenders->pdata[slowed]);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(drift_is_no_regression),
        cmocka_unit_test(the_only_strategy_slows_down),
        cmocka_unit_test(faster_is_told_and_no_one_else_blamed),
        cmocka_unit_test(large_drift_widens_the_interval),
        cmocka_unit_test(code_unlike_its_control_is_not_blamed),
        cmocka_unit_test(what_unchanged_code_suffered_too_is_no_regression),
        cmocka_unit_test(no_regression_is_ruled_out_where_one_control_shows_one),
        cmocka_unit_test(only_unchanged_strategies_are_controls),
        cmocka_unit_test(the_empty_loop_is_the_last_resort),
        cmocka_unit_test(worse_flags_are_not_taken_for_drift),
        cmocka_unit_test(losing_a_time),
        cmocka_unit_test(too_few_rounds_resolve_nothing),
        cmocka_unit_test(a_change_at_the_threshold_is_no_regression),
        cmocka_unit_test(a_traces_own_budget_says_how_far_over_it_is),
        cmocka_unit_test(real_runs_of_one_build_show_no_regression),
        cmocka_unit_test(in_real_runs_any_strategy_that_is_a_third_slower_is_found_and_no_other),
        cmocka_unit_test(nothing_in_common_is_refused),
    };
    g_autoptr(GPtrArray) kept = g_ptr_array_new_with_free_func((GDestroyNotify)results_free);
    tables = kept;
    return cmocka_run_group_tests(tests, NULL, NULL);
}
