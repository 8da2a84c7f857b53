#include "engine/algorithms/fb-check-options.h"

#include "engine/sdk/fb-setup.h"

static gboolean
try_setup (FbSetup *setup, const FbAlgorithm *algorithm, double *constants)
{
  setup->ports = g_array_new (FALSE, FALSE, sizeof (FbPort));
  g_array_append_vals (setup->ports, algorithm->ports, (guint) algorithm->n_ports);
  if (algorithm->describe != NULL && !algorithm->describe (setup))
    return FALSE;

  for (guint p = 0; p < setup->ports->len; p++)
    constants[p] = g_array_index (setup->ports, FbPort, p).preset;
  setup->constants = constants;
  setup->points = FALSE;
  return algorithm->configure == NULL || algorithm->configure (setup);
}

gboolean
fb_algorithm_check_options (const FbAlgorithm *algorithm, const char *const *options, FbOptionFault *fault)
{
  double constants[FB_MAX_PORTS];
  g_auto (FbSetup) setup = { .step_s = 1 };

  *fault = (FbOptionFault){ .option = -1 };
  for (int i = 0; i < FB_MAX_OPTIONS; i++)
    setup.options[i] = options[i] != NULL ? options[i] : algorithm->options[i].preset;
  if (try_setup (&setup, algorithm, constants))
    return TRUE;

  if (setup.points)
    *fault = (FbOptionFault){ setup.option, setup.range.start, setup.range.end };
  fault->message = g_steal_pointer (&setup.refusal);
  return FALSE;
}

void
fb_option_fault_clear (FbOptionFault *fault)
{
  g_clear_pointer (&fault->message, g_free);
}
