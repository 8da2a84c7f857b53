/* A popover in which an algorithm or a composite is found by typing.
 *
 * Signals:
 *   chosen (const char *word)    as fb-addition.h takes it */
#pragma once

#include "engine/model/fb-model.h"

#include <gtk/gtk.h>

#define FB_TYPE_CHOOSER (fb_chooser_get_type ())
G_DECLARE_FINAL_TYPE (FbChooser, fb_chooser, FB, CHOOSER, GtkPopover)

typedef enum
{
  FB_CHOOSE_ADDITION, /* variables, notes and ports are offered too */
  FB_CHOOSE_ALGORITHM,
  FB_CHOOSE_EQUIPMENT, /* only what has a fluid port */
} FbChooserPurpose;

/* For a block on @sheet. */
FbChooser *fb_chooser_new (const FbModel *model, FbId sheet, FbChooserPurpose purpose);
