# The table of `scripts/measure-verdicts runs`, in Markdown. The input has an object for each run,
# with its `summary` and `controls` as CSV text, and one for each `comparison` of two runs.

def percent: if . == null then "none" else "\(. * 1000 | round / 10)%" end;
def quantile($share): sort | .[length * $share | ceil - 1];
def tally(wanted):
    (map(select(wanted)) | length) as $count
    | "\($count) of \(length)\(if length > 0 then " (\($count / length | percent))" else "" end)";

# No column that is read here follows one that may hold a comma.
def rows:
    [splits("\r?\n") | select(. != "") | split(",")] | .[0] as $names
    | [.[1:][] | [$names, .] | transpose | map(select(.[0] and .[1] != "") | {(.[0]): .[1]}) | add
       | select(.status == "ok") | .case = "\(.workload) \(.size) \(.record_bytes)"
       | with_entries(select(.key | test("^(ns|ratio)_")).value |= tonumber)];

def half_width(mid; low; high): select(low) | (high - low) / 2 / mid;
def ratio_widths:
    map(select(.verdict != "best" and .ratio_to_best < 1.5)
        | half_width(.ratio_to_best; .ratio_low; .ratio_high));

# The results that two runs share, as {a, b, moved}. `moved` is the change in the logarithm of the
# ratio to the first run's best, which is itself left out.
def matched($a; $b):
    ($b | INDEX(.case + .impl)) as $second
    | ($a | map(select(.verdict == "best")) | INDEX(.case)) as $best
    | $a[] | select(.verdict != "best")
    | $second[.case + .impl] as $again | $second[.case + $best[.case].impl] as $base
    | select($again and $base and .ratio_to_best and $again.ratio_to_best and $base.ratio_to_best)
    | {a: ., b: $again, same_best: ($base.verdict == "best"),
       moved: ($again.ratio_to_best / $base.ratio_to_best / .ratio_to_best | log | fabs)};
def change: map(.moved | exp - 1) | quantile(0.9) | percent;
def reach: .ratio_high / .ratio_low | log / 2;

map(select(.summary) | (.summary, .controls) |= rows) as $runs
| map(.comparison | select(.)) as $comparisons
| [range($runs | length) as $j | range($j) as $i | matched($runs[$i].summary; $runs[$j].summary)]
  as $pairs
| ($pairs | map(select(.same_best and .a.ratio_low and .b.ratio_low))) as $bounded
| [$runs[].controls[] | select(.control == "twin" and .ratio_low)] as $twins
| def each_run(figure): $runs | map(figure) | join("; ");
  def ruled_out: (.cases | map(select(.ratio and (.regression | not))) | length) - .doubtful;

"| | Target | Measured |",
"|---|---|---|",
"| Length, to the last sample | | \(each_run("\(.to_last_sample) s")) |",
"| Length, to the report | at most 120 s | \(each_run("\(.to_report) s")) |",
"| Cases unresolved | at most 5% | \(each_run(.summary | group_by(.case)
    | tally(any(.verdict == "unresolved")))) |",
"| Median half-width of a ratio below 1.5 | 4% | \(each_run(.summary | ratio_widths
    | quantile(0.5) | percent)) |",
"| Median half-width of a plotted time | 10% | \(each_run(.summary
    | map(half_width(.ns_per_step; .ns_low; .ns_high)) | quantile(0.5) | percent)) |",
"| Twins called different | at most 1% | \($twins | tally(.verdict == "slower")) |",
"| Twins whose interval holds 1 | at least 95% | \($twins
    | tally(.ratio_low <= 1 and 1 <= .ratio_high)) |",
(select($comparisons != []) |
 "| A ratio's change between two runs, 90th percentile | 8% | \($pairs | change) |",
 "| the same, for ratios below 1.5 | | \($pairs | map(select(.a.ratio_to_best < 1.5)) | change) |",
 "| Ratios whose intervals in two runs overlap | | \($bounded
     | tally(.a.ratio_low <= .b.ratio_high and .b.ratio_low <= .a.ratio_high)) |",
 "| Ratios that agree within their half-widths, added as squares | at least 95% | \($bounded
     | tally(.moved <= hypot(.a | reach; .b | reach))) |",
 "| Results for which `compare` rules out a 10% slowdown | half | \($comparisons
     | (map(ruled_out) | add) / (map(.cases[] | select(.ratio)) | length) | percent) |",
 "| Strategies that `compare` would catch at 25% slower | | \([$comparisons[].cases
     | map(select(.ratio_low)) | group_by(.impl)[]] | tally(any(.ratio_low * 1.25 > 1.1))) |",
 "| Comparisons with a false regression | at most 5% | \($comparisons | tally(.regressions > 0)) |")
