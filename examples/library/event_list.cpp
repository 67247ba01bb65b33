// An event list in C++. Events leave by time, ties in the order they came, and one is cancelled.
#include <cinttypes>
#include <cstdio>
#include <memory>

#include "ladder.h"

int main() {
    std::unique_ptr<ladder_list, void (*)(ladder_list *)> events(ladder_create(), ladder_destroy);
    if (!events)
        return 1;

    const list_record planned[] = {{12.0, 3}, {10.0, 2}, {12.0, 1}};
    for (const list_record &event : planned)
        if (ladder_insert(events.get(), &event) == LIST_FAILED)
            return 1;

    const list_record timeout{11.0, 4};
    const list_handle handle = ladder_insert(events.get(), &timeout);
    if (handle == LIST_FAILED)
        return 1;
    ladder_cancel(events.get(), timeout.key, timeout.id, handle);

    for (list_record next{}; ladder_pop_front(events.get(), &next);)
        std::printf("event %" PRIu64 " at %g\n", next.id, next.key);
}
