#include "tests/roles/fb-room.h"

#include "engine/session/fb-message.h"

static const char plant[] =
    "sheet Drum system=Boiler\n"
    "var SP value=1 flags=operator sheet=Drum pos=0,0\n"
    "var START type=bool flags=panel system=Boiler\n"
    "var HAND flags=local system=Turbine\n"
    "var FREE flags=operator\n"
    "var LEAK flags=external system=Boiler\n"
    "var K value=2 pos=0,100\n"
    "module G Gain in=SP k=K out=LEVEL sheet=Drum pos=100,0\n"
    "module L Lag in=G.out tau=2 pos=200,0\n"
    "module M Gain k=3 pos=300,0\n"
    "alarm HIGH LEVEL kind=high limit=5\n"
    "alarm OPEN HAND kind=high limit=0.5\n"
    "malfunction Secret-fault\n"
    "effect Secret-effect malfunction=Secret-fault tag=LEVEL kind=bias value=0.125\n"
    "lesson Secret-lesson desc=\"Hold it\" briefing=\"Mind the level.\" initial=Secret-start limit=10s\n"
    "event Secret-event lesson=Secret-lesson at=1s do=\"inject Secret-fault\"\n"
    "objective Secret-aim lesson=Secret-lesson kind=reach when=\"SP > 1.75\" desc=\"Raise it\" hint=\"A "
    "Secret hint\"\n"
    "answer Secret-answer lesson=Secret-lesson at=2s do=\"write SP 2\"\n"
    "snapshot Secret-start\n";

static void
on_logged (const FbEvent *event, gpointer data)
{
  g_ptr_array_add (((FbRoom *) data)->events, fb_event_copy (event));
}

FbRoom *
fb_room_new (void)
{
  FbRoom *self = g_new0 (FbRoom, 1);
  g_autoptr (FbUser) builder = fb_user_new ("Builder", FB_ENGINEER, NULL);

  self->engine = fb_engine_new (&(FbEngineHooks){ .logged = on_logged, .user_data = self });
  self->events = fb_events_new ();
  self->observer = self->by_role[FB_OBSERVER] = fb_user_new ("Obi", FB_OBSERVER, NULL);
  self->operator= self->by_role[FB_OPERATOR] = fb_user_new ("Oscar", FB_OPERATOR, NULL);
  self->instructor = self->by_role[FB_INSTRUCTOR] = fb_user_new ("Ida", FB_INSTRUCTOR, NULL);
  self->ann = self->by_role[FB_ENGINEER] = fb_user_new ("Ann", FB_ENGINEER, NULL);
  self->ben = fb_user_new ("Ben", FB_ENGINEER, NULL);
  self->stoker = fb_user_new ("Stoker", FB_OPERATOR, (const char *[]){ "boiler", NULL });
  self->seen = FB_SEEN_ALL;
  fb_room_do (self, builder, plant);
  return self;
}

void
fb_room_free (FbRoom *self)
{
  fb_engine_free (self->engine);
  g_ptr_array_unref (self->events);
  for (int role = 0; role < FB_N_USER_ROLES; role++)
    fb_user_unref (self->by_role[role]);
  fb_user_unref (self->ben);
  fb_user_unref (self->stoker);
  g_free (self);
}

gboolean
fb_room_try (FbRoom *self, const FbUser *user, const char *text, GError **error)
{
  g_autoptr (FbScript) script = fb_script_parse (text, -1, &self->line, error);

  fb_engine_serve (self->engine, user, self->seen);
  return script != NULL && fb_engine_execute (self->engine, script, self->flags, &self->line, error);
}

void
fb_room_do (FbRoom *self, const FbUser *user, const char *text)
{
  g_autoptr (GError) error = NULL;

  if (!fb_room_try (self, user, text, &error))
    g_error ("%s was refused line %d: %s\n%s", user->name, self->line, error->message, text);
}

char *
fb_room_describe (FbRoom *self)
{
  g_autofree char *model = fb_engine_print (self->engine);
  g_autoptr (FbSnapshot) now =
      fb_snapshot_new ("now", "", FALSE, fb_runtime_snapshot (fb_engine_get_runtime (self->engine)));
  FbStatus status = fb_engine_get_status (self->engine);
  GString *text = g_string_new (model);

  fb_snapshot_print (now, fb_engine_get_model (self->engine), text);
  g_string_append_printf (text, "events %u, branch %u of %u, replay %d, speed %g, undo %d, redo %d",
                          self->events->len, status.branch,
                          fb_engine_get_journal (self->engine)->branches->len, status.is_replaying,
                          status.speed, status.can_undo, status.can_redo);
  return g_string_free (text, FALSE);
}

void
fb_room_assert_refused (FbRoom *self, const FbUser *user, const char *text, FbError code, const char *words)
{
  g_auto (GStrv) wanted = g_strsplit (words, "|", -1);
  g_autofree char *before = NULL, *after = NULL;
  g_autoptr (GError) error = NULL;

  fb_engine_serve (self->engine, user, self->seen);
  before = fb_room_describe (self);
  if (fb_room_try (self, user, text, &error))
    g_error ("%s was not refused: %s", user->name, text);
  g_test_message ("%s", error->message);
  g_assert_error (error, FB_ERROR, (int) code);
  for (char **word = wanted; *word != NULL; word++)
    if (strstr (error->message, *word) == NULL)
      g_error ("The refusal of “%s” does not say “%s”: %s", text, *word, error->message);
  after = fb_room_describe (self);
  g_assert_cmpstr (after, ==, before);
}

double
fb_room_get (FbRoom *self, const char *tag)
{
  g_autoptr (GArray) variables = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (FbRef)), 1);
  FbReading reading;

  g_assert_true (
      fb_model_resolve (fb_engine_get_model (self->engine), tag, &g_array_index (variables, FbRef, 0), NULL));
  fb_runtime_read (fb_engine_get_runtime (self->engine), variables, &reading);
  return reading.value;
}

const FbItem *
fb_room_find (FbRoom *self, const char *name)
{
  return fb_model_find (fb_engine_get_model (self->engine), name);
}

const FbEvent *
fb_room_find_event (FbRoom *self, const char *text)
{
  for (guint i = self->events->len; i-- > 0;)
    if (g_str_equal (((const FbEvent *) g_ptr_array_index (self->events, i))->text, text))
      return g_ptr_array_index (self->events, i);
  g_error ("The log has no “%s”.", text);
}
