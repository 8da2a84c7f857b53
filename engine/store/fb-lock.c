#include "engine/store/fb-lock.h"

#include "engine/model/fb-error.h"
#include "engine/model/fb-file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

struct FbLock
{
  char *path;
  int fd;
};

static char *
make_lock_path (const char *project_path)
{
  g_autofree char *real = realpath (project_path, NULL);
  g_autofree char *folder = g_path_get_dirname (real != NULL ? real : project_path);
  g_autofree char *name = g_path_get_basename (real != NULL ? real : project_path);

  return g_strdup_printf ("%s/.%s.lock", folder, name);
}

static void
report_holder (const char *lock_path, const char *project_name, GError **error)
{
  g_autofree char *text = NULL;
  g_autofree char *holder = NULL;

  g_file_get_contents (lock_path, &text, NULL, NULL);
  holder = g_utf8_make_valid (text != NULL && *text != '\0' ? g_strstrip (text) : "?", -1);
  g_set_error (error, FB_ERROR, FB_ERROR_IN_USE, _ ("“%s” is open in %s. Close it there first."),
               project_name, holder);
}

FbLock *
fb_lock_take (const char *project_path, GError **error)
{
  g_autofree char *path = make_lock_path (project_path);
  g_autofree char *name = g_filename_display_basename (project_path);

  for (;;)
    {
      int fd = open (path, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
      struct stat status;

      if (fd < 0 || flock (fd, LOCK_EX | LOCK_NB) != 0 || fstat (fd, &status) != 0 || ftruncate (fd, 0) != 0)
        {
          int code = errno;

          if (code == EWOULDBLOCK)
            report_holder (path, name, error);
          else
            fb_refuse_writing (error, name, code);
          if (fd >= 0)
            close (fd);
          return NULL;
        }
      if (status.st_nlink > 0)
        {
          dprintf (fd, _ ("%s, run by %s on %s (process %d)"), program_invocation_short_name,
                   g_get_user_name (), g_get_host_name (), (int) getpid ());
          return g_memdup2 (&(FbLock){ g_steal_pointer (&path), fd }, sizeof (FbLock));
        }
      close (fd); /* its last holder removed it just now */
    }
}

void
fb_lock_free (FbLock *self)
{
  unlink (self->path);
  close (self->fd);
  g_free (self->path);
  g_free (self);
}
