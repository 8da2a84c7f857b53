/* The catalogue, and lessons. Every expected time and score is worked out from the tank’s equation. */
#include "engine/commands/fb-print.h"
#include "engine/query/fb-advice.h"
#include "engine/session/fb-ask-lesson.h"
#include "engine/session/fb-ask-upsets.h"
#include "tests/engine/fb-rig.h"
#include "tests/training/fb-leaking-tank.h"

#define SECOND ((gint64) G_USEC_PER_SEC)

static FbScore *
ask (FbEngine *engine, const char *kind, GVariant *request)
{
  g_autoptr (GVariant) answer = fb_engine_ask (engine, kind, request, NULL);

  g_assert_nonnull (answer);
  return fb_score_from_variant (answer);
}

static FbScore *
get_score (FbRig *rig)
{
  return ask (fb_rig_get_engine (rig), FB_ASK_SCORE, NULL);
}

static gsize
count (FbRig *rig, const char *kind)
{
  g_autoptr (GVariant) answer = fb_engine_ask (fb_rig_get_engine (rig), kind, NULL, NULL);

  return g_variant_n_children (answer);
}

static const FbObjectiveScore *
get_objective (const FbScore *score, guint index)
{
  g_assert_cmpuint (index, <, score->objectives->len);
  return &g_array_index (score->objectives, FbObjectiveScore, index);
}

static void
assert_verdict (FbRig *rig, guint index, FbVerdict verdict, const char *reason)
{
  g_autoptr (FbScore) score = get_score (rig);

  g_assert_cmpstr (get_objective (score, index)->reason, ==, reason);
  g_assert_cmpint (get_objective (score, index)->verdict, ==, verdict);
}

static void
assert_ended (FbRig *rig, double percent, gboolean is_passed, gboolean is_rewound, gint64 seconds)
{
  g_autoptr (FbScore) score = get_score (rig);

  g_assert_true (score->is_over);
  g_assert_cmpfloat (score->percent, ==, percent);
  g_assert_cmpint (score->is_passed, ==, is_passed);
  g_assert_cmpint (score->is_rewound, ==, is_rewound);
  g_assert_cmpint (score->end_us - score->start_us, ==, seconds * SECOND);
  g_assert_cmpint (fb_engine_get_status (fb_rig_get_engine (rig)).time_us, ==, score->end_us);
  g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, 0);
}

static void
test_catalogue (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("option step=1s\nvar X value=10\nvar Y value=10\nvar Z value=10\nvar ON type=bool value=1\n"
                  "module S Sum in1=X in2=Y\nmalfunction M severity=50\n"
                  "effect M1 malfunction=M tag=X value=2\neffect M2 malfunction=M tag=Y kind=gain value=3\n"
                  "effect M3 malfunction=M tag=Z kind=bias value=4 delay=2s\n"
                  "effect M4 malfunction=M tag=ON value=0\nfail S.out bias value=1\ninject M\nadvance 2s");

  g_assert_cmpfloat (fb_rig_get (rig, "S.out"), ==, 6 + 20 + 1);
  g_assert_cmpfloat (fb_rig_get (rig, "Z"), ==, 10);
  g_assert_cmpfloat (fb_rig_get (rig, "ON"), ==, 0);
  fb_rig_do (rig, "advance 1s");
  g_assert_cmpfloat (fb_rig_get (rig, "Z"), ==, 12);
  fb_rig_do (rig, "inject M severity=25 ramp=4s\nadvance 3s");
  g_assert_cmpfloat (fb_rig_get (rig, "X"), ==, 9);
  fb_rig_do (rig, "rename M N\nclear N\nadvance 1s");
  g_assert_cmpfloat (fb_rig_get (rig, "S.out"), ==, 21);
  g_assert_cmpfloat (fb_rig_get (rig, "ON"), ==, 1);
  fb_rig_do (rig, "at 8s inject N severity=100\nat 10s clear N\nadvance 2s");
  g_assert_cmpfloat (fb_rig_get (rig, "X"), ==, 2);
  fb_rig_do (rig, "advance 2s");
  g_assert_cmpfloat (fb_rig_get (rig, "X"), ==, 10);

  fb_rig_assert_refused (rig, "inject N severity=101", "101");
  fb_rig_assert_refused (rig, "inject X", "not a malfunction");
  fb_rig_assert_refused (rig, "at 20s inject Q", "Q");
  fb_rig_do (rig, "edit M4 kind=bias");
  fb_rig_assert_refused (rig, "inject N", "bool");
  g_assert_cmpuint (count (rig, FB_ASK_UPSETS), ==, 1);
}

