/* The list whose checksums every timed sample must match, and the yardstick that shows a machine's
 * speed from run to run. Any change to it changes that yardstick.
 *
 * It shares no code with a strategy. One list is used either by its ends, as a circular buffer,
 * or in order, as a heap: no generated workload mixes the two. */
#ifndef LISTBENCH_REFERENCE_H
#define LISTBENCH_REFERENCE_H

#include "list.h"

#define reference_GROUPS (LIST_QUEUE | LIST_ENDS | LIST_ORDERED | LIST_CANCEL | LIST_WALK)

enum { reference_ARITY = 4 };

typedef struct {
    list_record record;
    uint64_t arrival; /* counts inserts from 1, and is the handle */
} reference_entry;

typedef struct {
    reference_entry *entries;
    size_t capacity, first, count;
    uint64_t arrivals;
    unsigned char *cancelled; /* by arrival; such an entry is dropped when it reaches the top */
    size_t cancelled_room, dead;
} reference_list;

static inline reference_list *reference_create(void) {
    return (reference_list *)calloc(1, sizeof(reference_list));
}

static inline void reference_destroy(reference_list *list) {
    free(list->entries);
    free(list->cancelled);
    free(list);
}

static inline size_t reference_size(const reference_list *list) {
    return list->count - list->dead;
}

static inline reference_entry *reference_nth(const reference_list *list, size_t index) {
    return &list->entries[(list->first + index) & (list->capacity - 1)];
}

LIST_RARE bool reference_grow(reference_list *list) {
    size_t capacity = list->capacity ? 2 * list->capacity : 4;
    reference_entry *entries = (reference_entry *)calloc(capacity, sizeof *entries);
    if (!entries)
        return false;
    for (size_t i = 0; i < list->count; i++)
        entries[i] = *reference_nth(list, i);
    free(list->entries);
    list->entries = entries;
    list->capacity = capacity;
    list->first = 0;
    return true;
}

static inline list_handle reference_push_back(reference_list *list, const list_record *record) {
    if (list->count == list->capacity && !reference_grow(list))
        return LIST_FAILED;
    list_copy(&reference_nth(list, list->count++)->record, record);
    return LIST_ADDED;
}

static inline list_handle reference_push_front(reference_list *list, const list_record *record) {
    if (list->count == list->capacity && !reference_grow(list))
        return LIST_FAILED;
    list->first--, list->count++;
    list_copy(&reference_nth(list, 0)->record, record);
    return LIST_ADDED;
}

static inline bool reference_before(const reference_entry *a, const reference_entry *b) {
    return (a->record.key < b->record.key) |
           ((a->record.key == b->record.key) & (a->arrival < b->arrival));
}

static inline list_handle reference_insert(reference_list *list, const list_record *record) {
    if (list->count == list->capacity && !reference_grow(list))
        return LIST_FAILED;
    reference_entry *heap = list->entries, added = {*record, ++list->arrivals};
    size_t hole = list->count++;
    while (hole > 0 && reference_before(&added, &heap[(hole - 1) / reference_ARITY])) {
        heap[hole] = heap[(hole - 1) / reference_ARITY];
        hole = (hole - 1) / reference_ARITY;
    }
    heap[hole] = added;
    return added.arrival;
}

static inline void reference_drop_top(reference_list *list) {
    reference_entry *heap = list->entries, last = heap[--list->count];
    size_t hole = 0;
    for (size_t child = 1; child < list->count; child = hole * reference_ARITY + 1) {
        size_t least = child;
        for (size_t i = child + 1; i < child + reference_ARITY && i < list->count; i++)
            least = reference_before(&heap[i], &heap[least]) ? i : least;
        if (!reference_before(&heap[least], &last))
            break;
        heap[hole] = heap[least];
        hole = least;
    }
    heap[hole] = last;
}

static inline void reference_cancel(reference_list *list, double key, uint64_t id,
                                    list_handle handle) {
    (void)key, (void)id;
    if (handle >= list->cancelled_room) {
        size_t room = 2 * handle;
        list->cancelled = (unsigned char *)realloc(list->cancelled, room);
        if (!list->cancelled)
            abort();
        memset(list->cancelled + list->cancelled_room, 0, room - list->cancelled_room);
        list->cancelled_room = room;
    }
    list->cancelled[handle] = 1;
    list->dead++;
}

static inline bool reference_at(const reference_list *list, size_t index, list_record *out) {
    if (index >= list->count)
        return false;
    list_copy(out, &reference_nth(list, index)->record);
    return true;
}

static inline bool reference_front(reference_list *list, list_record *out) {
    while (list->dead > 0 && list->entries->arrival < list->cancelled_room &&
           list->cancelled[list->entries->arrival]) {
        reference_drop_top(list);
        list->dead--;
    }
    return reference_at(list, 0, out);
}

static inline bool reference_pop_front(reference_list *list, list_record *out) {
    if (!reference_front(list, out))
        return false;
    if (list->arrivals > 0)
        reference_drop_top(list);
    else
        list->first++, list->count--;
    return true;
}

static inline bool reference_pop_back(reference_list *list, list_record *out) {
    if (!reference_at(list, list->count - 1, out))
        return false;
    list->count--;
    return true;
}

static inline void reference_visit(const reference_list *list, list_visitor visit, void *context) {
    for (size_t i = 0; i < list->count; i++)
        visit(&reference_nth(list, i)->record, context);
}

#endif
