/* Reads the text of a property. */
#include "widgets-lib/instruments/fb-instrument-private.h"

#include <gio/gio.h>
#include <string.h>

#define MOST_TEXT 2000
#define MOST_STEPS 64
#define MOST_POINTS 200
#define LARGEST 1e15
#define FARTHEST 1e5

#define REFUSE(error, ...) (g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, __VA_ARGS__), FALSE)

static const char *const COLOUR_NAMES[] = { "red",    "orange", "amber", "yellow", "green", "cyan", "blue",
                                            "violet", "brown",  "white", "grey",   "black", "none", NULL };
static const FbColour COLOURS[] = { 0xd9261cff, 0xf2711cff, 0xffab14ff, 0xf7d51dff, 0x1fad4bff,
                                    0x1fb5c9ff, 0x2373d9ff, 0x8e54c9ff, 0x86593aff, 0xf5f4eeff,
                                    0x8b9096ff, 0x1d1f22ff, 0 };

const char *const *
fb_colour_list_names (void)
{
  return COLOUR_NAMES;
}

static int
find_word (const char *const *words, const char *word)
{
  for (int i = 0; words[i]; i++)
    if (g_str_equal (words[i], word))
      return i;
  return -1;
}

gboolean
fb_colour_parse (const char *text, FbColour *colour)
{
  int named = find_word (COLOUR_NAMES, text);
  gsize length = strlen (text);
  guint64 bits;

  if (named >= 0)
    *colour = COLOURS[named];
  else if (text[0] == '#' && (length == 7 || length == 9) &&
           g_ascii_string_to_unsigned (text + 1, 16, 0, G_MAXUINT32, &bits, NULL))
    *colour = (FbColour) (length == 7 ? bits << 8 | 0xff : bits);
  else
    return FALSE;
  return TRUE;
}

static gboolean
read_colour (const char *text, FbColour *colour, GError **error)
{
  g_autofree char *names = NULL;

  if (fb_colour_parse (text, colour))
    return TRUE;
  names = g_strjoinv (", ", (char **) COLOUR_NAMES);
  return REFUSE (error, _ ("“%s” is not a colour. Write #RRGGBB, or one of: %s"), text, names);
}

static gboolean
read_number (const char *text, double least, double most, double *number, GError **error)
{
  char *end;

  *number = g_ascii_strtod (text, &end);
  if (end == text || *end || isnan (*number))
    return REFUSE (error, _ ("“%s” is not a number. Write one such as 12.5"), text);
  if (*number < least || *number > most)
    return REFUSE (error, _ ("%s is out of range. Write a number from %g to %g"), text, least, most);
  return TRUE;
}

static gboolean
read_choice (const char *text, const char *const *choices, double *number, GError **error)
{
  g_autofree char *words = g_strjoinv (", ", (char **) choices);

  *number = find_word (choices, text);
  return *number >= 0 || REFUSE (error, _ ("“%s” is not a choice. Write one of: %s"), text, words);
}

static void
clear_step (gpointer step)
{
  g_free (((FbInstrumentStep *) step)->word);
}

static gboolean
read_steps (FbSetting *self, gboolean colours, GError **error)
{
  g_auto (GStrv) parts = g_strsplit (self->text, ";", -1);
  double last = -INFINITY;

  self->list = g_array_new (FALSE, FALSE, sizeof (FbInstrumentStep));
  g_array_set_clear_func (self->list, clear_step);
  for (char **part = parts; *part; part++)
    {
      char *word = strchr (g_strstrip (*part), '=');
      FbInstrumentStep step = { 0 };

      if (!**part)
        continue;
      if (!word)
        return REFUSE (error, _ ("“%s” has no value. Write steps such as 0=Off; 1=On"), *part);
      if (self->list->len == MOST_STEPS)
        return REFUSE (error, _ ("There are too many steps. Keep to %d"), MOST_STEPS);
      *word++ = '\0';
      if (!read_number (g_strstrip (*part), -LARGEST, LARGEST, &step.from, error) ||
          (colours && !read_colour (g_strstrip (word), &step.colour, error)))
        return FALSE;
      if (step.from <= last)
        return REFUSE (error, _ ("The step at %s is out of order. Write the values from low to high"), *part);
      last = step.from;
      step.word = g_strdup (g_strstrip (word));
      g_array_append_val (self->list, step);
    }
  return TRUE;
}

