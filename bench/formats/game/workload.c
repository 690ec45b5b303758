#include "formats/game/workload.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "base/units.h"
#include "engine/setup.h"
#include "formats/file_format.h"
#include "formats/ini.h"
#include "formats/input.h"

#define MAX_LIVE_BYTES (512.0 * MIB)
#define MAX_SPAWNS 1e8
#define MAX_UPDATES 1e10
enum { DEFAULT_SECONDS = 10, DEFAULT_LIFETIME = 1 };

const char *const POOLING_NAMES[] = {"default", "none", "split", "together"};

typedef struct {
    double min, max;
    bool whole;
} Range;

static const Range FPS = {.min = 1, .max = 1000, .whole = true};
static const Range SECONDS = {.min = 0.001, .max = 86400};
static const Range SLOWDOWN = {.min = 0.01, .max = 1000};
static const Range SIZE = {.min = 1, .max = 16 * MIB, .whole = true};
static const Range ALIGN = {.min = 1, .max = 4096, .whole = true};
static const Range RATE = {.max = 1e8};
static const Range BURST = {.max = 1e7, .whole = true};
static const Range BUFFERS = {.max = WORKLOAD_MAX_BUFFERS, .whole = true};
static const double MAX_COST_NS = 10e9;

// Where a value stands, for messages.
typedef struct {
    const char *path;
    const IniEntry *entry;
    Error *error;
} Place;

static bool refuse(Place place, const char *cause) {
    return FAIL(place.error, "%s:%d: %s = %s: %s", place.path, place.entry->line, place.entry->key,
                place.entry->value, cause);
}

static bool read_number(Place place, const char *text, Range range, double *number) {
    if (strchr(text, ',')) {
        return refuse(place, "a comma may mark decimals or thousands; write 0.5 or 1500");
    }
    if (!text_to_number(text, number)) {
        return refuse(place, "expected a plain number, with no unit and no quotes");
    }
    if (*number < 0) {
        return refuse(place, "it can't be negative");
    }
    if (*number < range.min || *number > range.max) {
        return refuse(place, text_format("it must be from %g to the limit of %s", range.min,
                                         show_count(range.max)));
    }
    return !range.whole || *number == floor(*number) || refuse(place, "it must be a whole number");
}

static bool read_whole(Place place, const char *text, Range range, uint32_t *whole) {
    double number = 0;
    bool read = read_number(place, text, range, &number);
    *whole = read ? (uint32_t)number : 0;
    return read;
}

static bool read_align(Place place, const char *text, uint32_t *align) {
    return read_whole(place, text, ALIGN, align) &&
           ((*align & (*align - 1)) == 0 || refuse(place, "an alignment is a power of two"));
}

static bool read_lifetime(Place place, const char *text, WorkloadKind *kind) {
    const char *dots = strstr(text, "..");
    if (dots ? dots[2] == '.' : *text && strchr(text + 1, '-') && !strpbrk(text, "eE")) {
        return refuse(place, "write a range with two dots, as in 0.5..2");
    }
    const char *shortest = dots ? text_trim(text_copy(text, (size_t)(dots - text))) : text;
    return read_number(place, shortest, SECONDS, &kind->shortest_life) &&
           read_number(place, dots ? text_trim(dots + 2) : text, SECONDS, &kind->longest_life) &&
           (kind->shortest_life <= kind->longest_life ||
            refuse(place, "the shorter time comes first"));
}

static bool read_component(Place place, const char *text, WorkloadComponent *component) {
    TextList parts = text_split(text, ":");
    if (parts.count < 2 || parts.count > 3) {
        return refuse(place, text_format("'%s' is not name:size or name:size:align", text));
    }
    if (strlen(parts.items[0]) >= sizeof component->name) {
        return refuse(place, text_format("a name is longer than the limit of %zu bytes",
                                         sizeof component->name - 1));
    }
    memcpy(component->name, parts.items[0], strlen(parts.items[0]));
    if (!read_whole(place, parts.items[1], SIZE, &component->size)) {
        return false;
    }
    component->align = natural_alignment(component->size);
    return parts.count == 2 || read_align(place, parts.items[2], &component->align);
}

