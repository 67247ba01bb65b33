#!/usr/bin/env bash
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/stored.sh
source "$SOURCE/tests/support/stored.sh"
# shellcheck source=tests/support/made_up_run.sh
source "$SOURCE/tests/support/made_up_run.sh"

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

# counted_run FOLDER BYTES INSTRUCTIONS
counted_run() {
    stored_run "$1" 10
    jq -s -c --argjson bytes "$2" --argjson instructions "$3" '
        {type: "measure", workload: "fifo", size: 1024, record_bytes: 16, impl: "ring"} as $ring
        | .[:-1] + [$ring + {measure: "memory", bytes_per_record: $bytes},
                    $ring + {measure: "explain", instructions_per_step: $instructions}]
        | .[], {type: "complete", entries: length}' "$1/samples.jsonl" >edited
    mv edited "$1/samples.jsonl"
}

test_counts_are_compared_as_they_are() {
    counted_run old 34 100
    counted_run new 114 103
    expect 0 listbench compare old new
    has out "from 34.0 to 114 bytes a record"
    expect 1 listbench compare old new --measure memory
    has out "+235.3%  more: REGRESSION"
    expect 1 listbench compare old new --measure instructions --json
    same "$(jq -c '[.measure, (.cases[1] | .old_value, .new_value, .verdict)]' out)" \
        '["instructions",100,103,"more"]'
    expect 0 listbench compare old new --measure instructions --threshold 4
    expect 0 listbench compare new old --measure memory
    has out "1 with less"
    expect 0 listbench compare new old
    lacks out Memory
    edit new/run.json '.settings.seed = 2'
    expect 1 listbench compare old new --measure instructions
    has err "differ in their seed"
    stored_run timed 10
    expect 2 listbench compare old timed --measure memory
    has err "the new run has no bytes per record"
    expect 2 listbench compare old new --measure moves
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
    has new/compare.svg ">broken<"
    expect 0 listbench compare new old
    has out "1 fixed"
}

test_differences_are_named() {
    stored_run old 10
    stored_run new 10
    edit old/run.json '.workloads += [{name: "trace", about: ""}]'
    cp old/run.json new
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
    has new/compare.svg "ring, fifo, n=1Ki"
    expect 1 listbench compare old new --plot "my plot.svg"
    has "my plot.svg" "ring, fifo, n=1Ki"
    expect 2 listbench compare old new --plot nowhere/plot.svg
    expect 2 listbench compare old new --plot old/run.json
    expect 0 env PATH="$BUILD" listbench compare old old
    has err gnuplot
}

test_of_many_changes_the_plot_keeps_the_regressions_and_the_greatest() {
    made_up_run old '["a", "b"]' '["fifo"]' "$(jq -n '[range(40) | . + 1]')"
    cp -r old new
    edit new/run.json '.strategies[1].hash = "edited"'
    rewrite new 'if .impl == "b" and .ns and .size > 38 then .ns *= [1.3, 0.5][.size - 39] else . end'
    expect 1 listbench compare old new
    has new/compare.svg "of 80 cases"
    has new/compare.svg "b, fifo, n=39,"
    has new/compare.svg "b, fifo, n=40,"
    same "$(grep -c ', fifo, ' new/compare.svg)" 60
}

test_real_runs() { # slow
    local name
    for name in old new; do
        expect 0 listbench run --impl ring --workload fifo --sizes 16 --time-only --time-budget 0 --out $name
    done
    expect 0 listbench compare old new --json --threshold 10000
    same "$(jq -c '.cases | map([.impl, .controls, .ratio_low <= .ratio_high])' out)" '[["ring",1,true]]'
    lacks err differ
}

# with_copy FOLDER NAME FACTOR [ROUNDS]: adds a strategy that takes FACTOR times as long as ring.
with_copy() {
    edit "$1/run.json" ".strategies += [.strategies[0] | .name = \"$2\" | .hash = \"$2\"]"
    rewrite "$1" "., (select(.impl == \"ring\" and .round < ${4:-21}) | .impl = \"$2\"
        | select(.ns) |= ((.ns, .cpu_ns) *= $3))"
}

# rewrite FOLDER FILTER: passes each line of a complete run through jq.
rewrite() {
    jq -c -s ".[:-1] | map($2) | .[], {type: \"complete\", entries: length}" "$1/samples.jsonl" >lines
    mv lines "$1/samples.jsonl"
}

