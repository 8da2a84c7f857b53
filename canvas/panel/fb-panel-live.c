/* Keeps a panel's instruments fed. Nothing runs while no value changes and no alarm waits. */
#include "canvas/fb-pens.h"
#include "canvas/panel/fb-panel-view-private.h"
#include "widgets-lib/instruments/fb-live.h"

/* ---- The past ---- */

/* The pens of one part. They outlive an edit, which may put an instrument of another type in its place. */
typedef struct
{
  FbPanelView *view;
  gint64 key;
  FbInstrument *instrument;
  guint stamp;
  FbPens *signals, *trend;
  int n_signals;
  int trend_index; /* or -1 */
  int indices[FB_MAX_PENS];
  FbRef variables[FB_MAX_PENS];
} Recording;

static void
recording_free (gpointer data)
{
  Recording *self = data;

  g_clear_pointer (&self->signals, fb_pens_free);
  g_clear_pointer (&self->trend, fb_pens_free);
  g_free (self);
}

static void
lend_pens (Recording *self)
{
  const FbInstrumentType *type = fb_instrument_get_descriptor (self->instrument);

  for (int i = 0; i < type->n_properties; i++)
    if (type->properties[i].past || type->properties[i].kind == FB_TAKES_TREND)
      fb_instrument_set_pens (self->instrument, i, NULL, 0);
  for (int i = 0; i < MIN (self->n_signals, fb_pens_count (self->signals)); i++)
    fb_instrument_set_pens (self->instrument, self->indices[i], fb_pens_get (self->signals) + i, 1);
  if (self->trend && self->trend_index >= 0)
    fb_instrument_set_pens (self->instrument, self->trend_index, fb_pens_get (self->trend),
                            fb_pens_count (self->trend));
}

/* While the plant runs, the clock has the instrument drawn again; else only new pens do. */
static void
on_pens_changed (gboolean renewed, gpointer data)
{
  Recording *self = data;

  if (self->stamp != fb_panel_scene_get_stamp (self->view->scene))
    return; /* the instrument may be gone, and is given its pens again if not */
  if (renewed || !fb_session_get_status (fb_surface_get_session (FB_SURFACE (self->view)))->running)
    lend_pens (self);
  gtk_widget_queue_draw (GTK_WIDGET (self->view));
}

/* With nothing noted of what it records. */
static Recording *
begin_recording (FbPanelView *self, FbPartKey part)
{
  gint64 key = (gint64) part.id << 16 | part.index;
  Recording *recording = g_hash_table_lookup (self->recordings, &key);

  if (!recording)
    {
      recording = g_new0 (Recording, 1);
      *recording = (Recording){ self, key };
      recording->signals =
          fb_pens_new (fb_surface_get_session (FB_SURFACE (self)), on_pens_changed, recording);
      g_hash_table_insert (self->recordings, &recording->key, recording);
    }
  recording->instrument = fb_panel_view_get_part (self, part);
  recording->n_signals = 0;
  recording->trend_index = -1;
  recording->stamp = self->watched_stamp;
  return recording;
}

static void
note_past (FbPanelView *self, Recording *recording, int index)
{
  const FbInstrument *instrument = recording->instrument;
  const FbModel *model = fb_panel_scene_get_model (self->scene);
  const char *name = fb_instrument_get_binding (instrument, index);

  if (fb_instrument_get_descriptor (instrument)->properties[index].past)
    {
      if (recording->n_signals < FB_MAX_PENS && name &&
          fb_panel_check_binding (model, FB_TAKES_SIGNAL, name, NULL) &&
          fb_model_resolve (model, name, &recording->variables[recording->n_signals], NULL))
        recording->indices[recording->n_signals++] = index;
      return;
    }

  if (!name || fb_instrument_get_state (instrument, index) == FB_LIVE_BROKEN)
    return;
  recording->trend_index = index;
  if (!recording->trend)
    recording->trend = fb_pens_new (fb_surface_get_session (FB_SURFACE (self)), on_pens_changed, recording);
  fb_pens_set_trend (recording->trend, fb_model_find (model, name)->id);
}

static gboolean
renew_or_drop (gpointer key, gpointer data, gpointer self)
{
  Recording *recording = data;

  if (recording->stamp != FB_PANEL_VIEW (self)->watched_stamp)
    return TRUE;
  if (recording->trend_index < 0)
    g_clear_pointer (&recording->trend, fb_pens_free);
  fb_pens_set_variables (recording->signals, recording->variables, recording->n_signals);
  lend_pens (recording);
  return FALSE;
}

