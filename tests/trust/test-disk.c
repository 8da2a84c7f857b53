/* A disk that is full, and a folder that is read-only, for root and for other users. */
#include "engine/exchange/fb-tag-list.h"
#include "engine/model/fb-file.h"
#include "engine/session/fb-ask-lesson.h"
#include "tests/engine/fb-rig.h"
#include "tests/engine/fb-scratch.h"
#include "tests/trust/fb-sites.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <sqlite3.h>
#include <sys/resource.h>
#include <unistd.h>

#define NOBODY 65534
#define PLENTY G_MAXINT

#define PLANT                                                                                                \
  COUNTER "var U value=1 flags=operator\nmodule L Lag in=U tau=3\n"                                          \
          "lesson Quiet limit=1s\nobjective Quiet-1 lesson=Quiet kind=never when=\"U > 5\"\n"

typedef struct
{
  void (*set) (gboolean is_on);
  const char *words;
} Trouble;

/* ---- A full disk, as SQLite sees it ---- */

static int n_free_bytes = PLENTY;

static ssize_t
write_at (int fd, const void *data, size_t size, off64_t offset)
{
  struct stat status;
  int growth = fstat (fd, &status) == 0 ? (int) MAX (offset + (off64_t) size - status.st_size, 0) : 0;

  if (growth > g_atomic_int_get (&n_free_bytes))
    {
      errno = ENOSPC;
      return -1;
    }
  g_atomic_int_add (&n_free_bytes, -growth);
  return pwrite64 (fd, data, size, offset);
}

static ssize_t
write_here (int fd, const void *data, size_t size)
{
  return write_at (fd, data, size, lseek64 (fd, 0, SEEK_CUR));
}

/* Each build of SQLite uses one of these, and seeks before each `write`. */
static void
meter_sqlite (void)
{
  sqlite3_vfs *vfs = sqlite3_vfs_find (NULL);

  vfs->xSetSystemCall (vfs, "pwrite64", (sqlite3_syscall_ptr) write_at);
  vfs->xSetSystemCall (vfs, "pwrite", (sqlite3_syscall_ptr) write_at);
  vfs->xSetSystemCall (vfs, "write", (sqlite3_syscall_ptr) write_here);
}

static void
set_full (gboolean is_on)
{
  g_atomic_int_set (&n_free_bytes, is_on ? 0 : PLENTY);
}

/* ---- The same for every file ---- */

static void
set_limited (gboolean is_on)
{
  struct rlimit limit;

  getrlimit (RLIMIT_FSIZE, &limit);
  limit.rlim_cur = is_on ? 20 : limit.rlim_max;
  g_assert_cmpint (setrlimit (RLIMIT_FSIZE, &limit), ==, 0);
}

/* Modes do not stop root, so it acts as another user meanwhile. */
static void
set_read_only (gboolean is_on)
{
  if (getuid () == 0 && !is_on)
    g_assert_cmpint (seteuid (0), ==, 0);
  g_assert_cmpint (g_chmod (fb_scratch_path ("."), is_on ? 0555 : 0700), ==, 0);
  if (getuid () == 0 && is_on)
    g_assert_cmpint (seteuid (NOBODY), ==, 0);
}

static const Trouble full = { set_full, "no room" }, limited = { set_limited, "no room" },
                     read_only = { set_read_only, "read-only" };

static gboolean
can_have (const Trouble *trouble)
{
  gboolean is_in_reach;

  if (trouble != &read_only || getuid () != 0)
    return TRUE;
  is_in_reach = seteuid (NOBODY) == 0 && eaccess (g_get_tmp_dir (), X_OK) == 0;
  g_assert_cmpint (seteuid (0), ==, 0);
  if (!is_in_reach)
    g_test_skip ("no user but root can reach the temporary folder");
  return is_in_reach;
}

/* ---- Tests ---- */

static void
assert_says (GError **error, const Trouble *trouble, const char *name)
{
  g_assert_error (*error, FB_ERROR, FB_ERROR_STORAGE);
  if (strstr ((*error)->message, trouble->words) == NULL || strstr ((*error)->message, name) == NULL)
    g_error ("“%s” and “%s” are not both in: %s", trouble->words, name, (*error)->message);
  g_clear_error (error);
}

static gsize
count_results (FbSession *session)
{
  g_autoptr (GVariant) results = fb_ask (session, FB_ASK_RESULTS, "()");

  return g_variant_n_children (results);
}

