/* The generated workloads are what docs/workloads.md says, and every strategy answers them alike.
 */
/* slow */
#include <math.h>

#include "list.h"
#include "support/text_file.h"
#include "support/unit.h"
#include "workload/added.h"
#include "workload/generate.h"

static catalog *all;
static const list_module *oracle;

typedef struct {
    void *memory;
    loop state;
} trial;

/* support/moody.h keeps a pointer into this. A mood starts after the set-up, so that it is the
 * steps that must notice it. */
static char mood_in_environment[64] = "MOODY=";
static const char *next_mood = "";

static void set_mood(const char *mood) {
    g_snprintf(mood_in_environment, sizeof mood_in_environment, "MOODY=%s", mood);
}

static void no_pulse(void) {}

/* A cold workload gets so few lists that every strategy is quick on it, and each is met often. */
static input_order order_of(const char *name, size_t n, size_t steps) {
    static workload few_lists;
    const workload *which = workload_find(name, NULL);
    if (which->cold_records) {
        few_lists = *which;
        few_lists.cold_records = 320;
        which = &few_lists;
    }
    return (input_order){.workload = which, .n = n, .steps = steps, .seed = 7};
}

/* The input lies before bytes that it must leave alone. */
static trial *trial_new(input_order order) {
    trial *run = g_new0(trial, 1);
    const size_t bytes = input_bytes(&order);
    run->memory = memset(g_malloc(bytes + 64), 0x5A, bytes + 64);
    run->state = (loop){.in = input_generate(&order, run->memory), .pulse = no_pulse};
    for (size_t i = 0; i < 64; i++)
        assert_int_equal(((unsigned char *)run->memory)[bytes + i], 0x5A);
    run->state.scratch = g_malloc0(run->state.in.scratch_bytes);
    return run;
}

static void trial_free(trial *run) {
    g_free(run->state.scratch);
    g_free(run->memory);
    g_free(run);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(trial, trial_free)

static const list_module *loaded(char *path) {
    assert_non_null(path);
    const list_module *module = module_load(path, NULL);
    assert_non_null(module);
    g_free(path);
    return module;
}

static const list_module *module_of(const char *name, unsigned bytes, module_variant variant) {
    return loaded(catalog_module(all, catalog_find(all, name, NULL),
                                 (module_spec){bytes, variant, NULL}, NULL));
}

static void release(const list_module *module, trial *run) {
    for (size_t i = 0; run->state.lists && i < run->state.in.lists; i++)
        if (run->state.lists[i])
            module->ops.destroy(run->state.lists[i]);
}

/* False if the strategy refused an operation. */
static bool answer_of(const list_module *module, input_order order, size_t steps, size_t stride,
                      loop_answer *answer) {
    g_autoptr(trial) run = trial_new(order);
    module->loops->prepare(&run->state);
    set_mood(next_mood);
    for (size_t done = 0; done < steps && !run->state.refused; done += stride)
        module->loops->advance(&run->state, MIN(stride, steps - done));
    release(module, run);
    set_mood("");
    *answer = run->state.tally.answer;
    return !run->state.refused;
}

static uint64_t checksum_of(const list_module *module, input_order order, size_t steps,
                            size_t stride) {
    loop_answer answer;
    assert_true(answer_of(module, order, steps, stride, &answer));
    return answer.in_order;
}

/* The strategy gets a longer input, which must start alike, and takes it in short strides. */
static bool agrees(const list_module *module, const workload *which, size_t n, size_t steps) {
    input_order order = order_of(which->name, n, steps);
    loop_answer right, given;
    assert_true(answer_of(oracle, order, steps, steps, &right));
    order.steps *= 2;
    return answer_of(module, order, steps, which->whole_lists ? n : 1 + n % 7, &given) &&
           workload_answers_agree(which, module->traits, given, right);
}

/* The next built-in workload that is a loop with an input of its own; NULL after the last. */
static const workload *next_loop(size_t *index) {
    while (*index < workload_count()) {
        const workload *which = workload_at((*index)++);
        if (!which->program && which->source == SOURCE_GENERATED)
            return which;
    }
    return NULL;
}
#define FOR_EACH_LOOP(which) for (size_t next = 0; ((which) = next_loop(&next));)

static void assert_agrees_everywhere(const contender *who, const list_module *module) {
    const size_t sizes[] = {1, 2, 3, 7, 65, 700};
    const workload *which;
    FOR_EACH_LOOP(which) {
        for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
            const size_t n = sizes[i];
            g_autofree char *obstacle = contender_obstacle(who, workload_needs(which, n));
            if (!obstacle && !agrees(module, which, n, n * (n < 10 ? 100 : 10)))
                fail_msg("%s differs on %s at %zu", who->name, which->name, n);
        }
    }
}

