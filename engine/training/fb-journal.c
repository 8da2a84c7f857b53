#include "engine/commands/fb-print.h"
#include "engine/training/fb-journal-private.h"

#define DEED_BYTES (sizeof (FbDeed) + sizeof (FbAction) + 32)

static gsize
measure_event (const FbEvent *event)
{
  return sizeof (FbEvent) + 64 + strlen (event->text);
}

static void
clear_deed (gpointer data)
{
  fb_action_unref (((FbDeed *) data)->action);
}

static void
clear_checkpoint (gpointer data)
{
  g_clear_pointer (&((FbCheckpoint *) data)->state, fb_state_free);
  g_clear_pointer (&((FbCheckpoint *) data)->encoded, g_bytes_unref);
}

static void
clear_revision (gpointer data)
{
  g_free (((FbRevision *) data)->text);
}

static void
free_branch (gpointer data)
{
  FbBranch *self = data;

  g_array_unref (self->deeds);
  g_array_unref (self->checkpoints);
  g_ptr_array_unref (self->events);
  g_free (self->origin);
  g_free (self);
}

gsize
fb_branch_measure (const FbBranch *self)
{
  gsize n_bytes = self->deeds->len * DEED_BYTES;

  for (guint i = 0; i < self->events->len; i++)
    n_bytes += measure_event (g_ptr_array_index (self->events, i));
  for (guint i = 0; i < self->checkpoints->len; i++)
    n_bytes += fb_branch_get_checkpoint (self, i)->n_bytes;
  return n_bytes;
}

FbJournal *
fb_journal_new_bare (void)
{
  FbJournal *self = g_new0 (FbJournal, 1);

  self->branches = g_ptr_array_new_with_free_func (free_branch);
  self->revisions = g_array_new (FALSE, FALSE, sizeof (FbRevision));
  g_array_set_clear_func (self->revisions, clear_revision);
  self->inputs = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  self->most_bytes = FB_JOURNAL_BYTES;
  self->saved_model = -1;
  return self;
}

FbJournal *
fb_journal_new (void)
{
  FbJournal *self = fb_journal_new_bare ();

  fb_journal_branch (self, 0, "reset cold", NULL);
  return self;
}

void
fb_journal_free (FbJournal *self)
{
  g_ptr_array_unref (self->branches);
  g_array_unref (self->revisions);
  g_hash_table_unref (self->inputs);
  g_clear_pointer (&self->unsaved, g_array_unref);
  g_free (self);
}

static void
copy_branch (FbJournal *self, const FbBranch *original)
{
  FbBranch *branch = fb_journal_append_branch (self, original->id, original->parent, original->origin);

  branch->start_us = original->start_us;
  branch->end_us = original->end_us;
  branch->wall_us = original->wall_us;
  g_array_append_vals (branch->deeds, original->deeds->data, original->deeds->len);
  for (guint i = 0; i < branch->deeds->len; i++)
    fb_action_ref (g_array_index (branch->deeds, FbDeed, i).action);
  for (guint i = 0; i < original->checkpoints->len; i++)
    {
      FbCheckpoint checkpoint = *fb_branch_get_checkpoint (original, i);

      checkpoint.state = checkpoint.state != NULL ? fb_state_ref (checkpoint.state) : NULL;
      checkpoint.encoded = checkpoint.encoded != NULL ? g_bytes_ref (checkpoint.encoded) : NULL;
      g_array_append_val (branch->checkpoints, checkpoint);
    }
  for (guint i = 0; i < original->events->len; i++)
    g_ptr_array_add (branch->events, fb_event_copy (g_ptr_array_index (original->events, i)));
}

FbJournal *
fb_journal_copy (const FbJournal *self)
{
  FbJournal *copy = fb_journal_new_bare ();

  for (guint i = 0; i < self->branches->len; i++)
    copy_branch (copy, g_ptr_array_index (self->branches, i));
  for (guint i = 0; i < self->revisions->len; i++)
    {
      FbRevision revision = g_array_index (self->revisions, FbRevision, i);

      revision.text = g_strdup (revision.text);
      g_array_append_val (copy->revisions, revision);
    }
  copy->current = fb_journal_get_branch (copy, self->current->id);
  copy->last_id = self->last_id;
  copy->first_revision = self->first_revision;
  copy->n_bytes = self->n_bytes;
  copy->most_bytes = self->most_bytes;
  return copy;
}

void
fb_journal_remove_branch (FbJournal *self, FbBranch *branch)
{
  self->n_bytes -= fb_branch_measure (branch);
  fb_journal_drop_rows (self, branch->id, 0, FB_MAX_ROW);
  g_ptr_array_remove (self->branches, branch);
}

