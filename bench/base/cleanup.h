// What must not outlive the command, however it ends: child processes and unfinished folders.
#ifndef BASE_CLEANUP_H
#define BASE_CLEANUP_H

#include <sys/types.h>

void cleanup_add_process_group(pid_t group);
void cleanup_forget_process_group(pid_t group);

// Removes this tree, which poolbench made, at exit.
void cleanup_add_tree(const char *path);
void cleanup_forget_path(const char *path);
// Removes this folder at exit if it is empty by then.
void cleanup_add_empty_folder(const char *path);

// A private temporary folder, removed at exit.
const char *scratch_folder(void);
// A path in it that no earlier call returned, ending in `name`.
const char *scratch_path(const char *name);

// Like fork. The child cleans up only its own scratch paths and processes, and ends with its
// parent.
pid_t cleanup_fork(void);

// Once there is something to clean up, Ctrl-C only sets a flag. Every wait calls this, which
// cleans up and dies of the signal.
void stop_if_interrupted(void);

#endif
