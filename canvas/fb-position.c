#include "canvas/fb-position.h"

#include "engine/commands/fb-quote.h"

void
fb_end_with_position (GString *text, FbPoint position)
{
  fb_append_position (text, round (position.x) + 0.0, round (position.y) + 0.0);
  g_string_append_c (text, '\n');
}

void
fb_append_move (GString *text, const char *name, FbPoint position)
{
  g_string_append (text, "edit ");
  fb_append_word (text, name);
  fb_end_with_position (text, position);
}
