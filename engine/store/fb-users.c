#include "engine/store/fb-users.h"

#include "engine/sdk/fb-words.h"
#include "engine/store/fb-store-private.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <unistd.h>

#define TOKEN_BYTES 32
#define FIND_PATIENCE_US 1000000

/* A project gets the table with its first user. `key` is the folded name, and `systems` has one on each line.
 * A token is as random as its hash, so that needs no salt and no stretching. */
#define CREATE_TABLE                                                                                         \
  "CREATE TABLE IF NOT EXISTS users (key TEXT PRIMARY KEY, name TEXT NOT NULL, role TEXT NOT NULL,"          \
  " systems TEXT NOT NULL, sha256 TEXT NOT NULL)"
#define INSERT_ROW "INSERT INTO users VALUES (?, ?, ?, ?, ?)"

enum
{
  KEY,
  NAME,
  ROLE,
  SYSTEMS,
  HASH,
};

struct FbUsers
{
  FbStore *store;

  GHashTable *known; /* the hash of a token to its FbUser, as last read */
  int version;       /* SQLite's data_version then; 0 if they must be read again */
  gboolean was_busy; /* the last wait for the file was in vain */
  gboolean has_changed;
};

/* ---- Rows. These are for within a transaction. ---- */

static gboolean
has_table (FbStore *store)
{
  return fb_store_read_number (store, "SELECT 1 FROM sqlite_master WHERE type = 'table' AND name = 'users'");
}

static sqlite3_stmt *
query_rows (FbStore *store)
{
  return has_table (store)
             ? fb_store_query (store, "SELECT key, name, role, systems, sha256 FROM users ORDER BY key", "")
             : NULL;
}

static const char *
get_text (sqlite3_stmt *row, int column)
{
  const char *text = (const char *) sqlite3_column_text (row, column);

  return text != NULL ? text : "";
}

/* A role that is not known is the least. */
static FbUser *
read_user (sqlite3_stmt *row)
{
  g_autofree char *lines = g_utf8_make_valid (get_text (row, SYSTEMS), -1);
  g_auto (GStrv) systems = g_strsplit (lines, "\n", -1);
  FbUserRole role = FB_ENGINEER;

  while (role > FB_OBSERVER && !g_str_equal (fb_user_role_names[role], get_text (row, ROLE)))
    role--;
  return fb_user_new (get_text (row, NAME), role, (const char *const *) systems);
}

gboolean
fb_store_inherit_users (FbStore *fresh, const char *replaced_path, GError **error)
{
  g_autoptr (FbStore) old = fb_store_connect (replaced_path, replaced_path);

  fb_store_execute (fresh, "PRAGMA secure_delete = ON");
  fb_store_begin (fresh, TRUE);
  if (has_table (fresh))
    fb_store_execute (fresh, "DROP TABLE users");

  /* A file that is missing or cannot be read has no users to keep. */
  if (fb_store_check_format (old, NULL))
    for (sqlite3_stmt *row = query_rows (old); fb_store_next (old, row);)
      {
        fb_store_run (fresh, CREATE_TABLE, "");
        fb_store_run (fresh, INSERT_ROW, "sssss", get_text (row, KEY), get_text (row, NAME),
                      get_text (row, ROLE), get_text (row, SYSTEMS), get_text (row, HASH));
      }
  return fb_store_end (fresh, error);
}

/* ---- The users as last read ---- */

static GHashTable *
make_table (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) fb_user_unref);
}

/* One who stays keeps their FbUser, by which fb_users_has() knows them. */
static GHashTable *
read_known (FbUsers *self, gboolean *has_new)
{
  GHashTable *known = make_table ();

  for (sqlite3_stmt *row = query_rows (self->store); fb_store_next (self->store, row);)
    {
      const FbUser *old = g_hash_table_lookup (self->known, get_text (row, HASH));

      *has_new |= old == NULL;
      g_hash_table_insert (known, g_strdup (get_text (row, HASH)),
                           old != NULL ? fb_user_ref (old) : read_user (row));
    }
  return known;
}

