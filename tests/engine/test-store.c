/* Project files that are foreign, damaged, newer or in use. */
#include "engine/store/fb-store.h"
#include "tests/engine/fb-rig.h"
#include "tests/engine/fb-scratch.h"

#include <sqlite3.h>
#include <unistd.h>

static const char *
make_project (void)
{
  const char *path = fb_scratch_path ("plant.flyball");
  g_autoptr (FbRig) rig = fb_rig_new ("var U value=2\nmodule L Lag in=U tau=3");

  g_assert_true (fb_engine_save_copy (fb_rig_get_engine (rig), path, NULL));
  return path;
}

static FbRig *
open_project (const char *path, GError **error)
{
  g_autoptr (FbRig) rig = fb_rig_new ("");

  return fb_engine_open (fb_rig_get_engine (rig), path, error) ? g_steal_pointer (&rig) : NULL;
}

static void
run_sql (const char *path, const char *sql)
{
  sqlite3 *db;

  g_assert_cmpint (sqlite3_open (path, &db), ==, SQLITE_OK);
  g_assert_cmpint (sqlite3_exec (db, sql, NULL, NULL, NULL), ==, SQLITE_OK);
  sqlite3_close (db);
}

static void
assert_refused_untouched (const char *path, FbError code)
{
  g_autoptr (GBytes) before = fb_scratch_read (path);
  g_autoptr (GError) error = NULL;
  g_autoptr (FbRig) rig = open_project (path, &error);
  g_autoptr (GBytes) after = fb_scratch_read (path);
  g_autofree char *name = g_path_get_basename (path);

  g_assert_error (error, FB_ERROR, (int) code);
  g_assert_null (rig);
  g_assert_nonnull (strstr (error->message, name));
  g_assert_true (g_bytes_equal (before, after));
}

static void
test_not_a_project (void)
{
  const char *database = fb_scratch_path ("other.flyball");

  run_sql (database, "CREATE TABLE t (x)");
  assert_refused_untouched (database, FB_ERROR_NOT_A_PROJECT);
  assert_refused_untouched (fb_scratch_write ("text.flyball", "module A Lag\n"), FB_ERROR_NOT_A_PROJECT);
  assert_refused_untouched (fb_scratch_write ("empty.flyball", ""), FB_ERROR_NOT_A_PROJECT);
}

static void
test_newer (void)
{
  const char *path = make_project ();

  run_sql (path, "PRAGMA user_version = 1000");
  assert_refused_untouched (path, FB_ERROR_NEWER);
}

static void
test_damaged (void)
{
  static const char *const damages[] = {
    "DROP TABLE ports",
    "DELETE FROM settings",
    "DELETE FROM items WHERE id = 1",
    "DELETE FROM modules",
    "UPDATE items SET kind = 'advance'",
    "UPDATE items SET name = CAST (x'ff' AS TEXT)",
    "UPDATE modules SET step_us = 0",
    "UPDATE ports SET value = -1 WHERE port = 'tau'",
    "UPDATE ports SET source_id = 99 WHERE port = 'in'",
    "INSERT INTO snapshots VALUES ('s', 'S', 0, x'010203', NULL, 0, NULL)",
  };

  for (guint i = 0; i < G_N_ELEMENTS (damages); i++)
    {
      const char *path = make_project ();

      g_test_message ("%s", damages[i]);
      run_sql (path, damages[i]);
      assert_refused_untouched (path, FB_ERROR_DAMAGED);
    }
  g_assert_cmpint (truncate (make_project (), 10000), ==, 0);
  assert_refused_untouched (fb_scratch_path ("plant.flyball"), FB_ERROR_DAMAGED);
}

static void
test_in_use (void)
{
  const char *path = make_project ();
  g_autoptr (FbRig) first = open_project (path, NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (FbRig) second = open_project (path, &error);
  g_autofree char *process = g_strdup_printf ("process %d", (int) getpid ());

  g_assert_error (error, FB_ERROR, FB_ERROR_IN_USE);
  g_assert_nonnull (strstr (error->message, g_get_user_name ()));
  g_assert_nonnull (strstr (error->message, process));
  g_assert_false (fb_store_create (path, fb_rig_get_model (first), NULL, NULL));

  g_clear_pointer (&first, fb_rig_free);
  second = open_project (path, NULL);
  g_assert_nonnull (second);
}

static void
test_failed_write_changes_nothing (void)
{
  const char *path = make_project ();
  g_autoptr (FbRig) rig = open_project (path, NULL);

  run_sql (path, "ALTER TABLE notes RENAME TO hidden");
  fb_rig_assert_refused (rig, "set L.tau 9\nnote N", "plant.flyball");
  g_assert_cmpfloat (fb_rig_get (rig, "L.tau"), ==, 3);
  run_sql (path, "ALTER TABLE hidden RENAME TO notes");
  fb_rig_do (rig, "note N");
}

/* An engine that is freed stores nothing more, as if it were killed. */
static void
test_edits_after_the_checkpoint (void)
{
  const char *path = make_project ();
  g_autoptr (FbRig) rig = open_project (path, NULL);

  fb_rig_do (rig, "var A flags=operator\nvar B flags=operator\nwrite A 1\nwrite B 2\nadvance 1s");
  g_assert_true (fb_engine_checkpoint (fb_rig_get_engine (rig), NULL));
  fb_rig_do (rig, "set A 0\nreplace L Lag initial=7");
  fb_rig_free (rig);

  rig = open_project (path, NULL);
  fb_rig_do (rig, "step");
  g_assert_cmpfloat (fb_rig_get (rig, "A"), ==, 0);
  g_assert_cmpfloat (fb_rig_get (rig, "B"), ==, 2);
  g_assert_cmpfloat (fb_rig_get (rig, "L.out"), ==, 7);

  fb_rig_do (rig, "write A 3");
  g_assert_true (fb_engine_checkpoint (fb_rig_get_engine (rig), NULL));
  fb_rig_free (rig);
  rig = open_project (path, NULL);
  g_assert_cmpfloat (fb_rig_get (rig, "A"), ==, 3);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/store/not-a-project", test_not_a_project);
  g_test_add_func ("/store/newer", test_newer);
  g_test_add_func ("/store/damaged", test_damaged);
  g_test_add_func ("/store/in-use", test_in_use);
  g_test_add_func ("/store/failed-write-changes-nothing", test_failed_write_changes_nothing);
  g_test_add_func ("/store/edits-after-the-checkpoint", test_edits_after_the_checkpoint);
  return g_test_run ();
}
