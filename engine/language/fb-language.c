#include "engine/language/fb-language.h"

#include <glib/gi18n-lib.h>
#include <locale.h>

/* @folder is where the install was meant to be. Returns: (transfer full): what stands for it: po/ of the
 * build that the program is in, or the same folder of an install that has been moved. */
static char *
find_folder (const char *folder)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *top = g_canonicalize_filename ("../..", program != NULL ? program : "/");
  g_autofree char *sign = g_build_filename (top, "po", "examples", NULL);
  g_autofree char *moved = NULL;

  if (g_file_test (sign, G_FILE_TEST_IS_DIR))
    return g_path_get_dirname (sign);
  if (g_str_has_prefix (folder, FB_PREFIX))
    moved = g_build_filename (top, folder + strlen (FB_PREFIX), NULL);
  return g_strdup (moved != NULL && g_file_test (moved, G_FILE_TEST_IS_DIR) ? moved : folder);
}

/* gettext ignores LANGUAGE in the C locale, and newer versions do so in C.UTF-8 too. Any other will do. */
static void
heed_language_variable (void)
{
  static const char *const stand_ins[] = { "en_US.UTF-8", "zh_CN.UTF-8", "C.UTF-8" };
  const char *language = g_getenv ("LANGUAGE"), *locale = setlocale (LC_MESSAGES, NULL);

  if (language == NULL || *language == '\0' ||
      !(g_str_equal (locale, "C") || g_str_has_prefix (locale, "C.")))
    return;
  for (guint i = 0; i < G_N_ELEMENTS (stand_ins); i++)
    if (setlocale (LC_MESSAGES, stand_ins[i]) != NULL)
      return;
}

void
fb_language_start (const char *language)
{
  g_autofree char *folder = find_folder (FB_LOCALE_DIR);

  if (language != NULL && *language != '\0')
    g_setenv ("LANGUAGE", language, TRUE);
  (void) setlocale (LC_ALL, "");
  heed_language_variable ();
  bindtextdomain (GETTEXT_PACKAGE, folder);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}

const char *
fb_language_get_code (void)
{
  /* Translators: the name of your .po file, without the suffix. */
  return C_ ("language code", "en");
}

char *
fb_language_find_example (const char *file_name)
{
  g_autofree char *folder = find_folder (FB_DATA_DIR);
  g_autofree char *path = g_build_filename (folder, "examples", fb_language_get_code (), file_name, NULL);

  return g_file_test (path, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer (&path) : NULL;
}
