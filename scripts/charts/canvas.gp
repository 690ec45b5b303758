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
