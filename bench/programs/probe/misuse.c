// The misuse probe: makes the mistake that its argument names, plays on, and looks for damage. It
// prints a line as each stage begins, then "corrupts: ..." or "survived: ...". If it is stopped
// before that, measure/run/misuse.c reads the outcome from the last line and from stderr.
#include <stdio.h>
#include <unistd.h>

#include "../../../pools/contract/select.h"

enum { MISUSE_CROWD = 48, MISUSE_LARGE_SIZE = 256, MISUSE_MARK = 0x5A };

typedef struct {
    uint64_t x, y, speed, frames_left;
} MisuseShot;

typedef struct {
    const ObjectKind *kind;
    unsigned char *bytes;
} MisuseObject;

static const MisuseShot misuse_shot_template = {0, 0, 30, 300};
static const unsigned char misuse_boss_template[MISUSE_LARGE_SIZE] = {1};
static const PartField misuse_shot_fields[] = {
    PART_FIELD(MisuseShot, x, FIELD_CLONED), PART_FIELD(MisuseShot, y, FIELD_CLONED),
    PART_FIELD(MisuseShot, speed, FIELD_CLONED), PART_FIELD(MisuseShot, frames_left, FIELD_CLONED)};

static ObjectKind misuse_kinds[2];
static ObjectKind *const misuse_shot = &misuse_kinds[0];
static ObjectKind *const misuse_boss = &misuse_kinds[1];
static Strategy misuse_pool;
static MisuseObject misuse_live[8 * MISUSE_CROWD];
static size_t misuse_live_count;
static MisuseShot misuse_strangers[4]; // memory that was never a pool's

static void misuse_say(const char *line) {
    puts(line);
    fflush(stdout);
}

static __attribute__((noreturn)) void misuse_end(const char *line) {
    misuse_say(line);
    _exit(EXIT_SUCCESS);
}

// The compiler must not see through a mistake: it would be free to make anything of it.
static GameObject *misuse_hide(void *object) {
    __asm__ volatile("" : "+r"(object) : : "memory");
    return (GameObject *)object;
}

static GameObject *misuse_acquire(const ObjectKind *kind) {
    GameObject *object = misuse_hide(strategy_acquire(&misuse_pool, kind));
    if (!object) {
        misuse_end("corrupts: an acquire returned null");
    }
    return object;
}

static void misuse_release(const ObjectKind *kind, void *object) {
    strategy_release(&misuse_pool, kind, misuse_hide(object));
}

static bool misuse_overlaps(const MisuseObject *object, const void *start, size_t size) {
    return (uintptr_t)object->bytes < (uintptr_t)start + size &&
           (uintptr_t)start < (uintptr_t)object->bytes + object->kind->body.size;
}

static void misuse_require_intact(void) {
    for (const MisuseObject *live = misuse_live; live < misuse_live + misuse_live_count; ++live) {
        for (size_t i = 0; i < live->kind->body.size; ++i) {
            if (live->bytes[i] != MISUSE_MARK) {
                misuse_end("corrupts: another live object was overwritten");
            }
        }
    }
}

static void misuse_spawn(const ObjectKind *kind) {
    MisuseObject object = {kind, (unsigned char *)misuse_acquire(kind)};
    if (misuse_overlaps(&object, misuse_strangers, sizeof misuse_strangers)) {
        misuse_end("corrupts: the foreign memory was handed out as an object");
    }
    for (const MisuseObject *live = misuse_live; live < misuse_live + misuse_live_count; ++live) {
        if (misuse_overlaps(&object, live->bytes, live->kind->body.size)) {
            misuse_end("corrupts: two live objects share memory");
        }
    }
    if (memcmp(object.bytes, kind->body.prototype, kind->body.size) != 0) {
        misuse_end("corrupts: a new object differs from its template");
    }
    memset(object.bytes, MISUSE_MARK, kind->body.size);
    misuse_live[misuse_live_count++] = object;
    misuse_require_intact();
}

static void misuse_spawn_crowd(const ObjectKind *kind) {
    for (int i = 0; i < MISUSE_CROWD; ++i) {
        misuse_spawn(kind);
    }
}

static void misuse_release_twice(GameObject *shot) {
    misuse_release(misuse_shot, shot);
    misuse_release(misuse_shot, shot);
}

