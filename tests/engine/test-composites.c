#include "engine/commands/fb-clip.h"
#include "engine/commands/fb-print.h"
#include "engine/model/fb-composite.h"
#include "tests/engine/fb-rig.h"

/* y = gain u, through a lag. */
#define SENSOR                                                                                               \
  "composite Sensor\n"                                                                                       \
  "var Sensor/u port=input\n"                                                                                \
  "var Sensor/gain port=parameter value=2 low=0\n"                                                           \
  "var Sensor/y port=output\n"                                                                               \
  "module Sensor/G Gain in=u k=gain\n"                                                                       \
  "module Sensor/L Lag in=G.out tau=2 out=y\n"

static const FbItem *
find (FbRig *rig, const char *name)
{
  return fb_model_find (fb_rig_get_model (rig), name);
}

static void
assert_value (FbRig *rig, const char *tag, double expected)
{
  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, tag), expected, 1e-12);
}

static void
test_instances (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module A Sensor u=1\nmodule B Sensor u=X gain=5 y=Y\nvar X value=3\n"
                                      "module R Gain in=A.y k=10\n" SENSOR "advance 2100ms");
  double rise = 1 - exp (-1);

  assert_value (rig, "A.y", 2 * rise);
  assert_value (rig, "R.out", 20 * rise);
  assert_value (rig, "Y", 15 * rise);
  assert_value (rig, "B/G.out", 15);
  assert_value (rig, "B/u", 3);
  fb_rig_do (rig, "set A.gain 4\nset X 1\nadvance 100ms");
  assert_value (rig, "A/G.out", 4);
  assert_value (rig, "B/G.out", 5);
}

static void
test_editing_keeps_state (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new (SENSOR "module A Sensor u=1\nmodule B Sensor u=1 gain=6 y=Y\nadvance 2s");
  double rest = exp (-1) * exp (-2); /* 2 s with tau = 2, then 2 s with tau = 1 */

  fb_rig_do (
      rig,
      "set Sensor/L.tau 1\nrename Sensor/L Filter\nrename Sensor/y out\nrename Sensor Probe\nrename A A2\n"
      "var Probe/half port=output\nmodule Probe/H Gain in=Filter.out k=0.5 out=half\n"
      "module R Gain in=B.half\nadvance 2100ms");
  assert_value (rig, "A2.out", 2 * (1 - rest));
  assert_value (rig, "Y", 6 * (1 - rest));
  assert_value (rig, "R.out", 3 * (1 - rest));

  /* A preset reaches the instances that have no value of their own. */
  fb_rig_do (rig, "set Probe/gain 3\nadvance 100ms");
  assert_value (rig, "A2/G.out", 3);
  assert_value (rig, "B/G.out", 6);

  fb_rig_do (rig, "disconnect Probe/H.out\ndelete Probe/half\nadvance 1s");
  assert_value (rig, "R.out", 3 * (1 - rest * exp (-0.1)));
}

static void
test_replacing_a_member_does_not_kick (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (SENSOR "module A Sensor u=1\nmodule B Sensor u=4\nadvance 2100ms\n"
                                             "replace Sensor/L Integrator k=0\nadvance 1s");

  assert_value (rig, "A.y", 2 * (1 - exp (-1)));
  assert_value (rig, "B.y", 8 * (1 - exp (-1)));
}

static void
test_a_lone_instance_holds_its_values (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new (SENSOR "module A Sensor u=1\nadvance 2100ms\ndelete Sensor/L\nadvance 1s");

  assert_value (rig, "A.y", 2 * (1 - exp (-1)));
}

static void
test_nesting (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new (SENSOR "composite Pair\nvar Pair/u port=input\nvar Pair/sum port=output\n"
                         "module Pair/One Sensor u=u gain=1\nmodule Pair/Two Sensor u=u\n"
                         "module Pair/S Sum in1=One.y in2=Two.y out=sum\n"
                         "module P Pair u=2 step=1s\ntrend T P/Two/G.out P/S.out\nadvance 2100ms");

  assert_value (rig, "P.sum", 6 * (1 - exp (-1)));
  g_assert_cmpint (find (rig, "P/Two/L")->module.step_us, ==, 1000000);
  fb_rig_do (rig, "disable P\nadvance 5s");
  assert_value (rig, "P.sum", 6 * (1 - exp (-1)));
  g_assert_cmpint (fb_rig_get_quality (rig, "P.sum"), ==, FB_QUALITY_HELD);

  fb_rig_assert_refused (rig, "module Sensor/Self Sensor", "contain itself");
  fb_rig_assert_refused (rig, "module Sensor/Outer Pair", "contain itself");
  fb_rig_assert_refused (rig, "replace Sensor/G Pair", "contain itself");
  fb_rig_assert_refused (rig, "delete Sensor", "Pair/One");

  fb_rig_do (rig, "delete Sensor/G");
  g_assert_null (find (rig, "P/Two/G"));
  g_assert_cmpint (find (rig, "T")->n_bindings, ==, 1);
  fb_rig_do (rig, "delete Sensor Pair P");
  g_assert_true (fb_model_next (fb_rig_get_model (rig), NULL) == find (rig, "T"));
  g_assert_null (fb_model_next (fb_rig_get_model (rig), find (rig, "T")));
}

