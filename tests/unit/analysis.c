/* From samples to verdicts, on synthetic runs whose true times are known. */
#include "support/synthetic.h"
#include "support/unit.h"

/* Takes rounds until nothing is unresolved, looking after each. */
static run *race(size_t strategies, const double *true_ns, unsigned most_rounds, uint64_t seed) {
    run *made = synthetic_run(strategies);
    machine on = busy_machine(seed);
    for (unsigned round = 0; round < most_rounds; round++) {
        add_round(first_case(made), &on, true_ns, strategies);
        run_analyse(made);
        if (run_precision_of(made).unresolved == 0)
            break;
    }
    return made;
}

/* The best is picked after the fact, which favours a false `slower`. */
TEST(identical_strategies_are_seldom_told_apart) {
    const double same[] = {10, 10, 10, 10, 10, 10, 10, 10};
    for (size_t count = 2; count <= 8; count += 6) {
        unsigned told = 0, ties = 0, comparisons = 0;
        for (uint64_t seed = 0; comparisons < 500; seed++, comparisons += (unsigned)count - 1) {
            g_autoptr(run) made = race(count, same, 120, seed);
            for (size_t i = 0; i < count; i++) {
                told += first_case(made)->results[i].verdict == VERDICT_SLOWER;
                ties += first_case(made)->results[i].verdict == VERDICT_TIE;
            }
        }
        assert_in_range(told, 0, comparisons / 100);
        assert_true(ties >= comparisons * 8 / 10);
    }
}

TEST(ten_percent_slower_is_found) {
    unsigned found = 0;
    for (uint64_t seed = 0; seed < 200; seed++) {
        g_autoptr(run) made = race(2, (double[]){11, 10}, 60, seed);
        found += first_case(made)->results[0].verdict == VERDICT_SLOWER;
    }
    assert_in_range(found, 190, 200);
}

TEST(too_much_noise_is_unresolved) {
    g_autoptr(run) made = synthetic_run(2);
    machine on = busy_machine(1);
    on.noise = 0.5;
    for (int round = 0; round < 20; round++)
        add_round(first_case(made), &on, (double[]){10, 10.5}, 2);
    run_analyse(made);
    assert_int_equal(run_precision_of(made).unresolved, 1);
    assert_true(run_precision_of(made).worst > 0.2);
}

/* The machine becomes five times slower after `b` has stopped. Its own times are then the lowest,
 * and yet it lost every round that it ran. */
TEST(stopping_early_does_not_flatter) {
    g_autoptr(run) made = synthetic_run(2);
    run_case *a_case = first_case(made);
    for (unsigned round = 0; round < 40; round++) {
        add_sample(&a_case->results[0], round, round < 6 ? 10 : 50);
        if (round < 6)
            add_sample(&a_case->results[1], round, 40);
    }
    run_analyse(made);
    assert_ptr_equal(a_case->best, &a_case->results[0]);
    assert_int_equal(a_case->results[1].verdict, VERDICT_SLOWER);
    assert_near(a_case->results[1].ratio.mid, 4, 1e-9);
    assert_near(a_case->results[1].ns.mid / a_case->results[0].ns.mid, 4, 1e-9);
}

TEST(only_the_same_rounds_are_paired) {
    g_autoptr(run) made = synthetic_run(2);
    run_case *a_case = first_case(made);
    for (unsigned round = 0; round < 60; round++) {
        if (round % 2 == 0)
            add_sample(&a_case->results[0], round, 1 + round);
        if (round % 3 == 0)
            add_sample(&a_case->results[1], round, 2 * (1 + round));
    }
    size_t rounds = 0;
    interval ratio = case_ratio(a_case, &a_case->results[1], &a_case->results[0], &rounds);
    assert_int_equal(rounds, 10);
    assert_near(ratio.low, 2, 1e-9);
    assert_near(ratio.high, 2, 1e-9);
}

TEST(failures_and_controls_are_not_ranked) {
    g_autoptr(run) made = synthetic_run(3);
    run_case *a_case = first_case(made);
    run_analyse(made);
    assert_null(a_case->best);
    assert_true(isnan(run_precision_of(made).typical));
    a_case->twin.contender = a_case->results[1].contender;
    for (unsigned round = 0; round < 10; round++) {
        add_sample(&a_case->results[0], round, 1);
        add_sample(&a_case->results[1], round, 10);
        add_sample(&a_case->twin, round, 8);
        add_sample(&a_case->empty, round, 0.5);
    }
    a_case->results[0].status = STATUS_WRONG;
    run_analyse(made);
    assert_ptr_equal(a_case->best, &a_case->results[1]);
    assert_true(isnan(a_case->results[0].ns.mid) && isnan(a_case->results[2].ratio.mid));
    assert_int_equal(a_case->results[0].verdict, VERDICT_NONE);
    assert_near(a_case->empty.ns.mid, 0.5, 0);
    assert_near(a_case->twin.ratio.mid, 0.8, 1e-9);
    assert_int_equal(run_precision_of(made).twin_false_positives,
                     1); /* a faster twin is as wrong as a slower */
}

/* Without drift, since with it a strategy has no one true time. */
TEST(times_cover_the_truth) {
    unsigned missed = 0;
    for (uint64_t seed = 0; seed < 200; seed++) {
        g_autoptr(run) made = synthetic_run(2);
        run_case *a_case = first_case(made);
        machine on = busy_machine(seed);
        on.drift = 0;
        for (int round = 0; round < 30; round++)
            add_round(a_case, &on, (double[]){10, 15}, 2);
        run_analyse(made);
        missed += !(a_case->results[0].ns.low <= 10 && 10 <= a_case->results[0].ns.high &&
                    a_case->results[1].ns.low <= 15 && 15 <= a_case->results[1].ns.high);
    }
    assert_in_range(missed, 0, 10);
}

/* Each beats the next in two rounds of three. */
TEST(a_circle_of_winners_ends) {
    g_autoptr(run) made = synthetic_run(3);
    run_case *a_case = first_case(made);
    for (unsigned round = 0; round < 30; round++)
        for (unsigned i = 0; i < 3; i++)
            add_sample(&a_case->results[i], round, 10 + (round + i) % 3);
    run_analyse(made);
    assert_non_null(a_case->best);
    assert_int_equal(run_precision_of(made).unresolved, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(identical_strategies_are_seldom_told_apart),
        cmocka_unit_test(ten_percent_slower_is_found),
        cmocka_unit_test(too_much_noise_is_unresolved),
        cmocka_unit_test(stopping_early_does_not_flatter),
        cmocka_unit_test(only_the_same_rounds_are_paired),
        cmocka_unit_test(failures_and_controls_are_not_ranked),
        cmocka_unit_test(times_cover_the_truth),
        cmocka_unit_test(a_circle_of_winners_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
