/* A binary heap: see fault.h. */
#include <math.h>

#include "fault.h"

#define faulty_heap_GROUPS (LIST_ORDERED | LIST_CANCEL | LIST_TRIES_CANCEL)
#define faulty_heap_TRAITS (MORE_TRAITS) /* which may include further groups */

typedef struct {
    list_record record;
    uint64_t turn;
    bool cancelled;
} faulty_heap_entry;

typedef struct {
    faulty_heap_entry *rows;
    size_t used, cancelled, capacity;
    uint64_t turns;
} faulty_heap_list;

static inline faulty_heap_list *faulty_heap_create(void) {
    return zeroed(sizeof(faulty_heap_list));
}

static inline void faulty_heap_destroy(faulty_heap_list *list) {
    list_free(list->rows);
    list_free(list);
}

static inline size_t faulty_heap_size(const faulty_heap_list *list) {
    return list->used - list->cancelled;
}

static inline double faulty_heap_time(const faulty_heap_entry *entry) {
    double key = entry->record.key;
    return has(TIME_NARROWED) && key >= 0x1p32 && key < 0x1p33 ? key - 0x1p32 : key;
}

static inline bool faulty_heap_before(const faulty_heap_entry *a, const faulty_heap_entry *b) {
    if (faulty_heap_time(a) != faulty_heap_time(b))
        return faulty_heap_time(a) < faulty_heap_time(b);
    return has(TIES_REORDERED) ? a->record.id < b->record.id : a->turn < b->turn;
}

static inline void faulty_heap_sift_up(faulty_heap_entry *rows, size_t at) {
    faulty_heap_entry moving = rows[at];
    for (; at > 0 && faulty_heap_before(&moving, &rows[(at - 1) / 2]); at = (at - 1) / 2)
        rows[at] = rows[(at - 1) / 2];
    rows[at] = moving;
}

static inline void faulty_heap_remove(faulty_heap_list *list, size_t at) {
    faulty_heap_entry *rows = list->rows, moving = rows[--list->used];
    for (size_t child; (child = 2 * at + 1) < list->used; at = child) {
        child += child + 1 < list->used && faulty_heap_before(&rows[child + 1], &rows[child]);
        if (!faulty_heap_before(&rows[child], &moving))
            break;
        rows[at] = rows[child];
    }
    rows[at] = moving;
    if (at < list->used && !has(REMOVAL_ONLY_SIFTS_DOWN))
        faulty_heap_sift_up(rows, at);
}

static inline list_handle faulty_heap_insert(faulty_heap_list *list, const list_record *record) {
    if (list->used == list->capacity) {
        size_t capacity = list->capacity ? 2 * list->capacity : 4;
        faulty_heap_entry *rows = list_realloc(list->rows, capacity, sizeof *rows);
        if (!rows)
            return LIST_FAILED;
        list->rows = rows;
        list->capacity = capacity;
        if (has(TIES_ACROSS_A_RESIZE) && capacity > 256)
            list->turns = 0;
    }
    list->rows[list->used] = (faulty_heap_entry){*record, list->turns++, false};
    if (has(TIE_COUNTER_OF_20_BITS))
        list->turns %= 1u << 20;
    faulty_heap_sift_up(list->rows, list->used++);
    return LIST_ADDED;
}

static inline bool faulty_heap_first(faulty_heap_list *list, list_record *out) {
    for (; list->used && list->rows[0].cancelled; list->cancelled--)
        faulty_heap_remove(list, 0);
    if (!list->used || (has(INFINITY_MEANS_EMPTY) && list->rows[0].record.key == INFINITY))
        return false;
    *out = list->rows[0].record;
    return true;
}

static inline bool faulty_heap_front_is_tied(const faulty_heap_list *list) {
    return list->used > 1 && list->rows[1].record.key == list->rows[0].record.key;
}

