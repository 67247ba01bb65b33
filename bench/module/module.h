/* A module is one strategy compiled at one record size, as a shared object. This is all that the
 * rest of the suite sees of it. Modules are built with the program, so this may change freely. */
#ifndef LISTBENCH_MODULE_H
#define LISTBENCH_MODULE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define MODULE_SYMBOL "listbench_module"

/* Records cross as untyped pointers to `record_bytes` bytes: key, id, payload. */
typedef void (*module_visitor)(const void *record, void *context);

/* Room for a record of any size that the suite builds. */
typedef struct {
    double key;
    uint64_t id;
    unsigned char payload[240];
} module_record;

/* The functions of impl/list.h. Those that the strategy does not offer are NULL. */
typedef struct {
    void *(*create)(void);
    void *(*create_sharing)(void *other);
    void (*destroy)(void *list);
    size_t (*size)(void *list);
    bool (*front)(void *list, void *out);
    bool (*pop_front)(void *list, void *out);
    uint64_t (*push_back)(void *list, const void *record);
    uint64_t (*push_front)(void *list, const void *record);
    bool (*pop_back)(void *list, void *out);
    uint64_t (*insert)(void *list, const void *record);
    void (*cancel)(void *list, double key, uint64_t id, uint64_t handle);
    void (*visit)(void *list, module_visitor visitor, void *context);
    bool (*at)(void *list, size_t index, void *out);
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
} module_probe;

struct loop;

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
    module_probe *probe;                /* NULL unless instrumented */
    void (*prepare)(struct loop *loop); /* see loop.h; NULL in a module built for checking */
    void (*advance)(struct loop *loop, size_t steps);
} list_module;

#endif
