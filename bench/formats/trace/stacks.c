// heaptrack's lines, with numbers in hex and, since format 3, each text after its length:
//   raw          x PROGRAM    m MODULE BASE (START SIZE)...    t ADDRESS PARENT
//   interpreted  s TEXT       i ADDRESS MODULE (FUNCTION FILE LINE)...    t INSTRUCTION PARENT
// `s`, `i` and `t` lines are each counted from 1. An `i` line gives the innermost function first,
// then those that it was inlined in. A damaged line leaves a place unknown, and is no error.
#include "formats/trace/stacks.h"

#include <elf.h>
#include <glib.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "base/cleanup.h"
#include "base/files.h"
#include "base/process.h"

#define MAX_NAME_BYTES (128 * MIB)
enum { MAX_NODES = 16000000, MAX_PLACES = 1000000, MAX_STRINGS = 2000000 };
enum { MAX_NAME_LENGTH = 1000, MAX_MODULES = 1024 }; // what goes beyond these is left out
enum { MIN_PAGE_BYTES = 4096, MAX_ENTRY_CODE_BYTES = 64 };
enum { FIRST_SIZED_FORMAT = 3, INTERPRETER_SECONDS = 120 };

typedef struct {
    const char *path;
    uint64_t base, end;
} Module;

struct StackReader {
    CallStacks *stacks;
    bool sized_texts;
    size_t name_bytes;
    TextList strings;
    LIST_OF(uint32_t) instructions; // the place of each `i` line

    const char *program; // only a raw recording has one
    LIST_OF(Module) modules;
    GHashTable *place_at; // by address
    Buffer to_interpret;  // the lines that heaptrack_interpret needs
};

StackReader *stack_reader_open(CallStacks *stacks) {
    *stacks = (CallStacks){0};
    LIST_PUSH(stacks->places, (CodePlace){0});
    LIST_PUSH(stacks->nodes, (StackNode){0});
    StackReader *reader = NEW(StackReader, 1);
    reader->stacks = stacks;
    reader->place_at = g_hash_table_new(NULL, NULL);
    return reader;
}

// 0 where there is none.
static uint64_t next_number(const char **text) {
    char *end = NULL;
    uint64_t number = g_ascii_strtoull(*text, &end, 16);
    *text = end;
    return number;
}

static const char *keep_name(StackReader *reader, const char *name, size_t length) {
    length = MIN(length, MAX_NAME_LENGTH);
    reader->name_bytes += length;
    return length > 0 ? text_copy(name, length) : NULL;
}

// Before format 3, a text ends at the first of `ends`.
static const char *next_text(StackReader *reader, const char **text, const char *ends) {
    uint64_t size = reader->sized_texts ? next_number(text) : 0;
    const char *start = *text + strspn(*text, " \t");
    size_t length = reader->sized_texts ? strnlen(start, size) : strcspn(start, ends);
    *text = start + length;
    return keep_name(reader, start, length);
}

static const char *next_string(const StackReader *reader, const char **text) {
    uint64_t index = next_number(text) - 1;
    return index < reader->strings.count ? reader->strings.items[index] : NULL;
}

static uint32_t add_place(CallStacks *stacks, CodePlace place) {
    LIST_PUSH(stacks->places, place);
    return (uint32_t)stacks->places.count - 1;
}

static uint32_t known_place(const StackReader *reader, uint64_t address) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(reader->place_at, GSIZE_TO_POINTER(address)));
}

static void read_instruction(StackReader *reader, const char *text) {
    CallStacks *stacks = reader->stacks;
    uint64_t address = next_number(&text);
    const char *module = next_string(reader, &text);
    uint32_t index = known_place(reader, address);
    index = index ? index : add_place(stacks, (CodePlace){.module = module, .address = address});
    LIST_PUSH(reader->instructions, index);
    for (;;) {
        CodePlace *place = &stacks->places.items[index];
        place->function = next_string(reader, &text);
        place->file = next_string(reader, &text);
        place->line = (uint32_t)next_number(&text);
        if (*text != ' ' || !g_ascii_isxdigit(text[1])) {
            return;
        }
        place->inlined_in = 0;
        uint32_t outer = add_place(stacks, *place);
        stacks->places.items[index].inlined_in = outer;
        index = outer;
    }
}

