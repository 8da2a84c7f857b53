/* An edit's way: applied to the model, stored, made live, announced, and kept for undo. */
#include "engine/commands/fb-apply.h"
#include "engine/commands/fb-print.h"
#include "engine/session/fb-engine-links.h"
#include "engine/session/fb-engine-private.h"

#include <glib/gi18n-lib.h>

#define MAX_UNDO_STEPS 1000
#define MAX_SUMMARY_COMMANDS 3
#define MAX_SUMMARY_LENGTH 300

typedef struct
{
  guint64 revision; /* of its first edit */
  GRefString *summary, *inverse;
} Step;

/* One user's, the latest first. */
typedef struct
{
  GQueue undo, redo;
} Steps;

/* ---- Undo steps ---- */

static void
step_free (gpointer data)
{
  Step *step = data;

  g_ref_string_release (step->summary);
  g_ref_string_release (step->inverse);
  g_free (step);
}

static void
steps_free (gpointer data)
{
  Steps *steps = data;

  g_queue_clear_full (&steps->undo, step_free);
  g_queue_clear_full (&steps->redo, step_free);
  g_free (steps);
}

GHashTable *
fb_undo_steps_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, steps_free);
}

static Steps *
get_steps (FbEngine *self, const char *user)
{
  Steps *steps = g_hash_table_lookup (self->steps, user);

  if (steps == NULL)
    g_hash_table_insert (self->steps, g_strdup (user), steps = g_new0 (Steps, 1));
  return steps;
}

static void
push_step (GQueue *steps, guint64 revision, const char *summary, const FbEdit *edit)
{
  g_autofree char *inverse = fb_print_inverse (edit);
  Step step = { revision, g_ref_string_new (summary), g_ref_string_new (inverse) };

  g_queue_push_head (steps, g_memdup2 (&step, sizeof step));
  if (steps->length > MAX_UNDO_STEPS)
    step_free (g_queue_pop_tail (steps));
}

static void
amend_step (Step *step, const FbEdit *edit)
{
  g_autofree char *first = fb_print_inverse (edit), *both = g_strconcat (first, step->inverse, NULL);

  g_ref_string_release (step->inverse);
  step->inverse = g_ref_string_new (both);
}

static void
copy_steps (GQueue *to, const GQueue *from)
{
  for (const GList *link = from->head; link != NULL; link = link->next)
    {
      const Step *step = link->data;
      Step copy = { step->revision, g_ref_string_acquire (step->summary),
                    g_ref_string_acquire (step->inverse) };

      g_queue_push_tail (to, g_memdup2 (&copy, sizeof copy));
    }
}

void
fb_engine_copy_edits (FbEngine *self, const FbEngine *original)
{
  const Steps *steps = g_hash_table_lookup (original->steps, original->user->name);

  self->revision = original->revision;
  fb_ledger_free (self->ledger);
  self->ledger = fb_ledger_copy (original->ledger);
  if (steps == NULL)
    return;
  copy_steps (&get_steps (self, original->user->name)->undo, &steps->undo);
  copy_steps (&get_steps (self, original->user->name)->redo, &steps->redo);
}

void
fb_engine_get_undo_state (FbEngine *self, const FbUser *user, gboolean *can_undo, gboolean *can_redo)
{
  const Steps *steps =
      fb_user_may_give (user, FB_VERB_UNDO, NULL) ? g_hash_table_lookup (self->steps, user->name) : NULL;

  *can_undo = steps != NULL && steps->undo.length > 0;
  *can_redo = steps != NULL && steps->redo.length > 0;
}

/* ---- Edits ---- */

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

gboolean
fb_engine_commit (FbEngine *self, FbEdit *edit, const char *summary, GError **error)
{
  const GArray *changes = fb_edit_get_changes (edit)->items;
  guint n_triggers = fb_runtime_count_triggers (self->runtime);
  FbId subject = changes->len > 0 ? g_array_index (changes, FbChange, 0).id : 0;
  g_autoptr (FbEvent) event =
      summary != NULL ? fb_engine_make_event (self, FB_EVENT_EDIT, subject, summary) : NULL;

  if (self->store != NULL &&
      !(fb_engine_catch_up (self, error) && fb_store_write_edit (self->store, edit, event, error)))
    {
      g_prefix_error (error, "%s ", _ ("The edit was not made."));
      return FALSE;
    }
  fb_edit_keep (edit);
  self->revision++;
  fb_engine_make_live (self, edit);
  fb_engine_retime_samples (self);
  fb_engine_note_links (self, edit);

  if (self->hooks.edited != NULL && changes_model (edit))
    self->hooks.edited (edit, self->hooks.user_data);
  if (event != NULL && self->cues == NULL && !fb_journal_is_blank (self->journal))
    fb_journal_add_event (self->journal, event);
  if (self->hooks.logged != NULL && event != NULL)
    self->hooks.logged (event, self->hooks.user_data);
  fb_engine_note_libraries (self, edit);
  report_lost_triggers (self, n_triggers);
  return TRUE;
}