TEST(every_strategy_matches_the_oracle_on_every_workload) {
    for (guint i = 0; i < all->contenders->len; i++) {
        const contender *who = all->contenders->pdata[i];
        assert_agrees_everywhere(who, module_of(who->name, 16, MODULE_FOR_TIMING));
    }
    assert_agrees_everywhere(catalog_find(all, "moody", NULL),
                             module_of("moody", 64, MODULE_FOR_TIMING));
    assert_agrees_everywhere(&(contender){.name = "the yardstick", .groups = oracle->groups},
                             loaded(catalog_control(all, "yardstick", PLAIN_MODULE, NULL)));
}

TEST(every_strategy_that_may_run_a_program_matches_the_oracle) {
    enum { N = 50, STEPS = 2000 };
    for (size_t i = 0; i < workload_count(); i++)
        for (guint j = 0; workload_at(i)->program && j < all->contenders->len; j++) {
            const contender *who = all->contenders->pdata[j];
            g_autofree char *obstacle = contender_obstacle(who, workload_needs(workload_at(i), N));
            uint64_t right = 0, given = 1;
            assert_true(workload_at(i)->program(oracle, N, STEPS, 7, &right));
            if (obstacle)
                excuse_leaks(true);
            bool same = (workload_at(i)->groups & ~who->groups) == 0 && (!obstacle || who->added) &&
                        workload_at(i)->program(module_of(who->name, 16, MODULE_FOR_TIMING), N,
                                                STEPS, 7, &given) &&
                        given == right;
            if (obstacle)
                excuse_leaks(false);
            assert_int_equal(same, !obstacle);
        }
}

static bool agrees_when_it(const char *mood, unsigned bytes, const workload *which) {
    next_mood = mood;
    const bool agreed = agrees(module_of("moody", bytes, MODULE_FOR_TIMING), which, 64, 25600);
    next_mood = "";
    return agreed;
}

TEST(unstable_ties_excuse_nothing_else) {
    const char *faults[] = {"loses a record", "skips ahead", "changes an id"};
    const workload *which;
    FOR_EACH_LOOP(which) {
        for (size_t i = 0; which->groups & LIST_ORDERED && i < G_N_ELEMENTS(faults); i++)
            if (agrees_when_it(faults[i], 16, which))
                fail_msg("%s passes a list that %s", which->name, faults[i]);
    }
}

TEST(a_workload_bars_just_the_traits_that_it_must) {
    const workload *which;
    FOR_EACH_LOOP(which) {
        const unsigned barred = workload_needs(which, 64).barred_traits;
        const unsigned failing =
            (agrees_when_it("wants whole keys", 16, which) ? 0 : LIST_WHOLE_KEYS) |
            (agrees_when_it("wants rising keys", 16, which) ? 0 : LIST_MONOTONE);
        if (barred != failing)
            fail_msg("%s bars %x, and needs to bar %x", which->name, barred, failing);
    }
}

/* A scan copies nothing. Every other loop must, or a large record would seem to cost nothing. */
TEST(every_loop_that_takes_a_record_out_takes_its_payload) {
    const workload *which;
    FOR_EACH_LOOP(which) {
        if (agrees_when_it("spoils a payload", 64, which) != which->whole_lists)
            fail_msg("%s does not look at the payload", which->name);
    }
}

TEST(transfer_notices_a_record_that_is_lost_or_out_of_turn) {
    assert_false(agrees_when_it("loses a record", 16, workload_find("transfer", NULL)));
    assert_false(agrees_when_it("skips ahead", 16, workload_find("transfer", NULL)));
}

static size_t allocations;

static void *counted_allocate(size_t bytes) {
    allocations++;
    return malloc(bytes);
}

TEST(transfer_relinks_where_it_can_and_so_allocates_nothing) {
    const list_module *module = module_of("malloc_nodes", 16, MODULE_FOR_COUNTING);
    g_autoptr(trial) run = trial_new(order_of("transfer", 100, 1000));
    module->hooks->allocate = counted_allocate;
    module->loops->prepare(&run->state);
    assert_true(allocations >= 100);
    allocations = 0;
    module->loops->advance(&run->state, 1000);
    assert_int_equal(allocations, 0);
    release(module, run);
}

