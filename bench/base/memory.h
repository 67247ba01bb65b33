/* How much memory this process may take. */
#ifndef LISTBENCH_MEMORY_H
#define LISTBENCH_MEMORY_H

#include <stdint.h>

/* The least that the machine, the process's control groups and its own limits have left, in
 * bytes. `root` is the folder that holds proc/ and sys/. */
uint64_t memory_at_hand(const char *root);

#endif
