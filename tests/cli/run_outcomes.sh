#!/usr/bin/env bash
# listbench run: strategies that are wrong, slow or too large, and the measures beside the time.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/running.sh
source "$SOURCE/tests/support/running.sh"

# misbehaves KIND EXIT STATUS [WORKLOAD]: late.h has that status at 32Ki, and nobody else suffers.
misbehaves() {
    late "$1"
    rm -rf r
    expect "$2" listbench run --out r --budget 1 --max-rounds 1 --time-only --impl ring \
        "${LATE[@]}" --workload "${4:-fifo}" --sizes 16,32Ki
    same "$(field status late | xargs)" "ok $3"
    same "$(field status ring | xargs)" "ok ok"
    [[ $3 == ok ]] || same "$(field ns_per_step late 32768)" ""
}

test_a_wrong_checksum_is_caught() {
    misbehaves SWAPS 1 wrong
    has err "late: wrong on fifo at 32Ki"
    misbehaves SWAPS 1 wrong program-bank
}

test_a_crash_or_an_exit_is_a_crash() { # slow
    misbehaves CRASHES 1 crashed
    has err "Segmentation fault"
    misbehaves EXITS 1 crashed
}

test_a_refusal_is_wrong_unless_memory_ran_out() { # slow
    misbehaves REFUSES 1 wrong
    misbehaves GOBBLES 0 too-large
}

test_a_hang_is_ended_with_its_children() { # slow
    misbehaves HANGS 1 timeout
    await is_gone "$(<started)"
}

test_a_strategy_cannot_write_into_the_results() { # slow
    misbehaves PRINTS 0 ok
    lacks out chatter
}

test_the_check_before_timing_catches_what_a_workload_would_not() { # slow
    sed 's/return list->size;/return list->size + 1;/' "$SOURCE/bench/cli/templates/new_queue.h" \
        >new_queue.h
    expect 1 "${BRIEF[@]}" --impl ring --add new_queue.h --workload fifo --sizes 4,16 --max-rounds 1
    same "$(field status new_queue | xargs)" "wrong wrong"
    same "$(grep -c 'new_queue: wrong' err)" 1
    same "$(field status ring | xargs)" "ok ok"
}

test_a_declared_capacity_is_kept_to() { # slow
    late CRASHES
    expect 0 "${BRIEF[@]}" --impl late "${LATE[@]}" --cflags -Dlate_MAX_RECORDS=100 \
        --workload fifo --sizes 100,32Ki --max-rounds 1
    same "$(field status late | xargs)" "ok unsupported"
}

test_a_quadratic_case_is_over_budget_and_larger_ones_are_not_tried() { # slow
    expect 0 listbench run --out r --impl shift_array --workload hold-exponential \
        --sizes 16,1Mi,4Mi --max-rounds 1 --budget 0.2
    same "$(field status shift_array | xargs)" "ok over-budget over-budget"
    has r/samples.jsonl "not tried: a sample would take"
}

# Filling is cheap and draining is not, which must not look like a hang.
test_a_costly_phase_after_a_cheap_one_is_over_budget() { # slow
    expect 0 listbench run --out r --impl shift_array --workload fill-drain --sizes 1Mi --budget 0.2
    same "$(field status shift_array)" over-budget
}

test_an_input_too_long_for_the_budget_is_not_even_made() {
    expect 0 listbench run --out r --impl ring --workload many-queues --sizes 4Mi --budget 0.01
    has r/samples.jsonl "not tried: a sample would take"
}

# ladder moves every record again about once in 5n steps, which 2n steps would miss.
test_event_lists_are_timed_over_sixteen_turnovers() { # slow
    expect 0 "${BRIEF[@]}" --impl ladder --workload hold-exponential --sizes 64Ki --max-rounds 1
    same "$(jq -s '[.[] | select(.type == "sample" and .impl) | .steps] | min' r/samples.jsonl)" $((16 * 65536))
}

test_a_case_that_cannot_fit_is_refused() { # slow
    ulimit -v 2000000
    expect 0 "${BRIEF[@]}" --impl ring --workload fifo --sizes 16,64Mi --record-bytes 256 --max-rounds 1
    same "$(field status ring | xargs)" "ok too-large"
    has r/samples.jsonl "MiB are at hand"
}

test_an_unoptimised_build_is_warned_of() { # slow
    late BEHAVES
    expect 0 "${BRIEF[@]}" --impl ring "${LATE[@]}" --cflags -O0 --workload fifo --sizes 4 --max-rounds 1
    has err "without optimisation, so their times say little: late."
    has r/report.html "without optimisation"
}

