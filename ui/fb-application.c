#include "ui/fb-application.h"

#include "engine/libraries/fb-libraries.h"
#include "ui/common/fb-tooltips.h"
#include "ui/common/fb-windows.h"
#include "ui/fb-click-guard.h"
#include "ui/fb-test-hook.h"
#include "ui/fb-window.h"

#include <glib-unix.h>
#include <glib/gi18n-lib.h>

struct _FbApplication
{
  AdwApplication parent_instance;
  FbUserState *user_state;
  gboolean for_operator, has_had_window;
  char *server; /* the address of --connect */
};

G_DEFINE_FINAL_TYPE (FbApplication, fb_application, ADW_TYPE_APPLICATION)

static const struct
{
  const char *action, *keys;
} accelerators[] = {
  { "app.quit", "<Control>q" },
  { "win.new", "<Control>n" },
  { "win.open", "<Control>o" },
  { "win.save-copy", "<Control><Shift>s" },
  { "win.save", "<Control>s" },
  { "win.close-tab", "<Control>w" },
  { "win.close-project", "<Control><Shift>w" },
  { "win.export-sheets", "<Control>e" },
  { "win.find", "<Control>k" },
  { "win.links", "<Control>l" },
  { "win.search-palette", "<Control>b" },
  { "win.new-sheet", "<Control>t" },
  { "win.make-composite", "<Control>g" },
  { "win.paste-replace", "<Control><Shift>v" },
  { "win.go-up", "<Alt>Up" },
  { "win.run-state::run", "F5" },
  { "win.run-state::freeze", "F6" },
  { "win.step", "F7" },
  { "win.show-workspace::model", "<Control>1" },
  { "win.show-workspace::operate", "<Control>2" },
  { "win.show-workspace::instruct", "<Control>3" },
  { "win.new-window", "<Control><Shift>n" },
  { "win.full-screen", "F11" },
  { "win.show-diagram", "<Alt>0" },
  { "win.show-pane::trend", "<Alt>1" },
  { "win.show-pane::variables", "<Alt>2" },
  { "win.show-pane::events", "<Alt>3" },
  { "win.show-pane::problems", "<Alt>4" },
  { "win.show-pane::console", "<Alt>5" },
  { "win.show-pane::modules", "<Alt>6" },
  { "win.show-pane::watch", "<Alt>7" },
  { "win.show-pane::uses", "<Alt>8" },
  { "win.show-sheets", "<Alt>9" },
};

/* The program ends by itself once the last window has closed its project. */
static void
close_windows (gpointer self, gboolean may_ask)
{
  g_autolist (GtkWindow) windows = NULL;

  /* A project's further windows go with its first. */
  for (GList *link = gtk_application_get_windows (self); link; link = link->next)
    windows = g_list_prepend (windows, g_object_ref (link->data));
  for (GList *link = windows; link; link = link->next)
    if (FB_IS_WINDOW (link->data) && !may_ask)
      fb_window_leave (link->data);
    else
      gtk_window_close (link->data);
}

static gboolean
on_signal (gpointer self)
{
  close_windows (self, FALSE);
  return G_SOURCE_CONTINUE;
}

static void
activate_quit (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  close_windows (self, TRUE);
}

static void
activate_about (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  adw_show_about_window (gtk_application_get_active_window (self), "application-name",
                         g_get_application_name (), "application-icon", FB_APPLICATION_ID, "version",
                         FB_VERSION, "comments",
                         _ ("Draw a control loop, run it, and change it while it runs."), NULL);
}

/* The notice is in the language that was chosen, too, since the user may read no other. */
static void
change_language (GSimpleAction *action, GVariant *state, gpointer self)
{
  const char *language = g_variant_get_string (state, NULL);
  const char *notice = g_str_equal (language, "zh_CN") ? "重新启动 Flyball 后，界面将显示为中文"
                       : g_str_equal (language, "en")
                           ? "Flyball will be in English when you next start it"
                           : _ ("The language changes when you next start Flyball");
  GtkWindow *window = gtk_application_get_active_window (self);

  g_simple_action_set_state (action, state);
  fb_user_state_set_language (FB_APPLICATION (self)->user_state, language);
  if (window)
    gtk_widget_activate_action (GTK_WIDGET (window), "win.toast", "s", notice);
}

static void
add_language_action (FbApplication *self)
{
  g_autoptr (GSimpleAction) action = g_simple_action_new_stateful (
      "language", G_VARIANT_TYPE_STRING, g_variant_new_take_string (fb_user_state_read_language ()));

  g_signal_connect (action, "change-state", G_CALLBACK (change_language), self);
  g_action_map_add_action (G_ACTION_MAP (self), G_ACTION (action));
}

