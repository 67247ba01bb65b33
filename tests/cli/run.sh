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

test_every_workload_runs_at_every_record_size() { # slow, once
    local names
    names=$(listbench list --json | jq -r '[.workloads[].name] - ["trace", "hold-delays"]
        | map(select(endswith("-cold") | not)) | join(",")')
    expect 0 "${BRIEF[@]}" --impl ring --workload "$names" --sizes 1,5 --record-bytes 16,64,256 \
        --max-rounds 1
    same "$(field status ring | sort | uniq -c | xargs)" "$((6 * $(tr , '\n' <<<"$names" | wc -l))) ok"
}

# A ring of 5 records has room for 8 or 16, so its bytes show that all the lists were counted.
test_the_cold_workloads_run_and_count_the_memory_of_all_their_lists() { # slow, once
    expect 0 "${BRIEF[@]}" --impl ring --workload fifo-cold,hold-cold --sizes 5 --max-rounds 1
    same "$(field status ring | xargs)" "ok ok"
    between "$(field bytes_per_record ring 5 fifo-cold)" 16 100
    between "$(field bytes_per_record ring 5 hold-cold)" 16 100
}

test_rounds_are_shuffled_and_have_both_controls() {
    expect 0 "${BRIEF[@]}" --impl ring,chunked,std_deque --workload fifo --sizes 16,17 --time-only
    local orders
    orders=$(jq -s '[.[] | select(.type == "sample" and .round < 3)] | group_by([.size, .round])
        | map(map(.control // .impl))' r/samples.jsonl)
    same "$(jq -c 'map(sort) | unique' <<<"$orders")" \
        '[["chunked","empty","ring","std_deque","twin","yardstick"]]'
    between "$(jq 'unique | length' <<<"$orders")" 4 6
    lacks r/summary.csv twin
    jq -e -s 'any(.type == "probe" and .control == "twin")' r/samples.jsonl >out || fail "the twin has no probe"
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
    same "$(wc -l <calls)" 9 # its version, and twice the strategy and its three controls
}

test_a_trace_runs_on_every_strategy_that_can() { # slow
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

test_several_traces_and_delays_all_run() {
    printf '%s\n' op,key,id insert,1,1 pop_front,, >a.csv
    printf '%s\n' op,key,id insert,1,1 insert,2,2 >b.csv
    echo 1 >short.txt
    echo 100 >long.txt
    expect 0 "${BRIEF[@]}" --impl ring --trace a.csv --trace two=b.csv --delays short.txt \
        --delays long.txt --sizes 9 --max-rounds 1 --time-only
    same "$(cut -d, -f1,2,5 r/summary.csv | tail -n +2 | xargs)" \
        "trace:a,1,ok trace:two,2,ok hold-delays:short,9,ok hold-delays:long,9,ok"
    expect 0 listbench run --out r --resume
    rm -r r
    refused trace:a --trace a.csv --trace a=b.csv
}

test_classic_and_ranges_of_sizes() {
    expect 0 listbench run --dry-run --impl classic,ladder --workload fifo --sizes 1..100,128..256/2
    has out "Strategies: doubly_las index_linked ladder malloc_nodes ring shift_array"
    has out "sizes 1 4 16 64 100 128 181 256"
}

test_the_help_gives_the_budgets_that_the_profiles_have() {
    local quick full
    quick=$(listbench run --dry-run | sed -n 's/.*budget \(.*\) s$/\1/p')
    full=$(listbench run --dry-run --profile full | sed -n 's/.*budget \(.*\) s$/\1/p')
    expect 0 listbench run --help
    has out "(quick $quick, full $full)"
}

# The processor's clock says that almost no time has passed.
test_a_coarse_processor_clock_does_not_shorten_samples() {
    cc -shared -fPIC "$SOURCE/tests/support/coarse_clock.c" -o coarse.so
    LD_PRELOAD=$PWD/coarse.so expect 0 "${BRIEF[@]}" --impl ring --workload fifo --sizes 16 \
        --max-rounds 3 --time-only
    same "$(jq -s -c 'map(select(.type == "sample") | .ns > 100 * .cpu_ns) | unique' r/samples.jsonl)" "[true]"
}

test_closed_standard_error_does_not_reach_the_samples() {
    "${BRIEF[@]}" --impl ring --workload fifo --sizes 4 --max-rounds 1 >out 2>&-
    expect 0 listbench report r
}

test_a_dry_run_prints_the_plan_and_writes_nothing() {
    expect 0 listbench run --dry-run
    has out "4 16 64 256 1Ki 4Ki 16Ki 64Ki"
    has out short-queues
    has out fifo-aged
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
    refused "multiple of 8" --record-bytes 36
    refused "multiple of 8" --record-bytes 4104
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
    expect 1 env PATH=/nowhere "$program" run --out other --workload program-bank
    has err hyperfine
}

test_list_names_groups_and_workloads() {
    expect 0 listbench list --json
    same "$(jq -c '.strategies[] | select(.name == "chunked") | .groups' out)" '["queue","ends","walk"]'
    same "$(jq -c '.workloads[] | select(.name == "timers") | .groups' out)" '["ordered","cancel"]'
    expect 0 listbench list
    has out hold-shifting
}

run_tests
