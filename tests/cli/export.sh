#!/usr/bin/env bash
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/stored.sh
source "$SOURCE/tests/support/stored.sh"

compare_py() { /usr/bin/python3 -B /usr/share/benchmark/compare.py --no-color "$@"; }

test_google_benchmarks_tool_reads_it() {
    stored_run old 10
    stored_run new 12.5
    listbench export old --format gbench >old.json
    listbench export new --format gbench >new.json
    expect 0 compare_py -d report.json benchmarks old.json new.json
    has out "Repetitions: 21 vs 21"
    same "$(jq '.[] | select(.name == "fifo/ring/1024/16_median") | .measurements[0].time' report.json)" 0.25
}

test_only_times_are_rows() {
    stored_run run 10
    expect 0 listbench export run --format gbench
    strict out
    has err "1 over-budget"
    same "$(jq -c '[.benchmarks[].run_name] | [length, unique]' out)" '[22,["fifo/ring/1024/16"]]'
    same "$(jq -c '.context.caches | map(.size)' out)" '[32768]'
}

test_medians() {
    stored_run run 10
    expect 0 listbench export run --medians
    same "$(jq -c '.benchmarks | map([.name, .real_time, .cpu_time])' out)" '[["fifo/ring/1024/16",10,10]]'
    mv out run.json
    expect 0 compare_py benchmarks run.json run.json
    has out "fifo/ring/1024/16"
}

test_a_run_without_samples() {
    stored_run run 10
    cut_short run 1
    expect 0 listbench export run --format gbench
    strict out
    has err partial
    same "$(jq -c .benchmarks out)" '[]'
}

test_bad_calls() {
    stored_run run 10
    expect 2 listbench export run --format xml
    has err gbench
    expect 2 listbench export nowhere --format gbench
    expect 2 listbench export
    expect 1 bash -c 'listbench export run >/dev/full'
}

run_tests
