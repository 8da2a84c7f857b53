#include "engine/runtime/fb-runtime-outside.h"

#include "engine/runtime/fb-director.h"
#include "engine/runtime/fb-runtime-private.h"

static void
add_outlet (FbCore *core, FbPace *pace, gpointer data)
{
  FbOutlet *outlet = data;

  fb_outlets_show (outlet, fb_core_get_time_us (core), FALSE);
  outlet->next = core->outlets;
  core->outlets = outlet;
}

void
fb_runtime_add_outlet (FbRuntime *self, FbOutlet *outlet)
{
  outlet->cells = fb_find_cells (self->core.plan, self->model, outlet->variables);
  fb_runtime_call (self, add_outlet, outlet);
}

static void
remove_outlet (FbCore *core, FbPace *pace, gpointer data)
{
  FbOutlet **place = &core->outlets;

  while (*place != data)
    place = &(*place)->next;
  *place = (*place)->next;
}

void
fb_runtime_remove_outlet (FbRuntime *self, FbOutlet *outlet)
{
  fb_runtime_call (self, remove_outlet, outlet);
}

typedef struct
{
  FbInput *inputs;
  const FbCell *cells;
  guint n_inputs;
  gint64 step_us, time_us;
} Writing;

static void
write_all (FbCore *core, FbPace *pace, gpointer data)
{
  Writing *self = data;
  gboolean has_changed = FALSE;

  self->time_us = fb_core_get_time_us (core);
  fb_patches_lift (fb_plan_get_director (core->plan)->patches, NULL, 0);
  for (guint i = 0; i < self->n_inputs; i++)
    {
      const FbCell *cell = &self->cells[i];
      FbInput *input = &self->inputs[i];

      input->has_changed =
          cell->value != NULL && cell->block->algorithm == NULL && *cell->value != input->value;
      if (input->has_changed)
        fb_cell_write (cell, input->value);
      has_changed |= input->has_changed;
    }
  fb_patches_lay (fb_plan_get_director (core->plan)->patches);
  if (has_changed)
    fb_core_note_change (core, self->step_us);
}

gint64
fb_runtime_write_all (FbRuntime *self, FbInput *inputs, guint n_inputs)
{
  g_autofree FbCell *cells = g_new (FbCell, n_inputs);
  Writing writing = { inputs, cells, n_inputs, fb_model_get_settings (self->model)->step_us };

  for (guint i = 0; i < n_inputs; i++)
    cells[i] = fb_plan_find (self->core.plan, self->model, inputs[i].variable);
  fb_runtime_call (self, write_all, &writing);
  return writing.time_us;
}
