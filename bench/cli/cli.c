#include "cli/cli.h"

#include <string.h>

static void add_addition_options(GOptionContext *context, cli_additions *to) {
    const GOptionEntry entries[] = {
        {"add", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &to->files,
         "Compile a strategy of your own (may be repeated)", "[LABEL=]FILE"},
        {"include-dir", 'I', 0, G_OPTION_ARG_FILENAME_ARRAY, &to->compile.include_dirs,
         "Where your strategy's #include files are", "DIR"},
        {"library-dir", 'L', 0, G_OPTION_ARG_FILENAME_ARRAY, &to->compile.library_dirs,
         "Where its libraries are", "DIR"},
        {"library", 'l', 0, G_OPTION_ARG_FILENAME_ARRAY, &to->compile.libraries,
         "A library to link it with", "NAME"},
        {"cflags", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &to->compile.flags,
         "More for its compiler: flags, sources, pkg-config's output", "WORDS"},
        G_OPTION_ENTRY_NULL,
    };
    g_option_context_add_main_entries(context, entries, NULL);
}

bool cli_parse(const cli_command *command, const GOptionEntry *options, cli_additions *additions,
               int least, int most, int *argc, char ***argv, GError **error) {
    g_autoptr(GOptionContext) context = g_option_context_new(command->arguments);
    g_autoptr(GError) cause = NULL;
    g_option_context_set_summary(context, command->summary);
    if (options)
        g_option_context_add_main_entries(context, options, NULL);
    if (additions)
        add_addition_options(context, additions);
    if (!g_option_context_parse(context, argc, argv, &cause))
        return bad_input(error, "%s; see listbench %s --help", cause->message, command->name);
    if (*argc > 1 && strcmp((*argv)[1], "--") == 0) {
        (*argv)[1] = (*argv)[0];
        ++*argv, --*argc;
    }
    if (*argc - 1 > most)
        return bad_input(error, "unexpected argument '%s'; see listbench %s --help",
                         (*argv)[most + 1], command->name);
    if (*argc - 1 < least)
        return bad_input(error, "usage: listbench %s %s", command->name, command->arguments);
    return true;
}

char **cli_split(char **values) {
    if (!values)
        return NULL;
    g_autofree char *joined = g_strjoinv(",", values);
    char **parts = g_strsplit(*joined ? joined : " ", ",", -1); /* "" is one empty value */
    for (char **part = parts; *part; part++)
        g_strstrip(*part);
    return parts;
}
