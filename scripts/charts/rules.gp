# Grid lines, thin lines that lead to labels, and dashed guides.
segments = 'plot data index block using 1:2:($3 - $1):($4 - $2) with vectors nohead lw line_scale '
if (kind eq 'grid') { eval segments . 'lc rgb grid' }
if (kind eq 'thin') { eval segments . 'lc rgb backdrop' }
if (kind eq 'guide') { eval segments . 'lc rgb faint dt (7,8)' }
