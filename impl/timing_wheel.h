/* timing_wheel: a hierarchical timing wheel (G. Varghese and T. Lauck, "Hashed and hierarchical
 * timing wheels", 1987), for time that is counted in whole ticks.
 *
 * A tick is read as digits, and there is a wheel for each digit, like the hands of a clock. A
 * record waits, unsorted, on the wheel of the highest digit in which its tick differs from the
 * cursor's. With decimal digits and the cursor at 340:
 *
 *     due        341 - 344 - 347                  sorted: all the ticks below the horizon, 350
 *     units      (empty)
 *     tens       slot 5: 358 - 351     slot 9: 390
 *     hundreds   slot 4: 471 - 402 - 471
 *
 * When nothing is due, the cursor jumps to the first slot in use, which a bitmap finds. If that
 * slot has few records they are sorted and become due; otherwise they go down to lower wheels. So a
 * timer that is cancelled in good time is never compared with another. Equal ticks always share a
 * chain, in the order they came, so ties are stable.
 *
 *   insert, reschedule   amortised O(1)
 *   cancel, try_cancel   O(1)
 *   front, pop_front     amortised O(1): a record goes down each wheel once
 *   each                 O(peak size)
 *
 * A key may be below the cursor, as when a timer is set after a look at the front. It is then
 * sorted in from the front of the due chain. Once such searches have cost as much as it would to
 * send the records down the wheels again, the cursor is turned back. That makes such an insert
 * amortised O(sqrt n) at worst. One call may move a whole slot, which is O(n).
 *
 * Cancel uses the handle, which is the row, and the key. In a list too long for the cache it only
 * notes the row, and a batch of rows is unlinked at once, so that their cache misses overlap.
 *
 * An empty one takes 15 KiB, and each record 8 bytes of links. Memory is given back only by
 * destroy.
 */
#include "list.h"

#ifndef LISTBENCH_TIMING_WHEEL_H
#define LISTBENCH_TIMING_WHEEL_H

#define timing_wheel_ABOUT "hierarchical timing wheel (Varghese and Lauck 1987), for whole ticks"
#define timing_wheel_GROUPS                                                                        \
    (LIST_ORDERED | LIST_CANCEL | LIST_TRIES_CANCEL | LIST_RESERVES | LIST_RESCHEDULES | LIST_EACH)
#define timing_wheel_TRAITS                                                                        \
    (LIST_WHOLE_KEYS | LIST_COUNTS_COMPARISONS | LIST_COUNTS_MOVES | LIST_NOT_QUICK)

enum {
    timing_wheel_TICK_BITS = 54,
    timing_wheel_DIGIT_BITS = 8,
    timing_wheel_DIGITS = 1 << timing_wheel_DIGIT_BITS, /* the slots of one wheel */
    timing_wheel_WHEELS = (timing_wheel_TICK_BITS - 1) / timing_wheel_DIGIT_BITS + 1,
    timing_wheel_SLOTS = timing_wheel_WHEELS * timing_wheel_DIGITS,
    timing_wheel_FEW = 4, /* as many records as are worth sorting */
    timing_wheel_FIRST_CAPACITY = 4,
    timing_wheel_CACHED = 8192, /* a longer list gains by cancelling in batches */
    timing_wheel_BATCH = 32,
    /* Each chain is a circle through a row that has links but no record. The slots' rows come
     * first, lowest wheel first, then the row of the due chain, and then the records' rows. */
    timing_wheel_DUE = timing_wheel_SLOTS,
    timing_wheel_FIRST_ROW
};

#define timing_wheel_FREE UINT32_MAX /* the `previous` of a free row */

typedef struct timing_wheel_links {
    uint32_t next, previous;
} timing_wheel_links;

