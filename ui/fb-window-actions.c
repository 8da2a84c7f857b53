#include "ui/fb-window-private.h"

#include "engine/sdk/fb-words.h"
#include "ui/fb-example-card.h"

#include <glib/gi18n-lib.h>

static void
activate_new (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  fb_window_create_project (self, _ ("Untitled"), NULL, FALSE);
}

static void
activate_open (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  fb_window_choose_file (self);
}

static void
activate_open_example (GSimpleAction *action, GVariant *name, gpointer self)
{
  g_autoptr (GFile) script = fb_example_dup_script (g_variant_get_string (name, NULL));
  g_autofree char *title = fb_example_dup_title (g_variant_get_string (name, NULL));

  fb_window_create_project (self, title, script, TRUE);
}

static void
activate_open_recent (GSimpleAction *action, GVariant *uri, gpointer self)
{
  g_autoptr (GFile) file = g_file_new_for_uri (g_variant_get_string (uri, NULL));

  fb_window_open (self, file);
}

static void
activate_forget_recent (GSimpleAction *action, GVariant *uri, gpointer self)
{
  g_autoptr (GFile) file = g_file_new_for_uri (g_variant_get_string (uri, NULL));

  fb_user_state_remove_recent (FB_WINDOW (self)->user_state, file);
}

static void
activate_cancel_opening (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  fb_window_cancel_opening (self);
}

static void
activate_toast (GSimpleAction *action, GVariant *text, gpointer self)
{
  fb_window_toast (self, g_variant_get_string (text, NULL));
}

static void
activate_save_copy (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  fb_window_choose_copy (self);
}

static void
activate_close_project (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  fb_window_close_project (self);
}

/* For an action that is named after its command. */
static void
activate_command (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  fb_window_submit (self, g_action_get_name (G_ACTION (action)));
}

static void
activate_run_state (GSimpleAction *action, GVariant *command, gpointer self)
{
  fb_window_submit (self, g_variant_get_string (command, NULL));
}

static void
activate_speed (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  char buffer[FB_NUMBER_SIZE];
  double speed = g_variant_get_double (parameter);
  g_autofree char *command =
      g_strconcat ("speed ", isinf (speed) ? "max" : fb_format_number (buffer, speed), NULL);

  fb_window_submit (self, command);
}

static void
activate_search (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  fb_model_workspace_search (FB_WINDOW (self)->workspace);
}

static void
activate_show_diagram (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gtk_widget_grab_focus (GTK_WIDGET (FB_WINDOW (self)->workspace));
}

static void
activate_show_item (GSimpleAction *action, GVariant *id, gpointer data)
{
  FbWindow *self = data;

  if (fb_model_get (fb_session_get_model (self->session), g_variant_get_uint32 (id)))
    fb_model_workspace_show_item (self->workspace, g_variant_get_uint32 (id));
  else
    fb_window_toast (self, _ ("That item has been deleted"));
}

static void
activate_show_pane (GSimpleAction *action, GVariant *name, gpointer self)
{
  fb_panes_show (fb_model_workspace_get_panes (FB_WINDOW (self)->workspace),
                 g_variant_get_string (name, NULL));
}

static void
activate_trend_tag (GSimpleAction *action, GVariant *tag, gpointer self)
{
  fb_panes_trend_tag (fb_model_workspace_get_panes (FB_WINDOW (self)->workspace),
                      g_variant_get_string (tag, NULL));
}

static const GActionEntry window_actions[] = {
  { "new", activate_new },
  { "open", activate_open },
  { "open-example", activate_open_example, "s" },
  { "open-recent", activate_open_recent, "s" },
  { "forget-recent", activate_forget_recent, "s" },
  { "cancel-opening", activate_cancel_opening },
  { "toast", activate_toast, "s" },
};

/* These need a project. Their states are set only from what the engine reports. */
static const GActionEntry project_actions[] = {
  { "save-copy", activate_save_copy },
  { "close-project", activate_close_project },
  { "step", activate_command },
  { "reset", activate_command },
  { "run-state", activate_run_state, "s", "'freeze'" },
  { "speed", activate_speed, "d", "1.0" },
  { "search", activate_search },
  { "show-diagram", activate_show_diagram },
  { "show-item", activate_show_item, "u" },
  { "show-pane", activate_show_pane, "s" },
  { "trend-tag", activate_trend_tag, "s" },
};

static const GActionEntry history_actions[] = {
  { "undo", activate_command },
  { "redo", activate_command },
};

static GSimpleAction *
get_action (FbWindow *self, const char *name)
{
  return G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), name));
}

void
fb_window_add_actions (FbWindow *self)
{
  g_action_map_add_action_entries (G_ACTION_MAP (self), window_actions, G_N_ELEMENTS (window_actions), self);
  g_action_map_add_action_entries (G_ACTION_MAP (self), project_actions, G_N_ELEMENTS (project_actions),
                                   self);
  g_action_map_add_action_entries (G_ACTION_MAP (self), history_actions, G_N_ELEMENTS (history_actions),
                                   self);
}

void
fb_window_update_actions (FbWindow *self)
{
  const FbStatus *status = self->session && !self->opening ? fb_session_get_status (self->session) : NULL;

  for (guint i = 0; i < G_N_ELEMENTS (window_actions); i++)
    g_simple_action_set_enabled (get_action (self, window_actions[i].name), !self->leaving);
  for (guint i = 0; i < G_N_ELEMENTS (project_actions); i++)
    g_simple_action_set_enabled (get_action (self, project_actions[i].name), status != NULL);
  g_simple_action_set_enabled (get_action (self, "undo"), status && status->can_undo);
  g_simple_action_set_enabled (get_action (self, "redo"), status && status->can_redo);

  if (status)
    {
      gboolean moving = status->running || status->target_us >= 0;

      g_simple_action_set_state (get_action (self, "run-state"),
                                 g_variant_new_string (moving ? "run" : "freeze"));
      g_simple_action_set_state (get_action (self, "speed"), g_variant_new_double (status->speed));
    }
}
