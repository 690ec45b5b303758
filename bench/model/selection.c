#include "model/selection.h"

#include <string.h>

#include "base/names.h"

static bool split_pair(const char *text, const char *form, Param *pair, Error *error) {
    const char *equals = strrchr(text, '=');
    if (equals) {
        *pair = (Param){.key = text_trim(text_copy(text, (size_t)(equals - text))),
                        .text = text_trim(equals + 1)};
    }
    return (equals && *pair->key && *pair->text) || FAIL(error, "%s: expected %s", text, form);
}

bool setting_parse(const char *text, Params *settings, Error *error) {
    Param pair = {0};
    if (!split_pair(text, "key=value", &pair, error)) {
        return false;
    }
    params_set(settings, pair.key, pair.text);
    return true;
}

bool sweep_parse(const char *text, Sweeps *sweeps, Error *error) {
    Param pair = {0};
    if (!split_pair(text, "key=v1,v2", &pair, error)) {
        return false;
    }
    Sweep sweep = {.key = pair.key, .values = text_split(pair.text, ",")};
    if (sweep.values.count == 0) {
        return FAIL(error, "%s: expected key=v1,v2", text);
    }
    NameIndex seen = {0};
    FOR_EACH (value, sweep.values) {
        if (name_count(&seen, *value) > 1) {
            return FAIL(error, "%.200s: the value %s is given twice", text, *value);
        }
    }
    Sweep *earlier = LIST_FIND(other, *sweeps, text_equal(other->key, sweep.key));
    if (earlier) {
        *earlier = sweep;
    } else {
        LIST_PUSH(*sweeps, sweep);
    }
    return true;
}

double sweeps_point_count(Sweeps sweeps) {
    double count = 1;
    FOR_EACH (sweep, sweeps) {
        count *= (double)sweep->values.count;
    }
    return count;
}

SelectedPoints sweeps_points(Sweeps sweeps) {
    SelectedPoints points = {0};
    size_t count = (size_t)sweeps_point_count(sweeps);
    for (size_t index = 0; index < count; ++index) {
        Params params = {0};
        size_t stride = count;
        FOR_EACH (sweep, sweeps) {
            stride /= sweep->values.count;
            params_set(&params, sweep->key,
                       sweep->values.items[index / stride % sweep->values.count]);
        }
        LIST_PUSH(points, (SelectedPoint){.label = params.count ? params_show(params) : NULL,
                                          .params = params,
                                          .swept = params});
    }
    return points;
}