typedef struct timing_wheel_list {
    timing_wheel_links *links; /* by row */
    list_record *records;      /* by row - FIRST_ROW */
    uint64_t cursor;           /* no record on a wheel is earlier */
    uint64_t horizon;          /* the records below it are due, and no others */
    size_t size;
    size_t capacity;
    size_t free_row; /* the first in a chain by `next`; 0 ends it */
    /* A bit for each slot that may be in use, and one for each word of those that is not 0. Cancel
     * leaves them set, which spares it from working out the slot. */
    uint64_t marked_words;
    uint64_t marked[timing_wheel_SLOTS / 64];
    /* Rows that were cancelled and are still linked, on the wheels. The size leaves them out. */
    size_t batched;
    uint64_t earliest_batched; /* none of them has an earlier tick; at least the horizon */
    uint32_t batch[timing_wheel_BATCH];
    size_t sent_down[timing_wheel_WHEELS]; /* from the slot that the cursor is in, on each wheel */
    /* What searches below the cursor have cost since it was last turned back, less what that did.
     */
    ptrdiff_t debt;
} timing_wheel_list;

/* The places of the highest and the lowest bit that is set. There must be one. */
static inline unsigned timing_wheel_highest_bit(uint64_t bits) {
#if defined(__GNUC__)
    return 63 ^ (unsigned)__builtin_clzll(bits);
#else
    unsigned place = 0;
    while (bits >>= 1)
        place++;
    return place;
#endif
}

static inline unsigned timing_wheel_lowest_bit(uint64_t bits) {
#if defined(__GNUC__)
    return (unsigned)__builtin_ctzll(bits);
#else
    return timing_wheel_highest_bit(bits & (0 - bits));
#endif
}

/* The mask keeps a key that is out of range from naming a slot that does not exist. */
static inline uint64_t timing_wheel_tick(double key) {
    return (uint64_t)(int64_t)key & (((uint64_t)1 << timing_wheel_TICK_BITS) - 1);
}

static inline list_record *timing_wheel_record(const timing_wheel_list *list, size_t row) {
    return &list->records[row - timing_wheel_FIRST_ROW];
}

static inline uint64_t timing_wheel_tick_in(const timing_wheel_list *list, size_t row) {
    return timing_wheel_tick(timing_wheel_record(list, row)->key);
}

/* The slot in which `tick` waits while the cursor is at `cursor`. */
static inline size_t timing_wheel_slot(uint64_t tick, uint64_t cursor) {
    size_t wheel = timing_wheel_highest_bit((tick ^ cursor) | 1) / timing_wheel_DIGIT_BITS;
    return wheel * timing_wheel_DIGITS +
           (size_t)(tick >> wheel * timing_wheel_DIGIT_BITS) % timing_wheel_DIGITS;
}

static inline void timing_wheel_connect(timing_wheel_links *links, size_t first, size_t second) {
    links[first].next = (uint32_t)second;
    links[second].previous = (uint32_t)first;
}

static inline void timing_wheel_mark(timing_wheel_list *list, size_t slot) {
    list->marked[slot / 64] |= (uint64_t)1 << slot % 64;
    list->marked_words |= (uint64_t)1 << slot / 64;
}

static inline void timing_wheel_free_row(timing_wheel_list *list, size_t row) {
    list->links[row].next = (uint32_t)list->free_row;
    list->links[row].previous = timing_wheel_FREE;
    list->free_row = row;
}

static inline void timing_wheel_unlink(timing_wheel_list *list, size_t row) {
    timing_wheel_connect(list->links, list->links[row].previous, list->links[row].next);
    timing_wheel_free_row(list, row);
}

LIST_RARE void timing_wheel_unlink_batch(timing_wheel_list *list) {
    const timing_wheel_links *links = list->links;
    const size_t count = list->batched;
    for (size_t i = 0; i < count; i++) {
        list_prefetch(&links[links[list->batch[i]].previous]);
        list_prefetch(&links[links[list->batch[i]].next]);
    }
    for (size_t i = 0; i < count; i++)
        timing_wheel_unlink(list, list->batch[i]);
    list->batched = 0;
    list->earliest_batched = UINT64_MAX;
}

