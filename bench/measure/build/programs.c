#include "measure/build/programs.h"

#include <stdlib.h>
#include <string.h>

#include "base/cleanup.h"
#include "base/files.h"
#include "base/home.h"
#include "base/progress.h"
#include "base/units.h"
#include "config.h"
#include "measure/build/clashes.h"
#include "measure/build/compiler.h"
#include "measure/build/cores.h"
#include "measure/build/stamp.h"
#include "model/selection.h"
#include "protocol/clock.h"
#include "protocol/micro.h"

enum { COMPILE_TIMEOUT_SECONDS = 300, LAYOUT_STEP_BYTES = 24 };
#ifdef __aarch64__
enum { NOP_BYTES = 4 };
#else
enum { NOP_BYTES = 1 };
#endif
static const double TYPICAL_COMPILE_SECONDS = 0.3;

static const char CONTRACT[] =
    "A pool's header defines this type and these four functions:\n"
    "  typedef struct { /* yours */ } BlockPool;\n"
    "  static inline bool  block_pool_init(BlockPool *pool, size_t size, size_t align);\n"
    "  static inline void *block_pool_acquire(BlockPool *pool);\n"
    "  static inline void  block_pool_release(BlockPool *pool, void *block);\n"
    "  static inline void  block_pool_destroy(BlockPool *pool);\n"
    "In C++ it may define this instead:\n"
    "  template <class T> struct TypedPool { T *acquire(); void release(T *object); };\n"
    "--cflags and --ldflags pass on what else it needs. pools/checking.md has examples.";

// What all layouts of a program share. Only a user's header needs the text and the fence.
typedef struct {
    const char *path; // of layout 0
    Buffer preprocessed;
    const char *fence;     // null until a layout has to be compiled
    const char *libraries; // the folder of our own
} Source;

typedef struct {
    const Program *program;
    const char *fence, *libraries, *recipe;
    const char *draft; // a folder of its own
} Job;
typedef LIST_OF(Job) Jobs;

static Program with_variant(Program program, const char *variant, const char *flag) {
    program.variant = program.variant ? text_format("%s.%s", program.variant, variant) : variant;
    program.flags = LIST_CONCAT(program.flags, TEXTS(flag));
    return program;
}

Program program_with_layout(Program program, unsigned layout) {
    program.layout = layout;
    return program;
}

Program program_with_uses(Program program, BlockUses uses) {
    if (!text_equal(program.strategy->note.form, "typed-pool")) {
        return program;
    }
    TextList layouts = {0};
    FOR_EACH (use, uses) {
        text_list_add_once(&layouts, text_format("X(%u,%u)", use->size, use->align));
    }
    const char *list = layouts.count > 0 ? text_join(layouts, "") : "X(64,8)";
    return with_variant(program, fingerprint(layouts),
                        text_format("-DTYPED_POOL_LAYOUTS(X)=%s", list));
}

// A size of 0 stands for all.
static BlockUses uses_in(const StrategyInfo *strategy, const char *scenario, unsigned size) {
    return LIST_FILTER(use, strategy->uses,
                       text_equal(use->scenario, scenario) && (size == 0 || use->size == size));
}

Program program_of_scenario(const StrategyInfo *strategy, const char *scenario, unsigned layout) {
    Program program = {.strategy = strategy,
                       .source = text_format("scenarios/%s.c", scenario),
                       .libraries = TEXTS("libworker.a")};
    return program_with_layout(program_with_uses(program, uses_in(strategy, scenario, 0)), layout);
}

Program program_of_micro_size(const StrategyInfo *strategy, unsigned size) {
    Program program = {.strategy = strategy,
                       .source = "bench/programs/micro/kernels.c",
                       .libraries = TEXTS("libmicro.a", "libworker.a", "-lbenchmark", "-lstdc++")};
    program = program_with_uses(program, uses_in(strategy, MICRO_SCENARIO, size));
    return size == MICRO_USUAL_SIZE ? program
                                    : with_variant(program, text_format("size%u", size),
                                                   text_format("-DMICRO_SIZE=%u", size));
}

static bool has_users_header(const StrategyInfo *strategy) {
    return strategy->is_users && !strategy->preload;
}

// `fence` is included between a user's header and our source.
static TextList compile_command(const Program *program, const char *fence) {
    const StrategyInfo *strategy = program->strategy;
    TextList command = compiler_command(strategy->note.cxx);
    // Ahead of an older copy of the contract, as our libraries were built with this one.
    if (!has_users_header(strategy) || text_equal(strategy->note.form, "strategy")) {
        LIST_APPEND(command, TEXTS("-include", home_source("pools/contract/kind.h")));
    }
    LIST_APPEND(command, strategy->compile_flags);
    LIST_APPEND(command, program->flags);
    if (program->layout > 0) {
        // Padding ahead of each function's entry, which is never run. The flag counts instructions.
        unsigned nops = program->layout * LAYOUT_STEP_BYTES / NOP_BYTES;
        LIST_PUSH(command, text_format("-fpatchable-function-entry=%u,%u", nops, nops));
    }
    LIST_APPEND(command, TEXTS("-include", strategy->path));
    if (has_users_header(strategy)) {
        LIST_APPEND(command, TEXTS("-include", fence));
    }
    LIST_APPEND(command, TEXTS("-include", path_join(strategy->pools, "contract/select.h"), "-x",
                               strategy->note.cxx ? "c++" : "c", home_source(program->source)));
    return command;
}

