#include "catalog/compile.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/paths.h"
#include "catalog/explain.h"
#include "config.h"

/* Older compilers only warn of a function that is missing or of the wrong type. And the first
 * errors are the user's: a flood of later ones from the module's macros would bury them. */
static const char C_DIAGNOSTICS[] =
    "-Werror=implicit-function-declaration -Werror=incompatible-pointer-types "
    "-Werror=int-conversion "
#ifdef __clang__
    "-ferror-limit=5 -fmacro-backtrace-limit=1";
#else
    "-fmax-errors=5 -ftrack-macro-expansion=0";
#endif

/* The first are the suite's own; the others are macros before a strategy is included. */
static const char *const TAKEN[] = {"list",  "loop",  "loops", "module", "bool", "true",
                                    "false", "linux", "unix",  "NULL",   NULL};

bool check_prefix(const char *name, GError **error) {
    if (!g_regex_match_simple("^[A-Za-z_][A-Za-z0-9_]{0,63}\\z", name, G_REGEX_RAW, 0))
        return bad_input(error,
                         "'%s' cannot start the names of C functions: use up to 64 letters, digits "
                         "and _, with no digit first, as in my_queue",
                         name);
    if (g_strv_contains(TAKEN, name))
        return bad_input(error, "the name %s clashes with one that C or listbench uses; try my_%s",
                         name, name);
    return true;
}

char *header_prefix(const char *header, GError **error) {
    g_autofree char *name = g_path_get_basename(header);
    char *suffix = strrchr(name, '.');
    if (access(header, R_OK) != 0) {
        (void)bad_input(error, "%s: %s", header, g_strerror(errno));
        return NULL;
    }
    if (!g_file_test(header, G_FILE_TEST_IS_REGULAR) || !suffix ||
        (strcmp(suffix, ".h") != 0 && strcmp(suffix, ".hpp") != 0)) {
        (void)bad_input(error, "%s: a strategy is one header, NAME.h (C) or NAME.hpp (C++)",
                        header);
        return NULL;
    }
    *suffix = '\0';
    if (check_prefix(name, error))
        return g_steal_pointer(&name);
    g_prefix_error(error, "%s: ", header);
    return NULL;
}

static bool add_words(GStrvBuilder *command, const char *words, GError **error) {
    g_auto(GStrv) split = NULL;
    g_autoptr(GError) cause = NULL;
    if (words[strspn(words, " \t\n")] == '\0')
        return true;
    if (!g_shell_parse_argv(words, NULL, &split, &cause))
        return bad_input(error, "compiler flags '%s': %s", words, cause->message);
    g_strv_builder_addv(command, (const char **)split);
    return true;
}

static void add_joined(GStrvBuilder *command, const char *option, const char *value) {
    g_autofree char *word = g_strconcat(option, value, NULL);
    g_strv_builder_add(command, word);
}

static bool add_options(GStrvBuilder *command, const compile_options *options, GError **error) {
    for (char **dir = options->include_dirs; dir && *dir; dir++) {
        g_autofree char *absolute = g_canonicalize_filename(*dir, NULL);
        add_joined(command, "-I", absolute);
    }
    for (char **dir = options->library_dirs; dir && *dir; dir++) {
        g_autofree char *absolute = g_canonicalize_filename(*dir, NULL);
        g_strv_builder_add_many(command, "-L", absolute, "-Xlinker", "-rpath", "-Xlinker", absolute,
                                NULL);
    }
    for (char **flags = options->flags; flags && *flags; flags++)
        if (!add_words(command, *flags, error))
            return false;
    for (char **library = options->libraries; library && *library; library++)
        add_joined(command, "-l", *library);
    return true;
}

char **compile_words(const compile_options *options, GError **error) {
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    return add_options(words, options, error) ? g_strv_builder_end(words) : NULL;
}

