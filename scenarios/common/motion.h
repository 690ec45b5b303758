// Positions, rotations and durations in whole numbers, so that every compiler plays the same game.
#ifndef SCENARIOS_COMMON_MOTION_H
#define SCENARIOS_COMMON_MOTION_H

#include "../engine/digest.h"
#include "../engine/params.h"

#define GAME_UNIT 65536 // steps in one unit of length
#define GAME_TURN 65536 // steps in a full rotation; 0 faces along x, a quarter along y

typedef struct {
    int32_t x, y;
} GamePoint;

static inline int64_t game_units(int64_t count) {
    return count * GAME_UNIT;
}

static inline GamePoint point_at(int64_t x, int64_t y) {
    GamePoint point = {(int32_t)x, (int32_t)y};
    return point;
}

// Wraps round at the edge of the world, 32,768 units out.
static inline GamePoint point_moved(GamePoint point, GamePoint by) {
    return point_at((int64_t)point.x + by.x, (int64_t)point.y + by.y);
}

// Whether `a` lies in the square that reaches `reach` to each side of `b`.
static inline bool point_is_near(GamePoint a, GamePoint b, uint32_t reach) {
    return (uint32_t)a.x - (uint32_t)b.x + reach <= 2 * reach &&
           (uint32_t)a.y - (uint32_t)b.y + reach <= 2 * reach;
}

static inline int64_t point_distance_squared(GamePoint a, GamePoint b) {
    int64_t x = (int64_t)a.x - b.x;
    int64_t y = (int64_t)a.y - b.y;
    return x * x + y * y;
}

static inline uint64_t point_bits(GamePoint point) {
    return (uint64_t)(uint32_t)point.y << 32 | (uint32_t)point.x;
}

static inline void digest_add_pair(Digest *digest, uint32_t first, uint32_t second) {
    digest_add(digest, (int64_t)((uint64_t)first << 32 | second));
}

static inline void digest_add_point(Digest *digest, GamePoint point) {
    digest_add(digest, (int64_t)point_bits(point));
}

// In GAME_UNITs, within 0.2%: a parabola, bent once more.
static inline int64_t rotation_sine(uint32_t rotation) {
    int64_t along = rotation % (GAME_TURN / 2);
    int64_t arch = along * (GAME_TURN / 2 - along) / 4096;
    int64_t sine = arch * (50790 + 14746 * arch / GAME_UNIT) / GAME_UNIT;
    return rotation % GAME_TURN < GAME_TURN / 2 ? sine : -sine;
}

static inline GamePoint point_towards(uint32_t rotation, int64_t length) {
    return point_at(rotation_sine(rotation + GAME_TURN / 4) * length / GAME_UNIT,
                    rotation_sine(rotation) * length / GAME_UNIT);
}

// The rotation that faces from one point to another, within a third of a degree.
static inline uint16_t rotation_between(GamePoint from, GamePoint to) {
    int64_t x = (int64_t)to.x - from.x;
    int64_t y = (int64_t)to.y - from.y;
    int64_t across = x < 0 ? -x : x;
    int64_t up = y < 0 ? -y : y;
    int64_t slope = (up > across ? across : up) * GAME_UNIT / ((up > across ? up : across) + 1);
    int64_t angle = slope * (GAME_TURN / 8 + 2847 * (GAME_UNIT - slope) / GAME_UNIT) / GAME_UNIT;
    angle = up > across ? GAME_TURN / 4 - angle : angle;
    angle = x < 0 ? GAME_TURN / 2 - angle : angle;
    return (uint16_t)(y < 0 ? -angle : angle);
}

// Steps a frame, of a speed in units a second.
static inline int32_t speed_per_frame(const GameSetup *setup, double units_a_second) {
    return (int32_t)(units_a_second * GAME_UNIT / setup->fps);
}

// The nearest whole number of frames, and at least one.
static inline uint32_t frames_in(const GameSetup *setup, double seconds) {
    uint32_t frames = (uint32_t)(seconds * setup->fps + 0.5);
    return frames > 0 ? frames : 1;
}

// Something that happens at a steady rate. The remainder carries over, so the rate is exact.
typedef struct {
    uint64_t period, elapsed; // in millionths of a frame
} GameTimer;
#define TIMER_FRAME 1000000

static inline GameTimer timer_every(const GameSetup *setup, double seconds) {
    uint64_t period = (uint64_t)(seconds * setup->fps * TIMER_FRAME + 0.5);
    GameTimer timer = {period > 0 ? period : 1, 0};
    return timer;
}

// How many times it falls due in this frame.
static inline uint32_t timer_tick(GameTimer *timer) {
    uint32_t due = 0;
    for (timer->elapsed += TIMER_FRAME; timer->elapsed >= timer->period; ++due) {
        timer->elapsed -= timer->period;
    }
    return due;
}

// The most times that it can fall due in so many frames.
static inline size_t timer_most_in(GameTimer timer, uint64_t frames) {
    return (size_t)(frames * TIMER_FRAME / timer.period + 1);
}

#endif