static void
test_loop_through_ports (void)
{
  /* x = 1 + x / 2 */
  g_autoptr (FbRig) rig = fb_rig_new ("composite Half\nvar Half/u port=input\nvar Half/y port=output\n"
                                      "module Half/G Gain in=u k=0.5 out=y\n"
                                      "module H Half u=S.out\nmodule S Sum in1=1 in2=H.y\nadvance 1us");

  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "S.out"), 2, 1e-9);
}

static void
test_refusals (void)
{
  static const char *const cases[][2] = {
    { "set A/G.in 1", "Sensor/" },
    { "set A/L.tau 1", "Sensor/L" },
    { "delete A/L", "Sensor/L" },
    { "module A/Z Gain", "A/Z" },
    { "module Z Gain in=A/G.out", "port for it" },
    { "module Z Gain out=A/u", "Sensor/u" },
    { "module Z Gain in=Sensor/G.out", "port for it" },
    { "module Sensor/Z Gain in=X", "Sensor/X" },
    { "module Sensor/Z Gain out=u", "outside" },
    { "var Sensor/step port=parameter", "attribute" },
    { "var P port=input", "no composite" },
    { "composite Lag", "library" },
    { "rename Sensor PID", "library" },
    { "set A.gain -1", "gain" },
    { "record Sensor/y", "INSTANCE/y" },
    { "trend T Sensor/y", "INSTANCE/y" },
    { "module Z Sensr", "Sensor" },
    { "module Sensor/D Delay in=u time=gain\nconnect X A.gain\nset X 1e9", "A/D" },
  };
  g_autoptr (FbRig) rig = fb_rig_new (SENSOR "var X value=1\nmodule A Sensor");

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    fb_rig_assert_refused (rig, cases[i][0], cases[i][1]);
  fb_rig_do (rig, "module Sensor/D Delay in=u time=gain\nconnect X A.gain");
  fb_rig_assert_refused (rig, "set X 1e9", "A/D");
}

static void
test_doubling_is_refused (void)
{
  g_autoptr (GString) script = g_string_new ("composite C0\nmodule C0/G Gain\n");
  g_autoptr (FbRig) rig = fb_rig_new ("");

  for (int level = 1; level < 10; level++)
    {
      g_string_append_printf (script, "composite C%d\n", level);
      for (int i = 0; i < 10; i++)
        g_string_append_printf (script, "module C%d/M%d C%d\n", level, i, level - 1);
    }
  fb_rig_assert_refused (rig, g_string_append (script, "module Top C9")->str, "at most");
}

#define LOOP                                                                                                 \
  "var SP value=1 flags=operator\nmodule N Noise sigma=0.01\nmodule M Sum in1=PV in2=N.out step=200ms\n"     \
  "module C PID sp=SP pv=M.out kp=2 ti=3\nmodule D Delay in=C.out time=0.5\n"                                \
  "module P Lag in=D.out tau=4 out=PV\nmodule Z Gain in=C.out\nrecord PV Z.out\nadvance 3050ms\n"

static void
test_grouping_is_not_noticed (void)
{
  g_autoptr (FbRig) plain = fb_rig_new (LOOP "advance 12s");
  g_autoptr (FbRig) grouped =
      fb_rig_new (LOOP "group I Inner N M C measured=PV drive=C.out gain=C.kp\nadvance 2s\n"
                       "group O Outer I D\nadvance 2s\n"
                       "group J Meter Inner/N Inner/M\nadvance 2s\n"
                       "undo\nundo\nundo\nadvance 2s\nredo\nredo\nredo\nadvance 4s");
  g_autofree char *expected = fb_rig_take_output (plain);
  g_autofree char *recorded = fb_rig_take_output (grouped);

  g_assert_cmpstr (recorded, ==, expected);
  g_assert_cmpuint (find (grouped, "O/I/J/N")->id, ==, find (plain, "N")->id);
  g_assert_cmpint (find (grouped, "Inner/gain")->variable.role, ==, FB_COEFFICIENT);
  assert_value (grouped, "O/I.gain", 2);
}

static void
test_each_instance_has_its_own_noise (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module N Noise\ngroup A Hiss N y=N.out\nmodule B Hiss\nadvance 1s");

  g_assert_cmpfloat (fb_rig_get (rig, "A.y"), !=, fb_rig_get (rig, "B.y"));
}

