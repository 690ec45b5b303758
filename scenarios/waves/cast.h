// The enemies and pickups of `waves`: their components and templates.
#ifndef SCENARIOS_WAVES_CAST_H
#define SCENARIOS_WAVES_CAST_H

#include "../common/motion.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    GamePoint position;
    uint32_t age; // in frames
    uint16_t rotation;
} WaveActor;

// Components hold no padding, so the digest takes each one whole.
typedef struct {
    GamePoint velocity;
    uint32_t steps, mass;
} WaveMotion;

typedef struct {
    uint32_t clock, rate; // of its animation
    uint32_t tint, layer;
    uint16_t pictures[16];
} WaveSprite;

typedef struct {
    uint32_t points, bounty;
    uint32_t hits_taken;
} WaveHealth;

typedef struct {
    uint32_t charges, tint;
} WaveShield;

// Every kind has the first few of these.
enum { WAVE_MOTION, WAVE_SPRITE, WAVE_HEALTH, WAVE_SHIELD, WAVE_MAX_COMPONENTS };
enum { WAVE_SLIME, WAVE_BAT, WAVE_KNIGHT, WAVE_COIN, WAVE_KINDS };
enum { WAVE_MARCHING_ORDER_LENGTH = 6 };

typedef struct {
    const char *name;
    double speed; // units a second
    size_t component_count;
    ObjectPart components[WAVE_MAX_COMPONENTS];
} WaveRole;

extern const WaveRole WAVE_CAST[WAVE_KINDS];
// The kinds in which a wave's enemies come, over and over.
extern const uint8_t WAVE_MARCHING_ORDER[WAVE_MARCHING_ORDER_LENGTH];

#ifdef __cplusplus
}
#endif

#endif
