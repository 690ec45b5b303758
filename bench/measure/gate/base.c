#include "measure/gate/base.h"

#include <string.h>

#include "base/cleanup.h"
#include "base/files.h"
#include "base/home.h"
#include "measure/build/compiler.h"
#include "measure/build/runtimes.h"

enum { MAX_FLAG_FILE_DEPTH = 8 };

// Null unless the old tree has it.
static const char *path_at(const Revision *revision, const char *path) {
    const char *old = *path && *path != '-' ? revision_path(revision, path) : NULL;
    return old && path_exists(old) ? old : NULL;
}

// Paths in flags now point into the old tree, and flag files are read from it. `last` gets the
// folders of headers as they are today, for those that git does not know.
// NOLINTNEXTLINE(misc-no-recursion): flag files may name others
static void add_flags_at(const Revision *revision, TextList flags, int depth, TextList *moved,
                         TextList *last) {
    static const char *const PREFIXES[] = {"-I",          "-isystem", "-iquote", "-idirafter",
                                           "-include",    "-imacros", "-L",      "-Wl,-rpath,",
                                           "-Wl,-rpath=", "@"};
    enum { HEADER_FOLDER_PREFIXES = 4 };
    for (size_t i = 0; i < flags.count; ++i) {
        size_t kind = 0;
        while (kind < COUNT_OF(PREFIXES) && !text_starts_with(flags.items[i], PREFIXES[kind])) {
            ++kind;
        }
        const char *prefix = kind < COUNT_OF(PREFIXES) ? PREFIXES[kind] : "";
        const char *path = flags.items[i] + strlen(prefix);
        path = *prefix && !*path && i + 1 < flags.count ? flags.items[++i] : path;
        const char *old = path_at(revision, path);
        Buffer text = {0};
        if (*prefix == '@' && depth < MAX_FLAG_FILE_DEPTH &&
            file_read_text(old ? old : path, MIB, &text, &(Error){0})) {
            // A file that was added since had no flags then.
            if (old || !revision_differs(revision, path)) {
                add_flags_at(revision, compiler_split_flags(text.chars), depth + 1, moved, last);
            }
        } else if (kind < HEADER_FOLDER_PREFIXES && !old && revision_path(revision, path)) {
            LIST_APPEND(*last, TEXTS("-idirafter", path));
        } else {
            LIST_PUSH(*moved, text_format("%s%s", prefix, old ? old : path));
            if (old && kind < HEADER_FOLDER_PREFIXES) {
                LIST_APPEND(*last, TEXTS("-idirafter", path));
            }
        }
    }
}

static TextList flags_at(const Revision *revision, TextList flags) {
    TextList moved = {0};
    TextList last = {0};
    add_flags_at(revision, flags, 0, &moved, &last);
    LIST_APPEND(moved, last);
    return moved;
}

static const StrategyInfo *users_pool_at(const Gating *gating, const StrategyInfo *new) {
    const Revision *revision = gating->revision;
    const char *file = new->preload ? new->preload : new->path;
    if (!revision_path(revision, file)) {
        die(STATUS_BAD_INPUT, "--base-rev: %s is not in %s; use --base FILE", file, revision->top);
    }
    if (!gating->gate->build && git_ignores(file)) {
        die(STATUS_BAD_INPUT,
            "--base-rev: git ignores %s; give the command that makes it with --build", file);
    }
    const char *old_file = revision_find(revision, file);
    if (!old_file) {
        return NULL;
    }
    StrategyInfo *old = NEW(StrategyInfo, 1);
    *old = *new;
    if (new->preload) {
        old->preload = old_file;
        return old;
    }
    old->path = old_file;
    if (!new->note.runtime) {
        old->compile_flags = flags_at(revision, new->compile_flags);
        LIST_APPEND(old->compile_flags, TEXTS("-idirafter", path_folder(file)));
        old->link_flags = flags_at(revision, new->link_flags);
    }
    return old;
}

