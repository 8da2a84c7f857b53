#include "canvas/panel/fb-pipes.h"
#include "engine/commands/fb-clip.h"
#include "tests/panel/fb-desk.h"

#define PLANT                                                                                                \
  "var LT-101 unit=m low=0 high=2 desc=Level\n"                                                              \
  "var PT-101 unit=bar low=5 high=40\n"                                                                      \
  "var SP flags=operator\n"                                                                                  \
  "var START type=bool flags=operator\n"                                                                     \
  "module P-101 Motor\n"                                                                                     \
  "alarm LAH LT-101 kind=high limit=1\n"                                                                     \
  "panel P style=hard\n"

static gboolean
is_offered (FbDesk *desk, const char *tag, const char *type, guint among)
{
  g_autoptr (GPtrArray) offers = fb_panel_list_offers (desk->scene, tag);
  guint index;

  return g_ptr_array_find (offers, fb_instrument_types_find (type), &index) && index < among;
}

static void
test_offers (void)
{
  g_auto (FbDesk) desk = fb_desk_open (PLANT);

  g_assert_true (is_offered (&desk, "LT-101", "RoundMeter", 4));
  g_assert_false (is_offered (&desk, "LT-101", "Knob", G_MAXUINT));
  g_assert_true (is_offered (&desk, "SP", "Knob", 4));
  g_assert_true (is_offered (&desk, "START", "PushButton", 4));
  g_assert_true (is_offered (&desk, "P-101", "Pump", 3));
  g_assert_true (is_offered (&desk, "LAH", "Annunciator", 1));
  g_assert_false (is_offered (&desk, "Nothing", "RoundMeter", G_MAXUINT));
}

/* Whatever is offered must come out sound. */
static void
test_every_offer (void)
{
  static const char *const TAGS[] = { "LT-101", "SP", "START", "P-101", "LAH" };
  g_auto (FbDesk) desk = fb_desk_open (PLANT);

  for (guint t = 0; t < G_N_ELEMENTS (TAGS); t++)
    {
      g_autoptr (GPtrArray) offers = fb_panel_list_offers (desk.scene, TAGS[t]);

      g_assert_cmpuint (offers->len, >, 0);
      for (guint i = 0; i < offers->len; i++)
        {
          g_autofree char *name =
              fb_append_instrument (desk.text, desk.scene, offers->pdata[i], (FbPoint){ 10, 20 }, TAGS[t]);

          g_assert_nonnull (strstr (desk.text->str, TAGS[t]));
          fb_desk_do (&desk, "advance 100ms");
          fb_desk_assert_problem (&desk, name, NULL);
          g_assert_cmpint (fb_instrument_get_worst_state (fb_desk_part (&desk, name, 0)), ==, FB_LIVE_GOOD);
        }
    }
}

static double
get_shown (FbDesk *desk, const char *name, const char *key)
{
  const FbInstrument *part = fb_desk_part (desk, name, 0);

  return fb_instrument_get_number (part, fb_part_index (part, key));
}

static void
test_equipment (void)
{
  static const struct
  {
    const char *module, *type, *key;
    double shown;
  } DROPS[] = {
    { "P1", "Pump", "running", 1 },         { "F1", "Fan", "running", 0 },
    { "V1", "ControlValve", "demand", 30 }, { "H1", "HandValve", "position", 40 },
    { "T1", "Tank", "value", 1.5 },
  };
  g_auto (FbDesk) desk = fb_desk_open ("module P1 Pump\nmodule F1 Fan run=0\nmodule V1 Valve demand=30\n"
                                       "var Q low=0 high=7\nmodule H1 HandValve opening=40 q=Q\n"
                                       "module T1 Tank initial=1.5\nmodule M Motor\npanel P\n");
  g_auto (GStrv) names = g_new0 (char *, G_N_ELEMENTS (DROPS) + 1);

  for (guint i = 0; i < G_N_ELEMENTS (DROPS); i++)
    {
      g_assert_true (is_offered (&desk, DROPS[i].module, DROPS[i].type, 1));
      names[i] = fb_append_instrument (desk.text, desk.scene, fb_instrument_types_find (DROPS[i].type),
                                       (FbPoint){ 10, 20 }, DROPS[i].module);
      fb_desk_do (&desk, "advance 100ms");
      fb_desk_assert_problem (&desk, names[i], NULL);
      g_assert_cmpint (fb_instrument_get_worst_state (fb_desk_part (&desk, names[i], 0)), ==, FB_LIVE_GOOD);
      g_assert_cmpfloat_with_epsilon (get_shown (&desk, names[i], DROPS[i].key), DROPS[i].shown, 1e-9);
    }
  g_assert_cmpfloat (get_shown (&desk, names[3], "high"), ==, 100);
  g_assert_true (is_offered (&desk, "T1.bottom", "Value", G_MAXUINT));

  g_string_printf (desk.text, "edit %s module=@M\n", names[0]);
  fb_desk_do (&desk, "advance 100ms");
  g_assert_cmpfloat (get_shown (&desk, names[0], "running"), ==, 0);
  g_assert_cmpfloat (get_shown (&desk, names[0], "fault"), ==, 0);
}

