/* What is dragged between views. Each is a boxed, NUL-terminated string with a type of its own, so
 * that a drop target takes only what it can use. */
#pragma once

#include <gtk/gtk.h>

/* A variable's tag. */
#define FB_TYPE_TAG_DRAG (fb_tag_drag_get_type ())
GType fb_tag_drag_get_type (void);

/* An algorithm's name, or FB_DRAG_VARIABLE or FB_DRAG_NOTE. */
#define FB_TYPE_BLOCK_DRAG (fb_block_drag_get_type ())
GType fb_block_drag_get_type (void);

#define FB_DRAG_VARIABLE "var"
#define FB_DRAG_NOTE "note"

/* Makes @widget a source of drags of @type, with the text as their icon. @dup_text gives the text at
 * the start of each drag, or NULL for no drag. */
void fb_drag_source_attach (GtkWidget *widget, GType type, char *(*dup_text) (GtkWidget *widget));
