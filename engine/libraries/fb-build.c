#include "engine/libraries/fb-build.h"

#include "engine/libraries/fb-crash-note.h"
#include "engine/libraries/fb-datasheet-text.h"
#include "engine/libraries/fb-descriptor.h"
#include "engine/sdk/fb-instrument-check.h"
#include "engine/sdk/fb-words.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <gmodule.h>
#include <link.h>

#define HASH_LENGTH 16
#define MAX_ALGORITHMS 1000

static GHashTable *builds; /* by hash */

/* ---- The file ---- */

static gboolean
holds (GBytes *image, guint64 offset, guint64 size)
{
  return offset <= g_bytes_get_size (image) && size <= g_bytes_get_size (image) - offset;
}

static gboolean
read_part (GBytes *image, guint64 offset, void *part, gsize size)
{
  if (!holds (image, offset, size))
    return FALSE;
  memcpy (part, (const char *) g_bytes_get_data (image, NULL) + offset, size);
  return TRUE;
}

/* Some linkers make the file at its full size and then fill it, so the end must also make sense. */
static gboolean
is_whole (GBytes *image, const ElfW (Ehdr) * header)
{
  ElfW (Phdr) segment;
  ElfW (Shdr) section;

  for (guint i = 0; i < header->e_phnum; i++)
    if (!read_part (image, header->e_phoff + i * sizeof segment, &segment, sizeof segment) ||
        !holds (image, segment.p_offset, segment.p_filesz))
      return FALSE;
  for (guint i = 1; i < header->e_shnum; i++)
    if (!read_part (image, header->e_shoff + i * sizeof section, &section, sizeof section) ||
        section.sh_type == SHT_NULL ||
        (section.sh_type != SHT_NOBITS && !holds (image, section.sh_offset, section.sh_size)))
      return FALSE;
  return header->e_phnum > 0;
}

gboolean
fb_image_check (GBytes *image, GError **error)
{
  ElfW (Ehdr) header;

  if (!read_part (image, 0, &header, sizeof header) || memcmp (header.e_ident, ELFMAG, SELFMAG) != 0)
    return fb_library_refuse (error, _ ("The file is half written, or is not a shared object."));
  if (header.e_ident[EI_CLASS] != (GLIB_SIZEOF_VOID_P == 8 ? ELFCLASS64 : ELFCLASS32) ||
      header.e_type != ET_DYN)
    return fb_library_refuse (error, _ ("The file is not a shared object for this kind of computer."));
  return is_whole (image, &header) ||
         fb_library_refuse (error, _ ("The file is half written, or is damaged."));
}

gboolean
fb_image_is_library (GBytes *image)
{
  return memmem (g_bytes_get_data (image, NULL), g_bytes_get_size (image), FB_LIBRARY_SYMBOL,
                 sizeof FB_LIBRARY_SYMBOL) != NULL;
}

char *
fb_image_hash (GBytes *image)
{
  char *hash = g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, image);

  hash[HASH_LENGTH] = '\0';
  return hash;
}

/* A linker may write into the file that is mapped, and the system would not load a second file of one path.
 * So each copy has a folder of its own, which goes at once. The copy keeps the name, for a debugger. */
static GModule *
open_copy_in (const char *parent, const char *path, GBytes *image, GError **error)
{
  static guint n_copies;
  g_autofree char *folder = g_strdup_printf ("%s/flyball-%u-XXXXXX", parent, ++n_copies);
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *copy = NULL;
  GModule *module = NULL;

  if (g_mkdtemp (folder) == NULL)
    {
      fb_library_refuse (error, _ ("No copy of it can be made in %s."), parent);
      return NULL;
    }
  copy = g_build_filename (folder, name, NULL);
  if (g_file_set_contents_full (copy, g_bytes_get_data (image, NULL), (gssize) g_bytes_get_size (image),
                                G_FILE_SET_CONTENTS_NONE, 0700, error) &&
      (module = g_module_open (copy, G_MODULE_BIND_LOCAL)) == NULL)
    {
      g_autoptr (GString) reason = g_string_new (g_module_error ());

      g_string_replace (reason, copy, name, 0);
      fb_library_refuse (error, _ ("The system cannot load it (%s)."), reason->str);
    }
  g_unlink (copy);
  g_rmdir (folder);
  return module;
}

