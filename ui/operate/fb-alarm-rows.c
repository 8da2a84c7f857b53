#include "ui/operate/fb-alarm-rows.h"

#include "canvas/fb-access.h"
#include "widgets-lib/fb-format.h"

#include <glib/gi18n-lib.h>

static int
compare_urgency (gconstpointer first, gconstpointer second)
{
  const FbAlarmRow *a = first, *b = second;

  if (fb_alarm_row_is_new (a) != fb_alarm_row_is_new (b))
    return fb_alarm_row_is_new (a) ? -1 : 1;
  if (a->priority != b->priority)
    return a->priority - b->priority;
  return (a->status.since_us < b->status.since_us) - (a->status.since_us > b->status.since_us);
}

static GArray *
make_rows (FbSession *session)
{
  const GArray *alarms = fb_session_get_alarms (session);
  GArray *rows = g_array_sized_new (FALSE, FALSE, sizeof (FbAlarmRow), alarms->len);

  for (guint i = 0; i < alarms->len; i++)
    {
      FbAlarmRow row = { g_array_index (alarms, FbAlarmStatus, i) };
      const FbItem *alarm = fb_model_get (fb_session_get_model (session), row.status.id);
      FbAlarmSpec spec;

      /* The replica hears of a deletion before the list does. */
      if (!alarm || !fb_alarm_read (alarm, &spec, NULL))
        continue;
      row.priority = spec.priority;
      g_array_append_val (rows, row);
    }
  g_array_sort (rows, compare_urgency);
  return rows;
}

/* Every view asks at each change, so the session keeps the last answer. */
typedef struct
{
  guint64 revision;
  GBytes *alarms;
  GArray *rows;
} Answer;

static void
answer_free (gpointer data)
{
  Answer *answer = data;

  g_bytes_unref (answer->alarms);
  g_array_unref (answer->rows);
  g_free (answer);
}

GArray *
fb_list_alarm_rows (FbSession *session)
{
  const GArray *now = fb_session_get_alarms (session);
  g_autoptr (GBytes) alarms = g_bytes_new (now->data, now->len * sizeof (FbAlarmStatus));
  guint64 revision = fb_model_get_revision (fb_session_get_model (session));
  Answer *answer = g_object_get_data (G_OBJECT (session), "fb-alarm-rows");

  if (!answer || answer->revision != revision || !g_bytes_equal (answer->alarms, alarms))
    {
      answer = g_new (Answer, 1);
      *answer = (Answer){ revision, g_steal_pointer (&alarms), make_rows (session) };
      g_object_set_data_full (G_OBJECT (session), "fb-alarm-rows", answer, answer_free);
    }
  return g_array_ref (answer->rows);
}

const char *
fb_alarm_row_get_state (const FbAlarmRow *self)
{
  gboolean active = self->status.state & FB_ALARM_ACTIVE;

  if (self->status.state & FB_ALARM_SHELVED)
    return active ? _ ("Shelved, active") : _ ("Shelved");
  if (self->status.state & FB_ALARM_SUPPRESSED)
    return active ? _ ("Suppressed, active") : _ ("Suppressed");
  if (self->status.state & FB_ALARM_UNACKNOWLEDGED)
    return active ? _ ("Unacknowledged") : _ ("Cleared, unack.");
  return _ ("Acknowledged");
}

const char *
fb_priority_get_label (int priority)
{
  static const char *const labels[FB_LEAST_URGENT] = { NC_ ("priority", "Urgent"), NC_ ("priority", "High"),
                                                       NC_ ("priority", "Low"), NC_ ("priority", "Notice") };

  return g_dpgettext2 (GETTEXT_PACKAGE, "priority", labels[priority - 1]);
}

/* Returns NULL for the kinds that measure nothing. */
static char *
format_measure (const FbModel *model, const FbAlarmSpec *spec, double value, const char *per)
{
  FbVariableInfo info = { 0 };
  g_autofree char *unit = NULL;

  if (spec->kind >= FB_ALARM_DISCRETE)
    return NULL;
  fb_model_describe (model, fb_model_resolve_mention (model, spec->tag), &info);
  unit = g_strconcat (info.unit ? info.unit : "", per, NULL);
  return fb_format_reading ((FbReading){ value }, FB_REAL, unit);
}

char *
fb_alarm_dup_condition (const FbModel *model, const FbItem *alarm)
{
  g_autofree char *limit = NULL;
  FbAlarmSpec spec;

  fb_alarm_read (alarm, &spec, NULL);
  limit = format_measure (model, &spec, spec.limit, spec.kind == FB_ALARM_RATE ? "/s" : "");
  return g_strjoin (" ", fb_alarm_kind_get_label (spec.kind), limit, NULL);
}

char *
fb_alarm_row_dup_value (const FbAlarmRow *self, const FbModel *model)
{
  FbAlarmSpec spec;

  fb_alarm_read (fb_model_get (model, self->status.id), &spec, NULL);
  return self->status.state & (FB_ALARM_ACTIVE | FB_ALARM_UNACKNOWLEDGED)
             ? format_measure (model, &spec, self->status.value, "")
             : NULL;
}

char *
fb_alarm_rows_dup_ack (FbSession *session, const FbAlarmRow *rows, guint n_rows)
{
  const FbModel *model = fb_session_get_model (session);
  GString *command = g_string_new ("ack");
  gboolean any = FALSE;

  for (guint i = 0; i < n_rows; i++)
    if (fb_alarm_row_is_new (&rows[i]) && fb_station_can_handle (session, rows[i].status.id))
      {
        g_string_append_printf (command, " %s", fb_model_get (model, rows[i].status.id)->name);
        any = TRUE;
      }
  return g_string_free (command, !any);
}
