#!/usr/bin/env bash
# listbench run --extend adds to a finished run, and times as little as it can again.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/running.sh
source "$SOURCE/tests/support/running.sh"

first_call() {
    expect 0 "${BRIEF[@]}" --workload fifo --sizes 4,256 --max-rounds 3 --time-only "$@"
}

# extends OPTION...: the old lines stay, and the file `new` gets the samples that were added.
extends() {
    cp r/samples.jsonl kept
    expect 0 listbench run --out r --extend "$@"
    cmp -n "$(wc -c <kept)" kept r/samples.jsonl
    tail -c "+$(($(wc -c <kept) + 1))" r/samples.jsonl | jq -s 'map(select(.type == "sample"))' >new
    cp r/summary.csv as-written
    expect 0 listbench report r
    lacks out partial
    cmp as-written r/summary.csv
}

added() { jq -r "map($1) | unique | map(tostring) | join(\" \")" new; }

test_sizes_are_added_in_order_and_nothing_is_timed_again() {
    first_call --impl ring,chunked
    grep ',256,' r/summary.csv >before
    extends --sizes 16,256
    same "$(added .size)" 16
    same "$(field size ring | xargs)" "4 16 256"
    grep ',256,' r/summary.csv | cmp before
    extends --sizes 16
    same "$(added .size)" ""
}

test_a_workload_gets_the_sizes_of_the_run() {
    first_call --impl ring
    extends --workload lifo
    same "$(added '"\(.workload)@\(.size)"')" "lifo@256 lifo@4"
}

test_a_strategy_meets_the_best_and_is_compared_with_all() {
    first_call --impl shift_array,malloc_nodes --sizes 4Ki
    same "$(field verdict malloc_nodes 4096)" best
    extends --impl ring
    same "$(added 'select(.size == 4096) | .control // .impl')" "malloc_nodes ring"
    same "$(field rounds shift_array 4096)" 3
    [[ -n $(field ratio_low shift_array 4096) ]] || fail "shift_array has no ratio to the best"
    expect 0 listbench report r --impl ring,shift_array --out two
    awk -F, '$2 == 4096 && $4 == "shift_array" && $9 > 1 { found = 1 } END { exit !found }' two/summary.csv
}

test_precision_adds_rounds_to_what_is_there() {
    first_call --impl ring,chunked
    extends --precision 0.1 --max-rounds 12 --time-budget 600
    same "$(field rounds ring | awk '$1 >= 12' | wc -l)" 2
    same "$(jq .settings.precision r/run.json)" 0.001
}

test_a_greater_budget_times_what_was_over_it() {
    expect 0 listbench run --out r --impl shift_array --workload fifo --sizes 16Ki --budget 0.001 \
        --max-rounds 1 --time-only
    same "$(field status shift_array)" over-budget
    extends --budget 60
    same "$(field status shift_array)" ok
}

test_a_second_trace_joins_the_first() {
    printf '%s\n' op,key,id push_back,1,1 pop_front,, >a.csv
    printf '%s\n' op,key,id push_back,1,1 push_back,1,2 >b.csv
    expect 0 "${BRIEF[@]}" --impl ring --trace a.csv --max-rounds 1
    extends --trace b.csv
    same "$(field workload ring | xargs)" "trace trace:b"
    same "$(added .workload)" trace:b
}

test_what_would_mix_two_runs_is_refused_and_changes_nothing() {
    expect 2 listbench run --extend
    first_call --impl ring
    cp -r r before
    expect 2 listbench run --out r --extend --seed 2
    has err "cannot extend: --seed differs"
    expect 2 listbench run --out r --extend --impl rung
    expect 2 listbench run --out r --extend --resume
    expect 0 listbench run --out r --extend --sizes 16 --dry-run
    has out "sizes 4 16 256"
    diff -r before r
    sed -i '$d' r/samples.jsonl
    expect 2 listbench run --out r --extend --sizes 16
    has err "complete it with --resume first"
}

# Above the sizes at which it is vetted, its keys depend on the process that it runs in.
write_unrepeatable_workload() {
    listbench new --workload moody >out
    sed -i '1i #include <unistd.h>
        s/run->state->now + wait,/run->state->now + wait + (run->n > 1024 ? getpid() : 0),/' moody.c
    has moody.c getpid
}

test_an_extension_with_a_faulty_workload_is_taken_back() { # slow
    write_unrepeatable_workload
    first_call --impl ring
    cp -r r before
    expect 2 listbench run --out r --extend --add-workload moody.c --sizes 16,2Ki
    has err "moody.c: at size 2048, the workload is not repeatable"
    has err "The run is as it was"
    lacks err wrong
    diff -r before r
    extends --sizes 16
    [[ ! -e r/run-before-extension.json ]] || fail "the old plan was left behind"
}

test_an_extension_that_was_cut_short_is_resumed() {
    first_call --impl ring
    extends --sizes 16
    sed -i "$(($(wc -l <kept) + 3))q" r/samples.jsonl
    expect 0 listbench run --out r --resume
    same "$(field rounds ring | awk '$1 >= 3' | wc -l)" 3
}

run_tests
