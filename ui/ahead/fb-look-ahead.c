#include "ui/ahead/fb-look-ahead.h"

#include "ui/ahead/fb-coming-alarms.h"
#include "ui/ahead/fb-lookout.h"
#include "ui/ahead/fb-trial-dialog.h"
#include "ui/operate/fb-parts.h"

#include <glib/gi18n-lib.h>

static const int horizons_min[] = { 1, 2, 5, 10, 30, 60 };
#define FIRST_HORIZON 2

#define FB_TYPE_LOOK_AHEAD (fb_look_ahead_get_type ())
G_DECLARE_FINAL_TYPE (FbLookAhead, fb_look_ahead, FB, LOOK_AHEAD, GtkBox)

struct _FbLookAhead
{
  GtkBox parent_instance;

  GtkDropDown *horizon;
  GtkCheckButton *armed;
  GtkWidget *try_button, *drop_button, *apply_button;
  FbComingAlarms *untouched, *tried;

  FbTrendView *view;
  FbSession *session;
  FbLookout *lookout; /* while it is mapped */
  GStrv tags;         /* that the lookout has */
  GArray *variables;  /* of FbRef, one for each of those */
  GString *trial, *trial_words;
};

G_DEFINE_FINAL_TYPE (FbLookAhead, fb_look_ahead, GTK_TYPE_BOX)

/* ---- The forecasts ---- */

static void
draw_forecast (FbLookAhead *self, const FbForecast *forecast, gboolean is_faint)
{
  for (guint v = 0; v < MIN (self->variables->len, forecast->samples->len); v++)
    {
      const GArray *samples = g_ptr_array_index (forecast->samples, v);

      for (guint i = 0; i < samples->len; i++)
        fb_trend_view_add_forecast_sample (self->view, g_array_index (self->variables, FbRef, v),
                                           g_array_index (samples, FbTimedValue, i).time_us,
                                           g_array_index (samples, FbTimedValue, i).value, is_faint);
    }
  for (guint i = 0; i < forecast->alarms->len; i++)
    {
      const FbComingAlarm *alarm = &g_array_index (forecast->alarms, FbComingAlarm, i);
      g_autofree char *text = g_strdup_printf ("%s %s", alarm->name, alarm->message);

      fb_trend_view_add_forecast_alarm (self->view, alarm->time_us, text, is_faint);
    }
}

static void
say (FbLookAhead *self, const char *text)
{
  fb_coming_alarms_say (self->untouched, self->trial->len == 0 ? text : NULL);
  fb_coming_alarms_say (self->tried, text);
}

static void
on_foreseen (const FbAheadResult *result, const GError *error, gpointer data)
{
  FbLookAhead *self = data;

  if (error || result->to_us <= fb_session_get_status (self->session)->time_us)
    {
      fb_trend_view_end_forecast (self->view);
      say (self, error ? error->message : _ ("The plant has outrun its copy. Lower the speed."));
      return;
    }
  fb_trend_view_begin_forecast (self->view, result->to_us);
  draw_forecast (self, result->untouched, result->tried != NULL);
  fb_coming_alarms_show (self->untouched, result->untouched, result->from_us);
  if (!result->tried)
    return;
  draw_forecast (self, result->tried, FALSE);
  fb_coming_alarms_show (self->tried, result->tried, result->from_us);
}

/* Returns: (transfer full): the tags of the pens, whose variables it keeps. */
static GStrv
take_pens (FbLookAhead *self)
{
  g_autoptr (GStrvBuilder) tags = g_strv_builder_new ();
  int n_pens;
  const FbRef *pens = fb_trend_view_get_variables (self->view, &n_pens);

  g_array_set_size (self->variables, 0);
  for (int i = 0; i < n_pens; i++)
    {
      g_autofree char *tag = fb_model_dup_tag (fb_session_get_model (self->session), pens[i]);

      if (!tag)
        continue;
      g_strv_builder_add (tags, tag);
      g_array_append_val (self->variables, pens[i]);
    }
  return g_strv_builder_end (tags);
}

