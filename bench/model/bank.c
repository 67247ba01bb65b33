#include "model/bank.h"

/* The actors are the door, whose event is the next arrival, and the tellers from 1. */
enum { DOOR };

typedef struct {
    bank *it;
    sim *run;
    uint64_t *serving; /* each teller's customer */
    size_t *idle;      /* a stack of the tellers who are not busy */
} hall;

/* Schedules the next arrival, if one is wanted once `joining` more have joined the line. */
static void invite(const hall *open, size_t joining) {
    bank *it = open->it;
    if (it->arrived == it->customers->count || open->run->events[DOOR].turn ||
        (it->room && it->line.length + joining >= it->room) ||
        (it->most_joined && it->joined + joining >= it->most_joined))
        return;
    sim_schedule(open->run, DOOR, BANK_ARRIVAL,
                 demand_arrival(it->customers, it->arrived, open->run->now));
}

static void serve(const hall *open, size_t teller, uint64_t who, double since) {
    bank *it = open->it;
    double now = open->run->now, wait = now - since;
    double end = demand_departure(it->customers, who, now);
    it->served++;
    it->waited += wait > 0;
    it->total_wait += wait;
    it->longest_wait = MAX(it->longest_wait, wait);
    it->total_service += end - now;
    open->serving[teller] = who;
    sim_schedule(open->run, teller, BANK_DEPARTURE, end);
}

static uint64_t arrive(const hall *open) {
    bank *it = open->it;
    uint64_t who = it->arrived++;
    bool waits = it->busy == it->tellers;
    invite(open, waits);
    if (waits) {
        it->joined++;
        sim_line_join(open->run, &it->line, who);
    } else {
        serve(open, open->idle[it->busy++], who, open->run->now);
    }
    return who;
}

static uint64_t depart(const hall *open, size_t teller) {
    bank *it = open->it;
    uint64_t who = open->serving[teller], next = 0;
    double since = 0;
    if (sim_line_leave(open->run, &it->line, &next, &since))
        serve(open, teller, next, since);
    else
        open->idle[--it->busy] = teller;
    invite(open, 0);
    return who;
}

bool bank_run(bank *it, sim *run) {
    size_t tellers = MIN(it->tellers, it->customers->count); /* any others are never needed */
    g_autofree uint64_t *serving = g_new0(uint64_t, tellers + 1);
    g_autofree size_t *idle = g_new0(size_t, tellers);
    for (size_t i = 0; i < tellers; i++)
        idle[i] = i + 1;
    const hall open = {it, run, serving, idle};
    sim_begin(run, tellers + 1);
    sim_line_begin(run, &it->line);
    invite(&open, 0);

    size_t actor = 0;
    unsigned event = 0;
    double before = 0;
    while ((!it->most_served || it->served < it->most_served) && sim_next(run, &actor, &event)) {
        it->line_time += (double)it->line.length * (run->now - before);
        it->busy_time += (double)it->busy * (run->now - before);
        before = run->now;
        /* Departures come first. Equal keys keep their order, so the arrival goes behind them. */
        if (event == BANK_ARRIVAL && sim_next_time(run) == run->now) {
            sim_schedule(run, DOOR, BANK_ARRIVAL, run->now);
            continue;
        }
        uint64_t who = event == BANK_ARRIVAL ? arrive(&open) : depart(&open, actor);
        if (it->log && !run->fault)
            it->log(it, run, event, who);
    }
    sim_line_end(run, &it->line);
    return sim_end(run);
}
