/* Look Ahead: it says what the plant then does, and leaves no trace. */
#include "engine/study/fb-ahead.h"
#include "tests/engine/fb-rig.h"
#include "tests/engine/fb-scratch.h"

#include <math.h>

#define SECOND ((gint64) G_USEC_PER_SEC)
#define TAGS(...) ((const char *[]){ __VA_ARGS__, NULL })

/* Each frame for which GO is down adds 1 to COUNT, which has a frame each second. */
#define PLANT                                                                                                \
  "var U value=1 flags=operator\nvar GO type=bool flags=operator\n"                                          \
  "module L Lag in=U tau=5\nmodule I Integrator in=L.out\nmodule COUNT Integrator in=GO step=1s\n"           \
  "alarm HIGH I.out kind=high limit=20 priority=2 desc=Full\n"                                               \
  "malfunction Leak\neffect Leak-1 malfunction=Leak tag=L.out kind=gain value=0.2\n"
#define ARMED                                                                                                \
  "fail L.out noise value=0.1 delay=4s for=20s\nat 6s write U 3\nat 7s freeze\nat 8s set L.tau 2\n"          \
  "when \"'I.out' > 10\" at 30s write U -2\n"

static FbAheadResult *
try_look (FbRig *rig, FbAheadRequest request, GError **error)
{
  g_autoptr (FbStudy) study =
      fb_engine_make_study (fb_rig_get_engine (rig), FB_STUDY_AHEAD, fb_ahead_request_encode (&request));
  g_autoptr (GVariant) answer = fb_study_run (study, NULL, NULL, NULL, error);

  return answer != NULL ? fb_ahead_result_decode (answer) : NULL;
}

static FbAheadResult *
look (FbRig *rig, FbAheadRequest request)
{
  g_autoptr (GError) error = NULL;
  FbAheadResult *result = try_look (rig, request, &error);

  g_assert_no_error (error);
  return result;
}

static double
get_last (const FbForecast *forecast, guint tag)
{
  const GArray *samples = forecast->samples->pdata[tag];

  return g_array_index (samples, FbTimedValue, samples->len - 1).value;
}

/* A trigger may freeze it on the way. */
static void
run_to (FbRig *rig, gint64 end_us)
{
  for (gint64 now_us; (now_us = fb_engine_get_status (fb_rig_get_engine (rig)).time_us) < end_us;)
    fb_rig_do (rig, "advance %.6fs", (double) (end_us - now_us) / SECOND);
}

/* Runs the live plant past each sample of the forecast of @tag, and on to its end. */
static void
assert_comes_true (FbRig *rig, const FbAheadResult *result, const char *tag)
{
  const FbForecast *forecast = result->tried != NULL ? result->tried : result->untouched;
  const GArray *samples = forecast->samples->pdata[0];
  const GPtrArray *events = fb_rig_get_alarm_events (rig);
  guint n_alarms = 0, n_earlier = events->len;

  g_assert_cmpuint (samples->len, >, 0);
  for (guint i = 0; i < samples->len; i++)
    {
      run_to (rig, g_array_index (samples, FbTimedValue, i).time_us + 1);
      g_assert_cmpfloat (fb_rig_get (rig, tag), ==, g_array_index (samples, FbTimedValue, i).value);
    }
  run_to (rig, result->to_us);
  for (guint i = n_earlier; i < events->len; i++)
    {
      const FbEvent *event = events->pdata[i];
      const FbComingAlarm *alarm;

      if (strstr (event->text, " came") == NULL)
        continue;
      g_assert_cmpuint (n_alarms, <, forecast->alarms->len);
      alarm = &g_array_index (forecast->alarms, FbComingAlarm, n_alarms++);
      g_assert_cmpint (alarm->time_us, ==, event->time_us);
      g_assert_cmpstr (alarm->name, ==, fb_model_get (fb_rig_get_model (rig), event->item)->name);
    }
  g_assert_cmpuint (n_alarms, ==, forecast->n_alarms);
}

