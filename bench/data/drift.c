#include "data/drift.h"

static double half_width(estimate of) {
    return of.standard_error * stats_t_critical(of.degrees_of_freedom, STATS_ALPHA_PER_LOOK);
}

/* Takes the change against this control, if it is the most precise so far. */
static void try_control(time_change *found, const row *older, const row *newer,
                        const run_result *old_control, const run_result *new_control) {
    if (!result_has_times(old_control) || !result_has_times(new_control))
        return;
    const estimate change =
        stats_difference(case_log_ratio(newer->a_case, newer->result, new_control, NULL),
                         case_log_ratio(older->a_case, older->result, old_control, NULL));
    if (isnan(change.standard_error))
        return;
    found->least = fmin(found->least, change.mean);
    found->most = fmax(found->most, change.mean);
    if (found->controls++ == 0 || half_width(change) < half_width(found->log_ratio))
        found->log_ratio = change;
}

/* The empty loop is the last resort: it touches no list, and so is the least like a strategy. */
static void try_controls(time_change *found, const row *older, const row *newer) {
    try_control(found, older, newer, &older->a_case->yardstick, &newer->a_case->yardstick);
    FOR_EACH_RESULT (other, newer->a_case) {
        const run_result *before = run_find_result(older->a_case, other->contender->name);
        if (before && other != newer->result &&
            g_strcmp0(result_fingerprint(before), result_fingerprint(other)) == 0)
            try_control(found, older, newer, before, other);
    }
    if (found->controls == 0)
        try_control(found, older, newer, &older->a_case->empty, &newer->a_case->empty);
}

time_change drift_take_out(const row *older, const row *newer, bool use_controls) {
    const double plain = log(newer->value.mid / older->value.mid);
    time_change found = change_without_controls(
        stats_difference(result_log_time(newer->result), result_log_time(older->result)));
    found.log_ratio.mean = plain;
    if (use_controls)
        try_controls(&found, older, newer);
    if (found.controls > 0)
        found.drift = exp(plain - found.log_ratio.mean);
    return found;
}
