# One size: each strategy's time, with its interval, against its memory.

set grid xtics ytics back linestyle 100

do for [p = 1:PANELS] {
    eval begin_panel
    eval subtitle("SUBTITLE[p]")
    eval frame(66, 50, 14, HEIGHT - 280)
    eval axis("x", LEFT[p], RIGHT[p])
    eval axis("y", BOTTOM[p], TOP[p])
    eval draw_key
    set label AXIS at screen from_left(14), from_top(165) center rotate by 90 textcolor rgb faint
    set label "peak memory (bytes per record)" at screen from_left(WIDTH / 2 + 26), from_top(316) \
        center textcolor rgb faint
    plot for [c = FIRST[p]:LAST[p]] data index c - 1 \
            using (scale($1)):(scale($3)):(0):(scale($4) - scale($3)) \
            with vectors nohead linecolor rgb colour(c) linewidth 1.5, \
        for [c = FIRST[p]:LAST[p]] data index c - 1 using (scale($1)):(scale($2)) \
            with points linecolor rgb colour(c) linewidth 1.5 pointtype marker(c) \
            pointsize 1.2 * dot
}
eval finish
