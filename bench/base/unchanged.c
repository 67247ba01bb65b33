#include "base/unchanged.h"

#include <sys/stat.h>

bool file_unchanged(const char *path, GError **error) {
    static GHashTable *seen;
    if (!seen)
        seen = g_hash_table_new(g_str_hash, g_str_equal);
    struct stat now = {0};
    stat(path, &now);
    const struct stat *first = g_hash_table_lookup(seen, path);
    if (!first) {
        g_hash_table_insert(seen, g_strdup(path), g_memdup2(&now, sizeof now));
        return true;
    }
    return (now.st_ino == first->st_ino && now.st_size == first->st_size &&
            now.st_mtim.tv_sec == first->st_mtim.tv_sec &&
            now.st_mtim.tv_nsec == first->st_mtim.tv_nsec) ||
           failed(error, "%s changed during the run", path);
}
