/* A user's trace, read and proved consistent: every operation in it can be carried out. */
#ifndef LISTBENCH_TRACE_H
#define LISTBENCH_TRACE_H

#include "catalog/operation_kinds.h"
#include "input/values.h"
#include "module/loop.h"

enum { TRACE_MAX_OPERATIONS = 100000000 };

typedef struct {
    trace_op *operations;
    size_t count;
    size_t untimed;         /* how many come before the start row */
    size_t slots;           /* for handles, and then for each trace_casting */
    size_t peak;            /* the most records held at once */
    unsigned groups;        /* of list.h, that the operations need */
    unsigned barred_traits; /* of list.h: a strategy that has one may give other answers */
    size_t mix[TRACED_OPERATION_KINDS]; /* timed operations of each kind; a reschedule is two */
    double tie_share; /* of timed inserts that meet a held record with the same key */
    /* A trace is loose if equal keys leave it in another order than they came. A record's id is
     * then the number of the operation that added it, from 1, and this has the file's id for each
     * operation. Otherwise this is NULL. */
    uint64_t *file_ids;
    id_spelling spelling;
    char *sha256; /* of the file's text, and of any choice of columns */
} trace;

/* `path` may be "-", and `columns` NULL. An error names the file, the line and the cause. */
trace *trace_load(const char *path, const column_choices *columns, GError **error);

/* The id that the file has for an operation's record. */
static inline uint64_t trace_file_id(const trace *script, const trace_op *op) {
    return script->file_ids ? script->file_ids[op - script->operations] : op->id;
}

void trace_free(trace *script);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(trace, trace_free)

#endif
