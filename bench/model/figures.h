/* A finished simulation's summary, on standard output: as text, or as one JSON object. */
#ifndef LISTBENCH_FIGURES_H
#define LISTBENCH_FIGURES_H

#include "model/bank.h"
#include "model/trucks.h"

void trucks_print_figures(const trucks_site *site, const sim *run, bool json);
void bank_print_figures(const bank *it, const sim *run, bool json);

#endif
