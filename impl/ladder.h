/* ladder: an event list that sorts as late as it can, after the ladder queue (Tang, Goh and Thng,
 * ACM Transactions on Modeling and Computer Simulation 15(3), 2005).
 *
 *     top rung     [ spent | spent | 7 4 5 | 9 8 | | 15 | 99 31 70 ]   the last takes all the rest
 *                              v
 *     lower rung       [ spent | 3.1 2.9 | 3.6 ]                       a crowded bucket, spread
 *                          v
 *     bottom           [ 2.2 2.4 2.5 ]                                 sorted; pops come from here
 *
 * A rung cuts a range of keys into buckets of equal width, and a bucket is an unsorted chain of
 * blocks. An insert appends to a bucket of the highest rung that has not spent it, or else joins
 * the bottom. When the bottom runs out, the next bucket is sorted into it, or if crowded is first
 * spread over a new rung. Most lists have one rung, and a short list has only the bottom. No step
 * reorders equal keys, so records need no sequence number.
 *
 *   insert, pop_front, cancel   amortised O(1) for smoothly spread keys, near O(log n) for hostile
 *
 * A single call can take O(n), and while memory is refused every removal can. Cancel notes the key
 * and id; the record is dropped at the front, or by a sweep when the table of notes is full.
 * Blocks are kept for reuse, so memory follows the peak size and is given back by destroy. A
 * block is set aside for every bucket, so a long list is compact and one of a few hundred is not.
 */
#ifndef LISTBENCH_LADDER_H
#define LISTBENCH_LADDER_H

#include <float.h>

#include "list.h"

/* Define ladder_PORTABLE to do without vector instructions. The results are the same. */
#if defined(__x86_64__) && defined(__GNUC__) && !defined(ladder_PORTABLE)
#include <immintrin.h>
#define ladder_VECTORS 1
#else
#define ladder_VECTORS 0
#endif

#define ladder_ABOUT "ladder queue: unsorted buckets, each sorted when its turn comes"
#define ladder_GROUPS (LIST_ORDERED | LIST_CANCEL)
#define ladder_TRAITS (LIST_COUNTS_COMPARISONS | LIST_COUNTS_MOVES)

enum {
    ladder_BLOCK = LIST_RECORD_BYTES <= 32 ? 64 : 16, /* records in a block */
    ladder_SHORT = LIST_RECORD_BYTES <= 32 ? 28 : 16, /* so few records need no rung */

    ladder_SAMPLE = 32,      /* keys looked at to lay out a rung; half is at most SHORT */
    ladder_REACH = 4,        /* a rung has room for this many times its first records */
    ladder_MOST_LOAD = 2048, /* the most records that a bucket is meant to get */
    ladder_CROWDED = 4,      /* a bucket with this many times its load is spread, not sorted */
    ladder_SLICES = 4,       /* for each record in a counting sort; all must fit in 16 bits */
    ladder_CREDIT = 12,      /* moves that the bottom may make for each record that it was given */
    ladder_SEARCH = 64,      /* what a search of the bottom costs, in moves */
    ladder_CHAINS = 4,       /* hash chains for each note */
    ladder_EXTRA_RUNGS = 3   /* with more than the keys need, stale rungs are merged */
};

typedef struct ladder_block {
    list_record records[ladder_BLOCK];
    struct ladder_block *next;
} ladder_block;

/* Records in order of arrival. The blocks form a circle, and all but the last are full. */
typedef struct ladder_bucket {
    ladder_block *last;
    size_t count;
} ladder_bucket;

/* With a scale of 0, the three buckets hold keys below, at and above the origin. */
typedef struct ladder_rung {
    double origin; /* where bucket 0 starts; it takes earlier keys too */
    double scale;  /* buckets for each unit of key */
    double end;    /* `last` as a double */
    size_t next;   /* the first bucket that is not spent */
    size_t last;
    size_t load;       /* how many records a bucket is meant to get */
    uint64_t stale_at; /* the count of inserts at which merging it has been paid for */
    struct ladder_rung *above, *below;
} ladder_rung;

typedef struct ladder_note {
    uint64_t key_bits;
    uint64_t id;
    uint32_t next;
} ladder_note;

/* The cancelled records that are still stored: a hash table with chains. Note 0 ends a chain. */
typedef struct ladder_notes {
    size_t pending; /* notes whose record is still stored */
    ladder_note *notes;
    uint32_t *chains;
    size_t chain_count;
    size_t linked, used, capacity; /* notes 1 to `linked` have joined their chains */
} ladder_notes;

typedef struct ladder_list {
    list_record *head; /* the bottom is head to tail, within floor to ceiling */
    ladder_rung *top;
    list_record *tail;
    list_record *floor, *ceiling;
    uint64_t inserts;
    ladder_notes cancelled;
    uint64_t removals;
    uint64_t piled_at; /* the count of inserts when the list was last one pile */
    ptrdiff_t credit;  /* moves that the bottom may still make */
    ladder_rung *lowest;
    size_t rungs;
    size_t needed_rungs; /* how many there were after the last merge */
    ladder_block *spare;
    size_t spare_count;
    uint16_t *scratch; /* for the counting sort; the bottom follows it in one allocation */
    size_t sortable;   /* how many records the bottom and the scratch can take */
} ladder_list;

