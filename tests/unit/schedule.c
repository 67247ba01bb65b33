/* Where rounds go, and what is foreseen, for strategies with made-up times. */
#include "sweep/schedule.h"
#include "data/estimator.h"
#include "support/unit.h"
#include "sweep/forecast.h"
#include "sweep/limits.h"

/* A contender for each time, on hold-exponential at `size`, and at 4 and 16 times that. The first
 * case is probed, and its first contender is the fastest. */
static run *probed(uint64_t size, const double *ns, size_t count) {
    run *made = run_new();
    made->settings = (run_settings){.precision = 0.02, .sample_budget = 2, .max_rounds = 400};
    for (size_t i = 0; i < count; i++) {
        contender *who = g_new0(contender, 1);
        who->name = g_strdup_printf("s%zu", i);
        g_ptr_array_add(made->contenders, who);
    }
    const run_workload *hold = run_add_workload(made, "hold-exponential", "");
    run_case *first = run_add_case(made, (case_key){hold->name, size, 16});
    run_add_case(made, (case_key){hold->name, 4 * size, 16});
    run_add_case(made, (case_key){hold->name, 16 * size, 16});
    for (size_t i = 0; i < count; i++)
        first->results[i].probe = (sample){.steps = 2048, .ns = ns[i], .seconds = ns[i] * 1e-4};
    first->twin.contender = first->results[0].contender;
    return made;
}

/* Takes rounds until none is wanted, or `most` are taken. `noise` is each contender's, as a share.
 */
static run_case *play(run *made, const double *noise, bool narrowing, unsigned most) {
    static unsigned round;
    run_case *a_case = made->cases->pdata[0];
    rng random = rng_stream(1, narrowing);
    for (; most > 0; most--, round++) {
        g_auto(round_plan) plan =
            (narrowing ? schedule_narrowing : schedule_first)(a_case, &made->settings);
        if (plan.members->len == 0)
            break;
        for (guint i = 0; i < plan.members->len; i++) {
            run_result *result = plan.members->pdata[i];
            const run_result *like = result->contender
                                         ? run_find_result(a_case, result->contender->name)
                                         : a_case->results;
            double ns =
                like->probe.ns * (1 + noise[like - a_case->results] * (rng_unit(&random) - 0.5));
            sample taken = {round, 2048, ns, ns, like->probe.seconds};
            g_array_append_val(result->samples, taken);
            result->status = STATUS_OK;
        }
    }
    return a_case;
}

static pair against_best(const run_case *a_case, size_t place) {
    return case_pair(a_case, &a_case->results[place], case_best(a_case, NULL));
}

TEST(the_dear_and_far_slower_stop_early_and_the_noisy_go_on) {
    g_autoptr(run) made = probed(256, (double[]){10, 1000, 15, 12}, 4);
    const double noise[] = {0.001, 0.001, 0.01, 0.2};
    const run_case *a_case = play(made, noise, false, UINT_MAX);
    assert_int_equal(a_case->results[1].samples->len, STATS_LEAST_ROUNDS);
    assert_int_equal(a_case->results[3].samples->len, RUN_FIRST_ROUNDS);
    assert_int_equal(a_case->twin.samples->len, RUN_FIRST_ROUNDS / 2);
    assert_int_equal(a_case->yardstick.samples->len, RUN_FIRST_ROUNDS / 2);
    assert_int_equal(a_case->empty.samples->len, STATS_LEAST_ROUNDS);

    play(made, noise, true, UINT_MAX);
    assert_int_equal(a_case->results[1].samples->len, STATS_LEAST_ROUNDS);
    assert_int_equal(a_case->results[2].samples->len, RUN_FIRST_ROUNDS);
    assert_true(a_case->results[3].samples->len > 3 * RUN_FIRST_ROUNDS);
    assert_int_equal(a_case->results[0].samples->len, a_case->results[3].samples->len);
    assert_true(stats_relative_half_width(against_best(a_case, 3).ratio) <= 0.02);
    for (size_t i = 1; i < 4; i++)
        assert_int_equal(against_best(a_case, i).verdict, VERDICT_SLOWER);
}

TEST(a_dear_rival_gets_fewer_rounds_than_a_cheap_one_that_is_as_noisy) {
    g_autoptr(run) made = probed(256, (double[]){10, 20, 2000}, 3);
    const double noise[] = {0.3, 0.3, 0.3};
    play(made, noise, false, UINT_MAX);
    const run_case *a_case = play(made, noise, true, 100);
    assert_in_range(a_case->results[1].samples->len, 3 * a_case->results[2].samples->len, UINT_MAX);
}

TEST(rounds_end_at_their_limit_if_the_precision_is_out_of_reach) {
    g_autoptr(run) made = probed(256, (double[]){10, 10}, 2);
    made->settings.max_rounds = 30;
    play(made, (double[]){1, 1}, false, UINT_MAX);
    const run_case *a_case = play(made, (double[]){1, 1}, true, UINT_MAX);
    assert_int_equal(MIN(a_case->results[0].samples->len, a_case->results[1].samples->len), 30);
    assert_int_equal(against_best(a_case, case_best(a_case, NULL) == a_case->results).verdict,
                     VERDICT_UNRESOLVED);
}

