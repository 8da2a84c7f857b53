#include "ui/fb-user-state.h"

#define MOST_RECENT 8

/* How much of the screen the window takes at the first start. */
#define SCREEN_SHARE 0.85

struct _FbUserState
{
  GObject parent_instance;

  char *path;
  GKeyFile *keys; /* each recent project and server has a group, named by its URI */
  GThreadPool *writer;
  int n_unwritten; /* atomic */
};

G_DEFINE_FINAL_TYPE (FbUserState, fb_user_state, G_TYPE_OBJECT)

static guint recent_changed_signal;

static const char *const memo_keys[] = {
  [FB_MEMO_PAGES] = "pages",
  [FB_MEMO_PERIOD] = "period",
  [FB_MEMO_SCRIPT] = "script",
  [FB_MEMO_SHARE] = "share",
  [FB_MEMO_TITLE] = "title",
  [FB_MEMO_TOKEN] = "token",
  [FB_MEMO_FINGERPRINT] = "fingerprint",
};

static char *
dup_path (void)
{
  return g_build_filename (g_get_user_state_dir (), "flyball", "state.ini", NULL);
}

/* Also done before each change and for each memo, since another copy of the program may have made a change. A
 * missing or damaged file means that nothing is remembered. */
static void
load (FbUserState *self)
{
  if (g_atomic_int_get (&self->n_unwritten) == 0)
    g_key_file_load_from_file (self->keys, self->path, G_KEY_FILE_NONE, NULL);
}

/* [writer] The file is replaced whole, so that another copy of the program never reads half of it. */
static void
write_text (gpointer data, gpointer user_data)
{
  FbUserState *self = user_data;
  g_autofree char *text = data;
  g_autofree char *folder = g_path_get_dirname (self->path);
  g_autoptr (GError) error = NULL;

  g_mkdir_with_parents (folder, 0700);
  if (!g_file_set_contents_full (self->path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, &error))
    g_message ("%s", error->message);
  g_atomic_int_add (&self->n_unwritten, -1);
}

static void
save (FbUserState *self)
{
  g_atomic_int_inc (&self->n_unwritten);
  g_thread_pool_push (self->writer, g_key_file_to_data (self->keys, NULL, NULL), NULL);
}

/* A group's name may have no brackets, which the URL of an IPv6 address has. */
static char *
dup_group (const char *uri)
{
  return g_strdelimit (g_strdup (uri), "[]", '|');
}

static GStrv
dup_list (FbUserState *self, const char *list)
{
  GStrv uris = g_key_file_get_string_list (self->keys, list, "recent", NULL, NULL);

  return uris ? uris : g_new0 (char *, 1);
}

static void
remove_memos (FbUserState *self, const char *uri)
{
  g_autofree char *group = dup_group (uri);

  g_key_file_remove_group (self->keys, group, NULL);
}

/* Puts @uri first in @list, or takes it out. @title may be NULL. */
static void
change_list (FbUserState *self, const char *list, guint most, const char *uri, const char *title,
             gboolean keep)
{
  g_autofree char *group = dup_group (uri);
  g_autoptr (GPtrArray) uris = g_ptr_array_new ();
  g_auto (GStrv) old = NULL;

  load (self);
  old = dup_list (self, list);
  if (keep)
    {
      g_ptr_array_add (uris, (char *) uri);
      g_key_file_set_int64 (self->keys, group, "opened", g_get_real_time () / G_USEC_PER_SEC);
    }
  else
    remove_memos (self, uri);
  if (title)
    g_key_file_set_string (self->keys, group, memo_keys[FB_MEMO_TITLE], title);
  for (int i = 0; old[i]; i++)
    {
      if (g_str_equal (old[i], uri))
        continue;
      if (uris->len < most)
        g_ptr_array_add (uris, old[i]);
      else
        remove_memos (self, old[i]);
    }
  g_ptr_array_add (uris, NULL);

  g_key_file_set_string_list (self->keys, list, "recent", (const char **) uris->pdata, uris->len - 1);
  save (self);
  g_signal_emit (self, recent_changed_signal, 0);
}

static void
change_recent (FbUserState *self, GFile *project, gboolean keep)
{
  g_autofree char *uri = g_file_get_uri (project);

  change_list (self, "Projects", MOST_RECENT, uri, NULL, keep);
}

static void
fb_user_state_finalize (GObject *object)
{
  FbUserState *self = FB_USER_STATE (object);

  fb_user_state_close (self);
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
  self->path = dup_path ();
  self->keys = g_key_file_new ();
  self->writer = g_thread_pool_new (write_text, self, 1, FALSE, NULL);
  load (self);
}

