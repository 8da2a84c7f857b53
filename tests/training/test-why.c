/* Why?, on models whose chains are known by construction, and on the boiler unit. */
#include "engine/study/fb-why-study.h"
#include "tests/engine/fb-random-edit.h"
#include "tests/engine/fb-rig.h"
#include "tests/engine/fb-scratch.h"

#define SWITCHES "var A type=bool flags=panel\nvar B type=bool flags=panel\nvar C type=bool flags=panel\n"

static FbWhy *
ask (FbRig *rig, const char *tag)
{
  g_autoptr (FbStudy) study =
      fb_engine_make_study (fb_rig_get_engine (rig), FB_STUDY_WHY, g_variant_new_string (tag));
  g_autoptr (GError) error = NULL;
  g_autoptr (GVariant) answer = fb_study_run (study, NULL, NULL, NULL, &error);

  g_assert_no_error (error);
  return fb_why_decode (answer);
}

static const FbWhyLink *
get_link (const GArray *links, guint index)
{
  g_assert_cmpuint (index, <, links->len);
  return &g_array_index (links, FbWhyLink, index);
}

/* A change is TAG@TIME, with its causes in brackets. ~ marks the process, = a steady value, ^ a repeat and &
 * a condition. The candidates follow a bar. */
static char *
spell (const FbWhy *why)
{
  static const char *const marks[] = { "",        "",      "~",      "=",       "^",     "",     "",
                                       "end of ", "edit ", "itself", "unknown", "start", "more", "cut" };
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < why->links->len; i++)
    {
      const FbWhyLink *link = get_link (why->links, i);
      guint next_depth = i + 1 < why->links->len ? link[1].depth : 0;

      g_string_append_printf (text, "%s%s%s@%g", link->is_condition ? "&" : "", marks[link->kind],
                              fb_why_link_is_signal (link) || link->kind == FB_WHY_EDIT ? link->tag
                                                                                        : link->text,
                              (double) link->time_us / 1e6);
      for (guint depth = link->depth; depth > next_depth; depth--)
        g_string_append_c (text, ')');
      g_string_append (text, next_depth > link->depth ? " (" : next_depth > 0 ? ", " : "");
    }
  for (guint i = 0; i < why->candidates->len; i++)
    g_string_append_printf (text, " | %s", get_link (why->candidates, i)->text);
  return g_string_free (text, FALSE);
}

static char *
tell (FbRig *rig, const char *tag)
{
  g_autoptr (FbWhy) why = ask (rig, tag);

  return spell (why);
}

#define assert_why(rig, tag, expected)                                                                       \
  G_STMT_START                                                                                               \
  {                                                                                                          \
    g_autofree char *told = tell (rig, tag);                                                                 \
    g_assert_cmpstr (told, ==, expected);                                                                    \
  }                                                                                                          \
  G_STMT_END

