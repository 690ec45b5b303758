#include "measure/gate/benchmark.h"

#include <math.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/cleanup.h"
#include "base/names.h"
#include "base/progress.h"
#include "protocol/counting_clock.h"

// Processes differ more than moments within one do, so samples are short and rounds are many.
static const double SAMPLE_SECONDS = 0.006;
// Below the counting clock's leap, and beyond any real time that a batch takes.
static const double UNTIL_THE_LEAP_SECONDS = 100;
// The library sets a fixture up again for each batch.
enum { MAX_BATCHES = 12 };

static const char *results_file(SideId side) {
    return text_format("%s/benchmark-%d.json", scratch_folder(), side);
}

static Launch with_flags(Launch launch, TextList flags) {
    launch.arguments = LIST_CONCAT(launch.arguments, flags);
    return launch;
}

// With no unit, every version of the library takes it.
static Launch lasting(Launch launch, double seconds) {
    return with_flags(launch, TEXTS(text_format("--benchmark_min_time=%g", seconds)));
}

// These flags come after the user's, and outrank the library's variables.
static Launch for_results(Launch launch, SideId side) {
    launch.discard_output = launch.keep_end = true;
    return with_flags(launch, TEXTS(text_format("--benchmark_out=%s", results_file(side)),
                                    "--benchmark_out_format=json", "--benchmark_repetitions=1",
                                    "--benchmark_list_tests=false"));
}

static Launch with_counting_clock(Launch launch, unsigned first_leap, bool of_allocations) {
    launch = with_preloaded(launch, "libclock.so");
    launch = of_allocations ? with_preloaded(launch, "libcounter.so") : launch;
    LIST_PUSH(launch.environment, text_format(COUNTING_CLOCK_FIRST_LEAP "=%u", first_leap));
    return launch;
}

// In brackets, a special character is plain to both of the library's regular expression engines.
static const char *filter_for(const char *name) {
    Buffer filter = {0};
    for (const char *next = name; *next; ++next) {
        if (strchr("\\^", *next)) {
            buffer_printf(&filter, "\\%c", *next);
        } else if (strchr(".[{}()*+?$|", *next)) {
            buffer_printf(&filter, "[%c]", *next);
        } else {
            buffer_add_bytes(&filter, next, 1);
        }
    }
    return text_format("^%s$", buffer_text(&filter));
}

Launch benchmark_launch(const Trial *trial, SideId side, bool full_length) {
    Launch launch =
        with_flags(for_results(trial->sides[side].launch, side),
                   TEXTS(text_format("--benchmark_filter=%s", filter_for(trial->benchmark))));
    if (full_length) {
        return launch;
    }
    // Or a costly first call would be the whole sample. Old libraries would refuse the flag.
    launch.environment = LIST_CONCAT(launch.environment, TEXTS("BENCHMARK_MIN_WARMUP_TIME=1e-9"));
    return lasting(launch, SAMPLE_SECONDS);
}

// The clock is read twice in each batch, and each has ten times the iterations of the last.
unsigned benchmark_first_leap(const Trial *trial) {
    double powers = ceil(log10(SAMPLE_SECONDS * 1e9 / trial->iteration_ns));
    return 2 * (1 + (unsigned)fmin(fmax(powers, 1), 7));
}

Launch benchmark_counting_launch(const Trial *trial, SideId side, bool of_allocations) {
    Launch launch = benchmark_launch(trial, side, true);
    if (!trial->countable) {
        return lasting(launch, SAMPLE_SECONDS);
    }
    launch = lasting(launch, trial->by_real_clock ? SAMPLE_SECONDS : UNTIL_THE_LEAP_SECONDS);
    return with_counting_clock(launch, benchmark_first_leap(trial), of_allocations);
}

static ForeignResults take_results(SideId side) {
    ForeignResults results = {0};
    bool was_read = foreign_read(results_file(side), &results, &(Error){0});
    unlink(results_file(side));
    return was_read ? results : (ForeignResults){0};
}

const ForeignBenchmark *benchmark_result(const Trial *trial, SideId side) {
    ForeignResults results = take_results(side);
    __auto_type named =
        LIST_FILTER(result, results.benchmarks, text_equal(result->name, trial->benchmark));
    return trial->occurrence < named.count ? &named.items[trial->occurrence] : NULL;
}

static double counted_ns(const ForeignBenchmark *result) {
    return foreign_cpu(result) ? figure_value(foreign_cpu(result)) * result->iterations : NAN;
}

double benchmark_allocations(const ForeignBenchmark *result) {
    double ns = counted_ns(result);
    // After many leaps, rounding would pass for allocations.
    if (result->iterations == 0 ||
        ns > COUNTING_CLOCK_MAX_READINGS * (double)COUNTING_CLOCK_LEAP_NS) {
        return NAN;
    }
    double ticks = round(ns / COUNTING_CLOCK_ALLOCATION_NS);
    return fmod(ticks, (double)COUNTING_CLOCK_LEAP_NS / COUNTING_CLOCK_ALLOCATION_NS) /
           result->iterations;
}

static off_t size_of(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? status.st_size : 0;
}

