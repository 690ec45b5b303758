// The lines that the advice prints are run, for every pool that it can name, beside only the files
// that they say to copy.
#include "formats/runtime/runtime_file.h"
#include "measure/build/compiler.h"
#include "measure/build/runtimes.h"
#include "measure/build/strategies.h"
#include "report/content/run/declaration.h"
#include "tests/inputs.h"

static Group awkward_kinds(void) {
    TextList names = TEXTS("shot", "enemies/slime/slime.scene", "Slime", "slime_3", "slime 4",
                           "block", "block_24", "slab", "strategy", "object", "kind", "load_shot",
                           "my_shot", "int", "9 lives", "пуля", "弾", "\"*/\\", "%s%n", "a/",
                           text_format("%0300d", 1), text_format("%0300d", 2));
    Group group = {0};
    FOR_EACH (name, names) {
        double count = (double)group.kinds.count;
        LIST_PUSH(group.kinds, (KindUse){.name = *name,
                                         .bytes = 1 + 3 * count,
                                         .align = group.kinds.count % 2 ? 64 : 1,
                                         .size = 1 + 3 * count,
                                         .decision.answer = ANSWER_YES,
                                         .prewarm = 10 * count});
        if (group.kinds.count % 3 == 0) {
            KindUse *kind = LIST_LAST(group.kinds);
            kind->pooling = "split";
            LIST_PUSH(kind->components, (KindPart){.name = *name, .size = 8192, .align = 16});
            LIST_PUSH(kind->components, (KindPart){.name = "body", .size = 3, .align = 1});
        }
    }
    return group;
}

static const char *lines_for(StrategyNote pool, Group group, const KindUse *kind) {
    group.runtime = pool.runtime;
    group.advice.best = pool.name;
    Run run = {.strategies = {.items = &pool, .count = 1}};
    return lines_to_paste(&run, &group, kind);
}

static const char *new_project(void) {
    const char *folder = scratch_path("project");
    folder_make(folder);
    return folder;
}

// Those that the first line names.
static TextList named_files(const char *lines) {
    TextList words = text_split(text_split(lines, "\n").items[0], " ,");
    return LIST_FILTER(word, words, text_matches(*word, "^pools/."));
}

static void assert_runs(const char *folder, TextList command, const char *expected) {
    Outcome outcome = process_run(&(Launch){.arguments = command, .folder = folder, .timeout = 60});
    const char *said =
        text_format("%s%s", buffer_text(&outcome.output), buffer_text(&outcome.errors));
    if (!outcome.ok || !strstr(said, expected) || strstr(said, "SCRIPT ERROR")) {
        fail_msg("%s in %s: %s", text_join(command, " "), folder, said);
    }
}

static const char *program_for(const StrategyNote *pool) {
    Group group = awkward_kinds();
    Buffer source = {0};
    Buffer calls = {0};
    FOR_EACH (kind, group.kinds) {
        const char *code = lines_for(*pool, group, kind);
        const char *loader = strstr(code, "bool load_") + strlen("bool ");
        buffer_add(&source, code);
        buffer_printf(&calls, " || !%.*s()", (int)strcspn(loader, "("), loader);
    }
    buffer_printf(&source, "int main(void) { return 0%s; }\n", calls.chars);
    return source.chars;
}

// With none of the flags that poolbench itself builds with.
static Launch build_of(const StrategyInfo *pool, const char *program) {
    const char *source = text_format("%s.%s", program, pool->note.cxx ? "cpp" : "c");
    const char *text = program_for(&pool->note);
    file_write_text(source, text);
    const char *project = new_project();
    TextList files = named_files(text);
    FOR_EACH (file, files) {
        assert_runs(path_folder(home_source("pools")),
                    TEXTS("cp", "-r", "--parents", *file, project), "");
    }
    TextList command =
        TEXTS(compiler_command(pool->note.cxx).items[0], pool->note.cxx ? "-std=c++20" : "-std=c11",
              "-Wall", "-Werror", "-I", path_join(project, "pools"), "-I", scratch_folder(), source,
              "-o", program);
    LIST_APPEND(command, pool->link_flags);
    return (Launch){.arguments = command};
}

static StrategyList recommendable_pools(void) {
    StrategyList built_in = strategies_in(home_source("pools"));
    StrategyList pools = {0};
    FOR_EACH (pool, built_in) {
        if (pool != built_in.items && !pool->preload && !pool->only &&
            !text_equal(pool->note.form, "moving") && strategy_is_installed(pool)) {
            LIST_PUSH(pools, *pool);
        }
    }
    const char *own = path_join(scratch_folder(), "my \"best\" pool.h");
    file_copy(fixture("bare-pool.h"), own);
    LIST_PUSH(pools, strategy_of_pool("--pool", own, NULL, NULL, built_in));
    const char *typed = path_join(scratch_folder(), "typed.hpp");
    file_write_text(typed, "template <class T> struct TypedPool {\n"
                           "    T *acquire() { return new T; }\n"
                           "    void release(T *object) { delete object; }\n};\n");
    LIST_PUSH(pools, strategy_of_pool("--pool", typed, NULL, NULL, built_in));
    return pools;
}

