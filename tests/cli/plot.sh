#!/usr/bin/env bash
# listbench plot, on stored runs with made-up samples.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/stored.sh
source "$SOURCE/tests/support/stored.sh"
# shellcheck source=tests/support/made_up_run.sh
source "$SOURCE/tests/support/made_up_run.sh"

small_run() {
    made_up_run r '["ladder", "ring", "shift_array"]' '["fifo", "ordered-insert"]' '[10, 1000, 100000]'
}

# curve DATA NAME: the sizes and values of one curve.
curve() { awk -v name="# $2" '/^#/ { on = $0 == name; next } on && NF { printf "%s:%.2g ", $1, $2 }' "$1"; }

test_each_format_has_the_size_asked_for() {
    small_run
    local format
    for format in svg png pdf; do
        GNUTERM=qt expect 0 listbench plot r --workload fifo --size 961x577 --out "a.$format"
    done
    has a.svg 'viewBox="0 0 961 577"'
    has <(file a.png) "961 x 577"
    same "$(file -b --mime-type a.pdf)" application/pdf
    same "$(echo *)" "a.pdf a.png a.svg err out r"
}

test_the_choice_is_drawn_at_its_true_sizes() {
    small_run
    expect 0 listbench plot r --impl classic --out slide.svg --keep-script
    has slide.svg "(ordered-insert)"
    has slide.svg ">100k<"
    has slide.svg "too slow to time"
    lacks slide.svg ladder
    expect 0 listbench plot r --workload fifo --sizes 1..5000 --out slide.svg --keep-script
    same "$(curve slide.dat ring)" "10:4.2 1000:6.5 "
    expect 0 listbench plot r --workload fifo --impl ladder --baseline ring --out slide.svg --keep-script
    has slide.svg "speed-up over ring"
    same "$(curve slide.dat ladder)$(curve slide.dat ring)" "10:1.6 1000:1.7 100000:1.8 10:1 1000:1 100000:1 "
}

test_only_a_workload_that_was_named_must_have_the_measure() {
    small_run
    sed -i '/"fifo".*"latency"/d; $d' r/samples.jsonl
    expect 0 listbench plot r --measure latency --out a.svg
    has a.svg "(ordered-insert)"
    lacks a.svg "(fifo)"
    expect 2 listbench plot r --measure latency --workload fifo,ordered-insert --out a.svg
}

test_a_strategy_keeps_its_look_whatever_is_chosen() {
    small_run
    expect 0 listbench plot r --workload fifo --out all.svg --keep-script
    expect 0 listbench plot r --workload fifo --impl ladder --out one.svg --keep-script
    has all.gp 'NAME[3] = "ladder"'
    same "$(sed -En 's/.*\b(COLOUR|MARKER|DASHES)\[3] = //p' all.gp)" \
        "$(sed -En 's/.*\b(COLOUR|MARKER|DASHES)\[1] = //p' one.gp)"
    has one.svg "$(sed -n 's/.* COLOUR\[1] = "#\(..\).*/0x\1/p' one.gp | xargs printf 'rgb(%3d,')"
}

test_the_kept_script_draws_the_same_figure() {
    small_run
    mkdir kept
    expect 0 listbench plot r --measure memory --out kept/my_fig.svg --keep-script
    mv kept/my_fig.svg first.svg
    (cd kept && gnuplot -d my_fig.gp)
    cmp first.svg kept/my_fig.svg

    echo mine >kept/other.dat
    expect 2 listbench plot r --out kept/other.svg --keep-script
    same "$(cat kept/other.*)" mine
}

test_every_measure_in_the_help_draws() {
    small_run
    local measure measures
    measures=$(listbench plot --help | sed -n 's/.*(default: time): //p' | sed 's/,\| and//g')
    [[ $measures == "time memory "* ]] || fail "the help lists no measures"
    for measure in $measures max_ns; do
        expect 0 listbench plot r --workload fifo --measure "$measure" --out a.svg
        has a.svg ">ring<"
    done
    expect 0 listbench plot r --workload fifo --sizes 1000 --measure memory --baseline ring --out a.svg
    has a.svg "bytes per record, relative to ring"
}

