/* Holds with many ties, for cli/library.sh to build with x87 arithmetic and with -ffast-math. The
 * keys are worked out next to the inserts, where they may have more digits than a double. */
#include <stdio.h>

#include "calendar.h"
#include "dary_heap.h"
#include "ladder.h"
#include "ring.h"
#include "timer_table.h"

static uint32_t below(uint64_t *state, uint32_t limit) {
    *state = *state * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(*state >> 33) % limit;
}

static double key_with_bits(uint64_t bits) {
    const volatile union {
        uint64_t bits;
        double key;
    } any = {bits};
    return any.key;
}

/* Defines NAME_slips, which counts the records that leave out of order. A few wait at infinity. */
#define DEFINE_HOLD(name)                                                                          \
    static size_t name##_slips(uint32_t size, uint32_t spread) {                                   \
        name##_list *list = name##_create();                                                       \
        uint64_t state = size, id = 0;                                                             \
        size_t slips = 0;                                                                          \
        list_record last = {-1, 0}, next = {0, 0};                                                 \
        for (; id < size; id++) {                                                                  \
            const list_record first = {                                                            \
                id % 8 ? 0.1 * below(&state, spread) : key_with_bits((uint64_t)0x7ff << 52), id};  \
            name##_insert(list, &first);                                                           \
        }                                                                                          \
        for (; name##_pop_front(list, &next); last = next) {                                       \
            const int64_t was = list_rank(last.key), is = list_rank(next.key);                     \
            slips += is < was || (is == was && next.id < last.id);                                 \
            const list_record later = {next.key + 0.1 * below(&state, spread), id};                \
            if (id++ < 20000)                                                                      \
                name##_insert(list, &later);                                                       \
        }                                                                                          \
        name##_destroy(list);                                                                      \
        if (slips > 0)                                                                             \
            printf(#name ": %zu slips among %u records\n", slips, (unsigned)size);                 \
        return slips;                                                                              \
    }

DEFINE_HOLD(calendar)
DEFINE_HOLD(dary_heap)
DEFINE_HOLD(ladder)
DEFINE_HOLD(ring)
DEFINE_HOLD(timer_table)

int main(void) {
    size_t slips = 0;
    for (uint32_t size = 10; size <= 2560; size *= 4)
        for (uint32_t spread = 10; spread <= 1000; spread *= 10)
            slips += calendar_slips(size, spread) + dary_heap_slips(size, spread) +
                     ladder_slips(size, spread) + ring_slips(size, spread) +
                     timer_table_slips(size, spread);
    return slips > 0;
}
