#include "engine/exchange/fb-playback.h"
#include "tests/engine/fb-rig.h"

#include <math.h>

#define PLANT                                                                                                \
  "sheet Feed\n"                                                                                             \
  "var FLOW sheet=Feed\n"                                                                                    \
  "var SP flags=operator\n"                                                                                  \
  "var RUN type=bool\n"                                                                                      \
  "module TANK Integrator in=FLOW\n"                                                                         \
  "module G Gain in=1\n"

/* 2 for 1 s, 5 for 2 s, and then 0. */
#define RECORDING "t,\"a \"\"b\"\"\nrun\",on\n100,2,0\n101,9,1\n101,5,1\n102,Bad,1\n103,0,0\n"

static char *
print (FbRig *rig, const char *text, const FbPlayedColumn *columns, guint n_columns, gint64 start_us,
       GError **error)
{
  g_autoptr (FbRecording) recording = fb_recording_parse (text, NULL, NULL, NULL);

  return fb_playback_print (fb_rig_get_model (rig), recording, columns, n_columns, start_us, error);
}

static void
play (FbRig *rig, const FbPlayedColumn *columns, guint n_columns, gint64 start_us)
{
  g_autofree char *edit = print (rig, RECORDING, columns, n_columns, start_us, NULL);

  fb_rig_do (rig, "%s", edit);
}

static void
test_rows_are_held (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (PLANT "advance 10s");
  g_autofree char *rows = NULL;

  play (rig, (FbPlayedColumn[]){ { 1, "flow" }, { 1, "G.k" }, { 1, "SP" }, { 2, "RUN" } }, 4, 10000000);
  fb_rig_do (rig, "record FLOW G.out SP RUN every=1s\nadvance 5s");
  rows = fb_rig_take_output (rig);
  g_assert_cmpstr (rows, ==,
                   "time,FLOW,G.out,SP,RUN\n10,2,2,2,0\n11,5,5,5,1\n12,5,5,5,1\n13,0,0,0,0\n14,0,0,0,0\n");

  /* A change one frame early or late would show in the total. */
  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "TANK.out"), 12, 1e-12);
  g_assert_cmpuint (fb_model_find (fb_rig_get_model (rig), "PLAY-1")->parent, ==,
                    fb_model_find (fb_rig_get_model (rig), "Feed")->id);
  fb_rig_assert_refused (rig, "write SP 1", "PLAY-3");

  fb_rig_do (rig, "undo\nwrite SP 1");
  for (const FbItem *item = NULL; (item = fb_model_next (fb_rig_get_model (rig), item));)
    g_assert_false (fb_item_is_player (item));
}

static void
test_going_back (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (PLANT "advance 1s");
  g_autofree char *first = NULL;
  g_autofree char *second = NULL;

  play (rig, (FbPlayedColumn[]){ { 1, "FLOW" } }, 1, 1000000);
  fb_rig_do (rig, "advance 500ms\nrecord FLOW TANK.out\nadvance 4s");
  first = fb_rig_take_output (rig);
  fb_rig_do (rig, "backtrack 1500ms\nrecord FLOW TANK.out\nadvance 4s");
  second = fb_rig_take_output (rig);
  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "TANK.out"), 12, 1e-12);
  g_assert_cmpstr (first, ==, second);
}

static void
test_stopping (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (PLANT);
  g_autofree char *stop = NULL;

  play (rig, (FbPlayedColumn[]){ { 2, "RUN" } }, 1, 0);
  fb_rig_do (rig, "advance 2s");
  stop = fb_playback_print_stop (fb_rig_get_model (rig), fb_model_find (fb_rig_get_model (rig), "PLAY-1"));
  fb_rig_do (rig, "%s\nadvance 5s", stop);
  g_assert_cmpfloat (fb_rig_get (rig, "RUN"), ==, 1);
  fb_rig_do (rig, "set RUN 0");
}

static void
test_refusals (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (PLANT);
  static const char *const cases[][2] = { { "G.out", "only one writer" },
                                          { "TANK.in", "Two columns" },
                                          { "FLOX\ndelete G", "FLOX" } };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (
          print (rig, RECORDING, (FbPlayedColumn[]){ { 1, "FLOW" }, { 2, cases[i][0] } }, 2, 0, &error));
      g_assert_nonnull (strstr (error->message, cases[i][1]));
    }
}

/* With the longest spellings of a time and of a value. */
static void
test_limit (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (PLANT);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GError) error = NULL;
  g_autofree char *edit = NULL;

  for (int i = 0; i < FB_MAX_PLAYED_CHANGES; i++)
    g_string_append_printf (text, "%d,-%d.2345678901234567e-101\n", i, 1 + i % 2);
  edit = print (rig, text->str, &(FbPlayedColumn){ 1, "FLOW" }, 1, 1000000000000001, NULL);
  fb_rig_do (rig, "%sstep", edit);
  g_assert_cmpfloat (fb_rig_get (rig, "FLOW"), ==, -1.2345678901234567e-101);
  g_string_append (text, "1e6,0\n");
  g_assert_null (print (rig, text->str, &(FbPlayedColumn){ 1, "SP" }, 1, 0, &error));
  g_assert_nonnull (strstr (error->message, "too many"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/playback/rows-are-held", test_rows_are_held);
  g_test_add_func ("/playback/going-back", test_going_back);
  g_test_add_func ("/playback/stopping", test_stopping);
  g_test_add_func ("/playback/refusals", test_refusals);
  g_test_add_func ("/playback/limit", test_limit);
  return g_test_run ();
}