void
fb_journal_remove_checkpoint (FbJournal *self, FbBranch *branch, guint index)
{
  const FbCheckpoint *checkpoint = fb_branch_get_checkpoint (branch, index);

  self->n_bytes -= checkpoint->n_bytes;
  fb_journal_drop_rows (self, branch->id, checkpoint->row, checkpoint->row);
  g_array_remove_index (branch->checkpoints, index);
}

/* ---- Adding ---- */

static gboolean
is_empty (const FbBranch *branch)
{
  return branch->end_us == branch->start_us && branch->deeds->len == 0;
}

FbBranch *
fb_journal_append_branch (FbJournal *self, guint id, guint parent, const char *origin)
{
  FbBranch *branch = g_new0 (FbBranch, 1);

  *branch = (FbBranch){ id, parent, .wall_us = g_get_real_time (), .origin = g_utf8_make_valid (origin, -1) };
  branch->deeds = g_array_new (FALSE, FALSE, sizeof (FbDeed));
  branch->checkpoints = g_array_new (FALSE, FALSE, sizeof (FbCheckpoint));
  branch->events = g_ptr_array_new_with_free_func ((GDestroyNotify) fb_event_free);
  g_array_set_clear_func (branch->deeds, clear_deed);
  g_array_set_clear_func (branch->checkpoints, clear_checkpoint);
  g_ptr_array_add (self->branches, branch);
  self->last_id = id;
  return branch;
}

void
fb_journal_branch (FbJournal *self, guint parent, const char *origin, FbState *state)
{
  FbBranch *last =
      self->branches->len > 0 ? g_ptr_array_index (self->branches, self->branches->len - 1) : NULL;

  if (last != NULL && is_empty (last))
    {
      parent = parent == last->id ? last->parent : parent;
      fb_journal_remove_branch (self, last);
    }
  self->current = fb_journal_append_branch (self, self->last_id + 1, parent, origin);
  self->current->start_us = self->current->end_us = state != NULL ? state->time_us : 0;
  fb_journal_save_heading (self, self->current);
  fb_journal_add_checkpoint (self, state, TRUE);
}

void
fb_journal_reach (FbJournal *self, gint64 time_us)
{
  self->current->end_us = MAX (self->current->end_us, time_us);
}

static void
append_deed (FbJournal *self, gint64 time_us, FbAction *action)
{
  FbDeed deed = { time_us, fb_action_ref (action) };

  g_array_append_val (self->current->deeds, deed);
  fb_journal_save_deed (self, self->current, &deed);
  self->n_bytes += DEED_BYTES;
  fb_journal_reach (self, time_us);
}

void
fb_journal_add_deed (FbJournal *self, gint64 time_us, FbAction *action)
{
  g_hash_table_remove_all (self->inputs);
  append_deed (self, time_us, action);
}

typedef struct
{
  guint index, row;
} Input;

void
fb_journal_add_input (FbJournal *self, gint64 time_us, FbAction *action)
{
  GArray *deeds = self->current->deeds;
  gpointer id = GUINT_TO_POINTER (action->variable.id);
  const Input *input;
  FbDeed *deed;

  if (deeds->len == 0 || g_array_index (deeds, FbDeed, deeds->len - 1).time_us != time_us)
    g_hash_table_remove_all (self->inputs);
  input = g_hash_table_lookup (self->inputs, id);
  if (input == NULL)
    {
      append_deed (self, time_us, action);
      g_hash_table_insert (self->inputs, id,
                           g_memdup2 (&(Input){ deeds->len - 1, self->current->last_row }, sizeof (Input)));
      return;
    }
  deed = &g_array_index (deeds, FbDeed, input->index);
  fb_action_unref (deed->action);
  deed->action = fb_action_ref (action);
  fb_journal_resave_deed (self, self->current, input->row, deed);
}

void
fb_branch_insert_event (FbBranch *self, FbEvent *event)
{
  guint place = self->events->len;

  while (place > 0 &&
         ((const FbEvent *) g_ptr_array_index (self->events, place - 1))->time_us > event->time_us)
    place--;
  g_ptr_array_insert (self->events, (gint) place, event);
}

void
fb_journal_add_event (FbJournal *self, const FbEvent *event)
{
  FbBranch *branch = self->current;

  while (event->time_us < branch->start_us && fb_journal_get_branch (self, branch->parent) != NULL)
    branch = fb_journal_get_branch (self, branch->parent);
  fb_branch_insert_event (branch, fb_event_copy (event));
  fb_journal_save_event (self, branch, event);
  self->n_bytes += measure_event (event);
}

