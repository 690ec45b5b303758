#include "formats/game/recording.h"

#include <assert.h>
#include <glib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/units.h"
#include "formats/line_stream.h"
#include "formats/parser.h"

enum { MAX_FPS = 1000, MAX_SETUP_LINES = 1000, MAX_DIGITS = 10, PACKED_DIGITS = 8 };
static const char BLANKS[] = " \t";

typedef struct {
    uint32_t leaving; // the event by which it is out of the tree, plus one; 0 while it is in
    uint32_t frame;
    uint16_t scene;
} Instance;

typedef struct {
    Parser parser;
    GameRecording *recording;
    LIST_OF(Instance) instances;
    RecordedFrame frame; // what is known of the one to come
    const char *level;
    bool ended;
} Reader;

// Moves past the number and the blanks after it. A wrong one is refused, and reads as `least`.
static uint32_t take_number(Reader *reader, const char **text, uint32_t least, size_t most,
                            const char *what) {
    size_t digits = strspn(*text, "0123456789");
    size_t length = strcspn(*text, BLANKS);
    uint64_t number = digits <= MAX_DIGITS ? strtoull(*text, NULL, 10) : UINT64_MAX;
    if (digits == 0 || digits != length || number < least || number > most) {
        parser_refuse(&reader->parser, "'%.*s' is not %s", (int)MIN(length, 20), *text, what);
        number = least;
    }
    *text += length + strspn(*text + length, BLANKS);
    return (uint32_t)number;
}

// Null after a refusal.
static RecordedScene *take_scene(Reader *reader, const char **text) {
    uint32_t number = take_number(reader, text, 1, reader->recording->scenes.count,
                                  "the number of an earlier scene line");
    return parser_ok(&reader->parser) ? &reader->recording->scenes.items[number - 1] : NULL;
}

static void add_event(Reader *reader, const Instance *instance, int8_t change) {
    if (reader->recording->events.count == RECORDING_MAX_EVENTS) {
        parser_refuse(&reader->parser, "it has over %s spawns and despawns, which is the limit",
                      show_count(RECORDING_MAX_EVENTS));
    }
    LIST_PUSH(reader->recording->events,
              (RecordedEvent){.instance = (uint32_t)(instance - reader->instances.items),
                              .scene = instance->scene,
                              .change = change});
}

static void add_spawn(Reader *reader, uint32_t scene) {
    if (scene == 0 || scene > reader->recording->scenes.count) {
        parser_refuse(&reader->parser, "'%u' is not the number of an earlier scene line", scene);
        return;
    }
    LIST_PUSH(reader->instances, (Instance){.frame = (uint32_t)reader->recording->frames.count,
                                            .scene = (uint16_t)(scene - 1)});
    add_event(reader, LIST_LAST(reader->instances), 1);
}

static void add_change(Reader *reader, char sign, uint32_t number) {
    GameRecording *recording = reader->recording;
    if (number == 0 || number > reader->instances.count) {
        parser_refuse(&reader->parser, "'%u' is not the number of an instance so far", number);
        return;
    }
    Instance *instance = &reader->instances.items[number - 1];
    bool returns = sign == '+' || sign == '>';
    if (returns != (instance->leaving > 0)) {
        parser_refuse(&reader->parser, "%c%u: that instance is %s the tree", sign, number,
                      returns ? "in" : "not in");
    } else if (sign == '-') {
        add_event(reader, instance, -1);
        instance->leaving = (uint32_t)recording->events.count;
    } else if (returns) {
        recording->events.items[instance->leaving - 1].change = 0;
        instance->leaving = 0;
    }
    recording->scenes.items[instance->scene].reuses += sign == '+' || sign == '*';
}