static bool read_components(Place place, const char *text, WorkloadKind *kind) {
    TextList components = text_split(text, ",");
    if (components.count > WORKLOAD_MAX_COMPONENTS) {
        return refuse(place,
                      text_format("more than the limit of %d components", WORKLOAD_MAX_COMPONENTS));
    }
    FOR_EACH (component, components) {
        if (!read_component(place, *component, &kind->components[kind->component_count++])) {
            return false;
        }
    }
    return true;
}

static bool read_pooling(Place place, const char *text, WorkloadKind *kind) {
    for (uint32_t pooling = 0; pooling < COUNT_OF(POOLING_NAMES); ++pooling) {
        if (strcasecmp(text, POOLING_NAMES[pooling]) == 0) {
            kind->pooling = pooling;
            return true;
        }
    }
    return refuse(place, text_suggest(text, TEXTS("none", "split", "together")));
}

static bool read_cost(Place place, double *cost_ns) {
    Error cause = {0};
    if (!time_parse(place.entry->value, NAN, cost_ns, &cause)) {
        return refuse(place, cause.message);
    }
    return *cost_ns <= MAX_COST_NS ||
           refuse(place, text_format("it is above the limit of %s", show_time(MAX_COST_NS)));
}

static bool read_buffers(Place place, const char *text, WorkloadKind *kind) {
    TextList factors = text_split(text_replace(text, "×", "x"), "xX*");
    if (factors.count != 2) {
        return refuse(place, "expected a count and a size, as in 4 x 1KiB");
    }
    double bytes = 0;
    Error cause = {0};
    if (!bytes_parse(factors.items[1], 1, &bytes, &cause)) {
        return refuse(place, cause.message);
    }
    return read_whole(place, factors.items[0], BUFFERS, &kind->buffer_count) &&
           read_whole(place, text_format("%.0f", bytes), SIZE, &kind->buffer_size);
}

static bool read_kind_entry(Place place, WorkloadKind *kind, KindNote *note) {
    const char *key = place.entry->key;
    const char *value = place.entry->value;
    if (text_equal(key, "size")) {
        return read_whole(place, value, SIZE, &kind->size);
    }
    if (text_equal(key, "align")) {
        return read_align(place, value, &kind->align);
    }
    if (text_equal(key, "rate")) {
        return read_number(place, value, RATE, &kind->rate);
    }
    if (text_equal(key, "lifetime")) {
        return read_lifetime(place, value, kind);
    }
    if (text_equal(key, "burst")) {
        return read_number(place, value, BURST, &kind->burst);
    }
    if (text_equal(key, "burst_every")) {
        return read_number(place, value, SECONDS, &kind->burst_every);
    }
    if (text_equal(key, "create_cost")) {
        return read_cost(place, &note->create_cost_ns);
    }
    if (text_equal(key, "destroy_cost")) {
        return read_cost(place, &note->destroy_cost_ns);
    }
    if (text_equal(key, "reuse_cost")) {
        return read_cost(place, &note->reuse_cost_ns);
    }
    if (text_equal(key, "buffers")) {
        return read_buffers(place, value, kind);
    }
    return text_equal(key, "components") ? read_components(place, value, kind)
                                         : read_pooling(place, value, kind);
}

static bool check_keys(const char *path, const IniSection *section, TextList keys, Error *error) {
    FOR_EACH (entry, section->entries) {
        if (!text_list_has(keys, entry->key)) {
            return FAIL(error, "%s:%d: unknown key '%s' in [%s]; %s", path, entry->line, entry->key,
                        section->name, text_suggest(entry->key, keys));
        }
        for (const IniEntry *earlier = section->entries.items; earlier < entry; ++earlier) {
            if (text_equal(earlier->key, entry->key)) {
                return FAIL(error, "%s:%d: duplicate key '%s'; the first is on line %d", path,
                            entry->line, entry->key, earlier->line);
            }
        }
    }
    return true;
}

