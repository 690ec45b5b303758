#include "measure/execute/fresh_copy.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/files.h"

// The kernel hands out the pages that were freed last, so a copy differs only if others are kept.
// The number is prime, so that the programs of a round don't get the same places in each.
enum { KEPT_COPIES = 61 };
// Above the descriptors that a child is given.
enum { FIRST_DESCRIPTOR = 10 };

const char *fresh_copy(const char *program) {
    static int kept[KEPT_COPIES];
    static size_t made;
    int *copy = &kept[made++ % KEPT_COPIES];
    if (made > KEPT_COPIES) {
        close(*copy);
    }
    Buffer bytes = file_read_own(program);
    int file = memfd_create(path_name(program), MFD_CLOEXEC);
    if (file < 0 || write(file, bytes.chars, bytes.length) != (ssize_t)bytes.length ||
        (*copy = fcntl(file, F_DUPFD_CLOEXEC, FIRST_DESCRIPTOR)) < 0) {
        die(STATUS_CANNOT_TELL, "cannot copy %s into memory: %s", program, strerror(errno));
    }
    close(file);
    memory_free(bytes.chars);
    return text_format("/proc/self/fd/%d", *copy);
}
