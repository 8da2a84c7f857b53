/* What the gestures on pipes take hold of, and their command text. */
#pragma once

#include "canvas/diagram/fb-scene.h"
#include "canvas/diagram/fb-stretches.h"

/* Whether a pipe between the two would be accepted and would change something; if not, @error says why. */
gboolean fb_check_pipe (const FbPin *a, const FbPin *b, GError **error);

/* The fluid pin of @block that a pipe from @anchor is most likely meant for, or NULL. */
const FbPin *fb_choose_mate (const FbDiagramBlock *block, const FbPin *anchor);

/* If a pipe passes within @reach of @point, makes @tee a pin of it at that place, which faces @from. */
gboolean fb_find_tee (const FbScene *scene, FbPoint point, double reach, FbPoint from, FbPin *tee);

/* Turns and moves @block, which is not in the scene, so that a pipe from @anchor reaches it near @point.
 * Returns the pin for that pipe, or NULL. */
const FbPin *fb_fit_to_pipe (FbDiagramBlock *block, const FbPin *anchor, FbPoint point);

/* Joins two pins. @module is that of @b if it is yet to be declared, and else NULL. */
void fb_append_piping (GString *text, const FbModel *model, const FbPin *a, const FbPin *b,
                       const FbItem *module);

/* Takes @leg out of its pipe. What lies on either side of it stays joined. */
void fb_append_cut (GString *text, const FbScene *scene, FbLeg leg);

/* Puts the first path of @module in the place of @leg, with its outlet towards the sinks if it runs
 * @forwards. */
void fb_append_insertion (GString *text, const FbScene *scene, FbLeg leg, const FbItem *module,
                          gboolean forwards);

/* Shows the Node of the pipe of @pin as a junction at @point, if it is bare. */
void fb_append_junction (GString *text, const FbScene *scene, const FbPin *pin, FbPoint point);
