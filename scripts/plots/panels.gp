# Panels of lines. Line c is block c - 1 of the data. Panel p has those from FIRST[p] to LAST[p]:
# in rows from the top down, and otherwise with the highest end first. Each `plot` goes through
# them in that order, once for each of a line's parts, which is how page/explore.js finds those.

after_newline(text) = strstrt(text, "\n") ? text[strstrt(text, "\n") + 1:] : ""
lines_in(text) = text eq "" ? 0 : 1 + lines_in(after_newline(text))
heading_height = HEADING eq "" ? 0 : 6 + (ONE_FONT_SIZE ? 17 : 28) * lines_in(HEADING)
panel_width = WIDTH / real(ACROSS)
panel_height = (HEIGHT - heading_height) / real((PANELS + ACROSS - 1) / ACROSS)
apart = format eq "panels"
width = apart ? panel_width : WIDTH
height = apart ? panel_height : HEIGHT
zoom = ZOOM
eval set_terminal

font(points) = sprintf(",%d", ONE_FONT_SIZE ? 12 : points)
colour(c) = MONO ? "#000000" : COLOUR[c]
if (MONO) { ink = faint = "#000000" }
edge = ONE_FONT_SIZE ? 3 : 12
title_height(p) = (ONE_FONT_SIZE ? 17 : 22) * lines_in(TITLE[p])
count_in(p) = LAST[p] - FIRST[p] + 1
names_width(p) = 7.4 * NAME_LETTERS[p]

# Names stand at the ends of their lines while they leave those enough room, and else in a key below.
has_key(p) = KIND[p] eq "lines" && (panel_width - names_width(p) < 330 || \
    14 * count_in(p) > panel_height - 100 - 16.5 * lines_in(NOTE[p]))
key_columns(p) = max(1, min(count_in(p), floor((panel_width - 12) / (names_width(p) + 36))))
key_rows(p) = has_key(p) ? (count_in(p) + key_columns(p) - 1) / key_columns(p) : 0

# All frames have one top and one bottom, so that they line up.
top = 0
bottom = panel_height
do for [p = 1:PANELS] {
    top = max(top, max(edge + 12, 18) + title_height(p))
    bottom = min(bottom, panel_height - 42 - edge - 15 * key_rows(p) - 16.5 * lines_in(NOTE[p]))
}

# A panel may have the axes of the one before it.
do for [q = 1:2 * PANELS] {
    p = q <= PANELS ? q : 2 * PANELS + 1 - q
    if (SHARES[p]) {
        do for [name in "X_LOW Y_LOW X_HIGH Y_HIGH"] {
            eval sprintf("%s[p] = %s(%s[p], %s[p - 1]); %s[p - 1] = %s[p]", name, \
                strstrt(name, "LOW") ? "min" : "max", name, name, name, name)
        }
    }
}

# An end of the interval, or the value itself where there is none.
bound(column_number) = valid(column_number) ? column(column_number) : $2
# Shading would make a blot of a wide interval, and in one grey of several. Those get a thin bar.
has_bar(unused) = MONO || bound(4) > 3 * bound(3)
shade(column_number) = has_bar(0) ? $2 : bound(column_number)

dot = dot * (ONE_FONT_SIZE ? 0.8 : 1)
thickness = ONE_FONT_SIZE ? 1.3 : 2

tick_text(value) = value < 1e4 ? sprintf("%g", value) \
    : value < 1e6 ? sprintf("%gk", value / 1e3) : sprintf("%gM", value / 1e6)
add_tick(axis) = sprintf("set %stics add (tick_text(tick) tick)", axis)
array target[|FIRST|]
array pushed_down[|FIRST|]

set tics nomirror out scale 0.4, 0 textcolor rgb faint
if (GPVAL_TERM eq "svg") { set xtics offset 0, 0.4 }
set style line 100 linecolor rgb (MONO ? "#e6e6e6" : "#e6e9ec") linewidth 1 dashtype solid
if (!apart) { set output FILE . "." . format; set multiplot }