/* ---- Buckets ---- */

static inline size_t ladder_min(size_t a, size_t b) {
    return a < b ? a : b;
}

static inline void ladder_prefetch_block(const ladder_block *block) {
    list_prefetch(&block->next);
    for (size_t offset = 0; offset < sizeof block->records; offset += 64)
        list_prefetch((const char *)block->records + offset);
}

static inline void ladder_release(ladder_list *list, ladder_block *block) {
    block->next = list->spare;
    list->spare = block;
    list->spare_count++;
}

/* Sets blocks aside, so that the work that follows cannot fail half way. */
LIST_RARE bool ladder_reserve(ladder_list *list, size_t blocks) {
    while (list->spare_count < blocks) {
        ladder_block *block = (ladder_block *)list_alloc(1, sizeof *block);
        if (!block)
            return false;
        ladder_release(list, block);
    }
    return true;
}

/* Makes `block` the last one. The caller counts its records. */
static inline void ladder_attach(ladder_bucket *bucket, ladder_block *block) {
    ladder_block *last = bucket->count ? bucket->last : block;
    block->next = last->next;
    last->next = block;
    bucket->last = block;
}

/* Room for one more record. If that takes a block, one must be spare. */
static inline list_record *ladder_append(ladder_list *list, ladder_bucket *bucket) {
    size_t offset = bucket->count % ladder_BLOCK;
    if (offset == 0) {
        ladder_block *block = list->spare;
        list->spare = block->next;
        list->spare_count--;
        ladder_attach(bucket, block);
    }
    bucket->count++;
    list_prefetch(&bucket->last->records[(offset + 4) % ladder_BLOCK]);
    return &bucket->last->records[offset];
}

/* Takes the first block out of a bucket, and says how many records it has. */
static inline ladder_block *ladder_detach(ladder_bucket *bucket, size_t *count) {
    ladder_block *first = bucket->last->next;
    bucket->last->next = first->next;
    *count = ladder_min(bucket->count, ladder_BLOCK);
    bucket->count -= *count;
    if (bucket->count > 0)
        ladder_prefetch_block(first->next);
    return first;
}

/* Appends the first `count` records of a detached block, which is reused or released. */
static inline void ladder_pour(ladder_list *list, ladder_bucket *bucket, ladder_block *block,
                               size_t count) {
    size_t offset = bucket->count % ladder_BLOCK;
    size_t fitting = offset ? ladder_min(count, ladder_BLOCK - offset) : 0;
    if (fitting > 0)
        list_move(bucket->last->records + offset, block->records, fitting);
    if (fitting < count) {
        list_move(block->records, block->records + fitting, count - fitting);
        ladder_attach(bucket, block);
    } else {
        ladder_release(list, block);
    }
    bucket->count += count;
}

static inline void ladder_discard(ladder_list *list, ladder_bucket *bucket) {
    for (size_t count; bucket->count > 0;)
        ladder_release(list, ladder_detach(bucket, &count));
}

/* Reads a bucket block by block: for (ladder_span s = ladder_start(b); ladder_step(&s);) */
typedef struct ladder_span {
    ladder_block *block;
    size_t count; /* in this block */
    size_t left;  /* after it */
} ladder_span;

static inline ladder_span ladder_start(const ladder_bucket *bucket) {
    ladder_span span = {bucket->last, 0, bucket->count};
    return span;
}

static inline bool ladder_step(ladder_span *span) {
    if (span->left == 0)
        return false;
    span->block = span->block->next;
    span->count = ladder_min(span->left, ladder_BLOCK);
    span->left -= span->count;
    if (span->left > 0)
        ladder_prefetch_block(span->block->next);
    return true;
}

/* ---- Rungs ---- */

static inline ladder_bucket *ladder_buckets(ladder_rung *rung) {
    return (ladder_bucket *)(rung + 1);
}

/* The whole part of `position`, kept within 0 to `end`. */
static inline size_t ladder_clamp(double position, double end) {
    position = position < end ? position : end;
    return position > 0 ? (size_t)(ptrdiff_t)position : 0;
}

/* A greater key never gets an earlier bucket, however the arithmetic rounds. */
static inline size_t ladder_index(const ladder_rung *rung, double key) {
    if (rung->scale > 0)
        return ladder_clamp((key - rung->origin) * rung->scale, rung->end);
    return (size_t)!list_less(key, rung->origin) + list_less(rung->origin, key);
}

static inline ladder_rung ladder_shape(double origin, double scale, size_t last) {
    ladder_rung shape = {origin, scale, (double)last, 0, last, 0, 0, NULL, NULL};
    return shape;
}

