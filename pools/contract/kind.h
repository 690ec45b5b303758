// What a game tells a strategy about its objects.
#ifndef POOLS_CONTRACT_KIND_H
#define POOLS_CONTRACT_KIND_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Points at an object's body: cast it to the body's type.
typedef struct GameObject GameObject;

typedef enum {
    FIELD_CLONED,     // copied from the template on each acquire
    FIELD_NOT_CLONED, // zeroed on each acquire
    FIELD_OWNED       // made by the kind's construct hook and kept, such as a buffer
} FieldRole;

typedef struct {
    const char *name;
    size_t offset, size;
    FieldRole role;
} PartField;

#define PART_FIELD(Type, member, role)                                                             \
    { #member, offsetof(Type, member), sizeof(((Type *)0)->member), role }

// A body or a component. Components with the same name, size and alignment are one type.
typedef struct {
    const char *name;
    size_t size, align;
    const void *prototype;   // the template, `size` bytes; null leaves the bytes as they are
    const PartField *fields; // optional, in order of offset; bytes outside them are cloned
    size_t field_count;
    void (*copy)(void *to, const void *from); // optional; must copy every cloned field
} ObjectPart;

// What the template strategies do with a kind.
typedef enum { POOLING_DEFAULT, POOLING_NONE, POOLING_SPLIT, POOLING_TOGETHER } KindPooling;

typedef struct ObjectKind ObjectKind;
struct ObjectKind { // NOLINT(clang-analyzer-optin.performance.Padding): a game has few kinds
    uint32_t id;    // its index among the kinds
    const char *name;
    ObjectPart body;
    const ObjectPart *components;
    size_t component_count;
    KindPooling pooling;
    // Each hook is optional. A construct that fails frees what it made and returns false.
    bool (*construct)(const ObjectKind *kind, GameObject *object);
    void (*reset)(const ObjectKind *kind, GameObject *object); // runs after cloning
    void (*destruct)(const ObjectKind *kind, GameObject *object);
    const void *context; // for the hooks
};

// Knobs that only some designs have; the others ignore them. Zero is each one's default.
typedef struct {
    size_t batch;         // dict: objects made on a miss
    size_t gc_heap_bytes; // gc: reachable data beside the game's objects
    bool gc_incremental;
} StrategySettings;

#endif
