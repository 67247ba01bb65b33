#include <math.h>
#include <string.h>

#include "base/paths.h"
#include "report/changes.h"
#include "support/unit.h"

static char *svg_of(const change_row *rows, size_t count) {
    g_autoptr(GError) error = NULL;
    g_autofree char *path = scratch_path(NULL, "a `b` \"c\".svg");
    char *svg = NULL;
    if (!plot_changes(rows, count, 0.1, path, &error))
        fail_msg("%s", error->message);
    assert_true(g_file_get_contents(path, &svg, NULL, NULL));
    return svg;
}

TEST(every_row_is_named_with_or_without_a_time) {
    const change_row rows[] = {{"ring `id` <b>", {1.3, 1.2, 1.4}, true},
                               {"no interval", {0.9, NAN, NAN}, false},
                               {"crashed", {NAN, NAN, NAN}, true}};
    g_autofree char *svg = svg_of(rows, G_N_ELEMENTS(rows));
    assert_non_null(strstr(svg, "ring `id` &lt;b"));
    assert_non_null(strstr(svg, "no interval"));
    assert_non_null(strstr(svg, "no time now"));
}

TEST(nothing_to_draw_is_still_a_picture) {
    g_autofree char *untimed = svg_of(&(change_row){"crashed", {NAN, NAN, NAN}, true}, 1);
    g_autofree char *empty = svg_of(NULL, 0);
    assert_non_null(strstr(untimed, "crashed"));
    assert_non_null(strstr(empty, "New time over old"));
}

TEST(of_many_rows_the_regressions_and_great_changes_stay) {
    change_row rows[500];
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        rows[i] = (change_row){"noisy", {1.2, 0.9, 1.5}, false};
    rows[497] = (change_row){"steady", {1, 0.99, 1.01}, false};
    rows[498] = (change_row){"improved", {0.5, 0.4, 0.6}, false};
    rows[499] = (change_row){"regressed", {1.15, 1.14, 1.16}, true};
    g_autofree char *svg = svg_of(rows, G_N_ELEMENTS(rows));
    assert_non_null(strstr(svg, "Of 500 cases, 60 are shown"));
    assert_non_null(strstr(svg, "regressed"));
    assert_non_null(strstr(svg, "improved"));
    assert_null(strstr(svg, "steady"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_row_is_named_with_or_without_a_time),
        cmocka_unit_test(nothing_to_draw_is_still_a_picture),
        cmocka_unit_test(of_many_rows_the_regressions_and_great_changes_stay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