// Our own libraries are taken from `folder`.
static TextList full_command(const Program *program, const char *fence, const char *folder) {
    TextList command = compile_command(program, fence);
    LIST_APPEND(command, TEXTS("-x", "none"));
    FOR_EACH (library, program->libraries) {
        LIST_PUSH(command, **library == '-' ? *library : path_join(folder, *library));
    }
    LIST_APPEND(command, program->strategy->link_flags);
    LIST_APPEND(command, compiler_link_flags());
    return command;
}

static TextList usual_command(const Program *program) {
    return full_command(program, CLASHES_FENCE, home_library(""));
}

// Built-in programs have names that a person can find: build/programs/blaster/queue.
static const char *path_of(const Program *program) {
    const StrategyInfo *strategy = program->strategy;
    const char *folder = home_programs();
    const char *stem = path_stem(strategy->path);
    if (has_users_header(strategy) || !text_equal(strategy->pools, home_source("pools"))) {
        TextList identity = TEXTS(strategy->path, home_library(""));
        LIST_APPEND(identity, strategy->compile_flags);
        LIST_APPEND(identity, strategy->link_flags);
        const char *relative = path_join("pools", fingerprint(identity));
        folder = text_starts_with(strategy->path, scratch_folder())
                     ? path_join(scratch_folder(), relative)
                     : home_cache(relative);
        stem = "pool";
    } else if (!home_is_checkout()) {
        folder = path_join(folder, fingerprint(TEXTS(home_library(""))));
    }
    const char *variant = program->variant ? text_format(".%s", program->variant) : "";
    const char *layout = program->layout > 0 ? text_format(".layout%u", program->layout) : "";
    return text_format("%s/%s/%s%s%s", folder, path_stem(program->source), stem, variant, layout);
}

// Unlike a list of the files that were read last time, the preprocessed text changes when a new
// header hides an old one.
static Source source_of(const Program *usual) {
    Source source = {.path = path_of(usual), .libraries = home_library("")};
    if (has_users_header(usual->strategy)) {
        TextList command = LIST_CONCAT(compile_command(usual, CLASHES_FENCE), TEXTS("-E", "-dD"));
        Launch launch = {.arguments = command, .timeout = COMPILE_TIMEOUT_SECONDS};
        source.preprocessed = process_run(&launch).output;
    }
    return source;
}

