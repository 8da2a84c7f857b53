/* Opening, making and copying the file, and its transactions. */
#include "engine/model/fb-file.h"
#include "engine/store/fb-store-private.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <unistd.h>

#define APPLICATION_ID 1181514082 /* "Flyb" */
#define FORMAT_VERSION 1
#define BUSY_RETRY_US 1000
#define GAP_US 3000
#define MOST_WITHOUT_GAP_US 100000

/* An automatic variable has a row in `ports` only when it is wired or differs from its preset. */
static const char schema[] =
    "CREATE TABLE settings (step_us INTEGER NOT NULL, ordering TEXT NOT NULL, rounds INTEGER NOT NULL,"
    " seed INTEGER NOT NULL, last_id INTEGER NOT NULL);"
    "CREATE TABLE items (id INTEGER PRIMARY KEY, kind TEXT NOT NULL, name TEXT NOT NULL, description TEXT,"
    " system TEXT, parent_id INTEGER, x REAL, y REAL, flipped INTEGER, route TEXT);"
    "CREATE TABLE variables (id INTEGER PRIMARY KEY, type TEXT NOT NULL, value REAL NOT NULL, unit TEXT,"
    " low REAL, high REAL, flags TEXT NOT NULL, port TEXT);"
    "CREATE TABLE modules (id INTEGER PRIMARY KEY, algorithm TEXT NOT NULL, step_us INTEGER, count INTEGER,"
    " disabled INTEGER NOT NULL, rank INTEGER, stream TEXT);"
    "CREATE TABLE ports (id INTEGER, port TEXT, value REAL, source_id INTEGER, source_port TEXT,"
    " PRIMARY KEY (id, port)) WITHOUT ROWID;"
    "CREATE TABLE options (id INTEGER, name TEXT, text TEXT NOT NULL, PRIMARY KEY (id, name)) WITHOUT ROWID;"
    "CREATE TABLE properties (id INTEGER, key TEXT, value TEXT NOT NULL, PRIMARY KEY (id, key));"
    "CREATE TABLE parts (id INTEGER PRIMARY KEY, stream TEXT NOT NULL);"
    "CREATE TABLE notes (id INTEGER PRIMARY KEY, width REAL NOT NULL, height REAL);"
    "CREATE TABLE trends (id INTEGER PRIMARY KEY, span_us INTEGER NOT NULL);"
    "CREATE TABLE pens (id INTEGER, pen INTEGER, source_id INTEGER NOT NULL, source_port TEXT,"
    " PRIMARY KEY (id, pen)) WITHOUT ROWID;"
    "CREATE TABLE snapshots (key TEXT PRIMARY KEY, name TEXT NOT NULL, time_us INTEGER NOT NULL,"
    " data BLOB NOT NULL, description TEXT, opening INTEGER NOT NULL, branch INTEGER);"
    "CREATE TABLE results (number INTEGER PRIMARY KEY, trainee TEXT NOT NULL, lesson TEXT NOT NULL,"
    " percent REAL NOT NULL, data BLOB NOT NULL);"
    "CREATE TABLE identity (number INTEGER NOT NULL);"
    "CREATE TABLE overtaken (id INTEGER PRIMARY KEY);"
    "CREATE TABLE events (number INTEGER PRIMARY KEY, kind TEXT NOT NULL, time_us INTEGER NOT NULL,"
    " wall_us INTEGER NOT NULL, item INTEGER, user TEXT NOT NULL, text TEXT NOT NULL);";

void
fb_store_report_damage (FbStore *self, const char *detail)
{
  if (self->error == NULL)
    g_set_error (&self->error, FB_ERROR, FB_ERROR_DAMAGED,
                 _ ("“%s” is damaged (%s). It was left as it is; open a copy that you saved."), self->name,
                 detail);
}

static void
report_foreign (FbStore *self)
{
  g_set_error (&self->error, FB_ERROR, FB_ERROR_NOT_A_PROJECT,
               _ ("“%s” is not a Flyball project. Open a .flyball project or a .fbs script."), self->name);
}

static gboolean
is_for_want_of_room (int cause)
{
  return cause == ENOSPC || cause == EDQUOT || cause == EFBIG;
}

