#!/usr/bin/env bash
# A user's own workload: listbench new --workload, and --add-workload.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/running.sh
source "$SOURCE/tests/support/running.sh"

ONE_ROUND=(--max-rounds 1 --time-only)

# workload NAME GROUPS ALLOWS SET_UP STEP: writes NAME.c. The input has a whole `delay` from 0 to 3,
# and the step has a record `due`.
workload() {
    cat >"$1.c" <<END
#define WORKLOAD_GROUPS ($2)
#define WORKLOAD_ALLOWS ($3)
#define WORKLOAD_LISTS ${LISTS:-2}
struct workload_input { double delay; };
struct workload_state {};
struct workload_item {};
static void workload_draw(struct workload_input *input, size_t n, workload_random *random) {
    input->delay = (double)workload_below(random, 4);
}
static void workload_set_up(workload_run *run, size_t item, const struct workload_input *input) {
    $4;
}
static void workload_step(workload_run *run, const struct workload_input *input) {
    workload_record due;
    $5;
}
END
}

FILL='workload_insert(run, 0, input->delay, item)'
POP='workload_pop_front(run, 0, &due)'
HOLD="$POP; workload_insert(run, 0, due.key + input->delay, due.item)"

# refused TEXT GROUPS ALLOWS STEP: an event list with that step is bad input, for that reason.
refused() {
    workload bad "$2" "$3" "$FILL" "$4"
    expect 2 listbench list --add-workload bad.c
    has err bad.c
    has err "$1"
}

test_new_writes_a_workload_and_overwrites_nothing() {
    expect 0 listbench new --workload my-own
    has out "listbench run --add-workload my-own.c"
    echo mine >my-own.c
    expect 2 listbench new --workload my-own.c
    same "$(cat my-own.c)" mine
    expect 2 listbench new --workload fifo
    has err "there is a workload named fifo"
    expect 2 listbench new --workload ../elsewhere
    expect 2 listbench new --workload other --ordered
    same "$(echo ./*.c)" ./my-own.c
}

test_a_file_or_a_name_that_cannot_serve_is_refused() {
    expect 2 listbench run --add-workload missing.c
    has err "missing.c: No such file"
    touch notes.txt fifo.c
    expect 2 listbench run --add-workload notes.txt
    has err "a workload is one file, NAME.c"
    expect 2 listbench run --add-workload fifo.c
    has err "there is a workload named fifo already"
    expect 2 listbench run --add-workload 'a,b=fifo.c'
    has err "a,b"
}

test_the_template_runs_in_c_and_cxx_and_is_reported() { # slow
    expect 0 listbench new --workload retry
    expect 0 listbench list --json --add-workload retry.c
    same "$(jq -c '.workloads[-1] | [.name, .groups]' out)" '["retry",["ordered","cancel"]]'
    expect 0 "${BRIEF[@]}" --add-workload again=retry.c --sizes 1,100 --max-rounds 1 \
        --impl doubly_las,std_multimap,timing_wheel,std_deque
    same "$(field status doubly_las "" again | xargs)" "ok ok"
    same "$(field status std_multimap "" again | xargs)" "ok ok"
    same "$(field status timing_wheel 100)" unsupported
    same "$(field status std_deque 100)" unsupported
    between "$(field comparisons_per_step doubly_las 100)" 1 100
    has r/report.html "Retransmission timers that back off"
}

test_queues_and_large_records_are_checked_too() { # slow
    workload two "LIST_QUEUE | LIST_ENDS" 0 'workload_push_back(run, item % 2, input->delay, item)' '
        size_t from = workload_size(run, 0) < workload_size(run, 1);
        if (input->delay > 1 ? workload_pop_back(run, from, &due) : workload_pop_front(run, from, &due))
            workload_push_front(run, input->delay == 1, due.key + 1, due.item)'
    local options=(--add-workload two.c --sizes 50 --record-bytes 40 "${ONE_ROUND[@]}"
        --impl ring --add "$SOURCE/tests/support/moody.h")
    MOODY="spoils a payload" expect 1 "${BRIEF[@]}" "${options[@]}"
    same "$(field status ring)" ok
    same "$(field status moody)" wrong
}

