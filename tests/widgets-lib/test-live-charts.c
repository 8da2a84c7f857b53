/* What charts take from a session: pens, measures, markers, bars and files of samples. */
#include "tests/engine/fb-scratch.h"
#include "tests/widgets-lib/fb-plant-rig.h"
#include "ui/charts/fb-bars.h"
#include "ui/charts/fb-lineage.h"
#include "ui/charts/fb-measurer.h"
#include "ui/charts/fb-samples-file.h"
#include "widgets-lib/fb-trend-chart.h"

#define S ((gint64) G_USEC_PER_SEC)

/* N.out counts the frames from 0, so it is ten times the time in seconds. */
#define COUNTER "module N UnitDelay in=NEXT.out\nmodule NEXT Sum in1=N.out in2=1\n"

static FbSession *
open_plant (const char *script)
{
  return fb_plant_open (fb_scratch_path ("plant.flyball"), script);
}

static double
read_pen (FbPens *pens, int index, gint64 time_us)
{
  WAIT_UNTIL (!fb_pens_is_loading (pens));
  return fb_series_get_value (fb_pens_get (pens)[index]->series, time_us);
}

static FbRun
get_whole (FbPens *pens, int index)
{
  FbRun whole;

  WAIT_UNTIL (!fb_pens_is_loading (pens));
  g_assert_true (fb_series_get_whole (fb_pens_get (pens)[index]->series, &whole));
  return whole;
}

static void
test_past (void)
{
  g_autoptr (FbSession) first =
      open_plant (COUNTER "var V flags=operator\n"
                          "advance 1000s\nwrite V 7\nadvance 100ms\nwrite V 0\nadvance 999.9s");
  g_autoptr (FbSession) session = NULL;
  g_autoptr (FbPens) pens = NULL;

  fb_close (first);
  session = open_plant (NULL);
  pens = fb_plant_make_pens (session, "N.out V");
  g_assert_cmpfloat (get_whole (pens, 0).last, ==, 19999);
  g_assert_cmpfloat (get_whole (pens, 1).max, ==, 0);

  /* The spike is there however far out, and lasts for its one step however close in. */
  fb_pens_follow (pens, 2000 * S, 50);
  g_assert_cmpfloat (get_whole (pens, 0).first, ==, 0);
  g_assert_cmpfloat (get_whole (pens, 1).max, ==, 7);
  fb_pens_look_at (pens, 995 * S, 10 * S, 500);
  for (int frame = 9950; frame <= 10050; frame++)
    {
      g_assert_cmpfloat (read_pen (pens, 0, frame * S / 10), ==, frame);
      g_assert_cmpfloat (read_pen (pens, 1, frame * S / 10 + S / 20), ==, frame == 10000 ? 7 : 0);
    }
  fb_close (session);
}

static void
test_past_meets_present (void)
{
  g_autoptr (FbSession) session = open_plant (COUNTER "advance 10s\nspeed 20\nrun");
  g_autoptr (FbPens) pens = fb_plant_make_pens (session, "N.out");
  FbRun whole;

  fb_pens_follow (pens, 3600 * S, 2000);
  WAIT_UNTIL (get_whole (pens, 0).last > 150);
  g_assert_false (get_whole (pens, 0).has_bad);

  /* So fast that live samples are lost, which the history makes good. */
  fb_submit (session, "freeze\nreset\nadvance 3000s");
  WAIT_UNTIL (fb_session_get_status (session)->time_us == 3000 * S &&
              (whole = get_whole (pens, 0)).last == 29999 && !whole.has_bad);
  g_assert_cmpint (whole.first_us, ==, 0);

  /* Nor is there a gap where the run goes on from the history's end. */
  fb_submit (session, "run");
  WAIT_UNTIL (fb_series_get_whole (fb_pens_get (pens)[0]->series, &whole) && whole.last > 30005);
  g_assert_false (whole.has_bad);

  fb_submit (session, "reset\nadvance 2s");
  WAIT_UNTIL (fb_session_get_status (session)->time_us == 2 * S);
  g_assert_cmpfloat (get_whole (pens, 0).max, ==, 19);
  fb_close (session);
}

