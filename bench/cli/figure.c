#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/files.h"
#include "cli/command.h"
#include "report/publish/image.h"
#include "report/render/escape.h"

static Excerpt excerpt_from(const Arguments *arguments) {
    Excerpt excerpt = {.kind = EXCERPT_CHART};
    FOR_EACH (option, arguments->options) {
        Error error;
        if (!excerpt_set(&excerpt, option->key + strlen("--"), option->text, &error)) {
            die(STATUS_BAD_INPUT, "%s %s: %s", option->key, option->text, error.message);
        }
    }
    return excerpt;
}

static const char *about(const Block *block) {
    const char *text = block->chart.title ? block->chart.title : block->table.title;
    if (block->type == BLOCK_TABLE && !text) {
        return text_join(block->table.headers, ", ");
    }
    return text ? text : block->items.count > 0 ? block->items.items[0] : block->text;
}

static Status list_names(const Arguments *arguments) {
    enum { ABOUT_PIXELS = 380 };
    if (argument(arguments, "--chart") || argument(arguments, "--out")) {
        die(STATUS_BAD_INPUT, "--list draws nothing, so it takes neither --chart nor --out");
    }
    Source source;
    Document document;
    Error error;
    die_unless(source_read(arguments->operands, &source, &error), STATUS_BAD_INPUT, &error);
    die_unless(source_document(&source, excerpt_from(arguments).narrowing, &document, &error),
               STATUS_BAD_INPUT, &error);
    Table table = {.headers = TEXTS("kind", "name", "about")};
    for (ExcerptKind kind = 0; kind < EXCERPT_KINDS; ++kind) {
        FOR_EACH (block, document.blocks) {
            if (block->name && excerpt_kind_of(block) == kind) {
                table_row(&table, NULL);
                table_text(&table, EXCERPT_KIND_NAMES[kind]);
                table_text(&table, block->name);
                table_text(&table, type_shorten(about(block), FONT_BODY, ABOUT_PIXELS));
            }
        }
    }
    table_print(&table, stdout);
    return STATUS_OK;
}

static ImageFormat format_of(const char *out) {
    const char *dot = strrchr(path_name(out), '.');
    if (path_is_folder(out)) {
        die(STATUS_BAD_INPUT, "--out %s: it is a folder; name a file", out);
    }
    for (ImageFormat format = 0; dot && format < COUNT_OF(IMAGE_EXTENSIONS); ++format) {
        if (strcasecmp(dot + 1, IMAGE_EXTENSIONS[format]) == 0) {
            return format;
        }
    }
    die(STATUS_BAD_INPUT, "--out %s: the name must end in .svg, .png or .pdf", out);
}

static Status run_figure(const Arguments *arguments) {
    if (argument(arguments, "--list")) {
        return list_names(arguments);
    }
    Excerpt excerpt = excerpt_from(arguments);
    excerpt.name = argument(arguments, "--chart");
    if (!excerpt.name) {
        die(STATUS_BAD_INPUT, "--chart is required; --list shows the names");
    }
    const char *out = argument_required(arguments, "--out");
    Block block;
    Image image = {&block.chart, excerpt.size, format_of(out),
                   argument_choice(arguments, "--theme", TEXTS("light", "dark")) == 1};
    Source source;
    Error error;
    die_unless(source_read(arguments->operands, &source, &error), STATUS_BAD_INPUT, &error);
    die_unless(excerpt_find(&excerpt, &source, &block, &error), STATUS_BAD_INPUT, &error);
    Buffer drawn = image_draw(&image);
    folder_make(path_folder(out));
    file_write(out, drawn.chars, drawn.length);
    printf("Figure: %s\nAlt text: %s\n", out, escape_controls(block.chart.alt));
    if (block.chart.caption) {
        printf("Caption: %s\n", escape_controls(block.chart.caption));
    }
    return STATUS_OK;
}

static const Option OPTIONS[] = {
    {"--list", NULL, "show the names of the charts, tables and findings", false},
    {"--chart", "NAME", "which chart to draw", false},
    {"--out", "FILE", "ending in .svg, .png or .pdf", false},
    {"--theme", "light|dark", "light unless told", false},
    {"--scenario", "A,B", "only these scenarios", true},
    {"--strategy", "X,Y", "only these strategies", true},
    {"--benchmark", "TEXT", "of anything but a run, only names that hold TEXT", true},
    {"--title", "TEXT", "in place of the chart's own", false},
    {"--rename", "OLD=NEW", "show a strategy, a benchmark or a file under another name", true},
    {"--size", "WxH", "in pixels; W alone is as high as the chart needs", false},
    {0},
};

const Command command_figure = {
    .name = "figure",
    .summary = "draw one chart as SVG, PNG or PDF",
    .usage = "RUN (--chart NAME --out FILE | --list) [OPTION...]",
    .details =
        "RUN is a run, a gate's --out folder, a folder that `history` takes (for a trend),\n"
        "or JSON files of Google Benchmark, hyperfine or BenchmarkDotNet.\n"
        "The chart's alt text and caption are printed.\n\n"
        "Example:\n"
        "  poolbench figure results/latest --chart ratios --scenario blaster --out ratios.svg",
    .options = {OPTIONS},
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .run = run_figure,
};
