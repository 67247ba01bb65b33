/* Binds a module to its strategy: the one place where names are pasted together.
 *
 * The build defines MODULE_PREFIX (ring), MODULE_HEADER ("ring.h") and LIST_RECORD_BYTES, and may
 * define MODULE_PEER, MODULE_INSTRUMENTED and MODULE_CHECKED. */
#ifndef LISTBENCH_BIND_H
#define LISTBENCH_BIND_H

#include <stdlib.h>

#include "module.h"

#ifdef MODULE_INSTRUMENTED
static module_probe module_the_probe = {0, 0, malloc, realloc, free};
#define MODULE_PROBE (&module_the_probe)
#define LIST_MALLOC(bytes) module_the_probe.allocate(bytes)
#define LIST_REALLOC(block, bytes) module_the_probe.reallocate(block, bytes)
#define LIST_FREE(block) module_the_probe.release(block)
#define LIST_ON_COMPARE(count) (module_the_probe.comparisons += (count))
#define LIST_ON_MOVE(count) (module_the_probe.moves += (count))
#else
#define MODULE_PROBE NULL
#endif

#include MODULE_HEADER

#include "list.h"

#define MODULE_PASTE_(prefix, name) prefix##name
#define MODULE_PASTE(prefix, name) MODULE_PASTE_(prefix, name)
#define MODULE_QUOTE_(...) #__VA_ARGS__
#define MODULE_QUOTE(...) MODULE_QUOTE_(__VA_ARGS__)

/* ITS(push_back) is the strategy's push_back. */
#define ITS(name) MODULE_PASTE(MODULE_PREFIX, _##name)

typedef ITS(list) module_list;

/* In #if, a macro that the strategy leaves out counts as 0. */
#define MODULE_OFFERS(groups) ((ITS(GROUPS) & (groups)) == (groups))

#if ITS(TRAITS)
#define MODULE_TRAITS ITS(TRAITS)
#else
#define MODULE_TRAITS 0u
#endif

#if ITS(MAX_RECORDS)
#define MODULE_MAX_RECORDS ITS(MAX_RECORDS)
#else
#define MODULE_MAX_RECORDS 0u
#endif

#if !(ITS(GROUPS) & (LIST_QUEUE | LIST_ENDS | LIST_ORDERED))
#error "NAME_GROUPS must be a macro that offers a way to add a record, such as LIST_QUEUE"
#endif

#endif
