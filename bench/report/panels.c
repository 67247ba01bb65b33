#include "report/panels.h"

#include "base/sizes.h"
#include "base/text.h"
#include "report/words.h"

/* The room that a panel needs, in pixels at a zoom of 1. One of the least width is still legible
 * when it is shrunk to fit a phone. */
enum {
    LEAST_WIDTH = 500,
    WIDTH_WITHOUT_NAMES = 370,
    LETTER_WIDTH = 8,
    HEIGHT_OF_LINES = 270,
    HEIGHT_FOR_A_NAME = 21,
    HEIGHT_ROUND_THE_FRAME = 120,
    HEADING_LINE = 28,
    NAME_LETTERS = 52,
    ROW_NAME_LETTERS = 64, /* which may name a case too */
    POINTS_AT_A_ZOOM_OF_1 = 9,
    MOST_SIZES_TO_TICK = 12,
};

/* The widths of a letter, on the generous side, by which texts are wrapped. */
static const double HEADING_LETTER = 11, TITLE_LETTER = 8.4, NOTE_LETTER = 6.1, EDGES = 24;
static const double PLAIN_LETTER = 6.6; /* of all three, where there is one size of font */

static void free_line(void *data) {
    line *drawn = data;
    g_free(drawn->name);
    g_array_unref(drawn->points);
    g_free(drawn);
}

static void free_panel(void *data) {
    panel *part = data;
    g_free(part->title);
    g_free(part->x_title);
    g_free(part->y_title);
    g_string_free(part->note, TRUE);
    g_string_free(part->crossings, TRUE);
    g_ptr_array_unref(part->lines);
    g_free(part);
}

GPtrArray *panels_new(void) {
    return g_ptr_array_new_with_free_func(free_panel);
}

panel *panel_add(GPtrArray *panels, panel_kind kind) {
    panel *added = g_new(panel, 1);
    *added = (panel){kind, .note = g_string_new(""), .crossings = g_string_new(""),
                     .lines = g_ptr_array_new_with_free_func(free_line)};
    g_ptr_array_add(panels, added);
    return added;
}

line *panel_add_line(panel *to, const char *name, style look, const point *points, size_t count) {
    line *added = g_new(line, 1);
    const size_t most_letters = to->kind == PANEL_ROWS ? ROW_NAME_LETTERS : NAME_LETTERS;
    *added = (line){words_shorten(name, most_letters), look,
                    .points = g_array_new(FALSE, FALSE, sizeof(point))};
    g_array_append_vals(added->points, points, (guint)count);
    g_ptr_array_add(to->lines, added);
    return added;
}

static bool is_zero(const line *drawn) {
    for (guint i = 0; i < drawn->points->len; i++)
        if (g_array_index(drawn->points, point, i).y.mid > 0)
            return false;
    return true;
}

static bool coincide(const line *a, const line *b) {
    return (is_zero(a) && is_zero(b)) ||
           (a->points->len == b->points->len &&
            memcmp(a->points->data, b->points->data, a->points->len * sizeof(point)) == 0);
}

void panel_note_hidden_lines(panel *part) {
    FOR_EACH (const line, first, part->lines) {
        g_autoptr(GPtrArray) names = g_ptr_array_new();
        FOR_EACH (const line, other, part->lines)
            if (coincide(first, other))
                g_ptr_array_add(names, other->name);
        if (part->kind != PANEL_LINES || names->len < 2 || names->pdata[0] != first->name)
            continue;
        g_autofree char *list = words_list(names);
        g_string_append_printf(part->note, "%s: %s. ", is_zero(first) ? "Always 0" : "Equal", list);
    }
}

static size_t longest_name(const panel *part) {
    size_t longest = 0;
    FOR_EACH (const line, drawn, part->lines)
        longest = MAX(longest, width_of(drawn->name));
    return longest;
}

/* The panels lie in a grid, and the whole is then enlarged by the zoom. */
typedef struct {
    double width, height; /* of the whole, before the zoom */
    unsigned across;
    double zoom;
} grid;

