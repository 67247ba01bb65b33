/* How long samples are, for strategies with made-up probes. */
#include "sweep/sampling.h"
#include "support/synthetic.h"
#include "support/unit.h"

static run *probed(const char *workload, uint64_t size, const double *ns, size_t count) {
    run *made = synthetic_run(count);
    made->settings = (run_settings){.precision = 0.02, .sample_budget = 2};
    g_ptr_array_set_size(made->cases, 0);
    run_case *a_case =
        run_add_case(made, (case_key){run_add_workload(made, workload, "")->name, size, 16});
    for (size_t i = 0; i < count; i++)
        a_case->results[i].probe = (sample){.steps = 2048, .ns = ns[i]};
    return made;
}

static sample_length length_of(const run *made, size_t which) {
    return sample_length_of(first_case(made), &first_case(made)->results[which], &made->settings);
}

TEST(close_rivals_take_the_same_steps_and_all_take_whole_turnovers) {
    g_autoptr(run) made = probed("hold-exponential", 1500, (double[]){10, 19, 50, 1e6}, 4);
    const size_t steps[] = {99000, 99000, 21000, 3000};
    for (size_t i = 0; i < 4; i++)
        assert_int_equal(length_of(made, i).timed, steps[i]);
}

TEST(the_faster_strategies_take_the_long_span_as_far_as_the_budget_allows) {
    g_autoptr(run) made = probed("hold-exponential", 1000000, (double[]){20, 70, 200, 2000}, 4);
    const size_t millions[] = {16, 14, 4, 2};
    for (size_t i = 0; i < 4; i++)
        assert_int_equal(length_of(made, i).timed, millions[i] * 1000000);
}

/* A probe times the second turnover, in which a list may still grow, and so may be far too slow. */
TEST(a_fast_list_is_not_timed_in_its_second_turnover_of_ordered_insert) {
    for (int probe = 20; probe <= 120; probe += 20) {
        g_autoptr(run) made = probed("ordered-insert", 16384, (double[]){probe, 55, 30000}, 3);
        assert_true(length_of(made, 0).untimed >= 16384);
        assert_int_equal(length_of(made, 2).untimed + length_of(made, 2).timed, 16384);
    }
}

/* Two copies of one strategy, whose probes differ by up to 45%, among rivals of any speed. */
TEST(a_noisy_probe_never_parts_two_copies) {
    const char *const workloads[] = {"fifo", "index", "hold-exponential", "ordered-insert"};
    rng random = {1};
    for (int trial = 0; trial < 4000; trial++) {
        double ns[6];
        for (size_t i = 0; i < G_N_ELEMENTS(ns); i++)
            ns[i] = exp(6 * rng_unit(&random));
        ns[1] = ns[0] * (1 + 0.45 * rng_unit(&random));
        g_autoptr(run) made = probed(workloads[trial % 4], (uint64_t)exp(15 * rng_unit(&random)),
                                     ns, G_N_ELEMENTS(ns));
        assert_int_equal(length_of(made, 0).timed, length_of(made, 1).timed);
        assert_int_equal(length_of(made, 0).untimed, length_of(made, 1).untimed);
    }
}

/* So a rule that treated a slower probe otherwise would show in the twin. */
TEST(the_twin_is_sized_by_its_own_probe) {
    g_autoptr(run) made = probed("fifo", 16, (double[]){10}, 1);
    run_case *a_case = first_case(made);
    a_case->twin.contender = a_case->results[0].contender;
    a_case->twin.probe = (sample){.steps = 2048, .ns = 100};
    assert_true(sample_length_of(a_case, &a_case->twin, &made->settings).timed <
                length_of(made, 0).timed);
}

TEST(random_reads_find_a_fast_list_in_the_cache) {
    g_autoptr(run) made = probed("index", 65536, (double[]){3, 11}, 2);
    for (size_t i = 0; i < 2; i++)
        assert_int_equal(length_of(made, i).untimed, 4 * 65536);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(close_rivals_take_the_same_steps_and_all_take_whole_turnovers),
        cmocka_unit_test(the_faster_strategies_take_the_long_span_as_far_as_the_budget_allows),
        cmocka_unit_test(a_fast_list_is_not_timed_in_its_second_turnover_of_ordered_insert),
        cmocka_unit_test(a_noisy_probe_never_parts_two_copies),
        cmocka_unit_test(the_twin_is_sized_by_its_own_probe),
        cmocka_unit_test(random_reads_find_a_fast_list_in_the_cache),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
