/* Which colour, marker and line each strategy is drawn with. */
#ifndef LISTBENCH_STYLES_H
#define LISTBENCH_STYLES_H

#include "catalog/contender.h"

typedef struct {
    const char *colour; /* dark enough for text */
    int marker, dashes; /* gnuplot's point type and dash type */
} style;

/* A built-in strategy's follows from its name and its kind alone, so it is the same in every run.
 * The user's own take theirs in the order of `all`. NAME@LABEL has the colour of NAME. */
style style_of(const contender *who, const GPtrArray *all);

/* The look in the `number`th of several runs, or with 0 in the only one. Each run has dashes of its
 * own, and every second one asks for the open form of a filled marker, or the reverse. Where
 * another line has that, style_apart() finds a free one. */
style style_in_run(style look, size_t number);

/* The look, or the nearest to it that differs from those taken even in grey: by its marker while
 * one is free, and then by its dashes. Without colour, neighbours get other dashes too. */
style style_apart(style look, const style *taken, size_t count, bool is_mono);

#endif
