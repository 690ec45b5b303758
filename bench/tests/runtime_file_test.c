// runtime.ini, and the opening comment of a pool.
#include "formats/runtime/runtime_file.h"
#include "tests/inputs.h"

#define LABEL "[runtime]\nlabel = Mine\n"
#define START "[program]\nstart = play '{folder}/my player' --pool={pool}\n"
#define POOLS "[pools]\nfolder = .\nending = .x\n"

static bool read_text(const char *text, Runtime *runtime, Error *error) {
    folder_make(path_join(scratch_folder(), "mine"));
    saved_as("mine/none.x", "% none: no pool\n");
    return runtime_read(path_folder(saved_as("mine/" RUNTIME_FILE, text)), runtime, error);
}

TEST(a_file_reads_alike_however_it_was_saved) {
    TextList texts = TEXTS(LABEL START POOLS, text_replace(LABEL START POOLS, "\n", "\r\n\r\n"),
                           "\xEF\xBB\xBF[Runtime]\n\tLABEL\t=\tMine\n" START POOLS);
    FOR_EACH (text, texts) {
        Runtime runtime;
        Error error = {0};
        assert_read(read_text(*text, &runtime, &error), error);
        assert_string_equal(runtime.note.name, "mine");
        assert_string_equal(runtime.note.title, "Mine {version}");
        assert_string_equal(text_join(runtime.start, "|"),
                            text_format("play|%s/my player|--pool={pool}", runtime.folder));
    }
}

TEST(a_wrong_file_is_refused_by_line) {
    const Refusal refusals[] = {
        {LABEL "lable = x\n" START POOLS, "runtime.ini:3: [runtime] has no key 'lable'; did you"},
        {LABEL "label = x\n" START POOLS, "runtime.ini:3: label is given twice"},
        {LABEL "order = first\n" START POOLS, "runtime.ini:3: order must be a number"},
        {LABEL "common = perhaps\n" START POOLS, "runtime.ini:3: common must be yes or no"},
        {LABEL "title =\n" START POOLS, "runtime.ini:3: title has no value"},
        {LABEL "like = ../other\n" START POOLS, "runtime.ini:3: like must be the first key"},
        {"[runtime]\nlike = .\n", "runtime.ini:2: like must be the first key"},
        {LABEL "[programme]\n", "runtime.ini:3: unknown section [programme]"},
        {LABEL "[program]\n" POOLS, "runtime.ini:3: [program] needs the key start"},
        {LABEL START, "runtime.ini: [pools] needs the key folder"},
        {LABEL START "build = cc {poll}\n" POOLS,
         "runtime.ini:5: build has the unknown placeholder {poll}"},
        {LABEL START "build = cc 'x\n" POOLS, "runtime.ini:5: build has a quote"},
        {LABEL START "version_pattern = (\n" POOLS, "runtime.ini:5: version_pattern is not"},
        {LABEL START "[pools]\nfolder = gone\n", "gone is not a folder"},
        {LABEL START "[pools]\nfolder = .\nending = .y\n", "need a baseline"},
        {LABEL START POOLS "[sizes]\nwaves = small\n", "runtime.ini:9: waves must be parameters"}};
    FOR_EACH (refusal, AS_LIST(refusals)) {
        Runtime runtime;
        Error error = {0};
        assert_false(read_text(refusal->text, &runtime, &error));
        assert_contains(error.message, refusal->message);
    }
}

TEST(a_pools_comment_gives_its_lines_its_order_its_rank_and_its_colour) {
    Runtime runtime;
    Error error = {0};
    assert_read(read_text(LABEL START POOLS, &runtime, &error), error);
    saved_as("mine/bare.x", "code\n");
    saved_as("mine/ring.x",
             "%% ring: in turn\r\n%%\r\n%%     make(Shot)\r\n%%     warm(100)\r\n%%\r\n"
             "%%     take\r\n%% poolbench: order=1 rank=3 colour=#102030,#405060\r\n");
    StrategyNotes pools = runtime_pools(&runtime);
    assert_string_equal(text_join(LIST_MAP(TextList, pool, pools, pool->name), " "),
                        "none ring bare");
    assert_string_equal(pools.items[1].summary, "in turn");
    assert_true(text_ends_with(pools.items[1].usage, "\nmake({Name})\nwarm({count})\n"));
    assert_string_equal(pools.items[1].colour, "#102030,#405060");
    assert_true(pools.items[1].rank == 3);
    assert_null(pools.items[2].usage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_reads_alike_however_it_was_saved),
        cmocka_unit_test(a_wrong_file_is_refused_by_line),
        cmocka_unit_test(a_pools_comment_gives_its_lines_its_order_its_rank_and_its_colour)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
