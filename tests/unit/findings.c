#include <string.h>

#include "report/findings.h"
#include "report/overall.h"
#include "support/exact_run.h"
#include "support/unit.h"

/* With a row of times for each of the sizes 4, 16, 64... */
static run *run_of(const char *names, const char *const *rows) {
    run *made = exact_run(names, "w");
    for (uint64_t size = 4; *rows; rows++, size *= 4)
        exact_case(made, size, *rows);
    return made;
}

#define RUN_NAMED(names, ...) run_of(names, (const char *[]){__VA_ARGS__, NULL})
#define RUN_OF(...) RUN_NAMED("a b c", __VA_ARGS__)

/* Frees the run. */
static char *findings_of(run *given, const char *baseline) {
    g_autoptr(run) made = given;
    g_autoptr(result_table) table = results_new(made);
    g_autoptr(view) shown = view_new(table, baseline);
    g_autoptr(GPtrArray) sentences = findings_for(shown->series->pdata[0], FINDINGS_ALL);
    g_ptr_array_add(sentences, NULL);
    return g_strjoinv(" ", (char **)sentences->pdata);
}

static void assert_findings(run *given, const char *expected) {
    g_autofree char *text = findings_of(given, NULL);
    assert_string_equal(text, expected);
}

static void assert_ending(run *given, const char *baseline, const char *expected) {
    g_autofree char *text = findings_of(given, baseline);
    assert_string_equal(text + strlen(text) - MIN(strlen(text), strlen(expected)), expected);
}

TEST(a_winner_comes_with_its_margin_over_the_runner_up) {
    assert_findings(RUN_OF("10 15 90", "10 30 90"),
                    "For w with 4 to 16 records, take a: it is 1.5 to 3.0 times as fast as b.");
    assert_findings(RUN_OF("10 15 90", "10 90 30", "10 - -"),
                    "For w with 4 to 64 records, take a: it is 1.5 to 3.0 times as fast as the "
                    "next best, and the only one timed at 64.");
}

TEST(a_single_case_gives_the_margins_interval) {
    g_autofree char *text = findings_of(RUN_OF("90 20~ 10"), NULL);
    assert_true(g_regex_match_simple("^For w with 4 records, take c: it is 2.0 times as fast as b "
                                     "\\(1\\.\\d+ to 2\\.\\d, allowing for noise\\)\\.$",
                                     text, 0, 0));
}

TEST(the_change_of_winner_is_placed) {
    assert_findings(
        RUN_OF("10 20 90", "10 12 90", "40 20 90"),
        "For w with 4 to 16 records, take a: it is 1.2 to 2.0 times as fast as b. With 64 records, "
        "take b: it is 2.0 times as fast as a; b overtakes a at about 21 records (between 16 and "
        "64).");
}

TEST(a_crossing_spans_the_sizes_at_which_neither_leads) {
    assert_ending(RUN_OF("10 20 90", "100 100 900", "40 20 90"), NULL,
                  "b overtakes a at about 16 records (between 4 and 64).");
}

TEST(near_equals_that_swap_places_are_both_advised) {
    assert_findings(RUN_OF("100 102.5 900", "101 100 900", "100 101 900"),
                    "For w with 4 to 64 records, take a or b: they differ by at most 3%; c takes "
                    "8.9 to 9.0 times as long.");
}

TEST(a_lead_at_some_sizes_comes_with_the_worst_of_the_others) {
    assert_findings(RUN_OF("100 104 900", "200 100 900", "100 101 101"),
                    "For w with 4 to 64 records, take b: it is up to 2.0 times as fast as a (at 16 "
                    "records), and at worst 4% slower (at 4).");
}

TEST(noise_is_neither_a_win_nor_a_tight_tie) {
    assert_findings(RUN_OF("10 11.5~~ 90"), "For w with 4 records, take a: it measured 1.15 times "
                                            "as fast as b, which noise could explain.");
    assert_findings(RUN_OF("10 20 90", "10 11.5~~ 90"),
                    "For w with 4 to 16 records, take a: it measured 1.15 to 2.0 times as fast as "
                    "b, which noise could explain at 1 of these 2 sizes.");
    g_autofree char *text = findings_of(RUN_OF("100 104~~ 900"), NULL);
    assert_non_null(strstr(text, "take a or b: they measured within "));
}