static gboolean
read_points (FbSetting *self, GError **error)
{
  g_auto (GStrv) parts = g_strsplit (self->text, " ", -1);

  self->list = g_array_new (FALSE, FALSE, sizeof (FbPoint));
  for (char **part = parts; *part; part++)
    {
      char *y = strchr (*part, ',');
      FbPoint point;

      if (!**part)
        continue;
      if (!y)
        return REFUSE (error, _ ("“%s” is not a point. Write points such as 0,0 40,0"), *part);
      if (self->list->len == MOST_POINTS)
        return REFUSE (error, _ ("There are too many points. Keep to %d"), MOST_POINTS);
      *y++ = '\0';
      if (!read_number (*part, -FARTHEST, FARTHEST, &point.x, error) ||
          !read_number (y, -FARTHEST, FARTHEST, &point.y, error))
        return FALSE;
      g_array_append_val (self->list, point);
    }
  return TRUE;
}

static gboolean
read_binding (FbSetting *self, FbTakes kind, GError **error)
{
  if (self->text[0] == '@' && self->text[1])
    self->binding = g_strdup (self->text + 1);
  else if (kind != FB_TAKES_SIGNAL || !read_number (self->text, -LARGEST, LARGEST, &self->number, NULL))
    return REFUSE (error, _ ("“%s” names nothing. Write @ and then a name"), self->text);
  return TRUE;
}

static gboolean
read_text (FbSetting *self, const FbInstrumentProperty *property, GError **error)
{
  static const char *const switches[] = { "false", "true", "0", "1", NULL };
  gboolean limited = property->least < property->most;

  switch (property->kind)
    {
    case FB_TAKES_TEXT:
      return TRUE;
    case FB_TAKES_NUMBER:
      return read_number (self->text, limited ? property->least : -LARGEST,
                          limited ? property->most : LARGEST, &self->number, error);
    case FB_TAKES_SWITCH:
      if (!read_choice (self->text, switches, &self->number, error))
        return FALSE;
      self->number = fmod (self->number, 2);
      return TRUE;
    case FB_TAKES_CHOICE:
      return read_choice (self->text, property->choices, &self->number, error);
    case FB_TAKES_COLOUR:
      return read_colour (self->text, &self->colour, error);
    case FB_TAKES_STEPS:
      return read_steps (self, property->colours, error);
    case FB_TAKES_POINTS:
      return read_points (self, error);
    case FB_TAKES_IMAGE:
      return (self->image = fb_image_decode (self->text, error)) != NULL;
    default:
      return read_binding (self, property->kind, error);
    }
}

gboolean
fb_setting_parse (FbSetting *self, const FbInstrumentProperty *property, const char *text, GError **error)
{
  gboolean may_be_empty = property->kind != FB_TAKES_NUMBER && property->kind != FB_TAKES_SWITCH &&
                          property->kind != FB_TAKES_CHOICE;
  gboolean ok;

  if (!text || (!*text && !may_be_empty))
    text = property->preset ? property->preset : "";
  *self = (FbSetting){ .text = g_utf8_make_valid (text, -1), .number = NAN, .priority = 3 };

  if (property->kind != FB_TAKES_IMAGE && g_utf8_strlen (self->text, -1) > MOST_TEXT)
    ok = REFUSE (error, _ ("The text is too long. Keep to %d characters"), MOST_TEXT);
  else
    ok = !*text || read_text (self, property, error);

  if (!ok)
    {
      g_prefix_error (error, "%s: ", property->key);
      fb_setting_clear (self);
    }
  return ok;
}

void
fb_setting_clear (FbSetting *self)
{
  g_clear_pointer (&self->text, g_free);
  g_clear_pointer (&self->binding, g_free);
  g_clear_pointer (&self->list, g_array_unref);
  g_clear_pointer (&self->image, cairo_surface_destroy);
  g_clear_pointer (&self->pens, g_ptr_array_unref);
}

gboolean
fb_instrument_property_check (const FbInstrumentProperty *property, const char *text, GError **error)
{
  FbSetting setting;
  gboolean ok = fb_setting_parse (&setting, property, text, error);

  fb_setting_clear (&setting);
  return ok;
}
