/* The one way in which users' files are read. docs/inputs.md says what is accepted. */
#ifndef LISTBENCH_TABLE_READER_H
#define LISTBENCH_TABLE_READER_H

#include "input/table.h"

/* Reads a file of at least one row, and says on standard error what it passed over. `path` may be
 * "-", and `choices` NULL. `sha256`, which may be NULL, receives a hash of the file's text and of
 * any choices that bear on it; the caller frees it. */
bool table_read(const char *path, const table_format *format, const column_choices *choices,
                void *context, char **sha256, GError **error);

#endif
