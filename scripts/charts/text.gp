# Labels in one font. They are data, so nothing in them is ever run.
face = sprintf('Arial%s,%.2f', bold ? ' Bold' : '', size * text_scale)
eval 'plot data index block using 1:2:(strcol(3)) with labels font face tc rgb color ' . anchor
