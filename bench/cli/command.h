// A command and its command line. Each command lives in a file of its own and is listed in main.c.
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "model/run.h"

typedef struct {
    const char *flag;  // "--out"; null ends a table
    const char *value; // "DIR"; null for a switch
    const char *help;
    bool repeats;
} Option;

typedef struct {
    TextList operands;
    Params options; // flag and value, in the order given; "" for a switch
} Arguments;

typedef struct {
    const char *name, *summary;
    const char *usage;        // what follows the name: "RUN --format NAME"
    const char *details;      // more for --help, such as an example; or null
    const Option *options[2]; // its own table, and one that it shares; either may be null
    size_t min_operands, max_operands;
    Status (*run)(const Arguments *arguments);
} Command;

// Ends the program on bad usage, and after answering --help.
Arguments arguments_parse(const Command *command, TextList words);

// Null if the flag was not given.
const char *argument(const Arguments *arguments, const char *flag);
const char *argument_required(const Arguments *arguments, const char *flag);
TextList argument_all(const Arguments *arguments, const char *flag);
double argument_number(const Arguments *arguments, const char *flag, double fallback, double min,
                       double max);
double argument_whole(const Arguments *arguments, const char *flag, double fallback, double min,
                      double max);
// "2%" as 0.02.
double argument_percent(const Arguments *arguments, const char *flag, double fallback);
// The index of the value in `choices`; the first if the flag was not given.
size_t argument_choice(const Arguments *arguments, const char *flag, TextList choices);

#endif
