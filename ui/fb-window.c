#include "ui/fb-window-private.h"

#include "canvas/fb-access.h"
#include "canvas/fb-menu.h"
#include "canvas/fb-peers.h"
#include "ui/common/fb-windows.h"
#include "ui/fb-projects.h"
#include "ui/fb-storage-banner.h"
#include "ui/fb-test-hook.h"
#include "ui/operate/fb-faceplate-deck.h"

#include <glib/gi18n-lib.h>

#define TOAST_S 5

G_DEFINE_FINAL_TYPE (FbWindow, fb_window, ADW_TYPE_APPLICATION_WINDOW)

static void
on_recent_changed (FbWindow *self)
{
  g_auto (GStrv) uris = fb_user_state_dup_recent (self->user_state);

  fb_welcome_show_recent (self->welcome, self->user_state);
  g_menu_remove_all (self->recent_menu);
  for (int i = 0; uris[i]; i++)
    {
      g_autoptr (GFile) file = g_file_new_for_uri (uris[i]);
      g_autofree char *title = fb_file_dup_title (file);

      fb_menu_add (self->recent_menu, title, "win.open-recent", g_variant_new_string (uris[i]));
    }
  if (!uris[0])
    g_menu_append (self->recent_menu, _ ("No Recent Projects"), "win.none");
}

/* The folder of one's own project; else who one is there. The run bar says where that is. */
static char *
dup_subtitle (FbWindow *self)
{
  const FbUser *user = self->session ? fb_session_get_user (self->session) : NULL;
  g_autofree char *standing = user ? fb_user_dup_standing (user) : NULL;

  if (self->project)
    return fb_file_dup_folder (self->project);
  return user ? g_strdup_printf ("%s · %s", user->name, standing) : NULL;
}

void
fb_window_update (FbWindow *self)
{
  const char *title = self->session ? fb_session_get_title (self->session) : g_get_application_name ();
  g_autofree char *subtitle = dup_subtitle (self);
  gboolean modelling = self->front == FB_WORKSPACE_MODEL;
  GMenuModel *menu = G_MENU_MODEL (modelling && !self->for_operator ? self->menu : self->operate_menu);
  gpointer pages[] = { self->model_page, self->operate_page, self->instruct_page };

  gtk_window_set_title (GTK_WINDOW (self), title);
  adw_window_title_set_title (self->window_title, title);
  adw_window_title_set_subtitle (self->window_title, subtitle ? subtitle : "");
  gtk_widget_set_visible (self->history,
                          self->session && modelling && fb_station_has_role (self->session, FB_INSTRUCTOR));
  gtk_widget_set_visible (self->switcher, self->session && !self->for_operator);
  gtk_widget_set_visible (self->show_instruct,
                          self->session && fb_station_has_role (self->session, FB_INSTRUCTOR));
  gtk_widget_set_visible (GTK_WIDGET (self->indicator), modelling);
  if (gtk_menu_button_get_menu_model (self->main_menu) != menu)
    gtk_menu_button_set_menu_model (self->main_menu, menu);
  gtk_widget_set_visible (GTK_WIDGET (self->run_bar), self->session != NULL);
  gtk_stack_set_visible_child (self->pages, self->opening   ? GTK_WIDGET (self->opening_page)
                                            : self->session ? GTK_WIDGET (pages[self->front])
                                                            : GTK_WIDGET (self->welcome));
  fb_window_update_libraries (self);
  fb_window_update_actions (self);
}

