# Cells, given as column, row and ratio. The shade deepens away from 1, and is full at a factor of
# four; it stays light enough to read the figure on it.
depth(ratio) = abs(log(ratio)) >= log(4) ? 1 : (abs(log(ratio)) / log(4)) ** 0.6
shade(ratio) = ratio == 1 ? (128 << 24) + grid \
                          : (int(215 - 145 * depth(ratio)) << 24) + (ratio < 1 ? good : bad)
# A colour's own transparency needs this word in gnuplot 6's SVG, and is lost by it in PNG and PDF.
eval 'plot data index first using 1:2:(0.49):(0.46):(shade($3)) with boxxyerror lc rgb variable ' . \
    (format eq 'svg' ? 'fs transparent' : 'fs') . ' solid 1 noborder'
