/* ladder: an event list that sorts as late as it can. As in the ladder queue (Tang, Goh and Thng,
 * ACM Transactions on Modeling and Computer Simulation 15(3), 2005), records wait in unsorted
 * buckets, and each bucket is sorted when its turn comes.
 *
 *                        bounds:  3         6         9           12            40
 *     bottom [ 2.2 2.4 2.5 ]      [ 5 3 4 ] [ 8 6 ]   [ 10 9 10 ] [ 31 14 20 ]  [ 99 70 ]
 *     sorted; pops come from it   '--- the window: equal widths ---'
 *
 * A bucket takes the keys from its bound up to the next. One that gets crowded is split, so none is
 * ever long, however the keys are spread. Any key's bucket can be found by a binary search of the
 * bounds. The earliest buckets are also kept equally wide, so most are found by a multiplication.
 * A cancel adds a second copy of its record, like the 10 above, and the sort removes both. So a
 * list that seldom cancels pays nothing for being able to. If most records are cancelled,
 * timer_table is faster.
 *
 *   pop_front                    amortised O(1)
 *   insert, cancel, reschedule   amortised O(1) for smoothly spread keys, and O(log n) for any
 *   try_cancel                   O(sqrt n), since it reads a bucket
 *   each                         O(n)
 *
 * A record is found by its key, so every call needs the right one. A cancel also reads the equal
 * keys that are in the bottom. LIST_ADDED will do in place of a handle. The call may then read all
 * records with the same key, and with a payload it reads a bucket.
 *
 * No other single call takes more than O(sqrt n), or beyond 1Mi records O(n / 200), but for an
 * insert that grows the table of payloads, which reserve prevents. Removing never needs memory.
 * Here n is the peak size. Memory follows that too, and is given back by destroy.
 *
 * The parts, each of which uses only those before it: 1 sorting, 2 buckets, 3 the directory,
 * 4 the window, 5 the bottom, 6 entries, 7 payloads, 8 the operations, 9 the invariants.
 */
#include "list.h"

#ifndef LISTBENCH_LADDER_H
#define LISTBENCH_LADDER_H

/* Define ladder_PORTABLE to do without vector instructions. The results are the same. */
#if defined(__x86_64__) && defined(__GNUC__) && !defined(ladder_PORTABLE)
#include <immintrin.h>
#define ladder_VECTORS 1
#else
#define ladder_VECTORS 0
#endif

#define ladder_ABOUT "ladder queue: unsorted buckets, each sorted when its turn comes"
#define ladder_GROUPS                                                                              \
    (LIST_ORDERED | LIST_CANCEL | LIST_TRIES_CANCEL | LIST_RESERVES | LIST_RESCHEDULES | LIST_EACH)
#define ladder_TRAITS (LIST_COUNTS_COMPARISONS | LIST_COUNTS_MOVES)

#define ladder_SLIP LIST_STALE_HANDLE "; or the call did not give the record's key"

enum {
    ladder_SHORT = 32,       /* so few records need no bucket */
    ladder_LEAST_BLOCK = 16, /* entries in a block */
    ladder_LEAST_LOAD = 16,  /* a bucket's load is how many entries it is meant to get */
    ladder_MOST_LOAD = 2048, /* with more, a counting sort would outgrow its 16-bit counters */
    ladder_PIECES = 3,       /* that a crowded bucket is split into */
    ladder_REACH = 6,        /* the window has buckets for so many times the list's size */
    ladder_SLICES = 3,       /* for each entry in a counting sort */
    ladder_CREDIT = 12,      /* moves that the bottom may make for each entry that it was given */
    ladder_SEARCH = 64,      /* what a search of the bottom costs, in moves */
    ladder_HINT_BITS = 5,    /* of a key's hash, by which its bucket is remembered */
    ladder_FIRST_HANDLE = 2  /* after LIST_FAILED and LIST_ADDED */
};

/* What the buckets hold. The tag is the record's id, or with a payload the number of its row. */
typedef struct ladder_entry {
    double key;
    uint64_t tag;
} ladder_entry;

/* A block is known by its link, which follows its entries in one allocation. */
typedef struct ladder_block {
    struct ladder_block *next;
} ladder_block;

/* Equal keys lie in the order in which they came. Nothing reorders them, so they need no sequence
 * number. If they are too many for one bucket, a new era begins, with a new bucket for those that
 * come from then on. An entry's era is its handle, and tells a cancel which of them it is in. */
typedef struct ladder_bucket {
    ladder_entry *vacant; /* where the next entry goes */
    ladder_block *last;   /* both are NULL in an empty bucket */
    uint64_t since;       /* the era from which it takes keys equal to its bound; 0 for all */
    uint32_t space;       /* for entries, in all of its blocks */
    uint32_t tombstones;
} ladder_bucket;

typedef struct ladder_row {
    list_record record; /* in a free row, the id is the next free row */
    uint64_t era;       /* 0 in a free row */
} ladder_row;

typedef struct ladder_list {
    ladder_entry *head, *tail;         /* the bottom */
    ladder_entry *floor, *ceiling;     /* the memory that it lies in; the desks follow */
    double *bounds;                    /* the directory, with the latest bucket first */
    ladder_bucket *buckets;            /* likewise */
    size_t count;                      /* of buckets */
    double origin, scale, least_guess; /* for guessing a key's bucket */
    uint64_t added, removed;           /* records, to and from the buckets */
    uint64_t era;
    bool blends;      /* this processor can run ladder_blend_in */
    bool extending;   /* the window is on its way to its full reach */
    ptrdiff_t credit; /* moves that the bottom may still make */
    ladder_block *spare;
    ladder_block *scout;   /* a block of the earliest bucket, which is being prefetched */
    size_t spares, blocks; /* how many are spare, and how many there are in all */
    size_t block;          /* entries in each */
    size_t capacity;       /* of the directory */
    size_t load;
    size_t room;                /* no bucket has more entries, nor has the bottom */
    size_t edge;                /* the window's latest bucket, if it is below `count` */
    double width;               /* of the window's buckets; 0 until it has been measured */
    double served_from;         /* the key at which its measurement began */
    size_t served;              /* entries that have come to the bottom since */
    uint64_t paid;              /* the window may grow again once `added` has passed this */
    void *memory;               /* of the bottom and the desks */
    ladder_row *rows;           /* the table of payloads */
    size_t row_count, free_row; /* equal if none is free */
    uint32_t hints[1 << ladder_HINT_BITS];
} ladder_list;

static inline size_t ladder_min(size_t a, size_t b) {
    return a < b ? a : b;
}

static inline size_t ladder_length(const ladder_list *list) {
    return (size_t)(list->tail - list->head);
}

static inline size_t ladder_size(const ladder_list *list) {
    return ladder_length(list) + (size_t)(list->added - list->removed);
}

static inline void ladder_move(ladder_entry *to, const ladder_entry *from, size_t count) {
    list_count_moves(count);
    memmove(to, from, count * sizeof *to); /* NOLINT(*NonNullParamChecker): blocks are not NULL */
}

static inline uint64_t ladder_mix(uint64_t bits) {
    return (bits ^ bits >> 32) * 0x9e3779b97f4a7c15u;
}

/* ==== 1. Sorting ==== */

/* Moves an entry back to its place among the sorted ones before it, and says how far it went. It
 * seldom goes further than one, and that first swap needs no branch. */