void
fb_window_set_session (FbWindow *self, FbSession *session, GFile *project, const char *uri)
{
  g_autofree char *old_pages = fb_page_tabs_dup_memory (fb_model_workspace_get_tabs (self->workspace));
  g_autofree char *pages = uri ? fb_user_state_dup_memo (self->user_state, uri, FB_MEMO_PAGES) : NULL;

  if (self->session)
    {
      g_signal_handlers_disconnect_by_data (self->session, self);
      if (!self->for_operator)
        fb_user_state_set_memo (self->user_state, self->uri, FB_MEMO_PAGES, old_pages);
    }

  /* Neither the focus nor a toast's button may stay with what is going. */
  gtk_window_set_focus (GTK_WINDOW (self), NULL);
  if (self->toast)
    adw_toast_dismiss (self->toast);
  g_clear_weak_pointer (&self->toast);
  fb_window_close_snapshots (self);
  fb_window_close_tuning (self);
  if (self->session)
    fb_window_end_operating (self);

  g_set_object (&self->session, session);
  g_set_object (&self->project, project);
  g_free (self->uri);
  self->uri = g_strdup (uri);
  fb_model_workspace_set_session (self->workspace, self->for_operator ? NULL : session, pages);
  fb_window_update (self);
  fb_run_bar_set_session (self->run_bar, session);
  fb_window_follow_libraries (self);
  fb_window_follow_links (self);
  adw_bin_set_child (self->storage_banner, fb_storage_banner_new (self->session));
  if (session)
    {
      g_signal_connect_object (session, "status-changed", G_CALLBACK (fb_window_update_actions), self,
                               G_CONNECT_SWAPPED);
      fb_window_begin_operating (self);
    }
}

static void
show_toast (FbWindow *self, const char *text, const char *command, guint timeout_s)
{
  /* The newest message matters most, so it does not wait its turn. */
  if (self->toast)
    adw_toast_dismiss (self->toast);
  g_set_weak_pointer (&self->toast, fb_toast_new (text));
  if (command)
    g_object_set (self->toast, "button-label", _ ("_Undo"), "action-target", g_variant_new_string (command),
                  "action-name", "win.submit", NULL);
  adw_toast_set_timeout (self->toast, fb_test_hook_is_wanted () ? 0 : timeout_s);
  adw_toast_overlay_add_toast (self->toasts, self->toast);
}

void
fb_window_toast_undoable (FbWindow *self, const char *text, const char *command)
{
  show_toast (self, text, command, TOAST_S);
}

void
fb_window_toast_for (FbWindow *self, const char *text, guint timeout_s)
{
  show_toast (self, text, NULL, timeout_s);
}

void
fb_window_toast (FbWindow *self, const char *text)
{
  fb_window_toast_undoable (self, text, NULL);
}

GtkWidget *
fb_window_alert (FbWindow *self, const char *heading, const char *text)
{
  GtkWidget *dialog = adw_message_dialog_new (GTK_WINDOW (self), heading, text);

  adw_message_dialog_add_response (ADW_MESSAGE_DIALOG (dialog), "close", _ ("_Close"));
  adw_message_dialog_set_default_response (ADW_MESSAGE_DIALOG (dialog), "close");
  gtk_window_present (GTK_WINDOW (dialog));
  return dialog;
}

static void
on_answered (GObject *session, GAsyncResult *result, gpointer data)
{
  g_autoptr (FbWindow) self = data;
  g_autoptr (GError) error = NULL;

  if (!fb_session_submit_finish (FB_SESSION (session), result, NULL, &error) &&
      self->session == FB_SESSION (session))
    fb_window_toast (self, error->message);
}

void
fb_window_submit (FbWindow *self, const char *command)
{
  fb_session_submit (self->session, command, FB_SUBMIT_NONE, on_answered, g_object_ref (self));
}

static gboolean
fb_window_close_request (GtkWindow *window)
{
  fb_window_ask_to_leave (FB_WINDOW (window));
  return GDK_EVENT_STOP;
}

static void
fb_window_dispose (GObject *object)
{
  FbWindow *self = FB_WINDOW (object);

  if (self->user_state)
    g_signal_handlers_disconnect_by_data (self->user_state, self);
  g_clear_object (&self->user_state);
  g_clear_weak_pointer (&self->toast);
  gtk_widget_dispose_template (GTK_WIDGET (self), FB_TYPE_WINDOW);
  G_OBJECT_CLASS (fb_window_parent_class)->dispose (object);
}

