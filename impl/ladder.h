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
 *   insert, pop_front, cancel   amortised O(1) for smoothly spread keys, O(log n) expected for any
 *
 * A single call can take O(n), and while memory is refused every removal can. Cancel notes the key
 * and id; the record is dropped at the front, or by a sweep once the notes number half the list.
 * Blocks are kept for reuse, so memory follows the peak size and is given back by destroy.
 */
#ifndef LISTBENCH_LADDER_H
#define LISTBENCH_LADDER_H

#include <float.h>

#include "list.h"

#define ladder_ABOUT "ladder queue: unsorted buckets, each sorted when its turn comes"
#define ladder_GROUPS (LIST_ORDERED | LIST_CANCEL)
#define ladder_TRAITS (LIST_COUNTS_COMPARISONS | LIST_COUNTS_MOVES)

enum {
    ladder_BLOCK = LIST_RECORD_BYTES <= 32 ? 64 : 16, /* records in a block */
    ladder_SHORT = 40,                                /* so few records need no rung */
    ladder_SAMPLE = 32,                               /* keys looked at to lay out a rung */
    ladder_REACH = 4,        /* a rung has room for this many times its first records */
    ladder_MOST_LOAD = 1024, /* the most records that a bucket is meant to get */
    ladder_CROWDED = 6,      /* a bucket with this many times its load is spread, not sorted */
    ladder_SLOTS = 4,        /* counters for each record in a counting sort */
    ladder_SHIFTS = 16,      /* moves that each record may cost the bottom, on average */
    ladder_CHAINS = 4,       /* hash chains for each note */
    ladder_STEADY_RUNGS = 3  /* with more, stale rungs are merged */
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
    size_t pending;
    ladder_note *notes;
    uint32_t *chains;
    size_t chain_count;
    size_t used, capacity;
} ladder_notes;

typedef struct ladder_list {
    list_record *head; /* the bottom is head to tail, within floor to ceiling */
    ladder_rung *top;
    list_record *tail;
    list_record *floor, *ceiling;
    uint64_t inserts;
    ladder_notes cancelled;
    uint64_t removals;
    ptrdiff_t credit; /* moves that the bottom may still make */
    ladder_rung *lowest;
    size_t rungs;
    ladder_block *spare;
    size_t spare_count;
    uint16_t *scratch; /* for the counting sort */
    size_t sortable;   /* how many records the bottom and the scratch can take */
} ladder_list;

/* ---- Buckets ---- */

static inline size_t ladder_min(size_t a, size_t b) {
    return a < b ? a : b;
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

/* Adds a spare block. */
static inline void ladder_extend(ladder_list *list, ladder_bucket *bucket) {
    ladder_block *block = list->spare;
    list->spare = block->next;
    list->spare_count--;
    ladder_block *last = bucket->count ? bucket->last : block;
    block->next = last->next;
    last->next = block;
    bucket->last = block;
}

/* Room for one more record. If that takes a block, one must be spare. */
static inline list_record *ladder_append(ladder_list *list, ladder_bucket *bucket) {
    size_t offset = bucket->count % ladder_BLOCK;
    if (offset == 0)
        ladder_extend(list, bucket);
    bucket->count++;
    return &bucket->last->records[offset];
}

/* Takes the first block out of a bucket, and says how many records it has. */
static inline ladder_block *ladder_detach(ladder_bucket *bucket, size_t *count) {
    ladder_block *first = bucket->last->next;
    bucket->last->next = first->next;
    *count = ladder_min(bucket->count, ladder_BLOCK);
    bucket->count -= *count;
    return first;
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
    return true;
}

/* ---- Rungs ---- */

static inline ladder_bucket *ladder_buckets(ladder_rung *rung) {
    return (ladder_bucket *)(rung + 1);
}

/* The whole part of `position`, kept within 0 to `end`. */
static inline size_t ladder_clamp(double position, double end) {
    position = position < end ? position : end;
    ptrdiff_t index = (ptrdiff_t)(position > -1 ? position : -1);
    return (size_t)(index < 0 ? 0 : index);
}

/* A greater key never gets an earlier bucket, however the arithmetic rounds. */
static inline size_t ladder_index(const ladder_rung *rung, double key) {
    if (rung->scale > 0)
        return ladder_clamp((key - rung->origin) * rung->scale, rung->end);
    return (size_t)!list_less(key, rung->origin) + list_less(rung->origin, key);
}

/* Puts an empty rung of the given shape below the others. */
static inline ladder_rung *ladder_add_rung(ladder_list *list, const ladder_rung *shape) {
    size_t bytes = (shape->last + 1) * sizeof(ladder_bucket);
    ladder_rung *rung = (ladder_rung *)list_alloc(1, sizeof *rung + bytes);
    if (!rung)
        return NULL;
    *rung = *shape;
    memset(ladder_buckets(rung), 0, bytes);
    rung->end = (double)rung->last;
    rung->above = list->lowest;
    *(rung->above ? &rung->above->below : &list->top) = rung;
    list->lowest = rung;
    list->rungs++;
    return rung;
}

static inline void ladder_drop_rung(ladder_list *list, ladder_rung *rung) {
    *(rung->above ? &rung->above->below : &list->top) = rung->below;
    *(rung->below ? &rung->below->above : &list->lowest) = rung->above;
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
    ladder_rung shape = {0, 1, 0, 0, 0, 0, 0, NULL, NULL};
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
        /* Each place takes the middle of three keys, which needs no branch. */
        double key = block->records[pick - passed].key, upper = key;
        for (size_t place = i; place > 0; place--) {
            double lower = keys[place - 1];
            double later = list_less(key, lower) ? lower : key;
            keys[place] = place == i || later < upper ? later : upper;
            upper = lower;
        }
        keys[0] = upper < key ? upper : key;
    }
}