static const struct
{
  const char *name, *script, *tag, *chain;
} cases[] = {
  { "latch-outlives-its-cause",
    SWITCHES "module L Latch set=A reset=B\nadvance 1s\npress A\nlift A\nadvance 5s\nwrite A 1\nadvance 1h",
    "L.out", "L.out@1 (A@1 (press A@1))" },
  { "or-ignores-the-late",
    SWITCHES "module G Or in1=A in2=B\nadvance 1s\nwrite B 1\nadvance 1s\nwrite A 1\nadvance 1s", "G.out",
    "G.out@1 (B@1 (write B 1@1))" },
  { "vote-in-turn",
    SWITCHES "module V Vote in1=A in2=B in3=C\nadvance 1s\nwrite C 1\nadvance 1min\nwrite A 1\nadvance 1s\n"
             "write B 1\nadvance 1s",
    "V.out", "V.out@61 (A@61 (write A 1@61), &C@1 (write C 1@1))" },
  { "vote-at-once",
    SWITCHES "module V Vote in1=A in2=B in3=C\nadvance 1s\nwrite A 1\nwrite B 1\nwrite C 1\nadvance 1s",
    "V.out", "V.out@1 (A@1 (write A 1@1), B@1 (write B 1@1), C@1 (write C 1@1))" },
  { "vote-after-a-failed-channel",
    SWITCHES "module V Vote in1=A in2=B in3=C\nadvance 1s\nfail B to value=1\nadvance 1s\nwrite A 1\nwrite C "
             "1\nadvance 1s",
    "V.out", "V.out@2 (A@2 (write A 1@2), C@2 (write C 1@2), &B@1 (fail B to value=1@1))" },
  { "upset-from-a-snapshot",
    SWITCHES "module G Or in1=A\nfail A to value=1 delay=5s\nadvance 1s\nsnapshot S\nadvance 9s\nreset "
             "cold\nrestore S\nadvance 9s",
    "G.out", "G.out@5 (A@5 (fail A to value=1 delay=5s@5))" },
  { "timer-across-an-edit",
    SWITCHES
    "module T OnDelay in=A time=9\nadvance 1s\nwrite A 1\nadvance 2s\nmodule X Lag\nadvance 20s\nrename A GO",
    "T.out", "T.out@10 (GO@1 (write GO 1@1))" },
  { "enabled",
    SWITCHES "module G Or in1=A disabled=true\nadvance 1s\nwrite A 1\nadvance 9s\nenable G\nadvance 1s",
    "G.out", "G.out@10 (edit G@10)" },
  { "old-condition",
    SWITCHES "module G And in1=A in2=B\nadvance 1s\nwrite A 1\nadvance 999s\nwrite B 1\nadvance 1s", "G.out",
    "G.out@1000 (B@1000 (write B 1@1000), &=A@400) | write A 1" },
  { "on-delay-restarts",
    SWITCHES "module T OnDelay in=A time=30s\nadvance 1s\nwrite A 1\nadvance 9s\nwrite A 0\nadvance 1s\n"
             "write A 1\nadvance 1min",
    "T.out", "T.out@41 (A@11 (write A 1@11))" },
  { "one-shot-ends",
    SWITCHES "module T OneShot in=A time=5s\nadvance 1s\nwrite A 1\nadvance 2s\nwrite A 0\nadvance 1min",
    "T.out", "T.out@6 (A@1 (write A 1@1))" },
  { "dead-time-skips-later-changes",
    "var U flags=operator\nmodule D Delay in=U time=10\nmodule H Above in=D.out level=4\nadvance 1s\n"
    "write U 5\nadvance 2s\nwrite U 6\nadvance 2s\nwrite U 7\nadvance 1min",
    "H.out", "H.out@11 (D.out@11 (U@1 (write U 5@1)))" },
  { "first-out",
    SWITCHES "module F FirstOut in1=A in2=B in3=C\nadvance 1s\nwrite B 1\nwrite C 1\nadvance 1s\nwrite A 1\n"
             "advance 1s",
    "F.first2", "F.first2@1 (B@1 (write B 1@1))" },
  { "motor-times-out",
    SWITCHES "module M Motor start=A feedback=B timeout=3\nadvance 1s\npress A\nlift A\nadvance 10s",
    "M.tripped", "M.tripped@4.1 (A@1 (press A@1), &=B@0)" },
  { "expression-ignores-the-unused",
    SWITCHES "module E Expression text=\"a ? b : 2*c\" a=A b=B c=C\nadvance 1s\nwrite A 1\nadvance 1s\n"
             "write B 1\nwrite C 1\nadvance 1s",
    "E.out", "E.out@2 (B@2 (write B 1@2), &A@1 (write A 1@1))" },
  { "equations-integrate",
    "var U flags=operator\nvar W flags=operator\nmodule E Equations inputs=\"u w\" states=\"x=0\" "
    "outputs=\"y z\" text=\"der(x) = u; y = x > 4.95; z = w\" u=U w=W\nadvance 1s\nwrite U 1\nadvance 2s\n"
    "write W 3\nadvance 10s",
    "E.y", "E.y@6 (U@1 (write U 1@1))" },
  { "composite",
    SWITCHES
    "composite Slow\nvar Slow/u type=bool port=input\nvar Slow/y type=bool port=output\n"
    "module Slow/T OnDelay in=u time=2\nmodule Slow/L Latch set=T.out out=y\nmodule S Slow u=A y=TRIP\n"
    "advance 1s\nwrite A 1\nadvance 5s",
    "TRIP", "TRIP@3 (S/T.out@3 (A@1 (write A 1@1)))" },
  { "slow-module",
    SWITCHES "module G Or in1=A step=1s\nmodule H Not in=B\nadvance 1300ms\nwrite A 1\nadvance 2s", "G.out",
    "G.out@2 (A@1.3 (write A 1@1.3))" },
  { "listed-order",
    SWITCHES
    "option order=listed\nmodule G Or in1=H.out\nmodule H Or in1=A\nadvance 1s\nwrite A 1\nadvance 1s",
    "G.out", "G.out@1.1 (H.out@1 (A@1 (write A 1@1)))" },
  { "seal-in",
    SWITCHES "module G Or in1=A in2=H.out\nmodule N Not in=B\nmodule H And in1=G.out in2=N.out\nadvance 1s\n"
             "write A 1\nadvance 1s\nwrite A 0\nadvance 1s",
    "G.out", "G.out@1 (A@1 (write A 1@1))" },
  { "oscillator", "module N Not in=T.out\nmodule D UnitDelay in=N.out\nmodule T ToBool in=D.out\nadvance 10s",
    "N.out", "N.out@9.9 (T.out@9.9 (D.out@9.9 (N.out@9.8 (T.out@9.8 (D.out@9.8 (^N.out@9.7))))))" },
  { "shared-cause",
    SWITCHES "module X Or in1=A\nmodule G And in1=A in2=X.out\nadvance 1s\nwrite A 1\nadvance 1s", "G.out",
    "G.out@1 (A@1 (write A 1@1), X.out@1 (^A@1))" },
  { "source", "module S Step time=3\nmodule H Above in=S.out level=0.5\nadvance 5s", "H.out",
    "H.out@3 (S.out@3 (itself@3))" },
  { "first-value", SWITCHES "module N Not in=A\nadvance 5s", "N.out", "N.out@0 (start@0)" },
  { "never-changed", SWITCHES "module G Or in1=A\nadvance 1h", "G.out", "=G.out@0" },
  { "written-between-frames", SWITCHES "module G Or in1=A\nadvance 1020ms\nwrite A 1\nadvance 6430ms", "A",
    "A@1.1 (write A 1@1.02)" },
  { "never-run", SWITCHES "module G Or in1=A", "G.out", "=G.out@0" },
  { "just-written", SWITCHES "module G Or in1=A\nadvance 1s\nwrite A 1", "A", "A@1 (write A 1@1)" },
  { "stuck", SWITCHES "module G Or in1=A\nadvance 1s\nfail G.out stuck\nadvance 1s\nwrite A 1\nadvance 1s",
    "G.out", "=G.out@0 (fail G.out stuck@1)" },
  { "override",
    SWITCHES "module G Or in1=A\nmodule L Latch set=G.out\nadvance 1s\noverride G.out 1\nadvance 1s\n"
             "release\nadvance 1s",
    "L.out", "L.out@1 (G.out@1 (override G.out 1@1))" },
  { "release",
    SWITCHES "module G Or in1=A\nadvance 1s\noverride G.out 0\nwrite A 1\nadvance 1s\nrelease\nadvance 1s",
    "G.out", "G.out@2 (end of override G.out 0@2)" },
  { "delayed-malfunction", SWITCHES "module G Or in1=A\nadvance 1s\nfail A to value=1 delay=2s\nadvance 5s",
    "G.out", "G.out@3 (A@3 (fail A to value=1 delay=2s@3))" },
  { "limit-is-set",
    "module H Above in=3 level=5\nadvance 2s\nset H.level 1\nadvance 1s\nset H.level 2\nadvance 1s", "H.out",
    "H.out@2 (H.level@2 (edit H@2))" },
  { "rewired", SWITCHES "module G Or in1=A\nwrite B 1\nadvance 2s\nconnect B G.in1\nadvance 1s", "G.out",
    "G.out@2 (edit G@2)" },
  { "alarm-with-delay",
    "var U flags=operator\nvar K value=1 flags=operator\nvar X flags=operator\nmodule I Integrator in=U k=K\n"
    "module Y Gain in=I.out\nalarm HI Y.out kind=high limit=4.95 delay=2s\nadvance 1s\nwrite U 3\nwrite U 1\n"
    "write X 1\nadvance 1s\nfail I.out bias value=0\nadvance 10s\nwrite K 2\nack\nadvance 1s",
    "HI", "HI@8 (~Y.out@6) | fail I.out bias value=0 | write U 1" },
  { "alarm-has-cleared", SWITCHES "alarm AL A\nadvance 1s\nwrite A 1\nadvance 1s\nwrite A 0\nadvance 1s",
    "AL", "AL@1 (A@1 (write A 1@1))" },
  { "drifting-transmitter",
    "module T Gain in=0\nmodule H Above in=T.out level=1.95\nadvance 1s\nfail T.out drift value=1\nadvance "
    "5s",
    "H.out", "H.out@3 (~T.out@3 (fail T.out drift value=1@1))" },
};

