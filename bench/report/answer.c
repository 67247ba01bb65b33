/* The top of a report: what to beware of, and what to use. */
#include "report/choice.h"
#include "report/findings.h"
#include "report/overall.h"
#include "report/rivalry.h"
#include "report/sections.h"
#include "report/words.h"

static void alert_partial(doc *to, const run *of) {
    size_t waiting = 0, all = 0;
    for (guint i = 0; i < of->cases->len; i++) {
        const run_case *each = of->cases->pdata[i];
        all += each->result_count;
        for (size_t s = 0; s < each->result_count; s++)
            waiting += each->results[s].status == STATUS_NOT_RUN;
    }
    doc_paragraph(to, TONE_ALERT,
                  "This run is partial: %zu of its %zu results are missing, and the others may "
                  "lack rounds. listbench run --resume --out DIR completes it.",
                  waiting, all);
}

static void alert_failures(doc *to, const run *of) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < of->cases->len; i++) {
        const run_case *each = of->cases->pdata[i];
        for (size_t s = 0; s < each->result_count; s++)
            if (status_is_failure(each->results[s].status))
                words_add_once(names, each->results[s].contender->name);
    }
    g_autofree char *list = words_list(names);
    if (names->len > 0)
        doc_paragraph(
            to, TONE_ALERT,
            "Failed: %s. A case that failed has no time; the section \"Failed\" gives the causes.",
            list);
}

void section_alerts(doc *to, const view *shown) {
    if (!shown->run->complete)
        alert_partial(to, shown->run);
    alert_failures(to, shown->run);
    for (guint i = 0; i < shown->run->warnings->len; i++)
        doc_paragraph(to, TONE_ALERT, "Warning: %s", (const char *)shown->run->warnings->pdata[i]);
    const guint kept = shown->run->contenders->len, hidden = shown->run->hidden_contenders->len;
    if (hidden > 0)
        doc_paragraph(to, TONE_ALERT,
                      "This shows %u of the run's %u strategies; \"best\" means the best of them.",
                      kept, kept + hidden);
}

void write_input(doc *to, const run_workload *workload) {
    const run_input *input = &workload->input;
    if (input->path)
        doc_paragraph(to, TONE_ASIDE, "%s comes from %s. %s", workload->name, input->path,
                      input->about ? input->about : "");
}

void section_answer(doc *to, const view *shown) {
    g_autoptr(GPtrArray) lead = view_lead_series(shown);
    if (lead->len == 0)
        doc_paragraph(to, TONE_ANSWER, "No strategy here supports a workload of this run.");
    g_autoptr(GPtrArray) overall = overall_advice(shown);
    for (guint i = 0; i < overall->len; i++)
        doc_paragraph(to, TONE_ANSWER, "%s", (const char *)overall->pdata[i]);
    for (guint i = 0; i < lead->len; i++) {
        const case_series *series = lead->pdata[i];
        g_autoptr(GPtrArray) sentences = findings_for(series, FINDINGS_BRIEF);
        write_input(to, series->workload);
        for (guint j = 0; j < sentences->len; j++)
            doc_paragraph(to, TONE_ANSWER, "%s", (const char *)sentences->pdata[j]);
    }
}

void section_other_answers(doc *to, const view *shown) {
    g_autoptr(GPtrArray) lead = view_lead_series(shown);
    bool started = false;
    for (const case_series *series = shown->series; series->view; series++) {
        if (series->strategies->len == 0 || g_ptr_array_find(lead, series, NULL))
            continue;
        if (!started)
            doc_heading(to, 2, "Other workloads");
        started = true;
        g_autofree char *advice = findings_paragraph(series, FINDINGS_ADVICE);
        doc_paragraph(to, TONE_ANSWER, "%s", advice);
    }
}

static void add_glance_cell(table *to, const case_series *series, uint64_t size) {
    enum { MOST_NAMED = 2 };
    g_autoptr(GArray) candidates = findings_candidates(series);
    span here = {0};
    bool was_run = series_find_size(series, size, &here.first);
    if (!was_run || !choice_fastest(series, here.first, candidates, &here.pick)) {
        table_add(to, "%s", was_run ? "no result" : "");
        return;
    }
    here.end = here.first + 1;
    g_autoptr(GArray) equals = choice_equals(series, here, candidates);
    g_autoptr(GArray) rivals = choice_others(candidates, equals);
    margin lead = choice_margin(series, here, rivals);
    if (equals->len > MOST_NAMED) {
        table_add(to, "%s, or %u others", series->view->labels[here.pick], equals->len - 1);
    } else {
        g_autofree char *names = findings_alternatives(series, equals);
        table_add(to, "%s", names);
    }
    g_autoptr(GArray) left_out = choice_others(series->strategies, candidates);
    size_t weaker = 0;
    if (choice_fastest(series, here.first, left_out, &weaker) &&
        choice_passes_over(series, here.first, weaker, rivals))
        table_detail(
            to, "%s takes %s times as long", series->view->labels[weaker],
            words_times(rivalry_pair(series, here.first, weaker, here.pick).ratio.mid).text);
    else if (lead.compared > 0)
        table_detail(to, "%s%s times as fast as the next", lead.certain ? "" : "perhaps ",
                     words_times(lead.most.mid).text);
}

void section_glance(doc *to, const view *shown, const report_figures *figures) {
    if (shown->series_count < 2)
        return;
    g_autoptr(GArray) sizes = view_headline_sizes(shown);
    table *best = table_new(sizes->len + 1, true);
    table_caption(best, "The best choice, by the number of records held");
    table_add(best, "workload");
    for (guint i = 0; i < sizes->len; i++)
        table_add(best, "%s", words_size(g_array_index(sizes, uint64_t, i)).text);
    for (const case_series *series = shown->series; series->view; series++) {
        table_add(best, "%s", series->title);
        for (guint i = 0; i < sizes->len; i++)
            add_glance_cell(best, series, g_array_index(sizes, uint64_t, i));
    }
    doc_heading(to, 2, "All workloads at a glance");
    doc_table(to, best);
    for (guint i = 0; i < figures->heat_maps->len; i++) {
        const plot *map = figures->heat_maps->pdata[i];
        if (map->pictures[PLOT_SVG]->len == 0)
            continue;
        doc_fold(to, map->caption, i == (figures->heat_maps->len - 1) / 2);
        doc_figure(to, map);
        doc_unfold(to);
    }
}
