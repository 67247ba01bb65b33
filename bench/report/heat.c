#include "report/heat.h"

#include <math.h>

#include "report/words.h"

enum { NAME_LETTERS = 44, FONT_SIZE = 12, CELL_WIDTH = 44, CELL_HEIGHT = 22, LEAST_WIDTH = 620 };

unsigned heat_shade(const run_result *result) {
    static const double LIMITS[] = {1.25, 2, 4, 10};
    if (isnan(result->ratio.mid))
        return status_is_failure(result->status) ? SHADE_FAILED : SHADE_UNTIMED;
    if (result->verdict == VERDICT_BEST || result->verdict == VERDICT_TIE)
        return 0;
    unsigned shade = 0;
    while (shade < G_N_ELEMENTS(LIMITS) && result->ratio.mid >= LIMITS[shade])
        shade++;
    return shade + 1;
}

static short_text cell_text(const run_result *result) {
    static const char *const UNTIMED[] = {
        [STATUS_NOT_RUN] = "…",        [STATUS_OK] = "ok",           [STATUS_UNSUPPORTED] = "",
        [STATUS_OVER_BUDGET] = "over", [STATUS_TOO_LARGE] = "large", [STATUS_TIMEOUT] = "hung",
        [STATUS_WRONG] = "wrong",      [STATUS_CRASHED] = "crash"};
    _Static_assert(G_N_ELEMENTS(UNTIMED) == STATUS_COUNT, "each status needs its word");
    short_text out = words_number(result->ratio.mid);
    if (isnan(result->ratio.mid))
        g_strlcpy(out.text, UNTIMED[result->status], sizeof out.text);
    return out;
}

/* Sets one name of an array, and returns the wider of it and `widest`. */
static double write_name(plot *map, const char *array, size_t number, const char *name,
                         double widest) {
    g_autofree char *brief = words_shorten(name, NAME_LETTERS);
    plot_text(map, array, number, brief);
    return fmax(widest, plot_text_width(brief, FONT_SIZE));
}

plot *heat_map(GPtrArray *all, const view *shown, uint64_t size) {
    g_autoptr(GArray) columns = view_all_strategies(shown);
    size_t rows = 0, case_index = 0;
    for (size_t i = 0; i < shown->series_count; i++)
        rows += series_find_size(&shown->series[i], size, &case_index);
    if (rows < 2 || columns->len == 0)
        return NULL;
    g_autofree char *suffix = g_ascii_strdown(size_text(size).text, -1);
    g_autofree char *name = g_strconcat("heat-", suffix, NULL);
    plot *map = plot_add(all, name, "heat");
    map->caption = words_printf("Time over that of the fastest, with %s record%s",
                                words_size(size).text, words_plural(size));
    plot_text(map, "TITLE", 0, map->caption);
    plot_array(map, "COLUMN", columns->len);
    plot_array(map, "ROW", rows);
    double widest_column = 0, widest_row = 0;
    bool has_weaker = false;
    for (guint column = 0; column < columns->len; column++) {
        size_t strategy = strategies_at(columns, column);
        widest_column =
            write_name(map, "COLUMN", column + 1, shown->labels[strategy], widest_column);
        has_weaker |= contender_is_weaker(view_strategy(shown, strategy));
    }
    g_string_append(map->data, "# column row shade text\n");
    for (size_t i = 0, row = 0; i < shown->series_count; i++) {
        const case_series *series = &shown->series[i];
        if (!series_find_size(series, size, &case_index))
            continue;
        widest_row = write_name(map, "ROW", ++row, series->title, widest_row);
        for (guint column = 0; column < columns->len; column++) {
            const run_result *result =
                series_result(series, case_index, strategies_at(columns, column));
            g_string_append_printf(map->data, "%u %zu %u \"%s\"\n", column + 1, row,
                                   heat_shade(result), cell_text(result).text);
        }
    }
    double left = ceil(widest_row) + 20, slant = ceil(widest_column * G_SQRT2 / 2);
    map->width = fmax(LEAST_WIDTH, left + CELL_WIDTH * columns->len + slant);
    map->height = 50 + slant + CELL_HEIGHT * (double)rows + 52;
    plot_number(map, "HAS_WEAKER", 0, has_weaker);
    plot_number(map, "LEFT", 0, left);
    plot_number(map, "RIGHT", 0, map->width - left - CELL_WIDTH * columns->len);
    plot_number(map, "TOP", 0, 50 + slant);
    return map;
}
