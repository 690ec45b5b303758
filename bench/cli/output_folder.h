// The folder that a command writes to. Nothing in it that poolbench did not write is ever removed.
#ifndef CLI_OUTPUT_FOLDER_H
#define CLI_OUTPUT_FOLDER_H

// Ends the program with status 2 unless `requested` (the value of --out) is null, new or empty.
void output_folder_check(const char *requested);
// Makes the folder: `requested`, or a new one under ./results named by the time and `suffix`.
// A folder made here and still empty at exit is removed again.
const char *output_folder_make(const char *requested, const char *suffix);
// Makes a subfolder, which only one of two commands given the same folder can do.
const char *output_folder_claim(const char *folder, const char *name);
// Points ./results/latest at a folder under ./results.
void output_folder_mark_latest(const char *folder);

#endif
