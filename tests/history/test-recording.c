/* What the history records, and what it answers. */
#include "tests/history/fb-past-rig.h"

#define STEP_US 100000
#define PLANT "var U value=1 flags=operator\nmodule G Gain in=U k=2\n"

static void
test_changes_and_quality (void)
{
  g_autoptr (FbRig) rig = fb_past_rig_new (PLANT "module D Divide a=6 b=U", FB_HISTORY_LIMITS);

  fb_rig_do (rig, "advance 1s\nwrite U 0\nadvance 100ms\nwrite U 3\nadvance 900ms\ndisable G\nadvance 1s");
  fb_past_rig_assert (rig, "U", "0=1 1=0 1.1=3");
  fb_past_rig_assert (rig, "G.out", "0=2 1=0 1.1=6 2=6held");
  fb_past_rig_assert (rig, "D.out", "0=6 1=bad 1.1=2");
}

static void
test_follows_edits (void)
{
  g_autoptr (FbRig) rig = fb_past_rig_new (PLANT, FB_HISTORY_LIMITS);

  fb_rig_do (rig, "advance 1s\nrename G H\nrename H.out Y\nwrite U 2\nadvance 1s");
  fb_past_rig_assert (rig, "Y", "0=2 1=4");
  fb_rig_do (rig, "rename Y H.out\nwrite U 3\nadvance 1s");
  fb_past_rig_assert (rig, "H.out", "0=2 1=4 2=6");
  fb_rig_do (rig, "delete H\nadvance 1s\nundo\nmodule LATE Gain in=U k=5\nadvance 1s");
  fb_past_rig_assert (rig, "H.out", "0=2 1=4 2=6 3=gap 4=6");
  fb_past_rig_assert (rig, "LATE.out", "4=15");

  fb_rig_do (rig, "rename H.out Z\nadvance 1s\ndisconnect H.out\nwrite U 4\nadvance 1s");
  fb_past_rig_assert (rig, "Z", "0=2 1=4 2=6 3=gap 4=6");
  fb_past_rig_assert (rig, "H.out", "6=8");
}

static void
test_parts_and_alarms (void)
{
  g_autoptr (FbRig) rig =
      fb_past_rig_new (PLANT "composite C\nvar C/u port=input\nvar C/y port=output\n"
                             "module C/A Gain in=u k=3\nmodule C/B Gain in=A.out k=2 out=y\n"
                             "module I C u=U\nalarm HIGH U kind=high limit=1.5",
                       FB_HISTORY_LIMITS);

  fb_rig_do (rig, "advance 1s\nwrite U 2\nadvance 1s\nack HIGH\nadvance 1s");
  fb_past_rig_assert (rig, "I/u", "0=1 1=2");
  fb_past_rig_assert (rig, "I/A.out", "0=3 1=6");
  fb_past_rig_assert (rig, "I.y", "0=6 1=12");
  fb_past_rig_assert (rig, "HIGH", "0=0 1=3 2=1");
}

static void
test_named_and_listed_come_first (void)
{
  FbHistoryLimits limits = FB_HISTORY_LIMITS;
  g_autoptr (FbRig) rig = NULL;
  g_autoptr (FbPast) past = NULL;

  limits.n_variables = 3;
  rig = fb_past_rig_new ("module A Gain in=1\nmodule B Gain in=2\nmodule C Gain in=3\nvar X value=4\nvar Y",
                         limits);
  fb_rig_do (rig, "advance 1s");
  past = fb_past_rig_read (rig, "X Y A.out B.out", (FbPastQuery){ FB_PAST_SAMPLES, 0, SECOND });
  for (guint i = 0; i < 4; i++)
    g_assert_cmpint (past->traces[i].is_recorded, ==, i < 3);

  fb_rig_do (rig, "trend T B.out C.out X\nwatch W C.in\nadvance 1s");
  fb_past_rig_assert (rig, "A.out", "0=1 1=gap");
  fb_past_rig_assert (rig, "C.out", "1=3");
  fb_past_rig_assert (rig, "C.in", "1=3");
  fb_past_rig_assert (rig, "X", "0=4");
}

