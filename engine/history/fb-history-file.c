#include "engine/history/fb-history-file.h"

#include "engine/model/fb-file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <unistd.h>

#define APPLICATION_ID 1181514088 /* "Flyh" */
#define APPLICATION_ID_OFFSET 68
#define FORMAT_VERSION 1
#define MAX_MEMORY_BYTES ((gint64) 64 * 1000 * 1000)

static const char schema[] =
    "CREATE TABLE clock (end_us INTEGER NOT NULL, project INTEGER NOT NULL, branch INTEGER NOT NULL);"
    "INSERT INTO clock VALUES (0, 0, 0);"
    "CREATE TABLE branches (id INTEGER PRIMARY KEY, parent INTEGER NOT NULL, start_us INTEGER NOT NULL,"
    " end_us INTEGER NOT NULL, turn INTEGER NOT NULL);"
    "CREATE TABLE names (id INTEGER, port TEXT, series INTEGER NOT NULL, PRIMARY KEY (id, port))"
    " WITHOUT ROWID;"
    "CREATE TABLE chunks (branch INTEGER, series INTEGER, last_us INTEGER, first_us INTEGER NOT NULL,"
    " samples INTEGER NOT NULL, summaries BLOB NOT NULL, PRIMARY KEY (branch, series, last_us))"
    " WITHOUT ROWID;"
    "CREATE INDEX chunks_by_time ON chunks (branch, last_us);"
    "CREATE TABLE samples (number INTEGER PRIMARY KEY, data BLOB NOT NULL);"
    "CREATE TABLE recent (number INTEGER PRIMARY KEY, entries BLOB NOT NULL);"
    "CREATE TABLE journal (key INTEGER PRIMARY KEY, sum INTEGER NOT NULL, data BLOB NOT NULL, state BLOB);";

char *
fb_history_file_dup_path (const char *project_path)
{
  return g_strconcat (project_path, "-history", NULL);
}

/* Not asked of SQLite, which may write to a database that it opens. */
static gboolean
is_history (const char *path)
{
  int fd = g_file_test (path, G_FILE_TEST_IS_REGULAR) ? g_open (path, O_RDONLY | O_CLOEXEC, 0) : -1;
  guint32 id = 0;
  gboolean is_read = fd >= 0 && pread (fd, &id, sizeof id, APPLICATION_ID_OFFSET) == sizeof id;

  if (fd >= 0)
    close (fd);
  return is_read && GUINT32_FROM_BE (id) == APPLICATION_ID;
}

void
fb_history_file_remove (const char *path)
{
  g_autofree char *journal = g_strconcat (path, "-journal", NULL);

  if (is_history (path) && g_unlink (path) == 0)
    g_unlink (journal);
}

/* With no @path, it is in memory. */
static FbStore *
open_database (const char *path, gint64 max_bytes, GError **error)
{
  g_autoptr (FbStore) self = fb_store_connect (path, path != NULL ? path : "");
  g_autofree char *limit =
      g_strdup_printf ("PRAGMA max_page_count = %" G_GINT64_FORMAT, max_bytes / FB_HISTORY_PAGE_BYTES);
  int version;

  fb_store_execute (self, "PRAGMA page_size = " G_STRINGIFY (FB_HISTORY_PAGE_BYTES));
  fb_store_execute (self, "PRAGMA secure_delete = OFF; PRAGMA cache_size = -16000");
  fb_store_execute (self, limit);
  fb_store_begin (self, TRUE);
  if (fb_store_read_number (self, "PRAGMA application_id") == 0)
    {
      fb_store_execute (self, "PRAGMA application_id = " G_STRINGIFY (APPLICATION_ID));
      fb_store_execute (self, "PRAGMA user_version = " G_STRINGIFY (FORMAT_VERSION));
      fb_store_execute (self, schema);
    }
  version = fb_store_read_number (self, "PRAGMA user_version");
  if (version > FORMAT_VERSION)
    g_set_error (&self->error, FB_ERROR, FB_ERROR_NEWER,
                 _ ("“%s” comes from a newer Flyball, and was left as it is. Update Flyball to read it."),
                 self->name);
  return fb_store_end (self, error) ? g_steal_pointer (&self) : NULL;
}

static FbStore *
open_file (const char *path, const char *name, gint64 max_bytes, GError **error)
{
  int fd = g_open (path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  GStatBuf status;

  if (fd >= 0)
    close (fd);
  else if (errno != EEXIST)
    {
      fb_refuse_writing (error, name, errno);
      return NULL;
    }
  if (is_history (path) || (g_stat (path, &status) == 0 && S_ISREG (status.st_mode) && status.st_size == 0))
    return open_database (path, max_bytes, error);
  g_set_error (error, FB_ERROR, FB_ERROR_STORAGE,
               _ ("“%s” is not a Flyball history, and was left as it is. Move it away, and open the project "
                  "again."),
               name);
  return NULL;
}

FbStore *
fb_history_file_open (const char *path, const GError *failure, gint64 *max_bytes, char **notice)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autoptr (GError) error = failure != NULL ? g_error_copy (failure) : NULL;
  FbStore *self = error == NULL ? open_file (path, name, *max_bytes, &error) : NULL;

  *notice = NULL;
  if (g_error_matches (error, FB_ERROR, FB_ERROR_DAMAGED) ||
      g_error_matches (error, FB_ERROR, FB_ERROR_NOT_A_PROJECT))
    {
      g_clear_error (&error);
      fb_history_file_remove (path);
      self = open_file (path, name, *max_bytes, &error);
      if (self != NULL)
        *notice = g_strdup_printf (
            _ ("The history in “%s” was damaged, so trends begin anew from here. The project is not harmed."),
            name);
    }
  if (self != NULL)
    return self;

  *notice = g_strdup_printf (_ ("For now, the history is kept in memory, and trends begin anew. %s"),
                             error->message);
  *max_bytes = MIN (*max_bytes, MAX_MEMORY_BYTES);
  g_clear_error (&error);
  self = open_database (NULL, *max_bytes, &error);
  if (self == NULL)
    g_error ("No memory for the history: %s", error->message);
  return self;
}

gint64
fb_history_file_measure_room (FbStore *self, gint64 max_bytes)
{
  gint64 n_pages =
      fb_store_read_number (self, "PRAGMA page_count") - fb_store_read_number (self, "PRAGMA freelist_count");

  return max_bytes - n_pages * FB_HISTORY_PAGE_BYTES;
}
