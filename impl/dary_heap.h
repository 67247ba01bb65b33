/* dary_heap: an implicit heap in which a node has four children (Johnson 1975). It is half as deep
 * as a binary heap, and the least of four is found without a branch.
 *
 *     ranks  [ a | b c d e | children of b | children of c | ...      the nodes' keys
 *     tags   [ a | b c d e | children of b | children of c | ...      their turns and rows
 *     rows   [ d | a | free | c | ...                                 the records, which stay put
 *     places [ 3 | 0 |      | 2 | ...                                 where each row's node is
 *
 * Nodes take 16 bytes whatever the size of a record. Equal keys are ordered by their turn, a count
 * of inserts. A pop leaves the root vacant, so that an insert which follows it can fill the hole.
 *
 *   insert                          O(log n); O(1) on average for random keys
 *   pop_front, cancel, try_cancel   O(log n)
 *   reschedule                      O(log n), in place
 *   each                            O(n)
 *
 * Without reserve, an insert takes O(n) when it doubles the arrays, and O(n log n) once in 2^32
 * inserts, when the turns run out. Within a reserved size neither happens, so that O(log n) is the
 * worst case of every operation. That costs 8 more bytes a row, for turns of 64 bits.
 *
 * Cancel uses the handle, which names the row. Memory is given back only by destroy.
 */
#include "list.h"

#ifndef LISTBENCH_DARY_HEAP_H
#define LISTBENCH_DARY_HEAP_H

#define dary_heap_ABOUT "implicit 4-ary heap that picks a child without branching"
#define dary_heap_GROUPS                                                                           \
    (LIST_ORDERED | LIST_CANCEL | LIST_TRIES_CANCEL | LIST_RESERVES | LIST_RESCHEDULES | LIST_EACH)
#define dary_heap_TRAITS (LIST_COUNTS_COMPARISONS | LIST_COUNTS_MOVES)

enum {
    dary_heap_ARITY = 4,
    dary_heap_FIRST_CAPACITY = 4,
    dary_heap_CACHED = 16384 /* a larger heap gains by prefetching */
};

typedef struct dary_heap_node {
    uint64_t rank; /* the key, as a whole number that sorts alike */
    uint64_t tag;  /* the turn in the high half, the row in the low half */
} dary_heap_node;

/* After the last node come fillers, later than any key, so that every family has four. */
typedef struct dary_heap_nodes {
    uint64_t *ranks;
    uint64_t *tags;
    uint32_t *places; /* by row; for a free row, the next free row */
} dary_heap_nodes;

typedef struct dary_heap_list {
    dary_heap_nodes nodes;
    list_record *rows;
    size_t size;
    size_t capacity;
    uint32_t free_row; /* `capacity` when there is none */
    uint32_t turn;
    bool root_vacant; /* a pop has left a hole, which the next call fills */
    /* NULL until reserve. When `turn` has run out it stays at UINT32_MAX, and the records that
     * share that last turn are ordered by a second count, kept by row. */
    uint64_t *late_turns;
    uint64_t late_turn;
} dary_heap_list;

static inline dary_heap_list *dary_heap_create(void) {
    dary_heap_list *list = (dary_heap_list *)list_alloc(1, sizeof *list);
    if (list)
        memset(list, 0, sizeof *list);
    return list;
}

static inline void dary_heap_destroy(dary_heap_list *list) {
    list_free(list->nodes.ranks);
    list_free(list->nodes.tags);
    list_free(list->rows);
    list_free(list->late_turns);
    list_free(list->nodes.places);
    list_free(list);
}

static inline size_t dary_heap_size(const dary_heap_list *list) {
    return list->size;
}

static inline uint64_t dary_heap_rank(double key) {
    return (uint64_t)list_rank(key) + ((uint64_t)1 << 63);
}

static inline dary_heap_node dary_heap_node_for(double key, uint32_t turn, uint32_t row) {
    dary_heap_node node = {dary_heap_rank(key), (uint64_t)turn << 32 | row};
    return node;
}

/* Compares ranks, then tags, as one subtraction with a borrow. No rank is UINT64_MAX. */
static inline bool dary_heap_before(dary_heap_node a, dary_heap_node b) {
    list_count_comparisons(1);
    return a.rank < b.rank + (a.tag < b.tag);
}