/* Lays out a rung for a bucket's records. The width suits the earliest quarter of them, so far
 * keys cannot spoil it. Keys that give no width are split three ways, as in quicksort. */
static inline ladder_rung ladder_plan(const ladder_list *list, const ladder_bucket *bucket) {
    double keys[ladder_SAMPLE];
    size_t count = bucket->count, sampled = count < 512 ? ladder_SAMPLE / 2 : ladder_SAMPLE;
    ladder_sample(bucket, list->inserts + count, keys, sampled);
    size_t load = 8;
    while (load < ladder_MOST_LOAD && load * load < 2 * count)
        load += load / 4;
    ladder_rung shape = {keys[sampled / 2],         0,    0,   0, 2, load,
                         list->inserts + count / 8, NULL, NULL};
    size_t mark = sampled / 4;
    while (mark < sampled - 1 && !list_less(keys[0], keys[mark]))
        mark++;
    double width = (keys[mark] - keys[0]) * (double)(sampled * load) / (double)(mark * count);
    if (width > DBL_MIN && width < 1 / DBL_MIN) {
        shape.origin = keys[0] - (keys[mark] - keys[0]) / (double)mark;
        shape.origin = shape.origin > -DBL_MAX ? shape.origin : keys[0];
        shape.scale = 1 / width;
        shape.last = ladder_REACH * count / load;
        shape.end = (double)shape.last;
        if (ladder_index(&shape, keys[0]) != ladder_index(&shape, keys[mark]))
            return shape;
    }
    shape.origin = keys[sampled / 2];
    shape.scale = 0;
    shape.last = 2;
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
    if (!stale || stale->last == 0 || !ladder_reserve(list, 2))
        return;
    ladder_rung *kept = stale->above;
    ladder_bucket *pile = ladder_add_pile(list);
    for (ladder_rung *rung; pile && (rung = list->lowest->above) != kept;) {
        ladder_bucket *bucket = &ladder_buckets(rung)[rung->next];
        for (size_t count; bucket->count > 0;) {
            ladder_block *block = ladder_detach(bucket, &count);
            for (size_t i = 0; i < count; i++)
                list_move(ladder_append(list, pile), &block->records[i], 1);
            ladder_release(list, block);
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
    size_t rows = count + count / 2, counters = (ladder_SLOTS + 1) * count + 16;
    list_record *floor =
        (list_record *)list_alloc(1, rows * sizeof *floor + counters * sizeof(uint16_t));
    if (!floor)
        return false;
    list_free(list->floor);
    list->head = list->tail = list->floor = floor;
    list->ceiling = floor + rows;
    list->scratch = (uint16_t *)list->ceiling;
    list->sortable = count;
    return true;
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

/* Replaces each counter by the sum of those before it. */
static inline void ladder_running_sums(uint16_t *counters, size_t count) {
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i += 4) {
        uint64_t four;
        memcpy(&four, counters + i, 8);
        uint64_t sums = four * 0x0001000100010001u;
        four = sums - four + sum;
        sum += (sums >> 48) * 0x0001000100010001u;
        memcpy(counters + i, &four, 8);
    }
}

/* Copies a bucket to the floor nearly in order, by a counting sort on slices of its width. */
static inline void ladder_rough_sort(ladder_list *list, ladder_rung *rung) {
    const ladder_bucket *bucket = &ladder_buckets(rung)[rung->next];
    size_t slices = ladder_SLOTS * bucket->count;
    uint16_t *counters = list->scratch, *slice = counters + slices + 4;
    memset(counters, 0, (slices + 4) * sizeof *counters);
    double start = rung->origin + (double)rung->next / rung->scale;
    double scale = rung->scale * (double)slices, end = (double)(slices - 1);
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

/* Makes the next bucket of the lowest rung the bottom, unless it is better spread. */
static inline bool ladder_sort(ladder_list *list) {
    ladder_rung *rung = list->lowest;
    ladder_bucket *bucket = &ladder_buckets(rung)[rung->next];
    size_t count = bucket->count;
    bool has_width = rung->scale > 0 && rung->next < rung->last;
    if (count > ladder_SHORT && (!has_width || count > ladder_CROWDED * rung->load))
        return false;
    if (count > list->sortable && !ladder_widen(list, count))
        return false;
    if (has_width) {
        ladder_rough_sort(list, rung);
    } else {
        list_record *to = list->floor;
        for (ladder_span span = ladder_start(bucket); ladder_step(&span); to += span.count)
            list_move(to, span.block->records, span.count);
    }
    if (!ladder_finish_sort(list->floor, count, count > ladder_SHORT ? 4 * count : SIZE_MAX))
        return false;
    list->head = list->floor;
    list->tail = list->floor + count;
    list->credit = (ptrdiff_t)(ladder_SHIFTS * count);
    ladder_discard(list, bucket);
    ladder_spend(list, rung);
    return true;
}

/* Equal keys need no sorting: one block becomes the bottom, and the bucket stays open. */
static inline bool ladder_serve_equal(ladder_list *list, ladder_bucket *bucket) {
    if (list->sortable < ladder_BLOCK && !ladder_widen(list, ladder_BLOCK))
        return false;
    size_t count;
    ladder_block *block = ladder_detach(bucket, &count);
    list_move(list->floor, block->records, count);
    list->head = list->floor;
    list->tail = list->floor + count;
    list->credit = (ptrdiff_t)(ladder_SHIFTS * count);
    ladder_release(list, block);
    return true;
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
    if (list->rungs > ladder_STEADY_RUNGS)
        ladder_merge_stale(list);
    for (ladder_bucket *bucket; (bucket = ladder_next_bucket(list)) != NULL;) {
        if (list->lowest->scale == 0 && list->lowest->next == 1) {
            ladder_serve_equal(list, bucket);
            return;
        }
        if (ladder_sort(list) || bucket->count <= ladder_SHORT || !ladder_spread(list))
            return;
    }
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
    list->credit += ladder_SHIFTS - (ptrdiff_t)moves;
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
    uint64_t key_bits = ladder_bits(key);
    uint32_t *chain = ladder_chain(table, key_bits, id);
    note->key_bits = key_bits;
    note->id = id;
    note->next = *chain;
    *chain = (uint32_t)table->used;
    table->pending++;
}

/* Whether a record was cancelled; if so its note is used up. Of records with one key and id all
 * but the newest are cancelled, so callers must ask about equal keys in order of arrival. */
static inline bool ladder_take_note(const ladder_notes *table, const list_record *record) {
    uint64_t key_bits = ladder_bits(record->key);
    for (uint32_t *link = ladder_chain(table, key_bits, record->id);;) {
        uint32_t index = *link;
        ladder_note *note = &table->notes[index];
        uint32_t next = note->next;
        uint64_t differs = (note->key_bits ^ key_bits) | (note->id ^ record->id);
        uint32_t match = 0 - (uint32_t)(differs == 0);
        if ((next & ~match) == 0) {
            *link = index ^ ((index ^ next) & match);
            return match & 1;
        }
        link = &note->next;
    }
}

/* Closes the gaps in a bucket, leaving out `gone` and any record with a note in `table`. */
static inline void ladder_sweep_bucket(ladder_list *list, ladder_bucket *bucket,
                                       const ladder_notes *table, const list_record *gone) {
    if (bucket->count == 0)
        return;
    ladder_block *first = bucket->last->next, *block = first, *previous = NULL;
    size_t offset = 0, full = 0;
    for (ladder_span span = ladder_start(bucket); ladder_step(&span);)
        for (size_t i = 0; i < span.count; i++) {
            const list_record *record = &span.block->records[i];
            bool dropped = table ? ladder_take_note(table, record) : record == gone;
            block->records[offset] = *record;
            offset += !dropped;
            if (offset == ladder_BLOCK) {
                previous = block;
                block = block->next;
                offset = 0;
                full += ladder_BLOCK;
            }
        }
    list_count_moves(bucket->count);
    ladder_block *last = offset ? block : previous;
    size_t had = (bucket->count - 1) / ladder_BLOCK + 1;
    bucket->count = full + offset;
    block = last ? last->next : first;
    for (; had > (bucket->count + ladder_BLOCK - 1) / ladder_BLOCK; had--) {
        ladder_block *next = block->next;
        ladder_release(list, block);
        block = next;
    }
    if (last)
        last->next = first;
    bucket->last = last;
}

/* Drops every record that has a note. Returns how many records and buckets remain to pass. */
static inline size_t ladder_sweep(ladder_list *list, ladder_notes table) {
    list_record *kept = list->head;
    for (const list_record *record = list->head; record != list->tail; record++) {
        bool dropped = ladder_take_note(&table, record);
        *kept = *record;
        kept += !dropped;
    }
    list_count_moves(ladder_length(list));
    list->tail = kept;
    size_t extent = ladder_length(list);
    for (ladder_rung *rung = list->lowest; rung; rung = rung->above)
        for (size_t i = rung->next; i <= rung->last; i++) {
            ladder_sweep_bucket(list, &ladder_buckets(rung)[i], &table, NULL);
            extent += ladder_buckets(rung)[i].count + 1;
        }
    return extent;
}

/* An empty table in `room`. Note 0 has the bits of a NaN, which match no record. */
static inline ladder_notes ladder_empty_notes(ladder_note *notes, uint32_t *chains,
                                              size_t capacity) {
    ladder_notes table = {0, notes, chains, ladder_CHAINS * capacity, 0, capacity};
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
    size_t wanted = ladder_min(ladder_sweep(list, table) / 2 + 8, (size_t)1 << 26);
    kept->pending = kept->used = 0;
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
    list_free(list->floor);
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
        if (bucket->count % ladder_BLOCK == 0 && !list->spare && !ladder_reserve(list, 1))
            return LIST_FAILED;
        list_copy(ladder_append(list, bucket), record);
        list->inserts++;
        return LIST_ADDED;
    }
    if (ladder_length(list) < ladder_SHORT && list->tail != list->ceiling)
        ladder_slide_in(list->head, list->tail++, record);
    else if (!ladder_insert_far(list, *record))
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
        bool cancelled = list->cancelled.pending && ladder_take_note(&list->cancelled, front);
        list->cancelled.pending -= cancelled;
        list_copy(out, front);
        if (bucket && (cancelled || take))
            ladder_sweep_bucket(list, bucket, NULL, front);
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
        list_record *to = list->head;
        for (const list_record *from = to, *tail = list->tail--; from != tail; from++) {
            bool kept = from->id != id;
            *to = *from;
            to += kept;
        }
        list_count_moves(ladder_length(list));
    } else if (list->cancelled.used + 1 < list->cancelled.capacity) {
        ladder_add_note(&list->cancelled, key, id);
    } else {
        ladder_cancel_and_sweep(list, key, id);
    }
}

#endif
