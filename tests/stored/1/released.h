/* A user's strategy, written to the list.h of the first release. It must keep working unedited. */
#ifndef RELEASED_H
#define RELEASED_H

#include "list.h"

#define released_ABOUT "a fixed array, with the front at its far end"
#define released_GROUPS (LIST_QUEUE | LIST_ENDS | LIST_ORDERED | LIST_CANCEL | LIST_WALK)
#define released_TRAITS (LIST_COUNTS_COMPARISONS | LIST_COUNTS_MOVES | LIST_NOT_QUICK)
#define released_MAX_RECORDS 64

typedef struct {
    size_t held;
    list_record backwards[released_MAX_RECORDS];
} released_list;

static inline released_list *released_create(void) {
    released_list *it = (released_list *)list_alloc(1, sizeof *it);
    if (it)
        it->held = 0;
    return it;
}

static inline void released_destroy(released_list *it) {
    list_free(it);
}

static inline size_t released_size(const released_list *it) {
    return it->held;
}

static inline list_handle released_open(released_list *it, size_t row, const list_record *record) {
    if (it->held == released_MAX_RECORDS)
        return LIST_FAILED;
    list_move(it->backwards + row + 1, it->backwards + row, it->held++ - row);
    list_copy(it->backwards + row, record);
    return LIST_ADDED;
}

static inline bool released_close(released_list *it, size_t row) {
    list_move(it->backwards + row, it->backwards + row + 1, --it->held - row);
    return true;
}

static inline bool released_at(const released_list *it, size_t index, list_record *out) {
    if (index >= it->held)
        return false;
    list_copy(out, it->backwards + it->held - 1 - index);
    return true;
}

static inline void released_visit(const released_list *it, list_visitor visit, void *context) {
    for (size_t row = it->held; row > 0; row--)
        visit(it->backwards + row - 1, context);
}

static inline bool released_front(released_list *it, list_record *out) {
    return released_at(it, 0, out);
}

static inline bool released_pop_front(released_list *it, list_record *out) {
    return released_at(it, 0, out) && released_close(it, it->held - 1);
}

static inline bool released_pop_back(released_list *it, list_record *out) {
    return released_at(it, it->held - 1, out) && released_close(it, 0);
}

static inline list_handle released_push_front(released_list *it, const list_record *record) {
    return released_open(it, it->held, record);
}

static inline list_handle released_push_back(released_list *it, const list_record *record) {
    return released_open(it, 0, record);
}

static inline list_handle released_insert(released_list *it, const list_record *record) {
    size_t row = 0;
    while (row < it->held && list_less(record->key, it->backwards[row].key))
        row++;
    return released_open(it, row, record);
}

static inline void released_cancel(released_list *it, double key, uint64_t id, list_handle handle) {
    (void)key, (void)handle;
    size_t row = 0;
    while (it->backwards[row].id != id)
        row++;
    released_close(it, row);
}

#endif
