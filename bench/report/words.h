/* Pieces of sentences. The caller frees what is returned. */
#ifndef LISTBENCH_WORDS_H
#define LISTBENCH_WORDS_H

#include "base/numbers.h"

/* One line of valid UTF-8 with no control characters. NULL gives "". */
char *words_clean(const char *text);

/* These format, and clean the result. */
char *words_printf(const char *format, ...) G_GNUC_PRINTF(1, 2);
char *words_vprintf(const char *format, va_list arguments) G_GNUC_PRINTF(1, 0);

/* "a", "a and b", "a, b and c", from an array of strings. */
char *words_list(const GPtrArray *items);

/* Appends a string to an array that does not own it, unless an equal one is there. */
void words_add_once(GPtrArray *items, const char *text);

/* "1.20 to 3.40", or one figure if both read the same. */
short_text words_range(double least, double most);

/* The same for ratios, of which a small one is a fraction: "1/812". Empty for NaN. */
short_text words_ratio(double ratio);
short_text words_ratio_range(double least, double most);

/* A share as "2.5%". */
short_text words_percent(double share);

/* "32 KiB", "7.8 GiB". */
char *words_bytes(uint64_t bytes);

static inline const char *words_plural(size_t count) {
    return count == 1 ? "" : "s";
}

#endif
