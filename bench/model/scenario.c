#include "model/scenario.h"

#include <math.h>

#include "base/numbers.h"
#include "model/figures.h"
#include "model/logs.h"

enum { MAX_ACTORS = 64 << 20, MAX_CUSTOMERS = 100000000, SMALL_CUSTOMERS = 1000 };

const setting_option SETTING_OPTIONS[SETTING_COUNT] = {
    {"--input", "FILE", "bank: customers, with the columns arrival, service and perhaps name"},
    {"--tellers", "N", "bank: how many serve the line (default 1)"},
    {"--customers", "N", "bank, mm1: how many to draw at random (default 1000)"},
    {"--mean-gap", "TIME", "bank, mm1: their mean time between arrivals (default 1)"},
    {"--mean-service", "TIME", "bank, mm1: their mean service time (default 0.5)"},
    {"--trucks", "N", "trucks: the size of the fleet (default 6)"},
    {"--loaders", "N", "trucks: how many loaders (default: one to 3 trucks)"},
    {"--scales", "N", "trucks: how many scales (default: one to 6 trucks)"},
    {"--until", "TIME", "trucks: when to stop (default 76 in the textbook case, else 480)"},
    {"--seed", "N", "Draw other random times"},
};

struct scenario {
    char *const *given;
    bool small;
    trucks_site site; /* has trucks only in that model */
    bank hall;
    demand arrivals;
    customers *file;
};

/* These two leave `value` alone if the setting is not given. */

static bool read_count(const scenario *it, setting which, uint64_t least, uint64_t most,
                       uint64_t *value, GError **error) {
    return !it->given[which] ||
           parse_count(SETTING_OPTIONS[which].option, it->given[which], least, most, value, error);
}

static bool read_time(const scenario *it, setting which, double *value, GError **error) {
    return !it->given[which] ||
           parse_real(SETTING_OPTIONS[which].option, it->given[which], 1e-9, 1e9, value, error);
}

/* The option of the first setting from `first` to `last` that is given, or NULL. */
static const char *any_given(const scenario *it, setting first, setting last) {
    for (setting which = first; which <= last; which++)
        if (it->given[which])
            return SETTING_OPTIONS[which].option;
    return NULL;
}

static bool forbid(const scenario *it, setting first, setting last, const char *where,
                   GError **error) {
    const char *option = any_given(it, first, last);
    return !option || bad_input(error, "%s does not apply to %s", option, where);
}

static bool set_up_trucks(scenario *it, GError **error) {
    uint64_t trucks = 6;
    if (!forbid(it, SETTING_INPUT, SETTING_MEAN_SERVICE, "trucks", error) ||
        !read_count(it, SETTING_TRUCKS, 1, MAX_ACTORS, &trucks, error))
        return false;
    trucks_site *site = &it->site;
    *site = trucks_site_for(trucks);
    site->textbook_times = trucks == 6 && !it->given[SETTING_SEED];
    site->until = site->textbook_times ? 76 : 480;
    site->seed = 1;
    if (!read_count(it, SETTING_LOADERS, 1, MAX_ACTORS, &site->stations[TRUCKS_LOAD].servers,
                    error) ||
        !read_count(it, SETTING_SCALES, 1, MAX_ACTORS, &site->stations[TRUCKS_WEIGH].servers,
                    error) ||
        !read_count(it, SETTING_SEED, 0, UINT64_MAX, &site->seed, error) ||
        !read_time(it, SETTING_UNTIL, &site->until, error))
        return false;
    it->small = trucks <= 20 && site->until <= 1000;
    return true;
}

static bool draw_customers(scenario *it, GError **error) {
    demand *drawn = &it->arrivals;
    *drawn = demand_drawn(1000, 1, 0.5, DEMAND_TEXTBOOK_SEED);
    return read_count(it, SETTING_CUSTOMERS, 1, MAX_CUSTOMERS, &drawn->count, error) &&
           read_time(it, SETTING_MEAN_GAP, &drawn->mean_gap, error) &&
           read_time(it, SETTING_MEAN_SERVICE, &drawn->mean_service, error) &&
           read_count(it, SETTING_SEED, 1, DEMAND_MAX_SEED, &drawn->state, error);
}