TEST(a_change_within_the_noise_is_no_crossing) {
    g_autofree char *text = findings_of(RUN_OF("10 11.5~~ 90", "11.5~~ 10 90"), NULL);
    assert_non_null(strstr(text, "take b"));
    assert_null(strstr(text, "overtakes"));
}

TEST(too_few_rounds_are_owned_up_to) {
    run *made = RUN_OF("10 20 90");
    for (size_t i = 0; i < 3; i++)
        g_array_set_size(first_case(made)->results[i].samples, 1);
    assert_ending(made, NULL, "measured 2.0 times as fast as b, in too few rounds to be sure.");
}

TEST(advice_does_not_change_at_every_size) {
    assert_findings(RUN_OF("10 12 90", "11 10 90", "10 12 90", "11 10 90"),
                    "For w with 4 to 256 records, take a: it is up to 1.2 times as fast as b (at 4 "
                    "records), and at worst 10% slower (at 16).");
}

TEST(no_rival_and_no_result_are_no_wins) {
    assert_findings(RUN_OF("- 10 -", "- - -", "- - -"),
                    "For w with 4 records, b is the only strategy timed. With 16 to 64 records, "
                    "all were too slow to time (see --budget).");
}

static run *all_but_the_last_classic(run *made) {
    for (guint i = 0; i + 1 < made->contenders->len; i++)
        ((contender *)made->contenders->pdata[i])->traits = LIST_CLASSIC;
    return made;
}

TEST(the_classic_five_are_ordered_though_another_wins) {
    run *made =
        RUN_NAMED("a b c d e modern", "10 20 30 40 50 1", "30 20 900 40 50 1", "90 20 - 40 50 1");
    assert_findings(
        all_but_the_last_classic(made),
        "For w with 4 to 64 records, take modern: it is 10 to 20 times as fast as the next best. "
        "Of the classic five, the best is a, then b from about 10 records; at 16 "
        "records, a takes 1.5 times as long as b, d 2.0, e 2.5, and c 45 times. At 64 records, "
        "d takes 2.0 times as long as b, e 2.5, and a 4.5 times; c was too slow to time.");
}

TEST(a_gap_that_opens_after_one_has_dropped_out_is_told) {
    assert_ending(all_but_the_last_classic(RUN_NAMED("a b c modern", "10 20 90 1", "10 100 - 1")),
                  NULL, "At 16 records, b takes 10 times as long as a; c was too slow to time.");
    assert_ending(all_but_the_last_classic(
                      RUN_NAMED("a b c d modern", "10 20 90 95 1", "10 100 - - 1", "10 - - - 1")),
                  NULL,
                  "At 16 records, b takes 10 times as long as a; c and d were too slow to time.");
}

TEST(no_second_ranking_unless_a_gap_is_wide_and_has_doubled) {
    assert_ending(all_but_the_last_classic(RUN_NAMED("a b c modern", "10 40 90 1", "60 40 - 1")),
                  NULL, "at 4 records, b takes 4.0 times as long as a, and c 9.0 times.");
    assert_ending(
        all_but_the_last_classic(RUN_NAMED("a b c d modern", "10 - 90 95 1", "10 100 - - 1")), NULL,
        "at 4 records, c takes 9.0 times as long as a, and d 9.5 times.");
    assert_ending(all_but_the_last_classic(RUN_NAMED("a b c modern", "10 20 90 1", "10 30 - 1")),
                  NULL, "at 4 records, b takes 2.0 times as long as a, and c 9.0 times.");
}

TEST(the_best_is_not_called_so_outright_beside_a_size_that_it_loses) {
    assert_ending(all_but_the_last_classic(RUN_NAMED("a b modern", "100 200 1", "103 100 1")), NULL,
                  "the best is a, though not at every size; at 16 records, a takes 1.03 times as "
                  "long as b.");
}

TEST(a_weaker_strategy_is_never_the_drop_in_advice) {
    run *made = RUN_OF("10 20 40", "10 30 90");
    exact_contender(made, "a")->traits = LIST_UNSTABLE_TIES | LIST_WHOLE_KEYS;
    assert_findings(made, "For w with 4 to 16 records, take b: it is 2.0 to 3.0 times as fast as "
                          "c. a is up to 3.0 times as fast as b (at 16 records), but it lets equal "
                          "keys leave in any order and takes only whole keys.");
    made = RUN_OF("10 - -");
    exact_contender(made, "a")->traits = LIST_MONOTONE;
    assert_ending(made, NULL,
                  "a (weaker) is the only strategy timed. a is no drop-in choice: it takes no key "
                  "below the last that it gave.");
}

