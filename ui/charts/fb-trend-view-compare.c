/* A second branch on a trend view: its pens, and its values at the plant's time. */
#include "engine/session/fb-session-history.h"
#include "ui/charts/fb-trend-view-private.h"
#include "ui/operate/fb-audience.h"
#include "ui/timeline/fb-branches.h"

#include <glib/gi18n-lib.h>

static void
stop_reading (FbTrendView *self)
{
  g_cancellable_cancel (self->compared.asking);
  g_clear_object (&self->compared.asking);
  self->compared.read_us = -1;
}

static void
on_values (GObject *session, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (FbPast) past = fb_session_read_past_finish (FB_SESSION (session), result, &error);
  FbTrendView *self = user_data;
  FbReading readings[FB_MAX_PENS];

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  g_clear_object (&self->compared.asking);
  for (int i = 0; i < fb_pens_count (self->pens); i++)
    readings[i] = past != NULL && self->compared.read_us <= past->end_us
                      ? past->traces[i].start.reading
                      : (FbReading){ 0, FB_QUALITY_UNKNOWN };
  fb_legend_show_compared (self->legend, self->compared.name, readings);
  fb_trend_view_read_compared (self);
}

/* The pens are only as fine as the picture, so the history is asked. The plant shows the frame before its
 * time. */
void
fb_trend_view_read_compared (FbTrendView *self)
{
  gint64 now_us = fb_trend_view_get_now (self);
  FbPastQuery query = { FB_PAST_SAMPLES, MAX (now_us - 1, 0), MAX (now_us, 1), 1, self->compared.branch };

  if (self->compared.branch == 0 || self->compared.asking != NULL || self->compared.read_us == now_us ||
      fb_pens_count (self->pens) == 0 || !gtk_widget_get_mapped (self->area))
    return;
  self->compared.read_us = now_us;
  self->compared.asking = g_cancellable_new ();
  fb_session_read_past (self->session, fb_pens_get_variables (self->pens), fb_pens_count (self->pens), &query,
                        self->compared.asking, on_values, self);
}

static void
on_pens_changed (gboolean renewed, gpointer user_data)
{
  fb_trend_view_draw_soon (user_data);
}

void
fb_trend_view_compare (FbTrendView *self, guint branch)
{
  stop_reading (self);
  g_clear_pointer (&self->compared.name, g_free);
  self->compared.branch = branch;
  if (branch == 0)
    {
      g_clear_pointer (&self->compared.pens, fb_pens_free);
      fb_legend_show_compared (self->legend, NULL, NULL);
      return;
    }

  if (self->compared.pens == NULL)
    self->compared.pens = fb_pens_new (self->session, on_pens_changed, self);
  self->compared.name = g_strdup_printf (_ ("Branch %u"), branch);
  fb_pens_set_branch (self->compared.pens, branch);
  fb_pens_set_variables (self->compared.pens, fb_pens_get_variables (self->pens), fb_pens_count (self->pens));
  fb_trend_view_read_compared (self);
}

/* Going to the branch that is compared makes the two change places. */
void
fb_trend_view_follow_branch (FbTrendView *self)
{
  guint before = self->branch, compared = self->compared.branch;

  self->branch = fb_session_get_status (self->session)->branch;
  if (compared == self->branch)
    compared = before;
  if (fb_branches_find (fb_lineage_get_branches (self->lineage), compared) == NULL)
    compared = 0;
  fb_trend_view_compare (self, compared);
  fb_trend_view_update (self);
}

gboolean
fb_trend_view_can_compare (FbTrendView *self)
{
  return self->kind == FB_CHART_TREND && (self->flags & FB_TREND_VIEW_LEGEND) &&
         fb_get_audience (GTK_WIDGET (self)) == FB_FOR_INSTRUCTOR &&
         fb_lineage_get_branches (self->lineage)->len > 1;
}

void
fb_trend_view_fill_comparisons (FbTrendView *self, GMenu *menu)
{
  g_menu_append (menu, _ ("_No Other Branch"), "chart.compare(uint32 0)");
  fb_branches_fill_menu (fb_lineage_get_branches (self->lineage), menu, "chart.compare", 0, self->branch);
}
