/* Chooses a recording, reads it in the background, and shows what was understood. It is a column of boxed
 * lists that does not scroll by itself, and needs about 460 pixels of width. */
#pragma once

#include "engine/exchange/fb-recording.h"

#include <adwaita.h>

/* Its signal "changed", with no arguments, follows each change of what fb_recording_view_get_recording()
 * gives. */
#define FB_TYPE_RECORDING_VIEW (fb_recording_view_get_type ())
G_DECLARE_FINAL_TYPE (FbRecordingView, fb_recording_view, FB, RECORDING_VIEW, GtkBox)

GtkWidget *fb_recording_view_new (void);

/* Asks for a file, as its own button does. The view must be in a window. */
void fb_recording_view_choose (FbRecordingView *self);

/* Shows one that came from no file, or none for NULL. It takes a reference. */
void fb_recording_view_set_recording (FbRecordingView *self, FbRecording *recording);

/* NULL while there is none, it is being read, or it was refused. Returns: (transfer none). */
FbRecording *fb_recording_view_get_recording (FbRecordingView *self);

/* Each column with values has a row, with its name, unit, range and a small picture. @func makes a widget for
 * the end of that row, such as a choice of what the column is for. It is called before "changed". */
typedef GtkWidget *(*FbColumnWidgetFunc) (FbRecording *recording, guint column, gpointer user_data);

void fb_recording_view_set_column_func (FbRecordingView *self, FbColumnWidgetFunc func, gpointer user_data);
