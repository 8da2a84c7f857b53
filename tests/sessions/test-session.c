/* The session interface, with its threads and its clock. Each case runs on both implementations. */
#include "engine/session/fb-ask-upsets.h"
#include "engine/session/fb-session-history.h"
#include "engine/session/fb-session-questions.h"
#include "engine/session/fb-session-study.h"
#include "tests/engine/fb-scratch.h"
#include "tests/sessions/fb-served.h"

#include <glib/gstdio.h>

static GPtrArray *servers; /* of FbServed, in a remote case */

static FbSession *
open_session (const char *name, const char *script, GError **error)
{
  FbSession *local = fb_open_local (name, script, error);

  if (local == NULL || !g_str_has_prefix (g_test_get_path (), "/remote/"))
    return local;
  g_ptr_array_add (servers, fb_served_new (local));
  return fb_served_join (servers->pdata[servers->len - 1], NULL, g_get_user_name (), FB_ENGINEER);
}

/* A server's plant would run on, so it is stopped too. */
static void
close_session (FbSession *session)
{
  if (servers->len > 0 && fb_session_get_status (session)->running)
    fb_submit (session, "freeze");
  fb_close (session);
  g_ptr_array_set_size (servers, 0);
}

/* The samples are of a clock that counts its own frames, each of 1 ms. */
static void
count_sample (FbRef variable, gint64 time_us, FbReading reading, gpointer n_samples)
{
  g_assert_cmpint (time_us, ==, *(gint64 *) n_samples * 1000);
  g_assert_cmpfloat (reading.value, ==, (double) (*(gint64 *) n_samples)++);
}

static void
test_edits_skip_no_frame (void)
{
  g_autoptr (FbSession) session = open_session (
      "a.flyball", "option step=1ms\nmodule N Sum in1=Z.out in2=1\nmodule Z UnitDelay in=N.out", NULL);
  FbRef counter = fb_resolve (session, "Z.out");
  gint64 n_samples = 0, began_us;
  FbWatch *watch = fb_session_watch (session, NULL, count_sample, &n_samples);

  fb_watch_set_variables (watch, &counter, 1);
  began_us = g_get_monotonic_time ();
  fb_submit (session, "run");
  for (int i = 0; i < 10; i++)
    {
      fb_submit (session, "module Y UnitDelay in=Z.out\nmodule G Gain in=N.out");
      fb_submit (session, "undo");
    }
  WAIT_UNTIL (n_samples > 300);
  fb_submit (session, "freeze");

  /* However slow the machine, the plant is never ahead of the wall clock. */
  g_assert_cmpint (fb_session_get_status (session)->time_us, <=, g_get_monotonic_time () - began_us + 1);
  g_assert_cmpint (n_samples, ==, (fb_session_get_status (session)->time_us + 999) / 1000);
  g_assert_cmpfloat (fb_session_read (session, counter).value, ==, (double) n_samples - 1);
  fb_watch_free (watch);
}

static char *
build_gain (const FbModel *model, gpointer user_data, GError **error)
{
  g_autofree char *name = fb_model_make_name (model, "G");

  return g_strdup_printf ("module %s Gain", name);
}

static void
test_built_text_sees_earlier_edits (void)
{
  g_autoptr (FbSession) session = open_session ("a.flyball", "module G Gain step=1us", NULL);

  fb_session_submit (session, "advance 1000h", FB_SUBMIT_NONE, NULL, NULL);
  for (int i = 0; i < 3; i++)
    fb_session_submit_built (session, build_gain, FB_SUBMIT_NONE, NULL, NULL);
  fb_session_submit (session, "rename G4 LAST", FB_SUBMIT_NONE, NULL, NULL);
  fb_submit (session, "freeze");
  g_assert_nonnull (fb_model_find (fb_session_get_model (session), "G3"));
  g_assert_nonnull (fb_model_find (fb_session_get_model (session), "LAST"));
}

static void
test_each_answer_is_logged (void)
{
  g_autoptr (FbSession) session = open_session ("a.flyball", "var X value=1\nalarm A X\nalarm B X", NULL);
  const GPtrArray *events = fb_session_get_events (session);

  fb_submit (session, "step");
  g_assert_cmpuint (fb_session_get_alarms (session)->len, ==, 2);
  fb_submit (session, "shelve a b 1min");
  g_assert_cmpstr (((FbEvent *) events->pdata[events->len - 2])->text, ==, "shelve A 1min");
  g_assert_cmpuint (((FbEvent *) events->pdata[events->len - 1])->item, ==, fb_resolve (session, "B").id);
}

