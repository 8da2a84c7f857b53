/* A popover in which an algorithm or a composite is found by typing.
 *
 * Signals:
 *   chosen (const char *word)    as fb-addition.h takes it */
#pragma once

#include "engine/model/fb-model.h"

#include <gtk/gtk.h>

#define FB_TYPE_CHOOSER (fb_chooser_get_type ())
G_DECLARE_FINAL_TYPE (FbChooser, fb_chooser, FB, CHOOSER, GtkPopover)

/* For a block on @sheet. If it @adds one, rather than replacing an algorithm, variables, notes and ports are
 * offered too. */
FbChooser *fb_chooser_new (const FbModel *model, FbId sheet, gboolean adds);