static void
test_case (gconstpointer index)
{
  g_autoptr (FbRig) rig = fb_rig_new (cases[GPOINTER_TO_UINT (index)].script);

  assert_why (rig, cases[GPOINTER_TO_UINT (index)].tag, cases[GPOINTER_TO_UINT (index)].chain);
}

static void
test_replay_and_branch (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new (SWITCHES "module G Or in1=A in2=B\nmodule T OnDelay in=G.out time=10min");

  fb_engine_keep_checkpoints (fb_rig_get_engine (rig), FB_JOURNAL_BYTES);
  fb_rig_do (rig, "advance 1s\nwrite A 1\nadvance 1h\nwrite A 0\nadvance 1h\nseek 1h");
  assert_why (rig, "T.out", "T.out@601 (G.out@1 (A@1 (write A 1@1)))");
  fb_rig_do (rig, "seek 1s");
  assert_why (rig, "A", "=A@0");
  fb_rig_do (rig, "seek 5min\nwrite B 1\nadvance 1s\nwrite A 0\nadvance 20min");
  assert_why (rig, "T.out", "T.out@601 (G.out@1 (A@1 (write A 1@1)))");
  assert_why (rig, "A", "A@301 (write A 0@301)");
}

static void
test_bounds (void)
{
  g_autoptr (GString) script = g_string_new (SWITCHES "module N0 Or in1=A\nmodule WIDE Or");
  g_autoptr (FbRig) rig = NULL;
  g_autoptr (FbWhy) wide = NULL, deep = NULL;

  for (int i = 1; i <= 100; i++)
    g_string_append_printf (script, " in%d=A", i);
  for (int i = 1; i <= 100; i++)
    g_string_append_printf (script, "\nmodule N%d Or in1=N%d.out", i, i - 1);
  rig = fb_rig_new (g_string_append (script, "\nadvance 1s\nwrite A 1\nadvance 1s")->str);
  wide = ask (rig, "WIDE.out");
  g_assert_cmpuint (wide->links->len, ==, 9);
  g_assert_cmpint (get_link (wide->links, 8)->kind, ==, FB_WHY_MORE);
  g_assert_cmpfloat (get_link (wide->links, 8)->after, ==, 94);
  deep = ask (rig, "N100.out");
  g_assert_cmpuint (deep->links->len, ==, FB_WHY_MAX_DEPTH + 2);
  g_assert_cmpint (get_link (deep->links, FB_WHY_MAX_DEPTH + 1)->kind, ==, FB_WHY_CUT);
}

