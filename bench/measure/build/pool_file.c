// A user's pool or allocator: which language its file is in, and which contract it follows.
#include <elf.h>
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "base/home.h"
#include "measure/build/compiler.h"
#include "measure/build/strategies.h"

static const size_t MAX_HEADER_BYTES = 16 * MIB, MAX_SCRIPT_BYTES = MIB;

static StrategyInfo strategy_of_user(const char *option, const char *path, const char *stem,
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
                                   .option = text_format("%s %s", option, text_shell_quote(path)),
                                   .header = path_name(path),
                                   .form = "strategy"},
                          .path = path_absolute(path),
                          .pools = home_source("pools"),
                          .is_users = true};
}

static Outcome try_header(const StrategyInfo *strategy, bool cxx, TextList flags) {
    return compiler_try(strategy->path, cxx, LIST_CONCAT(flags, strategy->compile_flags));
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
    return !as_c.ok && (text_matches(buffer_text(&as_c.errors), cxx_signs) ||
                        try_header(strategy, true, TEXTS("-fsyntax-only")).ok);
}

// Line markers do not count, since they hold file names.
static bool has_word(const char *preprocessed, const char *word) {
    return text_matches(preprocessed, text_format("^(?!# ).*\\b%s\\b", word));
}

static void read_contract(StrategyInfo *strategy) {
    Outcome outcome = try_header(strategy, strategy->note.cxx, TEXTS("-E", "-dD"));
    const char *text = buffer_text(&outcome.output);
    TextList wanted = TEXTS("BlockPool", "block_pool_init", "block_pool_acquire",
                            "block_pool_release", "block_pool_destroy");
    TextList missing = LIST_FILTER(name, wanted, !has_word(text, *name));
    strategy->note.form = "block-pool";
    if (missing.count > 0 && text_matches(text, "^#define POOLS_CONTRACT_STRATEGY_H\\b")) {
        strategy->note.form = "strategy";
    } else if (strategy->note.cxx && text_list_has(missing, "block_pool_acquire") &&
               has_word(text, "TypedPool")) {
        strategy->note.form = "typed-pool";
    } else if (outcome.ok) {
        strategy->missing = missing;
    }
    strategy->thread_safe = text_matches(text, "^#define BLOCK_POOL_THREAD_SAFE\\b");
    memory_free(outcome.output.chars);
}

StrategyInfo strategy_of_pool(const char *option, const char *path, const char *cflags,
                              const char *ldflags, StrategyList taken) {
    StrategyInfo strategy = strategy_of_user(option, path, path_stem(path), taken);
    Buffer text = {0};
    Error error = {0};
    if (!file_read(path, MAX_HEADER_BYTES, &text, &error)) {
        die(STATUS_BAD_INPUT, "%s %s", option, error.message);
    }
    if (strlen(text.chars) != text.length) {
        die(STATUS_BAD_INPUT, "%s %s: not a C or C++ source file in UTF-8%s", option, path,
            text_starts_with(text.chars, ELFMAG) ? "; a malloc library goes with --allocator" : "");
    }
    memory_free(text.chars);
    strategy.compile_flags = compiler_split_flags(cflags);
    strategy.link_flags = compiler_split_flags(ldflags);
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

StrategyInfo runtime_strategy_of_pool(const char *option, const char *path, StrategyList taken) {
    Error error = {0};
    if (!file_read_text(path, MAX_SCRIPT_BYTES, &(Buffer){0}, &error)) {
        die(STATUS_BAD_INPUT, "%s %s", option, error.message);
    }
    return strategy_of_user(option, path, path_stem(path), taken);
}

StrategyInfo strategy_of_allocator(const char *path, StrategyList taken) {
    const char *name = path_name(path);
    const char *version = strstr(name, ".so.");
    const char *stem = version ? text_copy(name, (size_t)(version - name)) : path_stem(name);
    StrategyInfo strategy = strategy_of_user("--allocator", path, stem, taken);
    strategy.preload = strategy.path;
    strategy.path = home_source("pools/" BASELINE ".h");
    strategy.note.header = NULL;
    strategy.note.form = "allocator";
    strategy.thread_safe = true;
    return strategy;
}
