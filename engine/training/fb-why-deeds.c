/* What was done to the very variable of a link. */
#include "engine/training/fb-why-private.h"

static gboolean
concerns (const FbModel *model, const FbAction *action, FbRef variable)
{
  return fb_ref_equal (fb_why_find_holder (model, action->variable), variable);
}

/* The override or malfunction that shows on @variable after the frame at @time_us. */
static gboolean
find_upset (FbWhySearch *self, FbRef variable, gint64 time_us, FbDeed *deed, double *truth)
{
  const FbModel *model = fb_tape_get_model (self->tape, time_us);
  const GArray *deeds = fb_tape_get_deeds (self->tape);
  g_autoptr (FbTapeTrace) trace = NULL;
  const FbUpset *found = NULL;

  for (guint i = 0; i < deeds->len && trace == NULL; i++)
    {
      const FbDeed *given = &g_array_index (deeds, FbDeed, i);

      if ((given->action->kind == FB_ACTION_OVERRIDE || given->action->kind == FB_ACTION_FAIL) &&
          given->time_us <= time_us && concerns (model, given->action, variable))
        trace = fb_tape_trace (self->tape, NULL, 0, time_us + 1, time_us);
    }
  for (guint i = 0; trace != NULL && i < trace->state->scenario.n_upsets; i++)
    {
      const FbUpset *upset = &trace->state->scenario.upsets[i];

      if (upset->is_on && upset->action->kind != FB_ACTION_ARM && concerns (model, upset->action, variable) &&
          (found == NULL || upset->action->kind == FB_ACTION_OVERRIDE))
        found = upset;
    }
  if (found == NULL)
    return FALSE;
  *deed = (FbDeed){ found->given_us, found->action }; /* which the tape keeps */
  *truth = found->truth;
  return TRUE;
}

gboolean
fb_why_blame_upset (FbWhySearch *self, FbShift shift, guint depth)
{
  FbDeed deed;
  double truth;

  if (!find_upset (self, shift.variable, shift.time_us, &deed, &truth))
    return FALSE;
  fb_why_add_deed (self->why->links, depth, self->tape, &deed)->before = truth;
  return TRUE;
}

gboolean
fb_why_blame_end_of_upset (FbWhySearch *self, FbShift shift, guint depth)
{
  const FbModel *model = fb_tape_get_model (self->tape, shift.time_us);
  FbWhyLink *link;
  FbDeed deed;
  double truth;

  if (!find_upset (self, shift.variable, shift.time_us - fb_why_get_step_us (model, shift.variable), &deed,
                   &truth))
    return FALSE;
  link = fb_why_add_deed (self->why->links, depth, self->tape, &deed);
  link->kind = FB_WHY_UPSET_END;
  link->time_us = shift.time_us;
  return TRUE;
}

gboolean
fb_why_blame_write (FbWhySearch *self, FbShift shift, guint depth)
{
  const FbModel *model = fb_tape_get_model (self->tape, shift.time_us);
  const GArray *deeds = fb_tape_get_deeds (self->tape);

  for (guint i = deeds->len; i-- > 0;)
    {
      const FbDeed *deed = &g_array_index (deeds, FbDeed, i);

      if (deed->time_us <= shift.time_us && deed->action->kind <= FB_ACTION_PRESS &&
          concerns (model, deed->action, shift.variable))
        return deed->action->value == shift.after &&
               fb_why_add_deed (self->why->links, depth, self->tape, deed) != NULL;
    }
  return FALSE;
}

gboolean
fb_why_blame_edit (FbWhySearch *self, FbId item, gint64 after_us, gint64 to_us, guint depth)
{
  const GArray *edits = fb_tape_get_edits (self->tape);

  for (guint i = edits->len; i-- > 0;)
    {
      const FbTapeEdit *edit = &g_array_index (edits, FbTapeEdit, i);

      if (edit->item == item && edit->time_us > after_us && edit->time_us <= to_us)
        return fb_why_add_edit (self->why->links, depth, self->tape, edit) != NULL;
    }
  return FALSE;
}
