/* What the frame thread has to report. It has no room to do more than note it. */
#pragma once

#include "engine/runtime/fb-block.h"
#include "engine/sdk/fb-remarks.h"

#define FB_MAX_FAULTS 256

typedef struct
{
  FbMark mark;
  FbId module; /* for a loop, its first */
  GQuark port; /* the one that was clamped */
  gint64 time_us;
} FbFault;

typedef struct
{
  guint n_faults;
  guint64 n_lost;
  FbFault faults[FB_MAX_FAULTS];
  FbRemarks remarks;
} FbFaults;

static inline void
fb_faults_add (FbFaults *self, FbFault fault)
{
  if (self->n_faults < FB_MAX_FAULTS)
    self->faults[self->n_faults++] = fault;
  else
    self->n_lost++;
}
