#include "engine/sdk/fb-setup.h"

#include "engine/sdk/fb-words.h"

#include <glib/gi18n-lib.h>

const char *
fb_setup_option (const FbSetup *setup, int option)
{
  g_return_val_if_fail (option >= 0 && option < FB_MAX_OPTIONS, "");

  return setup->options[option] != NULL ? setup->options[option] : "";
}

double
fb_setup_constant (const FbSetup *setup, int port)
{
  g_return_val_if_fail (setup->constants != NULL, NAN);

  return setup->constants[port];
}

double
fb_setup_step_s (const FbSetup *setup)
{
  return setup->step_s;
}

uint64_t
fb_setup_stream (const FbSetup *setup)
{
  return setup->stream;
}

void
fb_setup_read_clock (FbSetup *setup)
{
  setup->reads_clock = TRUE;
}

bool
fb_setup_add_port (FbSetup *setup, const FbPort *port)
{
  FbPort copy = *port;

  if (!fb_is_name (port->name))
    return fb_setup_refuse (setup, N_ ("“%s” cannot name a port. Use letters, digits and _."), port->name);
  if (setup->ports->len == FB_MAX_PORTS)
    return fb_setup_refuse (setup, N_ ("“%s” is one port too many. A module has %d at most."), port->name,
                            FB_MAX_PORTS);
  for (guint i = 0; i < setup->ports->len; i++)
    if (fb_same_name (g_array_index (setup->ports, FbPort, i).name, port->name))
      return fb_setup_refuse (setup, N_ ("Two ports are named “%s”. Rename one."), port->name);

  copy.name = g_intern_string (port->name);
  copy.help = g_intern_string (port->help);
  copy.unit = g_intern_string (port->unit);
  g_array_append_val (setup->ports, copy);
  return true;
}

void
fb_setup_make_direct (FbSetup *setup, int port)
{
  g_return_if_fail (port >= 0 && (guint) port < setup->ports->len);

  g_array_index (setup->ports, FbPort, port).direct = true;
}

void
fb_setup_reserve (FbSetup *setup, size_t n)
{
  setup->n_memory = n;
}

void
fb_setup_keep (FbSetup *setup, void *config, void (*free_config) (void *))
{
  g_return_if_fail (setup->config == NULL);

  setup->config = config;
  setup->free_config = free_config;
}

bool
fb_setup_refuse (FbSetup *setup, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  if (setup->refusal == NULL)
    setup->refusal = g_strdup_vprintf (_ (format), arguments);
  va_end (arguments);
  return false;
}

void
fb_setup_point_at (FbSetup *setup, int option, FbTextRange range)
{
  if (setup->refusal != NULL)
    return;

  setup->points = TRUE;
  setup->option = option;
  setup->range = range;
}

void
fb_setup_point_at_option (FbSetup *setup, int option)
{
  fb_setup_point_at (setup, option, (FbTextRange){ 0, (int) strlen (fb_setup_option (setup, option)) });
}

void
fb_setup_point_at_word (FbSetup *setup, int option, size_t word)
{
  const char *text = fb_setup_option (setup, option);
  FbTextRange range = { 0, 0 };

  for (size_t i = 0; i <= word; i++)
    {
      range.start = range.end + (int) strspn (text + range.end, " \t\r\n");
      range.end = range.start + (int) strcspn (text + range.start, " \t\r\n");
    }
  fb_setup_point_at (setup, option, range);
}

void
fb_setup_clear (FbSetup *setup)
{
  if (setup->config != NULL && setup->free_config != NULL)
    setup->free_config (g_steal_pointer (&setup->config));
  g_clear_pointer (&setup->ports, g_array_unref);
  g_clear_pointer (&setup->arena, g_free);
  g_clear_pointer (&setup->refusal, g_free);
}
