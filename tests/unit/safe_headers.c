/* The headers as a simulator meets them: late cancels, reserved memory, records that move between
 * lists, and the assertions and invariant walks of a debug build. */
#undef NDEBUG
#include "support/unit.h"

#include <math.h>
#include <signal.h>
#include <stdbool.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static size_t allocations, moves, comparisons;
static bool refusing;
static bool keeping; /* frees nothing, so that a stale handle may be read under the sanitizers */

static void *counted_realloc(void *block, size_t bytes) {
    allocations++;
    return refusing ? NULL : realloc(block, bytes);
}

static void free_unless_keeping(void *block) {
    static void *volatile kept;
    if (keeping)
        kept = block;
    else
        free(block);
    (void)kept;
}

#define LIST_MALLOC(bytes) counted_realloc(NULL, bytes)
#define LIST_REALLOC(block, bytes) counted_realloc(block, bytes)
#define LIST_FREE(block) free_unless_keeping(block)
#define LIST_ON_MOVE(count) ((void)(moves += (count)))
#define LIST_ON_COMPARE(count) ((void)(comparisons += (count)))
#define LIST_RECORD_BYTES 24

#include "calendar.h"
#include "circular_linked.h"
#include "dary_heap.h"
#include "doubly_las.h"
#include "index_linked.h"
#include "malloc_nodes.h"
#include "parallel_arrays.h"
#include "ring.h"
#include "shift_array.h"
#include "timer_table.h"
#include "timing_wheel.h"

/* A strategy's operations, on an untyped list. What it lacks is NULL. */
typedef struct strategy {
    const char *name;
    void *(*create)(void);
    void (*destroy)(void *);
    size_t (*size)(void *);
    list_handle (*insert)(void *, const list_record *);
    bool (*front)(void *, list_record *);
    bool (*pop_front)(void *, list_record *);
    void (*cancel)(void *, double, uint64_t, list_handle);
    bool (*try_cancel)(void *, double, uint64_t, list_handle);
    bool (*reserve)(void *, size_t);
    bool (*transfer)(void *, void *);
    void *(*create_sharing)(void *);
    bool (*is_sound)(void *);
} strategy;

/* clang-format off */
#define COMMON(N)                                                                                  \
    static void *N##_create_(void) { return N##_create(); }                                        \
    static void N##_destroy_(void *list) { N##_destroy(list); }                                    \
    static size_t N##_size_(void *list) { return N##_size(list); }                                 \
    static list_handle N##_insert_(void *list, const list_record *in) { return N##_insert(list, in); } \
    static bool N##_front_(void *list, list_record *out) { return N##_front(list, out); }          \
    static bool N##_pop_(void *list, list_record *out) { return N##_pop_front(list, out); }        \
    static void N##_cancel_(void *list, double key, uint64_t id, list_handle handle) {             \
        N##_cancel(list, key, id, handle); }                                                       \
    static bool N##_try_(void *list, double key, uint64_t id, list_handle handle) {                \
        return N##_try_cancel(list, key, id, handle); }
#define RESERVES(N) static bool N##_reserve_(void *list, size_t n) { return N##_reserve(list, n); }
#define RELINKS(N) static bool N##_transfer_(void *from, void *to) { return N##_transfer(from, to); }
#define WALKS(N) static bool N##_sound_(void *list) { return N##_is_sound(list); }
#define POOLED(N) COMMON(N) RESERVES(N) RELINKS(N)                                                 \
    static void *N##_sharing_(void *other) { return N##_create_sharing(other); }
#define ENTRY(N, ...) {#N, N##_create_, N##_destroy_, N##_size_, N##_insert_, N##_front_, N##_pop_, \
                       N##_cancel_, N##_try_, __VA_ARGS__}
#define POOLED_ENTRY(N) ENTRY(N, N##_reserve_, N##_transfer_, N##_sharing_, NULL)

COMMON(calendar) WALKS(calendar)
COMMON(circular_linked) RELINKS(circular_linked)
COMMON(dary_heap) RESERVES(dary_heap) WALKS(dary_heap)
COMMON(malloc_nodes) RELINKS(malloc_nodes)
COMMON(ring) RESERVES(ring)
COMMON(shift_array) RESERVES(shift_array)
COMMON(timer_table) RESERVES(timer_table) WALKS(timer_table)
COMMON(timing_wheel) RESERVES(timing_wheel) WALKS(timing_wheel)
POOLED(doubly_las) POOLED(index_linked) POOLED(parallel_arrays)

