/* Sheets, composites, and the edits that shape a drawing. */
#include "canvas/diagram/fb-addition.h"
#include "canvas/diagram/fb-edits.h"
#include "canvas/diagram/fb-hit.h"
#include "canvas/diagram/fb-tidy.h"
#include "canvas/diagram/fb-way.h"
#include "canvas/fb-arrange.h"
#include "canvas/fb-viewport.h"
#include "engine/model/fb-tree.h"
#include "tests/canvas/fb-sheet-rig.h"

#define PAIR "module A Sine pos=0,0\nmodule B Gain in=A.out pos=400,0\n"

static void
apply (FbSheet *sheet, GString *text)
{
  fb_sheet_edit (sheet, "%s", text->str);
  g_string_truncate (text, 0);
}

static GArray *
trace (FbSheet *sheet, const char *name, const char *port)
{
  g_ptr_array_unref (fb_sheet_list_nets (sheet));
  return fb_scene_trace (sheet->scene, fb_sheet_get_pin (sheet, name, port)->port);
}

static gboolean
has_wire_at (FbSheet *sheet, double x, double y)
{
  g_ptr_array_unref (fb_sheet_list_nets (sheet));
  return fb_hit_wire (sheet->scene, (FbPoint){ x, y }, 1) != NULL;
}

static void
test_connectors (void)
{
  g_autoptr (FbSheet) sheet = fb_sheet_new ("sheet S\n" PAIR);
  const FbPin *pin;
  float width;

  fb_sheet_edit (sheet, "edit A sheet=S");
  pin = fb_sheet_get_pin (sheet, "B", "in");
  g_assert_null (trace (sheet, "B", "in"));
  g_assert_true (fb_hit_link (sheet->scene, (FbPoint){ 370, 30 }) == pin);
  width = pin->link_width;
  fb_sheet_edit (sheet, "rename S Feedwater");
  g_assert_cmpfloat (fb_sheet_get_pin (sheet, "B", "in")->link_width, >, width);

  fb_sheet_turn_to (sheet, "Feedwater");
  g_assert_cmpfloat (fb_sheet_get_pin (sheet, "A", "out")->link_width, >, 0);
  fb_sheet_edit (sheet, "edit B sheet=Feedwater");
  g_assert_cmpfloat (fb_sheet_get_pin (sheet, "A", "out")->link_width, ==, 0);
  g_assert_true (has_wire_at (sheet, 300, 30));
}

static void
test_composite_page (void)
{
  static const char *const WORDS[] = { FB_ADD_INPUT, "Gain", FB_ADD_OUTPUT, "Lag" };
  g_autoptr (FbSheet) sheet = fb_sheet_new ("composite C");
  g_autoptr (GString) text = g_string_new (NULL);
  FbRef input, output;

  fb_sheet_turn_to (sheet, "C");
  for (guint i = 0; i < G_N_ELEMENTS (WORDS); i++)
    {
      g_autoptr (FbItem) item = fb_addition_new (sheet->scene, WORDS[i]);
      g_autofree FbDiagramBlock *block = fb_addition_preview (sheet->scene, item, (FbPoint){ 300.0 * i, 30 });

      fb_append_addition (text, sheet->scene, item, block);
      apply (sheet, text);
    }
  input = (FbRef){ fb_sheet_get_block (sheet, "C/in")->id };
  output = (FbRef){ fb_sheet_get_block (sheet, "C/out")->id };
  g_assert_false (fb_check_wire (sheet->model, input, output, NULL));
  g_assert_false (fb_check_wire (sheet->model, input, fb_sheet_get_pin (sheet, "C/Gain", "out")->port, NULL));

  fb_append_wire (text, sheet->model, input, fb_sheet_get_pin (sheet, "C/Gain", "in")->port);
  fb_append_wire (text, sheet->model, fb_sheet_get_pin (sheet, "C/Gain", "out")->port, output);
  apply (sheet, text);
  g_assert_true (has_wire_at (sheet, 150, 30) && has_wire_at (sheet, 500, 30));

  /* A second writer takes the place of the first. */
  fb_append_wire (text, sheet->model, fb_sheet_get_pin (sheet, "C/Lag", "out")->port, output);
  apply (sheet, text);
  g_assert_cmpuint (fb_sheet_get_block (sheet, "C/out")->pins[0].source.id, ==,
                    fb_sheet_get_block (sheet, "C/Lag")->id);
}