/* Puts a row at the back of the slot for its tick. */
static inline void timing_wheel_park(timing_wheel_list *list, size_t row, uint64_t tick) {
    timing_wheel_links *links = list->links;
    size_t slot = timing_wheel_slot(tick, list->cursor);
    timing_wheel_connect(links, links[slot].previous, row);
    timing_wheel_connect(links, row, slot);
    timing_wheel_mark(list, slot);
}

/* Moves the whole of one chain to the back of another. */
static inline void timing_wheel_splice(timing_wheel_links *links, size_t from, size_t to) {
    if (links[from].next == from)
        return;
    timing_wheel_connect(links, links[to].previous, links[from].next);
    timing_wheel_connect(links, links[from].previous, to);
    timing_wheel_connect(links, from, from);
}

/* Moves the records of a chain that come after `kept` onto the wheels, and returns their number.
 * None of them may belong where it is. */
static inline size_t timing_wheel_scatter(timing_wheel_list *list, size_t chain, size_t kept) {
    size_t row = list->links[kept].next, count = 0;
    timing_wheel_connect(list->links, kept, chain);
    for (; row != chain; count++) {
        size_t next = list->links[row].next;
        timing_wheel_park(list, row, timing_wheel_tick_in(list, row));
        row = next;
    }
    return count;
}

/* Turns the cursor back to `tick`. The wheels below the highest digit that changes all go into the
 * one slot that the cursor is leaving. */
static inline void timing_wheel_rewind(timing_wheel_list *list, uint64_t tick) {
    size_t left = timing_wheel_slot(list->cursor, tick);
    for (size_t slot = 0; slot < left - left % timing_wheel_DIGITS; slot++)
        timing_wheel_splice(list->links, slot, left);
    timing_wheel_mark(list, left);
    list->cursor = tick;
}

/* The due chain has grown too long to search. Its records from the cursor on go back on the wheels,
 * and their number is returned. */
static inline size_t timing_wheel_spill(timing_wheel_list *list) {
    size_t kept = list->links[timing_wheel_DUE].previous;
    while (kept != timing_wheel_DUE && timing_wheel_tick_in(list, kept) >= list->cursor)
        kept = list->links[kept].previous;
    list->horizon = list->cursor;
    return timing_wheel_scatter(list, timing_wheel_DUE, kept);
}

/* Puts a row in its place in the due chain, searching from the back. Returns false, and does
 * nothing, if that place lies more than a few records from the back. */
static inline bool timing_wheel_sort_in(timing_wheel_list *list, size_t row) {
    timing_wheel_links *links = list->links;
    const double key = timing_wheel_record(list, row)->key;
    size_t next = timing_wheel_DUE, previous = links[next].previous;
    for (size_t passed = 0;
         previous != timing_wheel_DUE && list_less(key, timing_wheel_record(list, previous)->key);
         passed++) {
        if (passed == timing_wheel_FEW)
            return false;
        next = previous;
        previous = links[previous].previous;
    }
    timing_wheel_connect(links, previous, row);
    timing_wheel_connect(links, row, next);
    return true;
}

/* Puts a row whose tick is below the cursor in its place, searching from the front. If that has
 * come to cost too much, it turns the cursor back instead, and returns false. */
static inline bool timing_wheel_sort_in_early(timing_wheel_list *list, size_t row) {
    timing_wheel_links *links = list->links;
    const double key = timing_wheel_record(list, row)->key;
    const size_t first = links[timing_wheel_DUE].next;
    size_t next = first, passed = 0;
    for (; next != timing_wheel_DUE && !list_less(key, timing_wheel_record(list, next)->key);
         passed++)
        next = links[next].next;
    if (passed > 2 * (size_t)timing_wheel_FEW) {
        const uint64_t earliest = timing_wheel_tick_in(list, first);
        const size_t wheel = timing_wheel_slot(earliest, list->cursor) / timing_wheel_DIGITS;
        /* Sending a record down costs about four steps of a search, and emptying a slot one. */
        list->debt += (ptrdiff_t)passed;
        if (list->debt > (ptrdiff_t)(4 * list->sent_down[wheel] + wheel * timing_wheel_DIGITS)) {
            list->debt = 0;
            timing_wheel_rewind(list, earliest);
            return false;
        }
    }
    timing_wheel_connect(links, links[next].previous, row);
    timing_wheel_connect(links, row, next);
    return true;
}