FbUserState *
fb_user_state_new (void)
{
  return g_object_new (FB_TYPE_USER_STATE, NULL);
}

void
fb_user_state_close (FbUserState *self)
{
  if (self->writer)
    g_thread_pool_free (g_steal_pointer (&self->writer), FALSE, TRUE);
}

GStrv
fb_user_state_dup_recent (FbUserState *self)
{
  return dup_list (self, "Projects");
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

GStrv
fb_user_state_dup_servers (FbUserState *self)
{
  return dup_list (self, "Servers");
}

void
fb_user_state_add_server (FbUserState *self, const char *url, const char *title)
{
  change_list (self, "Servers", G_MAXUINT, url, title, TRUE);
}

void
fb_user_state_remove_server (FbUserState *self, const char *url)
{
  change_list (self, "Servers", G_MAXUINT, url, NULL, FALSE);
}

GDateTime *
fb_user_state_dup_opened (FbUserState *self, const char *uri)
{
  g_autofree char *group = dup_group (uri);
  gint64 opened_s = g_key_file_get_int64 (self->keys, group, "opened", NULL);

  return opened_s > 0 ? g_date_time_new_from_unix_local (opened_s) : NULL;
}

char *
fb_user_state_dup_memo (FbUserState *self, const char *uri, FbMemo memo)
{
  g_autofree char *group = dup_group (uri);

  load (self);
  return g_key_file_get_string (self->keys, group, memo_keys[memo], NULL);
}

void
fb_user_state_set_memo (FbUserState *self, const char *uri, FbMemo memo, const char *text)
{
  g_autofree char *group = dup_group (uri);

  load (self);
  if (!g_key_file_has_group (self->keys, group))
    return;
  g_key_file_set_string (self->keys, group, memo_keys[memo], text);
  save (self);
}

static char *
dup_version (GFile *script)
{
  g_autoptr (GFileInfo) info =
      g_file_query_info (script, G_FILE_ATTRIBUTE_ETAG_VALUE, G_FILE_QUERY_INFO_NONE, NULL, NULL);
  g_autofree char *uri = g_file_get_uri (script);

  return g_strjoin (" ", uri, info ? g_file_info_get_etag (info) : NULL, NULL);
}

GFile *
fb_user_state_find_made_from (FbUserState *self, GFile *script)
{
  g_auto (GStrv) uris = fb_user_state_dup_recent (self);
  g_autofree char *version = dup_version (script);

  for (int i = 0; uris[i]; i++)
    {
      g_autofree char *origin = fb_user_state_dup_memo (self, uris[i], FB_MEMO_SCRIPT);
      g_autoptr (GFile) project = g_file_new_for_uri (uris[i]);

      if (g_strcmp0 (origin, version) == 0 && g_file_query_exists (project, NULL))
        return g_steal_pointer (&project);
    }
  return NULL;
}

void
fb_user_state_set_made_from (FbUserState *self, GFile *project, GFile *script)
{
  g_autofree char *version = dup_version (script);
  g_autofree char *uri = g_file_get_uri (project);

  fb_user_state_set_memo (self, uri, FB_MEMO_SCRIPT, version);
}

char *
fb_user_state_read_language (void)
{
  g_autoptr (GKeyFile) keys = g_key_file_new ();
  g_autofree char *path = dup_path ();
  char *language;

  g_key_file_load_from_file (keys, path, G_KEY_FILE_NONE, NULL);
  language = g_key_file_get_string (keys, "Window", "language", NULL);
  return language ? language : g_strdup ("");
}

void
fb_user_state_set_language (FbUserState *self, const char *language)
{
  load (self);
  g_key_file_set_string (self->keys, "Window", "language", language);
  save (self);
}

static void
fit_to_screen (GtkWindow *window)
{
  g_autoptr (GdkMonitor) monitor =
      g_list_model_get_item (gdk_display_get_monitors (gtk_widget_get_display (GTK_WIDGET (window))), 0);
  GdkRectangle screen = { 0 };
  int width, height;

  if (monitor)
    gdk_monitor_get_geometry (monitor, &screen);
  gtk_window_get_default_size (window, &width, &height);
  gtk_window_set_default_size (window, MAX (width, (int) (screen.width * SCREEN_SHARE)),
                               MAX (height, (int) (screen.height * SCREEN_SHARE)));
}

void
fb_user_state_restore_size (FbUserState *self, GtkWindow *window)
{
  int width = g_key_file_get_integer (self->keys, "Window", "width", NULL);
  int height = g_key_file_get_integer (self->keys, "Window", "height", NULL);

  if (width > 0 && height > 0 && MAX (width, height) <= G_MAXINT16 / 2)
    gtk_window_set_default_size (window, width, height);
  else
    fit_to_screen (window);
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
