/* Words, names and refusals. */
#include "engine/commands/fb-clip.h"
#include "engine/commands/fb-print.h"
#include "engine/sdk/fb-words.h"
#include "tests/engine/fb-rig.h"

static const FbItem *
find (FbRig *rig, const char *name)
{
  const FbItem *item = fb_model_find (fb_rig_get_model (rig), name);

  g_assert_nonnull (item);
  return item;
}

static void
test_words (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("\xef\xbb\xbf# comment\r\n\r"
                                      "VAR\tA  desc=a\" b \"c#d # comment\r"
                                      "var　汽包水位 desc=\"x=1 \\\"q\\\" \\\\ \\n C:\\dir\"\n"
                                      "var ΔP value=+2.e-1");

  g_assert_cmpstr (find (rig, "a")->desc, ==, "a b c#d");
  g_assert_cmpstr (find (rig, "汽包水位")->desc, ==, "x=1 \"q\" \\ \n C:\\dir");
  g_assert_cmpstr (find (rig, "δp")->name, ==, "ΔP");
  g_assert_cmpfloat (fb_rig_get (rig, "δP"), ==, 0.2);
}

static void
test_durations (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module A PID ti=2min td=300ms\nmodule B Lag tau=1.5H step=250us");

  g_assert_cmpfloat (fb_rig_get (rig, "A.ti"), ==, 120);
  g_assert_cmpfloat (fb_rig_get (rig, "A.td"), ==, 0.3);
  g_assert_cmpfloat (fb_rig_get (rig, "B.tau"), ==, 5400);
  g_assert_cmpint (find (rig, "B")->module.step_us, ==, 250);
}

static void
test_numbers_read_back (void)
{
  for (int i = 0; i < 20000; i++)
    {
      double value = ldexp (g_test_rand_double_range (-1, 1), g_test_rand_int_range (-1000, 1000)), read;
      char text[FB_NUMBER_SIZE];

      g_assert_true (fb_parse_number (fb_format_number (text, value), &read));
      g_assert_cmpfloat (read, ==, value);
    }
}

static void
test_refusals (void)
{
  static const char *const cases[][2] = {
    { "modul X Lag", "“module”" },
    { "module X", "module NAME ALGORITHM" },
    { "module X Lag tau = 2", "“tau”" },
    { "module X Lag tau=2 s", "“s”" },
    { "module X Lag k=1 K=2", "twice" },
    { "module X Lag k=2min", "duration" },
    { "module X Lag k=nan", "finite" },
    { "module X Lag k=1e999", "finite" },
    { "module X Lag k=inf", "finite" },
    { "module X Lag k=", "“k”" },
    { "module X Lag out=3", "output" },
    { "module X Lag out=L.k", "connect" },
    { "module X Lag in=L", "L.out" },
    { "module X Lag in=L.uot", "“out”" },
    { "module X Lag in=SP.out", "Write SP" },
    { "module X Lag count=3", "count" },
    { "module X Lag step=0.1us", "step" },
    { "module X Lag id=1", "id=1" },
    { "module X Limit low=2 high=1", "above" },
    { "module X Sum in500=1", "too many" },
    { "module X Not in=0.5", "bool" },
    { "module X Lag out=ON", "bool" },
    { "var 12", "number" },
    { "var 5s", "duration" },
    { "var A.B", "letters" },
    { "var l", "taken" },
    { "var X type=float", "real, int, bool" },
    { "var X type=int value=1.5", "whole" },
    { "var X flags=operater", "“operator”" },
    { "var X low=2 high=1", "above" },
    { "var X unti=m", "“unit”" },
    { "var X desc=\"\xff\"", "UTF-8" },
    { "set L.in 2", "wired to SP" },
    { "set L.tau -1", "tau" },
    { "set LEVEL 1", "override" },
    { "set SP 1,5", "1.5" },
    { "write L.k 2", "constant" },
    { "write LEVEL 2", "output" },
    { "write ON 2", "bool" },
    { "connect SP L.out", "output" },
    { "connect SP Q.in", "“Q”" },
    { "delete SP", "in use by L" },
    { "rename L sp", "taken" },
    { "edit SP type=bool value=0\nedit ON type=real", "bool" },
    { "edit L id=9", "never changes" },
    { "replace L Not", "bool" },
    { "disable system=FW", "FW" },
    { "option order=random", "flow, listed" },
    { "option rounds=0", "rounds" },
    { "drop 1", "gone" },
    { "advance -1", "advance" },
    { "advance inf", "finite" },
    { "record L.out evry=1s", "“every”" },
    { "restore NONE", "NONE" },
    { "speed 0", "0.1" },
    { "redo", "nothing" },
    { "var X\nvar Y\nset L.k 5\ndelete N\nmodule Z Lag in=W", "5: " },
  };
  g_autoptr (FbRig) rig = fb_rig_new ("var SP flags=operator\nvar ON type=bool flags=panel\n"
                                      "module L Lag in=SP out=LEVEL\nmodule N Not in=ON");

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    fb_rig_assert_refused (rig, cases[i][0], cases[i][1]);
  g_assert_cmpfloat (fb_rig_get (rig, "L.k"), ==, 1);
}

