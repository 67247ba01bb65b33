/* Hostile keys and patterns of use for ladder, judged by counted work and counted bytes. Each call
 * also goes to dary_heap, and the two must give the same records. event_lists.cmake builds this
 * again with the portable paths of both. */
/* slow */
#include <malloc.h>
#include <stdbool.h>

#include "support/hostile_keys.h"
#include "support/unit.h"

static struct {
    bool on;       /* only while ladder is called */
    uint64_t work; /* comparisons, moves, and records' worth of memory asked for */
    size_t bytes, peak_bytes;
} meter;

static size_t held_for(void *block) {
    return block && meter.on ? malloc_usable_size(block) + sizeof(size_t) : 0;
}

static void add_work(size_t count) {
    meter.work += meter.on ? count : 0;
}

static void *metered_realloc(void *block, size_t bytes) {
    meter.bytes -= held_for(block);
    block = realloc(block, bytes);
    assert_non_null(block);
    meter.bytes += held_for(block);
    if (meter.on && meter.bytes > meter.peak_bytes)
        meter.peak_bytes = meter.bytes;
    add_work(bytes / 16);
    return block;
}

static void metered_free(void *block) {
    meter.bytes -= held_for(block);
    free(block);
}

#define LIST_MALLOC(bytes) metered_realloc(NULL, bytes)
#define LIST_REALLOC(block, bytes) metered_realloc(block, bytes)
#define LIST_FREE(block) metered_free(block)
#define LIST_ON_COMPARE(count) add_work(count)
#define LIST_ON_MOVE(count) add_work(count)
#include "dary_heap.h"
#include "ladder.h"
#include "timing_wheel.h"

/* ---- The two lists, side by side ---- */

typedef struct {
    double key;
    list_handle in_ladder, in_heap;
} timer;

typedef struct {
    ladder_list *ladder;
    dary_heap_list *heap;
    timer *timers; /* by id */
    double (*next_key)(key_source *);
    key_source source;
    uint64_t calls;
    uint64_t worked, longest_call; /* in units of work */
    bool forgets_handles;
} pair;

static void end_call(pair *lists) {
    if (meter.work - lists->worked > lists->longest_call)
        lists->longest_call = meter.work - lists->worked;
    lists->worked = meter.work;
    lists->calls++;
}

static void insert_key(pair *lists, uint64_t id, double key) {
    list_record record = {key, id};
    meter.on = true;
    list_handle handle = ladder_insert(lists->ladder, &record);
    meter.on = false;
    lists->timers[id] = (timer){key, handle, dary_heap_insert(lists->heap, &record)};
    assert_true(handle != LIST_FAILED && lists->timers[id].in_heap != LIST_FAILED);
    end_call(lists);
}

static void insert(pair *lists, uint64_t id) {
    insert_key(lists, id, lists->next_key(&lists->source));
    lists->source.step++;
}

static uint64_t pop(pair *lists) {
    list_record got = {0, 0}, expected = {0, 0};
    meter.on = true;
    assert_true(ladder_pop_front(lists->ladder, &got));
    meter.on = false;
    assert_true(dary_heap_pop_front(lists->heap, &expected));
    assert_true(got.id == expected.id && got.key == expected.key);
    lists->source.now = got.key;
    end_call(lists);
    return got.id;
}

static void cancel(pair *lists, uint64_t id) {
    timer set = lists->timers[id];
    meter.on = true;
    ladder_cancel(lists->ladder, set.key, id, lists->forgets_handles ? LIST_ADDED : set.in_ladder);
    meter.on = false;
    dary_heap_cancel(lists->heap, set.key, id, set.in_heap);
    end_call(lists);
}

/* ---- Patterns of use. Each holds up to n records, with ids below n. ---- */

static void fill(pair *lists, uint32_t n) {
    for (uint32_t id = 0; id < n; id++)
        insert(lists, id);
}

static void hold(pair *lists, uint32_t n) {
    fill(lists, n);
    for (uint32_t step = 0; step < 4 * n; step++)
        insert(lists, pop(lists));
}

