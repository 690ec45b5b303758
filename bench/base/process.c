#include "base/process.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/cleanup.h"
#include "base/files.h"
#include "base/limits.h"
#include "base/progress.h"

enum { POLL_MILLISECONDS = 100, FIRST_SPARE_DESCRIPTOR = 10, MAX_AT_ONCE = 16, LAST_LINES = 8 };
static const size_t MAX_CAPTURE = 64 * MIB;

// Moves a descriptor above those that the child's are numbered with.
static int spare(int descriptor) {
    int moved = descriptor < 0 ? -1 : fcntl(descriptor, F_DUPFD_CLOEXEC, FIRST_SPARE_DESCRIPTOR);
    if (moved < 0) {
        die(STATUS_CANNOT_TELL, "cannot open a channel to a program: %s", strerror(errno));
    }
    close(descriptor);
    return moved;
}

static void open_pipe(int *read_end, int *write_end) {
    int ends[2] = {-1, -1};
    bool opened = pipe2(ends, O_CLOEXEC) == 0;
    *read_end = spare(opened ? ends[0] : -1);
    *write_end = spare(ends[1]);
}

static bool is_overridden(const char *variable, TextList changes) {
    FOR_EACH (change, changes) {
        size_t name_length = strcspn(*change, "=");
        if (strncmp(variable, *change, name_length + ((*change)[name_length] == '=')) == 0) {
            return true;
        }
    }
    return false;
}

static TextList environment_with(TextList requested) {
    TextList changes = LIST_COPY(requested);
    if (!is_overridden("LC_ALL=", requested)) {
        LIST_PUSH(changes, "LC_ALL=C");
    }
    TextList inherited = {.items = (const char **)environ, .count = g_strv_length(environ)};
    TextList kept = LIST_FILTER(variable, inherited, !is_overridden(*variable, changes));
    TextList settings = LIST_FILTER(change, changes, strchr(*change, '='));
    TextList variables = LIST_CONCAT(kept, settings);
    LIST_PUSH(variables, NULL);
    return variables;
}

// The kernel hands out the pages that were freed last, so a copy differs only if others are kept.
// Their number is prime, so that the programs of a round don't get the same places in each.
static const char *copy_into_memory(const char *program) {
    enum { KEPT_COPIES = 61, RUNNABLE = 0x10 }; // MFD_EXEC, which kernels before 6.3 refuse
    static int kept[KEPT_COPIES];
    static size_t made;
    int *copy = &kept[made++ % KEPT_COPIES];
    if (made > KEPT_COPIES) {
        close(*copy);
    }
    Buffer bytes = file_read_own(program);
    int file = memfd_create(path_name(program), MFD_CLOEXEC | RUNNABLE);
    file = file < 0 ? memfd_create(path_name(program), MFD_CLOEXEC) : file;
    if (file < 0 || write(file, bytes.chars, bytes.length) != (ssize_t)bytes.length) {
        die(STATUS_CANNOT_TELL, "cannot copy %s into memory: %s", program, strerror(errno));
    }
    *copy = spare(file);
    return text_format("/proc/self/fd/%d", *copy);
}

static pid_t spawn(const Launch *launch, const posix_spawn_file_actions_t *actions) {
    MemoryMark mark = memory_mark();
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t ignored_here;
    sigemptyset(&ignored_here);
    sigaddset(&ignored_here, SIGPIPE);
    posix_spawnattr_setsigdefault(&attributes, &ignored_here);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
    TextList arguments = LIST_COPY(launch->arguments);
    LIST_PUSH(arguments, NULL);
    assert(*arguments.items);
    const char *file = launch->fresh_copy ? copy_into_memory(*arguments.items) : *arguments.items;
    pid_t id = 0;
    char *const *words = (char *const *)arguments.items;
    char *const *variables = (char *const *)environment_with(launch->environment).items;
    int failure = posix_spawnp(&id, file, actions, &attributes, words, variables);
    // vm.memfd_noexec, or a security module, may forbid running a file in memory.
    if (failure && launch->fresh_copy) {
        failure = posix_spawnp(&id, *words, actions, &attributes, words, variables);
    }
    posix_spawnattr_destroy(&attributes);
    if (failure) {
        die(STATUS_CANNOT_TELL, "cannot start %s: %s; `make setup` installs the tools needed",
            arguments.items[0], strerror(failure));
    }
    memory_free_since(mark);
    return id;
}

// Appending lets it be cut short while the child writes.
static int open_capture(void) {
    int descriptor = spare(memfd_create("output", MFD_CLOEXEC));
    fcntl(descriptor, F_SETFL, O_APPEND);
    return descriptor;
}

