# The table of scripts/measure-verdicts, in Markdown, from an array of its outcomes.

def percent: "\(. * 1000 | round / 10)%";
def quantile($share): sort | .[length * $share | ceil - 1];
def tally(wanted): "\(map(select(wanted)) | length) of \(length)";
def slowdown($wanted):
    map(.ratio - 1) | quantile(0.5)
    | "slowed by \(percent)\(if . / $wanted - 1 | fabs > 0.2 then ": CALIBRATE AGAIN" else "" end)";

def row($title; $target; $sections; figure):
    map(select(.section | IN($sections[]))) as $all
    | select($all != [])
    | [("ring", "std_priority_queue") as $strategy
       | $all | map(select(.strategy == $strategy)) | if . == [] then "" else figure end]
    | "| \($title) | \($target) | \(join(" | ")) |";

def told: tally(.verdict == "slower");
def ratio_error: map(.ratio - 1 | fabs) | "\(quantile(0.95) | percent) (\(length) runs)";

"| | Target | `ring` | `std_priority_queue` |",
"|---|---|---|---|",
row("Identical, called different"; "at most 1%"; ["quick", "full"]; told),
row("the same, under load"; "at most 1%"; ["quick-loaded", "full-loaded"]; told),
row("Their interval holds 1"; "at least 95%"; ["quick", "full", "quick-loaded", "full-loaded"];
    tally(.low <= 1 and 1 <= .high)),
row("Error of their ratio, 95th percentile: quick"; "3%"; ["quick"]; ratio_error),
row("quick, under load"; "3%"; ["quick-loaded"]; ratio_error),
row("full"; "1.5%"; ["full"]; ratio_error),
row("full, under load"; "1.5%"; ["full-loaded"]; ratio_error),
row("Copies of a queue, and of `dary_heap`, called `slower`"; "at most 0.5%"; ["copies"]; told),
row("10% slower, called `slower`"; "at least 95%"; ["slower"]; "\(told) (\(slowdown(0.1)))"),
row("`compare`, one build: exit 0"; "at least 95%"; ["compare-same"]; tally(.status == 0)),
row("`compare`, 25% slower: exit 1"; "at least 95%"; ["compare-slower"];
    "\(tally(.status == 1)) (\(slowdown(0.25)))"),
row("`compare --old --new`, one version: exit 0"; "at least 95%"; ["versions-same"];
    tally(.status == 0)),
row("`compare --old --new`, 25% slower: exit 1"; "at least 95%"; ["versions-slower"];
    "\(tally(.status == 1)) (\(slowdown(0.25)))"),
(map(select(.section == "budget")) | select(. != [])
 | "\n`shift_array` on `hold-exponential` at 4Mi ends as `\(map(.status) | unique | join("`, `"))`"
   + " within \(map(.seconds) | max * 10 | ceil / 10) s; the target is 15 s.")
