/* Lessons in a project, on the command line, and in a session with its clock. */
#include "engine/commands/fb-print.h"
#include "engine/session/fb-ask-lesson.h"
#include "engine/session/fb-session-questions.h"
#include "engine/session/fb-session-study.h"
#include "tests/engine/fb-calls.h"
#include "tests/engine/fb-rig.h"
#include "tests/engine/fb-scratch.h"
#include "tests/training/fb-leaking-tank.h"

static FbScore *
ask (FbEngine *engine, const char *kind, GVariant *request)
{
  g_autoptr (GVariant) answer = fb_engine_ask (engine, kind, request, NULL);

  g_assert_nonnull (answer);
  return fb_score_from_variant (answer);
}

static void
execute (FbEngine *engine, const char *text)
{
  int line;
  g_autoptr (FbScript) script = fb_script_parse (text, -1, &line, NULL);

  g_assert_true (fb_engine_execute (engine, script, FB_SUBMIT_NONE, &line, NULL));
}

static FbEngine *
open_project (const char *path)
{
  FbEngine *engine = fb_engine_new (NULL);
  g_autoptr (GPtrArray) events = NULL;

  g_assert_true (fb_engine_open (engine, path, NULL));
  events = fb_engine_find_events (engine, NULL, FB_SESSION_EVENTS, NULL);
  for (guint i = 0; i < events->len; i++)
    g_assert_null (strstr (((const FbEvent *) g_ptr_array_index (events, i))->text, "judge"));
  return engine;
}

static int
run_cli (const char *action, const char *path, const char *printed)
{
  g_autofree char *cli = g_test_build_filename (G_TEST_BUILT, "..", "..", "app", "flyball-cli", NULL);
  g_autofree char *out = NULL, *err = NULL;
  int status;

  g_assert_true (g_spawn_sync (NULL, (char *[]){ cli, "lesson", (char *) action, (char *) path, NULL }, NULL,
                               0, NULL, NULL, &out, &err, &status, NULL));
  g_assert_true (strstr (out, printed) != NULL || strstr (err, printed) != NULL);
  return WEXITSTATUS (status);
}

static void
test_project (void)
{
  const char *path = fb_scratch_path ("p.flyball");
  g_autoptr (FbRig) rig = fb_rig_new (LESSON);
  g_autofree char *before = fb_print_model (fb_rig_get_model (rig));
  g_autofree char *after = NULL;
  g_autoptr (GVariant) results = NULL, first = NULL;
  g_autoptr (FbScore) brief = NULL, report = NULL;
  FbEngine *engine;

  g_assert_true (fb_engine_save_copy (fb_rig_get_engine (rig), path, NULL));
  g_assert_cmpint (run_cli ("list", path, "L\t1min\tA <leak>\n"), ==, 0);
  g_assert_cmpint (run_cli ("check", path, "Doing nothing fails with 0 %. It ended at 0:27"), ==, 0);
  engine = open_project (path);
  execute (engine, "start L trainee=\"z'); -- <b>\"\n" BY_HAND
                   "\nstart L trainee=b\nadvance 1h\nremark 1 \"=1\\n好\"");
  fb_engine_free (engine);

  engine = open_project (path);
  after = fb_print_model (fb_engine_get_model (engine));
  g_assert_cmpstr (after, ==, before);
  results = fb_engine_ask (engine, FB_ASK_RESULTS, NULL, NULL);
  g_assert_cmpuint (g_variant_n_children (results), ==, 2);
  g_variant_get_child (results, 0, "v", &first);
  brief = fb_score_from_variant (first);
  g_assert_cmpuint (brief->number, ==, 2);
  report = ask (engine, FB_ASK_REPORT, g_variant_new ("(u)", 1));
  g_assert_cmpstr (report->trainee, ==, "z'); -- <b>");
  g_assert_cmpstr (report->note, ==, "=1\n好");
  g_assert_true (report->is_passed);

  /* The malfunction, the alarm's coming and going, and three operations. */
  g_assert_cmpuint (report->events->len, ==, 6);
  g_assert_true (((const FbEvent *) g_ptr_array_index (report->events, 1))->is_onset);

  execute (engine, "delete A2");
  g_assert_cmpint (run_cli ("check", path, "its model answer fails"), ==, 1);
  execute (engine, "delete E");
  g_assert_cmpint (run_cli ("check", path, "doing nothing passes"), ==, 1);
  fb_engine_free (engine);
}

