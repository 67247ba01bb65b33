#include "workload/workload.h"

#include "list.h"
#include "workload/generate.h"

enum { LEAST_STEPS = 2048, LEAST_WARM_UP = 1024, LEAST_PROGRAM_STEPS = 200000 };

/* A hold's key is the sum of about one delay for each n steps, and no sample has this many steps.
 */
static const double MOST_STEPS = 0x1p28;

/* A list takes memory besides its records, so short ones overfill the caches with fewer records. */
enum { LEAST_COLD_LENGTH = 16 };

/* What an empty list is allowed, in estimates of memory. */
enum { EMPTY_LIST_BYTES = 1024 };

size_t workload_copies(const workload *which, size_t n) {
    return which->cold_records ? MAX(which->cold_records / MAX(n, LEAST_COLD_LENGTH), 2) : 1;
}

list_needs workload_needs(const workload *which, size_t n) {
    const size_t records = n * (which->code ? which->code->most_records : 1);
    list_needs needs = {which->groups, which->barred_traits, records,
                        .in_other_lists = records * (workload_copies(which, n) - 1)};
    const double latest = which->given.longest * (32 + MOST_STEPS / (double)n);
    if (which->source == SOURCE_DELAYS && (!which->given.whole || latest > 0x1p53))
        needs.barred_traits |= LIST_WHOLE_KEYS;
    return needs;
}

size_t workload_fixed_size(const workload *which) {
    return which->given.peak;
}

/* The least multiple of `part` that reaches `least`. A part of 0 stands for 1. */
static size_t whole_parts(size_t part, size_t least) {
    return part ? (least + part - 1) / part * part : least;
}

static size_t timed_operations(const workload *which) {
    return which->given.count - which->given.untimed;
}

size_t workload_unit(const workload *which, size_t n) {
    if (which->source == SOURCE_TRACE)
        return (timed_operations(which) + 1) / 2;
    if (which->cold_records) /* the set-up is dear, so a long sample costs little more */
        return which->cold_records / LEAST_COLD_LENGTH;
    return whole_parts(which->cycle * n, which->program ? LEAST_PROGRAM_STEPS : LEAST_STEPS);
}

bool workload_repeats(const workload *which) {
    return !which->program && which->source != SOURCE_TRACE;
}

size_t workload_long_span(const workload *which, size_t n) {
    return whole_parts(workload_unit(which, n), MAX(which->long_span * n, 1));
}

size_t workload_warm_up(const workload *which, size_t n) {
    if (which->cold_records) /* until the caches hold nothing that the set-up left there */
        return 2 * workload_unit(which, n);
    return workload_repeats(which) ? whole_parts(which->warm_up * n, LEAST_WARM_UP) : 0;
}

double workload_time_factor(const workload *which) {
    if (which->source != SOURCE_TRACE)
        return 1;
    return 2 * (double)workload_unit(which, 0) / (double)timed_operations(which);
}

/* A hold takes about seven operations for each record, and a trace is allowed as much. */
double workload_budget_records(const workload *which, size_t n) {
    if (which->source == SOURCE_TRACE)
        return (double)which->given.count / 7;
    const input_shape shape = input_shape_of(&(input_order){.workload = which, .n = n});
    return (double)(n * workload_copies(which, n) + shape.lists - 1);
}

uint64_t workload_bytes(const workload *which, size_t n, unsigned record_bytes) {
    const input_order order = {which, n, workload_warm_up(which, n) + workload_long_span(which, n),
                               0};
    const input_shape shape = input_shape_of(&order);
    /* The oracle's entry is the least; links and spare room come to about as much again. */
    const uint64_t entry = 24, per_record = 2 * (MAX(record_bytes, entry) + 16);
    const list_needs needs = workload_needs(which, n);
    return input_bytes(&order) + shape.scratch_bytes + shape.lists * EMPTY_LIST_BYTES +
           (needs.records + needs.in_other_lists) * per_record + shape.cancelled * 2 * entry;
}

bool workload_known_answer(const workload *which, loop_answer *right) {
    if (which->source == SOURCE_TRACE)
        *right = which->given.answer;
    return which->source == SOURCE_TRACE;
}

/* A program admits no unstable ties, and a queue has none. A trace's loop knows its ties. */
bool workload_answers_agree(const workload *which, unsigned traits, loop_answer given,
                            loop_answer right) {
    const bool has_events = which->groups & LIST_ORDERED && which->source != SOURCE_TRACE;
    if (traits & LIST_UNSTABLE_TIES && has_events && !which->program)
        return given.any_ties == right.any_ties;
    return given.in_order == right.in_order;
}
