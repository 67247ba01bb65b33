# Stands in for a plot that has no data.

p = 1
eval begin_panel
unset border
unset tics
set label "No valid result" at screen 0.5, 0.45 center textcolor rgb faint
plot [0:1] [0:1] -1
eval finish
