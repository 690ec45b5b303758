#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "cli/command.h"
#include "config.h"

extern const Command command_list, command_run, command_report, command_inspect, command_check,
    command_gate, command_compare, command_history, command_export, command_merge, command_figure,
    command_docs, command_tape, command_record, command_calibrate, command_build;

static const Command *const COMMANDS[] = {
    &command_list,   &command_run,    &command_report,    &command_inspect,
    &command_check,  &command_gate,   &command_compare,   &command_history,
    &command_export, &command_merge,  &command_figure,    &command_docs,
    &command_tape,   &command_record, &command_calibrate, &command_build,
};

static void print_help(FILE *stream) {
    fputs("poolbench: measures object pools in game scenarios, and draws the report\n\n"
          "Usage: poolbench COMMAND [OPTION...]\n\nCommands:\n",
          stream);
    for (size_t i = 0; i < COUNT_OF(COMMANDS); ++i) {
        fprintf(stream, "  %-10s %s\n", COMMANDS[i]->name, COMMANDS[i]->summary);
    }
    fputs("\nStart with `poolbench run --quick`. `poolbench COMMAND --help` lists a command's\n"
          "options, and `poolbench --version` prints the version.\n\n"
          "Exit status: 0 done; 1 a finding, such as a regression; 2 bad usage or input;\n"
          "3 could not measure or could not tell.\n",
          stream);
}

static const Command *find_command(const char *name) {
    TextList names = LIST_MAP(TextList, known, AS_LIST(COMMANDS), (*known)->name);
    if (text_list_has(names, name)) {
        return COMMANDS[text_list_index(names, name)];
    }
    bool is_option = name[0] == '-';
    die(STATUS_BAD_INPUT, "unknown %s '%s'; %s", is_option ? "option" : "command", name,
        text_suggest(name, is_option ? TEXTS("--help", "--version") : names));
}

static Status dispatch(const char *name, TextList words) {
    if (text_equal(name, "--version")) {
        puts("poolbench " POOLBENCH_VERSION);
        return STATUS_OK;
    }
    if (text_equal(name, "help") && words.count > 0) {
        return dispatch(words.items[0], TEXTS("--help"));
    }
    if (text_list_has(TEXTS("--help", "-h", "help"), name)) {
        print_help(stdout);
        return STATUS_OK;
    }
    const Command *command = find_command(name);
    Arguments arguments = arguments_parse(command, words);
    return command->run(&arguments);
}

int main(int argc, char **argv) {
    if (argc < 2) {
        print_help(stderr);
        return STATUS_BAD_INPUT;
    }
    // A limit on file size then shows as a failed write, with advice, and not as a crash.
    signal(SIGXFSZ, SIG_IGN);
    Status status =
        dispatch(argv[1], text_list_from((const char *const *)argv + 2, (size_t)argc - 2));
    if ((fflush(stdout) != 0 || ferror(stdout)) && errno != EPIPE) {
        die(STATUS_CANNOT_TELL, "cannot write to standard output: %s", strerror(errno));
    }
    return (int)status;
}
