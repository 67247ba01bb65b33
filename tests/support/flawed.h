/* A small list for the tests of replay and model, with the flaw that FLAW names. */
#include <signal.h>

#include "list.h"

#define flawed_GROUPS (LIST_QUEUE | LIST_ORDERED)

enum { NONE, REVERSES_TIES, POPS_SECOND, DROPS_PAYLOAD, MISCOUNTS, CRASHES, EXITS, HANGS };
#ifndef FLAW
#define FLAW NONE
#endif

typedef struct {
    size_t size;
    list_record rows[64];
} flawed_list;

static inline flawed_list *flawed_create(void) {
    flawed_list *list = list_alloc(1, sizeof *list);
    if (list)
        list->size = 0;
    return list;
}

static inline void flawed_destroy(flawed_list *list) {
    list_free(list);
}

static inline size_t flawed_size(const flawed_list *list) {
    return list->size + (FLAW == MISCOUNTS && list->size == 2);
}

static inline list_handle flawed_put(flawed_list *list, size_t at, const list_record *record) {
    if (list->size == sizeof list->rows / sizeof *record)
        return LIST_FAILED;
    list_move_records(list->rows + at + 1, list->rows + at, list->size++ - at);
    list->rows[at] =
        FLAW == DROPS_PAYLOAD ? (list_record){.key = record->key, .id = record->id} : *record;
    return LIST_ADDED;
}

static inline list_handle flawed_push_back(flawed_list *list, const list_record *record) {
    return flawed_put(list, list->size, record);
}

static inline list_handle flawed_insert(flawed_list *list, const list_record *record) {
    size_t at = 0;
    while (at < list->size && (FLAW == REVERSES_TIES ? list->rows[at].key < record->key
                                                     : list->rows[at].key <= record->key))
        at++;
    return flawed_put(list, at, record);
}

static inline bool flawed_front(flawed_list *list, list_record *out) {
    if (list->size)
        *out = list->rows[0];
    return list->size > 0;
}

static inline bool flawed_pop_front(flawed_list *list, list_record *out) {
    if (FLAW == CRASHES)
        raise(SIGSEGV);
    if (FLAW == EXITS)
        exit(0);
    for (volatile bool stuck = FLAW == HANGS; stuck;)
        continue;
    if (list->size == 0)
        return false;
    size_t at = FLAW == POPS_SECOND && list->size > 1;
    *out = list->rows[at];
    list_move_records(list->rows + at, list->rows + at + 1, --list->size - at);
    return true;
}
