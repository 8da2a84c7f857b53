/* The history's file: its limit, a kill, and what may be found in its place. */
#include "tests/engine/fb-scratch.h"
#include "tests/history/fb-past-rig.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sqlite3.h>
#include <sys/resource.h>

#define PLANT "var U value=1 flags=operator\nmodule N Sum in1=Z.out in2=1\nmodule Z UnitDelay in=N.out\n"

static gint64
ask_file (const char *path, const char *sql)
{
  sqlite3_stmt *row = NULL;
  gint64 number = -1;
  sqlite3 *db;

  sqlite3_open (path, &db);
  sqlite3_busy_timeout (db, 10000);
  if (sqlite3_prepare_v2 (db, sql, -1, &row, NULL) == SQLITE_OK && sqlite3_step (row) == SQLITE_ROW)
    number = sqlite3_column_int64 (row, 0);
  sqlite3_finalize (row);
  sqlite3_close (db);
  return number;
}

/* Z.out counts the frames. Returns the first that is kept; all that follow it must be. */
static gint64
check_counter (FbRig *rig, gint64 n_frames)
{
  g_autoptr (FbPast) past = fb_past_rig_read (rig, "Z.out", (FbPastQuery){ FB_PAST_SAMPLES, 0, G_MAXINT64 });
  const GArray *samples = past->traces->samples;
  gint64 first = n_frames - samples->len;

  for (guint i = 0; i < samples->len; i++)
    {
      g_assert_cmpint (g_array_index (samples, FbSample, i).time_us, ==, (first + i) * 100000);
      g_assert_cmpfloat (g_array_index (samples, FbSample, i).reading.value, ==, (double) (first + i));
    }
  return first;
}

static void
assert_one_notice (FbRig *rig, const char *words)
{
  fb_engine_collect (fb_rig_get_engine (rig));
  g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, 1);
  g_assert_nonnull (strstr (g_ptr_array_index (fb_rig_get_faults (rig), 0), words));
  g_assert_nonnull (strstr (g_ptr_array_index (fb_rig_get_faults (rig), 0), "a.flyball-history"));
}

static void
test_size_limit (void)
{
  FbHistoryLimits limits = { 100, 1000000, 1 << 16 };
  g_autoptr (FbRig) rig = fb_past_rig_new (PLANT, limits);
  GStatBuf status;

  fb_rig_do (rig, "advance 1s\nwrite U 2\nadvance 1s");
  g_clear_pointer (&rig, fb_rig_free);
  rig = fb_past_rig_new (PLANT "write U 2\nadvance 2s", limits);
  fb_rig_do (rig, "advance 49998s");
  g_assert_cmpint (check_counter (rig, 500000), >, 400000);
  g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, 0);
  g_clear_pointer (&rig, fb_rig_free);

  g_assert_cmpint (g_stat (fb_past_rig_get_path (), &status), ==, 0);
  g_assert_cmpint (status.st_size, <=, limits.n_bytes);
  rig = fb_past_rig_new (PLANT, limits);
  g_assert_cmpint (check_counter (rig, 500000), <, 470000);

  /* A value that has long been still outlives the samples of its time. */
  fb_past_rig_assert (rig, "U", "1=2");
}

static void
test_size_limit_with_many_series (void)
{
  g_autoptr (GString) script = g_string_new (PLANT);
  FbHistoryLimits limits = { 10000, 3000000, 1 << 16 };
  g_autoptr (FbRig) rig = NULL;
  GStatBuf status;

  for (int i = 0; i < 2000; i++)
    g_string_append_printf (script, "module L%d Lag in=1 tau=%d\n", i, 100 + i);
  rig = fb_past_rig_new (script->str, limits);
  fb_rig_do (rig, "advance 200s\nsnapshot S\nadvance 2s\nrestore S\nadvance 3s");
  g_assert_cmpint (check_counter (rig, 2030), <=, 2000);
  g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, 0);
  g_clear_pointer (&rig, fb_rig_free);
  g_assert_cmpint (g_stat (fb_past_rig_get_path (), &status), ==, 0);
  g_assert_cmpint (status.st_size, <=, limits.n_bytes);
  g_assert_cmpint (ask_file (fb_past_rig_get_path (), "SELECT end_us FROM clock"), ==, 203 * SECOND);
}

