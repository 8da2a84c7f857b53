#include "engine/runtime/fb-core.h"

#include "engine/runtime/fb-director.h"
#include "engine/runtime/fb-outlet.h"

#if defined(__x86_64__)
#include <xmmintrin.h>
#endif

gint64
fb_core_get_time_us (const FbCore *self)
{
  return fb_plan_get_state (self->plan)->time_us;
}

gint64
fb_core_get_next_us (const FbCore *self)
{
  gint64 next_us = MIN (fb_plan_get_next_us (self->plan), self->scribe_due_us);

  for (int i = 0; i < FB_N_TAPS; i++)
    if (self->taps[i] != NULL)
      next_us = MIN (next_us, self->taps[i]->next_us);
  return next_us;
}

gint64
fb_core_get_trigger_us (const FbCore *self)
{
  gint64 due_us = fb_plan_get_director (self->plan)->due_us, frame_us = fb_plan_get_next_us (self->plan);

  if (self->is_replaying || due_us > frame_us)
    return FB_NEVER;
  return frame_us != FB_NEVER ? frame_us : MAX (due_us, fb_core_get_time_us (self));
}

gint64
fb_core_get_hold_us (const FbCore *self)
{
  gint64 trigger_us = fb_core_get_trigger_us (self);

  return MIN (self->pause_us, trigger_us);
}

void
fb_core_note_change (FbCore *self, gint64 step_us)
{
  self->scribe_due_us = self->scribe != NULL ? fb_round_up (fb_core_get_time_us (self), step_us) : FB_NEVER;
  if (!self->is_replaying)
    fb_outlets_show (self->outlets, fb_core_get_time_us (self), FALSE);
}

void
fb_core_run_next (FbCore *self)
{
  gint64 time_us = fb_core_get_next_us (self);
  gboolean is_frame = time_us == fb_plan_get_next_us (self->plan);

  if (is_frame)
    {
      fb_plan_run_frame (self->plan, &self->faults);
      fb_alarms_evaluate (fb_plan_get_alarms (self->plan), time_us, self->news);
      fb_director_watch (fb_plan_get_director (self->plan));
    }
  for (int i = 0; i < FB_N_TAPS; i++)
    if (self->taps[i] != NULL && self->taps[i]->next_us == time_us)
      fb_tap_take (self->taps[i]);
  if (self->scribe != NULL && !self->is_replaying)
    fb_scribe_take (self->scribe, time_us);
  if (is_frame && self->outlets != NULL && !self->is_replaying)
    fb_outlets_show (self->outlets, time_us, TRUE);
  self->scribe_due_us = FB_NEVER;
  if (is_frame)
    fb_plan_close_frame (self->plan, &self->faults);
  fb_plan_get_state (self->plan)->time_us = time_us + 1;
}

void
fb_core_idle (FbCore *self, gint64 time_us)
{
  FbState *state = fb_plan_get_state (self->plan);
  gint64 next_us = fb_core_get_next_us (self), hold_us = fb_core_get_hold_us (self);
  gint64 limit_us = MIN (MIN (next_us, hold_us), FB_MAX_TIME_US);

  state->time_us = MAX (state->time_us, MIN (time_us, limit_us));
}

guint64
fb_flush_denormals (void)
{
  guint64 mode = 0;

#if defined(__x86_64__)
  mode = _mm_getcsr ();
  fb_restore_denormals (mode | 0x8040); /* flush to zero, and denormals are zero */
#elif defined(__aarch64__)
  __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
  fb_restore_denormals (mode | 1U << 24);
#endif
  return mode;
}

void
fb_restore_denormals (guint64 mode)
{
#if defined(__x86_64__)
  _mm_setcsr ((unsigned) mode);
#elif defined(__aarch64__)
  __asm__ volatile("msr fpcr, %0" : : "r"(mode));
#endif
}