static gboolean
refresh (FbUsers *self, gint64 patience_us, GError **error)
{
  g_autoptr (GHashTable) known = NULL;
  gboolean has_new = FALSE, is_read;
  int version;

  self->store->patience_us = patience_us;
  fb_store_begin (self->store, FALSE);
  version = fb_store_read_number (self->store, "PRAGMA data_version");
  if (version != self->version)
    known = read_known (self, &has_new);
  is_read = fb_store_end (self->store, error);
  self->store->patience_us = FB_STORE_PATIENCE_US;
  self->was_busy = !is_read && (self->was_busy || patience_us > 0);

  if (is_read && known != NULL)
    {
      self->has_changed |= has_new || g_hash_table_size (known) != g_hash_table_size (self->known);
      self->version = version;
      g_hash_table_unref (self->known);
      self->known = g_steal_pointer (&known);
    }
  return is_read;
}

FbUsers *
fb_users_open (const char *project_path, GError **error)
{
  g_autoptr (FbUsers) self = g_new0 (FbUsers, 1);

  self->store = fb_store_connect (project_path, project_path);
  self->known = make_table ();
  if (!fb_store_check_format (self->store, error) || !refresh (self, FB_STORE_PATIENCE_US, error))
    return NULL;
  self->has_changed = FALSE;
  return g_steal_pointer (&self);
}

void
fb_users_free (FbUsers *self)
{
  fb_store_free (self->store);
  g_hash_table_unref (self->known);
  g_free (self);
}

static char *
hash_token (const char *token)
{
  return g_compute_checksum_for_string (G_CHECKSUM_SHA256, token, -1);
}

FbUser *
fb_users_find (FbUsers *self, const char *token)
{
  g_autofree char *hash = hash_token (token);
  const FbUser *user;

  refresh (self, self->was_busy ? 0 : FIND_PATIENCE_US, NULL);
  user = g_hash_table_lookup (self->known, hash);
  return user != NULL ? fb_user_ref (user) : NULL;
}

gboolean
fb_users_poll (FbUsers *self)
{
  gboolean has_changed;

  refresh (self, 0, NULL);
  has_changed = self->has_changed;
  self->has_changed = FALSE;
  return has_changed;
}

static gboolean
is_user (gpointer hash, gpointer user, gpointer wanted)
{
  return user == wanted;
}

gboolean
fb_users_has (FbUsers *self, const FbUser *user)
{
  return g_hash_table_find (self->known, is_user, (gpointer) user) != NULL;
}

guint
fb_users_count (FbUsers *self)
{
  return g_hash_table_size (self->known);
}

/* ---- Managing them ---- */

GPtrArray *
fb_users_list (FbUsers *self, GError **error)
{
  g_autoptr (GPtrArray) users = g_ptr_array_new_with_free_func ((GDestroyNotify) fb_user_unref);

  fb_store_begin (self->store, FALSE);
  for (sqlite3_stmt *row = query_rows (self->store); fb_store_next (self->store, row);)
    g_ptr_array_add (users, read_user (row));
  return fb_store_end (self->store, error) ? g_steal_pointer (&users) : NULL;
}

/* Whether it is one line that shows all that it has. */
static gboolean
is_plain (const char *text)
{
  if (*text == '\0' || !g_utf8_validate (text, -1, NULL))
    return FALSE;
  for (const char *at = text; *at != '\0'; at = g_utf8_next_char (at))
    {
      gunichar c = g_utf8_get_char (at);
      gboolean is_at_end = at == text || *g_utf8_next_char (at) == '\0';

      if (g_unichar_iscntrl (c) || g_unichar_type (c) == G_UNICODE_FORMAT ||
          (g_unichar_isspace (c) && (is_at_end || g_unichar_type (c) != G_UNICODE_SPACE_SEPARATOR)))
        return FALSE;
    }
  return TRUE;
}

