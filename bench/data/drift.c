#include "data/drift.h"

#include <math.h>

#include "data/analysis.h"

typedef struct {
    const run_case *old_case, *new_case;
    const run_result *old, *new;
    unsigned count;
    estimate most_precise; /* of the logarithms of the change against each control */
} against_controls;

static double half_width(estimate of) {
    return of.standard_error * stats_t_critical(of.degrees_of_freedom, STATS_ALPHA_PER_LOOK);
}

static void add_control(against_controls *held, const run_result *old, const run_result *new) {
    if (!result_has_times(old) || !result_has_times(new))
        return;
    const estimate change = stats_difference(case_log_ratio(held->new_case, held->new, new, NULL),
                                             case_log_ratio(held->old_case, held->old, old, NULL));
    if (isnan(change.standard_error))
        return;
    if (held->count++ == 0 || half_width(change) < half_width(held->most_precise))
        held->most_precise = change;
}

/* The empty loop is the last resort: it touches no list, and so is the least like a strategy. */
static void add_controls(against_controls *held) {
    const run_case *old = held->old_case, *new = held->new_case;
    add_control(held, &old->yardstick, &new->yardstick);
    for (const run_result *other = new->results; other < new->results + new->result_count;
         other++) {
        const run_result *before = run_find_result(old, other->contender->name);
        if (other != held->new &&before &&
            g_strcmp0(result_fingerprint(before), result_fingerprint(other)) == 0)
            add_control(held, before, other);
    }
    if (held->count == 0)
        add_control(held, &old->empty, &new->empty);
}

time_change drift_take_out(const run_case *old_case, const run_result *old,
                           const run_case *new_case, const run_result *new, bool use_controls) {
    against_controls held = {old_case, new_case, old, new, .count = 0};
    if (use_controls)
        add_controls(&held);
    const double plain = log(new->ns.mid / old->ns.mid);
    if (held.count == 0) {
        time_change found = {stats_difference(result_log_time(new), result_log_time(old)), NAN, 0};
        found.log_ratio.mean = plain;
        return found;
    }
    return (time_change){held.most_precise, exp(plain - held.most_precise.mean), held.count};
}
