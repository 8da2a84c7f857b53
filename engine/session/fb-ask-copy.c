#include "engine/session/fb-ask-copy.h"

#include "engine/session/fb-engine-private.h"

#include <glib/gstdio.h>

/* It goes by way of a private folder, so that it is just what a local copy would be. */
static GBytes *
copy_project (FbEngine *self, GError **error)
{
  g_autofree char *folder = g_dir_make_tmp ("flyball-XXXXXX", error);
  g_autofree char *path = folder != NULL ? g_build_filename (folder, "copy" FB_PROJECT_SUFFIX, NULL) : NULL;
  char *contents = NULL;
  gsize size = 0;

  if (folder == NULL)
    return NULL;
  if (fb_engine_save_copy (self, path, error))
    g_file_get_contents (path, &contents, &size, error);
  g_unlink (path);
  g_rmdir (folder);
  return contents != NULL ? g_bytes_new_take (contents, size) : NULL;
}

static GBytes *
copy_script (FbEngine *self)
{
  char *text = fb_engine_print (self);

  return g_bytes_new_take (text, strlen (text));
}

GVariant *
fb_engine_answer_copy (FbEngine *self, GVariant *request, GError **error)
{
  g_autoptr (GBytes) bytes = NULL;
  gboolean as_script;

  g_variant_get (request, "(b)", &as_script);
  bytes = as_script ? copy_script (self) : copy_project (self, error);
  return bytes != NULL ? g_variant_new_from_bytes (G_VARIANT_TYPE_BYTESTRING, bytes, TRUE) : NULL;
}
