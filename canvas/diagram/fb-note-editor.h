/* A popover in which the text of a new note is typed. Enter or a click elsewhere ends it, and Escape cancels.
 *
 * Signals:
 *   written (const char *text)   once at most, and never with empty text */
#pragma once

#include <gtk/gtk.h>

#define FB_TYPE_NOTE_EDITOR (fb_note_editor_get_type ())
G_DECLARE_FINAL_TYPE (FbNoteEditor, fb_note_editor, FB, NOTE_EDITOR, GtkPopover)

/* @text is selected, so that typing replaces it. */
FbNoteEditor *fb_note_editor_new (const char *title, const char *text);
