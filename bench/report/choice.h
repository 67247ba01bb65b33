/* Which of a field to take for which sizes, and by what margin. findings.h puts it in words. */
#ifndef LISTBENCH_CHOICE_H
#define LISTBENCH_CHOICE_H

#include "report/view.h"

/* Neighbouring cases of a series, from `first` up to but not including `end`, for which one
 * strategy is a good choice. */
typedef struct {
    size_t first, end;
    size_t pick;
} span;

/* Of span, by rising size. Sizes at which none of the strategies was timed are in no span. */
GArray *choice_spans(const case_series *series, const GArray *strategies);

/* False if none of the strategies was timed in that case. */
bool choice_fastest(const case_series *series, size_t case_index, const GArray *strategies,
                    size_t *fastest);

/* Those of the strategies that were timed in that case, fastest first. */
GArray *choice_ranking(const case_series *series, size_t case_index, const GArray *strategies);

/* The pick, and then those of the strategies that are as good at every size of the span. */
GArray *choice_equals(const case_series *series, span sizes, const GArray *strategies);

/* The field without those in `taken`. */
GArray *choice_others(const GArray *strategies, const GArray *taken);

/* The greatest ratio between any two equals: as measured, and that the intervals allow. The second
 * is NaN if there were too few rounds for them. */
typedef struct {
    double measured, at_most;
} spread;

spread choice_spread(const case_series *series, span sizes, const GArray *equals);

/* The time of the fastest rival at each size, over that of the pick. */
typedef struct {
    size_t compared; /* the number of sizes at which a rival was timed; if 0, so is the rest */
    size_t certain;  /* at how many of them the whole interval is above 1 */
    size_t rival;    /* the fastest at the last of them */
    bool same_rival; /* and at all the others */
    interval least, most;
    size_t least_at, most_at; /* the cases of those two */
} margin;

margin choice_margin(const case_series *series, span sizes, const GArray *rivals);

/* Whether a strategy that is not a candidate was faster, in that case, than all of the rivals. */
bool choice_passes_over(const case_series *series, size_t case_index, size_t left_out,
                        const GArray *rivals);

/* The fastest of the strategies that takes only a small part of the pick's memory in that case.
 * False if there is none. */
bool choice_leaner(const case_series *series, size_t case_index, size_t pick,
                   const GArray *strategies, size_t *leaner);

#endif
