#include "catalog/strategy.h"

#include <inttypes.h>

char *strategy_obstacle(const strategy *it, unsigned groups, uint64_t size) {
    if (groups & ~it->groups) {
        g_autofree char *missing = flags_text(GROUP_NAMES, groups & ~it->groups);
        return g_strdup_printf("does not offer %s", missing);
    }
    if (it->max_records && size > it->max_records)
        return g_strdup_printf("holds at most %" PRIu64 " records", it->max_records);
    return NULL;
}

void strategy_free(void *it) {
    strategy *gone = it;
    g_free(gone->name);
    g_free(gone->about);
    g_free(gone->header);
    g_free(gone->addition);
    g_free(gone->hash);
    g_free(gone);
}
