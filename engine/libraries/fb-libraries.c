/* The files in the folders of libraries, and which build of each is in use. */
#include "engine/algorithms/fb-registry.h"
#include "engine/libraries/fb-build.h"
#include "engine/libraries/fb-descriptor.h"
#include "engine/libraries/fb-library-watch.h"
#include "engine/sdk/fb-words.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#define SUFFIX ".so"
#define MAX_FILE_BYTES (512 << 20)

/* All zero if there is no such file. */
typedef struct
{
  gint64 inode, size, modified_s, modified_ns, changed_s, changed_ns;
} Stamp;

typedef struct
{
  char *path;
  Stamp seen, taken;
  const FbBuild *offered; /* what the file holds, if that is sound */
  const FbBuild *used;
  gint64 used_since_us;
  FbLibraryState refusal; /* if it offers nothing */
  char *problem;
  gboolean is_admitted;
} File;

static GMutex lock;
static GPtrArray *files; /* in the order found */
static GPtrArray *sets;  /* all that there have been, since other threads may still read them */
static GStrv folders;    /* NULL until the start */
static GStrv left_out;
static FbLibrarySet *present;

GStrv
fb_libraries_list_folders (void)
{
  const char *path = g_getenv (FB_LIBRARY_PATH);
  g_auto (GStrv) named = g_strsplit (path != NULL ? path : "", G_SEARCHPATH_SEPARATOR_S, -1);
  GPtrArray *all = g_ptr_array_new ();

  /* An empty entry does not mean the working folder, which may be a project's. */
  for (char **folder = named; *folder != NULL; folder++)
    if (**folder != '\0')
      g_ptr_array_add (all, g_canonicalize_filename (*folder, NULL));
  g_ptr_array_add (all, g_build_filename (g_get_user_data_dir (), "flyball", "libraries", NULL));
  g_ptr_array_add (all, NULL);
  return (GStrv) g_ptr_array_free (all, FALSE);
}

gboolean
fb_library_file_is_named (const char *path, const char *word)
{
  g_autofree char *whole = g_canonicalize_filename (word, NULL);
  g_autofree char *name = g_path_get_basename (path);

  if (g_str_equal (word, "all") || g_str_equal (whole, path) || g_str_equal (word, name))
    return TRUE;
  if (g_str_has_suffix (name, SUFFIX))
    name[strlen (name) - strlen (SUFFIX)] = '\0';
  return g_ascii_strcasecmp (word, name) == 0 ||
         (g_str_has_prefix (name, "lib") && g_ascii_strcasecmp (word, name + strlen ("lib")) == 0);
}

/* ---- One file ---- */

static Stamp
take_stamp (const char *path)
{
  GStatBuf status;

  if (g_stat (path, &status) != 0 || !S_ISREG (status.st_mode))
    return (Stamp){ 0 };
  return (Stamp){ (gint64) status.st_ino, status.st_size,        status.st_mtim.tv_sec,
                  status.st_mtim.tv_nsec, status.st_ctim.tv_sec, status.st_ctim.tv_nsec };
}

static gboolean
is_same (Stamp a, Stamp b)
{
  return memcmp (&a, &b, sizeof a) == 0;
}

static gboolean
is_gone (const File *file)
{
  return is_same (file->taken, (Stamp){ 0 });
}

static File *
get_file (const char *path)
{
  File *file;

  for (guint i = 0; i < files->len; i++)
    if (g_str_equal (((const File *) files->pdata[i])->path, path))
      return files->pdata[i];
  file = g_new0 (File, 1);
  file->path = g_strdup (path);
  g_ptr_array_add (files, file);
  return file;
}

static void
set_problem (File *file, const char *problem)
{
  g_free (file->problem);
  file->problem = g_strdup (problem);
}

static gboolean
check_wanted (const File *file, GBytes *image, GError **error)
{
  g_autoptr (FbCrashNote) note = fb_crash_note_read (file->path);
  g_autofree char *hash = note != NULL ? fb_image_hash (image) : NULL;

  if (note != NULL && !g_str_equal (note->build, hash))
    fb_crash_note_clear (file->path);
  else if (note != NULL && !file->is_admitted)
    return fb_library_refuse (error, _ ("It crashed Flyball, so it is left out until it is built again."));
  for (char **word = left_out; !file->is_admitted && word != NULL && *word != NULL; word++)
    if (fb_library_file_is_named (file->path, *word))
      return fb_library_refuse (error, _ ("It was left out, as asked."));
  return TRUE;
}

