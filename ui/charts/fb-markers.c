#include "ui/charts/fb-markers.h"

/* An edit of a trend, a panel or a note changes no curve. */
static gboolean
is_marked (const FbModel *model, const FbEvent *event)
{
  const FbItem *item = event->kind == FB_EVENT_EDIT ? fb_model_get (model, event->item) : NULL;

  if (item != NULL)
    return item->kind == FB_ITEM_VARIABLE || item->kind == FB_ITEM_MODULE || item->kind == FB_ITEM_ALARM;
  return event->kind != FB_EVENT_RUN;
}

GArray *
fb_markers_list (const FbModel *model, const GPtrArray *events, gint64 now_us)
{
  GArray *markers = g_array_new (FALSE, FALSE, sizeof (FbMarker));
  gint64 earliest_us = now_us, end_us = now_us;

  for (guint i = events->len; i-- > 0;)
    {
      const FbEvent *event = events->pdata[i];
      FbMarker marker = { event->time_us,
                          event->kind == FB_EVENT_EDIT    ? FB_MARKER_EDIT
                          : event->kind == FB_EVENT_WRITE ? FB_MARKER_OPERATION
                                                          : FB_MARKER_ALARM,
                          event->text };

      /* A command has the time at which it was given, so this one put the clock back. */
      if (event->kind == FB_EVENT_RUN && event->time_us > earliest_us)
        end_us = earliest_us;
      earliest_us = MIN (earliest_us, event->time_us);
      if (event->time_us <= end_us && is_marked (model, event))
        g_array_append_val (markers, marker);
    }

  for (FbMarker *first = (gpointer) markers->data, *last = first + markers->len; last - first > 1;)
    {
      FbMarker marker = *first;

      *first++ = *--last;
      *last = marker;
    }
  return markers;
}
