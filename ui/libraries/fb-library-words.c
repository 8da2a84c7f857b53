#include "ui/libraries/fb-library-words.h"

#include <glib/gi18n-lib.h>

char *
fb_library_dup_title (const char *name, const char *version)
{
  return *version ? g_strjoin (" ", name, version, NULL) : g_strdup (name);
}

char *
fb_origin_dup_credit (const FbOrigin *origin)
{
  g_autofree char *title = fb_library_dup_title (origin->library, origin->version);

  /* Translators: a library with its version, and its author */
  return *origin->author ? g_strdup_printf (_ ("%s, by %s"), title, origin->author) : g_strdup (title);
}

char *
fb_algorithm_dup_source (const FbAlgorithm *algorithm, const FbModel *model)
{
  const FbOrigin *origin = fb_algorithm_get_origin (algorithm);
  const FbLibrary *owner = fb_library_set_find_owner (fb_model_get_libraries (model), algorithm->name);
  g_autofree char *credit = origin ? fb_origin_dup_credit (origin) : NULL;

  return origin && owner ? g_strjoin ("\n", credit, owner->path, NULL) : g_steal_pointer (&credit);
}

char *
fb_path_dup_short (const char *path)
{
  g_autofree char *home = g_strconcat (g_get_home_dir (), G_DIR_SEPARATOR_S, NULL);
  g_autofree char *shortened =
      g_str_has_prefix (path, home) ? g_build_filename ("~", path + strlen (home), NULL) : g_strdup (path);

  return g_filename_display_name (shortened);
}
