/* Reading the journal's rows. They are data: each is checked, and none is carried out here but the edits, on
 * a model of their own. */
#include "engine/commands/fb-apply.h"
#include "engine/commands/fb-print.h"
#include "engine/store/fb-snapshot.h"
#include "engine/training/fb-journal-file.h"
#include "engine/training/fb-journal-private.h"

typedef struct
{
  FbJournal *journal;
  FbBranch *branch; /* the last that had a heading */
  gint64 time_us;   /* of its last deed or checkpoint */

  char *script;     /* of the revision `saved_model` */
  GPtrArray *edits; /* that came after it */
} Loader;

static gboolean
read_current (Loader *self, guint row, GVariant *variant, const FbRecord *record)
{
  g_variant_get (variant, FB_CURRENT_TYPE, &self->journal->saved_current);
  return row == 0;
}

static gboolean
read_model (Loader *self, guint row, GVariant *variant, const FbRecord *record)
{
  guint revision;

  if (row != 0)
    return FALSE;
  g_variant_get (variant, FB_MODEL_TYPE, &revision, &self->script);
  self->journal->saved_model = self->journal->first_revision = revision;
  return revision < FB_MAX_ROW / 2;
}

static gboolean
read_revision (Loader *self, guint row, GVariant *variant, const FbRecord *record)
{
  FbJournal *journal = self->journal;
  g_autofree char *forward = NULL;
  FbRevision revision;

  if (journal->revisions->len == 0)
    journal->first_revision = row - 1;
  if (row == 0 || row - 1 != fb_journal_get_revision (journal))
    return FALSE;
  g_variant_get (variant, FB_REVISION_TYPE, &revision.text, &revision.is_whole, &revision.changes_run,
                 &forward);
  revision.n_bytes = strlen (revision.text) + strlen (forward);
  g_array_append_val (journal->revisions, revision);
  journal->n_bytes += revision.n_bytes;
  if (row > journal->saved_model)
    g_ptr_array_add (self->edits, g_steal_pointer (&forward));
  return TRUE;
}

static gboolean
read_heading (Loader *self, guint row, GVariant *variant, const FbRecord *record)
{
  guint id = (guint) (record->key >> 32), parent;
  gint64 end_us, wall_us;
  const char *origin;

  g_variant_get (variant, "(uxx&s)", &parent, &end_us, &wall_us, &origin);
  if (row != 0 || id > FB_MAX_BRANCH / 2 || parent >= id || end_us > FB_MAX_TIME_US)
    return FALSE;
  self->branch = fb_journal_append_branch (self->journal, id, parent, origin);
  self->branch->end_us = self->branch->saved_end_us = end_us;
  self->branch->wall_us = wall_us;
  self->time_us = 0;
  return TRUE;
}

static gboolean
pass_time (Loader *self, gint64 time_us)
{
  gboolean is_in_order = time_us >= self->time_us && time_us <= self->branch->end_us;

  self->time_us = time_us;
  return is_in_order;
}

static gboolean
read_deed (Loader *self, guint row, GVariant *variant, const FbRecord *record)
{
  g_autoptr (GVariant) action = NULL;
  FbDeed deed;

  g_variant_get (variant, "(x@" FB_ACTION_TYPE ")", &deed.time_us, &action);
  if (self->branch->checkpoints->len == 0 || !pass_time (self, deed.time_us) ||
      (deed.action = fb_action_decode (action)) == NULL)
    return FALSE;
  g_array_append_val (self->branch->deeds, deed);
  return TRUE;
}

static gboolean
read_event (Loader *self, guint row, GVariant *variant, const FbRecord *record)
{
  FbEvent event = { 0 };
  guint kind;

  g_variant_get (variant, "(uxxu&s&sb)", &kind, &event.time_us, &event.wall_us, &event.item, &event.user,
                 &event.text, &event.is_onset);
  if (kind > FB_LAST_EVENT_KIND || event.time_us < 0 || event.time_us > FB_MAX_TIME_US)
    return FALSE;
  event.kind = kind;

  /* One that was logged late may be of a time that has been forgotten. */
  if (event.time_us >= self->branch->start_us)
    fb_branch_insert_event (self->branch, fb_event_copy (&event));
  return TRUE;
}

static gboolean
read_checkpoint (Loader *self, guint row, GVariant *variant, const FbRecord *record)
{
  FbCheckpoint checkpoint = { .n_deeds = self->branch->deeds->len, .row = row };
  gboolean is_first = self->branch->checkpoints->len == 0;
  guint32 n_bytes;

  g_variant_get (variant, FB_CHECKPOINT_TYPE, &checkpoint.time_us, &checkpoint.revision,
                 &checkpoint.is_needed, &n_bytes);
  if (!pass_time (self, checkpoint.time_us) || checkpoint.revision < self->journal->first_revision ||
      checkpoint.revision > fb_journal_get_revision (self->journal) ||
      (!is_first && checkpoint.revision < fb_branch_get_checkpoint (self->branch, 0)->revision) ||
      (record->encoded == NULL && (!is_first || checkpoint.time_us != 0)))
    return FALSE;
  if (record->encoded != NULL)
    {
      checkpoint.encoded = g_bytes_ref (record->encoded);
      checkpoint.n_bytes = MAX (n_bytes, g_bytes_get_size (record->encoded));
    }
  if (is_first)
    self->branch->start_us = checkpoint.time_us;
  checkpoint.is_needed |= is_first;
  g_array_append_val (self->branch->checkpoints, checkpoint);
  return TRUE;
}