static inline size_t ladder_settle(ladder_entry *first, ladder_entry *place) {
    list_count_comparisons(1);
    if (place->key == place[-1].key)
        return 0;
    const size_t swap = list_less(place->key, place[-1].key);
    const ladder_entry earlier = (place - 1)[swap], later = *(place - swap);
    *place = later;
    ladder_entry *hole = place - 1;
    for (; hole != first && list_less(earlier.key, hole[-1].key); hole--)
        *hole = hole[-1];
    *hole = earlier;
    list_count_moves((size_t)(place - hole) + 1);
    return (size_t)(place - 1 - hole);
}

/* A range of ranks, cut into slices of equal width. */
typedef struct ladder_slicing {
    uint64_t least, scale;
    unsigned shift;
} ladder_slicing;

static inline ladder_slicing ladder_slice_up(int64_t least, int64_t most, size_t slices) {
    ladder_slicing slicing = {(uint64_t)least, 0, 0};
    const uint64_t range = (uint64_t)most - (uint64_t)least;
    for (uint64_t rest = range >> 32; rest > 0; rest >>= 16)
        slicing.shift += 16;
    slicing.scale = ((uint64_t)slices << 48) / ((range >> slicing.shift) + 1);
    return slicing;
}

static inline size_t ladder_slice(ladder_slicing slicing, double key) {
    const uint64_t offset = ((uint64_t)list_rank(key) - slicing.least) >> slicing.shift;
    return (size_t)(offset * slicing.scale >> 48);
}

/* Replaces each counter by the sum of those before it. Their number is a multiple of 8. */
static inline void ladder_running_sums(uint16_t *counters, size_t count) {
#if ladder_VECTORS
    __m128i total = _mm_setzero_si128();
    for (__m128i *eight = (__m128i *)(void *)counters; count > 0; count -= 8, eight++) {
        __m128i own = _mm_loadu_si128(eight);
        __m128i sums = _mm_add_epi16(own, _mm_slli_si128(own, 2));
        sums = _mm_add_epi16(sums, _mm_slli_si128(sums, 4));
        sums = _mm_add_epi16(sums, _mm_slli_si128(sums, 8));
        _mm_storeu_si128(eight, _mm_add_epi16(total, _mm_sub_epi16(sums, own)));
        total = _mm_add_epi16(total, _mm_shuffle_epi32(_mm_shufflehi_epi16(sums, 0xff), 0xff));
    }
#else
    uint16_t total = 0;
    for (size_t i = 0; i < count; i++) {
        const uint16_t own = counters[i];
        counters[i] = total;
        total = (uint16_t)(total + own);
    }
#endif
}

/* The first test needs no branch, and nearly always fails for entries in random order. */
static inline bool ladder_in_order(const ladder_entry *entries, size_t count) {
    size_t falls = 0, i = 1;
    for (; i < 6 && count >= 6; i++)
        falls += list_less(entries[i].key, entries[i - 1].key);
    while (falls == 0 && i < count && !list_less(entries[i].key, entries[i - 1].key))
        i++;
    return falls == 0 && i >= count;
}

/* Sorts entries into `to`, and spoils `from`: a counting sort on slices of their range of ranks,
 * and then insertion among those that share a slice. If too many do, each slice is sorted in the
 * same way. An empty range stands for one that is not known. */
LIST_RARE void ladder_sort(ladder_entry *to, ladder_entry *from, size_t count, int64_t least,
                           int64_t most, uint16_t *scratch) {
    if (ladder_in_order(from, count)) {
        ladder_move(to, from, count);
        return;
    }
    if (least >= most) {
        least = INT64_MAX, most = INT64_MIN;
        for (size_t i = 0; i < count; i++) {
            const int64_t rank = list_rank(from[i].key);
            least = rank < least ? rank : least;
            most = rank > most ? rank : most;
        }
        list_count_comparisons(2 * count);
    }
    const size_t slices = (ladder_SLICES * count + 7) / 8 * 8;
    const ladder_slicing slicing = ladder_slice_up(least, most, slices);
    uint16_t *const notes = scratch, *const counters = notes + 2 * count;
    memset(counters, 0, slices * sizeof *counters);
    for (size_t i = 0; i < count; i++) { /* notes the slice, and how many came to it before */
        const size_t slice = ladder_slice(slicing, from[i].key);
        const uint16_t before = counters[slice]++;
        notes[2 * i] = (uint16_t)slice;
        notes[2 * i + 1] = before;
    }
    ladder_running_sums(counters, slices);
    uint16_t *sharing = notes; /* the places of the entries that share overwrite the notes */
    for (size_t i = 0; i < count; i++) {
        const size_t before = notes[2 * i + 1], place = counters[notes[2 * i]] + before;
        to[place] = from[i];
        *sharing = (uint16_t)place;
        sharing += before > 0;
    }
    list_count_moves(count);
    size_t moves = 0;
    for (const uint16_t *note = notes; note != sharing && moves <= 8 * count; note++)
        moves += ladder_settle(to, to + *note);
    for (size_t start = 0, end = 0; moves > 8 * count && start < count; start = end) {
        const size_t slice = ladder_slice(slicing, to[start].key);
        while (end < count && ladder_slice(slicing, to[end].key) == slice)
            end++;
        ladder_move(from, to + start, end - start);
        ladder_sort(to + start, from, end - start, 0, 0, scratch);
    }
}

/* The first of some sorted entries that is later than the key, or their end. */
static inline ladder_entry *ladder_after(ladder_entry *place, size_t count, double key) {
    assert(place);
    for (size_t span = count + 1; span > 1; span -= span / 2)
        place = list_less(key, place[span / 2 - 1].key) ? place : place + span / 2;
    return place;
}

/* The first of them that is not earlier than the key, or their end. */
static inline ladder_entry *ladder_from(ladder_entry *place, size_t count, double key) {
    assert(place);
    for (size_t span = count + 1; span > 1; span -= span / 2)
        place = list_less(place[span / 2 - 1].key, key) ? place + span / 2 : place;
    return place;
}

/* A cancel leaves a tombstone, which is a copy of the entry. It needs no mark, since no two records
 * that are held have one tag: like entries go in pairs, and of an odd number the last stays. This
 * does that for a run of equal keys, by hashing, and returns the end of those that it kept. */
LIST_RARE ladder_entry *ladder_purge_ties(ladder_entry *kept, const ladder_entry *ties,
                                          size_t count, uint16_t *scratch) {
    const size_t slots = ladder_SLICES * count;
    uint16_t *const latest = scratch, *const stays = scratch + slots; /* they count from 1 */
    memset(latest, 0, (slots + 1) * sizeof *latest);
    for (size_t i = 0; i < count; i++) {
        const uint64_t tag = ties[i].tag, hash = (tag ^ tag >> 32) * 0x9e3779b97f4a7c15u >> 32;
        size_t slot = (size_t)(hash * slots >> 32);
        while (latest[slot] && ties[latest[slot] - 1].tag != tag)
            slot = slot + 1 < slots ? slot + 1 : 0;
        stays[i + 1] = !stays[latest[slot]];
        stays[latest[slot]] = 0;
        latest[slot] = (uint16_t)(i + 1);
    }
    for (size_t i = 0; i < count; i++) {
        *kept = ties[i];
        kept += stays[i + 1];
    }
    return kept;
}

