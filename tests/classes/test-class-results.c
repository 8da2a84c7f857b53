/* However a class ends, its results come to the project once, and its copies go. */
#include "engine/session/fb-ask-lesson.h"
#include "tests/classes/fb-class-station.h"
#include "tests/engine/fb-scratch.h"
#include "tests/training/fb-leaking-tank.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sqlite3.h>
#include <unistd.h>

#define THREE_CREWS "('L', [('A', ['ann']), ('B', ['bob']), ('C', ['cy'])])"
#define FOLDER ".Tank.flyball.class"

/* The first passes, the second has acknowledged its alarm, and the third has not begun. */
#define RESULTS "A 100 passed at 60; B 20 failed at 20"

static Station *
teach (FbSite *site)
{
  Station *teacher = station_new (site, "tess", FB_INSTRUCTOR, FB_VISIT_STATION);

  station_ask (teacher, FB_ASK_CLASS_START, THREE_CREWS);
  station_give (teacher, 2, "advance 17s\nack\nadvance 3s");
  return teacher;
}

static FbScore *
read_report (Station *teacher, guint number)
{
  g_autofree char *request = g_strdup_printf ("(@u %u,)", number);

  return fb_score_from_variant (station_ask (teacher, FB_ASK_REPORT, request));
}

static void
assert_results (Station *teacher, const char *expected)
{
  g_autoptr (GString) text = g_string_new (NULL);
  GVariant *result;
  GVariantIter results;

  g_variant_iter_init (&results, station_ask (teacher, FB_ASK_RESULTS, "()"));
  while (g_variant_iter_loop (&results, "v", &result))
    {
      g_autoptr (FbScore) score = fb_score_from_variant (result);

      g_string_append_printf (text, "%s%s %.0f %s at %d", text->len > 0 ? "; " : "", score->trainee,
                              score->percent, score->is_passed ? "passed" : "failed",
                              (int) ((score->end_us - score->start_us) / G_USEC_PER_SEC));
    }
  g_assert_cmpstr (text->str, ==, expected);
}

static void
assert_reopens_with (const char *expected)
{
  g_autoptr (FbSite) site = fb_site_open (fb_scratch_path ("Tank.flyball"), NULL);
  g_autoptr (Station) teacher = station_new (site, "tess", FB_INSTRUCTOR, FB_VISIT_BRIEF);

  g_assert_false (g_file_test (fb_scratch_path (FOLDER), G_FILE_TEST_EXISTS));
  assert_results (teacher, expected);
}

static void
test_ending (void)
{
  g_autoptr (FbSite) site = make_site (fb_scratch_path ("Tank.flyball"), LESSON);
  g_autoptr (Station) teacher = teach (site);
  g_autoptr (FbScore) score = NULL;

  /* A lesson that has ended need not wait for the class. */
  station_give (teacher, 1, BY_HAND);
  assert_results (teacher, "A 100 passed at 60");
  station_give (teacher, 1, "remark 1 \"Well done\"");
  station_ask (teacher, FB_ASK_CLASS_END, "()");
  assert_results (teacher, RESULTS);
  g_assert_false (g_file_test (fb_scratch_path (FOLDER), G_FILE_TEST_EXISTS));
  score = read_report (teacher, 1);
  g_assert_cmpstr (score->note, ==, "Well done");
  g_assert_cmpuint (score->events->len, >, 3);
}

static void
test_second_attempt (void)
{
  g_autoptr (FbSite) site = make_site (fb_scratch_path ("Tank.flyball"), LESSON);
  g_autoptr (Station) teacher = teach (site);

  station_give (teacher, 2, "stop\nstart L\n" BY_HAND);
  station_ask (teacher, FB_ASK_CLASS_END, "()");
  assert_results (teacher, "B 20 failed at 20; B 100 passed at 60");
}

static guint
count_samples (Station *teacher, const FbScore *score)
{
  g_autoptr (GArray) level = g_array_new (FALSE, FALSE, sizeof (FbRef));
  const FbMessage *answer;

  g_array_append_val (level, ((FbRef){ 3 }));
  answer = station_await (
      teacher, station_send (teacher, (FbRequest){ FB_REQUEST_READ_PAST, .variables = g_array_ref (level),
                                                   .query = { FB_PAST_SAMPLES, score->start_us, score->end_us,
                                                              0, score->branch } }));
  g_assert_no_error (answer->error);
  return answer->past->traces[0].samples->len;
}

/* The crew's plant has the run. A report in the project must not show the project's own run in its place. */
static void
test_trends (void)
{
  g_autoptr (FbSite) site = make_site (fb_scratch_path ("Tank.flyball"), LESSON);
  g_autoptr (Station) teacher = teach (site);
  g_autoptr (FbScore) there = NULL, here = NULL;

  station_give (teacher, 1, BY_HAND);
  station_ask (teacher, FB_ASK_CLASS_LOOK, "(@u 1,)");
  there = read_report (teacher, 1);
  g_assert_cmpuint (count_samples (teacher, there), >, 10);
  station_ask (teacher, FB_ASK_CLASS_END, "()");
  station_do (teacher, "write IN 1\nadvance 1min");
  for (int i = 0; i < 4; i++)
    station_do (teacher, "reset\nwrite IN 1\nadvance 1min");
  here = read_report (teacher, 1);
  g_assert_cmpuint (count_samples (teacher, here), ==, 0);
}

