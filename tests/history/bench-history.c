/* What recording costs a frame, how fast the history takes changes in, and how fast it answers. */
#include "tests/engine/fb-scratch.h"
#include "tests/engine/fb-timing.h"
#include "tests/history/fb-past-rig.h"

#include <glib/gstdio.h>

#define N_FRAMES 50
#define N_ROUNDS 21

static char *
make_plant (int n_modules, int n_changing)
{
  GString *script = g_string_new (NULL);

  for (int i = 0; i < n_modules; i++)
    g_string_append_printf (script, "module L%d Lag in=%d tau=%d\n", i, i < n_changing, 10000 + i);
  return g_string_free (script, FALSE);
}

static double
find_median (double *rounds)
{
  qsort (rounds, N_ROUNDS, sizeof *rounds, fb_compare_doubles);
  return rounds[N_ROUNDS / 2];
}

static double
time_frame_us (FbRig *rig)
{
  double rounds[N_ROUNDS];

  for (int i = 0; i < N_ROUNDS; i++)
    {
      gint64 began_us = g_get_monotonic_time ();

      for (int frame = 0; frame < N_FRAMES; frame++)
        fb_runtime_step (fb_engine_get_runtime (fb_rig_get_engine (rig)));
      rounds[i] = (double) (g_get_monotonic_time () - began_us) / N_FRAMES;
      if (fb_engine_get_history (fb_rig_get_engine (rig)) != NULL)
        fb_past_free (fb_past_rig_read (rig, "L0.out", (FbPastQuery){ FB_PAST_STATISTICS }));
    }
  g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, 0);
  return find_median (rounds);
}

static void
bench_frames (void)
{
  static const int sizes[][2] = { { 1000, 1000 }, { 10000, 0 }, { 10000, 10000 } };

  for (guint i = 0; i < G_N_ELEMENTS (sizes); i++)
    {
      g_autofree char *script = make_plant (sizes[i][0], sizes[i][1]);
      g_autoptr (FbRig) bare = fb_rig_new (script);
      g_autoptr (FbRig) rig = fb_past_rig_new (script, FB_HISTORY_LIMITS);

      g_test_message ("%d variables, %d changing: recording costs %.1f us a frame", sizes[i][0], sizes[i][1],
                      time_frame_us (rig) - time_frame_us (bare));
    }
}

static void
time_query (FbRig *rig, const char *what, const char *tags, FbPastQuery query)
{
  double rounds[N_ROUNDS];

  for (int i = 0; i < N_ROUNDS; i++)
    {
      gint64 began_us = g_get_monotonic_time ();

      fb_past_free (fb_past_rig_read (rig, tags, query));
      rounds[i] = (double) (g_get_monotonic_time () - began_us) / 1000;
    }
  g_test_message ("16 pens, %s over %g min: %.1f ms", what, (double) query.to_us / 60e6,
                  find_median (rounds));
}

static void
bench_queries (void)
{
  g_autofree char *script = make_plant (100, 100);
  g_autoptr (FbRig) rig = fb_past_rig_new (script, FB_HISTORY_LIMITS);
  g_autoptr (GString) tags = g_string_new ("L0.out");
  gint64 began_us = g_get_monotonic_time ();
  double n_changes = 100 * 8 * 36000.0, seconds;
  GStatBuf status;

  fb_rig_do (rig, "advance 8h");
  g_clear_pointer (&rig, fb_rig_free);
  seconds = (double) (g_get_monotonic_time () - began_us) / 1e6;
  g_stat (fb_past_rig_get_path (), &status);
  g_test_message ("100 variables over 8 h: %.1f million changes a second, %.1f bytes each",
                  n_changes / seconds / 1e6, (double) status.st_size / n_changes);

  rig = fb_past_rig_new (script, FB_HISTORY_LIMITS);
  for (int i = 1; i < FB_MAX_PENS; i++)
    g_string_append_printf (tags, " L%d.out", i);
  for (gint64 minutes = 480; minutes > 2; minutes /= minutes > 120 ? 2 : 4)
    time_query (rig, "1,500 columns", tags->str,
                (FbPastQuery){ FB_PAST_COLUMNS, 0, minutes * 60 * SECOND, 1500 });
  time_query (rig, "statistics", tags->str, (FbPastQuery){ FB_PAST_STATISTICS, 0, SECOND * 8 * 3600 });
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/history/frames", bench_frames);
  g_test_add_func ("/history/queries", bench_queries);
  return g_test_run ();
}
