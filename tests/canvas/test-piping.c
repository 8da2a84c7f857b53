/* Equipment and pipes on a diagram. */
#include "canvas/diagram/fb-addition.h"
#include "canvas/diagram/fb-equipment-block.h"
#include "canvas/diagram/fb-paint.h"
#include "canvas/diagram/fb-pipe-edits.h"
#include "canvas/diagram/fb-way.h"
#include "tests/canvas/fb-sheet-rig.h"

/* A feeds B in line, and C and D below. */
#define HEADER                                                                                               \
  "module A Pump pos=0,0\nmodule B Valve pos=800,0\nmodule C Valve pos=800,200\nmodule D Valve "             \
  "pos=800,400\n"                                                                                            \
  "pipe A B\npipe A C\npipe A D\n"

static const FbNet *
get_net (FbSheet *sheet, const char *name, const char *port)
{
  g_autoptr (GPtrArray) nets = fb_sheet_list_nets (sheet);

  return fb_scene_get_net (sheet->scene, fb_sheet_get_pin (sheet, name, port)->source);
}

static FbId
get_vessel (FbSheet *sheet, const char *name, const char *port)
{
  const FbItem *module = fb_model_find (sheet->model, name);

  return module->bindings[fb_shape_find (module->module.shape, port)].to.id;
}

/* A point on the pipe that goes down from B's row to C's. */
static FbPoint
find_downcomer (const FbNet *net)
{
  FbStretch stretch;

  fb_net_find_leg (net, (FbPoint){ 780, 130 }, &stretch);
  return fb_stretch_get_foot (&stretch, (FbPoint){ 780, 130 });
}

static void
test_straight_and_bare (void)
{
  g_autoptr (FbSheet) sheet =
      fb_sheet_new ("module A Pump pos=0,0\nmodule B Valve pos=300,0\npipe A B node=N");
  FbId node = fb_model_find (sheet->model, "N")->id;

  g_assert_null (fb_scene_get_block (sheet->scene, node));
  g_assert_cmpuint (fb_net_get_branch (get_net (sheet, "B", "from"), 0)->points->len, ==, 2);

  fb_sheet_edit (sheet, "module S Sine pos=0,-200\nconnect S.out B.demand\nmodule G Gain in=N.p pos=0,300");
  g_assert_cmpuint (fb_net_get_branch (get_net (sheet, "B", "from"), 0)->points->len, ==, 2);
  g_assert_true (fb_scene_is_remote (sheet->scene, fb_sheet_get_pin (sheet, "G", "in")));

  fb_sheet_edit (sheet, "edit N pos=150,20");
  g_assert_cmpuint (get_net (sheet, "B", "from")->source.id, ==, node);
  g_assert_cmpuint (get_net (sheet, "B", "from")->branches->len, ==, 2);
  g_assert_false (fb_scene_is_remote (sheet->scene, fb_sheet_get_pin (sheet, "G", "in")));
}

/* What enters each tee leaves it, also where a branch flows backwards. */
static void
test_flows_at_tees (void)
{
  g_autoptr (FbSheet) sheet = fb_sheet_new (HEADER);
  const FbNet *net = get_net (sheet, "B", "from");
  g_autoptr (GArray) stretches = fb_net_divide (net, (double[]){ 5, 2, -3 });
  const struct
  {
    FbPoint at;
    double flow;
  } expected[] = {
    { { 70, 30 }, 4 },   { { 795, 30 }, 5 },   { find_downcomer (net), -1 },
    { { 795, 230 }, 2 }, { { 795, 430 }, -3 },
  };

  for (guint e = 0; e < G_N_ELEMENTS (expected); e++)
    {
      double flow = NAN;

      for (guint i = 0; i < stretches->len; i++)
        if (fb_point_equal (fb_stretch_get_foot (&g_array_index (stretches, FbStretch, i), expected[e].at),
                            expected[e].at))
          flow = g_array_index (stretches, FbStretch, i).flow;
      g_assert_cmpfloat (flow, ==, expected[e].flow);
    }
  g_assert_cmpfloat (fb_get_arrow_size (1e-9), ==, 0);
  g_assert_cmpfloat (fb_get_arrow_size (-100), >, fb_get_arrow_size (1));
}

static void
test_cut_between_tees (void)
{
  g_autoptr (FbSheet) sheet = fb_sheet_new (HEADER);
  g_autoptr (GString) text = g_string_new (NULL);
  const FbNet *net = get_net (sheet, "B", "from");

  fb_append_cut (text, sheet->scene, fb_net_find_leg (net, find_downcomer (net), NULL));
  fb_sheet_edit (sheet, "%s", text->str);
  g_assert_cmpuint (get_vessel (sheet, "A", "to"), ==, get_vessel (sheet, "B", "from"));
  g_assert_cmpuint (get_vessel (sheet, "C", "from"), ==, get_vessel (sheet, "D", "from"));
  g_assert_cmpuint (get_vessel (sheet, "C", "from"), !=, get_vessel (sheet, "B", "from"));
  g_assert_true (get_vessel (sheet, "A", "to") && get_vessel (sheet, "C", "from"));
}

