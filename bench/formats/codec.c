#include "formats/codec.h"

#include <math.h>

Codec codec_open(Parser *parser, int newest) {
    Codec codec = {.parser = parser};
    json_read(parser->path, &codec.object, &parser->error);
    double format = json_number(codec.object, "format");
    if (format > newest) {
        parser_refuse(parser, "format %g is newer than this poolbench reads (%d); upgrade it",
                      format, newest);
    }
    return codec;
}

void codec_complain(Codec codec, const char *key, const char *expected) {
    if (!codec.writing) {
        parser_refuse(codec.parser, "damaged: \"%s\" should be %s", key, expected);
    }
}

static json_object *member(Codec codec, const char *key, json_type type, const char *expected) {
    json_object *found = json_member(codec.object, key, type);
    if (!found && json_object_object_get(codec.object, key)) {
        codec_complain(codec, key, expected);
    }
    return found;
}

void codec_number(Codec codec, const char *key, double *value) {
    if (codec.writing) {
        json_set_number(codec.object, key, *value);
        return;
    }
    *value = json_number(codec.object, key);
    if (!isfinite(*value) && json_object_object_get(codec.object, key)) {
        codec_complain(codec, key, "a number");
    }
}

void codec_optional_number(Codec codec, const char *key, double *value) {
    if (!codec.writing || *value != 0) {
        codec_number(codec, key, value);
        *value = isnan(*value) ? 0 : *value;
    }
}

void codec_positive(Codec codec, const char *key, double *value) {
    codec_number(codec, key, value);
    if (!(*value > 0)) {
        codec_complain(codec, key, "a number above zero");
    }
}

void codec_bool(Codec codec, const char *key, bool *value) {
    if (codec.writing) {
        json_set_bool(codec.object, key, *value);
    } else {
        *value = json_object_get_boolean(member(codec, key, json_type_boolean, "true or false"));
    }
}

void codec_text(Codec codec, const char *key, const char **value) {
    if (codec.writing) {
        json_set_text(codec.object, key, *value);
    } else {
        *value = member(codec, key, json_type_string, "text") ? json_text(codec.object, key) : NULL;
    }
}

void codec_name(Codec codec, const char *key, const char **value) {
    codec_text(codec, key, value);
    if (!codec.writing && !*value) {
        codec_complain(codec, key, "text");
        *value = "";
    }
}

void codec_optional_text(Codec codec, const char *key, const char **value) {
    if (!codec.writing || *value) {
        codec_text(codec, key, value);
    }
}

void codec_texts(Codec codec, const char *key, TextList *value) {
    if (codec.writing) {
        json_set_texts(codec.object, key, *value);
        return;
    }
    json_object *array = codec_array(codec, key).object;
    for (size_t i = 0; i < json_length(array); ++i) {
        json_object *element = json_object_array_get_idx(array, i);
        if (!json_object_is_type(element, json_type_string)) {
            codec_complain(codec, key, "a list of texts");
            return;
        }
        LIST_PUSH(*value, text_format("%s", json_object_get_string(element)));
    }
}

void codec_samples(Codec codec, const char *key, Samples *value) {
    json_object *array = codec_array(codec, key).object;
    for (size_t i = 0; codec.writing && i < value->count; ++i) {
        json_object_array_add(array, json_of_number(value->items[i]));
    }
    for (size_t i = 0; !codec.writing && i < json_length(array); ++i) {
        LIST_PUSH(*value, json_as_number(json_object_array_get_idx(array, i)));
        if (!isfinite(*LIST_LAST(*value))) {
            codec_complain(codec, key, "a list of numbers");
        }
    }
}

void codec_param(Codec codec, const char *key, Params *params) {
    json_object *entry = json_object_object_get(codec.object, key);
    if (codec.writing && isnan(params_number(*params, key))) {
        json_set_text(codec.object, key, params_text(*params, key));
    } else if (codec.writing) {
        json_set_number(codec.object, key, params_number(*params, key));
    } else {
        const char *text = json_object_is_type(entry, json_type_double)
                               ? text_format("%.12g", json_object_get_double(entry))
                               : text_format("%s", entry ? json_object_get_string(entry) : "");
        LIST_PUSH(*params, (Param){.key = text_format("%s", key), .text = text});
    }
}

void codec_params(Codec codec, const char *key, Params *value) {
    Codec fields = codec_object(codec, key);
    if (codec.writing) {
        FOR_EACH (param, *value) {
            codec_param(fields, param->key, value);
        }
    } else if (fields.object) {
        json_object_iter each;
        json_object_object_foreachC(fields.object, each) {
            codec_param(fields, each.key, value);
        }
    }
}

void codec_interval(Codec codec, const char *key, Interval *value) {
    Codec fields = codec_object(codec, key);
    codec_number(fields, "value", &value->value);
    codec_number(fields, "low", &value->low);
    codec_number(fields, "high", &value->high);
}

void codec_verdict(Codec codec, const char *key, Verdict *value) {
    const char *name = VERDICT_NAMES[*value];
    codec_text(codec, key, &name);
    if (!codec.writing) {
        const char *const *known = LIST_FIND(each, AS_LIST(VERDICT_NAMES), text_equal(*each, name));
        *value = known ? (Verdict)(known - VERDICT_NAMES) : VERDICT_UNCLEAR;
    }
}

Codec codec_object(Codec codec, const char *key) {
    json_object *found = member(codec, key, json_type_object, "an object");
    codec.object = codec.writing && !found ? json_add_object(codec.object, key) : found;
    return codec;
}

Codec codec_array(Codec codec, const char *key) {
    codec.object = codec.writing ? json_add_array(codec.object, key)
                                 : member(codec, key, json_type_array, "a list");
    return codec;
}

Codec codec_element(Codec array, size_t index) {
    if (array.writing) {
        array.object = json_append_object(array.object);
    } else {
        array.object = index < json_length(array.object)
                           ? json_object_array_get_idx(array.object, index)
                           : NULL;
    }
    return array;
}