static inline dary_heap_node dary_heap_get(dary_heap_nodes nodes, size_t place) {
    dary_heap_node node = {nodes.ranks[place], nodes.tags[place]};
    return node;
}

static inline void dary_heap_put(dary_heap_nodes nodes, size_t place, dary_heap_node node) {
    nodes.ranks[place] = node.rank;
    nodes.tags[place] = node.tag;
    nodes.places[(uint32_t)node.tag] = (uint32_t)place;
}

static inline void dary_heap_put_filler(dary_heap_nodes nodes, size_t place) {
    nodes.ranks[place] = UINT64_MAX - 1;
    nodes.tags[place] = 0;
}

/* Moves the node at `from` into the hole, and returns where the hole is now. */
static inline size_t dary_heap_move(dary_heap_nodes nodes, size_t hole, size_t from) {
    list_count_moves(1);
    dary_heap_put(nodes, hole, dary_heap_get(nodes, from));
    return from;
}

/* Puts `node` into the hole, or as far above it as it belongs. */
static inline void dary_heap_rise(dary_heap_nodes nodes, size_t hole, dary_heap_node node) {
    while (hole > 0 && dary_heap_before(node, dary_heap_get(nodes, (hole - 1) / dary_heap_ARITY)))
        hole = dary_heap_move(nodes, hole, (hole - 1) / dary_heap_ARITY);
    dary_heap_put(nodes, hole, node);
}

/* Keeps the lesser of two ranks and its place, and returns false if they tie. Compilers would make
 * that a branch, and half its guesses would be wrong. Define dary_heap_PORTABLE to do without
 * assembly. The results are the same. */
static inline bool dary_heap_keep_lesser(uint64_t *rank, size_t *place, uint64_t rival,
                                         size_t rival_place) {
    uint64_t least = *rank;
    size_t at = *place;
    bool tie;
    list_count_comparisons(1);
#if defined(__x86_64__) && defined(__GNUC__) && !defined(dary_heap_PORTABLE)
    __asm__("cmp {%0, %3|%3, %0}\n\tcmovb {%4, %1|%1, %4}\n\tcmovb {%3, %0|%0, %3}"
            : "+&r"(least), "+&r"(at), "=@ccz"(tie)
            : "r"(rival), "r"(rival_place));
#else
    tie = rival == least;
    at += (rival_place - at) & (0 - (size_t)(rival < least));
    least = rival < least ? rival : least;
#endif
    *rank = least;
    *place = at;
    return !tie;
}

/* Moves the least of a family into the hole, going by ranks alone. A tie stops it. */
static inline bool dary_heap_sink_by_rank(dary_heap_nodes nodes, size_t *hole, size_t first) {
    uint64_t left = nodes.ranks[first], right = nodes.ranks[first + 2];
    size_t least = first, right_place = first + 2;
    if (!dary_heap_keep_lesser(&left, &least, nodes.ranks[first + 1], first + 1) ||
        !dary_heap_keep_lesser(&right, &right_place, nodes.ranks[first + 3], first + 3) ||
        !dary_heap_keep_lesser(&left, &least, right, right_place))
        return false;
    dary_heap_node node = {left, nodes.tags[least]};
    list_count_moves(1);
    dary_heap_put(nodes, *hole, node);
    *hole = least;
    return true;
}

static inline size_t dary_heap_lesser(dary_heap_nodes nodes, size_t one, size_t other) {
    bool swap = dary_heap_before(dary_heap_get(nodes, other), dary_heap_get(nodes, one));
    return one + ((other - one) & (0 - (size_t)swap));
}

/* Asks for the sixteen children of a family. */
static inline void dary_heap_prefetch_children(dary_heap_nodes nodes, size_t first, size_t size) {
    size_t below = dary_heap_ARITY * first + 1;
    if (size > dary_heap_CACHED && below + 16 < size)
        for (size_t place = below; place <= below + 16; place += 8) {
            list_prefetch(&nodes.ranks[place]);
            list_prefetch(&nodes.tags[place]);
        }
}

/* Fills a hole with `node`. The hole sinks to a leaf, and the node rises from there: it seldom
 * rises far, so this saves a comparison and a wrong guess on the way down. Tags are compared only
 * from the first tie on, and in the depths of a large heap, where memory sets the pace. */
