/* Runs work in a child process, and says how it ended. No child outlives its parent, and none
 * leaves a core file. Nothing here calls malloc, or polls a child that is quick. */
#ifndef LISTBENCH_SUPERVISOR_H
#define LISTBENCH_SUPERVISOR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

/* In all but the first, the child reads nothing, and what it starts is killed when it ends. */
typedef enum {
    STREAMS_SHARED,    /* it stands in for its parent, and may wait for a pager for ever */
    STREAMS_ALL_ERROR, /* its standard output goes to standard error */
    STREAMS_NO_OUTPUT, /* its standard output is thrown away */
    STREAMS_NONE,      /* and so is its standard error */
} child_streams;

typedef struct {
    void (*work)(void *context);
    void *context;
    child_streams streams;
    /* The child hangs once it has worked or slept for this many seconds without a heartbeat. Time
     * spent waiting for a processor does not count, so a busy machine makes no hangs. */
    double patience;
    const volatile uint64_t *heartbeat; /* NULL, or shared memory that the child keeps changing */
    const volatile bool *suspect;       /* NULL, or shared memory: it cannot hang while false */
    uint64_t most_bytes; /* 0, or it also hangs if it holds more than this without a heartbeat */
} child_order;

typedef enum {
    CHILD_RETURNED,    /* from its work */
    CHILD_EXITED,      /* the code is its exit status */
    CHILD_SIGNALLED,   /* the code is the signal */
    CHILD_HUNG,        /* and was killed */
    CHILD_NOT_STARTED, /* the code is an errno */
} child_fate;

typedef struct {
    child_fate fate;
    int code;
    double seconds;      /* that it worked, or was seen to sleep */
    uint64_t peak_bytes; /* resident */
} child_ending;

/* Starts the child and waits for it. SIGTERM meanwhile kills it before it reaches the caller. */
child_ending supervise(const child_order *order);

/* Zeroed memory that later children share, for munmap to release. NULL if there is none. */
void *supervisor_shared_memory(size_t bytes);

#endif
