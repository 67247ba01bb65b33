/* Random operations on ladder, each judged against a plain sorted array, with the invariants walked
 * as it goes. event_lists.cmake builds this again with the portable paths, and both ways under the
 * sanitizers. */
#undef NDEBUG
#include "support/hostile_keys.h"
#include "support/unit.h"

static struct {
    rng random;
    uint32_t refused_in_100;
    size_t requests;
} memory;

static void *grudging_realloc(void *block, size_t bytes) {
    memory.requests++;
    return rng_below(&memory.random, 100) < memory.refused_in_100 ? NULL : realloc(block, bytes);
}

#define LIST_MALLOC(bytes) grudging_realloc(NULL, bytes)
#define LIST_REALLOC(block, bytes) grudging_realloc(block, bytes)
#define LIST_FREE(block) free(block)
#include "ladder.h"

enum { MOST_RECORDS = 4000, REMEMBERED = 64 };

typedef struct {
    double key;
    uint64_t id;
    list_handle handle;
} entry;

typedef struct {
    ladder_list *ladder;
    entry held[MOST_RECORDS]; /* the front is last */
    size_t size;
    entry gone[REMEMBERED]; /* a few that have left */
    uint64_t next_id;
    key_source source;
    double (*next_key)(key_source *);
    bool keeps_handles;
} trial;

static trial *start(size_t kind, uint64_t seed) {
    trial *run = calloc(1, sizeof *run);
    memory.refused_in_100 = 0;
    assert_non_null(run);
    run->ladder = ladder_create();
    assert_non_null(run->ladder);
    run->source.random = rng_stream(seed, kind);
    run->next_key = key_kinds[kind].next;
    run->keeps_handles = true;
    run->next_id = 1;
    return run;
}

static void hold(trial *run, entry added) {
    size_t place = run->size++;
    for (; place > 0 && run->held[place - 1].key <= added.key; place--)
        run->held[place] = run->held[place - 1];
    run->held[place] = added;
}

static void insert(trial *run) {
    list_record record = {.key = run->next_key(&run->source), .id = run->next_id++};
    run->source.step++;
    list_handle handle = ladder_insert(run->ladder, &record);
    if (handle == LIST_FAILED)
        assert_true(memory.refused_in_100 > 0);
    else
        hold(run, (entry){record.key, record.id, handle});
}

static void forget(trial *run, size_t place) {
    run->gone[rng_below(&run->source.random, REMEMBERED)] = run->held[place];
    memmove(run->held + place, run->held + place + 1, (--run->size - place) * sizeof(entry));
}

static void read_front(trial *run, bool take) {
    list_record got = {0};
    assert_true(take ? ladder_pop_front(run->ladder, &got) : ladder_front(run->ladder, &got));
    const entry *expected = &run->held[run->size - 1];
    assert_int_equal(got.id, expected->id);
    assert_memory_equal(&got.key, &expected->key, sizeof got.key);
    if (take) {
        run->source.now = isfinite(got.key) ? got.key : 0;
        forget(run, run->size - 1);
    }
}

static void cancel(trial *run) {
    rng *random = &run->source.random;
    size_t place = rng_below(random, (uint32_t)run->size);
    entry target = run->held[place], left = run->gone[rng_below(random, REMEMBERED)];
    if (!run->keeps_handles)
        target.handle = left.handle = LIST_ADDED;
    const uint32_t way = rng_below(random, 3);
    if (way == 0) {
        ladder_cancel(run->ladder, target.key, target.id, target.handle);
    } else if (way == 1) {
        assert_false(left.id > 0 && ladder_try_cancel(run->ladder, left.key, left.id, left.handle));
        assert_true(ladder_try_cancel(run->ladder, target.key, target.id, target.handle));
    } else {
        const double key = run->next_key(&run->source);
        const list_handle handle =
            ladder_reschedule(run->ladder, target.key, target.id, target.handle, key);
        assert_true(handle != LIST_FAILED || memory.refused_in_100 > 0);
        if (handle != LIST_FAILED) {
            memmove(run->held + place, run->held + place + 1,
                    (--run->size - place) * sizeof(entry));
            hold(run, (entry){key, target.id, handle});
        }
        return;
    }
    forget(run, place);
}

/* Moves to a size, and stays about there for twice as many removals. */
static void churn(trial *run, size_t size, uint32_t cancels_in_100) {
    rng *random = &run->source.random;
    for (size_t left = 3 * size + run->size + 100; left > 0; left--) {
        bool grows = run->size < size && rng_below(random, 8) > 0;
        if (grows || run->size == 0)
            insert(run);
        else if (rng_below(random, 100) < cancels_in_100)
            cancel(run);
        else
            read_front(run, rng_below(random, 8) > 0);
        assert_int_equal(ladder_size(run->ladder), run->size);
        if (left % (size / 4 + 1) == 0)
            assert_true(ladder_is_sound(run->ladder));
    }
}