static void
drop_on (FbDesk *desk, const char *name, const char *tag)
{
  g_autoptr (GArray) sockets = fb_panel_list_sockets (desk->scene, fb_desk_id (desk, name), tag);

  g_assert_cmpuint (sockets->len, ==, 1);
  fb_append_binding (desk->text, desk->scene, fb_desk_id (desk, name), g_array_index (sockets, int, 0), tag);
  fb_desk_do (desk, "");
}

static void
test_binding (void)
{
  g_auto (FbDesk) desk = fb_desk_open (PLANT "instrument M RoundMeter panel=P\ninstrument T Trend panel=P");

  drop_on (&desk, "M", "LT-101");
  g_assert_cmpstr (fb_desk_get (&desk, "M", "value"), ==, "@LT-101");
  g_assert_cmpstr (fb_desk_get (&desk, "M", "label"), ==, "Level");
  g_assert_cmpstr (fb_desk_get (&desk, "M", "unit"), ==, "m");
  g_assert_cmpstr (fb_desk_get (&desk, "M", "high"), ==, "2");

  fb_desk_do (&desk, "edit M label=Mine");
  drop_on (&desk, "M", "PT-101");
  g_assert_cmpstr (fb_desk_get (&desk, "M", "label"), ==, "Mine");
  g_assert_cmpstr (fb_desk_get (&desk, "M", "unit"), ==, "bar");
  g_assert_cmpstr (fb_desk_get (&desk, "M", "low"), ==, "5");

  drop_on (&desk, "M", "LAH");
  g_assert_cmpstr (fb_desk_get (&desk, "M", "alarm"), ==, "@LAH");
  g_assert_cmpstr (fb_desk_get (&desk, "M", "unit"), ==, "bar");

  drop_on (&desk, "T", "LT-101");
  drop_on (&desk, "T", "PT-101");
  g_assert_cmpstr (fb_desk_get (&desk, "T", "value"), ==, "@LT-101");
  g_assert_cmpstr (fb_desk_get (&desk, "T", "value2"), ==, "@PT-101");
}

static void
assert_stacked (FbDesk *desk, const char *name, FbStacking how, const char *expected)
{
  g_autoptr (GString) order = g_string_new (NULL);
  const GPtrArray *pieces = fb_panel_scene_get_pieces (desk->scene);

  fb_append_stacking (desk->text, desk->scene, (FbId[]){ fb_desk_id (desk, name) }, 1, how);
  fb_desk_do (desk, "");
  for (guint i = 0; i < pieces->len; i++)
    g_string_append (order, fb_model_get (desk->model, ((FbPiece *) pieces->pdata[i])->id)->name);
  g_assert_cmpstr (order->str, ==, expected);
}

static void
test_stacking (void)
{
  g_auto (FbDesk) desk =
      fb_desk_open ("panel P\ninstrument A Lamp panel=P pos=0,0\ninstrument B Lamp panel=P pos=500,0\n"
                    "instrument C Lamp panel=P pos=10,0\ninstrument D Lamp panel=P pos=20,0");

  assert_stacked (&desk, "A", FB_STACK_RAISE, "BCAD");
  assert_stacked (&desk, "B", FB_STACK_RAISE, "BCAD");
  assert_stacked (&desk, "D", FB_STACK_LOWER, "BCDA");
  assert_stacked (&desk, "A", FB_STACK_BACK, "ABCD");
  assert_stacked (&desk, "A", FB_STACK_BACK, "ABCD");
  assert_stacked (&desk, "B", FB_STACK_FRONT, "ACDB");
  g_assert_true (fb_panel_scene_pick (desk.scene, (FbPoint){ 25, 5 }, FALSE) == fb_desk_piece (&desk, "D"));
  fb_desk_do (&desk, "edit D locked=true");
  g_assert_true (fb_panel_scene_pick (desk.scene, (FbPoint){ 25, 5 }, FALSE) == fb_desk_piece (&desk, "C"));
}