static void
test_hand_route (void)
{
  static const char *const UNREADABLE[] = { "in:", "in:1,2", "in:x", "in:-20,99999999999,-90",
                                            "in:20,50,-200" };
  g_autoptr (FbSheet) sheet = fb_sheet_new (PAIR);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GArray) straight = trace (sheet, "B", "in");
  g_autoptr (GArray) bent = fb_way_bend (straight, (FbPoint){ 250, 30 }, (FbPoint){ 250, 133 });
  g_autoptr (GArray) back = fb_way_bend (bent, (FbPoint){ 250, 130 }, (FbPoint){ 250, 30 });

  g_assert_cmpuint (back->len, ==, 2);
  fb_append_way (text, sheet->model, fb_sheet_get_pin (sheet, "B", "in")->port, bent);
  apply (sheet, text);
  g_assert_true (has_wire_at (sheet, 250, 130) && !has_wire_at (sheet, 250, 30));

  fb_sheet_edit (sheet, "edit A pos=1000,500\nedit B pos=1400,500");
  g_assert_true (has_wire_at (sheet, 1250, 630));

  /* It gives way to a block for as long as that is there. */
  fb_sheet_edit (sheet, "module X Sine pos=1220,600");
  g_assert_true (has_wire_at (sheet, 1250, 530));
  fb_sheet_edit (sheet, "delete X");
  g_assert_true (has_wire_at (sheet, 1250, 630));

  for (guint i = 0; i < G_N_ELEMENTS (UNREADABLE); i++)
    {
      fb_sheet_edit (sheet, "edit B route=%s", UNREADABLE[i]);
      g_assert_true (has_wire_at (sheet, 1250, 530));
    }
}

static void
test_splice_makes_room (void)
{
  g_autoptr (FbSheet) sheet = fb_sheet_new ("module A Sine pos=0,0\nmodule B Gain in=A.out pos=160,0");
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (FbItem) lag = fb_addition_new (sheet->scene, "Lag"),
                     logic = fb_addition_new (sheet->scene, "Not");
  g_autofree FbDiagramBlock *block = fb_addition_preview (sheet->scene, lag, (FbPoint){ 120, 40 });
  g_autofree FbDiagramBlock *misfit = fb_addition_preview (sheet->scene, logic, (FbPoint){ 120, 40 });
  g_autoptr (GArray) in = trace (sheet, "B", "in"), out = NULL;

  g_assert_null (fb_find_splice (sheet->scene, misfit));
  fb_append_addition (text, sheet->scene, lag, block);
  fb_append_splice (text, sheet->scene, lag, block, fb_find_splice (sheet->scene, block));
  apply (sheet, text);

  g_assert_cmpuint (fb_sheet_get_pin (sheet, "Lag", "in")->source.id, ==,
                    fb_sheet_get_block (sheet, "A")->id);
  g_assert_cmpuint (fb_sheet_get_pin (sheet, "B", "in")->source.id, ==,
                    fb_sheet_get_block (sheet, "Lag")->id);
  out = trace (sheet, "B", "in");
  g_assert_cmpuint (out->len, ==, 2);
  g_assert_false (
      fb_rect_meets (fb_sheet_get_block (sheet, "Lag")->bounds, fb_sheet_get_block (sheet, "A")->bounds));
  g_assert_false (
      fb_rect_meets (fb_sheet_get_block (sheet, "Lag")->bounds, fb_sheet_get_block (sheet, "B")->bounds));
}

static void
test_flip_and_tidy_in_a_frame (void)
{
  g_autoptr (FbSheet) sheet = fb_sheet_new (
      PAIR "note F text=Title width=600 height=200 pos=-40,-60\nmodule C Gain in=B.out pos=900,0");
  g_autoptr (GString) text = g_string_new (NULL);
  const FbId ids[] = { fb_sheet_get_block (sheet, "A")->id, fb_sheet_get_block (sheet, "B")->id };
  g_autoptr (GArray) way = trace (sheet, "C", "in");

  g_assert_cmpuint (way->len, ==, 2);
  g_assert_null (fb_hit_block (sheet->scene, (FbPoint){ 250, 100 }));
  g_assert_true (fb_hit_block (sheet->scene, (FbPoint){ 250, -50 }) == fb_sheet_get_block (sheet, "F"));

  fb_append_flip (text, sheet->scene, ids, G_N_ELEMENTS (ids));
  apply (sheet, text);
  g_assert_cmpfloat (fb_sheet_get_pin (sheet, "B", "out")->at.x, ==, 0);
  g_assert_true (has_wire_at (sheet, 250, 30));

  fb_append_tidying (text, sheet->scene, NULL, 0);
  apply (sheet, text);
  g_assert_cmpfloat (fb_sheet_get_pin (sheet, "A", "out")->at.x, <,
                     fb_sheet_get_pin (sheet, "B", "in")->at.x);
  g_assert_false (fb_sheet_get_block (sheet, "B")->is_flipped);
  g_assert_true (
      fb_rect_encloses (fb_sheet_get_block (sheet, "F")->body, fb_sheet_get_block (sheet, "B")->bounds));
}