/* U is 1 until 6 s and then 2; in the second branch it is 3 from 4 s. */
static void
test_replay (void)
{
  g_autoptr (FbSession) session =
      open_plant (COUNTER "var U value=1 flags=operator\nadvance 6s\nwrite U 2\nadvance 4s");
  g_autoptr (FbPens) recorder = fb_plant_make_pens (session, "N.out U");
  g_autoptr (FbPens) trend = fb_plant_make_pens (session, "N.out U");
  g_autoptr (FbPens) other = fb_plant_make_pens (session, "N.out U");
  guint first = fb_session_get_status (session)->branch;
  g_autofree char *back = NULL;

  /* A recorder ends at the plant's time, and a trend keeps all the record. */
  fb_pens_look_at (trend, 0, 20 * S, 1000);
  fb_submit (session, "seek 2s");
  g_assert_cmpfloat (get_whole (recorder, 0).last, ==, 19);
  g_assert_cmpfloat (get_whole (trend, 0).last, ==, 99);
  fb_submit (session, "advance 1s");
  g_assert_cmpfloat (get_whole (recorder, 0).last, ==, 29);
  fb_submit (session, "seek 8s");
  g_assert_cmpfloat (get_whole (recorder, 0).last, ==, 79);
  g_assert_false (get_whole (recorder, 0).has_bad);
  for (int frame = 0; frame < 100; frame++)
    g_assert_cmpfloat (read_pen (trend, 0, frame * S / 10), ==, frame);

  fb_submit (session, "seek 4s\ntakeover");
  g_assert_cmpfloat (get_whole (trend, 0).last, ==, 39);
  fb_submit (session, "write U 3\nadvance 4s");
  fb_pens_set_branch (other, first);
  fb_pens_look_at (other, 0, 20 * S, 1000);
  g_assert_cmpfloat (read_pen (trend, 1, 7 * S), ==, 3);
  g_assert_cmpfloat (read_pen (other, 1, 5 * S), ==, 1);
  g_assert_cmpfloat (read_pen (other, 1, 7 * S), ==, 2);
  g_assert_cmpfloat (get_whole (other, 0).last, ==, 99);

  /* Another branch at the same time. */
  back = g_strdup_printf ("seek 8s branch=%u", first);
  fb_submit (session, back);
  g_assert_cmpfloat (read_pen (recorder, 1, 7 * S), ==, 2);
  g_assert_cmpfloat (read_pen (trend, 1, 9 * S), ==, 2);
  fb_close (session);
}

static void
test_edits (void)
{
  g_autoptr (FbSession) session =
      open_plant (COUNTER "var B value=1\nmodule Q Divide a=1 b=B\ntrend T N.out Q.out\n"
                          "advance 10s\nset B 0\nadvance 5s\nset B 2\nadvance 5s");
  g_autoptr (FbPens) pens = fb_plant_make_pens (session, "B");

  fb_pens_set_trend (pens, fb_model_find (fb_session_get_model (session), "T")->id);
  g_assert_cmpfloat (read_pen (pens, 1, 9 * S), ==, 1);
  g_assert_true (isnan (read_pen (pens, 1, 12 * S)));
  g_assert_cmpfloat (read_pen (pens, 1, 16 * S), ==, 0.5);

  fb_submit (session, "rename Q.out RATIO\ntrend T RATIO");
  g_assert_cmpint (fb_pens_count (pens), ==, 1);
  g_assert_cmpstr (fb_pens_get (pens)[0]->name, ==, "RATIO");
  g_assert_cmpint (fb_pens_get (pens)[0]->ink, ==, 1);
  g_assert_cmpfloat (read_pen (pens, 0, 9 * S), ==, 1);
  fb_close (session);
}

static void
keep_measures (const FbMeasures *measures, gpointer kept)
{
  *(FbMeasures *) kept = *measures;
}

static void
test_measures (void)
{
  g_autoptr (FbSession) session = open_plant (COUNTER "advance 1h");
  g_autoptr (FbPens) pens = fb_plant_make_pens (session, "N.out");
  FbMeasures kept = { 0 };
  FbMeasurer *measurer = fb_measurer_new (session, pens, keep_measures, &kept);

  /* The last is what counts, and B may be the earlier. */
  fb_measurer_set_cursors (measurer, (gint64[]){ 1, 2 });
  fb_measurer_set_cursors (measurer, (gint64[]){ 3000 * S, 1000 * S });
  WAIT_UNTIL (kept.cursors_us[0] == 3000 * S);
  g_assert_cmpfloat (kept.values[0][FB_MEASURE_A], ==, 30000);
  g_assert_cmpfloat (kept.values[0][FB_MEASURE_B], ==, 10000);
  g_assert_cmpfloat (kept.values[0][FB_MEASURE_DIFFERENCE], ==, -20000);
  g_assert_cmpfloat (kept.values[0][FB_MEASURE_MIN], ==, 10000);
  g_assert_cmpfloat (kept.values[0][FB_MEASURE_MAX], ==, 30000);
  g_assert_cmpfloat_with_epsilon (kept.values[0][FB_MEASURE_MEAN], (10000 + 29999) / 2.0, 1e-4);
  fb_measurer_free (measurer);
  fb_close (session);
}