test_two_versions_in_one_run() {
    stored_run both 10
    with_copy both mine 1.68
    expect 1 listbench compare both --old ring --new mine
    has out "+68.0%"
    has out "slower: REGRESSION"
    has both/compare.svg "mine, fifo, n=1Ki"
    expect 0 listbench compare both --old ring --new mine --threshold 70 --require ring,mine
    expect 0 listbench compare both --old mine --new ring --json
    same "$(jq -c '.cases[1] | [.old_impl, .impl, .verdict, .drift]' out)" \
        '["mine","ring","faster",null]'
}

test_the_longest_built_in_names_show_whole_in_the_plot() {
    stored_run both 10
    with_copy both std_priority_queue_unstable 1
    sed -i 's/"fifo"/"hold-exponential"/g' both/run.json both/samples.jsonl
    expect 0 listbench compare both --old ring --new std_priority_queue_unstable
    has both/compare.svg ">std_priority_queue_unstable, hold-exponential, n=1Ki, 16 B<"
}

test_a_broken_version_fails_whatever_the_old_one_did() {
    stored_run both 10
    with_copy both mine 1
    rewrite both 'select(.impl != "mine" or .size == 16) | select(.impl == "mine").status = "wrong"'
    expect 1 listbench compare both --old ring --new mine
    has out "broken: REGRESSION"
}

test_require() {
    local options
    stored_run old 10
    stored_run new 10
    with_copy old mine 1
    expect 0 listbench compare old new --require ring
    has out "not resolved, at most +"
    expect 1 listbench compare old new --require ring,mine
    has err "mine was not compared"
    lacks err "ring was not"
    expect 1 listbench compare old new --require typo --require ring --json
    same "$(jq '.unmet | length' out)" 1
    with_copy new mine 1 2
    for options in "old new" "new --old ring --new mine"; do
        # shellcheck disable=SC2086 # they are several words
        expect 1 listbench compare $options --require mine
        has err "too few rounds"
    done
    cut_short new 1
    expect 1 listbench compare old new --require ring
    has err "the new one has no time"
}

# overall EXPORT_OPTION...: compare.py's overall change from the run `old` to the run `new`.
overall() {
    listbench export old "$@" >old.json 2>err
    listbench export new "$@" >new.json 2>err
    expect 0 /usr/bin/python3 -B /usr/share/benchmark/compare.py -d all.json benchmarks {old,new}.json
    jq '.[] | select(.name == "OVERALL_GEOMEAN") | .measurements[0].time' all.json
}

test_the_exports_overall_mean_ignores_the_numbers_of_rounds() { # slow, once
    stored_run old 10
    stored_run new 10
    with_copy old mine 100 21
    with_copy new mine 100 4
    same "$(overall --format gbench | jq 'fabs < 0.01')" true
    same "$(jq -c '.benchmarks | group_by(.name) | map(length)' new.json)" '[4,1,4,1]'
}

# The job in the manual, in a repository whose header is edited and then broken.
test_the_manuals_ci_job() { # slow, once
    sed -n '/^    #!.*bash/,/^$/s/^    //p' "$SOURCE/docs/comparing.md" |
        sed 's/--sizes [^ ]*/--sizes 16 --time-budget 0/; s/--threshold 10/&000/' >job
    has job "listbench compare"
    git init -q
    listbench new my_queue >out
    git add my_queue.h
    git -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false commit -qm test
    expect 0 bash job HEAD
    has out "No regression found"
    sed -i 's/return list->size;/return list->size + 1;/' my_queue.h
    expect 1 bash job HEAD
    has out wrong
}

# In the second run, `mine` has become 1.5 times as slow.
test_measure_verdicts_sums_up_stored_runs() { # once
    local name
    for name in first:1.2 second:1.8; do
        stored_run "${name%:*}" 10
        with_copy "${name%:*}" mine "${name#*:}"
        expect 0 listbench report "${name%:*}"
    done
    edit second/run.json '.strategies[1].hash = "edited"'
    LISTBENCH=listbench expect 0 "$SOURCE/scripts/measure-verdicts" runs first second
    has out "| at most 5% | 0 of 1 (0%); 0 of 1 (0%) |"
    has out "90th percentile | 8% | 50% |"
    has out "overlap | | 0 of 1"
    has out "false regression | at most 5% | 1 of 2"
}

test_bad_calls() {
    stored_run old 10
    for threshold in -1 abc nan "" 1,5 %; do
        expect 2 listbench compare old old --threshold "$threshold"
        has err --threshold
    done
    expect 2 listbench compare old
    expect 2 listbench compare old --old ring
    expect 2 listbench compare old --old ring --new ring
    expect 2 listbench compare old old --old ring --new mine
    expect 2 listbench compare old old --require ""
    expect 2 listbench compare old --old ring --new mine
    has err "this run has ring"
    expect 2 listbench compare old nowhere
    has err nowhere
}

run_tests
