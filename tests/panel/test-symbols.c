#include "engine/commands/fb-clip.h"
#include "tests/panel/fb-desk.h"

#define PLANT                                                                                                \
  "var A value=1\nvar B value=2\nmodule M1 Motor\nmodule M2 Motor\npanel P\n"                                \
  "instrument Dial RoundMeter panel=P pos=100,50 size=100,100 value=@A\n"                                    \
  "instrument Light Lamp panel=P pos=200,50 size=100,100 value=@M1.running\n"

/* The first part of a use is its frame. */
enum
{
  DIAL = 1,
  LIGHT,
};

static void
make_gauge (FbDesk *desk)
{
  const FbId ids[] = { fb_desk_id (desk, "Dial"), fb_desk_id (desk, "Light") };
  g_autofree char *use = fb_append_symbol (desk->text, desk->scene, ids, 2, "Gauge", NULL);

  g_assert_cmpstr (use, ==, "Gauge2");
  fb_desk_do (desk, "");
}

static const char *
get_binding (FbDesk *desk, const char *name, guint index)
{
  FbInstrument *part = fb_desk_part (desk, name, index);

  return fb_instrument_get_binding (part, fb_part_index (part, "value"));
}

static void
assert_centre (const FbInstrument *part, double x, double y)
{
  FbPoint centre = fb_rect_centre (fb_instrument_get_extents (part));

  g_assert_cmpfloat_with_epsilon (centre.x, x, 1e-9);
  g_assert_cmpfloat_with_epsilon (centre.y, y, 1e-9);
}

static void
test_making (void)
{
  g_auto (FbDesk) desk = fb_desk_open (PLANT);
  const FbInstrumentType *type;

  make_gauge (&desk);
  g_assert_cmpuint (fb_panel_scene_get_pieces (desk.scene)->len, ==, 1);
  assert_centre (fb_desk_part (&desk, "Gauge2", DIAL), 150, 100);
  assert_centre (fb_desk_part (&desk, "Gauge2", LIGHT), 250, 100);
  type = fb_desk_piece (&desk, "Gauge2")->type;
  g_assert_cmpint (type->n_properties, ==, 2);
  g_assert_cmpint (type->properties[0].kind, ==, FB_TAKES_MODULE);
  g_assert_cmpint (type->properties[1].kind, ==, FB_TAKES_SIGNAL);

  fb_desk_do (&desk,
              "instrument U @Gauge panel=P pos=0,0 size=400,200 angle=90 value=@B module=@M2 confirm=true");
  g_assert_cmpstr (get_binding (&desk, "U", DIAL), ==, "B");
  g_assert_cmpstr (get_binding (&desk, "U", LIGHT), ==, "M2.running");
  g_assert_true (fb_instrument_is_on (fb_desk_part (&desk, "U", LIGHT), FB_COMMON_CONFIRM));
  assert_centre (fb_desk_part (&desk, "U", DIAL), 200, 0);
  assert_centre (fb_desk_part (&desk, "U", LIGHT), 200, 200);
  fb_desk_assert_problem (&desk, "U", NULL);

  fb_desk_do (&desk, "edit Dial label=New\nrename A Z\nrename Gauge Meter");
  g_assert_cmpstr (fb_instrument_get_label (fb_desk_part (&desk, "U", DIAL)), ==, "New");
  g_assert_cmpstr (get_binding (&desk, "U", DIAL), ==, "B");
  g_assert_cmpstr (get_binding (&desk, "Gauge2", DIAL), ==, "Z");

  fb_desk_do (&desk, "delete Meter");
  g_assert_cmpint (fb_instrument_get_worst_state (fb_desk_part (&desk, "U", 0)), ==, FB_LIVE_BROKEN);
  fb_desk_assert_problem (&desk, "U", "Meter");
}

static void
test_nesting (void)
{
  g_auto (FbDesk) desk = fb_desk_open (PLANT "var C\nvar D");

  make_gauge (&desk);
  fb_desk_do (&desk, "symbol Pair left=@A right=@B title=Feed\ninstrument L @Gauge panel=Pair\n"
                     "instrument R @Gauge panel=Pair value=@B\ninstrument T Text panel=Pair label=Feed\n"
                     "instrument U @Pair panel=P left=@B right=@C title=Drain");
  g_assert_cmpstr (get_binding (&desk, "U", 1 + DIAL), ==, "B");
  g_assert_cmpstr (get_binding (&desk, "U", 4 + DIAL), ==, "C");
  g_assert_cmpstr (fb_instrument_get_label (fb_desk_part (&desk, "U", 7)), ==, "Drain");

  fb_desk_do (&desk, "instrument Loop @Pair panel=Gauge");
  for (const char *const *name = (const char *const[]){ "U", "Gauge2", NULL }; *name; name++)
    {
      g_assert_cmpint (fb_instrument_get_worst_state (fb_desk_part (&desk, *name, 0)), ==, FB_LIVE_BROKEN);
      fb_desk_assert_problem (&desk, *name, "contains itself");
    }
  fb_desk_do (&desk, "delete Loop");
  g_assert_cmpstr (get_binding (&desk, "U", 4 + DIAL), ==, "C");
}