/* The header is reached through a link, since a path may hold what #include cannot say. */
static char *link_to_folder(const char *header, GError **error) {
    g_autofree char *folder = g_path_get_dirname(header);
    if (!strpbrk(folder, "\"\\\n\r"))
        return g_steal_pointer(&folder);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, folder, -1);
    char *link = scratch_path(error, "%.16s", hash);
    if (link && symlink(folder, link) != 0 && errno != EEXIST) {
        (void)failed(error, "%s: %s", link, g_strerror(errno));
        g_clear_pointer(&link, g_free);
    }
    return link;
}

/* The compiler, with the flags of the built-in strategies. */
static GStrvBuilder *start_command(const char *header, GError **error) {
    bool cxx = g_str_has_suffix(header, ".hpp");
    g_autofree char *impl = home_path("share/impl");
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    g_strv_builder_add_many(command, cxx ? CONFIG_CXX_COMPILER : CONFIG_C_COMPILER, "-I", impl,
                            NULL);
    if (!add_words(command, cxx ? CONFIG_CXX_FLAGS : CONFIG_C_FLAGS, error))
        return NULL;
    if (!cxx)
        add_words(command, C_DIAGNOSTICS, NULL);
    return g_steal_pointer(&command);
}

static char **module_command(const char *header, const char *prefix, unsigned record_bytes,
                             module_variant variant, const compile_options *options,
                             const char *output, GError **error) {
    g_autofree char *folder = link_to_folder(header, error);
    g_autoptr(GStrvBuilder) command = folder ? start_command(header, error) : NULL;
    if (!command)
        return NULL;
    g_autofree char *file = g_path_get_basename(header);
    g_autofree char *source =
        home_path("share/module/module.%s", g_str_has_suffix(header, ".hpp") ? "cpp" : "c");
    g_autofree char *quoted = g_strdup_printf("\"%s/%s\"", folder, file);
    g_autofree char *bytes = g_strdup_printf("%u", record_bytes);
    if (variant != MODULE_FOR_TIMING)
        g_strv_builder_add(command, "-DMODULE_INSTRUMENTED");
    if (variant == MODULE_FOR_CHECKING)
        add_words(command, "-DMODULE_CHECKED -UNDEBUG -O1 -g " CONFIG_SANITIZER_FLAGS, NULL);
    else if (!strstr(CONFIG_C_FLAGS, "-fsanitize"))
        g_strv_builder_add(command, "-Wl,--no-undefined"); /* the linker names what is missing */
    add_joined(command, "-DMODULE_PREFIX=", prefix);
    add_joined(command, "-DMODULE_HEADER=", quoted);
    add_joined(command, "-DLIST_RECORD_BYTES=", bytes);
    g_strv_builder_add_many(command, "-shared", "-o", output, source, NULL);
    if (!add_options(command, options, error))
        return NULL;
    g_strv_builder_add(command, "-lm");
    return g_strv_builder_end(command);
}

/* The header alone, with its macros and #include lines worked out; NULL if they cannot be. */
static char *preprocess(const char *header, const compile_options *options) {
    g_autoptr(GStrvBuilder) builder = start_command(header, NULL);
    g_strv_builder_add_many(builder, "-E", "-dD", "-P", header, NULL);
    add_options(builder, options, NULL);
    g_auto(GStrv) command = g_strv_builder_end(builder);
    g_autofree char *text = NULL;
    int status = 0;
    bool ran = g_spawn_sync(NULL, command, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL,
                            NULL, NULL, &text, NULL, &status, NULL);
    return ran && status == 0 ? g_steal_pointer(&text) : NULL;
}

bool compile_module(const char *header, unsigned record_bytes, module_variant variant,
                    const compile_options *options, const char *output, GError **error) {
    g_autofree char *prefix = header_prefix(header, error);
    g_auto(GStrv) command =
        prefix ? module_command(header, prefix, record_bytes, variant, options, output, error)
               : NULL;
    g_autoptr(GError) cause = NULL;
    int status = 0;
    if (!command)
        return false;
    if (!g_spawn_sync(NULL, command, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL, NULL,
                      NULL, NULL, NULL, &status, &cause))
        return failed(error, "the compiler %s is needed: %s", command[0], cause->message);
    if (status == 0)
        return true;
    g_autofree char *expanded = preprocess(header, options);
    return explain_compile_failure(header, prefix, expanded, error);
}
