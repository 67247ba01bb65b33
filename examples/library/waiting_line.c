/* A first-in, first-out line in C. The key is the time of arrival, and the payload a name. */
#include <stdio.h>

#define LIST_RECORD_BYTES 32 /* 16 bytes of payload */
#include "ring.h"

int main(void) {
    const list_record arrivals[] = {{0.5, 1, "first"}, {1.25, 2, "second"}, {4.0, 3, "third"}};
    ring_list *line = ring_create();
    if (!line)
        return 1;

    bool room = true;
    for (size_t i = 0; room && i < sizeof arrivals / sizeof *arrivals; i++)
        room = ring_push_back(line, &arrivals[i]) != LIST_FAILED;

    list_record customer;
    while (ring_pop_front(line, &customer))
        printf("%s came at %g\n", (const char *)customer.payload, customer.key);

    ring_destroy(line);
    return room ? 0 : 1;
}
