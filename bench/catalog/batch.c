#include "catalog/batch.h"

#include <sched.h>
#include <stdio.h>
#include <string.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "base/paths.h"
#include "catalog/build.h"
#include "catalog/cache.h"

enum { CACHE_BYTES = 256 << 20 };

typedef struct {
    module_source source; /* owns its header, and its options as words */
    GArray *units;
    char *output;
    char *text_hash; /* once it is made */
} job;

/* The jobs whose modules this process has made. */
static GPtrArray *all_made;

struct batch {
    GPtrArray *jobs;
    GMutex lock; /* over what follows, and over standard error */
    guint started, finished;
    const job *first_failure;
    GHashTable *messages_shown;
};

static void job_free(void *data) {
    job *work = data;
    g_free((char *)work->source.header);
    g_strfreev(work->source.options.flags);
    g_array_unref(work->units);
    g_free(work->text_hash);
    g_free(work->output);
    g_free(work);
}

batch *batch_new(void) {
    batch *pending = g_new0(batch, 1);
    pending->jobs = g_ptr_array_new_with_free_func(job_free);
    pending->messages_shown = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_mutex_init(&pending->lock);
    return pending;
}

void batch_free(batch *pending) {
    g_ptr_array_unref(pending->jobs);
    g_hash_table_unref(pending->messages_shown);
    g_mutex_clear(&pending->lock);
    g_free(pending);
}

static bool can_run_code_in_scratch(GError **error) {
    g_autofree char *folder = scratch_path(error, ".");
    struct statvfs system;
    if (folder && statvfs(folder, &system) == 0 && system.f_flag & ST_NOEXEC)
        return bad_input(error,
                         "%s is mounted noexec, so a compiled strategy cannot be loaded from it; "
                         "set TMPDIR to another folder",
                         g_get_tmp_dir());
    return folder != NULL;
}

/* Within one process, the same commands stand for the same module. */
static char *output_for(const module_source *source, const GArray *units) {
    g_autoptr(GString) commands = g_string_new(source->build);
    for (guint i = 0; i < units->len; i++) {
        const compile_unit *unit = &g_array_index(units, compile_unit, i);
        g_autofree char *flags = g_strjoinv("\n", unit->flags);
        g_string_append_printf(commands, "\n%s\n%s", unit->file ? unit->file : "", flags);
    }
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, commands->str, -1);
    g_autofree char *file = g_path_get_basename(source->header);
    return scratch_path(NULL, "%.*s-%u-%.16s.so", (int)strcspn(file, "."), file,
                        source->spec.record_bytes, hash);
}

char *batch_add(batch *pending, const module_source *source, GError **error) {
    g_autoptr(GArray) units = can_run_code_in_scratch(error) ? compile_units(source, error) : NULL;
    if (!units)
        return NULL;
    char *path = output_for(source, units);
    bool wanted = access(path, F_OK) != 0;
    for (guint i = 0; wanted && i < pending->jobs->len; i++)
        wanted = strcmp(((const job *)pending->jobs->pdata[i])->output, path) != 0;
    if (wanted) {
        job work = {*source, g_steal_pointer(&units), g_strdup(path), NULL};
        work.source.header = g_strdup(source->header);
        work.source.options.flags = g_strdupv(source->options.flags);
        g_ptr_array_add(pending->jobs, g_memdup2(&work, sizeof work));
    }
    return path;
}

/* A terminal has a line that counts. A log gets one line, and none for a single module. */
static void show_progress(const batch *pending) {
    const guint count = pending->jobs->len;
    if (isatty(STDERR_FILENO) && !pending->first_failure && pending->finished < count)
        fprintf(stderr, "\r\033[KBuilding modules: %u of %u done", pending->finished, count);
    else if (pending->started == 0 && count > 1)
        fprintf(stderr, "Building %u modules\n", count);
}

static void note_end(batch *pending, const job *work, const char *messages) {
    pending->finished++;
    if (pending->first_failure)
        return;
    if (isatty(STDERR_FILENO))
        fputs("\r\033[K", stderr);
    if (g_hash_table_add(pending->messages_shown, g_strdup(messages)))
        fputs(messages, stderr);
    if (!work->text_hash)
        pending->first_failure = work;
    show_progress(pending);
}

static void *take_jobs(void *data) {
    batch *pending = data;
    g_mutex_lock(&pending->lock);
    while (!pending->first_failure && pending->started < pending->jobs->len) {
        job *work = pending->jobs->pdata[pending->started++];
        g_autoptr(GString) messages = g_string_new("");
        g_mutex_unlock(&pending->lock);
        work->text_hash = build_module(work->units, work->output, messages);
        g_mutex_lock(&pending->lock);
        note_end(pending, work, messages->str);
    }
    g_mutex_unlock(&pending->lock);
    return NULL;
}

/* C++ takes longest, and should not be left to one processor at the end. */
static int slowest_first(const void *left, const void *right) {
    const job *a = *(job *const *)left, *b = *(job *const *)right;
    return (int)header_language(b->source.header) - (int)header_language(a->source.header);
}

bool batch_run(batch *pending, GError **error) {
    if (pending->jobs->len == 0)
        return true;
    g_ptr_array_sort(pending->jobs, slowest_first);
    show_progress(pending);
    cpu_set_t allowed;
    const int processors = sched_getaffinity(0, sizeof allowed, &allowed) ? 1 : CPU_COUNT(&allowed);
    g_autoptr(GPtrArray) helpers = g_ptr_array_new();
    for (guint i = 1; i < MIN((guint)processors, pending->jobs->len); i++) {
        GThread *helper = g_thread_try_new("compile", take_jobs, pending, NULL);
        if (helper)
            g_ptr_array_add(helpers, helper);
    }
    take_jobs(pending);
    for (guint i = 0; i < helpers->len; i++)
        g_thread_join(helpers->pdata[i]);
    cache_trim(CACHE_BYTES);
    if (pending->first_failure)
        return compile_failure(&pending->first_failure->source, error);
    all_made = all_made ? all_made : g_ptr_array_new();
    while (pending->jobs->len > 0)
        g_ptr_array_add(all_made, g_ptr_array_steal_index(pending->jobs, 0));
    return true;
}

bool batch_sources_unchanged(GError **error) {
    for (guint i = 0; all_made && all_made->len > 1 && i < all_made->len; i++) {
        const job *made = all_made->pdata[i];
        g_autofree char *now = build_text_hash(made->units);
        const char *workload = made->source.spec.workload_file;
        if (strcmp(now, made->text_hash) != 0)
            return bad_input(error,
                             "%s%s%s, or a file that it includes, changed while it was being "
                             "compiled; try again",
                             workload ? workload : "", workload ? " or " : "", made->source.header);
    }
    return true;
}