void
fb_journal_add_checkpoint (FbJournal *self, FbState *state, gboolean is_needed)
{
  FbBranch *branch = self->current;
  guint n = branch->checkpoints->len;
  FbCheckpoint checkpoint = {
    .time_us = state != NULL ? state->time_us : 0,
    .n_deeds = branch->deeds->len,
    .revision = fb_journal_get_revision (self),
    .is_needed = is_needed,
    .state = state,
    .n_bytes = state != NULL ? fb_state_measure (state) : 0,
  };

  g_hash_table_remove_all (self->inputs);

  /* Of those at one time, only the last can be replayed from. */
  if (n > 1 && fb_branch_get_checkpoint (branch, n - 1)->time_us == checkpoint.time_us)
    {
      checkpoint.is_needed |= fb_branch_get_checkpoint (branch, n - 1)->is_needed;
      fb_journal_remove_checkpoint (self, branch, n - 1);
    }
  fb_journal_save_checkpoint (self, branch, &checkpoint);
  g_array_append_val (branch->checkpoints, checkpoint);
  self->n_bytes += checkpoint.n_bytes;
  fb_journal_reach (self, checkpoint.time_us);
}

gboolean
fb_journal_is_blank (const FbJournal *self)
{
  return self->branches->len == 1 && is_empty (self->current) && self->current->checkpoints->len == 1 &&
         fb_branch_get_checkpoint (self->current, 0)->n_bytes == 0;
}

void
fb_journal_skip_edit (FbJournal *self)
{
  fb_journal_drop_model (self);
}

void
fb_journal_add_edit (FbJournal *self, const FbEdit *edit, gboolean changes_run)
{
  FbRevision revision = { fb_print_inverse (edit), FALSE, changes_run };
  g_autofree char *forward = self->unsaved != NULL ? fb_print_edit (edit) : NULL;

  revision.n_bytes = strlen (revision.text) + (forward != NULL ? strlen (forward) : 0);
  g_array_append_val (self->revisions, revision);
  self->n_bytes += revision.n_bytes;
  fb_journal_save_revision (self, fb_journal_get_revision (self) - 1, forward);
}

/* ---- Looking ---- */

/* One that does not decode has nothing, so that all starts afresh at its time. */
FbState *
fb_checkpoint_dup_state (const FbCheckpoint *self)
{
  FbState *state;

  if (self->state != NULL || self->encoded == NULL)
    return self->state != NULL ? fb_state_ref (self->state) : NULL;
  state = fb_state_decode (self->encoded, NULL);
  if (state == NULL)
    state = fb_state_new (1);
  state->time_us = self->time_us;
  return state;
}

const FbState *
fb_checkpoint_get_state (const FbCheckpoint *self)
{
  FbCheckpoint *cache = (FbCheckpoint *) self;

  if (self->state == NULL)
    cache->state = fb_checkpoint_dup_state (self);
  g_clear_pointer (&cache->encoded, g_bytes_unref);
  return self->state;
}

FbBranch *
fb_journal_get_branch (const FbJournal *self, guint id)
{
  for (guint i = self->branches->len; i-- > 0;)
    if (((const FbBranch *) g_ptr_array_index (self->branches, i))->id == id)
      return g_ptr_array_index (self->branches, i);
  return NULL;
}

FbBranch *
fb_journal_find_moment (const FbJournal *self, const FbBranch *tip, gint64 time_us)
{
  FbBranch *found = NULL;

  if (time_us > tip->end_us)
    return NULL;
  for (FbBranch *branch = (FbBranch *) tip; branch != NULL;
       branch = fb_journal_get_branch (self, branch->parent))
    {
      if (time_us >= branch->start_us && time_us <= branch->end_us)
        found = branch;
      if (time_us > branch->start_us)
        break;
    }
  return found;
}

GPtrArray *
fb_journal_list_lineage (const FbJournal *self, const FbBranch *tip)
{
  GPtrArray *lineage = g_ptr_array_new ();

  for (const FbBranch *branch = tip; branch != NULL; branch = fb_journal_get_branch (self, branch->parent))
    g_ptr_array_insert (lineage, 0, (gpointer) branch);
  return lineage;
}

GPtrArray *
fb_journal_list_events (const FbJournal *self, const FbBranch *tip)
{
  g_autoptr (GPtrArray) lineage = fb_journal_list_lineage (self, tip);
  GPtrArray *events = g_ptr_array_new ();

  for (guint i = 0; i < lineage->len; i++)
    {
      const FbBranch *branch = g_ptr_array_index (lineage, i);

      while (i > 0 && events->len > 0 &&
             ((const FbEvent *) g_ptr_array_index (events, events->len - 1))->time_us >= branch->start_us)
        g_ptr_array_set_size (events, (gint) events->len - 1);
      g_ptr_array_extend (events, branch->events, NULL, NULL);
    }
  return events;
}