LIST_RARE void timing_wheel_make_due(timing_wheel_list *list, size_t row, uint64_t tick) {
    const bool is_early = tick < list->cursor;
    if (is_early ? timing_wheel_sort_in_early(list, row) : timing_wheel_sort_in(list, row))
        return;
    const size_t spilt = timing_wheel_spill(list);
    if (is_early)
        list->debt -= 4 * (ptrdiff_t)spilt;
    timing_wheel_park(list, row, tick);
}

static inline void timing_wheel_place(timing_wheel_list *list, size_t row, double key) {
    list_require_key(key);
    LIST_REQUIRE(key >= 0 && key <= 0x1p53 && (double)(int64_t)key >= key,
                 "a key must be a whole number from 0 to 2^53");
    const uint64_t tick = timing_wheel_tick(key);
    if (tick >= list->horizon)
        timing_wheel_park(list, row, tick);
    else
        timing_wheel_make_due(list, row, tick);
}

/* Makes the records of a slot the due chain, which is empty, if they are few. */
static inline bool timing_wheel_sort_if_few(timing_wheel_list *list, size_t slot) {
    timing_wheel_links *links = list->links;
    size_t rows[timing_wheel_FEW], count = 0;
    for (size_t row = links[slot].next; row != slot; row = links[row].next) {
        if (count == timing_wheel_FEW)
            return false;
        rows[count++] = row;
    }
    timing_wheel_connect(links, slot, slot);
    for (size_t i = 0; i < count; i++)
        timing_wheel_sort_in(list, rows[i]); /* among so few it cannot fail */
    return true;
}

/* Moves the cursor on until something is due. The list must have records, and none due. */
LIST_RARE void timing_wheel_advance(timing_wheel_list *list) {
    timing_wheel_links *links = list->links;
    for (;;) {
        size_t word = timing_wheel_lowest_bit(list->marked_words);
        size_t slot = 64 * word + timing_wheel_lowest_bit(list->marked[word]);
        list->marked[word] &= list->marked[word] - 1;
        list->marked_words &= list->marked_words - (list->marked[word] == 0);
        size_t first = links[slot].next;
        if (first == slot)
            continue;
        uint64_t width = (uint64_t)1 << slot / timing_wheel_DIGITS * timing_wheel_DIGIT_BITS;
        uint64_t start = timing_wheel_tick_in(list, first) & (0 - width);
        if (list->earliest_batched < start + width) { /* this slot may hold cancelled rows */
            timing_wheel_unlink_batch(list);
            timing_wheel_mark(list, slot);
            continue;
        }
        list->cursor = start;
        list->horizon = start + width;
        list->sent_down[slot / timing_wheel_DIGITS] = 0;
        if (first == links[slot].previous || width == 1) { /* already in order */
            timing_wheel_splice(links, slot, timing_wheel_DUE);
            return;
        }
        if (timing_wheel_sort_if_few(list, slot))
            return;
        list->sent_down[slot / timing_wheel_DIGITS] = timing_wheel_scatter(list, slot, slot);
    }
}

static inline timing_wheel_list *timing_wheel_create(void) {
    timing_wheel_list *list = (timing_wheel_list *)list_alloc(1, sizeof *list);
    if (!list)
        return NULL;
    memset(list, 0, sizeof *list);
    list->links = (timing_wheel_links *)list_alloc(timing_wheel_FIRST_ROW, sizeof *list->links);
    if (!list->links) {
        list_free(list);
        return NULL;
    }
    list->earliest_batched = UINT64_MAX;
    for (size_t chain = 0; chain < timing_wheel_FIRST_ROW; chain++)
        timing_wheel_connect(list->links, chain, chain);
    return list;
}

