/* timer_table: an event list for timers that are mostly cancelled. It sorts only the few that are
 * about to fire.
 *
 *     rows   [ 31 | free | 2.5 | 99 | 7 | 2.2 | free | 15 ]    in no order; a handle names a row
 *                           ^               ^
 *     heap   [ 2.2  2.5 ]                                      those up to the horizon, here 3
 *
 * Setting a later timer takes a free row, and cancelling it frees the row again. When the heap runs
 * out, one scan of the rows moves the horizon on, so that about one in 24 of them are within it.
 * A cancelled timer's place in the heap is passed over when its turn comes.
 *
 *   insert, reschedule   O(1) beyond the horizon, and otherwise O(log n)
 *   cancel, try_cancel   O(1), by the handle
 *   pop_front, front     amortised O(log n)
 *   each                 O(n)
 *
 * Handles are needed: LIST_ADDED will not do. Here n is the peak size. A scan takes O(n), reserved
 * or not, and so does an insert that grows the table. Removing never needs memory. Memory is given
 * back by destroy.
 */
#include "list.h"

#ifndef LISTBENCH_TIMER_TABLE_H
#define LISTBENCH_TIMER_TABLE_H

#define timer_table_ABOUT "unsorted table, with a heap of the timers that are about to fire"
#define timer_table_GROUPS                                                                         \
    (LIST_ORDERED | LIST_CANCEL | LIST_TRIES_CANCEL | LIST_RESERVES | LIST_RESCHEDULES | LIST_EACH)
#define timer_table_TRAITS (LIST_COUNTS_COMPARISONS | LIST_COUNTS_MOVES | LIST_NOT_QUICK)

enum {
    timer_table_FEW = 32, /* among so few rows, a scan finds just the earliest timer */
    timer_table_PICKS =
        47, /* the horizon is the second earliest of so many rows, or of a quarter */
    timer_table_FIRST_HANDLE = 2 /* that of row 0, after LIST_FAILED and LIST_ADDED */
};

/* The rank of a free row's key, which is after that of any number. */
#define timer_table_FREE INT64_MAX

typedef struct timer_table_row {
    list_record record; /* in a free row, the id is the next free row */
    uint64_t turn;      /* counts up as timers are set, and so orders equal keys; 0 in a free row */
} timer_table_row;

/* A timer as it was set. It is out of date if its row has another turn by now. */
typedef struct timer_table_entry {
    int64_t rank;
    uint64_t turn;
    size_t row;
} timer_table_entry;

typedef struct timer_table_list {
    timer_table_row *rows;
    size_t free_row; /* `used` if there is none */
    size_t used, capacity, size;
    uint64_t turn;
    int64_t horizon; /* a new timer with a lower rank joins the heap */
    timer_table_entry *heap;
    size_t entries;
} timer_table_list;

static inline size_t timer_table_size(const timer_table_list *list) {
    return list->size;
}

/* ==== The heap ==== */

static inline bool timer_table_before(timer_table_entry a, timer_table_entry b) {
    list_count_comparisons(1);
    return a.rank < b.rank + (a.turn < b.turn); /* `b` is no free row, so this cannot overflow */
}

/* The most entries that it may have beside so many rows. */
static inline size_t timer_table_most_entries(size_t rows) {
    return rows / 4 + 8;
}

static inline void timer_table_sift_up(timer_table_entry *heap, size_t hole,
                                       timer_table_entry entry) {
    for (; hole > 0 && timer_table_before(entry, heap[(hole - 1) / 2]); hole = (hole - 1) / 2) {
        heap[hole] = heap[(hole - 1) / 2];
        list_count_moves(1);
    }
    heap[hole] = entry;
}

/* The hole sinks to a leaf, and the last entry rises from there. */
static inline void timer_table_drop_first(timer_table_list *list) {
    timer_table_entry *const heap = list->heap;
    const size_t last = --list->entries;
    size_t hole = 0;
    for (size_t child = 1; child < last; hole = child, child = 2 * child + 1) {
        child += timer_table_before(heap[child + 1], heap[child]);
        heap[hole] = heap[child];
        list_count_moves(1);
    }
    timer_table_sift_up(heap, hole, heap[last]);
    list_prefetch(&list->rows[heap->row].turn);
}

/* A heap that grows too long is given up. The next scan then finds a nearer horizon. */
LIST_RARE void timer_table_push(timer_table_list *list, timer_table_entry entry) {
    if (list->entries < timer_table_most_entries(list->used)) {
        timer_table_sift_up(list->heap, list->entries++, entry);
    } else {
        list->entries = 0;
        list->horizon = INT64_MIN;
    }
}