/* Puts an empty rung of the given shape below the others. */
static inline ladder_rung *ladder_add_rung(ladder_list *list, const ladder_rung *shape) {
    size_t bytes = (shape->last + 1) * sizeof(ladder_bucket);
    ladder_rung *rung = (ladder_rung *)list_alloc(1, sizeof *rung + bytes);
    if (!rung)
        return NULL;
    *rung = *shape;
    memset(ladder_buckets(rung), 0, bytes);
    rung->above = list->lowest;
    *(rung->above ? &rung->above->below : &list->top) = rung;
    list->lowest = rung;
    list->rungs++;
    return rung;
}

static inline void ladder_drop_rung(ladder_list *list, ladder_rung *rung) {
    *(rung->above ? &rung->above->below : &list->top) = rung->below;
    if (rung == list->lowest)
        list->lowest = rung->above;
    else
        rung->below->above = rung->above;
    list->rungs--;
    list_free(rung);
}

/* Marks a rung's next bucket as spent, and with its last bucket the rung. */
static inline void ladder_spend(ladder_list *list, ladder_rung *rung) {
    if (rung->next++ == rung->last)
        ladder_drop_rung(list, rung);
}

/* A rung of one bucket, which takes any key. */
static inline ladder_bucket *ladder_add_pile(ladder_list *list) {
    ladder_rung shape = ladder_shape(0, 1, 0);
    ladder_rung *rung = ladder_add_rung(list, &shape);
    return rung ? ladder_buckets(rung) : NULL;
}

static inline uint64_t ladder_mix(uint64_t bits) {
    bits *= 0x9e3779b97f4a7c15u;
    return (bits ^ bits >> 32) * 0xd6e8feb86659fd93u;
}

/* Draws one key from each of `count` equal stretches of a bucket, and sorts them. */
static inline void ladder_sample(const ladder_bucket *bucket, uint64_t seed, double *keys,
                                 size_t count) {
    const ladder_block *block = bucket->last->next;
    size_t stretch = bucket->count / count, passed = 0;
    for (size_t i = 0; i < count; i++) {
        size_t pick = i * stretch + (size_t)((ladder_mix(seed + i) >> 32) * stretch >> 32);
        for (; pick - passed >= ladder_BLOCK; passed += ladder_BLOCK)
            block = block->next;
        double key = block->records[pick - passed].key;
        for (size_t place = 0; place < i; place++) { /* an insertion that needs no branch */
            double held = keys[place];
            keys[place] = list_less(key, held) ? key : held;
            key = list_less(held, key) ? key : held;
        }
        keys[i] = key;
    }
}

/* A bucket should get about the square root of the count. With more, too many inserts land in the
 * bottom; with fewer, each sort has too little to do. */
static inline size_t ladder_load(size_t count) {
    size_t load = 8;
    while (load < ladder_MOST_LOAD && load * load < count + count / 2)
        load += load / 4;
    return ladder_min(load, ladder_MOST_LOAD);
}

/* Lays out a rung for a bucket's records. The width suits the earliest quarter of them, so far
 * keys cannot spoil it. Keys that give no width, or would mostly share one bucket, are split
 * three ways as in quicksort. */
static inline ladder_rung ladder_plan(const ladder_list *list, const ladder_bucket *bucket) {
    double keys[ladder_SAMPLE];
    size_t count = bucket->count, sampled = count < 512 ? ladder_SAMPLE / 2 : ladder_SAMPLE;
    ladder_sample(bucket, list->inserts + count, keys, sampled);
    size_t load = ladder_load(count), mark = sampled / 4;
    while (mark < sampled - 1 && !list_less(keys[0], keys[mark]))
        mark++;
    double gap = (keys[mark] - keys[0]) / (double)mark; /* between two sampled keys */
    double width = gap * (double)(sampled * load) / (double)count;

    ladder_rung shape = ladder_shape(keys[sampled / 2], 0, 2);
    if (width > DBL_MIN && width < 1 / DBL_MIN && keys[0] - gap > -DBL_MAX) {
        ladder_rung even = ladder_shape(keys[0] - gap, 1 / width, ladder_REACH * count / load);
        if (ladder_index(&even, keys[0]) < ladder_index(&even, keys[mark]) &&
            ladder_index(&even, keys[sampled * 3 / 8]) < ladder_index(&even, keys[sampled - 2]))
            shape = even;
    }
    shape.load = load;
    shape.stale_at = list->inserts + count / 4;
    return shape;
}

static inline bool ladder_all_equal(const ladder_bucket *bucket, double key) {
    for (ladder_span span = ladder_start(bucket); ladder_step(&span);) {
        list_count_comparisons(span.count);
        for (size_t i = 0; i < span.count; i++)
            if (span.block->records[i].key != key)
                return false;
    }
    return true;
}

