#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/utf8.h"

const char *path_join(const char *folder, const char *name) {
    return text_take(g_build_filename(folder, name, NULL));
}

const char *path_folder(const char *path) {
    return text_take(g_path_get_dirname(path));
}

const char *path_name(const char *path) {
    return text_take(g_path_get_basename(path));
}

const char *path_stem(const char *path) {
    const char *name = path_name(path);
    const char *dot = strrchr(name, '.');
    return dot && dot != name ? text_copy(name, (size_t)(dot - name)) : name;
}

const char *path_absolute(const char *path) {
    return g_path_is_absolute(path) ? path : path_join(text_take(g_get_current_dir()), path);
}

const char *path_real(const char *path) {
    const char *real = text_take(realpath(path, NULL));
    return real ? real : path;
}

bool path_exists(const char *path) {
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

bool path_is_folder(const char *path) {
    return g_file_test(path, G_FILE_TEST_IS_DIR);
}

bool file_read(const char *path, size_t limit, Buffer *content, Error *error) {
    *content = (Buffer){0};
    buffer_add(content, "");
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return FAIL(error, "%s: cannot open: %s", path, strerror(errno));
    }
    struct stat status;
    bool too_large = fstat(file, &status) == 0 && (size_t)status.st_size > limit;
    char chunk[1 << 16];
    ssize_t got = 0;
    while (!too_large && (got = read(file, chunk, sizeof chunk)) > 0) {
        buffer_add_bytes(content, chunk, (size_t)got);
        too_large = content->length > limit;
    }
    int cause = errno;
    close(file);
    if (too_large) {
        return FAIL(error, "%s: larger than the limit of %g MiB", path, (double)limit / MIB);
    }
    return got == 0 || FAIL(error, "%s: cannot read: %s", path, strerror(cause));
}

const char *file_text_or_empty(const char *path, size_t limit) {
    Buffer content;
    return file_read(path, limit, &content, &(Error){0}) ? content.chars : "";
}

TextList file_lines(const char *path) {
    return text_split(file_text_or_empty(path, 16 * MIB), "\n");
}

Buffer file_read_own(const char *path) {
    Buffer content;
    Error error;
    die_unless(file_read(path, SIZE_MAX, &content, &error), STATUS_CANNOT_TELL, &error);
    return content;
}

bool text_decode(const char *path, Buffer *content, Error *error) {
    const char *start = buffer_text(content);
    if (text_starts_with(start, "\xFF\xFE") || text_starts_with(start, "\xFE\xFF")) {
        gsize length = 0;
        g_autofree char *text =
            g_convert(start, (gssize)content->length, "UTF-8", "UTF-16", NULL, &length, NULL);
        if (!text) {
            return FAIL(error, "%s: UTF-16 text that is damaged or cut off", path);
        }
        content->length = 0;
        buffer_add_bytes(content, text, length);
    }
    size_t mark = byte_order_mark_length(content->chars);
    content->length -= mark;
    memmove(content->chars, content->chars + mark, content->length + 1);
    if (strlen(buffer_text(content)) != content->length) {
        return FAIL(error, "%s: not a text file (it holds zero bytes); save it as UTF-8", path);
    }
    return true;
}

bool file_read_text(const char *path, size_t limit, Buffer *content, Error *error) {
    return file_read(path, limit, content, error) && text_decode(path, content, error);
}

static _Noreturn void die_unwritten(const char *path, const char *cause) {
    const char *other_place = "";
    if (text_starts_with(path, g_get_user_cache_dir())) {
        other_place = ", or set XDG_CACHE_HOME to keep the cache in another folder";
    } else if (strstr(path, "/" SCRATCH_PREFIX)) {
        other_place = ", or set TMPDIR to another folder";
    }
    die(STATUS_CANNOT_TELL, "cannot write %s: %s; check the disk space and permissions there%s",
        path, cause, other_place);
}

void die_of_write_failure(const char *path) {
    die_unwritten(path, strerror(errno));
}

// A pipe, a device, or a link such as /dev/stdout: renaming a file over it would destroy it.
static bool is_stream(const char *path) {
    struct stat status;
    return (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) ||
           (text_starts_with(path, "/dev/") && g_file_test(path, G_FILE_TEST_IS_SYMLINK));
}

static void write_like(const char *model, const char *path, const void *bytes, size_t length) {
    if (is_stream(path)) {
        FILE *stream = fopen(path, "abe");
        if (!stream || (length > 0 && fwrite(bytes, length, 1, stream) != 1) || fclose(stream)) {
            die_of_write_failure(path);
        }
        return;
    }
    struct stat status;
    int mode = stat(model, &status) == 0 ? (int)(status.st_mode & 0777) : 0666;
    GError *error = NULL;
    if (!g_file_set_contents_full(
            path, length > 0 ? bytes : "", (gssize)length,
            G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, mode, &error)) {
        // GLib's message names its temporary file, then the cause.
        TextList pieces = text_split(error->message, ":");
        die_unwritten(path, *LIST_LAST(pieces));
    }
}

void file_write(const char *path, const void *bytes, size_t length) {
    write_like(path, path, bytes, length);
}

void file_copy(const char *from, const char *to) {
    Buffer content = file_read_own(from);
    write_like(from, to, content.chars, content.length);
    memory_free(content.chars);
}

void file_write_text(const char *path, const char *text) {
    file_write(path, text, strlen(text));
}

void folder_make(const char *path) {
    if (g_mkdir_with_parents(path, 0777) != 0) {
        die_of_write_failure(path);
    }
}

TextList folder_list(const char *path) {
    TextList names = {0};
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        LIST_PUSH(names, text_format("%s", name));
    }
    text_list_sort(names);
    return names;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    remove(path);
    return 0;
}

void tree_remove(const char *path) {
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}
