/* A drop-down list that filters: its first line is for any value, and the others are values. */
#pragma once

#include "engine/model/fb-model.h"

#include <gtk/gtk.h>

/* Appends it to @box. @changed is called with @object alone. */
GtkDropDown *fb_add_picker (GtkWidget *box, const char *name, const char *any, GCallback changed,
                            gpointer object);

/* Adds a value at the end, unless it has that. */
void fb_picker_offer (GtkDropDown *picker, const char *value);

/* Offers the subsystems that @model has. */
void fb_picker_offer_systems (GtkDropDown *picker, const FbModel *model);

/* NULL for any. */
const char *fb_picker_get_value (GtkDropDown *picker);

/* Whether it lets @value pass, which may be NULL. Letter case does not matter. */
gboolean fb_picker_passes (GtkDropDown *picker, const char *value);

/* Whether @text, which may be NULL, has @part in any letter case. */
gboolean fb_text_has (const char *text, const char *part);