static void
test_armed (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (PLANT "advance 2050ms\n" ARMED);
  g_autoptr (FbAheadResult) result = look (rig, (FbAheadRequest){ 60 * SECOND, TAGS ("I.out", "U") });
  const FbComingAlarm *alarm = &g_array_index (result->untouched->alarms, FbComingAlarm, 0);

  g_assert_null (result->tried);
  g_assert_cmpint (result->from_us, ==, 2050000);
  g_assert_cmpint (result->to_us, ==, 62050000);
  g_assert_cmpfloat (get_last (result->untouched, 1), ==, -2);
  g_assert_cmpuint (result->untouched->n_alarms, ==, 1);
  g_assert_cmpstr (alarm->message, ==, "Full");
  g_assert_cmpint (alarm->priority, ==, 2);
  assert_comes_true (rig, result, "I.out");
}

/* The copy has the lesson's events and the triggers that watch its objectives, but not the lesson. */
static void
test_lesson (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (
      PLANT "lesson Drill limit=1h\nevent E lesson=Drill at=5s do=\"write U 4\"\n"
            "objective O lesson=Drill kind=never when=\"'I.out' > 9\"\n"
            "objective R lesson=Drill kind=respond alarm=HIGH within=5s\nstart Drill\nadvance 1s");
  g_autoptr (FbAheadResult) result = look (rig, (FbAheadRequest){ 30 * SECOND, TAGS ("I.out", "U") });

  g_assert_cmpfloat (get_last (result->untouched, 1), ==, 4);
  assert_comes_true (rig, result, "I.out");
}

static void
test_without_armed (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (PLANT "fail U bias value=1\n" ARMED);
  g_autoptr (FbAheadResult) result =
      look (rig, (FbAheadRequest){ 10100000, TAGS ("L.out"), .drops_armed = TRUE });

  g_assert_cmpfloat_with_epsilon (get_last (result->untouched, 0), 2 * (1 - exp (-2)), 1e-12);
}

static void
test_trials (void)
{
  static const char *const trials[] = {
    "override L.out 7",
    "fail I.out noise value=2",
    "press GO\nlift GO\nwrite U 5",
    "set L.k 4",
    "disarm",
    "inject Leak severity=50 delay=2s ramp=3s",
    "when \"'L.out' > 2\" fail L.out stuck",
  };

  for (guint i = 0; i < G_N_ELEMENTS (trials); i++)
    {
      g_autoptr (FbRig) rig = fb_rig_new (PLANT ARMED "advance 3s");
      g_autoptr (FbAheadResult) plain = look (rig, (FbAheadRequest){ 40 * SECOND, TAGS ("I.out") });
      g_autoptr (FbAheadResult) result =
          look (rig, (FbAheadRequest){ 40 * SECOND, TAGS ("I.out"), trials[i] });

      g_assert_cmpfloat (get_last (result->untouched, 0), ==, get_last (plain->untouched, 0));
      g_assert_cmpfloat (get_last (result->tried, 0), !=, get_last (plain->untouched, 0));
      fb_rig_do (rig, "%s", trials[i]);
      assert_comes_true (rig, result, "I.out");
    }
}

static void
test_buttons (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (PLANT "advance 1500ms\npress GO\nlift GO\nadvance 200ms");
  g_autoptr (FbAheadResult) unseen = look (rig, (FbAheadRequest){ 5 * SECOND, TAGS ("COUNT.out") });
  g_autoptr (FbAheadResult) replayed = NULL;

  g_assert_cmpfloat (get_last (unseen->untouched, 0), ==, 1);
  assert_comes_true (rig, unseen, "COUNT.out");

  /* The finger of a replay is gone from 8.5 s on, after the frames at 7 s and 8 s. */
  fb_rig_do (rig, "press GO\nadvance 10s\nlift GO\nseek 8500ms");
  replayed = look (rig, (FbAheadRequest){ 5 * SECOND, TAGS ("COUNT.out") });
  g_assert_cmpfloat (get_last (replayed->untouched, 0), ==, 3);
}

