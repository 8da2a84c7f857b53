#include "engine/store/fb-snapshot.h"

#include "engine/commands/fb-quote.h"
#include "engine/runtime/fb-state-text.h"

FbSnapshot *
fb_snapshot_new (const char *name, const char *desc, gboolean is_opening, FbState *state)
{
  FbSnapshot snapshot = { g_strdup (name), g_strdup (desc), state->time_us, is_opening, .state = state };

  return g_memdup2 (&snapshot, sizeof snapshot);
}

void
fb_snapshot_free (FbSnapshot *self)
{
  g_free (self->name);
  g_free (self->desc);
  g_clear_pointer (&self->state, fb_state_free);
  g_free (self);
}

void
fb_snapshot_print (const FbSnapshot *self, const FbModel *model, GString *text)
{
  fb_append_word (g_string_append (text, "saved "), self->name);
  fb_append_duration (text, "time", self->time_us);
  if (*self->desc != '\0')
    fb_append_text (text, "desc", self->desc);
  g_string_append (text, self->is_opening ? " opening=true\n" : "\n");
  if (self->state != NULL)
    fb_state_print (self->state, model, text);
}

GPtrArray *
fb_snapshots_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) fb_snapshot_free);
}

GPtrArray *
fb_snapshots_list (const GPtrArray *snapshots)
{
  GPtrArray *list = fb_snapshots_new ();

  for (guint i = 0; i < snapshots->len; i++)
    {
      const FbSnapshot *from = g_ptr_array_index (snapshots, i);
      FbSnapshot copy = { g_strdup (from->name), g_strdup (from->desc), from->time_us, from->is_opening };

      g_ptr_array_add (list, g_memdup2 (&copy, sizeof copy));
    }
  return list;
}

gboolean
fb_snapshots_equal (const GPtrArray *a, const GPtrArray *b)
{
  gboolean is_same = a->len == b->len;

  for (guint i = 0; is_same && i < a->len; i++)
    {
      const FbSnapshot *one = g_ptr_array_index (a, i), *other = g_ptr_array_index (b, i);

      is_same = g_str_equal (one->name, other->name) && g_str_equal (one->desc, other->desc) &&
                one->time_us == other->time_us && one->is_opening == other->is_opening;
    }
  return is_same;
}
