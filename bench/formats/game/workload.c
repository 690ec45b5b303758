#include "formats/game/workload.h"

#include <glib.h>
#include <string.h>
#include <strings.h>

#include "analysis/worth.h"
#include "base/units.h"
#include "engine/setup.h"
#include "formats/file_format.h"
#include "formats/ini.h"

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

// The value that is being read.
typedef struct {
    Parser *parser;
    const IniEntry *entry;
} Place;

static void refuse(Place place, const char *cause) {
    place.parser->line = place.entry->line;
    parser_refuse(place.parser, "%s = %s: %s", place.entry->key, place.entry->value, cause);
}

static double read_number(Place place, const char *text, Range range) {
    double number = 0;
    if (strchr(text, ',')) {
        refuse(place, "a comma may mark decimals or thousands; write 0.5 or 1500");
    } else if (!text_to_number(text, &number)) {
        refuse(place, "expected a plain number, with no unit and no quotes");
    } else if (number < 0) {
        refuse(place, "it can't be negative");
    } else if (number < range.min || number > range.max) {
        refuse(place, text_format("it must be from %g to the limit of %s", range.min,
                                  show_count(range.max)));
    } else if (range.whole && number != floor(number)) {
        refuse(place, "it must be a whole number");
    }
    return parser_ok(place.parser) ? number : range.min;
}

// The most that a type of this size can need: the largest power of two that divides it, up to 16.
static uint32_t natural_alignment(uint32_t size) {
    uint32_t bits = size | 16;
    return bits & ~(bits - 1);
}

static uint32_t read_align(Place place, const char *text) {
    uint32_t align = (uint32_t)read_number(place, text, ALIGN);
    if (align & (align - 1)) {
        refuse(place, "an alignment is a power of two");
    }
    return align;
}

static void read_lifetime(Place place, const char *text, WorkloadKind *kind) {
    const char *dots = strstr(text, "..");
    if (dots ? dots[2] == '.' : *text && strchr(text + 1, '-') && !strpbrk(text, "eE")) {
        refuse(place, "write a range with two dots, as in 0.5..2");
    }
    const char *shortest = dots ? text_trim(text_copy(text, (size_t)(dots - text))) : text;
    kind->shortest_life = read_number(place, shortest, SECONDS);
    kind->longest_life = read_number(place, dots ? text_trim(dots + 2) : text, SECONDS);
    if (kind->shortest_life > kind->longest_life) {
        refuse(place, "the shorter time comes first");
    }
}

static void read_component(Place place, const char *text, WorkloadComponent *component) {
    TextList parts = text_split(text, ":");
    if (parts.count < 2 || parts.count > 3) {
        refuse(place, text_format("'%s' is not name:size or name:size:align", text));
        return;
    }
    size_t room = sizeof component->name;
    if (g_strlcpy(component->name, parts.items[0], room) >= room) {
        refuse(place, text_format("a name is longer than the limit of %zu bytes", room - 1));
    }
    component->size = (uint32_t)read_number(place, parts.items[1], SIZE);
    component->align =
        parts.count == 3 ? read_align(place, parts.items[2]) : natural_alignment(component->size);
}

static void read_components(Place place, const char *text, WorkloadKind *kind) {
    TextList components = text_split(text, ",");
    if (components.count > WORKLOAD_MAX_COMPONENTS) {
        refuse(place, text_format("more than the limit of %d components", WORKLOAD_MAX_COMPONENTS));
        return;
    }
    FOR_EACH (component, components) {
        read_component(place, *component, &kind->components[kind->component_count++]);
    }
}

static uint32_t read_pooling(Place place, const char *text) {
    for (uint32_t pooling = 0; pooling < COUNT_OF(POOLING_NAMES); ++pooling) {
        if (strcasecmp(text, POOLING_NAMES[pooling]) == 0) {
            return pooling;
        }
    }
    refuse(place, text_suggest(text, TEXTS("none", "split", "together")));
    return 0;
}

bool cost_parse(const char *text, double *cost_ns, Error *error) {
    return time_parse(text, NAN, cost_ns, error) &&
           (*cost_ns <= MAX_COST_NS ||
            FAIL(error, "it is above the limit of %s", show_time(MAX_COST_NS)));
}

