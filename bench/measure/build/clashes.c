#include "measure/build/clashes.h"

#include <glib.h>
#include <string.h>

#include "base/home.h"

#define PREFIX "poolbench_"

// The macros by which a pool's header speaks to the contract, and those that the contract defines.
static const char CONTRACT_MACROS[] = "^(_|POOL|pool_check_|BLOCK_POOL_|block_pool_|BlockPool|"
                                      "TypedPool|PART_FIELD|STRATEGY_|strategy_|GAME_PACKS_)";
// Words that stand where a declared name would.
static const char *const KEYWORDS[] = {"struct",        "union",    "enum", "void",
                                       "int",           "const",    "main", "alignas",
                                       "static_assert", "noexcept", NULL};

typedef struct {
    GHashTable *theirs;    // every word before the fence
    GHashTable *in_macros; // those of them that a macro expands to
    TextList macros;       // that the user's own files define
    TextList ours;         // declared at file scope, after the fence

    bool past_fence, in_own_file;
    int depth; // of all kinds of bracket
    bool in_enum, in_initializer;
    char previous;    // the first character of the last token
    const char *word; // the last token, if it may be a declared name
} Scan;

static bool is_word_character(char character) {
    return g_ascii_isalnum(character) || character == '_';
}

// A word, a quoted text or one other character.
static size_t token_length(const char *text) {
    size_t length = 1;
    if (*text == '"' || *text == '\'') {
        for (; text[length] && text[length] != *text; ++length) {
            length += text[length] == '\\' && text[length + 1];
        }
        return length + (text[length] != '\0');
    }
    while (is_word_character(*text) && is_word_character(text[length])) {
        ++length;
    }
    return length;
}

static void add_words(GHashTable *words, const char *text) {
    for (size_t length = 0; *text; text += length) {
        length = token_length(text);
        if (g_ascii_isalpha(*text)) {
            g_hash_table_add(words, g_strndup(text, length));
        }
    }
}

// Enough of C's grammar for our own sources: a name is declared if it stands outside all brackets
// and ends a declarator, or if it begins an entry of an enum.
static void read_our_token(Scan *scan, const char *token, size_t length) {
    if (scan->word && strchr("({[=,;}", *token)) {
        LIST_PUSH(scan->ours, scan->word);
    }
    bool at_top = scan->depth == 0;
    bool is_entry = scan->in_enum && scan->depth == 1 && strchr("{,", scan->previous);
    bool may_be_name = g_ascii_isalpha(*token) && (is_entry || (at_top && !scan->in_initializer));
    scan->word = may_be_name ? text_copy(token, length) : NULL;
    if (at_top) {
        scan->in_enum = text_equal(scan->word, "enum") || (scan->in_enum && *token != ';');
        scan->in_initializer = *token == '=' || (scan->in_initializer && !strchr(",;", *token));
    }
    // The braces of extern "C" open no scope.
    if (strchr("([{", *token) && !(at_top && scan->previous == '"')) {
        ++scan->depth;
    } else if (strchr(")]}", *token) && !at_top) {
        --scan->depth;
    }
    scan->previous = *token;
}

// # LINE "FILE" FLAGS, where the flag 3 marks a header of the system.
static void read_line_marker(Scan *scan, const char *line, const char *home) {
    const char *file = strchr(line, '"');
    if (!file) {
        return;
    }
    scan->past_fence = scan->past_fence || text_starts_with(file, "\"" CLASHES_FENCE "\"");
    bool is_system = file[1] == '<' || strchr(file + token_length(file), '3');
    scan->in_own_file = !is_system || (scan->past_fence && text_starts_with(file + 1, home));
}

static void read_line(Scan *scan, const char *line) {
    if (!scan->past_fence) {
        add_words(scan->theirs, line);
    }
    if (!scan->past_fence && text_starts_with(line, "#define ")) {
        const char *name = line + strlen("#define ");
        add_words(scan->in_macros, name + token_length(name));
        if (scan->in_own_file) {
            LIST_PUSH(scan->macros, text_copy(name, token_length(name)));
        }
    }
    for (size_t length = 0; scan->past_fence && scan->in_own_file && *line && *line != '#';
         line += length) {
        length = token_length(line);
        if (!g_ascii_isspace(*line)) {
            read_our_token(scan, line, length);
        }
    }
}

Clashes clashes_find(const char *preprocessed, TextList symbols) {
    g_autoptr(GHashTable) theirs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) in_macros = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Scan scan = {.theirs = theirs, .in_macros = in_macros, .ours = LIST_COPY(symbols)};
    const char *home = home_source("");
    for (char *rest = text_format("%s", preprocessed); rest;) {
        const char *line = strsep(&rest, "\n");
        if (text_starts_with(line, "# ")) {
            read_line_marker(&scan, line, home);
        } else {
            read_line(&scan, line);
        }
    }
    Clashes clashes = {0};
    Buffer header = {0};
    FOR_EACH (macro, scan.macros) {
        if (!text_matches(*macro, CONTRACT_MACROS) && !g_hash_table_contains(in_macros, *macro)) {
            buffer_printf(&header, "#undef %s\n", *macro);
        }
    }
    FOR_EACH (name, scan.ours) {
        if (!g_strv_contains(KEYWORDS, *name) && g_hash_table_remove(theirs, *name)) {
            buffer_printf(&header, "#undef %s\n#define %s " PREFIX "%s\n", *name, *name, *name);
            LIST_PUSH(clashes.renames, text_format("%s=" PREFIX "%s", *name, *name));
        }
    }
    clashes.header = buffer_text(&header);
    return clashes;
}