/* Below 0.75 from 15 s until it is 0.75 again at 22 s: just the 7 s of grace. */
static void
test_answer (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (LESSON "start L answer=true\nadvance 1h");

  assert_ended (rig, 100, TRUE, FALSE, 60);
  assert_verdict (rig, 0, FB_VERDICT_MET,
                  "LT-1 was outside its band, 0.75 or more, for 7 s of the 7 s allowed.");
  assert_verdict (rig, 1, FB_VERDICT_MET,
                  "LAL came at 0:15, and had a response after 3 s of the 3 s allowed.");
  assert_verdict (rig, 2, FB_VERDICT_MET, "It was reached at 0:26, and held for 4 s.");
  assert_verdict (rig, 3, FB_VERDICT_MET, "It did not happen up to 1:00.");
  g_assert_cmpuint (count (rig, FB_ASK_RESULTS), ==, 0);

  /* One frame less for each. */
  fb_rig_do (rig,
             "edit Keep grace=6s\nedit Ack within=2s\nedit Back by=29s\nstart L answer=true\nadvance 1h");
  assert_ended (rig, 10, FALSE, FALSE, 60);
  assert_verdict (
      rig, 0, FB_VERDICT_FAILED,
      "LT-1 had been outside its band, 0.75 or more, for more than 6 s at 0:21, when it was 0.6875 m.");
  assert_verdict (rig, 1, FB_VERDICT_FAILED, "LAL came at 0:15, and had no response within 2 s.");
  assert_verdict (rig, 2, FB_VERDICT_FAILED, "It was reached at 0:26, too late to be held for 4 s by 0:29.");
  fb_rig_do (rig, "edit Back by=30s\nstart L answer=true\nadvance 1h");
  assert_ended (rig, 50, FALSE, FALSE, 60);
}

/* The level is 0 at 26 s. Clearing all takes the event away, but not the watch. */
static void
test_idle (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (LESSON "start L");
  g_autoptr (FbScore) score = NULL;

  g_assert_cmpuint (count (rig, FB_ASK_UPSETS), ==, 1);
  fb_rig_do (rig, "advance 17s\ndisarm");
  score = get_score (rig);
  g_assert_cmpstr (get_objective (score, 1)->hint, ==, "Look");
  g_assert_cmpint (get_objective (score, 1)->deadline_us, ==, 18 * SECOND);
  assert_verdict (rig, 0, FB_VERDICT_PENDING, "Outside the band since 0:15.");
  assert_verdict (rig, 2, FB_VERDICT_PENDING, "It counts from 0:20.");
  fb_rig_do (rig, "advance 1h");
  assert_ended (rig, 0, FALSE, FALSE, 27);

  fb_rig_do (rig, "start L\nadvance 1s\nstop");
  assert_ended (rig, 0, FALSE, FALSE, 1);
  fb_rig_assert_refused (rig, "stop", "No lesson");
  fb_rig_assert_refused (rig, "judge 1 act 0", "only by a lesson");
}

/* From 18 s it gains 1/16 a second from 0.5, and is 1.5625 at 35 s. The ending falls on the same frame. */
static void
test_critical (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (LESSON "delete A3\nedit Dry when=\"'LT-1' > 1.5\" fails=false\n"
                                             "start L answer=true\nadvance 1h");

  assert_ended (rig, 90, FALSE, FALSE, 36);
  assert_verdict (rig, 3, FB_VERDICT_FAILED, "It happened at 0:35, when TANK.out = 1.5625 m.");
}

