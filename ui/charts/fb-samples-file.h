/* The history of some variables as a CSV file, read and written piece by piece. Needs no GTK.
 *
 * It has a header, and a row for the start and for each time at which any of them changed: the time in
 * seconds, and the values in force. Numbers read back exactly. A cell is empty while its value is bad or
 * unknown. */
#pragma once

#include "engine/session/fb-session.h"

/* The range has both its ends. @progress, which may be NULL, gets the part that is done. The file is written
 * whole or not at all. */
void fb_samples_file_write (FbSession *session, const FbRef *variables, guint n_variables, gint64 from_us,
                            gint64 to_us, GFile *file, GCancellable *cancellable,
                            void (*progress) (double, gpointer), GAsyncReadyCallback callback,
                            gpointer user_data);
gboolean fb_samples_file_write_finish (GAsyncResult *result, GError **error);