/* The same for two or more sorted entries, of which it returns how many are left. */
static inline size_t ladder_purge(ladder_entry *entries, size_t count, uint16_t *scratch) {
    ladder_entry *kept = entries;
    const ladder_entry *at = entries, *const last = entries + count - 1;
    size_t is_second = 0; /* of a pair */
    while (at < last) {
        const size_t ties = !list_less(at->key, at[1].key);
        const size_t is_first = ties & (at->tag == at[1].tag);
        if (ties > (is_first & ~is_second)) {
            const ladder_entry *run = at + is_second;
            for (at = run; at <= last && !list_less(run->key, at->key);)
                at++;
            kept = ladder_purge_ties(kept, run, (size_t)(at - run), scratch);
            is_second = 0;
        } else {
            *kept = *at++;
            kept += 1 - (is_first | is_second);
            is_second = is_first;
        }
    }
    if (at == last && !is_second)
        *kept++ = *at;
    list_count_moves(count);
    return (size_t)(kept - entries);
}

/* ==== 2. Buckets ====
 * A bucket's blocks form a circle, and all but the last are full. Any work on a bucket begins by
 * copying it to a desk, which is an array. Work that needs memory asks for all of it first. */

static inline ladder_entry *ladder_desk(const ladder_list *list, size_t which) {
    return list->ceiling + which * (list->room + 1);
}

static inline ladder_entry *ladder_entries(const ladder_list *list, ladder_block *block) {
    return (ladder_entry *)(void *)block - list->block;
}

static inline bool ladder_is_full(const ladder_bucket *bucket) {
    return (void *)bucket->vacant == (void *)bucket->last;
}

static inline size_t ladder_stored(const ladder_bucket *bucket) {
    return bucket->space -
           ((uintptr_t)bucket->last - (uintptr_t)bucket->vacant) / sizeof *bucket->vacant;
}

static inline size_t ladder_live(const ladder_bucket *bucket) {
    return ladder_stored(bucket) - 2 * (size_t)bucket->tombstones;
}

/* Reads a bucket's entries in order: the first if `entry` is NULL, and NULL after the last. */
static inline const ladder_entry *ladder_next(const ladder_list *list, const ladder_bucket *bucket,
                                              const ladder_entry *entry, ladder_block **block) {
    if ((entry ? ++entry : NULL) == bucket->vacant)
        return NULL;
    if (entry && (const void *)entry != (void *)*block)
        return entry;
    *block = (entry ? *block : bucket->last)->next;
    return ladder_entries(list, *block);
}

static inline void ladder_free_spares(ladder_list *list) {
    for (ladder_block *block; (block = list->spare) != NULL; list_free(ladder_entries(list, block)))
        list->spare = block->next;
}

/* Makes sure of so many spare blocks. */
static inline bool ladder_stock(ladder_list *list, size_t blocks) {
    for (; list->spares < blocks; list->spares++, list->blocks++) {
        ladder_entry *entries =
            (ladder_entry *)list_alloc(1, list->block * sizeof *entries + sizeof(ladder_block));
        if (!entries)
            return false;
        ladder_block *block = (ladder_block *)(void *)(entries + list->block);
        block->next = list->spare;
        list->spare = block;
    }
    return true;
}

/* A block must be spare. */
static inline void ladder_add_block(ladder_list *list, ladder_bucket *bucket) {
    ladder_block *block = list->spare, *last = bucket->last ? bucket->last : block;
    list->spare = block->next;
    list->spares--;
    block->next = last->next;
    last->next = block;
    bucket->vacant = ladder_entries(list, block);
    bucket->last = block;
    bucket->space += (uint32_t)list->block;
}

static inline void ladder_append(ladder_list *list, ladder_bucket *bucket, const ladder_entry *from,
                                 size_t count) {
    for (size_t part; count > 0; count -= part, from += part, bucket->vacant += part) {
        if (ladder_is_full(bucket))
            ladder_add_block(list, bucket);
        part = ladder_min(count, bucket->space - ladder_stored(bucket));
        ladder_move(bucket->vacant, from, part);
    }
}

/* Empties a bucket into an array, and returns the number of entries. It copies whole blocks. */
static inline size_t ladder_gather(ladder_list *list, ladder_bucket *bucket, ladder_entry *to) {
    const size_t stored = ladder_stored(bucket);
    if (stored == 0)
        return 0;
    ladder_block *const first = bucket->last->next, *block = first;
    for (size_t done = 0; done < stored; done += list->block, block = block->next, list->spares++)
        memcpy(to + done, ladder_entries(list, block), list->block * sizeof *to);
    list_count_moves(stored);
    bucket->last->next = list->spare;
    list->spare = first;
    bucket->vacant = NULL;
    bucket->last = NULL;
    bucket->space = bucket->tombstones = 0;
    return stored;
}

/* The same, sorted and without the cancelled. `tombstone` is one more of those, or NULL. */
LIST_RARE size_t ladder_gather_sorted(ladder_list *list, size_t index, ladder_entry *to,
                                      const ladder_entry *tombstone) {
    ladder_entry *const unsorted = ladder_desk(list, 0);
    uint16_t *const scratch = (uint16_t *)(void *)ladder_desk(list, 2);
    const size_t tombstones = list->buckets[index].tombstones + (tombstone != NULL);
    size_t count = ladder_gather(list, &list->buckets[index], unsorted);
    if (tombstone)
        unsorted[count++] = *tombstone;
    /* Bounds tell little of the ranks between them if they reach 0, where those lie far apart. */
    const double least = list->bounds[index], most = list->bounds[index - (index > 0)];
    const bool is_narrow = least > 0 || most < 0;
    ladder_sort(to, unsorted, count, list_rank(least), list_rank(is_narrow ? most : least),
                scratch);
    const size_t live = tombstones > 0 && count > 1 ? ladder_purge(to, count, scratch) : count;
    LIST_REQUIRE(live + 2 * tombstones == count, ladder_SLIP);
    return live;
}

/* Rids a bucket of its cancelled entries. That needs no memory. */
static inline void ladder_tidy(ladder_list *list, size_t index, const ladder_entry *tombstone) {
    const size_t live = ladder_gather_sorted(list, index, ladder_desk(list, 1), tombstone);
    ladder_append(list, &list->buckets[index], ladder_desk(list, 1), live);
}

/* ==== 3. The directory ====
 * Buckets are numbered from the latest, so that the earliest leaves from the end of the arrays. The
 * number after the earliest stands for the bottom. */

/* The bucket in which a new entry with this key belongs. */
static inline size_t ladder_search(const ladder_list *list, double key) {
    size_t index = 0;
    for (size_t span = list->count + 1; span > 1; span -= span / 2)
        index += list_less(key, list->bounds[index + span / 2 - 1]) ? span / 2 : 0;
    return index;
}

static inline bool ladder_is_for_bottom(const ladder_list *list, double key) {
    return list->count == 0 || list_less(key, list->bounds[list->count - 1]);
}

/* Both bounds are tested before any branch, so that guesses which are all wrong cost little. */
static inline bool ladder_takes(const ladder_list *list, size_t index, double key) {
    return list_less(key, (list->bounds - 1)[index]) > list_less(key, list->bounds[index]);
}

/* Keys that often tie upset the window, so the answers for the last few are tried first. */
LIST_RARE size_t ladder_recall(ladder_list *list, double key) {
    uint32_t *hint = &list->hints[ladder_mix((uint64_t)list_rank(key)) >> (64 - ladder_HINT_BITS)];
    size_t index = ladder_min(*hint, list->count - 1);
    if (!ladder_takes(list, index, key))
        index = ladder_search(list, key);
    *hint = (uint32_t)index;
    return index;
}