static void
test_turning (void)
{
  g_auto (FbDesk) desk = fb_desk_open ("panel P\ninstrument A Rectangle panel=P pos=0,0 size=100,20\n"
                                       "instrument B Rectangle panel=P pos=0,80 size=20,20");
  const FbId ids[] = { fb_desk_id (&desk, "A"), fb_desk_id (&desk, "B") };

  /* In a square of 100, the top edge becomes the right one, and the bottom left corner the top left. */
  fb_append_turn (desk.text, desk.scene, ids, 2, 90);
  fb_desk_do (&desk, "");
  g_assert_true (fb_rect_equal (fb_panel_place_get_bounds (fb_desk_piece (&desk, "A")->place),
                                (FbRect){ 80, 0, 20, 100 }));
  g_assert_true (fb_rect_equal (fb_desk_piece (&desk, "B")->place.box, (FbRect){ 0, 0, 20, 20 }));
  g_assert_null (fb_panel_scene_pick (desk.scene, (FbPoint){ 50, 50 }, FALSE));
  g_assert_nonnull (fb_panel_scene_pick (desk.scene, (FbPoint){ 90, 95 }, FALSE));

  fb_append_turn (desk.text, desk.scene, ids, 2, -90);
  fb_desk_do (&desk, "");
  g_assert_null (fb_desk_get (&desk, "A", "angle"));
  g_assert_true (fb_rect_equal (fb_desk_piece (&desk, "A")->place.box, (FbRect){ 0, 0, 100, 20 }));
}

static void
assert_route (GArray *taken, const char *expected)
{
  g_autoptr (GArray) route = taken;
  g_autofree char *text = fb_panel_print_points ((FbPoint *) route->data, route->len, 1);

  g_assert_cmpstr (text, ==, expected);
}

static void
test_routes (void)
{
  const FbJoint right = { { 0, 0 }, { 1, 0 } };
  g_autoptr (GArray) straight = fb_route_join (right, (FbJoint){ { 100, 0 }, { -1, 0 } });
  g_autoptr (GArray) bent = fb_route_join (right, (FbJoint){ { 100, 60 }, { 0, -1 } });

  assert_route (g_array_ref (straight), "0,0 100,0");
  assert_route (g_array_ref (bent), "0,0 100,0 100,60");
  assert_route (fb_route_join (right, (FbJoint){ { 100, 60 }, { -1, 0 } }), "0,0 50,0 50,60 100,60");
  assert_route (fb_route_join (right, (FbJoint){ { -100, 60 }, { -1, 0 } }),
                "0,0 20,0 20,30 -120,30 -120,60 -100,60");

  assert_route (fb_route_pull (straight, 2, (FbPoint){ 150, 0 }), "0,0 150,0");
  assert_route (fb_route_pull (straight, 2, (FbPoint){ 150, 40 }), "0,0 150,0 150,40");
  assert_route (fb_route_pull (straight, 1, (FbPoint){ 50, 30 }), "0,0 0,30 100,30 100,0");
  assert_route (fb_route_pull (bent, 0, (FbPoint){ 10, 20 }), "10,20 100,20 100,60");
  assert_route (fb_route_pull (bent, 4, (FbPoint){ 70, 90 }), "0,0 70,0 70,90");
  assert_route (fb_route_pull (bent, 2, (FbPoint){ 0, 60 }), "0,0 0,60 100,60");
}

static void
test_pipes (void)
{
  g_auto (FbDesk) desk =
      fb_desk_open ("panel P\ninstrument V HandValve panel=P pos=100,100 size=40,40 angle=90");
  FbJoint nozzle = fb_find_joint (desk.scene, (FbPoint){ 123, 144 }, 8, 0);
  g_autoptr (GArray) route = fb_route_join (nozzle, fb_find_joint (desk.scene, (FbPoint){ 302, 247 }, 8, 0));
  g_autofree char *name = fb_append_pipe (desk.text, desk.scene, route);
  FbJoint tee;

  g_assert_cmpint (nozzle.kind, ==, FB_JOINT_NOZZLE);
  fb_desk_do (&desk, "");
  assert_route (fb_piece_dup_route (fb_desk_piece (&desk, name)), "120,140 120,250 300,250");
  g_assert_true (fb_panel_scene_get_pieces (desk.scene)->pdata[0] == fb_desk_piece (&desk, name));
  g_assert_null (fb_panel_scene_pick (desk.scene, (FbPoint){ 250, 180 }, FALSE));

  tee = fb_find_joint (desk.scene, (FbPoint){ 203, 243 }, 8, 0);
  g_assert_cmpint (tee.kind, ==, FB_JOINT_PIPE);
  g_assert_true (fb_point_equal (tee.at, (FbPoint){ 200, 250 }));
}

static void
tow (FbDesk *desk, const char *name, double dx, double dy)
{
  g_autoptr (GHashTable) none = g_hash_table_new (NULL, NULL);
  FbPanelPlace place = fb_desk_piece (desk, name)->place;

  place.box = fb_rect_shift (place.box, dx, dy);
  fb_panel_scene_tow (desk->scene, fb_desk_id (desk, name), place, none);
}

