/* What is known about a strategy without running it. */
#ifndef LISTBENCH_STRATEGY_H
#define LISTBENCH_STRATEGY_H

#include <stdint.h>

#include "base/error.h"
#include "catalog/groups.h"

typedef struct {
    char *name;     /* its label, or else its file's name */
    char *about;    /* may be empty */
    char *header;   /* an absolute path; in a stored run, NULL unless it was added */
    char *addition; /* "[LABEL=]FILE" as the user gave it; NULL if built in, or in a stored run */
    char *hash;     /* of its build; set only in a run */
    unsigned groups;
    unsigned traits;
    uint64_t max_records; /* 0 for no limit */
    bool peer;
    bool added;
} strategy;

/* Why it cannot do work that needs `groups` and holds `size` records, or NULL if it can. The text
 * reads on from its name ("does not offer ordered"), and the caller frees it. */
char *strategy_obstacle(const strategy *it, unsigned groups, uint64_t size);

static inline bool strategy_counts(const strategy *it) {
    return it->traits & (LIST_COUNTS_COMPARISONS | LIST_COUNTS_MOVES);
}

void strategy_free(void *it);

#endif
