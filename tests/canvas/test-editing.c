#include "canvas/diagram/fb-addition.h"
#include "canvas/diagram/fb-edits.h"
#include "canvas/diagram/fb-hit.h"
#include "canvas/fb-viewport.h"
#include "engine/algorithms/fb-registry.h"
#include "tests/canvas/fb-sheet-rig.h"

static void
delete_item (FbSheet *sheet, const char *name)
{
  g_autoptr (GString) text = g_string_new (NULL);

  fb_append_deletion (text, sheet->model, &fb_model_find (sheet->model, name)->id, 1);
  fb_sheet_edit (sheet, "%s", text->str);
  g_assert_null (fb_model_find (sheet->model, name));
}

static void
test_delete_used_variable (void)
{
  g_autoptr (FbSheet) sheet = fb_sheet_new ("var V value=3\nmodule A Gain in=V k=V\ntrend T V A.out");

  g_assert_cmpint (fb_sheet_get_block (sheet, "A")->n_pins, ==, 3);
  delete_item (sheet, "V");
  g_assert_cmpint (fb_sheet_get_block (sheet, "A")->n_pins, ==, 2);
  g_assert_cmpuint (fb_sheet_get_pin (sheet, "A", "in")->source.id, ==, 0);
}

static void
test_tag_changes_hands (void)
{
  g_autoptr (FbSheet) sheet =
      fb_sheet_new ("module A Sine out=V pos=0,0\nmodule B Gain in=V pos=300,0\nmodule C Step");
  g_autoptr (GString) text = g_string_new (NULL);
  FbRef variable = { fb_model_find (sheet->model, "V")->id };
  FbRef output = fb_sheet_get_pin (sheet, "C", "out")->port;

  g_assert_null (fb_scene_get_block (sheet->scene, variable.id));
  g_assert_false (fb_check_wire (sheet->model, variable, output, NULL));

  delete_item (sheet, "A");
  g_assert_cmpfloat (fb_sheet_get_block (sheet, "V")->origin.x, ==, 0);
  g_assert_true (fb_ref_equal (fb_sheet_get_pin (sheet, "B", "in")->source, variable));

  g_assert_true (fb_check_wire (sheet->model, variable, output, NULL));
  fb_append_wire (text, sheet->model, variable, output);
  fb_sheet_edit (sheet, "%s", text->str);
  g_assert_null (fb_scene_get_block (sheet->scene, variable.id));
  g_assert_true (fb_ref_equal (fb_sheet_get_pin (sheet, "B", "in")->source, output));
}

static void
test_add_every_algorithm (void)
{
  g_autoptr (FbSheet) sheet = fb_sheet_new ("var V");

  for (int i = 0; i < fb_registry_count (); i++)
    {
      g_autoptr (GString) text = g_string_new (NULL);
      FbPoint centre = { 503 + 300 * i, 407 };
      g_autoptr (FbItem) item = fb_addition_new (sheet->scene, fb_registry_get (i)->name);
      g_autofree FbDiagramBlock *block = fb_addition_preview (sheet->scene, item, centre);
      const char *name = item->name;

      fb_append_addition (text, sheet->scene, item, block);

      fb_sheet_edit (sheet, "%s", text->str);
      g_assert_true (fb_hit_block (sheet->scene, centre) == fb_sheet_get_block (sheet, name));
      g_assert_cmpfloat (fb_point_distance (fb_rect_centre (fb_sheet_get_block (sheet, name)->body), centre),
                         <=, FB_GRID_STEP);
    }
}

static void
test_hold_outlasts_edits (void)
{
  g_autoptr (FbSheet) sheet = fb_sheet_new ("module A Gain pos=0,0");

  fb_scene_hold (sheet->scene, fb_sheet_get_block (sheet, "A")->id, (FbPoint){ 200, 0 });
  fb_sheet_edit (sheet, "edit A pos=100,0");
  g_assert_cmpfloat (fb_sheet_get_block (sheet, "A")->origin.x, ==, 200);
  fb_scene_release (sheet->scene);
  g_assert_cmpfloat (fb_sheet_get_block (sheet, "A")->origin.x, ==, 100);
}

static void
test_viewport (void)
{
  FbViewport viewport = { .zoom = 1, .width = 800, .height = 600 };
  FbPoint pointer = { 123, 456 }, before;
  FbRect shown;

  fb_viewport_fit (&viewport, (FbRect){ 0, 0, 100, 60 }, 0);
  g_assert_cmpfloat (viewport.zoom, ==, FB_MOST_FITTED_ZOOM);

  g_assert_false (fb_viewport_fit (&viewport, (FbRect){ -500, 70, 3000, 400 }, 0.35));
  shown = fb_viewport_to_widget (&viewport, (FbRect){ -500, 70, 3000, 400 });
  g_assert_true (viewport.zoom > 0.5 && shown.x >= 0 && shown.x < 20 && shown.y >= 0 && shown.y < 20);

  fb_viewport_fit (&viewport, (FbRect){ -500, 70, 3000, 400 }, 0);
  shown = fb_viewport_to_widget (&viewport, (FbRect){ -500, 70, 3000, 400 });
  g_assert_true (viewport.fitted && shown.x >= 0 && shown.x + shown.width <= 800 && shown.width > 750);

  before = fb_viewport_to_sheet (&viewport, pointer);
  fb_viewport_zoom (&viewport, 2, pointer);
  g_assert_false (viewport.fitted);
  g_assert_cmpfloat (fb_point_distance (before, fb_viewport_to_sheet (&viewport, pointer)), <=, 0.5);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/editing/delete-used-variable", test_delete_used_variable);
  g_test_add_func ("/editing/tag-changes-hands", test_tag_changes_hands);
  g_test_add_func ("/editing/add-every-algorithm", test_add_every_algorithm);
  g_test_add_func ("/editing/hold-outlasts-edits", test_hold_outlasts_edits);
  g_test_add_func ("/editing/viewport", test_viewport);
  return g_test_run ();
}