static void
test_going_back (void)
{
  g_autoptr (FbRig) rig = fb_past_rig_new (PLANT, FB_HISTORY_LIMITS);

  fb_rig_do (rig, "advance 1s\nwrite U 2\nadvance 1s\nsnapshot EARLY\nwrite U 3\nadvance 3s\nsnapshot LATE");
  fb_rig_do (rig, "restore EARLY");
  fb_past_rig_assert (rig, "G.out", "0=2 1=4");
  fb_rig_do (rig, "advance 1s\nwrite U 5\nadvance 1s\nrestore LATE\nadvance 1s");
  fb_past_rig_assert (rig, "G.out", "0=2 1=4 2=6");
  fb_rig_do (rig, "reset");
  fb_past_rig_assert (rig, "G.out", "");
  fb_rig_do (rig, "advance 1s");
  fb_past_rig_assert (rig, "G.out", "0=2");

  fb_past_rig_assert_in (rig, 1, "G.out", "0=2 1=4 2=6");
  fb_past_rig_assert_in (rig, 2, "G.out", "0=2 1=4 3=10");
}

static void
test_replay (void)
{
  g_autoptr (FbRig) rig = fb_past_rig_new (PLANT, FB_HISTORY_LIMITS);
  g_autoptr (FbPast) past = NULL;

  fb_rig_do (rig, "advance 2s\nwrite U 2\nadvance 2s\nwrite U 3\nadvance 2s\nseek 1s\nadvance 1500ms");
  fb_past_rig_assert (rig, "G.out", "0=2 2=4 4=6");
  fb_rig_do (rig, "trend T G.k\nadvance 500ms\nwrite U 9\nadvance 20s");
  fb_past_rig_assert (rig, "G.out", "0=2 2=4 3=18");
  fb_past_rig_assert (rig, "G.k", "3=2");

  /* The clock of one that is replayed does not lengthen the one that was recorded last. */
  fb_rig_do (rig, "seek end branch=1\nwrite U 5\nadvance 1s\nseek 15s branch=2\nadvance 1s\ntrend T2 G.in");
  past = fb_past_rig_read (rig, "G.out", (FbPastQuery){ FB_PAST_STATISTICS, 0, G_MAXINT64, .branch = 1 });
  g_assert_cmpint (past->end_us, ==, 7 * SECOND);
  g_assert_cmpfloat (past->traces->statistics.mean, ==, (2 * 2 + 2 * 4 + 2 * 6 + 10) / 7.0);
  fb_past_rig_assert_in (rig, 1, "G.out", "0=2 2=4 4=6 6=10");

  fb_rig_do (rig, "delete G\nadvance 1s\nundo\nadvance 1s");
  fb_past_rig_assert (rig, "G.out", "0=2 2=4 3=18 16=gap 17=18");
  fb_past_rig_assert_in (rig, 2, "G.out", "0=2 2=4 3=18");
  fb_past_rig_assert_in (rig, 99, "G.out", "");
}

/* ---- Against a list of every frame's value ---- */

/* Noise, plateaus, spikes and bad stretches. The gain is exact, so each value is known beforehand. */
static void
play (FbRig *rig, GArray *frames, guint n_frames)
{
  for (guint end = frames->len + n_frames; frames->len < end;)
    {
      int dice = g_test_rand_int_range (0, 1000);
      double divisor = dice < 5 ? 0 : dice < 10 ? 1e-6 : g_test_rand_double_range (1, 2);
      double value = divisor != 0 ? 1 / divisor : NAN;
      int n_held = dice % 100 == 3 ? g_test_rand_int_range (2, 300) : 1;

      fb_rig_do (rig, "write U %.17g\nadvance %d00ms", divisor, n_held);
      while (n_held-- > 0)
        g_array_append_val (frames, value);
    }
}

static gboolean
is_same (double a, double b)
{
  return a == b || (isnan (a) && isnan (b));
}

static gboolean
is_change (const double *frames, gint64 i)
{
  return i == 0 || !is_same (frames[i], frames[i - 1]);
}

static gint64
first_frame_from (gint64 time_us)
{
  return (time_us + STEP_US - 1) / STEP_US;
}

