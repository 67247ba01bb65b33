/* A run as the report looks at it: its cases grouped into series, and the reader's choices.
 * Here a strategy is an index into the run's contenders, and so into each case's results. */
#ifndef LISTBENCH_VIEW_H
#define LISTBENCH_VIEW_H

#include "data/analysis.h"
#include "report/report.h"
#include "report/styles.h"

typedef struct view view;

/* One workload at one record size, over all its sizes. */
typedef struct {
    const view *view;
    const run_workload *workload;
    unsigned record_bytes;
    char *title;     /* the workload's name, with the record size unless that is the usual one */
    char *topic;     /* the title, in a reader's words where there are any: "a queue (fifo)" */
    bool many_lists; /* it may have many, so that memory may matter more than speed */
    const run_case **cases; /* by rising size */
    size_t count;
    /* Those shown that support the workload: the classic ones, then the rest, each fastest first.
     */
    GArray *strategies;
} case_series;

struct view {
    const run *run;
    const report_options *options;
    case_series *series;
    size_t series_count;
    char **labels; /* each strategy's name, marked if it promises less than the others */
};

view *view_new(const run *measured, const report_options *options);
void view_free(view *shown);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(view, view_free)

static inline const contender *view_strategy(const view *shown, size_t strategy) {
    return shown->run->contenders->pdata[strategy];
}

/* All the run's strategies, the classic ones first. */
GArray *view_all_strategies(const view *shown);

/* The series that a report opens with, at most two. The array borrows them. */
GPtrArray *view_lead_series(const view *shown);

/* The sizes of all cases, and a few of them that stand for the whole run and leave out no series.
 * Both are sets of base/sizes.h. */
GArray *run_sizes(const run *measured);
GArray *view_headline_sizes(const view *shown);

/* A result's time over that of the baseline or, if none was chosen, of the best. */
interval view_ratio(const view *shown, const run_case *at, const run_result *result);

/* NaN for a strategy that failed. */
double result_metric(const run_result *result, metric_kind kind);

/* A single step that seemed to take no more than two readings of the clock was mostly the clock,
 * and result_metric does not give its time. This gives a time that it is below; else NaN. */
double result_metric_bound(const run_result *result, metric_kind kind);

static inline bool contender_is_weaker(const contender *who) {
    return who->traits & WEAKER_TRAITS;
}

/* What a weaker strategy gives up, reading on from its name: "takes only whole keys". Free it. */
char *contender_weaknesses(const contender *who);

/* The same, as what must be so of a program: "every key is a whole number". Free it. */
char *contender_conditions(const contender *who);

bool series_is_trace(const case_series *series);

/* Whether it is the user's own, and has run a weaker strategy only where that is known to be right.
 */
bool series_permits_weaker(const case_series *series);

/* The time of a whole sample, which for a trace is that of all its timed operations; or NaN. */
double result_total_ms(const run_result *result);

/* Strategies that are compared are kept in an array of their indices. */
GArray *strategies_new(void);
bool strategies_have(const GArray *strategies, size_t strategy);

static inline size_t strategies_at(const GArray *strategies, size_t place) {
    return g_array_index(strategies, size_t, place);
}

/* The series' strategies for which `test` gives `wanted`. */
GArray *series_strategies_where(const case_series *series, bool (*test)(const contender *),
                                bool wanted);

/* Those that the user added, and then other builds and allocators. */
GArray *series_users_own(const case_series *series);

static inline const run_result *series_result(const case_series *series, size_t case_index,
                                              size_t strategy) {
    return &series->cases[case_index]->results[strategy];
}

static inline double series_bytes(const case_series *series, size_t case_index, size_t strategy) {
    return result_metric(series_result(series, case_index, strategy), METRIC_BYTES);
}

/* These two give false if the series has none such. */
bool series_find_strategy(const case_series *series, const char *name, size_t *strategy);
bool series_find_size(const case_series *series, uint64_t size, size_t *case_index);

/* Of one strategy or more, the one that is fastest over all sizes together. */
size_t series_fastest(const case_series *series, const GArray *strategies);

/* A sentence for each weaker one of the strategies on what it gives up, or "". Free it. */
char *series_weaknesses(const case_series *series, const GArray *strategies);

/* "4 to 64 and 1Ki": the sizes for which `chosen`, one flag a case, is set. Free it. */
char *series_sizes_text(const case_series *series, const bool *chosen);

#endif