/* Spreads the next bucket of the lowest rung over a new rung. */
LIST_RARE bool ladder_spread(ladder_list *list) {
    ladder_rung *parent = list->lowest;
    ladder_bucket *source = &ladder_buckets(parent)[parent->next];
    const ladder_rung planned = ladder_plan(list, source);
    if (!ladder_reserve(list, planned.last + 2))
        return false;
    ladder_rung *rung = ladder_add_rung(list, &planned);
    if (!rung)
        return false;
    ladder_bucket *buckets = ladder_buckets(rung);
    if (planned.scale == 0 && ladder_all_equal(source, planned.origin)) {
        buckets[1] = *source;
        source->count = 0;
    }
    for (size_t count; source->count > 0;) {
        ladder_block *block = ladder_detach(source, &count);
        for (const list_record *from = block->records; from != block->records + count; from++)
            *ladder_append(list, &buckets[ladder_index(&planned, from->key)]) = *from;
        list_count_moves(count);
        ladder_release(list, block);
    }
    ladder_spend(list, parent);
    return true;
}

/* Keys that keep arriving at the front would add rung after rung. This pours the highest stale
 * rung, and all below it, into one pile. The inserts that made it stale pay for the work. */
LIST_RARE void ladder_merge_stale(ladder_list *list) {
    ladder_rung *stale = list->top;
    while (stale && list->inserts <= stale->stale_at)
        stale = stale->below;
    if (!stale || stale->last == 0)
        return;
    ladder_rung *kept = stale->above;
    ladder_bucket *pile = ladder_add_pile(list);
    for (ladder_rung *rung; pile && (rung = list->lowest->above) != kept;) {
        ladder_bucket *bucket = &ladder_buckets(rung)[rung->next];
        for (size_t count; bucket->count > 0;) {
            ladder_block *block = ladder_detach(bucket, &count);
            ladder_pour(list, pile, block, count);
        }
        ladder_spend(list, rung);
    }
}

/* ---- The bottom ---- */

static inline size_t ladder_length(const ladder_list *list) {
    return (size_t)(list->tail - list->head);
}

/* Replaces an empty bottom by one that can sort `count` records, and take half as many again. */
LIST_RARE bool ladder_widen(ladder_list *list, size_t count) {
    count += count / 4;
    size_t rows = count + count / 2, counters = (ladder_SLICES + 1) * count + 8;
    size_t bytes = counters * sizeof(uint16_t), line = 64;
    char *room = (char *)list_alloc(1, bytes + 2 * line + rows * sizeof(list_record));
    if (!room)
        return false;
    list_free(list->scratch);
    list->scratch = (uint16_t *)room;
    /* The floor starts a cache line. A vector may read one row before it or past the ceiling. */
    room += bytes + line - ((uintptr_t)room + bytes) % line;
    list->head = list->tail = list->floor = (list_record *)room;
    list->ceiling = list->floor + rows;
    list->sortable = count;
    return true;
}

static inline void ladder_open_bottom(ladder_list *list, size_t count) {
    list->head = list->floor;
    list->tail = list->floor + count;
    list->credit = (ptrdiff_t)(ladder_CREDIT * count);
}

/* Puts a record into the sorted rows `first` to `hole`, and returns how many made way. */
static inline size_t ladder_slide_in(list_record *first, list_record *hole,
                                     const list_record *record) {
    list_record *place = hole;
    for (; place != first && list_less(record->key, place[-1].key); place--)
        *place = place[-1];
    list_copy(place, record);
    list_count_moves((size_t)(hole - place));
    return (size_t)(hole - place);
}

/* An insertion sort, which gives up after `budget` moves. */
static inline bool ladder_finish_sort(list_record *rows, size_t count, size_t budget) {
    size_t moves = 0;
    for (size_t i = 1; i < count; i++)
        if (list_less(rows[i].key, rows[i - 1].key)) {
            list_record record = rows[i];
            moves += ladder_slide_in(rows, rows + i, &record);
            if (moves > budget)
                return false;
        }
    return true;
}

/* Replaces each counter by the sum of those before it. Their number is a multiple of 8. */
static inline void ladder_running_sums(uint16_t *counters, size_t count) {
#if ladder_VECTORS
    __m128i total = _mm_setzero_si128();
    for (__m128i *eight = (__m128i *)counters; count > 0; count -= 8, eight++) {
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
        uint16_t own = counters[i];
        counters[i] = total;
        total = (uint16_t)(total + own);
    }
#endif
}

/* Copies a bucket to the floor nearly in order, by a counting sort on slices of the range that
 * should hold its keys. */
