#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/files.h"
#include "base/process.h"
#include "tests/unit.h"

static bool forbids_running;

// Makes files that can't be run, once it is told to, as a kernel with vm.memfd_noexec does.
int memfd_create(const char *name, unsigned flags) {
    int file = (int)syscall(SYS_memfd_create, name, flags);
    if (forbids_running) {
        fchmod(file, S_IRUSR | S_IWUSR);
    }
    return file;
}

static Outcome run_copy(const char *script) {
    return process_run(&(Launch){
        .arguments = TEXTS("/bin/sh", "-c", script), .channel = true, .fresh_copy = true});
}

TEST(a_copy_runs_as_the_program_would) {
    Outcome outcome = run_copy("echo $0 >&2; exit 7");
    assert_int_equal(outcome.status, 7);
    assert_string_equal(buffer_text(&outcome.errors), "/bin/sh\n");
}

TEST(each_start_has_a_new_copy_and_only_so_many_are_kept) {
    TextList files = {0};
    for (int i = 0; i < 150; ++i) {
        Outcome outcome = run_copy("stat --dereference --format %d:%i /proc/$$/exe; exit");
        assert_true(outcome.ok);
        assert_true(i >= 50 || !text_list_has(files, buffer_text(&outcome.output)));
        LIST_PUSH(files, buffer_text(&outcome.output));
    }
    assert_in_range(folder_list("/proc/self/fd").count, 50, 100);
}

TEST(where_a_copy_may_not_run_the_program_itself_does) {
    forbids_running = true;
    Outcome outcome = run_copy("readlink /proc/$$/exe; exit");
    forbids_running = false;
    assert_string_equal(text_trim(buffer_text(&outcome.output)), path_real("/bin/sh"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_copy_runs_as_the_program_would),
        cmocka_unit_test(each_start_has_a_new_copy_and_only_so_many_are_kept),
        cmocka_unit_test(where_a_copy_may_not_run_the_program_itself_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
