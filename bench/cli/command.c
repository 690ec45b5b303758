#include "cli/command.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef LIST_OF(Option) Options;

static Options options_of(const Command *command) {
    Options all = {0};
    for (size_t table = 0; table < COUNT_OF(command->options); ++table) {
        for (const Option *option = command->options[table]; option && option->flag; ++option) {
            LIST_PUSH(all, *option);
        }
    }
    LIST_PUSH(all, (Option){.flag = "--help", .help = "show this help"});
    return all;
}

static _Noreturn void print_help(const Command *command) {
    printf("poolbench %s: %s\n\nUsage: poolbench %s %s\n\nOptions:\n", command->name,
           command->summary, command->name, command->usage);
    Options options = options_of(command);
    FOR_EACH (option, options) {
        printf("  %-22s %s%s\n",
               text_format("%s %s", option->flag, option->value ? option->value : ""), option->help,
               option->repeats ? " (repeats)" : "");
    }
    if (command->details) {
        printf("\n%s\n", command->details);
    }
    exit(STATUS_OK);
}

static const Option *find_option(const Command *command, const char *flag) {
    Options options = options_of(command);
    TextList flags = LIST_MAP(TextList, option, options, option->flag);
    if (!text_list_has(flags, flag)) {
        die(STATUS_BAD_INPUT, "unknown option '%s' for %s; %s", flag, command->name,
            text_suggest(flag, flags));
    }
    return &options.items[text_list_index(flags, flag)];
}

// Returns how many of `words` it used. getopt_long is no help here: it takes abbreviations, which
// a new option could make ambiguous and so break a script.
static size_t parse_option(const Command *command, TextList words, Arguments *arguments) {
    const char *word = words.items[0];
    size_t flag_length = strcspn(word, "=");
    const Option *option = find_option(command, text_copy(word, flag_length));
    bool attached = word[flag_length] == '=';
    const char *value = attached ? word + flag_length + 1 : "";
    bool takes_next = option->value && !attached && words.count > 1;
    if (takes_next && !text_starts_with(words.items[1], "--")) {
        value = words.items[1];
    }
    if (!option->value && attached) {
        die(STATUS_BAD_INPUT, "%s takes no value", option->flag);
    }
    if (option->value && !*value) {
        die(STATUS_BAD_INPUT, "%s needs a value: %s %s", option->flag, option->flag, option->value);
    }
    if (option->value && !option->repeats && argument(arguments, option->flag)) {
        die(STATUS_BAD_INPUT, "%s is given twice", option->flag);
    }
    LIST_PUSH(arguments->options, (Param){.key = option->flag, .text = value});
    return 1U + takes_next;
}

Arguments arguments_parse(const Command *command, TextList words) {
    Arguments arguments = {0};
    bool options_ended = false;
    for (size_t i = 0; i < words.count;) {
        const char *word = words.items[i];
        if (options_ended || word[0] != '-' || word[1] == '\0') {
            LIST_PUSH(arguments.operands, words.items[i++]);
        } else if (text_equal(word, "--help") || text_equal(word, "-h")) {
            print_help(command);
        } else if (text_equal(word, "--")) {
            options_ended = true;
            ++i;
        } else {
            i += parse_option(command, (TextList){words.items + i, words.count - i}, &arguments);
        }
    }
    if (arguments.operands.count > command->max_operands) {
        die(STATUS_BAD_INPUT, "unexpected argument '%s'; usage: poolbench %s %s",
            arguments.operands.items[command->max_operands], command->name, command->usage);
    }
    if (arguments.operands.count < command->min_operands) {
        die(STATUS_BAD_INPUT, "an argument is missing; usage: poolbench %s %s", command->name,
            command->usage);
    }
    return arguments;
}

const char *argument(const Arguments *arguments, const char *flag) {
    return params_text(arguments->options, flag);
}

const char *argument_required(const Arguments *arguments, const char *flag) {
    const char *value = argument(arguments, flag);
    if (!value) {
        die(STATUS_BAD_INPUT, "%s is required; see --help", flag);
    }
    return value;
}

TextList argument_all(const Arguments *arguments, const char *flag) {
    Params given = LIST_FILTER(option, arguments->options, text_equal(option->key, flag));
    return LIST_MAP(TextList, option, given, option->text);
}

double argument_number(const Arguments *arguments, const char *flag, double fallback, double min,
                       double max) {
    const char *text = argument(arguments, flag);
    double number = fallback;
    if (text && !(text_to_number(text, &number) && number >= min && number <= max)) {
        die(STATUS_BAD_INPUT, "%s %s: expected a number from %.12g to %.12g", flag, text, min, max);
    }
    return number;
}

double argument_whole(const Arguments *arguments, const char *flag, double fallback, double min,
                      double max) {
    double number = argument_number(arguments, flag, fallback, min, max);
    if (number != floor(number)) {
        die(STATUS_BAD_INPUT, "%s %s: expected a whole number", flag, argument(arguments, flag));
    }
    return number;
}

double argument_percent(const Arguments *arguments, const char *flag, double fallback) {
    const char *text = argument(arguments, flag);
    if (!text) {
        return fallback;
    }
    // Without the sign, 0.5 could be a half or half a percent.
    double percent = 0;
    if (!text_ends_with(text, "%") ||
        !text_to_number(text_copy(text, strlen(text) - 1), &percent) || percent <= 0 ||
        percent > 1000) {
        die(STATUS_BAD_INPUT, "%s %s: expected a percentage above 0 and up to 1000, such as 2%%",
            flag, text);
    }
    return percent / 100;
}

size_t argument_choice(const Arguments *arguments, const char *flag, TextList choices) {
    const char *text = argument(arguments, flag);
    if (text && !text_list_has(choices, text)) {
        die(STATUS_BAD_INPUT, "%s %s is not known; %s", flag, text, text_suggest(text, choices));
    }
    return text ? text_list_index(choices, text) : 0;
}