/* Ten levels of ten would be ten billion lamps. */
static void
test_limits (void)
{
  g_auto (FbDesk) desk = fb_desk_open ("panel P\nsymbol S0\ninstrument L Lamp panel=S0");

  for (int level = 1; level <= 10; level++)
    {
      g_string_append_printf (desk.text, "symbol S%d\n", level);
      for (int i = 0; i < 10; i++)
        g_string_append_printf (desk.text, "instrument I%d_%d @S%d panel=S%d\n", level, i, level - 1, level);
    }
  fb_desk_do (&desk, "instrument U @S10 panel=P");
  fb_desk_assert_problem (&desk, "U", "too large");
  g_assert_cmpuint (fb_panel_scene_get_parts (desk.scene)->len, ==, 1);
}

static void
test_drop_inside (void)
{
  g_auto (FbDesk) desk = fb_desk_open ("var A\nsymbol P");
  g_autofree char *name = fb_append_instrument (
      desk.text, desk.scene, fb_instrument_types_find ("RoundMeter"), (FbPoint){ 0, 0 }, "A");

  fb_desk_do (&desk, "delete A");
  g_assert_cmpstr (fb_desk_get (&desk, "P", "value"), ==, "@A");
  fb_desk_assert_problem (&desk, name, NULL);
}

static void
test_svg (void)
{
  g_auto (FbDesk) desk = fb_desk_open (
      "var A value=3\npanel P\n"
      "symbol Vat water_fill_high=4 svg=\"<svg xmlns='http://www.w3.org/2000/svg' width='40' height='80'>"
      "<rect id='Water' width='40' height='80'/></svg>\"\n"
      "instrument U @Vat panel=P water_fill_by=@A");
  FbInstrument *part = fb_desk_part (&desk, "U", 0);

  fb_desk_do (&desk, "advance 100ms");
  g_assert_cmpfloat (fb_desk_piece (&desk, "U")->place.box.height, ==, 80);
  g_assert_cmpfloat (fb_instrument_get_fraction (part, fb_part_index (part, "water_fill_by"),
                                                 fb_part_index (part, "water_fill_low"),
                                                 fb_part_index (part, "water_fill_high")),
                     ==, 0.75);
  fb_desk_assert_problem (&desk, "Vat", NULL);

  fb_desk_do (&desk, "edit Vat svg=<svg");
  g_assert_null (fb_desk_piece (&desk, "U")->type);
  fb_desk_assert_problem (&desk, "Vat", "SVG");
}

static void
test_travel (void)
{
  g_auto (FbDesk) desk = fb_desk_open (PLANT);
  g_auto (FbDesk) other = fb_desk_open ("var Dial\nvar Q\nmodule N Motor\npanel P");
  g_autoptr (FbRig) empty = fb_rig_new ("");
  g_autofree char *exported = NULL, *clip = NULL;

  make_gauge (&desk);
  fb_desk_do (&desk, "symbol Outer\ninstrument In @Gauge panel=Outer\nsymbol Unused");
  exported = fb_panel_export_symbols (desk.model, (FbId[]){ fb_desk_id (&desk, "Outer") }, 1);
  fb_rig_do (empty, "%s", exported);
  g_assert_nonnull (fb_model_find (fb_rig_get_model (empty), "Light"));
  g_assert_null (fb_model_find (fb_rig_get_model (empty), "Unused"));

  clip = fb_clip_copy (desk.model, (FbId[]){ fb_desk_id (&desk, "Gauge2") }, 1);
  for (guint i = 1; i <= 2; i++)
    {
      g_auto (GStrv) names = NULL;
      g_autofree char *edit =
          fb_clip_paste (other.model, clip, &(FbPasting){ fb_desk_id (&other, "P") }, &names, NULL);

      fb_desk_do (&other, edit);
      g_assert_cmpuint (g_strv_length (names), ==, 1);
      g_assert_cmpuint (fb_panel_scene_get_parts (other.scene)->len, ==, 3 * i);
    }
  fb_desk_do (&other, "edit Gauge2 value=@Q module=@N");
  g_assert_cmpstr (get_binding (&other, "Gauge2", LIGHT), ==, "N.running");
  fb_desk_assert_problem (&other, "Gauge2", NULL);
  fb_desk_assert_problem (&other, "Light", NULL);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/symbols/making", test_making);
  g_test_add_func ("/symbols/nesting", test_nesting);
  g_test_add_func ("/symbols/limits", test_limits);
  g_test_add_func ("/symbols/drop-inside", test_drop_inside);
  g_test_add_func ("/symbols/svg", test_svg);
  g_test_add_func ("/symbols/travel", test_travel);
  return g_test_run ();
}
