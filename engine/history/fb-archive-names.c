/* Which series holds the past of which variable. A tag and its output are two names of one. */
#include "engine/history/fb-archive-private.h"
#include "engine/history/fb-coverage.h"

guint
fb_archive_find (const FbArchive *self, FbRef variable)
{
  return GPOINTER_TO_UINT (g_hash_table_lookup (self->names, &variable));
}

static void
remember (FbArchive *self, FbRef variable, guint number)
{
  g_hash_table_insert (self->names, g_memdup2 (&variable, sizeof variable), GUINT_TO_POINTER (number));
  g_array_set_size (self->series, MAX (self->series->len, number + 1));
}

void
fb_archive_load_names (FbArchive *self)
{
  sqlite3_stmt *row = fb_store_query (self->store, "SELECT id, ifnull (port, ''), series FROM names", "");

  while (fb_store_next (self->store, row))
    {
      const char *port = (const char *) sqlite3_column_text (row, 1);
      gint64 number = sqlite3_column_int64 (row, 2);

      if (number < 1 || number > FB_MAX_ID)
        fb_store_report_damage (self->store, "names");
      else
        remember (
            self,
            (FbRef){ (FbId) sqlite3_column_int64 (row, 0), *port != '\0' ? g_quark_from_string (port) : 0 },
            (guint) number);
    }
}

static void
store_name (gpointer key, gpointer number, gpointer archive)
{
  const FbRef *variable = key;
  FbArchive *self = archive;

  fb_archive_make_room (self, 0);
  fb_store_run (self->store, "REPLACE INTO names VALUES (?, ifnull (?, ''), ?)", "isi", (gint64) variable->id,
                g_quark_to_string (variable->port), (gint64) GPOINTER_TO_UINT (number));
}

void
fb_archive_store_names (FbArchive *self)
{
  g_hash_table_foreach (self->names, store_name, self);
}

static void
name (FbArchive *self, FbRef variable, guint number)
{
  if (variable.id == 0 || fb_archive_find (self, variable) == number)
    return;
  remember (self, variable, number);
  store_name (&variable, GUINT_TO_POINTER (number), self);
}

/* Returns 0 if @variable has no series, or another variable has taken it. */
static guint
claim (FbArchive *self, FbRef variable)
{
  guint number = fb_archive_find (self, variable);

  if (number == 0 || fb_archive_get_series (self, number)->is_covered)
    return 0;
  fb_archive_get_series (self, number)->is_covered = TRUE;
  return number;
}

void
fb_archive_assign (FbArchive *self, const GArray *covered)
{
  const FbCovered *all = (const FbCovered *) (gconstpointer) covered->data;
  guint *numbers = (guint *) (gpointer) g_array_set_size (self->probed, covered->len)->data;

  for (guint i = 0; i < self->series->len; i++)
    fb_archive_get_series (self, i)->is_covered = FALSE;

  /* When a tag and its output part, the tag keeps their past. */
  for (guint i = 0; i < covered->len; i++)
    numbers[i] = all[i].variable.port == 0 ? claim (self, all[i].variable) : 0;
  for (guint i = 0; i < covered->len; i++)
    {
      if (numbers[i] == 0)
        numbers[i] = claim (self, all[i].variable.port == 0 ? all[i].output : all[i].variable);
      if (numbers[i] == 0)
        numbers[i] = self->series->len;
      name (self, all[i].variable, numbers[i]);
      name (self, all[i].output, numbers[i]);
      fb_archive_get_series (self, numbers[i])->is_covered = TRUE;
    }
}
