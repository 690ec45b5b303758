// Other programs, started from an argument list and never through a shell. Each gets a process
// group of its own and the C locale unless it is given another.
#ifndef BASE_PROCESS_H
#define BASE_PROCESS_H

#include <sys/types.h>

#include "base/text.h"

// The descriptors on which a child with a channel reads and writes.
enum { CHANNEL_CHILD_READS = 3, CHANNEL_CHILD_WRITES = 4 };

typedef struct {
    TextList arguments;   // the program first; a bare name is looked up on PATH
    TextList environment; // "NAME=value" sets a variable, "PREFIX" removes all that start so
    const char *folder;   // where it starts; null for here
    const char *input;    // a file for standard input; null for none
    double timeout;       // seconds; 0 for no limit
    bool channel;
    bool channel_is_stdio; // in place of the two descriptors above
    bool discard_output;   // stdout only
    // Of long output, only the end is kept, and the first lines that start with `keep_too`.
    bool keep_end;
    const char *keep_too;
    // Where the kernel happens to keep a program's file in memory can slow it by 40%, in every
    // process that is started from it. Timing a new copy each round turns that bias into noise.
    bool fresh_copy;
} Launch;

typedef struct {
    pid_t id;
    int output, errors; // captured stdout and stderr
    int to, from;       // our ends of the channel
    bool keep_end;
    const char *keep_too;
} Process;

typedef struct {
    bool ok; // exited with status 0
    bool timed_out;
    int status, signal;
    Buffer output, errors;
} Outcome;

// Ends the program with status 3 if it can't be started.
Process process_start(const Launch *launch);
// Waits up to `timeout` seconds (0 for no limit), then kills whatever is left of its group.
Outcome process_finish(Process *process, double timeout);
Outcome process_run(const Launch *launch);
// As many at once as there are cores. `on_progress`, if given, is told the share done.
void process_run_all(const Launch *launches, size_t count, Outcome *outcomes,
                     void (*on_progress)(double done));

bool channel_send(const Process *process, const void *bytes, size_t length);
typedef enum { CHANNEL_RECEIVED, CHANNEL_CLOSED, CHANNEL_SILENT } ChannelResult;
// Gives up after `timeout` seconds in which nothing arrives.
ChannelResult channel_receive(const Process *process, void *bytes, size_t length, double timeout);
// Skips all up to this byte, which must be the last before the child waits; with EOF, all there is.
ChannelResult channel_await(const Process *process, int byte, double timeout);

// "crashed (Segmentation fault)" or "exited with status 1", then its last line on stderr.
const char *outcome_describe(const Outcome *outcome);
// The end of its stdout and stderr, each line indented after a newline; empty if it was silent.
const char *outcome_last_lines(const Outcome *outcome);

bool tool_exists(const char *name);
// Ends the program with status 3, naming the package, if the tool is missing.
void tool_require(const char *name, const char *package);

#endif
