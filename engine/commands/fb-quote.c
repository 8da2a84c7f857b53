#include "engine/commands/fb-quote.h"

#include "engine/sdk/fb-words.h"

static gboolean
needs_quotes (const char *word)
{
  for (const char *at = word; *at != '\0'; at = g_utf8_next_char (at))
    {
      gunichar c = (guchar) *at < 0x80 ? (gunichar) *at : g_utf8_get_char (at);

      if (c < 0x80 ? c == '"' || c == '=' || c == '#' || c == '\\' || !g_ascii_isgraph (c)
                   : g_unichar_isspace (c) || !g_unichar_isgraph (c))
        return TRUE;
    }
  return *word == '\0';
}

void
fb_append_word (GString *line, const char *word)
{
  if (!needs_quotes (word))
    {
      g_string_append (line, word);
      return;
    }

  g_string_append_c (line, '"');
  for (const char *at = word; *at != '\0'; at++)
    if (*at == '\n' || *at == '\r')
      g_string_append (line, *at == '\n' ? "\\n" : "\\r");
    else
      {
        if (*at == '"' || *at == '\\')
          g_string_append_c (line, '\\');
        g_string_append_c (line, *at);
      }
  g_string_append_c (line, '"');
}

void
fb_append_text (GString *line, const char *key, const char *text)
{
  g_string_append_c (line, ' ');
  fb_append_word (line, key);
  g_string_append_c (line, '=');
  fb_append_word (line, text);
}

void
fb_append_number (GString *line, const char *key, double value)
{
  char number[FB_NUMBER_SIZE];

  fb_append_text (line, key, fb_format_number (number, value));
}

void
fb_append_duration (GString *line, const char *key, gint64 duration_us)
{
  char duration[FB_NUMBER_SIZE];

  fb_append_text (line, key, fb_format_duration (duration, duration_us));
}

void
fb_append_position (GString *line, double x, double y)
{
  char x_text[FB_NUMBER_SIZE], y_text[FB_NUMBER_SIZE];

  if (!isnan (x))
    g_string_append_printf (line, " pos=%s,%s", fb_format_number (x_text, x), fb_format_number (y_text, y));
}

void
fb_append_assignment (GString *text, const char *tag, gboolean station_flags, const char *value)
{
  fb_append_word (g_string_append (text, station_flags ? "write " : "set "), tag);
  fb_append_word (g_string_append_c (text, ' '), value);
  g_string_append_c (text, '\n');
}
