#include "workload/workload.h"

#include <string.h>

#include "list.h"

enum { LEAST_STEPS = 2048, LEAST_WARM_UP = 1024, LONG_SPAN = 16, LEAST_PROGRAM_STEPS = 200000 };

#define HOLD(suffix, what, ...)                                                                    \
    {                                                                                              \
        "hold-" suffix, "Pop the earliest event and schedule one later; " what, LIST_ORDERED,      \
            LOOP_HOLD, .warm_up = 1, __VA_ARGS__                                                   \
    }

const workload WORKLOADS[] = {
    {"fifo", "A steady queue: pop the front, push the back", LIST_QUEUE, LOOP_FIFO, .cycle = 1,
     .warm_up = 1},
    {"fifo-burst", "A queue that swings between empty and n, in unpredictable bursts", LIST_QUEUE,
     LOOP_BURST, .cycle = 2, .warm_up = 2},
    {"fifo-aged", "A steady queue after long use has scattered its memory", LIST_QUEUE, LOOP_FIFO,
     .cycle = 1, .warm_up = 1, .aged = true},
    {"fill-drain", "Create, push n, pop n, destroy: growth included", LIST_QUEUE, LOOP_FILL_DRAIN,
     .cycle = 1, .warm_up = 2},
    {"lifo", "A stack that swings between empty and n, unpredictably", LIST_QUEUE | LIST_ENDS,
     LOOP_LIFO, .cycle = 2, .warm_up = 2},
    {"many-queues", "Up to 64 queues share n records, and a crowd moves from one to the next",
     LIST_QUEUE, LOOP_QUEUES, .cycle = 1, .warm_up = 32},
    {"scan", "Visit every record of an aged list, in order", LIST_QUEUE | LIST_WALK, LOOP_SCAN,
     .cycle = 1, .warm_up = 1, .aged = true},
    {"index", "Read random positions of an aged list", LIST_QUEUE | LIST_WALK, LOOP_INDEX,
     .aged = true},
    {"ordered-insert", "Insert n random keys, then pop them all", LIST_ORDERED, LOOP_UP_DOWN,
     .cycle = 1, .warm_up = 1},
    HOLD("exponential", "exponential delays", .cycle = 2, .delays = &EXPONENTIAL),
    HOLD("uniform", "delays uniform from 0 to 2", .cycle = 2, .delays = &UNIFORM),
    HOLD("biased", "delays uniform from 0.9 to 1.1", .cycle = 2, .delays = &BIASED),
    HOLD("bimodal", "nine short delays to one long", .cycle = 2, .delays = &BIMODAL),
    HOLD("triangular", "longer delays are likelier", .cycle = 2, .delays = &TRIANGULAR),
    HOLD("ties", "whole delays from 0 to 9, so most keys tie", .cycle = 2, .delays = &TIES),
    HOLD("pareto", "delays with a heavy tail", .cycle = 2, .delays = &PARETO),
    HOLD("shifting", "the scale of the delays jumps a thousandfold every 2n steps", .cycle = 4,
         .delays = &EXPONENTIAL, .shifting = true),
    {"timers", "Nine of ten events are cancelled and set again before they fire",
     LIST_ORDERED | LIST_CANCEL, LOOP_TIMERS, .cycle = 2, .warm_up = 1, .delays = &EXPONENTIAL},
    {"program-bank", "A whole bank simulation, whose waiting line holds n", LIST_QUEUE, .cycle = 4,
     .program = program_bank},
    {"program-trucks", "A whole dump-truck simulation, whose event list holds n", LIST_ORDERED,
     .cycle = 4, .program = program_trucks},
    HOLD("delays", "delays drawn from your file (--delays)", .cycle = 2, .source = SOURCE_DELAYS),
    {"trace", "Your own operations (--trace)", 0, LOOP_TRACE, .source = SOURCE_TRACE},
};

const size_t WORKLOAD_COUNT = G_N_ELEMENTS(WORKLOADS);

const workload *workload_find(const char *name, GError **error) {
    for (size_t i = 0; i < WORKLOAD_COUNT; i++)
        if (strcmp(WORKLOADS[i].name, name) == 0)
            return &WORKLOADS[i];
    g_autoptr(GString) valid = g_string_new("");
    for (size_t i = 0; i < WORKLOAD_COUNT; i++)
        g_string_append_printf(valid, "%s%s", i ? ", " : "", WORKLOADS[i].name);
    (void)bad_input(error, "unknown workload '%s'; the workloads are %s", name, valid->str);
    return NULL;
}

/* The least multiple of `part` that reaches `least`. A part of 0 stands for 1. */
static size_t whole_parts(size_t part, size_t least) {
    return part ? (least + part - 1) / part * part : least;
}

size_t workload_unit(const workload *it, size_t n) {
    return whole_parts(it->cycle * n, it->program ? LEAST_PROGRAM_STEPS : LEAST_STEPS);
}

size_t workload_long_span(const workload *it, size_t n) {
    bool events = it->kind == LOOP_HOLD || it->kind == LOOP_TIMERS;
    return whole_parts(workload_unit(it, n), events ? LONG_SPAN * n : 1);
}

size_t workload_warm_up(const workload *it, size_t n) {
    if (it->program || it->source == SOURCE_TRACE)
        return 0;
    return whole_parts(it->warm_up * n, LEAST_WARM_UP);
}