static const char *kind_problem(const char *name, const WorkloadKind *kind) {
    if (strlen(name) >= sizeof kind->name) {
        return text_format("has a name longer than the limit of %zu bytes", sizeof kind->name - 1);
    }
    for (; *name; ++name) {
        if (iscntrl((unsigned char)*name)) {
            return "has a control character in its name";
        }
    }
    if (kind->size == 0) {
        return "needs a size, in bytes";
    }
    return kind->burst_every > 0 && kind->burst == 0 ? "has burst_every but no burst" : NULL;
}

static bool read_kind(const char *path, const IniSection *section, Workload *workload,
                      Error *error) {
    TextList keys = TEXTS("size", "align", "rate", "lifetime", "burst", "burst_every", "components",
                          "pool", "buffers", "create_cost", "destroy_cost", "reuse_cost");
    if (!check_keys(path, section, keys, error)) {
        return false;
    }
    if (workload->kinds.count == GAME_MAX_KINDS) {
        return FAIL(error, "%s:%d: more than the limit of %d kinds", path, section->line,
                    GAME_MAX_KINDS);
    }
    WorkloadKind kind = {0};
    KindNote note = {0};
    FOR_EACH (entry, section->entries) {
        if (!read_kind_entry((Place){.path = path, .entry = entry, .error = error}, &kind, &note)) {
            return false;
        }
    }
    const char *problem = kind_problem(section->name, &kind);
    if (problem) {
        return FAIL(error, "%s:%d: [%s] %s", path, section->line, section->name, problem);
    }
    memcpy(kind.name, section->name, strlen(section->name));
    kind.align = kind.align ? kind.align : natural_alignment(kind.size);
    if (kind.longest_life == 0) {
        kind.shortest_life = kind.longest_life = DEFAULT_LIFETIME;
        LIST_PUSH(workload->notes, text_format("[%s] gives no lifetime, so %d s was assumed.",
                                               section->name, DEFAULT_LIFETIME));
    }
    note.buffers = kind.buffer_count;
    note.buffer_bytes = kind.buffer_size;
    LIST_PUSH(workload->kinds, kind);
    LIST_PUSH(workload->kind_notes, note);
    return true;
}

static bool read_settings(const char *path, const IniSection *section, Workload *workload,
                          Error *error) {
    if (!check_keys(path, section, TEXTS("fps", "seconds", "slowdown"), error)) {
        return false;
    }
    FOR_EACH (entry, section->entries) {
        Place place = {.path = path, .entry = entry, .error = error};
        bool read = false;
        if (text_equal(entry->key, "fps")) {
            read = read_whole(place, entry->value, FPS, &workload->fps);
        } else if (text_equal(entry->key, "seconds")) {
            read = read_number(place, entry->value, SECONDS, &workload->seconds);
        } else {
            read = read_number(place, entry->value, SLOWDOWN, &workload->slowdown);
        }
        if (!read) {
            return false;
        }
    }
    return true;
}

static bool is_settings(const IniSection *section) {
    return strcasecmp(section->name, "workload") == 0;
}

static const char *limit_passed(double bytes, double spawns, double updates) {
    if (bytes > MAX_LIVE_BYTES) {
        return text_format("could hold %s at once, above the limit of %s", show_bytes(bytes),
                           show_bytes(MAX_LIVE_BYTES));
    }
    if (spawns > MAX_SPAWNS) {
        return text_format("spawns %s objects, above the limit of %s", show_count(spawns),
                           show_count(MAX_SPAWNS));
    }
    return updates <= MAX_UPDATES ? NULL
                                  : text_format("makes %s updates, above the limit of %s",
                                                show_count(updates), show_count(MAX_UPDATES));
}

static bool check_limits(const char *path, IniFile file, const Workload *workload, Error *error) {
    double bytes = 0;
    double spawns = 0;
    double updates = 0;
    const WorkloadKind *kind = workload->kinds.items;
    for (const IniSection *section = file.items;
         kind < workload->kinds.items + workload->kinds.count; ++section) {
        if (is_settings(section)) {
            continue;
        }
        bytes +=
            workload_most_live(kind, workload->fps, workload->frames) * workload_object_bytes(kind);
        spawns += workload_spawns_in(kind, workload->fps, workload->frames);
        updates += workload_updates_in(kind++, workload->fps, workload->frames);
        const char *passed = limit_passed(bytes, spawns, updates);
        if (passed) {
            return FAIL(error,
                        "%s:%d: with [%s] the workload %s; lower its rate, burst, lifetime or size",
                        path, section->line, section->name, passed);
        }
    }
    return spawns > 0 || FAIL(error, "%s: nothing is spawned; give a kind a rate or a burst", path);
}

