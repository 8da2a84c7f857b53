#pragma once

#include "engine/model/fb-model.h"

#include <gio/gio.h>

/* The model that a script's edits make, without running it. A refusal names the file and the line. */
FbModel *fb_model_load_script (GFile *file, GError **error);
