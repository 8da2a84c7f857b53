/* An edit's way: applied to the model, stored, made live, announced, and kept for undo. */
#include "engine/commands/fb-apply.h"
#include "engine/commands/fb-print.h"
#include "engine/session/fb-engine-private.h"

#include <glib/gi18n-lib.h>

#define MAX_UNDO_STEPS 1000
#define MAX_SUMMARY_COMMANDS 3
#define MAX_SUMMARY_LENGTH 300

typedef struct
{
  char *summary;
  char *inverse;
} Step;

static void
step_free (gpointer data)
{
  Step *step = data;

  g_free (step->summary);
  g_free (step->inverse);
  g_free (step);
}

static void
push_step (GQueue *steps, const char *summary, const FbEdit *edit)
{
  g_queue_push_head (steps,
                     g_memdup2 (&(Step){ g_strdup (summary), fb_print_inverse (edit) }, sizeof (Step)));
  if (steps->length > MAX_UNDO_STEPS)
    step_free (g_queue_pop_tail (steps));
}

void
fb_engine_forget_undo (FbEngine *self)
{
  g_queue_clear_full (&self->undo, step_free);
  g_queue_clear_full (&self->redo, step_free);
}

void
fb_engine_get_undo_state (FbEngine *self, const FbUser *user, gboolean *can_undo, gboolean *can_redo)
{
  *can_undo = self->undo.length > 0;
  *can_redo = self->redo.length > 0;
}

static char *
summarise (const FbCommand *commands, guint n_commands)
{
  GString *text = g_string_new (NULL);
  guint n_shown = MIN (n_commands, MAX_SUMMARY_COMMANDS);

  for (guint i = 0; i < n_shown; i++)
    fb_command_print (&commands[i], g_string_append (text, i > 0 ? "; " : ""));
  if (g_utf8_strlen (text->str, -1) > MAX_SUMMARY_LENGTH)
    g_string_append (
        g_string_truncate (text,
                           (gsize) (g_utf8_offset_to_pointer (text->str, MAX_SUMMARY_LENGTH) - text->str)),
        "…");
  if (n_commands > n_shown)
    g_string_append_printf (text, _ ("; and %u more"), n_commands - n_shown);
  return g_string_free (text, FALSE);
}

static gboolean
sample (FbRef variable, gboolean is_true, double *value, gpointer user_data)
{
  return fb_runtime_sample (user_data, variable, is_true, value);
}

static gboolean
has_started (FbId module, gpointer user_data)
{
  return fb_runtime_has_started (user_data, module);
}

static gboolean
changes_model (const FbEdit *edit)
{
  const FbChanges *changes = fb_edit_get_changes (edit);

  return changes->settings_changed || changes->items->len > 0;
}

static void
report_lost_triggers (FbEngine *self, guint n_before)
{
  guint n_now = fb_runtime_count_triggers (self->runtime), n_lost = n_before - MIN (n_now, n_before);
  g_autofree char *text = NULL;

  if (n_lost == 0)
    return;
  text = g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%u trigger or objective watched a tag that is gone, and will not fire.",
                   "%u triggers or objectives watched a tag that is gone, and will not fire.", n_lost),
      n_lost);
  fb_engine_log (self, fb_engine_make_event (self, FB_EVENT_FAULT, 0, text));
}

/* With no @summary, the edit is not logged. */
static gboolean
commit (FbEngine *self, FbEdit *edit, const char *summary, GError **error)
{
  const GArray *changes = fb_edit_get_changes (edit)->items;
  guint n_triggers = fb_runtime_count_triggers (self->runtime);
  FbId subject = changes->len > 0 ? g_array_index (changes, FbChange, 0).id : 0;
  g_autoptr (FbEvent) event =
      summary != NULL ? fb_engine_make_event (self, FB_EVENT_EDIT, subject, summary) : NULL;

  if (self->store != NULL && !fb_store_write_edit (self->store, edit, event, error))
    return FALSE;
  fb_edit_keep (edit);
  fb_engine_make_live (self, edit);
  fb_engine_retime_samples (self);

  if (self->hooks.edited != NULL && changes_model (edit))
    self->hooks.edited (edit, self->hooks.user_data);
  if (event != NULL && self->cues == NULL && !fb_journal_is_blank (self->journal))
    fb_journal_add_event (self->journal, event);
  if (self->hooks.logged != NULL && event != NULL)
    self->hooks.logged (event, self->hooks.user_data);
  report_lost_triggers (self, n_triggers);
  return TRUE;
}

static void
amend_step (Step *step, const FbEdit *edit)
{
  g_autofree char *first = fb_print_inverse (edit);
  g_autofree char *then = step->inverse;

  step->inverse = g_strconcat (first, then, NULL);
}

gboolean
fb_engine_edit (FbEngine *self, const FbCommand *commands, guint n_commands, FbSubmitFlags flags, int *line,
                GError **error)
{
  FbApplyContext context = { sample, has_started, self->runtime, self->renumbers };
  g_autoptr (FbEdit) edit = fb_apply (self->model, commands, n_commands, &context, line, error);
  g_autofree char *summary = flags & FB_SUBMIT_AMEND ? NULL : summarise (commands, n_commands);

  if (edit == NULL || !commit (self, edit, summary, error))
    return FALSE;
  if (changes_model (edit) && summary != NULL)
    {
      g_queue_clear_full (&self->redo, step_free);
      push_step (&self->undo, summary, edit);
    }
  else if (changes_model (edit) && self->undo.length > 0)
    amend_step (g_queue_peek_head (&self->undo), edit);
  return TRUE;
}

gboolean
fb_engine_undo (FbEngine *self, gboolean redo, GError **error)
{
  GQueue *from = redo ? &self->redo : &self->undo;
  const Step *step = g_queue_peek_head (from);
  g_autoptr (FbEdit) edit = NULL;
  g_autofree char *summary = NULL;

  if (step == NULL)
    return fb_refuse (error, redo ? _ ("There is nothing to redo.") : _ ("There is nothing to undo."));
  summary = g_strdup_printf ("%s: %s", fb_verb_get_name (redo ? FB_VERB_REDO : FB_VERB_UNDO), step->summary);
  edit = fb_apply_text (self->model, step->inverse, error);
  if (edit == NULL || !commit (self, edit, summary, error))
    return FALSE;
  push_step (redo ? &self->undo : &self->redo, step->summary, edit);
  step_free (g_queue_pop_head (from));
  return TRUE;
}
