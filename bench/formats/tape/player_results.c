#include "formats/tape/player_results.h"

#include <math.h>
#include <string.h>

#include "base/files.h"

#define RESULTS_HEADER "poolbench-results"
static const size_t MAX_RESULTS_BYTES = 32 * MIB;
static const double MAX_NUMBER = 1e15;
enum { MAX_FIGURES = 100 };

double player_figure(const PlayerResults *results, const char *name) {
    FOR_EACH (figure, results->figures) {
        if (text_equal(figure->name, name)) {
            return figure->value;
        }
    }
    return NAN;
}

static Samples *series_named(PlayerResults *results, const char *name) {
    const struct {
        const char *name;
        Samples *series;
    } table[] = {{"digests", &results->digests},
                 {"allocations", &results->allocations},
                 {"allocated_bytes", &results->allocated_bytes},
                 {"objects", &results->objects},
                 {"frame_ns", &results->frame_ns}};
    for (size_t i = 0; i < COUNT_OF(table); ++i) {
        if (text_equal(table[i].name, name)) {
            return table[i].series;
        }
    }
    return NULL;
}

// Returns what is wrong with the line; null if nothing is. It is cut up in place.
static const char *read_line(char *line, uint32_t frames, PlayerResults *results) {
    char *rest = NULL;
    const char *name = text_lower(strtok_r(line, " \t\r", &rest));
    Samples values = {0};
    for (const char *word = NULL; (word = strtok_r(NULL, " \t\r", &rest));) {
        double value = 0;
        if (!text_to_number(word, &value) || value < 0 || value > MAX_NUMBER) {
            return text_format("'%.40s' is not a number from 0 to %g", word, MAX_NUMBER);
        }
        LIST_PUSH(values, value);
    }
    Samples *series = series_named(results, name);
    if (series ? series->count > 0 : !isnan(player_figure(results, name))) {
        return text_format("%.40s is given twice", name);
    }
    if (values.count != (series ? frames : 1)) {
        return text_format("%.40s has %zu numbers, and should have %s", name, values.count,
                           series ? text_format("%u, one for each frame", frames) : "one");
    }
    if (series) {
        *series = values;
    } else if (results->figures.count < MAX_FIGURES) {
        LIST_PUSH(results->figures, (PlayerFigure){.name = name, .value = values.items[0]});
    } else {
        return text_format("there can be at most %d figures", MAX_FIGURES);
    }
    return NULL;
}

static void set_figure(PlayerResults *results, const char *name, double value) {
    FOR_EACH (figure, results->figures) {
        if (text_equal(figure->name, name)) {
            figure->value = value;
            return;
        }
    }
    LIST_PUSH(results->figures, (PlayerFigure){.name = name, .value = value});
}

static void set_sum(PlayerResults *results, const char *name, Samples series) {
    double sum = 0;
    FOR_EACH (value, series) {
        sum += *value;
    }
    if (series.count > 0) {
        set_figure(results, name, sum);
    }
}

static void sum_up(PlayerResults *results, uint32_t fps) {
    set_sum(results, "play_allocations", results->allocations);
    set_sum(results, "play_bytes", results->allocated_bytes);
    set_sum(results, "total_ns", results->frame_ns);
    double worst = 0;
    double late = 0;
    FOR_EACH (time, results->frame_ns) {
        worst = fmax(worst, *time);
        late += *time > 1e9 / fps;
    }
    if (results->frame_ns.count > 0) {
        set_figure(results, "raw_max_ns", worst);
        set_figure(results, "late_frames", late);
    }
}

static const char *what_is_missing(const PlayerResults *results, PlayerPass pass) {
    if (pass == PASS_CHECK) {
        return results->digests.count == 0 ? "digests" : NULL;
    }
    if (!(player_figure(results, "total_ns") > 0) || results->frame_ns.count == 0) {
        return "frame_ns with a time above 0";
    }
    return isnan(player_figure(results, "digest")) ? "digest" : NULL;
}

static bool read_lines(const char *path, char *text, uint32_t frames, PlayerResults *results,
                       Error *error) {
    size_t number = 1;
    for (char *line = strsep(&text, "\n"); line; line = strsep(&text, "\n"), ++number) {
        line += strspn(line, " \t\r");
        if (!*line) {
            continue;
        }
        if (strcspn(line, " \t\r") == 3 && strncasecmp(line, "end", 3) == 0) {
            return true;
        }
        if (!text) {
            break; // it may be half a line
        }
        const char *problem = read_line(line, frames, results);
        if (!problem && player_figure(results, RESULTS_HEADER) != 1) {
            problem = "results start with '" RESULTS_HEADER " 1', the one version that is read";
        }
        if (problem) {
            return FAIL(error, "%s:%zu: %s", path, number, problem);
        }
    }
    return FAIL(error, "%s: it is not whole: the line 'end' is missing", path);
}

bool player_results_read(const char *path, const Tape *tape, PlayerPass pass,
                         PlayerResults *results, Error *error) {
    *results = (PlayerResults){0};
    Buffer text = {0};
    bool read = file_read_text(path, MAX_RESULTS_BYTES, &text, error) &&
                read_lines(path, text.chars, tape->frames, results, error);
    memory_free(text.chars);
    if (!read) {
        return false;
    }
    sum_up(results, tape->fps);
    const char *missing = what_is_missing(results, pass);
    return !missing || FAIL(error, "%s: it has no line %s", path, missing);
}
