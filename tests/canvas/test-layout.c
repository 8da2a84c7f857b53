#include "tests/canvas/fb-sheet-rig.h"

#define N_SEEDS 40

static void
assert_no_overlaps (FbSheet *sheet, guint n_blocks)
{
  g_autoptr (GPtrArray) blocks = fb_sheet_list_blocks (sheet);

  g_assert_cmpuint (blocks->len, ==, n_blocks);
  for (guint i = 0; i < blocks->len; i++)
    {
      const FbDiagramBlock *block = blocks->pdata[i];
      g_autoptr (GPtrArray) met = fb_scene_find_blocks (sheet->scene, block->bounds);

      g_assert_cmpuint (met->len, ==, 1);
      for (int p = 0; p < block->n_pins; p++)
        g_assert_true (fmod (block->pins[p].at.x, FB_GRID_STEP) == 0 &&
                       fmod (block->pins[p].at.y, FB_GRID_STEP) == 0);
    }
}

static guint
count_backward_wires (FbSheet *sheet)
{
  g_autoptr (GPtrArray) blocks = fb_sheet_list_blocks (sheet);
  guint n = 0;

  for (guint i = 0; i < blocks->len; i++)
    {
      const FbDiagramBlock *block = blocks->pdata[i];

      for (const FbPin *pin = block->pins; pin < block->pins + block->n_pins; pin++)
        if (!pin->is_output && pin->source.id)
          n += fb_scene_get_pin (sheet->scene, pin->source)->at.x >= pin->at.x;
    }
  return n;
}

static void
test_random (void)
{
  for (guint32 seed = 1; seed <= N_SEEDS; seed++)
    {
      g_autoptr (FbSheet) open = fb_sheet_new_random (seed, 60, FALSE);
      g_autoptr (FbSheet) closed = fb_sheet_new_random (seed, 60, TRUE);

      assert_no_overlaps (open, 60);
      assert_no_overlaps (closed, 60);
      g_assert_cmpuint (count_backward_wires (open), ==, 0);
    }
}

static void
test_loop_written_backwards (void)
{
  g_autoptr (FbSheet) sheet = fb_sheet_new ("module X Integrator in=AMP.out\nmodule AMP Gain in=ERR.out\n"
                                            "module ERR Subtract a=CMD.out b=X.out\nmodule CMD Step");

  g_assert_cmpuint (count_backward_wires (sheet), ==, 1);
  g_assert_cmpfloat (fb_sheet_get_block (sheet, "ERR")->origin.x, <,
                     fb_sheet_get_block (sheet, "X")->origin.x);
  g_assert_cmpfloat (fb_sheet_get_pin (sheet, "CMD", "out")->at.y, ==,
                     fb_sheet_get_pin (sheet, "ERR", "a")->at.y);
  g_assert_cmpfloat (fb_sheet_get_pin (sheet, "ERR", "out")->at.y, ==,
                     fb_sheet_get_pin (sheet, "X", "in")->at.y);
}

static void
test_uncrossed (void)
{
  g_autoptr (FbSheet) sheet = fb_sheet_new ("module A Sine\nmodule B Sine\nmodule GA Gain in=A.out\n"
                                            "module GB Gain in=B.out\nmodule S Subtract a=GB.out b=GA.out");

  g_assert_cmpfloat (fb_sheet_get_block (sheet, "GB")->origin.y, <,
                     fb_sheet_get_block (sheet, "GA")->origin.y);
  g_assert_cmpfloat (fb_sheet_get_block (sheet, "B")->origin.y, <, fb_sheet_get_block (sheet, "A")->origin.y);
}

static void
test_beside_the_placed (void)
{
  g_autoptr (FbSheet) sheet = fb_sheet_new ("module A Gain pos=100,100\nmodule B Gain in=A.out pos=280,100");

  fb_sheet_edit (sheet, "module C Lag in=A.out\nmodule D Sine\nconnect D.out A.in\nmodule LOOSE PID\nvar V");
  assert_no_overlaps (sheet, 6);
  g_assert_cmpuint (count_backward_wires (sheet), ==, 0);
  g_assert_true (fb_point_equal (fb_sheet_get_block (sheet, "A")->origin, (FbPoint){ 100, 100 }));
}

/* Deep enough to overflow the stack of a recursive search, and to hang a quadratic one. */
static void
test_huge (void)
{
  const guint n = 25000;
  g_autoptr (GString) text = g_string_new ("module M0 Sine\nmodule F0 Sine\n");
  g_autoptr (FbSheet) sheet = NULL;

  for (guint i = 1; i < n; i++)
    g_string_append_printf (text, "module M%u Gain in=M%u.out\nmodule F%u Gain in=F0.out\n", i, i - 1, i);
  sheet = fb_sheet_new (text->str);

  assert_no_overlaps (sheet, 2 * n);
  g_assert_cmpuint (count_backward_wires (sheet), ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/layout/random", test_random);
  g_test_add_func ("/layout/loop-written-backwards", test_loop_written_backwards);
  g_test_add_func ("/layout/uncrossed", test_uncrossed);
  g_test_add_func ("/layout/beside-the-placed", test_beside_the_placed);
  g_test_add_func ("/layout/huge", test_huge);
  return g_test_run ();
}
