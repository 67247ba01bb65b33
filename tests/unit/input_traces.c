/* What the trace reader works out, held against a plain array. */
#include <float.h>
#include <inttypes.h>
#include <math.h>

#include "base/paths.h"
#include "base/rng.h"
#include "input/recorder.h"
#include "list.h"
#include "support/text_file.h"
#include "support/unit.h"

enum { STEPS = 300 };

typedef struct {
    trace_op held[STEPS], done[STEPS];
    size_t size, count, peak, inserts, ties;
    GString *text;
} story;

static bool in_order(const story *it) {
    for (size_t i = 1; i < it->size; i++)
        if (it->held[i].key < it->held[i - 1].key)
            return false;
    return true;
}

/* Few keys, so that ties are common. A push mostly keeps the order. */
static trace_op add_one(story *it, trace_op_kind kind, rng *random) {
    trace_op op = {.key = rng_below(random, 6), .id = rng_next(random)};
    size_t at = kind == TRACE_PUSH_BACK ? it->size : 0;
    if (kind == TRACE_INSERT) {
        while (at < it->size && it->held[at].key <= op.key)
            at++;
        it->inserts++;
        it->ties += at > 0 && it->held[at - 1].key == op.key;
    } else if (it->size && rng_below(random, 8)) {
        op.key = at ? MAX(op.key, it->held[at - 1].key) : MIN(op.key, it->held[0].key);
    }
    memmove(it->held + at + 1, it->held + at, (it->size++ - at) * sizeof op);
    it->held[at] = op;
    it->peak = MAX(it->peak, it->size);
    g_string_append_printf(it->text, "%s,%g,%" PRIu64 "\n", TRACE_OP_NAMES[kind], op.key, op.id);
    return op;
}

static trace_op take_one(story *it, trace_op_kind kind, rng *random) {
    size_t at = kind == TRACE_POP_BACK ? it->size - 1 : 0;
    if (kind == TRACE_CANCEL)
        at = rng_below(random, (uint32_t)it->size);
    trace_op op = it->held[at];
    if (kind != TRACE_FRONT)
        memmove(it->held + at, it->held + at + 1, (--it->size - at) * sizeof op);
    g_string_append(it->text, TRACE_OP_NAMES[kind]);
    g_string_append_printf(it->text, kind == TRACE_CANCEL ? ",,%" PRIu64 "\n" : "\n", op.id);
    return op;
}

static void tell(story *it, rng *random) {
    it->text = g_string_new("op,key,id\n");
    while (it->count < STEPS) {
        trace_op_kind kind = rng_below(random, TRACE_OP_KINDS);
        if (((kind == TRACE_INSERT || kind == TRACE_CANCEL) && !in_order(it)) ||
            (kind > TRACE_INSERT && it->size == 0))
            continue;
        it->done[it->count] = (kind <= TRACE_INSERT ? add_one : take_one)(it, kind, random);
        it->done[it->count++].kind = kind;
    }
}

static void compare(const trace *read, const story *it) {
    uint64_t owners[STEPS] = {0};
    assert_int_equal(read->count, it->count);
    assert_int_equal(read->peak, it->peak);
    assert_true(read->slots <= it->peak + 1);
    assert_near(read->tie_share * (double)it->inserts, (double)it->ties, 1e-9);
    for (size_t i = 0; i < it->count; i++) {
        const trace_op *op = &read->operations[i];
        assert_true(op->kind == it->done[i].kind && op->key == it->done[i].key);
        assert_int_equal(op->id, it->done[i].id);
        assert_true(op->slot < read->slots);
        if (op->kind <= TRACE_INSERT)
            owners[op->slot] = op->id;
        if (op->kind == TRACE_CANCEL)
            assert_true(op->slot && owners[op->slot] == op->id);
    }
}

TEST(random_traces_agree_with_an_array) {
    int disordered = 0;
    for (uint64_t seed = 0; seed < 1000; seed++) {
        rng random = rng_stream(seed, 0);
        story it = {0};
        tell(&it, &random);
        g_autoptr(GError) error = NULL;
        g_autoptr(trace) read = trace_read(text_file(it.text->str), &error);
        if (!read)
            fail_msg("seed %" PRIu64 ": %s", seed, error->message);
        compare(read, &it);

        g_string_append(it.text, "insert,3,0\n");
        g_autoptr(trace) longer = trace_read(text_file(it.text->str), NULL);
        assert_int_equal(longer != NULL, in_order(&it));
        disordered += !longer;
        g_string_free(it.text, TRUE);
    }
    assert_in_range(disordered, 100, 900);
}

TEST(the_summary_counts_timed_operations) {
    g_autoptr(trace) it = trace_read(text_file("op,key,id\npush_back,0,1\ninsert,0,2\nstart,,\n"
                                               "insert,-0,3\ninsert,inf,4\ncancel,,1\nfront,,2\n"),
                                     NULL);
    assert_non_null(it);
    const size_t mix[TRACE_OP_KINDS] = {[TRACE_INSERT] = 2, [TRACE_FRONT] = 1, [TRACE_CANCEL] = 1};
    assert_memory_equal(it->mix, mix, sizeof mix);
    assert_int_equal(it->untimed, 2);
    assert_int_equal(it->peak, 4);
    assert_int_equal(it->slots, 2);
    assert_int_equal(it->groups, LIST_QUEUE | LIST_ORDERED | LIST_CANCEL);
    assert_true(it->tie_share == 0.5);
}

TEST(recorded_keys_come_back_exactly) {
    enum { COUNT = 20000 };
    static double keys[COUNT] = {0.0,     -0.0,     0.1,        1e15,         -1e15,
                                 0x1p53,  0x1p63,   0x1p53 + 2, 1e17 - 16,    DBL_MAX,
                                 DBL_MIN, INFINITY, -INFINITY,  DBL_TRUE_MIN, 1e22};
    rng random = {1};
    for (size_t i = 15; i < COUNT; i++)
        do
            memcpy(&keys[i], &(uint64_t){rng_next(&random)}, sizeof keys[i]);
        while (isnan(keys[i]));
    g_autofree char *path = scratch_path(NULL, "trace.csv");
    recorder *out = recorder_open(path, NULL);
    assert_non_null(out);
    for (size_t i = 0; i < COUNT; i++)
        assert_true(recorder_add(out, TRACE_PUSH_FRONT, keys[i], UINT64_MAX - i));
    assert_true(recorder_finish(out, NULL));
    recorder_close(out, true);

    g_autoptr(trace) it = trace_read(path, NULL);
    assert_non_null(it);
    assert_int_equal(it->count, COUNT);
    for (size_t i = 0; i < COUNT; i++) {
        assert_memory_equal(&it->operations[i].key, &keys[i], sizeof keys[i]);
        assert_int_equal(it->operations[i].id, UINT64_MAX - i);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_traces_agree_with_an_array),
        cmocka_unit_test(the_summary_counts_timed_operations),
        cmocka_unit_test(recorded_keys_come_back_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