/* ==== The horizon ==== */

static inline timer_table_entry timer_table_entry_of(const timer_table_list *list, size_t row) {
    const timer_table_entry entry = {list_rank(list->rows[row].record.key), list->rows[row].turn,
                                     row};
    return entry;
}

static inline timer_table_entry timer_table_earliest(const timer_table_list *list) {
    timer_table_entry earliest = {timer_table_FREE - 1, 0, 0};
    for (size_t row = 0; row < list->used; row++) {
        const timer_table_entry entry = timer_table_entry_of(list, row);
        const bool is_earlier = timer_table_before(entry, earliest);
        earliest.rank = is_earlier ? entry.rank : earliest.rank;
        earliest.turn = is_earlier ? entry.turn : earliest.turn;
        earliest.row = is_earlier ? row : earliest.row;
    }
    return earliest;
}

/* If most rows are free, this is after every timer. */
static inline timer_table_entry timer_table_pick_horizon(timer_table_list *list) {
    timer_table_entry first = {timer_table_FREE - 1, 0, 0}, second = first;
    uint64_t draw = ++list->turn;
    for (size_t pick = 0; pick < timer_table_PICKS && pick <= list->used / 4; pick++) {
        draw = (draw + 1) * 0xd1342543de82ef95u;
        const timer_table_entry entry =
            timer_table_entry_of(list, (size_t)((draw >> 32) * list->used >> 32));
        if (timer_table_before(entry, second)) {
            const bool is_first = timer_table_before(entry, first);
            second = is_first ? first : entry;
            first = is_first ? entry : first;
        }
    }
    return second;
}

/* Moves the horizon on, and fills the empty heap. A bad pick leaves it empty. */
LIST_RARE void timer_table_scan(timer_table_list *list) {
    if (list->used <= timer_table_FEW) {
        list->heap[list->entries++] = timer_table_earliest(list);
        list->horizon = list->heap->rank;
        return;
    }
    const timer_table_entry horizon = timer_table_pick_horizon(list);
    const timer_table_row *const rows = list->rows;
    list->horizon = horizon.rank;
    for (size_t row = 0; row < list->used && list->horizon != INT64_MIN;) {
        uint32_t within[256], *end = within; /* noted first, which needs no branch */
        for (const size_t stop = row + 256 < list->used ? row + 256 : list->used; row < stop;
             row++) {
            *end = (uint32_t)row;
            end += list_rank(rows[row].record.key) <= horizon.rank;
            list_count_comparisons(1);
        }
        for (const uint32_t *at = within; at != end && list->horizon != INT64_MIN; at++) {
            /* NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): all before `end` are set */
            const timer_table_entry entry = timer_table_entry_of(list, *at);
            if (!timer_table_before(horizon, entry))
                timer_table_push(list, entry);
        }
    }
}

/* The front record's row, in a list that has records. */
LIST_RARE size_t timer_table_front_row(timer_table_list *list) {
    for (;;) {
        if (list->entries == 0)
            timer_table_scan(list);
        else if (list->rows[list->heap->row].turn != list->heap->turn)
            timer_table_drop_first(list);
        else
            return list->heap->row;
    }
}

/* ==== The rows ==== */

/* Fewer than 2^32 of them. */
static inline bool timer_table_reserve(timer_table_list *list, size_t records) {
    if (records <= list->capacity)
        return true;
    void *heap = records < UINT32_MAX ? list_realloc(list->heap, timer_table_most_entries(records),
                                                     sizeof *list->heap)
                                      : NULL;
    if (!heap)
        return false;
    list->heap = (timer_table_entry *)heap;
    void *rows = list_realloc(list->rows, records, sizeof *list->rows);
    if (!rows)
        return false;
    list_count_moves(list->used + list->entries);
    list->rows = (timer_table_row *)rows;
    list->capacity = records;
    return true;
}

LIST_RARE bool timer_table_add_row(timer_table_list *list) {
    if (list->used == list->capacity && !timer_table_reserve(list, list->used + list->used / 4 + 4))
        return false;
    list->rows[list->used].record.id = list->used + 1;
    list->used++;
    return true;
}

static inline void timer_table_free_row(timer_table_list *list, size_t row) {
    const int64_t bits = timer_table_FREE;
    memcpy(&list->rows[row].record.key, &bits, sizeof bits);
    list->rows[row].record.id = list->free_row;
    list->rows[row].turn = 0;
    list->free_row = row;
    list->size--;
}

