// The report on a user's own Godot project.
#ifndef REPORT_CONTENT_RUN_OWN_GAME_H
#define REPORT_CONTENT_RUN_OWN_GAME_H

#include "report/document/document.h"

// Whether the run is of a game or a lone scene of the user's, and so has the report below.
bool run_is_own_game(const Run *run);
// The decision in sentences.
const char *own_game_reason(const Run *run);
// All of the report, or as much as a terminal should show.
void add_own_game(Document *document, const Run *run, bool whole);

// own_scene.c has the rest.
// What a reused instance keeps, and its reset(). Nothing if that was not found out.
void add_reuse(Document *document, const OwnScene *scene);
// The same, with what it costs before, and where to edit after.
void add_own_scene(Document *document, const Run *run, const KindUse *kind);
// A row for each scene that was timed.
Table scene_costs_table(const Run *run);
// What the reader should do or know about one scene, besides the verdict.
TextList scene_findings(const Run *run, const KindUse *kind);

#endif
