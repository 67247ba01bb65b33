/* Intervals and verdicts: known values, and coverage on synthetic samples. */
#include "support/synthetic.h"
#include "support/unit.h"

TEST(quantiles_interpolate) {
    double values[] = {40, 10, 30, 20};
    assert_near(stats_quantile(values, 4, 0), 10, 0);
    assert_near(stats_quantile(values, 4, 0.5), 25, 0);
    assert_near(stats_quantile(values, 4, 1), 40, 0);
    assert_near(stats_quantile(values, 1, 0.95), 10, 0);
    assert_true(isnan(stats_quantile(NULL, 0, 0.5)));
}

/* The least n with 2^n / (n + 1) >= 1 / rate. */
TEST(rounds_needed) {
    assert_int_equal(stats_rounds_needed(0.05), 8);
    assert_int_equal(stats_rounds_needed(0.05 / 12), 12);
    assert_int_equal(stats_rounds_needed(0.05 / 16), 13);
}

static interval median_of_ranks(size_t count) {
    double values[100];
    for (size_t i = 0; i < count; i++)
        values[i] = (double)(count - i);
    return stats_median(values, count, 0.05);
}

/* 2^n / ((n + 1) C(n, k)) is at least 20 up to k = 3 for n = 20, and up to 34 for n = 100. */
TEST(interval_ends_are_the_right_ranks) {
    assert_true(isnan(median_of_ranks(0).mid));
    assert_near(median_of_ranks(5).mid, 3, 0);
    assert_true(isnan(median_of_ranks(5).low) && isnan(median_of_ranks(5).high));
    const double ends[][3] = {{6, 1, 6}, {8, 1, 8}, {20, 4, 17}, {100, 35, 66}};
    for (size_t i = 0; i < G_N_ELEMENTS(ends); i++) {
        assert_near(median_of_ranks((size_t)ends[i][0]).low, ends[i][1], 0);
        assert_near(median_of_ranks((size_t)ends[i][0]).high, ends[i][2], 0);
    }
}

/* Not simulated: follows the exact distribution of the number of values below the true median,
 * and takes out the paths on which the interval misses it. */
TEST(looking_after_every_round_keeps_the_error_rate) {
    enum { ROUNDS = 1000 };
    const double rates[] = {0.05, 0.05 / 16};
    for (size_t r = 0; r < G_N_ELEMENTS(rates); r++) {
        double chance[ROUNDS + 1] = {1}, ranks[ROUNDS], missed = 0;
        for (size_t n = 1; n <= ROUNDS; n++) {
            ranks[n - 1] = (double)n;
            for (size_t below = n; below > 0; below--)
                chance[below] = (chance[below] + chance[below - 1]) / 2;
            chance[0] /= 2;
            if (n < stats_rounds_needed(rates[r]))
                continue;
            interval found = stats_median(ranks, n, rates[r]);
            for (size_t below = 0; below <= n; below++)
                if ((double)below < found.low || (double)below >= found.high) {
                    missed += chance[below];
                    chance[below] = 0;
                }
        }
        assert_true(missed <= rates[r]);
        assert_true(missed > rates[r] / 2); /* and is no wider than it need be */
    }
}

/* The worst stopping rule: stop as soon as the interval is wrong. */
TEST(ratios_cover_the_truth_under_drift_outliers_and_stopping) {
    enum { TRIALS = 400, ROUNDS = 100 };
    unsigned missed = 0;
    for (uint64_t seed = 0; seed < TRIALS; seed++) {
        machine on = busy_machine(seed);
        double a[ROUNDS], b[ROUNDS];
        bool wrong = false;
        for (size_t n = 1; n <= ROUNDS && !wrong; n++) {
            next_round(&on);
            a[n - 1] = observe(&on, 13);
            b[n - 1] = observe(&on, 10);
            interval ratio = stats_ratio(a, b, n, 0.05);
            wrong = n >= stats_rounds_needed(0.05) && !(ratio.low <= 1.3 && 1.3 <= ratio.high);
        }
        missed += wrong;
    }
    assert_in_range(missed, 1, TRIALS / 20);
}

TEST(verdict_rules) {
    const struct {
        double low, high;
        size_t rounds;
        verdict expected;
    } rules[] = {
        {1.021, 1.04, 50, VERDICT_SLOWER}, /* though within 5% */
        {1.02, 1.05, 50, VERDICT_TIE},         {0.95, 1.05, 50, VERDICT_TIE},
        {1.02, 1.051, 50, VERDICT_UNRESOLVED}, {0.949, 1.01, 50, VERDICT_UNRESOLVED},
        {1.5, 1.6, 8, VERDICT_SLOWER},         {1.5, 1.6, 7, VERDICT_UNRESOLVED},
        {0.99, 1.01, 7, VERDICT_UNRESOLVED},   {3.1, 9, 6, VERDICT_SLOWER},
        {NAN, NAN, 5, VERDICT_UNRESOLVED},     {NAN, NAN, 50, VERDICT_UNRESOLVED},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rules); i++) {
        interval ratio = {(rules[i].low + rules[i].high) / 2, rules[i].low, rules[i].high};
        if (stats_verdict(ratio, rules[i].rounds, 0.05) != rules[i].expected)
            fail_msg("rule %zu", i);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quantiles_interpolate),
        cmocka_unit_test(rounds_needed),
        cmocka_unit_test(interval_ends_are_the_right_ranks),
        cmocka_unit_test(looking_after_every_round_keeps_the_error_rate),
        cmocka_unit_test(ratios_cover_the_truth_under_drift_outliers_and_stopping),
        cmocka_unit_test(verdict_rules),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