static void
insert (FbSheet *sheet, const char *word, FbPoint centre)
{
  g_autoptr (GPtrArray) nets = fb_sheet_list_nets (sheet);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (FbItem) item = fb_addition_new (sheet->scene, word);
  g_autofree FbDiagramBlock *block = fb_addition_preview (sheet->scene, item, centre);

  fb_append_addition (text, sheet->scene, item, block);
  if (fb_find_splice (sheet->scene, block))
    fb_append_splice (text, sheet->scene, item, block, fb_find_splice (sheet->scene, block));
  fb_sheet_edit (sheet, "%s", text->str);
}

static void
test_insert (void)
{
  g_autoptr (FbSheet) sheet =
      fb_sheet_new (HEADER "module S Boundary pos=0,700\nmodule R Pump to=S flip=true pos=600,700");

  insert (sheet, "CheckValve", (FbPoint){ 300, 38 });
  g_assert_cmpfloat (fb_sheet_get_block (sheet, "CheckValve")->origin.y, ==, 0);
  g_assert_cmpuint (get_net (sheet, "A", "to")->branches->len, ==, 1);
  g_assert_cmpuint (get_vessel (sheet, "CheckValve", "from"), ==, get_vessel (sheet, "A", "to"));
  g_assert_cmpuint (get_net (sheet, "CheckValve", "to")->branches->len, ==, 3);

  insert (sheet, "Valve", (FbPoint){ 300, 730 });
  g_assert_true (fb_sheet_get_block (sheet, "Valve")->is_flipped);
  g_assert_cmpuint (get_vessel (sheet, "Valve", "from"), ==, get_vessel (sheet, "R", "to"));
  g_assert_cmpuint (get_vessel (sheet, "Valve", "to"), ==, fb_model_find (sheet->model, "S")->id);

  insert (sheet, "Gain", (FbPoint){ 560, 30 });
  g_assert_true (fb_diagram_block_is_unwired (fb_sheet_get_block (sheet, "Gain")));
}

static void
test_between_sheets (void)
{
  g_autoptr (FbSheet) sheet =
      fb_sheet_new ("sheet Far\nmodule A Pump pos=0,0\nmodule B Valve pos=300,0\npipe A B");

  g_assert_cmpfloat (fb_sheet_get_pin (sheet, "A", "to")->link_width, ==, 0);
  fb_sheet_edit (sheet, "edit B sheet=Far");
  g_assert_cmpfloat (fb_sheet_get_pin (sheet, "A", "to")->link_width, >, 0);
  fb_sheet_turn_to (sheet, "Far");
  g_assert_cmpfloat (fb_sheet_get_pin (sheet, "B", "from")->link_width, >, 0);
}

static void
test_layout_follows_paths (void)
{
  static const char *const chain[] = { "IN", "P", "V", "OUT" };
  g_autoptr (FbSheet) sheet = fb_sheet_new (
      "module OUT Boundary\nmodule V Valve to=OUT\nmodule P Pump from=IN\nmodule IN Boundary\npipe P V");

  for (guint i = 1; i < G_N_ELEMENTS (chain); i++)
    {
      g_assert_cmpfloat (fb_sheet_get_block (sheet, chain[i])->origin.x, >,
                         fb_sheet_get_block (sheet, chain[i - 1])->origin.x);
      g_assert_cmpfloat (fb_sheet_get_block (sheet, chain[i])->origin.y, ==,
                         fb_sheet_get_block (sheet, "IN")->origin.y);
    }
  g_assert_true (fb_sheet_get_block (sheet, "OUT")->is_flipped);
}

static void
test_composite (void)
{
  g_autoptr (FbSheet) sheet =
      fb_sheet_new ("module A Pump pos=0,0\nmodule B CheckValve pos=200,0\npipe A B\ngroup K Skid A B");

  g_assert_cmpint (fb_sheet_get_pin (sheet, "K", "from")->facing, ==, -1);
  g_assert_cmpint (fb_sheet_get_pin (sheet, "K", "to")->facing, ==, 1);
  fb_sheet_turn_to (sheet, "Skid");
  g_assert_cmpuint (get_net (sheet, "Skid/B", "to")->branches->len, ==, 1);
}