static inline void timing_wheel_destroy(timing_wheel_list *list) {
    list_free(list->links);
    list_free(list->records);
    list_free(list);
}

static inline size_t timing_wheel_size(const timing_wheel_list *list) {
    return list->size;
}

/* A long list gets rows for a batch as well. If the second array cannot grow, the first just keeps
 * its spare room. */
LIST_RARE bool timing_wheel_reserve(timing_wheel_list *list, size_t records) {
    if (records > UINT32_MAX / 2)
        return false;
    size_t capacity = records > timing_wheel_CACHED ? records + timing_wheel_BATCH : records;
    if (capacity <= list->capacity)
        return true;
    size_t rows = timing_wheel_FIRST_ROW + capacity;
    void *grown = list_realloc(list->links, rows, sizeof *list->links);
    if (!grown)
        return false;
    list->links = (timing_wheel_links *)grown;
    grown = list_realloc(list->records, capacity, sizeof *list->records);
    if (!grown)
        return false;
    list->records = (list_record *)grown;
    list_count_moves(list->size);
    while (rows-- > timing_wheel_FIRST_ROW + list->capacity)
        timing_wheel_free_row(list, rows);
    list->capacity = capacity;
    return true;
}

/* Finds a free row for a list that has none. */
LIST_RARE bool timing_wheel_make_room(timing_wheel_list *list) {
    if (list->batched > 0) {
        timing_wheel_unlink_batch(list);
        return true;
    }
    return timing_wheel_reserve(list,
                                list->size ? 2 * list->size : (size_t)timing_wheel_FIRST_CAPACITY);
}

LIST_OFTEN list_handle timing_wheel_insert(timing_wheel_list *list, const list_record *record) {
    if (!list->free_row && !timing_wheel_make_room(list))
        return LIST_FAILED;
    size_t row = list->free_row;
    list->free_row = list->links[row].next;
    list->size++;
    list_copy(timing_wheel_record(list, row), record);
    timing_wheel_place(list, row, list_rounded(record->key));
    return row;
}

static inline void timing_wheel_remove(timing_wheel_list *list, size_t row) {
    timing_wheel_unlink(list, row);
    list->size--;
}

static inline bool timing_wheel_front(timing_wheel_list *list, list_record *out) {
    if (list->size == 0)
        return false;
    if (list->links[timing_wheel_DUE].next == timing_wheel_DUE)
        timing_wheel_advance(list);
    list_copy(out, timing_wheel_record(list, list->links[timing_wheel_DUE].next));
    return true;
}

static inline bool timing_wheel_pop_front(timing_wheel_list *list, list_record *out) {
    if (!timing_wheel_front(list, out))
        return false;
    timing_wheel_remove(list, list->links[timing_wheel_DUE].next);
    return true;
}

static inline bool timing_wheel_is_linked(const timing_wheel_list *list, list_handle row) {
    return row - timing_wheel_FIRST_ROW < list->capacity &&
           list->links[row].previous != timing_wheel_FREE;
}

static inline bool timing_wheel_is_batched(const timing_wheel_list *list, list_handle row) {
    bool found = false;
    for (size_t i = 0; i < list->batched; i++)
        found |= list->batch[i] == row;
    return found;
}

/* The record that the handle names, or NULL if it has left. */
static inline const list_record *timing_wheel_find(const timing_wheel_list *list,
                                                   list_handle handle) {
    bool held = timing_wheel_is_linked(list, handle) && !timing_wheel_is_batched(list, handle);
    return held ? timing_wheel_record(list, (size_t)handle) : NULL;
}