/* With a size to fill, the grid in which the panels come out largest. An empty place counts against
 * it. */
static grid choose_grid(const GPtrArray *panels, figure_shape shape) {
    double width = LEAST_WIDTH, height = 0, best_score = 0;
    FOR_EACH (const panel, part, panels) {
        const double names = HEIGHT_FOR_A_NAME * MAX(part->lines->len, 2);
        const double note_lines = (double)part->note->len * NOTE_LETTER / LEAST_WIDTH;
        width = fmax(width, WIDTH_WITHOUT_NAMES + LETTER_WIDTH * (double)longest_name(part));
        height = fmax(height, HEIGHT_ROUND_THE_FRAME + 16 * floor(note_lines) +
                                  fmax(names, part->kind == PANEL_ROWS ? 0 : HEIGHT_OF_LINES));
    }
    grid best = {0};
    for (unsigned across = 1; across <= panels->len; across++) {
        const unsigned down = (panels->len + across - 1) / across;
        const double heading = shape.heading ? (double)strlen(shape.heading) * HEADING_LETTER : 0;
        const double whole_height = down * height + HEADING_LINE * ceil(heading / (across * width));
        const double fit = fmin(shape.width / (across * width), shape.height / whole_height);
        const double zoom = shape.font_points > 0 ? shape.font_points / POINTS_AT_A_ZOOM_OF_1 : fit;
        const double score = fit * panels->len / (across * down);
        if (shape.width == 0 && across == (panels->len == 4 ? 2 : MIN(panels->len, 3)))
            return (grid){across * width, whole_height, across, shape.font_points > 0 ? zoom : 1};
        if (score > best_score)
            best = (grid){shape.width / zoom, shape.height / zoom, across, zoom},
            best_score = score;
    }
    return best;
}

/* It allows for a key below the frame, as scripts/plots/panels.gp lays that out. */
bool panels_fit(const GPtrArray *panels, figure_shape shape) {
    const grid laid = choose_grid(panels, shape);
    const double heading = shape.heading ? (double)width_of(shape.heading) * PLAIN_LETTER : 0;
    const double width = laid.width / laid.across,
                 height = (laid.height - 17 * ceil(heading / laid.width)) /
                          ceil((double)panels->len / laid.across);
    FOR_EACH (const panel, part, panels) {
        const double name = 7.4 * (double)longest_name(part) + 36;
        const double columns = part->kind == PANEL_ROWS ? 1 : fmax(floor((width - 12) / name), 1);
        const double rows =
            ceil(part->lines->len / columns) + ceil((double)part->note->len * PLAIN_LETTER / width);
        if (width < fmax(200, name + (part->kind == PANEL_ROWS ? 140 : 0)) ||
            height < 15 * rows + (part->kind == PANEL_ROWS ? 80 : 150))
            return false;
    }
    return true;
}

static double letters_in(double width, double letter, bool is_plain) {
    return is_plain ? width / PLAIN_LETTER : (width - EDGES) / letter;
}

/* `letters` is how many usual ones fit on a line. Capitals are a quarter wider. */
static void write_wrapped(plot *figure, const char *variable, size_t index, const char *text,
                          double letters) {
    g_autofree char *clean = words_clean(text);
    double width = (double)width_of(clean) + 1;
    for (const char *letter = clean; *letter; letter++)
        width += g_ascii_isupper(*letter) ? 0.25 : 0;
    g_autofree char *wrapped =
        words_wrap(clean, (size_t)(letters * (double)(g_utf8_strlen(clean, -1) + 1) / width));
    plot_text(figure, variable, index, wrapped);
}

static point last_point(const line *drawn) {
    return g_array_index(drawn->points, point, drawn->points->len - 1);
}

static int highest_end_first(const void *a, const void *b) {
    const double x = last_point(*(line *const *)a).y.mid, y = last_point(*(line *const *)b).y.mid;
    return (x < y) - (x > y);
}