test_a_changed_allocator_is_warned_of() {
    MALLOC_PERTURB_=165 expect 0 "${BRIEF[@]}" --impl ring --workload fifo --sizes 4 --max-rounds 1
    has r/report.html MALLOC_PERTURB_=165
}

# glibc gives a node of 32 bytes a block of 48. A ring of 32Ki rows, at 5, 6, 7 and 8 eighths of
# 32Ki records, holds 16 * mean(8/5, 8/6, 8/7, 1) = 20.3 bytes for each.
test_memory_is_what_the_allocator_holds() {
    needs_plain_build
    expect 0 "${BRIEF[@]}" --impl ring,malloc_nodes,std_deque,glib_queue --workload fifo \
        --sizes 32Ki --max-rounds 1
    between "$(field bytes_per_record malloc_nodes)" 48 48.1
    between "$(field bytes_per_record ring)" 20.3 20.6
    between "$(field bytes_per_record std_deque)" 16.5 19
    between "$(field bytes_per_record glib_queue)" 32 100
}

# 64 MiB over those sizes is 2,599 bytes for each record, beside the ring's own.
test_memory_taken_in_other_ways_is_counted() { # slow
    needs_plain_build
    local kind
    for kind in HOARDS MAPS; do
        late $kind
        rm -rf r
        expect 0 "${BRIEF[@]}" --impl late "${LATE[@]}" --workload fifo --sizes 32Ki --max-rounds 1
        between "$(field bytes_per_record late)" 2619 2620
    done
}

# A hundredth of 4Ki records is 40, which are 40 blocks of 48 bytes; a ring keeps its 4Ki rows.
# Whether realloc copies depends on the size, and must not show.
test_an_array_takes_the_same_bytes_for_a_record_at_any_size() {
    local size
    expect 0 "${BRIEF[@]}" --impl ring --workload fifo --sizes 4Ki,16Ki,64Ki --max-rounds 1
    for size in 4096 16384 65536; do
        between "$(field bytes_per_record ring $size)" 20.3 20.7
    done
}

test_steady_allocations_and_what_is_kept_after_a_drain() {
    needs_plain_build
    expect 0 "${BRIEF[@]}" --impl ring,malloc_nodes --workload fifo,index --sizes 4Ki --max-rounds 1
    same "$(field allocations_per_step malloc_nodes | xargs)" "1 0"
    same "$(field allocations_per_step ring | xargs)" "0 0"
    between "$(field bytes_after_drain malloc_nodes 4096 fifo)" 1920 2000
    between "$(field bytes_after_drain ring 4096 fifo)" 65536 65700
    same "$(field bytes_after_drain ring 4096 index)" ""
    has r/report.html "still held by ring (100%)"
}

test_weaker_strategies_run_only_where_their_promises_are_enough() { # slow
    expect 0 "${BRIEF[@]}" --impl timing_wheel,std_priority_queue_unstable --sizes 64 --max-rounds 1 \
        --workload hold-exponential,hold-ticks --time-only
    same "$(field status timing_wheel | xargs)" "unsupported ok"
    same "$(field status std_priority_queue_unstable | xargs)" "ok ok"
    has r/summary.csv LIST_WHOLE_KEYS
}

test_counts_are_exact_or_empty() {
    expect 0 "${BRIEF[@]}" --impl shift_array,doubly_las,std_deque --workload fifo,hold-uniform \
        --sizes 1Ki --max-rounds 1
    same "$(field moves_per_step shift_array 1024 fifo)" 1023
    same "$(field comparisons_per_step shift_array 1024 fifo)" 0
    between "$(field comparisons_per_step doubly_las 1024 hold-uniform)" 320 362
    same "$(field moves_per_step std_deque 1024 fifo)" ""
}

test_latencies_rise_and_come_with_the_clocks_cost() {
    expect 0 "${BRIEF[@]}" --impl ring --workload fill-drain,scan --sizes 1Ki --max-rounds 1
    same "$(jq -s 'map(select(.measure == "latency" and .workload == "fill-drain"))[0]
        | [0, .p50_ns, .p99_ns, .p999_ns, .max_ns] == ([0, .p50_ns, .p99_ns, .p999_ns, .max_ns] | sort)
          and has("clock_ns")' r/samples.jsonl)" true
    same "$(field p99_ns ring 1024 scan)" ""
}

run_tests
