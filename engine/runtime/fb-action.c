#include "engine/runtime/fb-action.h"

const char *const fb_fail_names[] = { "stuck", "to", "bias", "gain", "drift", "noise", NULL };

FbAction *
fb_action_new (const FbAction *model)
{
  FbAction *self = g_atomic_rc_box_dup (sizeof *model, (FbAction *) model);

  self->label = g_strdup (model->label);
  self->condition = g_strdup (model->condition);
  self->command = g_strdup (model->command);
  self->user = g_strdup (model->user);
  if (self->operands != NULL)
    g_array_ref (self->operands);
  return self;
}

FbAction *
fb_action_ref (FbAction *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  FbAction *self = data;

  g_free (self->label);
  g_free (self->condition);
  g_free (self->command);
  g_free (self->user);
  g_clear_pointer (&self->operands, g_array_unref);
}

void
fb_action_unref (FbAction *self)
{
  g_atomic_rc_box_release_full (self, clear);
}
