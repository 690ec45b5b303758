#include "report/render/draw/render.h"

#include <math.h>
#include <string.h>

#include "base/files.h"
#include "report/render/escape.h"
#include "report/render/template.h"

typedef struct {
    const Picture *picture;
    Buffer commands, data;
    size_t blocks; // of data so far
} Writer;

// Written out at each use, because gnuplot 5.4 cannot load a block of commands.
static void call(Writer *writer, const char *routine) {
    buffer_printf(&writer->commands, "\n%s", template_read(text_format("charts/%s.gp", routine)));
}

// Returns its number.
static size_t add_block(Writer *writer, const char *columns, Buffer rows) {
    buffer_printf(&writer->data, "%s# %zu: %s\n%s", writer->blocks ? "\n\n" : "", writer->blocks,
                  columns, rows.chars);
    return writer->blocks++;
}

// gnuplot undoes octal escapes twice, as it reads a column and as it makes the label, so the
// backslash of each is itself escaped. After that its SVG terminal lets "&#x" and "]]>" through as
// markup, and version 6 reads "\U+" as a code point.
static void add_label_text(Buffer *data, const char *text, ImageFormat format) {
    text = escape_controls(text);
    for (const char *next = text; *next; ++next) {
        bool misread = text_starts_with(next, "\\U+");
        if (format == IMAGE_SVG && (misread || *next == '>' || text_starts_with(next, "&#x"))) {
            buffer_printf(data, "&\\043x%x;", *next);
        } else if (strchr("\\\"'`#", *next) || (*next == ' ' && next == text)) {
            buffer_printf(data, "\\134%03o%s", *next, misread ? "\u2060" : "");
        } else {
            buffer_add_bytes(data, next, 1);
        }
    }
}

static void add_labels(Writer *writer, Font font, Anchor anchor) {
    static const char *const anchors[] = {"left", "center", "right"};
    Buffer rows = {0};
    FOR_EACH (label, writer->picture->drawing.labels) {
        if (label->font == font && label->anchor == anchor && *label->text) {
            buffer_printf(&rows, "%.1f\t%.1f\t", label->x, label->y);
            add_label_text(&rows, label->text, writer->picture->format);
            buffer_add(&rows, "\n");
        }
    }
    if (rows.length > 0) {
        const Typeface *face = &TYPEFACES[font];
        buffer_printf(&writer->commands,
                      "block = %zu; size = %g; bold = %d; color = ink[%d]; anchor = '%s'",
                      add_block(writer, "x, y, text", rows), face->size, face->bold, face->ink + 1,
                      anchors[anchor]);
        call(writer, "text");
    }
}

static void add_rules(Writer *writer, RuleKind kind) {
    static const char *const kinds[] = {"grid", "thin", "guide"};
    Buffer rows = {0};
    FOR_EACH (rule, writer->picture->drawing.rules) {
        if (rule->kind == kind) {
            buffer_printf(&rows, "%.1f\t%.1f\t%.1f\t%.1f\n", rule->x1, rule->y1, rule->x2,
                          rule->y2);
        }
    }
    if (rows.length > 0) {
        buffer_printf(&writer->commands, "block = %zu; kind = '%s'",
                      add_block(writer, "x1, y1, x2, y2", rows), kinds[kind]);
        call(writer, "rules");
    }
}

static const char *datum(double value) {
    return isfinite(value) ? text_format("%.12g", value) : "NaN";
}

static void add_trace(Writer *writer, const Trace *trace) {
    static const char *const dashes[] = {"solid", "(8,6)", "(2,5)", "(8,5,1,5)"};
    Buffer rows = {0};
    FOR_EACH (point, trace->points) {
        buffer_printf(&rows, "%s\t%s\t%s\t%s\n", datum(point->x), datum(point->y.value),
                      datum(point->y.low), datum(point->y.high));
    }
    Style style = trace->style;
    size_t number = add_block(writer, "position, value, low, high", rows);
    buffer_printf(&writer->commands,
                  "set style line %zu lc rgb themed(0x%06x, 0x%06x) dt %s pt %d; mark%zu = %zu\n",
                  number + 1, style.color.light, style.color.dark, dashes[style.dash], style.marker,
                  number, style.mark);
}