static void shorten_capture(int descriptor, const char *keep_too) {
    enum { KEPT = 4096 };
    size_t size = (size_t)lseek(descriptor, 0, SEEK_END);
    char *all = size > MIB ? mmap(NULL, size, PROT_READ, MAP_SHARED, descriptor, 0) : MAP_FAILED;
    if (all == MAP_FAILED) {
        return;
    }
    const char *end = all + size - KEPT;
    const char *found = keep_too ? memmem(all, size, keep_too, strlen(keep_too)) : NULL;
    char *kept = text_format("%.*s\n%.*s", found ? (int)MIN(KEPT, all + size - found) : 0,
                             found ? found : "", KEPT, end);
    munmap(all, size);
    if (ftruncate(descriptor, 0) != 0 || write(descriptor, kept, strlen(kept)) < 0) {
        die(STATUS_CANNOT_TELL, "cannot keep a program's output: %s", strerror(errno));
    }
    memory_free(kept);
}

static void shorten_output(const Process *process) {
    if (process->keep_end) {
        shorten_capture(process->output, NULL);
        shorten_capture(process->errors, process->keep_too);
    }
}

Process process_start(const Launch *launch) {
    stop_if_interrupted();
    Process process = {.output = open_capture(),
                       .errors = open_capture(),
                       .to = -1,
                       .from = -1,
                       .keep_end = launch->keep_end,
                       .keep_too = launch->keep_too};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO,
                                     launch->input ? launch->input : "/dev/null", O_RDONLY, 0);
    if (launch->discard_output) {
        posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    } else {
        posix_spawn_file_actions_adddup2(&actions, process.output, STDOUT_FILENO);
    }
    posix_spawn_file_actions_adddup2(&actions, process.errors, STDERR_FILENO);
    if (launch->folder) {
        posix_spawn_file_actions_addchdir_np(&actions, launch->folder);
    }
    int child_reads = -1;
    int child_writes = -1;
    if (launch->channel) {
        open_pipe(&child_reads, &process.to);
        open_pipe(&process.from, &child_writes);
        bool stdio = launch->channel_is_stdio;
        posix_spawn_file_actions_adddup2(&actions, child_reads,
                                         stdio ? STDIN_FILENO : CHANNEL_CHILD_READS);
        posix_spawn_file_actions_adddup2(&actions, child_writes,
                                         stdio ? STDOUT_FILENO : CHANNEL_CHILD_WRITES);
    }
    process.id = spawn(launch, &actions);
    cleanup_add_process_group(process.id);
    posix_spawn_file_actions_destroy(&actions);
    if (launch->channel) {
        close(child_reads);
        close(child_writes);
    }
    return process;
}

static double deadline_after(double timeout) {
    return timeout > 0 ? seconds_now() + timeout : INFINITY;
}

