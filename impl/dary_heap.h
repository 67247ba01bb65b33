/* dary_heap: an implicit heap in which a node has four children (Johnson 1975). It is half as deep
 * as a binary heap, and the least of four is found without a branch.
 *
 *     nodes  [ a | b c d e | children of b | children of c | ...      each: rank, turn, row
 *     rows   [ d | a | free | c | ...                                 the records, which stay put
 *     places [ 3 | 0 |      | 2 | ...                                 where each row's node is
 *
 * Nodes take 16 bytes whatever the size of a record. Equal keys are ordered by their turn, a count
 * of inserts. A pop leaves the root vacant, so that an insert which follows it can fill the hole.
 *
 *   insert              O(log n); O(1) on average for random keys
 *   pop_front, cancel   O(log n)
 *
 * Cancel uses the handle, which names the row. Memory is given back only by destroy.
 */
#ifndef LISTBENCH_DARY_HEAP_H
#define LISTBENCH_DARY_HEAP_H

#include "list.h"

#define dary_heap_ABOUT "implicit 4-ary heap that picks a child without branching"
#define dary_heap_GROUPS (LIST_ORDERED | LIST_CANCEL)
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

typedef struct dary_heap_list {
    dary_heap_node *nodes; /* followed by ARITY - 1 that come after any key, to fill a family */
    list_record *rows;
    uint32_t *places; /* for a free row, the next free row */
    size_t size;
    size_t capacity;
    uint32_t free_row; /* `capacity` when there is none */
    uint32_t turn;
    bool root_vacant; /* a pop has left a hole, which the next call fills */
} dary_heap_list;

static inline dary_heap_list *dary_heap_create(void) {
    dary_heap_list *list = (dary_heap_list *)list_alloc(1, sizeof *list);
    if (list)
        memset(list, 0, sizeof *list);
    return list;
}

static inline void dary_heap_destroy(dary_heap_list *list) {
    list_free(list->nodes);
    list_free(list->rows);
    list_free(list->places);
    list_free(list);
}

static inline size_t dary_heap_size(const dary_heap_list *list) {
    return list->size;
}

/* A double is a sign and a magnitude, so both zeros get one rank. */
static inline uint64_t dary_heap_rank(double key) {
    const uint64_t sign = (uint64_t)1 << 63;
    uint64_t bits;
    memcpy(&bits, &key, sizeof bits);
    return bits & sign ? 0 - bits : bits + sign;
}

static inline dary_heap_node dary_heap_filler(void) {
    dary_heap_node filler = {UINT64_MAX - 1, 0};
    return filler;
}

/* Compares ranks, then tags, as one subtraction with a borrow. No rank is UINT64_MAX. */
static inline bool dary_heap_before(dary_heap_node a, dary_heap_node b) {
    list_count_comparisons(1);
    return a.rank < b.rank + (a.tag < b.tag);
}

static inline void dary_heap_put(dary_heap_node *nodes, uint32_t *places, size_t place,
                                 dary_heap_node node) {
    nodes[place].rank = node.rank;
    nodes[place].tag = node.tag;
    places[(uint32_t)node.tag] = (uint32_t)place;
}

/* Puts `node` into the hole at `place`, or as far above it as it belongs. */
static inline void dary_heap_rise(dary_heap_list *list, size_t place, dary_heap_node node) {
    dary_heap_node *nodes = list->nodes;
    uint32_t *places = list->places;
    while (place > 0) {
        size_t parent = (place - 1) / dary_heap_ARITY;
        if (!dary_heap_before(node, nodes[parent]))
            break;
        list_count_moves(1);
        dary_heap_put(nodes, places, place, nodes[parent]);
        place = parent;
    }
    dary_heap_put(nodes, places, place, node);
}

/* Which of four nodes comes first. Compilers keep 128-bit numbers in registers, and choose between
 * them without a branch. Define dary_heap_PORTABLE to do without; the results are the same. */
static inline size_t dary_heap_least_of_four(const dary_heap_node *family) {
#if defined(__SIZEOF_INT128__) && !defined(dary_heap_PORTABLE)
    __extension__ typedef unsigned __int128 wide;
    wide a = (wide)family[0].rank << 64 | family[0].tag;
    wide b = (wide)family[1].rank << 64 | family[1].tag;
    wide c = (wide)family[2].rank << 64 | family[2].tag;
    wide d = (wide)family[3].rank << 64 | family[3].tag;
    size_t left = b < a, right = 2 + (size_t)(d < c);
    size_t right_wins = (d < c ? d : c) < (b < a ? b : a);
    list_count_comparisons(3);
#else
    size_t left = dary_heap_before(family[1], family[0]);
    size_t right = 2 + (size_t)dary_heap_before(family[3], family[2]);
    size_t right_wins = dary_heap_before(family[right], family[left]);
#endif
    return left + ((right - left) & (0 - right_wins));
}

/* Fills the hole at `place` with `node`. The hole sinks to a leaf, and the node rises from there:
 * it seldom rises far, so this saves a comparison and a wrong guess on the way down. */
