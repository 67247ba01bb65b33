#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/labels.h"
#include "base/numbers.h"
#include "cli/cli.h"
#include "cli/selecting.h"
#include "report/files.h"
#include "report/series_panels.h"

extern const cli_command cmd_plot;

enum { LEAST_PIXELS = 96, MOST_PIXELS = 8000, MOST_TITLE_LETTERS = 300, MOST_RUNS = 5 };
enum { PIXELS_IN_AN_INCH = 96, DOTS_IN_AN_INCH = 384, USUAL_POINTS = 8 };

typedef struct {
    selection asked;
    char **measures;
    figure_shape shape;
    bool is_on_paper; /* its size is in inches or centimetres */
    plot_format format;
    selected_run runs[MOST_RUNS];
    size_t run_count;
} plot_call;

static void plot_call_clear(plot_call *call) {
    for (size_t i = 0; i < MOST_RUNS; i++)
        selected_run_clear(&call->runs[i]);
    selection_clear(&call->asked);
    g_strfreev(call->measures);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(plot_call, plot_call_clear)

static bool parse_size(const char *text, plot_call *call, GError **error) {
    g_auto(GStrv) parts =
        g_regex_split_simple("^([\\d.]+)(?:in|cm)?x([\\d.]+)(in|cm|)$", text, G_REGEX_RAW, 0);
    const bool matches = g_strv_length(parts) == 5 && !(strstr(text, "in") && strstr(text, "cm"));
    const double unit = strstr(text, "in")   ? PIXELS_IN_AN_INCH
                        : strstr(text, "cm") ? PIXELS_IN_AN_INCH / 2.54
                                             : 1;
    double *sides[] = {&call->shape.width, &call->shape.height};
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++) {
        if (!matches ||
            !parse_real("--size", parts[1 + i], LEAST_PIXELS / unit,
                        (unit > 1 ? 48 * PIXELS_IN_AN_INCH : MOST_PIXELS) / unit, sides[i], NULL))
            return bad_input(error,
                             "--size: '%s' is not a width and a height such as 800x500, 3.3x2.4in "
                             "or 8x6cm, each from %d "
                             "to %d pixels or from 1 to 48 inches",
                             text, LEAST_PIXELS, MOST_PIXELS);
        *sides[i] *= unit;
    }
    call->is_on_paper = unit > 1;
    call->shape.font_points = call->is_on_paper ? USUAL_POINTS : 0;
    return true;
}

static bool check_title(const char *title, GError **error) {
    g_autofree char *valid = g_utf8_make_valid(title ? title : "", -1);
    return g_utf8_strlen(valid, -1) <= MOST_TITLE_LETTERS ||
           bad_input(error, "--title takes at most %d letters", MOST_TITLE_LETTERS);
}

/* The format follows from the file's name. */
static bool check_destination(const char *path, plot_format *format, GError **error) {
    if (!path)
        return bad_input(error, "name the picture with --out FILE.svg, FILE.png or FILE.pdf");
    const char *dot = strrchr(path, '.');
    for (*format = 0; *format < PLOT_PANELS; ++*format)
        if (dot && g_ascii_strcasecmp(dot + 1, plot_extension(*format)) == 0)
            break;
    if (*format == PLOT_PANELS)
        return bad_input(error, "--out: '%s' must end in .svg, .png or .pdf", path);
    g_autofree char *folder = g_path_get_dirname(path), *inside = g_strconcat(folder, "/.", NULL);
    if (access(inside, W_OK) != 0)
        return bad_input(error, "--out: cannot write to the folder '%s': %s", folder,
                         g_strerror(errno));
    return !g_file_test(path, G_FILE_TEST_IS_DIR) ||
           bad_input(error, "--out: '%s' is a folder", path);
}

/* Of several runs, each is named in its lines, by its label or else by its folder. */
static bool open_runs(plot_call *call, char **arguments, GError **error) {
    g_autoptr(GPtrArray) labels = texts_new();
    char *folders[MOST_RUNS];
    for (guint i = 0, first; i < call->run_count; i++) {
        g_autofree char *label = NULL;
        folders[i] = (char *)label_split(arguments[i], &label);
        g_ptr_array_add(labels, words_clean(label && *label ? label : folders[i]));
        if (g_ptr_array_find_with_equal_func(labels, labels->pdata[i], g_str_equal, &first) &&
            first < i)
            return bad_input(error, "two runs are labelled '%s'", (char *)labels->pdata[i]);
    }
    if (!cli_select(folders, call->run_count, &call->asked, false, call->runs, error))
        return false;
    for (unsigned i = 0; call->run_count > 1 && i < call->run_count; i++) {
        call->runs[i].view->number = i + 1;
        FOR_EACH (case_series, series, call->runs[i].view->series)
            FOR_EACH (curve, strategy, series->strategies) {
                g_autofree char *alone = strategy->label;
                strategy->label = g_strconcat(alone, ", ", labels->pdata[i], NULL);
            }
    }
    return true;
}

