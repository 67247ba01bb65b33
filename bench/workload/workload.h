/* What is done to a list. The built-in workloads' rows lie with their patterns, in
 * module/patterns/, and docs/workloads.md describes each. */
#ifndef LISTBENCH_WORKLOAD_H
#define LISTBENCH_WORKLOAD_H

#include <limits.h>

#include "catalog/contender.h"
#include "model/program.h"
#include "module/loop.h"
#include "workload/distribution.h"

enum { WORKLOAD_MAX_SIZE = 1 << LOOP_TIMER_BITS };

typedef enum { SOURCE_GENERATED, SOURCE_TRACE, SOURCE_DELAYS, SOURCE_CODE } workload_source;

/* What is known of the user's file behind a workload. It holds no pointer, so a worker can get it.
 */
typedef struct {
    size_t count, bytes;           /* of the delays or the operations */
    size_t untimed, slots, peak;   /* of a trace */
    loop_answer answer;            /* that a trace must give */
    double longest;                /* of the delays */
    bool whole;                    /* every delay is a whole number */
    char drawing_module[PATH_MAX]; /* the module whose code draws a user's workload's input */
} workload_given;

typedef struct workload workload;

/* Which input is wanted. */
typedef struct {
    const workload *workload;
    size_t n;
    size_t steps; /* the warm-up's included. Fewer steps give the start of the same input */
    uint64_t seed;
} input_order;

struct workload {
    const char *name;
    const char *about;
    workload_source source;
    unsigned barred_traits; /* at every size; see workload_needs */
    unsigned cycle;         /* a sample spans a multiple of this many times n steps, or of 1 if 0 */
    unsigned warm_up;       /* and at least this many times n steps come before it */
    unsigned long_span;     /* see workload_long_span; in times n */
    bool aged;              /* its list starts scattered over memory */
    bool whole_lists;       /* it advances n steps at a time, so single steps cannot be timed */
    bool drains;            /* it has bytes_after_drain: see runner_drain */
    size_t cold_records;    /* if not 0, it has so many lists of n that they hold about this many */
    const distribution *delays;
    void (*adjust)(const input_order *order,
                   const loop_input *in); /* changes the pattern's input */
    model_program program;                /* if set, this runs and not a loop */

    /* The rest is filled in when the workload is listed or added. */
    unsigned groups;
    unsigned pattern; /* its place in module/patterns.h */
    size_t row;       /* of the built-in workload that it is, or is made from */
    const char *file; /* of SOURCE_CODE, as an absolute path, for module_spec; else NULL */
    const void *data; /* the user's delays or operations; else NULL */
    int data_file;    /* a descriptor of the same bytes, for workers; else -1 */
    workload_given given;
    const struct loop_user_workload *code; /* of SOURCE_CODE */
};

/* This process's workloads: the built-in ones, and then those added by workload/added.h. */
size_t workload_count(void);
const workload *workload_at(size_t index);

/* The error lists the valid names. */
const workload *workload_find(const char *name, GError **error);

/* "--trace" or "--delays" for a built-in workload that has not been given its file; else NULL. */
const char *workload_missing_option(const workload *which);

/* How many lists of n records it has: 1, unless it is cold. */
size_t workload_copies(const workload *which, size_t n);

list_needs workload_needs(const workload *which, size_t n);

/* A trace's only size, which is its peak; 0 for a workload that takes any size. */
size_t workload_fixed_size(const workload *which);

/* The fewest steps that a sample may have. Every sample has a multiple of it. */
size_t workload_unit(const workload *which, size_t n);

/* Whether a sample may be longer than the unit. Traces and programs run once. */
bool workload_repeats(const workload *which);

/* The steps that a sample should have, where they are cheap: a multiple of the unit. An event
 * list may rebuild itself only once its last event has gone, and with long-tailed delays that
 * takes several times n steps. */
size_t workload_long_span(const workload *which, size_t n);

/* The steps that are taken before timing starts. */
size_t workload_warm_up(const workload *which, size_t n);

/* What to multiply a sample's time for a step by. It is 1 but for a trace with an odd number of
 * operations, whose last step is half a one. */
double workload_time_factor(const workload *which);

/* How many records' worth of time a sample's budget should allow. */
double workload_budget_records(const workload *which, size_t n);

/* About the most memory that a sample takes, with its input. */
uint64_t workload_bytes(const workload *which, size_t n, unsigned record_bytes);

/* True if the right answer is known without running the oracle, as a trace's is. */
bool workload_known_answer(const workload *which, loop_answer *right);

/* Whether a contender with these traits has answered as the oracle did after as many steps. A
 * program's checksum is its answer's `in_order`. */
bool workload_answers_agree(const workload *which, unsigned traits, loop_answer given,
                            loop_answer right);

#endif
