/* A day of the boiler unit with edits, backtracks, and stations that come and go. It fails unless memory,
 * descriptors and threads are flat and the history is under its limit. Usage: bench-soak BOILER.fbs [HOURS].
 */
#include "tests/engine/fb-scratch.h"
#include "tests/trust/fb-sites.h"

#include <glib/gstdio.h>
#include <malloc.h>
#include <unistd.h>

/* The history and the saved run grow until they are full. At this size they are within the first quarter. */
#define LIMITS ((FbHistoryLimits){ 10000, (gint64) n_hours * 1250 * 1000, 1 << 20 })

#define ROUNDS_AN_HOUR 12
#define MOST_HEAP_GROWTH 0.03
#define MOST_RESIDENT_GROWTH 0.10

typedef struct
{
  double heap_mb, resident_mb;
  guint n_descriptors, n_threads; /* the least, since a station's may be closing */
} Usage;

static const char *boiler_path;
static int n_hours = 24;

static guint
count_entries (const char *path)
{
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);
  guint count = 0;

  while (g_dir_read_name (folder) != NULL)
    count++;
  return count;
}

static double
measure_file_mb (const char *path)
{
  GStatBuf status;

  g_assert_cmpint (g_stat (path, &status), ==, 0);
  return (double) status.st_size / 1e6;
}

static void
add_usage (Usage *self, int n_in_mean)
{
  struct mallinfo2 heap = mallinfo2 ();
  g_autofree char *pages = NULL;

  g_assert_true (g_file_get_contents ("/proc/self/statm", &pages, NULL, NULL));
  self->heap_mb += (double) (heap.uordblks + heap.hblkhd) / 1e6 / n_in_mean;
  self->resident_mb += g_ascii_strtod (strchr (pages, ' '), NULL) * getpagesize () / 1e6 / n_in_mean;
  self->n_descriptors = MIN (self->n_descriptors, count_entries ("/proc/self/fd"));
  self->n_threads = MIN (self->n_threads, count_entries ("/proc/self/task"));
}

G_GNUC_PRINTF (2, 3)
static void
submit (FbSession *session, const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list arguments;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  fb_submit (session, text);
}

static void
on_changed (gpointer data)
{
}

static void
on_sample (FbRef variable, gint64 time_us, FbReading reading, gpointer count)
{
  ++*(guint *) count;
}

/* Five minutes of the plant, and half a minute that is taken back. */
static void
play_round (FbServed *served, int round)
{
  g_autofree char *name = g_strdup_printf ("trainee%d", round % 30);
  g_autoptr (FbSession) engineer = fb_served_join (served, NULL, "engineer", FB_ENGINEER);
  g_autoptr (FbSession) trainee = fb_served_join (served, NULL, name, FB_OPERATOR);
  FbRef power = fb_resolve (trainee, "JI-401");
  guint n_samples = 0;
  FbWatch *watch = fb_session_watch (trainee, on_changed, on_sample, &n_samples);

  fb_watch_set_variables (watch, &power, 1);
  submit (trainee, "write LOAD-SP %d\nack", round % ROUNDS_AN_HOUR < ROUNDS_AN_HOUR / 2 ? 45 : 60);
  submit (engineer, "module SOAK%d Lag in=JI-401 tau=5 out=SLOW%d\ntrend T%d SLOW%d", round, round, round,
          round);
  submit (engineer, "advance 2min\nset SOAK%d.tau 9\nundo\nredo\nsnapshot SOAK%d", round, round % 10);
  submit (served->host, "fail SLOW%d drift value=1\nbookmark\nadvance 90s\nclear\nrun", round);
  WAIT_UNTIL (n_samples > 0);
  submit (served->host, "freeze");
  submit (served->host, "backtrack %dms",
          (int) (fb_session_get_status (served->host)->time_us / 1000) - 30000);
  submit (engineer, "delete T%d SOAK%d SLOW%d\nundo\nredo\nadvance 2min", round, round, round);
  fb_past_free (fb_read_past (trainee, "JI-401", (FbPastQuery){ FB_PAST_COLUMNS, 0, G_MAXINT64 / 2, 500 }));
  fb_watch_free (watch);

  /* The other is dropped with no goodbye. */
  fb_close (round % 2 == 0 ? engineer : trainee);
}

/* Undo steps, the ledger and a session's events also grow until they are full, at 10,000 entries or fewer. */
static void
fill_lists (FbServed *served)
{
  g_autoptr (FbSession) engineer = fb_served_join (served, NULL, "engineer", FB_ENGINEER);

  fb_submit (engineer, "note SOAK-NOTE");
  for (int i = 0; i < 34; i++)
    {
      g_autoptr (GString) text = g_string_new (NULL);

      for (int j = 0; j < 100; j++)
        g_string_append_printf (text, "edit SOAK-NOTE text=%060d\nundo\nredo\n", 100 * i + j);
      fb_submit (engineer, text->str);
    }
  fb_close (engineer);
}

static void
test_soak (void)
{
  const char *path = fb_scratch_path ("boiler.flyball"),
             *history = fb_scratch_path ("boiler.flyball-history");
  g_autofree char *script = NULL;
  g_autoptr (FbServed) served = NULL;
  int n_rounds = n_hours * ROUNDS_AN_HOUR / 4;
  Usage quarters[4];
  gint64 began_us;

  g_assert_true (g_file_get_contents (boiler_path, &script, NULL, NULL));
  fb_make_project (path, script);
  served = fb_served_new (fb_open_within (path, LIMITS));
  fill_lists (served);
  began_us = fb_session_get_status (served->host)->time_us;
  for (int q = 0; q < 4; q++)
    {
      quarters[q] = (Usage){ 0, 0, G_MAXUINT, G_MAXUINT };
      for (int i = 0; i < n_rounds; i++)
        {
          play_round (served, q * n_rounds + i);
          add_usage (&quarters[q], n_rounds);
          g_assert_cmpfloat (measure_file_mb (history) * 1e6, <=, (double) LIMITS.n_bytes);
        }
      g_print ("# to %4.1f h: heap %.1f MB, resident %.1f MB, %u descriptors, %u threads, history %.1f MB, "
               "project %.1f MB\n",
               (double) (fb_session_get_status (served->host)->time_us - began_us) / 3600e6,
               quarters[q].heap_mb, quarters[q].resident_mb, quarters[q].n_descriptors, quarters[q].n_threads,
               measure_file_mb (history), measure_file_mb (path));
    }

  g_assert_cmpuint (fb_count_events (served->host, "history"), ==, 0);
  g_assert_cmpfloat (quarters[3].heap_mb, <=, quarters[1].heap_mb * (1 + MOST_HEAP_GROWTH));
  g_assert_cmpfloat (quarters[3].resident_mb, <=, quarters[1].resident_mb * (1 + MOST_RESIDENT_GROWTH));
  g_assert_cmpuint (quarters[3].n_descriptors, <=, quarters[1].n_descriptors + 2);
  g_assert_cmpuint (quarters[3].n_threads, <=, quarters[1].n_threads + 2);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_assert_cmpint (argc, >=, 2);
  boiler_path = argv[1];
  if (argc > 2)
    n_hours = (int) g_ascii_strtoll (argv[2], NULL, 10);
  g_test_add_func ("/soak/boiler", test_soak);
  return g_test_run ();
}
