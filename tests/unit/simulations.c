/* The simulations against a formula, and as the program-* workloads run them. */
#include "base/rng.h"
#include "catalog/catalog.h"
#include "model/bank.h"
#include "model/program.h"
#include "support/unit.h"

/* Each customer takes the teller who is free first (Kiefer and Wolfowitz). In tenths, exactly. */
TEST(the_bank_agrees_with_a_recurrence) {
    enum { COUNT = 200 };
    for (uint64_t seed = 0; seed < 200; seed++) {
        rng random = rng_stream(seed, 0);
        customer listed[COUNT];
        unsigned free_at[5] = {0}, clock = 0, total_wait = 0, waited = 0, end = 0;
        uint32_t tellers = 1 + rng_below(&random, G_N_ELEMENTS(free_at));
        for (size_t i = 0; i < COUNT; i++) {
            unsigned service = rng_below(&random, 4 * tellers), *first = free_at;
            clock += rng_below(&random, 5);
            listed[i] = (customer){clock / 10.0, service / 10.0, NULL};
            for (unsigned *teller = free_at; teller < free_at + tellers; teller++)
                first = *teller < *first ? teller : first;
            unsigned start = MAX(*first, clock);
            total_wait += start - clock;
            waited += start > clock;
            *first = start + service;
            end = MAX(end, *first);
        }
        demand all = demand_listed(listed, COUNT);
        bank branch = {.customers = &all, .tellers = tellers};
        sim run = {.ops = {&SIM_PLAIN_LIST, &SIM_PLAIN_LIST}};
        assert_true(bank_run(&branch, &run));
        assert_int_equal(branch.served, COUNT);
        assert_int_equal(branch.waited, waited);
        assert_true(run.now == end / 10.0);
        assert_near(branch.total_wait, total_wait / 10.0, 1e-9);
        assert_near(branch.line_time, branch.total_wait, 1e-9);
        assert_near(branch.busy_time, branch.total_service, 1e-9);
    }
}

static struct { size_t size, peak, added, size_sum; } seen;

static void note_add(void) {
    seen.added++;
    seen.size_sum += ++seen.size;
    seen.peak = MAX(seen.peak, seen.size);
}

static uint64_t watched_push(void *list, const void *record) {
    note_add();
    return SIM_PLAIN_LIST.push_back(list, record);
}

static uint64_t watched_insert(void *list, const void *record) {
    note_add();
    return SIM_PLAIN_LIST.insert(list, record);
}

static bool watched_pop(void *list, void *out) {
    seen.size--;
    return SIM_PLAIN_LIST.pop_front(list, out);
}

static const struct {
    model_program run;
    unsigned group, barred_traits;
} PROGRAMS[] = {{program_bank, LIST_QUEUE, 0}, {program_trucks, LIST_ORDERED, LIST_UNSTABLE_TIES}};

TEST(programs_hold_about_n_records) {
    list_module watched = {.ops = SIM_PLAIN_LIST};
    watched.ops.push_back = watched_push;
    watched.ops.insert = watched_insert;
    watched.ops.pop_front = watched_pop;
    for (size_t i = 0; i < G_N_ELEMENTS(PROGRAMS); i++)
        for (size_t n = 1; n <= 1024; n *= 4)
            for (size_t steps = n; steps <= 100 * n; steps *= 100) {
                uint64_t checksum = 0;
                memset(&seen, 0, sizeof seen);
                assert_true(PROGRAMS[i].run(&watched, n, steps, 7, &checksum));
                assert_int_equal(seen.added, steps);
                assert_int_equal(seen.peak, n);
                assert_int_equal(seen.size, 0);
                assert_true(steps == n || (double)seen.size_sum > 0.85 * (double)(n * steps));
            }
}