/* ladder_search, by a guess if that turns out right. So nothing depends on how it is rounded. */
static inline size_t ladder_locate(ladder_list *list, double key) {
    const double position = (list->origin - key) * list->scale, limit = INT32_MAX;
    const double above = position > list->least_guess ? position : list->least_guess;
    const size_t guess =
        ladder_min((size_t)(ptrdiff_t)(above < limit ? above : limit), list->count - 1);
    return ladder_takes(list, guess, key) ? guess : ladder_recall(list, key);
}

/* Makes the guesses fit a window that ends with this bucket. */
static inline void ladder_aim(ladder_list *list, size_t edge) {
    list->edge = edge;
    list->least_guess = (double)edge;
    list->origin = list->bounds[edge] + (double)(edge + 1) * list->width;
}

/* Puts so many empty buckets, whose bounds are yet to be set, in place of `old` empty ones. */
static inline void ladder_replace(ladder_list *list, size_t index, size_t old, size_t fresh) {
    const size_t earlier = list->count - index - old, edge = list->edge;
    const bool edge_moves = edge >= index && edge < list->count;
    memmove(list->bounds + index + fresh, list->bounds + index + old, earlier * sizeof(double));
    memmove(list->buckets + index + fresh, list->buckets + index + old,
            earlier * sizeof(ladder_bucket));
    memset(list->buckets + index, 0, fresh * sizeof(ladder_bucket));
    list->count = index + fresh + earlier;
    if (edge_moves)
        ladder_aim(list, edge < index + old ? index + fresh : edge + fresh - old);
}

/* Makes sure that the directory has room for so many buckets. Before the bounds lies one more. */
static inline bool ladder_grow_directory(ladder_list *list, size_t count) {
    if (count <= list->capacity)
        return true;
    const size_t capacity = count + count / 4;
    ladder_bucket *buckets =
        (ladder_bucket *)list_alloc(capacity + 1, sizeof *buckets + sizeof *list->bounds);
    if (!buckets)
        return false;
    double *bounds = (double *)(void *)(buckets + capacity) + 1;
    bounds[-1] = DBL_MAX;
    if (list->count > 0) {
        memcpy(bounds, list->bounds, list->count * sizeof *bounds);
        memcpy(buckets, list->buckets, list->count * sizeof *buckets);
    }
    list_free(list->buckets);
    list->buckets = buckets;
    list->bounds = bounds;
    list->capacity = capacity;
    return true;
}

/* Makes sure that the bottom and the desks can take so many entries. A short list has no desks. */
static inline bool ladder_grow_room(ladder_list *list, size_t room) {
    if (room <= list->room)
        return true;
    const size_t bottom = room + room / 4 + 2, length = list->memory ? ladder_length(list) : 0;
    const size_t desk = room > ladder_SHORT ? room + 1 : 0, line = 64;
    const size_t bytes = (bottom + 2 * desk) * sizeof(ladder_entry) +
                         ((ladder_SLICES + 2) * desk + 8) * sizeof(uint16_t);
    char *memory = (char *)list_alloc(1, 3 * line + bytes);
    if (!memory)
        return false;
    /* The floor starts a cache line. A vector may read one entry before it or past the ceiling. */
    list->floor = (ladder_entry *)(void *)(memory + 2 * line - (uintptr_t)memory % line);
    if (length > 0)
        ladder_move(list->floor, list->head, length);
    list_free(list->memory);
    list->memory = memory;
    list->head = list->floor;
    list->tail = list->floor + length;
    list->ceiling = list->floor + bottom;
    list->room = room;
    return true;
}

/* A bucket should get about the square root of the size. With more, too many inserts land in the
 * bottom; with fewer, each sort has too little to do. */
static inline size_t ladder_load_for(size_t size) {
    size_t load = ladder_LEAST_LOAD;
    while (load + load / 4 <= ladder_MOST_LOAD && load * load / 3 < size)
        load += load / 4;
    return load;
}

/* A bucket with so many entries is split. */
static inline size_t ladder_crowd_for(size_t load) {
    return 8 * load - 5 * (size_t)ladder_LEAST_LOAD;
}

static_assert(ladder_SLICES * (9 * ladder_MOST_LOAD + 256) < UINT16_MAX,
              "the slices of the largest bucket are numbered in 16 bits");

/* Moves all buckets to larger blocks, which cost less time and waste more memory. That happens only
 * twice, while the list is short. */
static inline bool ladder_grow_blocks(ladder_list *list, size_t block) {
    if (block <= list->block)
        return true;
    ladder_list old = *list;
    list->block = block;
    list->spare = list->scout = NULL;
    list->spares = list->blocks = 0;
    if (!ladder_stock(list, old.blocks)) { /* as many as before, which may have been reserved */
        ladder_free_spares(list);
        *list = old;
        return false;
    }
    for (ladder_bucket *bucket = list->buckets; old.count-- > 0; bucket++) {
        const uint32_t tombstones = bucket->tombstones;
        ladder_append(list, bucket, ladder_desk(list, 0),
                      ladder_gather(&old, bucket, ladder_desk(list, 0)));
        bucket->tombstones = tombstones;
    }
    ladder_free_spares(&old);
    return true;
}

/* Gets ready for buckets with this load. The room is for a crowded one and tombstones besides, and
 * is a whole number of blocks. */
static inline bool ladder_grow_for(ladder_list *list, size_t load) {
    const size_t block = (size_t)ladder_LEAST_BLOCK << ((load >= 100) + (load >= 250));
    const size_t room = ((ladder_crowd_for(load) + load) / block + 2) * block;
    return ladder_grow_room(list, room) && ladder_grow_blocks(list, block);
}

/* How many buckets a list may have, in multiples of those that its records would fill. */
static inline size_t ladder_buckets_for(size_t multiple, size_t size, size_t load) {
    return multiple * (size / load + 1);
}

/* Fits the load to the size. Then, since cancels can leave many buckets nearly empty, it joins some
 * neighbours if there are too many. That changes the buckets' numbers. */
LIST_RARE bool ladder_fit(ladder_list *list) {
    const size_t size = ladder_size(list), load = ladder_load_for(size);
    if (!ladder_grow_for(list, load))
        return false;
    list->load = load;
    const size_t most = ladder_buckets_for(ladder_REACH + 2, size, load);
    size_t joins = list->count > most ? ladder_min(list->count - most + most / 8, 32) : 0;
    for (size_t i = 0; joins > 0 && i + 1 < list->count;) {
        if (ladder_live(&list->buckets[i]) + ladder_live(&list->buckets[i + 1]) > load) {
            i++;
            continue;
        }
        ladder_tidy(list, i + 1, NULL);
        const size_t live = ladder_gather_sorted(list, i, ladder_desk(list, 1), NULL);
        ladder_append(list, &list->buckets[i + 1], ladder_desk(list, 1), live);
        ladder_replace(list, i, 1, 0);
        joins--;
    }
    return true;
}

/* Gets the memory for ladder_cut, if so many of its entries come from the bottom. */
static inline bool ladder_prepare_cut(ladder_list *list, size_t entries) {
    return ladder_fit(list) && ladder_grow_directory(list, list->count + ladder_PIECES) &&
           ladder_stock(list, ladder_PIECES + 1 + entries / list->block);
}

/* Makes new buckets of the later ones among the sorted entries of a bucket, or of the bottom, which
 * takes no key below `least`. Returns how many entries stay. */