TEST(the_declarations_of_every_pool_compile_together_and_load) {
    StrategyList pools = recommendable_pools();
    assert_true(pools.count >= 12);
    Launch *builds = NEW(Launch, pools.count);
    Outcome *outcomes = NEW(Outcome, pools.count);
    TextList programs = {0};
    for (size_t i = 0; i < pools.count; ++i) {
        LIST_PUSH(programs, text_format("%s/program%zu", scratch_folder(), i));
        builds[i] = build_of(&pools.items[i], programs.items[i]);
    }
    process_run_all(builds, pools.count, outcomes, NULL);
    for (size_t i = 0; i < pools.count; ++i) {
        Outcome outcome = outcomes[i].ok
                              ? process_run(&(Launch){.arguments = TEXTS(programs.items[i])})
                              : outcomes[i];
        if (!outcome.ok) {
            fail_msg("%s: %s\n%s", pools.items[i].note.name, outcome_describe(&outcome),
                     compiler_first_error(&outcome));
        }
    }
}

TEST(a_declaration_has_a_pool_for_each_part_with_its_layout_and_peak) {
    Group group = awkward_kinds();
    StrategyNote slab = {.name = "slab", .form = "block-pool", .header = "slab.h"};
    const char *code = lines_for(slab, group, &group.kinds.items[1]);
    assert_contains(code, "slab_init(&my_slime_pool, 4, 64) && slab_reserve(&my_slime_pool, 10)");
    code = lines_for(slab, group, &group.kinds.items[2]);
    assert_contains(code, "slab_init(&my_slime_3_pool, 24, 8)");
    assert_contains(
        code, "slab_init(&my_slime_3_part1, 8192, 16) && slab_reserve(&my_slime_3_part1, 20)");
}

// A program of one language: `level` has the lines, and ends by printing how many of each kind have
// been made, which is what was pre-warmed.
typedef struct {
    const char *runtime, *file, *level, *scene;
    const char *build, *start;
} Language;

#define SCENE(format)                                                                              \
    "[gd_scene load_steps=2 format=" format "]\n[sub_resource type=\"GDScript\" id=1]\n"           \
    "script/source = \"extends Node2D\nfunc _init():\n\tEngine.set_meta('{Name}', "                \
    "Engine.get_meta('{Name}') + 1)\n\"\n[node name=\"A\" type=\"Node2D\"]\nscript = "             \
    "SubResource(1)\n"
#define GODOT_LEVEL                                                                                \
    "extends Node\nfunc _ready():\n\tget_tree().quit()\n\tEngine.set_meta('BigSlime', 0)\n"        \
    "\tEngine.set_meta('Shot', 0)\n\t{lines}\n"                                                    \
    "\tprint('made ', Engine.get_meta('BigSlime'), ' ', Engine.get_meta('Shot'))\n"
#define CSHARP_KIND(name)                                                                          \
    "public class " name " { public static int made; public " name "() { ++made; }\n"              \
    "public void Reset() {} public void CopyFrom(" name " from) {}\n"                              \
    "public " name " Clone() { return new " name "(); } }\n"

static const Language LANGUAGES[] = {
    {"luajit", "level.lua",
     "local a, b = 0, 0\nBigSlime = {new = function() a = a + 1 return {} end}\n"
     "Пуля = {new = function() b = b + 1 return {} end}\n{lines}\nprint('made ' .. a .. ' ' .. "
     "b)\n",
     .start = "luajit level.lua"},
    {"node", "level.js",
     "let a = 0, b = 0;\nclass BigSlime { constructor() { ++a; } }\n"
     "class Пуля { constructor() { ++b; } }\n{lines}\nconsole.log(`made ${a} ${b}`);\n",
     .start = "node level.js"},
    {"mono", "Level.cs",
     CSHARP_KIND("BigSlime") CSHARP_KIND(
         "Пуля") "class Level { static void Main() {\n"
                 "var big_slimeTemplate = new BigSlime(); var itemTemplate = new Пуля();\n"
                 "BigSlime.made = Пуля.made = 0;\n{lines}\n"
                 "System.Console.WriteLine(\"made \" + BigSlime.made + \" \" + Пуля.made); } }\n",
     .build = "mcs -codepage:utf8 -out:level.exe -recurse:*.cs", .start = "mono-boehm level.exe"},
    {"godot", "level.gd", GODOT_LEVEL, SCENE("2"),
     .start = "env HOME={project} XDG_DATA_HOME= XDG_CONFIG_HOME= XDG_CACHE_HOME= godot3-server"},
    {"godot4", "level.gd", GODOT_LEVEL, SCENE("3"),
     .start = "{folder}/godot editor {project} --headless"}};

static void write_in(const char *project, const char *file, const char *text) {
    file_write_text(path_join(project, file), text);
}

