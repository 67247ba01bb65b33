/* A figure's files, and running gnuplot on them. */
#include <glib/gstdio.h>
#include <string.h>
#include <zlib.h>

#include "base/command.h"
#include "base/paths.h"
#include "report/files.h"
#include "report/plot.h"

#define FILE_MARK "# Written by listbench."

/* gnuplot exits with 0 on a full disk, so a picture counts only if it has its format's ending. */
static const struct {
    const char *name, *extension, *ending;
} FORMATS[] = {
    [PLOT_SVG] = {"svg", "svg", "</svg>"},
    [PLOT_PNG] = {"png", "png", "IEND\xae\x42\x60\x82"},
    [PLOT_PDF] = {"pdf", "pdf", "%%EOF"},
    [PLOT_PANELS] = {"panels", "svg", "</svg>"},
};
_Static_assert(G_N_ELEMENTS(FORMATS) == PLOT_FORMATS, "each format needs its line");

const char *plot_extension(plot_format format) {
    return FORMATS[format].extension;
}

static char *path_of(const char *folder, const char *name, const char *extension) {
    return g_strdup_printf("%s/%s.%s", folder, name, extension);
}

/* "" if it cannot be read. */
static char *text_of(const char *folder, const char *name, const char *extension) {
    g_autofree char *path = path_of(folder, name, extension);
    char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) ? text : g_strdup("");
}

/* The texts of a figure's two files. */
typedef struct {
    char *script, *data;
} sources;

static void sources_clear(sources *texts) {
    g_free(texts->script);
    g_free(texts->data);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sources, sources_clear)

static bool make_sources(const plot *figure, sources *texts, GError **error) {
    g_autofree char *relative = g_strdup_printf("plots/%s.gp", figure->script);
    g_autofree char *common = read_shared("plots/common.gp", error);
    g_autofree char *body = common ? read_shared(relative, error) : NULL;
    if (!body)
        return false;
    texts->data = g_strconcat(FILE_MARK "\n", figure->data->str, NULL);
    texts->script =
        g_strdup_printf(FILE_MARK " To draw it again, in this folder: gnuplot %s.gp\n\n"
                                  "FILE = \"%s\"\nFORMAT = \"%s\"\nPANELS = %u\n%s\n%s\n%s",
                        figure->name, figure->name, FORMATS[figure->format].name, figure->panels,
                        figure->settings->str, common, body);
    return true;
}

static bool write_sources(const plot *figure, const char *folder, GError **error) {
    g_auto(sources) texts = {0};
    g_autofree char *script = path_of(folder, figure->name, "gp");
    g_autofree char *data = path_of(folder, figure->name, "dat");
    return make_sources(figure, &texts, error) &&
           g_file_set_contents(script, texts.script, -1, error) &&
           g_file_set_contents(data, texts.data, -1, error);
}

/* One process draws them all. It runs in a folder of ours and so never sees a user's path. */
static bool run_gnuplot(const GPtrArray *all, const char *folder, const char *choices,
                        GError **error) {
    g_autofree char *program = g_find_program_in_path("gnuplot");
    if (!program)
        return failed(error, "gnuplot is not installed, so no figure was drawn. Install it (on "
                             "Debian, gnuplot-nox); nothing needs to be timed again");
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, program, "-d", "-e", choices, NULL);
    FOR_EACH (const plot, figure, all) {
        g_autofree char *script = path_of(".", figure->name, "gp");
        g_strv_builder_add(builder, script);
    }
    g_auto(GStrv) command = g_strv_builder_end(builder);
    /* A gnuplot that lacks the terminal named in GNUTERM fails before it reads a script. */
    g_auto(GStrv) environment = g_environ_unsetenv(g_get_environ(), "GNUTERM");
    g_autofree char *complaint = NULL;
    g_autoptr(GError) cause = NULL;
    const command_order order = {(const char **)command, environment, .folder = folder};
    if (command_run(order, NULL, &complaint, &cause))
        return true;
    if (!complaint)
        return failed(error, "%s", cause->message);
    const char *last_line = strrchr(g_strchomp(complaint), '\n');
    return failed(error, "gnuplot failed (%s): %s", cause->message,
                  last_line ? g_strchug((char *)last_line) : complaint);
}

static bool collect_pictures(const plot *figure, const char *folder, plot_format format,
                             GError **error) {
    for (unsigned panel = 1; panel <= (format == PLOT_PANELS ? figure->panels : 1); panel++) {
        g_autofree char *path = format == PLOT_PANELS
                                    ? g_strdup_printf("%s/%s.%u.svg", folder, figure->name, panel)
                                    : path_of(folder, figure->name, FORMATS[format].extension);
        g_autofree char *bytes = NULL;
        gsize length = 0;
        if (!g_file_get_contents(path, &bytes, &length, error))
            return false;
        const char *ending = FORMATS[format].ending;
        size_t tail = MIN(length, 32);
        if (!memmem(bytes + length - tail, tail, ending, strlen(ending)))
            return failed(error, "gnuplot could not finish '%s'; is the disk full?", path);
        g_ptr_array_add(figure->pictures[format],
                        g_bytes_new_take(g_steal_pointer(&bytes), length));
    }
    return true;
}