static gboolean
check_user (const FbUser *user, GError **error)
{
  if (*user->name == '\0')
    return fb_refuse (error, _ ("A user needs a name."));
  if (g_utf8_strlen (user->name, -1) > FB_MAX_USER_NAME)
    return fb_refuse (error, _ ("A user’s name has at most %d characters."), FB_MAX_USER_NAME);
  if (!is_plain (user->name))
    return fb_refuse (error,
                      _ ("A user’s name is one line, with no hidden characters and no space at either end."));
  if (user->systems[0] != NULL && user->role != FB_OPERATOR)
    return fb_refuse (error, _ ("Only an operator can be limited to subsystems."));
  for (char **system = user->systems; *system != NULL; system++)
    if (**system == '\0' || strchr (*system, '\n') != NULL)
      return fb_refuse (error, _ ("The name of a subsystem is one line, and is not empty."));
  return TRUE;
}

gboolean
fb_users_check_systems (const FbUser *user, const FbModel *model, GError **error)
{
  g_autoptr (GHashTable) systems = fb_name_table_new (NULL, NULL);

  for (const FbItem *item = NULL; user->systems[0] != NULL && (item = fb_model_next (model, item));)
    if (item->system != NULL)
      g_hash_table_add (systems, item->system);
  for (char **system = user->systems; *system != NULL; system++)
    if (!g_hash_table_contains (systems, *system))
      {
        g_autofree const char **names = (const char **) g_hash_table_get_keys_as_array (systems, NULL);
        FbNearest nearest = { *system };

        for (const char **name = names; *name != NULL; name++)
          fb_nearest_offer (&nearest, *name);
        return fb_refuse_suggesting (error, nearest.best, _ ("The project has no subsystem “%s”."), *system);
      }
  return TRUE;
}

static char *
make_token (GError **error)
{
  guint8 bytes[TOKEN_BYTES];
  GString *token;

  if (getentropy (bytes, sizeof bytes) != 0)
    {
      fb_refuse (error, _ ("The system gave no random numbers for a token: %s."), g_strerror (errno));
      return NULL;
    }
  token = g_string_new (NULL);
  for (gsize i = 0; i < sizeof bytes; i++)
    g_string_append_printf (token, "%02x", bytes[i]);
  return g_string_free (token, FALSE);
}

char *
fb_users_add (FbUsers *self, const FbUser *user, GError **error)
{
  FbStore *store = self->store;
  g_autofree char *token = check_user (user, error) ? make_token (error) : NULL;
  g_autofree char *hash = token != NULL ? hash_token (token) : NULL;
  g_autofree char *key = fb_fold (user->name);
  g_autofree char *systems = g_strjoinv ("\n", user->systems);
  sqlite3_stmt *row;

  if (token == NULL)
    return NULL;
  fb_store_begin (store, TRUE);
  fb_store_execute (store, CREATE_TABLE);
  row = fb_store_query (store, "SELECT name FROM users WHERE key = ?", "s", key);
  if (fb_store_next (store, row))
    fb_refuse (&store->error, _ ("There is a user “%s” already. For a new token or role, remove them first."),
               user->name);
  else if (fb_store_read_number (store, "SELECT count (*) FROM users") >= FB_MAX_USERS)
    fb_refuse (&store->error, _ ("A project has at most %d users."), FB_MAX_USERS);
  fb_store_run (store, INSERT_ROW, "sssss", key, user->name, fb_user_role_names[user->role], systems, hash);

  /* A connection's own writes do not change its data_version. */
  self->version = 0;
  return fb_store_end (store, error) ? g_steal_pointer (&token) : NULL;
}

gboolean
fb_users_remove (FbUsers *self, const char *name, GError **error)
{
  FbStore *store = self->store;
  g_autofree char *key = fb_fold (name);
  gboolean is_found;

  fb_store_begin (store, TRUE);
  is_found = has_table (store);
  if (is_found)
    fb_store_run (store, "DELETE FROM users WHERE key = ?", "s", key);
  if (store->error == NULL && (!is_found || sqlite3_changes (store->db) == 0))
    fb_refuse (&store->error, _ ("There is no user “%s”."), name);
  self->version = 0;
  return fb_store_end (store, error);
}
