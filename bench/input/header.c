#include "input/header.h"

#include <stdint.h>
#include <string.h>

enum { MAX_TITLE_LINES = 100, MAX_NAMED = 10 };

#define NOWHERE SIZE_MAX

/* What has been seen above the header. */
typedef struct {
    size_t lines; /* that are not blank */
    size_t first_line;
    excerpt first;
    size_t best_score; /* the most needed columns that one line has named */
    size_t best_line;
    const char *best_lacks;
} preamble;

/* The format's column that `name` names. */
static size_t column_named(const table_format *format, const char *name) {
    for (size_t column = 0; format->columns[column]; column++)
        if (g_ascii_strcasecmp(name, format->columns[column]) == 0)
            return column;
    return NOWHERE;
}

/* Places the columns as `row` names them. True if all that are needed are there. */
static bool place_columns(table *in, const cells *row, preamble *above) {
    for (size_t column = 0; column < TABLE_MAX_COLUMNS; column++)
        in->places[column] = NOWHERE;
    for (size_t place = 0; place < row->count; place++) {
        size_t column = column_named(in->format, cells_at(row, place));
        if (column != NOWHERE)
            in->places[column] = place;
    }
    size_t score = 0;
    const char *lacks = NULL;
    for (size_t column = 0; column < in->format->needed; column++) {
        if (in->places[column] != NOWHERE)
            score++;
        else if (!lacks)
            lacks = in->format->columns[column];
    }
    if (score > above->best_score) {
        above->best_score = score;
        above->best_line = in->line;
        above->best_lacks = lacks;
    }
    return !lacks;
}

/* Refuses a column that is named twice, and names those that are not used. */
static bool review_columns(const table *in, const cells *row, GError **error) {
    g_autoptr(GString) names = g_string_new("");
    size_t ignored = 0;
    for (size_t place = 0; place < row->count; place++) {
        const char *name = cells_at(row, place);
        size_t column = column_named(in->format, name);
        if (column != NOWHERE && in->places[column] != place)
            return table_error(in, error, "two columns are named %s", in->format->columns[column]);
        if (column != NOWHERE || ++ignored > MAX_NAMED)
            continue;
        g_string_append(names, ignored > 1 ? ", " : "");
        if (*name)
            g_string_append_printf(names, "'%s'", excerpt_of(name).text);
        else
            g_string_append_printf(names, "%zu (unnamed)", place + 1);
    }
    if (ignored > MAX_NAMED)
        g_string_append_printf(names, " and %zu more", ignored - MAX_NAMED);
    if (ignored)
        g_printerr("listbench: %s:%zu: ignoring column%s %s\n", in->file->name, in->line,
                   ignored > 1 ? "s" : "", names->str);
    return true;
}

/* The current line's cells if it is the header, under any separator. */
static cells *try_header(table *in, preamble *above) {
    for (const char *separator = ",;\t"; *separator; separator++) {
        g_autoptr(cells) row = cells_new(*separator);
        if (cells_feed(row, in->file->text, in->file->length) && row->whole &&
            place_columns(in, row, above)) {
            in->separator = *separator;
            in->width = row->count;
            return g_steal_pointer(&row);
        }
    }
    return NULL;
}

/* Generous, so that a bad first value is refused and not taken for a title. */
static bool starts_like_number(const char *line) {
    static GRegex *pattern;
    if (!pattern)
        pattern = g_regex_new("^[^\\p{L}#]*(\\d|(nan|inf|infinity|n/?a|null)\\W*$" /* 5, NaN */
                              "|#(n/a|[a-z/0]+[!?])\\W*$)", /* a spreadsheet's #DIV/0! */
                              G_REGEX_CASELESS, 0, NULL);
    return g_regex_match(pattern, line, 0, NULL);
}

static void name_title(const table *in, const preamble *above) {
    if (above->lines == 1)
        g_printerr("listbench: %s:%zu: ignoring the title '%s'\n", in->file->name,
                   above->first_line, above->first.text);
    else if (above->lines > 1)
        g_printerr("listbench: %s:%zu: ignoring a title of %zu lines, from '%s'\n", in->file->name,
                   above->first_line, above->lines, above->first.text);
}

static bool refuse(table *in, const preamble *above, GError **error) {
    const table_format *format = in->format;
    g_autoptr(GString) needed = g_string_new("");
    for (size_t column = 0; column < format->needed; column++)
        g_string_append_printf(needed, "%s%s", column ? "," : "", format->columns[column]);
    in->line = above->best_score ? above->best_line : MAX(above->first_line, 1);
    if (above->lines == 0)
        return table_error(in, error, "the file is empty: there are no %s", format->rows);
    if (above->best_score)
        return table_error(in, error, "the header has no column %s; it needs %s", above->best_lacks,
                           needed->str);
    if (format->bare)
        return table_error(in, error, "'%s' is not a number, and no %s follow it",
                           above->first.text, format->rows);
    return table_error(in, error,
                       "there is no header; one of the first %d lines must name the columns %s, "
                       "with commas, semicolons or tabs between them",
                       MAX_TITLE_LINES, needed->str);
}

bool header_find(table *in, GError **error) {
    preamble above = {0};
    GError *unreadable = NULL;
    while (above.lines < MAX_TITLE_LINES && lines_next(in->file, &unreadable)) {
        const char *line = in->file->text;
        in->line = in->file->number;
        if (strspn(line, " \t,;\"") == in->file->length)
            continue;
        g_autoptr(cells) header = try_header(in, &above);
        if (header) {
            name_title(in, &above);
            return review_columns(in, header, error);
        }
        if (in->format->bare && starts_like_number(line)) {
            name_title(in, &above);
            in->separator = ',';
            in->places[0] = 0;
            return true;
        }
        if (above.lines++ == 0) {
            above.first_line = in->line;
            above.first = excerpt_of(line);
        }
    }
    if (!unreadable)
        return refuse(in, &above, error);
    g_propagate_error(error, unreadable);
    return false;
}