static void
test_bend_from_below (void)
{
  g_autoptr (FbSheet) sheet = fb_sheet_new ("module T Tank pos=0,0\nmodule P Pump from=T.bottom pos=400,200");
  const FbNet *net = get_net (sheet, "P", "from");
  FbRef inlet = fb_sheet_get_pin (sheet, "P", "from")->port;
  g_autoptr (GArray) way = fb_net_trace (net, inlet);
  g_autoptr (GArray) bent = fb_way_bend (way, (FbPoint){ 200, 230 }, (FbPoint){ 200, 320 });

  g_assert_cmpuint (way->len, ==, 3);
  g_assert_true (fb_scene_bend (sheet->scene, inlet, bent));
  g_assert_nonnull (fb_net_find_branch (get_net (sheet, "P", "from"), (FbRect){ 199, 319, 2, 2 }));
}

static void
test_arrows_clear_crossings (void)
{
  FbStretch pipe = { { 0, 0 }, { 260, 0 } };

  for (int x = 0; x <= 260; x += 5)
    {
      g_autoptr (GArray) crossings = g_array_new (FALSE, FALSE, sizeof (FbPoint));
      g_autoptr (GArray) arrows = NULL;

      g_array_append_vals (crossings, &(FbPoint){ x, 0 }, 1);
      arrows = fb_stretch_place_arrows (&pipe, crossings);
      g_assert_cmpuint (arrows->len, ==, 2);
      for (guint i = 0; i < arrows->len; i++)
        g_assert_cmpfloat (fabs (g_array_index (arrows, double, i) - x), >, FB_FLOW_MARGIN + FB_PIPE_WIDTH);
    }
}

static void
test_fillings (void)
{
  static const struct
  {
    const char *module, *port;
    double full;
  } CASES[] = {
    { "Tank height=7", "level", 7 },
    { "Valve", "position", 100 },
    { "HandValve", "opening", 100 },
    { "Pump", "speed", 100 },
    { "Fan", "speed", 100 },
    { "ReliefValve", "lift", 100 },
    { "Pipe" },
    { "Drum" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (CASES); i++)
    {
      g_autofree char *text = g_strconcat ("module M ", CASES[i].module, NULL);
      g_autoptr (FbSheet) sheet = fb_sheet_new (text);
      const FbItem *module = fb_model_find (sheet->model, "M");
      double full;
      int port = fb_equipment_find_filling (module, &full);

      g_assert_cmpstr (port < 0 ? NULL : module->module.shape->ports[port].name, ==, CASES[i].port);
      g_assert_true (port < 0 || full == CASES[i].full);
    }
}

/* Whether the two run side by side, one step of the grid apart, for more than a flange's length. */
static gboolean
brush (const FbNet *one, const FbNet *other)
{
  g_autoptr (GArray) ours = fb_net_divide (one, NULL);
  g_autoptr (GArray) theirs = fb_net_divide (other, NULL);

  for (guint i = 0; i < ours->len; i++)
    for (guint j = 0; j < theirs->len; j++)
      {
        const FbStretch *a = &g_array_index (ours, FbStretch, i), *b = &g_array_index (theirs, FbStretch, j);
        FbPoint start = fb_stretch_get_foot (a, b->from), end = fb_stretch_get_foot (a, b->to);

        if (fb_point_distance (start, end) > 3 * FB_GRID_STEP &&
            fb_point_distance (start, fb_stretch_get_foot (b, start)) <= FB_GRID_STEP)
          return TRUE;
      }
  return FALSE;
}

static void
test_pipes_keep_apart (void)
{
  g_autoptr (FbSheet) sheet =
      fb_sheet_new ("module A Valve pos=0,0\nmodule B Valve pos=0,120\nmodule C Valve pos=0,240\n"
                    "module X Valve pos=400,700\nmodule Y Valve pos=400,580\nmodule Z Valve "
                    "pos=400,460\npipe A Z\npipe B Y\npipe C X");
  g_autoptr (GPtrArray) nets = fb_sheet_list_nets (sheet);

  g_assert_cmpuint (nets->len, ==, 3);
  for (guint i = 0; i < nets->len; i++)
    g_assert_false (brush (nets->pdata[i], nets->pdata[(i + 1) % nets->len]));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/piping/straight-and-bare", test_straight_and_bare);
  g_test_add_func ("/piping/flows-at-tees", test_flows_at_tees);
  g_test_add_func ("/piping/cut-between-tees", test_cut_between_tees);
  g_test_add_func ("/piping/arrows-clear-crossings", test_arrows_clear_crossings);
  g_test_add_func ("/piping/pipes-keep-apart", test_pipes_keep_apart);
  g_test_add_func ("/piping/fillings", test_fillings);
  g_test_add_func ("/piping/insert", test_insert);
  g_test_add_func ("/piping/between-sheets", test_between_sheets);
  g_test_add_func ("/piping/layout-follows-paths", test_layout_follows_paths);
  g_test_add_func ("/piping/composite", test_composite);
  g_test_add_func ("/piping/bend-from-below", test_bend_from_below);
  return g_test_run ();
}
