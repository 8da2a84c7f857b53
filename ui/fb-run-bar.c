#include "ui/fb-run-bar.h"

#include "canvas/fb-access.h"
#include "ui/fb-load-button.h"
#include "ui/fb-peer-list.h"
#include "ui/operate/fb-parts.h"
#include "widgets-lib/fb-format.h"

#include <glib/gi18n-lib.h>

#define LONGEST_PLACE 16

struct _FbRunBar
{
  AdwBin parent_instance;

  GtkLabel *state, *clock, *place;
  AdwBin *load;
  GtkMenuButton *speed;
  GtkProgressBar *progress;
  GtkWidget *transport, *reset;
  AdwBin *peers;

  FbSession *session;
  gint64 start_us, target_us; /* of the advance under way */
};

G_DEFINE_FINAL_TYPE (FbRunBar, fb_run_bar, ADW_TYPE_BIN)

static char *
format_speed (double speed)
{
  /* Translators: the speed that is as fast as possible */
  return isinf (speed) ? g_strdup (_ ("Max")) : g_strdup_printf ("%g×", speed);
}

static void
set_text (GtkLabel *label, const char *text)
{
  if (!g_str_equal (gtk_label_get_text (label), text))
    gtk_label_set_text (label, text);
}

static void
show_progress (FbRunBar *self, const FbStatus *status)
{
  if (status->target_us != self->target_us)
    {
      self->start_us = status->time_us;
      self->target_us = status->target_us;
    }
  gtk_widget_set_visible (GTK_WIDGET (self->progress), self->target_us > self->start_us);
  if (self->target_us > self->start_us)
    gtk_progress_bar_set_fraction (self->progress, (double) (status->time_us - self->start_us) /
                                                       (double) (self->target_us - self->start_us));
}

static void
fb_run_bar_dispose (GObject *object)
{
  FbRunBar *self = FB_RUN_BAR (object);

  if (self->session)
    g_signal_handlers_disconnect_by_data (self->session, self);
  g_clear_object (&self->session);
  gtk_widget_dispose_template (GTK_WIDGET (object), FB_TYPE_RUN_BAR);
  G_OBJECT_CLASS (fb_run_bar_parent_class)->dispose (object);
}

static void
fb_run_bar_class_init (FbRunBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = fb_run_bar_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, "/org/flyball/Flyball/ui/fb-run-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, FbRunBar, state);
  gtk_widget_class_bind_template_child (widget_class, FbRunBar, clock);
  gtk_widget_class_bind_template_child (widget_class, FbRunBar, load);
  gtk_widget_class_bind_template_child (widget_class, FbRunBar, place);
  gtk_widget_class_bind_template_child (widget_class, FbRunBar, speed);
  gtk_widget_class_bind_template_child (widget_class, FbRunBar, progress);
  gtk_widget_class_bind_template_child (widget_class, FbRunBar, transport);
  gtk_widget_class_bind_template_child (widget_class, FbRunBar, reset);
  gtk_widget_class_bind_template_child (widget_class, FbRunBar, peers);
}

static void
fb_run_bar_init (FbRunBar *self)
{
  static const double speeds[] = { 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100, 1000, INFINITY };
  g_autoptr (GMenu) menu = g_menu_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  for (guint i = 0; i < G_N_ELEMENTS (speeds); i++)
    {
      g_autofree char *label = format_speed (speeds[i]);
      g_autoptr (GMenuItem) item = g_menu_item_new (label, NULL);

      g_menu_item_set_action_and_target (item, "win.speed", "d", speeds[i]);
      g_menu_append_item (menu, item);
    }
  gtk_menu_button_set_menu_model (self->speed, G_MENU_MODEL (menu));
}

static const char *
get_state_word (const FbStatus *status)
{
  if (status->is_replaying)
    return status->running || status->target_us >= 0 ? _ ("Replaying") : _ ("Replay Paused");
  return status->target_us >= 0 ? _ ("Advancing") : status->running ? _ ("Running") : _ ("Frozen");
}

/* The whole header changes, so that the past is not taken for the present from across a room. */
static void
show_replay (FbRunBar *self, gboolean is_replaying)
{
  GtkWidget *header = gtk_widget_get_ancestor (GTK_WIDGET (self), ADW_TYPE_HEADER_BAR);

  if (header)
    fb_set_style (header, "replay", is_replaying);
}

static void
show_status (FbRunBar *self)
{
  const FbStatus *status = fb_session_get_status (self->session);
  gboolean is_cut_off = fb_session_get_outage (self->session) != NULL;
  gboolean has_controls = fb_station_has_role (self->session, FB_INSTRUCTOR);
  g_autofree char *clock = fb_format_clock (status->time_us, 1);
  g_autofree char *speed = format_speed (status->speed);

  set_text (self->state, is_cut_off ? _ ("Offline") : get_state_word (status));
  show_replay (self, status->is_replaying);
  fb_set_style (self->state, "running", !is_cut_off && (status->running || status->target_us >= 0));
  fb_set_style (self->state, "offline", is_cut_off);
  fb_set_style (self->clock, "dim-label", is_cut_off);

  gtk_widget_set_visible (self->transport, has_controls);
  gtk_widget_set_visible (self->reset, has_controls);
  gtk_widget_set_visible (GTK_WIDGET (self->speed), has_controls);
  gtk_widget_set_sensitive (GTK_WIDGET (self->speed), !is_cut_off);

  set_text (self->clock, clock);
  if (g_strcmp0 (gtk_menu_button_get_label (self->speed), speed) != 0)
    gtk_menu_button_set_label (self->speed, speed);
  show_progress (self, status);
}

/* The header bar would cut any label that can be cut, to keep the title in the middle. */
static void
show_place (FbRunBar *self, const char *place)
{
  gboolean is_long = g_utf8_strlen (place, -1) > LONGEST_PLACE;

  g_object_set (self->place, "label", place, "ellipsize",
                is_long ? PANGO_ELLIPSIZE_END : PANGO_ELLIPSIZE_NONE, "width-chars",
                is_long ? LONGEST_PLACE : -1, "tooltip-text", is_long ? place : NULL, NULL);
}

void
fb_run_bar_set_session (FbRunBar *self, FbSession *session)
{
  if (self->session)
    g_signal_handlers_disconnect_by_data (self->session, self);
  g_set_object (&self->session, session);
  adw_bin_set_child (self->peers, session ? fb_peer_list_new (session) : NULL);
  adw_bin_set_child (self->load, session ? fb_load_button_new (session) : NULL);
  show_replay (self, FALSE);
  if (!session)
    return;
  show_place (self, fb_session_get_place (session));
  g_signal_connect_swapped (session, "status-changed", G_CALLBACK (show_status), self);
  g_signal_connect_swapped (session, "rejoined", G_CALLBACK (show_status), self);
  show_status (self);
}

void
fb_run_bar_set_place_visible (FbRunBar *self, gboolean is_visible)
{
  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (self->place)), is_visible);
}
