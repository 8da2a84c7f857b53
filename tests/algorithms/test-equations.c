#include "tests/algorithms/fb-expect.h"

static void
test_runge_kutta (void)
{
  /* On x' = -x, a step multiplies by the first five terms of the series of exp(-h). */
  const double factor = 1 - 0.1 + 0.01 / 2 - 0.001 / 6 + 0.0001 / 24;
  g_autoptr (FbRig) rig = fb_rig_new ("module E Equations states=x=1 outputs=x text=\"der(x) = -x\"");

  fb_expect_series (rig, "E.x", 1, factor, factor * factor);
}

static void
test_substeps (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("module E Equations inputs=u coefs=\"w=1\" states=\"x=0 v\" outputs=\"x v\" "
                  "u=1 w=2 substeps=100 text=\"der(x) = v\\n DER ( V ) = w^2*(u - x);\"\n"
                  "advance 1100ms");

  fb_expect (rig, "E.x", 1 - cos (2));
  fb_expect (rig, "E.v", 2 * sin (2));
}

static void
test_time_advances_within_a_step (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module E Equations states=x outputs=\"x y\" substeps=2 "
                                      "text=\"der(x) = 4*t^3; y = T\"\nadvance 2100ms");

  fb_expect (rig, "E.x", 16);
  fb_expect (rig, "E.y", 2);
}

static void
test_statements_run_in_order (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("module E Equations inputs=\"流量=3 FT-1=2\" outputs=\"y z\" "
                  "text=\"a = 流量 # or; not\\n y = a; a = A*'ft-1'; z = a == 6 ? -a^2 : 0\"\n"
                  "advance 100ms");

  fb_expect (rig, "E.y", 3);
  fb_expect (rig, "E.z", -36);
}

static void
test_like_modules_stay_apart (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("module A Equations inputs=u states=x outputs=x text=\"der(x) = u\" u=1\n"
                  "module B Equations inputs=u states=x outputs=x text=\"der(x) = 2*u\" u=1\n"
                  "module C Equations inputs=u states=x outputs=x text=\"der(x) = u\" u=3\n"
                  "module D Equations inputs=u states=x=10 outputs=x text=\"der(x) = u\" u=1\n"
                  "module E Expression text=\"2*u\" u=1\n"
                  "module F Expression text=\"3*u\" u=1\n"
                  "module G Expression text=\"2*u\" u=4\n"
                  "advance 1100ms");

  fb_expect (rig, "A.x", 1);
  fb_expect (rig, "B.x", 2);
  fb_expect (rig, "C.x", 3);
  fb_expect (rig, "D.x", 11);
  fb_expect (rig, "E.out", 2);
  fb_expect (rig, "F.out", 3);
  fb_expect (rig, "G.out", 8);

  fb_rig_do (rig, "edit A text=\"der(x) = -u\"\nadvance 1s");
  fb_expect (rig, "C.x", 6);
}

static void
test_directness (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module E Equations inputs=\"a b c\" coefs=\"k m\" states=x "
                                      "text=\"h = c; der(x) = b*m + h; h = k*a; y = h + x\"");
  const FbPort *ports = fb_model_find (fb_rig_get_model (rig), "E")->module.shape->ports;
  static const bool direct[] = { true, false, false, true, false };

  for (guint i = 0; i < G_N_ELEMENTS (direct); i++)
    g_assert_cmpint (ports[i].direct, ==, direct[i]);
}

static void
test_edit_keeps_states_by_name (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("module E Equations states=\"a b\" text=\"der(a) = 1; der(b) = 2; y = a\"\n"
                  "advance 1s\n"
                  "edit E states=\"c=100 B=5\" text=\"der(b) = -1; y = b + c\"");

  fb_expect_series (rig, "E.y", 102, 101.9);
}

static void
test_fault_holds_the_state (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module E Equations inputs=u=1 states=\"a b\" "
                                      "text=\"der(a) = 1; der(b) = 1/u; y = a + b\"\n"
                                      "advance 1s\nset E.u 0\nadvance 1s");

  fb_expect (rig, "E.y", 2);
  g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, 1);
  fb_rig_do (rig, "set E.u 1");
  fb_expect_series (rig, "E.y", 2, 2.2);
}

static void
test_refusals (void)
{
  static const char *const cases[][2] = {
    { "text=\"y = 2*z\"", "“z” is unknown. Add it to inputs" },
    { "text=\"y = 2*levle\"", "Did you mean “level”" },
    { "text=\"a = 1; y = a + zz\"", "“y = a + zz”: “zz”" },
    { "text=\"y = a; a = 1\"", "“a”" },
    { "text=\"y = 1,5\"", "decimal point" },
    { "text=\"y = a = 1\"", "==" },
    { "text=\"y == 1\"", "not a statement" },
    { "text=\"y\"", "not a statement" },
    { "text=\"f(level) = 1\"", "not a statement" },
    { "text=\"a = 1\"", "“y” is never assigned" },
    { "text=\"der(levl) = 1; y = 1\"", "Did you mean “level”" },
    { "text=\"der(u) = 1; y = 1\"", "“u” is not in states" },
    { "text=\"der(level) = 1; der(level) = 2; y = 1\"", "already has a derivative" },
    { "text=\"level = 1; y = 1\"", "is a state" },
    { "text=\"u = 1; y = 1\"", "is an input" },
    { "text=\"a = 1; A = 2; y = a\"", "differ only in case" },
    { "text=\"T = 1; y = 1\"", "“T”" },
    { "coefs=U", "differ only in case" },
    { "coefs=\"k k\"", "already declared" },
    { "coefs=T", "“T”" },
    { "coefs=pi", "“pi”" },
    { "coefs=k=1,5", "k=1,5" },
    { "coefs=a.b", "“a.b”" },
    { "coefs=step", "“step”" },
    { "coefs=text", "“text”" },
    { "outputs=u", "“u”" },
    { "outputs=t", "“t”" },
    { "outputs=Level", "differ only in case" },
    { "outputs=\"y y\"", "“y”" },
    { "substeps=0", "substeps" },
    { "substeps=1.5", "substeps" },
  };
  g_autoptr (FbRig) rig = fb_rig_new ("module E Equations inputs=u states=level text=\"y = level\"");

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *script = g_strconcat ("edit E ", cases[i][0], NULL);

      fb_rig_assert_refused (rig, script, cases[i][1]);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/equations/runge-kutta", test_runge_kutta);
  g_test_add_func ("/equations/substeps", test_substeps);
  g_test_add_func ("/equations/time-advances-within-a-step", test_time_advances_within_a_step);
  g_test_add_func ("/equations/statements-run-in-order", test_statements_run_in_order);
  g_test_add_func ("/equations/like-modules-stay-apart", test_like_modules_stay_apart);
  g_test_add_func ("/equations/directness", test_directness);
  g_test_add_func ("/equations/edit-keeps-states-by-name", test_edit_keeps_states_by_name);
  g_test_add_func ("/equations/fault-holds-the-state", test_fault_holds_the_state);
  g_test_add_func ("/equations/refusals", test_refusals);
  return g_test_run ();
}