TEST(a_drained_list_runs_on_with_the_records_that_it_keeps) {
    enum { N = 200, KEPT = 2, STEPS = 4096 };
    const list_module *module = module_of("moody", 16, MODULE_FOR_TIMING);
    const workload *which;
    size_t drained = 0;
    set_mood("wants rising keys");
    FOR_EACH_LOOP(which) {
        if (!which->drains)
            continue;
        g_autoptr(trial) run = trial_new(order_of(which->name, N, STEPS));
        g_autoptr(trial) smaller = trial_new(order_of(which->name, KEPT, STEPS));
        module->loops->prepare(&run->state);
        module->loops->advance(&run->state, STEPS);
        module->loops->drain(&run->state, KEPT);
        run->state.in = smaller->state.in;
        run->state.cursor = 0;
        module->loops->advance(&run->state, STEPS);
        if (run->state.refused || module->ops.size(run->state.lists[0]) != KEPT)
            fail_msg("%s does not drain", which->name);
        release(module, run);
        drained++;
    }
    set_mood("");
    assert_true(drained > 0);
}

TEST(a_new_seed_in_the_same_memory_leaves_nothing_of_the_old) {
    const workload *which;
    FOR_EACH_LOOP(which) {
        input_order order = order_of(which->name, 50, 500);
        const size_t bytes = input_bytes(&order);
        g_autoptr(trial) used = trial_new(order);
        order.seed++;
        g_autoptr(trial) fresh = trial_new(order);
        input_generate(&order, used->memory);
        assert_memory_equal(used->memory, fresh->memory, bytes);
    }
}

/* Adds a hold with three delays, the longest last, and returns its name. */
static const char *hold_with(const char *label, double lengths[3], unsigned barred_traits) {
    const delays three = {
        .values = lengths, .count = 3, .longest = lengths[2], .barred_traits = barred_traits};
    return workload_add_delays(label, &three, NULL)->name;
}

/* These are the first release's checksums. Runs of different releases compare only while they hold.
 */
TEST(released_workloads_do_what_they_did) {
    const size_t sizes[] = {7, 700}, steps = 7000;
    const struct {
        const char *name;
        uint64_t checksums[2];
    } released[] = {
        {"fifo", {0x2a74e3559f65f132, 0x2a74e3559f65f132}},
        {"fifo-burst", {0x8f57c2b3ecbe419d, 0xdf25039885d90d53}},
        {"fifo-aged", {0x7448efe15c4396a0, 0x749ce169354fd3fd}},
        {"fill-drain", {0x2a74e3559f65f132, 0x2a74e3559f65f132}},
        {"lifo", {0x1c548b9880294ff0, 0x2d12b487c710029b}},
        {"many-queues", {0x7829d67abc223546, 0x0965aab12bf32948}},
        {"scan", {0x7fc7dd73b1067816, 0x3b0e8fe53b942604}},
        {"index", {0x1cb18010ec1988c0, 0xda303b0a390fdba9}},
        {"ordered-insert", {0xc9fcf06465ff25ac, 0x355fcb1623e6887c}},
        {"hold-exponential", {0x8bedd94ccf8fa361, 0xb05efb341b8c3299}},
        {"hold-uniform", {0x13b7c6fb016ccd47, 0x7a9d40fdd24f4f6f}},
        {"hold-biased", {0x1100face4f2aa553, 0x5db801d6101c7601}},
        {"hold-bimodal", {0x2c67cb3c2e587be2, 0x121496e5ec38cc77}},
        {"hold-triangular", {0x89476524091440dc, 0x75b5b752534177b2}},
        {"hold-ties", {0x269bddb77c9378a5, 0xf543548d1d8faed5}},
        {"hold-pareto", {0x06cf15254ca989d8, 0x47ee04f27dab5ec0}},
        {"hold-shifting", {0x26071af140baa342, 0xa2c9cc28ed87a38f}},
        {"timers", {0x6e5da4e1215cb60a, 0x3563621a739fb680}},
        {"hold-delays:pinned", {0x65adfedf411031e0, 0x48ab1fc7aab1e396}},
    };
    hold_with("pinned", (double[]){0.5, 0, 4.5}, LIST_WHOLE_KEYS);
    for (size_t i = 0; i < G_N_ELEMENTS(released); i++)
        for (size_t j = 0; j < G_N_ELEMENTS(sizes); j++)
            if (checksum_of(oracle, order_of(released[i].name, sizes[j], steps), steps, steps) !=
                released[i].checksums[j])
                fail_msg("%s has changed at %zu", released[i].name, sizes[j]);
}

/* A hold done by hand, by searching an array. */
TEST(the_oracle_takes_the_earliest_key_and_then_the_earliest_arrival) {
    enum { N = 9, STEPS = 500 };
    input_order order = order_of("hold-ties", N, STEPS);
    g_autoptr(trial) run = trial_new(order);
    const double *values = run->state.in.values;
    double keys[N];
    uint64_t ids[N], checksum = 0;
    for (size_t i = 0; i < N; i++)
        keys[i] = run->state.in.first_keys[i], ids[i] = i;
    for (size_t step = N; step < N + STEPS; step++) {
        size_t due = 0;
        for (size_t i = 1; i < N; i++)
            due = keys[i] < keys[due] || (keys[i] == keys[due] && ids[i] < ids[due]) ? i : due;
        checksum = loop_fold(checksum, keys[due], ids[due]);
        keys[due] += values[step - N];
        ids[due] = step;
    }
    assert_int_equal(checksum_of(oracle, order, STEPS, STEPS), checksum);
}