LIST_RARE size_t ladder_cut(ladder_list *list, size_t index, ladder_entry *sorted, size_t count,
                            double least) {
    const size_t piece =
        count / (count > (size_t)ladder_PIECES * ladder_LEAST_LOAD ? ladder_PIECES : 2);
    for (bool ties_stay = false; !ties_stay && count > piece + piece / 2; index++) {
        const double bound = sorted[count - piece].key;
        ties_stay = !list_less(least, bound);
        if (ties_stay && index > 0 && !list_less(bound, list->bounds[index - 1]))
            break;
        const ladder_entry *cut =
            ties_stay ? ladder_after(sorted, count, bound) : ladder_from(sorted, count, bound);
        ladder_replace(list, index, 0, 1);
        list->bounds[index] = bound;
        list->buckets[index].since = ties_stay ? ++list->era : 0;
        ladder_append(list, &list->buckets[index], cut, (size_t)(sorted + count - cut));
        count = (size_t)(cut - sorted);
    }
    return count;
}

/* Splits the bucket that a key belongs in, unless it was crowded mostly with the cancelled. */
static inline bool ladder_split(ladder_list *list, double key) {
    if (!ladder_prepare_cut(list, 0))
        return false;
    ladder_entry *const sorted = ladder_desk(list, 1);
    const size_t index = ladder_search(list, key), earlier = list->count - index;
    size_t count = ladder_gather_sorted(list, index, sorted, NULL);
    if (count > 2 * list->load)
        count = ladder_cut(list, index, sorted, count, list->bounds[index]);
    ladder_append(list, &list->buckets[list->count - earlier], sorted, count);
    return true;
}

/* ==== 4. The window ====
 * It only saves searches and splits, so nothing is lost if it cannot be kept up. It is looked after
 * while the bottom is empty, whose memory it borrows. */

/* Deals the entries of the window's edge, and of a few buckets after it, to new buckets of the
 * window's width. */
LIST_RARE void ladder_extend(ladder_list *list, size_t wanted) {
    const size_t edge = list->edge;
    const double start = list->bounds[edge], end = start + (double)wanted * list->width;
    size_t last = edge, entries = ladder_stored(&list->buckets[edge]), fresh = 0;
    while (last > 0 && list->bounds[last - 1] < end &&
           entries + ladder_stored(&list->buckets[last - 1]) <= list->room)
        entries += ladder_stored(&list->buckets[--last]);
    ladder_entry *const bounds = ladder_desk(list, 1);
    for (bounds->key = start; fresh < ladder_min(wanted, list->room); fresh++) {
        const double next = list_rounded(start + (double)(fresh + 1) * list->width);
        if (!(bounds[fresh].key < next) || (last > 0 && !(next < list->bounds[last - 1])))
            break;
        bounds[fresh + 1].key = next;
    }
    list->extending = fresh > 0 && fresh < wanted;
    list->paid += (entries + fresh) / 2;
    if (fresh == 0 || !ladder_grow_directory(list, list->count + fresh) ||
        !ladder_stock(list, ladder_min(fresh, entries) + 1))
        return;
    ladder_entry *taken = list->floor;
    for (size_t i = edge + 1; i-- > last;)
        taken += list->buckets[i].tombstones ? ladder_gather_sorted(list, i, taken, NULL)
                                             : ladder_gather(list, &list->buckets[i], taken);
    ladder_replace(list, last, edge - last, fresh);
    for (size_t i = 1; i <= fresh; i++)
        list->bounds[last + fresh - i] = bounds[i].key;
    ladder_aim(list, last);
    for (const ladder_entry *entry = list->floor; entry != taken; entry++) {
        const size_t index = ladder_locate(list, entry->key); /* may be a later era's */
        ladder_bucket *bucket = &list->buckets[index > last ? index : last];
        if (ladder_is_full(bucket))
            ladder_add_block(list, bucket);
        *bucket->vacant++ = *entry;
    }
    list_count_moves((size_t)(taken - list->floor));
}

/* Each time the list has turned over, finds the width that would have given a bucket its load. If
 * the window's is far from that, it begins anew. */
static inline void ladder_measure(ladder_list *list, size_t size) {
    const double front = list->bounds[list->count - 1];
    if (list->served >= (list->width > 0 ? size : 0) + 4 * list->load) {
        const double width =
            list_rounded((front - list->served_from) * (double)list->load / (double)list->served);
        const bool is_usable =
            list_rank(width) > list_rank(1e-290) && list_rank(width) < list_rank(1e290);
        if (is_usable && (width > 2 * list->width || 2 * width < list->width)) {
            list->width = width;
            list->scale = 1 / width;
            list->edge = list->count;
        }
        list->served = 0;
        list->paid = list->paid + size < list->added ? list->added - size : list->paid;
    }
    list->served_from = list->served == 0 ? front : list->served_from;
}

/* Once a third of the window is spent, extends it, as far as inserts have paid for the work. */
static inline void ladder_keep_window(ladder_list *list) {
    const size_t size = ladder_size(list);
    ladder_measure(list, size);
    if (list->edge >= list->count)
        ladder_aim(list, list->count - 1);
    const size_t ahead = list->count - list->edge;
    const size_t multiple = list->extending ? ladder_REACH : ladder_REACH * 2 / 3;
    if (!(list->width > 0) || list->paid >= list->added || ahead * list->load >= multiple * size ||
        !ladder_fit(list))
        return;
    const size_t reach = ladder_buckets_for(ladder_REACH, size, list->load);
    const size_t most = ladder_buckets_for(ladder_REACH + 3, size, list->load);
    if (ahead < reach && list->count < most)
        ladder_extend(list, ladder_min(reach - ahead, most - list->count));
}

/* ==== 5. The bottom ====
 * floor <= head <= tail <= ceiling, and the entries from head to tail are sorted. */

/* Sorts the earliest bucket that has records into the empty bottom. False if there is none. */
LIST_RARE bool ladder_refill(ladder_list *list) {
    if (list->added == list->removed)
        return false;
    ladder_keep_window(list);
    list->head = list->floor + list->room / 4;
    size_t length = 0;
    while (length == 0)
        if (list->buckets[--list->count].last)
            length = ladder_gather_sorted(list, list->count, list->head, NULL);
    list->tail = list->head + length;
    list->removed += length;
    list->served += length;
    while (list->added == list->removed && list->count > 0) /* a list that drains starts afresh */
        ladder_gather(list, &list->buckets[--list->count], ladder_desk(list, 0));
    list->credit = (ptrdiff_t)(ladder_CREDIT * length);
    list->scout = list->count > 0 && list->block > ladder_LEAST_BLOCK
                      ? list->buckets[list->count - 1].last
                      : NULL;
    return true;
}

/* Brings one more block of the earliest bucket into the cache. Called as often as inserts fill a
 * block, it gets through that bucket by the time of its sort, which then has no chain to wait for.
 */
static inline void ladder_scout(ladder_list *list) {
    list->scout = list->scout ? list->scout->next : NULL;
    for (size_t i = 0; list->scout && i <= list->block; i += 4)
        list_prefetch(ladder_entries(list, list->scout) + i);
}

/* Only inserts leave the head on the floor. */
static inline bool ladder_is_being_filled(const ladder_list *list) {
    return list->count == 0 && list->head == list->floor;
}

/* Whether keeping the bottom sorted has come to cost too much. */
static inline bool ladder_is_dear(const ladder_list *list) {
    return ladder_length(list) >= ladder_SHORT &&
           (list->credit < 0 || ladder_is_being_filled(list));
}

/* Makes buckets of the later part of the bottom, which `key` is about to join or leave. A list that
 * is being filled needs no bottom, so there all of it becomes one bucket. */
