#include "tests/engine/fb-rig.h"

#include "engine/commands/fb-print.h"

struct FbRig
{
  FbEngine *engine;
  GString *output;
  GPtrArray *faults, *alarm_events;
};

static void
on_logged (const FbEvent *event, gpointer data)
{
  if (event->kind == FB_EVENT_FAULT)
    g_ptr_array_add (((FbRig *) data)->faults, g_strdup (event->text));
  if (event->kind == FB_EVENT_ALARM)
    g_ptr_array_add (((FbRig *) data)->alarm_events, fb_event_copy (event));
}

static void
on_recorded (const char *line, gpointer data)
{
  g_string_append (((FbRig *) data)->output, line);
}

FbRig *
fb_rig_new (const char *script)
{
  FbRig *self = g_new0 (FbRig, 1);

  self->engine =
      fb_engine_new (&(FbEngineHooks){ .logged = on_logged, .recorded = on_recorded, .user_data = self });
  self->output = g_string_new (NULL);
  self->faults = g_ptr_array_new_with_free_func (g_free);
  self->alarm_events = g_ptr_array_new_with_free_func ((GDestroyNotify) fb_event_free);
  fb_rig_do (self, "%s", script);
  return self;
}

gboolean
fb_rig_try (FbRig *self, const char *text, GError **error)
{
  int line;
  g_autoptr (FbScript) script = fb_script_parse (text, -1, &line, error);

  if (script != NULL && fb_engine_execute (self->engine, script, FB_SUBMIT_NONE, &line, error))
    return TRUE;
  g_prefix_error (error, "%d: ", line);
  return FALSE;
}

void
fb_rig_do (FbRig *self, const char *format, ...)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *script = NULL;
  va_list arguments;

  va_start (arguments, format);
  script = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  if (!fb_rig_try (self, script, &error))
    g_error ("Refused: %s\n%s", error->message, script);
}

void
fb_rig_assert_refused (FbRig *self, const char *script, const char *word)
{
  g_autofree char *before = fb_print_model (fb_rig_get_model (self));
  g_autofree char *after = NULL;
  g_autoptr (GError) error = NULL;

  if (fb_rig_try (self, script, &error))
    g_error ("Not refused: %s", script);
  if (strstr (error->message, word) == NULL)
    g_error ("The refusal of “%s” does not say “%s”: %s", script, word, error->message);
  after = fb_print_model (fb_rig_get_model (self));
  g_assert_cmpstr (after, ==, before);
}

static FbReading
read_tag (FbRig *self, const char *tag)
{
  g_autoptr (GArray) variables = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (FbRef)), 1);
  g_autoptr (GError) error = NULL;
  FbReading reading;

  fb_model_resolve (fb_rig_get_model (self), tag, &g_array_index (variables, FbRef, 0), &error);
  g_assert_no_error (error);
  fb_runtime_read (fb_engine_get_runtime (self->engine), variables, &reading);
  g_assert_false (reading.quality & FB_QUALITY_UNKNOWN);
  return reading;
}

double
fb_rig_get (FbRig *self, const char *tag)
{
  return read_tag (self, tag).value;
}

FbQuality
fb_rig_get_quality (FbRig *self, const char *tag)
{
  return read_tag (self, tag).quality;
}

const FbModel *
fb_rig_get_model (FbRig *self)
{
  return fb_engine_get_model (self->engine);
}

FbEngine *
fb_rig_get_engine (FbRig *self)
{
  return self->engine;
}

char *
fb_rig_take_output (FbRig *self)
{
  char *output = g_strdup (self->output->str);

  g_string_truncate (self->output, 0);
  return output;
}

const GPtrArray *
fb_rig_get_faults (FbRig *self)
{
  return self->faults;
}

const GPtrArray *
fb_rig_get_alarm_events (FbRig *self)
{
  return self->alarm_events;
}

void
fb_rig_free (FbRig *self)
{
  fb_engine_free (self->engine);
  g_string_free (self->output, TRUE);
  g_ptr_array_unref (self->faults);
  g_ptr_array_unref (self->alarm_events);
  g_free (self);
}
