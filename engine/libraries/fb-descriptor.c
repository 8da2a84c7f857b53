#include "engine/libraries/fb-descriptor.h"

#include "engine/sdk/fb-words.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>

#define MAX_TEXT_BYTES 65536
#define MAX_CHOICES 1000

gboolean
fb_library_refuse (GError **error, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (G_IO_ERROR, G_IO_ERROR_INVALID_DATA, format, arguments));
  va_end (arguments);
  return FALSE;
}

gboolean
fb_text_is_plain (const char *text)
{
  if (text == NULL)
    return TRUE;
  if (strlen (text) > MAX_TEXT_BYTES || !g_utf8_validate (text, -1, NULL))
    return FALSE;
  for (; *text != '\0'; text++)
    if (g_ascii_iscntrl (*text) && *text != '\n' && *text != '\t')
      return FALSE;
  return TRUE;
}

static gboolean
is_name (const char *word)
{
  return word != NULL && fb_text_is_plain (word) && fb_is_name (word) &&
         g_utf8_strlen (word, -1) <= FB_MAX_NAME_LENGTH;
}

static gboolean
check_texts (const char *const *texts, gsize n, GError **error)
{
  for (gsize i = 0; i < n; i++)
    if (!fb_text_is_plain (texts[i]))
      return fb_library_refuse (error, _ ("Some of its text is too long, or is not plain UTF-8."));
  return TRUE;
}

/* Ports, options and these attributes share the keys of a `module` line. */
static gboolean
check_key (const char *name, GError **error)
{
  static const char *const attributes[] = { "step",   "count", "disabled", "rank", "stream", "desc",
                                            "system", "sheet", "pos",      "flip", "route",  "id" };

  if (!is_name (name))
    return fb_library_refuse (error,
                              _ ("A port or an option has no usable name. Use letters, digits and _."));
  for (guint i = 0; i < G_N_ELEMENTS (attributes); i++)
    if (fb_same_name (name, attributes[i]))
      return fb_library_refuse (
          error, _ ("“%s” is an attribute of every module, so it cannot name a port. Choose another name."),
          name);
  return TRUE;
}

static gboolean
has_sound_preset (const FbPort *port)
{
  double preset = port->preset;

  if (isnan (preset) || (isinf (preset) && port->role == FB_OUTPUT))
    return FALSE;
  if (port->bounded && !(preset >= port->least && preset <= port->most))
    return FALSE;
  return port->type == FB_BOOL ? preset == 0 || preset == 1
                               : port->type != FB_INT || preset == trunc (preset);
}

gboolean
fb_descriptor_check_port (const FbAlgorithm *algorithm, const FbPort *port, GError **error)
{
  if (!check_key (port->name, error) || !check_texts ((const char *[]){ port->help, port->unit }, 2, error))
    return FALSE;
  if (port->role < FB_INPUT || port->role > FB_OUTPUT || (guint) port->type > FB_FLUID ||
      (guint) port->side > FB_SIDE_BOTTOM)
    return fb_library_refuse (error, _ ("The port “%s” has no valid role, type or side."), port->name);
  if (port->type == FB_FLUID && (algorithm->law == NULL || port->role == FB_COEFFICIENT))
    return fb_library_refuse (
        error, _ ("The port “%s” takes a pipe, as only an end or a nozzle of equipment can."), port->name);
  if (!has_sound_preset (port))
    return fb_library_refuse (error, _ ("The preset of the port “%s” is outside its range or its type."),
                              port->name);
  for (int i = 0; i < FB_MAX_OPTIONS && algorithm->options[i].name != NULL; i++)
    if (fb_same_name (algorithm->options[i].name, port->name))
      return fb_library_refuse (error, _ ("A port and an option are both named “%s”."), port->name);
  return TRUE;
}

static gboolean
check_ports (const FbAlgorithm *algorithm, GError **error)
{
  if ((guint) algorithm->n_ports > FB_MAX_PORTS ||
      (algorithm->n_ports > 0 ? algorithm->ports == NULL : algorithm->describe == NULL))
    return fb_library_refuse (error, _ ("It needs from 1 to %d ports."), FB_MAX_PORTS);
  for (int p = 0; p < algorithm->n_ports; p++)
    {
      const FbPort *port = &algorithm->ports[p];

      if (!fb_descriptor_check_port (algorithm, port, error))
        return FALSE;
      for (const FbPort *earlier = algorithm->ports; earlier < port; earlier++)
        if (earlier->repeats == port->repeats && fb_same_name (earlier->name, port->name))
          return fb_library_refuse (error, _ ("Two ports are named “%s”. Rename one."), port->name);
        else if (earlier->repeats &&
                 (!port->repeats || (earlier->role == FB_OUTPUT && port->role != FB_OUTPUT)))
          return fb_library_refuse (error, _ ("The repeating port “%s” must come after “%s”."), earlier->name,
                                    port->name);
    }
  return TRUE;
}

