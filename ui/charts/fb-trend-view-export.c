/* Exports what a trend view shows at the moment when the file is chosen. */
#include "ui/charts/fb-chart-page.h"
#include "ui/charts/fb-samples-file.h"
#include "ui/charts/fb-trend-view-private.h"
#include "ui/common/fb-chooser.h"
#include "widgets-lib/fb-format.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  FbTrendView *view;
  const char *suffix;
  char *name; /* of the file */
} Export;

static void
export_free (gpointer data)
{
  g_autofree Export *self = data;

  g_object_unref (self->view);
  g_free (self->name);
}

static void
on_written (GObject *source, GAsyncResult *result, gpointer user_data)
{
  Export *export = user_data;
  FbTrendView *self = export->view;
  gboolean is_csv = g_str_equal (export->suffix, "csv");
  g_autoptr (GError) error = NULL;
  g_autofree char *text =
      (is_csv ? fb_samples_file_write_finish : fb_chart_page_write_finish) (result, &error)
          ? g_strdup_printf (_ ("Exported “%s”"), export->name)
          : g_strdup_printf (_ ("“%s” was not written. %s"), export->name, error->message);

  if (self->session != NULL && !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    gtk_widget_activate_action (GTK_WIDGET (self), "win.toast", "s", text);
  if (self->session != NULL && is_csv)
    {
      g_clear_object (&self->exporting);
      gtk_widget_hide (GTK_WIDGET (self->stop_button));
      fb_trend_view_update_actions (self);
    }
  export_free (export);
}

static void
on_progress (double part, gpointer user_data)
{
  FbTrendView *self = ((Export *) user_data)->view;
  g_autofree char *label = g_strdup_printf (_ ("Stop Exporting (%.0f %%)"), part * 100);

  if (self->session == NULL || part == 0)
    return;
  gtk_button_set_label (self->stop_button, label);
  gtk_widget_show (GTK_WIDGET (self->stop_button));
}

static gint64
get_end_us (FbTrendView *self)
{
  return MIN (self->window.from_us + self->window.span_us, fb_trend_view_get_now (self));
}

static void
write_samples (FbTrendView *self, GFile *file, Export *export)
{
  const gint64 *cursors_us = self->shows_cursors && self->kind == FB_CHART_TREND ? self->cursors_us : NULL;

  g_clear_object (&self->exporting);
  self->exporting = g_cancellable_new ();
  fb_trend_view_update_actions (self);
  fb_samples_file_write (self->session, fb_pens_get_variables (self->pens), fb_pens_count (self->pens),
                         cursors_us != NULL ? MIN (cursors_us[0], cursors_us[1]) : self->window.from_us,
                         cursors_us != NULL ? MAX (cursors_us[0], cursors_us[1]) : get_end_us (self), file,
                         self->exporting, on_progress, on_written, export);
}

static void
draw (const FbTrendChart *chart, cairo_t *cr, PangoContext *context, gpointer self)
{
  fb_trend_view_draw (self, chart, cr, context);
}

static GStrv
describe_pens (FbTrendView *self)
{
  GStrv lines = g_new0 (char *, FB_MAX_PENS + 1);

  for (int i = 0; i < fb_pens_count (self->pens); i++)
    {
      GString *line = g_string_new (fb_pens_get (self->pens)[i]->name);
      FbVariableInfo info = { 0 };

      fb_model_describe (fb_session_get_model (self->session), fb_pens_get_variables (self->pens)[i], &info);
      if (info.unit != NULL)
        g_string_append_printf (line, " (%s)", info.unit);
      if (info.desc != NULL)
        g_string_append_printf (line, "  ·  %s", info.desc);
      lines[i] = g_strdelimit (g_string_free (line, FALSE), "\r\n", ' ');
    }
  return lines;
}

static void
write_page (FbTrendView *self, GFile *file, Export *export)
{
  const FbItem *trend = fb_model_get (fb_session_get_model (self->session), self->trend);
  gboolean is_bars = self->kind == FB_CHART_BARS;
  int decimals = fb_time_axis_get_decimals (fb_time_axis_get_step ((double) self->window.span_us / 100));
  g_autofree char *from = fb_format_clock (self->window.from_us, decimals),
                  *to = fb_format_clock (get_end_us (self), decimals);
  g_autofree char *subtitle = g_strdup_printf ("%s  ·  %s%s%s", fb_session_get_title (self->session),
                                               is_bars ? "" : from, is_bars ? "" : " – ", to);
  g_auto (GStrv) legend = is_bars ? NULL : describe_pens (self);
  FbChartPage page = {
    export->suffix,
    trend != NULL && trend->desc != NULL ? trend->desc : fb_trend_view_get_title (self),
    subtitle,
    (const char *const *) legend,
    pango_context_get_font_description (gtk_widget_get_pango_context (self->area)),
    fb_trend_view_describe (self, 0, 0),
    draw,
    self,
  };
  g_autoptr (GArray) markers = (GArray *) page.chart.markers;

  fb_chart_page_write (&page, file, on_written, export);
}

static void
on_chosen (GtkWindow *parent, GFile *file, gpointer user_data)
{
  const Export *asked = user_data;
  g_autofree char *name = g_file_get_basename (file);
  Export export = { asked->view, asked->suffix };

  if (asked->view->session == NULL)
    return;
  g_object_ref (export.view);
  export.name = g_filename_display_name (name);
  (g_str_equal (export.suffix, "csv") ? write_samples : write_page) (export.view, file,
                                                                     g_memdup2 (&export, sizeof export));
}

void
fb_trend_view_export (FbTrendView *self, const char *suffix)
{
  Export export = { g_object_ref (self), g_intern_string (suffix) };
  g_autofree char *name =
      g_strdelimit (g_strconcat (fb_trend_view_get_title (self), ".", suffix, NULL), "/", '-');
  g_autofree char *kind = g_ascii_strup (suffix, -1);

  fb_choose_file (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self))),
                  &(FbChoosing){ _ ("Export Chart"), name, kind, { export.suffix } }, on_chosen,
                  g_memdup2 (&export, sizeof export), export_free);
}
