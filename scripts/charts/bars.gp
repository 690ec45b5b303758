# A bar from zero in each row, with its interval over it.
plot for [i = first:last] data index i using 2:1:(0):2:($1 - 0.32):($1 + 0.32) title mark(i) \
    with boxxyerror ls i + 1 fs solid noborder
if (intervals) {
    plot for [i = first:last] data index i using 3:1:($4 - $3):(0) title mark(i) \
        with vectors nohead lc rgb ink[2] lw 1.5 * line_scale
}
