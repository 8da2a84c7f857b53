#include "tests/canvas/fb-sheet-rig.h"
#include "tests/engine/fb-scratch.h"

#define N_SEEDS 30

static FbRect
segment_of (const FbNetBranch *branch, guint end)
{
  return fb_rect_around (fb_branch_get_point (branch, end - 1), fb_branch_get_point (branch, end), 0.25);
}

static void
assert_joined (FbSheet *sheet, const FbPin *input)
{
  const FbNet *net = fb_scene_get_net (sheet->scene, input->source);
  g_autoptr (GArray) way = NULL;
  const FbPoint *points;

  g_assert_nonnull (net);
  way = fb_net_trace (net, input->port);
  points = (FbPoint *) way->data;
  g_assert_cmpuint (way->len, >=, 2);
  g_assert_true (fb_point_equal (points[0], input->at));
  g_assert_true (fb_point_equal (points[way->len - 1], fb_scene_get_pin (sheet->scene, input->source)->at));

  /* It meets each pin from outside the block. */
  g_assert_cmpfloat ((points[1].x - points[0].x) * input->facing, >, 0);
  g_assert_cmpfloat ((points[way->len - 2].x - points[way->len - 1].x) *
                         fb_scene_get_pin (sheet->scene, input->source)->facing,
                     >, 0);
  for (guint i = 1; i < way->len; i++)
    g_assert_true (points[i].x == points[i - 1].x || points[i].y == points[i - 1].y);
}

static void
assert_clear_of_blocks (FbSheet *sheet, FbRect segment)
{
  g_autoptr (GPtrArray) blocks = fb_scene_find_blocks (sheet->scene, segment);

  for (guint i = 0; i < blocks->len; i++)
    {
      const FbDiagramBlock *block = blocks->pdata[i];

      g_assert_false (fb_rect_meets (fb_rect_grow (block->body, -0.5), segment));
      g_assert_false (fb_rect_meets (block->title, segment));
      g_assert_false (fb_rect_meets (block->caption, segment));
      for (int p = 0; p < block->n_pins; p++)
        {
          g_assert_false (fb_rect_meets (fb_pin_get_label (&block->pins[p]), segment));
          g_assert_false (fb_rect_meets (fb_pin_get_tag (&block->pins[p]), segment));
        }
    }
}

static void
assert_only_crosses (FbRect segment, const FbNet *other)
{
  for (guint b = 0; b < other->branches->len; b++)
    for (guint i = 1; i < fb_net_get_branch (other, b)->points->len; i++)
      {
        FbRect theirs = segment_of (fb_net_get_branch (other, b), i);

        if (fb_rect_meets (segment, theirs))
          g_assert_true ((segment.width > segment.height) != (theirs.width > theirs.height));
      }
}

static void
assert_wired_well (FbSheet *sheet)
{
  g_autoptr (GPtrArray) nets = fb_sheet_list_nets (sheet);
  g_autoptr (GPtrArray) blocks = fb_sheet_list_blocks (sheet);
  guint n_wired = 0, n_branches = 0;

  for (guint i = 0; i < blocks->len; i++)
    {
      const FbDiagramBlock *block = blocks->pdata[i];

      for (const FbPin *pin = block->pins; pin < block->pins + block->n_pins; pin++)
        if (!pin->is_output && pin->source.id && !fb_scene_is_remote (sheet->scene, pin))
          {
            assert_joined (sheet, pin);
            n_wired++;
          }
    }

  for (guint n = 0; n < nets->len; n++)
    {
      const FbNet *net = nets->pdata[n];

      n_branches += net->branches->len;
      for (guint b = 0; b < net->branches->len; b++)
        for (guint i = 1; i < fb_net_get_branch (net, b)->points->len; i++)
          {
            FbRect segment = segment_of (fb_net_get_branch (net, b), i);

            assert_clear_of_blocks (sheet, segment);
            for (guint other = 0; other < n; other++)
              assert_only_crosses (segment, nets->pdata[other]);
          }
    }
  g_assert_cmpuint (n_wired, >, 0);
  g_assert_cmpuint (n_branches, ==, n_wired);
}

static void
test_random (void)
{
  for (guint32 seed = 1; seed <= N_SEEDS; seed++)
    {
      g_autoptr (FbSheet) sheet = fb_sheet_new_random (seed, 24, TRUE);

      g_test_message ("seed %u", seed);
      assert_wired_well (sheet);
    }
}