LIST_OFTEN void timing_wheel_cancel(timing_wheel_list *list, double key, uint64_t id,
                                    list_handle handle) {
    LIST_REQUIRE(list_is_named(timing_wheel_find(list, handle), key, id), LIST_STALE_HANDLE);
    (void)id;
    const size_t row = (size_t)handle;
    const uint64_t tick = timing_wheel_tick(list_rounded(key));
    if (list->size <= timing_wheel_CACHED || tick < list->horizon) {
        timing_wheel_remove(list, row);
        return;
    }
    list_prefetch(&list->links[row]);
    list_prefetch(timing_wheel_record(list, row)); /* for the insert that next takes this row */
    list->size--;
    list->earliest_batched = tick < list->earliest_batched ? tick : list->earliest_batched;
    list->batch[list->batched++] = (uint32_t)row;
    if (list->batched == timing_wheel_BATCH)
        timing_wheel_unlink_batch(list);
}

static inline bool timing_wheel_try_cancel(timing_wheel_list *list, double key, uint64_t id,
                                           list_handle handle) {
    if (!list_has_id(timing_wheel_find(list, handle), id))
        return false;
    timing_wheel_cancel(list, key, id, handle);
    return true;
}

static inline list_handle timing_wheel_reschedule(timing_wheel_list *list, double key, uint64_t id,
                                                  list_handle handle, double new_key) {
    LIST_REQUIRE(list_is_named(timing_wheel_find(list, handle), key, id), LIST_STALE_HANDLE);
    (void)key, (void)id;
    const size_t row = (size_t)handle;
    timing_wheel_connect(list->links, list->links[row].previous, list->links[row].next);
    timing_wheel_record(list, row)->key = new_key;
    timing_wheel_place(list, row, list_rounded(new_key));
    return handle;
}

static inline void timing_wheel_each(const timing_wheel_list *list, list_each_visitor visitor,
                                     void *context) {
    for (size_t row = timing_wheel_FIRST_ROW; row < timing_wheel_FIRST_ROW + list->capacity; row++)
        if (timing_wheel_find(list, row))
            visitor(timing_wheel_record(list, row), row, context);
}

/* Whether a row may lie in `chain`, behind `previous`. */
static inline bool timing_wheel_belongs(const timing_wheel_list *list, size_t chain,
                                        size_t previous, size_t row) {
    uint64_t tick = timing_wheel_tick_in(list, row);
    if (chain == timing_wheel_DUE)
        return tick < list->horizon &&
               (previous == chain || timing_wheel_tick_in(list, previous) <= tick);
    return tick >= list->horizon && chain == timing_wheel_slot(tick, list->cursor) &&
           (list->marked[chain / 64] >> chain % 64 & list->marked_words >> chain / 64 & 1);
}

/* Whether every invariant holds, in O(capacity): each chain is linked both ways, the due chain is
 * sorted, every other record is in the marked slot for its tick, no cancelled row is due, and the
 * other rows are free. */
static inline bool timing_wheel_is_sound(const timing_wheel_list *list) {
    const timing_wheel_links *links = list->links;
    size_t held = 0, spare = 0;
    for (size_t chain = 0; chain < timing_wheel_FIRST_ROW; chain++) {
        size_t previous = chain;
        for (size_t row = links[chain].next; row != chain; previous = row, row = links[row].next)
            if (++held > list->capacity || !timing_wheel_is_linked(list, row) ||
                links[row].previous != previous ||
                !timing_wheel_belongs(list, chain, previous, row))
                return false;
        if (links[chain].previous != previous)
            return false;
    }
    for (size_t row = list->free_row; row; row = links[row].next)
        if (++spare > list->capacity || row - timing_wheel_FIRST_ROW >= list->capacity ||
            timing_wheel_is_linked(list, row))
            return false;
    for (size_t i = 0; i < list->batched; i++)
        if (!timing_wheel_is_linked(list, list->batch[i]) ||
            timing_wheel_tick_in(list, list->batch[i]) < list->earliest_batched)
            return false;
    return list->horizon <= list->earliest_batched && held == list->size + list->batched &&
           held + spare == list->capacity && list->cursor <= list->horizon;
}

#endif
