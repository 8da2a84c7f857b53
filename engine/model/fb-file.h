/* Reading and writing whole files. Any thread. */
#pragma once

#include <gio/gio.h>

/* Refuses a file of more than @most_bytes, which may be a pipe. Returns: (transfer full). */
GByteArray *fb_file_read (GFile *file, guint most_bytes, GCancellable *cancellable, GError **error);

/* Writes all of @data, or else leaves what was there. g_file_replace_contents() does not: on a full disk, it
 * puts the part that fitted in place of the old file. */
gboolean fb_file_write (GFile *file, const void *data, gsize size, GError **error);
gboolean fb_file_write_bytes (GFile *file, GBytes *bytes, GError **error);

/* The same on another thread. The source of @callback is @file. */
void fb_file_write_async (GFile *file, GBytes *bytes, GAsyncReadyCallback callback, gpointer user_data);
gboolean fb_file_write_finish (GAsyncResult *result, GError **error);

/* Sets an FB_ERROR_STORAGE that says why the file shown as @name cannot be written, and what to do. @code is
 * an errno. Returns FALSE. */
gboolean fb_refuse_writing (GError **error, const char *name, int code);
