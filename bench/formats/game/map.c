#include "formats/game/map.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "base/files.h"
#include "base/utf8.h"
#include "engine/params.h"

#define BLANKS " \t\f\v"

enum { QUERY_NUMBERS = 7, MAX_LINE = 4 * MAP_LONGEST_SIDE };

// Walks the lines that are not blank, whatever ends them.
typedef struct {
    const char *path, *rest;
    size_t number, next_number;
    const char *start; // of the current line, trimmed
    size_t length;
} Lines;

#define FAIL_AT(lines, error, format, ...)                                                         \
    FAIL(error, "%s:%zu: " format, (lines)->path, (lines)->number, ##__VA_ARGS__)

static Lines lines_of(const char *path, const char *text) {
    return (Lines){.path = path, .rest = text, .number = 1, .next_number = 1};
}

static bool next_line(Lines *lines) {
    while (*lines->rest) {
        const char *start = lines->rest + strspn(lines->rest, BLANKS);
        const char *end = start + strcspn(start, "\r\n");
        lines->rest = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
        size_t number = lines->next_number++;
        while (end > start && strchr(BLANKS, end[-1])) {
            --end;
        }
        if (end > start) {
            lines->number = number;
            lines->start = start;
            lines->length = (size_t)(end - start);
            return true;
        }
    }
    return false;
}

// A line too long to be a header or a query has none.
static TextList words_of(const Lines *lines) {
    return text_split(text_copy(lines->start, lines->length > MAX_LINE ? 0 : lines->length),
                      BLANKS);
}

static const char *excerpt_of(const Lines *lines) {
    return utf8_repair(text_copy(lines->start, lines->length < 40 ? lines->length : 40));
}

static bool line_is(TextList words, const char *keyword, size_t count) {
    return words.count == count && strcasecmp(words.items[0], keyword) == 0;
}

static bool read_whole(const Lines *lines, const char *what, const char *word, uint32_t min,
                       uint32_t max, uint32_t *whole, Error *error) {
    double number = 0;
    if (!text_to_number(word, &number) || number < min || number > max ||
        number != (uint32_t)number) {
        return FAIL_AT(lines, error, "%s must be a whole number from %u to %u, not '%.40s'", what,
                       min, max, word);
    }
    *whole = (uint32_t)number;
    return true;
}

static bool read_header_line(const Lines *lines, TextList words, GridMap *map, Error *error) {
    if (line_is(words, "type", 2)) {
        return strcasecmp(words.items[1], "octile") == 0 ||
               FAIL_AT(lines, error, "unknown map type '%.40s'; only 'octile' is read",
                       words.items[1]);
    }
    if (line_is(words, "height", 2) || line_is(words, "width", 2)) {
        bool is_width = line_is(words, "width", 2);
        const char *what = is_width ? "width" : "height";
        uint32_t *side = is_width ? &map->width : &map->height;
        return *side ? FAIL_AT(lines, error, "the %s is given twice", what)
                     : read_whole(lines, what, words.items[1], 1, MAP_LONGEST_SIDE, side, error);
    }
    if (line_is(words, "version", 2)) {
        return FAIL_AT(lines, error, "this is a file of queries, not a map; give it to --queries");
    }
    return FAIL_AT(lines, error, "expected 'type octile', 'height H', 'width W' or 'map', not '%s'",
                   excerpt_of(lines));
}

static bool read_header(Lines *lines, GridMap *map, Error *error) {
    for (int count = 0; count < 4 && next_line(lines); ++count) {
        TextList words = words_of(lines);
        if (line_is(words, "map", 1)) {
            return (map->width && map->height) ||
                   FAIL_AT(lines, error, "the %s must be given before 'map'",
                           map->height ? "width" : "height");
        }
        if (!read_header_line(lines, words, map, error)) {
            return false;
        }
    }
    return FAIL_AT(lines, error, "%s",
                   lines->start ? "the header does not end with a 'map' line"
                                : "the file is empty");
}

// -1 for a letter that the format does not have.
static int terrain_of(char letter) {
    switch (toupper((unsigned char)letter)) {
    case '.':
    case 'G':
    case 'S':
        return MAP_GROUND;
    case 'W':
        return MAP_WATER;
    case '@':
    case 'O':
    case 'T':
        return MAP_BLOCKED;
    default:
        return -1;
    }
}

static bool read_row(const Lines *lines, GridMap *map, Error *error) {
    char row[MAP_LONGEST_SIDE];
    for (size_t x = 0; x < lines->length && x < map->width; ++x) {
        int terrain = terrain_of(lines->start[x]);
        if (terrain < 0) {
            const char *end = lines->start + x;
            utf8_next(&end);
            const char *letter = text_copy(lines->start + x, (size_t)(end - lines->start) - x);
            return FAIL_AT(lines, error,
                           "unknown terrain '%s' in column %zu (known: . G S W @ O T)",
                           utf8_repair(letter), x + 1);
        }
        row[x] = (char)terrain;
        map->open_cells += terrain != MAP_BLOCKED;
    }
    if (lines->length != map->width) {
        return FAIL_AT(lines, error, "the row has %zu cells, but the width is %u", lines->length,
                       map->width);
    }
    buffer_add_bytes(&map->terrain, row, map->width);
    return true;
}

bool map_parse(const char *path, const char *text, GridMap *map, Error *error) {
    *map = (GridMap){0};
    Lines lines = lines_of(path, text);
    if (!read_header(&lines, map, error)) {
        return false;
    }
    for (uint32_t y = 0; y < map->height; ++y) {
        if (!next_line(&lines)) {
            return FAIL_AT(&lines, error, "the map ends after %u of its %u rows", y, map->height);
        }
        if (!read_row(&lines, map, error)) {
            return false;
        }
    }
    if (next_line(&lines)) {
        return FAIL_AT(&lines, error, "more rows than the height of %u", map->height);
    }
    return map->open_cells > 0 || FAIL_AT(&lines, error, "the map has no open cell");
}

static bool read_size(const Lines *lines, const char *const *words, MapQueries *queries,
                      Error *error) {
    uint32_t width = 0;
    uint32_t height = 0;
    if (!read_whole(lines, "the map's width", words[0], 1, MAP_LONGEST_SIDE, &width, error) ||
        !read_whole(lines, "the map's height", words[1], 1, MAP_LONGEST_SIDE, &height, error)) {
        return false;
    }
    if (queries->width && (width != queries->width || height != queries->height)) {
        return FAIL_AT(lines, error, "the query is for a map of %u by %u, not one of %u by %u",
                       width, height, queries->width, queries->height);
    }
    queries->width = width;
    queries->height = height;
    return true;
}

static bool read_cell(const Lines *lines, const char *what, const char *const *words,
                      const GridMap *map, const MapQueries *queries, uint32_t *cell, Error *error) {
    uint32_t x = 0;
    uint32_t y = 0;
    if (!read_whole(lines, text_format("%s x", what), words[0], 0, queries->width - 1, &x, error) ||
        !read_whole(lines, text_format("%s y", what), words[1], 0, queries->height - 1, &y,
                    error)) {
        return false;
    }
    *cell = y * queries->width + x;
    return !map || map->terrain.chars[*cell] != MAP_BLOCKED ||
           FAIL_AT(lines, error, "the %s (%u, %u) is blocked; are these another map's queries?",
                   what, x, y);
}

// The numbers are counted from the end, since a map's name may hold spaces.
static bool read_query(const Lines *lines, const GridMap *map, MapQueries *queries, MapQuery *query,
                       Error *error) {
    TextList words = words_of(lines);
    if (words.count < 2 + QUERY_NUMBERS) {
        return FAIL_AT(lines, error,
                       "a query has 9 fields split by tabs or spaces (bucket, map, width, height, "
                       "start x, start y, goal x, goal y, length), not '%s'",
                       excerpt_of(lines));
    }
    const char *const *numbers = words.items + words.count - QUERY_NUMBERS;
    if (!read_size(lines, numbers, queries, error) ||
        !read_cell(lines, "start", numbers + 2, map, queries, &query->start, error) ||
        !read_cell(lines, "goal", numbers + 4, map, queries, &query->goal, error)) {
        return false;
    }
    double *length = &query->published_length;
    if (!text_to_number(numbers[6], length) || *length < 0 || *length > 1e9) {
        return FAIL_AT(lines, error, "the length must be a number such as 31.3137, not '%.40s'",
                       numbers[6]);
    }
    return true;
}

static bool read_version(Lines *lines, Error *error) {
    if (!next_line(lines)) {
        return FAIL_AT(lines, error, "the file is empty");
    }
    TextList words = words_of(lines);
    if (line_is(words, "type", 2)) {
        return FAIL_AT(lines, error, "this is a map, not a file of queries; give it to --map");
    }
    double version = 0;
    return (line_is(words, "version", 2) && text_to_number(words.items[1], &version) &&
            version == 1) ||
           FAIL_AT(lines, error, "expected 'version 1', not '%s'", excerpt_of(lines));
}

static const char *map_name_in(const Lines *query_line) {
    TextList words = words_of(query_line);
    return text_join((TextList){words.items + 1, words.count - 1 - QUERY_NUMBERS}, " ");
}

bool map_queries_parse(const char *path, const char *text, const GridMap *map, MapQueries *queries,
                       Error *error) {
    *queries = (MapQueries){.width = map ? map->width : 0, .height = map ? map->height : 0};
    Lines lines = lines_of(path, text);
    if (!read_version(&lines, error)) {
        return false;
    }
    while (next_line(&lines)) {
        if (queries->queries.count == MAP_MAX_QUERIES) {
            return FAIL_AT(&lines, error, "more than the limit of %d queries", MAP_MAX_QUERIES);
        }
        MemoryMark mark = memory_mark();
        MapQuery query = {0};
        if (!read_query(&lines, map, queries, &query, error)) {
            return false;
        }
        memory_free_since(mark);
        LIST_PUSH(queries->queries, query);
        queries->total_length += query.published_length;
        queries->map_name = queries->map_name ? queries->map_name : map_name_in(&lines);
    }
    return queries->queries.count > 0 || FAIL_AT(&lines, error, "the file holds no queries");
}

bool map_read(const char *path, GridMap *map, Error *error) {
    Buffer text = {0};
    bool parsed = file_read_text(path, MAP_MAX_MIB * MIB, &text, error) &&
                  map_parse(path, buffer_text(&text), map, error);
    memory_free(text.chars);
    return parsed;
}

bool map_queries_read(const char *path, const GridMap *map, MapQueries *queries, Error *error) {
    Buffer text = {0};
    bool parsed = file_read_text(path, MAP_MAX_MIB * MIB, &text, error) &&
                  map_queries_parse(path, buffer_text(&text), map, queries, error);
    memory_free(text.chars);
    return parsed;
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