LIST_RARE bool ladder_spill(ladder_list *list, double key) {
    if (!ladder_prepare_cut(list, ladder_length(list)))
        return false;
    const double least = list_less(key, list->head->key) ? key : list->head->key;
    size_t kept = 0;
    if (ladder_is_being_filled(list) && least >= -DBL_MAX) {
        ladder_replace(list, 0, 0, 1);
        list->bounds[0] = -DBL_MAX;
        ladder_append(list, list->buckets, list->head, ladder_length(list));
    } else {
        kept = ladder_cut(list, list->count, list->head, ladder_length(list), least);
    }
    const size_t spilt = ladder_length(list) - kept;
    list->tail -= spilt;
    list->added += spilt;
    list->served -= ladder_min(list->served, spilt);
    list->credit = (ptrdiff_t)(ladder_CREDIT * kept);
    return true;
}

/* Opens a place for a key in a bottom that is not full, by moving its shorter side. */
static inline ladder_entry *ladder_open_place(ladder_list *list, double key) {
    const size_t length = ladder_length(list);
    if (list->head == list->floor || list->tail == list->ceiling) {
        ladder_entry *head = list->floor + ((size_t)(list->ceiling - list->floor) - length) / 2;
        ladder_move(head, list->head, length);
        list->head = head;
        list->tail = head + length;
    }
    ladder_entry *place = ladder_after(list->head, length, key);
    const size_t before = (size_t)(place - list->head), after = length - before;
    list->credit -= (ptrdiff_t)ladder_min(before, after) + ladder_SEARCH;
    list->served++;
    if (before < after) {
        ladder_move(list->head - 1, list->head, before);
        list->head--;
        return place - 1;
    }
    ladder_move(place + 1, place, after);
    list->tail++;
    return place;
}

static inline void ladder_close_place(ladder_list *list, ladder_entry *place) {
    const size_t before = (size_t)(place - list->head), after = (size_t)(list->tail - place) - 1;
    list->credit -= (ptrdiff_t)ladder_min(before, after);
    if (before < after) {
        ladder_move(list->head + 1, list->head, before);
        list->head++;
    } else {
        ladder_move(place, place + 1, after);
        list->tail--;
    }
}

#if ladder_VECTORS
enum { ladder_STRADDLE = 0x21 }; /* the second entry of one pair, and the first of the next */

/* Writes two entries. Each is the one that was there, the fresh one, or the one before it. Those
 * that are later than the fresh one trade places with it, and that trade is returned. */
static inline __attribute__((target("avx2"))) __m256d
ladder_blend_pair(ladder_entry *to, __m256d there, __m256d last_trade, __m256d keys,
                  __m256d fresh) {
    const __m256d later = _mm256_cmp_pd(keys, _mm256_movedup_pd(there), _CMP_LT_OQ);
    const __m256d trade = _mm256_and_pd(_mm256_xor_pd(there, fresh), later);
    const __m256d carried = _mm256_permute2f128_pd(last_trade, trade, ladder_STRADDLE);
    _mm256_storeu_pd(&to->key, _mm256_xor_pd(_mm256_xor_pd(there, trade), carried));
    return trade;
}

/* Inserts by rewriting a whole short bottom on the floor. That is quicker than the wrong guess of a
 * branch that ends a search. After one pop, the loads line up with the stores of the last call. */
static inline __attribute__((target("avx2"))) void ladder_blend_in(ladder_list *list, double key,
                                                                   uint64_t tag) {
    const ladder_entry *from = list->head;
    ladder_entry *to = list->floor;
    const size_t length = ladder_length(list), pairs = ladder_min(length / 2, ladder_SHORT / 2 - 1);
    list_count_comparisons(length);
    list_count_moves(length);
    list->head = to;
    list->tail = to + length + 1;
    const __m256d keys = _mm256_set1_pd(key);
    const __m256d fresh =
        _mm256_unpacklo_pd(keys, _mm256_castsi256_pd(_mm256_set1_epi64x((long long)tag)));
    __m256d before = _mm256_loadu_pd(&from[-1].key), trade = _mm256_setzero_pd();
    size_t pair = 0;
#pragma GCC unroll 16
    for (; pair < pairs; pair++) {
        const __m256d after = _mm256_loadu_pd(&from[2 * pair + 1].key);
        const __m256d there = _mm256_permute2f128_pd(before, after, ladder_STRADDLE);
        trade = ladder_blend_pair(&to[2 * pair], there, trade, keys, fresh);
        before = after;
    }
    const __m256d there =
        length % 2 ? _mm256_permute2f128_pd(before, fresh, ladder_STRADDLE) : fresh;
    ladder_blend_pair(&to[2 * pair], there, trade, keys, fresh);
}
#endif

/* ==== 6. Entries ==== */

/* A place for a key in any state of the list, or NULL without memory. */
LIST_RARE ladder_entry *ladder_find_place(ladder_list *list, double key) {
    while (ladder_is_for_bottom(list, key)) {
        const bool is_full = ladder_length(list) >= list->room;
        if (!(is_full || ladder_is_dear(list)) || !ladder_spill(list, key))
            return is_full ? NULL : ladder_open_place(list, key);
    }
    ladder_bucket *bucket = &list->buckets[ladder_locate(list, key)];
    while (ladder_is_full(bucket) && bucket->space >= ladder_crowd_for(list->load)) {
        if (!ladder_split(list, key))
            return NULL;
        bucket = &list->buckets[ladder_search(list, key)];
    }
    if (ladder_is_full(bucket)) {
        if (!ladder_stock(list, 1))
            return NULL;
        ladder_add_block(list, bucket);
        ladder_scout(list);
    }
    list->added++;
    return bucket->vacant++;
}

/* Whether a key can just be added to a bottom that ends with its like, as after a delay of 0. */
static inline bool ladder_ties_with_tail(const ladder_list *list, double key) {
    return list->count > 0 && list->head != list->tail && key == list->tail[-1].key &&
           list->tail != list->ceiling && ladder_length(list) < list->room;
}

LIST_OFTEN bool ladder_put(ladder_list *list, double key, uint64_t tag) {
    ladder_entry *place = NULL;
    if (!ladder_is_for_bottom(list, key)) {
        ladder_bucket *bucket = &list->buckets[ladder_locate(list, key)];
        if (!ladder_is_full(bucket)) {
            place = bucket->vacant++;
            list_prefetch((const void *)((uintptr_t)place + 64));
            list->added++;
        }
    } else if (ladder_ties_with_tail(list, key)) {
        place = list->tail++;
    } else if (ladder_length(list) < ladder_SHORT) {
#if ladder_VECTORS
        if (list->blends) {
            ladder_blend_in(list, key, tag);
            return true;
        }
#endif
        if (list->tail != list->ceiling)
            for (place = list->tail++; place != list->head && list_less(key, place[-1].key);
                 place--)
                ladder_move(place, place - 1, 1);
    }
    if (!place && (place = ladder_find_place(list, key)) == NULL)
        return false;
    place->key = key;
    place->tag = tag;
    return true;
}

/* Whether an entry with this key and era came before the bucket with this number began to take it.
 */
static inline bool ladder_came_before(const ladder_list *list, size_t index, double key,
                                      uint64_t era) {
    return index < list->count && list->buckets[index].since > era &&
           !list_less(list->bounds[index], key);
}

