#include "formats/tape/tape.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/files.h"

static const size_t MAX_TAPE_BYTES = 128 * MIB;

static bool take_word(char **next, const char *word) {
    bool found = text_starts_with(*next, word);
    *next += found ? strlen(word) : 0;
    return found;
}

static long take_number(char **next) {
    return **next == ' ' ? strtol(*next, next, 10) : 0;
}

static void take_kind(char **next, Tape *tape) {
    enum { SIZE, PREWARM, BUFFERS, BUFFER_SIZE, COMPONENTS, NUMBERS };
    long numbers[NUMBERS];
    for (size_t i = 0; i < NUMBERS; ++i) {
        numbers[i] = take_number(next);
    }
    tape->prewarmed += (double)numbers[PREWARM];
    *next += strcspn(*next, "\n");
    LIST_PUSH(tape->kinds, (TapeKind){.components = numbers[COMPONENTS],
                                      .buffers = (double)numbers[BUFFERS],
                                      .buffer_bytes = (double)numbers[BUFFER_SIZE]});
}

// False at an event that names no kind, or no live object.
static bool take_events(char **next, Tape *tape, long *live) {
    while (**next == ' ') {
        long event = take_number(next);
        if (event == 0 || event > (long)tape->kinds.count || event < -*live) {
            return false;
        }
        *live += event > 0 ? 1 : -1;
        tape->spawns += event > 0;
        tape->peak_live = fmax(tape->peak_live, (double)*live);
        LIST_PUSH(tape->events, (int32_t)event);
    }
    tape->steps += tape->ends.count > 0 ? (double)*live : 0;
    LIST_PUSH(tape->ends, tape->events.count);
    return true;
}

static bool take_line(char **next, Tape *tape, long *live) {
    if (take_word(next, "level_objects")) {
        tape->level_objects = (double)take_number(next);
    } else if (take_word(next, "fps")) {
        tape->fps = (uint32_t)take_number(next);
    } else if (take_word(next, "frames")) {
        tape->frames = (uint32_t)take_number(next);
    } else if (take_word(next, "kind")) {
        take_kind(next, tape);
    } else if (!take_word(next, tape->ends.count == 0 ? "load" : "frame") ||
               !take_events(next, tape, live)) {
        return false;
    }
    return take_word(next, "\n");
}

bool tape_read(const char *path, Tape *tape, Error *error) {
    *tape = (Tape){.path = path};
    Buffer text = {0};
    if (!file_read(path, MAX_TAPE_BYTES, &text, error)) {
        return false;
    }
    char *next = text.chars;
    size_t line = 1;
    long live = 0;
    for (bool sound = take_word(&next, TAPE_HEADER "\n"); sound; ++line) {
        sound = take_line(&next, tape, &live);
    }
    bool whole = text_equal(next, "end\n") && tape->ends.count == tape->frames + (size_t)1 &&
                 tape->frames > 0 && tape->fps > 0;
    memory_free(text.chars);
    return whole || FAIL(error, "%s:%zu: this is not a line of a whole tape", path, line);
}

typedef struct {
    uint32_t kind, x, y, dx, dy, age;
} TapeObject;

enum { WORLD_SIZE = 8192 };

static TapeObject spawned_object(int32_t kind, uint64_t earlier) {
    return (TapeObject){.kind = (uint32_t)kind,
                        .x = (uint32_t)(earlier * 1237 % WORLD_SIZE),
                        .y = (uint32_t)(earlier * 2731 % (WORLD_SIZE - 1)),
                        .dx = (uint32_t)(earlier % 7 + 1),
                        .dy = (uint32_t)(earlier % 5 + 1)};
}

static uint32_t fold(uint32_t digest, uint32_t value) {
    return digest * 31 + value;
}

static uint32_t step_and_digest(Tape *tape, TapeObject *live, size_t count) {
    uint32_t digest = 0;
    for (TapeObject *object = live; object < live + count; ++object) {
        object->x = (object->x + object->dx) % WORLD_SIZE;
        object->y = (object->y + object->dy) % WORLD_SIZE;
        ++object->age;
        TapeKind *kind = &tape->kinds.items[object->kind - 1];
        kind->outlives_frame = true;
        digest = fold(fold(fold(fold(digest, object->kind), object->x), object->y), object->age);
        // A component that was reset has as many ticks as its object's age.
        for (long i = 0; i < kind->components; ++i) {
            digest = fold(digest, object->age);
        }
    }
    return digest;
}

Samples tape_digests(Tape *tape) {
    Samples digests = {0};
    TapeObject *live = NEW(TapeObject, (size_t)tape->peak_live + 1);
    size_t count = 0;
    size_t next = 0;
    uint64_t spawns = 0;
    FOR_EACH (end, tape->ends) {
        for (; next < *end; ++next) {
            int32_t event = tape->events.items[next];
            if (event > 0) {
                live[count++] = spawned_object(event, spawns++);
            } else {
                live[-event - 1] = live[--count];
            }
        }
        if (end > tape->ends.items) {
            LIST_PUSH(digests, step_and_digest(tape, live, count));
        }
    }
    memory_free(live);
    return digests;
}

const char *tape_digest_text(Samples digests) {
    uint32_t whole = 0;
    FOR_EACH (digest, digests) {
        whole = fold(whole, (uint32_t)*digest);
    }
    return text_format("%08" PRIx32, whole);
}
