/* Work on a copy of the plant. A study shares nothing with the live plant, so any thread may run it. Its
 * request, progress and result are plain GVariants, whose types its kind defines. */
#pragma once

#include "engine/runtime/fb-runtime.h"
#include "engine/training/fb-journal.h"

#include <gio/gio.h>

typedef struct FbStudy FbStudy;
typedef struct FbTape FbTape;

typedef void (*FbProgressFunc) (GVariant *progress, gpointer user_data);

/* A kind of study. Its result may be floating. */
typedef GVariant *(*FbStudyFunc) (FbStudy *study, GVariant *request, GError **error);

/* [control] Copies @model, and takes @state. @context is whatever else the kind needs of the live plant, or
 * NULL. It sinks floating variants. */
FbStudy *fb_study_new (FbStudyFunc run, GVariant *request, const FbModel *model, FbState *state,
                       GVariant *context);
void fb_study_free (FbStudy *self);

/* [control] Copies the run that led to its state, for a kind that looks back. */
void fb_study_offer_past (FbStudy *self, const FbJournal *journal, gboolean is_replaying);

/* Blocks until it is done, calling @progress, which may be NULL, at most ten times a second.
 * Returns: (transfer full): the result. */
GVariant *fb_study_run (FbStudy *self, GCancellable *cancellable, FbProgressFunc progress, gpointer user_data,
                        GError **error);

/* ---- For the kinds of study, which fb-engine-studies.c lists ---- */

/* A plant of the study's own, with no frame thread. Its triggers do not fire. */
typedef struct
{
  FbModel *model;
  FbRuntime *runtime;
} FbPlantCopy;

/* The plant as it was when the study was made. There may be many, each on a thread of its own. */
FbPlantCopy *fb_study_open_copy (const FbStudy *self, GError **error);
const FbState *fb_study_get_state (const FbStudy *self);
GVariant *fb_study_get_context (const FbStudy *self);
void fb_plant_copy_free (FbPlantCopy *self);

/* That run, which is good while @copy is. It reports the time that it has gone back to, as an "x". */
FbTape *fb_study_open_tape (FbStudy *self, const FbPlantCopy *copy);

/* Or only its state at @time_us, with no reports. That is NULL if the plant was cold. */
gboolean fb_study_recall (FbStudy *self, const FbPlantCopy *copy, gint64 time_us, FbState **state,
                          GError **error);

/* Applies edit commands to the copy, whose run goes on. */
gboolean fb_plant_copy_edit (FbPlantCopy *self, const char *text, GError **error);

/* Runs the frames before @end_us. Returns FALSE if @study was cancelled. */
gboolean fb_plant_copy_advance (FbPlantCopy *self, const FbStudy *study, gint64 end_us, GError **error);

/* Returns FALSE once it is cancelled. */
gboolean fb_study_check (const FbStudy *self, GError **error);

/* Whether it is time for fb_study_report(), which sinks a floating @progress. */
gboolean fb_study_wants_progress (const FbStudy *self);
void fb_study_report (FbStudy *self, GVariant *progress);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbStudy, fb_study_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbPlantCopy, fb_plant_copy_free)
