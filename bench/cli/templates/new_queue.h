/* new_queue: a queue of linked nodes. Put your own storage in its place.
 * list.h has the whole contract, and the other operations that a strategy can offer. */
#ifndef new_queue_H
#define new_queue_H

#include "list.h"

#define new_queue_ABOUT "a queue of linked nodes"
#define new_queue_GROUPS LIST_QUEUE

typedef struct new_queue_node {
    list_record record; /* stored whole: key, id and any payload */
    struct new_queue_node *next;
} new_queue_node;

typedef struct new_queue_list {
    new_queue_node *head, *tail;
    size_t size;
} new_queue_list;

static inline new_queue_list *new_queue_create(void) {
    new_queue_list *list = (new_queue_list *)list_alloc(1, sizeof *list);
    if (list)
        memset(list, 0, sizeof *list);
    return list;
}

static inline size_t new_queue_size(const new_queue_list *list) {
    return list->size;
}

static inline list_handle new_queue_push_back(new_queue_list *list, const list_record *record) {
    new_queue_node *node = (new_queue_node *)list_alloc(1, sizeof *node);
    if (!node)
        return LIST_FAILED; /* and the list is as it was */
    list_copy(&node->record, record);
    node->next = NULL;
    *(list->head ? &list->tail->next : &list->head) = node;
    list->tail = node;
    list->size++;
    return LIST_ADDED;
}

/* This and pop_front are false for an empty list. */
static inline bool new_queue_front(new_queue_list *list, list_record *out) {
    if (list->head)
        list_copy(out, &list->head->record);
    return list->head != NULL;
}

static inline bool new_queue_pop_front(new_queue_list *list, list_record *out) {
    new_queue_node *node = list->head;
    if (!new_queue_front(list, out))
        return false;
    list->head = node->next;
    list->size--;
    list_free(node);
    return true;
}

static inline void new_queue_destroy(new_queue_list *list) {
    for (list_record record; new_queue_pop_front(list, &record);)
        continue;
    list_free(list);
}

#endif
