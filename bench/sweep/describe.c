#include "sweep/describe.h"

#include "base/numbers.h"
#include "catalog/groups.h"

/* Below this, start-up costs and cold caches are a visible part of a sample. */
enum { FAIR_TRACE_OPERATIONS = 100000 };

char *describe_trace(const trace *script) {
    const size_t timed = script->count - script->untimed;
    GString *text = g_string_new("");
    g_string_printf(text, "%zu timed operations", timed);
    if (script->untimed)
        g_string_append_printf(text, ", after %zu that fill the list", script->untimed);
    const char *joint = ": ";
    for (size_t kind = 0; kind < TRACED_OPERATION_KINDS; kind++)
        if (script->mix[kind]) {
            g_string_append_printf(
                text, "%s%s%% %s", joint,
                number_text(100 * (double)script->mix[kind] / (double)timed).text,
                OPERATIONS[kind].name);
            joint = ", ";
        }
    g_string_append_printf(text, ". The peak length is %zu.", script->peak);
    if (script->mix[TRACE_RESCHEDULE])
        g_string_append(text, " A reschedule counts as two operations.");
    if (script->mix[TRACE_INSERT])
        g_string_append_printf(text, " %.1f%% of the inserts tie with a record that is held.",
                               100 * script->tie_share);
    if (script->file_ids)
        g_string_append(text, " Equal keys do not leave in the order they came, so any order of "
                              "them is taken to be right.");
    return g_string_free(text, FALSE);
}

char *describe_short_trace(const trace *script) {
    const size_t timed = script->count - script->untimed;
    if (timed < FAIR_TRACE_OPERATIONS)
        return g_strdup_printf("The trace is too short to time fairly: with %zu operations, "
                               "starting up is a large part of each sample. Record %d or more.",
                               timed, FAIR_TRACE_OPERATIONS);
    if (timed < 2 * script->peak)
        return g_strdup("The trace is too short to time fairly: it ends before the list has "
                        "turned over once, so it may miss a strategy's rare, costly operations.");
    return NULL;
}

char *describe_delays(const delays *loaded) {
    double least = loaded->values[0], most = least, mean = 0;
    for (size_t i = 0; i < loaded->count; i++) {
        least = MIN(least, loaded->values[i]);
        most = MAX(most, loaded->values[i]);
        mean += loaded->values[i] / (double)loaded->count;
    }
    return g_strdup_printf("%zu delays from %g to %g, with a mean of %g, drawn at random.",
                           loaded->count, least, most, mean);
}
