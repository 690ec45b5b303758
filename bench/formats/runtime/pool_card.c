// The opening comment of a pool outside C. scenarios/players/adding.md has its form.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "formats/runtime/runtime_file.h"

typedef struct {
    StrategyNote note;
    double order;
} Card;

static char *source_of(const char *path) {
    Buffer text = {0};
    Error error = {0};
    die_unless(file_read_text(path, MIB, &text, &error), STATUS_BAD_INPUT, &error);
    return text_replace(buffer_text(&text), "\r", "");
}

// Without the mark that starts each line.
static const char *opening_comment(char *rest, const char *mark) {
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

// With placeholders, and a blank line after those lines that are the same for every kind.
static const char *usage_of(const char *comment, const char *mark, const char *header) {
    static const Param SWAPS[] = {{"res://shot.tscn", "{scene}"},
                                  {"shot", "{name}"},
                                  {"Shot", "{Name}"},
                                  {"100", "{count}"},
                                  {"\n    ", "\n"}};
    const char *lines = text_capture(comment, "^    (.*(\\n    .*)*)");
    if (!lines) {
        return NULL;
    }
    lines = text_replace(lines, "shots", strchr(lines, ';') ? "shotPool" : "shot_pool");
    FOR_EACH (swap, AS_LIST(SWAPS)) {
        lines = text_replace(lines, swap->key, swap->text);
    }
    const char *shared = text_capture(lines, "\\A(((?!.*{\\w+}).*\\n)*)");
    return text_format(
        "%s Copy pools/%s into your project.\n"
        "%s Run this when a level loads, and keep each pool in a member variable.\n%s\n%s\n",
        mark, header, mark, shared, lines + strlen(shared));
}

static Card card_of(const Runtime *runtime, const char *file) {
    char *source = source_of(path_join(runtime->pools, file));
    const char *mark = text_capture(source, "\\A([^\\w\\s]+)");
    const char *comment = opening_comment(source, mark);
    const char *header = path_join(path_name(runtime->pools), file);
    const char *name = text_copy(file, strlen(file) - strlen(runtime->ending));
    const char *summary = text_capture(comment, "\\A[^:\\n]*: *(\\S.*)");
    StrategyNote note = {.name = name,
                         .summary = summary ? summary : text_format("from %s", file),
                         .runtime = runtime->note.name,
                         .form = "strategy",
                         .header = header,
                         .usage = usage_of(comment, mark, header),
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

// Where types are written out, a pool's constructor takes a function that makes an object.
static const char *class_of(const char *source) {
    return text_capture(source, "\\bpublic\\s+(\\w+)\\s*\\([^()]*Func<");
}

// What a pool's lines depend on: whether it is keyed, and the types that its constructor needs.
static const char *calls_of(const char *source) {
    const char *parameters = text_capture(source, "\\bpublic\\s+\\w+\\s*\\(([^()]*Func<[^()]*)");
    const char *names = "(?s),[^,=]*=.*|\\s+\\w+\\s*(?=,|\\z)|\\s";
    return text_format("%d %d %s", text_matches(source, "(?i)\\bprewarm\\b"),
                       text_matches(source, "(?i)\\bregister\\s*\\("),
                       parameters ? text_substitute(parameters, names, "") : "");
}

const char *users_pool_usage(const Runtime *runtime, const char *path) {
    const char *own = source_of(path);
    StrategyNotes pools = runtime_pools(runtime);
    FOR_EACH (pool, pools) {
        const char *file = path_name(pool->header);
        const char *source = source_of(path_join(runtime->pools, file));
        if (!pool->usage || !text_equal(calls_of(source), calls_of(own))) {
            continue;
        }
        const char *name = text_in_quotes(path_name(path));
        // In a module's name, a dot stands for a folder.
        const char *module = strchr(path_stem(path), '.')
                                 ? text_format("dofile(\"%s\")", name)
                                 : text_format("require(\"%s\")", text_in_quotes(path_stem(path)));
        const char *usage = text_replace(pool->usage, text_format("pools/%s", pool->header), file);
        usage = text_replace(usage, file, name);
        usage = text_replace(usage, text_format("require(\"%s\")", pool->name), module);
        return class_of(own) ? text_replace(usage, text_format("new %s", class_of(source)),
                                            text_format("new %s", class_of(own)))
                             : usage;
    }
    return NULL;
}