static inline void ladder_rough_sort(ladder_list *list, const ladder_bucket *bucket, double start,
                                     double per_width) {
    size_t slices = (ladder_SLICES * bucket->count + 7) / 8 * 8;
    uint16_t *counters = list->scratch, *slice = counters + slices;
    memset(counters, 0, slices * sizeof *counters);
    double scale = per_width * (double)slices, end = (double)(slices - 1);
    for (ladder_span span = ladder_start(bucket); ladder_step(&span);)
        for (size_t i = 0; i < span.count; i++) {
            size_t index = ladder_clamp((span.block->records[i].key - start) * scale, end);
            *slice++ = (uint16_t)index;
            counters[index]++;
        }
    ladder_running_sums(counters, slices);
    slice -= bucket->count;
    list_record *rows = list->floor;
    for (ladder_span span = ladder_start(bucket); ladder_step(&span);)
        for (size_t i = 0; i < span.count; i++)
            rows[counters[*slice++]++] = span.block->records[i];
    list_count_moves(bucket->count);
}

/* The same, for a bucket whose range has to be found first. */
static inline void ladder_rough_sort_any(ladder_list *list, const ladder_bucket *bucket) {
    double least = bucket->last->records[0].key, most = least;
    for (ladder_span span = ladder_start(bucket); ladder_step(&span);)
        for (size_t i = 0; i < span.count; i++) {
            double key = span.block->records[i].key;
            least = list_less(key, least) ? key : least;
            most = list_less(most, key) ? key : most;
        }
    ladder_rough_sort(list, bucket, least, most - least > 0 ? 1 / (most - least) : 0);
}

/* Makes the next bucket of the lowest rung the bottom, unless it is better spread. A list that is
 * all one pile may be about to be drained, so it is sorted too, as often as inserts pay for. */
static inline bool ladder_sort(ladder_list *list) {
    ladder_rung *rung = list->lowest;
    ladder_bucket *bucket = &ladder_buckets(rung)[rung->next];
    size_t count = bucket->count;
    bool has_width = rung->scale > 0 && rung->next < rung->last;
    size_t limit = has_width ? ladder_CROWDED * rung->load : 0;
    if (rung == list->top && rung->last == 0) {
        limit = list->inserts - list->piled_at >= count ? ladder_MOST_LOAD : 0;
        list->piled_at = list->inserts;
    }
    if (count > ladder_SHORT && count > limit)
        return false;
    if (count > list->sortable && !ladder_widen(list, count))
        return false;
    if (has_width)
        ladder_rough_sort(list, bucket, rung->origin + (double)rung->next / rung->scale,
                          rung->scale);
    else
        ladder_rough_sort_any(list, bucket);
    if (!ladder_finish_sort(list->floor, count, count > ladder_SHORT ? 4 * count : SIZE_MAX))
        return false;
    ladder_open_bottom(list, count);
    ladder_discard(list, bucket);
    ladder_spend(list, rung);
    return true;
}

/* Equal keys need no sorting: one block becomes the bottom, and the bucket stays open. */
static inline void ladder_serve_equal(ladder_list *list, ladder_bucket *bucket) {
    if (list->sortable < ladder_BLOCK && !ladder_widen(list, ladder_BLOCK))
        return;
    size_t count;
    ladder_block *block = ladder_detach(bucket, &count);
    list_move(list->floor, block->records, count);
    ladder_open_bottom(list, count);
    ladder_release(list, block);
}

/* The earliest bucket that has records, or NULL. */
static inline ladder_bucket *ladder_next_bucket(ladder_list *list) {
    for (ladder_rung *rung; (rung = list->lowest) != NULL; ladder_spend(list, rung))
        if (ladder_buckets(rung)[rung->next].count > 0)
            return &ladder_buckets(rung)[rung->next];
    return NULL;
}

/* Fills an empty bottom. It stays empty if there are no records, or no memory. */
LIST_RARE void ladder_refill(ladder_list *list) {
    bool too_deep = list->rungs > list->needed_rungs + ladder_EXTRA_RUNGS;
    if (too_deep)
        ladder_merge_stale(list);
    for (ladder_bucket *bucket; (bucket = ladder_next_bucket(list)) != NULL;) {
        if (list->lowest->scale == 0 && list->lowest->next == 1) {
            ladder_serve_equal(list, bucket);
            break;
        }
        if (ladder_sort(list) || bucket->count <= ladder_SHORT || !ladder_spread(list))
            break;
    }
    if (too_deep)
        list->needed_rungs = list->rungs;
}

/* Gives up a bottom that costs too much to keep sorted: it becomes a pile, with `record`. */
static inline bool ladder_spill(ladder_list *list, const list_record *record) {
    if (!ladder_reserve(list, ladder_length(list) / ladder_BLOCK + 1))
        return false;
    ladder_bucket *pile = ladder_add_pile(list);
    if (!pile)
        return false;
    for (; list->head != list->tail; list->head++)
        list_move(ladder_append(list, pile), list->head, 1);
    list_copy(ladder_append(list, pile), record);
    return true;
}

#if ladder_VECTORS && LIST_RECORD_BYTES == 16
/* Rewrites a short bottom on the floor, two rows at a time. Each row becomes the record that was
 * there, the one before it, or the new one. That is quicker than the wrong guess of a branch that
 * ends a search. After one pop, the loads line up with the stores of the last call. */
