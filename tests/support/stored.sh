# shellcheck shell=bash
# Writes small runs in format version 1, with made-up samples.

# stored_run FOLDER NS [DRIFT]: `ring` on `fifo` at 1Ki takes NS, and at 16 was over budget. All
# times are multiplied by DRIFT.
stored_run() {
    mkdir "$1"
    jq -n '{format: 1, version: "1.0.0", started: "2026-01-01T00:00:00Z",
        settings: {profile: "quick", seed: 1, precision: 0.02, sample_budget: 0.2,
                   record_budget: 0, time_budget: 1, max_rounds: 20, time_only: true},
        machine: {cpu: "Some CPU", system: "Linux", cpus: 2, memory_bytes: 1000000,
                  l1_bytes: 32768, l2_bytes: 0, l3_bytes: 0},
        compiler: "GNU 12", flags: "-O2", added_flags: [], harness_hash: "h", tools: [],
        strategies: [{name: "ring", about: "", groups: ["queue"], traits: [], peer: false,
                      added: false, hash: "r"}],
        workloads: [{name: "fifo", about: ""}],
        cases: [{workload: "fifo", size: (16, 1024), record_bytes: 16}]}' >"$1/run.json"
    jq -n -c --argjson ns "$2" --argjson drift "${3:-1}" '
        {workload: "fifo", record_bytes: 16, size: 1024} as $case
        | [$case + {type: "status", size: 16, impl: "ring", status: "over-budget", note: "slow",
                    over_budget_by: 3},
           (range(21) as $round
            | ({impl: "ring", ns: ($ns * (0.99 + $round / 1000))}, {control: "yardstick", ns: 5})
            | .ns *= $drift
            | $case + . + {type: "sample", round: $round, steps: 1000, cpu_ns: .ns, seconds: 0.01})]
        | .[], {type: "complete", entries: length}' >"$1/samples.jsonl"
}

# edit FILE FILTER: rewrites a file of JSON, or each line of one, through jq.
edit() { jq -c "$2" "$1" >edited && mv edited "$1"; }

# cut_short FOLDER LINES: makes a run partial, with a torn last line.
cut_short() {
    sed -i "$2q" "$1/samples.jsonl"
    printf '{"type":"sam' >>"$1/samples.jsonl"
}

# strict FILE: fails for what is not JSON, NaN included.
strict() { /usr/bin/python3 -c 'import json, sys; json.load(sys.stdin, parse_constant=sys.exit)' <"$1"; }