# shellcheck disable=SC2016 # nothing here is meant to expand
test_a_title_and_a_file_name_stay_text() {
    small_run
    expect 0 listbench plot r --title '`touch ran` 100%s a_b^c <i> "@x' --keep-script \
        --out '|touch ran `touch ran`.svg'
    has '|touch ran `touch ran`.svg' '`touch ran` 100%s a_b^c &lt;i> "@x'
    gnuplot -d ./*.gp
    [[ ! -e ran ]] || fail "a command was run"
}

# refused TEXT OPTION...: exit 2, and the message has the text.
refused() {
    expect 2 listbench plot r --out a.svg "${@:2}"
    has err "$1"
}

test_wrong_calls_say_what_the_run_has_and_spare_the_old_picture() {
    small_run
    sed -i '/"latency"/d; $d' r/samples.jsonl
    echo old >a.svg
    refused "this run has fifo, ordered-insert" --workload lifo
    refused "ladder, ring, shift_array" --impl dog
    refused "ladder, ring, shift_array" --impl ''
    refused "ladder, ring, shift_array" --baseline dog
    refused "one strategy" --baseline classic
    refused "this run has 10, 1000, 100000" --sizes 16
    refused "this run has 16" --record-bytes 64
    refused "'latency' was not measured" --measure latency
    refused "this run has time, memory, comparisons" --measure speed
    refused "this run timed ladder and ring" --impl shift_array --sizes 100k
    refused "shift_array has no time" --baseline shift_array --sizes 100k
    refused "800x500" --size 800
    refused "800x500" --size 800x0
    refused "at most 300" --title "$(printf '%400s' x)"
    refused ".svg, .png or .pdf" --out a.jpg
    refused "'nowhere'" --out nowhere/a.svg
    expect 2 listbench plot r
    expect 1 env PATH=/nonexistent "$BUILD/listbench" plot r --out a.svg
    has err "gnuplot is not installed"
    same "$(echo *) $(cat a.svg)" "a.svg err out r old"
}

test_tiny_and_huge_values_get_their_ticks() {
    local scale
    for scale in 0.00005 1e12; do
        rm -rf odd && made_up_run odd '["a", "b"]' '["fifo"]' '[4, 16]'
        edit odd/samples.jsonl "if .measure != \"memory\" then . else
            .allocations_per_step = (if .impl == \"a\" then 0 else $scale * .size / 4 end) end"
        expect 0 listbench plot odd --measure allocations --out odd.svg
        has odd.svg "allocations per step"
    done
}

# texts SVG: each text in it, after its distance from the left and from the top.
texts() { tr -d '\n\t' <"$1" | sed 's/<g /\n/g' | sed -En 's/.*translate\(([^,]*),([^)]*)\).*<text>(<tspan[^>]*>)? *([^<]+)<.*/\1 \2 \4/p'; }

test_ticks_are_at_sizes_that_were_run() {
    local pair
    for pair in '[10,20,30,50,100,200,300,500,1000,2000,3000,10000,100000]=10 100 1000 10k 100k' \
        '[100,300,1000,1001,65536]=100 300 1000 64Ki' \
        '[4,16,64,256,1024,4096,16384,65536]=4 16 64 256 1Ki 4Ki 16Ki 64Ki' \
        '[16,19,23,27,32,38,45,54,64,91,128,181,256]=16 32 64 128 256'; do
        rm -rf r && made_up_run r '["a"]' '["fifo"]' "${pair%=*}"
        expect 0 listbench plot r --size 500x390 --out a.svg
        same "$(texts a.svg | awk '$1 > 70 && $2 > 340 && $2 < 365 { print $3 }' | xargs)" "${pair#*=}"
    done
}

# set_moves FOLDER EXPRESSION
set_moves() {
    edit "$1/samples.jsonl" "if .measure == \"counts\" then .moves_per_step = ($2) else . end"
}

test_any_range_of_values_has_ticks() { # slow
    local range ticks
    for range in 0:0 0:0.001 0:19 0:21 0:3e6 1e-6:1e-5 0.5:0.5 3:14 3:16 7:9 101:990 2e4:7e4 1e-4:1e8; do
        rm -rf r && made_up_run r '["a"]' '["fifo"]' '[4, 16]'
        set_moves r "if .size == 4 then ${range%:*} else ${range#*:} end"
        expect 0 listbench plot r --measure moves --size 500x390 --out a.svg
        ticks=$(texts a.svg | awk '$1 < 90 && $3 ~ /^[0-9]/ { print $3 }' | sort -u | wc -l)
        ((ticks >= 2 && ticks <= 12)) || fail "$ticks ticks for $range"
        # gnuplot leaves out a point that lies off the axis. The third is the key's.
        same "$(grep -c '<use xlink:href=.#gpPt[0-9]*. transform' a.svg)" 3
    done
}

test_names_of_lines_that_end_together_keep_their_order_and_their_room() {
    made_up_run r "$(jq -n '[range(10) | "n\(.)"]')" '["fifo"]' '[16, 1024]'
    expect 0 listbench plot r --workload fifo --measure memory --size 500x390 --out a.svg
    same "$(texts a.svg | awk '$3 ~ /^n[0-9]/' | sort -k2n |
        awk 'NR == 1 || $2 - last > 14 { print $3 } { last = $2 }' | xargs)" "$(echo n{0..9})"
}

