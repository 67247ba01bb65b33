#include "input/table_reader.h"

#include <string.h>

#include "base/memory.h"
#include "input/header.h"

/* A cell that belongs to no column is most often the second half of a number. Where spaces part the
 * cells, an empty one cannot be seen, and those after it would move into the wrong columns. */
static bool check_width(const table *in, GError **error) {
    const size_t count = in->row->count;
    if (count == in->width || (count < in->width && (in->separator != ' ' || in->format->ragged)))
        return true;
    if (in->width == 1 && in->separator == ',')
        return table_error(in, error,
                           "'%s' is ambiguous: write one number a line, with a decimal point and "
                           "no comma, or choose a column by its position, as in --columns delay=2",
                           excerpt_of(in->file->text).text);
    const char *remedy =
        in->separator == ',' ? "; a decimal comma needs semicolons between cells"
        : in->separator == ' '
            ? "; where spaces part the cells, put quotes round one that is empty or has a space"
            : "";
    return table_error(in, error, "the row has %zu cell%s, but %s %zu%s", count,
                       count == 1 ? "" : "s", in->header ? "the header names" : "the first row has",
                       in->width, remedy);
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

/* "# 1,0,2" is a row if the first column holds names. */
static bool is_comment(const table *in) {
    const char *line = in->file->text;
    return line_is_comment(line) && line[strspn(line, " \t")] != in->separator &&
           (in->separator == ' ' || !strchr(line, in->separator) || table_needs_place(in, 0));
}

static bool take_row(table *in, size_t number, void *context, GError **error) {
    if (number > TABLE_MAX_ROWS + (size_t)(in->format->marker != NULL))
        return table_too_long(in, error);
    if (number == 1)
        header_allow_row_names(in);
    if (check_width(in, error) && in->format->take(in, context, error))
        return true;
    if (in->format->explain && number > 1)
        in->format->explain(in, error);
    return false;
}

static bool read_rows(table *in, void *context, GError **error) {
    if (lines_exceed(in->file, TABLE_MAX_ROWS, in->format->marker))
        return table_too_long(in, error);
    size_t rows = 0, comments = 0, first_comment = 0;
    GError *unreadable = NULL;
    while (lines_next(in->file, &unreadable)) {
        const bool may_be_remark = in->row->whole && !g_ascii_isalnum(*in->file->text);
        if (may_be_remark && line_is_rule(in->file->text))
            continue;
        if (may_be_remark && is_comment(in)) {
            first_comment = comments++ ? first_comment : in->file->number;
            continue;
        }
        if (!split_line(in, error) ||
            (in->row->whole && in->row->count > 0 && !take_row(in, ++rows, context, error)))
            return false;
    }
    if (unreadable) {
        g_propagate_error(error, unreadable);
        return false;
    }
    if (!in->row->whole)
        return table_error(in, error, "a quote is not closed");
    if (comments)
        table_note(in, first_comment, "ignoring %zu line%s of comment", comments,
                   comments > 1 ? "s" : "");
    return rows > 0 || table_error(in, error, "there are no %s", in->format->rows);
}

/* Where every number with a point or a comma looks like 1,250, only the separator tells whether
 * that is a little over one or over a thousand. */
static bool check_decimal_sign(table *in, GError **error) {
    if (!in->decimal.sign || in->decimal.certain || in->separator == ',')
        return true;
    in->line = in->decimal.line;
    if (in->separator == ';')
        table_note(in, in->line, "taking '%c' to mark decimals, not thousands", in->decimal.sign);
    return in->separator == ';' || in->decimal.sign == '.' ||
           table_error(in, error,
                       "the comma is ambiguous: it may mark decimals or thousands; write a "
                       "decimal point, and no thousands separator");
}

static unsigned needed_roles(const table_format *format, const column_choices *choices) {
    const unsigned duration = format->needed & (ROLE(COLUMN_DELAY) | ROLE(COLUMN_SERVICE));
    if (duration && (choices->sources[COLUMN_START] || choices->sources[COLUMN_END]))
        return (format->needed & ~duration) | ROLE(COLUMN_START) | ROLE(COLUMN_END);
    return format->needed;
}

/* Other columns of one file are another input, so they must have another hash. */
static char *hash_of(const table *in) {
    const column_choices *choices = in->choices;
    g_autoptr(GString) chosen = g_string_new("");
    for (column_role role = 0; role < COLUMN_ROLES; role++)
        if ((in->needed | in->format->optional) & ROLE(role) && choices->sources[role])
            g_string_append_printf(chosen, "%s=%zu+%zu,", COLUMN_NAMES[role],
                                   in->date_places[role] + 1, in->places[role] + 1);
    if (in->format->optional & ROLE(COLUMN_DATE) && (choices->unit || choices->dates))
        g_string_append_printf(chosen, "%u,%u", choices->unit, choices->dates);
    return lines_sha256(in->file, chosen->str);
}

bool table_read(const char *path, const table_format *format, const column_choices *choices,
                void *context, char **sha256, GError **error) {
    static const column_choices NO_CHOICES;
    g_autoptr(lines) file = lines_open(path, error);
    if (!file)
        return false;
    memory_blame_file(file->name);
    table in = {
        .path = path, .format = format, .choices = choices ? choices : &NO_CHOICES, .file = file};
    in.needed = needed_roles(format, in.choices);
    bool read = header_find(&in, error);
    if (read) {
        in.row = cells_new(in.separator);
        read = read_rows(&in, context, error) && check_decimal_sign(&in, error);
    }
    if (read)
        header_note_unused(&in);
    read = read && (!format->finish || format->finish(&in, context, error));
    if (read && sha256)
        *sha256 = hash_of(&in);
    g_clear_pointer(&in.row, cells_free);
    g_clear_pointer(&in.header, cells_free);
    return read;
}
