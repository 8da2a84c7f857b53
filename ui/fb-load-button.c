#include "ui/fb-load-button.h"

#include "canvas/fb-access.h"
#include "engine/session/fb-ask-load.h"
#include "engine/session/fb-session-questions.h"
#include "ui/operate/fb-parts.h"

#include <glib/gi18n-lib.h>

#define N_ROWS 8
#define HIGH_SHARE 0.8

typedef struct
{
  GtkWidget *box, *name, *count, *bar, *share;
} Row;

typedef struct
{
  FbSession *session;
  FbInquiry *inquiry; /* while it is shown */
  GCancellable *cancellable;
  double share, mean_ms, longest_ms;
  guint n_threads;
  guint timer; /* while the list is open */

  GtkWidget *button, *label, *popover, *summary, *n_overruns, *overruns, *tables;
  Row rows[2][N_ROWS];
} Load;

static void
load_free (gpointer data)
{
  Load *self = data;

  g_cancellable_cancel (self->cancellable);
  g_object_unref (self->cancellable);
  g_clear_handle_id (&self->timer, g_source_remove);
  g_clear_pointer (&self->inquiry, fb_inquiry_free);
  g_object_unref (self->session);
  g_free (self);
}

static Load *
get_load (gpointer button)
{
  return g_object_get_data (button, "fb-load");
}

static char *
dup_summary (const Load *self, const FbStatus *status)
{
  if (!status->running)
    return g_strdup (_ ("Run the plant to measure its frames."));
  if (isinf (status->speed))
    return g_strdup (_ ("At the highest speed, frames take all the time that there is."));
  return g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "A frame takes %.3f ms, and at most %.3f ms, on %u thread.",
                   "A frame takes %.3f ms, and at most %.3f ms, on %u threads.", self->n_threads),
      self->mean_ms, self->longest_ms, self->n_threads);
}

static void
show (GtkWidget *button)
{
  const Load *self = get_load (button);
  const FbStatus *status = fb_session_get_status (self->session);
  gulong n_overruns = status->overruns;
  g_autofree char *load = g_strdup_printf (C_ ("processor", "Load %.0f %%"), 100 * self->share);
  g_autofree char *overruns =
      g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%lu overrun", "%lu overruns", n_overruns), n_overruns);
  g_autofree char *summary = dup_summary (self, status);

  gtk_widget_set_visible (button, fb_station_has_role (self->session, FB_INSTRUCTOR));
  fb_show_text (self->label, load);
  fb_show_remark (self->n_overruns, n_overruns > 0 ? overruns : NULL);
  fb_set_style (button, "high", self->share > HIGH_SHARE && isfinite (status->speed));
  fb_show_remark (self->summary, summary);
  gtk_widget_set_visible (self->overruns, n_overruns > 0);
}

static void
on_load (GVariant *answer, gpointer data)
{
  Load *self = data;

  g_variant_get (answer, FB_LOAD_TYPE, &self->share, &self->mean_ms, &self->longest_ms, &self->n_threads);
  show (self->button);
}

static void
show_row (const Row *row, const char *name, guint n_modules, double share)
{
  g_autofree char *count =
      g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u module", "%u modules", n_modules), n_modules);
  g_autofree char *percent = g_strdup_printf ("%.0f %%", 100 * share);

  fb_show_text (row->name, *name ? name : _ ("No Subsystem"));
  fb_show_text (row->count, count);
  fb_show_text (row->share, percent);
  gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (row->bar), share);
}

/* After an edit the answer is empty for a moment, and the last one stays. */
static void
on_costs (GObject *session, GAsyncResult *result, gpointer data)
{
  g_autoptr (GVariant) answer = fb_session_ask_finish (FB_SESSION (session), result, NULL);
  const Load *self = data;

  for (gsize table = 0; answer && table < G_N_ELEMENTS (self->rows); table++)
    {
      g_autoptr (GVariant) rows = g_variant_get_child_value (answer, table);
      gsize n_rows = g_variant_n_children (rows);

      for (gsize i = 0; n_rows > 0 && i < N_ROWS; i++)
        {
          const char *name;
          guint n_modules;
          double share;

          gtk_widget_show (self->tables);
          gtk_widget_set_visible (self->rows[table][i].box, i < n_rows);
          if (i >= n_rows)
            continue;
          g_variant_get_child (rows, i, "(&sud)", &name, &n_modules, &share);
          show_row (&self->rows[table][i], name, n_modules, share);
        }
    }
}

static gboolean
ask_costs (gpointer data)
{
  Load *self = data;

  fb_session_ask (self->session, FB_ASK_COSTS, NULL, self->cancellable, on_costs, self);
  return G_SOURCE_CONTINUE;
}

