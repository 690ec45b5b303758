# Written by poolbench. Beside calibration.dat, `gnuplot calibration.gp` draws the chart again,
# and `gnuplot -e dark=1 calibration.gp` draws its dark version.
name = 'calibration'; format = 'svg'; width = 820; height = 1259; zoom = 1.0000000000
if (!exists('dark')) { dark = 0 }
themed(on_light, on_dark) = dark ? on_dark : on_light
array ink[7]
ink[1] = themed(0xfefefe, 0x0d1117)
ink[2] = themed(0x1f2328, 0xe6edf3)
ink[3] = themed(0x59636e, 0x9da7b1)
ink[4] = themed(0xe4e8ec, 0x262c34)
ink[5] = themed(0xb9c0c8, 0x505964)
ink[6] = themed(0x2b8cd6, 0x1f7fd1)
ink[7] = themed(0xe8701a, 0xc95c10)

# The start of every chart. poolbench places the axes and the text, in pixels from the top left;
# each routine below then plots some numbered blocks of the data file.
paper = ink[1]; faint = ink[3]; grid = ink[4]; backdrop = ink[5]; good = ink[6]; bad = ink[7]
data = name . '.dat'

# Each terminal has its own idea of a point, a line's width and a marker's size.
set encoding utf8
pixels(size) = int(size * zoom + 0.5)
if (format eq 'svg') {
    text_scale = zoom; marker_scale = zoom; line_scale = zoom
    set terminal svg size pixels(width), pixels(height) noenhanced font 'Arial,12' \
        background rgb paper rounded
}
if (format eq 'png') {
    text_scale = 0.75 * zoom; marker_scale = 1.2 * zoom; line_scale = zoom
    set terminal pngcairo size pixels(width), pixels(height) noenhanced font 'Arial,12' \
        background rgb paper
}
if (format eq 'pdf') {
    text_scale = 1.125 * zoom; marker_scale = 0.9 * zoom; line_scale = 1.5 * zoom
    set terminal pdfcairo size width * zoom / 96.0, height * zoom / 96.0 noenhanced \
        font 'Arial,12' background rgb paper
}
set output name . (dark ? '-dark.' : '.') . format

set datafile separator tab
# A plot's title is not drawn. It tells the page whose marks these are.
mark(block) = sprintf('mark%d', value(sprintf('mark%d', block)))
set key noenhanced
unset key
unset tics
unset border
set clip two

# The command that sets the box to plot in.
place(x, y, w, h) = sprintf('set lmargin at screen %f; set rmargin at screen %f; ', \
                            x / width, (x + w) / width) . \
                    sprintf('set tmargin at screen %f; set bmargin at screen %f', \
                            1 - y / height, 1 - (y + h) / height)

set multiplot

eval place(0.0, 0.0, 820.0, 1259.0)
unset logscale x; set xrange [0:820]
unset logscale y; set yrange [1259:0]
block = 0; kind = 'grid'
# Grid lines, thin lines that lead to labels, and dashed guides.
segments = 'plot data index block using 1:2:($3 - $1):($4 - $2) with vectors nohead lw line_scale '
if (kind eq 'grid') { eval segments . 'lc rgb grid' }
if (kind eq 'thin') { eval segments . 'lc rgb backdrop' }
if (kind eq 'guide') { eval segments . 'lc rgb faint dt (7,8)' }
block = 1; kind = 'thin'
# Grid lines, thin lines that lead to labels, and dashed guides.
segments = 'plot data index block using 1:2:($3 - $1):($4 - $2) with vectors nohead lw line_scale '
if (kind eq 'grid') { eval segments . 'lc rgb grid' }
if (kind eq 'thin') { eval segments . 'lc rgb backdrop' }
if (kind eq 'guide') { eval segments . 'lc rgb faint dt (7,8)' }

