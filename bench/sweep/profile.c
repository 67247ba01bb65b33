#include "sweep/profile.h"

#include <string.h>

#define USUAL_SIZES "4..64Ki"
#define FEWER_SIZES "16,256,4Ki,64Ki"
#define MIDDLE_SIZES "64,1Ki,16Ki"
#define COLD_SIZES "16,256"
#define LARGE_SIZES "4..1Mi"

/* The advice goes by each strategy's worst case, so the rows take in what each kind is bad at: age
 * for linked lists, large records for arrays, and short queues for blocks. */
static const profile_row QUICK_ROWS[] = {
    {.workload = "fifo"},
    {"fifo-aged", "1Ki,64Ki", NULL},
    {"many-queues", FEWER_SIZES, NULL},
    {"short-queues", "1Ki,64Ki", NULL},
    {"index", FEWER_SIZES, NULL},
    {"transfer", "1Ki", "16,256"},
    {.workload = "ordered-insert"},
    {.workload = "hold-exponential"},
    {"hold-cancels", MIDDLE_SIZES, NULL},
    {"network", MIDDLE_SIZES, NULL},
    {0},
};

static const profile_row FULL_ROWS[] = {
    {"fifo", LARGE_SIZES, "16,64,256"},
    {"fifo-aged", LARGE_SIZES, NULL},
    {"short-queues", LARGE_SIZES, NULL},
    {"fifo-cold", COLD_SIZES, NULL},
    {"hold-cold", COLD_SIZES, NULL},
    {"fill-drain", LARGE_SIZES, NULL},
    {"hold-exponential", LARGE_SIZES, "16,64,256"},
    {"ordered-insert", LARGE_SIZES, NULL},
    {"transfer", FEWER_SIZES, "16,256"},
    {"scan", NULL, "16,256"},
    {"program-bank", FEWER_SIZES, NULL},
    {"program-trucks", FEWER_SIZES, NULL},
    {0},
};

static const profile PROFILES[] = {
    {"quick", false, QUICK_ROWS, .precision = 0.02, .sample_budget = 0.2, .record_budget = 2e-6,
     .base_seconds = 3, .case_seconds = 1, .most_seconds = 120, .finish_by = 110},
    {"full", true, FULL_ROWS, .precision = 0.01, .sample_budget = 1.5, .record_budget = 4e-6,
     .base_seconds = 5, .case_seconds = 5, .most_seconds = 1500, .finish_by = 75 * 60},
};

const profile *profile_find(const char *name, GError **error) {
    if (!name)
        return &PROFILES[0];
    for (size_t i = 0; i < G_N_ELEMENTS(PROFILES); i++)
        if (strcmp(PROFILES[i].name, name) == 0)
            return &PROFILES[i];
    (void)bad_input(error, "unknown profile '%s'; the profiles are quick, full", name);
    return NULL;
}

static const profile_row *find_row(const profile *chosen, const workload *which) {
    const profile_row *row = chosen->rows;
    while (row->workload && strcmp(row->workload, which->name) != 0)
        row++;
    return row;
}

double profile_time_budget(const profile *chosen, size_t cases) {
    return MIN(chosen->base_seconds + chosen->case_seconds * (double)cases, chosen->most_seconds);
}

bool profile_includes(const profile *chosen, const workload *which) {
    return chosen->everything ? which->source == SOURCE_GENERATED
                              : find_row(chosen, which)->workload != NULL;
}

const char *profile_record_bytes(const profile *chosen, const workload *which) {
    const profile_row *row = find_row(chosen, which);
    return row->record_bytes ? row->record_bytes : "16";
}

const char *profile_sizes(const profile *chosen, const workload *which, unsigned record_bytes) {
    const profile_row *row = find_row(chosen, which);
    const bool too_large = record_bytes > 16 && g_strcmp0(row->sizes, LARGE_SIZES) == 0;
    return row->sizes && !too_large ? row->sizes : USUAL_SIZES;
}
