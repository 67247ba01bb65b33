/* A sorted array whose equal keys leave newest first. MOODY in the environment, as a list is
 * created, names one more thing that it does: see the words below. */
#ifndef LISTBENCH_TESTS_MOODY_H
#define LISTBENCH_TESTS_MOODY_H

#include <math.h>

#include "list.h"

#define moody_GROUPS (LIST_QUEUE | LIST_ENDS | LIST_ORDERED | LIST_CANCEL | LIST_WALK)
#define moody_TRAITS LIST_UNSTABLE_TIES
#define moody_MAX_RECORDS 256

typedef struct {
    list_record records[moody_MAX_RECORDS];
    size_t count, pops;
    double last_given;
    const char *mood;
} moody_list;

static inline moody_list *moody_create(void) {
    moody_list *list = calloc(1, sizeof *list);
    if (list)
        list->mood = getenv("MOODY");
    return list;
}

static inline bool moody_is(const moody_list *list, const char *mood) {
    return list->mood && strcmp(list->mood, mood) == 0;
}

static inline void moody_destroy(moody_list *list) {
    free(list);
}

static inline size_t moody_size(const moody_list *list) {
    return list->count;
}

static inline list_handle moody_put(moody_list *list, size_t place, const list_record *record) {
    if (list->count == moody_MAX_RECORDS)
        return LIST_FAILED;
    list_move_records(list->records + place + 1, list->records + place, list->count++ - place);
    list->records[place] = *record;
    return LIST_ADDED;
}

static inline bool moody_at(const moody_list *list, size_t place, list_record *out) {
    if (place >= list->count)
        return false;
    *out = list->records[place];
#if LIST_RECORD_BYTES > 16
    out->payload[sizeof out->payload - 1] ^= moody_is(list, "spoils a payload");
#endif
    return true;
}

static inline bool moody_take(moody_list *list, size_t place, list_record *out) {
    if (!moody_at(list, place, out))
        return false;
    list_move_records(list->records + place, list->records + place + 1, --list->count - place);
    return true;
}

static inline list_handle moody_push_back(moody_list *list, const list_record *record) {
    return moody_put(list, list->count, record);
}

static inline list_handle moody_push_front(moody_list *list, const list_record *record) {
    return moody_put(list, 0, record);
}

static inline list_handle moody_insert(moody_list *list, const list_record *record) {
    const double key = record->key;
    if ((moody_is(list, "wants whole keys") && !(key == floor(key) && key <= 0x1p53)) ||
        (moody_is(list, "wants rising keys") && key < list->last_given))
        return LIST_FAILED;
    size_t place = 0;
    while (place < list->count && list->records[place].key < key)
        place++;
    return moody_put(list, place, record);
}

static inline bool moody_front(moody_list *list, list_record *out) {
    if (!moody_at(list, 0, out))
        return false;
    list->last_given = out->key;
    return true;
}

static inline bool moody_pop_front(moody_list *list, list_record *out) {
    const bool now = ++list->pops == 3 && list->count > 1;
    if (!moody_front(list, out))
        return false;
    /* Again and again, since a lost timer makes no difference if it was to be cancelled. */
    if (list->pops % 50 == 3 && moody_is(list, "loses a record"))
        moody_take(list, 1, out);
    const bool skips = now && moody_is(list, "skips ahead");
    moody_take(list, skips ? list->count - 1 : 0, out);
    out->id ^= (uint64_t)(now && moody_is(list, "changes an id")) << 40;
    return true;
}

static inline bool moody_pop_back(moody_list *list, list_record *out) {
    return moody_take(list, list->count - 1, out);
}

static inline void moody_cancel(moody_list *list, double key, uint64_t id, list_handle handle) {
    (void)key, (void)handle;
    size_t place = 0;
    while (place < list->count && list->records[place].id != id)
        place++;
    moody_take(list, place, &(list_record){0});
}

static inline void moody_visit(const moody_list *list, list_visitor visit, void *context) {
    for (size_t i = 0; i < list->count; i++)
        visit(&list->records[i], context);
}

#endif