static inline void dary_heap_fill(dary_heap_list *list, size_t hole, dary_heap_node node) {
    const dary_heap_nodes nodes = list->nodes;
    const size_t size = list->size;
    size_t first = dary_heap_ARITY * hole + 1;
    const size_t cached = size > dary_heap_CACHED ? dary_heap_CACHED / dary_heap_ARITY : size;
    while (first < cached && dary_heap_sink_by_rank(nodes, &hole, first))
        first = dary_heap_ARITY * hole + 1;
    for (; first < size; first = dary_heap_ARITY * hole + 1) {
        dary_heap_prefetch_children(nodes, first, size);
        size_t left = dary_heap_lesser(nodes, first, first + 1);
        size_t right = dary_heap_lesser(nodes, first + 2, first + 3);
        hole = dary_heap_move(nodes, hole, dary_heap_lesser(nodes, left, right));
    }
    dary_heap_rise(nodes, hole, node);
}

/* dary_heap_before, for a heap whose turns have run out. */
static inline bool dary_heap_before_late(const dary_heap_list *list, dary_heap_node a,
                                         dary_heap_node b) {
    if (a.rank == b.rank && (a.tag & b.tag) >> 32 == UINT32_MAX && list->late_turns)
        return list->late_turns[(uint32_t)a.tag] < list->late_turns[(uint32_t)b.tag];
    return dary_heap_before(a, b);
}

/* dary_heap_fill, for a heap whose turns have run out. The hole may be a leaf. */
LIST_RARE void dary_heap_fill_late(dary_heap_list *list, size_t hole, dary_heap_node node) {
    const dary_heap_nodes nodes = list->nodes;
    for (size_t first; (first = dary_heap_ARITY * hole + 1) < list->size;) {
        dary_heap_prefetch_children(nodes, first, list->size);
        if (dary_heap_sink_by_rank(nodes, &hole, first))
            continue;
        size_t least = first;
        for (size_t child = first + 1; child < first + dary_heap_ARITY; child++)
            if (dary_heap_before_late(list, dary_heap_get(nodes, child),
                                      dary_heap_get(nodes, least)))
                least = child;
        hole = dary_heap_move(nodes, hole, least);
    }
    while (hole > 0 &&
           dary_heap_before_late(list, node, dary_heap_get(nodes, (hole - 1) / dary_heap_ARITY)))
        hole = dary_heap_move(nodes, hole, (hole - 1) / dary_heap_ARITY);
    dary_heap_put(nodes, hole, node);
}

/* Fills a hole with the last node, which lies just past the size. */
static inline void dary_heap_close(dary_heap_list *list, size_t hole) {
    dary_heap_node last = dary_heap_get(list->nodes, list->size);
    dary_heap_put_filler(list->nodes, list->size);
    if (hole != list->size) {
        list_count_moves(1);
        if (list->turn == UINT32_MAX)
            dary_heap_fill_late(list, hole, last);
        else
            dary_heap_fill(list, hole, last);
    }
}

static inline void dary_heap_fill_vacant_root(dary_heap_list *list) {
    if (list->root_vacant)
        dary_heap_close(list, 0);
    list->root_vacant = false;
}

static inline void dary_heap_free_row(dary_heap_list *list, uint32_t row) {
    list->nodes.places[row] = list->free_row;
    list->free_row = row;
    list->size--;
}

LIST_RARE bool dary_heap_grow_late_turns(dary_heap_list *list, size_t capacity) {
    size_t had = list->late_turns ? list->capacity : 0;
    uint64_t *turns = (uint64_t *)list_realloc(list->late_turns, capacity, sizeof *turns);
    if (!turns)
        return false;
    memset(turns + had, 0, (capacity - had) * sizeof *turns);
    list->late_turns = turns;
    return true;
}