/* No machine does a million times real time with a step of 10 us. */
static void
test_overruns (void)
{
  g_autoptr (FbSession) session = open_session ("a.flyball", "module I Integrator in=1 step=10us", NULL);
  const FbStatus *status = fb_session_get_status (session);
  FbRef clock = fb_resolve (session, "I.out");
  FbWatch *watch = fb_session_watch (session, NULL, NULL, NULL);

  fb_watch_set_variables (watch, &clock, 1);
  fb_submit (session, "speed 1e6\nrun");
  WAIT_UNTIL (status->overruns > 0);
  fb_submit (session, "step");
  g_assert_false (status->running);
  g_assert_cmpfloat_with_epsilon (fb_session_read (session, clock).value,
                                  (double) (status->time_us - 10) / 1e6, 5e-6);
  fb_submit (session, "reset");
  g_assert_true (status->overruns == 0 && status->time_us == 0);
  fb_watch_free (watch);
}

static void
test_freeze_cancels_advance (void)
{
  g_autoptr (FbSession) session = open_session ("a.flyball", "module I Integrator step=1us", NULL);
  const FbStatus *status = fb_session_get_status (session);

  fb_session_submit (session, "advance 100000h\nvar LATE", FB_SUBMIT_NONE, NULL, NULL);
  WAIT_UNTIL (status->target_us > 0);
  fb_submit (session, "freeze");
  g_assert_null (fb_model_find (fb_session_get_model (session), "LATE"));
  g_assert_cmpint (status->target_us, ==, -1);
  g_assert_cmpint (status->time_us, >, 0);
}

static void
test_resumes_frozen (void)
{
  g_autoptr (FbSession) session = open_session (
      "Plant.flyball", "var U flags=operator\nmodule I Integrator in=U step=1s\nrecord I.out", NULL);
  g_autofree char *output = NULL;
  const GPtrArray *events;
  const FbEvent *event;

  fb_submit (session, "advance 1s\nwrite U 2\nadvance 4s\nsnapshot Five\nset I.k 3\nadvance 1s");
  close_session (session);
  g_assert_false (fb_try_submit (session, "run", FB_SUBMIT_NONE, NULL, NULL));
  g_object_unref (session);

  session = open_session ("Plant.flyball", NULL, NULL);
  g_assert_cmpstr (fb_session_get_title (session), ==, "Plant");
  g_assert_false (fb_session_get_status (session)->running);
  g_assert_cmpint (fb_model_find (fb_session_get_model (session), "Trend")->n_bindings, ==, 1);
  events = fb_session_get_events (session);
  g_assert_cmpuint (events->len, ==, 6);
  event = g_ptr_array_index (events, 1);
  g_assert_true (event->kind == FB_EVENT_WRITE && event->time_us == 1000000 && event->wall_us > 0);
  g_assert_cmpstr (event->text, ==, "write U 2");
  g_assert_cmpstr (event->user, ==, g_get_user_name ());

  g_assert_true (
      fb_try_submit (session, "record I.out every=1s\nadvance 2s\nrestore five\nstep", 0, &output, NULL));
  g_assert_cmpstr (output, ==, "time,I.out\n6,14\n7,20\n5,8\n");
}

static void
test_amend_and_refusal (void)
{
  g_autoptr (FbSession) session = open_session ("a.flyball", "", NULL);
  const FbModel *model = fb_session_get_model (session);
  g_autoptr (GError) error = NULL;

  fb_submit (session, "module Q Divide");
  g_assert_true (fb_try_submit (session, "edit Q pos=10,20", FB_SUBMIT_AMEND, NULL, NULL));
  fb_submit (session, "undo");
  g_assert_null (fb_model_find (model, "Q"));
  g_assert_false (fb_session_get_status (session)->can_undo);
  fb_submit (session, "redo\nset Q.b 0\nstep");
  g_assert_cmpfloat (fb_model_find (model, "Q")->y, ==, 20);
  g_assert_cmpuint (fb_session_get_problems (session)->len, ==, 1);

  g_assert_false (fb_try_submit (session, "var A\nvar a", FB_SUBMIT_NONE, NULL, &error));
  g_assert_true (g_str_has_prefix (error->message, "Line 2: "));
  g_assert_null (fb_model_find (model, "A"));
}

static void
test_save_copy (void)
{
  g_autoptr (FbSession) session = open_session ("a.flyball", "module L Lag", NULL);
  g_autoptr (GFile) file = g_file_new_for_path (fb_scratch_path ("b.flyball"));
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (FbSession) copy = NULL;

  fb_submit (session, "advance 7s");
  fb_session_save_copy (session, file, fb_keep_result, &result);
  WAIT_UNTIL (result != NULL);
  g_assert_true (fb_session_save_copy_finish (session, result, NULL));
  copy = open_session ("b.flyball", NULL, NULL);
  g_assert_nonnull (fb_model_find (fb_session_get_model (copy), "L"));
  g_assert_cmpint (fb_session_get_status (copy)->time_us, ==, 7000000);
}

