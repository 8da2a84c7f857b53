/* What links need of a runtime. All of it is for the control thread. */
#pragma once

#include "engine/runtime/fb-outlet.h"
#include "engine/runtime/fb-runtime.h"

/* The caller keeps @outlet. It has a page when the first returns. */
void fb_runtime_add_outlet (FbRuntime *self, FbOutlet *outlet);
void fb_runtime_remove_outlet (FbRuntime *self, FbOutlet *outlet);

typedef struct
{
  FbRef variable;
  double value;
  gboolean has_changed; /* set by the write */
} FbInput;

/* Does what an FB_ACTION_WRITE of each would, all at one moment, which it returns. */
gint64 fb_runtime_write_all (FbRuntime *self, FbInput *inputs, guint n_inputs);
