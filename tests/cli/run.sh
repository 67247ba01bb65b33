#!/usr/bin/env bash
# listbench run: its plan, its folder, and its refusals.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/running.sh
source "$SOURCE/tests/support/running.sh"

test_a_run_writes_its_folder() {
    expect 0 "${BRIEF[@]}" --impl ring,std_deque,std_priority_queue --workload fifo,hold-ties \
        --sizes 64,4,64
    has out "Report: $PWD/r/report.html"
    has err " left: timing fifo at 4, 16 bytes"
    lacks err $'\r'
    [[ -s r/report.html && -n $(find r/plots -name '*.svg') ]] || fail "no page or no plot"
    same "$(field status ring | xargs)" "ok ok ok ok"
    same "$(field status std_priority_queue 4 | xargs)" "unsupported ok"
    same "$(field ns_per_step std_priority_queue 4 fifo)" ""
    same "$(cut -d, -f12 r/summary.csv | grep -c best)" 4
}

test_every_workload_runs_at_every_record_size() {
    local names
    names=$(listbench list --json | jq -r '[.workloads[].name] - ["trace", "hold-delays"] | join(",")')
    expect 0 "${BRIEF[@]}" --impl ring --workload "$names" --sizes 1,5 --record-bytes 16,64,256 \
        --max-rounds 1
    same "$(field status ring | sort | uniq -c | xargs)" "120 ok"
}

test_rounds_are_shuffled_and_have_both_controls() {
    expect 0 "${BRIEF[@]}" --impl ring,chunked,std_deque --workload fifo --sizes 16 --time-only
    local orders
    orders=$(jq -s '[.[] | select(.type == "sample" and .round < 6)] | group_by(.round)
        | map(map(.control // .impl))' r/samples.jsonl)
    same "$(jq -c 'map(sort) | unique' <<<"$orders")" \
        '[["chunked","empty","ring","std_deque","twin","yardstick"]]'
    between "$(jq 'unique | length' <<<"$orders")" 4 6
    lacks r/summary.csv twin
    same "$(field bytes_per_record ring)" ""
}

test_the_environment_does_not_steer_google_benchmark() {
    BENCHMARK_FILTER=nothing BENCHMARK_REPETITIONS=3 BENCHMARK_OUT=stray \
        expect 0 "${BRIEF[@]}" --impl ring --workload fifo --sizes 4 --max-rounds 1
    same "$(field status ring)" ok
    [[ ! -e stray ]] || fail "BENCHMARK_OUT was obeyed"
}

test_a_program_is_timed_by_hyperfine() {
    mkdir tools
    printf '#!/bin/sh\necho >>"%s/calls"\nexec "%s" "$@"\n' "$PWD" "$(command -v hyperfine)" \
        >tools/hyperfine
    chmod +x tools/hyperfine
    PATH=$PWD/tools:$PATH expect 0 "${BRIEF[@]}" --impl ring --workload program-bank --sizes 16 \
        --max-rounds 2
    same "$(field rounds ring)" 2
    same "$(wc -l <calls)" 7 # its version, and twice the strategy, its twin and the empty program
}

test_a_trace_runs_on_every_strategy_that_can() {
    printf '%s\n' op,key,id insert,5,1 insert,5,2 start,, insert,1,3 front,, cancel,,1 pop_front,, \
        pop_front,,2 >t.csv
    expect 0 "${BRIEF[@]}" --trace - --max-rounds 1 <t.csv
    same "$(field status calendar 3 trace)" ok
    same "$(field status chunked)" unsupported
    has err "too short to time fairly"
    has r/run.json "5 timed operations, after 2 that fill the list"
    has r/run.json "The peak length is 3."
    same "$(jq -c '[.workloads[].name]' r/run.json)" '["trace"]'
}

test_delays_run_the_hold_model() {
    printf '%s\n' 1 0 2.5 >d.txt
    expect 0 "${BRIEF[@]}" --delays d.txt --impl ladder,ring --sizes 100 --max-rounds 1
    same "$(field status ladder 100 hold-delays)" ok
    same "$(wc -l <r/summary.csv)" 3
}

test_a_dry_run_prints_the_plan_and_writes_nothing() {
    expect 0 listbench run --dry-run
    has out "4 16 64 256 1Ki 4Ki 16Ki 64Ki"
    has out program-bank
    has out "Time: about"
    lacks out calendar
    expect 0 listbench run --dry-run --profile full --sizes 1k,1Ki,2M
    has out calendar
    has out "sizes 1000 1Ki 2000000"
    same "$(ls)" $'err\nout'
}

refused() {
    expect 2 listbench run --out r "${@:2}"
    has err "$1"
    same "$(wc -l <err)" 1
    [[ ! -e r ]] || fail "a refused run left a folder"
}

test_bad_input_gets_one_line() {
    refused "std_deque" --impl rung
    refused "hold-pareto" --workload fifi
    refused "quick, full" --profile slow
    local size
    for size in 0 -3 abc 65Mi 1e3 4,,8 "" 99999999999999999999999; do
        refused --sizes --sizes "$size"
    done
    refused "16, 64 or 256" --record-bytes 32
    refused --precision --precision nan
    refused --budget --budget 0
    refused --seed --seed -1
    refused "needs --trace" --workload trace
    refused "no run.json" --resume
    refused nowhere.csv --trace nowhere.csv
    printf '%s\n' op,key,id insert,1,1 >t.csv
    refused "does not apply" --trace t.csv --sizes 4
    expect 2 listbench run --out t.csv/r
    has err "cannot make the folder"
    expect 2 listbench run --resume
}

test_nothing_is_overwritten() {
    expect 0 "${BRIEF[@]}" --impl ring --workload fifo --sizes 4 --max-rounds 1
    cp -r r before
    expect 2 "${BRIEF[@]}"
    has err "holds a run already"
    diff -r r before
    mkdir mine && echo text >mine/report.html
    expect 2 listbench run --out mine
    same "$(ls mine)" report.html
}

test_missing_tools_are_named() {
    local program=$BUILD/listbench
    expect 1 env PATH=/nowhere "$program" run --out r --impl ring --workload fifo --sizes 4 --max-rounds 1
    has err gnuplot
    expect 0 listbench report r
    same "$(field status ring)" ok
    expect 1 env PATH=/nowhere "$program" run --out other
    has err hyperfine
}

test_list_names_groups_and_workloads() {
    expect 0 listbench list --json
    same "$(jq -c '.strategies[] | select(.name == "chunked") | .groups' out)" '["queue","ends","walk"]'
    same "$(jq '.workloads | length' out)" 22
    expect 0 listbench list
    has out hold-shifting
}

run_tests