static void
test_refused_script_makes_no_project (void)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (FbSession) session = open_session ("a.flyball", "var A\nmodule B Lga", &error);

  g_assert_null (session);
  g_assert_nonnull (strstr (error->message, "script.fbs:2: "));
  g_assert_false (g_file_test (fb_scratch_path ("a.flyball"), G_FILE_TEST_EXISTS));
}

/* Of the counter Z.out, as for count_sample(). Returns how many samples there are. */
static gint64
count_past (FbSession *session)
{
  FbRef counter = fb_resolve (session, "Z.out");
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (FbPast) past = NULL;
  gint64 n_samples = 0;

  fb_session_read_past (session, &counter, 1, &(FbPastQuery){ FB_PAST_SAMPLES, 0, G_MAXINT64 }, NULL,
                        fb_keep_result, &result);
  WAIT_UNTIL (result != NULL);
  past = fb_session_read_past_finish (session, result, NULL);
  for (guint i = 0; i < past->traces->samples->len; i++)
    {
      const FbSample *sample = &g_array_index (past->traces->samples, FbSample, i);

      count_sample (counter, sample->time_us, sample->reading, &n_samples);
    }
  return n_samples;
}

static void
keep_first_time (FbRef variable, gint64 time_us, FbReading reading, gpointer first_us)
{
  *(gint64 *) first_us = MIN (*(gint64 *) first_us, time_us);
}

static void
test_past (void)
{
  static const char script[] = "option step=1ms\nmodule N Sum in1=Z.out in2=1\nmodule Z UnitDelay in=N.out";
  g_autoptr (FbSession) session = open_session ("a.flyball", script, NULL);
  FbRef counter = fb_resolve (session, "Z.out");
  gint64 first_us = G_MAXINT64, n_samples;
  FbWatch *watch = fb_session_watch (session, NULL, keep_first_time, &first_us);

  fb_submit (session, "advance 3s\nrun");
  fb_submit (session, "module G Gain in=N.out");
  fb_watch_set_variables (watch, &counter, 1);
  n_samples = count_past (session);
  WAIT_UNTIL (first_us != G_MAXINT64);
  g_assert_cmpint (first_us, <=, n_samples * 1000);
  fb_watch_free (watch);
  close_session (session);
  n_samples = (fb_session_get_status (session)->time_us + 999) / 1000;
  g_object_unref (session);

  session = open_session ("a.flyball", NULL, NULL);
  fb_submit (session, "advance 1s");
  g_assert_cmpint (count_past (session), ==, n_samples + 1000);
  close_session (session);
  g_object_unref (session);

  /* A new project of the same name has a past of its own. */
  g_assert_cmpint (g_unlink (fb_scratch_path ("a.flyball")), ==, 0);
  session = open_session ("a.flyball", script, NULL);
  g_assert_cmpint (count_past (session), ==, 0);
}

/* Each frame is either there or in a marked gap. Returns how many samples there are. */
static guint
check_frames (FbSession *session, gint64 from_us, gint64 to_us)
{
  FbRef counter = fb_resolve (session, "Z.out");
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (FbPast) past = NULL;
  g_autoptr (GError) error = NULL;
  const FbSample *samples;

  fb_session_read_past (session, &counter, 1, &(FbPastQuery){ FB_PAST_SAMPLES, from_us, to_us }, NULL,
                        fb_keep_result, &result);
  WAIT_UNTIL (result != NULL);
  past = fb_session_read_past_finish (session, result, &error);
  g_assert_no_error (error);
  samples = (const FbSample *) (gconstpointer) past->traces->samples->data;
  for (guint i = 1; i < past->traces->samples->len; i++)
    if (samples[i - 1].reading.quality != FB_QUALITY_UNKNOWN)
      {
        g_assert_cmpfloat (samples[i - 1].reading.value * 1000, ==, (double) samples[i - 1].time_us);
        g_assert_cmpint (samples[i].time_us, ==, samples[i - 1].time_us + 1000);
      }
  return past->traces->samples->len;
}

/* Whether or not the history keeps up. It is read in parts that overlap, since under a sanitizer one answer
 * takes so long to pack that a station gives the server up. */
static void
test_past_at_full_speed (void)
{
  g_autoptr (FbSession) session = open_session (
      "a.flyball", "option step=1ms\nmodule N Sum in1=Z.out in2=1\nmodule Z UnitDelay in=N.out", NULL);
  const gint64 part_us = 150 * (gint64) G_USEC_PER_SEC;
  guint n_samples = 0;

  fb_submit (session, "speed max\nrun");
  WAIT_UNTIL (fb_session_get_status (session)->time_us > 10 * part_us);
  for (gint64 from_us = 0; from_us < 10 * part_us; from_us += part_us)
    n_samples += check_frames (session, from_us, from_us + part_us + 2000);
  g_assert_cmpuint (n_samples, >, 100000);
}

