/* The patterns, in the order that their workloads are listed. A new one is a file and a line here.
 *
 * A pattern's file has three parts, and whoever includes this list chooses one:
 *
 *   LOOP_PATTERN is defined       its name, the groups it needs, and how it drains (or NULL)
 *   LOOP_MAKES_INPUT is defined   for bench/workload: loop_NAME_workloads, its rows;
 *                                 loop_NAME_shape, its size in memory; loop_NAME_generate
 *   neither                       for a module: loop_NAME_set_up and loop_NAME_run
 *
 * Tables are made from the first part, so a pattern that lacks a piece does not compile. A pattern
 * may use what the ones above it define. */
// clang-format off
#include "patterns/fifo.h"
#include "patterns/burst.h"
#include "patterns/fill_drain.h"
#include "patterns/lifo.h"
#include "patterns/many_queues.h"
#include "patterns/short_queues.h"
#include "patterns/fifo_cold.h"
#include "patterns/transfer.h"
#include "patterns/scan.h"
#include "patterns/index.h"
#include "patterns/ordered_insert.h"
#include "patterns/hold.h"
#include "patterns/hold_cold.h"
#include "patterns/hold_cancels.h"
#include "patterns/timers.h"
#include "patterns/timeouts.h"
#include "patterns/trace.h"
#include "patterns/network.h"
#include "patterns/shortest_paths.h"
#include "patterns/user.h"
// clang-format on
