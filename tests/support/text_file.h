/* Bytes as a file that a reader can open. */
#ifndef LISTBENCH_TESTS_TEXT_FILE_H
#define LISTBENCH_TESTS_TEXT_FILE_H

#include <glib.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

/* Each call replaces what the file held before. */
static inline const char *bytes_file(const void *bytes, size_t size) {
    static char path[32];
    static int fd = -1;
    if (fd < 0) {
        fd = memfd_create("input", 0);
        g_snprintf(path, sizeof path, "/proc/self/fd/%d", fd);
    }
    if (ftruncate(fd, 0) != 0 || pwrite(fd, bytes, size, 0) != (ssize_t)size)
        abort();
    return path;
}

static inline const char *text_file(const char *text) {
    return bytes_file(text, strlen(text));
}

#endif