/* Why a write failed, as an errno; or 0 if it was neither for want of room nor of leave to write. */
static int
find_cause (FbStore *self, int code)
{
  int cause = sqlite3_system_errno (self->db);

  if (code != SQLITE_IOERR && code != SQLITE_CANTOPEN)
    return code == SQLITE_FULL ? ENOSPC : code == SQLITE_READONLY ? EACCES : 0;

  /* A rollback may have left another errno. */
  if (code == SQLITE_IOERR && !is_for_want_of_room (cause))
    sqlite3_file_control (self->db, "main", SQLITE_FCNTL_LAST_ERRNO, &cause);
  if (is_for_want_of_room (cause) || cause == EROFS)
    return cause;

  /* SQLite tries to read a journal that it cannot make, so the errno is of that. */
  return code == SQLITE_CANTOPEN && self->is_writing && (cause == ENOENT || cause == EACCES) ? EACCES : 0;
}

static gboolean
check (FbStore *self, int result)
{
  int code = result & 0xff; /* a backup gives the extended one */

  if (code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE || self->error != NULL)
    return self->error == NULL;
  if (code == SQLITE_NOTADB)
    report_foreign (self);
  else if (code == SQLITE_CORRUPT || code == SQLITE_ERROR || code == SQLITE_CONSTRAINT)
    fb_store_report_damage (self, sqlite3_errmsg (self->db));
  else if (sqlite3_extended_errcode (self->db) == SQLITE_READONLY_DBMOVED)
    g_set_error (&self->error, FB_ERROR, FB_ERROR_STORAGE,
                 _ ("“%s” was moved or deleted while it was open. Put it back, or save a copy."), self->name);
  else if (code == SQLITE_TOOBIG)
    g_set_error (&self->error, FB_ERROR, FB_ERROR_STORAGE,
                 _ ("The plant’s state is too large for “%s”, which holds 1 GB for each snapshot."),
                 self->name);
  else if (find_cause (self, code) != 0)
    fb_refuse_writing (&self->error, self->name, find_cause (self, code));
  else
    g_set_error (&self->error, FB_ERROR, FB_ERROR_STORAGE, _ ("Cannot use “%s”: %s."), self->name,
                 code == SQLITE_CANTOPEN ? g_strerror (sqlite3_system_errno (self->db))
                                         : sqlite3_errstr (code));
  return FALSE;
}

void
fb_store_execute (FbStore *self, const char *sql)
{
  if (self->error == NULL)
    check (self, sqlite3_exec (self->db, sql, NULL, NULL, NULL));
}

sqlite3_stmt *
fb_store_query (FbStore *self, const char *sql, const char *types, ...)
{
  sqlite3_stmt *statement = g_hash_table_lookup (self->statements, sql);
  va_list arguments;

  if (self->error != NULL ||
      (statement == NULL && !check (self, sqlite3_prepare_v2 (self->db, sql, -1, &statement, NULL))))
    return NULL;
  g_hash_table_insert (self->statements, (gpointer) sql, statement);
  sqlite3_reset (statement);

  va_start (arguments, types);
  for (int i = 0; types[i] != '\0'; i++)
    if (types[i] == 'i')
      check (self, sqlite3_bind_int64 (statement, i + 1, va_arg (arguments, gint64)));
    else if (types[i] == 'd')
      check (self, sqlite3_bind_double (statement, i + 1, va_arg (arguments, double)));
    else if (types[i] == 's')
      check (self, sqlite3_bind_text (statement, i + 1, va_arg (arguments, const char *), -1, SQLITE_STATIC));
    else
      {
        gsize size;
        const void *data = g_bytes_get_data (va_arg (arguments, GBytes *), &size);

        check (self, sqlite3_bind_blob64 (statement, i + 1, data, size, SQLITE_STATIC));
      }
  va_end (arguments);
  return statement;
}

gboolean
fb_store_next (FbStore *self, sqlite3_stmt *statement)
{
  int code = statement != NULL && self->error == NULL ? sqlite3_step (statement) : SQLITE_DONE;

  return check (self, code) && code == SQLITE_ROW;
}

/* SQLite keeps no queue, so writes that follow each other at once would shut out another connection. */
static void
leave_gap (FbStore *self)
{
  gint64 now_us = g_get_monotonic_time ();

  if (now_us - self->ended_us < GAP_US)
    {
      if (now_us - self->last_gap_us < MOST_WITHOUT_GAP_US)
        return;
      g_usleep (GAP_US);
    }
  self->last_gap_us = now_us;
}

