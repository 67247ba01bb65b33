/* A figure on its way to gnuplot: its settings, its data, and which of scripts/plots draws them. */
#ifndef LISTBENCH_PLOT_H
#define LISTBENCH_PLOT_H

#include "base/each.h"
#include "base/error.h"

typedef enum {
    PLOT_SVG,
    PLOT_PNG,
    PLOT_PDF,
    PLOT_PANELS, /* an SVG for each panel */
    PLOT_FORMATS,
} plot_format;

typedef struct {
    char *name; /* of its files */
    char *caption;
    const char *script;
    unsigned panels;
    size_t array_length; /* of the settings that are arrays */
    plot_format format;  /* that the script draws unless it is told another */
    GString *settings;
    GString *data;
    /* Of GString, for each panel: for each line, its name and a text for each point,
     * with tabs between. */
    GPtrArray *tips;
    GPtrArray *pictures[PLOT_FORMATS]; /* of GBytes, once plots_draw has drawn them */
} plot;

GPtrArray *plots_new(void);

/* `name` may be any text. The figure joins `all`, from plots_new, under a name that is unique and
 * holds nothing but letters, digits, _ and -. */
plot *plot_add(GPtrArray *all, const char *name, const char *script);

/* Each sets a variable of the script: with an `index` from 1, an element of an array. */
void plot_number(plot *figure, const char *variable, size_t index, double value);
void plot_text(plot *figure, const char *variable, size_t index, const char *text);

/* Adds a line of numbers to the data. */
void plot_row(plot *figure, const double *values, size_t count);

/* gnuplot.c */

/* "svg", "png" or "pdf". */
const char *plot_extension(plot_format format);

/* Fills each figure's `pictures` of one format. A PNG gets `png_scale` dots for each pixel. */
bool plots_draw(const GPtrArray *all, plot_format format, unsigned png_scale, GError **error);

/* Tells a figure's PNG its size on paper, which gnuplot leaves out. */
void plot_give_resolution(plot *figure, unsigned dots_in_an_inch);

/* Writes NAME.gp and NAME.dat, but never over a file that listbench did not write. */
bool plot_save_script(const plot *figure, const char *folder, GError **error);

/* Writes each figure's script, data and pictures, and removes what an earlier report left of other
 * figures. */
bool plots_save(const GPtrArray *all, const char *folder, GError **error);

#endif