static GBytes *
read_image (const File *file, GError **error)
{
  char *contents = NULL;
  gsize size;

  if (is_gone (file))
    fb_library_refuse (error, _ ("There is no such file."));
  else if (file->taken.size > MAX_FILE_BYTES)
    fb_library_refuse (error, _ ("The file is larger than %d MB."), MAX_FILE_BYTES >> 20);
  else if (g_file_get_contents (file->path, &contents, &size, error))
    return g_bytes_new_take (contents, size);
  return NULL;
}

static const FbBuild *
open_file (File *file, GError **error)
{
  g_autoptr (GBytes) image = read_image (file, error);

  file->refusal = FB_LIBRARY_REFUSED;
  if (image == NULL || !fb_image_check (image, error))
    return NULL;
  if (!is_same (file->taken, take_stamp (file->path)))
    fb_library_refuse (error, _ ("The file is half written, or is damaged."));
  else if (!fb_image_is_library (image))
    {
      file->refusal = FB_LIBRARY_FOREIGN;
      fb_library_refuse (error, _ ("It is not a Flyball library: it has no FB_DEFINE_LIBRARY."));
    }
  else if (!check_wanted (file, image, error))
    file->refusal = FB_LIBRARY_WITHHELD;
  else
    return fb_build_load (file->path, image, error);
  return NULL;
}

static void
take_file (File *file, Stamp stamp)
{
  g_autoptr (GError) error = NULL;

  file->seen = file->taken = stamp;
  file->offered = open_file (file, &error);
  set_problem (file, error != NULL ? error->message : NULL);
}

/* ---- All of them ---- */

static const char *
get_name (const FbBuild *build, guint algorithm)
{
  return ((const FbAlgorithm *) build->algorithms->pdata[algorithm])->name;
}

static gboolean
check_apart (const FbBuild *build, const File *other, GError **error)
{
  if (other->used == NULL)
    return TRUE;
  if (fb_same_name (build->origin.library, other->used->origin.library))
    return fb_library_refuse (error, _ ("A library named %s is already loaded, from %s."),
                              build->origin.library, other->path);
  for (guint a = 0; a < build->algorithms->len; a++)
    for (guint b = 0; b < other->used->algorithms->len; b++)
      if (fb_same_name (get_name (build, a), get_name (other->used, b)))
        return fb_library_refuse (error, _ ("The library %s already has an algorithm “%s”. Rename one."),
                                  other->used->origin.library, get_name (build, a));
  return TRUE;
}

/* A library whose file is gone gives way. */
static gboolean
use_offer (File *file, GError **error)
{
  const FbBuild *build = file->offered;

  for (guint a = 0; a < build->algorithms->len; a++)
    if (fb_registry_find (get_name (build, a)) != NULL)
      return fb_library_refuse (error, _ ("“%s” is a standard algorithm. Give the library’s another name."),
                                get_name (build, a));
  for (guint i = 0; i < files->len; i++)
    if (files->pdata[i] != file && !is_gone (files->pdata[i]) && !check_apart (build, files->pdata[i], error))
      return FALSE;
  for (guint i = 0; i < files->len; i++)
    if (!check_apart (build, files->pdata[i], NULL))
      ((File *) files->pdata[i])->used = NULL;

  for (guint a = 0; a < build->algorithms->len; a++)
    fb_datasheet_register (build->algorithms->pdata[a], &build->origin);
  file->used = build;
  file->used_since_us = g_get_real_time ();
  return TRUE;
}

/* One that is taken may free a name that an earlier one waits for. */
static void
use_offers (void)
{
  for (gboolean has_changed = TRUE; has_changed;)
    {
      has_changed = FALSE;
      for (guint i = 0; i < files->len; i++)
        {
          File *file = files->pdata[i];
          g_autoptr (GError) error = NULL;

          if (file->offered == NULL || file->offered == file->used)
            continue;
          has_changed |= use_offer (file, &error);
          set_problem (file, error != NULL ? error->message : NULL);
        }
    }
}

static void
add_library (FbLibrarySet *set, const File *file)
{
  const FbBuild *build = file->used;
  g_autofree char *name = g_filename_display_basename (file->path);
  FbLibrary library = { file->path, name, .state = file->refusal, .problem = file->problem };

  if (build != NULL)
    library = (FbLibrary){
      file->path,
      (char *) build->origin.library,
      (char *) build->origin.author,
      (char *) build->origin.version,
      file->problem != NULL ? FB_LIBRARY_STALE : FB_LIBRARY_LOADED,
      file->problem,
      file->used_since_us,
      build->algorithms,
      build->entry,
    };
  if (build != NULL || !is_gone (file))
    fb_library_set_add (set, &library);
}