static void
test_stopping (void)
{
  FbSite *site = make_site (fb_scratch_path ("Tank.flyball"), LESSON);
  Station *teacher = teach (site);

  station_give (teacher, 1, BY_HAND);
  station_free (teacher);
  fb_site_unref (site);
  g_assert_false (g_file_test (fb_scratch_path (FOLDER), G_FILE_TEST_EXISTS));
  assert_reopens_with (RESULTS);
}

static void
test_closing_from_a_crews_plant (void)
{
  g_autoptr (FbSite) site = make_site (fb_scratch_path ("Tank.flyball"), LESSON);
  g_autoptr (Station) teacher = teach (site);
  guint serial;

  station_give (teacher, 1, BY_HAND);
  station_ask (teacher, FB_ASK_CLASS_LOOK, "(@u 2,)");
  serial = station_send (teacher, (FbRequest){ FB_REQUEST_CLOSE });
  assert_refused (station_try (teacher, "run"), FB_ERROR_REFUSED, "closed");
  g_assert_null (station_await (teacher, serial)->error);
  assert_refused (station_try_ask (teacher, FB_ASK_CLASS_START, THREE_CREWS), FB_ERROR_REFUSED, "closed");
  g_assert_false (g_file_test (fb_scratch_path (FOLDER), G_FILE_TEST_EXISTS));
  assert_reopens_with (RESULTS);
}

static gint64
read_recorded_us (const char *path)
{
  sqlite3_stmt *row = NULL;
  gint64 time_us = 0;
  sqlite3 *db;

  if (sqlite3_open_v2 (path, &db, SQLITE_OPEN_READONLY, NULL) == SQLITE_OK &&
      sqlite3_prepare_v2 (db, "SELECT end_us FROM clock", -1, &row, NULL) == SQLITE_OK &&
      sqlite3_step (row) == SQLITE_ROW)
    time_us = sqlite3_column_int64 (row, 0);
  sqlite3_finalize (row);
  sqlite3_close (db);
  return time_us;
}

static void
teach_until_killed (const char *folder)
{
  g_autofree char *path = g_build_filename (folder, "Tank.flyball", NULL);
  g_autofree char *history = g_build_filename (folder, FOLDER, "2.flyball-history", NULL);
  g_autoptr (FbSite) site = make_site (path, LESSON "\nsnapshot Full\nrevise Full opening=true");
  g_autoptr (Station) teacher = teach (site);

  while (read_recorded_us (history) < 20 * (gint64) G_USEC_PER_SEC)
    g_usleep (50000);
  station_give (teacher, 1, BY_HAND);
  (void) raise (SIGKILL);
}

static void
crash_a_class (void)
{
  g_autofree char *folder = NULL;

  if (g_test_subprocess ())
    teach_until_killed (g_getenv ("CLASS_FOLDER"));
  folder = g_path_get_dirname (fb_scratch_path ("Tank.flyball"));
  g_setenv ("CLASS_FOLDER", folder, TRUE);
  g_test_trap_subprocess (NULL, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);
  g_test_trap_assert_failed ();
  g_assert_true (g_file_test (fb_scratch_path (FOLDER "/3.flyball"), G_FILE_TEST_EXISTS));
}

static void
test_crash (void)
{
  crash_a_class ();
  assert_reopens_with (RESULTS);
  assert_reopens_with (RESULTS);
}

static void
test_damaged_copy (void)
{
  crash_a_class ();
  g_unlink (fb_scratch_path (FOLDER "/3.flyball-journal"));
  fb_scratch_write (FOLDER "/3.flyball", "This is no project, though it is long enough to have a header.");
  g_test_expect_message (G_LOG_DOMAIN, G_LOG_LEVEL_MESSAGE, "*“C” were not stored*");
  assert_reopens_with (RESULTS);
  g_test_assert_expected_messages ();
}

static void
test_folder_in_the_way (void)
{
  g_autoptr (FbSite) site = make_site (fb_scratch_path ("Tank.flyball"), LESSON);
  g_autoptr (Station) teacher = station_new (site, "tess", FB_INSTRUCTOR, FB_VISIT_STATION);

  g_assert_cmpint (symlink (".", fb_scratch_path (FOLDER)), ==, 0);
  assert_refused (station_try_ask (teacher, FB_ASK_CLASS_START, THREE_CREWS), FB_ERROR_STORAGE, FOLDER);
  g_assert_true (g_file_test (fb_scratch_path ("Tank.flyball"), G_FILE_TEST_EXISTS));
  g_unlink (fb_scratch_path (FOLDER));
  station_ask (teacher, FB_ASK_CLASS_START, THREE_CREWS);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/class/crash", test_crash);
  g_test_add_func ("/class/damaged-copy", test_damaged_copy);
  g_test_add_func ("/class/ending", test_ending);
  g_test_add_func ("/class/second-attempt", test_second_attempt);
  g_test_add_func ("/class/trends", test_trends);
  g_test_add_func ("/class/stopping", test_stopping);
  g_test_add_func ("/class/closing-from-a-crews-plant", test_closing_from_a_crews_plant);
  g_test_add_func ("/class/folder-in-the-way", test_folder_in_the_way);
  return g_test_run ();
}