static void
test_size_limit_with_branches (void)
{
  FbHistoryLimits limits = { 100, 1000000, 1 << 16 };
  g_autoptr (FbRig) rig = fb_past_rig_new (PLANT, limits);
  GStatBuf status;

  /* The old branches go first, though their times are the later ones. */
  fb_rig_do (rig, "advance 20000s");
  for (int i = 0; i < 40; i++)
    fb_rig_do (rig, "reset\nadvance 500s\nbacktrack 200s\nadvance 300s");
  g_assert_cmpint (check_counter (rig, 5000), ==, 0);
  fb_past_rig_assert (rig, "U", "0=1");
  fb_past_rig_assert_in (rig, 1, "U", "");
  g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, 0);
  g_clear_pointer (&rig, fb_rig_free);
  g_assert_cmpint (g_stat (fb_past_rig_get_path (), &status), ==, 0);
  g_assert_cmpint (status.st_size, <=, limits.n_bytes);
}

/* One gap ends a deleted variable for all the branches that follow. */
static void
test_deleted_variables (void)
{
  g_autoptr (FbRig) rig = fb_past_rig_new (PLANT "var GONE value=7", FB_HISTORY_LIMITS);

  /* The second branch has no frame, and the third begins where the variable still had its value. */
  fb_rig_do (rig, "advance 2s\nbacktrack 1010ms\nadvance 50ms\ndelete GONE\nbacktrack 1050ms\nadvance 1s");
  for (int i = 0; i < 20; i++)
    fb_rig_do (rig, "backtrack %dms\nadvance 2s", 1500 + 1000 * i);
  fb_rig_do (rig, "undo\nadvance 1s");
  fb_past_rig_assert (rig, "GONE", "0=7 1.05=gap 22.5=7");
  g_clear_pointer (&rig, fb_rig_free);
  g_assert_cmpint (
      ask_file (fb_past_rig_get_path (),
                "SELECT count (DISTINCT branch) FROM chunks JOIN names USING (series) WHERE id = 4"),
      <=, 4);
}

static void
test_kill (void)
{
  g_autoptr (FbRig) rig = NULL;

  if (g_test_subprocess ())
    {
      g_autofree char *path = g_strconcat (g_getenv ("PROJECT"), "-history", NULL);

      rig = fb_rig_new (PLANT);
      fb_engine_keep_history (fb_rig_get_engine (rig), g_getenv ("PROJECT"), FB_HISTORY_LIMITS);
      fb_rig_do (rig, "advance 100s\nwrite U 2\nadvance 150s");
      while (ask_file (path, "SELECT end_us FROM clock") != 250 * SECOND)
        g_usleep (20000);
      (void) raise (SIGKILL);
    }
  g_setenv ("PROJECT", fb_scratch_path ("a.flyball"), TRUE);
  g_test_trap_subprocess (NULL, 0, 0);
  g_test_trap_assert_failed ();
  g_assert_cmpint (ask_file (fb_past_rig_get_path (), "SELECT count (*) FROM recent"), >, 0);

  /* The project's state is from before the kill, and the plant goes on from the saved run's. */
  rig = fb_past_rig_new (PLANT "advance 50s", FB_HISTORY_LIMITS);
  g_assert_cmpint (check_counter (rig, 2500), ==, 0);
  fb_rig_do (rig, "advance 1s");
  g_assert_cmpint (check_counter (rig, 2510), ==, 0);
  fb_past_rig_assert (rig, "U", "0=1 100=2");
  g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, 0);
}

static void
make_history (void)
{
  g_autoptr (FbRig) rig = fb_past_rig_new (PLANT, FB_HISTORY_LIMITS);

  fb_rig_do (rig, "advance 1000s");
}

static void
check_left_alone (const char *words)
{
  g_autoptr (GBytes) before = fb_scratch_read (fb_past_rig_get_path ());
  g_autoptr (GBytes) after = NULL;
  FbRig *rig = fb_past_rig_new (PLANT, FB_HISTORY_LIMITS);

  fb_rig_do (rig, "advance 300s");
  g_assert_cmpint (check_counter (rig, 3000), ==, 0);
  assert_one_notice (rig, words);
  fb_rig_free (rig);
  after = fb_scratch_read (fb_past_rig_get_path ());
  g_assert_true (g_bytes_equal (before, after));
}

static void
test_not_ours (void)
{
  fb_scratch_write ("a.flyball-history", "Notes on the history of this plant");
  fb_history_remove (fb_scratch_path ("a.flyball"));
  check_left_alone ("not a Flyball history");
  g_unlink (fb_past_rig_get_path ());

  ask_file (fb_past_rig_get_path (), "CREATE TABLE clock (end_us)");
  check_left_alone ("not a Flyball history");
  g_unlink (fb_past_rig_get_path ());

  make_history ();
  ask_file (fb_past_rig_get_path (), "PRAGMA user_version = 2");
  check_left_alone ("newer");
}

