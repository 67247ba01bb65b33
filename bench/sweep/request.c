#include "sweep/request.h"

#include <string.h>

#include "base/numbers.h"
#include "catalog/catalog.h"
#include "sweep/profile.h"

bool request_settings(const request *it, run_settings *settings, GError **error) {
    const uint64_t exact_in_json = (UINT64_C(1) << 53) - 1;
    if (it->seed && !parse_count("--seed", it->seed, 0, exact_in_json, &settings->seed, error))
        return false;
    if (it->precision) {
        g_autofree char *number = g_strndup(
            it->precision, strlen(it->precision) - (size_t)g_str_has_suffix(it->precision, "%"));
        if (!parse_real("--precision (in percent)", number, 0.1, 100, &settings->precision, error))
            return false;
        settings->precision /= 100;
    }
    if (it->budget) {
        if (!parse_real("--budget", it->budget, 0.001, 86400, &settings->sample_budget, error))
            return false;
        settings->record_budget = 0;
    }
    if (it->time_budget &&
        !parse_real("--time-budget", it->time_budget, 0, 604800, &settings->time_budget, error))
        return false;
    uint64_t rounds = settings->max_rounds;
    if (it->max_rounds && !parse_count("--max-rounds", it->max_rounds, 1, 100000, &rounds, error))
        return false;
    settings->max_rounds = (unsigned)rounds;
    settings->time_only |= it->time_only != 0;
    return true;
}

static GArray *rising_counts(const char *option, char **texts, GError **error) {
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    for (; *texts; texts++) {
        uint64_t value = 0;
        if (!parse_count(option, *texts, 1, WORKLOAD_MAX_SIZE, &value, error))
            return NULL;
        guint place = 0;
        while (place < values->len && g_array_index(values, uint64_t, place) < value)
            place++;
        if (place == values->len || g_array_index(values, uint64_t, place) != value)
            g_array_insert_val(values, place, value);
    }
    return g_steal_pointer(&values);
}

GArray *request_sizes(char **texts, GError **error) {
    return rising_counts("--sizes", texts, error);
}

GArray *request_record_bytes(char **texts, GError **error) {
    for (char **text = texts; *text; text++)
        if (!g_strv_contains((const char *[]){"16", "64", "256", NULL}, *text)) {
            (void)bad_input(error, "--record-bytes takes 16, 64 or 256, not '%s'", *text);
            return NULL;
        }
    return rising_counts("--record-bytes", texts, error);
}

static bool was_read(GArray *values) {
    if (values)
        g_array_unref(values);
    return values != NULL;
}

bool request_check(const request *it, GError **error) {
    for (char **name = it->workloads; name && *name; name++)
        if (!workload_find(*name, error))
            return false;
    return (!it->profile || profile_find(it->profile, error)) &&
           (!it->sizes || was_read(request_sizes(it->sizes, error))) &&
           (!it->record_bytes || was_read(request_record_bytes(it->record_bytes, error))) &&
           request_settings(it, &(run_settings){0}, error);
}

bool request_reshapes(const request *it) {
    return it->strategies || it->workloads || it->sizes || it->record_bytes || it->trace ||
           it->delays || it->precision || it->budget || it->time_budget;
}