static void
begin_again (FbLookAhead *self)
{
  FbAheadRequest request;

  g_clear_pointer (&self->lookout, fb_lookout_free);
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  g_strfreev (self->tags);
  self->tags = take_pens (self);
  request = (FbAheadRequest){ horizons_min[gtk_drop_down_get_selected (self->horizon)] * G_TIME_SPAN_MINUTE,
                              (const char *const *) self->tags, self->trial->str,
                              !gtk_check_button_get_active (self->armed) };
  say (self, _ ("Looking ahead…"));
  self->lookout = fb_lookout_new (self->session, &request, on_foreseen, self);
}

/* A pen may have been renamed. */
static void
on_model_changed (FbLookAhead *self)
{
  g_auto (GStrv) tags = self->lookout ? take_pens (self) : NULL;

  if (tags && !g_strv_equal ((const char *const *) tags, (const char *const *) self->tags))
    begin_again (self);
}

/* ---- The trial ---- */

static void
show_trial (FbLookAhead *self)
{
  gboolean has_trial = self->trial->len > 0;

  gtk_button_set_label (GTK_BUTTON (self->try_button), has_trial ? _ ("Try More…") : _ ("Try…"));
  gtk_widget_set_visible (self->drop_button, has_trial);
  gtk_widget_set_visible (self->apply_button, has_trial);
  gtk_widget_set_visible (GTK_WIDGET (self->tried), has_trial);
  fb_coming_alarms_set_title (self->untouched, _ ("Left alone"), has_trial);
  fb_coming_alarms_set_title (self->tried, self->trial_words->str, FALSE);
  begin_again (self);
}

static void
add_to_trial (GtkWidget *widget, const char *commands, const char *words)
{
  FbLookAhead *self = FB_LOOK_AHEAD (widget);

  g_string_append (self->trial, commands);
  g_string_append_printf (self->trial_words, "%s%s", self->trial_words->len > 0 ? "; " : "", words);
  show_trial (self);
}

static void
on_try_clicked (FbLookAhead *self)
{
  fb_trial_dialog_present (GTK_WIDGET (self), self->session, self->trial->str, add_to_trial);
}

static void
drop_trial (FbLookAhead *self)
{
  g_string_truncate (self->trial, 0);
  g_string_truncate (self->trial_words, 0);
  gtk_widget_grab_focus (self->try_button);
  show_trial (self);
}

static void
on_applied (GObject *session, GAsyncResult *result, gpointer data)
{
  g_autoptr (FbLookAhead) self = data;
  g_autoptr (GError) error = NULL;
  gboolean is_applied = fb_session_submit_finish (FB_SESSION (session), result, NULL, &error);

  if (!gtk_widget_get_root (GTK_WIDGET (self)))
    return;
  gtk_widget_set_sensitive (GTK_WIDGET (self), TRUE);
  if (is_applied)
    drop_trial (self);
  else
    gtk_widget_activate_action (GTK_WIDGET (self), "win.toast", "s", error->message);
}

static void
on_apply_clicked (FbLookAhead *self)
{
  gtk_widget_set_sensitive (GTK_WIDGET (self), FALSE);
  fb_session_submit (self->session, self->trial->str, FB_SUBMIT_NONE, on_applied, g_object_ref (self));
}

/* ---- The widget ---- */

static void
fb_look_ahead_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (fb_look_ahead_parent_class)->map (widget);
  begin_again (FB_LOOK_AHEAD (widget));
}

static void
fb_look_ahead_unmap (GtkWidget *widget)
{
  FbLookAhead *self = FB_LOOK_AHEAD (widget);

  GTK_WIDGET_CLASS (fb_look_ahead_parent_class)->unmap (widget);
  g_clear_pointer (&self->lookout, fb_lookout_free);
  fb_trend_view_end_forecast (self->view);
}

static void
fb_look_ahead_finalize (GObject *object)
{
  FbLookAhead *self = FB_LOOK_AHEAD (object);

  g_object_unref (self->session);
  g_strfreev (self->tags);
  g_array_unref (self->variables);
  g_string_free (self->trial, TRUE);
  g_string_free (self->trial_words, TRUE);
  G_OBJECT_CLASS (fb_look_ahead_parent_class)->finalize (object);
}

static void
fb_look_ahead_class_init (FbLookAheadClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = fb_look_ahead_finalize;
  widget_class->map = fb_look_ahead_map;
  widget_class->unmap = fb_look_ahead_unmap;
  gtk_widget_class_set_css_name (widget_class, "lookahead");
}

