// INI files, with the line numbers that GKeyFile and inih do not give. Indentation means
// nothing; `;` or `#` starts a comment line, and ` ;` or ` # ` a comment after a value.
#ifndef FORMATS_INI_H
#define FORMATS_INI_H

#include "formats/parser.h"

#define INI_MAX_BYTES MIB
enum { INI_MAX_LINE_BYTES = 4096, INI_MAX_SECTIONS = 1024 };

// The key is in lower case.
typedef struct {
    const char *key, *value;
    size_t line;
} IniEntry;

// Entries are in the file's order, repeated keys too. Names differ by more than letter case.
typedef struct {
    const char *name;
    size_t line;
    LIST_OF(IniEntry) entries;
} IniSection;
typedef LIST_OF(IniSection) IniFile;

// From a parser that was opened with INI_MAX_BYTES. After a refusal, gives what came before it.
IniFile ini_read(Parser *parser);

#endif
