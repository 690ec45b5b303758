#include "formats/runtime/runtime_file.h"

#include <glib.h>
#include <math.h>

#include "base/home.h"
#include "formats/ini.h"

// A key, and the one field that it fills.
typedef struct {
    const char *section, *key;
    const char **text;
    TextList *words;
    double *number;
    bool *flag;
    bool required;
} Key;
typedef LIST_OF(Key) Keys;

static Keys keys_of(Runtime *to) {
    const Key keys[] = {{"runtime", "label", .text = &to->note.label, .required = true},
                        {"runtime", "title", .text = &to->note.title},
                        {"runtime", "language", .text = &to->note.language},
                        {"runtime", "collector", .text = &to->note.collector},
                        {"runtime", "caveat", .text = &to->note.caveat},
                        {"runtime", "order", .number = &to->order},
                        {"runtime", "common", .flag = &to->common},
                        {"program", "needs", .words = &to->programs},
                        {"program", "package", .text = &to->package},
                        {"program", "version", .words = &to->version},
                        {"program", "version_pattern", .text = &to->version_pattern},
                        {"program", "build", .words = &to->build},
                        {"program", "start", .words = &to->start, .required = true},
                        {"program", "check", .words = &to->check},
                        {"program", "settings", .words = &to->settings},
                        {"program", "environment", .words = &to->environment},
                        {"program", "script_error", .text = &to->script_error},
                        {"program", "turns", .flag = &to->turns},
                        {"program", "turn_ms", .number = &to->turn_ms},
                        {"program", "max_plays", .number = &to->max_plays},
                        {"program", "all_cores", .flag = &to->all_cores},
                        {"pools", "folder", .text = &to->pools, .required = true},
                        {"pools", "ending", .text = &to->ending, .required = true},
                        {"pools", "floor", .text = &to->floor},
                        {"limits", "level_objects", .number = &to->level_objects},
                        {"limits", "max_level_objects", .number = &to->max_level_objects},
                        {"limits", "max_live", .number = &to->max_live},
                        {"limits", "step_ns", .number = &to->step_ns},
                        {"limits", "spawn_ns", .number = &to->spawn_ns},
                        {"limits", "sibling_ns", .number = &to->sibling_ns}};
    return LIST_MAP(Keys, key, AS_LIST(keys), *key);
}

// A round must take well under a second, so games are smaller than in C.
Runtime runtime_new(const char *name) {
    Runtime runtime = {.note.name = name,
                       .order = INFINITY,
                       .common = true,
                       .turn_ms = 10,
                       .version_pattern = "(\\d+(\\.\\d+)+)",
                       .level_objects = 300000,
                       .max_level_objects = 5000000,
                       .max_live = 500000,
                       .step_ns = 40,
                       .spawn_ns = 1000};
    params_set(&runtime.sizes, "blaster", "frames=1200");
    params_set(&runtime.sizes, "waves", "frames=1500");
    params_set(&runtime.sizes, "bullet-hell", "bullets=5000");
    params_set(&runtime.sizes, "crowd", "live=2000");
    return runtime;
}

// The other placeholders are filled in when a command is started.
static const char *with_folders(const Parser *parser, const char *text) {
    text = text_replace(text, "{home}", path_folder(home_source("pools")));
    return text_replace(text, "{folder}", path_folder(parser->path));
}

static const char *path_from(const char *folder, const char *path) {
    return path_real(text_take(g_canonicalize_filename(path, folder)));
}

static TextList read_words(Parser *parser, const IniEntry *entry) {
    static const char UNKNOWN[] =
        "(\\{(?!(folder|home|scratch|pool|with|built|project|scene)})\\w+})";
    TextList words = {0};
    if (!text_shell_split(entry->value, &words)) {
        parser_refuse(parser, "%s has a quote that is not closed", entry->key);
    } else if (text_matches(entry->value, UNKNOWN)) {
        parser_refuse(parser, "%s has the unknown placeholder %s", entry->key,
                      text_capture(entry->value, UNKNOWN));
    }
    return LIST_MAP(TextList, word, words, with_folders(parser, *word));
}

static void read_value(Parser *parser, const Key *key, const IniEntry *entry) {
    const char *value = entry->value;
    if (!*value) {
        parser_refuse(parser, "%s has no value", key->key);
    } else if (key->text) {
        *key->text = value;
    } else if (key->words) {
        *key->words = read_words(parser, entry);
    } else if (key->number && (!text_to_number(value, key->number) || *key->number < 0)) {
        parser_refuse(parser, "%s must be a number that is not negative, not '%s'", key->key,
                      value);
    } else if (key->flag) {
        *key->flag = text_equal(text_lower(value), "yes");
        if (!*key->flag && !text_equal(text_lower(value), "no")) {
            parser_refuse(parser, "%s must be yes or no, not '%s'", key->key, value);
        }
    }
}