eval place(269.7, 128.0, 445.5, 120.0)
unset logscale x; set xrange [0:1.05]
unset logscale y; set yrange [5.5:-0.5]
set style line 3 lc rgb themed(0x009988, 0x2cc5b2) dt (8,5,1,5) pt 6; mark2 = 1
set style line 4 lc rgb themed(0x009988, 0x2cc5b2) dt (8,5,1,5) pt 13; mark3 = 1
set style line 5 lc rgb themed(0xee7733, 0xff9955) dt (2,5) pt 6; mark4 = 2
set style line 6 lc rgb themed(0xee7733, 0xff9955) dt (2,5) pt 13; mark5 = 2
set style line 7 lc rgb themed(0x7744bb, 0xb48cf0) dt solid pt 6; mark6 = 3
set style line 8 lc rgb themed(0x7744bb, 0xb48cf0) dt solid pt 13; mark7 = 3
set style line 9 lc rgb themed(0x997700, 0xddbb44) dt (8,6) pt 6; mark8 = 4
set style line 10 lc rgb themed(0x997700, 0xddbb44) dt (8,6) pt 13; mark9 = 4
set style line 11 lc rgb themed(0x33bbee, 0x88d8f8) dt (2,5) pt 6; mark10 = 5
set style line 12 lc rgb themed(0x33bbee, 0x88d8f8) dt (2,5) pt 13; mark11 = 5
set style line 13 lc rgb themed(0x555555, 0xbbbbbb) dt (8,5,1,5) pt 6; mark12 = 6
set style line 14 lc rgb themed(0x555555, 0xbbbbbb) dt (8,5,1,5) pt 13; mark13 = 6
first = 2; last = 13; intervals = 0
# A marker in each row, on its interval.
if (intervals) {
    plot for [i = first:last] data index i using 3:1:($4 - $3):(0) title mark(i) \
        with vectors nohead ls i + 1 dt solid lw 2 * line_scale
}
plot for [i = first:last] data index i using 2:1 title mark(i) \
    with points ls i + 1 lw 1.5 * line_scale ps marker_scale

eval place(269.7, 339.0, 445.5, 120.0)
unset logscale x; set xrange [0:1.05]
unset logscale y; set yrange [5.5:-0.5]
set style line 15 lc rgb themed(0x009988, 0x2cc5b2) dt (8,5,1,5) pt 6; mark14 = 1
set style line 16 lc rgb themed(0x009988, 0x2cc5b2) dt (8,5,1,5) pt 13; mark15 = 1
set style line 17 lc rgb themed(0xee7733, 0xff9955) dt (2,5) pt 6; mark16 = 2
set style line 18 lc rgb themed(0xee7733, 0xff9955) dt (2,5) pt 13; mark17 = 2
set style line 19 lc rgb themed(0x7744bb, 0xb48cf0) dt solid pt 6; mark18 = 3
set style line 20 lc rgb themed(0x7744bb, 0xb48cf0) dt solid pt 13; mark19 = 3
set style line 21 lc rgb themed(0x997700, 0xddbb44) dt (8,6) pt 6; mark20 = 4
set style line 22 lc rgb themed(0x997700, 0xddbb44) dt (8,6) pt 13; mark21 = 4
set style line 23 lc rgb themed(0x33bbee, 0x88d8f8) dt (2,5) pt 6; mark22 = 5
set style line 24 lc rgb themed(0x33bbee, 0x88d8f8) dt (2,5) pt 13; mark23 = 5
set style line 25 lc rgb themed(0x555555, 0xbbbbbb) dt (8,5,1,5) pt 6; mark24 = 6
set style line 26 lc rgb themed(0x555555, 0xbbbbbb) dt (8,5,1,5) pt 13; mark25 = 6
first = 14; last = 25; intervals = 0
# A marker in each row, on its interval.
if (intervals) {
    plot for [i = first:last] data index i using 3:1:($4 - $3):(0) title mark(i) \
        with vectors nohead ls i + 1 dt solid lw 2 * line_scale
}
plot for [i = first:last] data index i using 2:1 title mark(i) \
    with points ls i + 1 lw 1.5 * line_scale ps marker_scale

