#include "report/content/foreign/result_set.h"

#include <math.h>

#include "base/names.h"

bool result_set_read(TextList paths, ResultSet *set, Error *error) {
    if (paths.count > RESULT_SET_MAX_FILES) {
        return FAIL(error, "%zu files, above the limit of %d side by side", paths.count,
                    RESULT_SET_MAX_FILES);
    }
    *set = (ResultSet){0};
    FOR_EACH (path, paths) {
        ForeignResults results;
        if (!foreign_read(*path, &results, error)) {
            return false;
        }
        LIST_PUSH(set->files, results);
    }
    return true;
}

// Stems, unless two are alike, as in old/results.json and new/results.json.
static TextList file_labels(const ResultSet *set) {
    NameIndex stems = {0};
    FOR_EACH (file, set->files) {
        name_number(&stems, path_stem(file->path));
    }
    if (stems.names.count == set->files.count) {
        return stems.names;
    }
    TextList labels = {0};
    NameIndex paths = {0};
    FOR_EACH (file, set->files) {
        size_t uses = name_count(&paths, file->path);
        LIST_PUSH(labels, uses > 1 ? text_format("%s (%zu)", file->path, uses) : file->path);
    }
    return labels;
}

static void match_benchmarks(ResultSet *set) {
    NameIndex titles = {0};
    for (size_t file = 0; file < set->files.count; ++file) {
        FOR_EACH (benchmark, set->files.items[file].benchmarks) {
            size_t number = name_number(&titles, benchmark->title);
            if (number >= set->rows.count) {
                LIST_PUSH(set->rows, (ResultRow){.first = benchmark});
            }
            set->rows.items[number].in_file[file] = benchmark;
        }
    }
}

static const char *family_key(const ForeignBenchmark *benchmark, const Param *parameter) {
    return text_format("%s\n%s", benchmark->family, parameter->key);
}

// For each parameter of each family, counts its different numbers.
static NameIndex count_values(const ResultSet *set) {
    NameIndex values = {0};
    NameIndex counts = {0};
    FOR_EACH (row, set->rows) {
        FOR_EACH (parameter, row->first->parameters) {
            const char *key = family_key(row->first, parameter);
            if (!isnan(params_number(row->first->parameters, parameter->key)) &&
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

static bool is_a_line(const Curve *curve) {
    for (size_t i = 1; i < curve->rows.count; ++i) {
        if (curve->rows.items[i - 1].x == curve->rows.items[i].x) {
            return false;
        }
    }
    return curve->rows.count > 1;
}

static void find_curves(ResultSet *set) {
    NameIndex value_counts = count_values(set);
    NameIndex keys = {0};
    LIST_OF(Curve) candidates = {0};
    FOR_EACH (row, set->rows) {
        const Param *axis = axis_of(row->first, &value_counts);
        if (!axis) {
            LIST_PUSH(set->singles, *row);
            continue;
        }
        const char *name = curve_name(row->first, axis);
        size_t number = name_number(&keys, text_format("%s\n%s", name, axis->key));
        if (number >= candidates.count) {
            LIST_PUSH(candidates, (Curve){.name = name, .parameter = axis->key});
        }
        row->x = params_number(row->first->parameters, axis->key);
        LIST_PUSH(candidates.items[number].rows, *row);
    }
    FOR_EACH (curve, candidates) {
        curve->rows = LIST_SORTED(row, curve->rows, row->x);
        if (is_a_line(curve)) {
            LIST_PUSH(set->curves, *curve);
        } else {
            LIST_APPEND(set->singles, curve->rows);
        }
    }
}

void result_set_arrange(ResultSet *set) {
    set->labels = file_labels(set);
    match_benchmarks(set);
    find_curves(set);
}

double result_row_ratio(const ResultRow *row, size_t file) {
    const ForeignBenchmark *base = row->in_file[0];
    const ForeignBenchmark *other = row->in_file[file];
    if (!base || !other || base->failure || other->failure) {
        return NAN;
    }
    // A mean is never held against a median.
    bool by_median = !isnan(base->wall.median) && !isnan(other->wall.median);
    double ratio =
        by_median ? other->wall.median / base->wall.median : other->wall.mean / base->wall.mean;
    ratio *= other->divisor / base->divisor;
    return isfinite(ratio) ? ratio : NAN;
}
