#include "engine/commands/fb-read.h"

#include "engine/model/fb-error.h"
#include "engine/sdk/fb-words.h"

#include <glib/gi18n-lib.h>

#define MAX_POSITION 1e9

gboolean
fb_read_number (const char *key, const char *word, gboolean may_be_duration, double *value, GError **error)
{
  g_autofree char *pointed = NULL;
  double other;

  if (may_be_duration ? fb_parse_duration (word, value) : fb_parse_number (word, value))
    return TRUE;

  pointed = g_strdelimit (g_strdup (word), ",", '.');
  if (fb_parse_duration (word, &other))
    return fb_refuse (error, _ ("“%s” is a duration, but “%s” is not a time. Give a plain number."), word,
                      key);
  if (fb_refuse_lookalike (word, error))
    return FALSE;
  if (fb_parse_duration (pointed, &other))
    return fb_refuse (error,
                      _ ("“%s” is not a number, as “%s” needs. Write a decimal point, as in %s, and no "
                         "thousands separator."),
                      word, key, pointed);
  return fb_refuse (error,
                    may_be_duration ? _ ("“%s” is not a number, as “%s” needs. Write one such as 1.5; a time "
                                         "may end in us, ms, s, min or h.")
                                    : _ ("“%s” is not a number, as “%s” needs. Write one such as 1.5."),
                    word, key);
}

gboolean
fb_unit_takes_duration (const char *unit)
{
  return unit == NULL || g_str_equal (unit, "s");
}

gboolean
fb_read_integer (const char *key, const char *word, gint64 least, gint64 most, gint64 *value, GError **error)
{
  char least_text[FB_NUMBER_SIZE], most_text[FB_NUMBER_SIZE];
  double number;

  if (!fb_parse_number (word, &number) || !(number >= (double) least && number <= (double) most) ||
      number != trunc (number))
    return fb_refuse (error, _ ("“%s” cannot be “%s”. Give a whole number from %s to %s."), key, word,
                      fb_format_number (least_text, (double) least),
                      fb_format_number (most_text, (double) most));
  *value = (gint64) number;
  return TRUE;
}

gboolean
fb_read_duration (const char *key, const char *word, gint64 least_us, gint64 *duration_us, GError **error)
{
  char least_text[FB_NUMBER_SIZE];
  double seconds, us;

  if (!fb_read_number (key, word, TRUE, &seconds, error))
    return FALSE;
  us = round (seconds * 1e6);
  if (us < (double) least_us)
    return fb_refuse (error, _ ("“%s” cannot be “%s”. Give %s or more."), key, word,
                      fb_format_duration (least_text, least_us));
  if (!(us <= (double) FB_MAX_TIME_US))
    return fb_refuse (error, _ ("“%s” cannot be “%s”. Give a finite time, under 285 years."), key, word);
  *duration_us = (gint64) us;
  return TRUE;
}

int
fb_read_choice (const char *key, const char *word, const char *const *choices, GError **error)
{
  FbNearest nearest = { word };
  g_autofree char *list = NULL;

  for (int i = 0; choices[i] != NULL; i++)
    if (g_ascii_strcasecmp (word, choices[i]) == 0)
      return i;
  for (int i = 0; choices[i] != NULL; i++)
    fb_nearest_offer (&nearest, choices[i]);
  list = g_strjoinv (", ", (char **) choices);
  fb_refuse_suggesting (error, nearest.best, _ ("“%s” does not take “%s”. It takes: %s."), key, word, list);
  return -1;
}

gboolean
fb_check_keys (const FbCommand *command, const char *const *keys, GError **error)
{
  for (int i = 0; i < command->n_pairs; i++)
    if (fb_read_choice (fb_verb_get_name (command->verb), command->pairs[i].key, keys, error) < 0)
      return FALSE;
  return TRUE;
}

gboolean
fb_read_position (const char *word, double *x, double *y, GError **error)
{
  g_auto (GStrv) parts = g_strsplit (word, ",", 3);

  *x = *y = NAN;
  if (*word != '\0' && (g_strv_length (parts) != 2 || !fb_parse_number (parts[0], x) ||
                        !fb_parse_number (parts[1], y) || !(fabs (*x) + fabs (*y) < MAX_POSITION)))
    return fb_refuse (error, _ ("“%s” is not a position. Write one such as pos=120,40."), word);
  return TRUE;
}
