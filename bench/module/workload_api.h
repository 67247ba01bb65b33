/* What a user's workload may use. This is a released interface: docs/workloads.md describes it. It
 * is included before the user's file, which is compiled as C and as C++ and defines:
 *
 *   WORKLOAD_GROUPS        the groups of list.h that it calls
 *   WORKLOAD_ABOUT         optional: one line of text for reports
 *   WORKLOAD_ALLOWS        optional: which of LIST_MONOTONE, LIST_WHOLE_KEYS and LIST_UNSTABLE_TIES
 *                          a strategy may have; none unless it says so
 *   WORKLOAD_LISTS         optional: how many lists it uses, which may depend on `n`; else 1
 *   WORKLOAD_MOST_RECORDS  optional: its lists together hold at most this many times n; else 2
 *
 * and the three structs and the three functions that are declared below. */
#ifndef LISTBENCH_WORKLOAD_API_H
#define LISTBENCH_WORKLOAD_API_H

#include <math.h>

#include "list.h"
#include "loop.h"

struct workload_input; /* what chance decides for one call */
struct workload_state; /* what is remembered between calls */
struct workload_item;  /* and what is remembered of each of n items */

typedef struct {
    size_t n;
    struct workload_state *state; /* starts as zeroes */
    struct workload_item *items;  /* n of them, likewise */
    struct loop_user *lists;      /* the suite's own */
} workload_run;

typedef struct {
    double key;
    size_t item;
} workload_record;

typedef struct loop_random workload_random;

/* Fills in one input, before anything is timed. */
static void workload_draw(struct workload_input *input, size_t n, workload_random *random);

/* Called for each item in turn. Not timed. */
static void workload_set_up(workload_run *run, size_t item, const struct workload_input *input);

/* What is timed. */
static void workload_step(workload_run *run, const struct workload_input *input);

/* Uniform between 0 and 1, never either. */
static inline double workload_uniform(workload_random *random) {
    return random->uniform(random->generator);
}

/* A whole number from 0 to limit - 1. */
static inline size_t workload_below(workload_random *random, size_t limit) {
    return (size_t)(workload_uniform(random) * (double)limit);
}

static inline double workload_exponential(workload_random *random, double mean) {
    return -log(workload_uniform(random)) * mean;
}

/* Lists are numbered from 0, and items from 0 to n - 1. A list that is ever given workload_insert
 * is an event list, and takes no call of LIST_QUEUE or LIST_ENDS. Reading is false if it is empty.
 */
static inline size_t workload_size(workload_run *run, size_t list);
static inline bool workload_front(workload_run *run, size_t list, workload_record *out);
static inline bool workload_pop_front(workload_run *run, size_t list, workload_record *out);

/* LIST_QUEUE */
static inline void workload_push_back(workload_run *run, size_t list, double key, size_t item);

/* LIST_ENDS */
static inline void workload_push_front(workload_run *run, size_t list, double key, size_t item);
static inline bool workload_pop_back(workload_run *run, size_t list, workload_record *out);

/* LIST_ORDERED */
static inline void workload_insert(workload_run *run, size_t list, double key, size_t item);

/* LIST_CANCEL: removes the record that was last inserted for this item, which the list must hold.
 */
static inline void workload_cancel(workload_run *run, size_t list, size_t item);

#endif
