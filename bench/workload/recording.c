#include "workload/recording.h"

#include "list.h"

input_shape recording_shape(const input_order *order, size_t untimed, size_t items,
                            size_t cancellable) {
    return (input_shape){.lists = 1,
                         .additions = untimed,
                         .operations = untimed + 2 * order->steps,
                         .work_bytes =
                             (order->n + 1) * sizeof(recording_entry) + items * sizeof(uint32_t),
                         .scratch_bytes = (cancellable + 1) * sizeof(list_handle)};
}

recording recording_start(const loop_input *in, size_t items, size_t cancellable) {
    recording_entry *heap = in->work;
    return (recording){.next = in->operations,
                       .end = in->operations + in->operation_count,
                       .cancellable = (uint32_t)cancellable,
                       .heap = heap,
                       .place = memset(heap + in->n + 1, 0, items * sizeof(uint32_t))};
}

static void write_down(recording *list, trace_op_kind kind, recording_entry entry) {
    const uint32_t slot = entry.item < list->cancellable ? entry.item + 1 : 0;
    if (!recording_is_full(list))
        *list->next++ = (trace_op){entry.key, entry.id, slot, (uint16_t)kind,
                                   kind == TRACE_POP_FRONT ? TRACE_MAYBE_TIED : TRACE_UNTIED};
}

static bool before(recording_entry a, recording_entry b) {
    return (a.key < b.key) | ((a.key == b.key) & (a.turn < b.turn));
}

static void put(recording *list, size_t place, recording_entry entry) {
    list->heap[place] = entry;
    list->place[entry.item] = (uint32_t)place;
}

static void sift_up(recording *list, size_t hole, recording_entry entry) {
    for (; hole > 1 && before(entry, list->heap[hole / 2]); hole /= 2)
        put(list, hole, list->heap[hole / 2]);
    put(list, hole, entry);
}

/* The hole sinks to a leaf, and the last entry rises from there. */
static recording_entry take(recording *list, size_t hole) {
    const recording_entry taken = list->heap[hole], last = list->heap[list->held--];
    if (hole <= list->held) {
        for (size_t child = 2 * hole; child <= list->held; hole = child, child *= 2) {
            child += child < list->held && before(list->heap[child + 1], list->heap[child]);
            put(list, hole, list->heap[child]);
        }
        sift_up(list, hole, last);
    }
    list->place[taken.item] = 0;
    return taken;
}

static void add(recording *list, uint32_t item, double key, uint32_t id) {
    const recording_entry entry = {key, list->inserts++, id, item};
    sift_up(list, ++list->held, entry);
    write_down(list, TRACE_INSERT, entry);
}

void recording_insert(recording *list, uint32_t item, double key) {
    add(list, item, key, list->inserts);
}

/* If only its first half would be written, that is a cancel. */
void recording_reschedule(recording *list, uint32_t item, double key) {
    const recording_entry moved = take(list, list->place[item]);
    write_down(list, list->end - list->next > 1 ? TRACE_RESCHEDULE : TRACE_CANCEL, moved);
    add(list, item, key, moved.id);
}

void recording_cancel(recording *list, uint32_t item) {
    write_down(list, TRACE_CANCEL, take(list, list->place[item]));
}

uint32_t recording_pop(recording *list) {
    const recording_entry first = take(list, 1);
    write_down(list, TRACE_POP_FRONT, first);
    list->now = first.key;
    return first.item;
}