static gboolean
check_option (const FbAlgorithm *algorithm, int index, GError **error)
{
  const FbOption *option = &algorithm->options[index];
  gsize n_choices = 0;

  while (option->choices != NULL && option->choices[n_choices] != NULL)
    if (++n_choices > MAX_CHOICES)
      return fb_library_refuse (error, _ ("An option has more than %d choices."), MAX_CHOICES);
  if (!check_key (option->name, error) || !check_texts (option->choices, n_choices, error) ||
      !check_texts ((const char *[]){ option->help, option->preset }, 2, error))
    return FALSE;
  for (int i = 0; i < index; i++)
    if (algorithm->options[i].name == NULL || fb_same_name (algorithm->options[i].name, option->name))
      return fb_library_refuse (error, _ ("The option “%s” comes twice, or after a gap."), option->name);
  return TRUE;
}

static gboolean
check_named (const FbAlgorithm *algorithm, GError **error)
{
  const char *texts[] = { algorithm->group,    algorithm->summary,    algorithm->help,
                          algorithm->equation, algorithm->details,    algorithm->example,
                          algorithm->glyph,    algorithm->glyph_axes, algorithm->glyph_text };

  if (!check_texts (texts, G_N_ELEMENTS (texts), error))
    return FALSE;
  if (algorithm->output == NULL || (algorithm->law == NULL) != (algorithm->heat == NULL) ||
      (algorithm->law != NULL && algorithm->n_state < FB_FLOW_WORDS) ||
      (guint) algorithm->n_state > FB_MAX_STATE_WORDS || (guint) algorithm->n_tuning > FB_MAX_STATE_WORDS)
    return fb_library_refuse (error,
                              _ ("It lacks a function, or its state is too large. Use an FB_DEFINE_ macro."));
  if (algorithm->start != NULL && algorithm->update == NULL && algorithm->configure == NULL)
    return fb_library_refuse (error, _ ("It has no .configure, which must declare its processes."));
  if (algorithm->state_version < 0)
    return fb_library_refuse (error, _ ("Its state version is below 0."));
  for (int i = 0; i < FB_MAX_OPTIONS; i++)
    if (algorithm->options[i].name != NULL && !check_option (algorithm, i, error))
      return FALSE;
  return check_ports (algorithm, error);
}

gboolean
fb_descriptor_check (const FbAlgorithm *algorithm, GError **error)
{
  if (!is_name (algorithm->name))
    return fb_library_refuse (error, _ ("An algorithm has no usable name. Use letters, digits and _."));
  if (check_named (algorithm, error))
    return TRUE;
  g_prefix_error (error, _ ("The descriptor of %s is wrong. "), algorithm->name);
  return FALSE;
}

static void
fill (const char **text, const char *preset)
{
  if (*text == NULL)
    *text = preset;
}

/* So that a path runs from left to right. */
static void
fill_sides (FbPort *ports, int n_ports)
{
  int n_ends = 0;

  for (FbPort *port = ports; port < ports + n_ports; port++)
    if (port->type == FB_FLUID && port->role == FB_INPUT && ++n_ends % 2 == 0 && port->side == FB_SIDE_USUAL)
      port->side = FB_SIDE_RIGHT;
}

static void
fill_glyph (FbAlgorithm *algorithm)
{
  if (algorithm->glyph != NULL || algorithm->glyph_text != NULL)
    return;
  algorithm->glyph_text = g_intern_string (g_utf8_strncpy ((char[16]){ 0 }, algorithm->name, 2));
  if (algorithm->law != NULL)
    algorithm->glyph = "M 0 0 L 100 0 L 100 100 L 0 100 Z";
}

FbAlgorithm *
fb_descriptor_complete (const FbAlgorithm *algorithm, const char *group)
{
  FbAlgorithm *copy = g_memdup2 (algorithm, sizeof *algorithm);
  FbPort *ports = g_new0 (FbPort, algorithm->n_ports + 1); /* never NULL, though it may have none */

  for (int p = 0; p < algorithm->n_ports; p++)
    ports[p] = algorithm->ports[p];
  copy->ports = ports;
  fill_sides (ports, copy->n_ports);
  fill_glyph (copy);
  fill (&copy->group, group);
  fill (&copy->summary, "");
  fill (&copy->help, "");
  fill (&copy->equation, "");
  for (int p = 0; p < copy->n_ports; p++)
    fill (&ports[p].help, "");
  for (int i = 0; i < FB_MAX_OPTIONS && copy->options[i].name != NULL; i++)
    {
      fill (&copy->options[i].help, "");
      fill (&copy->options[i].preset, "");
    }
  return copy;
}
