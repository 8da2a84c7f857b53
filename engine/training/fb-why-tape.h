/* A copy of the run that led to the present, from which any variable's past is worked out exactly, by
 * replaying. It shares nothing with the live plant, so one other thread may use it. */
#pragma once

#include "engine/runtime/fb-runtime.h"
#include "engine/training/fb-journal.h"

#include <gio/gio.h>

typedef struct FbTape FbTape;

/* [control] Copies some tens of checkpoints. In a replay, it leaves out the commands given at @now_us. */
FbTape *fb_tape_new (const FbJournal *journal, gint64 now_us, gboolean is_replaying);
void fb_tape_free (FbTape *self);

/* Told the time that is being replayed, now and then. */
typedef void (*FbTapeFunc) (gint64 time_us, gpointer user_data);

/* Before all below. @model is today's, and is used until the tape is freed. The rest may be NULL. */
void fb_tape_open (FbTape *self, const FbModel *model, GCancellable *cancellable, FbTapeFunc progress,
                   gpointer user_data);

/* Whether it was cancelled, which sets @error, or has used up its time. */
gboolean fb_tape_is_spent (const FbTape *self, GError **error);

gint64 fb_tape_get_start_us (const FbTape *self);
gint64 fb_tape_get_now_us (const FbTape *self);

/* The model of the frame at @time_us. */
const FbModel *fb_tape_get_model (FbTape *self, gint64 time_us);

/* The model by which to name @variable at @time_us: today's, unless it is gone from that. */
const FbModel *fb_tape_get_names (FbTape *self, FbRef variable, gint64 time_us);

/* Of FbDeed, in order: the upsets that were in force at the start, and then all that was done. */
const GArray *fb_tape_get_deeds (const FbTape *self);

/* An edit that changed how an item runs. */
typedef struct
{
  gint64 time_us;
  FbId item;
  const char *text; /* as it was logged; may be empty */
} FbTapeEdit;

/* Of FbTapeEdit, in order. */
const GArray *fb_tape_get_edits (FbTape *self);

typedef struct
{
  gint64 time_us;
  double value; /* NAN while there is no such variable */
} FbTapeValue;

typedef struct
{
  gint64 from_us;
  gint64 first_us; /* its first frame, even if that is past its end; what was done just before `from_us` shows
                      only then in a longer trace */
  FbState *state;  /* before the commands given then */
  GPtrArray *changes; /* for each variable, of FbTapeValue: its value in that state, and then each new one */
} FbTapeTrace;

/* Covers the frames from @from_us, or the start, to @to_us inclusive. What was done since the last frame
 * shows at the present time. Returns NULL if the tape is spent. */
FbTapeTrace *fb_tape_trace (FbTape *self, const FbRef *variables, guint n_variables, gint64 from_us,
                            gint64 to_us);
void fb_tape_trace_free (FbTapeTrace *self);

/* The sample that is in force at @time_us. All but the first have another before them. */
const FbTapeValue *fb_tape_trace_find (const FbTapeTrace *self, guint variable, gint64 time_us);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbTape, fb_tape_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbTapeTrace, fb_tape_trace_free)
