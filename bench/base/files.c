#include "base/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <iconv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const char *path_join(const char *folder, const char *name) {
    return text_format("%s%s%s", folder, text_ends_with(folder, "/") ? "" : "/", name);
}

const char *path_folder(const char *path) {
    const char *slash = strrchr(path, '/');
    if (!slash) {
        return ".";
    }
    return slash == path ? "/" : text_copy(path, (size_t)(slash - path));
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_stem(const char *path) {
    const char *name = path_name(path);
    const char *dot = strrchr(name, '.');
    return dot && dot != name ? text_copy(name, (size_t)(dot - name)) : name;
}

const char *path_absolute(const char *path) {
    if (*path == '/') {
        return path;
    }
    char *here = getcwd(NULL, 0);
    if (!here) {
        die(STATUS_CANNOT_TELL, "cannot find the current folder: %s", strerror(errno));
    }
    const char *absolute = path_join(here, path);
    free(here);
    return absolute;
}

bool path_exists(const char *path) {
    return access(path, F_OK) == 0;
}

bool path_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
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

static bool convert_utf16(const char *encoding, Buffer *content) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        return false;
    }
    size_t capacity = content->length * 2;
    char *converted = NEW(char, capacity + 1);
    char *from = content->chars;
    char *to = converted;
    size_t unread = content->length;
    bool whole = iconv(converter, &from, &unread, &to, &capacity) != (size_t)-1;
    iconv_close(converter);
    memory_free(content->chars);
    *content = (Buffer){converted, (size_t)(to - converted)};
    return whole;
}

bool text_decode(const char *path, Buffer *content, Error *error) {
    const char *start = buffer_text(content);
    const char *encoding = NULL;
    if (text_starts_with(start, "\xFF\xFE")) {
        encoding = "UTF-16LE";
    } else if (text_starts_with(start, "\xFE\xFF")) {
        encoding = "UTF-16BE";
    }
    if (encoding && !convert_utf16(encoding, content)) {
        return FAIL(error, "%s: UTF-16 text that is damaged or cut off", path);
    }
    if (text_starts_with(buffer_text(content), "\xEF\xBB\xBF")) {
        content->length -= 3;
        memmove(content->chars, content->chars + 3, content->length + 1);
    }
    if (strlen(buffer_text(content)) != content->length) {
        return FAIL(error, "%s: not a text file (it holds zero bytes); save it as UTF-8", path);
    }
    return true;
}

bool file_read_text(const char *path, size_t limit, Buffer *content, Error *error) {
    return file_read(path, limit, content, error) && text_decode(path, content, error);
}

void die_of_write_failure(const char *path) {
    bool full = errno == ENOSPC || errno == EDQUOT || errno == EFBIG;
    die(STATUS_CANNOT_TELL, "cannot write %s: %s; %s", path, strerror(errno),
        full ? "free some disk space, or choose another place with --out"
             : "check the path and its permissions, or choose another place with --out");
}

static void write_like(const char *model, const char *path, const void *bytes, size_t length) {
    const char *draft = text_format("%s/.poolbench-%d.tmp", path_folder(path), (int)getpid());
    FILE *file = fopen(draft, "wbe");
    if (!file) {
        die_of_write_failure(path);
    }
    struct stat status;
    if (stat(model, &status) == 0) {
        fchmod(fileno(file), status.st_mode & 0777);
    }
    bool written = length == 0 || fwrite(bytes, 1, length, file) == length;
    if (fclose(file) != 0 || !written || rename(draft, path) != 0) {
        int cause = errno;
        unlink(draft);
        errno = cause;
        die_of_write_failure(path);
    }
}

void file_write(const char *path, const void *bytes, size_t length) {
    write_like(path, path, bytes, length);
}

void file_copy(const char *from, const char *to) {
    Buffer content = {0};
    Error error = {0};
    if (!file_read(from, 1024 * MIB, &content, &error)) {
        die(STATUS_CANNOT_TELL, "%s", error.message);
    }
    write_like(from, to, content.chars, content.length);
    memory_free(content.chars);
}

void file_write_text(const char *path, const char *text) {
    file_write(path, text, strlen(text));
}

void folder_make(const char *path) {
    if (path_is_folder(path)) {
        return;
    }
    const char *parent = path_folder(path);
    if (!text_equal(parent, path) && !path_exists(parent)) {
        folder_make(parent);
    }
    if (mkdir(path, 0777) != 0 && !(errno == EEXIST && path_is_folder(path))) {
        die_of_write_failure(path);
    }
}

TextList folder_list(const char *path) {
    TextList names = {0};
    DIR *folder = opendir(path);
    if (!folder) {
        return names;
    }
    for (struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        if (!text_equal(entry->d_name, ".") && !text_equal(entry->d_name, "..")) {
            LIST_PUSH(names, text_format("%s", entry->d_name));
        }
    }
    closedir(folder);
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
