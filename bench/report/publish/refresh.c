#include "report/publish/refresh.h"

#include <glib.h>
#include <string.h>
#include <unistd.h>

#include "base/cleanup.h"
#include "base/files.h"
#include "report/publish/markers.h"
#include "report/render/markdown.h"

enum { LARGEST_MARKDOWN_MIB = 16, LARGEST_SVG_MIB = 64 };

typedef struct {
    Refresh *refresh;
    Source *given;
    NameIndex run_paths, stems, image_paths;
    LIST_OF(Source) runs; // those that markers name, in the order of run_paths
} Planner;

static const char *beside(const Planner *planner, const char *relative) {
    const char *path = planner->refresh->path;
    return strchr(path, '/') ? path_join(path_folder(path), relative) : relative;
}

static Source *source_for(Planner *planner, const MarkedBlock *marked, Error *error) {
    if (!marked->run) {
        return planner->given;
    }
    size_t number = name_number(&planner->run_paths, marked->run);
    if (number >= planner->runs.count) {
        Source source;
        if (!source_read(TEXTS(beside(planner, marked->run)), &source, error)) {
            return NULL;
        }
        LIST_PUSH(planner->runs, source);
    }
    return &planner->runs.items[number];
}

// The image's path from the Markdown file's folder, without ".svg".
static const char *image_stem(Planner *planner, const MarkedBlock *marked, const Chart *chart) {
    if (marked->image) {
        size_t extension = text_ends_with(marked->image, ".svg") ? strlen(".svg") : 0;
        return text_copy(marked->image, strlen(marked->image) - extension);
    }
    const char *stem =
        text_format("figures/%s-%s", chart_name(path_stem(planner->refresh->path)), chart->name);
    size_t uses = name_count(&planner->stems, stem);
    return uses > 1 ? text_format("%s.%zu", stem, uses) : stem;
}

static bool link_image(Planner *planner, LinkedImage linked, Error *error) {
    const char *one_spelling = text_take(g_canonicalize_filename(linked.path, NULL));
    if (name_count(&planner->image_paths, one_spelling) > 1) {
        return FAIL(error,
                    "an earlier marker draws %s too; give this one another image=", linked.path);
    }
    if (path_exists(linked.path)) {
        Buffer found = {0};
        if (!file_read(linked.path, LARGEST_SVG_MIB * MIB, &found, error)) {
            return false;
        }
        linked.found = buffer_text(&found);
        if (found.length > 0 && !image_is_ours(linked.found)) {
            return FAIL(error,
                        "%s is not a whole figure from poolbench, and would be lost; remove "
                        "it, or give another image=",
                        linked.path);
        }
    }
    LIST_PUSH(planner->refresh->images, linked);
    return true;
}

static const char *markdown_for(Planner *planner, const MarkedBlock *marked, Error *error) {
    Source *source = source_for(planner, marked, error);
    Block *block = NEW(Block, 1);
    if (!source || !excerpt_find(&marked->excerpt, source, block, error)) {
        return NULL;
    }
    if (marked->excerpt.kind == EXCERPT_VALUE) {
        return markdown_escape(block->text);
    }
    if (block->type != BLOCK_CHART) {
        return markdown_blocks(&(Document){.blocks = {block, 1}});
    }
    const char *stem = image_stem(planner, marked, &block->chart);
    for (int dark = 0; dark <= 1; ++dark) {
        LinkedImage linked = {
            .image = {.chart = &block->chart, .size = marked->excerpt.size, .dark = dark},
            .path = beside(planner, text_format("%s%s.svg", stem, dark ? "-dark" : "")),
            .line = marked->line};
        if (!link_image(planner, linked, error)) {
            return NULL;
        }
    }
    return markdown_picture(&block->chart, stem);
}

