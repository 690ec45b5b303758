// Moves fields between a struct and a JSON object, either way, so that a format is described once.
// A field that is missing reads as null, NaN, false or empty.
#ifndef FORMATS_CODEC_H
#define FORMATS_CODEC_H

#include "formats/json.h"
#include "formats/parser.h"
#include "model/run.h"

typedef struct {
    json_object *object;
    bool writing;
    bool samples;   // raw samples, as against a summary's derived figures
    Parser *parser; // takes what is wrong with what was read
} Codec;

// For reading the parser's file, which is refused if its "format" is above `newest`. The caller
// releases the object.
Codec codec_open(Parser *parser, int newest);
void codec_complain(Codec codec, const char *key, const char *expected);

void codec_number(Codec codec, const char *key, double *value);
// Zero is left out, and a missing one reads as zero.
void codec_optional_number(Codec codec, const char *key, double *value);
void codec_positive(Codec codec, const char *key, double *value);
void codec_bool(Codec codec, const char *key, bool *value);
// A name must be there; a text may be null; an optional one is then left out.
void codec_name(Codec codec, const char *key, const char **value);
void codec_text(Codec codec, const char *key, const char **value);
void codec_optional_text(Codec codec, const char *key, const char **value);
void codec_texts(Codec codec, const char *key, TextList *value);
void codec_samples(Codec codec, const char *key, Samples *value);
// One of the list, as a member of the object itself; and all of them, as an object.
void codec_param(Codec codec, const char *key, Params *params);
void codec_params(Codec codec, const char *key, Params *value);
void codec_interval(Codec codec, const char *key, Interval *value);
void codec_verdict(Codec codec, const char *key, Verdict *value);

// When writing, makes the object unless it is there.
Codec codec_object(Codec codec, const char *key);
Codec codec_array(Codec codec, const char *key);
// When writing, appends an element.
Codec codec_element(Codec array, size_t index);

// `each(Codec, Item *)` describes one element of the list.
#define CODEC_LIST(codec, key, list, each)                                                         \
    do {                                                                                           \
        Codec elements = codec_array(codec, key);                                                  \
        if (!elements.writing) {                                                                   \
            (list).count = json_length(elements.object);                                           \
            (list).items = NEW(__typeof__(*(list).items), (list).count);                           \
        }                                                                                          \
        for (size_t index = 0; index < (list).count; ++index) {                                    \
            each(codec_element(elements, index), &(list).items[index]);                            \
        }                                                                                          \
    } while (0)

#endif
