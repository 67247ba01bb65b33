/* Text as a terminal shows it. */
#ifndef LISTBENCH_TEXT_H
#define LISTBENCH_TEXT_H

#include <glib.h>

/* How many columns it takes. */
static inline size_t width_of(const char *utf8) {
    size_t width = 0;
    for (; *utf8; utf8 = g_utf8_next_char(utf8)) {
        gunichar letter = g_utf8_get_char(utf8);
        width += g_unichar_iszerowidth(letter) ? 0 : g_unichar_iswide(letter) ? 2 : 1;
    }
    return width;
}

#endif
