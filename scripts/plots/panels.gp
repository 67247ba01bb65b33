# Panels of curves. Curve c is block c - 1 of the data, and panel p has those from FIRST[p] to
# LAST[p]. A curve's name lies NAME_RIGHT and NAME_DOWN pixels from its end.

line_width = 2
# An end of the interval, or the value itself where there is none.
bound(column_number) = valid(column_number) ? column(column_number) : $2
# Shading would make a blot of a wide interval, so that gets a thin bar.
is_wide(unused) = bound(4) > 3 * bound(3)
shade(column_number) = is_wide(0) ? $2 : bound(column_number)

# Where a curve ends, in pixels from the top left corner of its panel.
end_x(c) = LEFT[p] + (WIDTH - LEFT[p] - RIGHT[p]) * \
    (sx(END_X[c]) - sx(X_LOW[p])) / (sx(X_HIGH[p]) - sx(X_LOW[p]))
end_y(c) = TOP + (HEIGHT - TOP - BOTTOM) * \
    (sy(Y_HIGH[p]) - sy(END_Y[c])) / real(sy(Y_HIGH[p]) - sy(Y_LOW[p]))

do for [p = 1:PANELS] {
    eval begin_panel
    eval frame(LEFT[p], TOP, RIGHT[p], BOTTOM)
    eval x_axis
    eval y_axis
    is_rows = KIND[p] eq "rows"
    set border (is_rows ? 1 : 3)
    unset grid
    if (!is_rows) { set grid ytics back linestyle 100 }
    if (KIND[p] ne "lines") { set grid xtics back linestyle 100 }

    if (p == 1 && !apart) {
        set label HEADING at screen from_left(12), from_top(20 - HEADING_HEIGHT) font ",19" \
            textcolor rgb ink
    }
    set label TITLE[p] at screen from_left(12), from_top(18) font ",15" textcolor rgb ink
    set label X_TITLE[p] at graph 0.5, screen from_top(HEIGHT - BOTTOM + 37) center \
        textcolor rgb faint
    set label Y_TITLE[p] at screen from_left(15), graph 0.5 center rotate by 90 textcolor rgb faint
    set label NOTE[p] at screen from_left(12), from_top(HEIGHT - BOTTOM + 59) font ",11" \
        textcolor rgb faint

    # Where the records alone fill each cache.
    do for [level = 1:words(CACHES[p])] {
        cache = real(word(CACHES[p], level))
        if (cache > 0 && cache > X_LOW[p] && cache < X_HIGH[p]) {
            set arrow from sx(cache), graph 0 to sx(cache), graph 1 nohead back \
                linecolor rgb "#b8c0c8" dashtype 3
            set label sprintf("L%d", level) at sx(cache), screen from_top(TOP - 9) center \
                font ",10" textcolor rgb faint
        }
    }

    do for [c = FIRST[p]:LAST[p]] {
        if (is_rows) {
            set label NAME[c] at screen from_left(LEFT[p] - 8), first c - FIRST[p] + 1 right \
                font ",13" textcolor rgb COLOUR[c]
            set label END_TEXT[c] at screen from_left(WIDTH - 12), first c - FIRST[p] + 1 right \
                font ",13" textcolor rgb ink
        } else {
            name_x = end_x(c) + NAME_RIGHT[c]
            name_y = end_y(c) + NAME_DOWN[c]
            eval sprintf('set label NAME[c] at screen from_left(name_x), from_top(name_y) %s \
                front font ",13" textcolor rgb COLOUR[c]', NAME_RIGHT[c] > 0 ? "left" : "right")
            if (abs(NAME_DOWN[c]) > 5 || abs(NAME_RIGHT[c]) > 20) {
                set arrow from screen from_left(end_x(c)), from_top(end_y(c)) \
                    to screen from_left(name_x - 2 * sgn(NAME_RIGHT[c])), from_top(name_y) \
                    nohead back linecolor rgb "#b8c0c8" linewidth 0.8
            }
        }
    }

    if (LAST[p] < FIRST[p]) {
        set label "Nothing to draw" at graph 0.5, 0.5 center textcolor rgb faint
        plot -1e9
        continue
    }
    if (KIND[p] eq "lines") {
        plot for [c = FIRST[p]:LAST[p]] data index c - 1 \
                using (sx($1)):(sy(shade(3))):(sy(shade(4))) \
                with filledcurves fillcolor rgb COLOUR[c] \
                fillstyle transparent solid 0.12 noborder, \
            for [c = FIRST[p]:LAST[p]] data index c - 1 \
                using (is_wide(0) ? sx($1) : NaN):(sy($3)):(0):(sy($4) - sy($3)) \
                with vectors nohead linecolor rgb COLOUR[c] linewidth 0.6, \
            for [c = LAST[p]:FIRST[p]:-1] data index c - 1 using (sx($1)):(sy($2)) \
                with lines linecolor rgb COLOUR[c] linewidth line_width dashtype DASHES[c], \
            for [c = LAST[p]:FIRST[p]:-1] data index c - 1 using (sx($1)):(sy($2)) \
                with points linecolor rgb COLOUR[c] linewidth 1.3 pointtype MARKER[c] pointsize dot
    }
    if (KIND[p] eq "points") {
        plot for [c = FIRST[p]:LAST[p]] data index c - 1 \
                using (sx($1)):(sy(bound(3))):(0):(sy(bound(4)) - sy(bound(3))) \
                with vectors nohead linecolor rgb COLOUR[c], \
            for [c = FIRST[p]:LAST[p]] data index c - 1 using (sx($1)):(sy($2)) with points \
                linecolor rgb COLOUR[c] linewidth 1.3 pointtype MARKER[c] pointsize 1.2 * dot
    }
    if (is_rows) {
        plot for [c = FIRST[p]:LAST[p]] data index c - 1 \
                using (sx(bound(3))):1:(sx(bound(4)) - sx(bound(3))):(0) \
                with vectors nohead linecolor rgb COLOUR[c] linewidth line_width, \
            for [c = FIRST[p]:LAST[p]] data index c - 1 using (sx($2)):1 with points \
                linecolor rgb COLOUR[c] linewidth 1.3 pointtype MARKER[c] pointsize 1.2 * dot
    }
}
eval finish