static void
check_samples (FbRig *rig, const double *frames, gint64 from_us, gint64 to_us)
{
  for (gint64 i = first_frame_from (from_us); from_us < to_us;)
    {
      g_autoptr (FbPast) past =
          fb_past_rig_read (rig, "G.out D.out", (FbPastQuery){ FB_PAST_SAMPLES, from_us, to_us, 1500 });
      const FbTrace *trace = &past->traces[1];
      guint n = 0;

      g_assert_true (is_same (fb_sample_get_value (&trace->start), frames[from_us / STEP_US]));
      for (; i * STEP_US < past->until_us; i++)
        if (is_change (frames, i))
          {
            const FbSample *sample = &g_array_index (trace->samples, FbSample, n++);

            g_assert_cmpuint (n, <=, trace->samples->len);
            g_assert_cmpint (sample->time_us, ==, i * STEP_US);
            g_assert_true (is_same (fb_sample_get_value (sample), frames[i]));
          }
      g_assert_cmpuint (n, ==, trace->samples->len);
      g_assert_cmpuint (n, <=, 1500);
      from_us = past->until_us;
    }
}

static void
check_columns (FbRig *rig, const double *frames, gint64 from_us, gint64 to_us, guint limit)
{
  g_autoptr (FbPast) past =
      fb_past_rig_read (rig, "D.out", (FbPastQuery){ FB_PAST_COLUMNS, from_us, to_us, limit });
  const GArray *columns = past->traces->columns;
  gint64 i = first_frame_from (from_us);

  g_assert_cmpuint (columns->len, <=, limit);
  for (guint c = 0; c < columns->len; c++)
    {
      const FbPastColumn *column = &g_array_index (columns, FbPastColumn, c);
      double min = INFINITY, max = -INFINITY;
      gboolean has_bad = FALSE;

      while (!is_change (frames, i))
        i++;
      g_assert_cmpint (column->first_us, ==, i * STEP_US);
      g_assert_true (is_same (column->first, frames[i]));
      for (; i * STEP_US <= column->last_us; i++)
        {
          min = fmin (min, frames[i]);
          max = fmax (max, frames[i]);
          has_bad |= isnan (frames[i]) != 0;
        }
      g_assert_true (is_same (column->last, frames[i - 1]));
      g_assert_true (column->min == min && column->max == max && column->has_bad == has_bad);
      g_assert_cmpint (column->last_us, <, to_us);
      g_assert_cmpint ((column->last_us - column->first_us) * (limit - 1), <=, 2 * (to_us - from_us + limit));
    }
  for (; i * STEP_US < to_us; i++)
    g_assert_false (is_change (frames, i));
}

static void
check_statistics (FbRig *rig, const double *frames, gint64 from_us, gint64 to_us)
{
  g_autoptr (FbPast) past =
      fb_past_rig_read (rig, "D.out", (FbPastQuery){ FB_PAST_STATISTICS, from_us, to_us });
  FbStatistics found = past->traces->statistics;
  double min = NAN, max = NAN;
  long double area = 0;
  gint64 good_us = 0;

  for (gint64 i = from_us / STEP_US; i * STEP_US < to_us; i++)
    if (!isnan (frames[i]))
      {
        gint64 held_us = MIN ((i + 1) * STEP_US, to_us) - MAX (i * STEP_US, from_us);

        min = fmin (min, frames[i]);
        max = fmax (max, frames[i]);
        area += frames[i] * (long double) held_us;
        good_us += held_us;
      }
  g_assert_cmpint (found.good_us, ==, good_us);
  g_assert_true (is_same (found.min, min) && is_same (found.max, max));
  if (good_us > 0)
    g_assert_cmpfloat_with_epsilon (found.mean / (double) (area / good_us), 1, 1e-12);
}

