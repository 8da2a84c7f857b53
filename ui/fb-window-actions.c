#include "ui/fb-window-private.h"

#include "canvas/fb-access.h"
#include "engine/sdk/fb-words.h"
#include "ui/exchange/fb-exchange.h"
#include "ui/fb-example-card.h"
#include "ui/find/fb-finder.h"
#include "ui/recordings/fb-play-dialog.h"

#include <glib/gi18n-lib.h>

/* The snapshot from which a reset can be taken back. */
#define BEFORE_RESET "before-reset"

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

static void
activate_save (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  fb_window_toast (self, _ ("Every edit is saved as you make it"));
}

static void
activate_rename_project (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  fb_window_ask_rename_project (self);
}

static void
activate_step (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  fb_window_submit (self, "step");
}

static void
activate_submit (GSimpleAction *action, GVariant *command, gpointer self)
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

/* ---- What can be taken back ---- */

static void
on_reset (GObject *session, GAsyncResult *result, gpointer data)
{
  g_autoptr (FbWindow) self = data;
  g_autoptr (GError) error = NULL;

  fb_session_submit_finish (FB_SESSION (session), result, NULL, &error);
  if (self->session != FB_SESSION (session))
    return;
  if (error)
    fb_window_toast (self, error->message);
  else
    fb_window_toast_undoable (self, _ ("The run is back at its start"), "restore " BEFORE_RESET);
}

/* A second reset must not spoil the way back from the first. */
static void
reset (FbWindow *self)
{
  if (!self->session)
    return;
  if (fb_session_get_status (self->session)->time_us == 0)
    fb_window_submit (self, "reset");
  else
    fb_session_submit (self->session, "snapshot " BEFORE_RESET "\nreset", FB_SUBMIT_NONE, on_reset,
                       g_object_ref (self));
}

/* An operator's slip must not wipe the record of an exercise. */
static void
activate_reset (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  AdwMessageDialog *dialog;

  if (!FB_WINDOW (self)->for_operator)
    {
      reset (self);
      return;
    }
  dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (
      gtk_application_get_active_window (gtk_window_get_application (self)), _ ("Reset to the Start?"),
      _ ("The plant starts again, and what the trends have recorded is lost.")));
  adw_message_dialog_add_responses (dialog, "cancel", _ ("_Cancel"), "reset", _ ("_Reset"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "reset", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_default_response (dialog, "cancel");
  g_signal_connect_object (dialog, "response::reset", G_CALLBACK (reset), self, G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}

/* The edit may be on another sheet, or older than the user thinks, so its line of the log is shown. */
static void
on_undone (GObject *session, GAsyncResult *result, gpointer data)
{
  g_autoptr (FbWindow) self = data;
  g_autoptr (GError) error = NULL;
  const GPtrArray *events = fb_session_get_events (FB_SESSION (session));
  const FbEvent *event = NULL;
  g_autofree char *text = NULL;

  fb_session_submit_finish (FB_SESSION (session), result, NULL, &error);
  for (guint i = events->len; !error && !event && i-- > 0;)
    if (((const FbEvent *) events->pdata[i])->kind == FB_EVENT_EDIT &&
        g_str_equal (((const FbEvent *) events->pdata[i])->user,
                     fb_session_get_user (FB_SESSION (session))->name))
      event = events->pdata[i];

  if (event && g_str_has_prefix (event->text, "undo: "))
    text = g_strdup_printf (_ ("Undone: %s"), event->text + strlen ("undo: "));
  else if (event && g_str_has_prefix (event->text, "redo: "))
    text = g_strdup_printf (_ ("Redone: %s"), event->text + strlen ("redo: "));
  if (self->session == FB_SESSION (session) && (error || text))
    fb_window_toast (self, error ? error->message : text);
}

static void
activate_undo (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  fb_session_submit (FB_WINDOW (self)->session, g_action_get_name (G_ACTION (action)), FB_SUBMIT_NONE,
                     on_undone, g_object_ref (self));
}

/* ---- Dialogs ---- */

static void
activate_find (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  fb_finder_present (self, FB_WINDOW (self)->session, G_MENU_MODEL (FB_WINDOW (self)->more_actions));
}

static void
activate_snapshots (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  fb_window_show_snapshots (self);
}

static void
activate_find_steady (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  fb_window_find_steady (self);
}

static void
activate_import_tags (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  fb_exchange_import_tags (self, FB_WINDOW (self)->session);
}

static void
activate_play_recording (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  fb_play_dialog_present (self, FB_WINDOW (self)->session);
}

static void
activate_export_tags (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  fb_exchange_export_tags (self, FB_WINDOW (self)->session);
}

static void
activate_merge (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  fb_exchange_merge (self, FB_WINDOW (self)->session);
}

static void
activate_import_library (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  fb_exchange_import_library (self, FB_WINDOW (self)->session);
}

static void
activate_export_library (GSimpleAction *action, GVariant *composite, gpointer self)
{
  fb_window_choose_library (self, composite ? g_variant_get_uint32 (composite) : 0);
}

static const GActionEntry window_actions[] = {
  { "cancel-opening", activate_cancel_opening },
  { "toast", activate_toast, "s" },
  { NULL },
};

/* An operator's station has these only while it has no project. */
static const GActionEntry opening_actions[] = {
  { "new", activate_new },
  { "open", activate_open },
  { "open-example", activate_open_example, "s" },
  { "open-recent", activate_open_recent, "s" },
  { "forget-recent", activate_forget_recent, "s" },
  { NULL },
};

/* These need a project. Their states are set only from what the engine reports. */
static const GActionEntry run_actions[] = {
  { "submit", activate_submit, "s" },
  { "step", activate_step },
  { "reset", activate_reset },
  { "run-state", activate_submit, "s", "'freeze'" },
  { "speed", activate_speed, "d", "1.0" },
  { NULL },
};

static const GActionEntry project_actions[] = {
  { "save", activate_save },
  { "save-copy", activate_save_copy },
  { "rename-project", activate_rename_project },
  { "snapshots", activate_snapshots },
  { "find-steady", activate_find_steady },
  { "close-project", activate_close_project },
  { NULL },
};

/* These are for the Model workspace. */
static const GActionEntry editing_actions[] = {
  { "find", activate_find },
  { "submit-edit", activate_submit, "s" },
  { "import-tags", activate_import_tags },
  { "export-tags", activate_export_tags },
  { "merge", activate_merge },
  { "play-recording", activate_play_recording },
  { "import-library", activate_import_library },
  { "export-library", activate_export_library },
  { "export-composite", activate_export_library, "u" },
  { NULL },
};

static const GActionEntry history_actions[] = {
  { "undo", activate_undo },
  { "redo", activate_undo },
  { NULL },
};

static GSimpleAction *
get_action (FbWindow *self, const char *name)
{
  return G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), name));
}

