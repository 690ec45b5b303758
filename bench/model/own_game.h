// What was found in a user's own Godot project: its real frames, and each scene that it spawns.
#ifndef MODEL_OWN_GAME_H
#define MODEL_OWN_GAME_H

#include "base/text.h"
#include "model/sample.h"

#define GAME_SCENARIO "game"
#define SCENE_SCENARIO "scene"

// Of one instance. Each has the engine's work in the frames that follow. NaN where not measured.
typedef struct {
    double make_ns;                // instantiate() alone, which is part of the next
    double create_ns, destroy_ns;  // without a pool
    double acquire_ns, release_ns; // with one; the first has reset() in it
    Interval saved_ns;             // from coming to going
    double load_ns;                // of its file; 0 if its level has loaded it already
    double first_ns;               // to make and add the first
    double prewarm_ns;
} SceneCosts;

// What a reused instance keeps of its last life.
typedef struct {
    TextList stale;
    const char *reset;     // GDScript that restores it; or null
    const char *why_ready; // why that runs _ready() again; or null
    bool extends_reset;    // the scene has a reset(), and these lines go at its end
    TextList unrestored;   // what still differs after it
    TextList cautions;     // sentences
} SceneReuse;

typedef struct {
    const char *path;    // res://enemy.tscn
    const char *failure; // why a pool's saving is not known; or null
    const char *build;   // in which it was timed: "release" or "editor"
    const char *script;  // of its root; or null
    const char *parent;  // where the game put the first; or null
    TextList parts; // a path for each instance of another scene that its _ready() adds; not stored
    SceneCosts costs;
    SceneReuse reuse;
    TextList spawn_lines, free_lines; // "res://main.gd:12: add_child(ENEMY.instantiate())"

    // From the recording.
    double frees, reuses;
    bool unloaded; // the game let go of its file after the first spawn
    double first_frame, first_frame_ns;
    double spawning_ns;                // making and freeing, in the mean frame
    Interval saves_ns, hitch_saved_ns; // in the mean frame, and in the one where a pool does most
    double hitch_frame;
} OwnScene;
typedef LIST_OF(OwnScene) OwnScenes;

// The longest frame of a stretch of the recording.
typedef struct {
    double frame, time_ns;
    double spawning_ns;    // by the measured costs
    Samples spawns, frees; // by scene
    double made_in_code;
    bool new_level;
} LongFrame;
typedef LIST_OF(LongFrame) LongFrames;

typedef struct {
    const char *project; // its name; null in a run that has no project
    const char *pool;    // the strategy that its scenes were timed with
    OwnScenes scenes;

    // Null and empty for --scene.
    const char *engine; // that was recorded: "4.6.3 release"
    bool real_clock;    // a person played, so frames include drawing and the wait for the screen
    double made_in_code;
    LongFrames frames;
    double error_count; // script errors of the game itself
    TextList errors;    // the first of each sort
} OwnGame;

#endif
