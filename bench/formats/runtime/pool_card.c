// The opening comment of a pool outside C. scenarios/players/README.md has its form.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "formats/runtime/runtime_file.h"

typedef struct {
    StrategyNote note;
    double order;
} Card;

// Without the mark that starts each line, which is whatever starts the first.
static const char *opening_comment(const char *path) {
    Buffer text = {0};
    Error error = {0};
    die_unless(file_read_text(path, MIB, &text, &error), STATUS_BAD_INPUT, &error);
    char *rest = text_replace(text.chars, "\r", "");
    const char *mark = text_capture(rest, "\\A([^\\w\\s]+)");
    Buffer comment = {0};
    while (mark && rest && text_starts_with(rest, mark)) {
        const char *line = strsep(&rest, "\n") + strlen(mark);
        buffer_printf(&comment, "%s\n", line + (*line == ' '));
    }
    return buffer_text(&comment);
}

static double setting(const char *comment, const char *key, double otherwise) {
    const char *text = text_capture(comment, text_format("^poolbench:.*\\b%s=(\\d+)", key));
    return text ? strtod(text, NULL) : otherwise;
}

static Card card_of(const Runtime *runtime, const char *file) {
    const char *comment = opening_comment(path_join(runtime->pools, file));
    const char *name = text_copy(file, strlen(file) - strlen(runtime->ending));
    const char *summary = text_capture(comment, "\\A[^:\\n]*: *(\\S.*)");
    const char *block = text_capture(comment, "^    (.*(\\n    .*)*)");
    StrategyNote note = {.name = name,
                         .summary = summary ? summary : text_format("from %s", file),
                         .runtime = runtime->note.name,
                         .form = "strategy",
                         .header = path_join(path_name(runtime->pools), file),
                         .usage = block ? text_replace(block, "\n    ", "\n") : NULL,
                         .colour = text_capture(comment, "^poolbench:.*\\bcolour=(\\S+)"),
                         .rank = setting(comment, "rank", 0)};
    return (Card){.note = note,
                  .order = is_baseline(name) ? -1 : setting(comment, "order", INFINITY)};
}

StrategyNotes runtime_pools(const Runtime *runtime) {
    LIST_OF(Card) cards = {0};
    TextList files = folder_list(runtime->pools);
    FOR_EACH (file, files) {
        if (text_ends_with(*file, runtime->ending)) {
            LIST_PUSH(cards, card_of(runtime, *file));
        }
    }
    return LIST_MAP(StrategyNotes, card, LIST_SORTED(each, cards, each->order), card->note);
}