static void
publish (void)
{
  FbLibrarySet *set = fb_library_set_new (sets->len);

  use_offers ();
  for (guint i = 0; i < files->len; i++)
    add_library (set, files->pdata[i]);
  fb_library_set_finish (set);
  g_ptr_array_add (sets, set);
  g_atomic_pointer_set (&present, set);
}

static void
enter (void)
{
  g_mutex_lock (&lock);
  if (files != NULL)
    return;
  files = g_ptr_array_new ();
  sets = g_ptr_array_new ();
  publish ();
}

static gboolean
leave (gboolean has_changed)
{
  if (has_changed)
    publish ();
  g_mutex_unlock (&lock);
  if (has_changed)
    fb_library_watch_announce ();
  return has_changed;
}

const FbLibrarySet *
fb_libraries_get (void)
{
  if (g_atomic_pointer_get (&present) == NULL)
    {
      enter ();
      leave (FALSE);
    }
  return g_atomic_pointer_get (&present);
}

static int
compare_paths (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

static void
find_files (const char *folder)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);

  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;)
    if (*name != '.' && g_str_has_suffix (name, SUFFIX))
      g_ptr_array_add (paths, g_build_filename (folder, name, NULL));
  g_ptr_array_sort (paths, compare_paths);
  for (guint i = 0; i < paths->len; i++)
    get_file (paths->pdata[i]);
}

/* With @is_unsettled, it leaves a file that has changed since the last scan, and says so there. */
static gboolean
scan (gboolean *is_unsettled)
{
  gboolean has_changed = FALSE;

  enter ();
  for (char **folder = folders; folder != NULL && *folder != NULL; folder++)
    find_files (*folder);
  for (guint i = 0; i < files->len; i++)
    {
      File *file = files->pdata[i];
      Stamp stamp = take_stamp (file->path);

      if (is_unsettled != NULL && !is_same (stamp, file->seen))
        {
          file->seen = stamp;
          *is_unsettled = TRUE;
        }
      else if (!is_same (stamp, file->taken))
        {
          take_file (file, stamp);
          has_changed = TRUE;
        }
    }
  return leave (has_changed);
}

gboolean
fb_libraries_rescan (void)
{
  return scan (NULL);
}

gboolean
fb_libraries_poll (void)
{
  gboolean is_unsettled = FALSE;

  scan (&is_unsettled);
  return is_unsettled;
}

void
fb_libraries_start (const char *const *without)
{
  enter ();
  g_strfreev (folders);
  g_strfreev (left_out);
  folders = fb_libraries_list_folders ();
  left_out = g_strdupv ((GStrv) without);
  leave (FALSE);
  scan (NULL);
  fb_library_watch_allow ();
}

GPtrArray *
fb_crash_notes_list (void)
{
  GPtrArray *notes = g_ptr_array_new_with_free_func ((GDestroyNotify) fb_crash_note_free);

  enter ();
  for (guint i = 0; i < files->len; i++)
    {
      const File *file = files->pdata[i];
      FbCrashNote *note = file->refusal == FB_LIBRARY_WITHHELD ? fb_crash_note_read (file->path) : NULL;

      if (note != NULL)
        g_ptr_array_add (notes, note);
    }
  leave (FALSE);
  return notes;
}

static void
admit (const char *path)
{
  File *file;

  enter ();
  file = get_file (path);
  file->is_admitted = TRUE;
  take_file (file, take_stamp (path));
  leave (TRUE);
}

void
fb_libraries_admit (const char *path)
{
  fb_crash_note_clear (path);
  admit (path);
}

const FbLibrary *
fb_libraries_load_file (const char *path, GError **error)
{
  g_autofree char *whole = g_canonicalize_filename (path, NULL);
  g_autofree char *shown = g_utf8_make_valid (whole, -1);
  const FbLibrarySet *set;

  admit (whole);
  set = fb_libraries_get ();
  for (guint i = 0; i < set->libraries->len; i++)
    {
      const FbLibrary *library = set->libraries->pdata[i];

      if (!g_str_equal (library->path, shown))
        continue;
      if (library->state == FB_LIBRARY_LOADED)
        return library;
      fb_library_refuse (error, "%s", library->problem);
      return NULL;
    }
  fb_library_refuse (error, _ ("There is no such file."));
  return NULL;
}
