/* From a run's samples to its times, ratios and verdicts. */
#ifndef LISTBENCH_ANALYSIS_H
#define LISTBENCH_ANALYSIS_H

#include "data/run.h"

void run_analyse(run *timed);
void case_analyse(run_case *a_case);

bool result_has_times(const run_result *result);

/* The logarithm of a result's time, from its own samples alone. */
estimate result_log_time(const run_result *result);

/* The logarithm of the time of `a` over that of `b`, from the rounds that both took part in.
 * `rounds` receives how many those are, unless it is NULL. */
estimate result_log_ratio(const run_result *a, const run_result *b, size_t *rounds);

/* The logarithm of a ratio. Two results that seldom met, as after --extend, are compared through
 * the third that met both most often; `rounds` is then the lesser of those two numbers. */
estimate case_log_ratio(const run_case *a_case, const run_result *a, const run_result *b,
                        size_t *rounds);

/* That ratio, at the error rate of an analysed case. */
interval case_ratio(const run_case *a_case, const run_result *a, const run_result *b,
                    size_t *rounds);

typedef enum { PAIR_UNRESOLVED, PAIR_TIE, PAIR_FASTER, PAIR_SLOWER } pair_verdict;

typedef struct {
    interval ratio;       /* the time of the first over that of the second */
    pair_verdict verdict; /* on the first */
    size_t rounds;
} pair;

/* Compares any two results of an analysed case, whether or not one of them is the best. */
pair case_pair(const run_case *a_case, const run_result *first, const run_result *second);

/* What an analysed run can tell apart. Shares, so 0.02 is 2%; NaN where there is nothing to say. */
typedef struct {
    double typical;    /* the median half-width of the ratios that are close enough to matter */
    double worst;      /* the greatest such half-width */
    double twin_error; /* the 95th percentile of the twins' distance from a ratio of 1 */
    unsigned twins;    /* cases with a twin */
    unsigned twin_false_positives; /* of those, how many were wrongly called different */
    unsigned unresolved;           /* results with that verdict */
} run_precision;

run_precision run_precision_of(const run *analysed);

#endif