static void
test_steps (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (
      PLANT
      "lesson S limit=20s\nobjective O lesson=S kind=steps step1=A step2=B step3=not(A) label3=Shut by=15s\n"
      "start S\nadvance 2s\nwrite A 1\nadvance 2s\npress B\nlift B\nadvance 2s\nwrite A 0\nadvance 1h");

  assert_verdict (rig, 0, FB_VERDICT_MET, "The steps were done in order, the last at 0:06.");
  fb_rig_do (rig, "start S\nadvance 2s\nwrite A 1\nadvance 3s\nwrite A 0\nadvance 1h");
  assert_verdict (rig, 0, FB_VERDICT_FAILED, "Step 3, “Shut”, was done at 0:05, before step 2, “B”.");
  fb_rig_do (rig, "start S\nadvance 2s\nwrite A 1\nadvance 1h");
  assert_verdict (rig, 0, FB_VERDICT_FAILED, "Step 2, “B”, was not done by 0:15.");

  /* Right after the step before it, and at the very start. */
  fb_rig_do (rig, "start S\nadvance 2s\nwrite A 1\nadvance 1s\nwrite A 0\nadvance 1h");
  assert_verdict (rig, 0, FB_VERDICT_FAILED, "Step 3, “Shut”, was done at 0:03, before step 2, “B”.");
  fb_rig_do (rig, "reset\nstep\nsnapshot Warm\nedit S initial=Warm\nstart S\nwrite B 1\nadvance 1h");
  assert_verdict (rig, 0, FB_VERDICT_FAILED, "Step 2, “B”, was done at 0:00, before step 1, “A”.");
}

/* It starts at 100 s, and its times count from there. */
static void
test_rewind (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new (LESSON "advance 100s\nsnapshot Full\nedit L initial=Full\nadvance 5s\nstart L\nadvance 1h");

  assert_ended (rig, 0, FALSE, FALSE, 27);
  fb_rig_do (rig, "seek 117s");
  assert_verdict (rig, 1, FB_VERDICT_PENDING, "The alarm came at 0:15.");
  fb_rig_do (rig, "seek end");
  assert_ended (rig, 0, FALSE, FALSE, 27);
  for (int second = 17; second >= 0; second--)
    {
      fb_rig_do (rig,
                 "backtrack %ds\nadvance %ds\nack\nwrite IN 0.125\nadvance 8s\nwrite IN 0.0625\nadvance 1h",
                 100 + second, 18 - second);
      assert_ended (rig, 100, TRUE, TRUE, 60);
    }
  fb_rig_do (rig, "start L\nadvance 500ms\nadvance 15s\nadvance 2500ms\nack\nwrite IN 0.125\nadvance 8s\n"
                  "write IN 0.0625\nadvance 1h");
  assert_ended (rig, 100, TRUE, FALSE, 60);
  fb_rig_do (rig, "revise Full name=Brim\nstart L\nrestore Brim");
  g_assert_null (get_score (rig));
}

static void
assert_property (FbRig *rig, const char *name, const char *key, const char *text)
{
  g_assert_cmpstr (fb_item_get_property (fb_model_find (fb_rig_get_model (rig), name), key), ==, text);
}

static char *
dup_advice (FbRig *rig)
{
  g_autoptr (GArray) advice = fb_model_list_advice (fb_rig_get_model (rig));

  for (guint i = 0; i < advice->len; i++)
    if (g_array_index (advice, FbAdvice, i).kind == FB_ADVICE_TRAINING)
      return fb_advice_dup_text (&g_array_index (advice, FbAdvice, i), fb_rig_get_model (rig));
  return NULL;
}

static void
test_edits (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (LESSON);
  g_autofree char *before = fb_print_model (fb_rig_get_model (rig));
  g_autoptr (FbRig) twin = fb_rig_new (before);
  g_autofree char *printed = fb_print_model (fb_rig_get_model (twin));
  g_autofree char *after = NULL, *advice = NULL;

  g_assert_cmpstr (printed, ==, before);
  fb_rig_do (rig,
             "rename LT-1 水位\nrename TANK T-2\nrename LAL LAL-1\nrename Hole Gap\nrename IN F\nrename L K");
  assert_property (rig, "Back", "when", "'水位' >= 1 && '水位' < 2");
  assert_property (rig, "Safe", "when", "'T-2.out' > 1.5");
  assert_property (rig, "A1", "do", "ack LAL-1");
  assert_property (rig, "E", "do", "inject Gap severity=50");
  g_assert_null (dup_advice (rig));
  fb_rig_do (rig, "start K answer=true\nadvance 12s\nrename 水位 H\nrename F G\nadvance 1h");
  assert_ended (rig, 100, TRUE, FALSE, 60);

  fb_rig_do (rig, "delete Gap");
  g_assert_null (fb_model_find (fb_rig_get_model (rig), "Hole-1"));
  advice = dup_advice (rig);
  g_assert_true (g_str_has_prefix (advice, "E: ") && strstr (advice, "Gap") != NULL);
  fb_rig_assert_refused (rig, "start K", "Gap");
  fb_rig_do (rig, "undo\nundo\nundo");
  after = fb_print_model (fb_rig_get_model (rig));
  g_assert_cmpstr (after, ==, before);
}