/* If one array cannot grow, the others just keep their spare room. */
LIST_RARE bool dary_heap_grow_to(dary_heap_list *list, size_t capacity) {
    if (capacity > UINT32_MAX / 2)
        return false;
    size_t padded = capacity + dary_heap_ARITY - 1;
    uint64_t *ranks = (uint64_t *)list_realloc(list->nodes.ranks, padded, sizeof *ranks);
    if (!ranks)
        return false;
    list->nodes.ranks = ranks;
    uint64_t *tags = (uint64_t *)list_realloc(list->nodes.tags, padded, sizeof *tags);
    if (!tags)
        return false;
    list->nodes.tags = tags;
    list_record *rows = (list_record *)list_realloc(list->rows, capacity, sizeof *rows);
    if (!rows)
        return false;
    list->rows = rows;
    uint32_t *places = (uint32_t *)list_realloc(list->nodes.places, capacity, sizeof *places);
    if (!places)
        return false;
    list->nodes.places = places;
    if (list->late_turns && !dary_heap_grow_late_turns(list, capacity))
        return false;
    list_count_moves(list->size);
    for (size_t place = list->capacity; place < padded; place++)
        dary_heap_put_filler(list->nodes, place);
    for (size_t row = list->capacity; row < capacity; row++) /* the free rows ended at the first */
        places[row] = (uint32_t)row + 1;
    list->capacity = capacity;
    return true;
}

LIST_RARE bool dary_heap_grow(dary_heap_list *list) {
    return dary_heap_grow_to(list, list->capacity ? 2 * list->capacity
                                                  : (size_t)dary_heap_FIRST_CAPACITY);
}

/* Writes to all the new memory too, so that no later operation waits for the system to map it. */
LIST_RARE bool dary_heap_reserve(dary_heap_list *list, size_t records) {
    size_t had = list->capacity;
    if (records > had) {
        if (!dary_heap_grow_to(list, records))
            return false;
        memset(list->rows + had, 0, (records - had) * sizeof *list->rows);
    }
    return records == 0 || list->late_turns || dary_heap_grow_late_turns(list, list->capacity);
}

/* When the turns run out, takes all nodes out, chained by their places, and puts them back in
 * order with new turns. A sorted array is a heap. */
LIST_RARE void dary_heap_renumber(dary_heap_list *list) {
    dary_heap_fill_vacant_root(list);
    uint32_t size = (uint32_t)list->size, latest = 0;
    while (list->size > 0) {
        uint32_t row = (uint32_t)list->nodes.tags[0];
        list->size--;
        dary_heap_close(list, 0);
        list->nodes.places[row] = latest;
        latest = row;
    }
    for (uint32_t turn = size; turn-- > 0;) {
        uint32_t row = latest;
        latest = list->nodes.places[row];
        dary_heap_put(list->nodes, turn, dary_heap_node_for(list->rows[row].key, turn, row));
    }
    list->size = list->turn = size;
}

/* Stores a record in a free row, which it returns. */
static inline uint32_t dary_heap_take_row(dary_heap_list *list, const list_record *record) {
    uint32_t row = list->free_row;
    list->free_row = list->nodes.places[row];
    list_copy(&list->rows[row], record);
    return row;
}

LIST_RARE list_handle dary_heap_insert_late(dary_heap_list *list, list_record record) {
    uint32_t row = dary_heap_take_row(list, &record);
    list->late_turns[row] = list->late_turn++;
    size_t end = list->size++;
    dary_heap_fill_late(list, list->root_vacant ? 0 : end,
                        dary_heap_node_for(record.key, UINT32_MAX, row));
    list->root_vacant = false;
    return (list_handle)row + 1;
}

static inline list_handle dary_heap_insert(dary_heap_list *list, const list_record *record) {
    list_require_key(record->key);
    if (list->size == list->capacity && !dary_heap_grow(list))
        return LIST_FAILED;
    if (list->turn == UINT32_MAX) {
        if (list->late_turns)
            return dary_heap_insert_late(list, *record);
        dary_heap_renumber(list);
    }
    uint32_t row = dary_heap_take_row(list, record);
    dary_heap_node node = dary_heap_node_for(record->key, list->turn++, row);
    size_t end = list->size++;
    if (list->root_vacant)
        dary_heap_fill(list, 0, node);
    else
        dary_heap_rise(list->nodes, end, node);
    list->root_vacant = false;
    return (list_handle)row + 1;
}

static inline bool dary_heap_front(dary_heap_list *list, list_record *out) {
    if (list->size == 0)
        return false;
    dary_heap_fill_vacant_root(list);
    list_copy(out, &list->rows[(uint32_t)list->nodes.tags[0]]);
    return true;
}