static void
test_refusals (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (SWITCHES "composite K\nmodule K/N Not\nadvance 1s");
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  const char *const tags[] = { "NOPE", "K/N.out", "A" }, *const words[] = { "NOPE", "instances",
                                                                            "cancelled" };

  for (guint i = 0; i < G_N_ELEMENTS (tags); i++)
    {
      g_autoptr (FbStudy) study =
          fb_engine_make_study (fb_rig_get_engine (rig), FB_STUDY_WHY, g_variant_new_string (tags[i]));
      g_autoptr (GError) error = NULL;

      g_cancellable_cancel (cancellable);
      g_assert_null (fb_study_run (study, cancellable, NULL, NULL, &error));
      g_assert_nonnull (strstr (error->message, words[i]));
    }
}

/* The chain starts from the live value, and no cause comes after its effect. */
static void
assert_is_sound (FbRig *rig, const char *tag)
{
  g_autoptr (FbWhy) why = ask (rig, tag);
  gint64 times_us[FB_WHY_MAX_DEPTH + 3] = { why->now_us };
  const FbItem *item = fb_model_find (fb_rig_get_model (rig), tag);
  double live = fb_rig_get (rig, tag);

  if (fb_rig_get_quality (rig, tag) & FB_QUALITY_UNKNOWN)
    g_assert_true (isnan (get_link (why->links, 0)->after));
  else
    g_assert_cmpfloat (get_link (why->links, 0)->after, ==,
                       item != NULL && item->kind == FB_ITEM_ALARM ? fmod (live, 2) : live);
  for (guint i = 0; i < why->links->len; i++)
    {
      const FbWhyLink *link = get_link (why->links, i);

      g_assert_cmpint (link->time_us, <=, times_us[link->depth]);
      times_us[link->depth + 1] = link->kind == FB_WHY_STEADY ? times_us[link->depth] : link->time_us;
    }
}