typedef struct
{
  const char *type;
  gboolean (*read) (Loader *self, guint row, GVariant *variant, const FbRecord *record);
} Reader;

static const Reader common_readers[4] = {
  [FB_ROW_CURRENT] = { FB_CURRENT_TYPE, read_current },
  [FB_ROW_MODEL] = { FB_MODEL_TYPE, read_model },
  [FB_ROW_REVISION] = { FB_REVISION_TYPE, read_revision },
};

static const Reader branch_readers[4] = {
  [FB_ROW_HEADING] = { FB_HEADING_TYPE, read_heading },
  [FB_ROW_DEED] = { FB_DEED_TYPE, read_deed },
  [FB_ROW_EVENT] = { FB_EVENT_TYPE, read_event },
  [FB_ROW_CHECKPOINT] = { FB_CHECKPOINT_TYPE, read_checkpoint },
};

static gboolean
read_record (Loader *self, const FbRecord *record)
{
  guint branch = (guint) (record->key >> 32), row = (guint) record->key >> 2, kind = record->key & 3;
  const Reader *reader = branch == 0 ? &common_readers[kind] : &branch_readers[kind];
  g_autoptr (GVariant) variant = NULL;

  if (record->key < 0 || row > FB_MAX_ROW / 2 || reader->read == NULL)
    return FALSE;
  if (branch != 0 && kind != FB_ROW_HEADING)
    {
      if (self->branch == NULL || self->branch->id != branch)
        return FALSE;
      self->branch->last_row = row;
    }
  variant = fb_row_swap (g_variant_new_from_bytes (G_VARIANT_TYPE (reader->type), record->data, FALSE));
  return g_variant_is_normal_form (variant) && reader->read (self, row, variant, record);
}

static gboolean
read_records (Loader *self, const GArray *records)
{
  FbJournal *journal = self->journal;

  for (guint i = 0; i < records->len; i++)
    if (!read_record (self, &g_array_index (records, FbRecord, i)))
      return FALSE;
  for (guint i = 0; i < journal->branches->len; i++)
    {
      const FbBranch *branch = g_ptr_array_index (journal->branches, i);

      if (branch->checkpoints->len == 0)
        return FALSE;
      journal->n_bytes += fb_branch_measure (branch);
    }
  journal->current = fb_journal_get_branch (journal, journal->saved_current);
  return journal->current != NULL && journal->saved_model >= journal->first_revision &&
         journal->saved_model <= fb_journal_get_revision (journal);
}

static gboolean
apply (FbModel *model, const char *text)
{
  g_autoptr (FbEdit) edit = fb_apply_text (model, text, NULL);

  if (edit != NULL)
    fb_edit_keep (edit);
  return edit != NULL;
}

/* After a kill, the script is that of an earlier revision. */
static gboolean
catch_up (Loader *self)
{
  g_autoptr (FbModel) model = self->edits->len > 0 ? fb_model_new () : NULL;

  if (model == NULL)
    return TRUE;
  if (!apply (model, self->script))
    return FALSE;
  for (guint i = 0; i < self->edits->len; i++)
    if (!apply (model, g_ptr_array_index (self->edits, i)))
      return FALSE;
  g_free (self->script);
  self->script = fb_print_model (model);
  return TRUE;
}

static FbJournalFinding
meet_model (Loader *self, const FbModel *model)
{
  g_autofree char *today = fb_print_model (model);
  gboolean fits = g_str_equal (today, self->script);

  if (!fits)
    {
      gsize n_bytes = strlen (self->script);

      self->journal->n_bytes += n_bytes;
      g_array_append_vals (self->journal->revisions,
                           &(FbRevision){ g_steal_pointer (&self->script), TRUE, TRUE, n_bytes }, 1);
      fb_journal_save_revision (self->journal, fb_journal_get_revision (self->journal) - 1, "");
    }
  if (self->journal->saved_model != fb_journal_get_revision (self->journal))
    fb_journal_save_model (self->journal, g_steal_pointer (&today));
  return fits ? FB_JOURNAL_FITS : FB_JOURNAL_REMODELLED;
}

static gboolean
has_model (const GArray *records)
{
  for (guint i = 0; i < records->len; i++)
    if (g_array_index (records, FbRecord, i).key == fb_row_get_key (0, 0, FB_ROW_MODEL))
      return TRUE;
  return FALSE;
}

FbJournal *
fb_journal_load (FbHistory *history, const FbModel *model, FbJournalFinding *finding)
{
  g_autoptr (GArray) records = fb_history_take_records (history);
  g_autoptr (GPtrArray) edits = g_ptr_array_new_with_free_func (g_free);
  Loader loader = { fb_journal_new_bare (), .edits = edits };

  /* A blank journal is saved without its model. */
  *finding = records != NULL && !has_model (records) ? FB_JOURNAL_NONE : FB_JOURNAL_DAMAGED;
  if (records != NULL && has_model (records) && read_records (&loader, records) && catch_up (&loader))
    {
      loader.journal->unsaved = fb_records_new ();
      *finding = meet_model (&loader, model);
    }
  else
    {
      fb_journal_free (loader.journal);
      loader.journal = fb_journal_new_bare ();
      loader.journal->unsaved = fb_records_new ();
      fb_journal_drop_all (loader.journal);
    }
  g_free (loader.script);
  loader.journal->last_id = MAX (loader.journal->last_id, fb_history_get_last_branch (history));
  return loader.journal;
}