static inline void dary_heap_fill(dary_heap_list *list, size_t place, dary_heap_node node) {
    dary_heap_node *nodes = list->nodes;
    uint32_t *places = list->places;
    for (size_t first, size = list->size; (first = dary_heap_ARITY * place + 1) < size;) {
        size_t below = dary_heap_ARITY * first + 1;
        if (size > dary_heap_CACHED && below + 16 < size)
            for (size_t i = 0; i <= 16; i += dary_heap_ARITY)
                list_prefetch(&nodes[below + i]); /* the grandchildren */
        size_t child = first + dary_heap_least_of_four(nodes + first);
        list_count_moves(1);
        dary_heap_put(nodes, places, place, nodes[child]);
        place = child;
    }
    dary_heap_rise(list, place, node);
}

/* Fills the hole at `place` with the last node, which lies just past the size. */
static inline void dary_heap_close(dary_heap_list *list, size_t place) {
    dary_heap_node last = list->nodes[list->size];
    list->nodes[list->size] = dary_heap_filler();
    if (place != list->size) {
        list_count_moves(1);
        dary_heap_fill(list, place, last);
    }
}

static inline void dary_heap_settle(dary_heap_list *list) {
    if (list->root_vacant)
        dary_heap_close(list, 0);
    list->root_vacant = false;
}

static inline void dary_heap_free_row(dary_heap_list *list, uint32_t row) {
    list->places[row] = list->free_row;
    list->free_row = row;
    list->size--;
}

/* Doubles a full heap. If one array cannot grow, the others just keep their spare room. */
LIST_RARE bool dary_heap_grow(dary_heap_list *list) {
    size_t capacity = list->capacity ? 2 * list->capacity : (size_t)dary_heap_FIRST_CAPACITY;
    if (list->capacity > UINT32_MAX / 4)
        return false;
    size_t padded = capacity + dary_heap_ARITY - 1;
    dary_heap_node *nodes = (dary_heap_node *)list_realloc(list->nodes, padded, sizeof *nodes);
    if (!nodes)
        return false;
    list->nodes = nodes;
    list_record *rows = (list_record *)list_realloc(list->rows, capacity, sizeof *rows);
    if (!rows)
        return false;
    list->rows = rows;
    uint32_t *places = (uint32_t *)list_realloc(list->places, capacity, sizeof *places);
    if (!places)
        return false;
    list->places = places;
    list_count_moves(list->size);
    for (size_t place = list->size; place < padded; place++)
        nodes[place] = dary_heap_filler();
    for (size_t row = list->size; row < capacity; row++)
        places[row] = (uint32_t)row + 1;
    list->capacity = capacity;
    return true;
}

static inline int dary_heap_order(const void *a, const void *b) {
    const dary_heap_node *x = (const dary_heap_node *)a, *y = (const dary_heap_node *)b;
    return (int)dary_heap_before(*y, *x) - (int)dary_heap_before(*x, *y);
}

/* When the turns run out, sorts the nodes, which leaves them a heap, and counts them off anew. */
LIST_RARE void dary_heap_renumber(dary_heap_list *list) {
    dary_heap_settle(list);
    qsort(list->nodes, list->size, sizeof *list->nodes, dary_heap_order);
    for (list->turn = 0; list->turn < list->size; list->turn++) {
        dary_heap_node node = list->nodes[list->turn];
        node.tag = (uint64_t)list->turn << 32 | (uint32_t)node.tag;
        dary_heap_put(list->nodes, list->places, list->turn, node);
    }
}

static inline list_handle dary_heap_insert(dary_heap_list *list, const list_record *record) {
    if (list->size == list->capacity && !dary_heap_grow(list))
        return LIST_FAILED;
    if (list->turn == UINT32_MAX)
        dary_heap_renumber(list);
    uint32_t row = list->free_row;
    list->free_row = list->places[row];
    list_copy(&list->rows[row], record);
    dary_heap_node node = {dary_heap_rank(record->key), (uint64_t)list->turn++ << 32 | row};
    size_t end = list->size++;
    if (list->root_vacant)
        dary_heap_fill(list, 0, node);
    else
        dary_heap_rise(list, end, node);
    list->root_vacant = false;
    return (list_handle)row + 1;
}

static inline bool dary_heap_front(dary_heap_list *list, list_record *out) {
    if (list->size == 0)
        return false;
    dary_heap_settle(list);
    list_copy(out, &list->rows[(uint32_t)list->nodes[0].tag]);
    return true;
}

static inline bool dary_heap_pop_front(dary_heap_list *list, list_record *out) {
    if (!dary_heap_front(list, out))
        return false;
    dary_heap_free_row(list, (uint32_t)list->nodes[0].tag);
    list->root_vacant = true;
    return true;
}

static inline void dary_heap_cancel(dary_heap_list *list, double key, uint64_t id,
                                    list_handle handle) {
    (void)key;
    (void)id;
    uint32_t row = (uint32_t)(handle - 1);
    dary_heap_settle(list);
    size_t place = list->places[row];
    dary_heap_free_row(list, row);
    dary_heap_close(list, place);
}

#endif