static void
test_missing (void)
{
  g_autoptr (FbRig) rig = fb_past_rig_new (PLANT "advance 10s", FB_HISTORY_LIMITS);

  fb_rig_do (rig, "advance 1s");
  g_assert_cmpint (check_counter (rig, 110), ==, 100);
  assert_one_notice (rig, "There is no history");
}

static void
test_damaged (void)
{
  static const char *const harms[] = {
    NULL,
    "DROP TABLE chunks",
    "DELETE FROM clock",
    "UPDATE names SET series = -1",
    "UPDATE branches SET parent = id",
    "DROP TABLE journal",
    "UPDATE samples SET data = x'3f'",
    "UPDATE chunks SET summaries = 'x'",
    "INSERT INTO recent VALUES (1, zeroblob (32))",
  };

  for (guint i = 0; i < G_N_ELEMENTS (harms); i++)
    {
      g_autoptr (FbRig) rig = NULL;

      g_unlink (fb_past_rig_get_path ());
      make_history ();
      if (harms[i] != NULL)
        ask_file (fb_past_rig_get_path (), harms[i]);
      else
        g_assert_cmpint (truncate (fb_past_rig_get_path (), 20000), ==, 0);
      rig = fb_past_rig_new (PLANT "advance 1000s", FB_HISTORY_LIMITS);
      fb_past_free (fb_past_rig_read (rig, "Z.out", (FbPastQuery){ FB_PAST_COLUMNS, 0, 1000 * SECOND, 9 }));
      fb_rig_do (rig, "advance 200s");
      assert_one_notice (rig, "damaged");
      g_clear_pointer (&rig, fb_rig_free);

      rig = fb_past_rig_new (PLANT "advance 1200s", FB_HISTORY_LIMITS);
      g_assert_cmpint (check_counter (rig, 12000), >=, 9999);
      g_assert_cmpint (check_counter (rig, 12000), <=, 10000);
      g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, 0);
    }
}

static void
test_full_disk (void)
{
  g_autoptr (FbRig) rig = NULL;
  struct rlimit before;

  (void) signal (SIGXFSZ, SIG_IGN);
  getrlimit (RLIMIT_FSIZE, &before);
  rig = fb_past_rig_new (PLANT, FB_HISTORY_LIMITS);
  setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 1000, before.rlim_max });
  fb_rig_do (rig, "advance 5000s");
  while (fb_rig_get_faults (rig)->len == 0)
    {
      g_usleep (20000);
      fb_engine_collect (fb_rig_get_engine (rig));
    }

  fb_rig_do (rig, "advance 500s");
  g_assert_cmpint (check_counter (rig, 55000), <, 50000);
  fb_past_rig_assert (rig, "U", "0=1");
  setrlimit (RLIMIT_FSIZE, &before);
  assert_one_notice (rig, "no room");
}

static FbRig *
open_new_project (const char *script)
{
  g_autoptr (FbRig) maker = fb_rig_new (script);
  FbRig *rig = fb_rig_new ("");

  g_assert_true (fb_engine_save_copy (fb_rig_get_engine (maker), fb_scratch_path ("b.flyball"), NULL));
  g_assert_cmpint (g_rename (fb_scratch_path ("b.flyball"), fb_scratch_path ("a.flyball")), ==, 0);
  g_assert_true (fb_engine_open (fb_rig_get_engine (rig), fb_scratch_path ("a.flyball"), NULL));
  fb_engine_keep_history (fb_rig_get_engine (rig), fb_scratch_path ("a.flyball"), FB_HISTORY_LIMITS);
  return rig;
}

static void
test_another_project (void)
{
  g_autoptr (FbRig) rig = open_new_project ("var OLD value=777");

  fb_rig_do (rig, "advance 5s");
  fb_rig_free (rig);
  rig = open_new_project ("var NEW value=1");
  assert_one_notice (rig, "replaced");
  fb_past_rig_assert (rig, "NEW", "");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/file/size-limit", test_size_limit);
  g_test_add_func ("/file/size-limit-with-many-series", test_size_limit_with_many_series);
  g_test_add_func ("/file/size-limit-with-branches", test_size_limit_with_branches);
  g_test_add_func ("/file/deleted-variables", test_deleted_variables);
  g_test_add_func ("/file/kill", test_kill);
  g_test_add_func ("/file/not-ours", test_not_ours);
  g_test_add_func ("/file/missing", test_missing);
  g_test_add_func ("/file/damaged", test_damaged);
  g_test_add_func ("/file/full-disk", test_full_disk);
  g_test_add_func ("/history/another-project", test_another_project);
  return g_test_run ();
}
