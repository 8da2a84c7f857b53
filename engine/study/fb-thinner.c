#include "engine/study/fb-thinner.h"

#include <math.h>
#include <stdlib.h>

enum
{
  FIRST,
  LEAST,
  GREATEST,
  BAD,
  LAST
};

static int
compare_times (const void *a, const void *b)
{
  gint64 a_us = ((const FbTimedValue *) a)->time_us, b_us = ((const FbTimedValue *) b)->time_us;

  return (a_us > b_us) - (a_us < b_us);
}

void
fb_thinner_flush (FbThinner *self)
{
  if (!self->is_open)
    return;
  qsort (self->picks, FB_THINNER_PICKS, sizeof (FbTimedValue), compare_times);
  for (int i = 0; i < FB_THINNER_PICKS; i++)
    if (i == 0 || self->picks[i].time_us != self->picks[i - 1].time_us)
      g_array_append_val (self->kept, self->picks[i]);
  self->is_open = FALSE;
}

void
fb_thinner_add (FbThinner *self, FbTimedValue sample)
{
  FbTimedValue *picks = self->picks;

  if (sample.time_us / self->slot_us != picks[FIRST].time_us / self->slot_us)
    fb_thinner_flush (self);
  for (int i = 0; !self->is_open && i < FB_THINNER_PICKS; i++)
    picks[i] = sample;
  self->is_open = TRUE;

  if (sample.value < picks[LEAST].value || isnan (picks[LEAST].value))
    picks[LEAST] = sample;
  if (sample.value > picks[GREATEST].value || isnan (picks[GREATEST].value))
    picks[GREATEST] = sample;
  if (isnan (sample.value) && !isnan (picks[BAD].value))
    picks[BAD] = sample;
  picks[LAST] = sample;
}