// All modules are listed anew, after "m -", whenever one is loaded or unloaded.
static void read_module(StackReader *reader, const char *text) {
    const char *path = next_text(reader, &text, " \r");
    Module module = {.path = text_equal(path, "x") ? reader->program : path,
                     .base = next_number(&text)};
    while (*text == ' ' && g_ascii_isxdigit(text[1])) {
        uint64_t start = module.base + next_number(&text);
        uint64_t end = start + next_number(&text);
        module.end = MAX(module.end, end);
    }
    if (text_equal(path, "-")) {
        reader->modules.count = 0;
    } else if (reader->modules.count < MAX_MODULES) {
        LIST_PUSH(reader->modules, module);
    }
}

static uint32_t place_of_address(StackReader *reader, uint64_t address) {
    uint32_t index = known_place(reader, address);
    if (index || !address) {
        return index;
    }
    CodePlace place = {.address = address};
    FOR_EACH (module, reader->modules) {
        if (module->base <= address && address < module->end) {
            place.module = module->path;
            place.offset = address - module->base;
        }
    }
    index = add_place(reader->stacks, place);
    g_hash_table_insert(reader->place_at, GSIZE_TO_POINTER(address), GUINT_TO_POINTER(index));
    buffer_printf(&reader->to_interpret, "t %" PRIx64 " 0\n", address);
    return index;
}

static void read_node(StackReader *reader, const char *text) {
    uint64_t code = next_number(&text);
    uint64_t parent = next_number(&text);
    StackNode node = {.parent = parent < reader->stacks->nodes.count ? (uint32_t)parent : 0};
    if (reader->instructions.count == 0) {
        node.place = place_of_address(reader, code);
    } else if (code - 1 < reader->instructions.count) {
        node.place = reader->instructions.items[code - 1];
    }
    LIST_PUSH(reader->stacks->nodes, node);
}

static const char *passed_limit(const StackReader *reader) {
    if (reader->stacks->nodes.count > MAX_NODES) {
        return "16 million levels of call stacks";
    }
    if (MAX(reader->stacks->places.count, reader->instructions.count) > MAX_PLACES) {
        return "a million places in the code";
    }
    bool too_many = reader->strings.count > MAX_STRINGS ||
                    reader->name_bytes + reader->to_interpret.length > MAX_NAME_BYTES;
    return too_many ? "2 million names, or 128 MiB of them" : NULL;
}

const char *stack_reader_add_line(StackReader *reader, const char *line) {
    const char *text = line + 1;
    if (strchr("vxm", *line)) {
        buffer_printf(&reader->to_interpret, "%s\n", line);
    }
    if (*line == 't') {
        read_node(reader, text);
    } else if (*line == 'i') {
        read_instruction(reader, text);
    } else if (*line == 's') {
        LIST_PUSH(reader->strings, next_text(reader, &text, "\r"));
    } else if (*line == 'm') {
        read_module(reader, text);
    } else if (*line == 'x') {
        reader->program = next_text(reader, &text, "\r");
    } else if (*line == 'v') {
        next_number(&text);
        reader->sized_texts = next_number(&text) >= FIRST_SIZED_FORMAT;
    }
    return passed_limit(reader);
}