static gboolean is_same_series(const void *a, const void *b) {
    return case_keys_share_series(((const case_series *)a)->key, ((const case_series *)b)->key);
}

/* Unless record sizes were asked for, each workload is shown with its smallest. */
static GPtrArray *series_to_draw(const plot_call *call) {
    GPtrArray *chosen = g_ptr_array_new();
    for (size_t i = 0; i < call->run_count; i++) {
        const view *shown = call->runs[i].view;
        g_autoptr(GPtrArray) own =
            call->asked.workloads ? g_ptr_array_ref(shown->series) : view_lead_series(shown);
        FOR_EACH (case_series, series, own)
            if ((!call->asked.workloads || call->asked.record_bytes || series->is_smallest) &&
                !g_ptr_array_find_with_equal_func(chosen, series, is_same_series, NULL))
                g_ptr_array_add(chosen, series);
    }
    return chosen;
}

/* That series in each run that has it. */
static GPtrArray *in_all_runs(const plot_call *call, const case_series *wanted) {
    GPtrArray *found = g_ptr_array_new();
    for (size_t i = 0; i < call->run_count; i++)
        FOR_EACH (case_series, series, call->runs[i].view->series)
            if (is_same_series(series, wanted))
                g_ptr_array_add(found, series);
    return found;
}

/* A strategy's curves lie together. */
static GPtrArray *strategies_of(const GPtrArray *all_series) {
    GPtrArray *strategies = g_ptr_array_new();
    FOR_EACH (const case_series, series, all_series)
        FOR_EACH (const curve, strategy, series->strategies)
            FOR_EACH (const case_series, other, all_series)
                strategies_add_once(strategies, series_find(other, strategy->contender->name));
    return strategies;
}

static void warn_of_undrawn(const plot_call *call, const GPtrArray *chosen) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t i = 0; call->asked.strategies && i < call->run_count; i++)
        FOR_EACH (const contender, who, call->runs[i].view->contenders) {
            bool is_drawn = false;
            FOR_EACH (const case_series, series, call->runs[i].view->series)
                is_drawn |= series_find(series, who->name) &&
                            g_ptr_array_find_with_equal_func((GPtrArray *)chosen, series,
                                                             is_same_series, NULL);
            if (!is_drawn)
                words_add_once(names, who->name);
        }
    g_autofree char *list = words_list(names);
    if (*list)
        fprintf(stderr, "warning: there is no line for %s, which cannot run what is drawn\n", list);
}

/* Panels for each series and measure. A workload that lacks a measure is an error if it was asked
 * for, or if all of them lack it. */
static GPtrArray *make_panels(const plot_call *call, GError **error) {
    g_autoptr(GPtrArray) chosen = series_to_draw(call), panels = panels_new();
    quantity what;
    for (char **measure = call->measures; *measure && !call->asked.workloads; measure++)
        if (!quantity_parse(*measure, chosen->len > 0 ? chosen : call->runs[0].view->series, &what,
                            error))
            return NULL;
    FOR_EACH (case_series, series, chosen) {
        g_autoptr(GPtrArray) alike = in_all_runs(call, series), strategies = strategies_of(alike);
        const guint first = panels->len;
        for (char **measure = call->measures; *measure; measure++) {
            if (!quantity_parse(*measure, alike, &what, call->asked.workloads ? error : NULL)) {
                if (call->asked.workloads)
                    return NULL;
            } else if (call->is_on_paper) {
                panel_of_quantity(panels, series, strategies, what);
            } else {
                panels_of_quantity(panels, series, strategies, what);
            }
        }
        for (guint i = first; i < panels->len && !call->asked.baseline; i++)
            panel_note_hidden_lines(panels->pdata[i]);
        panels_drop_repeats(panels, first);
        if (call->is_on_paper && chosen->len == 1 && series->count > 1) /* a paper has a caption */
            *((panel *)panels->pdata[0])->title = '\0';
    }
    warn_of_undrawn(call, chosen);
    return g_steal_pointer(&panels);
}

