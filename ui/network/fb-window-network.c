/* The window's actions for servers, sharing, users and the update period. */
#include "ui/fb-window-private.h"

#include "ui/common/fb-windows.h"
#include "ui/network/fb-share-dialog.h"
#include "ui/network/fb-users-dialog.h"

#include <glib/gi18n-lib.h>

static void
activate_connect (GSimpleAction *action, GVariant *url, gpointer self)
{
  fb_window_connect (self, url ? g_variant_get_string (url, NULL) : NULL, NULL);
}

static void
activate_forget_server (GSimpleAction *action, GVariant *url, gpointer self)
{
  fb_user_state_remove_server (FB_WINDOW (self)->user_state, g_variant_get_string (url, NULL));
}

static void
activate_share (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  fb_share_dialog_present (self, FB_WINDOW (self)->sharing);
}

static void
activate_users (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  fb_users_dialog_present (self, FB_WINDOW (self)->session);
}

static void
activate_period (GSimpleAction *action, GVariant *period_ms, gpointer data)
{
  FbWindow *self = data;
  g_autofree char *text = g_strdup_printf ("%u", g_variant_get_uint32 (period_ms));

  fb_session_set_period_ms (self->session, g_variant_get_uint32 (period_ms));
  fb_user_state_set_memo (self->user_state, self->uri, FB_MEMO_PERIOD, text);
  fb_window_update_network (self);
}

const GActionEntry fb_window_network_actions[] = {
  { "connect", activate_connect },
  { "connect-to", activate_connect, "s" },
  { "forget-server", activate_forget_server, "s" },
  { "share", activate_share },
  { "users", activate_users },
  { "period", activate_period, "u", "uint32 0" },
  { NULL },
};

static GSimpleAction *
enable (FbWindow *self, const char *name, gboolean enabled)
{
  GSimpleAction *action = G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), name));

  g_simple_action_set_enabled (action, enabled);
  return action;
}

static void
show_sign (FbWindow *self)
{
  const FbServer *server = self->sharing ? fb_sharing_get_server (self->sharing) : NULL;
  guint n = server ? fb_sharing_count_stations (self->sharing) : 0;
  /* Translators: the sign in the header bar, with the number of stations that are connected */
  g_autofree char *label = n > 0 ? g_strdup_printf (_ ("Shared · %u"), n) : g_strdup (_ ("Shared"));

  gtk_widget_set_visible (GTK_WIDGET (self->shared_sign), server != NULL);
  fb_run_bar_set_place_visible (self->run_bar, !server);
  if (g_strcmp0 (label, gtk_button_get_label (self->shared_sign)) != 0)
    gtk_button_set_label (self->shared_sign, label);
}

void
fb_window_update_network (FbWindow *self)
{
  FbSession *session = self->opening ? NULL : self->session;
  gboolean may_open = g_action_group_get_action_enabled (G_ACTION_GROUP (self), "open");

  enable (self, "connect", may_open);
  enable (self, "connect-to", may_open);
  enable (self, "forget-server", may_open);
  enable (self, "share", session && self->sharing && !self->for_operator);
  enable (self, "users",
          session && !self->for_operator && fb_session_get_user (session)->role >= FB_INSTRUCTOR);
  g_simple_action_set_state (enable (self, "period", session != NULL),
                             g_variant_new_uint32 (session ? fb_session_get_period_ms (session) : 0));
  show_sign (self);
}

static void
on_sharing_changed (FbWindow *self)
{
  g_autofree char *memo = fb_sharing_dup_memo (self->sharing);

  if (fb_sharing_get_server (self->sharing))
    fb_user_state_set_memo (self->user_state, self->uri, FB_MEMO_SHARE, memo);
  show_sign (self);
}

void
fb_window_begin_networking (FbWindow *self)
{
  g_autofree char *period = fb_user_state_dup_memo (self->user_state, self->uri, FB_MEMO_PERIOD);
  g_autofree char *share = fb_user_state_dup_memo (self->user_state, self->uri, FB_MEMO_SHARE);
  guint64 period_ms;

  if (period &&
      g_ascii_string_to_unsigned (period, 10, FB_LEAST_PERIOD_MS, FB_MOST_PERIOD_MS, &period_ms, NULL))
    fb_session_set_period_ms (self->session, period_ms);
  self->sharing = fb_sharing_new (self->session, share);
  if (self->sharing)
    {
      g_signal_connect_swapped (self->sharing, "changed", G_CALLBACK (on_sharing_changed), self);
      g_signal_connect_swapped (self->sharing, "stations-changed", G_CALLBACK (show_sign), self);
    }
  fb_window_update_network (self);
}

FbSharing *
fb_window_end_networking (FbWindow *self)
{
  fb_close_transients (GTK_WINDOW (self), FB_TYPE_SHARE_DIALOG);
  fb_close_transients (GTK_WINDOW (self), FB_TYPE_USERS_DIALOG);
  if (self->sharing)
    g_signal_handlers_disconnect_by_data (self->sharing, self);
  return g_steal_pointer (&self->sharing);
}

/* ---- Cutting off stations ---- */

typedef struct
{
  FbWindow *window;
  FbWindowFunc func;
  gpointer data;
  GDestroyNotify drop;
} Deed;

static void
deed_free (gpointer data)
{
  Deed *deed = data;

  if (deed->drop)
    deed->drop (deed->data);
  g_free (deed);
}

static void
on_agreed (Deed *deed)
{
  if (deed->window->leaving)
    return;
  deed->drop = NULL;
  deed->func (deed->window, deed->data);
}

void
fb_window_mind_stations (FbWindow *self, FbWindowFunc func, gpointer data, GDestroyNotify drop)
{
  GtkWidget *dialog = self->sharing ? fb_ask_to_cut_off (GTK_WINDOW (self), self->sharing) : NULL;
  Deed *deed;

  if (!dialog)
    {
      func (self, data);
      return;
    }
  deed = g_memdup2 (&(Deed){ self, func, data, drop }, sizeof (Deed));
  g_object_set_data_full (G_OBJECT (dialog), "deed", deed, deed_free);
  g_signal_connect_swapped (dialog, "response::stop", G_CALLBACK (on_agreed), deed);
}