static const strategy STRATEGIES[] = {
    ENTRY(calendar, NULL, NULL, NULL, calendar_sound_),
    ENTRY(circular_linked, NULL, circular_linked_transfer_, NULL, NULL),
    ENTRY(dary_heap, dary_heap_reserve_, NULL, NULL, dary_heap_sound_),
    ENTRY(malloc_nodes, NULL, malloc_nodes_transfer_, NULL, NULL),
    ENTRY(ring, ring_reserve_, NULL, NULL, NULL),
    ENTRY(shift_array, shift_array_reserve_, NULL, NULL, NULL),
    ENTRY(timer_table, timer_table_reserve_, NULL, NULL, timer_table_sound_),
    ENTRY(timing_wheel, timing_wheel_reserve_, NULL, NULL, timing_wheel_sound_),
    POOLED_ENTRY(doubly_las), POOLED_ENTRY(index_linked), POOLED_ENTRY(parallel_arrays),
};
/* clang-format on */

#define STRATEGIES_END (STRATEGIES + sizeof STRATEGIES / sizeof *STRATEGIES)

static uint64_t random_state;

static uint64_t random_bits(unsigned count) {
    random_state = random_state * 6364136223846793005u + 1442695040888963407u;
    return count ? random_state >> (64 - count) : 0;
}

static list_record record_of(double key, uint64_t id) {
    list_record record = {key, id, {0}};
    memcpy(record.payload, &id, sizeof id);
    return record;
}

static list_handle add(const strategy *kind, void *list, double key, uint64_t id) {
    list_record record = record_of(key, id);
    list_handle handle = kind->insert(list, &record);
    assert_true(handle != LIST_FAILED);
    return handle;
}

/* A list beside a plain table of every timer that was ever set in it. A timer's id is its index. */
enum { MOST_TIMERS = 1500 };
typedef struct shadowed {
    const strategy *kind;
    void *list;
    struct timer {
        double key;
        list_handle handle;
        bool pending;
    } timers[MOST_TIMERS];
    size_t count, pending;
    double now;
} shadowed;

static shadowed *shadow(const strategy *kind, uint64_t seed) {
    static shadowed run;
    run = (shadowed){.kind = kind, .list = kind->create()};
    assert_non_null(run.list);
    random_state = seed;
    return &run;
}

static void read_front(shadowed *run, bool popping) {
    list_record out = {0};
    size_t first = run->count;
    for (size_t id = 0; id < run->count; id++)
        if (run->timers[id].pending &&
            (first == run->count || run->timers[id].key < run->timers[first].key))
            first = id;
    assert_int_equal((popping ? run->kind->pop_front : run->kind->front)(run->list, &out),
                     run->pending > 0);
    if (run->pending == 0)
        return;
    list_record expected = record_of(run->timers[first].key, first);
    if (out.id != first)
        fail_msg("%s gave record %zu, not %zu", run->kind->name, (size_t)out.id, first);
    assert_memory_equal(&out, &expected, sizeof out);
    run->now = out.key;
    run->timers[first].pending = !popping;
    run->pending -= popping;
}

/* Sets timers until `until` have been set, with at most `most` pending, and pops and cancels them.
 * Delays have up to `widest` bits. Many of the cancels come after the timer has left. */
static void churn(shadowed *run, size_t until, size_t most, unsigned widest) {
    const strategy *kind = run->kind;
    while (run->count < until) {
        uint64_t choice = random_bits(3);
        if (choice < 5 && run->pending < most) {
            double key = run->now + (double)random_bits((unsigned)random_bits(16) % (widest + 1));
            key = fmin(key, 0x1p53);
            run->timers[run->count] =
                (struct timer){key, add(kind, run->list, key, run->count), true};
            run->count++, run->pending++;
        } else if (choice == 5) {
            read_front(run, random_bits(2) > 0);
        } else if (run->count > 0) {
            size_t id = run->count - 1 - random_bits(random_bits(1) ? 4 : 11) % run->count;
            struct timer *timer = &run->timers[id];
            if (timer->pending && random_bits(1))
                kind->cancel(run->list, timer->key, id, timer->handle);
            else if (kind->try_cancel(run->list, timer->key, id, timer->handle) != timer->pending)
                fail_msg("%s: try_cancel of record %zu gave the wrong answer", kind->name, id);
            run->pending -= timer->pending;
            timer->pending = false;
        }
        assert_int_equal(kind->size(run->list), run->pending);
        assert_true(!kind->is_sound || kind->is_sound(run->list));
    }
}

