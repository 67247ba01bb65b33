/* A run's folder: run.json, written once, and samples.jsonl, appended to line by line. */
#ifndef LISTBENCH_STORE_H
#define LISTBENCH_STORE_H

#include "data/run.h"

/* Reads a stored run, whole or partial, and analyses it. */
run *store_load(const char *folder, GError **error);

#endif
