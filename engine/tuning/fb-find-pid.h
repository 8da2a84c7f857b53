/* Which blocks can be tuned with no further input. It needs only a model. */
#pragma once

#include "engine/model/fb-model.h"

/* @item if it is a PID that runs, or the only PID in an instance; else NULL. @item may be NULL. */
const FbItem *fb_tune_find_pid (const FbModel *model, const FbItem *item);
