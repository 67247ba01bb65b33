/* What a table or a figure shows of each result. */
#ifndef LISTBENCH_QUANTITY_H
#define LISTBENCH_QUANTITY_H

#include "report/view.h"

typedef enum {
    QUANTITY_TIME,
    QUANTITY_SLOWNESS, /* time over that of the case's best */
    QUANTITY_SPEED_UP, /* the baseline's time over this one */
    QUANTITY_METRIC,
    QUANTITY_RELATIVE_METRIC, /* a metric over the baseline's */
} quantity_kind;

typedef struct {
    quantity_kind kind;
    metric_kind metric;
} quantity;

/* NaN where it was not measured. Only times have an interval. */
interval quantity_of(quantity what, const case_series *series, size_t case_index, size_t strategy);

/* Where it, or its baseline, was too short for the clock: a time that it is below; else NaN. */
double quantity_bound(quantity what, const case_series *series, size_t case_index, size_t strategy);

/* Whether any of the series' strategies has it at any size; and has it above 0. */
bool quantity_is_measured(quantity what, const case_series *series);
bool quantity_is_ever_positive(quantity what, const case_series *series);

/* Of the cases with `least_size` records or more, the last at which the most strategies have it.
 * False if none has it there. */
bool quantity_fullest_case(quantity what, const case_series *series, uint64_t least_size,
                           size_t *case_index);

/* The strategies that have it at some size. */
GArray *quantity_strategies(quantity what, const case_series *series);

/* "time per step, ns". The caller frees it. */
char *quantity_title(quantity what, const view *shown);

/* Time, as a speed-up if the series has times of the view's baseline. */
quantity quantity_for_time(const case_series *series);

/* Reads --measure for `count` series of a view: NULL or "time", or a metric's option or column. It
 * is relative to the view's baseline, if there is one. If none of the series has it, the error says
 * what they do have. */
bool quantity_parse(const char *name, const case_series *series, size_t count, quantity *what,
                    GError **error);

/* The values of --measure, for a command's help. The caller frees the text. */
char *quantity_help(void);

#endif
