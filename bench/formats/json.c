#include "formats/json.h"

#include <glib.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/units.h"
#include "base/utf8.h"
#include "formats/parser.h"

static size_t occurrences(const char *text, size_t length, char mark) {
    size_t count = 0;
    for (size_t i = 0; i < length; ++i) {
        count += text[i] == mark;
    }
    return count;
}

// Old versions of Google Benchmark write inf and -nan as printf does; json-c knows only NaN. The
// first alternative steps over strings.
static char *with_standard_nans(const char *text) {
    g_autoptr(GRegex) bare =
        g_regex_new("\"(?:[^\"\\\\]++|\\\\.)*+\"?(*SKIP)(*FAIL)|-?\\b(?:nan|inf)\\b(?:\\(ind\\))?",
                    G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL);
    char *respelled = g_regex_replace_literal(bare, text, -1, 0, "NaN", 0, NULL);
    return respelled ? respelled : g_strdup(text);
}

// json-c takes most of a kilobyte for `{}`, so a limit on bytes does not bound its memory. Marks
// inside text count too; real files are far from either limit.
static bool is_within_limits(const char *path, const char *text, size_t length, Error *error) {
    size_t objects = occurrences(text, length, '{') + occurrences(text, length, '[');
    if (objects > JSON_MAX_OBJECTS) {
        return FAIL(error, "%s: more than the limit of %s objects and lists", path,
                    show_count(JSON_MAX_OBJECTS));
    }
    return occurrences(text, length, ',') <= JSON_MAX_VALUES ||
           FAIL(error, "%s: more than the limit of %s values", path, show_count(JSON_MAX_VALUES));
}

bool json_parse(const char *path, const Buffer *text, json_object **document, Error *error) {
    static const char blanks[] = " \t\r\n";
    *document = NULL;
    if (!is_within_limits(path, text->chars, text->length, error)) {
        return false;
    }
    g_autofree char *chars = with_standard_nans(buffer_text(text));
    if (chars[strspn(chars, blanks)] == '\0') {
        return FAIL(error, "%s: the file is empty", path);
    }
    json_tokener *tokener = json_tokener_new_ex(JSON_MAX_DEPTH + 1);
    *document = json_tokener_parse_ex(tokener, chars, (int)strlen(chars));
    enum json_tokener_error problem = json_tokener_get_error(tokener);
    size_t end = json_tokener_get_parse_end(tokener);
    json_tokener_free(tokener);
    Parser parser = {.path = path, .line = 1 + occurrences(chars, end, '\n')};
    if (problem == json_tokener_continue) {
        parser_refuse(&parser, "the JSON is cut off; was its writer killed?");
    } else if (problem == json_tokener_error_depth) {
        parser_refuse(&parser, "nested deeper than the limit of %d levels", JSON_MAX_DEPTH);
    } else if (problem != json_tokener_success) {
        parser_refuse(&parser, "not JSON: %s", json_tokener_error_desc(problem));
    } else if (chars[end + strspn(chars + end, blanks)] != '\0') {
        parser_refuse(&parser, "more text follows the end of the JSON");
        json_object_put(*document);
        *document = NULL;
    }
    return parser_finish(&parser, error);
}

bool json_read(const char *path, json_object **document, Error *error) {
    Buffer text = {0};
    bool parsed = file_read_text(path, JSON_MAX_BYTES, &text, error) &&
                  json_parse(path, &text, document, error);
    memory_free(text.chars);
    return parsed;
}

json_object *json_read_or_null(const char *path) {
    json_object *document = NULL;
    json_read(path, &document, &(Error){0});
    return document;
}

json_object *json_member(json_object *object, const char *key, json_type type) {
    json_object *member = json_object_object_get(object, key);
    return json_object_is_type(member, type) ? member : NULL;
}

const char *json_text(json_object *object, const char *key) {
    json_object *member = json_member(object, key, json_type_string);
    return member ? text_format("%s", json_object_get_string(member)) : NULL;
}

double json_as_number(json_object *value) {
    bool numeric =
        json_object_is_type(value, json_type_int) || json_object_is_type(value, json_type_double);
    return numeric ? json_object_get_double(value) : NAN;
}

double json_number(json_object *object, const char *key) {
    return json_as_number(json_object_object_get(object, key));
}

bool json_is_true(json_object *object, const char *key) {
    return json_object_get_boolean(json_member(object, key, json_type_boolean));
}

JsonList json_list(json_object *object, const char *key) {
    json_object *array = json_object_object_get(object, key);
    JsonList elements = {0};
    for (size_t i = 0; i < json_length(array); ++i) {
        LIST_PUSH(elements, json_object_array_get_idx(array, i));
    }
    return elements;
}

size_t json_length(json_object *array) {
    return json_object_is_type(array, json_type_array) ? json_object_array_length(array) : 0;
}

json_object *json_of_number(double number) {
    if (!isfinite(number)) {
        return NULL;
    }
    if (number == floor(number) && fabs(number) < 0x1p53) {
        return json_object_new_int64((int64_t)number);
    }
    char digits[32];
    snprintf(digits, sizeof digits, "%.12g", number);
    return json_object_new_double_s(number, digits);
}

static json_object *json_of_text(const char *text) {
    return text ? json_object_new_string(utf8_repair(text)) : NULL;
}

static json_object *add(json_object *object, const char *key, json_object *value) {
    json_object_object_add(object, utf8_repair(key), value);
    return value;
}

void json_set_number(json_object *object, const char *key, double number) {
    add(object, key, json_of_number(number));
}

void json_set_text(json_object *object, const char *key, const char *text) {
    add(object, key, json_of_text(text));
}

void json_set_texts(json_object *object, const char *key, TextList texts) {
    json_object *array = json_add_array(object, key);
    FOR_EACH (text, texts) {
        json_object_array_add(array, json_of_text(*text));
    }
}

void json_set_bool(json_object *object, const char *key, bool value) {
    add(object, key, json_object_new_boolean(value));
}

json_object *json_add_object(json_object *object, const char *key) {
    return add(object, key, json_object_new_object());
}

json_object *json_add_array(json_object *object, const char *key) {
    return add(object, key, json_object_new_array());
}

json_object *json_append_object(json_object *array) {
    json_object *element = json_object_new_object();
    json_object_array_add(array, element);
    return element;
}

static const char *finish(json_object *document, int style) {
    const char *text = text_format(
        "%s\n", json_object_to_json_string_ext(document, style | JSON_C_TO_STRING_NOSLASHESCAPE));
    json_object_put(document);
    return text;
}

const char *json_finish(json_object *document) {
    return finish(document, JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED);
}

const char *json_finish_compact(json_object *document) {
    return finish(document, JSON_C_TO_STRING_PLAIN);
}
