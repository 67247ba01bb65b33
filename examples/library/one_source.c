/* Finds the pending events of one source, and cancels them or puts them off. A list must not change
 * while it is walked, so the walk only notes them. */
#include <inttypes.h>
#include <stdio.h>

#include "ladder.h"

enum { SOURCES = 3, EVENTS = 9 };

typedef struct {
    uint64_t source;
    size_t count;
    struct {
        list_record event;
        list_handle handle;
    } found[EVENTS];
} search;

static uint64_t source_of(const list_record *event) {
    return event->id % SOURCES;
}

static void note(const list_record *event, list_handle handle, void *context) {
    search *wanted = context;
    if (source_of(event) == wanted->source) {
        wanted->found[wanted->count].event = *event;
        wanted->found[wanted->count++].handle = handle;
    }
}

static void cancel_source(ladder_list *events, uint64_t source) {
    search wanted = {.source = source};
    ladder_each(events, note, &wanted);
    for (size_t i = 0; i < wanted.count; i++)
        ladder_cancel(events, wanted.found[i].event.key, wanted.found[i].event.id,
                      wanted.found[i].handle);
}

static bool put_off_source(ladder_list *events, uint64_t source, double delay) {
    search wanted = {.source = source};
    ladder_each(events, note, &wanted);
    for (size_t i = 0; i < wanted.count; i++) {
        const list_record *event = &wanted.found[i].event;
        if (ladder_reschedule(events, event->key, event->id, wanted.found[i].handle,
                              event->key + delay) == LIST_FAILED)
            return false;
    }
    return true;
}

int main(void) {
    ladder_list *events = ladder_create();
    if (!events)
        return 1;
    bool done = true;
    for (uint64_t id = 0; done && id < EVENTS; id++)
        done = ladder_insert(events, &(list_record){.key = (double)id, .id = id}) != LIST_FAILED;

    cancel_source(events, 1);
    done = done && put_off_source(events, 0, 10);

    for (list_record next; done && ladder_pop_front(events, &next);)
        printf("source %" PRIu64 " at %g\n", source_of(&next), next.key);
    ladder_destroy(events);
    return !done;
}
