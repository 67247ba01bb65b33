/* A circular buffer: see fault.h. */
#include "fault.h"

#define faulty_ring_GROUPS LIST_QUEUE
#define faulty_ring_TRAITS LIST_SHOWS_ROWS

typedef struct {
    list_record *rows;
    size_t capacity, popped, pushed;
} faulty_ring_list;

static inline faulty_ring_list *faulty_ring_create(void) {
    faulty_ring_list *list = zeroed(sizeof *list);
    if (!list)
        return NULL;
    list->capacity = 4;
    list->rows = list_alloc(list->capacity, sizeof(list_record));
    if (list->rows)
        return list;
    if (!has(LEAK_WHEN_CREATE_FAILS))
        list_free(list);
    return NULL;
}

static inline void faulty_ring_destroy(faulty_ring_list *list) {
    list_free(list->rows);
    list_free(list);
}

static inline size_t faulty_ring_size(const faulty_ring_list *list) {
    size_t size = list->pushed - list->popped;
    size_t head = list->popped % list->capacity, tail = list->pushed % list->capacity;
    if (has(LENGTH_ONCE_WRAPPED) && tail < head)
        return head - tail;
    return has(NARROW_SIZE) ? (uint16_t)size : size;
}

static inline bool faulty_ring_resize(faulty_ring_list *list, size_t capacity) {
    size_t old = list->capacity;
    if (has(CAPACITY_RAISED_TOO_SOON))
        list->capacity = capacity;
    list_record *rows =
        has(FULL_AT_EIGHT) && capacity > 8 ? NULL : list_alloc(capacity, sizeof *rows);
    if (!rows)
        return false;
    for (size_t at = list->popped; at != list->pushed; at++)
        rows[at % (has(GROWTH_WHILE_WRAPPED) ? old : capacity)] = list->rows[at % old];
    list_free(list->rows);
    list->rows = rows;
    list->capacity = capacity;
    return true;
}

static inline list_handle faulty_ring_push_back(faulty_ring_list *list, const list_record *record) {
    if (list->pushed - list->popped == list->capacity &&
        !faulty_ring_resize(list, 2 * list->capacity))
        return LIST_FAILED;
    size_t bytes = has(PAYLOAD_DROPPED) ? 16 : sizeof *record;
    if (has(LAST_BYTE_OF_LARGE_RECORDS))
        bytes = bytes > UINT8_MAX ? UINT8_MAX : bytes;
    memcpy(&list->rows[list->pushed++ % list->capacity], record, bytes);
    if (has(NARROW_COUNTERS))
        list->pushed = (uint16_t)list->pushed;
    return LIST_ADDED;
}

static inline bool faulty_ring_front(faulty_ring_list *list, list_record *out) {
    if (list->popped == list->pushed && !has(READS_PAST_THE_END))
        return false;
    *out = list->rows[list->popped % list->capacity];
    return true;
}

static inline bool faulty_ring_pop_front(faulty_ring_list *list, list_record *out) {
    if (has(POP_FAILS_WITHOUT_MEMORY) && list->capacity > 4 &&
        list->pushed - list->popped <= list->capacity / 4 &&
        !faulty_ring_resize(list, list->capacity / 2))
        return false;
    if (!faulty_ring_front(list, out))
        return false;
    list->popped++;
    return true;
}

static inline list_layout faulty_ring_layout(const faulty_ring_list *list) {
    list_layout layout = {.rows = list->capacity};
    if (list->popped != list->pushed) {
        layout.head = has(SHOWS_A_STALE_HEAD) ? 1 : list->popped % list->capacity + 1;
        layout.tail = (list->pushed - 1) % list->capacity + 1;
    }
    return layout;
}

static inline list_row faulty_ring_row(const faulty_ring_list *list, size_t row) {
    return (list_row){.record = &list->rows[row - 1]};
}
