#include "model/figures.h"

#include <json.h>
#include <math.h>
#include <stdio.h>

#include "input/values.h"

typedef struct {
    const char *name; /* in JSON */
    const char *label;
    double value;
} figure;

static void print_json(const figure *all, size_t count) {
    json_object *object = json_object_new_object();
    for (const figure *it = all; it < all + count; it++)
        json_object_object_add(object, it->name,
                               json_object_new_double_s(it->value, value_text(it->value).text));
    puts(json_object_to_json_string_ext(object, JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED));
    json_object_put(object);
}

static void print_text(const figure *all, size_t count) {
    for (const figure *it = all; it < all + count; it++) {
        printf("%-26s", it->label);
        if (it->value == floor(it->value))
            printf("%.0f\n", it->value);
        else
            printf(it->value < 0.1 ? "%.3g\n" : "%.3f\n", it->value);
    }
}

void trucks_print_figures(const trucks_site *site, const sim *run, bool json) {
    const trucks_station *loaders = &site->stations[TRUCKS_LOAD];
    const trucks_station *scales = &site->stations[TRUCKS_WEIGH];
    const figure all[] = {
        {"trucks", "Trucks", (double)site->trucks},
        {"loaders", "Loaders", (double)loaders->servers},
        {"scales", "Scales", (double)scales->servers},
        {"loader_busy_time", "Loader busy time", loaders->busy_time},
        {"scale_busy_time", "Scale busy time", scales->busy_time},
        {"loader_utilisation", "Loader utilisation", trucks_utilisation(site, TRUCKS_LOAD)},
        {"scale_utilisation", "Scale utilisation", trucks_utilisation(site, TRUCKS_WEIGH)},
        {"events", "Events", (double)run->handled},
        {"max_future_events", "Longest event list", (double)run->peak},
        {"end_time", "End time", site->until},
    };
    (json ? print_json : print_text)(all, G_N_ELEMENTS(all));
}

void bank_print_figures(const bank *it, const sim *run, bool json) {
    double served = (double)it->served, in_system = it->total_wait + it->total_service;
    double span = run->now > 0 ? run->now : INFINITY; /* averages over no time at all are 0 */
    const figure all[] = {
        {"customers", "Customers", served},
        {"tellers", "Tellers", (double)it->tellers},
        {"customers_who_waited", "Customers who waited", (double)it->waited},
        {"total_wait", "Total wait", it->total_wait},
        {"mean_wait", "Mean wait", it->total_wait / served},
        {"max_wait", "Longest wait", it->longest_wait},
        {"total_time_in_system", "Total time in the system", in_system},
        {"mean_time_in_system", "Mean time in the system", in_system / served},
        {"mean_queue_length", "Mean queue length", it->line_time / span},
        {"max_queue_length", "Longest queue", (double)it->line.peak},
        {"utilisation", "Utilisation", it->busy_time / span / (double)it->tellers},
        {"end_time", "End time", run->now},
    };
    (json ? print_json : print_text)(all, G_N_ELEMENTS(all));
}