static void
renew_recordings (FbPanelView *self)
{
  const GPtrArray *pieces = fb_panel_scene_get_pieces (self->scene);

  for (guint p = 0; p < pieces->len; p++)
    {
      const FbPiece *piece = pieces->pdata[p];

      for (FbPartKey key = { piece->id }; key.index < piece->parts->len; key.index++)
        {
          const FbInstrumentType *type = fb_instrument_get_descriptor (piece->parts->pdata[key.index]);
          Recording *recording = NULL;

          for (int i = 0; i < type->n_properties; i++)
            if (type->properties[i].past || type->properties[i].kind == FB_TAKES_TREND)
              {
                recording = recording ? recording : begin_recording (self, key);
                note_past (self, recording, i);
              }
        }
    }
  g_hash_table_foreach_remove (self->recordings, renew_or_drop, self);
}

static void
fit_pens (gpointer key, gpointer data, gpointer self)
{
  const Recording *recording = data;
  const FbInstrument *instrument = recording->instrument;
  FbRect bounds = fb_part_get_bounds (instrument);
  int n_columns =
      (int) CLAMP (MAX (bounds.width, bounds.height) * FB_PANEL_VIEW (self)->pictured.scale, 16, 4000);
  gint64 span_us = FB_TREND_SPAN_US;
  int span;

  if (fb_instrument_type_find_property (fb_instrument_get_descriptor (instrument), "span", &span))
    span_us = llround (fb_instrument_get_number (instrument, span) * G_USEC_PER_SEC);
  fb_pens_follow (recording->signals, span_us, n_columns);
  if (recording->trend)
    fb_pens_follow (recording->trend, span_us, n_columns);
}

void
fb_panel_view_fit_pens (FbPanelView *self)
{
  g_hash_table_foreach (self->recordings, fit_pens, self);
}

/* ---- The present ---- */

static gboolean
blink (gpointer data)
{
  FbPanelView *self = data;

  self->blinker = 0;
  fb_panel_view_update_blinker (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
  return G_SOURCE_REMOVE;
}

void
fb_panel_view_update_blinker (FbPanelView *self)
{
  gint64 now_us = g_get_monotonic_time ();

  if (!self->blinks || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    {
      g_clear_handle_id (&self->blinker, g_source_remove);
      self->look.blink = FALSE;
    }
  else if (!self->blinker)
    {
      self->look.blink = fb_blink_is_dark (now_us);
      self->blinker = g_timeout_add (fb_blink_get_wait_ms (now_us), blink, self);
    }
}

static FbReading
read_variable (gpointer session, FbRef variable)
{
  return fb_session_read (session, variable);
}

static void
feed (gpointer data)
{
  FbPanelView *self = data;

  self->blinks = fb_panel_scene_feed (self->scene, read_variable, fb_surface_get_session (FB_SURFACE (self)));
  fb_panel_view_update_blinker (self);
  fb_panel_view_show_controls (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
fb_panel_view_follow (FbPanelView *self)
{
  g_autoptr (GArray) variables = NULL;
  const GArray *feeds;

  if (self->watched_stamp == fb_panel_scene_get_stamp (self->scene))
    return;

  self->watched_stamp = fb_panel_scene_get_stamp (self->scene);
  feeds = fb_panel_scene_get_feeds (self->scene);
  variables = g_array_sized_new (FALSE, FALSE, sizeof (FbRef), feeds->len);
  for (guint i = 0; i < feeds->len; i++)
    g_array_append_val (variables, g_array_index (feeds, FbFeed, i).variable);
  fb_watch_set_variables (self->watch, (FbRef *) variables->data, variables->len);

  renew_recordings (self);
  fb_panel_view_renew_controls (self);
  feed (self);
}

static void
on_status_changed (FbPanelView *self, FbSession *session)
{
  if (fb_session_get_outage (session))
    fb_panel_view_let_go (self);
  if (self->recordings && g_hash_table_size (self->recordings) > 0)
    gtk_widget_queue_draw (GTK_WIDGET (self));
}

/* The surface disconnects the handler along with its own. */
void
fb_panel_view_start_watching (FbPanelView *self, FbSession *session)
{
  self->watch = fb_session_watch (session, feed, NULL, self);
  self->truths = self->reveals ? fb_truths_new (session, GTK_WIDGET (self), gtk_widget_queue_draw) : NULL;
  self->recordings = g_hash_table_new_full (g_int64_hash, g_int64_equal, NULL, recording_free);
  g_signal_connect_swapped (session, "status-changed", G_CALLBACK (on_status_changed), self);
  fb_panel_view_follow (self);
}

void
fb_panel_view_stop_watching (FbPanelView *self)
{
  g_clear_pointer (&self->watch, fb_watch_free);
  g_clear_pointer (&self->truths, fb_truths_free);
  g_clear_pointer (&self->recordings, g_hash_table_unref);
  self->watched_stamp = 0;
  self->blinks = FALSE;
  fb_panel_view_update_blinker (self);
}
