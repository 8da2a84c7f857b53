/* Which blocks can be tuned with no further input. It needs only a model. */
#pragma once

#include "engine/model/fb-model.h"

/* @item if it is a PID that runs, or the only PID in an instance; else NULL. @item may be NULL. */
const FbItem *fb_tune_find_pid (const FbModel *model, const FbItem *item);

/* The variable at that @port of a PID, as the user knows it: a tag of the plant comes before the part of an
 * instance that holds its value. */
FbRef fb_pid_get_signal (const FbModel *model, const FbItem *pid, const char *port);