/* Jones (1986) gives the share ahead of a new event, and doubly_las searches the rest. There is no
 * warm-up here, so this shows too that the list starts in balance. */
TEST(comparisons_match_the_shares_of_jones_from_the_first_step) {
    const struct {
        const char *name;
        double ahead;
    } shares[] = {{"hold-exponential", 0.50},
                  {"hold-uniform", 0.667},
                  {"hold-biased", 0.967},
                  {"hold-bimodal", 0.31},
                  {"hold-triangular", 0.80}};
    enum { N = 4000, STEPS = 4000 };
    const list_module *module = module_of("doubly_las", 16, MODULE_FOR_COUNTING);
    for (size_t i = 0; i < G_N_ELEMENTS(shares); i++) {
        g_autoptr(trial) run = trial_new(order_of(shares[i].name, N, STEPS));
        module->loops->prepare(&run->state);
        module->hooks->comparisons = 0;
        module->loops->advance(&run->state, STEPS);
        assert_near((double)module->hooks->comparisons / N / STEPS, 1 - shares[i].ahead, 0.02);
        release(module, run);
    }
}

/* A residual life is below x with the chance E[min(X, x)] / E[X]. */
TEST(residual_lives_follow_from_their_delays) {
    const distribution *each[] = {&EXPONENTIAL, &UNIFORM, &BIASED, &BIMODAL,
                                  &TRIANGULAR,  &TIES,    &PARETO};
    const double means[] = {1, 1, 1, 1.4286, 1, 4.5, 1}, points[] = {1, 2, 5};
    enum { DRAWS = 100000 };
    rng random = {3};
    for (size_t i = 0; i < G_N_ELEMENTS(each); i++)
        for (size_t j = 0; j < G_N_ELEMENTS(points); j++) {
            double below = 0, capped = 0;
            for (int draw = 0; draw < DRAWS; draw++) {
                below += each[i]->residual(&random) <= points[j];
                capped += fmin(each[i]->delay(&random), points[j]);
            }
            assert_near(below / DRAWS, capped / DRAWS / means[i], 0.012);
        }
}

static void assert_whole_keys(input_order order, double most) {
    g_autoptr(trial) run = trial_new(order);
    for (size_t i = 0; i < order.n + order.steps; i++) {
        double value =
            i < order.n ? run->state.in.first_keys[i] : run->state.in.values[i - order.n];
        assert_true(value == floor(value) && value >= 0 && value <= most);
    }
}

/* So a thousand records share at most ten keys. */
TEST(whole_delays_keep_every_key_whole) {
    assert_whole_keys(order_of("hold-ties", 1000, 1000), 9);
    input_order own = order_of(hold_with("whole", (double[]){0, 2, 5}, 0), 1000, 1000);
    assert_whole_keys(own, 5);
}

TEST(a_users_long_delays_fill_the_list_in_proportion_to_their_length) {
    input_order order =
        order_of(hold_with("halves", (double[]){0.5, 0, 4.5}, LIST_WHOLE_KEYS), 20000, 20000);
    g_autoptr(trial) run = trial_new(order);
    double far = 0, long_ones = 0;
    for (size_t i = 0; i < order.n; i++) {
        far += run->state.in.first_keys[i] > 0.5;
        long_ones += run->state.in.values[i] == 4.5;
    }
    assert_near(far / 20000, 0.8, 0.01);
    assert_near(long_ones / 20000, 1.0 / 3, 0.01);
}

TEST(shifting_delays_jump_a_thousandfold_every_2n_steps) {
    const size_t n = 2000;
    g_autoptr(trial) run = trial_new(order_of("hold-shifting", n, 8 * n));
    for (size_t phase = 0; phase < 4; phase++) {
        double sum = 0;
        for (size_t i = 0; i < 2 * n; i++)
            sum += run->state.in.values[2 * n * phase + i];
        assert_near(sum / (double)(2 * n) / (phase % 2 ? 1000 : 1), 1, 0.06);
    }
    assert_int_equal(workload_unit(workload_find("hold-shifting", NULL), 100) % 400, 0);
}