// The library writes each result as it has it, so a program whose results grow has not hung.
static Outcome run_suite(Launch launch, SideId side) {
    launch.channel = true; // only to hear it close
    Process process = process_start(&launch);
    ChannelResult heard = CHANNEL_SILENT;
    for (off_t size = -1; heard == CHANNEL_SILENT && size_of(results_file(side)) > size;) {
        size = size_of(results_file(side));
        heard = channel_receive(&process, &(char){0}, 1, launch.timeout);
    }
    return process_finish(&process, heard == CHANNEL_SILENT ? 1e-3 : launch.timeout);
}

// One iteration of each benchmark. If that fails, what the program prints for a list is all there
// is to go by, and names that are no benchmarks are dropped when they give no result.
static ForeignResults survey(Gating *gating, Trial *whole, SideId id) {
    Side *side = &whole->sides[id];
    const char *filter = gating->gate->filter;
    Launch program = with_flags(
        side->launch, filter ? TEXTS(text_format("--benchmark_filter=%s", filter)) : (TextList){0});
    Launch once = lasting(for_results(program, id), 0);
    Watch watch = watch_start(gating, id);
    double started = seconds_now();
    Outcome outcome = run_suite(watched(&watch, with_counting_clock(once, 1, true)), id);
    if (!outcome.ok && !outcome.timed_out) {
        outcome = run_suite(once, id); // AddressSanitizer refuses a preloaded library
    }
    watch_finish(gating, &watch, side->launch.arguments);
    const char *refusal = strstr(buffer_text(&outcome.errors), "Could not compile benchmark re");
    if (refusal) {
        die(STATUS_BAD_INPUT, "--filter %s: %s", filter ? filter : "", refusal);
    }
    ForeignResults results = take_results(id);
    if (side_check(side, &outcome)) {
        side->launch.timeout += MAX_BATCHES * fmin(seconds_now() - started, side->launch.timeout);
    } else if (results.benchmarks.count == 0) {
        Launch list = with_flags(program, TEXTS("--benchmark_list_tests=true"));
        Outcome listed = process_run(&list);
        TextList names = text_split(listed.ok ? buffer_text(&listed.output) : NULL, "\n");
        FOR_EACH (name, names) {
            LIST_PUSH(results.benchmarks, (ForeignBenchmark){.name = *name});
        }
    }
    return results;
}

// A process that runs no benchmark gives up the processor this often, to start and to end.
static void find_usual_waits(Trial *whole) {
    Trial nothing = *whole;
    nothing.benchmark = "";
    Usage usages[SIDE_COUNT];
    duet_play((Launch[]){benchmark_launch(&nothing, SIDE_OLD, true),
                         benchmark_launch(&nothing, SIDE_NEW, true)},
              false, usages);
    for (SideId id = 0; id < SIDE_COUNT; ++id) {
        whole->sides[id].usual_waits = usages[id].waits;
        unlink(results_file(id));
    }
}

static Trials trials_of(const Trial *whole, const ForeignResults *results, NameIndex *labels) {
    Trials trials = {0};
    NameIndex names = {0};
    FOR_EACH (result, results->benchmarks) {
        Trial trial = *whole;
        trial.sides[SIDE_OLD].failure = trial.sides[SIDE_NEW].failure = NULL;
        trial.listed_only = !results->tool;
        trial.benchmark = result->name;
        trial.occurrence = name_count(&names, result->name) - 1;
        trial.sampler.label = trial.occurrence
                                  ? text_format("%s (%zu)", result->name, trial.occurrence + 1)
                                  : result->name;
        trial.selection = LIST_CONCAT(
            whole->selection,
            TEXTS(text_format("--filter %s", text_shell_quote(filter_for(result->name)))));
        trial.by_real_clock = result->wants_wall;
        trial.by_wall_time = result->wants_wall || result->threads > 1;
        trial.countable = counted_ns(result) > (double)COUNTING_CLOCK_LEAP_NS / 2;
        name_number(labels, trial.sampler.label);
        LIST_PUSH(trials, trial);
    }
    return trials;
}

Trials benchmarks_find(Gating *gating, Trial *whole) {
    ForeignResults results[] = {survey(gating, whole, SIDE_OLD), survey(gating, whole, SIDE_NEW)};
    if (!trial_has_failed(whole)) {
        find_usual_waits(whole);
    }
    NameIndex old_labels = {0};
    NameIndex new_labels = {0};
    Trials old = trials_of(whole, &results[SIDE_OLD], &old_labels);
    Trials new = trials_of(whole, &results[SIDE_NEW], &new_labels);
    FOR_EACH (trial, new) {
        size_t index = name_number(&old_labels, trial->sampler.label);
        trial->countable &= index < old.count && old.items[index].countable;
        if (index >= old.count && !whole->sides[SIDE_OLD].failure) {
            const ForeignBenchmark *result = &results[SIDE_NEW].benchmarks.items[trial - new.items];
            trial->sides[SIDE_NEW].failure = result->skipped ? NULL : result->failure;
            trial->sampler.play = NULL;
        }
    }
    FOR_EACH (trial, old) {
        if (name_number(&new_labels, trial->sampler.label) >= new.count &&
            !whole->sides[SIDE_NEW].failure) {
            LIST_PUSH(gating->found.gate_notes[NOTE_REMOVED], trial->sampler.label);
        }
    }
    return new;
}
