/* Finds a table's header: the first line that names the needed columns. */
#ifndef LISTBENCH_HEADER_H
#define LISTBENCH_HEADER_H

#include "input/table.h"

/* Reads up to the header, or to the first number of a bare table. Sets the table's separator,
 * places and width. */
bool header_find(table *in, GError **error);

#endif
