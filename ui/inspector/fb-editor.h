/* The controls that fields are made of. Whatever its kind, a control's value is text. */
#pragma once

#include <gtk/gtk.h>

typedef enum
{
  FB_EDITOR_LINE,
  FB_EDITOR_PARAGRAPH, /* a line that wraps */
  FB_EDITOR_LINES,
  FB_EDITOR_SWITCH, /* "true" or "false" */
  FB_EDITOR_CHOICE,
  FB_EDITOR_READOUT, /* cannot be changed */
} FbEditorKind;

/* @choices is for FB_EDITOR_CHOICE. @changed is called with @user_data after each change, also one
 * made by fb_editor_set_text(). Returns: (transfer floating). */
GtkWidget *fb_editor_new (FbEditorKind kind, const char *const *choices, GCallback changed,
                          GObject *user_data);

/* Returns: (transfer full). */
char *fb_editor_dup_text (GtkWidget *editor);

/* Leaves the cursor alone if the text is the same. */
void fb_editor_set_text (GtkWidget *editor, const char *text);