/* The bucket that an entry of this era is in. */
static inline size_t ladder_bucket_of(ladder_list *list, double key, uint64_t era) {
    size_t index = ladder_is_for_bottom(list, key) ? list->count : ladder_locate(list, key);
    if (ladder_came_before(list, index, key, era))
        for (size_t span = list->count - index + 1; span > 1; span -= span / 2)
            index += ladder_came_before(list, index + span / 2 - 1, key, era) ? span / 2 : 0;
    return index;
}

/* A bucket is tidied before it has many more tombstones than records. */
static inline bool ladder_is_littered(const ladder_bucket *bucket) {
    return bucket->tombstones > ladder_live(bucket) + 8;
}

/* Cancels an entry of this bucket, or of the bottom, in any state of the list. */
LIST_RARE void ladder_take_slowly(ladder_list *list, size_t index, ladder_entry gone,
                                  uint64_t era) {
    if (index == list->count && list->credit < 0 && ladder_is_dear(list)) {
        (void)ladder_spill(list, gone.key);
        index = ladder_bucket_of(list, gone.key, era);
    }
    if (index == list->count) {
        ladder_entry *place = ladder_from(list->head, ladder_length(list), gone.key);
        while (place != list->tail && place->tag != gone.tag)
            place++;
        LIST_REQUIRE(place != list->tail && place->key == gone.key, ladder_SLIP);
        ladder_close_place(list, place);
        return;
    }
    ladder_bucket *bucket = &list->buckets[index];
    list->removed++;
    if (ladder_is_littered(bucket) || ladder_stored(bucket) >= list->room ||
        !ladder_stock(list, 1)) {
        ladder_tidy(list, index, &gone);
    } else {
        ladder_append(list, bucket, &gone, 1);
        bucket->tombstones++;
    }
}

LIST_OFTEN void ladder_take(ladder_list *list, double key, uint64_t tag, uint64_t era) {
    const ladder_entry gone = {key, tag};
    const size_t index = ladder_bucket_of(list, key, era);
    if (index == list->count || ladder_is_full(&list->buckets[index]) ||
        ladder_is_littered(&list->buckets[index])) {
        ladder_take_slowly(list, index, gone, era);
        return;
    }
    *list->buckets[index].vacant++ = gone;
    list->buckets[index].tombstones++;
    list->removed++;
}

/* ==== 7. Payloads ====
 * A record with a payload stays in a row of a table, which its handle names, so that only its key
 * is ever moved. Without one, the entry is all of the record. */

#ifdef LIST_HAS_PAYLOAD
#define ladder_HAS_ROWS 1
#else
#define ladder_HAS_ROWS 0
#endif

static inline void ladder_free_row(ladder_list *list, size_t row) {
    list->rows[row].record.id = list->free_row;
    list->rows[row].era = 0;
    list->free_row = row;
}

/* Makes sure that the table has so many rows. */
LIST_RARE bool ladder_grow_rows(ladder_list *list, size_t count) {
    if (count <= list->row_count)
        return true;
    ladder_row *rows = (ladder_row *)list_realloc(list->rows, count, sizeof *rows);
    if (!rows)
        return false;
    list_count_moves(list->row_count);
    list->rows = rows;
    for (; list->row_count < count; list->row_count++) { /* the free rows' chain led to the first */
        rows[list->row_count].record.id = list->row_count + 1;
        rows[list->row_count].era = 0;
    }
    return true;
}

/* The record in a row, or NULL if there is none. */
static inline const list_record *ladder_record_in(const ladder_list *list, uint64_t row) {
    return row < list->row_count && list->rows[row].era != 0 ? &list->rows[row].record : NULL;
}

static inline void ladder_record_of(const ladder_list *list, const ladder_entry *entry,
                                    list_record *out) {
    if (ladder_HAS_ROWS) {
        list_copy(out, &list->rows[entry->tag].record);
    } else {
        out->key = entry->key;
        out->id = entry->tag;
    }
}

/* A handle for an entry of this bucket, or of the bottom. */
static inline list_handle ladder_handle_of(const ladder_list *list, size_t index,
                                           const ladder_entry *entry) {
    if (ladder_HAS_ROWS)
        return entry->tag + ladder_FIRST_HANDLE;
    return ladder_came_before(list, index, entry->key, 0) ? list->buckets[index].since
                                                          : (list_handle)ladder_FIRST_HANDLE;
}

static inline bool ladder_stands_for(const ladder_list *list, const ladder_entry *entry, double key,
                                     uint64_t id) {
    if (!ladder_HAS_ROWS)
        return entry->tag == id && entry->key == key;
    const list_record *record = entry->key == key ? ladder_record_in(list, entry->tag) : NULL;
    return list_has_id(record, id) && record->key == key;
}

/* The handle of a record if it is in this bucket, or in the bottom; otherwise LIST_FAILED. */
static inline list_handle ladder_look_in(const ladder_list *list, size_t index, double key,
                                         uint64_t id) {
    const ladder_entry *found = NULL;
    if (index == list->count) {
        const ladder_entry *entry = ladder_from(list->head, ladder_length(list), key);
        for (; !found && entry != list->tail && !list_less(key, entry->key); entry++)
            found = ladder_stands_for(list, entry, key, id) ? entry : NULL;
    } else {
        ladder_block *block = NULL;
        for (const ladder_entry *entry = NULL;
             (entry = ladder_next(list, &list->buckets[index], entry, &block));)
            if (ladder_stands_for(list, entry, key, id))
                found = found ? NULL : entry;
    }
    return found ? ladder_handle_of(list, index, found) : LIST_FAILED;
}

/* The handle of a record, from among all with its key; LIST_FAILED if it is not held. */
LIST_RARE list_handle ladder_look_up(const ladder_list *list, double key, uint64_t id) {
    for (size_t index = ladder_search(list, key);; index++) {
        const list_handle handle = ladder_look_in(list, index, key, id);
        if (handle != LIST_FAILED || !ladder_came_before(list, index, key, 0))
            return handle;
    }
}

/* A handle for a record that is held, in place of the caller's if that is LIST_ADDED. */
static inline list_handle ladder_handle_for(ladder_list *list, double key, uint64_t id,
                                            list_handle handle) {
    if (handle < ladder_FIRST_HANDLE) {
        const bool any_will_do =
            !ladder_HAS_ROWS &&
            !ladder_came_before(list, ladder_bucket_of(list, key, list->era), key, 0);
        handle = any_will_do ? list->era : ladder_look_up(list, key, id);
    }
    LIST_REQUIRE(ladder_HAS_ROWS
                     ? list_has_id(ladder_record_in(list, handle - ladder_FIRST_HANDLE), id)
                     : handle != LIST_FAILED,
                 LIST_STALE_HANDLE);
    return handle;
}

/* ==== 8. The operations ==== */

static inline ladder_list *ladder_create(void) {
    ladder_list *list = (ladder_list *)list_alloc(1, sizeof *list);
    if (!list)
        return NULL;
    memset(list, 0, sizeof *list);
    list->era = ladder_FIRST_HANDLE;
    list->load = ladder_LEAST_LOAD;
    list->block = ladder_LEAST_BLOCK;
#if ladder_VECTORS
    list->blends = __builtin_cpu_supports("avx2");
#endif
    if (!ladder_grow_room(list, ladder_SHORT)) {
        list_free(list);
        return NULL;
    }
    return list;
}

static inline void ladder_destroy(ladder_list *list) {
    for (size_t i = 0; i < list->count; i++)
        ladder_gather(list, &list->buckets[i], ladder_desk(list, 0));
    ladder_free_spares(list);
    list_free(list->rows);
    list_free(list->buckets);
    list_free(list->memory);
    list_free(list);
}

