/* How the outputs and states of a copy move over a round: some windows of time, all of one length. */
#pragma once

#include "engine/study/fb-steady.h"

#define FB_ROUND_WINDOWS 8

typedef struct FbMotion FbMotion;

/* It is good until @copy is edited. */
FbMotion *fb_motion_new (FbPlantCopy *copy);
void fb_motion_free (FbMotion *self);

/* In the round that this begins, a value is still while it stays within @tolerance of its scale. */
void fb_motion_begin (FbMotion *self, double tolerance);

/* Takes in the present values. Returns whether all the outputs have been still so far. */
gboolean fb_motion_look (FbMotion *self);

/* The same at the end of each window, numbered from 0. */
void fb_motion_end_window (FbMotion *self, int window);

/* ---- After a round ---- */

/* How many values were not still. */
guint fb_motion_count (const FbMotion *self);

/* Adds the worst of them to @drifts, until that has @most. */
void fb_motion_list (const FbMotion *self, double window_s, guint most, GArray *drifts);

/* If all is on a regular decay that has more than @least of a scale to go, moves the copy along it, by @most
 * at most. A window had @n_frames. Returns whether it did. */
gboolean fb_motion_leap (FbMotion *self, double least, double most, double n_frames);

/* After the round that follows a leap: whether no logic switched, and all moves less than before. */
gboolean fb_motion_has_gained (const FbMotion *self);

/* Puts the copy back where it was before that leap, but for its clock. */
void fb_motion_take_back (FbMotion *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbMotion, fb_motion_free)