// The peak of a game that never ends: the mean just after a burst, and for lifetimes that vary,
// three standard deviations more.
static double steady_peak(const WorkloadKind *kind) {
    double spread = kind->longest_life - kind->shortest_life;
    double alive = kind->rate * (kind->shortest_life + spread / 2) + kind->burst;
    double variance = kind->rate * spread / 6;
    if (kind->burst_every > 0) {
        // Earlier bursts: those younger than the shortest life are whole, and older ones thin out.
        double whole = ceil(kind->shortest_life / kind->burst_every - 1e-9) - 1;
        double fading = ceil(kind->longest_life / kind->burst_every - 1e-9) - 1 - whole;
        double mean_age = (whole + (fading + 1) / 2) * kind->burst_every;
        double surviving = fading > 0 ? (kind->longest_life - mean_age) / spread : 0;
        alive += kind->burst * (whole + fading * surviving);
        variance += kind->burst * fading * surviving * (1 - surviving);
    }
    return ceil(alive + 3 * sqrt(variance) - 1e-6);
}

// The rate alone fills the level after one life; bursts need one more of theirs after that.
static void note_steady_peaks(Workload *workload) {
    FOR_EACH (kind, workload->kinds) {
        bool goes_on = kind->rate > 0 || kind->burst_every > 0;
        if (goes_on && workload->seconds < kind->longest_life + kind->burst_every) {
            double peak = steady_peak(kind);
            workload->kind_notes.items[kind - workload->kinds.items].full_peak = peak;
            LIST_PUSH(workload->notes,
                      text_format("The game ends before [%s] reaches its steady state of %s alive. "
                                  "That is the count to pre-warm; to measure it, raise `seconds`.",
                                  kind->name, show_count(peak)));
        }
    }
}

bool workload_read(const char *path, uint32_t fps, Workload *workload, Error *error) {
    *workload = (Workload){.fps = DEFAULT_FPS, .seconds = DEFAULT_SECONDS};
    IniFile file;
    if (!file_format_expect(path, FORMAT_WORKLOAD, error) || !ini_read(path, &file, error)) {
        return false;
    }
    int settings_line = 1;
    FOR_EACH (section, file) {
        settings_line = is_settings(section) ? section->line : settings_line;
        if (!(is_settings(section) ? read_settings : read_kind)(path, section, workload, error)) {
            return false;
        }
    }
    if (workload->kinds.count == 0) {
        return FAIL(error, "%s: no kinds of object; add a section such as [bullet]", path);
    }
    workload->fps = fps ? fps : workload->fps;
    double frames = workload_frames_of(workload->seconds, workload->fps);
    if (frames > GAME_MAX_FRAMES) {
        return FAIL(error, "%s:%d: %g seconds at %u fps is more than the limit of %s frames", path,
                    settings_line, workload->seconds, workload->fps, show_count(GAME_MAX_FRAMES));
    }
    workload->frames = (uint32_t)frames;
    note_steady_peaks(workload);
    return check_limits(path, file, workload, error);
}

bool workload_input_read(const char *path, uint32_t fps, ScenarioInput *input, Error *error) {
    Workload workload;
    if (!workload_read(path, fps, &workload, error)) {
        return false;
    }
    *input = (ScenarioInput){
        .bytes = {(char *)workload.kinds.items, workload.kinds.count * sizeof(WorkloadKind)},
        .frames = workload.frames,
        .fps = workload.fps,
        .notes = workload.notes,
        .kinds = {workload.kind_notes.items, workload.kind_notes.count},
        .slowdown = workload.slowdown};
    LIST_PUSH(input->notes, "Each object is copied from a template when it spawns, and every frame "
                            "reads and writes the start of its body and of each component.");
    return true;
}