void
fb_store_begin (FbStore *self, gboolean writes)
{
  self->is_writing = writes;
  if (writes)
    leave_gap (self);
  fb_store_execute (self, writes ? "BEGIN IMMEDIATE" : "BEGIN");
}

gboolean
fb_store_end (FbStore *self, GError **error)
{
  for (sqlite3_stmt *statement = NULL; (statement = sqlite3_next_stmt (self->db, statement));)
    sqlite3_reset (statement);
  if (!sqlite3_get_autocommit (self->db))
    fb_store_execute (self, "COMMIT");
  self->ended_us = g_get_monotonic_time ();
  if (self->error == NULL)
    return TRUE;
  sqlite3_exec (self->db, "ROLLBACK", NULL, NULL, NULL);
  g_propagate_error (error, g_steal_pointer (&self->error));
  return FALSE;
}

/* SQLite's own handler soon tries only ten times a second, and would miss the gaps in a stream of edits. */
static int
on_busy (void *data, int n_tries)
{
  FbStore *self = data;

  if (n_tries == 0)
    self->busy_since_us = g_get_monotonic_time ();
  if (g_get_monotonic_time () - self->busy_since_us >= self->patience_us)
    return FALSE;
  g_usleep (BUSY_RETRY_US);
  return TRUE;
}

/* A rollback journal keeps the project one file whenever no write is under way. Even a reader opens it
 * for writing, so that SQLite can undo a write that a kill cut short. */
