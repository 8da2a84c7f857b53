/* The limits of docs/limits.md on the language and the model: at each and past it. */
#include "engine/commands/fb-apply.h"
#include "engine/model/fb-file.h"
#include "tests/engine/fb-rig.h"
#include "tests/engine/fb-scratch.h"

#include <unistd.h>

/* @head, @piece so many times, and @tail. In @piece, # is its number from 1, and % the one before. Good until
 * the test ends. */
static const char *
repeat (const char *head, const char *piece, int count, const char *tail)
{
  GString *text = g_string_new (head);

  for (int i = 1; i <= count; i++)
    for (const char *at = piece; *at != '\0'; at++)
      if (*at == '#' || *at == '%')
        g_string_append_printf (text, "%d", i - (*at == '%'));
      else
        g_string_append_c (text, *at);
  g_test_queue_free (g_string_append (text, tail)->str);
  return g_string_free (text, FALSE);
}

static void
assert_refusal (const GError *error, const char *words)
{
  g_assert_error (error, FB_ERROR, FB_ERROR_REFUSED);
  if (strstr (error->message, words) == NULL || strlen (error->message) > 400)
    g_error ("“%s” is not in, or this is too long: %.500s", words, error->message);
}

static void
test_at_and_past (void)
{
  static const struct
  {
    const char *head, *piece;
    int most;
    const char *tail, *words;
  } limits[] = {
    { "var ", "位", 200, "", "200 characters" },
    { "var A", " ", (4 << 20) - 5, "", "4 MB" },
    { "var A desc=", "x", 3968 << 10, "", "3968 kB" },
    { "var A desc=\"", "\\n", 1984 << 10, "\"", "3968 kB" },
    { "module S And", " in#=1", 127, "", "128" },
    { "module E Expression text=0", "+a#", 127, "", "128" },
    { "panel P", " key#=1", 128, "", "128 keys" },
    { "sheet S0\n", "sheet S# sheet=S%\n", 15, "", "16 sheets" },
    { "composite C0\n", "composite C#\nmodule C#/M C%\n", 15, "", "16 deep" },
    { "", "at 1 ", 8, "freeze", "Keep it to 8" },
    { "", "at # freeze\n", 1000, "", "1000" },
    { "", "snapshot S#\n", 1000, "snapshot S1", "1000 snapshots" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (limits); i++)
    {
      g_autoptr (FbRig) at = fb_rig_new (""), past = fb_rig_new ("");
      g_autoptr (GError) error = NULL;

      g_test_message ("%s", limits[i].words);
      fb_rig_try (at, repeat (limits[i].head, limits[i].piece, limits[i].most, limits[i].tail), &error);
      g_assert_no_error (error);
      fb_rig_try (past, repeat (limits[i].head, limits[i].piece, limits[i].most + 1, limits[i].tail), &error);
      assert_refusal (error, limits[i].words);
    }
}

static void
test_far_past (void)
{
  const char *const refused[][2] = {
    { repeat ("set ", "x", 1000000, " 1"), "xxx…”" },
    { repeat ("module M ", "位", 1000000, ""), "位位…”" },
    { repeat ("when ", "(", 100000, repeat ("1", ")", 100000, " freeze")), "too long" },
    { repeat ("module E Expression text=0", "+1", 100000, ""), "too long" },
    { repeat ("module T Table values=\"", "1 ", 100001, "\""), "100000 numbers" },
    { repeat ("", "var V#\n", 17, repeat ("trend T", " V#", 17, "")), "16 at most" },
    { repeat ("", "var V#\n", 1001, repeat ("watch W", " V#", 1001, "")), "1000 at most" },
    { "module D Delay time=1000h", "step" },
    { "module A MovingAverage window=1000h", "step" },
    { "var A id=50000001", "50000000" },
    { "advance 3000000h", "advance" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (refused); i++)
    {
      g_autoptr (FbRig) rig = fb_rig_new ("");
      g_autoptr (GError) error = NULL;

      fb_rig_try (rig, refused[i][0], &error);
      assert_refusal (error, refused[i][1]);
    }
}

/* Each of these edits is short enough, but the project could not read the line that they make together. */
static void
test_item_grows (void)
{
  const char *path = fb_scratch_path ("a.flyball");
  g_autoptr (FbRig) rig = fb_rig_new (repeat ("var A desc=", "x", 3 << 20, "")), opened = fb_rig_new ("");

  fb_rig_assert_refused (rig, repeat ("edit A unit=", "y", 3 << 20, ""), "too much text");
  fb_rig_do (rig, "%s", repeat ("edit A unit=", "y", 512 << 10, ""));
  g_assert_true (fb_engine_save_copy (fb_rig_get_engine (rig), path, NULL));
  g_assert_true (fb_engine_open (fb_rig_get_engine (opened), path, NULL));
}

/* Seventy lines stand for 800,000 parts. */
static void
test_composites_multiply (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("composite C0\nmodule C0/L Lag");

  for (int depth = 1; depth <= 5; depth++)
    {
      fb_rig_do (rig, "composite C%d", depth);
      for (int i = 0; i < 13; i++)
        fb_rig_do (rig, "module C%d/M%d C%d", depth, i, depth - 1);
    }
  fb_rig_assert_refused (rig, repeat ("", "module I# C5\n", 7, ""), "5000000 items");
  fb_rig_assert_refused (rig, "composite C6\nmodule C6/A C5\nmodule C6/B C5", "1000000 parts");

  fb_rig_do (rig, "%s", repeat ("composite E\n", "module E# E\n", 100, ""));
  fb_rig_assert_refused (rig, "module E/M C4\nmodule E/N C4", "5000000 items");
}

/* With no runtime, which would take the memory. */
static void
edit (FbModel *model, const char *text, const char *refusal)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (FbEdit) applied = fb_apply_text (model, text, &error);

  if (refusal != NULL)
    {
      assert_refusal (error, refusal);
      return;
    }
  g_assert_no_error (error);
  fb_edit_keep (applied);
}

/* 9 million steps at 16 bytes are 144 MB, so 29 such delays fit in 4 GiB. */
static void
test_delays_add_up (void)
{
  g_autoptr (FbModel) model = fb_model_new ();

  edit (model, repeat ("var T value=250h\n", "module D# Delay time=T\n", 29, ""), NULL);
  edit (model, "module X Delay time=250h", "4 GB");
  edit (model, "set T 270h", "4 GB");
  edit (model, "composite C\nmodule C/D Delay time=250h", NULL);
  edit (model, "module X C", "4 GB");
  edit (model, "module X C\ndelete D1", NULL);
  edit (model, "replace D2 Lag", NULL);
  edit (model, "module Y C", NULL);
  edit (model, "module Z C", "4 GB");
  edit (model, "set T 1", NULL);
  edit (model, "module Z C", NULL);
}

static void
test_files (void)
{
  const char *path = fb_scratch_write ("large.fbs", "");
  g_autoptr (GFile) file = g_file_new_for_path (path), endless = g_file_new_for_path ("/dev/zero");
  g_autoptr (GError) error = NULL;

  g_assert_cmpint (truncate (path, FB_MAX_SCRIPT_BYTES + 1), ==, 0);
  g_assert_null (fb_script_load (file, "large.fbs", &error));
  assert_refusal (error, "large.fbs: The file is larger than 512 MB");
  g_clear_error (&error);
  g_assert_null (fb_file_read (endless, 1 << 20, NULL, &error));
  assert_refusal (error, "larger than 1 MB");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/limits/at-and-past", test_at_and_past);
  g_test_add_func ("/limits/far-past", test_far_past);
  g_test_add_func ("/limits/item-grows", test_item_grows);
  g_test_add_func ("/limits/composites-multiply", test_composites_multiply);
  g_test_add_func ("/limits/delays-add-up", test_delays_add_up);
  g_test_add_func ("/limits/files", test_files);
  return g_test_run ();
}
