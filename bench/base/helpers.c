#include "base/helpers.h"

#include <string.h>

#include "base/paths.h"
#include "base/unchanged.h"

/* The stamp is looked for in the file, since a program from another build might hang if asked. */
char *helper_path(const char *name, GError **error) {
    static GHashTable *matching;
    if (!matching)
        matching = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree char *path = home_path("listbench-%s", name), *bytes = NULL;
    size_t length = 0;
    if (!file_unchanged(path, error))
        return NULL;
    if (g_hash_table_contains(matching, path))
        return g_steal_pointer(&path);
    if (!g_file_get_contents(path, &bytes, &length, error))
        return NULL;
    if (!memmem(bytes, length, SOURCE_STAMP, strlen(SOURCE_STAMP))) {
        (void)failed(error, "%s is from another build than listbench; build or install all again",
                     path);
        return NULL;
    }
    g_hash_table_add(matching, g_strdup(path));
    return g_steal_pointer(&path);
}
