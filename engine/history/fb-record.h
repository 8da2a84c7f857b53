/* A row of the run's journal, which the history's file keeps without knowing what it means. */
#pragma once

#include "engine/runtime/fb-state.h"

typedef struct
{
  gint64 key;
  gint64 last_key; /* with no `data`: the rows from `key` to this one are to be dropped */
  GBytes *data;

  /* It may have one of these. The history's thread encodes the first, and reading gives the second. */
  FbState *state;
  GBytes *encoded;
} FbRecord;

/* An empty array of FbRecord that frees them. */
GArray *fb_records_new (void);