// Eight digits for each event: 32 bits with a sign, the low byte first.
static const char *read_packed(Reader *reader, const char *text) {
    size_t length = strcspn(text, BLANKS);
    if (length % PACKED_DIGITS != 0 || strspn(text, "0123456789abcdefABCDEF") != length) {
        parser_refuse(&reader->parser, "after x, each event must have eight hex digits");
    }
    for (size_t at = 0; at < length && parser_ok(&reader->parser); at += PACKED_DIGITS) {
        uint32_t bits = 0;
        for (size_t i = 0; i < PACKED_DIGITS; ++i) {
            bits |= (uint32_t)g_ascii_xdigit_value(text[at + i]) << 4 * (i ^ 1);
        }
        if (bits > INT32_MAX) {
            add_change(reader, '-', -bits);
        } else {
            add_spawn(reader, bits);
        }
    }
    return text + length + strspn(text + length, BLANKS);
}

static void read_events(Reader *reader, const char *text) {
    while (*text && parser_ok(&reader->parser)) {
        char sign = *text;
        if (g_ascii_tolower(sign) == 'x') {
            text = read_packed(reader, text + 1);
        } else if (strchr("-+>*", sign)) {
            ++text;
            add_change(reader, sign, take_number(reader, &text, 0, UINT32_MAX, "an event"));
        } else {
            add_spawn(reader, take_number(reader, &text, 0, UINT32_MAX, "an event"));
        }
    }
}

static void read_frame(Reader *reader, bool is_load, const char *text) {
    GameRecording *recording = reader->recording;
    if (is_load != (recording->frames.count == 0)) {
        parser_refuse(&reader->parser, "there must be one load line, before the first frame");
    } else if (recording->frames.count > RECORDING_MAX_FRAMES) {
        parser_refuse(&reader->parser, "it has over %s frames, which is the limit",
                      show_count(RECORDING_MAX_FRAMES));
    }
    reader->frame.time_ns = 1e3 * take_number(reader, &text, 0, UINT32_MAX, "a time in µs");
    read_events(reader, text);
    reader->frame.end_event = (uint32_t)recording->events.count;
    LIST_PUSH(recording->frames, reader->frame);
    reader->frame = (RecordedFrame){.first_event = reader->frame.end_event};
}

static void read_scene(Reader *reader, const char *path) {
    GameRecording *recording = reader->recording;
    if (!*path || LIST_FIND(scene, recording->scenes, text_equal(scene->path, path))) {
        parser_refuse(&reader->parser, "a scene line needs a path that no earlier one has");
    } else if (recording->scenes.count == RECORDING_MAX_SCENES) {
        parser_refuse(&reader->parser, "it has over %d scenes, which is the limit",
                      RECORDING_MAX_SCENES);
    }
    LIST_PUSH(recording->scenes, (RecordedScene){.path = text_trim(path),
                                                 .level = reader->level,
                                                 .first_frame = (uint32_t)recording->frames.count});
}

// The recorder sees a new level at the end of the frame, after what that level spawned.
static void read_level(Reader *reader, const char *path) {
    reader->level = *path ? text_trim(path) : NULL;
    reader->frame.new_level = true;
    FOR_EACH (scene, reader->recording->scenes) {
        scene->is_level |= text_equal(scene->path, path);
        if (scene->first_frame == reader->recording->frames.count) {
            scene->level = reader->level;
        }
    }
}

static void read_about_scene(Reader *reader, const char *word, const char *text) {
    RecordedScene *scene = take_scene(reader, &text);
    if (!scene) {
        return;
    }
    if (text_equal(word, "unloaded")) {
        scene->unloaded = true;
    } else if (text_equal(word, "parent")) {
        scene->parent = text_trim(text);
    } else if (!text_matches(text, "^[^ ]+ (value|node|resource) .")) {
        parser_refuse(&reader->parser, "expected a property, then value, node or resource");
    } else if (scene->setup.count < MAX_SETUP_LINES) {
        LIST_PUSH(scene->setup, text_format("%s %s", word, text));
    }
}

