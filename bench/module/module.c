/* Compiled once for each strategy and record size, as C or as C++: the table of its operations,
 * and the timed loops with those operations inlined. */
#include "bind.h"

#ifndef MODULE_CHECKED
#include "loops.h"
#define MODULE_LOOPS loops_prepare, loops_advance
#else
#define MODULE_LOOPS NULL, NULL
#endif

static void *module_create(void) {
    return ITS(create)();
}

static void module_destroy(void *list) {
    ITS(destroy)((module_list *)list);
}

static size_t module_size(void *list) {
    return ITS(size)((module_list *)list);
}

static bool module_front(void *list, void *out) {
    return ITS(front)((module_list *)list, (list_record *)out);
}

static bool module_pop_front(void *list, void *out) {
    return ITS(pop_front)((module_list *)list, (list_record *)out);
}

#if MODULE_TRAITS & LIST_SHARES_POOL
static void *module_create_sharing(void *other) {
    return ITS(create_sharing)((module_list *)other);
}
#else
#define module_create_sharing NULL
#endif

#if MODULE_OFFERS(LIST_QUEUE)
static uint64_t module_push_back(void *list, const void *record) {
    return ITS(push_back)((module_list *)list, (const list_record *)record);
}
#else
#define module_push_back NULL
#endif

#if MODULE_OFFERS(LIST_ENDS)
static uint64_t module_push_front(void *list, const void *record) {
    return ITS(push_front)((module_list *)list, (const list_record *)record);
}

static bool module_pop_back(void *list, void *out) {
    return ITS(pop_back)((module_list *)list, (list_record *)out);
}
#else
#define module_push_front NULL
#define module_pop_back NULL
#endif

#if MODULE_OFFERS(LIST_ORDERED)
static uint64_t module_insert(void *list, const void *record) {
    return ITS(insert)((module_list *)list, (const list_record *)record);
}
#else
#define module_insert NULL
#endif

#if MODULE_OFFERS(LIST_CANCEL)
static void module_cancel(void *list, double key, uint64_t id, uint64_t handle) {
    ITS(cancel)((module_list *)list, key, id, handle);
}
#else
#define module_cancel NULL
#endif

#if MODULE_OFFERS(LIST_WALK)
typedef struct {
    module_visitor visitor;
    void *context;
} module_relay;

static void module_relay_record(const list_record *record, void *context) {
    const module_relay *relay = (const module_relay *)context;
    relay->visitor(record, relay->context);
}

static void module_visit(void *list, module_visitor visitor, void *context) {
    module_relay relay = {visitor, context};
    ITS(visit)((module_list *)list, module_relay_record, &relay);
}

static bool module_at(void *list, size_t index, void *out) {
    return ITS(at)((module_list *)list, index, (list_record *)out);
}
#else
#define module_visit NULL
#define module_at NULL
#endif

#if MODULE_TRAITS & LIST_SHOWS_ROWS
static void module_layout(void *list, void *out) {
    *(list_layout *)out = ITS(layout)((module_list *)list);
}

static void module_row(void *list, size_t row, void *out) {
    *(list_row *)out = ITS(row)((module_list *)list, row);
}
#else
#define module_layout NULL
#define module_row NULL
#endif

#ifndef MODULE_PEER
#define MODULE_PEER false
#endif

#ifdef __OPTIMIZE__
#define MODULE_OPTIMISED true
#else
#define MODULE_OPTIMISED false
#endif

#ifndef __has_feature
#define __has_feature(feature) 0
#endif
#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)
#define MODULE_SANITIZED true
#else
#define MODULE_SANITIZED false
#endif

#ifdef __cplusplus
#define MODULE_EXPORT extern "C" __attribute__((visibility("default")))
#else
#define MODULE_EXPORT __attribute__((visibility("default")))
#endif

MODULE_EXPORT const list_module listbench_module = {
    MODULE_QUOTE(ITS(ABOUT)),
    ITS(GROUPS),
    MODULE_TRAITS,
    MODULE_MAX_RECORDS,
    LIST_RECORD_BYTES,
    MODULE_PEER,
    MODULE_OPTIMISED,
    MODULE_SANITIZED,
    {module_create, module_create_sharing, module_destroy, module_size, module_front,
     module_pop_front, module_push_back, module_push_front, module_pop_back, module_insert,
     module_cancel, module_visit, module_at, module_layout, module_row},
    MODULE_PROBE,
    MODULE_LOOPS,
};