TEST(bursts_swing_between_empty_and_n) {
    const size_t steps = 20000;
    g_autoptr(trial) run = trial_new(order_of("fifo-burst", 100, steps));
    const uint8_t *choices = run->state.in.choices;
    long held = 100, least = held, most = 0, turns = 0;
    for (size_t i = 0; i < 2 * steps; i++) {
        held += choices[i] ? 1 : -1;
        least = MIN(least, held), most = MAX(most, held);
        turns += i > 0 && choices[i] != choices[i - 1];
    }
    assert_int_equal(least, 0);
    assert_int_equal(most, 100);
    assert_near((double)turns / (double)(2 * steps), 2 * 0.75 * 0.25, 0.02);
}

/* A buffer that doubles has room for up to twice its peak, and must have gone round all of it. */
TEST(the_crowd_visits_every_queue_during_the_warm_up) {
    enum { N = 4096 };
    const size_t steps = workload_warm_up(workload_find("many-queues", NULL), N);
    g_autoptr(trial) run = trial_new(order_of("many-queues", N, steps));
    const loop_input *in = &run->state.in;
    size_t held[64] = {0}, peak[64] = {0}, pushed[64] = {0};
    for (size_t i = 0; i < N; i++)
        held[i < N / 4 ? 0 : i % 64]++;
    for (const uint8_t *choice = in->choices; choice < in->choices + 2 * steps; choice += 2) {
        assert_true(held[choice[0]]-- > 0);
        held[choice[1]]++, pushed[choice[1]]++;
        peak[choice[1]] = MAX(peak[choice[1]], held[choice[1]]);
    }
    for (size_t i = 0; i < 64; i++) {
        assert_true(peak[i] > N / 6);
        assert_true(pushed[i] > 3 * peak[i]);
    }
}

TEST(nine_of_ten_timers_are_cancelled) {
    g_autoptr(trial) run = trial_new(order_of("timers", 100, 50000));
    double fired = 0;
    for (size_t i = 0; i < 50000; i++)
        fired += run->state.in.picks[i] == LOOP_FIRE;
    assert_near(fired / 50000, 0.1, 0.005);
}

TEST(nearly_all_timers_are_set_again_during_the_warm_up) {
    enum { N = 4096 };
    const char *const names[] = {"timers", "timers-ticks"};
    for (size_t w = 0; w < G_N_ELEMENTS(names); w++) {
        const size_t steps = workload_warm_up(workload_find(names[w], NULL), N);
        g_autoptr(trial) run = trial_new(order_of(names[w], N, steps));
        const uint32_t *picks = run->state.in.picks;
        size_t cancels[N] = {0}, set_again = 0;
        for (size_t i = 0; i < steps; i++)
            set_again += picks[i] != LOOP_FIRE && cancels[picks[i]]++ == 0;
        assert_true(set_again > N * 98 / 100);
    }
}

TEST(ticks_are_whole_and_seldom_tie) {
    enum { N = 1000, STEPS = 50000 };
    g_autoptr(trial) run = trial_new(order_of("hold-ticks", N, STEPS));
    oracle->loops->prepare(&run->state);
    double ties = 0;
    for (size_t i = 0; i < STEPS; i++) {
        const double before = run->state.tally.key;
        oracle->loops->advance(&run->state, 1);
        ties += run->state.tally.key == before;
    }
    assert_near(ties / STEPS, 0.0005, 0.0004);
    release(oracle, run);
}

TEST(one_record_in_a_hundred_stays_parked) {
    enum { N = 1000, STEPS = 50 * N };
    g_autoptr(trial) run = trial_new(order_of("hold-never", N, STEPS));
    oracle->loops->prepare(&run->state);
    oracle->loops->advance(&run->state, STEPS);
    size_t distant = 0, infinite = 0;
    for (list_record record; oracle->ops.pop_front(run->state.lists[0], &record);)
        distant += record.key == 1e300, infinite += record.key == INFINITY;
    assert_int_equal(distant, N / 200);
    assert_int_equal(infinite, N / 200);
    release(oracle, run);
}

TEST(timeouts_seldom_fire_and_take_a_doubly_linked_list_one_comparison) {
    enum { N = 500, STEPS = 100000 };
    const list_module *module = module_of("doubly_las", 16, MODULE_FOR_COUNTING);
    g_autoptr(trial) run = trial_new(order_of("timeouts", N, STEPS));
    module->hooks->comparisons = 0;
    module->loops->prepare(&run->state);
    double fired = 0;
    for (size_t i = 0; i < STEPS; i++) {
        list_record first;
        assert_true(module->ops.front(run->state.lists[0], &first));
        module->loops->advance(&run->state, 1);
        assert_true(first.key >= run->state.now);
        fired += first.key == run->state.now;
    }
    assert_near(fired / STEPS, exp(-7), 0.0004);
    assert_near((double)module->hooks->comparisons / STEPS, 1, 0.01);
    release(module, run);
}