static inline __attribute__((target("avx2"))) void ladder_blend_in(ladder_list *list, double key,
                                                                   uint64_t id) {
    enum { STRADDLE = 0x21 }; /* the second row of one pair, and the first of the next */
    const list_record *from = list->head;
    list_record *to = list->floor;
    size_t length = ladder_length(list);
    list_count_comparisons(length);
    list_count_moves(length);
    list->head = to;
    list->tail = to + length + 1;
    __m256d keys = _mm256_set1_pd(key);
    __m256d fresh =
        _mm256_unpacklo_pd(keys, _mm256_castsi256_pd(_mm256_set1_epi64x((long long)id)));
    __m256d before = _mm256_loadu_pd(&from[-1].key), was_later = _mm256_setzero_pd();
#pragma GCC unroll 14
    for (int pair = 0; pair <= (ladder_SHORT - 1) / 2; pair++, from += 2, to += 2, length -= 2) {
        __m256d after = length >= 2 ? _mm256_loadu_pd(&from[1].key) : fresh;
        __m256d rows = length > 0 ? _mm256_permute2f128_pd(before, after, STRADDLE) : fresh;
        __m256d later = _mm256_cmp_pd(keys, _mm256_movedup_pd(rows), _CMP_LT_OQ);
        __m256d shifted = _mm256_permute2f128_pd(was_later, later, STRADDLE);
        rows = _mm256_blendv_pd(_mm256_blendv_pd(rows, fresh, later), before, shifted);
        _mm256_storeu_pd(&to->key, rows);
        if (length < 2)
            return;
        before = after;
        was_later = later;
    }
}
#endif

/* Inserts into a short bottom, unless it has no room. */
static inline bool ladder_insert_near(ladder_list *list, const list_record *record) {
    if (ladder_length(list) >= ladder_SHORT)
        return false;
#if ladder_VECTORS && LIST_RECORD_BYTES == 16
    if (__builtin_cpu_supports("avx2")) {
        ladder_blend_in(list, record->key, record->id);
        return true;
    }
#endif
    if (list->tail == list->ceiling)
        return false;
    ladder_slide_in(list->head, list->tail++, record);
    return true;
}

/* Inserts into a bottom that is long, or has reached its ceiling. */
LIST_RARE bool ladder_insert_far(ladder_list *list, list_record record) {
    size_t length = ladder_length(list);
    if (length >= ladder_SHORT && (list->credit < 0 || !list->top))
        return ladder_spill(list, &record);
    if (list->tail == list->ceiling) {
        if ((size_t)(list->head - list->floor) <= length / 4)
            return ladder_spill(list, &record);
        list_move(list->floor, list->head, length);
        list->head = list->floor;
        list->tail = list->floor + length;
    }
    list_record *place = list->head;
    for (size_t span = length + 1; span > 1; span -= span / 2)
        place += list_less(record.key, place[span / 2 - 1].key) ? 0 : span / 2;
    size_t before = (size_t)(place - list->head), moves = length - before;
    if (before < moves && list->head != list->floor) {
        moves = before;
        list_move(list->head - 1, list->head, moves);
        list->head--;
        place--;
    } else {
        list_move(place + 1, place, moves);
        list->tail++;
    }
    list_copy(place, &record);
    list->credit -= ladder_SEARCH + (ptrdiff_t)moves;
    return true;
}

/* ---- Cancelling ---- */

static inline uint64_t ladder_bits(double key) {
    uint64_t bits;
    key += 0.0; /* makes -0 into +0 */
    memcpy(&bits, &key, sizeof bits);
    return bits;
}

static inline uint32_t *ladder_chain(const ladder_notes *table, uint64_t key_bits, uint64_t id) {
    uint64_t hash = ladder_mix(id ^ (key_bits ^ key_bits >> 29) * 0xbf58476d1ce4e5b9u);
    return &table->chains[(hash >> 32) * table->chain_count >> 32];
}

static inline void ladder_add_note(ladder_notes *table, double key, uint64_t id) {
    ladder_note *note = &table->notes[++table->used];
    note->key_bits = ladder_bits(key);
    note->id = id;
    table->pending++;
}

/* Notes join their chains in batches, so that the cache misses of a large table overlap. */
static inline void ladder_link_notes(ladder_notes *table) {
    uint32_t *chains[ladder_BLOCK];
    while (table->linked < table->used) {
        ladder_note *notes = table->notes + table->linked + 1;
        size_t count = ladder_min(table->used - table->linked, ladder_BLOCK);
        for (size_t i = 0; i < count; i++) {
            chains[i] = ladder_chain(table, notes[i].key_bits, notes[i].id);
            list_prefetch(chains[i]);
        }
        for (size_t i = 0; i < count; i++) {
            notes[i].next = *chains[i];
            *chains[i] = (uint32_t)++table->linked;
        }
    }
}