/* A bucket has at most three entries for each record, twenty more, and part of a block. The load
 * rises in steps of a quarter, so a smaller list may have that many more buckets. */
static inline bool ladder_reserve(ladder_list *list, size_t records) {
    const size_t size = records + 1, load = ladder_load_for(size);
    if (records > UINT32_MAX / 4 || !ladder_grow_for(list, load))
        return false;
    const size_t buckets =
        ladder_buckets_for(ladder_REACH + 3, size + size / 4, load) + ladder_PIECES;
    const size_t blocks =
        (3 * size + 20 * buckets + list->room) / list->block + buckets + ladder_PIECES + 3;
    return ladder_grow_directory(list, buckets) &&
           ladder_stock(list, blocks - ladder_min(blocks, list->blocks - list->spares)) &&
           (!ladder_HAS_ROWS || ladder_grow_rows(list, records));
}

LIST_OFTEN list_handle ladder_insert(ladder_list *list, const list_record *record) {
    list_require_key(record->key);
    const double key = list_rounded(record->key);
    if (!ladder_HAS_ROWS)
        return ladder_put(list, key, record->id) ? list->era : LIST_FAILED;
    const size_t row = list->free_row;
    if ((row == list->row_count && !ladder_grow_rows(list, row + row / 4 + 4)) ||
        !ladder_put(list, key, row))
        return LIST_FAILED;
    list->free_row = (size_t)list->rows[row].record.id;
    list_copy(&list->rows[row].record, record);
    list->rows[row].era = list->era;
    return (list_handle)row + ladder_FIRST_HANDLE;
}

static inline bool ladder_front(ladder_list *list, list_record *out) {
    if (list->head == list->tail && !ladder_refill(list))
        return false;
    ladder_record_of(list, list->head, out);
    return true;
}

static inline bool ladder_pop_front(ladder_list *list, list_record *out) {
    if (!ladder_front(list, out))
        return false;
    if (ladder_HAS_ROWS) {
        ladder_free_row(list, (size_t)list->head->tag);
        const ladder_row *soon =
            &list->rows[list->head[ladder_min(ladder_length(list) - 1, 8)].tag];
        for (size_t byte = 0; byte < ladder_min(sizeof *soon, 256); byte += 64)
            list_prefetch((const char *)soon + byte);
        list_prefetch(&soon->era);
    }
    list->head++;
    return true;
}

LIST_OFTEN void ladder_cancel(ladder_list *list, double key, uint64_t id, list_handle handle) {
    key = list_rounded(key);
    handle = ladder_handle_for(list, key, id, handle);
    if (ladder_HAS_ROWS) {
        const size_t row = (size_t)handle - ladder_FIRST_HANDLE;
        ladder_take(list, list->rows[row].record.key, row, list->rows[row].era);
        ladder_free_row(list, row);
    } else {
        ladder_take(list, key, id, handle);
    }
}

static inline bool ladder_try_cancel(ladder_list *list, double key, uint64_t id,
                                     list_handle handle) {
    key = list_rounded(key);
    if (handle < ladder_FIRST_HANDLE)
        handle = ladder_look_up(list, key, id);
    else if (!ladder_HAS_ROWS)
        handle = ladder_look_in(list, ladder_bucket_of(list, key, handle), key, id);
    else if (!list_has_id(ladder_record_in(list, handle - ladder_FIRST_HANDLE), id))
        return false;
    if (handle != LIST_FAILED)
        ladder_cancel(list, key, id, handle);
    return handle != LIST_FAILED;
}

/* The insert comes first, since only it can fail. Of three like entries the last stays, so if the
 * keys are the two zeroes, the tombstone has the new one. */
LIST_OFTEN list_handle ladder_reschedule(ladder_list *list, double key, uint64_t id,
                                         list_handle handle, double new_key) {
    list_require_key(new_key);
    key = list_rounded(key), new_key = list_rounded(new_key);
    handle = ladder_handle_for(list, key, id, handle);
    ladder_row *row = ladder_HAS_ROWS ? &list->rows[handle - ladder_FIRST_HANDLE] : NULL;
    const uint64_t tag = row ? handle - ladder_FIRST_HANDLE : id;
    if (!ladder_put(list, new_key, tag))
        return LIST_FAILED;
    const uint64_t era = list->era;
    key = row ? row->record.key : key;
    ladder_take(list, list_rank(key) == list_rank(new_key) ? new_key : key, tag,
                row ? row->era : handle);
    if (!row)
        return era;
    row->record.key = new_key;
    row->era = era;
    return handle;
}

static inline void ladder_show(const ladder_list *list, size_t index, const ladder_entry *entry,
                               list_each_visitor visitor, void *context) {
    list_record record;
    ladder_record_of(list, entry, &record);
    visitor(&record, ladder_handle_of(list, index, entry), context);
}

/* It tidies the buckets, which changes nothing that a caller can see. */
static inline void ladder_each(const ladder_list *list, list_each_visitor visitor, void *context) {
    for (size_t index = 0; index < list->count; index++)
        if (list->buckets[index].tombstones > 0)
            ladder_tidy((ladder_list *)(uintptr_t)list, index, NULL);
    for (const ladder_entry *entry = list->head; entry != list->tail; entry++)
        ladder_show(list, list->count, entry, visitor, context);
    for (size_t index = 0; index < list->count; index++) {
        ladder_block *block = NULL;
        for (const ladder_entry *entry = NULL;
             (entry = ladder_next(list, &list->buckets[index], entry, &block));)
            ladder_show(list, index, entry, visitor, context);
    }
}

/* ==== 9. The invariants ==== */

/* Whether a key may lie in this bucket, or in the bottom. */
static inline bool ladder_may_hold(const ladder_list *list, size_t index, double key) {
    return (index == list->count || key >= list->bounds[index]) &&
           (index == 0 || key < list->bounds[index - 1] ||
            (key == list->bounds[index - 1] && list->buckets[index - 1].since > 0));
}

/* Walks the whole list, in O(n), and says whether the invariants of the parts above hold. */
static inline bool ladder_is_sound(const ladder_list *list) {
    size_t live = 0, blocks = 0, rows = 0;
    if (list->floor > list->head || list->head > list->tail || list->tail > list->ceiling ||
        ladder_length(list) > list->room || list->count > list->capacity)
        return false;
    for (const ladder_entry *entry = list->head; entry != list->tail; entry++)
        if (!ladder_may_hold(list, list->count, entry->key) ||
            (entry != list->head && entry->key < entry[-1].key))
            return false;
    for (size_t index = 0; index < list->count; index++) {
        const ladder_bucket *bucket = &list->buckets[index];
        ladder_block *block = NULL;
        const size_t stored = ladder_stored(bucket);
        if (stored > list->room || stored < 2 * (size_t)bucket->tombstones ||
            !ladder_may_hold(list, index, list->bounds[index]))
            return false;
        for (const ladder_entry *entry = NULL; (entry = ladder_next(list, bucket, entry, &block));)
            if (!ladder_may_hold(list, index, entry->key))
                return false;
        live += ladder_live(bucket);
        blocks += bucket->space / list->block;
    }
    for (const ladder_block *block = list->spare; block && blocks <= list->blocks;
         block = block->next)
        blocks++;
    for (size_t row = 0; row < list->row_count; row++)
        rows += list->rows[row].era != 0;
    return live == list->added - list->removed && blocks == list->blocks &&
           rows == (ladder_HAS_ROWS ? ladder_size(list) : 0);
}

#endif