eval place(269.7, 550.0, 445.5, 60.0)
unset logscale x; set xrange [0:1.05]
unset logscale y; set yrange [2.5:-0.5]
set style line 27 lc rgb themed(0x009988, 0x2cc5b2) dt (8,5,1,5) pt 6; mark26 = 1
set style line 28 lc rgb themed(0x009988, 0x2cc5b2) dt (8,5,1,5) pt 13; mark27 = 1
set style line 29 lc rgb themed(0x997700, 0xddbb44) dt (8,6) pt 6; mark28 = 4
set style line 30 lc rgb themed(0x997700, 0xddbb44) dt (8,6) pt 13; mark29 = 4
set style line 31 lc rgb themed(0x33bbee, 0x88d8f8) dt (2,5) pt 6; mark30 = 5
set style line 32 lc rgb themed(0x33bbee, 0x88d8f8) dt (2,5) pt 13; mark31 = 5
first = 26; last = 31; intervals = 0
# A marker in each row, on its interval.
if (intervals) {
    plot for [i = first:last] data index i using 3:1:($4 - $3):(0) title mark(i) \
        with vectors nohead ls i + 1 dt solid lw 2 * line_scale
}
plot for [i = first:last] data index i using 2:1 title mark(i) \
    with points ls i + 1 lw 1.5 * line_scale ps marker_scale

eval place(269.7, 701.0, 445.5, 60.0)
unset logscale x; set xrange [0:1.05]
unset logscale y; set yrange [2.5:-0.5]
set style line 33 lc rgb themed(0x009988, 0x2cc5b2) dt (8,5,1,5) pt 6; mark32 = 1
set style line 34 lc rgb themed(0x009988, 0x2cc5b2) dt (8,5,1,5) pt 13; mark33 = 1
set style line 35 lc rgb themed(0x997700, 0xddbb44) dt (8,6) pt 6; mark34 = 4
set style line 36 lc rgb themed(0x997700, 0xddbb44) dt (8,6) pt 13; mark35 = 4
set style line 37 lc rgb themed(0x33bbee, 0x88d8f8) dt (2,5) pt 6; mark36 = 5
set style line 38 lc rgb themed(0x33bbee, 0x88d8f8) dt (2,5) pt 13; mark37 = 5
first = 32; last = 37; intervals = 0
# A marker in each row, on its interval.
if (intervals) {
    plot for [i = first:last] data index i using 3:1:($4 - $3):(0) title mark(i) \
        with vectors nohead ls i + 1 dt solid lw 2 * line_scale
}
plot for [i = first:last] data index i using 2:1 title mark(i) \
    with points ls i + 1 lw 1.5 * line_scale ps marker_scale

eval place(269.7, 852.0, 445.5, 120.0)
unset logscale x; set xrange [0:1.05]
unset logscale y; set yrange [5.5:-0.5]
set style line 39 lc rgb themed(0x009988, 0x2cc5b2) dt (8,5,1,5) pt 6; mark38 = 1
set style line 40 lc rgb themed(0x009988, 0x2cc5b2) dt (8,5,1,5) pt 13; mark39 = 1
set style line 41 lc rgb themed(0x997700, 0xddbb44) dt (8,6) pt 6; mark40 = 4
set style line 42 lc rgb themed(0x997700, 0xddbb44) dt (8,6) pt 13; mark41 = 4
set style line 43 lc rgb themed(0x33bbee, 0x88d8f8) dt (2,5) pt 6; mark42 = 5
set style line 44 lc rgb themed(0x33bbee, 0x88d8f8) dt (2,5) pt 13; mark43 = 5
set style line 45 lc rgb themed(0xee3377, 0xff6ba1) dt solid pt 6; mark44 = 7
set style line 46 lc rgb themed(0xee3377, 0xff6ba1) dt solid pt 13; mark45 = 7
set style line 47 lc rgb themed(0x0077bb, 0x4aa8ee) dt (8,6) pt 6; mark46 = 8
set style line 48 lc rgb themed(0x0077bb, 0x4aa8ee) dt (8,6) pt 13; mark47 = 8
set style line 49 lc rgb themed(0x0077bb, 0x4aa8ee) dt (2,5) pt 6; mark48 = 9
set style line 50 lc rgb themed(0x0077bb, 0x4aa8ee) dt (2,5) pt 13; mark49 = 9
first = 38; last = 49; intervals = 0
# A marker in each row, on its interval.
if (intervals) {
    plot for [i = first:last] data index i using 3:1:($4 - $3):(0) title mark(i) \
        with vectors nohead ls i + 1 dt solid lw 2 * line_scale
}
plot for [i = first:last] data index i using 2:1 title mark(i) \
    with points ls i + 1 lw 1.5 * line_scale ps marker_scale