/* Both are far behind the best, and so each is known well enough long before they are told apart.
 */
static verdict between_two_far_behind(unsigned traits) {
    g_autoptr(run) made = probed(256, (double[]){10, 40, 42.4}, 3);
    for (guint i = 1; i < 3; i++)
        ((contender *)made->contenders->pdata[i])->traits = traits;
    made->settings.precision = 0.1;
    const double noise[] = {0.01, 0.2, 0.2};
    play(made, noise, false, UINT_MAX);
    const run_case *a_case = play(made, noise, true, UINT_MAX);
    return case_pair(a_case, &a_case->results[1], &a_case->results[2]).verdict;
}

TEST(the_classics_are_ordered_among_themselves) {
    assert_int_equal(between_two_far_behind(0), VERDICT_UNRESOLVED);
    assert_int_equal(between_two_far_behind(LIST_CLASSIC), VERDICT_FASTER);
}

static guint yardstick_rounds(const double *ns, size_t count) {
    g_autoptr(run) made = probed(256, ns, count);
    return play(made, (double[]){0.01, 0.01, 0.01}, false, UINT_MAX)->yardstick.samples->len;
}

TEST(the_yardstick_rests_where_it_is_dear_and_others_can_show_the_drift) {
    assert_int_equal(yardstick_rounds((double[]){1000, 5000, 9000}, 3), 0);
    assert_int_equal(yardstick_rounds((double[]){1000, 5000}, 2), STATS_LEAST_ROUNDS);
}

/* s0 joins a finished run, and beats s1, which was its best. */
TEST(an_extension_times_again_only_the_old_best) {
    g_autoptr(run) made = probed(256, (double[]){10, 20, 40}, 3);
    run_case *a_case = made->cases->pdata[0];
    const double noise[] = {0.01, 0.01, 0.01};
    const sample probe = a_case->results[0].probe;
    a_case->results[0].probe.steps = 0;
    a_case->twin.contender = a_case->results[1].contender;
    play(made, noise, false, UINT_MAX);
    a_case->results[0].probe = probe;
    a_case->results[1].kept_as_is = a_case->results[2].kept_as_is = true;
    a_case->twin.kept_as_is = a_case->empty.kept_as_is = a_case->yardstick.kept_as_is = true;
    play(made, noise, false, UINT_MAX);
    play(made, noise, true, UINT_MAX);
    assert_ptr_equal(case_best(a_case, NULL), &a_case->results[0]);
    assert_int_equal(a_case->results[2].samples->len, RUN_FIRST_ROUNDS);
    assert_int_equal(against_best(a_case, 2).verdict, VERDICT_SLOWER);
    assert_true(against_best(a_case, 2).ratio.low < 4 && against_best(a_case, 2).ratio.high > 4);
    assert_true(stats_relative_half_width(against_best(a_case, 2).ratio) < 0.02);
}

/* A forecast is stored as the least that a sample would cost, so it is half the likely cost. */
TEST(a_quadratic_strategy_is_foreseen_and_a_steady_one_is_not) {
    g_autoptr(run) made = probed(256, (double[]){250, 20}, 2);
    run_case *second = made->cases->pdata[1];
    second->results[0].probe = (sample){.steps = 2048, .ns = 1000};
    second->results[1].probe = (sample){.steps = 2048, .ns = 30};
    assert_near(forecast_sample_seconds(made, 0, 0), 0, 1e-5);
    assert_near(forecast_sample_seconds(made, 2, 0), 3 * 4096 * 4000e-9 / 2, 1e-9);
    assert_near(forecast_sample_seconds(made, 2, 1), 3 * 4096 * 30e-9 / 2, 1e-9);
}

TEST(a_slow_machine_gets_less_of_the_time_budget_only_under_a_limit) {
    const run_settings limited = {.finish_by = 100}, unlimited = {0};
    assert_near(forecast_narrowing_seconds(&limited, 40, 30), 40, 0);
    assert_near(forecast_narrowing_seconds(&limited, 40, 85), 15, 0);
    assert_near(forecast_narrowing_seconds(&limited, 40, 130), 0, 0);
    assert_near(forecast_narrowing_seconds(&unlimited, 40, 130), 40, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_dear_and_far_slower_stop_early_and_the_noisy_go_on),
        cmocka_unit_test(a_dear_rival_gets_fewer_rounds_than_a_cheap_one_that_is_as_noisy),
        cmocka_unit_test(rounds_end_at_their_limit_if_the_precision_is_out_of_reach),
        cmocka_unit_test(the_classics_are_ordered_among_themselves),
        cmocka_unit_test(the_yardstick_rests_where_it_is_dear_and_others_can_show_the_drift),
        cmocka_unit_test(an_extension_times_again_only_the_old_best),
        cmocka_unit_test(a_quadratic_strategy_is_foreseen_and_a_steady_one_is_not),
        cmocka_unit_test(a_slow_machine_gets_less_of_the_time_budget_only_under_a_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
