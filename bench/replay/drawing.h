/* A list's storage as textbooks draw it: rows, links, head, tail and available space. */
#ifndef LISTBENCH_DRAWING_H
#define LISTBENCH_DRAWING_H

#include "module/module.h"

enum { DRAWING_MAX_RECORDS = 1000 };

/* Prints a list of `size` records, whose strategy has LIST_SHOWS_ROWS. Returns false, and prints
 * nothing, if its rows do not form such a list. */
bool draw_storage(const module_ops *ops, void *list, size_t size);

#endif
