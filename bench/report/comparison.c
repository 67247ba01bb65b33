#include "report/comparison.h"

#include <string.h>

#include "base/numbers.h"
#include "data/analysis.h"
#include "data/json_out.h"
#include "report/changes.h"

static const char *const WORDS[CHANGE_KINDS] = {"not compared", "not resolved", "faster",
                                                "slower",       "broken",       "fixed"};

static short_text time_text(const run_result *result) {
    short_text out = number_text(result->ns.mid);
    if (!result_has_times(result))
        g_strlcpy(out.text, STATUS_NAMES[result->status], sizeof out.text);
    return out;
}

static short_text percent_text(double ratio) {
    short_text out = {""};
    if (!isnan(ratio))
        g_snprintf(out.text, sizeof out.text, "%+.1f%%", 100 * (ratio - 1));
    return out;
}

static void print_row(const change *changed, int workload_width, int name_width, FILE *out) {
    fprintf(out, "%-*s %6s %5u  %-*s %11s %11s %8s %8s %8s %8s  %s", workload_width,
            changed->new_case->workload->name, size_text(changed->new_case->size).text,
            changed->new_case->record_bytes, name_width, changed->new_result->contender->name,
            time_text(changed->old_result).text, time_text(changed->new_result).text,
            percent_text(changed->drift).text, percent_text(changed->ratio.mid).text,
            percent_text(changed->ratio.low).text, percent_text(changed->ratio.high).text,
            WORDS[changed->kind]);
    if (changed->kind == CHANGE_UNRESOLVED && !isnan(changed->at_most))
        fprintf(out, ", at most %s", percent_text(changed->at_most).text);
    fputs(changed->regression ? ": REGRESSION\n" : "\n", out);
}

static void print_summary(const comparison *compared, FILE *out) {
    const char *separator = "";
    fprintf(
        out,
        "\nEach range is a %g%% interval%s. A regression's whole range is above the threshold.\n",
        100 * (1 - STATS_ALPHA_PER_LOOK), compared->paired ? "" : ", widened by half the drift");
    for (unsigned kind = CHANGE_KINDS; kind-- > 0;)
        if (compared->count[kind] > 0) {
            fprintf(out, "%s%u %s", separator, compared->count[kind], WORDS[kind]);
            separator = ", ";
        }
    fputs(".\n", out);
    if (compared->doubtful > 0)
        fprintf(out, "For %u, %s cannot rule out a slowdown beyond the threshold.\n",
                compared->doubtful, compared->paired ? "this run" : "these runs");
    if (compared->regressions > 0)
        fprintf(out, "%u regression%s", compared->regressions,
                compared->regressions == 1 ? "" : "s");
    else
        fputs("No regression found", out);
    fprintf(out, " at a threshold of %g%%.\n", 100 * compared->threshold);
}

void comparison_print(const comparison *compared, FILE *out) {
    if (compared->changes->len == 0)
        return;
    int workload_width = (int)strlen("workload"), name_width = (int)strlen("strategy");
    for (guint i = 0; i < compared->changes->len; i++) {
        const change *each = &g_array_index(compared->changes, change, i);
        workload_width = MAX(workload_width, (int)strlen(each->new_case->workload->name));
        name_width = MAX(name_width, (int)strlen(each->new_result->contender->name));
    }
    fprintf(out, "%-*s %6s %5s  %-*s %11s %11s %8s %8s %8s %8s  %s\n", workload_width, "workload",
            "size", "bytes", name_width, "strategy", "old ns", "new ns",
            compared->paired ? "" : "drift", "change", "from", "to", "verdict");
    for (guint i = 0; i < compared->changes->len; i++)
        print_row(&g_array_index(compared->changes, change, i), workload_width, name_width, out);
    print_summary(compared, out);
}

static void put_change(json_object *to, const change *changed) {
    json_put_text(to, "workload", changed->new_case->workload->name);
    json_put_count(to, "size", changed->new_case->size);
    json_put_count(to, "record_bytes", changed->new_case->record_bytes);
    json_put_text(to, "impl", changed->new_result->contender->name);
    json_put_text(to, "old_impl", changed->old_result->contender->name);
    json_put_text(to, "old_status", STATUS_NAMES[changed->old_result->status]);
    json_put_text(to, "new_status", STATUS_NAMES[changed->new_result->status]);
    json_put_real(to, "old_ns", changed->old_result->ns.mid);
    json_put_real(to, "new_ns", changed->new_result->ns.mid);
    json_put_real(to, "drift", changed->drift);
    json_put_count(to, "controls", changed->controls);
    json_put_real(to, "ratio", changed->ratio.mid);
    json_put_real(to, "ratio_low", changed->ratio.low);
    json_put_real(to, "ratio_high", changed->ratio.high);
    json_put_real(to, "ratio_at_most", changed->at_most);
    json_put_text(to, "verdict", CHANGE_NAMES[changed->kind]);
    json_put_flag(to, "regression", changed->regression);
}

static void put_texts(json_object *to, const char *key, const GPtrArray *texts) {
    json_object *array = json_put_array(to, key);
    for (guint i = 0; i < texts->len; i++)
        json_object_array_add(array, json_object_new_string(texts->pdata[i]));
}

void comparison_print_json(const comparison *compared, FILE *out) {
    json_object *all = json_object_new_object();
    json_put_real(all, "threshold_percent", 100 * compared->threshold);
    json_put_count(all, "regressions", compared->regressions);
    json_put_count(all, "doubtful", compared->doubtful);
    json_put_real(all, "drift", compared->drift);
    put_texts(all, "warnings", compared->warnings);
    put_texts(all, "unmet", compared->unmet);
    json_object *cases = json_put_array(all, "cases");
    for (guint i = 0; i < compared->changes->len; i++)
        put_change(json_put_item(cases), &g_array_index(compared->changes, change, i));
    int style = JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED | JSON_C_TO_STRING_NOSLASHESCAPE;
    fprintf(out, "%s\n", json_object_to_json_string_ext(all, style));
    json_object_put(all);
}

bool comparison_plot(const comparison *compared, const char *path, GError **error) {
    g_autoptr(GPtrArray) labels = g_ptr_array_new_with_free_func(g_free);
    g_autofree change_row *rows = g_new(change_row, compared->changes->len);
    size_t count = 0;
    for (guint i = 0; i < compared->changes->len; i++) {
        const change *each = &g_array_index(compared->changes, change, i);
        const run_case *a_case = each->new_case;
        if (!change_has_times(each) && !each->regression)
            continue;
        char *label = g_strdup_printf("%s, %s, %s, %u B", each->new_result->contender->name,
                                      a_case->workload->name, size_text(a_case->size).text,
                                      a_case->record_bytes);
        g_ptr_array_add(labels, label);
        rows[count++] = (change_row){label, each->ratio, each->regression};
    }
    return plot_changes(rows, count, compared->threshold, path, error);
}
