#!/usr/bin/env bash
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/stored.sh
source "$SOURCE/tests/support/stored.sh"

test_a_slower_machine_is_no_regression() {
    stored_run old 10
    stored_run new 10 1.3
    expect 0 listbench compare old new
    has out "not resolved"
    has err "1.30 times"
}

test_threshold() {
    stored_run old 10
    stored_run new 12.5
    expect 1 listbench compare old new
    has out "+25.0%"
    has out "slower: REGRESSION"
    lacks err warning
    expect 0 listbench compare old new --threshold 30
    has out "1 slower"
    expect 1 listbench compare old new --threshold 20%
    expect 0 listbench compare new old
    has out "1 faster"
}

test_json() {
    stored_run old 10
    stored_run new 12.5 1.05
    expect 1 listbench compare old new --json
    strict out
    same "$(jq -c '.cases | map([.size, .verdict, .ratio, .drift, .regression])' out)" \
        '[[16,"not-compared",null,null,false],[1024,"slower",1.25,1.05,true]]'
}

test_a_new_failure_is_a_regression() {
    stored_run old 10
    stored_run new 10
    jq -c 'select(.type == "status") | .size = 1024 | .status = "wrong"' old/samples.jsonl >new/samples.jsonl
    expect 1 listbench compare old new
    has out "broken: REGRESSION"
    expect 0 listbench compare new old
    has out "1 fixed"
}

test_differences_are_named() {
    stored_run old 10
    stored_run new 10
    edit old/run.json '.trace = {path: "a.csv", sha256: "1", about: ""}'
    edit new/run.json '.trace = {path: "a.csv", sha256: "2", about: ""} | .machine.cpu = "Other"
        | .compiler = "Clang 14" | .flags = "-O3" | .added_flags = ["-DX"]'
    expect 0 listbench compare old new
    for text in "machine: 'Some CPU" "Clang 14" "-O3" "-DX" "their trace"; do has err "$text"; done
}

test_partial_runs() {
    stored_run old 10
    stored_run new 20
    cut_short new 25
    expect 1 listbench compare old new
    has err "new run is partial"
    cut_short new 1
    expect 2 listbench compare old new
    has err "no case in common"
}

test_plot() {
    stored_run old 10
    stored_run new 12.5
    expect 1 listbench compare old new
    has new/compare.svg "ring, fifo, 1Ki"
    expect 1 listbench compare old new --plot "my plot.svg"
    has "my plot.svg" "ring, fifo, 1Ki"
    expect 2 listbench compare old new --plot nowhere/plot.svg
    expect 2 listbench compare old new --plot old/run.json
    expect 0 env PATH="$BUILD" listbench compare old old
    has err gnuplot
}

test_real_runs() {
    local name
    for name in old new; do
        expect 0 listbench run --impl ring --workload fifo --sizes 16 --time-only --time-budget 0 --out $name
    done
    expect 0 listbench compare old new --json --threshold 10000
    same "$(jq -c '.cases | map([.impl, .controls, .ratio_low <= .ratio_high])' out)" '[["ring",1,true]]'
    lacks err differ
}

test_bad_calls() {
    stored_run old 10
    for threshold in -1 abc nan "" 1,5 %; do
        expect 2 listbench compare old old --threshold "$threshold"
        has err --threshold
    done
    expect 2 listbench compare old
    expect 2 listbench compare old nowhere
    has err nowhere
}

run_tests
