/* What a timed loop is given, and where it stands. The caller fills in the input and zeroes the
 * rest, calls the module's prepare once, and then its advance as often as it likes. */
#ifndef LISTBENCH_LOOP_H
#define LISTBENCH_LOOP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef enum {
    LOOP_FIFO,       /* pop the front, push the back */
    LOOP_BURST,      /* choices: one for each operation; 1 pushes the back, 0 pops the front */
    LOOP_LIFO,       /* the same, but 0 pops the back */
    LOOP_FILL_DRAIN, /* create, push n, pop n, destroy */
    LOOP_QUEUES,     /* choices: two for each step, the queue to pop and the queue to push */
    LOOP_SCAN,       /* visit all; advances by whole lists only */
    LOOP_INDEX,      /* picks: the position to read */
    LOOP_UP_DOWN,    /* values: keys; insert n, pop n */
    LOOP_HOLD,       /* values: n first keys, then one delay for each step */
    LOOP_TIMERS,     /* values as for a hold; picks: the timer to set again, or LOOP_FIRE */
    LOOP_TRACE,      /* operations: two for each step */
} loop_kind;

enum { LOOP_MAX_LISTS = 1025, LOOP_TIMER_BITS = 26, LOOPS_PULSE = 256 };
#define LOOP_FIRE UINT32_MAX

typedef enum {
    TRACE_PUSH_BACK,
    TRACE_PUSH_FRONT,
    TRACE_INSERT,
    TRACE_FRONT,
    TRACE_POP_FRONT,
    TRACE_POP_BACK,
    TRACE_CANCEL,
} trace_op_kind;

/* One operation of a trace, with nothing left to look up. */
typedef struct {
    double key;    /* of the record added or cancelled, or of the one that is due */
    uint64_t id;   /* likewise */
    uint32_t slot; /* where an add keeps its handle for the cancel; 0 if it is never cancelled */
    uint32_t kind; /* a trace_op_kind */
} trace_op;

/* What a program remembers in order to cancel a timer. */
typedef struct {
    double key;
    uint64_t id;
    uint64_t handle;
} loop_timer;

typedef struct {
    loop_kind kind;
    size_t n;
    size_t queues;          /* how many lists LOOP_QUEUES uses */
    size_t side_lists;      /* over how many lists the records are aged first; 0 for a fresh list */
    const uint16_t *spread; /* 2n choices of a side list */
    const double *values;
    const uint32_t *picks;
    const uint8_t *choices;
    const trace_op *operations;
    size_t operation_count;
    size_t untimed_operations;
    loop_timer *timers; /* writable, n of them */
    uint64_t *handles;  /* writable, one for each slot of a trace */
} loop_input;

typedef struct loop {
    loop_input in;
    /* Called every LOOPS_PULSE additions while preparing. It does not return if time is up. */
    void (*pulse)(void);
    size_t cursor; /* how much of the input is used */
    size_t phase;  /* how many operations of the current cycle are done */
    uint64_t next_id;
    double now;
    uint64_t checksum;
    bool refused; /* the strategy failed to create, add or remove; nothing more may be called */
    void *lists[LOOP_MAX_LISTS];
} loop;

/* The queue that the i-th record starts in. The first has a crowd of a quarter of them. */
static inline size_t loop_first_queue(const loop_input *in, size_t i) {
    return i < in->n / 4 ? 0 : i % in->queues;
}

/* Folds one record into a checksum that depends on the order of the records. */
static inline uint64_t loop_fold(uint64_t checksum, double key, uint64_t id) {
    uint64_t bits;
    memcpy(&bits, &key, sizeof bits);
    return (checksum << 5 | checksum >> 59) + (id ^ bits);
}

#endif
