/* Values, the history and the event log, as JSON. */
#include "engine/session/fb-ask-api.h"
#include "engine/session/server/fb-api-private.h"

#include <glib/gi18n-lib.h>

#define USUAL_LIMIT 1000

/* Of all tags together. The network thread writes a page out, so it is kept small. */
#define MOST_SAMPLES 20000

/* ---- Parameters. One that is not given is left as it is. ---- */

static gboolean
read_tags (FbApiCall *self, guint most, GError **error)
{
  const char *list = g_hash_table_lookup (self->parameters, "tags");

  if (list == NULL || *list == '\0')
    return fb_refuse (error, _ ("Name the tags, as in ?tags=A,B."));
  self->tags = g_strsplit (list, ",", -1);
  if (g_strv_length (self->tags) > most)
    return fb_refuse (error, _ ("Ask for at most %d tags at once."), (int) most);
  for (char **tag = self->tags; *tag != NULL; tag++)
    if (*g_strstrip (*tag) == '\0')
      return fb_refuse (error, _ ("One of the tags is empty."));
  return TRUE;
}

static gboolean
read_whole (FbApiCall *self, const char *name, gint64 least, gint64 most, gint64 *number, GError **error)
{
  const char *text = g_hash_table_lookup (self->parameters, name);

  return text == NULL || g_ascii_string_to_signed (text, 10, least, most, number, NULL) ||
         fb_refuse (error, _ ("“%s” must be a whole number from %lld to %lld."), name, (long long) least,
                    (long long) most);
}

static gboolean
read_limit (FbApiCall *self, guint most, GError **error)
{
  gint64 limit = USUAL_LIMIT;
  gboolean is_read = read_whole (self, "limit", 1, most, &limit, error);

  self->limit = (guint) limit;
  return is_read;
}

static gboolean
read_time (FbApiCall *self, const char *name, gint64 *time_us, GError **error)
{
  const char *text = g_hash_table_lookup (self->parameters, name);
  char *end;
  double seconds;

  if (text == NULL)
    return TRUE;
  seconds = g_ascii_strtod (text, &end);
  if (end == text || *end != '\0' || !isfinite (seconds) || seconds < 0)
    return fb_refuse (error, _ ("“%s” must be a number of seconds, and not negative."), name);
  *time_us = llround (MIN (seconds * G_USEC_PER_SEC, (double) FB_MAX_TIME_US));
  return TRUE;
}

/* ---- Pieces of JSON ---- */

static json_t *
make_seconds (gint64 time_us)
{
  return json_real ((double) time_us / G_USEC_PER_SEC);
}

static json_t *
make_value (FbReading reading)
{
  return isfinite (reading.value) && !(reading.quality & FB_QUALITY_UNKNOWN) ? json_real (reading.value)
                                                                             : json_null ();
}

/* NULL if it is good. */
static const char *
name_quality (FbReading reading)
{
  if (reading.quality & FB_QUALITY_UNKNOWN)
    return "unknown";
  if (reading.quality & FB_QUALITY_BAD || !isfinite (reading.value))
    return "bad";
  if (reading.quality & FB_QUALITY_STALE)
    return "stale";
  return reading.quality & FB_QUALITY_HELD ? "held" : NULL;
}

/* Takes @member, and is NULL in its place if it is empty. */
static json_t *
unless_empty (json_t *member)
{
  if (json_object_size (member) > 0 || json_array_size (member) > 0)
    return member;
  json_decref (member);
  return NULL;
}

/* ---- Values ---- */

static void
ask_values (FbApiCall *self, FbApiAnswerFunc answered)
{
  fb_api_call_ask_question (self, FB_ASK_VALUES, g_variant_new ("(^as)", self->tags), answered);
}

static void
on_values (FbApiCall *self, const FbMessage *answer)
{
  json_t *values = json_object (), *qualities = json_object ();
  g_autoptr (GVariantIter) iter = NULL;
  FbReading reading;
  gint64 time_us;

  g_variant_get (answer->variant, FB_VALUES_TYPE, &time_us, &iter);
  for (char **tag = self->tags;
       g_variant_iter_next (iter, "(u&sdu)", NULL, NULL, &reading.value, &reading.quality); tag++)
    {
      json_object_set_new (values, *tag, make_value (reading));
      if (name_quality (reading) != NULL)
        json_object_set_new (qualities, *tag, json_string (name_quality (reading)));
    }
  fb_api_call_reply (self, json_pack ("{s:o, s:o, s:o*}", "time", make_seconds (time_us), "values", values,
                                      "quality", unless_empty (qualities)));
}

void
fb_api_call_get_values (FbApiCall *self)
{
  g_autoptr (GError) error = NULL;

  if (read_tags (self, FB_MAX_ASKED_VALUES, &error))
    ask_values (self, on_values);
  else
    fb_api_call_refuse (self, error);
}

/* ---- The history ---- */

static json_t *
make_sample (const FbSample *sample)
{
  return json_pack ("[o, o, s*]", make_seconds (sample->time_us), make_value (sample->reading),
                    name_quality (sample->reading));
}

static void
append_time (GString *path, const char *name, gint64 time_us)
{
  g_string_append_printf (path, "&%s=%" G_GINT64_FORMAT ".%06d", name, time_us / G_USEC_PER_SEC,
                          (int) (time_us % G_USEC_PER_SEC));
}

