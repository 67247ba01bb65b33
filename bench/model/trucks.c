#include "model/trucks.h"

#include <math.h>

#include "base/rng.h"

static const struct {
    unsigned char textbook[8]; /* ended by 0 */
    unsigned char drawn[10];   /* equally likely */
} MINUTES[TRUCKS_STAGES] = {
    {{10, 5, 5, 10, 15, 10, 10}, {5, 5, 5, 10, 10, 10, 10, 10, 15, 15}},
    {{12, 12, 12, 16, 12, 16}, {12, 12, 12, 12, 12, 12, 12, 16, 16, 16}},
    {{60, 100, 40, 40, 80}, {40, 40, 40, 40, 60, 60, 60, 80, 80, 100}},
};

typedef struct {
    trucks_site *site;
    sim *run;
    rng random;
    double counted; /* the time up to which the stations' busy time is summed */
} shift;

trucks_site trucks_site_for(size_t trucks) {
    return (trucks_site){
        .trucks = trucks,
        .stations = {{.servers = (trucks + 2) / 3}, {.servers = (trucks + 5) / 6}}};
}

static unsigned duration(shift *day, trucks_stage stage) {
    uint64_t index = day->site->begun[stage]++;
    if (day->site->textbook_times && index < sizeof MINUTES->textbook &&
        MINUTES[stage].textbook[index])
        return MINUTES[stage].textbook[index];
    return MINUTES[stage].drawn[rng_below(&day->random, sizeof MINUTES->drawn)];
}

static void begin(shift *day, size_t truck, trucks_stage stage) {
    sim_schedule(day->run, truck, stage, day->run->now + duration(day, stage));
}

static void arrive(shift *day, size_t truck, trucks_stage stage) {
    if (stage != TRUCKS_TRAVEL) {
        trucks_station *station = &day->site->stations[stage];
        if (station->busy == station->servers) {
            sim_line_join(day->run, &station->line, truck);
            return;
        }
        station->busy++;
    }
    begin(day, truck, stage);
}

static void finish(shift *day, size_t truck, trucks_stage stage) {
    arrive(day, truck, (stage + 1) % TRUCKS_STAGES);
    if (stage == TRUCKS_TRAVEL)
        return;
    trucks_station *station = &day->site->stations[stage];
    uint64_t next = 0;
    double since = 0;
    if (sim_line_leave(day->run, &station->line, &next, &since))
        begin(day, next, stage);
    else
        station->busy--;
}

static void count_busy_time(shift *day, double until) {
    for (int i = 0; i < TRUCKS_TRAVEL; i++) {
        trucks_station *station = &day->site->stations[i];
        station->busy_time += (double)station->busy * (until - day->counted);
    }
    day->counted = until;
}

static void place_trucks(shift *day) {
    for (size_t truck = 1; truck <= day->site->trucks; truck++) {
        if (day->site->on_the_road) {
            unsigned journey = duration(day, TRUCKS_TRAVEL);
            sim_schedule(day->run, truck, TRUCKS_TRAVEL, 1 + rng_below(&day->random, journey));
        } else {
            bool weighed = truck <= day->site->stations[TRUCKS_WEIGH].servers;
            arrive(day, truck, weighed ? TRUCKS_WEIGH : TRUCKS_LOAD);
        }
    }
}

/* Whether an event is due by the end. The list is asked only where the answer is needed. */
static bool goes_on(const trucks_site *site, sim *run) {
    if (isinf(site->until) && !site->log)
        return true;
    double next = sim_next_time(run);
    if (site->log && next > run->now && !run->fault)
        site->log(site, run);
    return next <= site->until;
}

bool trucks_run(trucks_site *site, sim *run) {
    shift day = {.site = site, .run = run, .random = rng_stream(site->seed, 0)};
    sim_begin(run, site->trucks + 1);
    for (int i = 0; i < TRUCKS_TRAVEL; i++)
        sim_line_begin(run, &site->stations[i].line);
    place_trucks(&day);
    if (run->trace)
        recorder_start(run->trace);

    size_t truck = 0;
    unsigned stage = 0;
    while (goes_on(site, run) && sim_next(run, &truck, &stage)) {
        count_busy_time(&day, run->now);
        finish(&day, truck, stage);
    }
    if (isfinite(site->until))
        count_busy_time(&day, site->until);
    for (int i = 0; i < TRUCKS_TRAVEL; i++)
        sim_line_end(run, &site->stations[i].line);
    return sim_end(run);
}

double trucks_utilisation(const trucks_site *site, trucks_stage stage) {
    const trucks_station *station = &site->stations[stage];
    return station->busy_time / ((double)station->servers * site->until);
}
