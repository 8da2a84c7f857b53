/* Pens for some variables, fed with their past from the history and with live samples. It needs no display,
 * never waits, and does nothing while the plant is still. It follows renames and other edits by itself. */
#pragma once

#include "engine/session/fb-session.h"
#include "widgets-lib/fb-pen.h"

typedef struct FbPens FbPens;

/* There is more to draw. If @renewed, the pens or their labels differ, and those borrowed earlier are gone.
 * It is not called from within the functions below. */
typedef void (*FbPensFunc) (gboolean renewed, gpointer user_data);

/* It has no pens yet, and keeps the last two minutes. It keeps @session alive. */
FbPens *fb_pens_new (FbSession *session, FbPensFunc changed, gpointer user_data);
void fb_pens_free (FbPens *self);

/* One pen for each, up to FB_MAX_PENS; that of a variable which the model lacks stays empty. A signal that
 * had a pen keeps it, with its ink. */
void fb_pens_set_variables (FbPens *self, const FbRef *variables, int n_variables);

/* The same for the variables of a trend item, whatever they become. */
void fb_pens_set_trend (FbPens *self, FbId trend);

/* Keeps the pens filled for the last @span_us, finely enough for a picture @n_columns wide. */
void fb_pens_follow (FbPens *self, gint64 span_us, int n_columns);

/* The same for a stretch that stays where it is. In a replay, it has all that was recorded there, also after
 * the plant's time. Both are cheap when the pens have what is needed. */
void fb_pens_look_at (FbPens *self, gint64 from_us, gint64 span_us, int n_columns);

/* Makes them show the record of the lineage of @branch, and nothing live. 0 is the present one again. */
void fb_pens_set_branch (FbPens *self, guint branch);

/* Whether more of the past is on its way. */
gboolean fb_pens_is_loading (const FbPens *self);

int fb_pens_count (const FbPens *self);

/* A pen's `series` is replaced when the history answers, so borrow the pen and not that. */
FbPen *const *fb_pens_get (const FbPens *self);
const FbRef *fb_pens_get_variables (const FbPens *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbPens, fb_pens_free)