static void two_in_one_out(pair *lists, uint32_t n) {
    for (uint32_t id = 0; id < n; id++) {
        insert(lists, id);
        insert(lists, pop(lists));
    }
}

static void bursts(pair *lists, uint32_t n) {
    for (uint32_t id = 0; id < n; id++) {
        insert(lists, id);
        if (rng_below(&lists->source.random, 200) == 0)
            insert(lists, pop(lists));
    }
}

static void run_timers(pair *lists, uint32_t n, uint32_t steps) {
    fill(lists, n);
    for (uint32_t step = 0; step < steps; step++) {
        uint64_t id = rng_below(&lists->source.random, n);
        if (step % 10 == 0)
            id = pop(lists);
        else
            cancel(lists, id);
        insert(lists, id);
    }
}

static void timers(pair *lists, uint32_t n) {
    run_timers(lists, n, 3 * n);
}

/* One key and id are cancelled and come back again and again, and nothing is popped. */
static void cancel_one_endlessly(pair *lists, uint32_t n) {
    fill(lists, n);
    for (uint32_t step = 0; step < 6 * n; step++) {
        cancel(lists, n / 2);
        insert_key(lists, n / 2, lists->timers[n / 2].key);
    }
}

static void cancel_all(pair *lists, uint32_t n) {
    two_in_one_out(lists, n);
    for (uint32_t id = n; id > 0; id--)
        cancel(lists, id - 1);
}

typedef void (*pattern)(pair *, uint32_t);

typedef struct {
    double work_per_call;
    size_t peak_bytes;
    uint64_t longest_call;
} cost;

/* Runs a pattern, and then drains the lists. */
static cost cost_of(pattern use, double (*next_key)(key_source *), uint32_t n) {
    meter.work = meter.bytes = meter.peak_bytes = 0;
    pair lists = {.heap = dary_heap_create(),
                  .timers = calloc(n, sizeof(timer)),
                  .next_key = next_key,
                  .source = {{n}, 0, 0}};
    meter.on = true;
    lists.ladder = ladder_create();
    assert_true(lists.ladder && lists.heap && lists.timers);
    use(&lists, n);
    assert_true(ladder_is_sound(lists.ladder));
    while (dary_heap_size(lists.heap) > 0)
        pop(&lists);
    assert_int_equal(ladder_size(lists.ladder), 0);
    meter.on = true;
    ladder_destroy(lists.ladder);
    meter.on = false;
    assert_int_equal(meter.bytes, 0);
    dary_heap_destroy(lists.heap);
    free(lists.timers);
    return (cost){(double)meter.work / (double)lists.calls, meter.peak_bytes, lists.longest_call};
}

/* A quadratic list would do thousands of units of work in a call at the larger size. */
static void assert_bounded(pattern use) {
    static const uint32_t sizes[] = {100, 2000, 30000};
    for (size_t kind = 0; kind < COUNT(key_kinds); kind++)
        for (size_t size = 0; size < COUNT(sizes); size++) {
            uint32_t n = sizes[size];
            cost spent = cost_of(use, key_kinds[kind].next, n);
            if (spent.work_per_call > 64 || spent.peak_bytes > 64 * (size_t)n + (512 << 10))
                fail_msg("%s keys, %u records: %.1f units of work in a call, %zu bytes",
                         key_kinds[kind].name, n, spent.work_per_call, spent.peak_bytes);
        }
}

TEST(filling_and_draining_is_bounded) {
    assert_bounded(fill);
}

TEST(holding_is_bounded) {
    assert_bounded(hold);
}

TEST(growing_between_pops_is_bounded) {
    assert_bounded(two_in_one_out);
    assert_bounded(bursts);
}

/* All wait at one late key, and a look at the front follows each nearer event. */
static void look_past_a_crowd(pair *lists, uint32_t n) {
    for (uint32_t id = 1; id < n; id++)
        insert_key(lists, id, 1e9);
    for (uint32_t step = 0; step < 4 * n; step++) {
        insert_key(lists, 0, step);
        pop(lists);
        meter.on = true;
        assert_true(ladder_front(lists->ladder, &(list_record){0, 0}));
        meter.on = false;
    }
}

