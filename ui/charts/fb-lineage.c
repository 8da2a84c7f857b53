#include "ui/charts/fb-lineage.h"

#include "engine/session/fb-ask-timeline.h"
#include "engine/session/fb-session-questions.h"
#include "ui/timeline/fb-branches.h"
#include "widgets-lib/fb-trend-chart.h"

#define SLACK_EVENTS 500

struct FbLineage
{
  FbSession *session;
  FbWatchFunc changed;
  gpointer user_data;

  guint branch;
  GCancellable *asking;
  GArray *branches;
  GPtrArray *events; /* in order of time */
};

static gint64
get_time_us (const FbLineage *self, guint index)
{
  return ((const FbEvent *) g_ptr_array_index (self->events, index))->time_us;
}

static void
on_event (FbLineage *self, const FbEvent *event)
{
  guint place = self->events->len;

  if (event->kind == FB_EVENT_RUN || event->kind > FB_EVENT_ALARM)
    return;
  while (place > 0 && get_time_us (self, place - 1) > event->time_us)
    place--;
  g_ptr_array_insert (self->events, (gint) place, fb_event_copy (event));
  if (self->events->len > FB_SESSION_EVENTS + SLACK_EVENTS)
    g_ptr_array_remove_range (self->events, 0, SLACK_EVENTS);
}

static void
on_answer (GObject *session, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GVariant) answer = fb_session_ask_finish (FB_SESSION (session), result, &error), branches = NULL;
  g_autoptr (GVariantIter) events = NULL;
  FbLineage *self = user_data;
  const char *text;
  gint64 time_us;
  guint kind, item;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  g_clear_object (&self->asking);
  if (answer == NULL)
    return;

  g_variant_get (answer, "(@a" FB_BRANCH_TYPE "a" FB_LINEAGE_EVENT_TYPE ")", &branches, &events);
  g_array_unref (self->branches);
  self->branches = fb_branches_new (branches);
  g_ptr_array_set_size (self->events, 0);
  while (g_variant_iter_next (events, "(uxu&s)", &kind, &time_us, &item, &text))
    g_ptr_array_add (self->events, fb_event_new (kind, time_us, item, "", text));
  self->changed (self->user_data);
}

static void
stop_asking (FbLineage *self)
{
  g_cancellable_cancel (self->asking);
  g_clear_object (&self->asking);
}

static void
ask (FbLineage *self)
{
  stop_asking (self);
  self->branch = fb_session_get_status (self->session)->branch;
  self->asking = g_cancellable_new ();
  fb_session_ask (self->session, FB_ASK_LINEAGE, NULL, self->asking, on_answer, self);
}

static void
on_status_changed (FbLineage *self)
{
  if (fb_session_get_status (self->session)->branch != self->branch)
    ask (self);
}

FbLineage *
fb_lineage_new (FbSession *session, FbWatchFunc changed, gpointer user_data)
{
  FbLineage *self = g_new (FbLineage, 1);

  *self = (FbLineage){ g_object_ref (session), changed, user_data, .branches = fb_branches_new (NULL),
                       .events = g_ptr_array_new_with_free_func ((GDestroyNotify) fb_event_free) };
  g_signal_connect_swapped (session, "status-changed", G_CALLBACK (on_status_changed), self);
  g_signal_connect_swapped (session, "event-logged", G_CALLBACK (on_event), self);
  g_signal_connect_swapped (session, "rejoined", G_CALLBACK (ask), self);
  on_status_changed (self);
  return self;
}

void
fb_lineage_free (FbLineage *self)
{
  g_signal_handlers_disconnect_by_data (self->session, self);
  stop_asking (self);
  g_array_unref (self->branches);
  g_ptr_array_unref (self->events);
  g_object_unref (self->session);
  g_free (self);
}

gboolean
fb_lineage_is_loading (const FbLineage *self)
{
  return self->asking != NULL;
}

const GArray *
fb_lineage_get_branches (const FbLineage *self)
{
  return self->branches;
}

/* An edit of a trend, a panel or a note changes no curve. */
static gboolean
is_marked (const FbModel *model, const FbEvent *event)
{
  const FbItem *item = event->kind == FB_EVENT_EDIT ? fb_model_get (model, event->item) : NULL;

  return item == NULL || item->kind == FB_ITEM_VARIABLE || item->kind == FB_ITEM_MODULE ||
         item->kind == FB_ITEM_ALARM;
}

GArray *
fb_lineage_list_markers (const FbLineage *self, guint kinds)
{
  GArray *markers = g_array_new (FALSE, FALSE, sizeof (FbMarker));

  for (guint i = 0; i < self->events->len; i++)
    {
      const FbEvent *event = g_ptr_array_index (self->events, i);
      FbMarker marker = { event->time_us,
                          event->kind == FB_EVENT_EDIT    ? FB_MARKER_EDIT
                          : event->kind == FB_EVENT_WRITE ? FB_MARKER_OPERATION
                                                          : FB_MARKER_ALARM,
                          event->text };

      if ((kinds & 1U << event->kind) && is_marked (fb_session_get_model (self->session), event))
        g_array_append_val (markers, marker);
    }
  return markers;
}
