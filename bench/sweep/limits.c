#include "sweep/limits.h"

const workload *case_workload(const run_case *in) {
    return workload_find(in->workload->name, NULL);
}

char *case_obstacle(const run_case *in, const contender *who) {
    return contender_obstacle(who, workload_needs(case_workload(in), in->size));
}

bool case_suits(const run_case *in, const contender *who) {
    g_autofree char *obstacle = case_obstacle(in, who);
    return !obstacle;
}

double case_wide_budget(const run_case *in, const run_settings *settings) {
    return 1 + 10 * case_budget(in, settings);
}

bool result_is_running(const run_result *result) {
    return result->status <= STATUS_OK && result->probe.steps > 0;
}

run_result *case_fastest(const run_case *in) {
    run_result *fastest = NULL;
    for (run_result *result = in->results; result < in->results + in->result_count; result++)
        if (result_is_running(result) && (!fastest || result->probe.ns < fastest->probe.ns))
            fastest = result;
    return fastest;
}
