/* What is dragged between views. Each is a boxed, NUL-terminated string with a type of its own, so
 * that a drop target takes only what it can use. */
#pragma once

#include <gtk/gtk.h>

/* A variable's tag. */
#define FB_TYPE_TAG_DRAG (fb_tag_drag_get_type ())
GType fb_tag_drag_get_type (void);

/* The name of an algorithm or a composite, or FB_DRAG_VARIABLE or FB_DRAG_NOTE. */
#define FB_TYPE_BLOCK_DRAG (fb_block_drag_get_type ())
GType fb_block_drag_get_type (void);

#define FB_DRAG_VARIABLE "var"
#define FB_DRAG_NOTE "note"

/* Makes @widget a source of drags of @type, with the text as their icon. @dup_text gives the text at
 * the start of each drag, or NULL for no drag. */
void fb_drag_source_attach (GtkWidget *widget, GType type, char *(*dup_text) (GtkWidget *widget));

/* Makes @widget take drops of both types. The handlers of GtkDropTarget's signals get @widget first. */
void fb_drop_target_attach (GtkWidget *widget, GCallback motion, GCallback leave, GCallback drop);

/* For a gesture of @widget's own that has left it: what would take a drag of @type at @x, @y, or NULL. */
GtkDropTarget *fb_drag_find_target (GtkWidget *widget, double x, double y, GType type);

/* Drops @text there. */
void fb_drag_deliver (GtkWidget *widget, double x, double y, GType type, const char *text);