/* Only what a move touches is routed again, and that must be enough. */
static void
test_follow_moves (void)
{
  for (guint32 seed = 1; seed <= N_SEEDS / 3; seed++)
    {
      g_autoptr (FbSheet) sheet = fb_sheet_new_random (seed, 12, TRUE);
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);

      for (int move = 0; move < 8; move++)
        {
          g_autofree char *name = g_strdup_printf ("M%d", g_rand_int_range (rand, 0, 12));
          const FbDiagramBlock *block = fb_sheet_get_block (sheet, name);
          FbPoint step = { g_rand_int_range (rand, -40, 40) * FB_GRID_STEP,
                           g_rand_int_range (rand, -20, 20) * FB_GRID_STEP };
          FbRect wanted = fb_rect_grow (fb_rect_shift (block->bounds, step.x, step.y), 4 * FB_GRID_STEP);
          FbPoint aside = fb_scene_find_room (sheet->scene, wanted, NULL);

          g_test_message ("seed %u, move %d", seed, move);
          fb_sheet_edit (sheet, "edit %s pos=%g,%g", name, block->origin.x + step.x + aside.x,
                         block->origin.y + step.y + aside.y);
          assert_wired_well (sheet);
        }
    }
}

static guint
count_points (FbSheet *sheet, const char *name, const char *port)
{
  g_autoptr (GPtrArray) nets = fb_sheet_list_nets (sheet);
  const FbPin *input = fb_sheet_get_pin (sheet, name, port);
  g_autoptr (GArray) way = fb_net_trace (fb_scene_get_net (sheet->scene, input->source), input->port);

  g_assert_cmpuint (nets->len, >, 0);
  return way->len;
}

static void
test_obstacle (void)
{
  g_autoptr (FbSheet) sheet = fb_sheet_new ("module A Sine pos=0,0\nmodule B Gain in=A.out pos=600,0");

  g_assert_cmpuint (count_points (sheet, "B", "in"), ==, 2);

  fb_sheet_edit (sheet, "module C Sine pos=300,0");
  assert_wired_well (sheet);
  g_assert_cmpuint (count_points (sheet, "B", "in"), ==, 6);

  fb_sheet_edit (sheet, "delete C");
  g_assert_cmpuint (count_points (sheet, "B", "in"), ==, 2);
}

static void
test_feedback_below (void)
{
  g_autoptr (FbSheet) sheet = fb_sheet_new ("module E Subtract a=1 b=P.out\nmodule P Integrator in=E.out");
  const FbDiagramBlock *plant = fb_sheet_get_block (sheet, "P");
  FbRect bounds;

  assert_wired_well (sheet);
  g_assert_cmpuint (count_points (sheet, "E", "b"), ==, 6);
  bounds = fb_scene_get_net (sheet->scene, fb_sheet_get_pin (sheet, "P", "out")->port)->bounds;
  g_assert_cmpfloat (bounds.y, >, plant->body.y);
}

static void
test_covered_pin (void)
{
  g_autoptr (FbSheet) sheet =
      fb_sheet_new ("module A Sine pos=0,0\nmodule B Gain in=A.out pos=300,100\nmodule C PID pos=240,80");

  g_ptr_array_unref (fb_sheet_list_nets (sheet));
  assert_joined (sheet, fb_sheet_get_pin (sheet, "B", "in"));
}

static void
test_only_in_view (void)
{
  g_autoptr (FbSheet) sheet = fb_sheet_new ("module A Sine pos=0,0\nmodule B Gain in=A.out pos=200,0\n"
                                            "module C Sine pos=0,2000\nmodule D Gain in=C.out pos=200,2000\n"
                                            "module FAR Gain in=A.out pos=90000,0");

  /* A small sheet would be routed whole. */
  for (int i = 0; fb_scene_is_small (sheet->scene); i++)
    fb_sheet_edit (sheet, "var V%d pos=%d,-900", i, 100 * i);

  fb_scene_route (sheet->scene, (FbRect){ 0, 0, 800, 600 }, G_MAXINT64);
  assert_joined (sheet, fb_sheet_get_pin (sheet, "B", "in"));
  g_assert_null (fb_scene_get_net (sheet->scene, fb_sheet_get_pin (sheet, "C", "out")->port));
  g_assert_true (fb_scene_is_remote (sheet->scene, fb_sheet_get_pin (sheet, "FAR", "in")));
}

static void
test_examples (void)
{
  static const char *const NAMES[] = { "tank.fbs", "servo.fbs", "interlock.fbs" };

  for (guint i = 0; i < G_N_ELEMENTS (NAMES); i++)
    {
      g_autofree char *text = fb_read_example (NAMES[i]);
      g_autoptr (FbSheet) sheet = fb_sheet_new (text);

      assert_wired_well (sheet);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/routing/random", test_random);
  g_test_add_func ("/routing/follow-moves", test_follow_moves);
  g_test_add_func ("/routing/obstacle", test_obstacle);
  g_test_add_func ("/routing/feedback-below", test_feedback_below);
  g_test_add_func ("/routing/covered-pin", test_covered_pin);
  g_test_add_func ("/routing/only-in-view", test_only_in_view);
  g_test_add_func ("/routing/examples", test_examples);
  return g_test_run ();
}