eval place(269.7, 1063.0, 445.5, 120.0)
unset logscale x; set xrange [0:1.05]
unset logscale y; set yrange [5.5:-0.5]
set style line 51 lc rgb themed(0x009988, 0x2cc5b2) dt (8,5,1,5) pt 6; mark50 = 1
set style line 52 lc rgb themed(0x009988, 0x2cc5b2) dt (8,5,1,5) pt 13; mark51 = 1
set style line 53 lc rgb themed(0x997700, 0xddbb44) dt (8,6) pt 6; mark52 = 4
set style line 54 lc rgb themed(0x997700, 0xddbb44) dt (8,6) pt 13; mark53 = 4
set style line 55 lc rgb themed(0x33bbee, 0x88d8f8) dt (2,5) pt 6; mark54 = 5
set style line 56 lc rgb themed(0x33bbee, 0x88d8f8) dt (2,5) pt 13; mark55 = 5
set style line 57 lc rgb themed(0xee3377, 0xff6ba1) dt solid pt 6; mark56 = 7
set style line 58 lc rgb themed(0xee3377, 0xff6ba1) dt solid pt 13; mark57 = 7
set style line 59 lc rgb themed(0x0077bb, 0x4aa8ee) dt (8,6) pt 6; mark58 = 8
set style line 60 lc rgb themed(0x0077bb, 0x4aa8ee) dt (8,6) pt 13; mark59 = 8
set style line 61 lc rgb themed(0x0077bb, 0x4aa8ee) dt (2,5) pt 6; mark60 = 9
set style line 62 lc rgb themed(0x0077bb, 0x4aa8ee) dt (2,5) pt 13; mark61 = 9
first = 50; last = 61; intervals = 0
# A marker in each row, on its interval.
if (intervals) {
    plot for [i = first:last] data index i using 3:1:($4 - $3):(0) title mark(i) \
        with vectors nohead ls i + 1 dt solid lw 2 * line_scale
}
plot for [i = first:last] data index i using 2:1 title mark(i) \
    with points ls i + 1 lw 1.5 * line_scale ps marker_scale