/* Gives a row's timer its turn, and its place in the heap if it needs one. */
static inline list_handle timer_table_set(timer_table_list *list, size_t row, double key) {
    const timer_table_entry entry = {list_rank(key), ++list->turn, row};
    list->rows[row].turn = entry.turn;
    list_count_comparisons(1);
    if (entry.rank < list->horizon)
        timer_table_push(list, entry);
    return (list_handle)row + timer_table_FIRST_HANDLE;
}

/* The record that a handle names, or NULL. */
static inline const list_record *timer_table_record_at(const timer_table_list *list,
                                                       list_handle handle) {
    const uint64_t row = handle - timer_table_FIRST_HANDLE;
    return row < list->used && list->rows[row].turn != 0 ? &list->rows[row].record : NULL;
}

/* ==== The operations ==== */

static inline timer_table_list *timer_table_create(void) {
    timer_table_list *list = (timer_table_list *)list_alloc(1, sizeof *list);
    if (list) {
        memset(list, 0, sizeof *list);
        list->horizon = INT64_MIN;
    }
    return list;
}

static inline void timer_table_destroy(timer_table_list *list) {
    list_free(list->heap);
    list_free(list->rows);
    list_free(list);
}

static inline list_handle timer_table_insert(timer_table_list *list, const list_record *record) {
    list_require_key(record->key);
    const size_t row = list->free_row;
    if (row == list->used && !timer_table_add_row(list))
        return LIST_FAILED;
    list->free_row = (size_t)list->rows[row].record.id;
    list_copy(&list->rows[row].record, record);
    list->size++;
    return timer_table_set(list, row, record->key);
}

static inline bool timer_table_front(timer_table_list *list, list_record *out) {
    if (list->size == 0)
        return false;
    list_copy(out, &list->rows[timer_table_front_row(list)].record);
    return true;
}

static inline bool timer_table_pop_front(timer_table_list *list, list_record *out) {
    if (!timer_table_front(list, out))
        return false;
    timer_table_free_row(list, list->heap->row);
    timer_table_drop_first(list);
    return true;
}

static inline void timer_table_cancel(timer_table_list *list, double key, uint64_t id,
                                      list_handle handle) {
    (void)key, (void)id;
    LIST_REQUIRE(list_is_named(timer_table_record_at(list, handle), key, id), LIST_STALE_HANDLE);
    timer_table_free_row(list, (size_t)handle - timer_table_FIRST_HANDLE);
}

static inline bool timer_table_try_cancel(timer_table_list *list, double key, uint64_t id,
                                          list_handle handle) {
    if (!list_has_id(timer_table_record_at(list, handle), id))
        return false;
    timer_table_cancel(list, key, id, handle);
    return true;
}

static inline list_handle timer_table_reschedule(timer_table_list *list, double key, uint64_t id,
                                                 list_handle handle, double new_key) {
    (void)key, (void)id;
    list_require_key(new_key);
    LIST_REQUIRE(list_is_named(timer_table_record_at(list, handle), key, id), LIST_STALE_HANDLE);
    const size_t row = (size_t)handle - timer_table_FIRST_HANDLE;
    list->rows[row].record.key = new_key;
    return timer_table_set(list, row, new_key);
}

static inline void timer_table_each(const timer_table_list *list, list_each_visitor visitor,
                                    void *context) {
    for (size_t row = 0; row < list->used; row++)
        if (list->rows[row].turn != 0)
            visitor(&list->rows[row].record, (list_handle)row + timer_table_FIRST_HANDLE, context);
}

/* Walks the whole list, in O(n), and says whether the heap is in order and has every timer before
 * the horizon, and whether every other row is free. */
static inline bool timer_table_is_sound(const timer_table_list *list) {
    size_t held = 0, within = 0, spare = 0;
    for (size_t row = 0; row < list->used; row++) {
        held += list->rows[row].turn != 0;
        within += timer_table_entry_of(list, row).rank < list->horizon;
    }
    for (size_t i = 0; i < list->entries; i++) {
        const timer_table_entry entry = list->heap[i];
        if (entry.row >= list->used || timer_table_before(entry, list->heap[(i - (i > 0)) / 2]))
            return false;
        const timer_table_entry now = timer_table_entry_of(list, entry.row);
        if (now.turn == entry.turn && now.rank != entry.rank)
            return false;
        within -= now.turn == entry.turn && entry.rank < list->horizon;
    }
    for (uint64_t row = list->free_row; row != list->used; row = list->rows[row].record.id)
        if (row > list->used || list->rows[row].turn != 0 || ++spare > list->used)
            return false;
    return within == 0 && held == list->size && held + spare == list->used;
}

#endif
