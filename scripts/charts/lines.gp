# Lines through a few points, each with a marker and its interval.
if (intervals) {
    plot for [i = first:last] data index i using 1:3:(0):($4 - $3) title mark(i) \
        with vectors nohead ls i + 1 dt solid lw 1.2 * line_scale
}
plot for [i = first:last] data index i using 1:2 title mark(i) \
    with lines ls i + 1 lw 1.8 * line_scale
plot for [i = first:last] data index i using 1:2 title mark(i) \
    with points ls i + 1 lw 1.5 * line_scale ps 0.9 * marker_scale
