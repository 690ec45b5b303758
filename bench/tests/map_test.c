#include "formats/game/map.h"
#include "tests/inputs.h"

#define HEADER "type octile\nheight 2\nwidth 3\nmap\n"
#define GOOD_MAP HEADER ".GS\nW@T\n"
#define QUERY "version 1\n0 a.map 3 2 "

static GridMap parsed(const char *text) {
    GridMap map;
    Error error = {0};
    assert_read(map_read(saved_as("a.map", text), &map, &error), error);
    return map;
}

TEST(a_map_reads_the_same_however_it_was_saved) {
    static const char *const spellings[] = {
        GOOD_MAP, "type octile\r\nheight 2\r\nwidth 3\r\nmap\r\n.GS\r\nW@T",
        "type octile\rheight 2\rwidth 3\rmap\r.GS\rW@O\r",
        "\nTYPE\tOctile \n Width  3\nHEIGHT\t2\n\nMap\n\n.gs \t\n\n  w@t\n\n\n"};
    const char terrain[] = {MAP_GROUND, MAP_GROUND,  MAP_GROUND,
                            MAP_WATER,  MAP_BLOCKED, MAP_BLOCKED};
    for (size_t i = 0; i < COUNT_OF(spellings); ++i) {
        GridMap map = parsed(spellings[i]);
        assert_true(map.width == 3 && map.height == 2 && map.open_cells == 4);
        assert_memory_equal(map.terrain.chars, terrain, sizeof terrain);
    }
}

TEST(a_broken_map_is_refused_by_line_and_cause) {
    static const Refusal refusals[] = {
        {"", "a.map:1: the file is empty"},
        {"version 1\n", "a.map:1: this is a file of queries"},
        {"type hex\n", "a.map:1: unknown map type 'hex'"},
        {"type octile\r\n\r\nheigth 2\r\n", "a.map:3: expected 'type octile'"},
        {"height 2\nheight 2\n", "a.map:2: the height is given twice"},
        {"height 4097\n", "a.map:1: height must be a whole number from 1 to 4096, not '4097'"},
        {"width -1\n", "a.map:1: width must be"},
        {"width 2.5\n", "a.map:1: width must be"},
        {"height 2\nmap\n", "a.map:2: the width must be given before 'map'"},
        {"height 2\nwidth 3\n", "a.map:2: the header does not end with a 'map' line"},
        {HEADER "...\n", "a.map:5: the map ends after 1 of its 2 rows"},
        {HEADER "...\n..\n", "a.map:6: the row has 2 cells, but the width is 3"},
        {HEADER "....\n...\n", "a.map:5: the row has 4 cells"},
        {HEADER "...\n.\xE2\x80\xA6.\n", "a.map:6: unknown terrain '\xE2\x80\xA6' in column 2"},
        {GOOD_MAP "...\n", "a.map:7: more rows than the height of 2"},
        {HEADER "@@@\nTTT\n", "the map has no open cell"}};
    for (size_t i = 0; i < COUNT_OF(refusals); ++i) {
        GridMap map;
        Error error = {0};
        assert_false(map_read(saved_as("a.map", refusals[i].text), &map, &error));
        assert_contains(error.message, refusals[i].message);
    }
}

TEST(queries_read_with_or_without_their_map) {
    GridMap map = parsed(GOOD_MAP);
    const char *text = "Version 1.0\r\n\r\n0\tmy level.map\t3\t2\t0\t1\t2\t0\t2.5\r\n"
                       "1  my level.map  3 2  1 0  1 0  0";
    for (int with_map = 0; with_map < 2; ++with_map) {
        MapQueries read;
        Error error = {0};
        assert_true(
            map_queries_read(saved_as("a.scen", text), with_map ? &map : NULL, &read, &error));
        assert_string_equal(read.map_name, "my level.map");
        assert_int_equal(read.queries.count, 2);
        assert_true(read.queries.items[0].start == 3 && read.queries.items[0].goal == 2);
        assert_near(read.total_length, 2.5, 0);
    }
}

TEST(broken_queries_are_refused_by_line_and_cause) {
    static const Refusal refusals[] = {
        {"\n\n", "a.scen:1: the file is empty"},
        {GOOD_MAP, "a.scen:1: this is a map"},
        {"version 2\n", "a.scen:1: expected 'version 1', not 'version 2'"},
        {"version 1\n", "a.scen:1: the file holds no queries"},
        {QUERY "0 0 1 0\n", "a.scen:2: a query has 9 fields"},
        {"version 1\n0 a.map 4 2 0 0 1 0 1\n", "a.scen:2: the query is for a map of 4 by 2"},
        {QUERY "3 0 1 0 1\n", "a.scen:2: start x must be a whole number from 0 to 2, not '3'"},
        {QUERY "0 0 1 x 1\n", "a.scen:2: goal y must be a whole number from 0 to 1, not 'x'"},
        {QUERY "0 0 1 1 1\n", "a.scen:2: the goal (1, 1) is blocked"},
        {QUERY "0 0 1 0 1,5\n",
         "a.scen:2: the length must be a number such as 31.3137, not '1,5'"}};
    GridMap map = parsed(GOOD_MAP);
    for (size_t i = 0; i < COUNT_OF(refusals); ++i) {
        MapQueries read;
        Error error = {0};
        assert_false(map_queries_read(saved_as("a.scen", refusals[i].text), &map, &read, &error));
        assert_contains(error.message, refusals[i].message);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_reads_the_same_however_it_was_saved),
        cmocka_unit_test(a_broken_map_is_refused_by_line_and_cause),
        cmocka_unit_test(queries_read_with_or_without_their_map),
        cmocka_unit_test(broken_queries_are_refused_by_line_and_cause)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