TEST(checksums_depend_on_the_seed_and_not_on_the_strategy) {
    g_autoptr(catalog) all = catalog_open(NULL, NULL, NULL);
    assert_non_null(all);
    for (size_t i = 0; i < G_N_ELEMENTS(PROGRAMS); i++) {
        const list_module plain = {.ops = SIM_PLAIN_LIST};
        uint64_t wanted = 0, checksum = 0;
        assert_true(PROGRAMS[i].run(&plain, 300, 5000, 1, &wanted));
        assert_true(PROGRAMS[i].run(&plain, 300, 5000, 2, &checksum));
        assert_true(checksum != wanted);
        for (guint s = 0; s < all->contenders->len; s++) {
            const contender *who = all->contenders->pdata[s];
            g_autofree char *obstacle = contender_obstacle(
                who, (list_needs){PROGRAMS[i].group, PROGRAMS[i].barred_traits, .records = 300});
            /* Each further size is compiled on demand, so one strategy stands for all. */
            const unsigned most_bytes = strcmp(who->name, "ring") == 0 ? 256 : 16;
            for (unsigned bytes = 16; bytes <= most_bytes && !obstacle; bytes *= 4) {
                g_autofree char *path = catalog_module(
                    all, who, (module_spec){.record_bytes = bytes, .variant = MODULE_FOR_TIMING},
                    NULL);
                const list_module *module = module_load(path, NULL);
                assert_non_null(module);
                assert_true(PROGRAMS[i].run(module, 300, 5000, 1, &checksum));
                assert_int_equal(checksum, wanted);
            }
        }
    }
}

/* Holds the second record back until the third has come. */
static uint64_t swap_two(void *list, const void *record) {
    static module_record second;
    if (++seen.added == 2) {
        second = *(const module_record *)record;
        return 1;
    }
    SIM_PLAIN_LIST.push_back(list, record);
    return seen.added != 3 || SIM_PLAIN_LIST.push_back(list, &second);
}

static uint64_t refuse(void *list, const void *record) {
    (void)list, (void)record;
    return 0;
}

TEST(programs_notice_a_wrong_strategy) {
    excuse_leaks(true);
    uint64_t (*const faults[])(void *, const void *) = {swap_two, refuse};
    for (size_t i = 0; i < G_N_ELEMENTS(PROGRAMS); i++)
        for (size_t f = 0; f < G_N_ELEMENTS(faults); f++) {
            list_module wrong = {.ops = SIM_PLAIN_LIST};
            wrong.ops.push_back = wrong.ops.insert = faults[f];
            uint64_t checksum = 0;
            memset(&seen, 0, sizeof seen);
            assert_false(PROGRAMS[i].run(&wrong, 16, 200, 1, &checksum));
        }
    excuse_leaks(false);
}

/* Only the first is excused by LIST_UNSTABLE_TIES. */
TEST(a_reordered_tie_is_told_from_a_wrong_order) {
    module_ops swapping = SIM_PLAIN_LIST;
    swapping.insert = swap_two;
    for (int third = 2; third <= 3; third++) {
        sim run = {.ops = {&swapping, &SIM_PLAIN_LIST}};
        size_t actor = 0;
        unsigned kind = 0;
        memset(&seen, 0, sizeof seen);
        sim_begin(&run, 3);
        sim_schedule(&run, 0, 0, 1);
        sim_schedule(&run, 1, 0, 2);
        sim_schedule(&run, 2, 0, third);
        while (sim_next(&run, &actor, &kind))
            continue;
        assert_false(sim_end(&run));
        assert_int_equal(run.fault == SIM_TIES_REORDERED, third == 2);
        swapping.destroy(run.list);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bank_agrees_with_a_recurrence),
        cmocka_unit_test(programs_hold_about_n_records),
        cmocka_unit_test(checksums_depend_on_the_seed_and_not_on_the_strategy),
        cmocka_unit_test(programs_notice_a_wrong_strategy),
        cmocka_unit_test(a_reordered_tie_is_told_from_a_wrong_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
