#include "catalog/build.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "catalog/cache.h"

/* With these the compiler reads files that are no part of the text, so no object is kept. */
#define FLAGS_THAT_READ "profile-(instr-|sample-)?use|auto-profile|branch-probabilities|plugin"
#define TEXT_THAT_READS "\\.incbin|\\.include[\\s\\\\]"

static bool succeeds(const compile_unit *unit, const char *const *words, GString *messages) {
    g_autofree char *printed = compiler_run(unit->tool, words, unit->flags, messages);
    return printed != NULL;
}

/* clang leaves a macro in a #pragma for later, so it is asked to keep all macros and only to fill
 * in the #include lines. -MF keeps a user's -MMD from leaving a file behind. */
static char *preprocess(const compile_unit *unit, GString *messages) {
    const char *words[] = {"-E",  unit->file,  "-MD",
                           "-MF", "/dev/null", unit->tool->is_clang ? "-frewrite-includes" : NULL,
                           NULL};
    return compiler_run(unit->tool, words, unit->flags, messages);
}

static void hash_text(GChecksum *hash, const char *text) {
    g_checksum_update(hash, (const guchar *)text, (gssize)strlen(text) + 1);
}

/* The object's key in the cache, or NULL if it must not be kept. Asked with -###, a compiler says
 * what it would run: that shows what -march=native, its wrapper and its environment mean. */
static char *object_key(const compile_unit *unit, const char *text) {
    g_autoptr(GString) plan = g_string_new(unit->tool->version);
    const char *asking[] = {"-###", "-pipe", "-c", "-o", "/dev/null", unit->file, NULL};
    if (!succeeds(unit, asking, plan))
        return NULL;
    g_autofree char *flags = g_strjoinv("\n", unit->flags), *here = g_get_current_dir();
    g_autofree char *debug_folder = g_strconcat("compilation-dir=", here, NULL);
    g_string_replace(plan, debug_folder, "", 0); /* or clang's key would differ in each folder */
    if (g_regex_match_simple(TEXT_THAT_READS, text, G_REGEX_RAW, 0) ||
        g_regex_match_simple("-f(pass-)?(" FLAGS_THAT_READ ")", plan->str, G_REGEX_RAW, 0))
        return NULL;
    struct stat program = {0};
    stat(unit->tool->command[0], &program);
    g_string_append_printf(plan, "%jd %jd", (intmax_t)program.st_size, (intmax_t)program.st_mtime);
    g_autoptr(GChecksum) key = g_checksum_new(G_CHECKSUM_SHA256);
    hash_text(key, plan->str);
    hash_text(key, flags);
    hash_text(key, text);
    return g_strdup(g_checksum_get_string(key));
}

static bool compile(const compile_unit *unit, const char *text, const char *object,
                    GString *messages) {
    static const char *const SUFFIXES[][LANGUAGE_COUNT] = {{".i", ".ii"}, {".c", ".cpp"}};
    g_autofree char *file =
        g_strconcat(object, SUFFIXES[unit->tool->is_clang][unit->tool->language], NULL);
    compile_unit of_text = *unit; /* which has the files of -include in it already */
    g_autofree char **flags = of_text.flags = g_new0(char *, g_strv_length(unit->flags) + 1);
    for (size_t from = 0, to = 0; unit->flags[from]; from++)
        if (strcmp(unit->flags[from], "-include") == 0 && unit->flags[from + 1])
            from++;
        else
            flags[to++] = unit->flags[from];
    g_autoptr(GError) cause = NULL;
    if (!g_file_set_contents_full(file, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, &cause))
        g_string_append_printf(messages, "%s\n", cause->message);
    const bool made =
        !cause && succeeds(&of_text, (const char *[]){"-c", file, "-o", object, NULL}, messages);
    (void)unlink(file);
    return made;
}

/* The preprocessor's warnings are kept back, as the compiler's are, if nothing is compiled. */
static bool make_object(const compile_unit *unit, const char *object, GChecksum *texts,
                        GString *messages) {
    const size_t said_before = messages->len;
    g_autofree char *text = preprocess(unit, messages);
    if (!text)
        return false;
    hash_text(texts, text);
    g_autofree char *key = object_key(unit, text);
    if (key && cache_fetch(key, object)) {
        g_string_truncate(messages, said_before);
        return true;
    }
    if (!compile(unit, text, object, messages))
        return false;
    if (key)
        cache_store(key, object);
    return true;
}

char *build_module(const GArray *units, const char *output, GString *messages) {
    const compile_unit *unit = (const compile_unit *)(void *)units->data;
    g_autoptr(GChecksum) texts = g_checksum_new(G_CHECKSUM_SHA256);
    g_autoptr(GStrvBuilder) linking = g_strv_builder_new();
    bool made = true;
    for (guint i = 0; made && unit->file; i++, unit++) {
        g_autofree char *object = g_strdup_printf("%s.%u.o", output, i);
        made = make_object(unit, object, texts, messages);
        g_strv_builder_add(linking, object);
    }
    g_strv_builder_add_many(linking, "-shared", "-o", output, NULL);
    g_auto(GStrv) words = g_strv_builder_end(linking);
    made = made && succeeds(unit, (const char *const *)words, messages);
    if (made && access(output, F_OK) != 0) {
        g_string_append(messages, "The compiler wrote no module: see whether a flag stops it.\n");
        made = false;
    }
    return made ? g_strdup(g_checksum_get_string(texts)) : NULL;
}

char *build_text_hash(const GArray *units) {
    g_autoptr(GChecksum) texts = g_checksum_new(G_CHECKSUM_SHA256);
    for (const compile_unit *unit = (const compile_unit *)(void *)units->data; unit->file; unit++) {
        g_autofree char *text = preprocess(unit, NULL);
        hash_text(texts, text ? text : "");
    }
    return g_strdup(g_checksum_get_string(texts));
}
