#include "report/render/draw/render.h"

#include <math.h>
#include <string.h>

#include "report/render/escape.h"
#include "report/render/template.h"

const char *const IMAGE_EXTENSIONS[] = {"svg", "png", "pdf"};

typedef struct {
    const Picture *picture;
    Buffer body, data;
    size_t blocks; // of data so far
} Writer;

static const char *source_of(const char *name) {
    return template_read(text_format("charts/%s.gp", name));
}

// Written out at each use, because gnuplot 5.4 cannot load a block of commands.
static void call(Writer *writer, const char *routine) {
    buffer_printf(&writer->body, "\n%s", source_of(routine));
}

static size_t begin_block(Writer *writer, const char *columns) {
    buffer_printf(&writer->data, "%s# %zu: %s\n", writer->blocks ? "\n\n" : "", writer->blocks,
                  columns);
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
    const Typeface *face = &TYPEFACES[font];
    bool begun = false;
    FOR_EACH (label, writer->picture->drawing.labels) {
        if (label->font != font || label->anchor != anchor || !*label->text) {
            continue;
        }
        if (!begun) {
            buffer_printf(&writer->body,
                          "block = %zu; size = %g; bold = %d; color = ink[%d]; "
                          "anchor = '%s'",
                          begin_block(writer, "x, y, text"), face->size, face->bold, face->ink + 1,
                          anchors[anchor]);
            call(writer, "text");
            begun = true;
        }
        buffer_printf(&writer->data, "%.1f\t%.1f\t", label->x, label->y);
        add_label_text(&writer->data, label->text, writer->picture->format);
        buffer_add(&writer->data, "\n");
    }
}

static void add_rules(Writer *writer, RuleKind kind) {
    static const char *const kinds[] = {"grid", "thin", "guide"};
    bool begun = false;
    FOR_EACH (rule, writer->picture->drawing.rules) {
        if (rule->kind != kind) {
            continue;
        }
        if (!begun) {
            buffer_printf(&writer->body, "block = %zu; kind = '%s'",
                          begin_block(writer, "x1, y1, x2, y2"), kinds[kind]);
            call(writer, "rules");
            begun = true;
        }
        buffer_printf(&writer->data, "%.1f\t%.1f\t%.1f\t%.1f\n", rule->x1, rule->y1, rule->x2,
                      rule->y2);
    }
}

static void add_number(Buffer *out, double value, const char *after) {
    if (isfinite(value)) {
        buffer_printf(out, "%.12g%s", value, after);
    } else {
        buffer_printf(out, "NaN%s", after);
    }
}

static void add_trace(Writer *writer, const Trace *trace) {
    static const char *const dashes[] = {"solid", "(8,6)", "(2,5)", "(8,5,1,5)"};
    Style style = trace->style;
    buffer_printf(&writer->body, "set style line %zu lc rgb themed(0x%06x, 0x%06x) dt %s pt %d\n",
                  begin_block(writer, "position, value, low, high") + 1, style.color.light,
                  style.color.dark, dashes[style.dash], style.marker);
    FOR_EACH (point, trace->points) {
        add_number(&writer->data, point->x, "\t");
        add_number(&writer->data, point->y.value, "\t");
        add_number(&writer->data, point->y.low, "\t");
        add_number(&writer->data, point->y.high, "\n");
    }
}

static void add_range(Buffer *body, char axis, Scale scale) {
    // The range is set on a linear axis, where every range is allowed.
    buffer_printf(body, "unset logscale %c; set %crange [%.12g:%.12g]", axis, axis, scale.low,
                  scale.high);
    buffer_add(body, scale.log ? text_format("; set logscale %c\n", axis) : "\n");
}

static void enter(Writer *writer, const Layer *layer) {
    Box box = layer->box;
    buffer_printf(&writer->body, "\neval place(%.1f, %.1f, %.1f, %.1f)\n", box.left, box.top,
                  box.width, box.height);
    add_range(&writer->body, 'x', layer->across);
    add_range(&writer->body, 'y', layer->up);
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
        FOR_EACH (point, trace->points) {
            intervals |= point->y.low < point->y.high;
        }
    }
    if (writer->blocks > first) {
        buffer_printf(&writer->body, "first = %zu; last = %zu; intervals = %d", first,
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

static void add_body(Writer *writer) {
    const Drawing *drawing = &writer->picture->drawing;
    Layer lines = canvas(drawing, drawing->key_lines, "series");
    Layer markers = canvas(drawing, drawing->key_markers, "scatter");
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
}

Script script_of(const Picture *picture) {
    Writer writer = {.picture = picture};
    add_body(&writer);
    Buffer out = {0};
    buffer_printf(&out,
                  "# Written by poolbench. Beside %s.dat, `gnuplot %s.gp` draws the chart again,\n"
                  "# and `gnuplot -e dark=1 %s.gp` draws its dark version.\n"
                  "name = '%s'; format = '%s'; width = %.10g; height = %.10g; zoom = %.10f\n"
                  "if (!exists('dark')) { dark = 0 }\n"
                  "themed(on_light, on_dark) = dark ? on_dark : on_light\n"
                  "array ink[%d]\n",
                  picture->name, picture->name, picture->name, picture->name,
                  IMAGE_EXTENSIONS[picture->format], picture->drawing.width,
                  picture->drawing.height, picture->zoom, INK_COUNT);
    for (int i = 0; i < INK_COUNT; ++i) {
        buffer_printf(&out, "ink[%d] = themed(0x%06x, 0x%06x)\n", i + 1, INKS[i].light,
                      INKS[i].dark);
    }
    buffer_printf(&out, "\n%s", source_of("canvas"));
    buffer_printf(&out, "\nset multiplot\n%s\nunset multiplot\n", buffer_text(&writer.body));
    return (Script){.commands = out, .data = writer.data};
}
