/* Errors. A GError's code is the exit status that it leads to. */
#ifndef LISTBENCH_ERROR_H
#define LISTBENCH_ERROR_H

#include <glib.h>
#include <stdbool.h>

enum { EXIT_FAILED = 1, EXIT_BAD_INPUT = 2 };

#define LISTBENCH_ERROR g_quark_from_static_string("listbench")

/* Each sets `error` and is false, so that a caller can return it. */
#define bad_input(error, ...)                                                                      \
    (g_set_error(error, LISTBENCH_ERROR, EXIT_BAD_INPUT, __VA_ARGS__), false)
#define failed(error, ...) (g_set_error(error, LISTBENCH_ERROR, EXIT_FAILED, __VA_ARGS__), false)

#endif
