/* The controls that fields are made of. Whatever its kind, a control's value is text. */
#pragma once

#include <gtk/gtk.h>

typedef enum
{
  FB_EDITOR_LINE,
  FB_EDITOR_PARAGRAPH, /* a line that wraps */
  FB_EDITOR_LINES,
  FB_EDITOR_CODE,
  FB_EDITOR_SWITCH, /* "true" or "false" */
  FB_EDITOR_CHOICE,
  FB_EDITOR_BUTTONS, /* the choice that was pressed */
  FB_EDITOR_READOUT, /* cannot be changed */
} FbEditorKind;

/* @choices are the values of a choice or of buttons, which show @labels unless that is NULL. @changed is
 * called with @user_data after each change, also one made by fb_editor_set_text(). Returns: (transfer
 * floating). */
GtkWidget *fb_editor_new (FbEditorKind kind, const char *const *choices, const char *const *labels,
                          GCallback changed, GObject *user_data);

/* Whether an input method is in the middle of a character, and so needs Enter and Escape. */
gboolean fb_editor_is_composing (GtkWidget *editor);

/* Underlines the bytes from @start to @end of a line or of code. A negative @start marks nothing. */
void fb_editor_mark (GtkWidget *editor, int start, int end);

/* Returns: (transfer full). */
char *fb_editor_dup_text (GtkWidget *editor);

/* Leaves the cursor alone if the text is the same. */
void fb_editor_set_text (GtkWidget *editor, const char *text);
