/* Who goes on allocating in steady state, and who never gives memory back. */
#include <math.h>

#include "report/sections.h"
#include "report/words.h"

/* A smaller list keeps most of its memory just by keeping its first block. */
enum { LEAST_SIZE_TO_DRAIN = 1000 };

static void describe_allocations(GString *text, const case_series *series) {
    size_t case_index = 0, without = 0;
    if (!quantity_fullest_case((quantity){QUANTITY_METRIC, METRIC_ALLOCATIONS}, series, 0,
                               &case_index))
        return;
    g_autoptr(GPtrArray) allocating = g_ptr_array_new_with_free_func(g_free);
    for (guint place = 0; place < series->strategies->len; place++) {
        size_t strategy = strategies_at(series->strategies, place);
        double rate =
            result_metric(series_result(series, case_index, strategy), METRIC_ALLOCATIONS);
        without += rate == 0;
        if (rate > 0)
            g_ptr_array_add(allocating, g_strdup_printf("%s (%s%s)", series->view->labels[strategy],
                                                        words_number(rate).text,
                                                        allocating->len ? "" : " times a step"));
    }
    g_autofree char *list = words_list(allocating);
    uint64_t size = series->cases[case_index]->size;
    g_string_append_printf(text, "With %s record%s, %s%s allocate%s while running. ",
                           words_size(size).text, words_plural(size),
                           allocating->len > 0 && without > 0 ? "only " : "",
                           allocating->len ? list : "no strategy", allocating->len > 1 ? "" : "s");
}

static void describe_draining(GString *text, const case_series *series) {
    size_t case_index = 0;
    if (!quantity_fullest_case((quantity){QUANTITY_METRIC, METRIC_BEFORE_DRAIN}, series,
                               LEAST_SIZE_TO_DRAIN, &case_index))
        return;
    uint64_t size = series->cases[case_index]->size;
    g_autoptr(GPtrArray) keeping = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) giving = g_ptr_array_new_with_free_func(g_free);
    for (guint place = 0; place < series->strategies->len; place++) {
        size_t strategy = strategies_at(series->strategies, place);
        const run_result *result = series_result(series, case_index, strategy);
        double share =
            result_metric(result, METRIC_DRAINED) / result_metric(result, METRIC_BEFORE_DRAIN);
        if (!isfinite(share))
            continue;
        const bool keeps = share > 0.5;
        g_ptr_array_add(keeps ? keeping : giving,
                        g_strdup_printf("%s (%s)", series->view->labels[strategy],
                                        words_percent(keeps ? share : 1 - share).text));
    }
    g_autofree char *keepers = words_list(keeping), *givers = words_list(giving);
    if (keeping->len + giving->len == 0)
        return;
    g_string_append_printf(text, "After draining from %s records, ", words_size(size).text);
    if (keeping->len > 0)
        g_string_append_printf(text, "most of the memory is still held by %s%s", keepers,
                               giving->len ? ", and given back by " : "");
    else
        g_string_append(text, "most of the memory is given back by ");
    g_string_append_printf(text, "%s.", givers);
}

void section_footprint(doc *to, const view *shown) {
    bool started = false;
    for (const case_series *series = shown->series; series->view; series++) {
        g_autoptr(GString) text = g_string_new("");
        describe_allocations(text, series);
        describe_draining(text, series);
        if (text->len == 0)
            continue;
        if (!started) {
            doc_heading(to, 2, "Who allocates, and who gives memory back");
            doc_paragraph(to, TONE_ASIDE,
                          "A drained list has run for a while with a hundredth of its records. "
                          "A percentage is a share of the memory that it held before. Each "
                          "workload's section has every size.");
        }
        started = true;
        doc_item(to, series->title, "%s", text->str);
    }
}