// Between blank lines, with the marker's indent and line break.
static const char *framed(const char *markdown, const MarkedBlock *marked) {
    Buffer out = {0};
    const char *blank = g_strchomp(text_format("%s", marked->indent));
    buffer_printf(&out, "%s%s", blank, marked->newline);
    while (*markdown) {
        size_t length = strcspn(markdown, "\n");
        buffer_printf(&out, "%s%.*s%s", length > 0 ? marked->indent : blank, (int)length, markdown,
                      marked->newline);
        markdown += length + (markdown[length] != '\0');
    }
    buffer_printf(&out, "%s%s", blank, marked->newline);
    return out.chars;
}

static bool read_markdown(const char *path, const char **text, MarkedBlocks *blocks, Error *error) {
    Buffer content = {0};
    if (!file_read(path, LARGEST_MARKDOWN_MIB * MIB, &content, error)) {
        return false;
    }
    *text = buffer_text(&content);
    if (strlen(*text) < content.length) {
        return FAIL(error, "%s: it is UTF-16, or not text; save it as UTF-8", path);
    }
    return markers_read(path, *text, blocks, error) &&
           (blocks->count > 0 ||
            FAIL(error, "%s: it has no marked block; see `poolbench docs --help`", path));
}

bool refresh_plan(Source *source, const char *path, Refresh *refresh, Error *error) {
    const char *text = NULL;
    MarkedBlocks blocks = {0};
    if (!read_markdown(path, &text, &blocks, error)) {
        return false;
    }
    *refresh = (Refresh){.path = path, .block_count = blocks.count};
    Planner planner = {.refresh = refresh, .given = source};
    size_t copied = 0;
    FOR_EACH (marked, blocks) {
        const char *markdown = markdown_for(&planner, marked, error);
        if (!markdown) {
            return FAIL(error, "%s:%zu: %s", path, marked->line, error->message);
        }
        const char *fresh = marked->newline ? framed(markdown, marked) : markdown;
        if (!text_equal(fresh, text_copy(text + marked->start, marked->end - marked->start))) {
            LIST_PUSH(refresh->stale_blocks,
                      text_format("%s:%zu: %s %s is out of date", path, marked->line,
                                  EXCERPT_KIND_NAMES[marked->excerpt.kind], marked->excerpt.name));
        }
        buffer_add_bytes(&refresh->text, text + copied, marked->start - copied);
        buffer_add(&refresh->text, fresh);
        copied = marked->end;
    }
    buffer_add(&refresh->text, text + copied);
    return true;
}

TextList refresh_stale(const Refresh *refresh) {
    TextList lines = LIST_COPY(refresh->stale_blocks);
    FOR_EACH (linked, refresh->images) {
        if (!linked->found || !image_is_current(&linked->image, linked->found)) {
            LIST_PUSH(lines, text_format("%s:%zu: %s is %s", refresh->path, linked->line,
                                         linked->path, linked->found ? "out of date" : "missing"));
        }
    }
    return lines;
}

// All is drawn before anything is written, so that a failure of gnuplot changes nothing.
TextList refresh_apply(const Refresh *refresh) {
    bool rewrites = refresh->stale_blocks.count > 0;
    if (rewrites && access(refresh->path, W_OK) != 0) {
        die_of_write_failure(refresh->path);
    }
    TextList drawn = LIST_MAP(TextList, linked, refresh->images, image_draw(&linked->image).chars);
    stop_if_interrupted();
    TextList written = {0};
    for (size_t i = 0; i < drawn.count; ++i) {
        const LinkedImage *linked = &refresh->images.items[i];
        if (!text_equal(drawn.items[i], linked->found)) {
            folder_make(path_folder(linked->path));
            file_write_text(linked->path, drawn.items[i]);
            LIST_PUSH(written, linked->path);
        }
    }
    if (rewrites) {
        // A link stays a link: the file that it points at is the one replaced.
        file_write_text(path_real(refresh->path), refresh->text.chars);
        LIST_PUSH(written, refresh->path);
    }
    return written;
}
