/* The progress line on standard error: redrawn on a terminal, and plain lines elsewhere. */
#ifndef LISTBENCH_PROGRESS_H
#define LISTBENCH_PROGRESS_H

#include <stdbool.h>

/* Whether it is time for another line. `stage` is a constant; a new one is always shown. */
bool progress_due(const char *stage);

void progress_show(const char *stage, const char *detail, double seconds_left);

/* Takes the line off a terminal, before anything else is printed. */
void progress_clear(void);

#endif