static void
on_list_toggled (GtkWidget *button)
{
  Load *self = get_load (button);

  g_clear_handle_id (&self->timer, g_source_remove);
  gtk_widget_set_has_tooltip (button, !gtk_widget_get_visible (self->popover));
  if (gtk_widget_get_visible (self->popover) && ask_costs (self))
    self->timer = g_timeout_add (1000, ask_costs, self);
}

static void
on_map_changed (GtkWidget *button)
{
  Load *self = get_load (button);

  g_clear_pointer (&self->inquiry, fb_inquiry_free);
  if (gtk_widget_get_mapped (button))
    self->inquiry = fb_inquiry_new (self->session, FB_ASK_LOAD, NULL, on_load, self);
}

static void
add_table (GtkWidget *tables, const char *title, Row *rows)
{
  GtkWidget *table = fb_add_box (tables, GTK_ORIENTATION_VERTICAL, 8, "costs");

  fb_add_label (table, title, "caption-heading dim-label");
  for (Row *row = rows; row < rows + N_ROWS; row++)
    {
      GtkWidget *words;

      row->box = fb_add_box (table, GTK_ORIENTATION_VERTICAL, 3, NULL);
      words = fb_add_box (row->box, GTK_ORIENTATION_HORIZONTAL, 6, NULL);
      row->name = fb_add_label (words, NULL, NULL);
      row->count = fb_add_label (words, NULL, "caption dim-label numeric");
      row->share = fb_add_label (words, NULL, "numeric");
      g_object_set (row->name, "name", "cost-name", "max-width-chars", 16, "valign", GTK_ALIGN_BASELINE,
                    NULL);
      g_object_set (row->count, "hexpand", TRUE, "valign", GTK_ALIGN_BASELINE, NULL);
      g_object_set (row->share, "ellipsize", PANGO_ELLIPSIZE_NONE, "valign", GTK_ALIGN_BASELINE, NULL);
      row->bar =
          g_object_new (GTK_TYPE_PROGRESS_BAR, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
      gtk_box_append (GTK_BOX (row->box), row->bar);
    }
}

static GtkWidget *
make_list (Load *self)
{
  GtkWidget *list = fb_add_box (NULL, GTK_ORIENTATION_VERTICAL, 8, "load-list");

  fb_add_label (list, _ ("Frame Load"), "heading");
  self->summary = fb_add_wrapping_label (list, "numeric");
  self->n_overruns = fb_add_label (list, NULL, "numeric");
  self->overruns = fb_add_wrapping_label (list, "caption dim-label");
  gtk_label_set_max_width_chars (GTK_LABEL (self->overruns), 70);
  fb_show_text (self->overruns,
                _ ("An overrun is a frame that ended after the next was due. None was skipped, so "
                   "the results are the same; a lower speed or a longer step avoids them."));
  self->tables = fb_add_box (list, GTK_ORIENTATION_HORIZONTAL, 24, NULL);
  add_table (self->tables, _ ("Costliest Subsystems"), self->rows[0]);
  add_table (self->tables, _ ("Costliest Algorithms"), self->rows[1]);
  gtk_widget_hide (self->tables);
  return list;
}

GtkWidget *
fb_load_button_new (FbSession *session)
{
  Load *self = g_new0 (Load, 1);

  self->session = g_object_ref (session);
  self->cancellable = g_cancellable_new ();
  self->label = g_object_new (GTK_TYPE_LABEL, "name", "load-text", "xalign", 0.0, "width-chars", 9, NULL);
  self->popover = g_object_new (GTK_TYPE_POPOVER, "child", make_list (self), NULL);
  self->button =
      g_object_new (GTK_TYPE_MENU_BUTTON, "name", "load", "has-frame", FALSE, "focus-on-click", FALSE,
                    "child", self->label, "popover", self->popover, "tooltip-text", _ ("Frame Load"), NULL);
  g_object_set_data_full (G_OBJECT (self->button), "fb-load", self, load_free);
  fb_name_control (self->button, _ ("Frame Load"));
  g_signal_connect_after (self->button, "map", G_CALLBACK (on_map_changed), NULL);
  g_signal_connect_after (self->button, "unmap", G_CALLBACK (on_map_changed), NULL);
  g_signal_connect_object (self->popover, "notify::visible", G_CALLBACK (on_list_toggled), self->button,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "status-changed", G_CALLBACK (show), self->button, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "rejoined", G_CALLBACK (show), self->button, G_CONNECT_SWAPPED);
  show (self->button);
  return self->button;
}
