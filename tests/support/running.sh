# shellcheck shell=bash
# For tests of listbench run. Source it after cli.sh.

# A short run into the folder r. Budgets are wide, so that a busy machine changes no status.
# shellcheck disable=SC2034 # for the tests
BRIEF=(listbench run --out r --time-budget 0 --budget 20)

# field COLUMN IMPL [SIZE [WORKLOAD]]: from r/summary.csv, a line for each row that matches.
field() {
    awk -F, -v column="$1" -v impl="$2" -v size="${3:-}" -v workload="${4:-}" '
        NR == 1 { for (i = 1; i <= NF; i++) place[$i] = i; next }
        $place["impl"] == impl && (size == "" || $place["size"] == size) &&
            (workload == "" || $place["workload"] == workload) { print $place[column] }
    ' r/summary.csv
}

between() {
    awk -v x="$1" -v low="$2" -v high="$3" 'BEGIN { exit !(x != "" && x >= low && x <= high) }' ||
        fail "'$1' is not from $2 to $3"
}

# late KIND: sets LATE to the options that add late.h with that behaviour.
late() {
    # shellcheck disable=SC2034 # for the tests
    LATE=(--add "$SOURCE/tests/support/late.h" -I "$SOURCE/impl" --cflags "-DLATE=$1")
}

# await COMMAND...: until it succeeds, for a minute at most.
await() {
    local tries
    for ((tries = 0; tries < 1200; tries++)); do
        "$@" 2>/dev/null && return
        sleep 0.05
    done
    fail "never true: $*"
}

# A process that has ended but is not yet collected is gone too.
is_gone() { ! grep -qv ') Z ' "/proc/$1/stat" 2>/dev/null; }
