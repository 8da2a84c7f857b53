/* Pairs of a recording's column and a tag: those that drive the model, or those that it must match. */
#pragma once

#include "engine/exchange/fb-recording.h"
#include "engine/session/fb-session.h"

#include <gtk/gtk.h>

/* What the lists of one window share. It must outlive them. */
typedef struct
{
  FbSession *session;
  FbRecording *recording; /* the last that was understood, or NULL */
  GtkStringList *names;   /* of its columns that have values */
} FbColumns;

/* Takes up @recording. Returns whether its columns differ from the last one's. */
gboolean fb_columns_set_recording (FbColumns *self, FbRecording *recording);

/* The one that is chosen in a list of `names`, or NULL. */
const FbRecordingColumn *fb_columns_get (const FbColumns *self, GtkDropDown *choice);

/* Appends it to @box. */
GtkWidget *fb_add_column_list (GtkWidget *box, FbColumns *columns, gboolean drives);

/* Lists the columns that are named after a tag: one with no writer if it @drives, and else one with. */
void fb_column_list_propose (GtkWidget *list, const FbColumns *columns, gboolean drives);

/* Of FbFitColumn, less the rows with no tag. Returns: (transfer full). */
GArray *fb_column_list_read (GtkWidget *list, const FbColumns *columns);