static json_t *
make_next_history (FbApiCall *self, gint64 from_us)
{
  g_autoptr (GString) path = g_string_new (FB_API_PATH "history?tags=");

  g_string_append_uri_escaped (path, g_hash_table_lookup (self->parameters, "tags"), ",/", FALSE);
  append_time (path, "from", from_us);
  if (self->query.to_us < FB_MAX_TIME_US)
    append_time (path, "to", self->query.to_us);
  g_string_append_printf (path, "&limit=%u", self->limit);
  return json_string (path->str);
}

static void
on_past (FbApiCall *self, const FbMessage *answer)
{
  const FbPast *past = answer->past;
  json_t *samples = json_object (), *before = json_object (), *unrecorded = json_array ();

  for (guint i = 0; i < past->n_traces; i++)
    {
      const FbTrace *trace = &past->traces[i];
      json_t *list = json_array ();

      for (guint s = 0; s < trace->samples->len; s++)
        json_array_append_new (list, make_sample (&g_array_index (trace->samples, FbSample, s)));
      json_object_set_new (samples, self->tags[i], list);
      if (trace->start.time_us < self->query.from_us && !(trace->start.reading.quality & FB_QUALITY_UNKNOWN))
        json_object_set_new (before, self->tags[i], make_sample (&trace->start));
      if (!trace->is_recorded)
        json_array_append_new (unrecorded, json_string (self->tags[i]));
    }
  fb_api_call_reply (
      self, json_pack ("{s:o, s:o*, s:o*, s:o, s:o?}", "samples", samples, "before", unless_empty (before),
                       "unrecorded", unless_empty (unrecorded), "end", make_seconds (past->end_us), "next",
                       past->until_us < self->query.to_us ? make_next_history (self, past->until_us) : NULL));
}

static void
on_resolved (FbApiCall *self, const FbMessage *answer)
{
  GArray *variables = g_array_new (FALSE, FALSE, sizeof (FbRef));
  g_autoptr (GVariantIter) iter = NULL;
  const char *port;

  g_variant_get (answer->variant, FB_VALUES_TYPE, NULL, &iter);
  for (FbId id; g_variant_iter_next (iter, "(u&sdu)", &id, &port, NULL, NULL);)
    g_array_append_vals (variables, &(FbRef){ id, *port != '\0' ? g_quark_try_string (port) : 0 }, 1);
  self->query.limit = MIN (self->limit, MOST_SAMPLES / variables->len);
  fb_api_call_ask (self, (FbRequest){ FB_REQUEST_READ_PAST, .variables = variables, .query = self->query },
                   on_past);
}

void
fb_api_call_get_history (FbApiCall *self)
{
  g_autoptr (GError) error = NULL;

  self->query = (FbPastQuery){ FB_PAST_SAMPLES, 0, FB_MAX_TIME_US };
  if (read_tags (self, FB_MAX_PAST_VARIABLES, &error) && read_limit (self, MOST_SAMPLES, &error) &&
      read_time (self, "from", &self->query.from_us, &error) &&
      read_time (self, "to", &self->query.to_us, &error) &&
      (self->query.from_us <= self->query.to_us || fb_refuse (&error, _ ("“from” is later than “to”."))))
    ask_values (self, on_resolved);
  else
    fb_api_call_refuse (self, error);
}

/* ---- Events ---- */

static json_t *
make_date (gint64 wall_us)
{
  g_autoptr (GDateTime) second = g_date_time_new_from_unix_utc (wall_us / G_USEC_PER_SEC);
  g_autoptr (GDateTime) moment = second != NULL ? g_date_time_add (second, wall_us % G_USEC_PER_SEC) : NULL;
  g_autofree char *text = moment != NULL ? g_date_time_format_iso8601 (moment) : NULL;

  return text != NULL ? json_string (text) : json_null ();
}

static void
on_log (FbApiCall *self, const FbMessage *answer)
{
  json_t *events = json_array ();
  g_autoptr (GVariantIter) iter = NULL;
  const char *kind, *user, *item, *text;
  gint64 number = 0, time_us, wall_us;
  gboolean has_more;

  g_variant_get (answer->variant, FB_LOG_TYPE, &has_more, &iter);
  while (g_variant_iter_next (iter, "(x&sxx&s&s&s)", &number, &kind, &time_us, &wall_us, &user, &item, &text))
    json_array_append_new (
        events, json_pack ("{s:I, s:o, s:o, s:s, s:s?, s:s?, s:s}", "number", (json_int_t) number, "time",
                           make_seconds (time_us), "date", make_date (wall_us), "kind", kind, "user",
                           *user != '\0' ? user : NULL, "item", *item != '\0' ? item : NULL, "text", text));
  fb_api_call_reply (
      self, json_pack ("{s:o, s:o?}", "events", events, "next",
                       has_more ? json_sprintf (FB_API_PATH "events?after=%" G_GINT64_FORMAT "&limit=%u",
                                                number, self->limit)
                                : NULL));
}

void
fb_api_call_get_events (FbApiCall *self)
{
  g_autoptr (GError) error = NULL;
  gint64 after = 0;

  if (read_whole (self, "after", 0, G_MAXINT64, &after, &error) &&
      read_limit (self, FB_MAX_ASKED_EVENTS, &error))
    fb_api_call_ask_question (self, FB_ASK_LOG, g_variant_new ("(xu)", after, self->limit), on_log);
  else
    fb_api_call_refuse (self, error);
}