static void
add_choices (FbLookAhead *self, GtkWidget *line)
{
  GtkStringList *labels = gtk_string_list_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (horizons_min); i++)
    gtk_string_list_take (labels, g_strdup_printf (_ ("Next %d min"), horizons_min[i]));
  self->horizon = GTK_DROP_DOWN (gtk_drop_down_new (G_LIST_MODEL (labels), NULL));
  g_object_set (self->horizon, "name", "ahead-horizon", "selected", FIRST_HORIZON, NULL);
  fb_name_control (self->horizon, _ ("How Far to Look Ahead"));
  self->armed = g_object_new (GTK_TYPE_CHECK_BUTTON, "name", "ahead-armed", "label", _ ("With what is armed"),
                              "active", TRUE, "hexpand", TRUE, "halign", GTK_ALIGN_START, "tooltip-text",
                              _ ("Triggers and delayed malfunctions come on the copy too"), NULL);
  gtk_box_append (GTK_BOX (line), GTK_WIDGET (self->horizon));
  gtk_box_append (GTK_BOX (line), GTK_WIDGET (self->armed));
  g_signal_connect_swapped (self->horizon, "notify::selected", G_CALLBACK (begin_again), self);
  g_signal_connect_swapped (self->armed, "toggled", G_CALLBACK (begin_again), self);
}

static GtkWidget *
add_button (FbLookAhead *self, GtkWidget *line, const char *name, const char *label, const char *tooltip,
            void (*clicked) (FbLookAhead *self))
{
  GtkWidget *button = fb_add_button (line, name, label, NULL, NULL);

  gtk_widget_set_tooltip_text (button, tooltip);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (clicked), self);
  return button;
}

static void
fb_look_ahead_init (FbLookAhead *self)
{
  GtkWidget *line = fb_add_box (GTK_WIDGET (self), GTK_ORIENTATION_HORIZONTAL, 8, NULL);
  GtkWidget *columns = fb_add_box (GTK_WIDGET (self), GTK_ORIENTATION_HORIZONTAL, 24, NULL);

  g_object_set (self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6, NULL);
  self->variables = g_array_new (FALSE, FALSE, sizeof (FbRef));
  self->trial = g_string_new (NULL);
  self->trial_words = g_string_new (NULL);
  add_choices (self, line);
  self->try_button = add_button (self, line, "ahead-try", "",
                                 _ ("Try an Action or a Malfunction on the Copy"), on_try_clicked);
  self->drop_button = add_button (self, line, "ahead-drop", _ ("Drop"), _ ("Forget the Trial"), drop_trial);
  self->apply_button =
      add_button (self, line, "ahead-apply", _ ("Apply"), _ ("Do This to the Live Plant"), on_apply_clicked);
  gtk_widget_add_css_class (self->apply_button, "suggested-action");

  self->untouched = g_object_new (FB_TYPE_COMING_ALARMS, "name", "ahead-untouched", NULL);
  self->tried = g_object_new (FB_TYPE_COMING_ALARMS, "name", "ahead-tried", NULL);
  gtk_box_set_homogeneous (GTK_BOX (columns), TRUE);
  gtk_box_append (GTK_BOX (columns), GTK_WIDGET (self->untouched));
  gtk_box_append (GTK_BOX (columns), GTK_WIDGET (self->tried));
  show_trial (self);
}

void
fb_look_ahead_attach (FbTrendView *view, FbSession *session)
{
  FbLookAhead *self = g_object_new (FB_TYPE_LOOK_AHEAD, NULL);
  GtkWidget *toggle =
      g_object_new (GTK_TYPE_TOGGLE_BUTTON, "name", "look-ahead", "label", _ ("Look Ahead"), "has-frame",
                    FALSE, "tooltip-text", _ ("Run a Copy of the Plant Ahead"), NULL);

  self->view = view;
  self->session = g_object_ref (session);
  g_object_bind_property (toggle, "active", self, "visible", G_BINDING_SYNC_CREATE);
  g_signal_connect_object (view, "pens-changed", G_CALLBACK (begin_again), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "model-changed", G_CALLBACK (on_model_changed), self, G_CONNECT_SWAPPED);
  fb_trend_view_add_tool (view, toggle);
  gtk_box_append (GTK_BOX (view), GTK_WIDGET (self));
}