TEST(short_queues_hold_as_many_records_as_there_are_queues) {
    enum { N = 3000, STEPS = 4 * N };
    g_autoptr(trial) run = trial_new(order_of("short-queues", N, STEPS));
    oracle->loops->prepare(&run->state);
    oracle->loops->advance(&run->state, STEPS);
    double records = 0, empty = 0;
    for (size_t i = 0; i < run->state.in.lists; i++) {
        records += (double)oracle->ops.size(run->state.lists[i]);
        empty += oracle->ops.size(run->state.lists[i]) == 0;
    }
    assert_int_equal(run->state.in.lists, N);
    assert_true(records == N);
    assert_near(empty / N, exp(-1), 0.03);
    release(oracle, run);
}

TEST(cold_lists_each_keep_n_records_and_together_overfill_a_cache) {
    const char *names[] = {"fifo-cold", "hold-cold"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        for (size_t n = 16; n <= 1 << 24; n *= 4)
            assert_true(workload_copies(workload_find(names[i], NULL), n) * n * 16 >= 64 << 20);
        g_autoptr(trial) run = trial_new(order_of(names[i], 10, 1000));
        oracle->loops->prepare(&run->state);
        oracle->loops->advance(&run->state, 1000);
        assert_int_equal(run->state.in.lists, 20);
        for (size_t list = 0; list < 20; list++)
            assert_int_equal(oracle->ops.size(run->state.lists[list]), 10);
        release(oracle, run);
    }
}

TEST(a_pool_must_have_room_for_all_the_cold_lists) {
    contender small = {.groups = LIST_QUEUE, .max_records = 65535};
    const list_needs needs = workload_needs(workload_find("fifo-cold", NULL), 16);
    assert_null(contender_obstacle(&small, needs));
    small.traits = LIST_SHARES_POOL;
    g_autofree char *obstacle = contender_obstacle(&small, needs);
    assert_string_equal(obstacle, "holds at most 65535 records");
}

/* A step that cancels pops nothing, and so leaves the checksum as it was. */
TEST(one_step_in_a_hundred_cancels_and_the_list_keeps_its_length) {
    enum { N = 500, STEPS = 100000 };
    g_autoptr(trial) run = trial_new(order_of("hold-cancels", N, STEPS));
    oracle->loops->prepare(&run->state);
    double cancels = 0;
    for (size_t i = 0; i < STEPS; i++) {
        const uint64_t before = run->state.tally.answer.in_order;
        oracle->loops->advance(&run->state, 1);
        cancels += run->state.tally.answer.in_order == before;
    }
    assert_near(cancels / STEPS, 0.01, 0.001);
    assert_int_equal(oracle->ops.size(run->state.lists[0]), N);
    release(oracle, run);
}

TEST(the_network_has_three_fixed_delays_and_mostly_ties) {
    enum { N = 1800, STEPS = 20 * N };
    g_autoptr(trial) run = trial_new(order_of("network", N, STEPS));
    const trace_op *operations = run->state.in.operations;
    double now = 0, fixed = 0, ties = 0, cancels = 0;
    for (const trace_op *op = operations + N; op < operations + N + 2 * (size_t)STEPS; op += 2) {
        assert_int_equal(op[1].kind, TRACE_INSERT);
        cancels += op->kind == TRACE_CANCEL;
        ties += op->kind == TRACE_POP_FRONT && op->key == now;
        now = op->kind == TRACE_POP_FRONT ? op->key : now;
        const double delay = op[1].key - now;
        fixed += delay == 0 || delay == 5120 || delay == 332000;
    }
    assert_near(fixed / STEPS, 0.9, 0.01);
    assert_true(ties / STEPS > 0.85);
    assert_near(cancels / STEPS, 0.007, 0.002);
}

TEST(each_search_fills_the_queue_to_about_n_lowers_keys_and_empties_it) {
    const size_t sizes[] = {1000, 20000};
    for (size_t s = 0; s < G_N_ELEMENTS(sizes); s++) {
        const size_t n = sizes[s], unit = workload_unit(workload_find("shortest-paths", NULL), n);
        g_autoptr(trial) run = trial_new(order_of("shortest-paths", n, 3 * unit));
        const trace_op *op = run->state.in.operations;
        for (int search = 0; search < 3; search++) {
            size_t held = 0, peak = 0, lowered = 0;
            for (const trace_op *end = op + 2 * unit; op < end; op++) {
                held = op->kind == TRACE_INSERT ? held + 1 : held - 1;
                peak = MAX(peak, held);
                lowered += op->kind == TRACE_RESCHEDULE;
                if (op->kind == TRACE_RESCHEDULE)
                    assert_true(op[1].id == op->id && op[1].slot == op->slot &&
                                op[1].key < op->key);
            }
            assert_int_equal(held, 0);
            assert_in_range(peak, n - n / 20, n);
            assert_in_range(lowered, n / 4, n);
        }
    }
}

