/* The shadow: what lists must hold and what a caller may do, kept in plain arrays. It shares no
 * code with impl/. */
#ifndef LISTBENCH_SHADOW_H
#define LISTBENCH_SHADOW_H

#include <glib.h>

#include "module/module.h"
#include "verify/script.h"

#define GREATEST_WHOLE_KEY 0x1p53

enum { SHADOW_DEPARTURES = 256 };

typedef struct {
    double key;
    uint64_t id;
    uint64_t handle;
    uint64_t serial; /* which add this was; it decides the payload */
} shadow_record;

typedef struct {
    shadow_record *rows; /* the records are rows[first] to rows[first + size - 1] */
    size_t first, size, capacity;
    size_t descents;  /* neighbours whose keys are out of order */
    double given_key; /* the greatest that has been given from the front, or 0 */
    bool loose_ties;  /* LIST_UNSTABLE_TIES applies: there was an insert since it was empty */
    bool front_known; /* front gave front_id, and nothing has changed since */
    uint64_t front_id;
    size_t reserved;             /* the promise of reserve that still stands, or 0 */
    size_t others[SCRIPT_LISTS]; /* what each list held when that promise was made */
} shadow_list;

/* A record that has left a list, and whose id has not been used again. */
typedef struct {
    shadow_record record;
    const shadow_list *list; /* NULL for none */
} shadow_departure;

typedef struct {
    shadow_list lists[SCRIPT_LISTS];
    GHashTable *ids;                                /* of all records held */
    shadow_departure departures[SHADOW_DEPARTURES]; /* by a hash of the id; the latest wins */
    uint64_t max_records;                           /* in all lists together; 0 for no limit */
    unsigned traits;
} shadow;

/* For a strategy with the module's traits and capacity. */
shadow *shadow_new(const list_module *module);
void shadow_free(shadow *truth);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(shadow, shadow_free)

/* NULL past the end. */
static inline const shadow_record *shadow_at(const shadow_list *list, size_t index) {
    return index < list->size ? &list->rows[list->first + index] : NULL;
}

/* Whether impl/list.h lets a caller do this now. */
bool shadow_allows(const shadow *truth, const script_op *op);

/* Where the record is that an operation adds, reads, removes or moves; past the end for none. */
size_t shadow_index(const shadow *truth, const script_op *op);

/* The record that a try_cancel names, if it is known to have left that list; or else NULL. */
const shadow_record *shadow_departed(const shadow *truth, const script_op *op);

/* A strategy gave the record `id` for `index`. If its ties are loose and that record has the right
 * key, it is put there. Records before `settled` are not considered. */
void shadow_settle_tie(shadow_list *list, size_t index, size_t settled, uint64_t id);

/* Call before each operation. Ends the promises of reserve that it outgrows, and returns the one
 * that covers it, or 0. */
size_t shadow_reserved_for(shadow *truth, const script_op *op);

/* Carries out an allowed operation that did not fail. A record that is added keeps `handle` and
 * `serial`, and one that is rescheduled `handle`. */
void shadow_apply(shadow *truth, const script_op *op, uint64_t handle, uint64_t serial);

#endif
