#include "report/render/draw/style.h"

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
// hue and differ in dash and marker. No two have the very same colour: the page's filter knows a
// strategy's marks by it.
static const NamedStyle BUILT_IN[] = {
    {NO_STRATEGY, {{0x0072b4, 0x4a9eec}, DASH_SOLID, MARKER_CIRCLE}},
    {"none", {{0x3b4048, 0xc9d1d9}, DASH_SOLID, MARKER_CIRCLE}},
    {"queue", {{0x0072b2, 0x4a9eea}, DASH_SOLID, MARKER_SQUARE}},
    {"generic", {{0x56b4e9, 0x9ad6f7}, DASH_LONG, MARKER_DIAMOND}},
    {"backref", {{0x0072b3, 0x4a9eeb}, DASH_SHORT, OPEN(MARKER_SQUARE)}},
    {"list", {{0xd55e00, 0xf47a35}, DASH_MIXED, MARKER_UP}},
    {"dict", {{0xe69f00, 0xf2bd3d}, DASH_SOLID, MARKER_DOWN}},
    {"dict-deferred", {{0xc98a00, 0xdba629}, DASH_SHORT, OPEN(MARKER_DOWN)}},
    {"template", {{0xcc79a7, 0xe8a0c6}, DASH_LONG, MARKER_PENTAGON}},
    {"template-split", {{0xaa4499, 0xcf72c0}, DASH_SHORT, OPEN(MARKER_PENTAGON)}},
    {"gc", {{0x8c510a, 0xc99555}, DASH_LONG, OPEN(MARKER_UP)}},
    {"gc-pooled", {{0x44aa99, 0x6fd0c0}, DASH_MIXED, OPEN(MARKER_DIAMOND)}},
    {"slab", {{0x009e73, 0x22c497}, DASH_SOLID, MARKER_DIAMOND}},
    {"slab-batch", {{0x117733, 0x5cb871}, DASH_SHORT, OPEN(MARKER_DIAMOND)}},
    {"packed", {{0x7a3fb0, 0xbf93f2}, DASH_SOLID, MARKER_SQUARE}},
    {"shared", {{0x008b8b, 0x3fc6c6}, DASH_LONG, MARKER_UP}},
    {"hidden", {{0x009e74, 0x22c498}, DASH_LONG, OPEN(MARKER_CIRCLE)}},
    {"freelist", {{0x999933, 0xc4c45a}, DASH_LONG, MARKER_CIRCLE}},
    {"boost", {{0x5a45b8, 0xa594f5}, DASH_SHORT, OPEN(MARKER_CIRCLE)}},
    {"foonathan", {{0x332288, 0x8577d6}, DASH_MIXED, MARKER_DOWN}},
    {"pmr", {{0x6699cc, 0x86b3e0}, DASH_MIXED, OPEN(MARKER_UP)}},
    {"colony", {{0x666611, 0xa3a33c}, DASH_SHORT, MARKER_PENTAGON}},
    {"mimalloc", {{0x882255, 0xdd6699}, DASH_MIXED, OPEN(MARKER_SQUARE)}},
    {"jemalloc", {{0xcc6677, 0xf09aa6}, DASH_SHORT, MARKER_UP}},
    {"tcmalloc", {{0xcc3311, 0xff6b52}, DASH_LONG, MARKER_CROSS}},
    {"floor", {{0x7d8590, 0x8b949e}, DASH_SHORT, MARKER_CROSS}},
    {"control", {{0x7d8591, 0x8b949f}, DASH_LONG, OPEN(MARKER_CIRCLE)}},
};

static const Style OTHERS[] = {
    {{0xee3377, 0xff6ba1}, DASH_SOLID, MARKER_UP},
    {{0x0077bb, 0x4aa8ee}, DASH_LONG, MARKER_CIRCLE},
    {{0xee7733, 0xff9955}, DASH_SHORT, MARKER_SQUARE},
    {{0x009988, 0x2cc5b2}, DASH_MIXED, MARKER_DOWN},
    {{0x7744bb, 0xb48cf0}, DASH_SOLID, OPEN(MARKER_DIAMOND)},
    {{0x997700, 0xddbb44}, DASH_LONG, OPEN(MARKER_SQUARE)},
    {{0x33bbee, 0x88d8f8}, DASH_SHORT, MARKER_PENTAGON},
    {{0x555555, 0xbbbbbb}, DASH_MIXED, MARKER_CROSS},
};

static const Style *built_in(const char *name) {
    const NamedStyle *found = LIST_FIND(entry, AS_LIST(BUILT_IN), text_equal(entry->name, name));
    return found ? &found->style : NULL;
}

void styles_add_alike(Styles *styles, Style style) {
    unsigned wanted = style.color.light;
    unsigned nudge = 0;
    while (LIST_FIND(other, *styles, other->color.light == style.color.light)) {
        style.color.light = wanted ^ (++nudge << 8);
    }
    LIST_PUSH(*styles, style);
}

Styles styles_for(TextList names, size_t in_order) {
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
        style.color = OTHERS[slot].color;
        styles_add_alike(&styles, style);
    }
    return styles;
}

Style style_plain(Ink ink) {
    return (Style){INKS[ink], DASH_SOLID, MARKER_CIRCLE};
}
