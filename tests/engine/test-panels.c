/* What the engine does for panels: their properties, mentions, and momentary buttons. */
#include "tests/engine/fb-rig.h"

static const char *
get (FbRig *rig, const char *name, const char *key)
{
  return fb_item_get_property (fb_model_find (fb_rig_get_model (rig), name), key);
}

static void
test_mentions_follow_names (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("instrument M @Dial panel=Desk Value=@level setpoint=@L.in opens=@Desk label=@@LEVEL\n"
                  "panel Desk\nsymbol Dial\nmodule L Lag out=LEVEL");

  fb_rig_do (rig, "rename LEVEL 水位\nrename L TANK\nrename Desk Board\nrename Dial Gauge");
  g_assert_cmpstr (get (rig, "M", "value"), ==, "@水位");
  g_assert_cmpstr (get (rig, "M", "setpoint"), ==, "@TANK.in");
  g_assert_cmpstr (get (rig, "M", "opens"), ==, "@Board");
  g_assert_cmpstr (get (rig, "M", "type"), ==, "@Gauge");
  g_assert_cmpstr (get (rig, "M", "label"), ==, "@@LEVEL");

  fb_rig_do (rig, "rename 水位 TANK.out\ngroup I Unit TANK");
  g_assert_cmpstr (get (rig, "M", "value"), ==, "@I/TANK.out");
  fb_rig_do (rig, "delete I");
  g_assert_cmpuint (fb_model_resolve_mention (fb_rig_get_model (rig), get (rig, "M", "value")).id, ==, 0);
  fb_rig_do (rig, "undo");
  g_assert_cmpuint (fb_model_resolve_mention (fb_rig_get_model (rig), get (rig, "M", "value")).id, !=, 0);

  fb_rig_do (rig, "edit M label=\ndelete Gauge");
  g_assert_null (get (rig, "M", "label"));
  fb_rig_do (rig, "delete Board");
  g_assert_null (fb_model_find (fb_rig_get_model (rig), "M"));
}

static void
test_refusals (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("panel Desk\nsheet S\ninstrument M Meter panel=Desk");
  g_autofree char *picture = g_strnfill (FB_MAX_PROPERTY_BYTES, 'x');
  g_autofree char *edit = g_strconcat ("edit M image=", picture, NULL);

  fb_rig_assert_refused (rig, "instrument N Meter", "panel");
  fb_rig_assert_refused (rig, "instrument N Meter panel=Dsek", "Desk");
  fb_rig_assert_refused (rig, "edit M panel=S", "no panel");
  fb_rig_assert_refused (rig, "edit M type=", "type");
  fb_rig_assert_refused (rig, edit, "too large");
}

/* Each integrator gains its step for each frame in which it sees the button down. */
static void
test_a_click_is_seen (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("var B type=bool flags=panel\nmodule FAST Integrator in=B\n"
                                      "module GATE Or in1=B\nmodule SLOW Integrator in=GATE.out "
                                      "step=2s\ngroup I Inner SLOW y=SLOW.out\nadvance 50ms");

  fb_rig_do (rig, "press B\nlift B\nadvance 10s");
  g_assert_cmpfloat (fb_rig_get (rig, "I.y"), ==, 2);
  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "FAST.out"), 2, 1e-12);

  fb_rig_do (rig, "press B\nadvance 6s\nsnapshot Held");
  g_assert_cmpfloat (fb_rig_get (rig, "B"), ==, 1);
  fb_rig_do (rig, "lift B");
  g_assert_cmpfloat (fb_rig_get (rig, "B"), ==, 0);
  fb_rig_do (rig, "restore Held");
  g_assert_cmpfloat (fb_rig_get (rig, "B"), ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/panels/mentions-follow-names", test_mentions_follow_names);
  g_test_add_func ("/panels/refusals", test_refusals);
  g_test_add_func ("/panels/a-click-is-seen", test_a_click_is_seen);
  return g_test_run ();
}
