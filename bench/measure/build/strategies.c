#include "measure/build/strategies.h"

#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "base/home.h"
#include "measure/build/compiler.h"

static const size_t LONGEST_HEADER = 16 * MIB;

// The opening comment's "key: value" lines.
static Params card_lines(const char *path) {
    Buffer text = {0};
    Error error = {0};
    if (!file_read_text(path, LONGEST_HEADER, &text, &error)) {
        die(STATUS_CANNOT_TELL, "%s", error.message);
    }
    Params card = {0};
    char *rest = text.chars;
    while (rest && text_starts_with(rest, "// ")) {
        char *value = strsep(&rest, "\n") + strlen("// ");
        const char *key = strsep(&value, ":");
        if (value && !params_text(card, key)) {
            params_set(&card, text_trim(key), text_trim(value));
        }
    }
    memory_free(text.chars);
    return card;
}

// Leaves the summary null for a header that has no card.
static StrategyInfo read_card(const char *pools, const char *header) {
    Params card = card_lines(path_join(pools, header));
    const char *form = params_text(card, "form");
    const char *settings = params_text(card, "settings");
    const char *preload = params_text(card, "preload");
    return (StrategyInfo){.note = {.name = path_stem(header),
                                   .summary = params_text(card, path_stem(header)),
                                   .form = form ? form : "strategy",
                                   .header = preload ? NULL : header,
                                   .cxx = text_ends_with(header, ".hpp")},
                          .path = path_join(pools, preload ? BASELINE ".h" : header),
                          .pools = pools,
                          .preload = preload,
                          .only = params_text(card, "only"),
                          .settings = text_split(settings ? settings : "", ", "),
                          .link_flags = compiler_split_flags(params_text(card, "link")),
                          .is_default = text_equal(params_text(card, "default"), "yes"),
                          .thread_safe =
                              preload || text_equal(params_text(card, "thread-safe"), "yes"),
                          .package = params_text(card, "package"),
                          .probe = params_text(card, "probe")};
}

static void add_folder(StrategyList *strategies, const char *pools, const char *prefix) {
    TextList files = folder_list(path_join(pools, prefix));
    // By stem, so that dict comes before dict-deferred.
    TextList stems = {0};
    FOR_EACH (file, files) {
        if (text_ends_with(*file, ".h") || text_ends_with(*file, ".hpp")) {
            LIST_PUSH(stems, path_stem(*file));
        }
    }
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
    FOR_EACH (strategy, strategies) {
        if (text_equal(strategy->note.name, name)) {
            return strategy;
        }
    }
    return NULL;
}

bool strategy_is_installed(const StrategyInfo *strategy) {
    if (strategy->preload && !strategy->is_users) {
        // The loader knows best where libraries are, and complains of one that it can't find.
        Launch launch = {.arguments = TEXTS("true"),
                         .environment = strategy_environment(strategy, false)};
        Outcome outcome = process_run(&launch);
        return outcome.ok && !strstr(buffer_text(&outcome.errors), "cannot be preloaded");
    }
    return !strategy->probe || compiler_finds(strategy->probe, strategy->note.cxx);
}

bool strategy_plays(const StrategyInfo *strategy, const char *scenario) {
    return !strategy->only || text_list_has(text_split(strategy->only, ","), scenario);
}

StrategyInfo strategy_of_user(const char *option, const char *path, const char *stem,
                              StrategyList taken) {
    if (path_is_folder(path) || access(path, R_OK) != 0) {
        die(STATUS_BAD_INPUT, "%s %s: %s", option, path,
            path_is_folder(path) ? "this is a folder, not a file" : strerror(errno));
    }
    const char *name = stem;
    for (int attempt = 1; strategy_find(taken, name) || text_equal(name, "all"); ++attempt) {
        name =
            attempt == 1 ? text_format("user:%s", stem) : text_format("user:%s-%d", stem, attempt);
    }
    return (StrategyInfo){.note = {.name = name,
                                   .summary = text_format("from %s", path_name(path)),
                                   .option = text_format("%s %s", option, text_shell_quote(path))},
                          .pools = home_source("pools"),
                          .is_users = true};
}

static bool is_cxx(const char *path, TextList flags) {
    const char *ending = strrchr(path_name(path), '.');
    if (text_list_has(TEXTS(".hpp", ".hh", ".hxx", ".cpp", ".cc", ".cxx", ".C"), ending)) {
        return true;
    }
    return !compiler_accepts(path, false, flags) && compiler_accepts(path, true, flags);
}

StrategyInfo strategy_of_pool(const char *option, const char *path, const char *cflags,
                              const char *ldflags, StrategyList taken) {
    StrategyInfo strategy = strategy_of_user(option, path, path_stem(path), taken);
    Buffer text = {0};
    Error error = {0};
    if (!file_read(path, LONGEST_HEADER, &text, &error)) {
        die(STATUS_BAD_INPUT, "%s %s", option, error.message);
    }
    if (strlen(text.chars) != text.length) {
        die(STATUS_BAD_INPUT, "%s %s: not a C or C++ source file in UTF-8%s", option, path,
            text_starts_with(text.chars, ELFMAG) ? "; a malloc library goes with --allocator" : "");
    }
    strategy.path = path_absolute(path);
    strategy.compile_flags = compiler_split_flags(cflags);
    strategy.link_flags = compiler_split_flags(ldflags);
    strategy.note.header = path_name(path);
    strategy.note.form = strstr(text.chars, "strategy_acquire") ? "strategy" : "block-pool";
    strategy.thread_safe = strstr(text.chars, "define BLOCK_POOL_THREAD_SAFE");
    strategy.note.cxx = is_cxx(strategy.path, strategy.compile_flags);
    memory_free(text.chars);
    return strategy;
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

StrategyInfo strategy_of_allocator(const char *path, StrategyList taken) {
    const char *name = path_name(path);
    const char *version = strstr(name, ".so.");
    const char *stem = version ? text_copy(name, (size_t)(version - name)) : path_stem(name);
    StrategyInfo strategy = strategy_of_user("--allocator", path, stem, taken);
    strategy.path = home_source("pools/" BASELINE ".h");
    strategy.preload = path_absolute(path);
    strategy.note.form = "allocator";
    strategy.thread_safe = true;
    return strategy;
}

TextList strategy_environment(const StrategyInfo *strategy, bool counted) {
    TextList libraries = {0};
    TextList environment = TEXTS("POOLBENCH_ALLOCATOR");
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
