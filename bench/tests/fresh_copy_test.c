#include <sys/stat.h>

#include "base/files.h"
#include "base/process.h"
#include "measure/execute/fresh_copy.h"
#include "tests/unit.h"

TEST(a_copy_runs_as_the_program_would) {
    Outcome outcome = process_run(&(Launch){.arguments = TEXTS("sh", "-c", "echo $0 >&2; exit 7"),
                                            .executable = fresh_copy("/bin/sh"),
                                            .channel = true});
    assert_int_equal(outcome.status, 7);
    assert_string_equal(buffer_text(&outcome.errors), "sh\n");
}

TEST(earlier_copies_are_kept_but_only_so_many) {
    struct stat before;
    struct stat after;
    const char *first = fresh_copy("/bin/sh");
    assert_int_equal(stat(first, &before), 0);
    for (int i = 0; i < 50; ++i) {
        assert_string_not_equal(fresh_copy("/bin/sh"), first);
    }
    assert_int_equal(stat(first, &after), 0);
    assert_int_equal(after.st_ino, before.st_ino);
    for (int i = 0; i < 200; ++i) {
        fresh_copy("/bin/sh");
    }
    assert_in_range(folder_list("/proc/self/fd").count, 50, 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_copy_runs_as_the_program_would),
        cmocka_unit_test(earlier_copies_are_kept_but_only_so_many),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
