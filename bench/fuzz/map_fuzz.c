// An input is a map, and after a zero byte its queries.
#include "formats/game/map.h"
#include "fuzz/fuzz.h"

void fuzz_input(FuzzInput input) {
    const char *queries_path = input.rest.length > 0 ? fuzz_file("queries.scen", input.rest) : NULL;
    ScenarioInput map;
    MapQueries queries;
    Error error = {0};
    if (!map_input_read(fuzz_file("grid.map", input.first), queries_path, &map, &error) &&
        queries_path) {
        map_queries_read(queries_path, NULL, &queries, &error);
    }
}
