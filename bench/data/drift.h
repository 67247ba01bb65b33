/* A strategy's change in time between two runs, cleared of the drift: the change in the machine's
 * speed. docs/comparing.md gives the method. */
#ifndef LISTBENCH_DRIFT_H
#define LISTBENCH_DRIFT_H

#include "data/results.h"

typedef struct {
    estimate log_ratio; /* of the new time over the old; its error is the noise within the runs */
    double drift;       /* the control's new time over its old; NaN if there is none */
    unsigned controls;  /* that there were to choose from */
    double least, most; /* of the log ratios against each of them */
} time_change;

static inline time_change change_without_controls(estimate log_ratio) {
    return (time_change){log_ratio, .drift = NAN, .least = NAN, .most = NAN};
}

/* Both rows have times. Without `use_controls`, those are taken as they are. */
time_change drift_take_out(const row *older, const row *newer, bool use_controls);

#endif
