/* Listing the rows that the file lacks, or should drop. */
#include "engine/commands/fb-print.h"
#include "engine/training/fb-journal-file.h"
#include "engine/training/fb-journal-private.h"

GVariant *
fb_row_swap (GVariant *variant)
{
  g_autoptr (GVariant) owned = g_variant_ref_sink (variant);

  return G_BYTE_ORDER == G_BIG_ENDIAN ? g_variant_byteswap (owned) : g_steal_pointer (&owned);
}

static FbRecord *
put (FbJournal *self, guint branch, guint row, FbRowKind kind, GVariant *variant)
{
  g_autoptr (GVariant) stored = fb_row_swap (variant);
  FbRecord record = { fb_row_get_key (branch, row, kind), .data = g_variant_get_data_as_bytes (stored) };

  g_array_append_val (self->unsaved, record);
  return &g_array_index (self->unsaved, FbRecord, self->unsaved->len - 1);
}

static void
drop (FbJournal *self, gint64 key, gint64 last_key)
{
  if (self->unsaved != NULL)
    g_array_append_vals (self->unsaved, &(FbRecord){ key, last_key }, 1);
}

void
fb_journal_save_heading (FbJournal *self, FbBranch *branch)
{
  branch->saved_end_us = branch->end_us;
  if (self->unsaved != NULL)
    put (self, branch->id, 0, FB_ROW_HEADING,
         g_variant_new (FB_HEADING_TYPE, branch->parent, branch->end_us, branch->wall_us, branch->origin));
}

void
fb_journal_resave_deed (FbJournal *self, const FbBranch *branch, guint row, const FbDeed *deed)
{
  if (self->unsaved != NULL)
    put (self, branch->id, row, FB_ROW_DEED,
         g_variant_new ("(x@" FB_ACTION_TYPE ")", deed->time_us, fb_action_encode (deed->action)));
}

void
fb_journal_save_deed (FbJournal *self, FbBranch *branch, const FbDeed *deed)
{
  if (self->unsaved != NULL)
    fb_journal_resave_deed (self, branch, ++branch->last_row, deed);
}

void
fb_journal_save_event (FbJournal *self, FbBranch *branch, const FbEvent *event)
{
  if (self->unsaved != NULL)
    put (self, branch->id, ++branch->last_row, FB_ROW_EVENT,
         g_variant_new (FB_EVENT_TYPE, event->kind, event->time_us, event->wall_us, event->item, event->user,
                        event->text, event->is_onset));
}

void
fb_journal_save_checkpoint (FbJournal *self, FbBranch *branch, FbCheckpoint *checkpoint)
{
  FbRecord *record;

  if (self->unsaved == NULL)
    return;
  checkpoint->row = ++branch->last_row;
  record = put (self, branch->id, checkpoint->row, FB_ROW_CHECKPOINT,
                g_variant_new (FB_CHECKPOINT_TYPE, checkpoint->time_us, checkpoint->revision,
                               checkpoint->is_needed, (guint32) MIN (checkpoint->n_bytes, G_MAXUINT32)));
  record->state = checkpoint->state != NULL ? fb_state_ref (checkpoint->state) : NULL;
  record->encoded = checkpoint->encoded != NULL ? g_bytes_ref (checkpoint->encoded) : NULL;
}

/* They are from row 1, after the rows that branch 0 has one of. */
void
fb_journal_save_revision (FbJournal *self, guint number, const char *forward)
{
  const FbRevision *revision = &g_array_index (self->revisions, FbRevision, number - self->first_revision);

  if (self->unsaved != NULL)
    put (
        self, 0, number + 1, FB_ROW_REVISION,
        g_variant_new (FB_REVISION_TYPE, revision->text, revision->is_whole, revision->changes_run, forward));
}

void
fb_journal_save_model (FbJournal *self, char *script)
{
  self->saved_model = fb_journal_get_revision (self);
  put (self, 0, 0, FB_ROW_MODEL,
       g_variant_new ("(u@s)", fb_journal_get_revision (self), g_variant_new_take_string (script)));
}

void
fb_journal_drop_rows (FbJournal *self, guint branch, guint first, guint last)
{
  drop (self, fb_row_get_key (branch, first, FB_ROW_HEADING),
        fb_row_get_key (branch, last, FB_ROW_CHECKPOINT));
}

void
fb_journal_drop_model (FbJournal *self)
{
  if (self->saved_model >= 0)
    drop (self, fb_row_get_key (0, 0, FB_ROW_MODEL), fb_row_get_key (0, 0, FB_ROW_MODEL));
  self->saved_model = -1;
}

void
fb_journal_drop_revisions (FbJournal *self, guint first, guint last)
{
  fb_journal_drop_rows (self, 0, first + 1, last + 1);

  /* The edits that led from it to today's are no longer all there. */
  if (self->saved_model <= last)
    fb_journal_drop_model (self);
}

void
fb_journal_drop_all (FbJournal *self)
{
  g_hash_table_remove_all (self->inputs);
  g_array_set_size (self->unsaved, 0);
  drop (self, G_MININT64, G_MAXINT64);
  self->saved_model = -1;
  self->saved_current = 0;
}

static void
save_branch (FbJournal *self, FbBranch *branch)
{
  guint deed = 0;

  branch->last_row = 0;
  fb_journal_save_heading (self, branch);
  for (guint i = 0; i <= branch->checkpoints->len; i++)
    {
      FbCheckpoint *checkpoint = i < branch->checkpoints->len ? fb_branch_get_checkpoint (branch, i) : NULL;

      for (; deed < (checkpoint != NULL ? checkpoint->n_deeds : branch->deeds->len); deed++)
        fb_journal_save_deed (self, branch, &g_array_index (branch->deeds, FbDeed, deed));
      if (checkpoint != NULL)
        fb_journal_save_checkpoint (self, branch, checkpoint);
    }
  for (guint i = 0; i < branch->events->len; i++)
    fb_journal_save_event (self, branch, g_ptr_array_index (branch->events, i));
}

static void
save_all (FbJournal *self)
{
  fb_journal_drop_all (self);
  for (guint number = self->first_revision; number < fb_journal_get_revision (self); number++)
    fb_journal_save_revision (self, number, "");
  for (guint i = 0; i < self->branches->len; i++)
    save_branch (self, g_ptr_array_index (self->branches, i));
}

void
fb_journal_save (FbJournal *self, const FbModel *model, FbHistory *history)
{
  /* Days of a busy link would use up the numbers of the rows. */
  if (fb_history_take_loss (history) || self->current->last_row > FB_MAX_ROW / 4)
    save_all (self);
  if (self->saved_model < 0 && !fb_journal_is_blank (self))
    fb_journal_save_model (self, fb_print_model (model));
  for (guint i = 0; i < self->branches->len; i++)
    {
      FbBranch *branch = g_ptr_array_index (self->branches, i);

      if (branch->saved_end_us != branch->end_us)
        fb_journal_save_heading (self, branch);
    }
  if (self->saved_current != self->current->id)
    put (self, 0, 0, FB_ROW_CURRENT, g_variant_new (FB_CURRENT_TYPE, self->current->id));
  self->saved_current = self->current->id;

  if (self->unsaved->len > 0)
    {
      fb_history_write_records (history, self->unsaved);
      self->unsaved = fb_records_new ();
    }
}

void
fb_journal_close (FbJournal *self, const FbModel *model, FbHistory *history)
{
  if (self->saved_model != fb_journal_get_revision (self))
    fb_journal_drop_model (self);
  fb_journal_save (self, model, history);
}
