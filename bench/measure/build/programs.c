#include "measure/build/programs.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/cleanup.h"
#include "base/files.h"
#include "base/home.h"
#include "base/progress.h"
#include "config.h"
#include "measure/build/compiler.h"
#include "measure/build/cores.h"
#include "measure/build/stamp.h"
#include "protocol/clock.h"
#include "protocol/micro.h"

enum { COMPILE_TIMEOUT_SECONDS = 300, LAYOUT_STEP_BYTES = 24, LINES_SHOWN = 10 };
#ifdef __aarch64__
enum { NOP_BYTES = 4 };
#else
enum { NOP_BYTES = 1 };
#endif
static const double TYPICAL_COMPILE_SECONDS = 0.3;

static const char CONTRACT[] =
    "A pool's header defines this type and these four functions (or a whole Strategy, as\n"
    "pools/README.md describes); --cflags and --ldflags pass on what else it needs:\n"
    "  typedef struct { /* yours */ } BlockPool;\n"
    "  static inline bool  block_pool_init(BlockPool *pool, size_t size, size_t align);\n"
    "  static inline void *block_pool_acquire(BlockPool *pool);\n"
    "  static inline void  block_pool_release(BlockPool *pool, void *block);\n"
    "  static inline void  block_pool_destroy(BlockPool *pool);";

typedef struct {
    const char *path, *recipe, *draft;
    TextList command;
} Job;

static Program with_variant(Program program, const char *variant, const char *flag) {
    program.variant = program.variant ? text_format("%s.%s", program.variant, variant) : variant;
    program.flags = text_list_from(program.flags.items, program.flags.count);
    LIST_PUSH(program.flags, flag);
    return program;
}

Program program_with_layout(Program program, unsigned layout) {
    // Padding ahead of each function's entry, which is never run. The flag counts instructions.
    unsigned nops = layout * LAYOUT_STEP_BYTES / NOP_BYTES;
    return layout == 0 ? program
                       : with_variant(program, text_format("layout%u", layout),
                                      text_format("-fpatchable-function-entry=%u,%u", nops, nops));
}

Program program_of_scenario(const StrategyInfo *strategy, const char *scenario, unsigned layout) {
    Program program = {.strategy = strategy,
                       .source = text_format("scenarios/%s.c", scenario),
                       .libraries = TEXTS("libworker.a")};
    return program_with_layout(program, layout);
}

Program program_of_micro(const StrategyInfo *strategy) {
    return (Program){.strategy = strategy,
                     .source = "bench/programs/micro/kernels.c",
                     .libraries = TEXTS("libmicro.a", "libworker.a", "-lbenchmark", "-lstdc++")};
}

Program program_of_micro_size(const StrategyInfo *strategy, unsigned size) {
    Program program = program_of_micro(strategy);
    return size == MICRO_USUAL_SIZE ? program
                                    : with_variant(program, text_format("size%u", size),
                                                   text_format("-DMICRO_SIZE=%u", size));
}

static TextList command_of(const Program *program) {
    const StrategyInfo *strategy = program->strategy;
    TextList command = compiler_command(strategy->note.cxx);
    text_list_add_all(&command, strategy->compile_flags);
    text_list_add_all(&command, program->flags);
    text_list_add_all(&command, TEXTS("-include", strategy->path, "-include",
                                      path_join(strategy->pools, "contract/select.h"), "-x",
                                      strategy->note.cxx ? "c++" : "c",
                                      home_source(program->source), "-x", "none"));
    FOR_EACH (library, program->libraries) {
        LIST_PUSH(command, **library == '-' ? *library : home_library(*library));
    }
    text_list_add_all(&command, strategy->link_flags);
    text_list_add_all(&command, compiler_link_flags());
    return command;
}

// Built-in programs have names that a person can find: build/programs/blaster/queue.
static const char *path_of(const Program *program) {
    const StrategyInfo *strategy = program->strategy;
    const char *folder = home_programs();
    const char *stem = path_stem(strategy->path);
    if ((strategy->is_users && !strategy->preload) ||
        !text_equal(strategy->pools, home_source("pools"))) {
        TextList identity = TEXTS(strategy->path, home_library(""));
        text_list_add_all(&identity, strategy->compile_flags);
        text_list_add_all(&identity, strategy->link_flags);
        const char *relative = path_join("pools", fingerprint(identity));
        folder = text_starts_with(strategy->path, scratch_folder())
                     ? path_join(scratch_folder(), relative)
                     : home_cache(relative);
        stem = "pool";
    } else if (!home_is_checkout()) {
        folder = path_join(folder, fingerprint(TEXTS(home_library(""))));
    }
    return text_format("%s/%s/%s%s%s", folder, path_stem(program->source), stem,
                       program->variant ? "." : "", program->variant ? program->variant : "");
}

static const char *recipe_of(const Program *program, TextList command) {
    const StrategyInfo *strategy = program->strategy;
    TextList recipe = TEXTS(POOLBENCH_VERSION, compiler_version());
    text_list_add_all(&recipe, command);
    // The user's flags may hold relative paths.
    if (strategy->is_users && strategy->compile_flags.count + strategy->link_flags.count > 0) {
        LIST_PUSH(recipe, path_absolute("."));
    }
    TextList variables = TEXTS("CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH");
    FOR_EACH (variable, variables) {
        const char *value = getenv(*variable);
        LIST_PUSH(recipe, value ? value : "");
    }
    return fingerprint(recipe);
}

