#include "report/content/foreign/result_set.h"

#include <math.h>
#include <stdlib.h>

#include "base/names.h"

bool lineup_read(TextList paths, Lineup *lineup, Error *error) {
    if (paths.count > LINEUP_MOST_FILES) {
        return FAIL(error, "%zu files, above the limit of %d side by side", paths.count,
                    LINEUP_MOST_FILES);
    }
    *lineup = (Lineup){0};
    FOR_EACH (path, paths) {
        ForeignResults results;
        if (!foreign_read(*path, &results, error)) {
            return false;
        }
        LIST_PUSH(lineup->files, results);
    }
    return true;
}

// Stems, unless two are alike, as in old/results.json and new/results.json.
static TextList file_labels(const Lineup *lineup) {
    NameIndex stems = {0};
    FOR_EACH (file, lineup->files) {
        name_number(&stems, path_stem(file->path));
    }
    if (stems.names.count == lineup->files.count) {
        return stems.names;
    }
    TextList labels = {0};
    NameIndex paths = {0};
    FOR_EACH (file, lineup->files) {
        size_t uses = name_count(&paths, file->path);
        LIST_PUSH(labels, uses > 1 ? text_format("%s (%zu)", file->path, uses) : file->path);
    }
    return labels;
}

static void match_benchmarks(Lineup *lineup) {
    NameIndex titles = {0};
    for (size_t file = 0; file < lineup->files.count; ++file) {
        FOR_EACH (benchmark, lineup->files.items[file].benchmarks) {
            size_t number = name_number(&titles, benchmark->title);
            if (number >= lineup->entrants.count) {
                LIST_PUSH(lineup->entrants, (Entrant){.first = benchmark});
            }
            lineup->entrants.items[number].in_file[file] = benchmark;
        }
    }
}

static const char *family_key(const ForeignBenchmark *benchmark, const Param *parameter) {
    return text_format("%s\n%s", benchmark->family, parameter->key);
}

// For each parameter of each family, counts its different numbers.
static NameIndex count_values(const Lineup *lineup) {
    NameIndex values = {0};
    NameIndex counts = {0};
    FOR_EACH (entrant, lineup->entrants) {
        FOR_EACH (parameter, entrant->first->parameters) {
            const char *key = family_key(entrant->first, parameter);
            if (!isnan(params_number(entrant->first->parameters, parameter->key)) &&
                name_count(&values, text_format("%s\n%s", key, parameter->text)) == 1) {
                name_count(&counts, key);
            }
        }
    }
    return counts;
}

// The numeric parameter with the most values in the family; null if none varies.
static const Param *axis_of(const ForeignBenchmark *benchmark, NameIndex *value_counts) {
    const Param *axis = NULL;
    size_t most = 1;
    FOR_EACH (parameter, benchmark->parameters) {
        size_t number = name_number(value_counts, family_key(benchmark, parameter));
        if (value_counts->uses.items[number] > most &&
            !isnan(params_number(benchmark->parameters, parameter->key))) {
            most = value_counts->uses.items[number];
            axis = parameter;
        }
    }
    return axis;
}

static const char *curve_name(const ForeignBenchmark *benchmark, const Param *axis) {
    const char *name = benchmark->family;
    FOR_EACH (parameter, benchmark->parameters) {
        name = parameter == axis ? name
                                 : text_format("%s, %s=%s", name, parameter->key, parameter->text);
    }
    return name;
}

static int by_x(const void *a, const void *b) {
    const Entrant *first = *(Entrant *const *)a;
    const Entrant *second = *(Entrant *const *)b;
    if (first->x != second->x) {
        return first->x < second->x ? -1 : 1;
    }
    return first < second ? -1 : 1;
}

static bool is_a_line(const Curve *curve) {
    for (size_t i = 1; i < curve->entrants.count; ++i) {
        if (curve->entrants.items[i - 1]->x == curve->entrants.items[i]->x) {
            return false;
        }
    }
    return curve->entrants.count > 1;
}

static void find_curves(Lineup *lineup) {
    NameIndex value_counts = count_values(lineup);
    NameIndex keys = {0};
    LIST_OF(Curve) candidates = {0};
    FOR_EACH (entrant, lineup->entrants) {
        const Param *axis = axis_of(entrant->first, &value_counts);
        if (!axis) {
            LIST_PUSH(lineup->singles, entrant);
            continue;
        }
        const char *name = curve_name(entrant->first, axis);
        size_t number = name_number(&keys, text_format("%s\n%s", name, axis->key));
        if (number >= candidates.count) {
            LIST_PUSH(candidates, (Curve){.name = name, .parameter = axis->key});
        }
        entrant->x = params_number(entrant->first->parameters, axis->key);
        LIST_PUSH(candidates.items[number].entrants, entrant);
    }
    FOR_EACH (curve, candidates) {
        qsort((void *)curve->entrants.items, curve->entrants.count, sizeof(Entrant *), by_x);
        if (is_a_line(curve)) {
            LIST_PUSH(lineup->curves, *curve);
            continue;
        }
        FOR_EACH (entrant, curve->entrants) {
            LIST_PUSH(lineup->singles, *entrant);
        }
    }
}

void lineup_arrange(Lineup *lineup) {
    lineup->labels = file_labels(lineup);
    match_benchmarks(lineup);
    find_curves(lineup);
}
