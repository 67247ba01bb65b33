#include "report/styles.h"

#include <string.h>

enum { SOLID = 1, DASHED, DOTTED, DASH_DOT, DASH_DOT_DOT };

/* The classic five have colours after Okabe and Ito's, which stay apart for colour-blind readers,
 * with the pale ones darkened. Each kind of strategy has colours of its own. */
static const style CLASSIC[] = {{"#d55000", 5, SOLID},
                                {"#b08400", 11, SOLID},
                                {"#b5508f", 13, SOLID},
                                {"#0072b2", 7, SOLID},
                                {"#00875f", 9, SOLID}};
static const style MODERN[] = {
    {"#3d5a80", 14, SOLID}, {"#b3261e", 12, SOLID}, {"#5b3fb5", 12, SOLID}, {"#1b1f24", 6, SOLID},
    {"#0b93ad", 4, SOLID},  {"#8c5a2b", 10, SOLID}, {"#882255", 8, SOLID},  {"#6b7d12", 14, SOLID}};
static const char *const PEER_COLOURS[] = {"#7d6608", "#4f7a5a", "#7a6a9a", "#a05c4a",
                                           "#5f6b76", "#3f6f9f", "#a04a6f"};
static const int PEER_MARKERS[] = {1, 2, 3, 14, 6};
static const char *const ADDED_COLOURS[] = {"#e0007a", "#1d3fe0", "#2e8b00", "#9c00d6",
                                            "#c40000", "#006d77", "#7a4b00"};

/* gnuplot's fifteen: a star and open shapes, which no classic list has, then strokes and filled
 * shapes. */
static const int MARKERS[] = {3, 4, 8, 12, 10, 6, 14, 2, 1, 15, 5, 7, 9, 11, 13};

/* FNV-1a of a name without its @LABEL. The start was chosen so that the built-in strategies all
 * look different. A new one may look like another of its kind, and is still named at its line. */
static size_t hash_of(const char *name) {
    uint32_t hash = 137545;
    for (; *name && *name != '@'; name++)
        hash = (hash ^ (guchar)*name) * 16777619U;
    return hash >> 8;
}

static bool same_strategy(const contender *a, const contender *b) {
    size_t length = strcspn(a->name, "@");
    return length == strcspn(b->name, "@") && strncmp(a->name, b->name, length) == 0;
}

static style plain_style(const contender *who, const GPtrArray *all) {
    size_t hash = hash_of(who->name), colours = G_N_ELEMENTS(PEER_COLOURS), added_before = 0;
    if (who->added) {
        for (guint i = 0; i < all->len && !same_strategy(all->pdata[i], who); i++) {
            const contender *other = all->pdata[i];
            added_before += contender_is_users(other);
        }
        return (style){ADDED_COLOURS[added_before % G_N_ELEMENTS(ADDED_COLOURS)],
                       MARKERS[added_before % 10], DASH_DOT};
    }
    if (who->traits & LIST_CLASSIC)
        return CLASSIC[hash % G_N_ELEMENTS(CLASSIC)];
    if (who->peer)
        return (style){PEER_COLOURS[hash % colours],
                       PEER_MARKERS[hash / colours % G_N_ELEMENTS(PEER_MARKERS)], DASHED};
    return MODERN[hash % G_N_ELEMENTS(MODERN)];
}

style style_of(const contender *who, const GPtrArray *all) {
    style look = plain_style(who, all);
    int variants_before = 0;
    for (guint i = 0; i < all->len && all->pdata[i] != who; i++)
        variants_before += contender_is_variant(all->pdata[i]) && same_strategy(all->pdata[i], who);
    if (contender_is_variant(who)) {
        look.dashes = variants_before % 2 ? DASH_DOT_DOT : DOTTED;
        look.marker = 1 + variants_before % 4;
    }
    return look;
}

style style_in_run(style look, size_t number) {
    enum { FIRST_SHAPE = 4 }; /* from here on, each even marker is open and the next is filled */
    if (number == 0)
        return look;
    look.dashes = SOLID + (int)((number - 1) % DASH_DOT_DOT);
    if (number % 2 == 0 && look.marker >= FIRST_SHAPE)
        look.marker ^= 1;
    return look;
}

/* Only when the markers have run out may two lines share one, and then their dashes differ. */
static bool is_free(style look, const style *taken, size_t count, bool may_share) {
    for (size_t i = 0; i < count; i++)
        if (taken[i].marker == look.marker && (taken[i].dashes == look.dashes || !may_share))
            return false;
    return true;
}

style style_apart(style look, const style *taken, size_t count, bool is_mono) {
    enum { COUNT = G_N_ELEMENTS(MARKERS) };
    if (is_mono) { /* its dashes follow from its marker, so they seldom change between figures */
        unsigned used = 0;
        for (size_t i = count - count % DASH_DOT_DOT; i < count; i++)
            used |= 1u << taken[i].dashes;
        look.dashes = SOLID + (look.marker + 2) % DASH_DOT_DOT;
        while (used & 1u << look.dashes)
            look.dashes = SOLID + look.dashes % DASH_DOT_DOT;
    }
    style tried = look;
    for (int i = 0; i < COUNT * (DASH_DOT_DOT + 1) && !is_free(tried, taken, count, i > COUNT); i++)
        tried = (style){look.colour, MARKERS[i % COUNT],
                        SOLID + (look.dashes - SOLID + MAX(i / COUNT - 1, 0)) % DASH_DOT_DOT};
    return tried;
}
