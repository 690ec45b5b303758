#include "formats/game/map.h"

#include <ctype.h>
#include <glib.h>
#include <string.h>
#include <strings.h>

#include "engine/params.h"
#include "formats/parser.h"

enum { QUERY_NUMBERS = 7, MAX_LINE = 4 * MAP_LONGEST_SIDE };

// A line too long to be a header or a query has none.
static TextList words_of(const char *line) {
    return text_split(strlen(line) > MAX_LINE ? "" : line, " \t\f\v");
}

static bool line_is(TextList words, const char *keyword, size_t count) {
    return words.count == count && strcasecmp(words.items[0], keyword) == 0;
}

static uint32_t read_whole(Parser *parser, const char *what, const char *word, uint32_t min,
                           uint32_t max) {
    double number = 0;
    if (!text_to_number(word, &number) || number < min || number > max ||
        number != (uint32_t)number) {
        parser_refuse(parser, "%s must be a whole number from %u to %u, not '%.40s'", what, min,
                      max, word);
        return min;
    }
    return (uint32_t)number;
}

static void read_side(Parser *parser, const char *what, const char *word, uint32_t *side) {
    if (*side) {
        parser_refuse(parser, "the %s is given twice", what);
    }
    *side = read_whole(parser, what, word, 1, MAP_LONGEST_SIDE);
}

static void read_header(Parser *parser, GridMap *map) {
    int count = 0;
    for (const char *line; count < 4 && (line = parser_next_line(parser)); ++count) {
        TextList words = words_of(line);
        if (line_is(words, "map", 1)) {
            if (!map->width || !map->height) {
                parser_refuse(parser, "the %s must be given before 'map'",
                              map->height ? "width" : "height");
            }
            return;
        }
        if (line_is(words, "height", 2)) {
            read_side(parser, "height", words.items[1], &map->height);
        } else if (line_is(words, "width", 2)) {
            read_side(parser, "width", words.items[1], &map->width);
        } else if (line_is(words, "version", 2)) {
            parser_refuse(parser, "this is a file of queries, not a map; give it to --queries");
        } else if (!line_is(words, "type", 2)) {
            parser_refuse(parser,
                          "expected 'type octile', 'height H', 'width W' or 'map', not '%.40s'",
                          line);
        } else if (strcasecmp(words.items[1], "octile") != 0) {
            parser_refuse(parser, "unknown map type '%.40s'; only 'octile' is read",
                          words.items[1]);
        }
    }
    parser_refuse(parser,
                  count > 0 ? "the header does not end with a 'map' line" : "the file is empty");
}

// Turns the letters into terrain in place.
static void read_row(Parser *parser, char *row, GridMap *map) {
    size_t length = strlen(row);
    for (size_t x = 0; x < length && x < map->width; ++x) {
        int letter = toupper((unsigned char)row[x]);
        if (strchr(".GSW", letter)) {
            row[x] = letter == 'W' ? MAP_WATER : MAP_GROUND;
            ++map->open_cells;
        } else if (strchr("@OT", letter)) {
            row[x] = MAP_BLOCKED;
        } else {
            int bytes = (int)(g_utf8_find_next_char(row + x, NULL) - (row + x));
            parser_refuse(parser, "unknown terrain '%.*s' in column %zu (known: . G S W @ O T)",
                          MIN(bytes, 4), row + x, x + 1);
            return;
        }
    }
    if (length == map->width) {
        buffer_add_bytes(&map->terrain, row, length);
    } else {
        parser_refuse(parser, "the row has %zu cells, but the width is %u", length, map->width);
    }
}

bool map_read(const char *path, GridMap *map, Error *error) {
    *map = (GridMap){0};
    Parser parser = parser_open(path, MAP_MAX_MIB * MIB);
    read_header(&parser, map);
    uint32_t rows = 0;
    for (char *row; (row = parser_next_line(&parser)); ++rows) {
        if (rows == map->height) {
            parser_refuse(&parser, "more rows than the height of %u", map->height);
        }
        read_row(&parser, row, map);
    }
    if (rows < map->height) {
        parser_refuse(&parser, "the map ends after %u of its %u rows", rows, map->height);
    } else if (map->open_cells == 0) {
        parser_refuse(&parser, "the map has no open cell");
    }
    return parser_finish(&parser, error);
}

static void read_size(Parser *parser, const char *const *words, MapQueries *queries) {
    uint32_t width = read_whole(parser, "the map's width", words[0], 1, MAP_LONGEST_SIDE);
    uint32_t height = read_whole(parser, "the map's height", words[1], 1, MAP_LONGEST_SIDE);
    if (!queries->width) {
        queries->width = width;
        queries->height = height;
    } else if (width != queries->width || height != queries->height) {
        parser_refuse(parser, "the query is for a map of %u by %u, not one of %u by %u", width,
                      height, queries->width, queries->height);
    }
}

