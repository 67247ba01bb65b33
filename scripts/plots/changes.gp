# Two runs: a row for each case, with its new time over its old.

worse = "#d55e00"
row_colour(i) = REGRESSION[int(i)] ? 0xd55e00 : 0x0072b2
TITLE = "New time over old"

p = 1
eval begin_panel
eval subtitle("SUBTITLE")
eval frame(360, 52, 20, 50)
eval axis("x", LOW, HIGH)
if (HIGH / LOW < 3) { set for [v in "0.9 1.1 1.25"] xtics add (v scale(real(v))) }
set border 1
unset ytics
set grid xtics back linestyle 100
set yrange [(ROWS ? ROWS : 1) + 0.7:0.3]
set object rectangle from scale(1 / real(LIMIT)), graph 0 to scale(LIMIT), graph 1 behind \
    fillcolor rgb "#eef2f6" fillstyle solid 1 noborder
set arrow from 0, graph 0 to 0, graph 1 nohead back linecolor rgb faint
set label "left is faster; a square marks a regression" \
    at screen from_left(550), from_top(HEIGHT - 12) center textcolor rgb faint
do for [i = 1:ROWS] {
    set label NAME[i] at screen from_left(352), first i right \
        textcolor rgb (REGRESSION[i] ? worse : ink)
    if (!TIMED[i]) {
        set label (REGRESSION[i] ? "no time now" : "no time") at 0, i center front \
            textcolor rgb (REGRESSION[i] ? worse : faint)
    }
}

if (ROWS == 0) {
    plot -1
} else {
    plot data using (scale($3)):1:(scale($4) - scale($3)):(0):(row_colour($1)) \
            with vectors nohead linewidth 1.5 linecolor rgb variable, \
        data using (REGRESSION[int($1)] ? NaN : scale($2)):1 \
            with points pointtype 7 pointsize dot linecolor rgb "#0072b2", \
        data using (REGRESSION[int($1)] ? scale($2) : NaN):1 \
            with points pointtype 5 pointsize dot linecolor rgb worse
}
eval finish