/* Sizes of every order up to `most`, first with no cancels and then with any share of them. */
static void wander(trial *run, size_t most) {
    static const uint32_t cancels_in_100[] = {0, 5, 50, 90, 90, 100};
    rng *random = &run->source.random;
    for (int phase = 0; phase < 8; phase++) {
        size_t size = phase % 4 == 1 ? most : 1 + (most - 1) / (1 + rng_below(random, 12));
        churn(run, size, phase < 3 ? 0 : cancels_in_100[rng_below(random, COUNT(cancels_in_100))]);
    }
}

static void finish(trial *run) {
    while (run->size > 0)
        read_front(run, true);
    list_record none;
    assert_false(ladder_pop_front(run->ladder, &none));
    assert_true(ladder_is_sound(run->ladder));
    ladder_destroy(run->ladder);
    free(run);
}

/* Runs `use` for each kind of keys at a few sizes. LADDER_SEED gives other operations. */
static void for_all_keys(void (*use)(trial *, size_t most)) {
    static const size_t sizes[] = {20, 70, 400};
    const char *seed = getenv("LADDER_SEED");
    for (size_t kind = 0; kind < COUNT(key_kinds); kind++)
        for (size_t size = 0; size < COUNT(sizes); size++) {
            trial *run = start(kind, size + 16 * (seed ? strtoull(seed, NULL, 10) : 0));
            use(run, sizes[size]);
            finish(run);
        }
}

TEST(records_leave_in_order) {
    for_all_keys(wander);
}

static void wander_without_handles(trial *run, size_t most) {
    run->keeps_handles = false;
    wander(run, most);
}

TEST(cancel_needs_no_handle) {
    for_all_keys(wander_without_handles);
}

static void wander_short_of_memory(trial *run, size_t most) {
    memory.refused_in_100 = 30;
    churn(run, most, 0);
    memory.refused_in_100 = 0;
    churn(run, most, 0);
    memory.refused_in_100 = 100;
    assert_false(ladder_reserve(run->ladder, 2 * most));
    churn(run, most / 2, 30);
    memory.refused_in_100 = 60;
    wander(run, most);
    memory.refused_in_100 = 100;
}

TEST(removals_succeed_when_memory_is_refused) {
    for_all_keys(wander_short_of_memory);
}

static void wander_within_reserve(trial *run, size_t most) {
    assert_true(ladder_reserve(run->ladder, most));
    memory.requests = 0;
    wander(run, most);
    assert_int_equal(memory.requests, 0);
}

TEST(a_reserved_list_allocates_nothing) {
    for_all_keys(wander_within_reserve);
}

static void outgrow_reserve_and_return(trial *run, size_t most) {
    churn(run, most / 4, 0);
    assert_true(ladder_reserve(run->ladder, most));
    churn(run, 7 * most, run->next_id % 2 ? 0 : 50);
    while (run->size > most)
        read_front(run, true);
    memory.requests = 0;
    wander(run, most);
    assert_int_equal(memory.requests, 0);
}

TEST(a_reserve_holds_again_after_it_was_outgrown) {
    for_all_keys(outgrow_reserve_and_return);
}

/* Long enough for each size of block, and for equal keys to fill many buckets. */
TEST(a_long_list_keeps_its_order_and_its_reserve) {
    for (size_t kind = 0; kind < COUNT(key_kinds); kind++) {
        if (key_kinds[kind].next != smooth_delays && key_kinds[kind].next != two_values)
            continue;
        trial *run = start(kind, 0);
        churn(run, 1000, 20);
        assert_true(ladder_reserve(run->ladder, 1000));
        churn(run, 4000, 20);
        while (run->size > 1000)
            read_front(run, true);
        memory.requests = 0;
        churn(run, 1000, 90);
        assert_int_equal(memory.requests, 0);
        assert_true(ladder_reserve(run->ladder, 20000));
        churn(run, 2000, 50);
        finish(run);
    }
}

TEST(an_impossible_reserve_is_refused) {
    trial *run = start(0, 0);
    assert_false(ladder_reserve(run->ladder, SIZE_MAX));
    wander(run, 50);
    finish(run);
}

TEST(damage_is_seen) {
    trial *run = start(0, 0);
    churn(run, 200, 0);
    read_front(run, false);
    ladder_list *ladder = run->ladder;
    ladder_entry *const later = ladder->buckets[ladder->count - 1].vacant;
    ladder_entry *const damaged = later ? later - 1 : ladder->head;
    const double key = damaged->key;
    damaged->key = INFINITY;
    assert_false(ladder_is_sound(ladder));
    damaged->key = key;
    ladder->removed++;
    assert_false(ladder_is_sound(ladder));
    ladder->removed--;
    ladder->blocks++;
    assert_false(ladder_is_sound(ladder));
    ladder->blocks--;
    finish(run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(records_leave_in_order),
        cmocka_unit_test(cancel_needs_no_handle),
        cmocka_unit_test(removals_succeed_when_memory_is_refused),
        cmocka_unit_test(a_reserved_list_allocates_nothing),
        cmocka_unit_test(a_reserve_holds_again_after_it_was_outgrown),
        cmocka_unit_test(a_long_list_keeps_its_order_and_its_reserve),
        cmocka_unit_test(an_impossible_reserve_is_refused),
        cmocka_unit_test(damage_is_seen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