static void drain_and_destroy(shadowed *run) {
    while (run->pending > 0)
        read_front(run, true);
    read_front(run, true);
    run->kind->destroy(run->list);
}

TEST(a_late_cancel_is_harmless) {
    static const unsigned widths[] = {0, 3, 14, 40};
    for (const strategy *kind = STRATEGIES; kind != STRATEGIES_END; kind++)
        for (unsigned i = 0; i < 8; i++) {
            shadowed *run = shadow(kind, i);
            assert_false(kind->try_cancel(run->list, 0, 0, LIST_FAILED));
            churn(run, 700, i < 4 ? 5 : 200, widths[i % 4]);
            drain_and_destroy(run);
        }
}

TEST(nothing_is_allocated_after_reserve) {
    for (const strategy *kind = STRATEGIES; kind != STRATEGIES_END; kind++)
        for (size_t before = 0; kind->reserve && before < 24; before++) {
            shadowed *run = shadow(kind, before);
            churn(run, before, 7, 4); /* leaves a ring wrapped, and a pool with freed rows */
            assert_true(kind->reserve(run->list, 0) && kind->reserve(run->list, 9 + before));
            assert_true(kind->reserve(run->list, 3));
            allocations = 0;
            churn(run, 150, 9 + before, 30);
            assert_int_equal(allocations, 0);
            churn(run, 300, 300, 30);
            drain_and_destroy(run);
        }
}

TEST(a_refused_reserve_changes_nothing) {
    for (const strategy *kind = STRATEGIES; kind != STRATEGIES_END; kind++) {
        if (!kind->reserve)
            continue;
        shadowed *run = shadow(kind, 1);
        churn(run, 50, 20, 4);
        refusing = true;
        bool reserved = kind->reserve(run->list, 1000) || kind->reserve(run->list, SIZE_MAX);
        refusing = false;
        assert_false(reserved);
        churn(run, 200, 100, 4);
        drain_and_destroy(run);
    }
}

TEST(reservations_in_one_pool_add_up) {
    for (const strategy *kind = STRATEGIES; kind != STRATEGIES_END; kind++) {
        if (!kind->create_sharing)
            continue;
        void *lists[3] = {kind->create()};
        lists[1] = kind->create_sharing(lists[0]), lists[2] = kind->create_sharing(lists[0]);
        for (uint64_t id = 0; id < 60; id++)
            add(kind, lists[0], 0, id);
        assert_true(kind->reserve(lists[1], 50) && kind->reserve(lists[2], 70));
        allocations = 0;
        assert_true(kind->reserve(lists[1], 50));
        for (uint64_t id = 0; id < 120; id++)
            add(kind, lists[id < 50 ? 1 : 2], 0, id);
        assert_int_equal(allocations, 0);
        for (size_t i = 0; i < 3; i++)
            kind->destroy(lists[i]);
    }
}

TEST(a_transferred_record_keeps_its_handle_and_has_left_its_old_list) {
    for (const strategy *kind = STRATEGIES; kind != STRATEGIES_END; kind++) {
        if (!kind->transfer)
            continue;
        void *from = kind->create();
        void *to = kind->create_sharing ? kind->create_sharing(from) : kind->create();
        list_handle handles[6];
        list_record out = {0};
        for (uint64_t id = 0; id < 6; id++)
            handles[id] = add(kind, from, 1, id);
        allocations = moves = 0;
        assert_false(kind->transfer(to, from));
        assert_true(kind->transfer(from, from)); /* 1 2 3 4 5 0 */
        for (int i = 0; i < 4; i++)
            assert_true(kind->transfer(from, to));
        assert_int_equal(allocations + moves, 0);
        for (uint64_t id = 1; id <= 4; id++)
            assert_false(kind->try_cancel(from, 1, id, handles[id]));
        assert_true(kind->try_cancel(to, 1, 2, handles[2]));
        assert_true(kind->pop_front(to, &out) && out.id == 1 && kind->size(to) == 2);
        kind->destroy(to);
        assert_false(kind->try_cancel(from, 1, 4, handles[4]));
        assert_true(kind->pop_front(from, &out) && out.id == 5);
        assert_true(kind->transfer(from, from) && kind->pop_front(from, &out) && out.id == 0);
        assert_false(kind->pop_front(from, &out));
        kind->destroy(from);
    }
}

