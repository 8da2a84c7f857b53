#include "ui/fb-user-state.h"

#define MOST_RECENT 8

struct _FbUserState
{
  GObject parent_instance;

  char *path;
  GKeyFile *keys;
};

G_DEFINE_FINAL_TYPE (FbUserState, fb_user_state, G_TYPE_OBJECT)

static guint recent_changed_signal;

/* Also done before each change, since another copy of the program may have made one. A missing or
 * damaged file means that nothing is remembered. */
static void
load (FbUserState *self)
{
  g_key_file_load_from_file (self->keys, self->path, G_KEY_FILE_NONE, NULL);
}

static void
save (FbUserState *self)
{
  g_autofree char *folder = g_path_get_dirname (self->path);
  g_autofree char *text = g_key_file_to_data (self->keys, NULL, NULL);
  g_autoptr (GError) error = NULL;

  /* It is not worth waiting for the disk to confirm this. */
  g_mkdir_with_parents (folder, 0700);
  if (!g_file_set_contents_full (self->path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, &error))
    g_message ("%s", error->message);
}

static void
change_recent (FbUserState *self, GFile *project, gboolean keep)
{
  g_autofree char *uri = g_file_get_uri (project);
  g_autoptr (GPtrArray) uris = g_ptr_array_new ();
  g_auto (GStrv) old = NULL;

  load (self);
  old = fb_user_state_dup_recent (self);
  if (keep)
    g_ptr_array_add (uris, uri);
  for (int i = 0; old[i] && uris->len < MOST_RECENT; i++)
    if (!g_str_equal (old[i], uri))
      g_ptr_array_add (uris, old[i]);
  g_ptr_array_add (uris, NULL);

  g_key_file_set_string_list (self->keys, "Projects", "recent", (const char **) uris->pdata, uris->len - 1);
  save (self);
  g_signal_emit (self, recent_changed_signal, 0);
}

static void
fb_user_state_finalize (GObject *object)
{
  FbUserState *self = FB_USER_STATE (object);

  g_free (self->path);
  g_key_file_unref (self->keys);
  G_OBJECT_CLASS (fb_user_state_parent_class)->finalize (object);
}

static void
fb_user_state_class_init (FbUserStateClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fb_user_state_finalize;
  recent_changed_signal = g_signal_new ("recent-changed", FB_TYPE_USER_STATE, G_SIGNAL_RUN_LAST, 0, NULL,
                                        NULL, NULL, G_TYPE_NONE, 0);
}

static void
fb_user_state_init (FbUserState *self)
{
  self->path = g_build_filename (g_get_user_state_dir (), "flyball", "state.ini", NULL);
  self->keys = g_key_file_new ();
  load (self);
}

FbUserState *
fb_user_state_new (void)
{
  return g_object_new (FB_TYPE_USER_STATE, NULL);
}

GStrv
fb_user_state_dup_recent (FbUserState *self)
{
  GStrv uris = g_key_file_get_string_list (self->keys, "Projects", "recent", NULL, NULL);

  return uris ? uris : g_new0 (char *, 1);
}

void
fb_user_state_add_recent (FbUserState *self, GFile *project)
{
  change_recent (self, project, TRUE);
}

void
fb_user_state_remove_recent (FbUserState *self, GFile *project)
{
  change_recent (self, project, FALSE);
}

void
fb_user_state_restore_size (FbUserState *self, GtkWindow *window)
{
  int width = g_key_file_get_integer (self->keys, "Window", "width", NULL);
  int height = g_key_file_get_integer (self->keys, "Window", "height", NULL);

  if (width > 0 && height > 0 && MAX (width, height) <= G_MAXINT16 / 2)
    gtk_window_set_default_size (window, width, height);
  if (g_key_file_get_boolean (self->keys, "Window", "maximized", NULL))
    gtk_window_maximize (window);
}

void
fb_user_state_save_size (FbUserState *self, GtkWindow *window)
{
  int width, height;

  load (self);
  gtk_window_get_default_size (window, &width, &height);
  g_key_file_set_integer (self->keys, "Window", "width", width);
  g_key_file_set_integer (self->keys, "Window", "height", height);
  g_key_file_set_boolean (self->keys, "Window", "maximized", gtk_window_is_maximized (window));
  save (self);
}
