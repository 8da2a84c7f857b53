#include "engine/runtime/fb-tap.h"

#define MAX_ROWS 8192
#define MAX_READINGS (1 << 18)

static FbTapPage
new_page (const FbTap *self)
{
  gsize n_readings = (gsize) self->capacity * self->variables->len;

  return (FbTapPage){ 0, g_new0 (gint64, self->capacity), g_new0 (FbReading, n_readings) };
}

FbTap *
fb_tap_new (GArray *variables, gint64 every_us)
{
  FbTap *self = g_new0 (FbTap, 1);

  self->variables = g_array_ref (variables);
  self->every_us = every_us;
  self->capacity = CLAMP (MAX_READINGS / MAX (variables->len, 1), 1, MAX_ROWS);
  self->filling = new_page (self);
  self->filled = new_page (self);
  return self;
}

void
fb_tap_free (FbTap *self)
{
  g_array_unref (self->variables);
  g_free (self->cells);
  g_free (self->filling.times);
  g_free (self->filling.readings);
  g_free (self->filled.times);
  g_free (self->filled.readings);
  g_free (self);
}

FbCell *
fb_find_cells (const FbPlan *plan, const FbModel *model, const GArray *variables)
{
  FbCell *cells = g_new (FbCell, variables->len);

  for (guint i = 0; i < variables->len; i++)
    cells[i] = fb_plan_find (plan, model, g_array_index (variables, FbRef, i));
  return cells;
}

void
fb_tap_take (FbTap *self)
{
  gsize row = self->filling.n_taken++ % self->capacity;
  guint width = self->variables->len;

  self->filling.times[row] = self->next_us;
  for (guint i = 0; i < width; i++)
    self->filling.readings[row * width + i] = fb_cell_read (&self->cells[i]);
  self->next_us += self->every_us;
}

void
fb_tap_turn_page (FbTap *self)
{
  FbTapPage read = self->filled;

  self->filled = self->filling;
  self->filling = (FbTapPage){ 0, read.times, read.readings };
}

void
fb_tap_read_page (FbTap *self, FbRowFunc func, gpointer user_data)
{
  const FbTapPage *page = &self->filled;

  for (guint64 i = page->n_taken - MIN (page->n_taken, self->capacity); i < page->n_taken; i++)
    {
      gsize row = i % self->capacity;

      func (page->times[row], &page->readings[row * self->variables->len], user_data);
    }
  self->filled.n_taken = 0;
}