/* Runs `slip` in a child, which must abort with `message`. */
static void assert_aborts(const strategy *kind, void (*slip)(const strategy *, void *),
                          const char *message) {
    int ends[2], status = 0;
    assert_int_equal(pipe(ends), 0);
    pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        dup2(ends[1], STDERR_FILENO);
        (void)signal(SIGSEGV, SIG_DFL); /* cmocka's handler would go on with the tests */
        keeping = true;
        slip(kind, kind->create());
        _exit(0);
    }
    close(ends[1]);
    assert_int_equal(waitpid(child, &status, 0), child);
    char said[2000] = "";
    bool told = read(ends[0], said, sizeof said - 1) > 0 && strstr(said, message);
    close(ends[0]);
    if (!WIFSIGNALED(status) || WTERMSIG(status) != SIGABRT || !told)
        fail_msg("%s did not abort with '%s': %s", kind->name, message, said);
}

static void insert_nan(const strategy *kind, void *list) {
    add(kind, list, NAN, 1);
}

static void cancel_after_pop(const strategy *kind, void *list) {
    list_record out;
    list_handle handle = add(kind, list, 0, 0);
    add(kind, list, 2, 2);
    kind->pop_front(list, &out);
    kind->cancel(list, 0, 0, handle);
}

static void cancel_twice_with_the_row_used_again(const strategy *kind, void *list) {
    list_handle handle = add(kind, list, 1, 1);
    kind->cancel(list, 1, 1, handle);
    for (uint64_t id = 2; id < 20; id++)
        add(kind, list, 1, id);
    kind->cancel(list, 1, 1, handle);
}

static void transfer_across_pools(const strategy *kind, void *list) {
    add(kind, list, 1, 1);
    kind->transfer(list, kind->create());
}

static void cancel_in_another_list_of_the_pool(const strategy *kind, void *list) {
    add(kind, list, 1, 1);
    kind->cancel(kind->create_sharing(list), 2, 2, add(kind, list, 2, 2));
}

TEST(a_debug_build_stops_at_a_slip) {
    for (const strategy *kind = STRATEGIES; kind != STRATEGIES_END; kind++) {
        assert_aborts(kind, insert_nan, "must not be NaN");
        assert_aborts(kind, cancel_after_pop, "use try_cancel");
        assert_aborts(kind, cancel_twice_with_the_row_used_again, "use try_cancel");
        if (kind->create_sharing) {
            assert_aborts(kind, transfer_across_pools, "do not share a pool");
            assert_aborts(kind, cancel_in_another_list_of_the_pool, "use try_cancel");
        }
    }
}

TEST(a_caller_may_cancel_by_the_handle_alone) {
    dary_heap_list *heap = dary_heap_create();
    list_record record = record_of(5, 7);
    assert_non_null(heap);
    dary_heap_cancel(heap, 0, 0, dary_heap_insert(heap, &record));
    assert_int_equal(dary_heap_size(heap), 0);
    dary_heap_destroy(heap);
}

static const strategy *named(const char *name) {
    for (const strategy *kind = STRATEGIES; kind != STRATEGIES_END; kind++)
        if (strcmp(kind->name, name) == 0)
            return kind;
    abort();
}

/* The walk must object while `field` is wrong, and no longer once it is put right. */
#define assert_noticed(run, field, wrong)                                                          \
    do {                                                                                           \
        __typeof__(field) right = (field);                                                         \
        (field) = (wrong);                                                                         \
        assert_false((run)->kind->is_sound((run)->list));                                          \
        (field) = right;                                                                           \
        assert_true((run)->kind->is_sound((run)->list));                                           \
    } while (0)