/* Whether a record was cancelled; if so its note is used up. Of records with one key and id all
 * but the newest are cancelled, so callers must ask about equal keys in order of arrival. */
static inline bool ladder_take_note(ladder_note *notes, uint32_t *link, const list_record *record) {
    uint64_t key_bits = ladder_bits(record->key);
    for (;;) {
        uint32_t index = *link, next = notes[index].next;
        uint64_t differs = (notes[index].key_bits ^ key_bits) | (notes[index].id ^ record->id);
        list_count_comparisons(index != 0);
        /* Masks leave one branch, which is taken unless hashes collide. */
        uint32_t match = 0 - (uint32_t)(differs == 0);
        if ((next & ~match) == 0) {
            *link = index ^ ((index ^ next) & match);
            return match & 1;
        }
        link = &notes[index].next;
    }
}

static inline bool ladder_was_cancelled(ladder_notes *table, const list_record *record) {
    if (table->pending == 0)
        return false;
    ladder_link_notes(table);
    uint32_t *chain = ladder_chain(table, ladder_bits(record->key), record->id);
    bool cancelled = ladder_take_note(table->notes, chain, record);
    table->pending -= cancelled;
    return cancelled;
}

/* Copies up to a block of records, leaving out those with a note, and returns how many remain.
 * It goes in three passes, so that the cache misses of a large table overlap. */
static inline size_t ladder_filter(list_record *to, const list_record *from, size_t count,
                                   const ladder_notes *table) {
    uint32_t *chains[ladder_BLOCK];
    ladder_note *notes = table->notes;
    for (size_t i = 0; i < count; i++) {
        chains[i] = ladder_chain(table, ladder_bits(from[i].key), from[i].id);
        list_prefetch(chains[i]);
    }
    for (size_t i = 0; i < count; i++)
        list_prefetch(&notes[*chains[i]]);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        bool cancelled = ladder_take_note(notes, chains[i], &from[i]);
        to[kept] = from[i];
        kept += !cancelled;
    }
    list_count_moves(count);
    return kept;
}

/* Closes the gaps in a bucket, leaving out the records with a note. */
static inline void ladder_sweep_bucket(ladder_list *list, ladder_bucket *bucket,
                                       const ladder_notes *table) {
    ladder_bucket swept = {NULL, 0};
    for (size_t count; bucket->count > 0;) {
        ladder_block *block = ladder_detach(bucket, &count);
        ladder_pour(list, &swept, block,
                    ladder_filter(block->records, block->records, count, table));
    }
    *bucket = swept;
}

/* Drops every record that has a note. Returns how many records and buckets remain to pass. */
static inline size_t ladder_sweep(ladder_list *list, ladder_notes table) {
    list_record *kept = list->head;
    for (size_t done = 0, length = ladder_length(list); done < length; done += ladder_BLOCK)
        kept +=
            ladder_filter(kept, list->head + done, ladder_min(length - done, ladder_BLOCK), &table);
    list->tail = kept;
    size_t extent = ladder_length(list);
    for (ladder_rung *rung = list->lowest; rung; rung = rung->above)
        for (size_t i = rung->next; i <= rung->last; i++) {
            ladder_sweep_bucket(list, &ladder_buckets(rung)[i], &table);
            extent += ladder_buckets(rung)[i].count + 1;
        }
    return extent;
}

/* An empty table in the given arrays. Note 0 has the bits of a NaN, which match no record. */
static inline ladder_notes ladder_empty_notes(ladder_note *notes, uint32_t *chains,
                                              size_t capacity) {
    ladder_notes table = {0, notes, chains, ladder_CHAINS * capacity, 0, 0, capacity};
    ladder_note end = {UINT64_MAX, 0, 0};
    notes[0] = end;
    memset(chains, 0, table.chain_count * sizeof *chains);
    return table;
}

/* Cancels when there is no room for a note: sweeps, and then fits the table to the list. */
LIST_RARE void ladder_cancel_and_sweep(ladder_list *list, double key, uint64_t id) {
    ladder_note one_note[2];
    uint32_t one_chain[ladder_CHAINS];
    ladder_notes *kept = &list->cancelled;
    ladder_notes table = kept->notes ? *kept : ladder_empty_notes(one_note, one_chain, 1);
    ladder_add_note(&table, key, id);
    ladder_link_notes(&table);
    size_t extent = ladder_sweep(list, table);
    /* Each sweep is paid for by a share of cancels; a smaller share saves a long list memory. */
    size_t wanted = ladder_min(extent / 5 + ladder_min(extent / 2, 8192) + 8, (size_t)1 << 28);
    kept->pending = kept->linked = kept->used = 0;
    if (wanted <= kept->capacity + kept->capacity / 4)
        return;
    size_t row_bytes = sizeof(ladder_note) + ladder_CHAINS * sizeof(uint32_t);
    ladder_note *notes = (ladder_note *)list_realloc(kept->notes, wanted + 1, row_bytes);
    if (notes)
        *kept = ladder_empty_notes(notes, (uint32_t *)(notes + wanted + 1), wanted);
}