static void
test_random_ranges (void)
{
  g_autoptr (FbRig) rig = fb_past_rig_new (PLANT "module D Divide a=1 b=U", FB_HISTORY_LIMITS);
  g_autoptr (GArray) frames = g_array_new (FALSE, FALSE, sizeof (double));
  guint n_kept;

  play (rig, frames, 10000);
  n_kept = frames->len;
  fb_rig_do (rig, "snapshot S");
  play (rig, frames, 5000);
  fb_rig_do (rig, "restore S\nwrite U 7\nadvance 100ms");
  g_array_append_vals (g_array_set_size (frames, n_kept), &(double){ 1.0 / 7 }, 1);
  play (rig, frames, 10000);

  /* Some go back past earlier branches, and some are so short that they change nothing. */
  for (int i = 0; i < 12; i++)
    {
      g_array_set_size (frames, frames->len - (guint) g_test_rand_int_range (0, 800));
      fb_rig_do (rig, "backtrack %u00ms", frames->len);
      if (i % 2 == 0)
        {
          fb_rig_do (rig, "advance 100ms");
          g_array_append_vals (frames, &(double){ g_array_index (frames, double, frames->len - 1) }, 1);
        }
      play (rig, frames, i % 3 == 0 ? 0 : 1500);
    }

  for (int i = 0; i < 200; i++)
    {
      const double *values = (const double *) (gconstpointer) frames->data;
      gint64 grain_us = i % 2 == 0 ? STEP_US : STEP_US / 8;
      int n_grains = (int) (frames->len * (STEP_US / grain_us));
      int from = i < 4 ? 0 : g_test_rand_int_range (0, n_grains);
      int to =
          i < 4 ? n_grains : g_test_rand_int_range (from + 1, MIN (from + 2 + (1 << i % 19), n_grains + 1));

      check_samples (rig, values, from * grain_us, to * grain_us);
      check_columns (rig, values, from * grain_us, to * grain_us, 1U << i % 11);
      check_statistics (rig, values, from * grain_us, to * grain_us);
    }
}

/* ---- Falling behind ---- */

#define COUNTER "module N Sum in1=Z.out in2=1\nmodule Z UnitDelay in=N.out"

static void
test_gap (void)
{
  g_autoptr (FbRig) rig = fb_past_rig_new (COUNTER, (FbHistoryLimits){ 10, 10000000, 16 });

  /* Nothing is collected meanwhile, so the 16 entries take five frames of a time and two changes. */
  for (int round = 0; round < 2; round++)
    {
      for (int i = 0; i < 10; i++)
        fb_runtime_step (fb_engine_get_runtime (fb_rig_get_engine (rig)));
      fb_past_rig_assert (
          rig, "Z.out",
          round == 0 ? "0=0 0.1=1 0.2=2 0.3=3 0.4=4 0.5=gap"
                     : "0=0 0.1=1 0.2=2 0.3=3 0.4=4 0.5=gap 1=10 1.1=11 1.2=12 1.3=13 1.4=14 1.5=gap");
    }
  g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, 1);
  g_assert_nonnull (strstr (g_ptr_array_index (fb_rig_get_faults (rig), 0), "cannot keep up"));
}

static void
test_advance_waits (void)
{
  g_autoptr (FbRig) rig = fb_past_rig_new (COUNTER, (FbHistoryLimits){ 10, 10000000, 256 });
  g_autoptr (FbPast) past = NULL;

  fb_rig_do (rig, "advance 500s");
  past = fb_past_rig_read (rig, "Z.out", (FbPastQuery){ FB_PAST_STATISTICS, 0, G_MAXINT64 });
  g_assert_cmpint (past->traces->statistics.good_us, ==, 500 * SECOND);
  g_assert_cmpfloat (past->traces->statistics.mean, ==, 4999 / 2.0);
  g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, 0);
}

static void
test_between_frames (void)
{
  g_autoptr (FbRig) rig =
      fb_past_rig_new ("var U value=5 flags=operator\nmodule L Lag step=1min", FB_HISTORY_LIMITS);

  fb_rig_do (rig, "advance 2s\nwrite U 6\nadvance 1s\nwrite U 7\nadvance 1s");
  fb_past_rig_assert (rig, "U", "0=5 2=6 3=7");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/recording/changes-and-quality", test_changes_and_quality);
  g_test_add_func ("/recording/follows-edits", test_follows_edits);
  g_test_add_func ("/recording/parts-and-alarms", test_parts_and_alarms);
  g_test_add_func ("/recording/named-and-listed-come-first", test_named_and_listed_come_first);
  g_test_add_func ("/recording/going-back", test_going_back);
  g_test_add_func ("/recording/replay", test_replay);
  g_test_add_func ("/recording/random-ranges", test_random_ranges);
  g_test_add_func ("/recording/gap", test_gap);
  g_test_add_func ("/recording/advance-waits", test_advance_waits);
  g_test_add_func ("/history/between-frames", test_between_frames);
  return g_test_run ();
}