static void
test_plant_runs_on (gconstpointer data)
{
  static const char *const refused[] = { "set L.tau 9\nnote X", "undo", "snapshot New", "forget Old",
                                         "revise Old desc=x" };
  const Trouble *trouble = data;
  const char *path = fb_scratch_path ("a.flyball");
  g_autoptr (FbSession) session = NULL;
  g_autoptr (GError) error = NULL;
  gint64 time_us;

  if (!can_have (trouble))
    return;
  fb_make_project (path, PLANT);
  session = fb_open_within (path, FB_HISTORY_LIMITS);
  fb_submit (session, "advance 200s\nsnapshot Old\nadvance 10s");
  fb_close (session);
  g_object_unref (session);
  session = fb_open_within (path, FB_HISTORY_LIMITS);
  fb_submit (session, "note Before\nrun");

  trouble->set (TRUE);
  for (guint i = 0; i < G_N_ELEMENTS (refused); i++)
    {
      g_assert_false (fb_try_submit (session, refused[i], FB_SUBMIT_NONE, NULL, &error));
      assert_says (&error, trouble, "a.flyball");
    }
  g_assert_null (fb_model_find (fb_session_get_model (session), "X"));
  g_assert_cmpuint (fb_session_get_snapshots (session)->len, ==, 1);
  fb_submit (session, "write U 2");
  time_us = fb_session_get_status (session)->time_us;
  WAIT_UNTIL (fb_count_events (session, "history is kept in memory") == 1);
  WAIT_UNTIL (fb_session_get_status (session)->time_us > time_us);
  g_assert_cmpuint (fb_session_get_problems (session)->len, ==, 1);
  g_assert_nonnull (
      strstr (g_array_index (fb_session_get_problems (session), FbProblem, 0).text, trouble->words));

  /* A lesson begins a branch, and so does going back to the first. */
  fb_submit (session, "freeze\nadvance 300s\nstart Quiet\nadvance 2s\nbacktrack 400s branch=1\nadvance 5s");
  g_assert_cmpuint (count_results (session), ==, 1);
  g_assert_cmpuint (fb_count_events (session, "wait in memory"), ==, 1);

  trouble->set (FALSE);
  fb_submit (session, "note After");
  g_assert_cmpuint (fb_session_get_problems (session)->len, ==, 0);
  WAIT_UNTIL (fb_count_events (session, "history can be written again") == 1);
  fb_submit (session, "advance 5s");
  g_assert_cmpuint (fb_check_counter (session, 0), ==, 4100);
  fb_close (session);
  fb_assert_sound (path);
  fb_assert_sound (fb_scratch_path ("a.flyball-history"));

  g_object_unref (session);
  session = fb_open_within (path, FB_HISTORY_LIMITS);
  g_assert_nonnull (fb_model_find (fb_session_get_model (session), "After"));
  g_assert_null (fb_model_find (fb_session_get_model (session), "X"));
  g_assert_cmpuint (fb_count_events (session, "write U 2"), ==, 1);
  g_assert_cmpuint (count_results (session), ==, 1);
  g_assert_cmpuint (fb_check_counter (session, 0), ==, 4100);
  fb_submit (session, "seek 500s branch=1");
  fb_close (session);
}

static FbRig *
open_project (const char *path)
{
  FbRig *rig = fb_rig_new ("");

  g_assert_true (fb_engine_open (fb_rig_get_engine (rig), path, NULL));
  return rig;
}

/* The disk fills at each page of an edit in turn. */
static void
test_full_midway (void)
{
  const char *path = fb_scratch_path ("a.flyball");
  g_autoptr (GString) edit = g_string_new ("set L.tau 9\n");
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) before = NULL;
  g_autoptr (FbRig) rig = NULL;
  int n_pages = 0;

  for (int i = 0; i < 300; i++)
    g_string_append_printf (edit, "module M%d Lag in=U desc=%0100d\n", i, i);
  fb_make_project (path, PLANT);
  rig = open_project (path);
  before = fb_scratch_read (path);
  for (n_free_bytes = 0; !fb_rig_try (rig, edit->str, &error); n_free_bytes = ++n_pages * 4096)
    {
      g_autoptr (GBytes) after = fb_scratch_read (path);

      assert_says (&error, &full, "a.flyball");
      g_assert_true (g_bytes_equal (before, after));
      g_assert_cmpfloat (fb_rig_get (rig, "L.tau"), ==, 3);
    }
  set_full (FALSE);
  g_assert_cmpint (n_pages, >, 15);
  fb_rig_free (rig);
  rig = open_project (path);
  g_assert_nonnull (fb_model_find (fb_rig_get_model (rig), "M299"));
}

/* Opened on a full disk, and closed just after there is room. */
static void
test_full_from_the_start (void)
{
  const char *path = fb_scratch_path ("a.flyball");
  g_autoptr (FbSession) session = NULL;

  fb_make_project (path, PLANT);
  set_full (TRUE);
  session = fb_open_within (path, FB_HISTORY_LIMITS);
  fb_submit (session, "advance 200s");
  set_full (FALSE);
  fb_close (session);
  g_object_unref (session);

  session = fb_open_within (path, FB_HISTORY_LIMITS);
  g_assert_cmpint (fb_session_get_status (session)->time_us, ==, 200000000);
  g_assert_cmpuint (fb_check_counter (session, 0), ==, 2000);
  fb_close (session);
}

static gboolean
save (FbRig *rig, const char *path, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);

  return fb_tag_list_is_meant (path) ? fb_tag_list_save (fb_rig_get_model (rig), file, NULL, error)
                                     : fb_engine_save_copy (fb_rig_get_engine (rig), path, error);
}