/* The first letter of each one's kind, and its time; without the edits that built the plant. */
static char *
list_markers (FbLineage *lineage, guint kinds)
{
  g_autoptr (GArray) markers = NULL;
  GString *text = g_string_new (NULL);

  WAIT_UNTIL (!fb_lineage_is_loading (lineage));
  markers = fb_lineage_list_markers (lineage, kinds);
  for (guint i = 0; i < markers->len; i++)
    if (g_array_index (markers, FbMarker, i).time_us > 0)
      g_string_append_printf (text, "%c%d ", "eoa"[g_array_index (markers, FbMarker, i).kind],
                              (int) (g_array_index (markers, FbMarker, i).time_us / S));
  return g_string_free (text, FALSE);
}

static void
ignore (gpointer user_data)
{
}

static void
test_markers (void)
{
  g_autoptr (FbSession) session = open_plant (
      COUNTER
      "var V flags=operator\nvar K\ntrend T V\nalarm A N.out kind=high limit=45\n"
      "advance 1s\nwrite V 1\nadvance 1s\nsnapshot Two\nadvance 1s\nset K 2\nadvance 3s\nedit T span=1h");
  FbLineage *lineage = fb_lineage_new (session, ignore, NULL);
  g_autofree char *before = list_markers (lineage, G_MAXUINT),
                  *some = list_markers (lineage, 1 << FB_EVENT_ALARM);
  g_autofree char *after = NULL, *taken_over = NULL;

  g_assert_cmpstr (before, ==, "o1 e3 a4 ");
  g_assert_cmpstr (some, ==, "a4 ");
  fb_submit (session, "restore Two\nadvance 5s\nwrite V 3");
  after = list_markers (lineage, G_MAXUINT);
  g_assert_cmpstr (after, ==, "o1 a4 o7 ");

  /* A trainee sees the trend, so a malfunction has no marker. */
  fb_submit (session, "seek 3s\nwrite V 4\nadvance 3s");
  WAIT_UNTIL (!fb_lineage_is_loading (lineage));
  fb_submit (session, "fail V stuck\nbookmark\nadvance 2s\nwrite V 5");
  taken_over = list_markers (lineage, G_MAXUINT);
  g_assert_cmpstr (taken_over, ==, "o1 o3 a4 o8 ");
  fb_lineage_free (lineage);
  fb_close (session);
}

static void
test_bars (void)
{
  g_autoptr (FbSession) session = open_plant (
      "var A value=40 unit=m low=0 high=80\nvar B value=10 unit=K\nvar C value=30 unit=K\nvar R value=12\n"
      "module P PID pv=A sp=45\nalarm HH A kind=high-high limit=75\nalarm H A kind=high limit=70\n"
      "alarm L A kind=low limit=5\nalarm D B kind=deviation reference=R limit=3\nadvance 1s");
  g_autoptr (FbPens) pens = fb_plant_make_pens (session, "A B C");
  g_autoptr (FbBars) bars = fb_bars_new (session, pens, ignore, NULL);
  const FbBar *bar;

  WAIT_UNTIL ((bar = fb_bars_get (bars, FB_REFERENCE_NONE))[0].set_point == 45 && bar[2].value == 30);
  g_assert_true (bar[0].low == 0 && bar[0].high == 80 && bar[0].low_limit == 5 && bar[0].high_limit == 70);
  g_assert_true (bar[1].set_point == 12 && bar[1].low_limit == 9 && bar[1].high_limit == 15);
  g_assert_true (bar[1].low == 0 && bar[1].high >= 30 && bar[1].high == bar[2].high &&
                 isnan (bar[2].set_point));

  bar = fb_bars_get (bars, FB_REFERENCE_SET_POINT);
  g_assert_true (bar[0].value == -5 && bar[0].low == -bar[0].high && bar[0].high >= 5 && bar[0].high <= 10);
  g_assert_true (bar[1].value == -2 && bar[1].high_limit == 3 && bar[2].value == 30);
  bar = fb_bars_get (bars, FB_REFERENCE_MEAN);
  g_assert_true (bar[0].value == 0 && bar[1].value == -10 && bar[2].value == 10);

  fb_bars_keep_values (bars);
  fb_submit (session, "set C 34");
  WAIT_UNTIL ((bar = fb_bars_get (bars, FB_REFERENCE_KEPT))[2].value != 0);
  g_assert_true (bar[1].value == 0 && bar[2].value == 4);
  fb_close (session);
}

