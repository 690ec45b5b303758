// Lists, and what is left behind at exit.
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/cleanup.h"
#include "base/files.h"
#include "tests/unit.h"

TEST(sorting_keeps_equals_in_order_and_puts_the_unknown_last) {
    TextList words = TEXTS("", "bb", "c", "aa", "a");
    TextList sorted = LIST_SORTED(word, words, **word ? (double)strlen(*word) : NAN);
    assert_string_equal(text_join(sorted, ","), "c,a,bb,aa,");
    assert_string_equal(text_join(words, ","), ",bb,c,aa,a");
}

TEST(a_command_line_is_split_as_a_shell_would) {
    TextList words;
    assert_true(text_shell_split("cc -D'A B' $HOME", &words));
    assert_string_equal(text_join(words, "|"), "cc|-DA B|$HOME");
    assert_true(text_shell_split(" ", &words));
    assert_int_equal(words.count, 0);
    assert_false(text_shell_split("cc 'open", &words));
}

TEST(any_number_of_unfinished_folders_is_removed_at_exit) {
    char parent[] = "/tmp/poolbench-test-XXXXXX";
    assert_non_null(mkdtemp(parent));
    fflush(NULL);
    if (fork() == 0) {
        for (int i = 0; i < 100; ++i) {
            const char *folder = text_format("%s/%d", parent, i);
            folder_make(path_join(folder, "draft/figures"));
            cleanup_add_empty_folder(folder);
            cleanup_add_tree(path_join(folder, "draft"));
        }
        cleanup_forget_path(path_join(parent, "7/draft"));
        exit(0);
    }
    wait(NULL);
    TextList left = folder_list(parent);
    tree_remove(parent);
    assert_string_equal(text_join(left, ","), "7");
}

// The second byte of "х" is 0x85, which is a line break in Latin-1.
TEST(a_pattern_takes_no_half_of_a_letter_for_the_end_of_a_line) {
    assert_string_equal(text_capture("a: мох\r\nb: 2\n", "^a: (.*)$"), "мох");
    assert_string_equal(text_join(text_captures("a: мох\r\nb: 2\n", ": (.+)"), "|"), "мох|2");
    assert_string_equal(text_substitute("хa\na", "^(a)", "<\\1>"), "хa\n<a>");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pattern_takes_no_half_of_a_letter_for_the_end_of_a_line),
        cmocka_unit_test(sorting_keeps_equals_in_order_and_puts_the_unknown_last),
        cmocka_unit_test(a_command_line_is_split_as_a_shell_would),
        cmocka_unit_test(any_number_of_unfinished_folders_is_removed_at_exit)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