static FbEdit *
draft (FbEngine *self, const FbClaim *claim, const FbApplyContext *context, int *line, GError **error)
{
  g_autoptr (FbEdit) edit = fb_apply (self->model, claim->commands, claim->n_commands, context, line, error);

  if (edit == NULL)
    {
      fb_ledger_blame (self->ledger, claim, self->model, error);
      return NULL;
    }
  if (fb_user_may_change (self->user, fb_edit_get_changes (edit), error) &&
      fb_ledger_check (self->ledger, claim, edit, error) &&
      fb_engine_check_links (self, edit, claim->commands, claim->n_commands, line, error))
    return g_steal_pointer (&edit);
  return NULL;
}

FbApplyContext
fb_engine_get_context (FbEngine *self)
{
  FbCodeChoice code = self->libraries != NULL && !self->is_opening ? FB_CODE_LATEST : FB_CODE_OR_MISSING;

  g_ptr_array_set_size (self->moves, 0);
  return (FbApplyContext){ sample, has_started,         self->runtime, self->renumbers,
                           code,   fb_engine_note_move, self };
}

FbEdit *
fb_engine_draft (FbEngine *self, const FbCommand *commands, guint n_commands, FbSubmitFlags flags, int *line,
                 GError **error)
{
  FbApplyContext context = fb_engine_get_context (self);
  FbClaim claim = { flags & FB_SUBMIT_AMEND ? FB_CLAIM_AMEND : FB_CLAIM_EDIT, self->user->name,
                    self->seen_revision, commands, n_commands };

  return draft (self, &claim, &context, line, error);
}

/* Each window lays out what is new, whoever made it. So that joins no step, which would then stand in the way
 * of others, or they in its way. */
gboolean
fb_engine_edit (FbEngine *self, const FbCommand *commands, guint n_commands, FbSubmitFlags flags, int *line,
                GError **error)
{
  g_autoptr (FbEdit) edit = fb_engine_draft (self, commands, n_commands, flags, line, error);
  g_autofree char *summary = summarise (commands, n_commands);
  gboolean amends = (flags & FB_SUBMIT_AMEND) != 0;
  g_autoptr (FbUser) user = fb_user_ref (self->user);
  FbLedgerEntry entry = { user->name, summary };
  Steps *steps;

  if (edit == NULL || !fb_engine_commit (self, edit, amends ? NULL : summary, error))
    return FALSE;
  if (!changes_model (edit))
    return TRUE;

  steps = get_steps (self, entry.user);
  entry.revision = entry.step = self->revision;
  entry.is_placing = amends && fb_edit_is_placing (edit);
  if (!amends)
    {
      g_queue_clear_full (&steps->redo, step_free);
      push_step (&steps->undo, entry.revision, summary, edit);
    }
  else if (steps->undo.length > 0 && !entry.is_placing)
    {
      amend_step (steps->undo.head->data, edit);
      entry.step = ((const Step *) steps->undo.head->data)->revision;
    }
  fb_ledger_add (self->ledger, &entry, edit);
  return TRUE;
}

gboolean
fb_engine_undo (FbEngine *self, gboolean redo, GError **error)
{
  g_autoptr (FbUser) user = fb_user_ref (self->user);
  Steps *steps = get_steps (self, user->name);
  GQueue *from = redo ? &steps->redo : &steps->undo;
  const Step *step = g_queue_peek_head (from);
  g_autoptr (FbScript) script = NULL;
  g_autoptr (FbEdit) edit = NULL;
  g_autofree char *summary = NULL;
  int line;

  if (step == NULL)
    return fb_refuse (error, redo ? _ ("There is nothing to redo.") : _ ("There is nothing to undo."));
  summary = g_strdup_printf ("%s: %s", fb_verb_get_name (redo ? FB_VERB_REDO : FB_VERB_UNDO), step->summary);
  script = fb_script_parse (step->inverse, -1, &line, error);
  if (script != NULL)
    edit = draft (
        self, &(FbClaim){ FB_CLAIM_UNDO, user->name, step->revision, script->commands, script->n_commands },
        &(FbApplyContext){ .code = fb_engine_get_context (self).code }, &line, error);
  if (edit == NULL || !fb_engine_commit (self, edit, summary, error))
    return FALSE;
  fb_ledger_add (self->ledger,
                 &(FbLedgerEntry){ user->name, summary, self->revision, self->revision, step->revision },
                 edit);
  push_step (redo ? &steps->undo : &steps->redo, self->revision, step->summary, edit);
  step_free (g_queue_pop_head (from));
  return TRUE;
}
