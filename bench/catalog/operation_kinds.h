/* The table of module/operations.h, as constants and facts to look up. */
#ifndef LISTBENCH_OPERATION_KINDS_H
#define LISTBENCH_OPERATION_KINDS_H

#include <stdbool.h>

#include "module/operations.h"

#define OPERATION_CONSTANT(CONSTANT, ...) OP_##CONSTANT,
typedef enum { ALL_OPERATIONS(OPERATION_CONSTANT) } operation_kind;

#define OPERATION_COUNT(...) +1 // NOLINT(bugprone-macro-parentheses)
enum {
    OPERATION_KINDS = ALL_OPERATIONS(OPERATION_COUNT),
    TRACED_OPERATION_KINDS = TRACED_OPERATIONS(OPERATION_COUNT),
};

/* What an operation does to the records. MOVES is from one list to another. */
typedef enum {
    EFFECT_ADDS,
    EFFECT_REMOVES,
    EFFECT_READS,
    EFFECT_MOVES,
    EFFECT_REKEYS,
    EFFECT_MANAGES
} operation_effect;

typedef struct {
    const char *name;
    unsigned group;
    operation_effect effect;
} operation_facts;

/* By operation_kind. */
extern const operation_facts OPERATIONS[OPERATION_KINDS];

/* These take an operation_kind, or a trace's kind: TRACE_INSERT equals OP_INSERT. */

static inline bool operation_adds(unsigned kind) {
    return OPERATIONS[kind].effect == EFFECT_ADDS;
}

static inline bool operation_sets_key(unsigned kind) {
    return operation_adds(kind) || OPERATIONS[kind].effect == EFFECT_REKEYS;
}

static inline bool operation_removes(unsigned kind) {
    return OPERATIONS[kind].effect == EFFECT_REMOVES;
}

static inline bool operation_is_traced(unsigned kind) {
    return kind < TRACED_OPERATION_KINDS;
}

static inline bool operation_is_offered(unsigned kind, unsigned groups) {
    return !(OPERATIONS[kind].group & ~groups);
}

#endif