static void
test_random (void)
{
  static const char *const actions[] = { "write A 1",
                                         "write A 0",
                                         "write B 1",
                                         "write B 0",
                                         "press C\nlift C",
                                         "override T.out 1",
                                         "release",
                                         "fail P.out drift value=1 for=2s",
                                         "fail A to value=1 delay=1s",
                                         "clear" };

  for (guint32 seed = 1; seed <= (g_test_thorough () ? 300 : 10); seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (FbRig) rig =
          fb_rig_new (SWITCHES "module T OnDelay in=A time=1\nmodule P Lag in=B step=50ms\n"
                               "module H Above in=P.out level=0.5\nmodule V Vote in1=T.out in2=H.out "
                               "in3=B\nmodule L Latch set=V.out reset=C");
      g_autofree char *record = NULL;
      g_auto (GStrv) words = NULL;

      g_test_message ("seed %u", seed);
      for (int i = 0; i < 40; i++)
        {
          int kind = g_rand_int_range (rand, 0, 12);
          g_autofree char *text =
              kind < 4    ? fb_random_edit (rand, fb_rig_get_model (rig))
              : kind == 4 ? g_strdup_printf ("backtrack %dms", g_rand_int_range (rand, 0, 1 + 500 * i))
                          : g_strdup (actions[g_rand_int_range (rand, 0, G_N_ELEMENTS (actions))]);

          fb_rig_try (rig, text, NULL);
          fb_rig_do (rig, "advance %dms", g_rand_int_range (rand, 1, 1500));
        }
      record = fb_record_all (fb_rig_get_model (rig));
      words = g_strsplit (g_strstrip (record), " ", -1);
      for (guint i = 1; words[i] != NULL; i++)
        if (strchr (words[i], '=') == NULL)
          assert_is_sound (rig, words[i]);
    }
}

