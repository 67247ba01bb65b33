#include "catalog/groups.h"

#define FACTS(CONSTANT, function, group, effect, form) {#function, group, EFFECT_##effect},
const operation_facts OPERATIONS[OPERATION_KINDS] = {ALL_OPERATIONS(FACTS)};

const flag_name GROUP_NAMES[] = {
    {LIST_QUEUE, "queue", "push_back"},
    {LIST_ENDS, "ends", "push_front pop_back"},
    {LIST_ORDERED, "ordered", "insert"},
    {LIST_CANCEL, "cancel", "cancel"},
    {LIST_WALK, "walk", "visit at"},
    {LIST_RESERVES, "reserves", "reserve"},
    {LIST_TRIES_CANCEL, "tries_cancel", "try_cancel"},
    {LIST_RELINKS, "relinks", "transfer"},
    {LIST_RESCHEDULES, "reschedules", "reschedule"},
    {LIST_EACH, "each", "each"},
    {0, NULL, NULL},
};

const flag_name TRAIT_NAMES[] = {
    {LIST_SHARES_POOL, "shares_pool", "create_sharing"},
    {LIST_SHOWS_ROWS, "shows_rows", "layout row"},
    {LIST_COUNTS_COMPARISONS, "counts_comparisons", ""},
    {LIST_COUNTS_MOVES, "counts_moves", ""},
    {LIST_ALLOC_FATAL, "alloc_fatal", ""},
    {LIST_NOT_QUICK, "not_quick", ""},
    {LIST_CLASSIC, "classic", ""},
    {LIST_UNSTABLE_TIES, "unstable_ties", ""},
    {LIST_MONOTONE, "monotone", ""},
    {LIST_WHOLE_KEYS, "whole_keys", ""},
    {0, NULL, NULL},
};

char *flags_text(const flag_name *names, unsigned flags) {
    GString *text = g_string_new("");
    for (; names->bit; names++)
        if (flags & names->bit)
            g_string_append_printf(text, "%s%s", text->len ? ", " : "", names->name);
    return g_string_free(text, FALSE);
}
