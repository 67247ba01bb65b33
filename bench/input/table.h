/* The one way in which users' files are read: as a table with named columns.
 * docs/inputs.md says what is accepted. */
#ifndef LISTBENCH_TABLE_H
#define LISTBENCH_TABLE_H

#include "input/cells.h"
#include "input/lines.h"

enum { TABLE_MAX_COLUMNS = 3, TABLE_MAX_ROWS = 100000000 };

typedef struct table table;

typedef struct {
    const char *columns[TABLE_MAX_COLUMNS + 1]; /* ended by NULL */
    size_t needed;                              /* how many of the first ones must be there */
    const char *rows;                           /* what they are, in the plural */
    const char *marker; /* of one row that the limit does not count; may be NULL */
    bool bare;          /* one column of numbers needs no header */
    /* Takes each row that is not blank. */
    bool (*take)(table *in, void *context, GError **error);
} table_format;

struct table {
    const table_format *format;
    lines *file;
    cells *row;
    size_t line; /* where the row begins */
    char separator;
    size_t places[TABLE_MAX_COLUMNS]; /* of the format's columns in a row */
    size_t width;                     /* of the header; 0 if there is none */
    struct {
        char sign;    /* '.' or ',', once a number has had one */
        size_t line;  /* of that number */
        bool certain; /* it cannot be a thousands separator */
    } decimal;
};

/* Reads a file of at least one row. `path` may be "-". Says on standard error what it passed
 * over. `sha256` may be NULL; the caller frees what it receives. */
bool table_read(const char *path, const table_format *format, void *context, char **sha256,
                GError **error);

/* The row's cell in one of the format's columns. Empty if it is missing. */
const char *table_cell(const table *in, size_t column);

/* Sets an error that begins with the file and the row's line. */
void table_complain(const table *in, GError **error, const char *format, ...) G_GNUC_PRINTF(3, 4);
#define table_error(in, error, ...) (table_complain(in, error, __VA_ARGS__), false)

/* Refuses the row for being past TABLE_MAX_ROWS, and is false. */
bool table_too_long(const table *in, GError **error);

/* A user's text as a message or a log shows it: short, on one line, with no control characters. */
typedef struct {
    char text[168];
} excerpt;
excerpt excerpt_of(const char *utf8);

#endif