TEST(the_walks_notice_damage) {
    shadowed *run = shadow(named("dary_heap"), 1);
    churn(run, 100, 50, 20);
    read_front(run, false);
    dary_heap_list *heap = run->list;
    uint32_t root_row = (uint32_t)heap->nodes.tags[0];
    assert_noticed(run, heap->nodes.places[root_row], 1);
    assert_noticed(run, heap->nodes.ranks[heap->size], 0);
    assert_noticed(run, heap->rows[root_row].key, -1);
    assert_noticed(run, heap->free_row, root_row);
    drain_and_destroy(run);

    run = shadow(named("calendar"), 1);
    churn(run, 100, 50, 20);
    calendar_list *calendar = run->list;
    calendar_node *earliest = calendar_find_front(calendar);
    assert_noticed(run, calendar->today, calendar->today + 1);
    assert_noticed(run, calendar->size, calendar->size + 1);
    assert_noticed(run, earliest->previous, earliest);
    drain_and_destroy(run);

    run = shadow(named("timing_wheel"), 1);
    churn(run, 100, 50, 20);
    timing_wheel_list *wheel = run->list;
    assert_noticed(run, wheel->marked_words, 0);
    assert_noticed(run, wheel->horizon, UINT64_MAX);
    assert_noticed(run, wheel->cursor, wheel->cursor + ((uint64_t)1 << 40));
    assert_noticed(run, wheel->size, wheel->size + 1);
    drain_and_destroy(run);
}

/* Without reserve, the insert that finds the turns used up sorts the whole heap again. */
TEST(a_reserved_heap_has_no_long_operation_when_its_turns_run_out) {
    for (unsigned widest = 0; widest < 6; widest++) {
        shadowed *run = shadow(named("dary_heap"), widest);
        dary_heap_list *heap = run->list;
        assert_true(dary_heap_reserve(heap, 300));
        churn(run, 400, 300, widest);
        heap->turn = UINT32_MAX - 20;
        while (run->count < 900) {
            moves = 0;
            churn(run, run->count + 1, 299, widest);
            assert_true(moves < 250);
        }
        assert_int_equal(heap->turn, UINT32_MAX);
        churn(run, MOST_TIMERS, MOST_TIMERS, widest);
        drain_and_destroy(run);
    }
}

static void insert_a_fraction(const strategy *kind, void *list) {
    add(kind, list, 0.5, 1);
}

static void insert_past_the_last_tick(const strategy *kind, void *list) {
    add(kind, list, 0x1p53 + 2, 1);
}

TEST(a_wheel_takes_every_whole_key_in_any_order_and_no_other) {
    const strategy *kind = named("timing_wheel");
    assert_aborts(kind, insert_a_fraction, "whole number from 0 to 2^53");
    assert_aborts(kind, insert_past_the_last_tick, "whole number from 0 to 2^53");
    for (unsigned widest = 0; widest <= 52; widest += 4) {
        shadowed *run = shadow(kind, widest);
        run->timers[0] = (struct timer){0x1p53, add(kind, run->list, 0x1p53, 0), true};
        run->count = run->pending = 1;
        read_front(run, false);
        while (run->count < 600) { /* time jumps back and forth */
            run->now = (double)random_bits(widest);
            churn(run, run->count + 1 + random_bits(5), 300, widest < 40 ? widest : 40);
        }
        drain_and_destroy(run);
    }
}

/* A long wheel unlinks its cancelled rows in batches. A heap beside it gives the right answers. */
TEST(a_long_wheel_hides_the_records_that_wait_to_be_unlinked) {
    enum { SIZE = timing_wheel_CACHED + 100 };
    static struct {
        list_record record;
        list_handle in_wheel, in_heap;
    } timers[SIZE];
    for (unsigned bits = 2; bits < 30; bits += 9) {
        timing_wheel_list *wheel = timing_wheel_create();
        dary_heap_list *heap = dary_heap_create();
        assert_true(wheel && heap && timing_wheel_reserve(wheel, SIZE) &&
                    dary_heap_reserve(heap, SIZE));
        list_record fired = {0}, expected = {0};
        size_t most_batched = 0;
        allocations = 0;
        for (uint64_t step = 0; step < (uint64_t)6 * SIZE; step++) {
            size_t which = step < SIZE ? step : random_bits(30) % SIZE;
            if (step >= SIZE && random_bits(3) == 0) {
                assert_true(timing_wheel_pop_front(wheel, &fired) &&
                            dary_heap_pop_front(heap, &expected));
                assert_int_equal(fired.id, expected.id);
                which = fired.id % SIZE;
            } else if (step >= SIZE) {
                list_record old = timers[which].record;
                dary_heap_cancel(heap, old.key, old.id, timers[which].in_heap);
                assert_true(
                    timing_wheel_try_cancel(wheel, old.key, old.id, timers[which].in_wheel));
                assert_false(
                    timing_wheel_try_cancel(wheel, old.key, old.id, timers[which].in_wheel));
            }
            double from = random_bits(8) ? fired.key : 0; /* now and then, a key in the past */
            timers[which].record = record_of(from + (double)random_bits(bits), step * SIZE + which);
            timers[which].in_wheel = timing_wheel_insert(wheel, &timers[which].record);
            timers[which].in_heap = dary_heap_insert(heap, &timers[which].record);
            most_batched = wheel->batched > most_batched ? wheel->batched : most_batched;
            assert_true(step % 997 != 0 || timing_wheel_is_sound(wheel));
        }
        assert_true(allocations == 0 && most_batched > 1);
        while (dary_heap_pop_front(heap, &expected))
            assert_true(timing_wheel_pop_front(wheel, &fired) && fired.id == expected.id);
        assert_false(timing_wheel_pop_front(wheel, &fired));
        timing_wheel_destroy(wheel);
        dary_heap_destroy(heap);
    }
}

