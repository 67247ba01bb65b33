#include "base/command.h"
#include "support/unit.h"

static command_order shell(const char *const *arguments) {
    return (command_order){.arguments = arguments, .folder = "/", .seconds = 1};
}

TEST(output_and_messages_come_back_whatever_the_exit_status) {
    g_autofree char *output = NULL, *messages = NULL;
    g_autoptr(GError) error = NULL;
    assert_true(command_run(shell((const char *[]){"true", NULL}), NULL, NULL, NULL));
    assert_false(command_run(shell((const char *[]){"sh", "-c", "pwd; echo no >&2; exit 3", NULL}),
                             &output, &messages, &error));
    assert_string_equal(output, "/\n");
    assert_string_equal(messages, "no\n");
    assert_string_equal(error->message, "sh exited with 3");
}

TEST(a_program_that_hangs_is_ended_though_its_child_lives_on) {
    g_autoptr(GError) error = NULL;
    const char *arguments[] = {"sh", "-c", "sleep 20 & exec sleep 20", NULL};
    assert_false(command_run(shell(arguments), NULL, NULL, &error));
    assert_string_equal(error->message, "sh did not finish within 1 s");
}

TEST(a_missing_program_gives_no_output) {
    char *output = NULL;
    assert_false(
        command_run(shell((const char *[]){"no-such-program", NULL}), &output, NULL, NULL));
    assert_null(output);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(output_and_messages_come_back_whatever_the_exit_status),
        cmocka_unit_test(a_program_that_hangs_is_ended_though_its_child_lives_on),
        cmocka_unit_test(a_missing_program_gives_no_output),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