static guint
count_files (void)
{
  g_autoptr (GDir) folder = g_dir_open (fb_scratch_path ("."), 0, NULL);
  guint count = 0;

  while (g_dir_read_name (folder) != NULL)
    count++;
  return count;
}

static void
test_old_files_stay (gconstpointer data)
{
  static const char *const names[] = { "copy.flyball", "copy.fbs", "tags.csv" };
  const Trouble *trouble = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (FbRig) rig = NULL;

  if (!can_have (trouble))
    return;
  fb_make_project (fb_scratch_path ("a.flyball"), PLANT);
  rig = open_project (fb_scratch_path ("a.flyball"));
  for (guint i = 0; i < 2 * G_N_ELEMENTS (names); i++)
    {
      const char *path = fb_scratch_path (names[i / 2]);
      g_autoptr (GBytes) before = i % 2 == 1 ? fb_scratch_read (path) : NULL, after = NULL;
      guint n_files = count_files ();

      trouble->set (TRUE);
      save (rig, path, &error);
      trouble->set (FALSE);
      assert_says (&error, trouble, names[i / 2]);
      g_assert_cmpuint (count_files (), ==, n_files);
      if (before != NULL)
        g_assert_true (g_bytes_equal (before, after = fb_scratch_read (path)));
      g_assert_true (save (rig, path, NULL));
    }
}

static void
test_copy_is_the_way_out (void)
{
  const char *path = fb_scratch_path ("a.flyball");
  g_autoptr (FbSession) copy = NULL;
  g_autoptr (GError) error = NULL;
  g_autoptr (FbRig) rig = NULL;

  fb_make_project (path, PLANT);
  rig = open_project (path);
  g_assert_cmpint (g_unlink (path), ==, 0);
  fb_rig_assert_refused (rig, "note X", "moved or deleted");
  fb_rig_do (rig, "start Quiet\nadvance 2s\nwrite U 2\nadvance 6s");
  fb_engine_save_copy (fb_rig_get_engine (rig), fb_scratch_path ("copy.flyball"), &error);
  g_assert_no_error (error);

  copy = fb_open_local ("copy.flyball", NULL, NULL);
  g_assert_cmpint (fb_session_get_status (copy)->time_us, ==,
                   fb_engine_get_status (fb_rig_get_engine (rig)).time_us);
  g_assert_cmpuint (fb_count_events (copy, "write U 2"), ==, 1);
  g_assert_cmpuint (count_results (copy), ==, 1);
  fb_close (copy);
}

static void
test_opening_read_only (void)
{
  const char *path = fb_scratch_path ("a.flyball");
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (FbRig) rig = fb_rig_new ("");
  g_autoptr (GError) error = NULL;

  if (!can_have (&read_only))
    return;
  fb_make_project (path, PLANT);
  g_assert_cmpint (g_chmod (path, 0444), ==, 0);
  set_read_only (TRUE);
  fb_engine_open (fb_rig_get_engine (rig), path, &error);
  assert_says (&error, &read_only, "a.flyball");

  /* As by flyball-cli run. */
  fb_rig_free (rig);
  rig = fb_rig_new ("");
  fb_engine_run_file (fb_rig_get_engine (rig), file, "a.flyball", &error);
  set_read_only (FALSE);
  g_assert_no_error (error);
  g_assert_cmpfloat (fb_rig_get (rig, "L.tau"), ==, 3);
}

static void
test_link_and_mode_stay (void)
{
  const char *path = fb_scratch_write ("real.csv", "old"), *link = fb_scratch_path ("link.csv");
  g_autoptr (GFile) file = g_file_new_for_path (link);
  GStatBuf status;

  g_assert_cmpint (g_chmod (path, 0640), ==, 0);
  g_assert_cmpint (symlink (path, link), ==, 0);
  g_assert_true (fb_file_write (file, "newer", 5, NULL));
  g_assert_cmpint (g_stat (path, &status), ==, 0);
  g_assert_cmpint (status.st_size, ==, 5);
  g_assert_cmpint (status.st_mode & 0777, ==, 0640);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  (void) signal (SIGXFSZ, SIG_IGN);
  meter_sqlite ();
  g_test_add_data_func ("/full/plant-runs-on", &full, test_plant_runs_on);
  g_test_add_data_func ("/full/old-files-stay", &limited, test_old_files_stay);
  g_test_add_func ("/full/midway", test_full_midway);
  g_test_add_func ("/full/from-the-start", test_full_from_the_start);
  g_test_add_data_func ("/read-only/plant-runs-on", &read_only, test_plant_runs_on);
  g_test_add_data_func ("/read-only/old-files-stay", &read_only, test_old_files_stay);
  g_test_add_func ("/read-only/opening", test_opening_read_only);
  g_test_add_func ("/files/copy-is-the-way-out", test_copy_is_the_way_out);
  g_test_add_func ("/files/link-and-mode-stay", test_link_and_mode_stay);
  return g_test_run ();
}
