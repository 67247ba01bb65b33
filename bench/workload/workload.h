/* What is done to a list. docs/workloads.md describes each workload. */
#ifndef LISTBENCH_WORKLOAD_H
#define LISTBENCH_WORKLOAD_H

#include "base/error.h"
#include "model/program.h"
#include "module/loop.h"
#include "workload/distribution.h"

enum { WORKLOAD_MAX_SIZE = 1 << LOOP_TIMER_BITS };

typedef enum { SOURCE_GENERATED, SOURCE_TRACE, SOURCE_DELAYS } workload_source;

typedef struct {
    const char *name;
    const char *about;
    unsigned groups; /* that it needs; a trace's are its own */
    loop_kind kind;
    unsigned cycle;   /* a sample spans a multiple of this many times n steps; 0 for any number */
    unsigned warm_up; /* and at least this many times n steps come before it */
    const distribution *delays;
    model_program program; /* if set, this runs and not a loop */
    workload_source source;
    bool aged;
    bool shifting;
} workload;

extern const workload WORKLOADS[];
extern const size_t WORKLOAD_COUNT;

/* The error lists the valid names. */
const workload *workload_find(const char *name, GError **error);

/* The fewest steps that a sample may have. Every sample has a multiple of it. */
size_t workload_unit(const workload *it, size_t n);

/* The steps that a sample should have, where they are cheap: a multiple of the unit. An event
 * list may rebuild itself only once its last event has gone, and with long-tailed delays that
 * takes several times n steps. */
size_t workload_long_span(const workload *it, size_t n);

/* The steps that are taken before timing starts. */
size_t workload_warm_up(const workload *it, size_t n);

#endif
