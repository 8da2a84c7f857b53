#include "engine/model/fb-file.h"

#include "engine/model/fb-error.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <unistd.h>

#define READ_SIZE (1 << 16)

static gboolean
check_size (goffset size, guint most_bytes, GError **error)
{
  return size <= most_bytes || fb_refuse (error, _ ("The file is larger than %d MB. Split it into several."),
                                          (int) (most_bytes >> 20));
}

GByteArray *
fb_file_read (GFile *file, guint most_bytes, GCancellable *cancellable, GError **error)
{
  g_autoptr (GFileInputStream) stream = g_file_read (file, cancellable, error);
  g_autoptr (GFileInfo) info =
      stream != NULL ? g_file_query_info (file, G_FILE_ATTRIBUTE_STANDARD_SIZE, 0, NULL, NULL) : NULL;
  g_autoptr (GByteArray) bytes = g_byte_array_new ();

  if (stream == NULL || (info != NULL && !check_size (g_file_info_get_size (info), most_bytes, error)))
    return NULL;

  /* A pipe has no size to ask for. */
  for (gssize n_read = 1; n_read > 0;)
    {
      guint length = bytes->len;

      if (!check_size (length, most_bytes, error))
        return NULL;
      g_byte_array_set_size (bytes, length + READ_SIZE);
      n_read =
          g_input_stream_read (G_INPUT_STREAM (stream), bytes->data + length, READ_SIZE, cancellable, error);
      if (n_read < 0)
        return NULL;
      g_byte_array_set_size (bytes, length + (guint) n_read);
    }
  return g_steal_pointer (&bytes);
}

gboolean
fb_refuse_writing (GError **error, const char *name, int code)
{
  if (code == ENOSPC || code == EDQUOT || code == EFBIG)
    g_set_error (
        error, FB_ERROR, FB_ERROR_STORAGE,
        _ ("Cannot write “%s”: there is no room for it on the disk. Make room, or save to another disk."),
        name);
  else if (code == EACCES || code == EROFS || code == EPERM)
    g_set_error (error, FB_ERROR, FB_ERROR_STORAGE,
                 _ ("Cannot write “%s”: it or its folder is read-only. Allow writing there, or use a copy in "
                    "another folder."),
                 name);
  else
    g_set_error (error, FB_ERROR, FB_ERROR_STORAGE, _ ("Cannot write “%s”: %s."), name, g_strerror (code));
  return FALSE;
}

/* These two return an errno, or 0. */
static int
write_all (int fd, const char *data, gsize size)
{
  while (size > 0)
    {
      gssize n_written = write (fd, data, size);

      if (n_written < 0 && errno != EINTR)
        return errno;
      data += MAX (n_written, 0);
      size -= (gsize) MAX (n_written, 0);
    }
  return fsync (fd) == 0 || errno == EINVAL ? 0 : errno;
}

/* @old is NULL if there is no file yet. */
static int
replace (const char *path, const GStatBuf *old, const void *data, gsize size)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *temporary = g_build_filename (folder, ".flyball-XXXXXX", NULL);
  int fd, code;

  if (old != NULL && faccessat (AT_FDCWD, path, W_OK, AT_EACCESS) != 0)
    return errno;
  fd = g_mkstemp_full (temporary, O_WRONLY | O_CLOEXEC, old != NULL ? 0600 : 0666);
  if (fd < 0)
    return errno;
  if (old != NULL)
    {
      /* Not every user may give a file away, and not every disk has modes. */
      if (fchown (fd, old->st_uid, old->st_gid) != 0)
        g_debug ("%s gets a new owner", path);
      (void) fchmod (fd, old->st_mode & 0777);
    }
  code = write_all (fd, data, size);
  if (close (fd) != 0 && code == 0)
    code = errno;
  if (code == 0 && g_rename (temporary, path) != 0)
    code = errno;
  if (code != 0)
    g_unlink (temporary);
  return code;
}

gboolean
fb_file_write (GFile *file, const void *data, gsize size, GError **error)
{
  const char *path = g_file_peek_path (file);
  g_autofree char *real = path != NULL ? realpath (path, NULL) : NULL;
  g_autofree char *name = NULL;
  GStatBuf old;
  gboolean exists = path != NULL && g_stat (path, &old) == 0;
  int code;

  if (path == NULL || (exists && !S_ISREG (old.st_mode)))
    return g_file_replace_contents (file, size > 0 ? data : "", size, NULL, FALSE, G_FILE_CREATE_NONE, NULL,
                                    NULL, error);
  code = replace (real != NULL ? real : path, exists ? &old : NULL, data, size);
  name = g_filename_display_name (path);
  return code == 0 || fb_refuse_writing (error, name, code);
}

gboolean
fb_file_write_bytes (GFile *file, GBytes *bytes, GError **error)
{
  return fb_file_write (file, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), error);
}

static void
write_in_thread (GTask *task, gpointer file, gpointer bytes, GCancellable *cancellable)
{
  GError *error = NULL;

  if (fb_file_write_bytes (file, bytes, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

void
fb_file_write_async (GFile *file, GBytes *bytes, GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (file, NULL, callback, user_data);

  g_task_set_task_data (task, g_bytes_ref (bytes), (GDestroyNotify) g_bytes_unref);
  g_task_run_in_thread (task, write_in_thread);
}

gboolean
fb_file_write_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}