FbStore *
fb_store_connect (const char *path, const char *shown_path)
{
  g_autofree char *absolute = path != NULL ? g_canonicalize_filename (path, NULL) : g_strdup (":memory:");
  FbStore *self = g_new0 (FbStore, 1);

  self->name = g_filename_display_basename (shown_path);
  self->patience_us = FB_STORE_PATIENCE_US;
  self->statements = g_hash_table_new (NULL, NULL);
  if (check (self, sqlite3_open_v2 (absolute, &self->db, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, NULL)))
    {
      /* A project holds data only: nothing in it is run. */
      sqlite3_db_config (self->db, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
      sqlite3_db_config (self->db, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
      sqlite3_db_config (self->db, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
      sqlite3_db_config (self->db, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
      sqlite3_busy_handler (self->db, on_busy, self);
    }
  return self;
}

int
fb_store_read_number (FbStore *self, const char *sql)
{
  sqlite3_stmt *row = fb_store_query (self, sql, "");
  int number = fb_store_next (self, row) ? sqlite3_column_int (row, 0) : 0;

  sqlite3_reset (row);
  return number;
}

gboolean
fb_store_check_format (FbStore *self, GError **error)
{
  int version;

  fb_store_execute (self, "PRAGMA synchronous = EXTRA");
  fb_store_begin (self, FALSE);
  if (fb_store_read_number (self, "PRAGMA application_id") != APPLICATION_ID && self->error == NULL)
    report_foreign (self);
  version = fb_store_read_number (self, "PRAGMA user_version");
  if (version > FORMAT_VERSION)
    g_set_error (
        &self->error, FB_ERROR, FB_ERROR_NEWER,
        _ ("“%s” comes from a newer Flyball (format %d; this one reads %d). Update Flyball to open it."),
        self->name, version, FORMAT_VERSION);
  else if (version < 1)
    fb_store_report_damage (self, _ ("it has no format version"));
  return fb_store_end (self, error);
}

static gboolean
check_pages (FbStore *self, GError **error)
{
  sqlite3_stmt *row;

  fb_store_begin (self, FALSE);
  row = fb_store_query (self, "PRAGMA quick_check (1)", "");
  if (fb_store_next (self, row) && g_strcmp0 ((const char *) sqlite3_column_text (row, 0), "ok") != 0)
    fb_store_report_damage (self, _ ("its pages do not fit together"));
  return fb_store_end (self, error);
}

FbStore *
fb_store_open (const char *path, gboolean writable, GError **error)
{
  g_autoptr (FbStore) self = fb_store_connect (path, path);

  if (!fb_store_check_format (self, error) || !check_pages (self, error) ||
      (writable && (self->lock = fb_lock_take (path, error)) == NULL))
    return NULL;
  return g_steal_pointer (&self);
}

void
fb_store_free (FbStore *self)
{
  for (sqlite3_stmt *statement; self->db != NULL && (statement = sqlite3_next_stmt (self->db, NULL));)
    sqlite3_finalize (statement);
  sqlite3_close (self->db);
  g_clear_pointer (&self->lock, fb_lock_free);
  g_hash_table_unref (self->statements);
  g_clear_error (&self->error);
  g_free (self->name);
  g_free (self);
}

const char *
fb_store_get_path (const FbStore *self)
{
  return sqlite3_db_filename (self->db, "main");
}

gboolean
fb_store_is_project (const char *path)
{
  g_autofree char *lower = g_ascii_strdown (path, -1);

  return g_str_has_suffix (lower, FB_PROJECT_SUFFIX);
}

typedef gboolean (*FillFunc) (FbStore *fresh, gpointer data, GError **error);

static gboolean
report_errno (const char *path, GError **error)
{
  int code = errno;
  g_autofree char *name = g_filename_display_name (path);

  return fb_refuse_writing (error, name, code);
}

static gboolean
write_whole (const char *path, FillFunc fill, gpointer data, GError **error)
{
  g_autoptr (FbLock) lock = fb_lock_take (path, error);
  g_autofree char *temporary = g_strconcat (path, ".XXXXXX", NULL);
  g_autofree char *journal = g_strconcat (path, "-journal", NULL);
  int fd = lock != NULL ? g_mkstemp_full (temporary, O_RDWR | O_CLOEXEC, 0666) : -1;
  gboolean is_written;
  FbStore *fresh;

  if (fd < 0)
    return lock != NULL && report_errno (path, error);
  close (fd);
  fresh = fb_store_connect (temporary, path);
  fb_store_execute (fresh, "PRAGMA journal_mode = MEMORY");
  is_written = fill (fresh, data, error) && fb_store_inherit_users (fresh, path, error);
  fb_store_free (fresh);

  /* SQLite would apply the journal of the file that is replaced to the new one. */
  if (is_written)
    g_unlink (journal);
  is_written = is_written && (g_rename (temporary, path) == 0 || report_errno (path, error));
  if (!is_written)
    g_unlink (temporary);
  return is_written;
}

static void
give_identity (FbStore *fresh)
{
  fb_store_run (fresh, "REPLACE INTO identity (rowid, number) VALUES (1, ?)", "i",
                (gint64) g_random_int_range (1, G_MAXINT));
}

int
fb_store_read_identity (FbStore *self)
{
  int number;

  fb_store_begin (self, FALSE);
  number = fb_store_read_number (self, "SELECT number FROM identity");
  return fb_store_end (self, NULL) ? number : 0;
}

typedef struct
{
  const FbModel *model;
  const GPtrArray *snapshots;
} Contents;

static gboolean
fill_with_contents (FbStore *fresh, gpointer data, GError **error)
{
  const Contents *contents = data;

  fb_store_begin (fresh, TRUE);
  fb_store_execute (fresh, "PRAGMA application_id = " G_STRINGIFY (APPLICATION_ID));
  fb_store_execute (fresh, "PRAGMA user_version = " G_STRINGIFY (FORMAT_VERSION));
  fb_store_execute (fresh, schema);
  fb_store_insert_model (fresh, contents->model);
  for (guint i = 0; contents->snapshots != NULL && i < contents->snapshots->len; i++)
    fb_store_insert_snapshot (fresh, g_ptr_array_index (contents->snapshots, i));
  give_identity (fresh);
  return fb_store_end (fresh, error);
}

gboolean
fb_store_create (const char *path, const FbModel *model, const GPtrArray *snapshots, GError **error)
{
  return write_whole (path, fill_with_contents, &(Contents){ model, snapshots }, error);
}

static gboolean
fill_with_copy (FbStore *fresh, gpointer original, GError **error)
{
  sqlite3_backup *backup = fresh->error == NULL
                               ? sqlite3_backup_init (fresh->db, "main", ((FbStore *) original)->db, "main")
                               : NULL;

  check (fresh, backup != NULL ? sqlite3_backup_step (backup, -1) : SQLITE_IOERR);
  check (fresh, sqlite3_backup_finish (backup));
  give_identity (fresh);
  return fb_store_end (fresh, error);
}

gboolean
fb_store_copy (FbStore *self, const char *path, GError **error)
{
  return write_whole (path, fill_with_copy, self, error);
}