static void misuse_release_to_wrong_pool(GameObject *shot) {
    misuse_release(misuse_boss, shot);
}

static void misuse_release_stranger(GameObject *shot) {
    misuse_release(misuse_shot, shot);
    misuse_release(misuse_shot, &misuse_strangers[2]);
}

static void misuse_move(GameObject *shot) {
    ((volatile MisuseShot *)misuse_hide(shot))->x += 30;
}

// Another shot is idle too, so that a link kept in this one leads somewhere.
static void misuse_write_while_idle(GameObject *shot) {
    misuse_release(misuse_shot, misuse_live[--misuse_live_count].bytes);
    misuse_release(misuse_shot, shot);
    strategy_end_frame(&misuse_pool);
    misuse_move(shot);
}

static void misuse_write_after_more_spawns(GameObject *shot) {
    misuse_release(misuse_shot, shot);
    strategy_end_frame(&misuse_pool);
    misuse_spawn_crowd(misuse_shot);
    misuse_move(shot);
}

// The template's value is not zero, or memory that happens to be zeroed would hide the mistake.
static void misuse_copy_all_but_last(void *to, const void *from) {
    memcpy(to, from, offsetof(MisuseShot, frames_left));
}

static void misuse_forget_field(GameObject *shot) {
    misuse_shot->body.copy = misuse_copy_all_but_last;
    misuse_release(misuse_shot, shot);
    strategy_end_frame(&misuse_pool);
    misuse_spawn_crowd(misuse_shot);
}

static const struct {
    const char *name;
    void (*make)(GameObject *shot);
} misuse_mistakes[] = {{"double release", misuse_release_twice},
                       {"wrong pool", misuse_release_to_wrong_pool},
                       {"foreign pointer", misuse_release_stranger},
                       {"use after release", misuse_write_while_idle},
                       {"use after reuse", misuse_write_after_more_spawns},
                       {"forgotten field", misuse_forget_field}};

// Returns a live shot that has been played with, and has live neighbours on both sides.
static GameObject *misuse_set_scene(void) {
    ObjectPart shot = {"shot", sizeof(MisuseShot), 8, &misuse_shot_template, misuse_shot_fields, 4,
                       NULL};
    ObjectPart boss = {"boss", MISUSE_LARGE_SIZE, 8, misuse_boss_template, NULL, 0, NULL};
    misuse_shot->body = shot;
    misuse_boss->body = boss;
    for (uint32_t id = 0; id < 2; ++id) {
        misuse_kinds[id].id = id;
        misuse_kinds[id].name = misuse_kinds[id].body.name;
    }
    if (!strategy_init(&misuse_pool, misuse_kinds, 2, NULL)) {
        _exit(EXIT_FAILURE);
    }
    misuse_spawn(misuse_boss);
    for (int i = 0; i < 4; ++i) {
        misuse_spawn(misuse_shot);
    }
    GameObject *victim = misuse_acquire(misuse_shot);
    memset(victim, MISUSE_MARK, sizeof(MisuseShot));
    misuse_spawn_crowd(misuse_shot);
    return victim;
}

// With no argument it lists the mistakes. With one that names none, it plays correctly.
int main(int argc, char **argv) {
    size_t count = sizeof misuse_mistakes / sizeof misuse_mistakes[0];
    if (argc < 2) {
        for (size_t i = 0; i < count; ++i) {
            puts(misuse_mistakes[i].name);
        }
        return EXIT_SUCCESS;
    }
    GameObject *shot = misuse_set_scene();
    misuse_say("mistake");
    for (size_t i = 0; shot && i < count; ++i) {
        if (strcmp(argv[1], misuse_mistakes[i].name) == 0) {
            misuse_mistakes[i].make(shot);
            shot = NULL;
        }
    }
    if (shot) {
        misuse_release(misuse_shot, shot);
    }
    strategy_end_frame(&misuse_pool);
    misuse_say("aftermath");
    misuse_require_intact();
    misuse_spawn_crowd(misuse_boss);
    misuse_spawn_crowd(misuse_shot);
    while (misuse_live_count-- > 0) {
        misuse_release(misuse_live[misuse_live_count].kind, misuse_live[misuse_live_count].bytes);
    }
    strategy_end_frame(&misuse_pool);
    strategy_destroy(&misuse_pool);
    misuse_end("survived: later objects were distinct, reset and intact");
}