static void
test_library_and_clipboard (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (SENSOR "module A Sensor u=1 gain=3 pos=0,0\ngroup O Outer A y=A.y");
  g_autoptr (FbRig) other = fb_rig_new ("");
  g_autoptr (GString) library = g_string_new (NULL);
  g_autofree char *clip = fb_clip_copy (fb_rig_get_model (rig), &find (rig, "O")->id, 1);

  for (int i = 0; i < 2; i++)
    {
      g_auto (GStrv) names = NULL;
      g_autofree char *edit = fb_clip_paste (fb_rig_get_model (other), clip, &(FbPasting){ 0 }, &names, NULL);

      fb_rig_do (other, "%s", edit);
    }
  fb_rig_do (other, "advance 2100ms");
  assert_value (other, "O2.y", 3 * (1 - exp (-1)));

  fb_print_composites (fb_rig_get_model (rig), &find (rig, "Outer")->id, 1, library);
  fb_rig_free (other);
  other = fb_rig_new (g_string_append (library, "module K Outer\nadvance 2100ms")->str);
  assert_value (other, "K.y", 3 * (1 - exp (-1)));
}

static void
test_own_values (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (
      SENSOR "module A Sensor u=1 gain=5\nstep\nset Sensor/gain 5\nstep\nset Sensor/gain 7\nstep");

  assert_value (rig, "A/G.out", 5);
  fb_rig_do (rig, "edit A gain=\nstep\nset Sensor/gain 8\nstep");
  assert_value (rig, "A/G.out", 8);

  fb_rig_do (rig, "module L Lag tau=3\ngroup I Slow L tau=L.tau\nstep\nset Slow/tau 9");
  assert_value (rig, "I.tau", 3);
  fb_rig_assert_refused (rig, "set I.tau -5", "0 or more");
}

static void
test_grouping_keeps_meaning (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("option order=listed\nmodule A Gain in=1 system=P\nmodule X Gain in=A.out system=P\n"
                  "module B Gain in=X.out k=4 system=P\nmodule N Noise system=Q\ndisable system=P");

  fb_rig_assert_refused (rig, "group I C A B", "X runs between");
  fb_rig_assert_refused (rig, "group I C B N", "subsystem");
  fb_rig_do (rig, "group I C A X B y=B.out\nenable system=P\ngroup H Hiss N y=N.out\nmodule N Noise\nrename "
                  "H K\nmodule H Hiss\nmodule J Hiss\nrename J J2\nmodule J Hiss\nstep");
  assert_value (rig, "I.y", 4);
  g_assert_cmpfloat (fb_rig_get (rig, "K.y"), !=, fb_rig_get (rig, "N.out"));
  fb_rig_do (rig, "rename J J3\nmodule J Hiss\nstep");
  g_assert_cmpfloat (fb_rig_get (rig, "J.y"), !=, fb_rig_get (rig, "J3.y"));
}

/* Opening a project checks every item, so an edit must refuse all that this would. */
static void
test_what_would_not_reopen (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("option step=1us\nvar T value=0.001\nmodule D Delay time=T\nmodule L Lag\n"
                  "composite C\nvar C/t port=parameter value=1\nmodule C/D Delay time=t\n"
                  "var U value=0.001\nmodule I C t=U\nsheet A0\nsheet B0");

  for (int i = 1; i < 10; i++)
    fb_rig_do (rig, "sheet A%d sheet=A%d\nsheet B%d sheet=B%d", i, i - 1, i, i - 1);
  fb_rig_assert_refused (rig, "edit B0 sheet=A9", "deep");
  fb_rig_assert_refused (rig, "module G Gain out=T", "longest");
  fb_rig_assert_refused (rig, "edit U flags=operator", "I/D");
  fb_rig_assert_refused (rig, "composite Lag id=500", "library");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/composites/instances", test_instances);
  g_test_add_func ("/composites/editing-keeps-state", test_editing_keeps_state);
  g_test_add_func ("/composites/replacing-a-member-does-not-kick", test_replacing_a_member_does_not_kick);
  g_test_add_func ("/composites/nesting", test_nesting);
  g_test_add_func ("/composites/loop-through-ports", test_loop_through_ports);
  g_test_add_func ("/composites/refusals", test_refusals);
  g_test_add_func ("/composites/doubling-is-refused", test_doubling_is_refused);
  g_test_add_func ("/composites/grouping-is-not-noticed", test_grouping_is_not_noticed);
  g_test_add_func ("/composites/each-instance-has-its-own-noise", test_each_instance_has_its_own_noise);
  g_test_add_func ("/composites/library-and-clipboard", test_library_and_clipboard);
  g_test_add_func ("/composites/own-values", test_own_values);
  g_test_add_func ("/composites/grouping-keeps-meaning", test_grouping_keeps_meaning);
  g_test_add_func ("/composites/what-would-not-reopen", test_what_would_not_reopen);
  g_test_add_func ("/composites/a-lone-instance-holds-its-values", test_a_lone_instance_holds_its_values);
  return g_test_run ();
}