bool plots_draw(const GPtrArray *all, plot_format format, unsigned png_scale, GError **error) {
    if (all->len == 0)
        return true;
    g_autofree char *folder = scratch_path(error, "plots");
    g_autofree char *choices =
        g_strdup_printf("format = '%s'; png_scale = %u", FORMATS[format].name, png_scale);
    bool fine = folder && make_folder(folder, error);
    for (guint i = 0; fine && i < all->len; i++)
        fine = write_sources(all->pdata[i], folder, error);
    fine = fine && run_gnuplot(all, folder, choices, error);
    for (guint i = 0; fine && i < all->len; i++)
        fine = collect_pictures(all->pdata[i], folder, format, error);
    if (folder)
        remove_tree(folder);
    return fine;
}

/* A pHYs chunk follows the header. It has its length, name, data and checksum. */
void plot_give_resolution(plot *figure, unsigned dots_in_an_inch) {
    enum { END_OF_HEADER = 33, CHECKED = 13 };
    const guint32 in_a_metre = GUINT32_TO_BE((dots_in_an_inch * 10000 + 127) / 254);
    guint8 chunk[4 + CHECKED + 4] = {0, 0, 0, 9, 'p', 'H', 'Y', 's', [16] = 1};
    memcpy(chunk + 8, &in_a_metre, 4);
    memcpy(chunk + 12, &in_a_metre, 4);
    const guint32 checksum = GUINT32_TO_BE((guint32)crc32(0, chunk + 4, CHECKED));
    memcpy(chunk + 4 + CHECKED, &checksum, 4);
    g_autoptr(GBytes) plain = g_ptr_array_steal_index(figure->pictures[PLOT_PNG], 0);
    gsize length = 0;
    const char *bytes = g_bytes_get_data(plain, &length);
    GString *png = g_string_new_len(bytes, (gssize)length);
    g_string_insert_len(png, END_OF_HEADER, (const char *)chunk, sizeof chunk);
    g_ptr_array_add(figure->pictures[PLOT_PNG], g_string_free_to_bytes(png));
}

static bool is_ours(const char *folder, const char *name, const char *extension) {
    g_autofree char *text = text_of(folder, name, extension);
    return g_str_has_prefix(text, FILE_MARK);
}

bool plot_save_script(const plot *figure, const char *folder, GError **error) {
    static const char *const EXTENSIONS[] = {"gp", "dat"};
    for (size_t i = 0; i < G_N_ELEMENTS(EXTENSIONS); i++) {
        g_autofree char *path = path_of(folder, figure->name, EXTENSIONS[i]);
        if (g_file_test(path, G_FILE_TEST_EXISTS) && !is_ours(folder, figure->name, EXTENSIONS[i]))
            return bad_input(error, "'%s' was not written by listbench, and would be lost", path);
    }
    return write_sources(figure, folder, error);
}

static void remove_plot(const char *folder, const char *name) {
    static const char *const EXTENSIONS[] = {"svg", "png", "pdf", "dat", "gp"};
    for (size_t i = 0; i < G_N_ELEMENTS(EXTENSIONS); i++) {
        g_autofree char *path = path_of(folder, name, EXTENSIONS[i]);
        (void)g_remove(path);
    }
}

static bool remove_other_plots(const GPtrArray *all, const char *folder, GError **error) {
    g_autoptr(GDir) listing = g_dir_open(folder, 0, error);
    if (!listing)
        return false;
    g_autoptr(GHashTable) wanted = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (const plot, figure, all)
        g_hash_table_add(wanted, figure->name);
    for (const char *file; (file = g_dir_read_name(listing));) {
        if (!g_str_has_suffix(file, ".gp"))
            continue;
        g_autofree char *name = g_strndup(file, strlen(file) - strlen(".gp"));
        if (!g_hash_table_contains(wanted, name) && is_ours(folder, name, "gp"))
            remove_plot(folder, name);
    }
    return true;
}

/* A figure that has not changed keeps the PNG or PDF that an earlier call asked for. */
static bool save_plot(const plot *figure, const char *folder, GError **error) {
    g_auto(sources) texts = {0};
    g_auto(sources)
        old = {text_of(folder, figure->name, "gp"), text_of(folder, figure->name, "dat")};
    if (!make_sources(figure, &texts, error))
        return false;
    if (strcmp(texts.script, old.script) != 0 || strcmp(texts.data, old.data) != 0) {
        remove_plot(folder, figure->name);
        if (!write_sources(figure, folder, error))
            return false;
    }
    for (plot_format format = 0; format < PLOT_PANELS; format++) {
        g_autofree char *path = path_of(folder, figure->name, FORMATS[format].extension);
        const GPtrArray *pictures = figure->pictures[format];
        if (pictures->len > 0 && !write_bytes(path, pictures->pdata[0], error))
            return false;
    }
    return true;
}

bool plots_save(const GPtrArray *all, const char *folder, GError **error) {
    bool fine = make_folder(folder, error) && remove_other_plots(all, folder, error);
    for (guint i = 0; fine && i < all->len; i++)
        fine = save_plot(all->pdata[i], folder, error);
    return fine;
}