TEST(looking_at_a_crowd_of_equal_keys_is_bounded) {
    for (uint32_t n = 40; n < 20000; n += n / 2)
        assert_true(cost_of(look_past_a_crowd, all_equal, n).work_per_call < 32);
}

TEST(cancelling_is_bounded) {
    assert_bounded(timers);
    assert_bounded(cancel_one_endlessly);
    assert_bounded(cancel_all);
}

TEST(smooth_keys_cost_no_more_in_a_long_list) {
    cost small = cost_of(hold, smooth_delays, 1 << 10),
         large = cost_of(hold, smooth_delays, 1 << 18);
    assert_true(large.work_per_call <= small.work_per_call);
    assert_true(large.work_per_call < 6);
}

TEST(a_million_records_take_at_most_32_bytes_each) {
    const uint32_t n = 1 << 20;
    assert_in_range(cost_of(two_in_one_out, smooth_delays, n).peak_bytes, 16 * (size_t)n,
                    32 * (size_t)n);
    assert_in_range(cost_of(fill, all_equal, n).peak_bytes, 16 * (size_t)n, 32 * (size_t)n);
}

TEST(a_long_list_that_cancels_takes_at_most_60_bytes_for_each_record) {
    const uint32_t n = 1 << 18;
    assert_in_range(cost_of(timers, smooth_delays, n).peak_bytes, 16 * (size_t)n, 60 * (size_t)n);
}

/* As the suite counts them: the mean over 5/8, 6/8, 7/8 and all of n. */
static double bytes_per_record(pattern use, uint32_t n) {
    double sum = 0;
    for (uint32_t eighths = 5; eighths <= 8; eighths++) {
        uint32_t size = n * eighths / 8;
        sum += (double)cost_of(use, smooth_delays, size).peak_bytes / size;
    }
    return sum / 4;
}

TEST(a_short_list_is_small) {
    for (uint32_t n = 24; n <= 100; n++)
        assert_in_range(bytes_per_record(hold, n), 16, 350);
    assert_in_range(bytes_per_record(hold, 1024), 16, 96);
}

/* Work in proportion to the size would be a million units or more. */
TEST(no_call_is_slow_in_a_long_list) {
    static const struct {
        pattern use;
        double (*next_key)(key_source *);
    } cases[] = {
        {hold, some_parked}, {timers, smooth_delays}, {fill, nested_clusters}, {fill, all_equal}};
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_in_range(cost_of(cases[i].use, cases[i].next_key, 1 << 19).longest_call, 1, 400000);
}

static void set_one_again_without_its_handle(pair *lists, uint32_t n) {
    lists->forgets_handles = true;
    fill(lists, n);
    for (uint32_t step = 0; step < 3 * n; step++) {
        cancel(lists, 0);
        insert(lists, pop(lists));
        insert_key(lists, 0, lists->source.now + 0.05);
    }
}

TEST(cancel_without_a_handle_costs_no_more_in_a_long_list) {
    assert_true(cost_of(set_one_again_without_its_handle, smooth_delays, 50000).work_per_call < 32);
}

/* An event loop looks at the front, which is far off, and then sets nearer timers and fires them.
 */
TEST(the_wheel_takes_timers_before_a_front_that_was_read) {
    enum { FAR = 20000, ROUNDS = 500 };
    for (uint32_t spread = 1; spread < 10000000; spread *= 200)
        for (uint32_t near = 1; near < 1000; near *= 8) {
            timing_wheel_list *wheel = timing_wheel_create();
            rng random = {near};
            list_record record = {0, 0}, front = {0, 0};
            for (; record.id < FAR; record.id++) {
                record.key = 60000000 + rng_below(&random, spread);
                timing_wheel_insert(wheel, &record);
            }
            double now = 0;
            size_t sent_down = 0;
            meter.work = 0, meter.on = true;
            for (int round = 0; round < ROUNDS; round++) {
                const uint64_t cursor = wheel->cursor;
                assert_true(timing_wheel_front(wheel, &front));
                sent_down += wheel->cursor != cursor ? FAR : 0;
                for (uint32_t i = 0; i < near; i++, record.id++) {
                    record.key = now + 1 + rng_below(&random, 1000);
                    timing_wheel_insert(wheel, &record);
                }
                for (uint32_t i = 0; i < near; i++, now = front.key)
                    assert_true(timing_wheel_pop_front(wheel, &front) && front.key >= now);
            }
            meter.on = false;
            assert_true(timing_wheel_is_sound(wheel));
            assert_in_range((meter.work + sent_down) / ROUNDS / near, 0, 64 + near / 2);
            timing_wheel_destroy(wheel);
        }
}