static void
fb_window_class_init (FbWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = fb_window_dispose;
  GTK_WINDOW_CLASS (klass)->close_request = fb_window_close_request;

  /* Unlike the application's accelerators, these come after the focus widget's own keys. */
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_z, GDK_CONTROL_MASK, "win.undo", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_z, GDK_CONTROL_MASK | GDK_SHIFT_MASK, "win.redo",
                                       NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_y, GDK_CONTROL_MASK, "win.redo", NULL);

  gtk_widget_class_install_property_action (widget_class, "win.full-screen", "fullscreened");

  g_type_ensure (FB_TYPE_MODEL_WORKSPACE);
  g_type_ensure (FB_TYPE_RUN_BAR);
  g_type_ensure (FB_TYPE_WELCOME);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/flyball/Flyball/ui/fb-window.ui");
  gtk_widget_class_bind_template_child (widget_class, FbWindow, window_title);
  gtk_widget_class_bind_template_child (widget_class, FbWindow, class_bar);
  gtk_widget_class_bind_template_child (widget_class, FbWindow, toasts);
  gtk_widget_class_bind_template_child (widget_class, FbWindow, opening_page);
  gtk_widget_class_bind_template_child (widget_class, FbWindow, pages);
  gtk_widget_class_bind_template_child (widget_class, FbWindow, history);
  gtk_widget_class_bind_template_child (widget_class, FbWindow, menu);
  gtk_widget_class_bind_template_child (widget_class, FbWindow, more_actions);
  gtk_widget_class_bind_template_child (widget_class, FbWindow, recent_menu);
  gtk_widget_class_bind_template_child (widget_class, FbWindow, run_bar);
  gtk_widget_class_bind_template_child (widget_class, FbWindow, welcome);
  gtk_widget_class_bind_template_child (widget_class, FbWindow, workspace);
  gtk_widget_class_bind_template_child (widget_class, FbWindow, model_page);
  gtk_widget_class_bind_template_child (widget_class, FbWindow, operate_page);
  gtk_widget_class_bind_template_child (widget_class, FbWindow, instruct_page);
  gtk_widget_class_bind_template_child (widget_class, FbWindow, operate_menu);
  gtk_widget_class_bind_template_child (widget_class, FbWindow, main_menu);
  gtk_widget_class_bind_template_child (widget_class, FbWindow, switcher);
  gtk_widget_class_bind_template_child (widget_class, FbWindow, indicator);
  gtk_widget_class_bind_template_child (widget_class, FbWindow, shared_sign);
  gtk_widget_class_bind_template_child (widget_class, FbWindow, stations_menu);
  gtk_widget_class_bind_template_child (widget_class, FbWindow, banner);
  gtk_widget_class_bind_template_child (widget_class, FbWindow, library_banner);
  gtk_widget_class_bind_template_child (widget_class, FbWindow, link_sign);
  gtk_widget_class_bind_template_child (widget_class, FbWindow, storage_banner);
  gtk_widget_class_bind_template_child (widget_class, FbWindow, show_instruct);
}

static void
fb_window_init (FbWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_menu_prepend_section (self->more_actions, NULL, G_MENU_MODEL (self->menu));
  g_menu_insert_section (self->operate_menu, 1, NULL, self->stations_menu);
  fb_faceplate_deck_init (self->model_page);
  fb_window_add_actions (self);
  fb_window_follow_libraries (self);
  fb_window_update (self);
}

FbWindow *
fb_window_new (GtkApplication *application, FbUserState *user_state)
{
  FbWindow *self = g_object_new (FB_TYPE_WINDOW, "application", application, NULL);

  self->user_state = g_object_ref (user_state);
  fb_user_state_restore_size (user_state, GTK_WINDOW (self));
  g_signal_connect_swapped (user_state, "recent-changed", G_CALLBACK (on_recent_changed), self);
  on_recent_changed (self);
  return self;
}

void
fb_window_serve_operator (FbWindow *self)
{
  self->for_operator = TRUE;
  gtk_window_fullscreen (GTK_WINDOW (self));
  fb_window_update (self);
}

FbSession *
fb_window_get_session (FbWindow *self)
{
  return self->session;
}
