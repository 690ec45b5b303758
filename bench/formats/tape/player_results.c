#include "formats/tape/player_results.h"

#include <math.h>
#include <string.h>

#include "base/units.h"
#include "formats/parser.h"

#define RESULTS_HEADER "poolbench-results"
static const char BLANKS[] = " \t";
static const size_t MAX_RESULTS_BYTES = 32 * MIB;
static const double MAX_NUMBER = 1e15;
enum { MAX_FIGURES = 100 };

static PlayerFigure *figure_named(const PlayerResults *results, const char *name) {
    return LIST_FIND(figure, results->figures, text_equal(figure->name, name));
}

double player_figure(const PlayerResults *results, const char *name) {
    const PlayerFigure *figure = figure_named(results, name);
    return figure ? figure->value : NAN;
}

static void set_figure(PlayerResults *results, const char *name, double value) {
    if (!figure_named(results, name)) {
        LIST_PUSH(results->figures, (PlayerFigure){.name = name});
    }
    figure_named(results, name)->value = value;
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

// The numbers in the rest of a line, which is cut up in place.
static Samples read_numbers(Parser *parser, char *rest) {
    Samples values = {0};
    for (const char *word; (word = strtok_r(NULL, BLANKS, &rest));) {
        double value = 0;
        if (!text_to_number(word, &value) || value < 0 || value > MAX_NUMBER) {
            parser_refuse(parser, "'%.40s' is not a number from 0 to %g", word, MAX_NUMBER);
        }
        LIST_PUSH(values, value);
    }
    return values;
}

static void add_line(Parser *parser, const char *name, Samples values, uint32_t frames,
                     PlayerResults *results) {
    Samples *series = series_named(results, name);
    if (series ? series->count > 0 : figure_named(results, name) != NULL) {
        parser_refuse(parser, "%.40s is given twice", name);
    } else if (values.count != (series ? frames : 1)) {
        parser_refuse(parser, "%.40s has %zu numbers, and should have %s", name, values.count,
                      series ? text_format("%u, one for each frame", frames) : "one");
    } else if (series) {
        *series = values;
    } else if (results->figures.count < MAX_FIGURES) {
        set_figure(results, name, values.items[0]);
    } else {
        parser_refuse(parser, "there can be at most %d figures", MAX_FIGURES);
    }
    if (player_figure(results, RESULTS_HEADER) != 1) {
        parser_refuse(parser,
                      "results start with '" RESULTS_HEADER " 1', the one version that is read");
    }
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

bool player_results_read(const char *path, const Tape *tape, PlayerPass pass,
                         PlayerResults *results, Error *error) {
    *results = (PlayerResults){0};
    Parser parser = parser_open(path, MAX_RESULTS_BYTES);
    bool ended = false;
    for (char *line; !ended && (line = parser_next_line(&parser));) {
        const char *name = text_lower(strtok_r(line, BLANKS, &line));
        ended = text_equal(name, "end");
        if (!ended && !parser.cut_off) {
            add_line(&parser, name, read_numbers(&parser, line), tape->frames, results);
        }
    }
    sum_up(results, tape->fps);
    parser.line = 0;
    if (!ended) {
        parser_refuse(&parser, "it is not whole: the line 'end' is missing");
    } else if (pass == PASS_CHECK && results->digests.count == 0) {
        parser_refuse(&parser, "it has no line digests");
    } else if (pass != PASS_CHECK &&
               (results->frame_ns.count == 0 || player_figure(results, "total_ns") == 0)) {
        parser_refuse(&parser, "it has no line frame_ns with a time above 0");
    } else if (pass != PASS_CHECK && !figure_named(results, "digest")) {
        parser_refuse(&parser, "it has no line digest");
    }
    return parser_finish(&parser, error);
}

// Pauses are timed after the game, and one may take twice as long as another.
const char *player_contradiction(const PlayerResults *results, double garbage) {
    double pause = player_figure(results, "pause_ns");
    double longest = player_figure(results, "raw_max_ns");
    double total = player_figure(results, "total_ns");
    double count = fmax(player_figure(results, "collections"),
                        garbage / fmax(1, player_figure(results, "collection_bytes")));
    if (isnan(player_figure(results, "collection_bytes"))) {
        count = player_figure(results, "collections");
    }
    if (!(count >= 2 && (pause > 2 * longest || count * pause > 4 * total))) {
        return NULL;
    }
    return text_format("its player's figures can't be true: by them %s pauses of %s fell in play, "
                       "but the longest frame took %s, and all frames %s",
                       show_count(floor(count)), show_time(pause), show_time(longest),
                       show_time(total));
}