static void
test_limit_through_port (void)
{
  g_autoptr (FbSession) session =
      open_plant ("composite C\nvar C/y port=output\nmodule C/G Gain in=1 out=y\nmodule I C\n"
                  "alarm H I.y kind=high limit=7\nadvance 1s");
  g_autoptr (FbPens) pens = fb_plant_make_pens (session, "I/G.out");
  g_autoptr (FbBars) bars = fb_bars_new (session, pens, ignore, NULL);

  g_assert_cmpfloat (fb_bars_get (bars, FB_REFERENCE_NONE)[0].high_limit, ==, 7);
  fb_close (session);
}

static void
cancel_halfway (double part, gpointer user_data)
{
  if (part > 0.5)
    g_cancellable_cancel (g_cancellable_get_current ());
}

/* Returns the text of the file, or NULL. */
static char *
export_samples (FbSession *session, const char *tags, gint64 from_us, gint64 to_us, const char *path,
                GError **error)
{
  g_autoptr (FbPens) pens = fb_plant_make_pens (session, tags);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GAsyncResult) result = NULL;
  char *text = NULL;

  fb_samples_file_write (session, fb_pens_get_variables (pens), fb_pens_count (pens), from_us, to_us, file,
                         g_cancellable_get_current (), cancel_halfway, fb_keep_result, &result);
  WAIT_UNTIL (result != NULL);
  fb_samples_file_write_finish (result, error);
  g_file_get_contents (path, &text, NULL, NULL);
  return text;
}

static void
test_samples_file (void)
{
  g_autoptr (FbSession) session =
      open_plant (COUNTER "var -水位 value=3\nmodule Q Divide a=1 b=-水位\n"
                          "advance 2s\nset -水位 0\nadvance 1s\nset -水位 8\nadvance 1h");
  const char *path = fb_scratch_path ("samples.csv");
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GString) counts = g_string_new ("\xef\xbb\xbftime,N.out,Q.out\n");
  g_autofree char *few = export_samples (session, "-水位 Q.out", S, 3 * S, path, NULL);
  g_autofree char *many = export_samples (session, "N.out Q.out", 3 * S, 3000 * S, path, NULL), *kept = NULL;
  g_autoptr (GError) error = NULL;

  g_assert_cmpstr (few, ==, "\xef\xbb\xbftime,'-水位,Q.out\n1,3,0.3333333333333333\n2,0,\n3,8,0.125\n");
  for (int frame = 30; frame <= 30000; frame++)
    g_string_append_printf (counts, "%g,%d,0.125\n", frame / 10.0, frame);
  g_assert_true (g_str_equal (many, counts->str));

  g_assert_null (export_samples (session, "N.out", 0, S, fb_scratch_path ("missing/samples.csv"), &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND);
  g_clear_error (&error);

  g_cancellable_push_current (cancellable);
  kept = export_samples (session, "N.out", 0, 3600 * S, path, &error);
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_true (g_str_equal (kept, many));
  g_cancellable_reset (cancellable);
  g_assert_null (export_samples (session, "N.out", 0, 3600 * S, fb_scratch_path ("new.csv"), NULL));
  g_cancellable_pop_current (cancellable);
  fb_close (session);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/live-charts/past", test_past);
  g_test_add_func ("/live-charts/past-meets-present", test_past_meets_present);
  g_test_add_func ("/live-charts/replay", test_replay);
  g_test_add_func ("/live-charts/edits", test_edits);
  g_test_add_func ("/live-charts/measures", test_measures);
  g_test_add_func ("/live-charts/markers", test_markers);
  g_test_add_func ("/live-charts/bars", test_bars);
  g_test_add_func ("/live-charts/limit-through-port", test_limit_through_port);
  g_test_add_func ("/live-charts/samples-file", test_samples_file);

  return g_test_run ();
}