static void
test_replay (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (PLANT ARMED "advance 5s\nwrite U 9");
  g_autoptr (FbAheadResult) result = NULL;

  run_to (rig, 20 * SECOND);
  fb_rig_do (rig, "seek 3s");
  result = look (rig, (FbAheadRequest){ 40 * SECOND, TAGS ("I.out") });
  g_assert_cmpint (result->from_us, ==, 3 * SECOND);
  g_assert_true (fb_engine_get_status (fb_rig_get_engine (rig)).is_replaying);
  fb_rig_do (rig, "takeover");
  assert_comes_true (rig, result, "I.out");
}

/* Of 600,000 frames, one is up, one down and one bad; and an alarm comes in every second. */
static void
test_bounds (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (
      "option step=1ms\nmodule T Integrator in=1\n"
      "module X Expression a=T.out text=\"sin(a * 6.283185307179586) + 100 * (abs(a - 77.001) < 5e-4) "
      "- 100 * (abs(a - 77.005) < 5e-4) + 0 / (abs(a - 77.1) > 5e-4)\"\n"
      "alarm A X.out kind=high limit=0.9");
  g_autoptr (FbAheadResult) result = look (rig, (FbAheadRequest){ 600 * SECOND, TAGS ("X.out") });
  const GArray *samples = result->untouched->samples->pdata[0];
  g_autoptr (GString) odd = g_string_new (NULL);

  g_assert_cmpuint (samples->len, <=, FB_AHEAD_MAX_SAMPLES);
  for (guint i = 0; i < samples->len; i++)
    {
      const FbTimedValue *sample = &g_array_index (samples, FbTimedValue, i);

      g_assert_true (i == 0 || sample->time_us > sample[-1].time_us);
      if (!(fabs (sample->value) <= 1))
        g_string_append_printf (odd, "%d:%.0f ", (int) (sample->time_us / 1000), sample->value);
    }
  g_assert_cmpstr (odd->str, ==, "77001:100 77005:-100 77100:nan ");
  g_assert_cmpuint (result->untouched->n_alarms, ==, 601);
  g_assert_cmpuint (result->untouched->alarms->len, ==, FB_AHEAD_MAX_ALARMS);
}

static void
test_refusals (void)
{
  const struct
  {
    FbAheadRequest request;
    const char *word;
  } cases[] = {
    { { SECOND, TAGS ("U"), "write L.out 1" }, "is an output" },
    { { SECOND, TAGS ("U"), "fail NONE stuck" }, "NONE" },
    { { SECOND, TAGS ("U"), "frobnicate" }, "frobnicate" },
    { { SECOND, TAGS ("U"), "write U 1\nadvance 1000h" }, "“advance” cannot be tried" },
    { { SECOND, TAGS ("MISSING") }, "MISSING" },
    { { 0, TAGS ("U") }, "8 hours" },
    { { G_MAXINT64, TAGS ("U") }, "8 hours" },
  };
  g_autoptr (FbRig) rig = fb_rig_new (PLANT);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (try_look (rig, cases[i].request, &error));
      g_assert_nonnull (strstr (error->message, cases[i].word));
    }
}

static void
test_boiler (void)
{
  g_autoptr (GFile) file =
      g_file_new_for_path (g_test_get_filename (G_TEST_DIST, "data/examples/boiler.fbs", NULL));
  g_autoptr (FbRig) rig = fb_rig_new ("");
  g_autoptr (FbAheadResult) result = NULL;

  g_assert_true (fb_engine_run_file (fb_rig_get_engine (rig), file, "boiler", NULL));
  fb_rig_do (rig, "advance 3s\nwrite STANDBY-AUTO 0\nfail FP-A-STOP to value=1 delay=5s");
  result = look (rig, (FbAheadRequest){ 120 * SECOND, TAGS ("LI-101") });
  g_assert_cmpuint (result->untouched->n_alarms, >, 0);
  assert_comes_true (rig, result, "LI-101");
}

/* ---- No trace ---- */