static void
test_boiler (void)
{
  static const char *const tags[] = { "BOILER-TRIP", "MFT", "TRIP-LEVEL-LOW", "LSLL-101A.out", "LI-101A" };
  g_autofree char *script = fb_read_example ("boiler.fbs"), *told = NULL;
  g_autoptr (FbRig) rig = NULL;
  g_autoptr (FbWhy) why = NULL;
  const FbWhyLink *level;

  rig = fb_rig_new (script);
  fb_engine_keep_checkpoints (fb_rig_get_engine (rig), FB_JOURNAL_BYTES);
  fb_rig_do (rig, "reset\nadvance 10s\nwrite FP-A-FAULT 1\nadvance 20s\nfail FP-B-FAULT to value=1\n"
                  "advance 10min\nwrite VACUUM 1\nadvance 1s");
  why = ask (rig, "BOILER-TRIP");
  told = spell (why);
  g_test_message ("%s", told);
  for (guint i = 0; i < G_N_ELEMENTS (tags); i++)
    {
      g_assert_cmpstr (get_link (why->links, i)->tag, ==, tags[i]);
      g_assert_cmpuint (get_link (why->links, i)->depth, ==, i);
    }
  g_assert_cmpuint (why->links->len, ==, 3 + 3 * 2);
  g_assert_cmpuint (get_link (why->links, 1)->block, ==,
                    fb_model_find (fb_rig_get_model (rig), "BOILER-TRIPS")->id);
  level = get_link (why->links, 4);
  g_assert_cmpint (level->kind, ==, FB_WHY_PROCESS);
  g_assert_cmpstr (level->unit, ==, "mm");
  g_assert_true (level->before >= -250 && level->after < -250);
  g_assert_cmpuint (why->candidates->len, ==, 2);
  g_assert_nonnull (strstr (told, "| write FP-A-FAULT 1"));
  g_assert_nonnull (strstr (told, "| fail FP-B-FAULT to value=1"));

  /* Each block of the unit must do alone what it did in the plant. */
  fb_rig_do (rig, "seek %" G_GINT64_FORMAT "us", level->time_us + 3 * G_USEC_PER_SEC);
  for (const FbItem *item = NULL; (item = fb_model_next (fb_rig_get_model (rig), item));)
    if (item->kind == FB_ITEM_ALARM
            ? fb_rig_get (rig, item->name) != 0
            : g_test_thorough () && item->kind == FB_ITEM_VARIABLE && item->scope != FB_SCOPE_MEMBER)
      {
        g_autofree char *chain = tell (rig, item->name);

        g_test_message ("%s", chain);
        g_assert_null (strstr (chain, "unknown@"));
        g_assert_null (strstr (chain, "itself@"));
      }

  fb_rig_do (rig, "seek %" G_GINT64_FORMAT "us", level->time_us);
  g_assert_cmpfloat (fb_rig_get (rig, "MFT"), ==, 0);
  fb_rig_do (rig, "step");
  g_assert_cmpfloat (fb_rig_get (rig, "MFT"), ==, 1);
  g_assert_cmpfloat (fb_rig_get (rig, "LI-101A"), ==, level->after);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_set_nonfatal_assertions ();
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/why/", cases[i].name, NULL);

      g_test_add_data_func (path, GUINT_TO_POINTER (i), test_case);
    }
  g_test_add_func ("/why/replay-and-branch", test_replay_and_branch);
  g_test_add_func ("/why/bounds", test_bounds);
  g_test_add_func ("/why/refusals", test_refusals);
  g_test_add_func ("/why/random", test_random);
  g_test_add_func ("/why/boiler", test_boiler);
  return g_test_run ();
}