static void read_line(Reader *reader, const char *word, const char *text) {
    GameRecording *recording = reader->recording;
    if (reader->ended) {
        parser_refuse(&reader->parser, "there is more after the end line");
    } else if (text_equal(word, "frame") || text_equal(word, "load")) {
        read_frame(reader, text_equal(word, "load"), text);
    } else if (text_equal(word, "made")) {
        reader->frame.made_in_code = take_number(reader, &text, 0, UINT32_MAX, "a count");
    } else if (text_equal(word, "scene")) {
        read_scene(reader, text);
    } else if (text_equal(word, "level")) {
        read_level(reader, text);
    } else if (text_equal(word, "engine")) {
        recording->engine = text_trim(text);
    } else if (text_equal(word, "fps")) {
        recording->fps = take_number(reader, &text, 1, MAX_FPS, "a rate from 1 to 1,000");
    } else if (text_equal(word, "clock") && text_matches(text, "^(?i)(real|fixed)$")) {
        recording->real_clock = g_ascii_tolower(*text) == 'r';
    } else if (text_equal(word, "end")) {
        read_events(reader, text);
        reader->ended = true;
    } else if (text_list_has(TEXTS("parent", "before", "after", "unloaded"), word)) {
        read_about_scene(reader, word, text);
    } else {
        parser_refuse(&reader->parser, "'%.40s %.20s' is no line of a recording", word, text);
    }
}

static void read_header(Reader *reader, const char *word, const char *text) {
    if (!text_equal(word, RECORDING_HEADER)) {
        parser_refuse(&reader->parser, "not a recording, which starts with " RECORDING_HEADER);
    } else if (take_number(reader, &text, 1, UINT32_MAX, "a version") > RECORDING_VERSION) {
        parser_refuse(&reader->parser, "this poolbench reads recordings of version %d; upgrade it",
                      RECORDING_VERSION);
    }
}

static void read_lines(Reader *reader, LineStream *stream) {
    Buffer line = {0};
    bool has_header = false;
    for (const char *raw; parser_ok(&reader->parser) && (raw = line_stream_next(stream));) {
        line.length = 0;
        buffer_add(&line, raw);
        char *word = g_strstrip(line.chars);
        char *text = word;
        for (; *text && !strchr(BLANKS, *text); ++text) {
            *text = g_ascii_tolower(*text);
        }
        if (*text) {
            *text++ = '\0';
        }
        reader->parser.line = stream->line;
        if (*word) {
            (has_header ? read_line : read_header)(reader, word, text + strspn(text, BLANKS));
            has_header = true;
        }
    }
    memory_free(line.chars);
}

static void count(const Reader *reader) {
    GameRecording *recording = reader->recording;
    LIST_LAST(recording->frames)->end_event = (uint32_t)recording->events.count;
    FOR_EACH (frame, recording->frames) {
        for (uint32_t i = frame->first_event; i < frame->end_event; ++i) {
            RecordedEvent *event = &recording->events.items[i];
            RecordedScene *scene = &recording->scenes.items[event->scene];
            if (scene->is_level) {
                event->change = 0;
            } else if (event->change > 0) {
                scene->peak_live = fmax(scene->peak_live, ++scene->spawns - scene->frees);
            } else if (event->change < 0) {
                assert(event->instance < reader->instances.count);
                double life = (double)(frame - recording->frames.items) -
                              reader->instances.items[event->instance].frame;
                scene->mean_life += (life - scene->mean_life) / ++scene->frees;
            }
        }
    }
    FOR_EACH (scene, recording->scenes) {
        scene->mean_life = scene->frees > 0 ? scene->mean_life : NAN;
    }
}

bool recording_read(const char *path, GameRecording *recording, Error *error) {
    *recording = (GameRecording){.engine = "unknown", .fps = 60};
    LineStream stream;
    if (!line_stream_open(&stream, path, error)) {
        return false;
    }
    Reader reader = {.parser = {.path = path}, .recording = recording};
    if (line_stream_check_encoding(&stream)) {
        read_lines(&reader, &stream);
    }
    line_stream_close(&stream);
    if (stream.error.message) {
        return FAIL(error, "%s", stream.error.message);
    }
    if (parser_ok(&reader.parser) && recording->frames.count > 1) {
        count(&reader);
    } else {
        parser_refuse(&reader.parser, "the recording ends before its first frame");
    }
    recording->cut_off = !reader.ended;
    recording->instance_count = (uint32_t)reader.instances.count;
    memory_free(reader.instances.items);
    return parser_finish(&reader.parser, error);
}

size_t recording_play_frames(const GameRecording *recording) {
    return recording->frames.count - 1;
}