static void
note_event (const FbEvent *event, gpointer trace)
{
  g_string_append_printf (trace, "%" G_GINT64_FORMAT " %s\n", event->time_us, event->text);
}

static void
note_line (const char *line, gpointer trace)
{
  g_string_append (trace, line);
}

static void
execute (FbEngine *engine, const char *text)
{
  int line;
  g_autoptr (FbScript) script = fb_script_parse (text, -1, &line, NULL);

  g_assert_true (fb_engine_execute (engine, script, FB_SUBMIT_NONE, &line, NULL));
}

static GBytes *
read_file (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);

  return g_file_load_bytes (file, NULL, NULL, NULL);
}

static void
look_in_passing (FbEngine *engine, const char *path)
{
  FbAheadRequest request = { 60 * SECOND, TAGS ("I.out"),
                             "set L.k 9\nfail U noise value=1\nbookmark\nsnapshot S" };
  g_autoptr (GBytes) before = read_file (path);
  g_autoptr (FbStudy) study =
      fb_engine_make_study (engine, FB_STUDY_AHEAD, fb_ahead_request_encode (&request));
  g_autoptr (GVariant) answer = fb_study_run (study, NULL, NULL, NULL, NULL);
  g_autoptr (GBytes) after = read_file (path);

  g_assert_nonnull (answer);
  g_assert_true (g_bytes_equal (before, after));
}

/* Returns: (transfer full): the recording, the log, the size of the journal and the project's text. */
static char *
trace_run (const char *name, gboolean looks)
{
  GString *trace = g_string_new (NULL);
  g_autoptr (FbEngine) maker = fb_engine_new (NULL);
  g_autoptr (FbEngine) engine =
      fb_engine_new (&(FbEngineHooks){ note_event, .recorded = note_line, .user_data = trace });
  g_autofree char *path = g_strdup (fb_scratch_path (name)), *text = NULL;
  const FbBranch *branch;

  execute (maker, PLANT);
  g_assert_true (fb_engine_save_copy (maker, path, NULL) && fb_engine_open (engine, path, NULL));
  execute (engine, ARMED "record L.out I.out COUNT.out");
  for (int i = 0; i < 12; i++)
    {
      execute (engine, "advance 3100ms\npress GO\nlift GO");
      if (looks)
        look_in_passing (engine, path);
    }
  branch = fb_engine_get_journal (engine)->current;
  g_string_append_printf (trace, "%u %u %u %u\n%s", branch->id, branch->deeds->len, branch->events->len,
                          branch->checkpoints->len, text = fb_engine_print (engine));
  return g_string_free (trace, FALSE);
}

static void
test_no_trace (void)
{
  g_autofree char *alone = trace_run ("a.flyball", FALSE), *watched = trace_run ("b.flyball", TRUE);

  g_assert_nonnull (strstr (alone, "HIGH came"));
  g_assert_cmpstr (watched, ==, alone);
}

static void
test_cancel (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (PLANT);
  g_autoptr (FbStudy) study =
      fb_engine_make_study (fb_rig_get_engine (rig), FB_STUDY_AHEAD,
                            fb_ahead_request_encode (&(FbAheadRequest){ SECOND, TAGS ("U") }));
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  g_cancellable_cancel (cancellable);
  g_assert_null (fb_study_run (study, cancellable, NULL, NULL, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/ahead/armed", test_armed);
  g_test_add_func ("/ahead/without-armed", test_without_armed);
  g_test_add_func ("/ahead/lesson", test_lesson);
  g_test_add_func ("/ahead/trials", test_trials);
  g_test_add_func ("/ahead/buttons", test_buttons);
  g_test_add_func ("/ahead/replay", test_replay);
  g_test_add_func ("/ahead/bounds", test_bounds);
  g_test_add_func ("/ahead/refusals", test_refusals);
  g_test_add_func ("/ahead/boiler", test_boiler);
  g_test_add_func ("/ahead/no-trace", test_no_trace);
  g_test_add_func ("/ahead/cancel", test_cancel);
  return g_test_run ();
}