static void
test_towing (void)
{
  g_auto (FbDesk) desk = fb_desk_open ("panel P\ninstrument A HandValve panel=P pos=0,0 size=40,40\n"
                                       "instrument B HandValve panel=P pos=140,0 size=40,40\n"
                                       "instrument Line Pipe panel=P pos=40,10 size=100,20");

  tow (&desk, "B", 0, 60);
  assert_route (fb_piece_dup_route (fb_desk_piece (&desk, "Line")), "40,20 90,20 90,80 140,80");
  tow (&desk, "A", 0, 60);
  assert_route (fb_piece_dup_route (fb_desk_piece (&desk, "Line")), "40,80 140,80");
  fb_panel_scene_release (desk.scene);
  assert_route (fb_piece_dup_route (fb_desk_piece (&desk, "Line")), "40,20 140,20");

  tow (&desk, "B", 0, 60);
  fb_append_towed (desk.text, desk.scene);
  fb_desk_do (&desk, "edit B pos=140,60");
  fb_panel_scene_release (desk.scene);
  tow (&desk, "B", 100, 10);
  assert_route (fb_piece_dup_route (fb_desk_piece (&desk, "Line")), "40,20 90,20 90,90 240,90");
}

static void
test_paste (void)
{
  g_auto (FbDesk) desk = fb_desk_open (
      PLANT
      "var LT-201\ninstrument A RoundMeter panel=P pos=10,10 value=@LT-101 label=LT-101 group=G unit=101\n"
      "instrument B Lamp panel=P pos=50,70 value=@P-101.running group=G");
  const FbId ids[] = { fb_desk_id (&desk, "A"), fb_desk_id (&desk, "B") };
  g_autofree char *clip = fb_clip_copy (desk.model, ids, 2);
  g_auto (GStrv) names = NULL;
  g_autofree char *edit = fb_clip_paste (
      desk.model, clip, &(FbPasting){ fb_desk_id (&desk, "P"), 300, 400, "101", "201" }, &names, NULL);
  g_autoptr (GError) error = NULL;

  fb_desk_do (&desk, edit);
  g_assert_cmpstrv (names, ((const char *[]){ "A2", "B2", NULL }));
  g_assert_cmpstr (fb_desk_get (&desk, "A2", "value"), ==, "@LT-201");
  g_assert_cmpstr (fb_desk_get (&desk, "A2", "label"), ==, "LT-201");
  g_assert_cmpstr (fb_desk_get (&desk, "A2", "unit"), ==, "101");
  g_assert_cmpstr (fb_desk_get (&desk, "B2", "value"), ==, "@P-201.running");
  g_assert_cmpfloat (fb_desk_piece (&desk, "B2")->place.box.x, ==, 340);
  g_assert_cmpfloat (fb_desk_piece (&desk, "B2")->place.box.y, ==, 460);
  g_assert_cmpuint (fb_desk_piece (&desk, "B2")->leader, ==, fb_desk_id (&desk, "A2"));
  g_assert_cmpuint (fb_desk_piece (&desk, "B")->leader, ==, ids[0]);

  g_assert_null (fb_clip_paste (desk.model, clip, &(FbPasting){ 0 }, &names, &error));
  g_assert_nonnull (strstr (error->message, "on a panel"));
  g_clear_error (&error);
  g_assert_null (
      fb_clip_paste (desk.model, "module X Lag", &(FbPasting){ fb_desk_id (&desk, "P") }, &names, &error));
  g_assert_nonnull (strstr (error->message, "on a diagram"));
}

static void
test_room (void)
{
  g_auto (FbDesk) desk =
      fb_desk_open ("panel P size=400,100\ninstrument A Lamp panel=P pos=300,0 size=100,100\n"
                    "instrument B Lamp panel=P pos=200,0 size=100,100");

  g_assert_true (fb_point_equal (fb_panel_scene_find_room (desk.scene, (FbRect){ 300, 0, 100, 100 }),
                                 (FbPoint){ -200, 0 }));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/building/offers", test_offers);
  g_test_add_func ("/building/equipment", test_equipment);
  g_test_add_func ("/building/every-offer", test_every_offer);
  g_test_add_func ("/building/binding", test_binding);
  g_test_add_func ("/building/stacking", test_stacking);
  g_test_add_func ("/building/turning", test_turning);
  g_test_add_func ("/building/routes", test_routes);
  g_test_add_func ("/building/pipes", test_pipes);
  g_test_add_func ("/building/towing", test_towing);
  g_test_add_func ("/building/paste", test_paste);
  g_test_add_func ("/building/room", test_room);
  return g_test_run ();
}