static double read_cost(Place place, const char *text) {
    double cost_ns = 0;
    Error cause = {0};
    if (!cost_parse(text, &cost_ns, &cause)) {
        refuse(place, cause.message);
    }
    return cost_ns;
}

static void read_buffers(Place place, const char *text, WorkloadKind *kind) {
    TextList factors = text_split(text_replace(text, "×", "x"), "xX*");
    double bytes = 0;
    Error cause = {0};
    if (factors.count != 2) {
        refuse(place, "expected a count and a size, as in 4 x 1KiB");
    } else if (!bytes_parse(factors.items[1], 1, &bytes, &cause)) {
        refuse(place, cause.message);
    } else {
        kind->buffer_count = (uint32_t)read_number(place, factors.items[0], BUFFERS);
        kind->buffer_size = (uint32_t)read_number(place, text_format("%.0f", bytes), SIZE);
    }
}

static void read_kind_entry(Place place, WorkloadKind *kind, KindNote *note) {
    const char *key = place.entry->key;
    const char *value = place.entry->value;
    if (text_equal(key, "size")) {
        kind->size = (uint32_t)read_number(place, value, SIZE);
    } else if (text_equal(key, "align")) {
        kind->align = read_align(place, value);
    } else if (text_equal(key, "rate")) {
        kind->rate = read_number(place, value, RATE);
    } else if (text_equal(key, "lifetime")) {
        read_lifetime(place, value, kind);
    } else if (text_equal(key, "burst")) {
        kind->burst = read_number(place, value, BURST);
    } else if (text_equal(key, "burst_every")) {
        kind->burst_every = read_number(place, value, SECONDS);
    } else if (text_equal(key, "create_cost")) {
        note->costs.create_ns = read_cost(place, value);
    } else if (text_equal(key, "destroy_cost")) {
        note->costs.destroy_ns = read_cost(place, value);
    } else if (text_equal(key, "reuse_cost")) {
        note->costs.reuse_ns = read_cost(place, value);
    } else if (text_equal(key, "buffers")) {
        read_buffers(place, value, kind);
    } else if (text_equal(key, "components")) {
        read_components(place, value, kind);
    } else {
        kind->pooling = read_pooling(place, value);
    }
}

static bool check_keys(Parser *parser, const IniSection *section, TextList keys) {
    for (size_t i = 0; i < section->entries.count && parser_ok(parser); ++i) {
        const IniEntry *entry = &section->entries.items[i];
        parser->line = entry->line;
        const IniEntry *first =
            LIST_FIND(each, section->entries, text_equal(each->key, entry->key));
        if (!text_list_has(keys, entry->key)) {
            parser_refuse(parser, "unknown key '%s' in [%s]; %s", entry->key, section->name,
                          text_suggest(entry->key, keys));
        } else if (first && first != entry) {
            parser_refuse(parser, "duplicate key '%s'; the first is on line %zu", entry->key,
                          first->line);
        }
    }
    return parser_ok(parser);
}

static void check_kind(Parser *parser, const char *name, const WorkloadKind *kind) {
    if (strlen(name) >= sizeof kind->name) {
        parser_refuse(parser, "[%s] has a name longer than the limit of %zu bytes", name,
                      sizeof kind->name - 1);
    } else if (text_matches(name, "[\\x01-\\x1f\\x7f]")) {
        parser_refuse(parser, "[%s] has a control character in its name", name);
    } else if (kind->size == 0) {
        parser_refuse(parser, "[%s] needs a size, in bytes", name);
    } else if (kind->burst_every > 0 && kind->burst == 0) {
        parser_refuse(parser, "[%s] has burst_every but no burst", name);
    }
}