const char *stack_reader_add_caller(StackReader *reader, const char *caller) {
    const char *bracket = strrchr(caller, '[');
    const char *colon = g_strrstr(caller, ":(");
    colon = colon ? colon : g_strrstr(caller, ":[");
    CodePlace place = {.address = bracket ? g_ascii_strtoull(bracket + 1, NULL, 16) : 0};
    if (colon) {
        place.module = keep_name(reader, caller, (size_t)(colon - caller));
        place.function =
            colon[1] == '(' ? keep_name(reader, colon + 2, strcspn(colon + 2, "+-)")) : NULL;
        // glibc writes an offset since 2.34, and wrote an address before.
        place.offset = place.address <= UINT32_MAX ? place.address : 0;
    }
    LIST_PUSH(reader->stacks->nodes, (StackNode){.place = add_place(reader->stacks, place)});
    return passed_limit(reader);
}

static const char *find_interpreter(void) {
    static const char *const folders[] = {"lib/heaptrack/libexec", "lib64/heaptrack/libexec",
                                          "libexec/heaptrack"};
    g_autofree char *heaptrack = g_find_program_in_path("heaptrack");
    for (size_t i = 0; heaptrack && i < COUNT_OF(folders); ++i) {
        const char *path =
            text_format("%s/../%s/heaptrack_interpret", path_folder(heaptrack), folders[i]);
        if (path_exists(path)) {
            return path;
        }
    }
    return NULL;
}

// A program that was built again would give wrong names.
static bool is_as_recorded(const char *program, const char *recording) {
    struct stat built;
    struct stat recorded;
    return program && recording && stat(program, &built) == 0 && S_ISREG(built.st_mode) &&
           stat(recording, &recorded) == 0 && built.st_mtime <= recorded.st_mtime;
}

static void find_names(StackReader *reader) {
    const char *interpreter = find_interpreter();
    if (!interpreter) {
        return;
    }
    Launch launch = {.arguments = TEXTS(interpreter),
                     .environment = TEXTS("DEBUGINFOD_URLS"), // it would ask a server
                     .input = path_join(scratch_folder(), "addresses"),
                     .timeout = INTERPRETER_SECONDS};
    file_write_text(launch.input, buffer_text(&reader->to_interpret));
    Outcome outcome = process_run(&launch);
    reader->stacks->named_from_disk = outcome.ok;
    TextList lines = text_split(outcome.ok ? buffer_text(&outcome.output) : "", "\n");
    FOR_EACH (line, lines) {
        if (strchr("si", **line) && stack_reader_add_line(reader, *line)) {
            return;
        }
    }
}

// 0 if it is no 64-bit ELF file.
static uint64_t entry_point(const char *program) {
    Elf64_Ehdr header = {0};
    FILE *file = fopen(program, "rbe");
    if (!file) {
        return 0;
    }
    bool is_elf = fread(&header, sizeof header, 1, file) == 1 &&
                  memcmp(header.e_ident, ELFMAG, SELFMAG) == 0 &&
                  header.e_ident[EI_CLASS] == ELFCLASS64;
    fclose(file);
    return is_elf ? header.e_entry : 0;
}

// The main thread's stacks start just after the entry point, and a program is loaded at a page's
// start. That gives its base, which the interpreted format drops.
static void find_offsets(CallStacks *stacks, const char *program) {
    uint64_t entry = entry_point(program);
    FOR_EACH (node, stacks->nodes) {
        const CodePlace *root = &stacks->places.items[node->place];
        uint64_t beyond = (root->address - entry) % MIN_PAGE_BYTES;
        if (entry && !node->parent && root->module == program && beyond < MAX_ENTRY_CODE_BYTES) {
            uint64_t base = root->address - entry - beyond;
            FOR_EACH (place, stacks->places) {
                place->offset = place->module == program ? place->address - base : 0;
            }
            return;
        }
    }
}

void stack_reader_close(StackReader *reader, const char *recording) {
    if (is_as_recorded(reader->program, recording)) {
        find_names(reader);
    } else if (reader->strings.items && is_as_recorded(reader->strings.items[0], recording)) {
        find_offsets(reader->stacks, reader->strings.items[0]);
    }
    g_hash_table_destroy(reader->place_at);
    memory_free(reader->to_interpret.chars);
}
