#!/usr/bin/env bash
# What was stored with a released version still opens. tests/stored/N has, as format N wrote them, a
# real run, a trace and a user's header, and from 2 on a workload. Those files are never edited.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

# columns_like OLD NEW: the columns of NEW that OLD has, in OLD's order. A single step that took no
# more than two readings of the clock is left out.
columns_like() {
    /usr/bin/python3 -c '
import csv, sys
names = next(csv.reader(open(sys.argv[1])))
rows = list(csv.DictReader(open(sys.argv[2])))
clock = max(float(row.get("clock_ns") or 0) for row in rows)
for row in rows:
    for name in "p50_ns", "p99_ns", "p999_ns", "max_ns":
        if row.get(name) and float(row[name]) <= 2 * clock:
            row[name] = ""
    print([row[name] for name in names])' "$@"
}

test_a_stored_run_gives_the_tables_that_it_gave() {
    local old table
    for old in "$SOURCE"/tests/stored/*/run; do
        rm -rf run && mkdir run && cp "$old"/{run.json,samples.jsonl} run
        expect 0 listbench report run
        lacks out partial
        has run/report.html "<img"
        for table in summary.csv controls.csv; do
            columns_like "$old/$table" "$old/$table" >before
            columns_like "$old/$table" "run/$table" >now
            has before fifo
            diff before now || fail "$old/$table has changed"
        done
    done
}

test_a_stored_run_is_compared_and_exported() {
    local old
    for old in "$SOURCE"/tests/stored/*/run; do
        expect 0 listbench compare --json --plot plot.svg "$old" "$old"
        same "$(jq -c '[.cases[].ratio | numbers] | unique' out)" "[1]"
        expect 0 listbench export "$old" --format gbench --medians
        same "$(jq '.benchmarks | length' out)" "$(grep -c ',ok,' "$old/summary.csv")"
    done
}

test_a_stored_trace_and_header_still_work() { # slow, once
    local old
    for old in "$SOURCE"/tests/stored/*/; do
        expect 0 listbench check "$old/released.h"
        expect 0 listbench replay "$old/trace.csv" --add "$old/released.h"
        diff "$old/popped.txt" out || fail "$old/trace.csv pops other records"
    done
}

test_a_stored_workload_still_runs() { # slow
    local old
    for old in "$SOURCE"/tests/stored/*/released_workload.c; do
        rm -rf run
        expect 0 listbench run --add-workload "$old" --impl dary_heap --sizes 16 --max-rounds 1 \
            --time-only --out run
        has run/summary.csv released_workload,16,16,dary_heap,ok
    done
}

test_the_reference_run_opens_whole() { # slow
    expect 0 listbench report "$SOURCE/results/reference" --out again
    lacks out partial
    has again/summary.csv hold-exponential,1048576,16,ladder,ok
}

run_tests