/* Some systems let no code run from the temporary folder. */
static GModule *
open_copy (const char *path, GBytes *image, GError **error)
{
  g_autoptr (GError) first = NULL;
  GModule *module = open_copy_in (g_get_tmp_dir (), path, image, &first);

  if (module == NULL && g_mkdir_with_parents (g_get_user_cache_dir (), 0700) == 0)
    module = open_copy_in (g_get_user_cache_dir (), path, image, NULL);
  if (module == NULL)
    g_propagate_error (error, g_steal_pointer (&first));
  return module;
}

/* ---- What it says ---- */

static FbOrigin
get_origin (const FbLibraryEntry *entry, const char *hash)
{
  return (FbOrigin){ entry->name, entry->author != NULL ? entry->author : "",
                     entry->version != NULL ? entry->version : "", g_intern_string (hash) };
}

static gboolean
check_algorithm (const FbLibraryEntry *entry, int index, GError **error)
{
  const FbAlgorithm *algorithm = entry->algorithms[index];
  FbOrigin origin = get_origin (entry, "");
  g_autofree char *text = NULL;

  if (index >= MAX_ALGORITHMS)
    return fb_library_refuse (error, _ ("It has more than %d algorithms."), MAX_ALGORITHMS);
  if (!fb_descriptor_check (algorithm, error))
    return FALSE;
  for (int i = 0; i < index; i++)
    if (fb_same_name (entry->algorithms[i]->name, algorithm->name))
      return fb_library_refuse (error, _ ("Two of its algorithms are named “%s”."), algorithm->name);
  text = fb_datasheet_print (algorithm, &origin, NULL, 0);
  return strlen (text) <= FB_MAX_DATASHEET_BYTES / 4 ||
         fb_library_refuse (error, _ ("The descriptor of %s has too much text."), algorithm->name);
}

static gboolean
check_entry (const FbLibraryEntry *entry, GError **error)
{
  static const FbAbiSizes sizes = FB_ABI_SIZES;
  g_autofree char *fault = NULL;

  if (entry == NULL)
    return fb_library_refuse (error, _ ("It has no entry point. Add FB_DEFINE_LIBRARY to it."));
  if (entry->abi != FB_ABI)
    return fb_library_refuse (error,
                              _ ("It was built for ABI %u, and this Flyball has ABI %d. Build it again."),
                              entry->abi, FB_ABI);
  if (memcmp (&entry->sizes, &sizes, sizeof sizes) != 0)
    return fb_library_refuse (
        error,
        _ ("Its ABI differs: it was built with another header, or other compiler options. Build it again."));
  if (entry->name == NULL || *entry->name == '\0' || !fb_text_is_plain (entry->name) ||
      !fb_text_is_plain (entry->author) || !fb_text_is_plain (entry->version))
    return fb_library_refuse (error,
                              _ ("Its name is missing, or its name, author or version is not plain UTF-8."));
  for (int i = 0; entry->algorithms != NULL && entry->algorithms[i] != NULL; i++)
    if (!check_algorithm (entry, i, error))
      return FALSE;
  fault = fb_instrument_entries_find_fault (entry->instruments);
  return fault == NULL || fb_library_refuse (error, "%s", fault);
}

static FbBuild *
add_build (const FbLibraryEntry *entry, const char *hash)
{
  FbBuild *build = g_new (FbBuild, 1);

  *build = (FbBuild){ get_origin (entry, hash), entry, g_ptr_array_new () };
  for (int i = 0; entry->algorithms != NULL && entry->algorithms[i] != NULL; i++)
    g_ptr_array_add (build->algorithms, fb_descriptor_complete (entry->algorithms[i], entry->name));
  g_hash_table_insert (builds, (gpointer) build->origin.build, build);
  return build;
}

const FbBuild *
fb_build_load (const char *path, GBytes *image, GError **error)
{
  g_autofree char *hash = fb_image_hash (image);
  g_autofree char *file_name = g_filename_display_basename (path);
  FbCrashNote note = { (char *) path, file_name, hash };
  FbBuild *build;
  GModule *module;
  gpointer entry = NULL;

  if (builds == NULL)
    builds = g_hash_table_new (g_str_hash, g_str_equal);
  if ((build = g_hash_table_lookup (builds, hash)) != NULL)
    return build;

  fb_crash_note_begin_load (&note);
  module = open_copy (path, image, error);
  if (module != NULL)
    g_module_symbol (module, FB_LIBRARY_SYMBOL, &entry);
  if (module != NULL && check_entry (entry, error))
    {
      build = add_build (entry, hash);
      note.name = (char *) build->origin.library;
      g_module_make_resident (module);
    }
  else if (module != NULL)
    g_module_close (module);
  fb_crash_note_end_load (&note, build != NULL ? entry : NULL);
  return build;
}