static const StrategyInfo *built_in_at(const Gating *gating, const StrategyInfo *new) {
    if (new->note.runtime) {
        return new->path ? users_pool_at(gating, new) : NULL;
    }
    const char *pools = path_at(gating->revision, new->pools);
    if (!pools || !path_exists(path_join(pools, BASELINE ".h"))) {
        die(STATUS_BAD_INPUT, "--base-rev %s: that revision has no pools",
            gating->gate->base_revision);
    }
    return strategy_find(strategies_in(pools), new->note.name);
}

const StrategyInfo *base_strategy(const Gating *gating, const StrategyInfo *new) {
    const Gate *gate = gating->gate;
    if (gating->revision) {
        return new->is_users ? users_pool_at(gating, new) : built_in_at(gating, new);
    }
    if (!gate->base) {
        return NULL;
    }
    if (!path_exists(gate->base)) {
        die(STATUS_BAD_INPUT, "--base %s: No such file or directory", gate->base);
    }
    if (LIST_FIND(runtime, runtimes_built_in(),
                  runtime_takes_pool(runtime, gate->base) !=
                      runtime_takes_pool(runtime, new->path))) {
        die(STATUS_BAD_INPUT, "--base %s is not in the language of %s", gate->base,
            gating->found.new_name);
    }
    StrategyInfo *old = NEW(StrategyInfo, 1);
    *old = *new;
    if (new->preload) {
        old->preload = path_absolute(gate->base);
    } else if (new->note.runtime) {
        *old = runtime_strategy_of_pool("--base", gate->base, (StrategyList){0});
        old->note.runtime = new->note.runtime;
    } else {
        *old = strategy_of_pool("--base", gate->base, gate->request.cflags, gate->request.ldflags,
                                (StrategyList){0});
        old->uses = new->uses;
    }
    return old;
}

static TextList folders_not_the_users(void) {
    TextList folders = TEXTS("/usr/include", "/usr/lib", home_source("bench/programs"),
                             home_source("bench/protocol"), home_source("scenarios"),
                             home_source("pools/contract"), home_library(""));
    return LIST_MAP(TextList, folder, folders, path_join(path_real(*folder), "/"));
}

// The linker's choice among the -L folders; else the flag itself.
static const char *library_of(const char *flag, TextList flags) {
    FOR_EACH (word, flags) {
        const char *folder =
            text_equal(*word, "-L") && word < LIST_LAST(flags) ? word[1] : *word + 2;
        for (size_t i = 0; i < 2 && text_starts_with(*word, "-L"); ++i) {
            const char *path = text_format("%s/lib%s.%s", folder, flag + 2, i == 0 ? "so" : "a");
            if (path_exists(path)) {
                return path_real(path);
            }
        }
    }
    return flag;
}

static TextList users_inputs(const Program *program) {
    TextList inputs = {0};
    TextList all = program_inputs(program);
    TextList skipped = folders_not_the_users();
    FOR_EACH (path, all) {
        const char *real = path_real(*path);
        if (!LIST_FIND(folder, skipped, text_starts_with(real, *folder))) {
            LIST_PUSH(inputs, real);
        }
    }
    FOR_EACH (flag, program->strategy->link_flags) {
        if (text_starts_with(*flag, "-l")) {
            LIST_PUSH(inputs, library_of(*flag, program->strategy->link_flags));
        }
    }
    return inputs;
}

void sides_check_build(Gating *gating, const Trial *trial) {
    Program programs[SIDE_COUNT];
    for (SideId id = 0; id < SIDE_COUNT; ++id) {
        programs[id] = worker_program(trial->sides[id].workers);
    }
    programs_build(programs, SIDE_COUNT);
    for (SideId id = SIDE_COUNT; id-- > 0;) {
        if (programs[id].problem) {
            die_of_build_failure(gating, id, programs[id].problem, programs[id].output);
        }
    }
    TextList old = users_inputs(&programs[SIDE_OLD]);
    TextList new = users_inputs(&programs[SIDE_NEW]);
    FOR_EACH (path, old) {
        if (trial->sides[SIDE_NEW].strategy->is_users && text_list_has(new, *path)) {
            gating_share(gating, *path);
        }
    }
}