static void
test_refusals (void)
{
  static const char *const cases[][2] = {
    { "objective X kind=keep", "lesson=" }, { "effect X malfunction=L", "no malfunction" },
    { "edit Keep kind=hold", "hold" },      { "edit Keep weight=-1", "-1" },
    { "edit Keep colour=red", "colour" },   { "edit Safe when=\"A +\"", "" },
    { "edit E do=\"delete A\"", "event" },  { "edit A1 do=\"inject Hole\"", "operator" },
    { "edit L limit=0", "limit" },          { "start Hole", "not a lesson" },
    { "start L pupil=A", "pupil" },         { "remark 1 Good", "no result" },
  };
  static const char *const spoilers[][2] = {
    { "edit L initial=Gone", "Gone" },  { "edit Keep low=", "band" },
    { "edit Back by=5s", "before" },    { "edit A2 do=\"write LEAK 1\"", "constant" },
    { "edit Ack alarm=A", "an alarm" }, { "edit E at=1min", "time limit" },
  };
  g_autoptr (FbRig) rig = fb_rig_new (LESSON "advance 3s");

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    fb_rig_assert_refused (rig, cases[i][0], cases[i][1]);
  for (guint i = 0; i < G_N_ELEMENTS (spoilers); i++)
    {
      fb_rig_do (rig, "%s", spoilers[i][0]);
      fb_rig_assert_refused (rig, "start L", spoilers[i][1]);
      fb_rig_do (rig, "undo");
    }
  g_assert_cmpint (fb_engine_get_status (fb_rig_get_engine (rig)).time_us, ==, 3 * SECOND);
}

/* The level loses 4 × 1/8, and then gains 1/4 a second for 6 s. */
static void
test_draft (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new (PLANT "advance 7s\nsnapshot S\nat 9s inject Hole\nadvance 6s\nclear Hole\n"
                        "write IN 0.25\npress A\nadvance 3s\nlift A\nadvance 4s\nrename IN F");
  g_autoptr (GVariant) answer =
      fb_engine_ask (fb_rig_get_engine (rig), FB_ASK_LESSON_DRAFT, g_variant_new ("(s)", "R"), NULL);
  const char *name, *text;

  g_variant_get (answer, "(&s&s)", &name, &text);
  g_assert_cmpstr (text, ==,
                   "lesson R initial=S limit=13s\n"
                   "event R-event-1 lesson=R at=2s do=\"inject Hole\"\n"
                   "event R-event-2 lesson=R at=6s do=\"clear Hole\"\n"
                   "answer R-answer-3 lesson=R at=6s do=\"write F 0.25\"\n"
                   "answer R-answer-4 lesson=R at=6s do=\"press A\" for=3s\n");
  fb_rig_do (rig, "%sobjective O lesson=R kind=steps step1=A step2=not(A)\nstart R answer=true\nadvance 1h",
             text);
  g_assert_cmpfloat (fb_rig_get (rig, "LT-1"), ==, 2);
  assert_verdict (rig, 0, FB_VERDICT_MET, "The steps were done in order, the last at 0:09.");
}

static void
test_draft_keeps_last_operation (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (PLANT "advance 3s\nwrite IN 0.25");
  g_autoptr (GVariant) answer =
      fb_engine_ask (fb_rig_get_engine (rig), FB_ASK_LESSON_DRAFT, g_variant_new ("(s)", "R"), NULL);
  const char *text;

  g_variant_get (answer, "(&s&s)", NULL, &text);
  g_assert_cmpstr (text, ==, "lesson R limit=4s\nanswer R-answer-1 lesson=R at=3s do=\"write IN 0.25\"\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/lessons/catalogue", test_catalogue);
  g_test_add_func ("/lessons/answer", test_answer);
  g_test_add_func ("/lessons/idle", test_idle);
  g_test_add_func ("/lessons/critical", test_critical);
  g_test_add_func ("/lessons/rewind", test_rewind);
  g_test_add_func ("/lessons/edits", test_edits);
  g_test_add_func ("/lessons/refusals", test_refusals);
  g_test_add_func ("/lessons/draft", test_draft);
  g_test_add_func ("/lessons/draft-keeps-last-operation", test_draft_keeps_last_operation);
  g_test_add_func ("/lessons/steps", test_steps);
  return g_test_run ();
}
