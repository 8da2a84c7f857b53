#include "engine/study/fb-study.h"

#include "engine/commands/fb-apply.h"
#include "engine/commands/fb-print.h"
#include "engine/training/fb-why-tape.h"

#include <glib/gi18n-lib.h>

#define REPORT_EVERY_US 100000

struct FbStudy
{
  FbStudyFunc run;
  GVariant *request;
  char *model_text;
  FbState *state;
  FbTape *tape;
  GVariant *context;

  /* While it runs. */
  GCancellable *cancellable;
  FbProgressFunc progress;
  gpointer user_data;
  gint64 report_due_us;
};

FbStudy *
fb_study_new (FbStudyFunc run, GVariant *request, const FbModel *model, FbState *state, GVariant *context)
{
  FbStudy study = { run, g_variant_ref_sink (request), fb_print_model (model), state,
                    .context = context != NULL ? g_variant_ref_sink (context) : NULL };

  return g_memdup2 (&study, sizeof study);
}

void
fb_study_offer_past (FbStudy *self, const FbJournal *journal, gboolean is_replaying)
{
  self->tape = fb_tape_new (journal, self->state->time_us, is_replaying);
}

void
fb_study_free (FbStudy *self)
{
  g_clear_pointer (&self->tape, fb_tape_free);
  g_clear_pointer (&self->context, g_variant_unref);
  g_variant_unref (self->request);
  g_free (self->model_text);
  fb_state_free (self->state);
  g_free (self);
}

GVariant *
fb_study_run (FbStudy *self, GCancellable *cancellable, FbProgressFunc progress, gpointer user_data,
              GError **error)
{
  GVariant *result;

  self->cancellable = cancellable;
  self->progress = progress;
  self->user_data = user_data;
  result = self->run (self, self->request, error);
  return result != NULL ? g_variant_take_ref (result) : NULL;
}

gboolean
fb_study_check (const FbStudy *self, GError **error)
{
  return !g_cancellable_set_error_if_cancelled (self->cancellable, error);
}

gboolean
fb_study_wants_progress (const FbStudy *self)
{
  return self->progress != NULL && g_get_monotonic_time () >= self->report_due_us;
}

void
fb_study_report (FbStudy *self, GVariant *progress)
{
  g_autoptr (GVariant) owned = g_variant_ref_sink (progress);

  self->progress (owned, self->user_data);
  self->report_due_us = g_get_monotonic_time () + REPORT_EVERY_US;
}

const FbState *
fb_study_get_state (const FbStudy *self)
{
  return self->state;
}

static void
report_time (gint64 time_us, gpointer self)
{
  if (fb_study_wants_progress (self))
    fb_study_report (self, g_variant_new_int64 (time_us));
}

FbTape *
fb_study_open_tape (FbStudy *self, const FbPlantCopy *copy)
{
  fb_tape_open (self->tape, copy->model, self->cancellable, report_time, self);
  return self->tape;
}

gboolean
fb_study_recall (FbStudy *self, const FbPlantCopy *copy, gint64 time_us, FbState **state, GError **error)
{
  g_autoptr (FbTapeTrace) trace = NULL;

  fb_tape_open (self->tape, copy->model, self->cancellable, NULL, NULL);
  if (time_us < fb_tape_get_start_us (self->tape) || time_us > fb_tape_get_now_us (self->tape))
    return fb_refuse (error, _ ("The state of the plant at that time is not kept in this run. Choose a later "
                                "stretch, or another start."));
  trace = fb_tape_trace (self->tape, NULL, 0, time_us, time_us);
  if (trace == NULL)
    return fb_study_check (self, error) &&
           fb_refuse (error, _ ("It takes too long to go back to that time."));
  *state = g_steal_pointer (&trace->state);
  return TRUE;
}

GVariant *
fb_study_get_context (const FbStudy *self)
{
  return self->context;
}

FbPlantCopy *
fb_study_open_copy (const FbStudy *self, GError **error)
{
  g_autoptr (FbPlantCopy) copy = g_new0 (FbPlantCopy, 1);

  copy->model = fb_model_new ();
  if (!fb_plant_copy_edit (copy, self->model_text, error))
    return NULL;
  copy->runtime = fb_runtime_new_at (copy->model, self->state);
  fb_runtime_set_replaying (copy->runtime, TRUE);
  return g_steal_pointer (&copy);
}

void
fb_plant_copy_free (FbPlantCopy *self)
{
  g_clear_pointer (&self->runtime, fb_runtime_free);
  fb_model_free (self->model);
  g_free (self);
}

gboolean
fb_plant_copy_edit (FbPlantCopy *self, const char *text, GError **error)
{
  g_autoptr (FbEdit) edit = fb_apply_past (self->model, text, error);

  if (edit == NULL)
    return FALSE;
  fb_edit_keep (edit);
  if (self->runtime != NULL)
    fb_runtime_apply (self->runtime, edit);
  return TRUE;
}

gboolean
fb_plant_copy_advance (FbPlantCopy *self, const FbStudy *study, gint64 end_us, GError **error)
{
  while (fb_study_check (study, error))
    {
      FbFaults faults;

      if (fb_runtime_advance (self->runtime, end_us))
        return TRUE;
      fb_runtime_collect (self->runtime, &faults);
    }
  return FALSE;
}