test_no_line_is_dropped() {
    made_up_run r "$(jq -n '[range(40) | "n\(.)"]')" '["fifo"]' '[16, 1024]'
    edit r/run.json '.strategies[] += {added: true, header: "/q.h"}'
    expect 0 listbench plot r --out a.svg
    same "$(texts a.svg | awk '$3 ~ /^n[0-9]+$/ { print $3 }' | sort -u | wc -l)" 40
    refused "--impl" --size 3.3x2.4in
}

test_a_strategy_that_cannot_be_drawn_is_named() {
    small_run
    jq -c 'select(.impl != "ring" or .workload != "fifo") | select(.type != "complete")' r/samples.jsonl >edited
    jq -c '.cases[] | select(.workload == "fifo") + {type: "status", impl: "ring", status: "unsupported", note: "no"}' \
        r/run.json | cat edited - >r/samples.jsonl
    expect 0 listbench plot r --workload fifo --impl ladder,ring --out a.svg
    has err "no line for ring"
    expect 0 listbench plot r --impl ladder,ring --out a.svg
    lacks err "no line"
}

test_a_figure_for_a_paper() {
    small_run
    expect 0 listbench plot r --workload fifo --size 3.3x2.4in --mono --label 'ladder=Our queue' \
        --out a.svg --keep-script
    has a.svg ">Our queue<"
    lacks a.svg ladder
    lacks a.svg budget
    same "$(grep -oE 'rgb\([^)]*' a.svg | tr -d 'rgb( ' | awk -F, '$1 != $2 || $2 != $3')" ""
    same "$(sed -En 's/.*\bMARKER\[[0-9]+\] = //p' a.gp | sort -u | wc -l)" 3
    same "$(sed -En 's/.*\bDASHES\[[0-9]+\] = //p' a.gp | sort -u | wc -l)" 3
    refused "dog" --label dog=Dog
    refused "NAME=TEXT" --label ladder
}

