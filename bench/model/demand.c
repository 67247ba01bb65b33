#include "model/demand.h"

#include <math.h>

static double snap(double time, double grid) {
    return round(time * grid) / grid;
}

/* In doubles, 0.1 + 0.2 is after 0.3, and a customer who comes just as the teller is free would
 * wait. So sums are rounded to the file's own decimals, if a double has digits to spare. */
static double find_grid(const customer *listed, size_t count) {
    double grid = 1, horizon = listed[count - 1].arrival;
    for (size_t i = 0; i < count; i++)
        horizon += listed[i].service;
    for (const customer *it = listed; it < listed + count; it++)
        while (snap(it->arrival, grid) != it->arrival || snap(it->service, grid) != it->service) {
            grid *= 10;
            if (grid > 1e15 || horizon * grid > 1e15)
                return 0;
        }
    return grid;
}

demand demand_listed(const customer *listed, size_t count) {
    return (demand){.count = count, .listed = listed, .grid = find_grid(listed, count)};
}

demand demand_textbook(void) {
    static const int GAPS[] = {0, 8, 6, 1, 8, 3, 8, 7, 2, 3, 1, 1, 5, 6, 3, 8, 1, 2, 4, 5};
    static const int SERVICES[] = {4, 1, 4, 3, 2, 4, 5, 4, 5, 3, 3, 5, 4, 1, 5, 4, 3, 3, 2, 3};
    static customer listed[G_N_ELEMENTS(GAPS)];
    double clock = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(listed); i++) {
        clock += GAPS[i];
        listed[i] = (customer){clock, SERVICES[i], NULL};
    }
    return demand_listed(listed, G_N_ELEMENTS(listed));
}

demand demand_drawn(uint64_t count, double mean_gap, double mean_service, uint64_t seed) {
    return (demand){
        .count = count, .mean_gap = mean_gap, .mean_service = mean_service, .state = seed};
}

/* The generator of Law and Kelton, Simulation Modeling and Analysis, so that their run repeats. */
static double exponential(demand *it, double mean) {
    it->state = it->state * 630360016 % 2147483647;
    return -mean * log((double)(it->state >> 7 | 1) * 0x1p-24);
}

double demand_arrival(demand *it, uint64_t who, double now) {
    if (it->listed)
        return MAX(it->listed[who].arrival, now);
    return who < it->crowd ? now : now + exponential(it, it->mean_gap);
}

double demand_departure(demand *it, uint64_t who, double now) {
    if (!it->listed)
        return now + exponential(it, it->mean_service);
    double end = now + it->listed[who].service;
    return it->grid > 1 ? snap(end, it->grid) : end;
}