/* ---- The operations ---- */

static inline ladder_list *ladder_create(void) {
    ladder_list *list = (ladder_list *)list_alloc(1, sizeof *list);
    if (!list)
        return NULL;
    memset(list, 0, sizeof *list);
    if (!ladder_widen(list, ladder_SHORT)) {
        list_free(list);
        return NULL;
    }
    return list;
}

static inline void ladder_destroy(ladder_list *list) {
    for (ladder_bucket *bucket; (bucket = ladder_next_bucket(list)) != NULL;)
        ladder_discard(list, bucket);
    for (ladder_block *block; (block = list->spare) != NULL; list_free(block))
        list->spare = block->next;
    list_free(list->cancelled.notes);
    list_free(list->scratch);
    list_free(list);
}

static inline size_t ladder_size(const ladder_list *list) {
    return (size_t)(list->inserts - list->removals);
}

static inline list_handle ladder_insert(ladder_list *list, const list_record *record) {
    for (ladder_rung *rung = list->top; rung; rung = rung->below) {
        size_t index = ladder_index(rung, record->key);
        if (index < rung->next)
            continue;
        ladder_bucket *bucket = &ladder_buckets(rung)[index];
        if (bucket->count % ladder_BLOCK == 0 && list->spare_count == 0 && !ladder_reserve(list, 1))
            return LIST_FAILED;
        list_copy(ladder_append(list, bucket), record);
        list->inserts++;
        return LIST_ADDED;
    }
    if (!ladder_insert_near(list, record) && !ladder_insert_far(list, *record))
        return LIST_FAILED;
    list->inserts++;
    return LIST_ADDED;
}

/* The first of the least keys in a bucket. */
static inline const list_record *ladder_least(const ladder_bucket *bucket) {
    const list_record *least = bucket->last->next->records;
    for (ladder_span span = ladder_start(bucket); ladder_step(&span);)
        for (size_t i = 0; i < span.count; i++)
            if (list_less(span.block->records[i].key, least->key))
                least = &span.block->records[i];
    return least;
}

static inline void ladder_extract(ladder_list *list, ladder_bucket *bucket,
                                  const list_record *gone) {
    ladder_bucket rest = {NULL, 0};
    for (size_t count; bucket->count > 0;) {
        ladder_block *block = ladder_detach(bucket, &count);
        size_t kept = 0;
        for (size_t i = 0; i < count; i++)
            if (&block->records[i] != gone)
                list_move(&block->records[kept++], &block->records[i], 1);
        ladder_pour(list, &rest, block, kept);
    }
    *bucket = rest;
}

/* Finds the front record when the bottom is empty or may start with a cancelled one, and takes it
 * out if asked. Without the memory to refill the bottom, it searches the next bucket. */
LIST_RARE bool ladder_seek(ladder_list *list, list_record *out, bool take) {
    for (;;) {
        if (list->head == list->tail)
            ladder_refill(list);
        ladder_bucket *bucket = list->head == list->tail ? ladder_next_bucket(list) : NULL;
        if (list->head == list->tail && !bucket)
            return false;
        const list_record *front = bucket ? ladder_least(bucket) : list->head;
        bool cancelled = ladder_was_cancelled(&list->cancelled, front);
        list_copy(out, front);
        if (bucket && (cancelled || take))
            ladder_extract(list, bucket, front);
        else
            list->head += cancelled || take;
        if (!cancelled)
            return true;
    }
}

static inline bool ladder_read(ladder_list *list, list_record *out, bool take) {
    if (list->head != list->tail && list->cancelled.pending == 0) {
        list_copy(out, list->head);
        list->head += take;
    } else {
        list_record found; /* keeps the caller's record out of memory on the usual path */
        if (!ladder_seek(list, &found, take))
            return false;
        list_copy(out, &found);
    }
    list->removals += take;
    return true;
}

static inline bool ladder_front(ladder_list *list, list_record *out) {
    return ladder_read(list, out, false);
}

static inline bool ladder_pop_front(ladder_list *list, list_record *out) {
    return ladder_read(list, out, true);
}

static inline void ladder_cancel(ladder_list *list, double key, uint64_t id, list_handle handle) {
    (void)handle;
    list->removals++;
    if (!list->top && list->cancelled.pending == 0 && ladder_length(list) <= ladder_SHORT) {
        list_record *place = --list->tail; /* in a short list, the gap is closed at once */
        for (list_record carried = *place; carried.id != id;) {
            list_record earlier = *--place;
            *place = carried;
            carried = earlier;
        }
        list_count_moves((size_t)(list->tail - place));
    } else if (list->cancelled.used + 1 < list->cancelled.capacity) {
        ladder_add_note(&list->cancelled, key, id);
    } else {
        ladder_cancel_and_sweep(list, key, id);
    }
}

#endif
