#include "measure/build/strategies.h"

#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "base/home.h"
#include "measure/build/compiler.h"

static const size_t LONGEST_HEADER = 16 * MIB;

static void read_card_line(Contender *contender, const char *key, const char *value) {
    if (text_equal(key, "default")) {
        contender->is_default = text_equal(value, "yes");
    } else if (text_equal(key, "form")) {
        contender->note.form = value;
    } else if (text_equal(key, "only")) {
        contender->only = value;
    } else if (text_equal(key, "settings")) {
        contender->settings = text_split(value, ", ");
    } else if (text_equal(key, "package")) {
        contender->package = value;
    } else if (text_equal(key, "probe")) {
        contender->probe = value;
    } else if (text_equal(key, "link")) {
        contender->link_flags = compiler_split_flags(value);
    } else if (text_equal(key, "preload")) {
        contender->preload = value;
    }
}

// Leaves the summary null for a header that has no card.
static Contender read_card(const char *pools, const char *header) {
    Contender contender = {.note = {.name = path_stem(header),
                                    .form = "strategy",
                                    .header = header,
                                    .cxx = text_ends_with(header, ".hpp")},
                           .path = path_join(pools, header),
                           .pools = pools};
    Buffer text = {0};
    Error error = {0};
    if (!file_read_text(contender.path, LONGEST_HEADER, &text, &error)) {
        die(STATUS_CANNOT_TELL, "%s", error.message);
    }
    for (const char *line = text.chars; text_starts_with(line, "// ");) {
        size_t key_length = strcspn(line, ":\n");
        size_t length = strcspn(line, "\n");
        if (key_length < length) {
            const char *key = text_copy(line + 3, key_length - 3);
            const char *value =
                text_trim(text_copy(line + key_length + 1, length - key_length - 1));
            if (line == text.chars && text_equal(key, contender.note.name)) {
                contender.note.summary = value;
            }
            read_card_line(&contender, key, value);
        }
        line += length + (line[length] == '\n');
    }
    memory_drop(text.chars);
    if (contender.preload) {
        contender.path = path_join(pools, BASELINE ".h");
        contender.note.header = NULL;
    }
    return contender;
}

static void add_folder(Contenders *contenders, const char *pools, const char *prefix) {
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
        Contender contender = read_card(pools, text_format("%s%s.%s", prefix, *stem, ending));
        if (contender.note.summary && !contender_find(*contenders, *stem)) {
            LIST_PUSH(*contenders, contender);
        }
    }
}

Contenders contenders_in(const char *pools) {
    Contenders contenders = {0};
    LIST_PUSH(contenders, read_card(pools, BASELINE ".h"));
    add_folder(&contenders, pools, "");
    add_folder(&contenders, pools, "rivals/");
    return contenders;
}

const Contender *contender_find(Contenders contenders, const char *name) {
    FOR_EACH (contender, contenders) {
        if (text_equal(contender->note.name, name)) {
            return contender;
        }
    }
    return NULL;
}

bool contender_is_installed(const Contender *contender) {
    if (contender->preload && !contender->is_users) {
        // The loader knows best where libraries are, and complains of one that it can't find.
        Launch launch = {.arguments = TEXTS("true"),
                         .environment = contender_environment(contender, false)};
        Outcome outcome = process_run(&launch);
        return outcome.ok && !strstr(buffer_text(&outcome.errors), "cannot be preloaded");
    }
    return !contender->probe || compiler_finds(contender->probe, contender->note.cxx);
}

bool contender_plays(const Contender *contender, const char *scenario) {
    return !contender->only || text_equal(contender->only, scenario);
}

static Contender users_contender(const char *flag, const char *path, const char *stem,
                                 Contenders taken) {
    if (path_is_folder(path) || access(path, R_OK) != 0) {
        die(STATUS_BAD_INPUT, "%s %s: %s", flag, path,
            path_is_folder(path) ? "this is a folder, not a file" : strerror(errno));
    }
    const char *name = stem;
    for (int attempt = 1; contender_find(taken, name) || text_equal(name, "all"); ++attempt) {
        name =
            attempt == 1 ? text_format("user:%s", stem) : text_format("user:%s-%d", stem, attempt);
    }
    return (Contender){.note = {.name = name,
                                .summary = text_format("from %s", path_name(path)),
                                .option = text_format("%s %s", flag, text_shell_quote(path))},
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

Contender contender_of_pool(const char *option, const char *path, const char *cflags,
                            const char *ldflags, Contenders taken) {
    Contender contender = users_contender(option, path, path_stem(path), taken);
    Buffer text = {0};
    Error error = {0};
    if (!file_read(path, LONGEST_HEADER, &text, &error)) {
        die(STATUS_BAD_INPUT, "%s %s", option, error.message);
    }
    if (strlen(text.chars) != text.length) {
        die(STATUS_BAD_INPUT, "%s %s: not a C or C++ source file in UTF-8%s", option, path,
            text_starts_with(text.chars, ELFMAG) ? "; a malloc library goes with --allocator" : "");
    }
    contender.path = path_absolute(path);
    contender.compile_flags = compiler_split_flags(cflags);
    contender.link_flags = compiler_split_flags(ldflags);
    contender.note.header = path_name(path);
    contender.note.form = strstr(text.chars, "strategy_acquire") ? "strategy" : "block-pool";
    contender.note.cxx = is_cxx(contender.path, contender.compile_flags);
    memory_drop(text.chars);
    return contender;
}

// LD_PRELOAD splits at blanks and colons, so such a path goes by a descriptor that we hold open.
static const char *preloadable(const char *path) {
    if (!strpbrk(path, " :$")) {
        return path;
    }
    static struct {
        char *path;
        int descriptor;
    } held[64];
    size_t i = 0;
    while (i + 1 < COUNT_OF(held) && held[i].path && !text_equal(held[i].path, path)) {
        ++i;
    }
    if (!text_equal(held[i].path, path)) {
        free(held[i].path);
        held[i].path = strdup(path);
        held[i].descriptor = open(path, O_RDONLY | O_CLOEXEC);
    }
    return text_format("/proc/%d/fd/%d", (int)getpid(), held[i].descriptor);
}

Contender contender_of_allocator(const char *path, Contenders taken) {
    const char *name = path_name(path);
    const char *version = strstr(name, ".so.");
    const char *stem = version ? text_copy(name, (size_t)(version - name)) : path_stem(name);
    Contender contender = users_contender("--allocator", path, stem, taken);
    contender.path = home_source("pools/" BASELINE ".h");
    contender.preload = path_absolute(path);
    contender.note.form = "allocator";
    return contender;
}

TextList contender_environment(const Contender *contender, bool counted) {
    TextList libraries = {0};
    TextList environment = TEXTS("POOLBENCH_ALLOCATOR");
    if (counted) {
        LIST_PUSH(libraries, preloadable(home_library("libcounter.so")));
    }
    if (contender->preload) {
        LIST_PUSH(libraries, preloadable(contender->preload));
        LIST_PUSH(environment, text_format("POOLBENCH_ALLOCATOR=%s", *LIST_LAST(libraries)));
    }
    // Set even when empty: the baseline must not inherit an allocator.
    LIST_PUSH(environment, text_format("LD_PRELOAD=%s", text_join(libraries, ":")));
    return environment;
}