static FbScore *
submit_and_score (FbSession *session, const char *text)
{
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GVariant) answer = NULL;

  fb_submit (session, text);
  fb_session_ask (session, FB_ASK_SCORE, NULL, NULL, fb_keep_result, &result);
  WAIT_UNTIL (result != NULL);
  answer = fb_session_ask_finish (session, result, NULL);
  return fb_score_from_variant (answer);
}

static void
assert_full_marks (const FbScore *score, gboolean is_rewound)
{
  g_assert_true (score->is_passed);
  g_assert_cmpfloat (score->percent, ==, 100);
  g_assert_cmpint (score->is_rewound, ==, is_rewound);
  g_assert_cmpint (g_array_index (score->objectives, FbObjectiveScore, 1).time_us, ==, 18 * G_USEC_PER_SEC);
  g_assert_cmpint (g_array_index (score->objectives, FbObjectiveScore, 2).time_us, ==, 30 * G_USEC_PER_SEC);
}

static FbScore *
run_to_end (FbSession *session, const char *text)
{
  FbScore *score = submit_and_score (session, text);

  while (!score->is_over)
    {
      fb_score_free (score);
      score = submit_and_score (session, "");
    }
  return score;
}

/* The answer has not a frame to spare, at any speed. */
static void
test_session (void)
{
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (FbSession) session = NULL;
  g_autoptr (FbScore) paced = NULL, fastest = NULL, reopened = NULL, rewound = NULL, answered = NULL,
                      idle = NULL;
  g_autoptr (GVariant) checked = NULL, first = NULL, second = NULL;

  session = fb_open_local ("s.flyball", LESSON, NULL);
  assert_full_marks (paced = run_to_end (session, "start L answer=true\nspeed 300\nrun"), FALSE);
  assert_full_marks (fastest = run_to_end (session, "start L answer=true\nspeed max\nrun"), FALSE);
  fb_close (session);
  g_clear_object (&session);

  session = fb_open_local ("s.flyball", NULL, NULL);
  assert_full_marks (reopened = submit_and_score (session, ""), FALSE);
  g_assert_cmpint (fb_session_get_status (session)->time_us, ==, 60 * G_USEC_PER_SEC);
  assert_full_marks (rewound = run_to_end (session, "backtrack 16s\nspeed max\nrun"), TRUE);

  /* From a level of 0.75, at 14 s of the first run, the tank is dry 12 s after the lesson's start. */
  fb_score_free (submit_and_score (session, "backtrack 14s\nsnapshot Low\nedit L initial=Low"));
  fb_session_study (session, FB_STUDY_LESSON_CHECK, g_variant_new ("(s)", "L"), NULL, NULL, fb_keep_result,
                    &result);
  WAIT_UNTIL (result != NULL);
  checked = fb_session_study_finish (session, result, NULL);
  g_variant_get (checked, "(vv)", &first, &second);
  answered = fb_score_from_variant (first);
  idle = fb_score_from_variant (second);
  g_assert_true (answered->is_answer && !idle->is_answer);
  g_assert_cmpint (idle->end_us, ==, 27 * G_USEC_PER_SEC);
  g_assert_cmpint (idle->start_us, ==, 14 * G_USEC_PER_SEC);
  fb_close (session);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/lesson-files/project", test_project);
  g_test_add_func ("/lesson-files/session", test_session);
  return g_test_run ();
}