static void
test_arrange (void)
{
  const FbRect boxes[] = { { 400, 0, 100, 60 }, { 0, 50, 80, 60 }, { 90, 200, 40, 120 } };
  FbPoint shifts[G_N_ELEMENTS (boxes)];

  /* 500 less the 220 that is filled leaves two gaps of 140. */
  fb_arrange (boxes, G_N_ELEMENTS (boxes), FB_ARRANGE_SPREAD, FALSE, shifts);
  g_assert_true (shifts[0].x == 0 && shifts[1].x == 0 && shifts[2].x == 80 + 140 - 90 && shifts[2].y == 0);
  fb_arrange (boxes, G_N_ELEMENTS (boxes), FB_ARRANGE_MIDDLE, TRUE, shifts);
  g_assert_true (shifts[0].y == 130 && shifts[1].y == 80 && shifts[2].y == -100);
  fb_arrange (boxes, G_N_ELEMENTS (boxes), FB_ARRANGE_END, FALSE, shifts);
  g_assert_true (shifts[0].x == 0 && shifts[1].x == 420 && shifts[2].x == 370);
}

static FbTurn
get_turn (FbSheet *sheet, const char *name)
{
  fb_scene_mark_turns (sheet->scene, 0, TRUE);
  return fb_scene_get_turn (sheet->scene, fb_sheet_get_block (sheet, name)->id);
}

static void
test_order (void)
{
  g_autoptr (FbSheet) sheet = fb_sheet_new (PAIR "module C Gain in=B.out k=C.out");
  g_autoptr (GString) text = g_string_new (NULL);

  g_assert_true (get_turn (sheet, "C").loop != 0 && get_turn (sheet, "B").loop == 0);
  fb_sheet_edit (sheet, "option order=listed");
  fb_append_reorder (text, sheet->model, fb_model_find (sheet->model, "A"), -1);
  g_assert_cmpuint (text->len, ==, 0);
  fb_append_reorder (text, sheet->model, fb_model_find (sheet->model, "A"), 1);
  apply (sheet, text);
  g_assert_true (get_turn (sheet, "B").number == 1 && get_turn (sheet, "A").number == 2);
}

static void
test_wires_forget_the_past (void)
{
  g_autoptr (FbSheet) sheet = fb_sheet_new (PAIR);

  g_assert_true (has_wire_at (sheet, 250, 30));
  fb_sheet_edit (sheet, "module X Sum count=9 pos=220,-60");
  g_assert_false (has_wire_at (sheet, 250, 30));
  fb_sheet_edit (sheet, "delete X");
  g_assert_true (has_wire_at (sheet, 250, 30));
}

static void
test_reveal_moves_no_more_than_it_must (void)
{
  FbViewport view = { 1, { 0, 0 }, 800, 600 };
  const FbRect inside = { 100, 100, 200, 200 }, astride = { 700, 100, 200, 200 },
               wide = { -300, 0, 1200, 300 };

  fb_viewport_reveal (&view, inside, 0.5);
  g_assert_true (fb_point_equal (view.scroll, (FbPoint){ 0, 0 }));
  fb_viewport_reveal (&view, astride, 0.5);
  g_assert_true (fb_rect_encloses (fb_viewport_get_area (&view), astride));
  g_assert_true (view.zoom == 1 && view.scroll.y == 0 && view.scroll.x < 120);
  fb_viewport_reveal (&view, wide, 0.5);
  g_assert_true (fb_rect_encloses (fb_viewport_get_area (&view), wide));
}

static void
test_unwired_logic_inputs_show_their_values (void)
{
  g_autoptr (FbSheet) sheet = fb_sheet_new ("module M Motor");
  const FbItem *motor = fb_model_find (sheet->model, "M");
  g_autofree char *permit = fb_module_dup_constant (motor, fb_shape_find (motor->module.shape, "permit1"));
  g_autofree char *trip = fb_module_dup_constant (motor, fb_shape_find (motor->module.shape, "trip1"));

  g_assert_cmpstr (permit, ==, "true");
  g_assert_cmpstr (trip, ==, "false");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/shaping/connectors", test_connectors);
  g_test_add_func ("/shaping/composite-page", test_composite_page);
  g_test_add_func ("/shaping/hand-route", test_hand_route);
  g_test_add_func ("/shaping/splice-makes-room", test_splice_makes_room);
  g_test_add_func ("/shaping/reveal-moves-no-more-than-it-must", test_reveal_moves_no_more_than_it_must);
  g_test_add_func ("/shaping/unwired-logic-inputs-show-their-values",
                   test_unwired_logic_inputs_show_their_values);
  g_test_add_func ("/shaping/flip-and-tidy-in-a-frame", test_flip_and_tidy_in_a_frame);
  g_test_add_func ("/shaping/arrange", test_arrange);
  g_test_add_func ("/shaping/order", test_order);
  g_test_add_func ("/shaping/wires-forget-the-past", test_wires_forget_the_past);
  return g_test_run ();
}