static void write_godot_project(const char *project, const Language *language) {
    write_in(project, "project.godot", "[application]\nrun/main_scene=\"res://level.tscn\"\n");
    write_in(project, "level.tscn",
             "[gd_scene load_steps=2 format=2]\n"
             "[ext_resource path=\"res://level.gd\" type=\"Script\" id=1]\n"
             "[node name=\"Level\" type=\"Node\"]\nscript = ExtResource(1)\n");
    write_in(project, "big slime.tscn", text_replace(language->scene, "{Name}", "BigSlime"));
    write_in(project, "пуля.tscn", text_replace(language->scene, "{Name}", "Shot"));
}

static void run_in(const char *project, const Runtime *runtime, const char *command,
                   const char *expected) {
    TextList words = LIST_MAP(
        TextList, word, text_split(command, " "),
        text_replace(text_replace(*word, "{folder}", runtime->folder), "{project}", project));
    assert_runs(project, words, expected);
}

// Two kinds, as the report joins them. `source` is the file that the first line names.
static void play_lines(const Language *language, const Runtime *runtime, StrategyNote pool,
                       const char *source) {
    Group group = {0};
    LIST_PUSH(
        group.kinds,
        (KindUse){.name = "foes/big slime.scene", .prewarm = 30, .decision.answer = ANSWER_YES});
    LIST_PUSH(group.kinds,
              (KindUse){.name = "res://пуля.tscn", .prewarm = 20, .decision.answer = ANSWER_YES});
    const char *lines = lines_for(pool, group, &group.kinds.items[0]);
    const char *second = strstr(lines_for(pool, group, &group.kinds.items[1]), "\n\n");
    Buffer text = {0};
    assert_true(file_read_text(source, MIB, &text, &(Error){0}));
    // A pool that is written for one class says so, and serves one kind.
    bool is_for_one = strstr(lines, "in place of Entity") != NULL;
    lines =
        is_for_one ? text_replace(lines, "Entity", "BigSlime") : text_format("%s%s", lines, second);
    const char *project = new_project();
    write_in(project, path_name(source), text_replace(text.chars, "Entity", "BigSlime"));
    write_in(project, "package.json", "{\"type\": \"module\"}");
    if (language->scene) {
        write_godot_project(project, language);
        lines = text_replace(lines, "\n", "\n\t");
    }
    write_in(project, language->file, text_replace(language->level, "{lines}", lines));
    if (language->build) {
        run_in(project, runtime, language->build, "");
    }
    run_in(project, runtime, language->start, is_for_one ? "made 30 0\n" : "made 30 20\n");
}

static const Runtime *installed(const Language *language) {
    const Runtime *runtime =
        LIST_FIND(each, runtimes_built_in(), text_equal(each->note.name, language->runtime));
    assert_non_null(runtime);
    return runtime_missing(runtime) ? NULL : runtime;
}

TEST(the_lines_of_every_pool_outside_c_load_it_and_pre_warm_each_kind) {
    FOR_EACH (language, AS_LIST(LANGUAGES)) {
        const Runtime *runtime = installed(language);
        StrategyNotes pools = runtime ? runtime_pools(runtime) : (StrategyNotes){0};
        FOR_EACH (pool, pools) {
            // Microsoft's pool is a package for .NET.
            if (!is_baseline(pool->name) && !text_equal(pool->name, "microsoft")) {
                assert_non_null(pool->usage);
                TextList files = named_files(pool->usage);
                assert(files.count > 0);
                play_lines(language, runtime, *pool, home_source(files.items[0]));
            }
        }
    }
}

TEST(the_lines_for_a_users_pool_name_its_file_and_its_class) {
    FOR_EACH (language, AS_LIST(LANGUAGES)) {
        const Runtime *runtime = installed(language);
        TextList stems = language == LANGUAGES ? TEXTS("my.pool", "a\"b", "пул") : TEXTS("my.pool");
        for (size_t i = 0; runtime && i < stems.count; ++i) {
            Buffer text = {0};
            const char *model = text_format("%s/list%s", runtime->pools, runtime->ending);
            assert_true(file_read_text(model, MIB, &text, &(Error){0}));
            const char *path = saved_as(text_format("%s%s", stems.items[i], runtime->ending),
                                        text_replace(text.chars, "ListPool", "Recycler"));
            StrategyNote pool = {.name = "mine",
                                 .runtime = language->runtime,
                                 .usage = users_pool_usage(runtime, path)};
            assert_non_null(pool.usage);
            play_lines(language, runtime, pool, path);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_declarations_of_every_pool_compile_together_and_load),
        cmocka_unit_test(the_lines_of_every_pool_outside_c_load_it_and_pre_warm_each_kind),
        cmocka_unit_test(the_lines_for_a_users_pool_name_its_file_and_its_class),
        cmocka_unit_test(a_declaration_has_a_pool_for_each_part_with_its_layout_and_peak)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