do for [p = 1:PANELS] {
    if (apart) {
        set output sprintf("%s.%d.svg", FILE, p)
    } else {
        corner_x = (p - 1) % ACROSS * panel_width
        corner_y = heading_height + (p - 1) / ACROSS * panel_height
    }
    unset label; unset arrow; unset object; unset grid
    unset nonlinear x; unset nonlinear y; unset logscale
    is_rows = KIND[p] eq "rows"
    count = count_in(p)
    is_lines = KIND[p] eq "lines"

    # A title that is longer than the frame is high loses its remark, and then takes two lines.
    y_title = is_rows ? "" : Y_TITLE[p]
    is_too_long(text) = 6.6 * strlen(text) > bottom - top + 30
    if (is_too_long(y_title) && strstrt(y_title, " (")) { y_title = y_title[:strstrt(y_title, " (") - 1] }
    if (is_too_long(y_title)) {
        middle = strlen(y_title) / 2.0
        space = 0
        do for [i = 1:strlen(y_title)] {
            space = y_title[i:i] eq " " && abs(i - middle) < abs(space - middle) ? i : space
        }
        y_title = space ? y_title[:space - 1] . "\n" . y_title[space + 1:] : y_title
    }
    left = edge + 15 * (lines_in(y_title) > 1) + (is_rows ? 20 + names_width(p) : Y_LOW[p] < 0.02 && Y_LOW[p] > 0 || Y_HIGH[p] < 0.1 ? 74 : 58)
    right = panel_width - (is_rows ? 72 : is_lines && !has_key(p) ? 46 + names_width(p) : edge + 12)
    eval frame(left, top, right, bottom)
    set border (is_rows ? 1 : 3) linecolor rgb faint

    # An axis is logarithmic, with a place for 0 if it needs one; small counts with a 0 get a linear
    # one. An axis of values spans a factor of two, or from 0 to 1, so that noise looks small.
    do for [axis in is_rows ? "x" : "x y"] {
        of_sizes = is_lines && axis eq "x"
        low = real(is_rows || axis eq "y" ? Y_LOW[p] : X_LOW[p])
        high = real(is_rows || axis eq "y" ? Y_HIGH[p] : X_HIGH[p])
        is_linear = low == 0 && high <= 20
        high = is_linear ? max(high, 1.0) : high
        shift = low == 0 ? 0.1 : 0
        scaled(value) = is_linear ? value : log10(value + shift)
        unscaled(value) = is_linear ? value : 10 ** value - shift
        span = scaled(high) - scaled(low)
        slack = max(0.04 * span, is_linear ? 0 : ((of_sizes || BAND[p] > 0 ? 1e-4 : 0.3) - span) / 2)
        from = scaled(low) - slack
        to = scaled(high) + slack
        if (axis eq "x") { x_from = from; x_to = to }
        eval sprintf("set %srange [%.9e:%.9e]", axis, unscaled(from), unscaled(to))
        if (!is_linear) {
            eval shift == 0 ? "set logscale " . axis : sprintf( \
                "set nonlinear %s via log10(%s + 0.1) inverse 10 ** %s - 0.1", axis, axis, axis)
        }
        eval sprintf("set %stics ('0' %s)", axis, shift > 0 ? "0" : "1e-300")
        length = axis eq "y" ? bottom - top : right - left
        most_ticks = max(2.0, length / (axis eq "y" ? 26.0 : 44.0))
        if (of_sizes) {
            free_from = -100
            half = 13 # the same for every tick, so that they are evenly spaced
            do for [i = 2:words(SIZES[p]):2] { half = max(half, 2 + 3.4 * strlen(word(SIZES[p], i))) }
            do for [i = 1:words(SIZES[p]):2] {
                tick = real(word(SIZES[p], i))
                place = length * (scaled(tick) - from) / (to - from)
                if (place - half >= free_from) {
                    set xtics add (word(SIZES[p], i + 1) tick)
                    free_from = place + half
                }
            }
            continue
        }
        if (is_linear || to - from < 0.75) {
            least_step = (unscaled(to) - unscaled(from)) / max(2.5, min(0.8 * most_ticks, 7))
            unit = 10.0 ** floor(log10(least_step))
            step = unit * (least_step <= 2 * unit ? 2 : least_step <= 5 * unit ? 5 : 10)
            do for [i = 1 + floor(max(unscaled(from), 0) / step):floor(unscaled(to) / step)] {
                tick = i * step
                eval add_tick(axis)
            }
            continue
        }
        decades = to - from
        multiples = 3.3 * decades <= most_ticks || decades < 1.2 ? "1 2 5" \
            : 2 * decades <= most_ticks ? "1 3" : "1"
        do for [power = shift > 0 ? -1 + (decades > most_ticks / 2) : floor(from):ceil(to):ceil(decades / most_ticks)] {
            do for [multiple in multiples] {
                tick = real(multiple) * 10.0 ** power
                eval add_tick(axis)
            }
        }
    }
    if (is_rows) { set yrange [count + 0.6:0.4]; set ytics ("" -1) }
    if (!is_rows) { set grid ytics back linestyle 100 }
    if (!is_lines) { set grid xtics back linestyle 100 }

    if (p == 1 && !apart) {
        set label HEADING at screen from_left(edge), from_top(edge + 8 - heading_height) font font(19) \
            textcolor rgb ink
    }
    set label TITLE[p] at screen from_left(edge), from_top(edge + 6) font font(15) textcolor rgb ink
    set label (is_rows ? Y_TITLE[p] : X_TITLE[p]) at graph 0.5, screen from_top(bottom + 34) \
        center textcolor rgb faint
    set label y_title at screen from_left(edge + 4), graph 0.5 center rotate by 90 textcolor rgb faint
    set label NOTE[p] at screen from_left(edge), from_top(bottom + 53 + 15 * key_rows(p)) \
        font font(11) textcolor rgb faint
    if (BAND[p] > 0) {
        set object rectangle from 1.0 / BAND[p], graph 0 to BAND[p], graph 1 behind \
            fillcolor rgb "#eef2f6" fillstyle solid 1 noborder
        set arrow from 1, graph 0 to 1, graph 1 nohead back linecolor rgb faint
    }

    # Where the records alone fill each cache.
    do for [level = 1:words(CACHES[p])] {
        cache = real(word(CACHES[p], level))
        if (!is_rows && CROSSINGS[p] eq "" && cache >= X_LOW[p] && cache <= X_HIGH[p]) {
            set arrow from cache, graph 0 to cache, graph 1 nohead back \
                linecolor rgb "#909090" dashtype 3
            set label sprintf("L%d full", level) at cache, screen from_top(top - 9) center \
                font font(10) textcolor rgb faint
        }
    }

    # Where two lines cross: the estimate, and a band between the sizes at which each was surely ahead.
    do for [i = 1:words(CROSSINGS[p]):4] {
        size_of(offset) = real(word(CROSSINGS[p], i + offset))
        set object rectangle from size_of(1), graph 0 to size_of(2), graph 1 behind \
            fillcolor rgb "#efefef" fillstyle solid 1 noborder
        set arrow from size_of(0), graph 0 to size_of(0), graph 1 nohead back linecolor rgb faint
        set label (words(CROSSINGS[p]) > 4 ? "" : "cross at about ") . word(CROSSINGS[p], i + 3) \
            at size_of(0), screen from_top(top - 9) center font font(11) textcolor rgb faint
    }

    if (count == 0) {
        set label "Nothing to draw" at graph 0.5, 0.5 center textcolor rgb faint
        plot NaN
        continue
    }
    if (is_rows) {
        row(c) = c - FIRST[p] + 1
        set for [c = FIRST[p]:LAST[p]] label NAME[c] at screen from_left(left - 8), \
            first row(c) right font font(13) textcolor rgb colour(c)
        set for [c = FIRST[p]:LAST[p]] label END_TEXT[c] at screen from_left(panel_width - 12), \
            first row(c) right font font(13) textcolor rgb ink
        plot for [c = FIRST[p]:LAST[p]] data index c - 1 \
                using (bound(3)):(row(c)):(bound(4) - bound(3)):(0) \
                with vectors nohead linecolor rgb colour(c) linewidth 2, \
            for [c = FIRST[p]:LAST[p]] data index c - 1 using 2:(row(c)) with points \
                linecolor rgb colour(c) linewidth 1.3 pointtype MARKER[c] pointsize 1.2 * dot, \
            NaN
        continue
    }

    # Each name is level with its line's end. Names that would collide are pushed apart downwards
    # and then upwards, and each takes the mean of the two places.
    gap = min(16, (bottom - top) / count)
    do for [c = FIRST[p]:LAST[p]] {
        level = bottom - (bottom - top) * (scaled(END_Y[c]) - from) / (to - from)
        target[c] = min(max(level, top + gap * (c - FIRST[p])), bottom - gap * (LAST[p] - c))
        pushed_down[c] = c == FIRST[p] ? target[c] : max(target[c], pushed_down[c - 1] + gap)
    }
    do for [c = LAST[p]:FIRST[p]:-1] {
        pushed_up = c == LAST[p] ? target[c] : min(target[c], pushed_up - gap)
        y = from_top((pushed_down[c] + pushed_up) / 2)
        x = right + 38
        side = "left"
        if (has_key(p)) {
            x = edge + 30 + (c - FIRST[p]) / key_rows(p) * (panel_width - 12) / key_columns(p)
            y = from_top(bottom + 51 + 15 * ((c - FIRST[p]) % key_rows(p)))
        }
        if (is_lines) {
            # In an SVG, gnuplot gives an arrow the dashes of the one before it, unless its colour or
            # its width differs. So the width follows the dashes, by too little to see.
            set arrow from screen from_left(x - 30), y to screen from_left(x - 4), y nohead front \
                linecolor rgb colour(c) linewidth thickness + 1e-4 * DASHES[c] dashtype DASHES[c]
            set label "" at screen from_left(x - 17), y front \
                point pointtype MARKER[c] pointsize dot linecolor rgb colour(c)
        } else {
            x = left + (right - left) * (log10(END_X[c]) - x_from) / (x_to - x_from)
            side = x + 16 + 7.4 * strlen(NAME[c]) < panel_width ? "left" : "right"
            x = x + (side eq "left" ? 16 : -16)
            set arrow from END_X[c], END_Y[c] to screen from_left(x), y nohead back \
                linecolor rgb "#b8c0c8" linewidth 0.8
        }
        eval sprintf("set label NAME[c] at screen from_left(x), y %s front font font(13) \
            textcolor rgb colour(c)", side)
    }
    plot for [c = FIRST[p]:LAST[p]] data index c - 1 using 1:(shade(3)):(shade(4)) \
            with filledcurves fillcolor rgb colour(c) fillstyle transparent solid 0.12 noborder, \
        for [c = FIRST[p]:LAST[p]] data index c - 1 \
            using (has_bar(0) || !is_lines ? $1 : NaN):3:(0):($4 - $3) \
            with vectors nohead linecolor rgb colour(c) linewidth 0.6, \
        for [c = FIRST[p]:LAST[p]] data index c - 1 using 1:2 \
            with lines linecolor rgb colour(c) linewidth thickness dashtype DASHES[c], \
        for [c = FIRST[p]:LAST[p]] data index c - 1 using 1:2 \
            with points linecolor rgb colour(c) linewidth 1.3 pointtype MARKER[c] pointsize dot
}
if (!apart) { unset multiplot }
unset output