static void
assert_found (FbSession *session, FbEventFilter filter, guint limit, const char *expected)
{
  g_autoptr (GString) texts = g_string_new (NULL);
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GPtrArray) events = NULL;

  fb_session_find_events (session, &filter, limit, NULL, fb_keep_result, &result);
  WAIT_UNTIL (result != NULL);
  events = fb_session_find_events_finish (session, result, NULL);
  for (guint i = 0; i < events->len; i++)
    g_string_append_printf (texts, "%s;", ((FbEvent *) g_ptr_array_index (events, i))->text);
  g_assert_cmpstr (texts->str, ==, expected);
}

static void
test_find_events (void)
{
  g_autoptr (FbSession) session =
      open_session ("a.flyball", "var Öl flags=operator\nvar B flags=operator", NULL);
  g_autoptr (GHashTable) items = g_hash_table_new (NULL, NULL);
  g_autofree char *user = g_utf8_strup (g_get_user_name (), -1);

  fb_submit (session, "write Öl 1\nadvance 1s\nwrite B 2\nadvance 2s\nwrite Öl 3");
  g_hash_table_add (items, GUINT_TO_POINTER (fb_resolve (session, "B").id));
  assert_found (session, (FbEventFilter){ .kinds = 1 << FB_EVENT_WRITE, .to_us = G_MAXINT64 }, 2,
                "write B 2;write Öl 3;");
  assert_found (session, (FbEventFilter){ .text = "öL", .to_us = G_MAXINT64 }, 9, "write Öl 1;write Öl 3;");
  assert_found (session, (FbEventFilter){ .text = "%", .to_us = G_MAXINT64 }, 9, "");
  assert_found (session, (FbEventFilter){ .items = items, .to_us = G_MAXINT64 }, 9, "write B 2;");
  assert_found (session, (FbEventFilter){ .user = user, .from_us = 1, .to_us = 1000000 }, 9,
                "write B 2;advance 2s;");
  assert_found (session, (FbEventFilter){ .user = "no one", .to_us = G_MAXINT64 }, 9, "");
}

static void
test_questions_and_studies (void)
{
  g_autoptr (FbSession) session = open_session ("a.flyball", "module G Gain", NULL);
  g_autoptr (GAsyncResult) asked = NULL, studied = NULL;
  g_autoptr (GVariant) answer = NULL;
  g_autoptr (GError) error = NULL;

  fb_submit (session, "override G.out 12345");
  fb_session_ask (session, FB_ASK_UPSETS, NULL, NULL, fb_keep_result, &asked);
  fb_session_study (session, "no such", g_variant_new ("()"), NULL, NULL, fb_keep_result, &studied);
  WAIT_UNTIL (asked != NULL && studied != NULL);
  answer = fb_session_ask_finish (session, asked, NULL);
  g_assert_nonnull (memmem (g_variant_get_data (answer), g_variant_get_size (answer), "12345", 5));
  g_assert_null (fb_session_study_finish (session, studied, &error));
  g_assert_error (error, FB_ERROR, FB_ERROR_REFUSED);
}

static void
run_case (gconstpointer func)
{
  servers = g_ptr_array_new_with_free_func ((GDestroyNotify) fb_served_free);
  ((GTestFunc) func) ();
  g_ptr_array_unref (servers);
}

static void
add_case (const char *name, GTestFunc func)
{
  g_autofree char *local = g_strconcat ("/local/", name, NULL),
                  *remote = g_strconcat ("/remote/", name, NULL);

  g_test_add_data_func (local, func, run_case);
  g_test_add_data_func (remote, func, run_case);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_case ("edits-skip-no-frame", test_edits_skip_no_frame);
  add_case ("overruns", test_overruns);
  add_case ("freeze-cancels-advance", test_freeze_cancels_advance);
  add_case ("resumes-frozen", test_resumes_frozen);
  add_case ("amend-and-refusal", test_amend_and_refusal);
  add_case ("save-copy", test_save_copy);
  add_case ("refused-script-makes-no-project", test_refused_script_makes_no_project);
  add_case ("built-text-sees-earlier-edits", test_built_text_sees_earlier_edits);
  add_case ("past", test_past);
  add_case ("past-at-full-speed", test_past_at_full_speed);
  add_case ("find-events", test_find_events);
  add_case ("each-answer-is-logged", test_each_answer_is_logged);
  add_case ("questions-and-studies", test_questions_and_studies);
  return g_test_run ();
}
