#include "measure/execute/micro.h"

#include <math.h>

#include "analysis/statistics.h"
#include "base/progress.h"
#include "measure/build/cores.h"
#include "measure/execute/shuffle.h"

// Processes differ more than moments within one do, so samples are short and rounds are many.
static const double SAMPLE_SECONDS = 0.006, QUICK_SAMPLE_SECONDS = 0.002;
// A cell is finished when its ratios are known to within this.
static const double TIGHT_ENOUGH = 0.01;
// Of its own allowance, a cell gets this much even if slower cells have used up the time.
static const double ASSURED_SHARE = 0.5;
// Memory is held in whole pages, which says nothing about fewer bytes of objects than this.
static const double MIN_BYTES_FOR_HELD = 256 * 1024;
enum { MIN_ROUNDS = 5, QUICK_MIN_ROUNDS = 4, MAX_ROUNDS = 100 };

// A cell's cases are followed by its control: the baseline, built with another layout.
typedef struct {
    MicroCell *cell;
    MicroCase control;
    const Program *programs; // of its cases and its control
    size_t rounds;
    double seconds, round_seconds; // of all its rounds, and of the latest
    double doubt;                  // how wide its intervals are
} CellJob;
typedef LIST_OF(CellJob) CellJobs;

typedef struct {
    Run *run;
    double start, seconds, timeout;
} Session;

static double sample_seconds(bool quick) {
    return quick ? QUICK_SAMPLE_SECONDS : SAMPLE_SECONDS;
}

static size_t min_rounds(bool quick) {
    return quick ? QUICK_MIN_ROUNDS : MIN_ROUNDS;
}

double micro_least_seconds(const MicroCell *cell, bool quick) {
    const double build_seconds = 0.2, start_seconds = 0.004;
    const double seconds_per_object = 60e-9, seconds_per_byte = 0.6e-9;
    double process = start_seconds + 1.25 * sample_seconds(quick) +
                     cell->live * (seconds_per_object + cell->size * seconds_per_byte);
    // A build is shared by the patterns, which are usually measured together.
    double build = cell->size == MICRO_USUAL_SIZE ? 0 : build_seconds / 4;
    return (build + process * (double)(min_rounds(quick) + 2)) * (double)(cell->cases.count + 1);
}

Program micro_program(const StrategyInfo *strategy, const MicroCell *cell, unsigned layout) {
    return program_with_layout(program_of_micro_size(strategy, (unsigned)cell->size), layout);
}

static Launch launch_for(const Program *program, const MicroCell *cell, const char *task) {
    Launch launch = {.arguments =
                         TEXTS(program->path, cell->pattern, text_format("%.0f", cell->live), task),
                     .environment = TEXTS("BENCHMARK_")};
    LIST_APPEND(launch.environment,
                strategy_environment(program->strategy, text_equal(task, "count")));
    return launch;
}

Launch micro_launch(const Program *program, const MicroCell *cell, double seconds) {
    Launch launch = launch_for(program, cell, text_format("%g", seconds));
    launch.fresh_copy = true;
    return launch;
}

static MicroCase *case_at(CellJob *job, size_t index) {
    return index < job->cell->cases.count ? &job->cell->cases.items[index] : &job->control;
}

static void fail(const Session *session, MicroCase *micro, const char *failure) {
    micro->failure = failure;
    session->run->complete = false;
}

// Returns what the program printed; or null, for a case that has failed, now or before.
static json_object *run_program(const Session *session, MicroCase *micro, Launch launch) {
    if (micro->failure) {
        return NULL;
    }
    launch.timeout = session->timeout;
    Outcome outcome = process_run(&launch);
    progress_update(fmin(1, (seconds_now() - session->start) / session->seconds));
    json_object *document = NULL;
    Error error = {0};
    if (!outcome.ok) {
        fail(session, micro, outcome_describe(&outcome));
    } else if (!json_parse("the micro program's output", &outcome.output, &document, &error)) {
        fail(session, micro, error.message);
    }
    return document;
}

// The library exits with 0 after an error, and an errored row keeps its times.
MicroSample micro_sample_of(json_object *document) {
    json_object *rows = json_member(document, "benchmarks", json_type_array);
    json_object *row = json_length(rows) == 1 ? json_object_array_get_idx(rows, 0) : NULL;
    MicroSample sample = {.wall_ns = json_number(row, "real_time"),
                          .cpu_ns = json_number(row, "cpu_time"),
                          .cut_short = text_equal(json_text(row, "label"), MICRO_CUT_SHORT)};
    if (json_text(row, "error_message") || json_text(row, "skip_message") ||
        !(sample.wall_ns > 0) || !text_equal(json_text(row, "time_unit"), "ns")) {
        sample.failure = "Google Benchmark did not report one valid time";
    }
    return sample;
}

static void add_sample(const Session *session, MicroSample sample, MicroCase *micro) {
    if (sample.failure) {
        fail(session, micro, sample.failure);
        return;
    }
    micro->cut_short = sample.cut_short;
    if (micro->cut_short) {
        micro->pair_ns.count = 0; // a rough figure is not mixed with whole steps
    }
    LIST_PUSH(micro->pair_ns, sample.wall_ns);
}

