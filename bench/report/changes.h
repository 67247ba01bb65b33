/* The plot of `listbench compare`. */
#ifndef LISTBENCH_CHANGES_H
#define LISTBENCH_CHANGES_H

#include "base/error.h"
#include "data/stats.h"

typedef struct {
    const char *label;
    interval ratio; /* new time over old; NaN if either has none */
    bool regression;
} change_row;

/* Writes an SVG, and no other file. `threshold` is a share, such as 0.10. Of many rows it shows
 * the regressions and then the greatest changes, and says so. */
bool plot_changes(const change_row *rows, size_t count, double threshold, const char *svg_path,
                  GError **error);

#endif
