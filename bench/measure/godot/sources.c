#include "measure/godot/sources.h"

#include <string.h>

#include "base/files.h"

enum { MAX_SOURCE_MIB = 16, MAX_LINES = 12 };

#define INSTANTIATE "\\.instan(?:tiate|ce)\\("
#define FREE "\\b(?:queue_free\\b|free\\(\\))"

static void read_folder(Sources *sources, const char *root, const char *inside) {
    TextList names = folder_list(path_join(root, inside));
    FOR_EACH (name, names) {
        const char *relative = *inside ? path_join(inside, *name) : *name;
        const char *path = path_join(root, relative);
        SourceFile file = {.path = text_format("res://%s", relative)};
        if (**name == '.' || text_equal(relative, PROJECT_ADDON)) {
            continue;
        }
        if (path_is_folder(path)) {
            read_folder(sources, root, relative);
        } else if (text_ends_with(*name, ".gd")) {
            file.text = file_text_or_empty(path, MAX_SOURCE_MIB * MIB);
            LIST_PUSH(sources->scripts, file);
        } else if (text_ends_with(*name, ".tscn")) {
            file.text = file_text_or_empty(path, MAX_SOURCE_MIB * MIB);
            LIST_PUSH(sources->scenes, file);
        }
    }
}

Sources sources_read(const Project *project) {
    Sources sources = {0};
    read_folder(&sources, project->copy, "");
    FOR_EACH (script, sources.scripts) {
        LIST_APPEND(sources.assigned,
                    text_captures(script->text,
                                  "^[ \\t]+(?:.*: +)?(?:\\S*\\.)?(\\w+)(?:\\.[xyzrgba])?"
                                  "(?: *[-+*/|&]?= |\\.(?:append|push_back)\\()"));
    }
    return sources;
}

// Those that match before any comment.
static void add_lines(TextList *lines, const SourceFile *file, const char *pattern) {
    const char *rest = file->text;
    size_t number = 1;
    TextList found = text_captures(file->text, text_format("^([^#\\n]*?(?:%s).*)$", pattern));
    FOR_EACH (line, found) {
        size_t length = strlen(*line);
        for (; strncmp(rest, *line, length) != 0 && strchr(rest, '\n'); ++number) {
            rest = strchr(rest, '\n') + 1;
        }
        rest += length;
        if (lines->count < MAX_LINES) {
            text_list_add_once(lines,
                               text_format("%s:%zu: %s", file->path, number, text_trim(*line)));
        }
    }
}

// A pattern for the ways in which a script can name the scene's file.
static const char *names_of_file(const Sources *sources, const char *path) {
    const SourceFile *file = LIST_FIND(each, sources->scenes, text_equal(each->path, path));
    const char *uid = file ? text_capture(file->text, "^\\[gd_scene .*uid=\"(uid://\\w+)") : NULL;
    return text_format("[\"'](?:%s|(?:\\.\\.?/)*%s|%s)[\"']", text_as_pattern(path),
                       text_as_pattern(path_name(path)), uid ? uid : "(?!)");
}

// The exported variables that some scene sets to it.
static TextList exported_holders(const Sources *sources, const char *path) {
    TextList names = {0};
    FOR_EACH (file, sources->scenes) {
        const char *id =
            text_capture(file->text, text_format("^\\[ext_resource .*path=\"%s\".* id=\"?(\\w+)",
                                                 text_as_pattern(path)));
        if (id) {
            LIST_APPEND(
                names,
                text_captures(file->text, text_format("^(\\w+) = .*ExtResource\\( ?\"?%s\\b", id)));
        }
    }
    return names;
}

// It goes through a table or a function. Next best are the lines that name it, and those that
// instantiate something that is not plainly another scene.
static void find_indirect_spawns(const Sources *sources, const char *file, OwnScene *scene) {
    FOR_EACH (script, sources->scripts) {
        TextList others =
            text_captures(script->text, "(\\w+) *(?::[ \\w]*)?= *(?:pre)?load\\([\"']");
        LIST_PUSH(others, "load\\(\"[^\"]*\"\\)");
        add_lines(&scene->spawn_lines, script,
                  text_format("%s|^(?!.*\\b(?:%s)\\.inst)[^#\\n]*" INSTANTIATE, file,
                              text_join(others, "|")));
    }
}

static void find_spawns(const Sources *sources, OwnScene *scene) {
    const char *file = names_of_file(sources, scene->path);
    TextList exported = exported_holders(sources, scene->path);
    TextList anywhere = {0};
    const char *holds = text_format("(\\w+) *(?::[ \\w\\[\\]]*)?= *[^#\\n]*%s", file);
    FOR_EACH (script, sources->scripts) {
        LIST_APPEND(anywhere, text_captures(script->text, holds));
    }
    FOR_EACH (script, sources->scripts) {
        // Another script's variable is reached through a dot.
        TextList ways = LIST_MAP(TextList, name, anywhere, text_format("\\.%s", *name));
        TextList own = LIST_CONCAT(exported, text_captures(script->text, holds));
        LIST_APPEND(ways, LIST_MAP(TextList, name, own, text_format("\\b%s", *name)));
        LIST_PUSH(ways, file);
        add_lines(&scene->spawn_lines, script,
                  text_format("(?:%s)(?:\\W[^=\\n]*)?" INSTANTIATE, text_join(ways, "|")));
    }
    if (scene->spawn_lines.count == 0) {
        find_indirect_spawns(sources, file, scene);
    }
}

void sources_find_lines(const Sources *sources, TextList own, TextList parts, TextList groups,
                        OwnScene *scene) {
    find_spawns(sources, scene);
    TextList made =
        text_captures(text_join(scene->spawn_lines, "\n"), "(\\w+) *(?::[ \\w]*)?= .*" INSTANTIATE);
    FOR_EACH (script, sources->scripts) {
        const char *start = text_format("%s:", script->path);
        bool spawns_it = LIST_FIND(line, scene->spawn_lines, text_starts_with(*line, start));
        if (text_list_has(own, script->path)) {
            add_lines(&scene->free_lines, script, "(?:(?<![.\\w])|\\bself\\.)" FREE);
        } else if (text_list_has(parts, script->path)) {
            add_lines(&scene->free_lines, script, "(?:owner|get_parent\\(\\))\\." FREE);
        } else if (spawns_it) {
            // What a spawner frees through a list can't be told from other things.
            add_lines(&scene->free_lines, script,
                      text_format("(?:\\b(?:%s)|[\\])])\\." FREE,
                                  text_join(LIST_CONCAT(made, TEXTS("child", "node")), "|")));
        }
        FOR_EACH (group, groups) {
            add_lines(&scene->free_lines, script,
                      text_format("call_group.*[\"']%s[\"'].*" FREE, text_as_pattern(*group)));
        }
    }
    FOR_EACH (file, sources->scenes) {
        if (text_equal(file->path, scene->path)) {
            add_lines(&scene->free_lines, file, "method\"?[=:] ?&?\"queue_free\"");
        }
    }
}