static double ask(const Session *session, CellJob *job, size_t index, const char *task,
                  const char *key) {
    json_object *document = run_program(session, case_at(job, index),
                                        launch_for(&job->programs[index], job->cell, task));
    double value = json_number(document, key);
    json_object_put(document);
    return value;
}

static void measure_memory(const Session *session, CellJob *job) {
    double live_bytes = job->cell->live * job->cell->size;
    for (size_t i = 0; i < job->cell->cases.count; ++i) {
        case_at(job, i)->peak_bytes = ask(session, job, i, "count", "peak_bytes");
        if (live_bytes >= MIN_BYTES_FOR_HELD) {
            // The first objects may fit in pages that the allocator had already.
            double grown = ask(session, job, i, "held", "held_bytes");
            case_at(job, i)->held_bytes = grown < live_bytes ? live_bytes : grown;
        }
    }
}

// The root mean square of the half-widths of the ratios to the baseline, as logarithms.
static double doubt_of(const MicroCell *cell) {
    Samples squares = {0};
    FOR_EACH (micro, cell->cases) {
        Interval ratio =
            micro == cell->cases.items
                ? trimmed_geomean(micro->pair_ns, PLAIN_ALPHA)
                : paired_ratio(micro->pair_ns, cell->cases.items->pair_ns, PLAIN_ALPHA);
        if (!micro->failure && !micro->cut_short && ratio.low > 0) {
            LIST_PUSH(squares, pow(log(ratio.high / ratio.low) / 2, 2));
        }
    }
    double doubt = squares.count > 0 ? sqrt(mean(squares)) : 0;
    memory_free(squares.items);
    return doubt;
}

static void play_round(const Session *session, CellJob *job) {
    double start = seconds_now();
    size_t count = job->cell->cases.count + 1;
    double seconds = sample_seconds(session->run->quick);
    uint32_t *order = shuffled_order(count);
    pin_to_one_core(!micro_is_threaded(job->cell->pattern));
    for (size_t i = 0; i < count; ++i) {
        MicroCase *micro = case_at(job, order[i]);
        Launch launch = micro_launch(&job->programs[order[i]], job->cell, seconds);
        json_object *document = micro->cut_short ? NULL : run_program(session, micro, launch);
        if (document) {
            add_sample(session, micro_sample_of(document), micro);
            // Only newer libraries name themselves.
            session->run->build.benchmark =
                json_text(json_member(document, "context", json_type_object), "library_version");
            json_object_put(document);
        }
    }
    memory_free(order);
    job->cell->control_ns = job->control.pair_ns;
    ++job->rounds;
    job->round_seconds = seconds_now() - start;
    job->seconds += job->round_seconds;
    job->doubt = doubt_of(job->cell);
}

// Where one more round buys the most for its time; null when none is needed or fits.
static CellJob *neediest(const Session *session, CellJobs jobs) {
    double left = session->start + session->seconds - seconds_now();
    double assured = ASSURED_SHARE * session->seconds / (double)jobs.count;
    CellJob *best = NULL;
    double best_gain = 0;
    FOR_EACH (job, jobs) {
        double gain = job->doubt / (double)job->rounds / job->round_seconds;
        bool fits = job->round_seconds < fmax(left, assured - job->seconds);
        if (job->doubt > TIGHT_ENOUGH && job->rounds < MAX_ROUNDS && fits && gain > best_gain) {
            best = job;
            best_gain = gain;
        }
    }
    return best;
}

Programs micro_build(const Run *run, StrategyList strategies) {
    Programs programs = {0};
    FOR_EACH (cell, run->micro) {
        FOR_EACH (micro, cell->cases) {
            // A case that has failed already keeps its place, but its pool is not built.
            const char *name = micro->failure ? BASELINE : micro->strategy;
            LIST_PUSH(programs, micro_program(strategy_find(strategies, name), cell, 0));
        }
        LIST_PUSH(programs,
                  micro_program(strategy_find(strategies, BASELINE), cell, CONTROL_LAYOUT));
    }
    programs_require(programs.items, programs.count);
    return programs;
}

void micro_measure(Run *run, Programs programs, double seconds, double timeout) {
    Session session = {.run = run, .start = seconds_now(), .seconds = seconds, .timeout = timeout};
    CellJobs jobs = {0};
    const Program *next = programs.items;
    FOR_EACH (cell, run->micro) {
        LIST_PUSH(jobs,
                  (CellJob){.cell = cell, .control = micro_case_new(BASELINE), .programs = next});
        next += cell->cases.count + 1;
        measure_memory(&session, LIST_LAST(jobs));
    }
    for (size_t round = 0; round < min_rounds(run->quick); ++round) {
        FOR_EACH (job, jobs) {
            play_round(&session, job);
        }
    }
    for (CellJob *job = neediest(&session, jobs); job; job = neediest(&session, jobs)) {
        play_round(&session, job);
    }
}