static void add_range(Buffer *commands, char axis, Scale scale) {
    // The range is set on a linear axis, where every range is allowed.
    buffer_printf(commands, "unset logscale %c; set %crange [%.12g:%.12g]", axis, axis, scale.low,
                  scale.high);
    buffer_add(commands, scale.log ? text_format("; set logscale %c\n", axis) : "\n");
}

static void enter(Writer *writer, const Layer *layer) {
    Box box = layer->box;
    buffer_printf(&writer->commands, "\neval place(%.1f, %.1f, %.1f, %.1f)\n", box.left, box.top,
                  box.width, box.height);
    add_range(&writer->commands, 'x', layer->across);
    add_range(&writer->commands, 'y', layer->up);
}

static void add_layer(Writer *writer, const Layer *layer) {
    size_t first = writer->blocks;
    bool intervals = false;
    FOR_EACH (trace, layer->traces) {
        if (!points_have_values(trace->points)) {
            continue;
        }
        if (writer->blocks == first) {
            enter(writer, layer);
        }
        add_trace(writer, trace);
        intervals = intervals || LIST_FIND(point, trace->points, point->y.low < point->y.high);
    }
    if (writer->blocks > first) {
        buffer_printf(&writer->commands, "first = %zu; last = %zu; intervals = %d", first,
                      writer->blocks - 1, intervals);
        call(writer, layer->script);
    }
}

// A layer over the whole drawing, in its pixels.
static Layer canvas(const Drawing *drawing, Layer layer, const char *script) {
    layer.script = script;
    layer.box = (Box){0, 0, drawing->width, drawing->height};
    layer.across = (Scale){.low = 0, .high = drawing->width};
    layer.up = (Scale){.low = drawing->height, .high = 0};
    return layer;
}

static void add_plots(Writer *writer) {
    const Drawing *drawing = &writer->picture->drawing;
    Layer lines = canvas(drawing, drawing->key_lines, "series");
    Layer markers = canvas(drawing, drawing->key_markers, "scatter");
    buffer_add(&writer->commands, "\nset multiplot\n");
    enter(writer, &lines);
    for (RuleKind kind = 0; kind < RULE_COUNT; ++kind) {
        add_rules(writer, kind);
    }
    FOR_EACH (layer, drawing->layers) {
        add_layer(writer, layer);
    }
    add_layer(writer, &lines);
    add_layer(writer, &markers);
    enter(writer, &lines);
    for (int i = 0; i < FONT_COUNT * ANCHOR_COUNT; ++i) {
        add_labels(writer, i / ANCHOR_COUNT, i % ANCHOR_COUNT);
    }
    buffer_add(&writer->commands, "\nunset multiplot\n");
}

void picture_write_script(const Picture *picture) {
    MemoryMark mark = memory_mark();
    const char *name = picture->chart->name;
    Writer writer = {.picture = picture};
    buffer_printf(&writer.commands,
                  "# Written by poolbench. Beside %s.dat, `gnuplot %s.gp` draws the chart again,\n"
                  "# and `gnuplot -e dark=1 %s.gp` draws its dark version.\n"
                  "name = '%s'; format = '%s'; width = %.10g; height = %.10g; zoom = %.10f\n"
                  "if (!exists('dark')) { dark = 0 }\n"
                  "themed(on_light, on_dark) = dark ? on_dark : on_light\n"
                  "array ink[%d]\n",
                  name, name, name, name, IMAGE_EXTENSIONS[picture->format], picture->drawing.width,
                  picture->drawing.height, picture->zoom, INK_COUNT);
    for (int i = 0; i < INK_COUNT; ++i) {
        buffer_printf(&writer.commands, "ink[%d] = themed(0x%06x, 0x%06x)\n", i + 1, INKS[i].light,
                      INKS[i].dark);
    }
    call(&writer, "canvas");
    add_plots(&writer);
    file_write_text(text_format("%s/%s.gp", picture->folder, name), writer.commands.chars);
    file_write_text(text_format("%s/%s.dat", picture->folder, name), buffer_text(&writer.data));
    memory_free_since(mark);
}
