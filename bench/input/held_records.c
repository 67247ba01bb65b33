/* The list is kept in three parts:
 *
 *     pushed at the front | settled: known to be in order | pushed at the back
 *
 * The outer parts are plain sequences. The middle is a heap for each end, so an insert need not
 * find its place. Settling checks the outer parts and moves them in, each record at most once. */
#include "input/held_records.h"

#include <string.h>

#include "base/rng.h"
#include "module/loop.h"

enum { ARITY = 4 }; /* of the heaps: fewer levels, so fewer cache misses */

/* Sorted by key and then rank, settled records are in the list's order. */
typedef struct {
    double key;
    int32_t rank; /* the record's number, negated if it was pushed at the front */
    uint32_t record;
} entry;

typedef struct {
    GArray *pushed; /* of record numbers, the outermost last */
    guint inner;    /* how many of those have left through the other end */
    GArray *heap;   /* of entry, some of which have left; the back's is NULL until it is needed */
} side;

struct held_records {
    GArray *operations;
    side sides[2];
    size_t settled;
    GArray *left;      /* of bool, by record number: it was settled, and has left */
    GHashTable *by_id; /* record numbers */
    GHashTable *keys;  /* how many records have each */
};

G_STATIC_ASSERT(sizeof(void *) >= sizeof(uint64_t)); /* ids and keys are stored as pointers */

/* Mixes every bit: ids may be addresses, and whole keys differ only in their high bits. */
static guint hash_bits(const void *bits) {
    return (guint)rng_next(&(rng){(uintptr_t)bits});
}

static trace_op *adding_op(const held_records *held, uint32_t record) {
    return &g_array_index(held->operations, trace_op, record);
}

static void *key_bits(double key) {
    void *bits = NULL;
    if (key != 0) /* -0 equals 0 */
        memcpy(&bits, &key, sizeof key);
    return bits;
}

held_records *held_new(GArray *operations) {
    held_records *held = g_new0(held_records, 1);
    held->operations = operations;
    for (int end = 0; end < 2; end++)
        held->sides[end].pushed = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    held->sides[HELD_FRONT].heap = g_array_new(FALSE, FALSE, sizeof(entry));
    held->left = g_array_new(FALSE, TRUE, sizeof(bool));
    held->by_id = g_hash_table_new(hash_bits, NULL);
    held->keys = g_hash_table_new(hash_bits, NULL);
    return held;
}

void held_free(held_records *held) {
    for (int end = 0; end < 2; end++) {
        g_array_unref(held->sides[end].pushed);
        g_clear_pointer(&held->sides[end].heap, g_array_unref);
    }
    g_array_unref(held->left);
    g_hash_table_unref(held->by_id);
    g_hash_table_unref(held->keys);
    g_free(held);
}

size_t held_size(const held_records *held) {
    return g_hash_table_size(held->by_id);
}

bool held_find(const held_records *held, uint64_t id, uint32_t *record) {
    void *value = NULL;
    bool found = g_hash_table_lookup_extended(held->by_id, GSIZE_TO_POINTER(id), NULL, &value);
    *record = GPOINTER_TO_UINT(value);
    return found;
}

size_t held_count_key(const held_records *held, double key) {
    return GPOINTER_TO_SIZE(g_hash_table_lookup(held->keys, key_bits(key)));
}

static void set_key_count(held_records *held, double key, size_t count) {
    if (count)
        g_hash_table_insert(held->keys, key_bits(key), GSIZE_TO_POINTER(count));
    else
        g_hash_table_remove(held->keys, key_bits(key));
}

static void index_record(held_records *held, uint32_t record) {
    double key = adding_op(held, record)->key;
    set_key_count(held, key, held_count_key(held, key) + 1);
    g_hash_table_insert(held->by_id, GSIZE_TO_POINTER(adding_op(held, record)->id),
                        GUINT_TO_POINTER(record));
}

static void unindex_record(held_records *held, uint32_t record) {
    double key = adding_op(held, record)->key;
    set_key_count(held, key, held_count_key(held, key) - 1);
    g_hash_table_remove(held->by_id, GSIZE_TO_POINTER(adding_op(held, record)->id));
}