# points SVG: the width of the picture, and the sizes of its texts, in points.
points() {
    awk -F'"' '/^ *width=/ { width = $2; sub(/[a-z]+$/, "", width); unit = substr($2, length(width) + 1) }
        /^ *viewBox=/ { split($2, box, " "); width *= unit == "in" ? 72 : 0.75; printf "%.0f\n", width }
        match($0, /font-size="[0-9.]+/) { printf "%.0f\n", substr($0, RSTART + 11, RLENGTH - 11) * width / box[3] }' "$1" |
        uniq | xargs
}

test_text_has_its_true_size() {
    small_run
    expect 0 listbench plot r --workload fifo --size 3.5x2.5in --out a.svg
    same "$(points a.svg)" "252 8"
    expect 0 listbench plot r --workload fifo --size 12.7x9cm --font-size 11 --out a.svg
    same "$(points a.svg)" "360 11"
    expect 0 listbench plot r --workload fifo --size 3.5x2.5in --out a.png
    has <(file a.png) "1344 x 960"
    # 15,118 dots to the metre, and the chunk's checksum.
    same "$(/usr/bin/python3 -c 'import struct, zlib
chunk = open("a.png", "rb").read()[37:54]
name, across, down, unit, checksum = struct.unpack(">4sIIBI", chunk)
print(name.decode(), across, down, unit, checksum == zlib.crc32(chunk[:-4]))')" "pHYs 15118 15118 1 True"
}

test_a_long_title_of_an_axis_takes_two_lines() {
    made_up_run r '["std_priority_queue", "b", "c"]' '["fifo"]' '[4, 16]'
    expect 0 listbench plot r --baseline std_priority_queue --size 3.3x2.4in --out a.svg
    has a.svg ">speed-up over<"
    expect 0 listbench plot r --baseline std_priority_queue --size 3.3x4in --out a.svg
    has a.svg ">speed-up over std_priority_queue<"
}

test_lines_that_lie_on_one_another_are_named() {
    made_up_run r '["a", "b", "c", "d"]' '["fifo"]' '[4, 16]'
    set_moves r '{a: 0, b: .size, c: 0, d: .size}[.impl]'
    expect 0 listbench plot r --measure moves --out a.svg
    has a.svg "Always 0: a and c. Equal: b and d."
    expect 0 listbench plot r --measure moves --impl a,b --out a.svg
    lacks a.svg "Always 0"
    lacks a.svg "Equal"
}

test_several_runs_share_a_figure() {
    small_run
    made_up_run other '["ring"]' '["fifo"]' '[10, 500]'
    expect 0 listbench plot laptop=r server=other --workload fifo --impl ring --out a.svg --keep-script
    same "$(curve a.dat 'ring, laptop')" "10:4.2 1000:6.5 100000:8.8 "
    same "$(curve a.dat 'ring, server')" "10:2.6 500:3.6 "
    same "$(grep -oP "href='#gpPt\d+' transform='translate" a.svg | sort -u | wc -l)" 2
    same "$(sed -En 's/.*\bMARKER\[[0-9]+\] = //p' a.gp | sort | xargs)" "6 7" # both are circles
    has a.svg "L1 full"
    edit other/run.json '.machine.l1_bytes = 49152'
    expect 0 listbench plot laptop=r server=other --workload fifo --impl ladder --baseline ring --out a.svg
    has a.svg "speed-up over ring in its run"
    has err "other did not time ladder"
    expect 0 listbench plot laptop=r server=other --workload fifo --out a.svg
    lacks a.svg "L1 full"
    expect 2 listbench plot x=r x=other --out a.svg
}

# dashes_in FILE: a line for each stroke in the SVG that is as thick as a curve, with its dashes.
dashes_in() {
    /usr/bin/python3 -c '
import sys, xml.etree.ElementTree as tree
for group in tree.parse(sys.argv[1]).findall(".//{*}g[@stroke-width]"):
    for path in group.findall("{*}path") if float(group.get("stroke-width")) > 2 else []:
        print((path.get("stroke-dasharray", "solid") + "\n") * path.get("d").count("M"), end="")' "$1"
}

test_each_line_has_its_own_dashes_beside_its_name() {
    small_run
    local choice
    for choice in "a=r b=r --impl ring" "r --mono"; do
        # shellcheck disable=SC2086 # it is several arguments
        expect 0 listbench plot $choice --workload fifo --out a.svg
        dashes_in a.svg | sort | uniq -c >counted
        (($(wc -l <counted) > 1)) || fail "$choice: the lines have one kind of dashes"
        same "$(awk '{ print $1 }' counted | uniq)" 2
    done
}

test_a_count_of_next_to_nothing_does_not_fill_its_panel() {
    made_up_run r '["a"]' '["fifo"]' '[4, 16]'
    set_moves r '(.size - 4) / 30000'
    expect 0 listbench plot r --measure moves --out a.svg
    has a.svg ">0.8<"
    lacks a.svg ">0.000"
}

test_two_lines_have_their_crossing_marked() {
    made_up_run r '["a", "b", "c", "d"]' '["fifo"]' '[4, 1024]'
    expect 0 listbench plot r --impl c,d --out a.svg
    has a.svg "cross at about"
    expect 0 listbench plot r --impl a,b --out a.svg
    lacks a.svg "cross at about"
}

run_tests