static const char *recipe_of(const Program *program, const char *preprocessed) {
    const StrategyInfo *strategy = program->strategy;
    TextList recipe = LIST_CONCAT(TEXTS(POOLBENCH_VERSION, compiler_version(), preprocessed),
                                  usual_command(program));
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

static const char *output_of_binutil(TextList arguments) {
    tool_require(arguments.items[0], "binutils");
    Outcome outcome = process_run(&(Launch){.arguments = arguments});
    if (!outcome.ok) {
        die(STATUS_CANNOT_TELL, "%s %s", arguments.items[0], outcome_describe(&outcome));
    }
    return buffer_text(&outcome.output);
}

// Writes the source's fence, and the libraries that go with it.
static void settle_clashes(Source *source, const Program *program) {
    TextList archives = LIST_FILTER(library, program->libraries, **library != '-');
    TextList symbols = {0};
    FOR_EACH (archive, archives) {
        const char *listing =
            output_of_binutil(TEXTS("nm", "--extern-only", "--defined-only",
                                    "--format=just-symbols", home_library(*archive)));
        LIST_APPEND(symbols, text_split(listing, "\n"));
    }
    Clashes clashes = clashes_find(buffer_text(&source->preprocessed), symbols);
    const char *folder = scratch_path("names");
    folder_make(folder);
    source->fence = path_join(folder, "names.h");
    file_write_text(source->fence, clashes.header);
    if (clashes.renames.count == 0) {
        return;
    }
    source->libraries = folder;
    FOR_EACH (archive, archives) {
        TextList command = TEXTS("objcopy", home_library(*archive), path_join(folder, *archive));
        FOR_EACH (rename, clashes.renames) {
            LIST_APPEND(command, TEXTS("--redefine-sym", *rename));
        }
        output_of_binutil(command);
    }
}

static Launch launch_of(const Job *job) {
    folder_make(job->draft);
    Launch launch = {.arguments = full_command(job->program, job->fence, job->libraries),
                     .environment = TEXTS(text_format("TMPDIR=%s", job->draft)),
                     .timeout = COMPILE_TIMEOUT_SECONDS};
    LIST_APPEND(launch.arguments,
                TEXTS("-MD", "-MT", "program", "-MF", path_join(job->draft, "includes"), "-o",
                      path_join(job->draft, "program")));
    return launch;
}

static void install(const Job *job, uint64_t started_ns) {
    MemoryMark mark = memory_mark();
    TextList files = dependencies_of_command(usual_command(job->program));
    TextList includes = dependencies_read(path_join(job->draft, "includes"));
    LIST_APPEND(files, LIST_FILTER(file, includes, !text_equal(*file, job->fence)));
    stamp_install(path_join(job->draft, "program"), job->program->path, job->recipe, files,
                  started_ns);
    memory_free_since(mark);
}

static void note_problem(Program *program, const Outcome *outcome) {
    program->output = outcome_last_lines(outcome);
    program->problem = compiler_first_error(outcome);
    if (strstr(program->problem, "No space left")) {
        die(STATUS_CANNOT_TELL, "%s; free some disk space, or set TMPDIR to another folder",
            program->problem);
    }
}

// One for each program that is out of date, however often it is listed.
static Jobs jobs_for(Program *programs, size_t count) {
    Jobs jobs = {0};
    Source source = {0}; // kept while the list goes through the layouts of one program
    TextList seen = {0};
    for (Program *program = programs; program < programs + count; ++program) {
        program->path = path_of(program);
        program->problem = NULL;
        if (text_list_has(seen, program->path)) {
            continue;
        }
        LIST_PUSH(seen, program->path);
        Program usual = program_with_layout(*program, 0);
        if (!text_equal(source.path, path_of(&usual))) {
            memory_free(source.preprocessed.chars);
            source = source_of(&usual);
        }
        const char *recipe = recipe_of(program, buffer_text(&source.preprocessed));
        if (stamp_is_current(program->path, recipe)) {
            continue;
        }
        if (has_users_header(program->strategy) && !source.fence) {
            settle_clashes(&source, program);
        }
        LIST_PUSH(jobs, (Job){.program = program,
                              .fence = source.fence,
                              .libraries = source.libraries,
                              .recipe = recipe,
                              .draft = scratch_path("build")});
    }
    memory_free(source.preprocessed.chars);
    return jobs;
}

bool programs_build(Program *programs, size_t count) {
    uint64_t started_ns = clock_read_ns(CLOCK_REALTIME);
    Jobs jobs = jobs_for(programs, count);
    if (jobs.count == 0) {
        return true;
    }
    Launch *launches = NEW(Launch, jobs.count);
    for (size_t i = 0; i < jobs.count; ++i) {
        launches[i] = launch_of(&jobs.items[i]);
    }
    Outcome *outcomes = NEW(Outcome, jobs.count);
    pin_to_one_core(false);
    progress_stage(text_format("compiling %s", show_counted((double)jobs.count, "program")),
                   TYPICAL_COMPILE_SECONDS * (double)jobs.count, 0);
    process_run_all(launches, jobs.count, outcomes, progress_update);
    bool built = true;
    FOR_EACH (job, jobs) {
        const Outcome *outcome = &outcomes[job - jobs.items];
        built = built && outcome->ok;
        if (outcome->ok) {
            install(job, started_ns);
        }
        for (size_t i = 0; !outcome->ok && i < count; ++i) {
            if (text_equal(programs[i].path, job->program->path)) {
                note_problem(&programs[i], outcome);
            }
        }
        tree_remove(job->draft);
    }
    return built;
}

TextList program_inputs(const Program *program) {
    return stamp_files(program->path);
}

static _Noreturn void die_of_problem(const Program *program) {
    const StrategyInfo *strategy = program->strategy;
    if (!has_users_header(strategy)) {
        die(STATUS_CANNOT_TELL, "cannot build %s with %s:\n  %s\nRun `make setup all`.",
            program->source, strategy->note.name, program->problem);
    }
    // What is missing makes errors in our files, which would only mislead.
    if (strategy->missing.count > 0 && strstr(program->problem, "contract/block_adapter.h")) {
        die(STATUS_BAD_INPUT, "%s does not compile as a pool: it lacks %s.\n%s", strategy->path,
            text_join_and(strategy->missing), CONTRACT);
    }
    die(STATUS_BAD_INPUT, "%s does not compile as a pool:\n  %s\n%s", strategy->path,
        program->problem, CONTRACT);
}

void programs_require(Program *programs, size_t count) {
    programs_build(programs, count);
    for (size_t i = 0; i < count; ++i) {
        if (programs[i].problem) {
            die_of_problem(&programs[i]);
        }
    }
}

const char *strategy_obstacle(const StrategyInfo *strategy) {
    const char *name = strategy->note.name;
    bool is_optional = !strategy->is_users && (strategy->package || strategy->note.cxx);
    if (!is_optional) {
        return NULL;
    }
    if (!strategy->preload && !tool_exists(compiler_command(strategy->note.cxx).items[0])) {
        return text_format("%s is absent, so it has no rows: install g++.", name);
    }
    if (!strategy_is_installed(strategy)) {
        return text_format("%s is absent, so it has no rows: install %s.", name,
                           strategy->package ? strategy->package : "it");
    }
    Program smoke = {
        .strategy = strategy, .source = "bench/programs/probe/smoke.c", .flags = TEXTS("-O0")};
    if (strategy->preload || programs_build(&smoke, 1)) {
        return NULL;
    }
    return text_format("%s does not compile here, so it has no rows: %s", name, smoke.problem);
}
