// Files and folders. Reading hands back an Error; a failed write ends the program with status 3.
#ifndef BASE_FILES_H
#define BASE_FILES_H

#include "base/text.h"

#define SCRATCH_PREFIX "poolbench-scratch-"
#define MIB ((size_t)1024 * 1024)

const char *path_join(const char *folder, const char *name);
const char *path_folder(const char *path);
const char *path_name(const char *path);
// The name without its last extension.
const char *path_stem(const char *path);
const char *path_absolute(const char *path);
// Absolute, with links followed; the path itself if it does not exist.
const char *path_real(const char *path);
bool path_exists(const char *path);
bool path_is_folder(const char *path);

// The bytes as they are, refused beyond `limit`.
bool file_read(const char *path, size_t limit, Buffer *content, Error *error);
// UTF-8 without a byte-order mark, from UTF-8 or UTF-16. A binary file is refused.
bool file_read_text(const char *path, size_t limit, Buffer *content, Error *error);
// The bytes; empty if the file can't be read.
const char *file_text_or_empty(const char *path, size_t limit);
// Trimmed, without empty ones; none if the file can't be read.
TextList file_lines(const char *path);
// The bytes of a file that poolbench ships or made. Failure ends the program with status 3.
Buffer file_read_own(const char *path);
// What file_read_text does to the bytes, for a reader that has them already.
bool text_decode(const char *path, Buffer *content, Error *error);

// All or nothing: a reader sees the old file or the whole new one.
void file_write(const char *path, const void *bytes, size_t length);
void file_write_text(const char *path, const char *text);
// The same, keeping the permissions of `from`.
void file_copy(const char *from, const char *to);
// Ends the program over errno, saying what to do about it.
_Noreturn void die_of_write_failure(const char *path);

// Makes missing parents too.
void folder_make(const char *path);
// Sorted names, without "." and "..". Empty if the folder can't be read.
TextList folder_list(const char *path);
// Only for a tree that poolbench made. Links are removed, never followed.
void tree_remove(const char *path);

#endif
