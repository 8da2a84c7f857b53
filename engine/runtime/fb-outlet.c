#include "engine/runtime/fb-outlet.h"

#include <sys/eventfd.h>

#define IS_NEW 4

FbOutlet *
fb_outlet_new (GArray *variables, int bell)
{
  FbOutlet *self = g_new (FbOutlet, 1);

  *self = (FbOutlet){ .variables = g_array_ref (variables), .traded = 1, .held = 2, .bell = bell };
  for (guint i = 0; i < G_N_ELEMENTS (self->pages); i++)
    self->pages[i].readings = g_new0 (FbReading, variables->len + 1);
  return self;
}

void
fb_outlet_free (FbOutlet *self)
{
  for (guint i = 0; i < G_N_ELEMENTS (self->pages); i++)
    g_free (self->pages[i].readings);
  g_array_unref (self->variables);
  g_free (self->cells);
  g_free (self);
}

void
fb_outlets_show (FbOutlet *first, gint64 time_us, gboolean is_frame)
{
  for (FbOutlet *self = first; self != NULL; self = self->next)
    {
      FbOutletPage *page = &self->pages[self->filling];

      self->n_frames += is_frame != FALSE;
      *page = (FbOutletPage){ ++self->serial, self->n_frames, time_us, page->readings };
      for (guint i = 0; i < self->variables->len; i++)
        page->readings[i] = fb_cell_read (&self->cells[i]);
      self->filling = g_atomic_int_exchange (&self->traded, self->filling | IS_NEW) & ~IS_NEW;
      if (g_atomic_int_exchange (&self->is_awaited, FALSE))
        eventfd_write (self->bell, 1);
    }
}

const FbOutletPage *
fb_outlet_read (FbOutlet *self)
{
  if (g_atomic_int_get (&self->traded) & IS_NEW)
    self->held = g_atomic_int_exchange (&self->traded, self->held) & ~IS_NEW;
  return &self->pages[self->held];
}

gboolean
fb_outlet_await (FbOutlet *self)
{
  g_atomic_int_set (&self->is_awaited, TRUE);
  return (g_atomic_int_get (&self->traded) & IS_NEW) != 0;
}
