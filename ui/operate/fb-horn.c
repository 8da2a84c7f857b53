#include "ui/operate/fb-horn.h"

#include "ui/operate/fb-alarm-rows.h"

#include <gdk/gdk.h>

#define RING_MS_PER_PRIORITY 700

struct _FbHorn
{
  GObject parent_instance;

  FbSession *session;   /* which owns it */
  GHashTable *silenced; /* from an alarm's ID to when it came */
  guint n_calling;
  int priority; /* of the most urgent that calls */
  gboolean muted;
  int n_listeners;
  guint timer, interval_ms;
};

G_DEFINE_FINAL_TYPE (FbHorn, fb_horn, G_TYPE_OBJECT)

static gboolean
is_heard (FbHorn *self)
{
  return self->n_calling > 0 && !self->muted && self->n_listeners > 0;
}

static gboolean
ring (gpointer unused)
{
  gdk_display_beep (gdk_display_get_default ());
  return G_SOURCE_CONTINUE;
}

static void
keep_ringing (FbHorn *self)
{
  guint interval_ms = is_heard (self) && fb_session_get_status (self->session)->running
                          ? RING_MS_PER_PRIORITY * self->priority
                          : 0;

  if (interval_ms == self->interval_ms)
    return;
  g_clear_handle_id (&self->timer, g_source_remove);
  self->interval_ms = interval_ms;
  if (interval_ms > 0)
    self->timer = g_timeout_add (interval_ms, ring, NULL);
}

static void
listen (FbHorn *self, gboolean silence)
{
  g_autoptr (GArray) rows = fb_list_alarm_rows (self->session);
  g_autoptr (GHashTable) before = g_steal_pointer (&self->silenced);
  guint n_before = self->n_calling;

  self->silenced = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  self->n_calling = 0;
  for (guint i = 0; i < rows->len; i++)
    {
      const FbAlarmRow *row = &g_array_index (rows, FbAlarmRow, i);
      gpointer id = GUINT_TO_POINTER (row->status.id);
      const gint64 *since_us = before ? g_hash_table_lookup (before, id) : NULL;

      if (!fb_alarm_row_is_new (row))
        break;
      if (silence || (since_us && *since_us == row->status.since_us))
        g_hash_table_insert (self->silenced, id, g_memdup2 (&row->status.since_us, sizeof (gint64)));
      else if (self->n_calling++ == 0)
        self->priority = row->priority;
    }

  if (is_heard (self) && self->n_calling > n_before && self->timer == 0)
    ring (NULL);
  keep_ringing (self);
  if ((n_before > 0) != (self->n_calling > 0))
    g_signal_emit_by_name (self, "changed");
}

static void
on_alarms_changed (FbHorn *self)
{
  listen (self, FALSE);
}

FbHorn *
fb_horn_get (FbSession *session)
{
  FbHorn *self = g_object_get_data (G_OBJECT (session), "fb-horn");

  if (self)
    return self;
  self = g_object_new (FB_TYPE_HORN, NULL);
  self->session = session;
  g_object_set_data_full (G_OBJECT (session), "fb-horn", self, g_object_unref);
  g_signal_connect_swapped (session, "alarms-changed", G_CALLBACK (on_alarms_changed), self);
  g_signal_connect_swapped (session, "status-changed", G_CALLBACK (keep_ringing), self);
  on_alarms_changed (self);
  return self;
}

gboolean
fb_horn_is_sounding (FbHorn *self)
{
  return self->n_calling > 0;
}

void
fb_horn_silence (FbHorn *self)
{
  listen (self, TRUE);
}

gboolean
fb_horn_is_muted (FbHorn *self)
{
  return self->muted;
}

void
fb_horn_set_muted (FbHorn *self, gboolean muted)
{
  self->muted = muted;
  keep_ringing (self);
  g_signal_emit_by_name (self, "changed");
}

void
fb_horn_add_listener (FbHorn *self)
{
  self->n_listeners++;
  keep_ringing (self);
}

void
fb_horn_remove_listener (FbHorn *self)
{
  self->n_listeners--;
  keep_ringing (self);
}

static void
fb_horn_finalize (GObject *object)
{
  FbHorn *self = FB_HORN (object);

  g_clear_handle_id (&self->timer, g_source_remove);
  g_hash_table_unref (self->silenced);
  G_OBJECT_CLASS (fb_horn_parent_class)->finalize (object);
}

static void
fb_horn_class_init (FbHornClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fb_horn_finalize;
  g_signal_new ("changed", FB_TYPE_HORN, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
fb_horn_init (FbHorn *self)
{
}