// Static libraries and objects that the linker was given, by path or by -L and -l.
static TextList linked_files(TextList command) {
    TextList files = {0};
    FOR_EACH (word, command) {
        if (**word != '-' && path_exists(*word) && !path_is_folder(*word)) {
            LIST_PUSH(files, path_absolute(*word));
        }
        for (size_t i = 0; text_starts_with(*word, "-L") && i < command.count; ++i) {
            if (text_starts_with(command.items[i], "-l")) {
                LIST_PUSH(files, path_absolute(
                                     text_format("%s/lib%s.a", *word + 2, command.items[i] + 2)));
            }
        }
    }
    return files;
}

static Launch launch_of(Job *job, size_t number) {
    folder_make(path_folder(job->path));
    job->draft = text_format("%s/%zu", scratch_folder(), number);
    Launch launch = {.timeout = COMPILE_TIMEOUT_SECONDS,
                     .environment = TEXTS(text_format("TMPDIR=%s", scratch_folder()))};
    text_list_add_all(&launch.arguments, job->command);
    text_list_add_all(&launch.arguments, TEXTS("-MD", "-MT", "program", "-MF",
                                               text_format("%s.d", job->draft), "-o", job->draft));
    return launch;
}

// Another poolbench may be running the old program, or building the same one.
static void install(const Job *job, uint64_t started_ns) {
    MemoryMark mark = memory_mark();
    TextList files = dependencies_read(text_format("%s.d", job->draft));
    text_list_add_all(&files, linked_files(job->command));
    stamp_remove(job->path);
    file_copy(job->draft, job->path);
    unlink(job->draft);
    stamp_write(job->path, job->recipe, files, started_ns);
    memory_free_since(mark);
}

static const char *last_lines(const Buffer *text) {
    TextList lines = text_split(buffer_text(text), "\n");
    size_t first = lines.count > LINES_SHOWN ? lines.count - LINES_SHOWN : 0;
    return text_join((TextList){.items = lines.items + first, .count = lines.count - first}, "\n");
}

static void run_jobs(Job *jobs, size_t job_count, Program *programs, size_t count) {
    Launch *launches = NEW(Launch, job_count);
    Outcome *outcomes = NEW(Outcome, job_count);
    for (size_t i = 0; i < job_count; ++i) {
        launches[i] = launch_of(&jobs[i], i);
    }
    pin_to_one_core(false);
    progress_stage(text_format("compiling %zu program%s", job_count, job_count == 1 ? "" : "s"),
                   TYPICAL_COMPILE_SECONDS * (double)job_count, 0);
    uint64_t started_ns = clock_read_ns(CLOCK_REALTIME);
    process_run_all(launches, job_count, outcomes, progress_update);
    for (size_t i = 0; i < job_count; ++i) {
        if (outcomes[i].ok) {
            install(&jobs[i], started_ns);
            continue;
        }
        for (size_t j = 0; j < count; ++j) {
            if (text_equal(programs[j].path, jobs[i].path)) {
                programs[j].problem = compiler_first_error(&outcomes[i]);
                programs[j].output = last_lines(&outcomes[i].errors);
            }
        }
    }
}

bool programs_build(Program *programs, size_t count) {
    LIST_OF(Job) jobs = {0};
    TextList seen = {0};
    for (size_t i = 0; i < count; ++i) {
        programs[i].path = path_of(&programs[i]);
        programs[i].problem = NULL;
        if (text_list_has(seen, programs[i].path)) {
            continue;
        }
        LIST_PUSH(seen, programs[i].path);
        Job job = {.path = programs[i].path, .command = command_of(&programs[i])};
        job.recipe = recipe_of(&programs[i], job.command);
        if (!stamp_is_current(job.path, job.recipe)) {
            LIST_PUSH(jobs, job);
        }
    }
    if (jobs.count > 0) {
        run_jobs(jobs.items, jobs.count, programs, count);
    }
    for (size_t i = 0; i < count; ++i) {
        if (programs[i].problem) {
            return false;
        }
    }
    return true;
}

TextList program_inputs(const Program *program) {
    return stamp_files(program->path);
}

void programs_require(Program *programs, size_t count) {
    programs_build(programs, count);
    for (size_t i = 0; i < count; ++i) {
        const Program *program = &programs[i];
        const StrategyInfo *strategy = program->strategy;
        if (!program->problem) {
            continue;
        }
        if (strstr(program->problem, "No space left")) {
            die(STATUS_CANNOT_TELL, "%s; free some disk space or set TMPDIR", program->problem);
        }
        if (strategy->is_users && !strategy->preload) {
            die(STATUS_BAD_INPUT, "%s does not compile as a pool:\n  %s\n%s", strategy->path,
                program->problem, CONTRACT);
        }
        die(STATUS_CANNOT_TELL, "cannot build %s with %s:\n  %s\nRun `make setup all`.",
            program->source, strategy->note.name, program->problem);
    }
}
