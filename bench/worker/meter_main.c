/* listbench-meter is a worker that stands between the strategies and glibc's allocator, and counts
 * what they really hold. That covers C++ containers, GLib and anything else that a header wraps. */
#include <errno.h>
#include <malloc.h>
#include <stdarg.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "worker/serve.h"

static int64_t held, peak;

static void forget_peak(void) {
    peak = held;
}

static void start(void) {
    held = peak = 0;
}

static size_t read_peak(void) {
    return (size_t)peak;
}

int main(void) {
    return worker_serve(&(memory_meter){start, forget_peak, read_peak});
}

#ifndef __has_feature
#define __has_feature(feature) 0
#endif

/* A sanitizer has its own allocator. Then nothing is counted, and no figure is reported. */
#if !defined(__SANITIZE_ADDRESS__) && !__has_feature(address_sanitizer)

void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);
void *__libc_memalign(size_t alignment, size_t size);
void __libc_free(void *block);

static void add(int64_t bytes) {
    held += bytes;
    peak = MAX(peak, held);
}

/* A block of the heap has one word before it, and a block with a mapping of its own has two. */
static bool is_mapped(void *block) {
    return malloc_usable_size(block) % (2 * sizeof(size_t)) == 0;
}

static int64_t footprint(void *block) {
    if (!block)
        return 0;
    return (int64_t)(malloc_usable_size(block) + (is_mapped(block) ? 2 : 1) * sizeof(size_t));
}

static void *counted(void *block) {
    add(footprint(block));
    return block;
}

/* The parameters are named as glibc declares them. */
void *malloc(size_t __size) {
    return counted(__libc_malloc(__size));
}

void *calloc(size_t __nmemb, size_t __size) {
    return counted(__libc_calloc(__nmemb, __size));
}

void *memalign(size_t __alignment, size_t __size) {
    return counted(__libc_memalign(__alignment, __size));
}

void *aligned_alloc(size_t __alignment, size_t __size) {
    return memalign(__alignment, __size);
}

int posix_memalign(void **__memptr, size_t __alignment, size_t __size) {
    void *block = memalign(__alignment, __size);
    if (block)
        *__memptr = block;
    return block ? 0 : ENOMEM;
}

void free(void *__ptr) {
    held -= footprint(__ptr);
    __libc_free(__ptr);
}

/* A block of the heap that moves is copied, so for a moment both are held. */
void *realloc(void *__ptr, size_t __size) {
    const int64_t before = footprint(__ptr);
    const uintptr_t place = (uintptr_t)__ptr;
    const bool remapped = __ptr && is_mapped(__ptr);
    void *block = __libc_realloc(__ptr, __size);
    if (!block && __size > 0)
        return NULL;
    const bool copied = (uintptr_t)block != place && !remapped;
    add(footprint(block) - (copied ? 0 : before));
    held -= copied ? before : 0;
    return block;
}

/* For a strategy that maps its own memory. glibc's allocator does not come through here. */
static int64_t in_pages(size_t bytes) {
    const int64_t page = sysconf(_SC_PAGESIZE);
    return ((int64_t)bytes + page - 1) / page * page;
}

void *mmap(void *__addr, size_t __len, int __prot, int __flags, int __fd, off_t __offset) {
    void *memory = (void *)syscall(SYS_mmap, __addr, __len, __prot, __flags, __fd, __offset);
    add(memory == MAP_FAILED || __flags & MAP_FIXED ? 0 : in_pages(__len));
    return memory;
}

int munmap(void *__addr, size_t __len) {
    held -= in_pages(__len);
    return (int)syscall(SYS_munmap, __addr, __len);
}

void *mremap(void *__addr, size_t __old_len, size_t __new_len, int __flags, ...) {
    va_list rest;
    va_start(rest, __flags);
    void *place = __flags & MREMAP_FIXED ? va_arg(rest, void *) : NULL;
    va_end(rest);
    void *memory = (void *)syscall(SYS_mremap, __addr, __old_len, __new_len, __flags, place);
    add(memory == MAP_FAILED ? 0 : in_pages(__new_len) - in_pages(__old_len));
    return memory;
}

#endif
