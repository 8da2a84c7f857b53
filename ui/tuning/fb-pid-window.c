#include "ui/tuning/fb-pid-window.h"

#include "ui/common/fb-windows.h"
#include "ui/operate/fb-parts.h"
#include "ui/tuning/fb-tune-window.h"

#include <glib/gi18n-lib.h>

struct _FbPidWindow
{
  FbTuneView parent_instance;

  FbId id;
  GtkRange *speed;
  GtkDropDown *form;
  GtkWidget *limit;
};

G_DEFINE_FINAL_TYPE (FbPidWindow, fb_pid_window, FB_TYPE_TUNE_VIEW)

static const FbModel *
get_model (FbPidWindow *self)
{
  return fb_session_get_model (fb_search_window_get_parts (self)->session);
}

static GVariant *
make_request (FbSearchWindow *window, const char **kind, GError **error)
{
  FbPidWindow *self = FB_PID_WINDOW (window);
  const FbItem *item = fb_model_get (get_model (self), self->id);

  if (!item)
    {
      fb_refuse (error, _ ("The controller has been deleted."));
      return NULL;
    }
  *kind = FB_STUDY_TUNE_PID;
  return fb_tune_pid_request_encode (&(FbTunePidRequest){ item->name, gtk_range_get_value (self->speed),
                                                          gtk_drop_down_get_selected (self->form),
                                                          FB_TUNE_USUAL_SEED });
}

static void
show_limit (FbPidWindow *self)
{
  g_autofree char *text = g_strdup_printf (_ ("Peak sensitivity up to %.2f"),
                                           fb_tune_get_ms_limit (gtk_range_get_value (self->speed)));

  fb_show_text (self->limit, text);
}

static void
open_general (FbPidWindow *self)
{
  FbTuneWindow *general = fb_tune_window_get (gtk_window_get_transient_for (GTK_WINDOW (self)),
                                              fb_search_window_get_parts (self)->session);
  const FbItem *pid = fb_tune_find_pid (get_model (self), fb_model_get (get_model (self), self->id));

  if (pid)
    fb_tune_window_propose (general, pid, fb_tune_view_get_result (self));
  gtk_window_destroy (GTK_WINDOW (self));
  gtk_window_present (GTK_WINDOW (general));
}

static void
fb_pid_window_class_init (FbPidWindowClass *klass)
{
  FB_SEARCH_WINDOW_CLASS (klass)->make_request = make_request;
}

static void
fb_pid_window_init (FbPidWindow *self)
{
  const FbSearchParts *parts = fb_search_window_get_parts (self);
  GtkWidget *bar = fb_add_box (parts->top, GTK_ORIENTATION_HORIZONTAL, 8, "bar");
  GtkWidget *more = fb_add_button (NULL, "more", _ ("More Options…"), NULL, NULL);

  self->speed = GTK_RANGE (gtk_scale_new_with_range (GTK_ORIENTATION_HORIZONTAL, 0, 1, 0.05));
  g_object_set (self->speed, "name", "speed", "hexpand", TRUE, "has-origin", FALSE, "round-digits", 2, NULL);
  gtk_range_set_increments (self->speed, 0.05, 0.25);
  gtk_range_set_value (self->speed, FB_TUNE_USUAL_SPEED);
  fb_name_control (self->speed, _ ("From robust to fast"));
  fb_add_label (bar, _ ("Robust"), "heading");
  gtk_box_append (GTK_BOX (bar), GTK_WIDGET (self->speed));
  fb_add_label (bar, _ ("Fast"), "heading");
  self->limit = fb_add_label (bar, NULL, "dim-label numeric limit");
  show_limit (self);

  self->form = GTK_DROP_DOWN (
      gtk_drop_down_new_from_strings ((const char *[]){ _ ("As Now"), _ ("PI"), _ ("PID"), NULL }));
  g_object_set (self->form, "name", "form", "valign", GTK_ALIGN_CENTER, "width-request", 110, NULL);
  fb_name_control (self->form, _ ("Terms of the controller"));
  fb_add_label (bar, _ ("Terms"), NULL);
  gtk_box_append (GTK_BOX (bar), GTK_WIDGET (self->form));
  adw_header_bar_pack_start (parts->header, more);

  g_signal_connect_swapped (self->speed, "value-changed", G_CALLBACK (show_limit), self);
  g_signal_connect_swapped (self->speed, "value-changed", G_CALLBACK (fb_search_window_start_soon), self);
  g_signal_connect_swapped (self->form, "notify::selected", G_CALLBACK (fb_search_window_start), self);
  g_signal_connect_swapped (more, "clicked", G_CALLBACK (open_general), self);
  gtk_window_set_focus (GTK_WINDOW (self), GTK_WIDGET (self->speed));
}

void
fb_pid_window_present (GtkWindow *parent, FbSession *session, const FbItem *item)
{
  g_autofree char *title = g_strdup_printf (_ ("Tune %s"), item->name);
  FbPidWindow *self;

  fb_close_transients (parent, FB_TYPE_PID_WINDOW);
  self = fb_search_window_new (FB_TYPE_PID_WINDOW, parent, session, title, _ ("_Tune Again"));
  self->id = item->id;
  adw_window_title_set_subtitle (fb_search_window_get_parts (self)->title, item->desc ? item->desc : "");
  gtk_window_present (GTK_WINDOW (self));
  fb_search_window_start (self);
}
