# A marker in each row, on its interval.
if (intervals) {
    plot for [i = first:last] data index i using 3:1:($4 - $3):(0) title mark(i) \
        with vectors nohead ls i + 1 dt solid lw 2 * line_scale
}
plot for [i = first:last] data index i using 2:1 title mark(i) \
    with points ls i + 1 lw 1.5 * line_scale ps marker_scale