/* An event loop looks at the front to learn how long it may sleep, and then sets nearer timers. */
TEST(a_look_at_a_distant_front_does_not_make_a_wheel_sort) {
    enum { COUNT = 4000 };
    const strategy *kind = named("timing_wheel");
    void *list = kind->create();
    list_record out;
    add(kind, list, 0x1p50, 0);
    assert_true(kind->front(list, &out));
    comparisons = 0;
    for (uint64_t id = 1; id < COUNT; id++)
        add(kind, list, (double)random_bits(30), id);
    assert_true(comparisons < COUNT);
    kind->destroy(list);
}

/* The comparisons for each step of the hold model, with delays of up to `scale`, in a calendar
 * whose records start at `instants` moments, `apart` from each other. */
static size_t calendar_cost(size_t size, size_t instants, double apart, double scale) {
    const strategy *kind = named("calendar");
    calendar_list *list = kind->create();
    list_record out = {0};
    random_state = size;
    comparisons = 0;
    for (uint64_t id = 0; id < size; id++)
        add(kind, list, (double)(id % instants) * apart, id);
    for (size_t step = 0; step < 4 * size; step++) {
        double last = out.key;
        assert_true(calendar_pop_front(list, &out) && out.key >= last);
        add(kind, list, out.key + scale * 0x1p-40 * (double)random_bits(40), out.id);
    }
    assert_true(calendar_is_sound(list));
    calendar_destroy(list);
    return comparisons / (4 * size);
}

TEST(a_calendar_recovers_from_a_start_that_suggests_the_wrong_width) {
    enum { SIZE = 4096 };
    static const struct {
        size_t instants;
        double apart, scale;
    } starts[] = {
        {1, 0, 1},    {1, 0, 1e6},   {1, 0, 1e-9},     {2, 1e-9, 1},       {2, 1e9, 1},
        {40, 1, 1e5}, {40, 1, 1e-4}, {SIZE, 1e-12, 1}, {SIZE, 1e-12, 1e9},
    };
    for (size_t i = 0; i < sizeof starts / sizeof *starts; i++) {
        size_t cost = calendar_cost(SIZE, starts[i].instants, starts[i].apart, starts[i].scale);
        if (cost > 50) /* a width that is never put right costs hundreds */
            fail_msg("start %zu costs %zu comparisons a step", i, cost);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_late_cancel_is_harmless),
        cmocka_unit_test(nothing_is_allocated_after_reserve),
        cmocka_unit_test(a_refused_reserve_changes_nothing),
        cmocka_unit_test(reservations_in_one_pool_add_up),
        cmocka_unit_test(a_transferred_record_keeps_its_handle_and_has_left_its_old_list),
        cmocka_unit_test(a_debug_build_stops_at_a_slip),
        cmocka_unit_test(a_caller_may_cancel_by_the_handle_alone),
        cmocka_unit_test(the_walks_notice_damage),
        cmocka_unit_test(a_reserved_heap_has_no_long_operation_when_its_turns_run_out),
        cmocka_unit_test(a_wheel_takes_every_whole_key_in_any_order_and_no_other),
        cmocka_unit_test(a_long_wheel_hides_the_records_that_wait_to_be_unlinked),
        cmocka_unit_test(a_look_at_a_distant_front_does_not_make_a_wheel_sort),
        cmocka_unit_test(a_calendar_recovers_from_a_start_that_suggests_the_wrong_width),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
