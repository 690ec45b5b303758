#include "report/render/draw/style.h"

#include <stdlib.h>
#include <string.h>

#include "report/document/chart.h"

// No ink is pure black or white, which gnuplot would write as words.
const Color INKS[INK_COUNT] = {
    [INK_PAPER] = {0xfefefe, 0x0d1117},    [INK_TEXT] = {0x1f2328, 0xe6edf3},
    [INK_FAINT] = {0x59636e, 0x9da7b1},    [INK_GRID] = {0xe4e8ec, 0x262c34},
    [INK_BACKDROP] = {0xb9c0c8, 0x505964}, [INK_GOOD] = {0x2b8cd6, 0x1f7fd1},
    [INK_BAD] = {0xe8701a, 0xc95c10},
};

#define OPEN(marker) ((marker)-1)

typedef struct {
    const char *name;
    Style style;
} NamedStyle;

// The hues are Okabe and Ito's and Paul Tol's, made for colour-blind readers. Relatives share a
// hue and differ in dash and marker.
static const NamedStyle BUILT_IN[] = {
    {NO_STRATEGY, {{0x0072b2, 0x4a9eea}, DASH_SOLID, MARKER_CIRCLE, 0}},
    {"none", {{0x3b4048, 0xc9d1d9}, DASH_SOLID, MARKER_CIRCLE, 0}},
    {"queue", {{0x0072b2, 0x4a9eea}, DASH_SOLID, MARKER_SQUARE, 0}},
    {"generic", {{0x56b4e9, 0x9ad6f7}, DASH_LONG, MARKER_DIAMOND, 0}},
    {"backref", {{0x0072b2, 0x4a9eea}, DASH_SHORT, OPEN(MARKER_SQUARE), 0}},
    {"list", {{0xd55e00, 0xf47a35}, DASH_MIXED, MARKER_UP, 0}},
    {"dict", {{0xe69f00, 0xf2bd3d}, DASH_SOLID, MARKER_DOWN, 0}},
    {"dict-deferred", {{0xc98a00, 0xdba629}, DASH_SHORT, OPEN(MARKER_DOWN), 0}},
    {"template", {{0xcc79a7, 0xe8a0c6}, DASH_LONG, MARKER_PENTAGON, 0}},
    {"template-split", {{0xaa4499, 0xcf72c0}, DASH_SHORT, OPEN(MARKER_PENTAGON), 0}},
    {"gc", {{0x8c510a, 0xc99555}, DASH_LONG, OPEN(MARKER_UP), 0}},
    {"gc-pooled", {{0x44aa99, 0x6fd0c0}, DASH_MIXED, OPEN(MARKER_DIAMOND), 0}},
    {"slab", {{0x009e73, 0x22c497}, DASH_SOLID, MARKER_DIAMOND, 0}},
    {"slab-batch", {{0x117733, 0x5cb871}, DASH_SHORT, OPEN(MARKER_DIAMOND), 0}},
    {"packed", {{0x7a3fb0, 0xbf93f2}, DASH_SOLID, MARKER_SQUARE, 0}},
    {"shared", {{0x008b8b, 0x3fc6c6}, DASH_LONG, MARKER_UP, 0}},
    {"freelist", {{0x999933, 0xc4c45a}, DASH_LONG, MARKER_CIRCLE, 0}},
    {"boost", {{0x5a45b8, 0xa594f5}, DASH_SHORT, OPEN(MARKER_CIRCLE), 0}},
    {"foonathan", {{0x332288, 0x8577d6}, DASH_MIXED, MARKER_DOWN, 0}},
    {"pmr", {{0x6699cc, 0x86b3e0}, DASH_MIXED, OPEN(MARKER_UP), 0}},
    {"colony", {{0x666611, 0xa3a33c}, DASH_SHORT, MARKER_PENTAGON, 0}},
    {"mimalloc", {{0x882255, 0xdd6699}, DASH_MIXED, OPEN(MARKER_SQUARE), 0}},
    {"jemalloc", {{0xcc6677, 0xf09aa6}, DASH_SHORT, MARKER_UP, 0}},
    {"tcmalloc", {{0xcc3311, 0xff6b52}, DASH_LONG, MARKER_CROSS, 0}},
    {"floor", {{0x7d8590, 0x8b949e}, DASH_SHORT, MARKER_CROSS, 0}},
    {"control", {{0x7d8590, 0x8b949e}, DASH_LONG, OPEN(MARKER_CIRCLE), 0}},
};

static const Style OTHERS[] = {
    {{0xee3377, 0xff6ba1}, DASH_SOLID, MARKER_UP, 0},
    {{0x0077bb, 0x4aa8ee}, DASH_LONG, MARKER_CIRCLE, 0},
    {{0xee7733, 0xff9955}, DASH_SHORT, MARKER_SQUARE, 0},
    {{0x009988, 0x2cc5b2}, DASH_MIXED, MARKER_DOWN, 0},
    {{0x7744bb, 0xb48cf0}, DASH_SOLID, OPEN(MARKER_DIAMOND), 0},
    {{0x997700, 0xddbb44}, DASH_LONG, OPEN(MARKER_SQUARE), 0},
    {{0x33bbee, 0x88d8f8}, DASH_SHORT, MARKER_PENTAGON, 0},
    {{0x555555, 0xbbbbbb}, DASH_MIXED, MARKER_CROSS, 0},
};

static const Style *built_in(const char *name) {
    const NamedStyle *found = LIST_FIND(entry, AS_LIST(BUILT_IN), text_equal(entry->name, name));
    return found ? &found->style : NULL;
}

static Color color_from(const char *pair) {
    return (Color){.light = (unsigned)strtoul(pair + 1, NULL, 16),
                   .dark = (unsigned)strtoul(strrchr(pair, '#') + 1, NULL, 16)};
}

Styles styles_for(TextList names, size_t in_order, Params colours) {
    enum { SLOTS = COUNT_OF(OTHERS) };
    Styles styles = {0};
    size_t uses[SLOTS] = {0};
    size_t others = 0;
    for (size_t i = 0; i < names.count; ++i) {
        const Style *own = i < in_order ? NULL : built_in(names.items[i]);
        if (own) {
            LIST_PUSH(styles, *own);
            continue;
        }
        size_t slot = i < in_order ? (i + 1) % SLOTS : 0;
        for (const char *letter = names.items[i]; *letter && i >= in_order; ++letter) {
            slot = (slot + (unsigned char)*letter) % SLOTS;
        }
        size_t lap = others++ / SLOTS;
        while (uses[slot] > lap) {
            slot = (slot + 1) % SLOTS;
        }
        ++uses[slot];
        // Once the hues have run out, each comes again with another's dash and marker.
        Style style = OTHERS[(slot + lap) % SLOTS];
        const char *brought = params_text(colours, names.items[i]);
        style.color = brought && *brought == '#' ? color_from(brought) : OTHERS[slot].color;
        LIST_PUSH(styles, style);
    }
    return styles;
}

Style style_plain(Ink ink) {
    return (Style){.color = INKS[ink], .marker = MARKER_CIRCLE};
}
