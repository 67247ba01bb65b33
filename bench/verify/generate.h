/* Seeded scripts, within what a strategy offers and the limits that it declares. */
#ifndef LISTBENCH_GENERATE_H
#define LISTBENCH_GENERATE_H

#include <glib.h>

#include "module/module.h"
#include "verify/step.h"

/* About `steps` operations on lists whose length swings up to `peak`. `round` counts through the
 * ways of using a list and the kinds of keys; the seed decides the rest. */
GArray *generate_random(const list_module *module, uint64_t seed, unsigned round, size_t steps,
                        size_t peak);

/* Fills a list to `held` records with the step `add`; then, `cycles` times, takes one out with the
 * step `removal` and adds one. */
GArray *generate_steady(const list_module *module, uint64_t seed, step_kind add, step_kind removal,
                        size_t held, size_t cycles);

/* Whether the strategy has the function for this kind of step. */
bool generate_offers(const list_module *module, step_kind kind);

/* The first kind of add that it has. */
step_kind generate_first_add(const list_module *module);

#endif