static inline bool faulty_heap_front(faulty_heap_list *list, list_record *out) {
    bool found = faulty_heap_first(list, out);
    if (has(FRONT_GIVES_ANOTHER_TIE) && faulty_heap_front_is_tied(list))
        *out = list->rows[1].record;
    return found;
}

static inline bool faulty_heap_pop_front(faulty_heap_list *list, list_record *out) {
    bool found = faulty_heap_first(list, out);
    if (found)
        faulty_heap_remove(list, has(A_TIE_IS_DOUBLED) && faulty_heap_front_is_tied(list));
    if (has(RESERVE_FORGOTTEN_WHEN_EMPTY) && !list->used) {
        list_free(list->rows);
        *list = (faulty_heap_list){0};
    }
    return found;
}

static inline void faulty_heap_cancel(faulty_heap_list *list, double key, uint64_t id,
                                      list_handle handle) {
    (void)handle;
    faulty_heap_entry *entry = &list->rows[list->used - 1];
    while (entry->cancelled ||
           (has(CANCEL_IGNORES_ID) ? entry->record.key != key : entry->record.id != id))
        entry--;
    if (has(CANCELLED_PILE_UP)) {
        entry->cancelled = true;
        list->cancelled++;
    } else {
        faulty_heap_remove(list, (size_t)(entry - list->rows));
    }
}

static inline bool faulty_heap_try_cancel(faulty_heap_list *list, double key, uint64_t id,
                                          list_handle handle) {
    const size_t end = list->used + (has(TRY_CANCEL_SEES_OLD_ROWS) && list->used < list->capacity);
    for (size_t at = end; at-- > 0;) {
        const faulty_heap_entry *entry = &list->rows[at];
        if (has(TRY_CANCEL_IGNORES_ID) ? entry->record.key != key : entry->record.id != id)
            continue;
        if (at == list->used)
            return true;
        if (entry->cancelled)
            continue;
        if (!has(TRY_CANCEL_KEEPS_THE_RECORD))
            faulty_heap_cancel(list, key, entry->record.id, handle);
        return true;
    }
    return has(TRY_CANCEL_ALWAYS_TRUE);
}

static inline list_handle faulty_heap_reschedule(faulty_heap_list *list, double key, uint64_t id,
                                                 list_handle handle, double new_key) {
    (void)key;
    size_t at = 0;
    while (list->rows[at].record.id != id)
        at++;
    faulty_heap_entry moved = list->rows[at];
    faulty_heap_remove(list, at);
    moved.record.key = new_key;
    moved.turn = has(RESCHEDULE_KEEPS_ITS_TURN) ? moved.turn : list->turns++;
    list->rows[list->used] = moved;
    faulty_heap_sift_up(list->rows, list->used++);
    return handle;
}

static inline void faulty_heap_each(const faulty_heap_list *list, list_each_visitor visitor,
                                    void *context) {
    for (size_t at = has(EACH_SKIPS_THE_FRONT); at < list->used; at++)
        if (!list->rows[at].cancelled)
            visitor(&list->rows[has(EACH_REPEATS) ? at / 2 : at].record, !has(EACH_HAS_NO_HANDLES),
                    context);
}

static inline bool faulty_heap_reserve(faulty_heap_list *list, size_t records) {
    records -= has(RESERVE_ONE_SHORT) && records > 0;
    if (records <= list->capacity)
        return true;
    const size_t row_bytes = sizeof *list->rows;
    faulty_heap_entry *rows = has(RESERVE_OVERFLOWS) ? list_alloc(1, records * row_bytes)
                                                     : list_alloc(records, row_bytes);
    if (!rows)
        return has(RESERVE_HIDES_FAILURE);
    if (list->used && !has(RESERVE_LOSES_RECORDS))
        memcpy(rows, list->rows, list->used * row_bytes);
    else if (list->used)
        memset(rows, 0, list->used * row_bytes);
    list_free(list->rows);
    list->rows = rows;
    list->capacity = records;
    return true;
}