/* The recording and the oracle share no code, and each says which record is due. */
TEST(recorded_operations_expect_what_the_oracle_gives) {
    const char *names[] = {"network", "shortest-paths"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        const input_order order = order_of(names[i], 300, 9000);
        g_autoptr(trial) run = trial_new(order);
        uint64_t expected = 0;
        for (size_t at = 0; at < run->state.in.operation_count; at++) {
            const trace_op *op = &run->state.in.operations[at];
            expected =
                op->kind == TRACE_POP_FRONT ? loop_fold(expected, op->key, op->id) : expected;
        }
        assert_int_equal(checksum_of(oracle, order, order.steps, order.steps), expected);
    }
}

/* What a program writes whose heap takes any of the earliest records. It uses ids again as soon as
 * it can, cancels, reschedules, and sets keys below those that have left. */
static GString *loose_trace(rng *random) {
    enum { IDS = 12, OPERATION_COUNT = 400 };
    double keys[IDS];
    for (size_t id = 0; id < IDS; id++)
        keys[id] = INFINITY;
    GString *text = g_string_new("op,key,id\n");
    for (int i = 0; i < OPERATION_COUNT; i++) {
        uint32_t id = rng_below(random, IDS);
        const uint32_t choice = rng_below(random, 4);
        if (isinf(keys[id])) {
            keys[id] = rng_below(random, 4) * (rng_below(random, 4) ? 1.0 : -1.0); /* also -0 */
            g_string_append_printf(text, "insert,%g,%u\n", keys[id], id);
            continue;
        }
        if (rng_below(random, 5) == 0) {
            keys[id] = rng_below(random, 4);
            g_string_append_printf(text, "reschedule,%g,%u\n", keys[id], id);
            continue;
        }
        for (uint32_t other = 0; choice > 0 && other < IDS; other++)
            id = keys[other] < keys[id] ? other : id;
        g_string_append_printf(text, "%s,,%u\n",
                               choice == 0   ? "cancel"
                               : choice == 1 ? "front"
                                             : "pop_front",
                               id);
        keys[id] = choice == 1 ? keys[id] : INFINITY;
    }
    return text;
}

static bool runs_trace(const list_module *module, const workload *which) {
    const input_order order = {which, which->given.peak, workload_unit(which, 0), 0};
    loop_answer given, right;
    return workload_known_answer(which, &right) &&
           answer_of(module, order, order.steps, 7, &given) &&
           workload_answers_agree(which, module->traits, given, right);
}

TEST(a_loose_trace_runs_on_stable_and_unstable_strategies) {
    const char *names[] = {
        "ring", "doubly_las", "dary_heap", "moody", "std_priority_queue_unstable", "ladder"};
    const list_module *modules[G_N_ELEMENTS(names)];
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        modules[i] = module_of(names[i], 16, MODULE_FOR_TIMING);
    size_t caught = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        rng random = rng_stream(seed, 0);
        g_autoptr(GString) text = loose_trace(&random);
        g_autoptr(trace) script = trace_load(text_file(text->str), NULL, NULL);
        assert_true(script && script->file_ids && !(script->barred_traits & LIST_UNSTABLE_TIES));
        g_autofree char *label = g_strdup_printf("loose%d", (int)seed);
        const workload *which = workload_add_trace(label, script, NULL);
        for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
            if (!runs_trace(modules[i], which))
                fail_msg("%s differs on the trace of seed %d", names[i], (int)seed);
        next_mood = "loses a record";
        caught += !runs_trace(modules[3], which);
        next_mood = "";
    }
    assert_in_range(caught, 80, 100); /* a loss is not seen if the record was to be cancelled */
}

TEST(a_queue_of_equal_keys_must_keep_its_order_whatever_the_traits) {
    const char *text = "op,key,id\npush_back,0,1\npush_back,0,2\npop_front,,1\npop_front,,2\n";
    g_autoptr(trace) script = trace_load(text_file(text), NULL, NULL);
    const workload *which = workload_add_trace("level", script, NULL);
    loop_answer right, swapped = {.in_order = loop_fold(loop_fold(0, 0, 2), 0, 1)};
    assert_true(workload_known_answer(which, &right));
    swapped.any_ties = right.any_ties;
    assert_false(workload_answers_agree(which, LIST_UNSTABLE_TIES, swapped, right));
}

