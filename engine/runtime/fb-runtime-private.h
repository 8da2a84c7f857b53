#pragma once

#include "engine/runtime/fb-runtime.h"

struct FbRuntime
{
  const FbModel *model;
  FbPacer *pacer;
  FbAlarmNews *collected_news;
  gboolean wants_aftermath;
  FbState *aftermath;

  /* The frame thread's. Their pointers change only during a call, so control may follow those. */
  FbCore core;
  FbPace pace;
};

/* Runs @func between two frames. */
void fb_runtime_call (FbRuntime *self, FbFrameFunc func, gpointer data);

/* Whether some module's `configure` has seen the value of @variable. */
gboolean fb_variable_configures (const FbModel *model, FbRef variable);
