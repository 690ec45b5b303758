// JSON through json-c: reading with limits and clear errors, and writing strictly.
#ifndef FORMATS_JSON_H
#define FORMATS_JSON_H

#include <json-c/json.h>

#include "base/files.h"

#define JSON_MAX_BYTES (64 * MIB)
enum { JSON_MAX_DEPTH = 32, JSON_MAX_OBJECTS = 400000, JSON_MAX_VALUES = 2500000 };

typedef LIST_OF(json_object *) JsonList;

// The caller releases `*document` with json_object_put.
bool json_read(const char *path, json_object **document, Error *error);
// Null if the file is no JSON.
json_object *json_read_or_null(const char *path);
bool json_parse(const char *path, const Buffer *text, json_object **document, Error *error);

// Members of an object; null, NaN, false or empty when missing or of another type. Text is copied.
json_object *json_member(json_object *object, const char *key, json_type type);
const char *json_text(json_object *object, const char *key);
double json_number(json_object *object, const char *key);
bool json_is_true(json_object *object, const char *key);
JsonList json_list(json_object *object, const char *key);
// NaN for anything but a number.
double json_as_number(json_object *value);
// 0 for anything but an array.
size_t json_length(json_object *array);

// Null for NaN and the infinities; bytes that are not UTF-8 become U+FFFD.
json_object *json_of_number(double number);
void json_set_number(json_object *object, const char *key, double number);
void json_set_text(json_object *object, const char *key, const char *text);
void json_set_texts(json_object *object, const char *key, TextList texts);
void json_set_bool(json_object *object, const char *key, bool value);
// These add a new, empty member or element and return it.
json_object *json_add_object(json_object *object, const char *key);
json_object *json_add_array(json_object *object, const char *key);
json_object *json_append_object(json_object *array);

// Both end with a newline and release the document.
const char *json_finish(json_object *document);
const char *json_finish_compact(json_object *document);

#endif