static void write_line(plot *figure, size_t number, const line *drawn, const panel *part) {
    const bool is_sized = part->kind == PANEL_LINES;
    plot_text(figure, "NAME", number, drawn->name);
    plot_text(figure, "COLOUR", number, drawn->look.colour);
    plot_number(figure, "MARKER", number, drawn->look.marker);
    plot_number(figure, "DASHES", number, drawn->look.dashes);
    plot_number(figure, "END_X", number, last_point(drawn).x);
    plot_number(figure, "END_Y", number, last_point(drawn).y.mid);
    plot_text(figure, "END_TEXT", number, drawn->text.text);
    g_string_append_printf(figure->data, "# %s\n", drawn->name);
    GString *tips = figure->tips->pdata[figure->tips->len - 1];
    g_string_append_printf(tips, "%s%s", tips->len ? "\n" : "", drawn->name);
    for (guint i = 0; i < drawn->points->len; i++) {
        const point here = g_array_index(drawn->points, point, i);
        plot_row(figure, (double[]){here.x, here.y.mid, here.y.low, here.y.high}, 4);
        if (isnan(here.y.mid))
            continue;
        g_string_append_printf(
            tips, "\t%s%s: %s%s", is_sized ? " with " : "",
            is_sized ? words_records((uint64_t)here.x, (uint64_t)here.x).text : "",
            words_number(here.y.mid).text, strstr(part->y_title, ", ns") ? " ns" : "");
        if (here.y.low < here.y.high)
            g_string_append_printf(tips, " (%s)", words_range(here.y.low, here.y.high).text);
    }
    g_string_append(figure->data, "\n\n");
}

/* An interval far wider than its value would squeeze all else, so it may run off the frame. */
static void write_ranges(plot *figure, size_t number, const panel *part) {
    const double furthest = part->kind == PANEL_ROWS ? 1e6 : 1.5;
    double left = NAN, right = NAN, bottom = NAN, top = NAN;
    FOR_EACH (const line, drawn, part->lines)
        for (guint i = 0; i < drawn->points->len; i++) {
            const point here = g_array_index(drawn->points, point, i);
            left = fmin(left, here.x), right = fmax(right, here.x);
            bottom = fmin(bottom, fmax(fmin(here.y.low, here.y.mid), here.y.mid / furthest));
            top = fmax(top, fmin(fmax(here.y.high, here.y.mid), here.y.mid * furthest));
        }
    if (part->band > 0)
        bottom = fmin(bottom, 1 / part->band), top = fmax(top, part->band);
    plot_number(figure, "X_LOW", number, isnan(left) ? 1 : left);
    plot_number(figure, "X_HIGH", number, isnan(right) ? 1 : right);
    plot_number(figure, "Y_LOW", number, isnan(bottom) ? 1 : bottom);
    plot_number(figure, "Y_HIGH", number, isnan(top) ? 1 : top);
}

/* The sizes that may get a tick, each with its text. Of many, those are the round ones. */
static void write_sizes(plot *figure, size_t number, const panel *part) {
    g_autoptr(GArray) sizes = sizes_new();
    FOR_EACH (const line, drawn, part->lines)
        for (guint i = 0; part->kind == PANEL_LINES && i < drawn->points->len; i++)
            if (!isnan(g_array_index(drawn->points, point, i).x))
                sizes_add(sizes, (uint64_t)g_array_index(drawn->points, point, i).x);
    g_autoptr(GString) text = g_string_new("");
    for (guint i = 0; i < sizes->len; i++) {
        const double size = (double)g_array_index(sizes, uint64_t, i);
        if (sizes->len <= MOST_SIZES_TO_TICK || i == 0 || i + 1 == sizes->len ||
            size == exp2(round(log2(size))) || size == pow(10, round(log10(size))))
            g_string_append_printf(text, "%.0f %s ", size, words_size((uint64_t)size).text);
    }
    plot_text(figure, "SIZES", number, text->str);
}

