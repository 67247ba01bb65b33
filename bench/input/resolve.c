#include "input/resolve.h"

#include "base/rng.h"
#include "list.h"

static bool cancels(const trace_op *op) {
    return op->kind == TRACE_CANCEL || op->kind == TRACE_RESCHEDULE;
}

static bool reads_a_tie(const trace *script) {
    for (const trace_op *op = script->operations; op < script->operations + script->count; op++)
        if (op->tied && !cancels(op))
            return true;
    return false;
}

/* In another order of ties, a record may still be held when the file uses its id again. A
 * reschedule keeps its record's id, so one that may have to take a stand-in becomes a cancel and an
 * insert. */
static void number_records(trace *script) {
    for (size_t i = 0; i < script->count; i++) {
        trace_op *op = &script->operations[i];
        if (op->kind == TRACE_RESCHEDULE && op->tied)
            op->kind = TRACE_CANCEL;
        op->id = !operation_adds(op->kind)                  ? script->operations[op->slot].id
                 : i > 0 && op[-1].kind == TRACE_RESCHEDULE ? op[-1].id
                                                            : 1 + i;
    }
}

static guint hash_key(const void *key) {
    const double value = *(const double *)key + 0.0; /* -0 equals 0 */
    return (guint)rng_next(&(rng){loop_fold(0, value, 0)});
}

/* Once one of several equal keys has been popped, it is not known which of them remain. That lasts
 * until the last record with that key has left. */
static void mark_ties(trace *script) {
    /* For each such key, the latest operation that removed an unknown one of its records. */
    g_autoptr(GHashTable) unknown = g_hash_table_new(hash_key, g_double_equal);
    for (trace_op *op = script->operations; op < script->operations + script->count; op++) {
        if (operation_adds(op->kind))
            continue;
        const bool others_are_held = op->tied;
        const trace_op *latest = g_hash_table_lookup(unknown, &op->key);
        op->tied =
            (latest && latest > &script->operations[op->slot]) || (others_are_held && !cancels(op));
        if (op->kind != TRACE_FRONT && !others_are_held)
            g_hash_table_remove(unknown, &op->key);
        else if (op->kind != TRACE_FRONT && op->tied)
            g_hash_table_insert(unknown, &op->key, op);
    }
}

/* Returns the number of the last tied cancel, or 0. */
static size_t mark_contested(trace *script) {
    g_autoptr(GHashTable) cancelled = g_hash_table_new(hash_key, g_double_equal);
    size_t last = 0;
    for (size_t number = script->count; number > 0; number--) {
        trace_op *op = &script->operations[number - 1];
        if (op->tied && cancels(op)) {
            g_hash_table_add(cancelled, &op->key);
            last = MAX(last, number);
        } else if (op->tied && op->kind != TRACE_FRONT &&
                   g_hash_table_contains(cancelled, &op->key)) {
            op->tied = TRACE_CONTESTED;
        }
    }
    return last;
}

/* Slots are used again, so that the handles take no more cache than a program's own would. The
 * record of a tied cancel or a contested pop may outlast it, and so keeps its slot. */
static void assign_slots(trace *script) {
    trace_op *const operations = script->operations, *const end = operations + script->count;
    g_autoptr(GArray) spare = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (const trace_op *op = operations; op < end; op++)
        if (cancels(op) || op->tied == TRACE_CONTESTED)
            operations[op->slot].slot = 1;
    script->slots = 1;
    for (trace_op *op = operations; op < end; op++) {
        if (cancels(op)) {
            op->slot = operations[op->slot].slot;
            if (!op->tied)
                g_array_append_val(spare, op->slot);
        } else if (!operation_adds(op->kind)) {
            op->slot = 0;
        } else if (op->slot && spare->len) {
            op->slot = g_array_index(spare, uint32_t, spare->len - 1);
            g_array_set_size(spare, spare->len - 1);
        } else if (op->slot) {
            op->slot = (uint32_t)script->slots++;
        }
    }
}

void trace_resolve(trace *script) {
    size_t castings = 0;
    if (script->file_ids) {
        mark_ties(script);
        number_records(script);
        castings = mark_contested(script);
    } else {
        script->barred_traits |= reads_a_tie(script) ? LIST_UNSTABLE_TIES : 0;
        for (size_t i = 0; i < script->count; i++)
            script->operations[i].tied = TRACE_UNTIED;
    }
    assign_slots(script);
    G_STATIC_ASSERT(sizeof(trace_casting) == sizeof(list_handle));
    script->slots += castings;
}
