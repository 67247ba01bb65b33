/* The list that says which answer is right. It runs in every round, so it has to be fast, and it
 * shares no code with a strategy. One list is used either by its ends or in order, never both.
 *
 * By its ends it is a circular buffer. In order it is a radix heap (Ahuja, Mehlhorn, Orlin and
 * Tarjan 1990). A key's bits make a whole number, its rank, of eleven digits in base 64. An entry
 * lies in the bucket for the first digit in which its rank differs from `floor`, so every entry of
 * a bucket comes before those of later buckets. To find the earliest, the first bucket's least rank
 * becomes the floor, and its entries are dealt out again. Equal keys always share a bucket, and
 * buckets are queues, so ties keep their order. A key below the floor waits in a binary heap.
 * Buckets take much room, so only the first few lists have them, and the rest use that heap alone.
 */
#ifndef LISTBENCH_ORACLE_H
#define LISTBENCH_ORACLE_H

#include "list.h"

#define oracle_GROUPS (LIST_QUEUE | LIST_ENDS | LIST_ORDERED | LIST_CANCEL | LIST_WALK)
#define LOOP_IN_ORACLE 1

enum { oracle_DIGIT_BITS = 6, oracle_BASE = 64, oracle_PLACES = 11, oracle_BLOCK_ENTRIES = 42 };

typedef struct {
    list_record record;
    uint64_t arrival; /* counts inserts from 1, and is the handle */
} oracle_entry;

typedef struct oracle_block {
    struct oracle_block *next;
    uint32_t begin, end;
    oracle_entry entries[oracle_BLOCK_ENTRIES];
} oracle_block;

typedef struct {
    oracle_block *first, *last; /* NULL if it is empty */
    uint64_t least;             /* no rank in it is lower */
} oracle_bucket;

typedef struct {
    uint64_t floor;
    unsigned places_in_use;                /* a bit for each place that has an entry */
    uint64_t digits_in_use[oracle_PLACES]; /* and one for each bucket */
    oracle_bucket (*buckets)[oracle_BASE]; /* for each place; or NULL */
    oracle_block *spare;
    oracle_entry *early; /* the binary heap */
    size_t early_count, early_room;
    uint64_t arrivals;
    unsigned char *cancelled; /* a bit for each arrival; such an entry is dropped when it is met */
    size_t cancelled_room;
} oracle_events;

typedef struct {
    size_t first, end; /* count on for ever; their difference is the size, in order too */
    list_record *ring;
    size_t room;
    oracle_events *events; /* NULL until the first insert */
} oracle_list;

static unsigned oracle_lists_left_with_buckets = 16;

static inline oracle_list *oracle_create(void) {
    return (oracle_list *)calloc(1, sizeof(oracle_list));
}

static inline void oracle_free_blocks(oracle_block *block) {
    for (oracle_block *next; block; block = next) {
        next = block->next;
        free(block);
    }
}

static inline void oracle_destroy(oracle_list *list) {
    oracle_events *events = list->events;
    if (events) {
        for (unsigned place = 0; events->buckets && place < oracle_PLACES; place++)
            for (unsigned digit = 0; digit < oracle_BASE; digit++)
                oracle_free_blocks(events->buckets[place][digit].first);
        oracle_free_blocks(events->spare);
        oracle_lists_left_with_buckets += events->buckets != NULL;
        free(events->buckets);
        free(events->early);
        free(events->cancelled);
    }
    free(events);
    free(list->ring);
    free(list);
}

static inline size_t oracle_size(const oracle_list *list) {
    return list->end - list->first;
}

/* Doubles an array's room, and zeroes the new half. The worker takes an abort with ENOMEM for a
 * lack of memory, so no operation has to be undone. */
LIST_RARE void *oracle_double(void *array, size_t *room, size_t item_bytes) {
    const size_t old = *room;
    *room = old ? 2 * old : 4;
    array = realloc(array, *room * item_bytes); /* NOLINT(bugprone-suspicious-realloc-usage) */
    if (!array)
        abort();
    memset((char *)array + old * item_bytes, 0, (*room - old) * item_bytes);
    return array;
}

LIST_RARE void *oracle_zeroes(size_t bytes) {
    void *memory = calloc(1, bytes);
    if (!memory)
        abort();
    return memory;
}

/* The circular buffer. */

static inline list_record *oracle_nth(const oracle_list *list, size_t index) {
    return &list->ring[(list->first + index) & (list->room - 1)];
}