TEST(whole_delays_admit_whole_keys_only_while_the_keys_stay_exact) {
    const char *brief = hold_with("brief", (double[]){1, 2, 3}, 0);
    const char *vast = hold_with("vast", (double[]){1, 2, 0x1p50}, 0);
    assert_int_equal(workload_needs(workload_find(brief, NULL), 16).barred_traits, 0);
    assert_int_equal(workload_needs(workload_find(vast, NULL), 16).barred_traits, LIST_WHOLE_KEYS);
    assert_null(workload_add_delays("brief", &(delays){.values = (double[]){1}, .count = 1}, NULL));
    assert_string_equal(workload_missing_option(workload_find("hold-delays", NULL)), "--delays");
}

/* The share of a pooled list's records whose next one lies in the next row. */
static double share_in_row_order(const char *name) {
    enum { N = 4096 };
    const list_module *module = module_of("doubly_las", 16, MODULE_FOR_TIMING);
    g_autoptr(trial) run = trial_new(order_of(name, N, N));
    module->loops->prepare(&run->state);
    module->loops->advance(&run->state, N);
    list_layout layout;
    list_row row;
    module->ops.layout(run->state.lists[0], &layout);
    double in_order = 0;
    for (size_t at = layout.head; at; at = row.next) {
        module->ops.row(run->state.lists[0], at, &row);
        in_order += row.next == at + 1;
    }
    assert_int_equal(module->ops.size(run->state.lists[0]), N);
    release(module, run);
    return in_order / N;
}

TEST(ageing_scatters_a_pool) {
    assert_true(share_in_row_order("fifo") > 0.99);
    assert_true(share_in_row_order("fifo-aged") < 0.01);
}

int main(void) {
    all = catalog_open((char *[]){SOURCE_DIR "/tests/support/moody.h", NULL}, NULL, NULL);
    g_assert(all);
    putenv(mood_in_environment);
    oracle = loaded(catalog_control(all, "oracle", PLAIN_MODULE, NULL));
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_strategy_matches_the_oracle_on_every_workload),
        cmocka_unit_test(every_strategy_that_may_run_a_program_matches_the_oracle),
        cmocka_unit_test(unstable_ties_excuse_nothing_else),
        cmocka_unit_test(a_workload_bars_just_the_traits_that_it_must),
        cmocka_unit_test(every_loop_that_takes_a_record_out_takes_its_payload),
        cmocka_unit_test(transfer_notices_a_record_that_is_lost_or_out_of_turn),
        cmocka_unit_test(transfer_relinks_where_it_can_and_so_allocates_nothing),
        cmocka_unit_test(a_drained_list_runs_on_with_the_records_that_it_keeps),
        cmocka_unit_test(a_new_seed_in_the_same_memory_leaves_nothing_of_the_old),
        cmocka_unit_test(released_workloads_do_what_they_did),
        cmocka_unit_test(the_oracle_takes_the_earliest_key_and_then_the_earliest_arrival),
        cmocka_unit_test(comparisons_match_the_shares_of_jones_from_the_first_step),
        cmocka_unit_test(residual_lives_follow_from_their_delays),
        cmocka_unit_test(whole_delays_keep_every_key_whole),
        cmocka_unit_test(a_users_long_delays_fill_the_list_in_proportion_to_their_length),
        cmocka_unit_test(shifting_delays_jump_a_thousandfold_every_2n_steps),
        cmocka_unit_test(bursts_swing_between_empty_and_n),
        cmocka_unit_test(the_crowd_visits_every_queue_during_the_warm_up),
        cmocka_unit_test(nine_of_ten_timers_are_cancelled),
        cmocka_unit_test(nearly_all_timers_are_set_again_during_the_warm_up),
        cmocka_unit_test(ticks_are_whole_and_seldom_tie),
        cmocka_unit_test(one_record_in_a_hundred_stays_parked),
        cmocka_unit_test(timeouts_seldom_fire_and_take_a_doubly_linked_list_one_comparison),
        cmocka_unit_test(short_queues_hold_as_many_records_as_there_are_queues),
        cmocka_unit_test(cold_lists_each_keep_n_records_and_together_overfill_a_cache),
        cmocka_unit_test(a_pool_must_have_room_for_all_the_cold_lists),
        cmocka_unit_test(one_step_in_a_hundred_cancels_and_the_list_keeps_its_length),
        cmocka_unit_test(the_network_has_three_fixed_delays_and_mostly_ties),
        cmocka_unit_test(each_search_fills_the_queue_to_about_n_lowers_keys_and_empties_it),
        cmocka_unit_test(recorded_operations_expect_what_the_oracle_gives),
        cmocka_unit_test(a_loose_trace_runs_on_stable_and_unstable_strategies),
        cmocka_unit_test(a_queue_of_equal_keys_must_keep_its_order_whatever_the_traits),
        cmocka_unit_test(whole_delays_admit_whole_keys_only_while_the_keys_stay_exact),
        cmocka_unit_test(ageing_scatters_a_pool),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
