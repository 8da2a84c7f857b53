#include "app/fb-cli.h"
#include "engine/libraries/fb-libraries.h"

#include <errno.h>
#include <glib/gi18n-lib.h>

#define TEMPLATE "/org/flyball/Flyball/template/"
#define LONGEST_NAME 64

typedef struct
{
  char *name;      /* of the project and its files, such as my-lib */
  char *algorithm; /* such as MyLibFilter */
  char *author;    /* escaped for C */
} Words;

static void
words_clear (Words *self)
{
  g_free (self->name);
  g_free (self->algorithm);
  g_free (self->author);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Words, words_clear)

/* Only what is safe in C, in Meson and in a file's name is kept of the folder's name. */
static Words
choose_words (GFile *folder)
{
  g_autofree char *base = g_file_get_basename (folder);
  g_autofree char *valid = g_utf8_make_valid (base, -1);
  g_autofree char *plain = g_str_to_ascii (valid, "C");
  g_autofree char *author = g_utf8_make_valid (
      g_str_equal (g_get_real_name (), "Unknown") ? g_get_user_name () : g_get_real_name (), -1);
  GString *name = g_string_new (NULL), *algorithm = g_string_new (NULL);

  for (const char *c = plain; *c != '\0' && name->len < LONGEST_NAME; c++)
    {
      gboolean starts_word = c == plain || !g_ascii_isalnum (c[-1]);

      if (!g_ascii_isalnum (*c))
        continue;
      if (starts_word && name->len > 0)
        g_string_append_c (name, c[-1] == '_' ? '_' : '-');
      g_string_append_c (name, *c);
      g_string_append_c (algorithm, starts_word ? g_ascii_toupper (*c) : *c);
    }
  if (name->len == 0)
    g_string_append (name, "library");
  if (!g_ascii_isalpha (algorithm->str[0]))
    g_string_prepend (algorithm, "My");
  g_string_append (algorithm, "Filter");
  return (Words){ g_string_free (name, FALSE), g_string_free (algorithm, FALSE), g_strescape (author, NULL) };
}

static char *
fill_in (const char *template, const Words *words)
{
  GString *text = g_string_new (template);

  g_string_replace (text, "@name@", words->name, 0);
  g_string_replace (text, "@algorithm@", words->algorithm, 0);
  g_string_replace (text, "@author@", words->author, 0);
  return g_string_free (text, FALSE);
}

static gboolean
make_empty_folder (const char *path, GError **error)
{
  g_autofree char *shown = g_filename_display_name (path);
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);

  if (folder != NULL ? g_dir_read_name (folder) != NULL : g_file_test (path, G_FILE_TEST_EXISTS))
    return fb_refuse (error, _ ("%s already exists. Choose another name."), shown);
  if (g_mkdir_with_parents (path, 0777) != 0)
    return fb_refuse (error, _ ("The folder %s cannot be made: %s"), shown, g_strerror (errno));
  return TRUE;
}

static gboolean
write_file (GFile *folder, const char *template, const Words *words, GError **error)
{
  g_autofree char *resource = g_strconcat (TEMPLATE, template, NULL);
  g_autoptr (GBytes) bytes = g_resources_lookup_data (resource, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  g_autofree char *text = fill_in (g_bytes_get_data (bytes, NULL), words);
  g_autofree char *name = fill_in (template, words);
  g_autoptr (GFile) file = g_file_get_child (folder, name);
  g_autoptr (GOutputStream) stream = G_OUTPUT_STREAM (g_file_create (file, G_FILE_CREATE_NONE, NULL, error));

  return stream != NULL && g_output_stream_write_all (stream, text, strlen (text), NULL, NULL, error) &&
         g_output_stream_close (stream, NULL, error);
}

/* Returns: (transfer full): what tells Meson where this program's flyball.pc is; empty if it is not
 * installed. */
static char *
print_pkg_config_path (void)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *bin = g_path_get_dirname (program != NULL ? program : "/");
  g_autofree char *prefix = g_path_get_dirname (bin);
  g_autofree char *folder = g_canonicalize_filename (FB_PKG_CONFIG_DIR, prefix);
  g_autofree char *file = g_build_filename (folder, "flyball.pc", NULL);
  g_autofree char *shown = g_filename_display_name (folder);
  g_autofree char *quoted = g_shell_quote (shown);

  return g_file_test (file, G_FILE_TEST_EXISTS) ? g_strdup_printf ("PKG_CONFIG_PATH=%s ", quoted)
                                                : g_strdup ("");
}

static void
print_next_steps (const char *path, const Words *words)
{
  g_autofree char *shown = g_filename_display_name (path);
  g_autofree char *quoted = g_shell_quote (shown);
  g_autofree char *setting = print_pkg_config_path ();

  g_print (_ ("Wrote the library %s, with the algorithm %s. To build, test and use it:\n"), words->name,
           words->algorithm);
  g_print ("  cd %s\n  %smeson setup build\n  meson test -C build\n  " FB_LIBRARY_PATH
           "=$PWD/build flyball\n",
           quoted, setting);
}

static gboolean
write_library (const char *path, GError **error)
{
  g_autoptr (GFile) folder = g_file_new_for_path (path);
  g_auto (GStrv) templates = g_resources_enumerate_children (TEMPLATE, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  g_auto (Words) words = choose_words (folder);

  if (!make_empty_folder (g_file_peek_path (folder), error))
    return FALSE;
  for (char **template = templates; *template != NULL; template ++)
    if (!write_file (folder, *template, &words, error))
      return FALSE;
  print_next_steps (path, &words);
  return TRUE;
}

int
fb_cli_new_library (GStrv *arguments)
{
  g_auto (GStrv) paths = NULL;
  const GOptionEntry entries[] = {
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &paths, NULL, N_ ("NAME") },
    { NULL },
  };
  const char *summary = _ ("Writes a Meson project with a working algorithm and its test.\n"
                           "The folder NAME must be new or empty, and may be given by a path.");
  g_autoptr (GError) error = NULL;

  if (!fb_cli_parse (arguments, summary, entries, &error))
    return fb_cli_wrong_call (error->message);
  if (paths == NULL || *paths[0] == '\0' || paths[1] != NULL)
    return fb_cli_wrong_call (_ ("Give one name, such as my-library."));
  return write_library (paths[0], &error) ? 0 : fb_cli_refused (error);
}