void held_swap_ids(held_records *held, uint32_t first, uint32_t second) {
    trace_op *a = adding_op(held, first), *b = adding_op(held, second);
    const uint64_t id = a->id;
    a->id = b->id;
    b->id = id;
    g_hash_table_insert(held->by_id, GSIZE_TO_POINTER(a->id), GUINT_TO_POINTER(first));
    g_hash_table_insert(held->by_id, GSIZE_TO_POINTER(b->id), GUINT_TO_POINTER(second));
}

static bool nearer(held_end end, entry a, entry b) {
    return (a.key != b.key ? a.key < b.key : a.rank < b.rank) == (end == HELD_FRONT);
}

static void heap_add(GArray *heap, held_end end, entry item) {
    size_t hole = heap->len;
    entry *entries = (entry *)g_array_append_val(heap, item)->data;
    for (; hole > 0 && nearer(end, item, entries[(hole - 1) / ARITY]); hole = (hole - 1) / ARITY)
        entries[hole] = entries[(hole - 1) / ARITY];
    entries[hole] = item;
}

static void heap_drop_top(GArray *heap, held_end end) {
    entry *entries = (entry *)heap->data;
    size_t count = heap->len - 1, hole = 0;
    for (size_t first = 1; first < count; first = ARITY * hole + 1) {
        size_t child = first;
        for (size_t other = first + 1; other < MIN(first + ARITY, count); other++)
            child = nearer(end, entries[other], entries[child]) ? other : child;
        if (!nearer(end, entries[child], entries[count]))
            break;
        entries[hole] = entries[child];
        hole = child;
    }
    entries[hole] = entries[count];
    g_array_set_size(heap, (guint)count);
}

static uint32_t settled_end(held_records *held, held_end end) {
    GArray *heap = held->sides[end].heap;
    if (end == HELD_BACK && !heap) {
        const GArray *all = held->sides[HELD_FRONT].heap;
        heap = held->sides[end].heap = g_array_new(FALSE, FALSE, sizeof(entry));
        for (guint i = 0; i < all->len; i++)
            heap_add(heap, end, g_array_index(all, entry, i));
    }
    while (g_array_index(held->left, bool, g_array_index(heap, entry, 0).record))
        heap_drop_top(heap, end);
    return g_array_index(heap, entry, 0).record;
}

static void settle_one(held_records *held, uint32_t record) {
    const trace_op *op = adding_op(held, record);
    entry item = {op->key, (op->kind == TRACE_PUSH_FRONT ? -1 : 1) * (int32_t)record, record};
    for (held_end end = HELD_FRONT; end <= HELD_BACK; end++)
        if (held->sides[end].heap)
            heap_add(held->sides[end].heap, end, item);
    if (held->left->len <= record)
        g_array_set_size(held->left, record + 1);
    held->settled++;
}

static bool has_pushed(const side *outer) {
    return outer->inner < outer->pushed->len;
}

void held_push(held_records *held, held_end end, uint32_t record) {
    g_array_append_val(held->sides[end].pushed, record);
    index_record(held, record);
}

uint32_t held_peek(held_records *held, held_end end) {
    const side *own = &held->sides[end], *other = &held->sides[!end];
    if (has_pushed(own))
        return g_array_index(own->pushed, uint32_t, own->pushed->len - 1);
    return held->settled ? settled_end(held, end)
                         : g_array_index(other->pushed, uint32_t, other->inner);
}

void held_pop(held_records *held, held_end end) {
    side *own = &held->sides[end];
    uint32_t record = held_peek(held, end);
    if (has_pushed(own)) {
        g_array_set_size(own->pushed, own->pushed->len - 1);
    } else if (held->settled) {
        held_cancel(held, record);
        return;
    } else {
        held->sides[!end].inner++;
    }
    unindex_record(held, record);
}

bool held_settle(held_records *held, uint32_t pair[2]) {
    for (held_end end = HELD_FRONT; end <= HELD_BACK; end++)
        for (side *outer = &held->sides[end]; has_pushed(outer); outer->inner++) {
            pair[end] = g_array_index(outer->pushed, uint32_t, outer->inner);
            pair[!end] = held->settled ? settled_end(held, end) : pair[end];
            if (adding_op(held, pair[1])->key < adding_op(held, pair[0])->key)
                return false;
            settle_one(held, pair[end]);
        }
    return true;
}

void held_insert(held_records *held, uint32_t record) {
    index_record(held, record);
    settle_one(held, record);
}

void held_cancel(held_records *held, uint32_t record) {
    g_array_index(held->left, bool, record) = true;
    held->settled--;
    unindex_record(held, record);
}