eval place(0.0, 0.0, 820.0, 1259.0)
unset logscale x; set xrange [0:820]
unset logscale y; set yrange [1259:0]
set style line 63 lc rgb themed(0x59636e, 0x9da7b1) dt solid pt 6; mark62 = 0
set style line 64 lc rgb themed(0x59636e, 0x9da7b1) dt solid pt 13; mark63 = 0
set style line 65 lc rgb themed(0x59636e, 0x9da7b1) dt solid pt 6; mark64 = 0
set style line 66 lc rgb themed(0x59636e, 0x9da7b1) dt solid pt 13; mark65 = 0
set style line 67 lc rgb themed(0x59636e, 0x9da7b1) dt solid pt 6; mark66 = 0
set style line 68 lc rgb themed(0x59636e, 0x9da7b1) dt solid pt 13; mark67 = 0
set style line 69 lc rgb themed(0x59636e, 0x9da7b1) dt solid pt 6; mark68 = 0
set style line 70 lc rgb themed(0x59636e, 0x9da7b1) dt solid pt 13; mark69 = 0
set style line 71 lc rgb themed(0x59636e, 0x9da7b1) dt solid pt 6; mark70 = 0
set style line 72 lc rgb themed(0x59636e, 0x9da7b1) dt solid pt 13; mark71 = 0
set style line 73 lc rgb themed(0x59636e, 0x9da7b1) dt solid pt 6; mark72 = 0
set style line 74 lc rgb themed(0x59636e, 0x9da7b1) dt solid pt 13; mark73 = 0
set style line 75 lc rgb themed(0x59636e, 0x9da7b1) dt solid pt 6; mark74 = 0
set style line 76 lc rgb themed(0x59636e, 0x9da7b1) dt solid pt 13; mark75 = 0
first = 62; last = 75; intervals = 0
# Markers, each on its interval.
if (intervals) {
    plot for [i = first:last] data index i using 1:3:(0):($4 - $3) title mark(i) \
        with vectors nohead ls i + 1 dt solid lw 1.2 * line_scale
}
plot for [i = first:last] data index i using 1:2 title mark(i) \
    with points ls i + 1 lw 1.5 * line_scale ps marker_scale

eval place(0.0, 0.0, 820.0, 1259.0)
unset logscale x; set xrange [0:820]
unset logscale y; set yrange [1259:0]
block = 76; size = 18; bold = 1; color = ink[2]; anchor = 'left'
# Labels in one font. They are data, so nothing in them is ever run.
face = sprintf('Arial%s,%.2f', bold ? ' Bold' : '', size * text_scale)
eval 'plot data index block using 1:2:(strcol(3)) with labels font face tc rgb color ' . anchor
block = 77; size = 14; bold = 1; color = ink[2]; anchor = 'left'
# Labels in one font. They are data, so nothing in them is ever run.
face = sprintf('Arial%s,%.2f', bold ? ' Bold' : '', size * text_scale)
eval 'plot data index block using 1:2:(strcol(3)) with labels font face tc rgb color ' . anchor
block = 78; size = 13; bold = 0; color = ink[2]; anchor = 'left'
# Labels in one font. They are data, so nothing in them is ever run.
face = sprintf('Arial%s,%.2f', bold ? ' Bold' : '', size * text_scale)
eval 'plot data index block using 1:2:(strcol(3)) with labels font face tc rgb color ' . anchor
block = 79; size = 13; bold = 0; color = ink[2]; anchor = 'right'
# Labels in one font. They are data, so nothing in them is ever run.
face = sprintf('Arial%s,%.2f', bold ? ' Bold' : '', size * text_scale)
eval 'plot data index block using 1:2:(strcol(3)) with labels font face tc rgb color ' . anchor
block = 80; size = 12; bold = 0; color = ink[3]; anchor = 'left'
# Labels in one font. They are data, so nothing in them is ever run.
face = sprintf('Arial%s,%.2f', bold ? ' Bold' : '', size * text_scale)
eval 'plot data index block using 1:2:(strcol(3)) with labels font face tc rgb color ' . anchor
block = 81; size = 12; bold = 0; color = ink[3]; anchor = 'center'
# Labels in one font. They are data, so nothing in them is ever run.
face = sprintf('Arial%s,%.2f', bold ? ' Bold' : '', size * text_scale)
eval 'plot data index block using 1:2:(strcol(3)) with labels font face tc rgb color ' . anchor
block = 82; size = 11; bold = 0; color = ink[3]; anchor = 'left'
# Labels in one font. They are data, so nothing in them is ever run.
face = sprintf('Arial%s,%.2f', bold ? ' Bold' : '', size * text_scale)
eval 'plot data index block using 1:2:(strcol(3)) with labels font face tc rgb color ' . anchor

unset multiplot
