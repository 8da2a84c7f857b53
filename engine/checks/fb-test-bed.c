#include "engine/checks/fb-test-bed.h"

#include <glib/gi18n-lib.h>

static void
on_logged (const FbEvent *event, gpointer data)
{
  FbTestBed *self = data;

  if (event->kind == FB_EVENT_FAULT && self->fault == NULL)
    self->fault = g_strdup (event->text);
}

FbTestBed *
fb_test_bed_new (void)
{
  FbTestBed *self = g_new0 (FbTestBed, 1);

  self->engine = fb_engine_new (&(FbEngineHooks){ .logged = on_logged, .user_data = self });
  return self;
}

void
fb_test_bed_free (FbTestBed *self)
{
  fb_engine_free (self->engine);
  g_clear_error (&self->error);
  g_free (self->fault);
  g_free (self);
}

void
fb_test_bed_do (FbTestBed *self, const char *format, ...)
{
  g_autofree char *text = NULL;
  g_autoptr (FbScript) script = NULL;
  va_list arguments;
  int line;

  if (self->error != NULL)
    return;
  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  script = fb_script_parse (text, -1, &line, &self->error);
  if (script != NULL)
    fb_engine_execute (self->engine, script, FB_SUBMIT_NONE, &line, &self->error);
}

const FbShape *
fb_test_bed_get_shape (FbTestBed *self)
{
  static const FbShape none = { 0 };
  const FbItem *module = fb_model_find (fb_engine_get_model (self->engine), "M");

  return module != NULL ? module->module.shape : &none;
}

/* Leads a fluid port of M to a boundary whose pressure swings, so that its flow stops and turns. */
static void
pipe_up (FbTestBed *self, const FbPort *port, int p)
{
  fb_test_bed_do (self,
                  "module N%d Noise\nmodule S%d Expression text=\"0.3 + 0.1*tanh(x)\" x=N%d.out\n"
                  "module B%d Boundary p=S%d.out t=%d",
                  p, p, p, p, p, 20 + 3 * p);
  if (port->role == FB_INPUT)
    fb_test_bed_do (self, "connect B%d.joint M.%s", p, port->name);
  else
    fb_test_bed_do (self, "module V%d HandValve from=B%d to=M.%s kv=1", p, p, port->name);
}

void
fb_test_bed_add_busy (FbTestBed *self, const FbAlgorithm *algorithm, const char *options)
{
  static const char *const converters[] = { [FB_REAL] = "Gain", [FB_INT] = "ToInt", [FB_BOOL] = "Above" };
  const FbShape *shape;

  fb_test_bed_do (self, "module M %s %s", algorithm->name, options);
  shape = fb_test_bed_get_shape (self);
  for (int p = 0; p < shape->n_ports; p++)
    {
      const FbPort *port = &shape->ports[p];

      if (port->type == FB_FLUID)
        pipe_up (self, port, p);
      else if (port->role == FB_INPUT)
        fb_test_bed_do (self, "module N%d Noise\nmodule S%d %s in=N%d.out\nconnect S%d.out M.%s", p, p,
                        converters[port->type], p, p, port->name);
      else if (port->role == FB_COEFFICIENT && port->type == FB_REAL && g_strcmp0 (port->unit, "s") == 0 &&
               port->preset == 0 && (!port->bounded || port->most >= 0.2))
        fb_test_bed_do (self, "set M.%s 0.2", port->name);
    }
}

static double
read_output (FbTestBed *self, const FbPort *port)
{
  g_autoptr (GArray) variables = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (FbRef)), 1);
  g_autofree char *tag = g_strconcat ("M.", port->name, NULL);
  FbReading reading;

  if (self->error != NULL || !fb_model_resolve (fb_engine_get_model (self->engine), tag,
                                                &g_array_index (variables, FbRef, 0), &self->error))
    return 0;
  fb_runtime_read (fb_engine_get_runtime (self->engine), variables, &reading);
  if (!isfinite (reading.value) || (reading.quality & FB_QUALITY_UNKNOWN))
    fb_refuse (&self->error, _ ("“%s” is not a finite number."), port->name);
  return reading.value;
}

GArray *
fb_test_bed_sample (FbTestBed *self)
{
  GArray *samples = g_array_new (FALSE, FALSE, sizeof (double));
  const FbShape *shape = fb_test_bed_get_shape (self);

  for (int frame = 0; frame < 20; frame++)
    {
      fb_test_bed_do (self, "advance 100ms");
      for (int p = 0; p < shape->n_ports; p++)
        {
          double value = shape->ports[p].role == FB_OUTPUT ? read_output (self, &shape->ports[p]) : 0;

          g_array_append_val (samples, value);
        }
    }
  return samples;
}

gboolean
fb_test_bed_finish (FbTestBed *self, GError **error)
{
  if (self->error == NULL)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&self->error));
  return FALSE;
}
