#include "report/comparison.h"

#include <string.h>

#include "report/files.h"
#include "report/json_out.h"
#include "report/panels.h"
#include "report/words.h"

enum { MOST_PLOTTED = 60 };

static const char *const WORDS[CHANGE_KINDS] = {
    "not compared", "not resolved", "faster", "slower", "same", "less", "more", "broken", "fixed"};

static short_text value_text(const row *of) {
    short_text out = number_text(of->value.mid);
    if (isnan(of->value.mid))
        g_strlcpy(out.text, of->status == STATUS_OK ? "none" : STATUS_NAMES[of->status],
                  sizeof out.text);
    return out;
}

static short_text percent_text(double ratio) {
    short_text out = {""};
    if (!isnan(ratio))
        g_snprintf(out.text, sizeof out.text, "%+.1f%%", 100 * (ratio - 1));
    return out;
}

/* Counts have neither a drift nor a range. */
static void print_row(const change *changed, int workload_width, int name_width, FILE *out) {
    fprintf(out, "%-*s %6s %5u  %-*s %11s %11s", workload_width, changed->newer->key.workload,
            size_text(changed->newer->key.size).text, changed->newer->key.record_bytes, name_width,
            changed->newer->contender->name, value_text(changed->older).text,
            value_text(changed->newer).text);
    if (changed->newer->metric == METRIC_TIME)
        fprintf(out, " %8s %8s %8s %8s", percent_text(changed->drift).text,
                percent_text(changed->ratio.mid).text, percent_text(changed->ratio.low).text,
                percent_text(changed->ratio.high).text);
    else
        fprintf(out, " %8s", percent_text(changed->ratio.mid).text);
    fprintf(out, "  %s", WORDS[changed->kind]);
    if (changed->kind == CHANGE_UNRESOLVED && !isnan(changed->at_most))
        fprintf(out, ", at most %s", percent_text(changed->at_most).text);
    fputs(changed->regression ? ": REGRESSION\n" : "\n", out);
}

