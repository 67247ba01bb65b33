/* chunked: blocks of records, linked both ways. It grows a block at a time and never moves a
 * record, so no push is slow however long the queue is.
 *
 *     first [   |   | a | b ] <--> [ c | d | e | f ] <--> [ g |   |   |   ] last
 *                     ^head                                     ^tail
 *
 * An emptied block is kept as a spare, so a queue of steady length never calls the allocator. Lists
 * made by create_sharing share their spares. An empty list has no block, and takes 48 bytes.
 *
 *   push or pop at either end   O(1)
 *   at                          walks the blocks from the nearer end: O(n), a block at a step
 *
 * Memory is given back when the last of the sharing lists is destroyed.
 */
#include "list.h"

#ifndef LISTBENCH_CHUNKED_H
#define LISTBENCH_CHUNKED_H

#define chunked_ABOUT "linked blocks of records; spare blocks are kept"
#define chunked_GROUPS (LIST_QUEUE | LIST_ENDS | LIST_WALK)
#define chunked_TRAITS (LIST_SHARES_POOL | LIST_COUNTS_MOVES)

/* Records in a block: about 1 KiB of small ones, and never fewer than 16. */
enum { chunked_BLOCK = sizeof(list_record) < 64 ? 1024 / sizeof(list_record) : 16 };

/* A block is known by its links, which follow its records in one allocation. */
typedef struct chunked_block {
    struct chunked_block *previous; /* not kept up in the first block, nor `next` in the last */
    struct chunked_block *next;
} chunked_block;

typedef struct chunked_pool {
    chunked_block *spare; /* a stack, linked by `next` */
    size_t lists;
} chunked_pool;

/* No block is empty. The pointers into blocks are all NULL in an empty list. */
typedef struct chunked_list {
    list_record *head; /* the front record */
    chunked_block *first;
    list_record *tail; /* the place after the back record */
    chunked_block *last;
    size_t blocks;
    chunked_pool *pool;
} chunked_list;

static inline list_record *chunked_end(chunked_block *block) {
    return (list_record *)(void *)block;
}

static inline list_record *chunked_begin(chunked_block *block) {
    return chunked_end(block) - chunked_BLOCK;
}

static inline chunked_block *chunked_take_block(chunked_list *list) {
    chunked_block *block = list->pool->spare;
    if (block) {
        list->pool->spare = block->next;
    } else {
        list_record *records =
            (list_record *)list_alloc(1, chunked_BLOCK * sizeof *records + sizeof *block);
        if (!records)
            return NULL;
        block = (chunked_block *)(void *)(records + chunked_BLOCK);
    }
    list->blocks++;
    return block;
}

static inline void chunked_spare_block(chunked_list *list, chunked_block *block) {
    block->next = list->pool->spare;
    list->pool->spare = block;
    list->blocks--;
}

static inline chunked_list *chunked_join(chunked_pool *pool) {
    chunked_list *list = (chunked_list *)list_alloc(1, sizeof *list);
    if (!list)
        return NULL;
    memset(list, 0, sizeof *list);
    list->pool = pool;
    pool->lists++;
    return list;
}

static inline chunked_list *chunked_create(void) {
    chunked_pool *pool = (chunked_pool *)list_alloc(1, sizeof *pool);
    if (!pool)
        return NULL;
    pool->spare = NULL;
    pool->lists = 0;
    chunked_list *list = chunked_join(pool);
    if (!list)
        list_free(pool);
    return list;
}

static inline chunked_list *chunked_create_sharing(chunked_list *other) {
    return chunked_join(other->pool);
}

static inline void chunked_destroy(chunked_list *list) {
    chunked_pool *pool = list->pool;
    if (list->last) {
        list->last->next = pool->spare;
        pool->spare = list->first;
    }
    list_free(list);
    if (--pool->lists > 0)
        return;
    for (chunked_block *block = pool->spare, *next; block; block = next) {
        next = block->next;
        list_free(chunked_begin(block));
    }
    list_free(pool);
}

static inline size_t chunked_size(const chunked_list *list) {
    if (!list->head)
        return 0;
    size_t before = (size_t)(list->head - chunked_begin(list->first));
    size_t after = (size_t)(chunked_end(list->last) - list->tail);
    return list->blocks * chunked_BLOCK - before - after;
}

LIST_RARE bool chunked_extend_back(chunked_list *list) {
    chunked_block *block = chunked_take_block(list);
    if (!block)
        return false;
    list->tail = chunked_begin(block);
    if (list->last) {
        block->previous = list->last;
        list->last->next = block;
    } else {
        list->first = block;
        list->head = list->tail;
    }
    list->last = block;
    return true;
}

LIST_RARE bool chunked_extend_front(chunked_list *list) {
    chunked_block *block = chunked_take_block(list);
    if (!block)
        return false;
    list->head = chunked_end(block);
    if (list->first) {
        block->next = list->first;
        list->first->previous = block;
    } else {
        list->last = block;
        list->tail = list->head;
    }
    list->first = block;
    return true;
}

/* The first block or the last has no records left. */
LIST_RARE void chunked_trim(chunked_list *list, chunked_block *block) {
    if (list->first == list->last) {
        list->first = list->last = NULL;
        list->head = list->tail = NULL;
    } else if (block == list->first) {
        list->first = block->next;
        list->head = chunked_begin(list->first);
    } else {
        list->last = block->previous;
        list->tail = chunked_end(list->last);
    }
    chunked_spare_block(list, block);
}

static inline list_handle chunked_push_back(chunked_list *list, const list_record *record) {
    if (list->tail == chunked_end(list->last) && !chunked_extend_back(list))
        return LIST_FAILED;
    list_copy(list->tail++, record);
    return LIST_ADDED;
}

static inline list_handle chunked_push_front(chunked_list *list, const list_record *record) {
    if ((!list->head || list->head == chunked_begin(list->first)) && !chunked_extend_front(list))
        return LIST_FAILED;
    list_copy(--list->head, record);
    return LIST_ADDED;
}

static inline bool chunked_front(chunked_list *list, list_record *out) {
    if (!list->head)
        return false;
    list_copy(out, list->head);
    return true;
}

static inline bool chunked_pop_front(chunked_list *list, list_record *out) {
    if (!chunked_front(list, out))
        return false;
    if (++list->head == chunked_end(list->first) || list->head == list->tail)
        chunked_trim(list, list->first);
    return true;
}

static inline bool chunked_pop_back(chunked_list *list, list_record *out) {
    if (!list->head)
        return false;
    list_copy(out, --list->tail);
    if (list->tail == chunked_begin(list->last) || list->head == list->tail)
        chunked_trim(list, list->last);
    return true;
}

static inline void chunked_visit(const chunked_list *list, list_visitor visitor, void *context) {
    const list_record *record = list->head;
    for (chunked_block *block = list->first; block != list->last; record = chunked_begin(block)) {
        for (; record != chunked_end(block); record++)
            visitor(record, context);
        block = block->next;
    }
    for (; record != list->tail; record++)
        visitor(record, context);
}

static inline bool chunked_at(const chunked_list *list, size_t index, list_record *out) {
    if (index >= chunked_size(list))
        return false;
    size_t place = index + (size_t)(list->head - chunked_begin(list->first));
    size_t before = place / chunked_BLOCK, after = list->blocks - 1 - before;
    chunked_block *block;
    if (before <= after)
        for (block = list->first; before > 0; before--)
            block = block->next;
    else
        for (block = list->last; after > 0; after--)
            block = block->previous;
    list_copy(out, &chunked_begin(block)[place % chunked_BLOCK]);
    return true;
}

#endif