static inline bool dary_heap_pop_front(dary_heap_list *list, list_record *out) {
    if (!dary_heap_front(list, out))
        return false;
    dary_heap_free_row(list, (uint32_t)list->nodes.tags[0]);
    list->root_vacant = true;
    return true;
}

/* The record that the handle names, or NULL if its row is free. */
static inline const list_record *dary_heap_find(const dary_heap_list *list, list_handle handle) {
    if (handle - 1 >= list->capacity)
        return NULL;
    uint32_t row = (uint32_t)(handle - 1);
    size_t place = list->nodes.places[row];
    bool is_node = place - list->root_vacant < list->size;
    return is_node && (uint32_t)list->nodes.tags[place] == row ? &list->rows[row] : NULL;
}

static inline void dary_heap_cancel(dary_heap_list *list, double key, uint64_t id,
                                    list_handle handle) {
    LIST_REQUIRE(list_is_named(dary_heap_find(list, handle), key, id), LIST_STALE_HANDLE);
    (void)key, (void)id;
    uint32_t row = (uint32_t)(handle - 1);
    dary_heap_fill_vacant_root(list);
    size_t place = list->nodes.places[row];
    dary_heap_free_row(list, row);
    dary_heap_close(list, place);
}

static inline bool dary_heap_try_cancel(dary_heap_list *list, double key, uint64_t id,
                                        list_handle handle) {
    if (!list_has_id(dary_heap_find(list, handle), id))
        return false;
    dary_heap_cancel(list, key, id, handle);
    return true;
}

static inline list_handle dary_heap_reschedule(dary_heap_list *list, double key, uint64_t id,
                                               list_handle handle, double new_key) {
    LIST_REQUIRE(list_is_named(dary_heap_find(list, handle), key, id), LIST_STALE_HANDLE);
    list_require_key(new_key);
    (void)key, (void)id;
    const uint32_t row = (uint32_t)(handle - 1);
    dary_heap_fill_vacant_root(list);
    if (list->turn == UINT32_MAX && !list->late_turns)
        dary_heap_renumber(list);
    const size_t place = list->nodes.places[row];
    const dary_heap_node node = dary_heap_node_for(new_key, list->turn, row);
    list->rows[row].key = new_key;
    if (list->turn == UINT32_MAX && list->late_turns) {
        list->late_turns[row] = list->late_turn++;
        dary_heap_fill_late(list, place, node);
        return handle;
    }
    list->turn++;
    if (dary_heap_before(node, dary_heap_get(list->nodes, place)))
        dary_heap_rise(list->nodes, place, node);
    else
        dary_heap_fill(list, place, node);
    return handle;
}

static inline void dary_heap_each(const dary_heap_list *list, list_each_visitor visitor,
                                  void *context) {
    for (size_t i = 0; i < list->size; i++) {
        const uint32_t row = (uint32_t)list->nodes.tags[i + list->root_vacant];
        visitor(&list->rows[row], (list_handle)row + 1, context);
    }
}

/* Whether every invariant holds, in O(capacity): each node and its row name each other and agree on
 * the key, no node is before its parent, fillers follow the nodes, and the other rows are free. */
static inline bool dary_heap_is_sound(const dary_heap_list *list) {
    const dary_heap_nodes nodes = list->nodes;
    const size_t first = list->root_vacant, end = first + list->size;
    if (end > list->capacity || list->capacity == 0)
        return end == 0;
    for (size_t place = first; place < end; place++) {
        dary_heap_node node = dary_heap_get(nodes, place);
        uint32_t row = (uint32_t)node.tag;
        if (row >= list->capacity || nodes.places[row] != place ||
            node.rank != dary_heap_rank(list->rows[row].key))
            return false;
        if (place > first * dary_heap_ARITY &&
            dary_heap_before_late(list, node, dary_heap_get(nodes, (place - 1) / dary_heap_ARITY)))
            return false;
    }
    for (size_t place = end; place < list->capacity + dary_heap_ARITY - 1; place++)
        if (nodes.ranks[place] != UINT64_MAX - 1)
            return false;
    size_t row = list->free_row;
    for (size_t left = list->capacity - list->size; left > 0; left--, row = nodes.places[row])
        if (row >= list->capacity || dary_heap_find(list, row + 1))
            return false;
    return row == list->capacity;
}

#endif