/* The script and data take the picture's name, as far as a script can safely hold it. */
static bool draw(const GPtrArray *panels, const plot_call *call, const char *path,
                 bool keeps_script, GError **error) {
    if (call->shape.font_points > 0 && !panels_fit(panels, call->shape))
        return bad_input(
            error,
            "the lines and their names do not fit with text of %g points; give a "
            "greater --size, a smaller --font-size, a shorter --label, or fewer lines with --impl",
            call->shape.font_points);
    g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
    *strrchr(name, '.') = '\0';
    g_autoptr(GPtrArray) all = plots_new();
    plot *figure = panels_plot(all, *name ? name : "plot", panels, call->shape);
    figure->format = call->format;
    if (!plots_draw(all, call->format, call->is_on_paper ? DOTS_IN_AN_INCH / PIXELS_IN_AN_INCH : 1,
                    error))
        return false;
    if (call->is_on_paper && call->format == PLOT_PNG)
        plot_give_resolution(figure, DOTS_IN_AN_INCH);
    if ((keeps_script && !plot_save_script(figure, folder, error)) ||
        !write_bytes(path, figure->pictures[call->format]->pdata[0], error))
        return false;
    printf("Figure: %s\n", path);
    if (keeps_script)
        printf("Script and data: %s/%s.gp and %s.dat\n", folder, figure->name, figure->name);
    return true;
}

static int plot_main(int argc, char **argv, GError **error) {
    g_auto(plot_call) call = {0};
    g_autofree char *out = NULL, *title = NULL, *size = NULL, *points = NULL;
    g_autofree char *names = quantity_names(),
                    *help = g_strconcat("A panel for each (default: time): ", names, NULL);
    g_auto(GStrv) measure_lists = NULL;
    gboolean keeps_script = FALSE, is_mono = FALSE;
    const GOptionEntry entries[] = {
        {"out", 0, 0, G_OPTION_ARG_FILENAME, &out, "The picture to write: .svg, .png or .pdf",
         "FILE"},
        OPTION_WORKLOAD(call.asked, "A panel for each (default: those that the report opens with)"),
        OPTION_IMPL(call.asked),
        {"measure", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &measure_lists, help, "A,B"},
        OPTION_BASELINE(call.asked),
        OPTION_SIZES(call.asked),
        OPTION_RECORD_BYTES(call.asked, "The size of record to show (default: the smallest)"),
        OPTION_LABEL(call.asked),
        {"title", 0, 0, G_OPTION_ARG_FILENAME, &title, "A heading above the figure", "TEXT"},
        {"size", 0, 0, G_OPTION_ARG_FILENAME, &size,
         "In pixels, or on paper, as in 3.3x2.4in or 8x6cm", "WIDTHxHEIGHT"},
        {"font-size", 0, 0, G_OPTION_ARG_FILENAME, &points, "Of all text (default on paper: 8)",
         "POINTS"},
        {"mono", 0, 0, G_OPTION_ARG_NONE, &is_mono, "Draw in black, with dashes and markers", NULL},
        {"keep-script", 0, 0, G_OPTION_ARG_NONE, &keeps_script,
         "Write gnuplot's script and data beside the picture", NULL},
        G_OPTION_ENTRY_NULL,
    };
    if (!cli_parse(&cmd_plot, entries, NULL, 1, MOST_RUNS, &argc, &argv, error) ||
        !check_destination(out, &call.format, error) || !check_title(title, error) ||
        (size && !parse_size(size, &call, error)) ||
        (points && !parse_real("--font-size", points, 4, 72, &call.shape.font_points, error)))
        return EXIT_BAD_INPUT;
    call.shape.heading = title, call.shape.is_mono = is_mono, call.run_count = (size_t)argc - 1;
    call.shape.keeps_dashes = call.run_count > 1;
    call.measures = cli_split(measure_lists ? measure_lists : (char *[]){"time", NULL});
    g_autoptr(GPtrArray) panels =
        open_runs(&call, argv + 1, error) ? make_panels(&call, error) : NULL;
    if (!panels)
        return EXIT_BAD_INPUT;
    const unsigned across = MIN(panels->len, panels->len == 4 ? 2 : 3);
    if (!size && !points)
        call.shape.width = MAX(600 * across, 800),
        call.shape.height = 500 * ceil((double)panels->len / across);
    return draw(panels, &call, out, keeps_script, error) ? 0 : EXIT_FAILED;
}

const cli_command cmd_plot = {"plot", "[LABEL=]DIR... --out FILE",
                              "Draw one figure from stored runs: one, or up to five", plot_main};
