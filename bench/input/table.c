#include "input/table.h"

#include <string.h>

#include "input/header.h"

excerpt excerpt_of(const char *utf8) {
    excerpt out = {""};
    char *end = out.text;
    for (int count = 0; *utf8 && count < 40; count++, utf8 = g_utf8_next_char(utf8)) {
        gunichar character = g_utf8_get_char(utf8);
        bool joiner = character == 0x200c || character == 0x200d; /* part of many a name */
        if (!g_unichar_isprint(character) && !joiner)
            character = g_unichar_isspace(character) ? ' ' : '?';
        end += g_unichar_to_utf8(character, end);
    }
    g_strlcpy(end, *utf8 ? "..." : "", 4);
    return out;
}

void table_complain(const table *in, GError **error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    (void)bad_input(error, "%s:%zu: %s", in->file->name, in->line, cause);
}

bool table_too_long(const table *in, GError **error) {
    return bad_input(error, "%s: more than the limit of 100 million %s; use a part of the file",
                     in->file->name, in->format->rows);
}

const char *table_cell(const table *in, size_t column) {
    return cells_at(in->row, in->places[column]);
}

/* A cell that belongs to no column is most often the second half of a number. */
static bool check_width(const table *in, GError **error) {
    if (in->row->count <= MAX(in->width, 1))
        return true;
    if (in->format->bare && in->width <= 1)
        return table_error(in, error,
                           "'%s' is ambiguous: write one number a line, with a decimal point and "
                           "no comma, or name a column %s",
                           excerpt_of(in->file->text).text, in->format->columns[0]);
    return table_error(
        in, error, "the row has %zu cells, but the header names %zu%s", in->row->count, in->width,
        in->separator == ',' ? "; a decimal comma needs semicolons between cells" : "");
}

/* Adds the current line to the row. */
static bool split_line(table *in, GError **error) {
    if (in->row->whole)
        in->line = in->file->number;
    if (!cells_feed(in->row, in->file->text, in->file->length))
        return table_error(in, error,
                           "a quote is out of place or not closed; put quotes round the whole "
                           "cell, and double those inside it");
    if (in->row->bytes > LINES_MAX_BYTES + 1)
        return table_error(in, error, "a quote is not closed within the limit of 64 KiB a row");
    return true;
}

static bool read_rows(table *in, void *context, GError **error) {
    size_t rows = 0, most = TABLE_MAX_ROWS + (in->format->marker != NULL);
    if (lines_exceed(in->file, TABLE_MAX_ROWS, in->format->marker))
        return table_too_long(in, error);
    GError *unreadable = NULL;
    /* Without a header, the current line is the first row. */
    for (bool more = in->width == 0 || lines_next(in->file, &unreadable); more;
         more = lines_next(in->file, &unreadable)) {
        if (!split_line(in, error))
            return false;
        if (!in->row->whole || in->row->count == 0)
            continue;
        if (++rows > most)
            return table_too_long(in, error);
        if (!check_width(in, error) || !in->format->take(in, context, error))
            return false;
    }
    if (unreadable) {
        g_propagate_error(error, unreadable);
        return false;
    }
    if (!in->row->whole)
        return table_error(in, error, "a quote is not closed");
    return rows > 0 || table_error(in, error, "there are no %s", in->format->rows);
}

/* Where every number with a point or a comma looks like 1,250, only the separator tells whether
 * that is a little over one or over a thousand. */
static bool check_decimal_sign(table *in, GError **error) {
    if (!in->decimal.sign || in->decimal.certain || in->separator == ',')
        return true;
    in->line = in->decimal.line;
    if (in->separator == '\t' && in->decimal.sign == ',')
        return table_error(in, error,
                           "the comma is ambiguous: it may mark decimals or thousands; write a "
                           "decimal point, and no thousands separator");
    if (in->separator == ';')
        g_printerr("listbench: %s:%zu: taking '%c' to mark decimals, not thousands\n",
                   in->file->name, in->line, in->decimal.sign);
    return true;
}

bool table_read(const char *path, const table_format *format, void *context, char **sha256,
                GError **error) {
    g_autoptr(lines) file = lines_open(path, error);
    table in = {.format = format, .file = file};
    if (!file || !header_find(&in, error))
        return false;
    g_autoptr(cells) row = cells_new(in.separator);
    in.row = row;
    if (!read_rows(&in, context, error) || !check_decimal_sign(&in, error))
        return false;
    if (sha256)
        *sha256 = lines_sha256(file);
    return true;
}
