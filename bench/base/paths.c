#include "base/paths.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static char *scratch_folder;
static pid_t scratch_owner;

char *home_path(const char *relative, ...) {
    va_list arguments;
    va_start(arguments, relative);
    g_autofree char *tail = g_strdup_vprintf(relative, arguments);
    va_end(arguments);
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *home = g_path_get_dirname(program);
    return g_build_filename(home, tail, NULL);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    (void)remove(path);
    return 0;
}

void remove_tree(const char *path) {
    nftw(path, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

static void remove_scratch(void) {
    if (getpid() == scratch_owner) /* not a forked child that happens to call exit */
        remove_tree(scratch_folder);
}

char *scratch_path(GError **error, const char *relative, ...) {
    if (!scratch_folder) {
        scratch_folder = g_dir_make_tmp("listbench-XXXXXX", error);
        if (!scratch_folder)
            return NULL;
        scratch_owner = getpid();
        atexit(remove_scratch);
    }
    va_list arguments;
    va_start(arguments, relative);
    g_autofree char *tail = g_strdup_vprintf(relative, arguments);
    va_end(arguments);
    return g_build_filename(scratch_folder, tail, NULL);
}
