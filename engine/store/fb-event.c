#include "engine/store/fb-event.h"

FbEvent *
fb_event_new (FbEventKind kind, gint64 time_us, FbId item, const char *user, const char *text)
{
  return fb_event_copy (&(FbEvent){ kind, time_us, g_get_real_time (), item, (char *) user, (char *) text });
}

FbEvent *
fb_event_copy (const FbEvent *self)
{
  FbEvent *copy = g_memdup2 (self, sizeof *self);

  copy->user = g_utf8_make_valid (self->user != NULL ? self->user : "", -1);
  copy->text = g_utf8_make_valid (self->text != NULL ? self->text : "", -1);
  return copy;
}

void
fb_event_free (FbEvent *self)
{
  g_free (self->user);
  g_free (self->text);
  g_free (self);
}
