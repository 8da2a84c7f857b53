#include "ui/operate/fb-event-text.h"

#include "engine/commands/fb-read.h"
#include "engine/exchange/fb-csv.h"
#include "engine/model/fb-file.h"
#include "engine/model/fb-tree.h"
#include "widgets-lib/fb-format.h"

#include <glib/gi18n-lib.h>

const char *
fb_event_kind_get_label (FbEventKind kind)
{
  static const char *const labels[FB_N_EVENT_KINDS] = {
    [FB_EVENT_EDIT] = NC_ ("event", "Edit"),         [FB_EVENT_RUN] = NC_ ("event", "Run"),
    [FB_EVENT_WRITE] = NC_ ("event", "Operation"),   [FB_EVENT_FAULT] = NC_ ("event", "Fault"),
    [FB_EVENT_ALARM] = NC_ ("event", "Alarm"),       [FB_EVENT_INSTRUCT] = NC_ ("event", "Instructor"),
    [FB_EVENT_BOOKMARK] = NC_ ("event", "Bookmark"),
  };

  return g_dpgettext2 (GETTEXT_PACKAGE, "event", labels[kind]);
}

gboolean
fb_read_clock (const char *text, gint64 *time_us, GError **error)
{
  g_auto (GStrv) parts = g_strsplit (text, ":", 3);
  double total_us = 0;
  gboolean good = parts[0] != NULL;

  for (int i = 0; good && parts[i]; i++)
    {
      g_autofree char *word = fb_entry_to_word (parts[i], NULL);
      gint64 part_us = 0;

      good = word && fb_read_duration ("time", word, 0, &part_us, NULL);
      total_us = total_us * 60 + (double) part_us;
    }
  if (!good || total_us > (double) FB_MAX_TIME_US)
    return fb_refuse (error, _ ("“%s” is not a time. Write it as 0:12:40, or as 90s or 15min."), text);
  *time_us = (gint64) total_us;
  return TRUE;
}

typedef struct
{
  GPtrArray *events;
  GHashTable *cells; /* from an ID to its subsystem and name */
} Export;

static void
export_free (gpointer data)
{
  Export *export = data;

  g_ptr_array_unref (export->events);
  g_hash_table_unref (export->cells);
  g_free (export);
}

static void
append_event (GString *text, const FbEvent *event, const char *item_cells)
{
  g_autoptr (GDateTime) wall = g_date_time_new_from_unix_local (event->wall_us / G_USEC_PER_SEC);
  g_autofree char *when = wall ? g_date_time_format_iso8601 (wall) : NULL;

  g_string_append_printf (text, "%" G_GINT64_FORMAT ".%06d,%s,", event->time_us / G_USEC_PER_SEC,
                          (int) (event->time_us % G_USEC_PER_SEC), when ? when : "");
  fb_csv_append_text (text, fb_event_kind_get_label (event->kind));
  fb_csv_append_text (g_string_append_c (text, ','), event->user);
  g_string_append_printf (text, ",%s,", item_cells ? item_cells : ",");
  fb_csv_append_text (text, event->text);
  g_string_append (text, "\r\n");
}

static void
write_events (GTask *task, gpointer file, gpointer data, GCancellable *cancellable)
{
  const Export *export = data;
  g_autoptr (GString) text = g_string_new ("time,wall_time,kind,user,subsystem,item,event\r\n");
  g_autoptr (GBytes) bytes = NULL;
  GError *error = NULL;

  for (guint i = 0; i < export->events->len; i++)
    {
      const FbEvent *event = export->events->pdata[i];

      append_event (text, event, g_hash_table_lookup (export->cells, GUINT_TO_POINTER (event->item)));
    }
  if ((bytes = fb_csv_encode (text->str, NULL, &error)) && fb_file_write_bytes (file, bytes, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

void
fb_events_export (GPtrArray *events, const FbModel *model, GFile *file, GAsyncReadyCallback callback,
                  gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (file, NULL, callback, user_data);
  Export export = { g_ptr_array_ref (events), g_hash_table_new_full (NULL, NULL, NULL, g_free) };

  /* The model belongs to this thread. */
  for (guint i = 0; i < events->len; i++)
    {
      const FbItem *item = fb_model_get (model, ((FbEvent *) events->pdata[i])->item);
      const char *system = item ? fb_model_get_system (model, item) : NULL;
      GString *cells;

      if (!item || g_hash_table_contains (export.cells, GUINT_TO_POINTER (item->id)))
        continue;
      fb_csv_append_text (cells = g_string_new (NULL), system ? system : "");
      fb_csv_append_text (g_string_append_c (cells, ','), item->name);
      g_hash_table_insert (export.cells, GUINT_TO_POINTER (item->id), g_string_free (cells, FALSE));
    }
  g_task_set_task_data (task, g_memdup2 (&export, sizeof export), export_free);
  g_task_run_in_thread (task, write_events);
}
