# Lines through many points, each in a band that shows its interval.
if (intervals) {
    plot for [i = first:last] data index i using 1:3:4 title mark(i) \
        with filledcurves ls i + 1 fs transparent solid 0.2 noborder
}
plot for [i = first:last] data index i using 1:2 title mark(i) \
    with lines ls i + 1 lw 1.5 * line_scale