static void print_summary(const comparison *compared, FILE *out) {
    const char *separator = "";
    if (compared->metric == METRIC_TIME)
        fprintf(out,
                "\nEach range is a %g%% interval%s. A regression's whole range is above the "
                "threshold.\n",
                100 * (1 - STATS_ALPHA_PER_LOOK),
                compared->paired ? "" : ", widened by half the drift");
    else
        fprintf(out, "\nOld and new are %s.\n", METRICS[compared->metric].title);
    for (unsigned kind = CHANGE_KINDS; kind-- > 0;)
        if (compared->count[kind] > 0) {
            fprintf(out, "%s%u %s%s", separator, compared->count[kind],
                    kind == CHANGE_MORE || kind == CHANGE_LESS ? "with " : "", WORDS[kind]);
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
    if (compared->memory_growth)
        fprintf(out, "%s\n", compared->memory_growth);
}

void comparison_print(const comparison *compared, FILE *out) {
    if (compared->changes->len == 0)
        return;
    int workload_width = (int)strlen("workload"), name_width = (int)strlen("strategy");
    FOR_EACH (const change, each, compared->changes) {
        workload_width = MAX(workload_width, (int)strlen(each->newer->key.workload));
        name_width = MAX(name_width, (int)strlen(each->newer->contender->name));
    }
    fprintf(out, "%-*s %6s %5s  %-*s ", workload_width, "workload", "size", "bytes", name_width,
            "strategy");
    if (compared->metric == METRIC_TIME)
        fprintf(out, "%11s %11s %8s %8s %8s %8s  verdict\n", "old ns", "new ns",
                compared->paired ? "" : "drift", "change", "from", "to");
    else
        fprintf(out, "%11s %11s %8s  verdict\n", "old", "new", "change");
    FOR_EACH (const change, each, compared->changes)
        print_row(each, workload_width, name_width, out);
    print_summary(compared, out);
}

static void put_change(json_object *to, const change *changed) {
    KNOWS_AXES(3);
    json_put_text(to, "workload", changed->newer->key.workload);
    json_put_count(to, "size", changed->newer->key.size);
    json_put_count(to, "record_bytes", changed->newer->key.record_bytes);
    json_put_text(to, "impl", changed->newer->contender->name);
    json_put_text(to, "old_impl", changed->older->contender->name);
    json_put_text(to, "old_status", STATUS_NAMES[changed->older->status]);
    json_put_text(to, "new_status", STATUS_NAMES[changed->newer->status]);
    json_put_real(to, "old_ns", row_of(changed->older, METRIC_TIME)->value.mid);
    json_put_real(to, "new_ns", row_of(changed->newer, METRIC_TIME)->value.mid);
    json_put_real(to, "old_value", changed->older->value.mid);
    json_put_real(to, "new_value", changed->newer->value.mid);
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
    json_put_text(all, "measure", METRICS[compared->metric].option);
    json_put_real(all, "threshold_percent", 100 * compared->threshold);
    json_put_count(all, "regressions", compared->regressions);
    json_put_count(all, "doubtful", compared->doubtful);
    json_put_real(all, "drift", compared->drift);
    put_texts(all, "warnings", compared->warnings);
    json_put_text(all, "memory_growth", compared->memory_growth);
    put_texts(all, "unmet", compared->unmet);
    json_object *cases = json_put_array(all, "cases");
    FOR_EACH (const change, each, compared->changes)
        put_change(json_put_item(cases), each);
    int style = JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED | JSON_C_TO_STRING_NOSLASHESCAPE;
    fprintf(out, "%s\n", json_object_to_json_string_ext(all, style));
    json_object_put(all);
}

/* Regressions, and then the greatest changes. */
static int weightiest_first(const void *a, const void *b) {
    const change *x = *(change *const *)a, *y = *(change *const *)b;
    if (x->regression != y->regression)
        return x->regression ? -1 : 1;
    const double first = fmin(fabs(log(x->ratio.mid)), INFINITY); /* a lost time weighs most */
    const double second = fmin(fabs(log(y->ratio.mid)), INFINITY);
    return (first < second) - (first > second);
}

bool comparison_plot(const comparison *compared, const char *path, GError **error) {
    static const style USUAL = {"#1b1f24", 7, 1}, REGRESSION = {"#d55000", 5, 1};
    g_autoptr(GPtrArray) shown = g_ptr_array_new(), panels = panels_new(), all = plots_new();
    FOR_EACH (change, each, compared->changes)
        if (change_has_values(each) || each->regression)
            g_ptr_array_add(shown, each);
    panel *made = panel_add(panels, PANEL_ROWS);
    const char *measure = METRICS[compared->metric].option;
    made->title =
        shown->len <= MOST_PLOTTED
            ? g_strdup_printf("New %s over old", measure)
            : g_strdup_printf(
                  "New %s over old: of %u cases, the regressions and the greatest changes", measure,
                  shown->len);
    made->y_title = g_strdup(compared->metric == METRIC_TIME         ? "left is faster"
                             : metric_is_simulated(compared->metric) ? "simulated; left is fewer"
                                                                     : "left is less");
    made->band = 1 + compared->threshold;
    g_string_printf(made->note, "The band is the threshold, %s. A square marks a regression.%s",
                    words_percent(compared->threshold).text,
                    isnan(compared->drift) ? "" : " The machine's drift is taken out.");
    if (shown->len > MOST_PLOTTED) {
        g_ptr_array_sort(shown, weightiest_first);
        g_ptr_array_set_size(shown, MOST_PLOTTED);
    }
    FOR_EACH (const change, each, shown) {
        const case_key key = each->newer->key;
        g_autofree char *name =
            g_strdup_printf("%s, %s, n=%s, %u B", each->newer->contender->name, key.workload,
                            size_text(key.size).text, key.record_bytes);
        line *added = panel_add_line(made, name, each->regression ? REGRESSION : USUAL,
                                     &(point){1, each->ratio}, 1);
        added->text =
            change_has_values(each) ? percent_text(each->ratio.mid) : (short_text){"broken"};
    }
    const plot *figure = panels_plot(all, "changes", panels, (figure_shape){0});
    return plots_draw(all, PLOT_SVG, 1, error) &&
           write_bytes(path, figure->pictures[PLOT_SVG]->pdata[0], error);
}