/* One that is in neither list is for engineers. */
static FbUserRole
get_least_role (const char *action)
{
  /* clang-format off */
  static const char *const instructing[] = {
    "submit", "step", "reset", "run-state", "speed", "snapshots", "find-steady", "undo", "redo",
    "override", "fail", "why", "lessons", "class", NULL
  };
  static const char *const looking[] = {
    "cancel-opening", "toast", "new", "open", "open-example", "open-recent", "forget-recent", "close-project",
    "find", "export-tags", "export-library", "export-composite", "export-sheets", "export-svg", "show-sheets",
    "show-diagram", "show-item", "open-page", "open-instance", "go-up", "close-tab", "show-pane", "trend-tag",
    "where-used", "list-modules", "diagram", "show-workspace", "show-alarms", "operate-item", "open-panel",
    "open-faceplate", "new-window", "links", NULL
  };
  /* clang-format on */

  return g_strv_contains (looking, action)       ? FB_OBSERVER
         : g_strv_contains (instructing, action) ? FB_INSTRUCTOR
                                                 : FB_ENGINEER;
}

static void
enable (FbWindow *self, const char *action, gboolean enabled)
{
  enabled = enabled && (self->project || !g_str_equal (action, "rename-project"));
  g_simple_action_set_enabled (
      get_action (self, action),
      enabled && (!self->session || fb_station_can_act (self->session, get_least_role (action))));
}

static void
set_enabled (FbWindow *self, const GActionEntry *entries, gboolean enabled)
{
  for (; entries->name; entries++)
    enable (self, entries->name, enabled);
}

void
fb_window_add_actions (FbWindow *self)
{
  const GActionEntry *tables[] = { window_actions,
                                   opening_actions,
                                   run_actions,
                                   project_actions,
                                   editing_actions,
                                   fb_window_operate_actions,
                                   history_actions,
                                   fb_window_model_actions,
                                   fb_window_builder_actions,
                                   fb_window_tuning_actions,
                                   fb_window_library_actions,
                                   fb_window_instruct_actions,
                                   fb_window_network_actions,
                                   fb_window_link_actions };

  for (guint i = 0; i < G_N_ELEMENTS (tables); i++)
    g_action_map_add_action_entries (G_ACTION_MAP (self), tables[i], -1, self);
}

void
fb_window_update_actions (FbWindow *self)
{
  const FbStatus *status = self->session && !self->opening ? fb_session_get_status (self->session) : NULL;
  gboolean editing = status && self->front == FB_WORKSPACE_MODEL && !self->for_operator;

  set_enabled (self, window_actions, !self->leaving);
  set_enabled (self, opening_actions, !self->leaving && !(self->for_operator && self->session));
  set_enabled (self, fb_window_library_actions, !self->leaving && !self->for_operator);
  set_enabled (self, run_actions, status != NULL);
  set_enabled (self, fb_window_operate_actions, status != NULL);
  set_enabled (self, project_actions, status && !self->for_operator);
  set_enabled (self, fb_window_link_actions, status && !self->for_operator);
  set_enabled (self, fb_window_instruct_actions,
               status && self->front != FB_WORKSPACE_OPERATE && !self->for_operator);
  set_enabled (self, editing_actions, editing);
  set_enabled (self, fb_window_model_actions, editing);
  set_enabled (self, fb_window_builder_actions, editing);
  set_enabled (self, fb_window_tuning_actions, editing);
  g_simple_action_set_state (get_action (self, "show-workspace"),
                             g_variant_new_string (fb_workspace_names[self->front]));
  enable (self, "undo", editing && status->can_undo);
  enable (self, "redo", editing && status->can_redo);
  fb_window_update_network (self);

  if (status)
    {
      gboolean moving = status->running || status->target_us >= 0;

      g_simple_action_set_state (get_action (self, "run-state"),
                                 g_variant_new_string (moving ? "run" : "freeze"));
      g_simple_action_set_state (get_action (self, "speed"), g_variant_new_double (status->speed));
    }
}