TEST(the_wheel_seldom_turns_back_from_a_crowd_in_its_lowest_digit) {
    timing_wheel_list *wheel = timing_wheel_create();
    list_record record = {255, 0}, front;
    for (; record.id < 20000; record.id++)
        timing_wheel_insert(wheel, &record);
    size_t turned_back = 0;
    for (int round = 0; round < 200; round++) {
        assert_true(timing_wheel_front(wheel, &front));
        for (int i = 0; i < 20; i++)
            timing_wheel_insert(wheel, &(list_record){100 + i, record.id++});
        turned_back += wheel->cursor < 255;
        for (int i = 0; i < 20; i++)
            assert_true(timing_wheel_pop_front(wheel, &front) && front.key == 100 + i);
    }
    assert_in_range(turned_back, 0, 2);
    timing_wheel_destroy(wheel);
}

static void reserve(pair *lists, uint32_t n) {
    meter.on = true;
    assert_true(ladder_reserve(lists->ladder, n));
    meter.on = false;
    meter.peak_bytes = 0;
}

static void reserved_and_growing(pair *lists, uint32_t n) {
    reserve(lists, n);
    bursts(lists, n);
}

static void reserved_hold(pair *lists, uint32_t n) {
    reserve(lists, n);
    hold(lists, n);
}

static void reserved_timers(pair *lists, uint32_t n) {
    reserve(lists, n);
    timers(lists, n);
}

TEST(a_reserved_list_is_bounded_with_no_more_memory) {
    static const pattern uses[] = {reserved_and_growing, reserved_hold, reserved_timers};
    for (size_t use = 0; use < COUNT(uses); use++)
        for (size_t kind = 0; kind < COUNT(key_kinds); kind++) {
            cost spent = cost_of(uses[use], key_kinds[kind].next, 10000);
            if (spent.work_per_call > 64 || spent.peak_bytes > 0)
                fail_msg("%s keys, pattern %zu: %.1f units of work in a call, %zu bytes",
                         key_kinds[kind].name, use, spent.work_per_call, spent.peak_bytes);
        }
}

static void hold_past_the_last_turn(pair *lists, uint32_t n) {
    lists->heap->turn = UINT32_MAX - 2 * n;
    hold(lists, n);
    assert_true(lists->heap->turn < 5 * n);
}

TEST(the_heap_keeps_ties_in_order_when_its_turns_run_out) {
    cost_of(hold_past_the_last_turn, whole_delays, 500);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(filling_and_draining_is_bounded),
        cmocka_unit_test(holding_is_bounded),
        cmocka_unit_test(growing_between_pops_is_bounded),
        cmocka_unit_test(looking_at_a_crowd_of_equal_keys_is_bounded),
        cmocka_unit_test(cancelling_is_bounded),
        cmocka_unit_test(smooth_keys_cost_no_more_in_a_long_list),
        cmocka_unit_test(a_million_records_take_at_most_32_bytes_each),
        cmocka_unit_test(a_long_list_that_cancels_takes_at_most_60_bytes_for_each_record),
        cmocka_unit_test(a_short_list_is_small),
        cmocka_unit_test(no_call_is_slow_in_a_long_list),
        cmocka_unit_test(cancel_without_a_handle_costs_no_more_in_a_long_list),
        cmocka_unit_test(the_wheel_takes_timers_before_a_front_that_was_read),
        cmocka_unit_test(the_wheel_seldom_turns_back_from_a_crowd_in_its_lowest_digit),
        cmocka_unit_test(a_reserved_list_is_bounded_with_no_more_memory),
        cmocka_unit_test(the_heap_keeps_ties_in_order_when_its_turns_run_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
