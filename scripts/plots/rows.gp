# One size: a row for each strategy, with a marker on a line from low to high.

set border 1
unset ytics
set grid xtics back linestyle 100
set yrange [(HEIGHT - 104) / 18 - 0.3:-0.7]

do for [p = 1:PANELS] {
    eval begin_panel
    eval subtitle("SUBTITLE[p]")
    eval frame(166, 50, 18, 48)
    eval axis("x", BOTTOM[p], TOP[p])
    set label AXIS at screen from_left(WIDTH / 2 + 74), from_top(HEIGHT - 12) center \
        textcolor rgb faint
    set label LEGEND at screen from_left(WIDTH - 12), from_top(34) right font ",10" \
        textcolor rgb faint
    do for [c = FIRST[p]:LAST[p]] {
        set label NAME[c] at screen from_left(160), first c - FIRST[p] right textcolor rgb ink
    }
    plot for [c = FIRST[p]:LAST[p]] data index c - 1 \
            using (scale($3)):(c - FIRST[p]):(scale($4) - scale($3)):(0) \
            with vectors nohead linecolor rgb colour(c) linewidth 1.5, \
        for [c = FIRST[p]:LAST[p]] data index c - 1 \
            using (scale($5)):(c - FIRST[p] - 0.35):(0):(0.7) \
            with vectors nohead linecolor rgb colour(c) linewidth 1.5, \
        for [c = FIRST[p]:LAST[p]] data index c - 1 using (scale($2)):(c - FIRST[p]) \
            with points linecolor rgb colour(c) linewidth 1.5 pointtype marker(c) pointsize dot
}
eval finish
