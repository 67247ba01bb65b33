/* The tables that show a series. Each has a row for each of the given strategies. */
#ifndef LISTBENCH_SERIES_TABLES_H
#define LISTBENCH_SERIES_TABLES_H

#include "report/quantity.h"
#include "report/table.h"

/* One quantity, with a column for each size. Ratios to the fastest come with their intervals. */
table *table_of_quantity(const case_series *series, const GArray *strategies, quantity what);

/* For a series of one size: a column each for time, ratio, interval, memory and latency. */
table *table_of_one_size(const case_series *series, const GArray *strategies);

/* Adds the harness's own cost to a table of times, if it was measured. */
void table_add_empty_loop(table *times, const case_series *series);

#endif
