/* One operation of a check. A script is a GArray of them.
 *
 * A step that the contract forbids where it stands is skipped, and a list is created when it is
 * first used. So any part of a script is a script too, which is what makes shrinking simple. */
#ifndef LISTBENCH_STEP_H
#define LISTBENCH_STEP_H

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    STEP_PUSH_BACK, /* those that a trace can hold come first */
    STEP_PUSH_FRONT,
    STEP_INSERT,
    STEP_FRONT,
    STEP_POP_FRONT,
    STEP_POP_BACK,
    STEP_CANCEL,
    STEP_VISIT,
    STEP_AT,
    STEP_CREATE,
    STEP_DESTROY,
    STEP_KINDS,
} step_kind;

/* Where a strategy can share a pool, all lists do but the last. */
enum { STEP_LISTS = 4, STEP_SHARING_LISTS = 3 };

typedef struct {
    double key;
    uint64_t id;          /* for STEP_AT, the index */
    uint32_t refuse;      /* which of this step's allocations fails, from 1; 0 for none */
    uint32_t allocations; /* once run: how many it asked for */
    uint8_t kind;
    uint8_t list;
    bool refuse_rest; /* its later allocations fail too */
    bool in_vain;     /* once run: there was no record to read, or no memory to add one */
} check_step;

static inline bool step_adds(const check_step *step) {
    return step->kind <= STEP_INSERT;
}

static inline bool step_removes(const check_step *step) {
    return step->kind >= STEP_POP_FRONT && step->kind <= STEP_CANCEL;
}

/* Once run: whether one of its allocations failed. */
static inline bool step_was_refused(const check_step *step) {
    return step->refuse && step->allocations >= step->refuse;
}

static inline const char *step_name(const check_step *step) {
    static const char *const NAMES[STEP_KINDS] = {"push_back", "push_front", "insert", "front",
                                                  "pop_front", "pop_back",   "cancel", "visit",
                                                  "at",        "create",     "destroy"};
    return NAMES[step->kind];
}

#endif