static void
test_later_lines (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("connect A.out C.in\n"
                                      "module B Gain in=LEVEL k=A.k\n"
                                      "module A Gain in=2 k=K out=LEVEL\n"
                                      "module C Gain id=1\n"
                                      "var LEVEL unit=m\n"
                                      "var K value=3\n"
                                      "advance 1us");

  g_assert_cmpfloat (fb_rig_get (rig, "B.out"), ==, 18);
  g_assert_cmpfloat (fb_rig_get (rig, "C.out"), ==, 6);
  g_assert_cmpstr (find (rig, "LEVEL")->variable.unit, ==, "m");
}

static void
test_ids_are_not_reused (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("var A\nvar B\nadvance 0\ndelete B");
  g_autofree char *text = fb_print_model (fb_rig_get_model (rig));
  g_autoptr (FbRig) copy = fb_rig_new (text);

  fb_rig_do (copy, "var C");
  g_assert_cmpuint (find (copy, "C")->id, ==, 3);
}

static void
test_paste (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("var U value=2\n"
                                      "module G-09 Gain in=U k=3 out=Y pos=100,50 desc=U\n"
                                      "module H Gain in=Y k=5 pos=200,40");
  g_autoptr (FbRig) other = fb_rig_new ("");
  FbId ids[] = { find (rig, "G-09")->id, find (rig, "H")->id };
  g_autofree char *clip = fb_clip_copy (fb_rig_get_model (rig), ids, 2);
  g_auto (GStrv) names = NULL;
  g_auto (GStrv) other_names = NULL;
  g_autofree char *edit =
      fb_clip_paste (fb_rig_get_model (rig), clip, &(FbPasting){ .y = 300 }, &names, NULL);
  g_autofree char *other_edit =
      fb_clip_paste (fb_rig_get_model (other), clip, &(FbPasting){ 0 }, &other_names, NULL);

  g_assert_cmpstrv (names, ((const char *[]){ "G-10", "H2", "Y2", NULL }));
  fb_rig_do (rig, "%sset G-10.k 4\nadvance 1us", edit);
  g_assert_cmpfloat (fb_rig_get (rig, "H.out"), ==, 30);
  g_assert_cmpfloat (fb_rig_get (rig, "H2.out"), ==, 40);
  g_assert_cmpfloat (find (rig, "G-10")->x, ==, 0);
  g_assert_cmpfloat (find (rig, "G-10")->y, ==, 310);

  /* The other model has no U, so it gets one. */
  fb_rig_do (other, "%sset U 1\nadvance 1us", other_edit);
  g_assert_cmpfloat (fb_rig_get (other, "H.out"), ==, 15);
  g_assert_cmpstr (find (other, "G-09")->desc, ==, "U");
}

static void
test_lookalikes (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("var LEVEL unit=m flags=operator\nmodule G Gain step=100µs");

  g_assert_cmpint (find (rig, "G")->module.step_us, ==, 100);
  fb_rig_assert_refused (rig, "set G.k −3", "looks like -");
  fb_rig_assert_refused (rig, "edit G k=３", "looks like 3");
  fb_rig_assert_refused (rig, "edit G k＝3", "looks like =");
  fb_rig_assert_refused (rig, "edit G desc=“two words”", "looks like \"");
  fb_rig_assert_refused (rig, "write LEVEL 1500ms", "not a time");
  fb_rig_assert_refused (rig, "set LEVEL 1500ms", "not a time");
}

static void
test_early_connect (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("var A value=1\nvar B value=2\nconnect A G.in\nmodule G Gain\nconnect B G.in\nstep");

  g_assert_cmpfloat (fb_rig_get (rig, "G.out"), ==, 2);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/language/words", test_words);
  g_test_add_func ("/language/durations", test_durations);
  g_test_add_func ("/language/numbers-read-back", test_numbers_read_back);
  g_test_add_func ("/language/refusals", test_refusals);
  g_test_add_func ("/language/later-lines", test_later_lines);
  g_test_add_func ("/language/ids-are-not-reused", test_ids_are_not_reused);
  g_test_add_func ("/language/paste", test_paste);
  g_test_add_func ("/language/lookalikes", test_lookalikes);
  g_test_add_func ("/language/early-connect", test_early_connect);
  return g_test_run ();
}