static bool read_customers(scenario *it, GError **error) {
    if (!forbid(it, SETTING_CUSTOMERS, SETTING_SEED, "customers from --input", error))
        return false;
    it->file = customers_read(it->given[SETTING_INPUT], error);
    if (it->file)
        it->arrivals = demand_listed(it->file->all, it->file->count);
    return it->file != NULL;
}

static bool set_up_bank(scenario *it, GError **error) {
    it->arrivals = demand_textbook();
    if (!forbid(it, SETTING_TRUCKS, SETTING_UNTIL, "bank", error) ||
        !read_count(it, SETTING_TELLERS, 1, MAX_ACTORS, &it->hall.tellers, error))
        return false;
    if (it->given[SETTING_INPUT] && !read_customers(it, error))
        return false;
    if (any_given(it, SETTING_CUSTOMERS, SETTING_SEED) && !draw_customers(it, error))
        return false;
    it->small = it->arrivals.count <= SMALL_CUSTOMERS;
    return true;
}

/* Customers keep coming until the last one who counts begins service. */
static bool set_up_mm1(scenario *it, GError **error) {
    if (!forbid(it, SETTING_INPUT, SETTING_TELLERS, "mm1; use model bank", error) ||
        !forbid(it, SETTING_TRUCKS, SETTING_UNTIL, "mm1", error) || !draw_customers(it, error))
        return false;
    demand *drawn = &it->arrivals;
    if ((double)drawn->count * (drawn->mean_service / drawn->mean_gap) > MAX_CUSTOMERS)
        return bad_input(error, "--mean-service is so far above --mean-gap that more than the "
                                "limit of 100 million customers would come");
    it->hall.most_served = drawn->count;
    drawn->count = UINT64_MAX;
    return true;
}

static const struct {
    const char *name;
    bool (*set_up)(scenario *it, GError **error);
} MODELS[] = {{"bank", set_up_bank}, {"trucks", set_up_trucks}, {"mm1", set_up_mm1}};

scenario *scenario_new(const char *model, char *const given[SETTING_COUNT], GError **error) {
    g_autoptr(scenario) it = g_new0(scenario, 1);
    it->given = given;
    it->hall = (bank){.customers = &it->arrivals, .tellers = 1};
    for (size_t i = 0; i < G_N_ELEMENTS(MODELS); i++)
        if (strcmp(model, MODELS[i].name) == 0)
            return MODELS[i].set_up(it, error) ? g_steal_pointer(&it) : NULL;
    (void)bad_input(error, "unknown model '%s'; the models are bank, trucks and mm1", model);
    return NULL;
}

void scenario_free(scenario *it) {
    g_clear_pointer(&it->file, customers_free);
    g_free(it);
}

bool scenario_is_small(const scenario *it) {
    return it->small;
}

double scenario_operations(const scenario *it) {
    const trucks_site *site = &it->site;
    if (!site->trucks) /* an arrival and a departure, each inserted and popped */
        return 4 * (double)(it->hall.most_served ? it->hall.most_served : it->arrivals.count);
    double rounds_a_minute =
        fmin((double)site->trucks / 100, fmin((double)site->stations[TRUCKS_LOAD].servers / 15,
                                              (double)site->stations[TRUCKS_WEIGH].servers / 16));
    return 9 * rounds_a_minute * site->until; /* three events, each inserted, read and popped */
}

bool scenario_run(scenario *it, sim *run) {
    if (run->logged) {
        (it->site.trucks ? trucks_log_heading : bank_log_heading)();
        it->site.log = trucks_log;
        it->hall.log = bank_log;
    }
    return it->site.trucks ? trucks_run(&it->site, run) : bank_run(&it->hall, run);
}

void scenario_print_figures(const scenario *it, const sim *run, bool json) {
    if (it->site.trucks)
        trucks_print_figures(&it->site, run, json);
    else
        bank_print_figures(&it->hall, run, json);
}
