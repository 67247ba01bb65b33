/* What a timed loop is given, and where it stands. The caller fills in `in`, `scratch` and `pulse`
 * and zeroes the rest, calls the module's prepare once, and then its advance as often as it likes.
 */
#ifndef LISTBENCH_LOOP_H
#define LISTBENCH_LOOP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "operations.h"

enum {
    LOOP_MAX_LISTS = 1 << 26,
    LOOP_MAX_SIDE_LISTS = 1024,
    LOOP_TIMER_BITS = 26,
    LOOPS_PULSE = 256
};

/* In place of a timer's number: the earliest timer fires. */
#define LOOP_FIRE UINT32_MAX

typedef enum { TRACED_OPERATIONS(TRACE_CONSTANT) } trace_op_kind;

/* One operation of a trace, with nothing left to look up. A reschedule is two: one that is written
 * as a cancel would be, and an insert. A strategy that has no reschedule carries out both. */
typedef struct {
    double key;    /* of the record added or cancelled, or of the one that is due */
    uint64_t id;   /* likewise */
    uint32_t slot; /* where an add keeps its handle for the cancel; 0 if it is never cancelled */
    uint16_t kind; /* a trace_op_kind */
    uint16_t tied; /* a trace_tie */
} trace_op;

/* Of a read or a cancel, where equal keys leave in any order. */
typedef enum {
    TRACE_UNTIED,
    TRACE_TIED,      /* another record with this key may have to stand in for this one */
    TRACE_CONTESTED, /* a tied pop, on which a later cancel with its key depends */
    TRACE_MAYBE_TIED /* every pop of a generated workload, which is checked as any event list is */
} trace_tie;

/* If a pop gives another record than the trace names, the one that stays takes over the part of the
 * one that left. A trace with contested pops has one of these for each id up to its last tied
 * cancel. They lie backwards from the end of its handles. Each field is XORed with the id, so that
 * zeroes mean that every record plays its own part. */
typedef struct {
    uint32_t part;   /* that this record plays */
    uint32_t player; /* of this record's part */
} trace_casting;

static inline uint64_t trace_player(const trace_casting *end, uint64_t part) {
    return part ^ (end - part)->player;
}

static inline void trace_recast(trace_casting *end, uint64_t due, uint64_t given) {
    const uint64_t part = given ^ (end - given)->part, player = trace_player(end, due);
    (end - part)->player = (end - player)->part = (uint32_t)(part ^ player);
}

/* What a program remembers in order to cancel a timer. */
typedef struct {
    double key;
    uint64_t id;
    uint64_t handle;
} loop_timer;

/* Made before anything is timed; a loop only reads it. Each pattern says what its arrays mean, and
 * those that it has no use for are NULL. */
typedef struct {
    unsigned pattern; /* its place in patterns.h */
    size_t n;
    uint64_t seed;
    size_t lists;      /* how many the steps use */
    size_t side_lists; /* over how many the records are aged first; 0 for a fresh list */
    size_t additions;  /* that the set-up makes */
    size_t scratch_bytes;
    size_t lists_offset; /* where in the scratch the pointers to the lists lie */
    uint16_t *spread;    /* 2n choices of a side list */
    double *first_keys;  /* n, for the set-up */
    double *values;      /* one for each place of the cursor */
    uint32_t *picks;     /* likewise */
    uint8_t *choices;    /* two for each place of the cursor */
    size_t pick_count;
    void *work;  /* for making the input; the loop does not read it */
    char *draws; /* a user's workload's own input: n for the set-up, then one for each step */
    size_t draw_bytes;
    trace_op *operations;
    size_t operation_count;
} loop_input;

/* Two checksums of the records that have come out. The oracle keeps both, and a strategy one. */
typedef struct {
    uint64_t in_order;
    uint64_t any_ties; /* the same in whatever order equal keys leave, for LIST_UNSTABLE_TIES */
} loop_answer;

/* What a loop carries from one operation to the next. It works on a copy, in registers. */
typedef struct {
    loop_answer answer;
    uint64_t next_id;
    double key; /* of the record that came out last */
    uint64_t id;
    uint64_t tied_ids; /* the sum of the ids that have come out with that key */
} loop_tally;

typedef struct loop {
    loop_input in;
    void *scratch; /* in.scratch_bytes of zeroes, for the loop to write */
    /* Called every LOOPS_PULSE operations outside the steps. It does not return if time is up. */
    void (*pulse)(void);
    size_t cursor; /* how much of the input is used */
    size_t phase;  /* how many operations of the current cycle are done */
    double now, timeout;
    loop_tally tally;
    bool refused; /* the strategy failed to create, add or remove; nothing more may be called */
    const char *misuse; /* if the oracle refused: how a user's workload broke the contract */
    void **lists;       /* and then the side lists */
} loop;

/* A source of random numbers for a user's workload. */
struct loop_random {
    double (*uniform)(void *generator);
    void *generator;
};

/* What a user's workload declares: see workload_api.h. */
struct loop_user_workload {
    const char *about;
    unsigned groups, allowed_traits;
    size_t (*lists)(size_t n);
    size_t most_records;
    size_t input_bytes, state_bytes, item_bytes;
    void (*draw)(void *input, size_t n, struct loop_random *random);
};

/* A module's loops. Each sets `refused` if it fails. */
struct module_loops {
    void (*prepare)(loop *state);
    void (*advance)(loop *state, size_t steps);
    void (*drain)(loop *state, size_t kept); /* removes all but `kept`, if the workload drains */
    const struct loop_user_workload *user;   /* NULL unless it was compiled with one */
};

/* Folds one record into a checksum that depends on the order of the records. */
static inline uint64_t loop_fold(uint64_t checksum, double key, uint64_t id) {
    uint64_t bits;
    memcpy(&bits, &key, sizeof bits);
    return (checksum << 5 | checksum >> 59) + (id ^ bits);
}

/* Folds one record into `any_ties`. Every key counts at once. The ids of equal keys count as one
 * sum, when a later key shows that all of them have left. */
static inline void loop_fold_any_ties(loop_tally *tally, double key, uint64_t id) {
    const uint64_t complete = tally->tied_ids & (0 - (uint64_t)(key > tally->key));
    tally->tied_ids += id - complete;
    tally->key = key;
    tally->answer.any_ties = loop_fold(tally->answer.any_ties, key, complete);
}

#endif