static bool has_exited(pid_t id) {
    siginfo_t info = {0};
    // Left unreaped, so that its group's number can't be reused before the group is killed.
    return waitid(P_PID, (id_t)id, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid != 0;
}

// Returns the index of the first process to exit or to reach its deadline.
static size_t wait_for_any(const Process *processes, double *deadlines, size_t count) {
    struct pollfd exits[MAX_AT_ONCE];
    int pause = POLL_MILLISECONDS;
    for (size_t i = 0; i < count; ++i) {
        exits[i] = (struct pollfd){(int)syscall(SYS_pidfd_open, processes[i].id, 0), POLLIN, 0};
        pause = exits[i].fd < 0 ? 1 : pause; // before Linux 5.3 there is nothing to wake us
    }
    size_t found = count;
    for (double before = seconds_now(); found == count;) {
        stop_if_interrupted();
        // Being suspended, as by Ctrl-Z, is not a hang.
        double now = seconds_now();
        double suspended = fmax(0, now - before - 2 * POLL_MILLISECONDS / 1000.0);
        before = now;
        for (size_t i = 0; i < count; ++i) {
            deadlines[i] += suspended;
            shorten_output(&processes[i]);
            if (found == count && (has_exited(processes[i].id) || now >= deadlines[i])) {
                found = i;
            }
        }
        if (found == count) {
            poll(exits, count, pause);
        }
    }
    for (size_t i = 0; i < count; ++i) {
        if (exits[i].fd >= 0) {
            close(exits[i].fd);
        }
    }
    return found;
}

static Buffer take_capture(int descriptor) {
    Buffer captured = {0};
    char chunk[1 << 14];
    ssize_t got = 0;
    while (captured.length < MAX_CAPTURE &&
           (got = pread(descriptor, chunk, sizeof chunk, (off_t)captured.length)) > 0) {
        buffer_add_bytes(&captured, chunk, (size_t)got);
    }
    close(descriptor);
    return captured;
}

static Outcome reap(Process *process) {
    Outcome outcome = {.timed_out = !has_exited(process->id)};
    kill(-process->id, SIGKILL);
    int status = 0;
    while (waitpid(process->id, &status, 0) < 0 && errno == EINTR) {
    }
    while (waitpid(-process->id, NULL, 0) > 0) {
    }
    cleanup_forget_process_group(process->id);
    outcome.status = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    outcome.signal = WIFSIGNALED(status) && !outcome.timed_out ? WTERMSIG(status) : 0;
    outcome.ok = outcome.status == 0;
    shorten_output(process);
    outcome.output = take_capture(process->output);
    outcome.errors = take_capture(process->errors);
    if (process->to >= 0) {
        close(process->to);
        close(process->from);
    }
    *process = (Process){0};
    return outcome;
}

Outcome process_finish(Process *process, double timeout) {
    double deadline = deadline_after(timeout);
    wait_for_any(process, &deadline, 1);
    return reap(process);
}

Outcome process_run(const Launch *launch) {
    Process process = process_start(launch);
    return process_finish(&process, launch->timeout);
}

void process_run_all(const Launch *launches, size_t count, Outcome *outcomes,
                     void (*on_progress)(double done)) {
    size_t width = (size_t)fmin(machine_limits("/").cores, MAX_AT_ONCE);
    Process running[MAX_AT_ONCE] = {0};
    double deadlines[MAX_AT_ONCE] = {0};
    size_t jobs[MAX_AT_ONCE] = {0};
    size_t active = 0;
    for (size_t started = 0, done = 0; done < count; ++done) {
        for (; active < width && started < count; ++active, ++started) {
            running[active] = process_start(&launches[started]);
            deadlines[active] = deadline_after(launches[started].timeout);
            jobs[active] = started;
        }
        size_t slot = wait_for_any(running, deadlines, active--);
        outcomes[jobs[slot]] = reap(&running[slot]);
        running[slot] = running[active];
        deadlines[slot] = deadlines[active];
        jobs[slot] = jobs[active];
        if (on_progress) {
            on_progress((double)(done + 1) / (double)count);
        }
    }
}

bool channel_send(const Process *process, const void *bytes, size_t length) {
    return write(process->to, bytes, length) == (ssize_t)length;
}

ChannelResult channel_receive(const Process *process, void *bytes, size_t length, double timeout) {
    unsigned char *next = bytes;
    // Counted in polls, not by the clock, so that being suspended is not taken for a hang.
    double waited = 0;
    while (length > 0) {
        stop_if_interrupted();
        struct pollfd readable = {process->from, POLLIN, 0};
        if (poll(&readable, 1, POLL_MILLISECONDS) > 0) {
            ssize_t got = read(process->from, next, length);
            if (got <= 0) {
                return CHANNEL_CLOSED;
            }
            next += got;
            length -= (size_t)got;
            waited = 0;
        } else if ((waited += POLL_MILLISECONDS / 1000.0) >= timeout) {
            return CHANNEL_SILENT;
        } else {
            shorten_output(process);
        }
    }
    return CHANNEL_RECEIVED;
}

ChannelResult channel_await(const Process *process, int byte, double timeout) {
    for (double waited = 0; waited < timeout;) {
        stop_if_interrupted();
        shorten_output(process);
        double before = seconds_now();
        struct pollfd readable = {process->from, POLLIN, 0};
        if (poll(&readable, 1, POLL_MILLISECONDS) > 0) {
            char chunk[1 << 14];
            ssize_t got = read(process->from, chunk, sizeof chunk);
            if (got <= 0) {
                return CHANNEL_CLOSED;
            }
            if (byte != EOF && memchr(chunk, byte, (size_t)got)) {
                return CHANNEL_RECEIVED;
            }
        }
        waited += fmin(seconds_now() - before, 2 * POLL_MILLISECONDS / 1000.0);
    }
    return CHANNEL_SILENT;
}

const char *outcome_describe(const Outcome *outcome) {
    const char *how = text_format("exited with status %d", outcome->status);
    if (outcome->timed_out) {
        how = "hung, and was stopped";
    } else if (outcome->signal) {
        how = text_format("crashed (%s)", strsignal(outcome->signal));
    }
    TextList lines = text_split(buffer_text(&outcome->errors), "\n");
    return lines.count ? text_format("%s: %.300s", how, *LIST_LAST(lines)) : how;
}

const char *outcome_last_lines(const Outcome *outcome) {
    TextList lines = text_split(buffer_text(&outcome->output), "\n");
    LIST_APPEND(lines, text_split(buffer_text(&outcome->errors), "\n"));
    Buffer last = {0};
    for (size_t i = lines.count - MIN(lines.count, LAST_LINES); i < lines.count; ++i) {
        buffer_printf(&last, "\n    %.300s", lines.items[i]);
    }
    return buffer_text(&last);
}

bool tool_exists(const char *name) {
    return text_take(g_find_program_in_path(name)) != NULL;
}

void tool_require(const char *name, const char *package) {
    if (!tool_exists(name)) {
        die(STATUS_CANNOT_TELL, "%s is not on PATH; run `make setup`, or install the package %s",
            name, package);
    }
}
