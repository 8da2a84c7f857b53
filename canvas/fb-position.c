#include "canvas/fb-position.h"

#include "engine/commands/fb-quote.h"

void
fb_end_with_position (GString *text, FbPoint position)
{
  g_string_append_printf (text, " pos=%ld,%ld\n", lround (position.x), lround (position.y));
}

void
fb_append_move (GString *text, const char *name, FbPoint position)
{
  g_string_append (text, "edit ");
  fb_append_word (text, name);
  fb_end_with_position (text, position);
}
