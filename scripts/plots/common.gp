# What all plots share. listbench puts a plot's settings, in capitals, before this, and the script
# for its kind after it. Lengths are in pixels.
#
# For another format: gnuplot -e "format = 'png'" FILE.gp. There are svg, png, pdf, and panels,
# which is an SVG for each panel.

reset
set encoding utf8
if (!exists("format")) { format = "svg" }
apart = format eq "panels"
across = apart ? 1 : PANELS < 3 ? PANELS : 3
down = apart ? 1 : (PANELS + across - 1) / across
data = FILE . ".dat"

if (format eq "png") {
    set terminal pngcairo size 2 * across * WIDTH, 2 * down * HEIGHT noenhanced \
        background "white" font "sans-serif,12" fontscale 1.4 linewidth 2 dashlength 1
    dot = 2.3
} else {
    if (format eq "pdf") {
        set terminal pdfcairo size across * WIDTH / 96.0, down * HEIGHT / 96.0 noenhanced \
            background "white" font "sans-serif,12" fontscale 0.52 linewidth 1.5
        dot = 0.8
    } else {
        set terminal svg size across * WIDTH, down * HEIGHT noenhanced \
            background "white" font "sans-serif,12"
        dot = 0.85
    }
}

# A point of panel p, from its top left corner, in screen coordinates.
from_left(x) = ((apart ? 0 : (p - 1) % across) * WIDTH + x) / real(across * WIDTH)
from_top(y) = 1 - ((apart ? 0 : (p - 1) / across) * HEIGHT + y) / real(down * HEIGHT)
frame(left, top, right, bottom) = sprintf("set lmargin at screen %f; set tmargin at screen %f; \
    set rmargin at screen %f; set bmargin at screen %f", \
    from_left(left), from_top(top), from_left(WIDTH - right), from_top(HEIGHT - bottom))

# A script evaluates these: begin_panel before each panel, and finish after the last.
begin_panel = 'if (apart) { set output sprintf("%s.%d.svg", FILE, p) }; \
    if (!apart && p == 1) { set output FILE . "." . format; set multiplot }; \
    unset label; unset arrow; unset object; \
    set label TITLE at screen from_left(12), from_top(16) font ",14" textcolor rgb ink'
subtitle(variable) = "set label " . variable . \
    " at screen from_left(12), from_top(34) textcolor rgb faint"
finish = 'if (!apart) { unset multiplot }; unset output'

# Colours that stay apart for colour-blind readers, from Okabe and Ito and from Paul Tol. Markers
# shift against the colours every ten styles, so no two of 100 strategies look alike. Style 0 is
# the grey guide. The pale colours go with filled markers.
ink = "#1b1f24"
faint = "#59636e"
colours = "#56b4e9 #e69f00 #999933 #cc79a7 #009e73 #0072b2 #d55e00 #000000 #882255 #332288"
markers = "7 5 9 13 11 6 4 8 12 10"
colour(c) = STYLE[c] ? word(colours, (STYLE[c] - 1) % 10 + 1) : "#c9ced4"
marker(c) = STYLE[c] ? int(word(markers, (STYLE[c] - 1 + (STYLE[c] - 1) / 10) % 10 + 1)) : -1
dashes(c) = PEER[c] ? 2 : 1
thickness(c) = STYLE[c] ? 1.5 : 5

# Axes are logarithmic by way of this function, so that a count of 0 has a place too.
if (!exists("COUNTS")) { COUNTS = 0 }
scale(v) = log10(v + COUNTS)
decades(low, high) = scale(high) - scale(low)
room(low, high) = decades(low, high) < 0.3 ? (0.36 - decades(low, high)) / 2 : \
    decades(low, high) / 16
lower(low, high) = scale(low) - room(low, high)
upper(low, high) = scale(high) + room(low, high)
multiples(span) = span > 3.2 ? "1" : span > 2.4 ? "1 3" : span > 1.1 ? "1 2 5" : \
    "1 1.5 2 3 4 5 6 8"
figure(v) = v >= 1e6 ? sprintf("%gM", v / 1e6) : v >= 1e3 ? sprintf("%gk", v / 1e3) : \
    sprintf("%g", v)

# Sets the range and tics of the axis "x" or "y".
axis(name, low, high) = sprintf('set %srange [%f:%f]; set %stics ("0" %f); \
    set for [e = %d:12] for [m in "%s"] %stics add (figure(m * 10.0**e) scale(m * 10.0**e))', \
    name, lower(low, high), upper(low, high), name, COUNTS ? 0 : -99, COUNTS ? 0 : -3, \
    multiples(decades(low, high) * (name eq "x" ? 1.3 : 1)), name)

# The key of panel p, in two columns under a plot that ends at 280.
key_x(c) = 16 + (c - FIRST[p]) % 2 * (WIDTH / 2 - 8)
key_y(c) = 342 + (c - FIRST[p]) / 2 * 18
draw_key = 'do for [c = FIRST[p]:LAST[p]] { \
    set label "" at screen from_left(key_x(c) + 14), from_top(key_y(c)) front \
        point pointtype marker(c) pointsize dot linewidth 1.5 linecolor rgb colour(c); \
    set label NAME[c] at screen from_left(key_x(c) + 34), from_top(key_y(c)) textcolor rgb ink }'

unset key
set border 3 linecolor rgb faint
set tics nomirror out scale 0.4 textcolor rgb faint
if (GPVAL_TERM eq "svg") { set xtics offset 0, 0.4 }
set style line 100 linecolor rgb "#e6e9ec" linewidth 1 dashtype solid
