#include "tests/classes/fb-class-station.h"

#include "engine/session/fb-engine.h"

FbSite *
make_site (const char *path, const char *script)
{
  g_autoptr (FbEngine) engine = fb_engine_new (NULL);
  g_autoptr (GError) error = NULL;
  int line;
  g_autoptr (FbScript) parsed = fb_script_parse (script, -1, &line, &error);
  FbSite *site = NULL;

  if (parsed != NULL && fb_engine_execute (engine, parsed, FB_SUBMIT_NONE, &line, &error) &&
      fb_engine_save_copy (engine, path, &error))
    site = fb_site_open (path, &error);
  g_assert_no_error (error);
  return site;
}

static void
on_message (FbMessage *message, gpointer data)
{
  Station *self = data;

  if (message->kind == FB_MESSAGE_ANSWER)
    {
      g_assert_true (g_hash_table_remove (self->owed, GUINT_TO_POINTER (message->serial)));
      g_hash_table_insert (self->answers, GUINT_TO_POINTER (message->serial), message);
    }
  else if (message->kind == FB_MESSAGE_WELCOME)
    {
      g_clear_pointer (&self->welcome, fb_message_free);
      g_clear_pointer (&self->state, fb_message_free);
      self->welcome = message;
      self->n_welcomes++;
    }
  else if (message->kind == FB_MESSAGE_STATE)
    {
      g_clear_pointer (&self->state, fb_message_free);
      self->state = message;
    }
  else
    fb_message_free (message);
}

Station *
station_new (FbSite *site, const char *name, FbUserRole role, FbVisitKind kind)
{
  g_autoptr (FbUser) user = fb_user_new (name, role, NULL);
  Station *self = g_new0 (Station, 1);

  self->owed = g_hash_table_new (NULL, NULL);
  self->answers = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) fb_message_free);
  self->visit = fb_visit_new (site, user, kind, on_message, self);
  WAIT_UNTIL (kind == FB_VISIT_BRIEF || self->welcome != NULL);
  return self;
}

void
station_free (Station *self)
{
  fb_visit_free (self->visit);
  g_hash_table_unref (self->owed);
  g_hash_table_unref (self->answers);
  g_clear_pointer (&self->welcome, fb_message_free);
  g_clear_pointer (&self->state, fb_message_free);
  g_free (self);
}

guint
station_send (Station *self, FbRequest fields)
{
  fields.serial = ++self->last_serial;
  if (fb_request_is_answered (&fields))
    g_hash_table_add (self->owed, GUINT_TO_POINTER (fields.serial));
  fb_visit_ask (self->visit, fb_request_new (fields));
  return fields.serial;
}

const FbMessage *
station_await (Station *self, guint serial)
{
  WAIT_UNTIL (g_hash_table_contains (self->answers, GUINT_TO_POINTER (serial)));
  return g_hash_table_lookup (self->answers, GUINT_TO_POINTER (serial));
}

const FbMessage *
station_try (Station *self, const char *commands)
{
  return station_await (self,
                        station_send (self, (FbRequest){ FB_REQUEST_SUBMIT, .text = g_strdup (commands) }));
}

static const FbMessage *
ask (Station *self, const char *kind, GVariant *request)
{
  return station_await (self, station_send (self, (FbRequest){ FB_REQUEST_QUESTION, .text = g_strdup (kind),
                                                               .variant = request }));
}

const FbMessage *
station_try_ask (Station *self, const char *kind, const char *request)
{
  g_autoptr (GError) error = NULL;
  GVariant *variant = g_variant_parse (NULL, request, NULL, NULL, &error);

  g_assert_no_error (error);
  return ask (self, kind, variant);
}

void
station_do (Station *self, const char *commands)
{
  const FbMessage *answer = station_try (self, commands);

  g_assert_no_error (answer->error);
}

GVariant *
station_ask (Station *self, const char *kind, const char *request)
{
  const FbMessage *answer = station_try_ask (self, kind, request);

  g_assert_no_error (answer->error);
  return answer->variant;
}

void
station_give (Station *self, guint plant, const char *commands)
{
  const FbMessage *answer =
      ask (self, FB_ASK_CLASS_GIVE, g_variant_ref_sink (g_variant_new ("(us)", plant, commands)));
  g_autofree char *refusals = NULL;

  g_assert_no_error (answer->error);
  refusals = g_variant_print (answer->variant, FALSE);
  g_assert_cmpstr (refusals, ==, "[]");
}

FbClassOverview *
station_survey (Station *self)
{
  FbClassOverview *overview = fb_class_overview_from_variant (station_ask (self, FB_ASK_CLASS, "()"));

  g_assert_nonnull (overview);
  return overview;
}

void
assert_refused (const FbMessage *answer, int code, const char *words)
{
  g_assert_error (answer->error, FB_ERROR, code);
  if (strstr (answer->error->message, words) == NULL)
    g_assert_cmpstr (answer->error->message, ==, words);
}
