/* Colours for more strategies than there are colours. */
#include "report/styles.h"
#include "support/exact_run.h"
#include "support/unit.h"

static unsigned style(GHashTable *styles, const char *name) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(styles, name));
}

TEST(a_colour_is_shared_with_the_strategy_that_is_least_near) {
    g_autoptr(run) it = exact_run("a b c d e f g h i j k l", "fifo");
    exact_case(it, 16, "10 11 12 - 14 15 900 17 18 19 10 10");
    g_autoptr(GHashTable) styles = styles_choose(it);
    assert_int_equal(style(styles, "a"), 1);
    assert_int_equal(style(styles, "j"), STYLE_COLOURS);
    assert_int_equal(style(styles, "k"), STYLE_COLOURS + style(styles, "d"));
    assert_int_equal(style(styles, "l"), STYLE_COLOURS + style(styles, "g"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_colour_is_shared_with_the_strategy_that_is_least_near),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
