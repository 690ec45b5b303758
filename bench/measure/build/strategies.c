#include "measure/build/strategies.h"

#include <fcntl.h>
#include <glib.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "base/home.h"
#include "measure/build/compiler.h"

// The opening comment's "key: value" lines.
static Params card_lines(const char *path) {
    Params card = {0};
    Buffer text = {0};
    Error error = {0};
    die_unless(file_read_text(path, SIZE_MAX, &text, &error), STATUS_CANNOT_TELL, &error);
    char *rest = text.chars;
    while (rest && text_starts_with(rest, "// ")) {
        char *value = strsep(&rest, "\n") + strlen("// ");
        const char *key = strsep(&value, ":");
        if (value && !params_text(card, key)) {
            params_set(&card, text_trim(key), text_trim(value));
        }
    }
    return card;
}

// The loader knows best where libraries are, and complains of one that it can't find.
static bool can_preload(const char *library) {
    Launch launch = {.arguments = TEXTS("true"),
                     .environment = TEXTS(text_format("LD_PRELOAD=%s", library))};
    Outcome outcome = process_run(&launch);
    return outcome.ok && !strstr(buffer_text(&outcome.errors), "cannot be preloaded");
}

// A library's name differs between releases of a system.
static const char *first_preloadable(const char *names) {
    TextList libraries = text_split(names, ", ");
    const char **found =
        LIST_FIND(library, libraries, library == LIST_LAST(libraries) || can_preload(*library));
    return found ? *found : names;
}

// Leaves the summary null for a header that has no card.
static StrategyInfo read_card(const char *pools, const char *header) {
    Params card = card_lines(path_join(pools, header));
    const char *form = params_text(card, "form");
    const char *preload = params_text(card, "preload");
    return (StrategyInfo){.note = {.name = path_stem(header),
                                   .summary = params_text(card, path_stem(header)),
                                   .form = form ? form : "strategy",
                                   .header = preload ? NULL : header,
                                   .cxx = text_ends_with(header, ".hpp")},
                          .path = path_join(pools, preload ? BASELINE ".h" : header),
                          .pools = pools,
                          .preload = preload ? first_preloadable(preload) : NULL,
                          .only = params_text(card, "only"),
                          .settings = text_split(params_text(card, "settings"), ", "),
                          .link_flags = compiler_split_flags(params_text(card, "link")),
                          .is_default = text_equal(params_text(card, "default"), "yes"),
                          .thread_safe =
                              preload || text_equal(params_text(card, "thread-safe"), "yes"),
                          .package = params_text(card, "package"),
                          .probe = params_text(card, "probe")};
}

static void add_folder(StrategyList *strategies, const char *pools, const char *prefix) {
    TextList files = folder_list(path_join(pools, prefix));
    TextList headers = LIST_FILTER(file, files, text_matches(*file, "[.]h(pp)?$"));
    // By stem, so that dict comes before dict-deferred.
    TextList stems = LIST_MAP(TextList, header, headers, path_stem(*header));
    text_list_sort(stems);
    FOR_EACH (stem, stems) {
        const char *ending = text_list_has(files, text_format("%s.h", *stem)) ? "h" : "hpp";
        StrategyInfo strategy = read_card(pools, text_format("%s%s.%s", prefix, *stem, ending));
        if (strategy.note.summary && !strategy_find(*strategies, *stem)) {
            LIST_PUSH(*strategies, strategy);
        }
    }
}

StrategyList strategies_in(const char *pools) {
    StrategyList strategies = {0};
    LIST_PUSH(strategies, read_card(pools, BASELINE ".h"));
    add_folder(&strategies, pools, "");
    add_folder(&strategies, pools, "rivals/");
    return strategies;
}

const StrategyInfo *strategy_find(StrategyList strategies, const char *name) {
    return LIST_FIND(strategy, strategies, text_equal(strategy->note.name, name));
}

const StrategyInfo *strategy_find_in(StrategyList strategies, const char *runtime,
                                     const char *name) {
    return LIST_FIND(each, strategies,
                     text_equal(each->note.runtime, runtime) && text_equal(each->note.name, name));
}

bool strategy_is_installed(const StrategyInfo *strategy) {
    if (strategy->preload) {
        return strategy->is_users || can_preload(strategy->preload);
    }
    TextList headers = text_split(strategy->probe, ", ");
    return headers.count == 0 ||
           LIST_FIND(header, headers, compiler_try(*header, strategy->note.cxx, TEXTS("-M")).ok);
}

bool strategy_plays(const StrategyInfo *strategy, const char *scenario) {
    return !strategy->only || text_list_has(text_split(strategy->only, ","), scenario);
}

// LD_PRELOAD splits at blanks and colons, so such a path goes by a descriptor that we hold open.
static const char *preloadable(const char *path) {
    if (!strpbrk(path, " :$")) {
        return path;
    }
    static GData *held;
    if (!g_datalist_get_data(&held, path)) {
        g_datalist_set_data(
            &held, path,
            g_strdup_printf("/proc/%d/fd/%d", getpid(), open(path, O_RDONLY | O_CLOEXEC)));
    }
    return g_datalist_get_data(&held, path);
}

TextList strategy_environment(const StrategyInfo *strategy, bool counted) {
    TextList libraries = {0};
    // Before 8.2, this is the only way to keep the Boehm collector's marking on one thread.
    TextList environment = TEXTS("POOLBENCH_ALLOCATOR", "GC_MARKERS=1");
    if (counted) {
        LIST_PUSH(libraries, preloadable(home_library("libcounter.so")));
    }
    if (strategy->preload) {
        LIST_PUSH(libraries, preloadable(strategy->preload));
        LIST_PUSH(environment, text_format("POOLBENCH_ALLOCATOR=%s", *LIST_LAST(libraries)));
    }
    // Set even when empty: the baseline must not inherit an allocator.
    LIST_PUSH(environment, text_format("LD_PRELOAD=%s", text_join(libraries, ":")));
    return environment;
}