static void
add_window (FbApplication *self, GFile *file)
{
  FbWindow *window = fb_window_new (GTK_APPLICATION (self), self->user_state);

  if (self->for_operator)
    fb_window_serve_operator (window);
  if (file)
    fb_window_open (window, file);
  gtk_window_present (GTK_WINDOW (window));
  if (!file && self->server)
    fb_window_connect (window, self->server, g_getenv ("FLYBALL_TOKEN"));
  if (!self->has_had_window)
    fb_window_ask_about_crashes (window);
  self->has_had_window = TRUE;
}

static void
fb_application_activate (GApplication *application)
{
  add_window (FB_APPLICATION (application), NULL);
}

static void
fb_application_open (GApplication *application, GFile **files, int n_files, const char *hint)
{
  for (int i = 0; i < n_files; i++)
    add_window (FB_APPLICATION (application), files[i]);
  if (FB_APPLICATION (application)->server)
    add_window (FB_APPLICATION (application), NULL);
}

static void
fb_application_startup (GApplication *application)
{
  static const GActionEntry actions[] = { { "quit", activate_quit }, { "about", activate_about } };
  FbApplication *self = FB_APPLICATION (application);

  G_APPLICATION_CLASS (fb_application_parent_class)->startup (application);

  fb_libraries_start (NULL);
  self->user_state = fb_user_state_new ();
  fb_click_guard_start ();
  fb_watch_transients ();
  fb_keep_tooltips_whole ();
  gtk_window_set_default_icon_name (FB_APPLICATION_ID);
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  add_language_action (self);
  for (guint i = 0; i < G_N_ELEMENTS (accelerators); i++)
    gtk_application_set_accels_for_action (GTK_APPLICATION (self), accelerators[i].action,
                                           (const char *[]){ accelerators[i].keys, NULL });

  g_unix_signal_add (SIGHUP, on_signal, self);
  g_unix_signal_add (SIGINT, on_signal, self);
  g_unix_signal_add (SIGTERM, on_signal, self);

  if (fb_test_hook_is_wanted ())
    fb_test_hook_start (GTK_APPLICATION (self));
}

static void
fb_application_shutdown (GApplication *application)
{
  fb_user_state_close (FB_APPLICATION (application)->user_state);
  G_APPLICATION_CLASS (fb_application_parent_class)->shutdown (application);
}

static int
fb_application_handle_local_options (GApplication *application, GVariantDict *options)
{
  FB_APPLICATION (application)->for_operator = g_variant_dict_contains (options, "operator");
  g_variant_dict_lookup (options, "connect", "s", &FB_APPLICATION (application)->server);
  if (!g_variant_dict_contains (options, "version"))
    return -1;
  g_print ("flyball %s\n", FB_VERSION);
  return EXIT_SUCCESS;
}

static void
fb_application_finalize (GObject *object)
{
  g_clear_object (&FB_APPLICATION (object)->user_state);
  g_free (FB_APPLICATION (object)->server);
  G_OBJECT_CLASS (fb_application_parent_class)->finalize (object);
}

static void
fb_application_class_init (FbApplicationClass *klass)
{
  GApplicationClass *application_class = G_APPLICATION_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = fb_application_finalize;
  application_class->startup = fb_application_startup;
  application_class->shutdown = fb_application_shutdown;
  application_class->activate = fb_application_activate;
  application_class->open = fb_application_open;
  application_class->handle_local_options = fb_application_handle_local_options;
}

static void
fb_application_init (FbApplication *self)
{
  GApplication *application = G_APPLICATION (self);

  g_application_set_option_context_parameter_string (application, _ ("[FILE…]"));
  g_application_set_option_context_summary (
      application, _ ("Draw a control loop, run it, and change it while it runs.\n\n"
                      "FILE is a .flyball project, or a .fbs script to open as a new project."));
  g_application_add_main_option (application, "connect", 0, G_OPTION_FLAG_NONE, G_OPTION_ARG_STRING,
                                 _ ("Join the server at URL, with the token in FLYBALL_TOKEN if that is set"),
                                 _ ("URL"));
  g_application_add_main_option (application, "operator", 0, G_OPTION_FLAG_NONE, G_OPTION_ARG_NONE,
                                 _ ("Be an operator’s station: full screen, with no editing"), NULL);
  g_application_add_main_option (application, "version", 0, G_OPTION_FLAG_NONE, G_OPTION_ARG_NONE,
                                 _ ("Show the version"), NULL);
}

FbApplication *
fb_application_new (void)
{
  return g_object_new (FB_TYPE_APPLICATION, "application-id", FB_APPLICATION_ID, "flags",
                       G_APPLICATION_HANDLES_OPEN | G_APPLICATION_NON_UNIQUE, NULL);
}