test_a_workload_may_have_a_list_for_each_item() { # slow
    LISTS=n workload own LIST_QUEUE 0 'workload_push_back(run, item, 0, item)' \
        'size_t list = run->n - 1 - (size_t)input->delay % run->n;
        workload_pop_front(run, list, &due); workload_push_back(run, list, 0, due.item)'
    expect 0 "${BRIEF[@]}" "${ONE_ROUND[@]}" --add-workload own.c --impl index_linked --sizes 100k
    same "$(field status index_linked)" ok
    LISTS='n / 100' workload sparse LIST_ORDERED 0 "$FILL" "$HOLD"
    expect 0 "${BRIEF[@]}" "${ONE_ROUND[@]}" --add-workload sparse.c --impl ladder --sizes 16 --out s
    LISTS='n - 17' refused "WORKLOAD_LISTS that is more than 64Mi, or below 0" LIST_ORDERED 0 "$HOLD"
}

test_a_workload_that_allows_weaker_strategies_gets_them() { # slow
    workload easy LIST_ORDERED "LIST_UNSTABLE_TIES | LIST_MONOTONE | LIST_WHOLE_KEYS" "$FILL" "$HOLD"
    expect 0 "${BRIEF[@]}" --add-workload easy.c --sizes 100 "${ONE_ROUND[@]}" \
        --impl std_priority_queue_unstable,timing_wheel
    same "$(field status std_priority_queue_unstable)" ok
    same "$(field status timing_wheel)" ok
}

test_a_breach_of_the_contract_is_the_workloads_fault() { # slow, once
    local both="LIST_ORDERED | LIST_CANCEL"
    refused "not a number" LIST_ORDERED 0 "$POP; workload_insert(run, 0, NAN, 0)"
    refused "not below n" LIST_ORDERED 0 "$POP; workload_insert(run, 0, 1, run->n)"
    refused WORKLOAD_LISTS LIST_ORDERED 0 "workload_front(run, 2, &due)"
    refused WORKLOAD_MOST_RECORDS LIST_ORDERED 0 "for (;;) workload_insert(run, 0, 1, 0)"
    refused "LIST_CANCEL, which WORKLOAD_GROUPS lacks" LIST_ORDERED 0 "workload_cancel(run, 0, 0)"
    refused "cancels an item" "$both" 0 "$POP; workload_cancel(run, 0, due.item)"
    refused "cancels an item" "$both" 0 "workload_cancel(run, 1, 0)"
    refused "both pushes" "LIST_ORDERED | LIST_QUEUE" 0 "$POP; workload_push_back(run, 0, 9, 0)"
    refused "pops the back" "LIST_ORDERED | LIST_ENDS" 0 "workload_pop_back(run, 0, &due)"
}

test_a_false_declaration_is_the_workloads_fault() { # slow, once
    refused "allows LIST_MONOTONE" LIST_ORDERED LIST_MONOTONE \
        "$POP; workload_insert(run, 0, due.key + input->delay - 1, 0)"
    refused "allows LIST_WHOLE_KEYS" LIST_ORDERED LIST_WHOLE_KEYS \
        "$POP; workload_insert(run, 0, due.key + 0.5, 0)"
    refused "allows LIST_UNSTABLE_TIES" LIST_ORDERED LIST_UNSTABLE_TIES \
        "$POP; workload_insert(run, 0, due.key + input->delay * due.item, due.item)"
    refused "WORKLOAD_ALLOWS takes only" LIST_ORDERED LIST_CANCEL "$HOLD"
    refused "WORKLOAD_GROUPS must have" LIST_WALK 0 "$HOLD"
}

test_code_that_cannot_be_checked_is_the_workloads_fault() { # slow, once
    refused "did not compile" LIST_ORDERED 0 "no_such_function()"
    refused "not repeatable" LIST_ORDERED 0 "$POP; workload_insert(run, 0, rand(), 0)"
    refused "not repeatable" LIST_ORDERED 0 "static int t; $POP; workload_insert(run, 0, t++, 0)"
    refused "reads no record" LIST_ORDERED 0 ""
    refused crashes LIST_ORDERED 0 "abort()"
    refused "ends the program" LIST_ORDERED 0 "exit(0)"
}

test_a_breach_at_one_size_only_blames_no_strategy() { # slow
    workload late "LIST_ORDERED | LIST_CANCEL" 0 "$FILL" \
        "if (run->n == 7) workload_cancel(run, 0, 0); else { $HOLD; }"
    expect 2 "${BRIEF[@]}" --add-workload late.c --sizes 7 --impl malloc_nodes "${ONE_ROUND[@]}"
    has err "the workload late"
    has err "cancels an item"
    lacks err "malloc_nodes:"
}

run_tests
