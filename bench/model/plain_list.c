#include "model/sim.h"
#include "ring.h"

static void *create(void) {
    return ring_create();
}

static void destroy(void *list) {
    ring_destroy(list);
}

static bool front(void *list, void *out) {
    return ring_front(list, out);
}

static bool pop_front(void *list, void *out) {
    return ring_pop_front(list, out);
}

static uint64_t push_back(void *list, const void *record) {
    return ring_push_back(list, record);
}

static uint64_t insert(void *list, const void *record) {
    return ring_insert(list, record);
}

const module_ops SIM_PLAIN_LIST = {.create = create,
                                   .destroy = destroy,
                                   .front = front,
                                   .pop_front = pop_front,
                                   .push_back = push_back,
                                   .insert = insert};
