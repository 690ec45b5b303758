#include "cast.h"

static const PartField MOTION_FIELDS[] = {PART_FIELD(WaveMotion, velocity, FIELD_NOT_CLONED),
                                          PART_FIELD(WaveMotion, steps, FIELD_NOT_CLONED),
                                          PART_FIELD(WaveMotion, mass, FIELD_CLONED)};

static const PartField HEALTH_FIELDS[] = {PART_FIELD(WaveHealth, points, FIELD_CLONED),
                                          PART_FIELD(WaveHealth, bounty, FIELD_CLONED),
                                          PART_FIELD(WaveHealth, hits_taken, FIELD_NOT_CLONED)};

static void copy_health(void *to, const void *from) {
    WaveHealth *health = to;
    const WaveHealth *prototype = from;
    health->points = prototype->points;
    health->bounty = prototype->bounty;
}

#define PART(Type, label, ...)                                                                     \
    .name = (label), .size = sizeof(Type), .align = _Alignof(Type), .prototype = &(const Type) {   \
        __VA_ARGS__                                                                                \
    }
#define FIELDS(table) .fields = (table), .field_count = sizeof(table) / sizeof((table)[0])

#define MOTION(...)                                                                                \
    { PART(WaveMotion, "motion", __VA_ARGS__), FIELDS(MOTION_FIELDS) }
#define SPRITE(...)                                                                                \
    { PART(WaveSprite, "sprite", __VA_ARGS__) }
#define HEALTH(...)                                                                                \
    { PART(WaveHealth, "health", __VA_ARGS__), FIELDS(HEALTH_FIELDS), .copy = copy_health }
#define SHIELD(...)                                                                                \
    { PART(WaveShield, "shield", __VA_ARGS__) }

const WaveRole WAVE_CAST[WAVE_KINDS] = {
    [WAVE_SLIME] = {"enemies/slime/slime.scene",
                    70,
                    3,
                    {MOTION(.mass = 4), SPRITE(.rate = 3, .tint = 0x44AA55, .pictures = {1, 2, 3}),
                     HEALTH(.points = 1, .bounty = 10)}},
    [WAVE_BAT] = {"enemies/bat/bat.scene",
                  110,
                  3,
                  {MOTION(.mass = 1), SPRITE(.rate = 9, .layer = 2, .pictures = {4, 5}),
                   HEALTH(.points = 1, .bounty = 25)}},
    [WAVE_KNIGHT] = {"enemies/knight/knight.scene",
                     60,
                     4,
                     {MOTION(.mass = 20), SPRITE(.rate = 2, .layer = 1, .pictures = {6, 7, 8, 9}),
                      HEALTH(.points = 3, .bounty = 100), SHIELD(.charges = 1, .tint = 0x8899FF)}},
    [WAVE_COIN] = {"pickups/coin/coin.scene",
                   60,
                   2,
                   {MOTION(.mass = 1), SPRITE(.rate = 6, .tint = 0xFFCC22, .pictures = {10, 11})}}};

const uint8_t WAVE_MARCHING_ORDER[WAVE_MARCHING_ORDER_LENGTH] = {
    WAVE_SLIME, WAVE_BAT, WAVE_SLIME, WAVE_KNIGHT, WAVE_SLIME, WAVE_BAT};