TEST(the_next_best_does_not_pass_over_a_weaker_rival_in_silence) {
    run *made = RUN_OF("100 101 450");
    exact_contender(made, "b")->traits = LIST_WHOLE_KEYS;
    assert_ending(made, NULL,
                  "b measured faster than the next best and took 1.01 times as long as a, but it "
                  "takes only whole keys.");
    made = RUN_OF("100 900 450");
    exact_contender(made, "b")->traits = LIST_WHOLE_KEYS;
    assert_ending(made, NULL, "it is 4.5 times as fast as c.");
}

/* A trace of two million operations. */
static run *trace_of(const char *names, const char *times) {
    run *made = RUN_NAMED(names, times);
    ((run_workload *)made->workloads->pdata[0])->input.option = g_strdup("--trace");
    for (size_t i = 0; i < made->contenders->len; i++) {
        const GArray *samples = first_case(made)->results[i].samples;
        for (guint round = 0; round < samples->len; round++)
            g_array_index(samples, sample, round).steps = 1000000;
    }
    return made;
}

TEST(a_trace_gets_the_fastest_that_may_run_it_and_what_that_is_worth) {
    run *made = trace_of("wheel heap mine", "25 40 100");
    exact_contender(made, "wheel")->traits = LIST_WHOLE_KEYS;
    exact_contender(made, "mine")->added = true;
    g_autofree char *text = findings_of(made, NULL);
    const char *parts[] = {
        "take wheel (weaker): it is 1.6 times as fast as heap",
        "wheel keeps events in order only while every key is a whole number from 0 to 2^53. "
        "This trace allows for that. "
        "If your program cannot promise that, take heap.",
        "take 25.0 ms with wheel, 40.0 ms with heap and 100 ms with mine, with the loop",
        "wheel would save 75.0 ms of the 100 ms that mine takes.",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        if (!strstr(text, parts[i]))
            fail_msg("'%s' is not in '%s'", parts[i], text);

    made = trace_of("heap mine", "40 25");
    exact_contender(made, "mine")->added = true;
    g_autofree char *unbeaten = findings_of(made, NULL);
    assert_non_null(strstr(unbeaten, "No strategy was shown to save time over mine."));
}

static void set_bytes(run_case *a_case, const double *bytes) {
    for (size_t i = 0; i < 3; i++)
        a_case->results[i].metrics[METRIC_BYTES] = bytes[i];
}

TEST(advice_for_many_queues_weighs_memory) {
    run *made = exact_run("a b c", "short-queues");
    set_bytes(exact_case(made, 1024, "10 13 90"), (double[]){1120, 56, 40});
    assert_ending(made, NULL,
                  "If memory counts, take b for short-queues: at 1Ki records it needs 56.0 bytes a "
                  "record where a needs 1120, and takes 1.3 times as long.");
    made = exact_run("a b c", "short-queues");
    set_bytes(exact_case(made, 1024, "10 13 90"), (double[]){80, 56, 40});
    assert_ending(made, NULL, "it is 1.3 times as fast as b.");
}

static void add_workload(run *to, const char *name, const char *times) {
    run_add_workload(to, name, "");
    exact_case(to, 64, times);
}

/* `a` wins most often and `c` wherever it has a time, but `b` never loses much. */
TEST(the_one_event_list_has_the_smallest_worst_loss) {
    g_autoptr(run) made = exact_run("a b c weak", "hold-exponential");
    exact_contender(made, "weak")->traits = LIST_MONOTONE;
    exact_case(made, 64, "10 12 10 1");
    add_workload(made, "hold-cancels", "10 15 - 1");
    add_workload(made, "network", "30 10 10 1");
    add_workload(made, "fifo", "90 90 10 -");
    g_autoptr(result_table) table = results_new(made);
    g_autoptr(view) shown = view_new(table, NULL);
    g_autoptr(GPtrArray) advice = overall_advice(shown);
    assert_int_equal(advice->len, 1);
    assert_string_equal(
        advice->pdata[0],
        "For one event list to use everywhere, take b. Of the 3 timed "
        "on 3 such workloads, it falls least far behind: at worst it takes 1.5 times as "
        "long as a, on hold-cancels with 64 records. Next is a, at worst 3.0 times behind.");
}

TEST(the_peer_and_the_baseline_are_placed_where_both_were_timed) {
    run *made = RUN_OF("10 20 30", "10 20 50", "10 20 -");
    exact_contender(made, "c")->peer = true;
    assert_ending(made, NULL,
                  "The fastest library container is c. With 4 to 16 records, a is 3.0 to 5.0 times "
                  "as fast as c.");
    assert_ending(RUN_OF("10 20 30", "10 20 50"), "c",
                  "as b. With 4 to 16 records, a is 3.0 to 5.0 times as fast as c.");
}

TEST(the_users_own_are_placed_and_a_variant_against_its_original) {
    run *made = RUN_NAMED("a b mine b@fast", "10 40 70 20");
    exact_contender(made, "mine")->added = true;
    exact_contender(made, "b@fast")->build = g_strdup("cc -O3");
    g_autofree char *text = findings_of(made, NULL);
    assert_true(g_regex_match_simple(
        "a is 7.0 times as fast as mine.*b@fast is 2.0 times as fast as b\\.", text, 0, 0));
}

/* Both double at each size from one side or the other, so their lines meet half way. */
TEST(an_added_strategy_gets_its_ranks_and_its_crossings) {
    run *made = RUN_NAMED("a b mine", "10 20 40", "10 40 20", "10 90 5");
    exact_contender(made, "mine")->added = true;
    assert_ending(made, NULL,
                  "Of the 3, mine ranks 3rd at 4, 2nd at 16 and 1st at 64 records. It overtakes "
                  "a at about 32 records (between 16 and 64) and b at about 8 records (between 4 "
                  "and 16).");
    made = RUN_NAMED("a b mine", "10 20 20", "10 20 20");
    exact_contender(made, "mine")->added = true;
    assert_ending(made, NULL, "2nd at 4 to 16 records, and was not seen to cross another.");
}

TEST(the_strategies_of_a_class_are_ranked) {
    run *made = RUN_NAMED("ring ann bob cy di ed", "1 30 20 10 20 -", "1 30 20 - 20 -");
    for (guint i = 1; i < 6; i++)
        ((contender *)made->contenders->pdata[i])->added = true;
    assert_ending(made, NULL, "yours are (1) bob and di, not told apart; (3) ann; (4) cy.");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_winner_comes_with_its_margin_over_the_runner_up),
        cmocka_unit_test(a_single_case_gives_the_margins_interval),
        cmocka_unit_test(the_change_of_winner_is_placed),
        cmocka_unit_test(a_crossing_spans_the_sizes_at_which_neither_leads),
        cmocka_unit_test(near_equals_that_swap_places_are_both_advised),
        cmocka_unit_test(a_lead_at_some_sizes_comes_with_the_worst_of_the_others),
        cmocka_unit_test(noise_is_neither_a_win_nor_a_tight_tie),
        cmocka_unit_test(a_change_within_the_noise_is_no_crossing),
        cmocka_unit_test(too_few_rounds_are_owned_up_to),
        cmocka_unit_test(advice_does_not_change_at_every_size),
        cmocka_unit_test(no_rival_and_no_result_are_no_wins),
        cmocka_unit_test(the_classic_five_are_ordered_though_another_wins),
        cmocka_unit_test(a_gap_that_opens_after_one_has_dropped_out_is_told),
        cmocka_unit_test(no_second_ranking_unless_a_gap_is_wide_and_has_doubled),
        cmocka_unit_test(the_best_is_not_called_so_outright_beside_a_size_that_it_loses),
        cmocka_unit_test(a_weaker_strategy_is_never_the_drop_in_advice),
        cmocka_unit_test(the_next_best_does_not_pass_over_a_weaker_rival_in_silence),
        cmocka_unit_test(a_trace_gets_the_fastest_that_may_run_it_and_what_that_is_worth),
        cmocka_unit_test(advice_for_many_queues_weighs_memory),
        cmocka_unit_test(the_one_event_list_has_the_smallest_worst_loss),
        cmocka_unit_test(the_peer_and_the_baseline_are_placed_where_both_were_timed),
        cmocka_unit_test(the_users_own_are_placed_and_a_variant_against_its_original),
        cmocka_unit_test(an_added_strategy_gets_its_ranks_and_its_crossings),
        cmocka_unit_test(the_strategies_of_a_class_are_ranked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