static void read_kind(Parser *parser, const IniSection *section, Workload *workload) {
    TextList keys = TEXTS("size", "align", "rate", "lifetime", "burst", "burst_every", "components",
                          "pool", "buffers", "create_cost", "destroy_cost", "reuse_cost");
    if (!check_keys(parser, section, keys)) {
        return;
    }
    WorkloadKind kind = {0};
    KindNote note = {0};
    FOR_EACH (entry, section->entries) {
        read_kind_entry((Place){.parser = parser, .entry = entry}, &kind, &note);
    }
    parser->line = section->line;
    if (workload->kinds.count == GAME_MAX_KINDS) {
        parser_refuse(parser, "more than the limit of %d kinds", GAME_MAX_KINDS);
    }
    check_kind(parser, section->name, &kind);
    g_strlcpy(kind.name, section->name, sizeof kind.name);
    kind.align = kind.align ? kind.align : natural_alignment(kind.size);
    if (kind.longest_life == 0) {
        kind.shortest_life = kind.longest_life = DEFAULT_LIFETIME;
        LIST_PUSH(workload->notes, text_format("[%s] gives no lifetime, so %d s was assumed.",
                                               section->name, DEFAULT_LIFETIME));
    }
    note.costs.given = note.costs.create_ns + note.costs.destroy_ns + note.costs.reuse_ns > 0;
    // Bursts that never repeat all fall in the first frame, once in a level.
    note.burst_interval_ns = kind.burst_every > 0 ? kind.burst_every * 1e9
                                                  : (kind.burst > 0) * WORTHWHILE_HITCH_INTERVAL_NS;
    note.buffers = kind.buffer_count;
    note.buffer_bytes = kind.buffer_size;
    LIST_PUSH(workload->kinds, kind);
    LIST_PUSH(workload->kind_notes, note);
}

static void read_settings(Parser *parser, const IniSection *section, Workload *workload) {
    check_keys(parser, section, TEXTS("fps", "seconds", "slowdown"));
    FOR_EACH (entry, section->entries) {
        Place place = {.parser = parser, .entry = entry};
        if (text_equal(entry->key, "fps")) {
            workload->fps = (uint32_t)read_number(place, entry->value, FPS);
        } else if (text_equal(entry->key, "seconds")) {
            workload->seconds = read_number(place, entry->value, SECONDS);
        } else {
            workload->slowdown = read_number(place, entry->value, SLOWDOWN);
        }
    }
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

// `kinds` has the section of each kind.
static bool check_limits(const char *path, IniFile kinds, const Workload *workload, Error *error) {
    double bytes = 0;
    double spawns = 0;
    double updates = 0;
    FOR_EACH (section, kinds) {
        const WorkloadKind *kind = &workload->kinds.items[section - kinds.items];
        bytes +=
            workload_most_live(kind, workload->fps, workload->frames) * workload_object_bytes(kind);
        spawns += workload_spawns_in(kind, workload->fps, workload->frames);
        updates += workload_updates_in(kind, workload->fps, workload->frames);
        const char *passed = limit_passed(bytes, spawns, updates);
        if (passed) {
            return FAIL(
                error, "%s:%zu: with [%s] the workload %s; lower its rate, burst, lifetime or size",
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
    FileFormat format = FORMAT_UNKNOWN;
    if (!file_format_of(path, &format, error)) {
        return false;
    }
    // What is of no known format may be a damaged workload, which gets its own message.
    if (format != FORMAT_WORKLOAD && format != FORMAT_UNKNOWN) {
        return FAIL(error, "%s: this is %s, not a workload", path, file_format_name(format));
    }
    Parser parser = parser_open(path, INI_MAX_BYTES);
    IniFile file = ini_read(&parser);
    IniFile kinds = {0};
    size_t settings_line = 1;
    FOR_EACH (section, file) {
        if (strcasecmp(section->name, "workload") == 0) {
            settings_line = section->line;
            read_settings(&parser, section, workload);
        } else {
            LIST_PUSH(kinds, *section);
            read_kind(&parser, section, workload);
        }
    }
    if (!parser_finish(&parser, error)) {
        return false;
    }
    if (workload->kinds.count == 0) {
        return FAIL(error, "%s: no kinds of object; add a section such as [bullet]", path);
    }
    workload->fps = fps ? fps : workload->fps;
    double frames = workload_frames_of(workload->seconds, workload->fps);
    if (frames > GAME_MAX_FRAMES) {
        return FAIL(error, "%s:%zu: %g seconds at %u fps is more than the limit of %s frames", path,
                    settings_line, workload->seconds, workload->fps, show_count(GAME_MAX_FRAMES));
    }
    workload->frames = (uint32_t)frames;
    note_steady_peaks(workload);
    return check_limits(path, kinds, workload, error);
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
        .kinds = workload.kind_notes,
        .slowdown = workload.slowdown};
    LIST_PUSH(input->notes, "Each object is copied from a template when it spawns, and every frame "
                            "reads and writes the start of its body and of each component.");
    return true;
}
