/* The reference model: what lists must hold, kept in plain arrays. It shares no code with impl/. */
#ifndef LISTBENCH_REFERENCE_H
#define LISTBENCH_REFERENCE_H

#include <glib.h>

#include "verify/step.h"

typedef struct {
    double key;
    uint64_t id;
    uint64_t handle;
    uint64_t serial; /* which add this was; it decides the payload */
} reference_record;

typedef struct {
    reference_record *rows; /* the records are rows[first] to rows[first + size - 1] */
    size_t first, size, capacity;
    size_t descents; /* neighbours whose keys are out of order */
} reference_list;

typedef struct {
    reference_list lists[STEP_LISTS];
    GHashTable *ids;      /* of all records held */
    uint64_t max_records; /* in all lists together; 0 for no limit */
} reference;

reference *reference_new(uint64_t max_records);
void reference_free(reference *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(reference, reference_free)

/* NULL past the end. */
static inline const reference_record *reference_at(const reference_list *list, size_t index) {
    return index < list->size ? &list->rows[list->first + index] : NULL;
}

/* Whether impl/list.h lets a caller take this step now. */
bool reference_allows(const reference *model, const check_step *step);

/* The record that the step reads, pops or cancels; NULL if there is none. */
const reference_record *reference_due(const reference *model, const check_step *step);

/* Takes an allowed step. `handle` and `serial` are kept with a record that is added. */
void reference_apply(reference *model, const check_step *step, uint64_t handle, uint64_t serial);

#endif
