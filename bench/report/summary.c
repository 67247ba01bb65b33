#include "report/summary.h"

#include <csv.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "report/words.h"

/* Each field is written with a comma after it, and end_row turns the last into a newline. */
static void end_row(GString *csv) {
    csv->str[csv->len - 1] = '\n';
}

/* A spreadsheet runs a field that starts like a formula, unless an apostrophe comes first. */
static void add_text(GString *csv, const char *text) {
    g_autofree char *clean = g_strstrip(words_clean(text));
    g_autofree char *field = g_strconcat(*clean && strchr("=+-@", *clean) ? "'" : "", clean, NULL);
    if (strpbrk(field, ",;\"")) {
        size_t start = csv->len, length = csv_write(NULL, 0, field, strlen(field));
        g_string_set_size(csv, start + length);
        csv_write(csv->str + start, length, field, strlen(field));
    } else {
        g_string_append(csv, field);
    }
    g_string_append_c(csv, ',');
}

static void add_number(GString *csv, double value) {
    if (isfinite(value))
        g_string_append_printf(csv, value < 1e5 ? "%.6g" : "%.0f", value);
    g_string_append_c(csv, ',');
}

static void add_interval(GString *csv, interval range) {
    add_number(csv, range.mid);
    add_number(csv, range.low);
    add_number(csv, range.high);
}

static void add_case(GString *csv, const run_case *a_case) {
    add_text(csv, a_case->workload->name);
    g_string_append_printf(csv, "%" PRIu64 ",%u,", a_case->size, a_case->record_bytes);
}

static void add_timing(GString *csv, const run_result *result) {
    add_text(csv, result->contender ? result->contender->name : "");
    add_text(csv, STATUS_NAMES[result->status]);
    add_interval(csv, result->ns);
    add_interval(csv, result->ratio);
    add_text(csv, VERDICT_NAMES[result->verdict]);
    add_number(csv, result_has_times(result) ? (double)result->samples->len : NAN);
}

/* Scripts may read columns by position, so metrics from this one on come after all else. */
#define FIRST_LATE_METRIC METRIC_ALLOCATIONS

static void add_metric_names(GString *csv, metric_kind first, metric_kind end) {
    for (metric_kind kind = first; kind < end; kind++)
        add_text(csv, METRICS[kind].column);
}

static void add_metrics(GString *csv, const run_result *result, metric_kind first,
                        metric_kind end) {
    for (metric_kind kind = first; kind < end; kind++)
        add_number(csv, result_metric(result, kind));
}

char *summary_csv(const view *shown) {
    bool has_baseline = shown->options->baseline != NULL;
    GString *csv = g_string_new("workload,size,record_bytes,impl,status,ns_per_step,ns_low,ns_high,"
                                "ratio_to_best,ratio_low,ratio_high,verdict,rounds,");
    add_metric_names(csv, 0, FIRST_LATE_METRIC);
    g_string_append(csv,
                    has_baseline ? "note,ratio_to_baseline,baseline_low,baseline_high," : "note,");
    add_metric_names(csv, FIRST_LATE_METRIC, METRIC_KINDS);
    end_row(csv);
    for (guint i = 0; i < shown->run->cases->len; i++) {
        const run_case *each = shown->run->cases->pdata[i];
        for (const run_result *result = each->results; result < each->results + each->result_count;
             result++) {
            add_case(csv, each);
            add_timing(csv, result);
            add_metrics(csv, result, 0, FIRST_LATE_METRIC);
            add_text(csv, result->note);
            if (has_baseline)
                add_interval(csv, view_ratio(shown, each, result));
            add_metrics(csv, result, FIRST_LATE_METRIC, METRIC_KINDS);
            end_row(csv);
        }
    }
    return g_string_free(csv, FALSE);
}

static void add_control(GString *csv, const run_case *a_case, const char *name,
                        const run_result *result) {
    if (result->status == STATUS_NOT_RUN)
        return;
    add_case(csv, a_case);
    add_text(csv, name);
    add_timing(csv, result);
    end_row(csv);
}

char *controls_csv(const view *shown) {
    GString *csv = g_string_new("workload,size,record_bytes,control,impl,status,ns_per_step,ns_low,"
                                "ns_high,ratio_to_original,ratio_low,ratio_high,verdict,rounds\n");
    for (guint i = 0; i < shown->run->cases->len; i++) {
        const run_case *each = shown->run->cases->pdata[i];
        add_control(csv, each, "twin", &each->twin);
        add_control(csv, each, "empty", &each->empty);
        add_control(csv, each, "yardstick", &each->yardstick);
    }
    return g_string_free(csv, FALSE);
}
