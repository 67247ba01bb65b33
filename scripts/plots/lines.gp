# A figure against the number of records, with its interval. A peer's line is dashed.

log2(v) = log(v) / log(2)
size_text(e) = e >= 20 ? sprintf("%dMi", 2**(e - 20)) : e >= 10 ? sprintf("%dKi", 2**(e - 10)) : \
    sprintf("%d", 2**e)

# All panels show the same sizes.
least = log2(LEFT[1])
most = log2(RIGHT[1])
do for [p = 1:PANELS] {
    least = log2(LEFT[p]) < least ? log2(LEFT[p]) : least
    most = log2(RIGHT[p]) > most ? log2(RIGHT[p]) : most
}
if (most - least < 1) { least = least - 0.5; most = most + 0.5 }
set xrange [least - (most - least) / 25:most + (most - least) / 25]
set xtics ("" -9)
stride = most - least > 18 ? 4 : most - least > 6 ? 2 : 1
set for [e = 0:28:stride] xtics add (size_text(e) e)
# Curves are nudged apart by a pixel or two, so that their intervals do not hide each other.
place(c, size) = log2(size) + (c - (FIRST[p] + LAST[p]) / 2.0) * (most - least) / 200
set grid ytics back linestyle 100

do for [p = 1:PANELS] {
    eval begin_panel
    eval subtitle("SUBTITLE[p]")
    eval frame(66, 58, 14, HEIGHT - 280)
    eval axis("y", BOTTOM[p], TOP[p])
    eval draw_key
    set label AXIS at screen from_left(14), from_top(169) center rotate by 90 textcolor rgb faint
    set label "records held" at screen from_left(WIDTH / 2 + 26), from_top(316) center \
        textcolor rgb faint
    do for [c = FIRST[p]:LAST[p]] {
        set arrow from screen from_left(key_x(c)), from_top(key_y(c)) \
            to screen from_left(key_x(c) + 28), from_top(key_y(c)) nohead \
            linecolor rgb colour(c) linewidth thickness(c) dashtype dashes(c)
    }
    # Where the records alone fill each cache.
    do for [level = 1:3] {
        if (CACHE[level] > 0 && log2(CACHE[level]) >= least && log2(CACHE[level]) <= most) {
            set arrow from log2(CACHE[level]), graph 0 to log2(CACHE[level]), graph 1 nohead back \
                linecolor rgb "#9aa3ad" dashtype 3
            set label sprintf("L%d", level) at log2(CACHE[level]), screen from_top(51) center \
                font ",10" textcolor rgb faint
        }
    }
    plot for [c = FIRST[p]:LAST[p]] data index c - 1 using (place(c, $1)):(scale($2)) \
            with lines linecolor rgb colour(c) linewidth thickness(c) dashtype dashes(c), \
        for [c = FIRST[p]:LAST[p]] data index c - 1 \
            using (place(c, $1)):(scale($3)):(0):(scale($4) - scale($3)) \
            with vectors nohead linecolor rgb colour(c) linewidth 1.5, \
        for [c = FIRST[p]:LAST[p]] data index c - 1 using (place(c, $1)):(scale($2)) \
            with points linecolor rgb colour(c) linewidth 1.5 pointtype marker(c) pointsize dot
}
eval finish
