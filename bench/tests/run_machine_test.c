// What is read about machines other than this one, from stand-ins for their files.
#include "base/cleanup.h"
#include "base/files.h"
#include "base/limits.h"
#include "measure/build/origin.h"
#include "tests/unit.h"

static const char *write_under(const char *root, const char *name, const char *text) {
    const char *path = path_join(root, name);
    folder_make(path_folder(path));
    file_write_text(path, text);
    return path;
}

TEST(a_parent_cgroup_of_version_2_limits_its_child) {
    const char *root = path_join(scratch_folder(), "v2");
    write_under(root, "proc/self/cgroup", "0::/jobs/build\n");
    write_under(root, "sys/fs/cgroup/jobs/cpu.max", "50000 100000\n");
    write_under(root, "sys/fs/cgroup/jobs/memory.max", "268435456\n");
    write_under(root, "sys/fs/cgroup/jobs/build/cpu.max", "max 100000\n");
    write_under(root, "sys/fs/cgroup/jobs/build/memory.max", "max\n");
    MachineLimits limits = machine_limits(root);
    assert_near(limits.cores, 1, 0);
    assert_near(limits.memory_bytes, 256 * MIB, 0);
}

// Inside a container the group's own folder is mounted as the top one.
TEST(a_cgroup_of_version_1_limits_a_container) {
    const char *root = path_join(scratch_folder(), "v1");
    write_under(root, "proc/self/cgroup", "4:memory:/docker/a\n2:cpu,cpuacct:/docker/a\n");
    write_under(root, "sys/fs/cgroup/memory/memory.limit_in_bytes", "134217728\n");
    write_under(root, "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
    write_under(root, "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
    MachineLimits unlimited = machine_limits(path_join(scratch_folder(), "nothing"));
    assert_near(machine_limits(root).cores, unlimited.cores, 0);
    assert_near(machine_limits(root).memory_bytes, 128 * MIB, 0);
    write_under(root, "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "100000\n");
    assert_near(machine_limits(root).cores, 1, 0);
}

TEST(a_processor_with_no_name_goes_by_its_numbers) {
    const char *arm = write_under(scratch_folder(), "arm",
                                  "processor\t: 0\nCPU implementer\t: 0x41\nCPU part\t: 0xd0c\n");
    assert_string_equal(cpu_name(arm, "aarch64"), "aarch64, implementer 0x41, part 0xd0c");
    const char *x86 = write_under(scratch_folder(), "x86", "model\t: 1\nmodel name\t: Zen\n");
    assert_string_equal(cpu_name(x86, "x86_64"), "Zen");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_parent_cgroup_of_version_2_limits_its_child),
        cmocka_unit_test(a_cgroup_of_version_1_limits_a_container),
        cmocka_unit_test(a_processor_with_no_name_goes_by_its_numbers)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