static void write_panel(plot *figure, size_t number, const panel *part, double width, bool is_plain,
                        size_t *lines_so_far) {
    static const char *const KINDS[] = {
        [PANEL_LINES] = "lines", [PANEL_POINTS] = "points", [PANEL_ROWS] = "rows"};
    g_autoptr(GString) caches = g_string_new("");
    for (size_t level = 0; level < PANEL_CACHES; level++)
        g_string_append_printf(caches, "%s%.0f", level ? " " : "", part->caches[level]);
    g_string_append_printf(figure->settings, "\n# Panel %zu\n", number);
    plot_text(figure, "KIND", number, KINDS[part->kind]);
    write_wrapped(figure, "TITLE", number, part->title, letters_in(width, TITLE_LETTER, is_plain));
    write_wrapped(figure, "NOTE", number, part->note->str,
                  letters_in(width, NOTE_LETTER, is_plain));
    plot_text(figure, "X_TITLE", number, part->x_title);
    plot_text(figure, "Y_TITLE", number, part->y_title);
    plot_text(figure, "CACHES", number, caches->str);
    plot_text(figure, "CROSSINGS", number, part->crossings->str);
    plot_number(figure, "SHARES", number, part->shares_axes);
    plot_number(figure, "BAND", number, part->band);
    write_ranges(figure, number, part);
    write_sizes(figure, number, part);
    plot_number(figure, "NAME_LETTERS", number, (double)longest_name(part));
    plot_number(figure, "FIRST", number, (double)*lines_so_far + 1);
    plot_number(figure, "LAST", number, (double)(*lines_so_far + part->lines->len));
    g_ptr_array_add(figure->tips, g_string_new(""));
    if (part->kind != PANEL_ROWS)
        g_ptr_array_sort(part->lines, highest_end_first);
    FOR_EACH (const line, drawn, part->lines)
        write_line(figure, ++*lines_so_far, drawn, part);
}

/* A strategy keeps the look that it got in an earlier panel, unless another has that here. */
static void tell_apart(const GPtrArray *panels, bool is_mono) {
    g_autoptr(GHashTable) earlier = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (const panel, part, panels) {
        g_autofree style *looks = g_new(style, part->lines->len + 1);
        size_t count = 0;
        for (int is_new = 0; is_new < 2 && part->kind != PANEL_ROWS; is_new++)
            FOR_EACH (line, drawn, part->lines) {
                const style *before = g_hash_table_lookup(earlier, drawn->name);
                if ((before == NULL) != is_new)
                    continue;
                drawn->look =
                    style_apart(before ? *before : drawn->look, looks, count, is_mono && is_new);
                looks[count++] = drawn->look;
                g_hash_table_insert(earlier, drawn->name, &drawn->look);
            }
    }
}

plot *panels_plot(GPtrArray *all, const char *name, const GPtrArray *panels, figure_shape shape) {
    plot *figure = plot_add(all, name, "panels");
    const grid laid = choose_grid(panels, shape);
    figure->array_length = figure->panels = panels->len;
    FOR_EACH (const panel, part, panels)
        figure->array_length += part->lines->len;
    plot_number(figure, "WIDTH", 0, laid.width);
    plot_number(figure, "HEIGHT", 0, laid.height);
    plot_number(figure, "ZOOM", 0, laid.zoom);
    plot_number(figure, "ACROSS", 0, laid.across);
    plot_number(figure, "ONE_FONT_SIZE", 0, shape.font_points > 0);
    plot_number(figure, "MONO", 0, shape.is_mono);
    tell_apart(panels, shape.is_mono && !shape.keeps_dashes);
    write_wrapped(figure, "HEADING", 0, shape.heading,
                  letters_in(laid.width, HEADING_LETTER, shape.font_points > 0));
    g_string_append(figure->data, "# A block for each line: x, value, low, high\n");
    size_t lines_so_far = 0;
    for (guint i = 0; i < panels->len; i++)
        write_panel(figure, i + 1, panels->pdata[i], laid.width / laid.across,
                    shape.font_points > 0, &lines_so_far);
    return figure;
}
