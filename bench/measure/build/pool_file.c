// A user's pool or allocator: which language its file is in, and which contract it follows.
#include <elf.h>
#include <errno.h>
#include <glib.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "base/home.h"
#include "measure/build/compiler.h"
#include "measure/build/strategies.h"

static const size_t MAX_FILE_BYTES = 16 * MIB;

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

static bool matches(const char *pattern, const Buffer *text) {
    return g_regex_match_simple(pattern, buffer_text(text), G_REGEX_RAW | G_REGEX_MULTILINE, 0);
}

static Outcome try_header(const StrategyInfo *strategy, bool cxx, TextList flags) {
    text_list_add_all(&flags, strategy->compile_flags);
    return compiler_try(strategy->path, cxx, flags);
}

// A file that compiles in neither language gets the errors of the one that it looks like.
static bool is_cxx(const StrategyInfo *strategy) {
    const char *ending = strrchr(path_name(strategy->path), '.');
    if (text_list_has(TEXTS(".hpp", ".hh", ".hxx", ".cpp", ".cc", ".cxx", ".C"), ending)) {
        return true;
    }
    Outcome as_c = try_header(strategy, false, TEXTS("-fsyntax-only"));
    // Among the lines that the compiler quotes.
    const char *cxx_signs =
        "#\\s*include\\s*<\\w+>|\\b(class|namespace) +\\w|\\btemplate *<|\\w::\\w";
    return !as_c.ok && (matches(cxx_signs, &as_c.errors) ||
                        try_header(strategy, true, TEXTS("-fsyntax-only")).ok);
}

static void read_contract(StrategyInfo *strategy) {
    Outcome outcome = try_header(strategy, strategy->note.cxx, TEXTS("-E", "-dD"));
    TextList wanted = TEXTS("BlockPool", "block_pool_init", "block_pool_acquire",
                            "block_pool_release", "block_pool_destroy");
    TextList missing = {0};
    FOR_EACH (name, wanted) {
        if (!matches(text_format("^(?!# ).*\\b%s\\b", *name), &outcome.output)) {
            LIST_PUSH(missing, *name);
        }
    }
    strategy->note.form = "block-pool";
    if (missing.count > 0 && matches("^#define POOLS_CONTRACT_STRATEGY_H\\b", &outcome.output)) {
        strategy->note.form = "strategy";
    } else if (strategy->note.cxx && text_list_has(missing, "block_pool_acquire") &&
               matches("^(?!# ).*\\bTypedPool\\b", &outcome.output)) {
        strategy->note.form = "typed-pool";
    } else if (outcome.ok) {
        strategy->missing = missing;
    }
    strategy->thread_safe = matches("^#define BLOCK_POOL_THREAD_SAFE\\b", &outcome.output);
    memory_free(outcome.output.chars);
}

StrategyInfo strategy_of_pool(const char *option, const char *path, const char *cflags,
                              const char *ldflags, StrategyList taken) {
    StrategyInfo strategy = strategy_of_user(option, path, path_stem(path), taken);
    Buffer text = {0};
    Error error = {0};
    if (!file_read(path, MAX_FILE_BYTES, &text, &error)) {
        die(STATUS_BAD_INPUT, "%s %s", option, error.message);
    }
    if (strlen(text.chars) != text.length) {
        die(STATUS_BAD_INPUT, "%s %s: not a C or C++ source file in UTF-8%s", option, path,
            text_starts_with(text.chars, ELFMAG) ? "; a malloc library goes with --allocator" : "");
    }
    memory_free(text.chars);
    strategy.path = path_absolute(path);
    strategy.compile_flags = compiler_split_flags(cflags);
    strategy.link_flags = compiler_split_flags(ldflags);
    strategy.note.header = path_name(path);
    strategy.note.cxx = is_cxx(&strategy);
    const char *compiler = compiler_command(strategy.note.cxx).items[0];
    if (!tool_exists(compiler)) {
        die(STATUS_CANNOT_TELL,
            "%s is %s, and %s is not on PATH; run `make setup`, or install the "
            "package %s",
            path, strategy.note.cxx ? "C++" : "C", compiler, strategy.note.cxx ? "g++" : "gcc");
    }
    read_contract(&strategy);
    return strategy;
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
