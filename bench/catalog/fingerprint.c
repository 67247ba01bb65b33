#include "catalog/fingerprint.h"

#include <dlfcn.h>
#include <sys/auxv.h>

#include "base/command.h"
#include "base/unchanged.h"

/* The binary, and then the libraries that the loader would give it in a new process. */
static char **list_files(const char *binary, GError **error) {
    Dl_info loader = {0};
    dladdr((void *)getauxval(AT_BASE), &loader);
    const char *command[] = {loader.dli_fname, "--list", binary, NULL};
    g_autofree char *listing = NULL;
    (void)command_run((command_order){.arguments = command}, &listing, NULL, error);
    if (!listing)
        return NULL;
    g_clear_error(error); /* a library that is missing shows when the module is loaded */
    g_autoptr(GStrvBuilder) files = g_strv_builder_new();
    g_strv_builder_add(files, binary);
    g_autoptr(GRegex) line = g_regex_new("^\\t(?:.*? => )?(.*) \\(0x[0-9a-f]+\\)$",
                                         G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(line, listing, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *library = g_match_info_fetch(match, 1);
        if (g_file_test(library, G_FILE_TEST_IS_REGULAR)) /* the kernel's own has no file */
            g_strv_builder_add(files, library);
    }
    return g_strv_builder_end(files);
}

static char **files_of(const char *binary, GError **error) {
    static GHashTable *known;
    if (!known)
        known = g_hash_table_new(g_str_hash, g_str_equal);
    char **files = g_hash_table_lookup(known, binary);
    if (!files && (files = list_files(binary, error)))
        g_hash_table_insert(known, files[0], files);
    return files;
}

bool binary_unchanged(const char *binary, GError **error) {
    char **file = files_of(binary, error);
    while (file && *file && file_unchanged(*file, error))
        file++;
    return file && !*file;
}

/* Most modules load the same few large libraries, so each file is read once. */
static const char *hash_of_file(char *path, GError **error) {
    static GHashTable *known;
    if (!known)
        known = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree char *bytes = NULL;
    size_t length = 0;
    if (!g_hash_table_contains(known, path) && g_file_get_contents(path, &bytes, &length, error))
        g_hash_table_insert(
            known, path,
            g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)bytes, length));
    return g_hash_table_lookup(known, path);
}

char *fingerprint_of(const char *const *binaries, GError **error) {
    g_autoptr(GChecksum) all = g_checksum_new(G_CHECKSUM_SHA256);
    for (; *binaries; binaries++) {
        if (!binary_unchanged(*binaries, error))
            return NULL;
        for (char **file = files_of(*binaries, NULL); *file; file++) {
            const char *hash = hash_of_file(*file, error);
            if (!hash)
                return NULL;
            g_checksum_update(all, (const guchar *)hash, -1);
        }
    }
    return g_strdup(g_checksum_get_string(all));
}