static uint32_t read_cell(Parser *parser, const char *what, const char *const *words,
                          const GridMap *map, const MapQueries *queries) {
    uint32_t x = read_whole(parser, text_format("%s x", what), words[0], 0, queries->width - 1);
    uint32_t y = read_whole(parser, text_format("%s y", what), words[1], 0, queries->height - 1);
    uint32_t cell = y * queries->width + x;
    if (map && buffer_text(&map->terrain)[cell] == MAP_BLOCKED) {
        parser_refuse(parser, "the %s (%u, %u) is blocked; are these another map's queries?", what,
                      x, y);
    }
    return cell;
}

// The numbers are counted from the end, since a map's name may hold spaces.
static void read_query(Parser *parser, const char *line, const GridMap *map, MapQueries *queries) {
    TextList words = words_of(line);
    if (words.count < 2 + QUERY_NUMBERS) {
        parser_refuse(parser,
                      "a query has 9 fields split by tabs or spaces (bucket, map, width, height, "
                      "start x, start y, goal x, goal y, length), not '%.40s'",
                      line);
        return;
    }
    const char *const *numbers = words.items + words.count - QUERY_NUMBERS;
    read_size(parser, numbers, queries);
    MapQuery query = {0};
    query.start = read_cell(parser, "start", numbers + 2, map, queries);
    query.goal = read_cell(parser, "goal", numbers + 4, map, queries);
    double *length = &query.published_length;
    if (!text_to_number(numbers[6], length) || *length < 0 || *length > 1e9) {
        parser_refuse(parser, "the length must be a number such as 31.3137, not '%.40s'",
                      numbers[6]);
    }
    if (queries->queries.count == 0) {
        TextList name = {.items = words.items + 1, .count = words.count - 1 - QUERY_NUMBERS};
        queries->map_name = text_join(name, " ");
    }
    LIST_PUSH(queries->queries, query);
    queries->total_length += *length;
}

static void read_version(Parser *parser) {
    const char *line = parser_next_line(parser);
    TextList words = words_of(line ? line : "");
    double version = 0;
    if (!line) {
        parser_refuse(parser, "the file is empty");
    } else if (line_is(words, "type", 2)) {
        parser_refuse(parser, "this is a map, not a file of queries; give it to --map");
    } else if (!line_is(words, "version", 2) || !text_to_number(words.items[1], &version) ||
               version != 1) {
        parser_refuse(parser, "expected 'version 1', not '%.40s'", line);
    }
}

bool map_queries_read(const char *path, const GridMap *map, MapQueries *queries, Error *error) {
    *queries = (MapQueries){.width = map ? map->width : 0, .height = map ? map->height : 0};
    Parser parser = parser_open(path, MAP_MAX_MIB * MIB);
    read_version(&parser);
    for (const char *line; (line = parser_next_line(&parser));) {
        if (queries->queries.count == MAP_MAX_QUERIES) {
            parser_refuse(&parser, "more than the limit of %d queries", MAP_MAX_QUERIES);
        }
        MemoryMark mark = memory_mark();
        read_query(&parser, line, map, queries);
        // The first query makes the list and the name, which must stay.
        if (parser_ok(&parser) && queries->queries.count > 1) {
            memory_free_since(mark);
        }
    }
    if (queries->queries.count == 0) {
        parser_refuse(&parser, "the file holds no queries");
    }
    return parser_finish(&parser, error);
}

bool map_input_read(const char *map_path, const char *queries_path, ScenarioInput *input,
                    Error *error) {
    GridMap map;
    MapQueries read = {0};
    if (!map_read(map_path, &map, error) ||
        (queries_path && !map_queries_read(queries_path, &map, &read, error))) {
        return false;
    }
    uint32_t count = (uint32_t)read.queries.count;
    *input = (ScenarioInput){.frames = count < GAME_MAX_FRAMES ? count : GAME_MAX_FRAMES};
    MapInput header = {map.width, map.height, map.open_cells, count};
    buffer_add_bytes(&input->bytes, (const char *)&header, sizeof header);
    if (count > 0) {
        buffer_add_bytes(&input->bytes, (const char *)read.queries.items, count * sizeof(MapQuery));
    }
    buffer_add_bytes(&input->bytes, map.terrain.chars, map.terrain.length);
    LIST_PUSH(input->notes,
              count > 0 ? "Each query is solved once, with no entities and no avoidance."
                        : "With no queries, agents roam the largest connected part of the map.");
    if (count > 0 && strcasecmp(path_name(read.map_name), path_name(map_path)) != 0) {
        LIST_PUSH(input->notes, text_format("The queries name the map %s, but were solved on %s.",
                                            read.map_name, path_name(map_path)));
    }
    return true;
}