static void read_entry(Parser *parser, const char *section, const IniEntry *entry, Runtime *to) {
    if (text_ends_with(section, "sizes")) {
        if (!text_matches(entry->value, "^([\\w.]+=[^\\s=]+\\s*)+$")) {
            parser_refuse(parser, "%s must be parameters, such as frames=480", entry->key);
        }
        params_set(text_equal(section, "sizes") ? &to->sizes : &to->quick_sizes, entry->key,
                   entry->value);
        return;
    }
    Keys keys = LIST_FILTER(key, keys_of(to), text_equal(key->section, section));
    const Key *known = LIST_FIND(key, keys, text_equal(key->key, entry->key));
    if (!known) {
        parser_refuse(parser, "[%s] has no key '%s'; %s", section, entry->key,
                      text_suggest(entry->key, LIST_MAP(TextList, key, keys, key->key)));
        return;
    }
    read_value(parser, known, entry);
    if (known->text == &to->pools) {
        to->pools = path_from(path_folder(parser->path), with_folders(parser, entry->value));
        if (!path_is_folder(to->pools)) {
            parser_refuse(parser, "%s is not a folder", to->pools);
        }
    } else if (known->text == &to->version_pattern && !text_is_pattern(entry->value)) {
        parser_refuse(parser, "version_pattern is not a regular expression");
    }
}

static bool read_file(const char *folder, bool is_original, Runtime *runtime, Error *error) {
    TextList names = TEXTS("runtime", "program", "pools", "limits", "sizes", "quick sizes");
    Parser parser = parser_open(path_join(folder, RUNTIME_FILE), INI_MAX_BYTES);
    IniFile file = ini_read(&parser);
    FOR_EACH (section, file) {
        const char *name = text_lower(section->name);
        parser.line = section->line;
        if (!text_list_has(names, name)) {
            parser_refuse(&parser, "unknown section [%s]; %s", name, text_suggest(name, names));
        }
        FOR_EACH (entry, section->entries) {
            parser.line = entry->line;
            Error inner = {0};
            if (LIST_FIND(other, section->entries, text_equal(other->key, entry->key)) != entry) {
                parser_refuse(&parser, "%s is given twice", entry->key);
            } else if (!text_equal(entry->key, "like")) {
                read_entry(&parser, name, entry, runtime);
            } else if (is_original || entry != file.items->entries.items) {
                parser_refuse(&parser,
                              "like must be the first key, and name a runtime without one");
            } else if (!read_file(path_from(folder, with_folders(&parser, entry->value)), true,
                                  runtime, &inner)) {
                parser_refuse(&parser, "%s", inner.message);
            }
        }
    }
    Keys keys = keys_of(runtime);
    FOR_EACH (key, keys) {
        if (key->required && (key->text ? !*key->text : key->words->count == 0)) {
            const IniSection *section =
                LIST_FIND(each, file, text_equal(text_lower(each->name), key->section));
            parser.line = section ? section->line : 0;
            parser_refuse(&parser, "[%s] needs the key %s", key->section, key->key);
        }
    }
    return parser_finish(&parser, error);
}

bool runtime_read(const char *folder, Runtime *runtime, Error *error) {
    folder = path_from(NULL, folder);
    *runtime = runtime_new(path_name(folder));
    runtime->folder = folder;
    if (!read_file(folder, false, runtime, error)) {
        return false;
    }
    if (!runtime->note.title) {
        runtime->note.title = text_format("%s {version}", runtime->note.label);
    }
    const char *baseline = text_format("%s/" BASELINE "%s", runtime->pools, runtime->ending);
    if (!path_exists(baseline)) {
        return FAIL(error, "%s/" RUNTIME_FILE ": its pools need a baseline, %s", folder, baseline);
    }
    return text_matches(runtime->note.name, "^[\\w.+-]+$") ||
           FAIL(error, "%s: a runtime is named after its folder, in letters, digits and _.+-",
                folder);
}

Runtimes runtimes_built_in(void) {
    Runtimes runtimes = {0};
    TextList names = folder_list(home_source("scenarios/players"));
    FOR_EACH (name, names) {
        const char *folder = path_join(home_source("scenarios/players"), *name);
        if (path_exists(path_join(folder, RUNTIME_FILE))) {
            Runtime runtime;
            Error error = {0};
            die_unless(runtime_read(folder, &runtime, &error), STATUS_BAD_INPUT, &error);
            LIST_PUSH(runtimes, runtime);
        }
    }
    return LIST_SORTED(runtime, runtimes, runtime->order);
}