static inline void oracle_make_room(oracle_list *list) {
    const size_t count = oracle_size(list);
    if (count < list->room)
        return;
    list->first = count ? list->first % count : 0;
    list->end = list->first + count;
    list->ring = (list_record *)oracle_double(list->ring, &list->room, sizeof(list_record));
    memcpy(list->ring + count, list->ring, list->first * sizeof(list_record));
}

static inline list_handle oracle_push_back(oracle_list *list, const list_record *record) {
    oracle_make_room(list);
    list_copy(oracle_nth(list, oracle_size(list)), record);
    list->end++;
    return LIST_ADDED;
}

static inline list_handle oracle_push_front(oracle_list *list, const list_record *record) {
    oracle_make_room(list);
    list->first--;
    list_copy(oracle_nth(list, 0), record);
    return LIST_ADDED;
}

static inline bool oracle_at(const oracle_list *list, size_t index, list_record *out) {
    if (index >= oracle_size(list))
        return false;
    list_copy(out, oracle_nth(list, index));
    return true;
}

static inline bool oracle_pop_back(oracle_list *list, list_record *out) {
    if (!oracle_at(list, oracle_size(list) - 1, out))
        return false;
    list->end--;
    return true;
}

static inline void oracle_visit(const oracle_list *list, list_visitor visit, void *context) {
    for (size_t i = 0; i < oracle_size(list); i++)
        visit(oracle_nth(list, i), context);
}

/* The binary heap. */

static inline bool oracle_before(const oracle_entry *a, const oracle_entry *b) {
    return a->record.key != b->record.key ? a->record.key < b->record.key : a->arrival < b->arrival;
}

LIST_RARE void oracle_add_early(oracle_events *events, oracle_entry entry) {
    if (events->early_count == events->early_room)
        events->early =
            (oracle_entry *)oracle_double(events->early, &events->early_room, sizeof entry);
    size_t hole = events->early_count++;
    for (; hole > 0 && oracle_before(&entry, &events->early[(hole - 1) / 2]); hole = (hole - 1) / 2)
        events->early[hole] = events->early[(hole - 1) / 2];
    events->early[hole] = entry;
}

LIST_RARE void oracle_drop_early(oracle_events *events) {
    oracle_entry *heap = events->early;
    const size_t count = --events->early_count;
    size_t hole = 0;
    for (size_t child = 1; child < count; hole = child, child = 2 * hole + 1) {
        child += child + 1 < count && oracle_before(&heap[child + 1], &heap[child]);
        if (!oracle_before(&heap[child], &heap[count]))
            break;
        heap[hole] = heap[child];
    }
    heap[hole] = heap[count];
}

/* The radix heap. */

/* Ranks rise as keys do. Adding 0 makes -0 into 0, which it ties with. */
static inline uint64_t oracle_rank(double key) {
    const uint64_t sign = UINT64_C(1) << 63;
    uint64_t bits;
    key += 0.0;
    memcpy(&bits, &key, sizeof bits);
    return bits & sign ? ~bits : bits | sign;
}

static inline bool oracle_is_cancelled(const oracle_events *events, uint64_t arrival) {
    return arrival / 8 < events->cancelled_room &&
           events->cancelled[arrival / 8] >> arrival % 8 & 1;
}

static inline void oracle_deal(oracle_events *events, const list_record *record, uint64_t arrival) {
    const uint64_t rank = oracle_rank(record->key);
    const unsigned place =
        (unsigned)(63 - __builtin_clzll((rank ^ events->floor) | 1)) / oracle_DIGIT_BITS;
    const unsigned digit = (rank >> place * oracle_DIGIT_BITS) % oracle_BASE;
    oracle_bucket *bucket = &events->buckets[place][digit];
    oracle_block *block = bucket->last;
    if (!block || block->end == oracle_BLOCK_ENTRIES) {
        block = events->spare ? events->spare : (oracle_block *)oracle_zeroes(sizeof *block);
        events->spare = block->next;
        block->next = NULL;
        block->begin = block->end = 0;
        if (bucket->last) {
            bucket->last->next = block;
        } else {
            bucket->first = block;
            bucket->least = rank;
            events->places_in_use |= 1u << place;
            events->digits_in_use[place] |= UINT64_C(1) << digit;
        }
        bucket->last = block;
    }
    bucket->least = rank < bucket->least ? rank : bucket->least;
    oracle_entry *entry = &block->entries[block->end++];
    list_copy(&entry->record, record);
    entry->arrival = arrival;
}

