/* ring: a circular buffer. The records lie in order in one array and wrap round its end.
 *
 *     rows  [ d | e |   |   |   | a | b | c ]
 *                     ^tail       ^head
 *
 * `head` and `tail` only count steps; a mask turns them into offsets, so the capacity is a power
 * of two and the size is their difference, even after they overflow.
 *
 *   push or pop at either end, at   O(1), amortised over doubling
 *   insert, cancel                  binary search by key, then the shorter side moves: O(n)
 *
 * Cancel finds the record by key and id. Memory is given back only by destroy.
 */
#ifndef LISTBENCH_RING_H
#define LISTBENCH_RING_H

#include "list.h"

#define ring_ABOUT "circular buffer; ordered insert moves the shorter side"
#define ring_GROUPS (LIST_QUEUE | LIST_ENDS | LIST_ORDERED | LIST_CANCEL | LIST_WALK)
#define ring_TRAITS (LIST_SHOWS_ROWS | LIST_COUNTS_COMPARISONS | LIST_COUNTS_MOVES)

enum { ring_FIRST_CAPACITY = 4 };

typedef struct ring_list {
    list_record *rows;
    size_t head; /* the position of the front record */
    size_t mask; /* capacity - 1 */
    size_t tail; /* the position after the back record */
} ring_list;

static inline ring_list *ring_create(void) {
    ring_list *list = (ring_list *)list_alloc(1, sizeof *list);
    if (!list)
        return NULL;
    list->rows = (list_record *)list_alloc(ring_FIRST_CAPACITY, sizeof(list_record));
    if (!list->rows) {
        list_free(list);
        return NULL;
    }
    list->head = list->tail = 0;
    list->mask = ring_FIRST_CAPACITY - 1;
    return list;
}

static inline void ring_destroy(ring_list *list) {
    list_free(list->rows);
    list_free(list);
}

static inline size_t ring_size(const ring_list *list) {
    return list->tail - list->head;
}

static inline list_record *ring_slot(const ring_list *list, size_t position) {
    return &list->rows[position & list->mask];
}

/* Doubles a full ring. The records that had wrapped go behind the others, in the new half. */
LIST_RARE bool ring_grow(ring_list *list) {
    size_t capacity = list->mask + 1;
    list_record *rows = (list_record *)list_realloc(list->rows, 2 * capacity, sizeof *rows);
    if (!rows)
        return false;
    list_count_moves(capacity);
    list->head &= list->mask;
    list_move(rows + capacity, rows, list->head);
    list->rows = rows;
    list->tail = list->head + capacity;
    list->mask = 2 * capacity - 1;
    return true;
}

static inline bool ring_make_room(ring_list *list) {
    return ring_size(list) <= list->mask || ring_grow(list);
}

static inline list_handle ring_push_back(ring_list *list, const list_record *record) {
    if (!ring_make_room(list))
        return LIST_FAILED;
    list_copy(ring_slot(list, list->tail++), record);
    return LIST_ADDED;
}

static inline list_handle ring_push_front(ring_list *list, const list_record *record) {
    if (!ring_make_room(list))
        return LIST_FAILED;
    list_copy(ring_slot(list, --list->head), record);
    return LIST_ADDED;
}

static inline bool ring_pop_front(ring_list *list, list_record *out) {
    if (list->head == list->tail)
        return false;
    list_copy(out, ring_slot(list, list->head++));
    return true;
}

static inline bool ring_pop_back(ring_list *list, list_record *out) {
    if (list->head == list->tail)
        return false;
    list_copy(out, ring_slot(list, --list->tail));
    return true;
}

static inline bool ring_at(const ring_list *list, size_t index, list_record *out) {
    if (index >= ring_size(list))
        return false;
    list_copy(out, ring_slot(list, list->head + index));
    return true;
}

static inline bool ring_front(ring_list *list, list_record *out) {
    return ring_at(list, 0, out);
}

static inline void ring_visit(const ring_list *list, list_visitor visitor, void *context) {
    for (size_t position = list->head; position != list->tail; position++)
        visitor(ring_slot(list, position), context);
}

/* How many records have a key of at most `key`. Halving without a branch beats guessing one. */
static inline size_t ring_count_up_to(const ring_list *list, double key) {
    size_t first = 0;
    for (size_t span = ring_size(list) + 1; span > 1; span -= span / 2) {
        size_t middle = first + span / 2;
        first = list_less(key, ring_slot(list, list->head + middle - 1)->key) ? first : middle;
    }
    return first;
}

/* Moves the `count` records from position `first` on, one row towards the front. */
static inline void ring_shift_down(ring_list *list, size_t first, size_t count) {
    while (count > 0) {
        size_t offset = first & list->mask;
        size_t run = offset == 0 ? 1 : list->mask + 1 - offset; /* as far as nothing wraps */
        run = run < count ? run : count;
        list_move(ring_slot(list, first - 1), &list->rows[offset], run);
        first += run;
        count -= run;
    }
}

/* Moves the `count` records before position `end`, one row towards the back. */
static inline void ring_shift_up(ring_list *list, size_t end, size_t count) {
    while (count > 0) {
        size_t offset = end & list->mask;
        size_t run = offset == 0 ? 1 : offset;
        run = run < count ? run : count;
        end -= run;
        list_move(ring_slot(list, end + 1), ring_slot(list, end), run);
        count -= run;
    }
}

static inline list_handle ring_insert(ring_list *list, const list_record *record) {
    if (!ring_make_room(list))
        return LIST_FAILED;
    size_t before = ring_count_up_to(list, record->key);
    size_t after = ring_size(list) - before;
    if (before < after)
        ring_shift_down(list, list->head--, before);
    else
        ring_shift_up(list, list->tail++, after);
    list_copy(ring_slot(list, list->head + before), record);
    return LIST_ADDED;
}

static inline void ring_cancel(ring_list *list, double key, uint64_t id, list_handle handle) {
    (void)handle;
    size_t before = ring_count_up_to(list, key) - 1;
    while (ring_slot(list, list->head + before)->id != id)
        before--;
    size_t position = list->head + before;
    size_t after = ring_size(list) - before - 1;
    if (before < after) {
        ring_shift_up(list, position, before);
        list->head++;
    } else {
        ring_shift_down(list, position + 1, after);
        list->tail--;
    }
}

static inline list_layout ring_layout(const ring_list *list) {
    list_layout layout = {list->mask + 1, 0, 0, 0, 0};
    if (list->head != list->tail) {
        layout.head = (list->head & list->mask) + 1;
        layout.tail = ((list->tail - 1) & list->mask) + 1;
    }
    return layout;
}

static inline list_row ring_row(const ring_list *list, size_t row) {
    list_row shown = {&list->rows[row - 1], 0, 0};
    return shown;
}

#endif
