#include "sweep/describe.h"

#include "base/numbers.h"

/* Below this, start-up costs and cold caches are a visible part of a sample. */
enum { FAIR_TRACE_OPERATIONS = 100000 };

char *describe_trace(const trace *it) {
    const size_t timed = it->count - it->untimed;
    GString *text = g_string_new("");
    g_string_printf(text, "%zu timed operations", timed);
    if (it->untimed)
        g_string_append_printf(text, ", after %zu that fill the list", it->untimed);
    const char *joint = ": ";
    for (size_t kind = 0; kind < TRACE_OP_KINDS; kind++)
        if (it->mix[kind]) {
            g_string_append_printf(text, "%s%s%% %s", joint,
                                   figure_text(100 * (double)it->mix[kind] / (double)timed).text,
                                   TRACE_OP_NAMES[kind]);
            joint = ", ";
        }
    g_string_append_printf(text, ". The peak length is %zu.", it->peak);
    if (it->mix[TRACE_INSERT])
        g_string_append_printf(text, " %.1f%% of the inserts tie with a record that is held.",
                               100 * it->tie_share);
    return g_string_free(text, FALSE);
}

char *describe_short_trace(const trace *it) {
    const size_t timed = it->count - it->untimed;
    if (timed < FAIR_TRACE_OPERATIONS)
        return g_strdup_printf("The trace is too short to time fairly: with %zu operations, "
                               "starting up is a large part of each sample. Record %d or more.",
                               timed, FAIR_TRACE_OPERATIONS);
    if (timed < 2 * it->peak)
        return g_strdup("The trace is too short to time fairly: it ends before the list has "
                        "turned over once, so it may miss a strategy's rare, costly steps.");
    return NULL;
}

char *describe_delays(const delays *it) {
    double least = it->values[0], most = least, mean = 0;
    for (size_t i = 0; i < it->count; i++) {
        least = MIN(least, it->values[i]);
        most = MAX(most, it->values[i]);
        mean += it->values[i] / (double)it->count;
    }
    return g_strdup_printf("%zu delays from %g to %g, with a mean of %g, drawn at random.",
                           it->count, least, most, mean);
}

/* A folder is made absolute, so that a run can be resumed from anywhere. */
static void add_words(GStrvBuilder *words, const char *prefix, char **values, bool folders) {
    for (; values && *values; values++) {
        g_autofree char *value =
            folders ? g_canonicalize_filename(*values, NULL) : g_strdup(*values);
        g_autofree char *word = g_strconcat(prefix, value, NULL);
        g_strv_builder_add(words, word);
    }
}

char **describe_flags(const compile_options *options) {
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    add_words(words, "-I", options->include_dirs, true);
    add_words(words, "-L", options->library_dirs, true);
    add_words(words, "-l", options->libraries, false);
    for (char **flags = options->flags; flags && *flags; flags++) {
        g_auto(GStrv) split = NULL;
        if (g_shell_parse_argv(*flags, NULL, &split, NULL))
            add_words(words, "", split, false);
    }
    return g_strv_builder_end(words);
}