/* Takes a bucket's first block off it, for use elsewhere. */
static inline void oracle_drop_block(oracle_events *events, oracle_block *block, unsigned place,
                                     unsigned digit) {
    oracle_bucket *bucket = &events->buckets[place][digit];
    bucket->first = block->next;
    block->next = events->spare;
    events->spare = block;
    if (bucket->first)
        return;
    bucket->last = NULL;
    events->digits_in_use[place] &= ~(UINT64_C(1) << digit);
    events->places_in_use &= ~((unsigned)(events->digits_in_use[place] == 0) << place);
}

/* Raises the floor into the first bucket. Its entries then all belong in lower places. */
static inline void oracle_split(oracle_events *events, unsigned place, unsigned digit) {
    const oracle_bucket *bucket = &events->buckets[place][digit];
    events->floor = bucket->least;
    while (bucket->first) {
        oracle_block *block = bucket->first;
        for (uint32_t i = block->begin; i < block->end; i++) {
            if (block->next) /* blocks lie all over memory */
                list_prefetch(&block->next->entries[i]);
            if (!oracle_is_cancelled(events, block->entries[i].arrival))
                oracle_deal(events, &block->entries[i].record, block->entries[i].arrival);
        }
        oracle_drop_block(events, block, place, digit);
    }
}

/* Gives the earliest entry that is not cancelled, of which there must be one. */
static inline void oracle_earliest(oracle_events *events, list_record *out, bool remove) {
    for (bool found = false; !found;) {
        if (events->early_count) {
            list_copy(out, &events->early->record);
            found = !oracle_is_cancelled(events, events->early->arrival);
            if (remove || !found)
                oracle_drop_early(events);
            continue;
        }
        const unsigned place = (unsigned)__builtin_ctz(events->places_in_use);
        const unsigned digit = (unsigned)__builtin_ctzll(events->digits_in_use[place]);
        oracle_block *block = events->buckets[place][digit].first;
        /* A bucket of the last place has only one key. */
        if (place > 0 && (block->next || block->end - block->begin > 1)) {
            oracle_split(events, place, digit);
            continue;
        }
        list_copy(out, &block->entries[block->begin].record);
        found = !oracle_is_cancelled(events, block->entries[block->begin].arrival);
        if ((remove || !found) && ++block->begin == block->end)
            oracle_drop_block(events, block, place, digit);
    }
}

LIST_RARE oracle_events *oracle_new_events(void) {
    oracle_events *events = (oracle_events *)oracle_zeroes(sizeof *events);
    if (oracle_lists_left_with_buckets > 0) {
        oracle_lists_left_with_buckets--;
        events->buckets =
            (oracle_bucket(*)[oracle_BASE])oracle_zeroes(oracle_PLACES * sizeof *events->buckets);
    }
    return events;
}

static inline list_handle oracle_insert(oracle_list *list, const list_record *record) {
    if (!list->events)
        list->events = oracle_new_events();
    oracle_events *events = list->events;
    if (!events->places_in_use && !events->early_count)
        events->floor = 0;
    list->end++;
    events->arrivals++;
    if (!events->buckets || oracle_rank(record->key) < events->floor)
        oracle_add_early(events, (oracle_entry){*record, events->arrivals});
    else
        oracle_deal(events, record, events->arrivals);
    return events->arrivals;
}

static inline void oracle_cancel(oracle_list *list, double key, uint64_t id, list_handle arrival) {
    oracle_events *events = list->events;
    (void)key, (void)id;
    while (arrival / 8 >= events->cancelled_room)
        events->cancelled =
            (unsigned char *)oracle_double(events->cancelled, &events->cancelled_room, 1);
    events->cancelled[arrival / 8] |= (unsigned char)(1u << arrival % 8);
    list->end--;
}

static inline bool oracle_front(oracle_list *list, list_record *out) {
    if (!list->events || oracle_size(list) == 0)
        return oracle_at(list, 0, out);
    oracle_earliest(list->events, out, false);
    return true;
}

static inline bool oracle_pop_front(oracle_list *list, list_record *out) {
    if (oracle_size(list) == 0)
        return false;
    if (list->events)
        oracle_earliest(list->events, out, true);
    else
        list_copy(out, oracle_nth(list, 0));
    list->first++;
    return true;
}

#endif
