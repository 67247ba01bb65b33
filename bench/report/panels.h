/* A figure of lines or points in panels. This says what is in it, and scripts/plots/panels.gp lays
 * it out: its ticks, its margins and the places of its names. */
#ifndef LISTBENCH_PANELS_H
#define LISTBENCH_PANELS_H

#include "base/numbers.h"
#include "data/stats.h"
#include "report/plot.h"
#include "report/styles.h"

typedef enum {
    PANEL_LINES,  /* x is a size, and a line's points are joined */
    PANEL_POINTS, /* a line is one point */
    PANEL_ROWS,   /* a line is one point in a row of its own, with y running across */
} panel_kind;

/* A point whose y has no middle is a gap in its line. */
typedef struct {
    double x;
    interval y;
} point;

typedef struct {
    char *name;
    style look;
    GArray *points;  /* of point; the last is no gap, except in a row */
    short_text text; /* at the end of a row */
} line;

enum { PANEL_CACHES = 3 };

/* It owns its texts. */
typedef struct {
    panel_kind kind;
    char *title, *x_title, *y_title;
    GString *note;               /* sentences to go below it */
    GPtrArray *lines;            /* of line */
    double caches[PANEL_CACHES]; /* sizes to mark as L1, L2 and L3, or 0 */
    GString *crossings;          /* to mark: an estimate, its two ends and its text, for each */
    bool shares_axes;            /* with the panel before it */
    double band;                 /* for rows of ratios: shades those within this factor of 1 */
} panel;

GPtrArray *panels_new(void);
panel *panel_add(GPtrArray *panels, panel_kind kind);

/* Copies the name and the points. */
line *panel_add_line(panel *to, const char *name, style look, const point *points, size_t count);

/* Names, in the note, the lines that would hide each other. */
void panel_note_hidden_lines(panel *part);

/* What a user asks of a figure. All zero gives no heading, and the size that the panels need. */
typedef struct {
    const char *heading;
    double width, height; /* of the whole, in pixels, of which an inch has 96 */
    double font_points;   /* of all text; 0 lets it grow with the picture */
    bool is_mono;
    bool keeps_dashes; /* though it is mono, since they tell runs apart */
} figure_shape;

/* False if text of that size leaves a panel too little room for its lines. */
bool panels_fit(const GPtrArray *panels, figure_shape shape);

plot *panels_plot(GPtrArray *all, const char *name, const GPtrArray *panels, figure_shape shape);

#endif
