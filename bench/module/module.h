/* A module is one strategy compiled at one record size, as a shared object. This is all that the
 * rest of the suite sees of it. Modules are built with the program, so this may change freely. */
#ifndef LISTBENCH_MODULE_H
#define LISTBENCH_MODULE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "operations.h"

#define MODULE_SYMBOL "listbench_module"
#define MODULE_MAX_RECORD_BYTES 4096

/* Records cross as untyped pointers to `record_bytes` bytes: key, id, payload. */
typedef void (*module_visitor)(const void *record, void *context);
typedef void (*module_each_visitor)(const void *record, uint64_t handle, void *context);

/* Room for a record of any size that the suite builds. Copy only the bytes that are in use. */
typedef struct {
    double key;
    uint64_t id;
    unsigned char payload[MODULE_MAX_RECORD_BYTES - 16];
} module_record;

/* The forms of operations.h. */
typedef uint64_t module_add_form(void *list, const void *record);
typedef bool module_get_form(void *list, void *out);
typedef void module_cancel_form(void *list, double key, uint64_t id, uint64_t handle);
typedef void module_visit_form(void *list, module_visitor visitor, void *context);
typedef bool module_at_form(void *list, size_t index, void *out);
typedef bool module_try_cancel_form(void *list, double key, uint64_t id, uint64_t handle);
typedef uint64_t module_reschedule_form(void *list, double key, uint64_t id, uint64_t handle,
                                        double new_key);
typedef void module_each_form(void *list, module_each_visitor visitor, void *context);
typedef bool module_transfer_form(void *from, void *to);
typedef bool module_reserve_form(void *list, size_t records);
typedef void *module_create_form(void);
typedef void module_destroy_form(void *list);

// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares a member
#define MODULE_MEMBER(CONSTANT, function, group, effect, form) module_##form##_form *function;

/* The functions of impl/list.h, by their names. Those that the strategy does not offer are NULL. */
typedef struct {
    ALL_OPERATIONS(MODULE_MEMBER)
    size_t (*size)(void *list);
    void *(*create_sharing)(void *other);
    void (*layout)(void *list, void *out);          /* out is a list_layout */
    void (*row)(void *list, size_t row, void *out); /* out is a list_row */
} module_ops;

/* In an instrumented module, list.h's helpers count here and allocate through here. */
typedef struct {
    uint64_t comparisons;
    uint64_t moves;
    void *(*allocate)(size_t bytes); /* malloc, realloc and free, until replaced */
    void *(*reallocate)(void *block, size_t bytes);
    void (*release)(void *block);
} module_hooks;

struct module_loops;

typedef struct {
    const char *about; /* NAME_ABOUT as a quoted literal; if not quoted, there is none */
    unsigned groups;
    unsigned traits;
    uint64_t max_records; /* 0 for no limit */
    unsigned record_bytes;
    bool peer;
    bool optimised;
    bool sanitized;
    module_ops ops;
    module_hooks *hooks;              /* NULL unless instrumented */
    const struct module_loops *loops; /* see loop.h; NULL in a module built for checking */
} list_module;

#endif
