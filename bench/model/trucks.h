/* The dump trucks of Banks et al., Discrete-Event System Simulation, example 3.5. A truck is
 * loaded, is weighed, travels, and comes back to be loaded. */
#ifndef LISTBENCH_TRUCKS_H
#define LISTBENCH_TRUCKS_H

#include "model/sim.h"

/* What a truck does, in order. An event is the end of one of these. */
typedef enum { TRUCKS_LOAD, TRUCKS_WEIGH, TRUCKS_TRAVEL, TRUCKS_STAGES } trucks_stage;

/* The loaders, or the scales. */
typedef struct {
    size_t servers;
    size_t busy;
    double busy_time; /* summed over the servers */
    sim_line line;
} trucks_station;

typedef struct trucks_site {
    /* The caller sets these, and each station's servers. */
    size_t trucks;
    double until;
    uint64_t seed;
    bool textbook_times; /* use the book's times before drawing any */
    bool on_the_road;    /* all trucks begin part of the way through a journey */
    /* Called after the last event of each instant; may be NULL. */
    void (*log)(const struct trucks_site *site, const sim *run);
    trucks_station stations[TRUCKS_TRAVEL];

    uint64_t begun[TRUCKS_STAGES];
} trucks_site;

/* A site with the book's share of loaders and scales, rounded up. */
trucks_site trucks_site_for(size_t trucks);

/* Trucks are the actors from 1. False on a fault. */
bool trucks_run(trucks_site *site, sim *run);

double trucks_utilisation(const trucks_site *site, trucks_stage stage);

#endif
