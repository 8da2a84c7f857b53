/* FB_SUBMIT_WHOLE. The measure is a second engine that is given the same text line by line. */
#include "tests/roles/fb-room.h"

/* Returns whether @text was accepted. If not, @room is as it was, and @plain may have done a part. */
static gboolean
compare (FbRoom *room, FbRoom *plain, const char *text)
{
  g_autofree char *expected = NULL, *got = NULL;
  g_autoptr (GError) error = NULL;

  room->flags = FB_SUBMIT_WHOLE;
  if (!fb_room_try (plain, plain->ann, text, &error))
    {
      fb_room_assert_refused (room, room->ann, text, (FbError) error->code, error->message);
      g_assert_cmpint (room->line, ==, plain->line);
      return FALSE;
    }
  fb_room_do (room, room->ann, text);
  expected = fb_room_describe (plain);
  got = fb_room_describe (room);
  g_assert_cmpstr (got, ==, expected);
  return TRUE;
}

static void
test_texts (void)
{
  static const struct
  {
    const char *before, *text;
    gboolean is_accepted;
  } cases[] = {
    { "", "", TRUE },
    { "", "write SP 2\nwrite K 1" },
    { "", "write SP 2\nadvance 1s\nack NOTHING" },
    { "", "write SP 2\nadvance soon" },
    { "", "var X flags=operator\nwrite X 1\nadvance 1s", TRUE },
    { "", "delete FREE\nwrite FREE 1" },
    { "", "set K 3\nadvance 1s\nmodule X Nothing" },
    { "", "write SP 2\nset K 3\nwrite SP 3\ndelete K" },
    { "", "fail LEVEL stuck\nspeed 2\nspeed 0" },
    { "", "set K 3\nrun" },
    { "", "snapshot A\nadvance 1s\nrestore A\nforget A", TRUE },
    { "", "snapshot A\nforget A\nrestore A" },
    { "", "revise Secret-start name=B\nrestore Secret-start" },
    { "", "var X\nsaved A\nstate L Lag x=nonsense" },
    { "set K 3", "undo\nredo\nundo", TRUE },
    { "set K 3", "undo\nundo" },
    { "var X flags=panel", "undo\nwrite X 1" },
    { "advance 5s", "write SP 2\nseek 3s\nadvance 1s\ntakeover", TRUE },
    { "advance 5s", "advance 1s\nbacktrack 6s", TRUE },
    { "advance 5s", "advance 1s\nbacktrack 7s" },
    { "advance 5s\nseek 2s", "write SP 2\nseek 4s" },
    { "advance 5s\nseek 2s", "advance 1s\nseek 4s\nseek end", TRUE },
    { "at 1s delete FREE", "advance 500ms\nwrite FREE 1", TRUE },
    { "at 1s delete FREE", "advance 2s\nwrite FREE 1" },
    { "at 1s var X flags=panel", "advance 2s\nwrite X 1", TRUE },
    { "start Secret-lesson", "advance 5s\nstop\nremark 1 Good", TRUE },
    { "start Secret-lesson", "advance 20s\nstop" },
    { "start Secret-lesson\nstop", "write SP 2\nremark 1 Good", TRUE },
    { "start Secret-lesson\nstop", "remark 1 Good\nremark 2 Bad" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (FbRoom) room = fb_room_new (), plain = fb_room_new ();

      g_test_message ("Case %u", i);
      fb_room_do (room, room->ann, cases[i].before);
      fb_room_do (plain, plain->ann, cases[i].before);
      g_assert_cmpint (compare (room, plain, cases[i].text), ==, cases[i].is_accepted);
    }
}

static void
test_random_texts (void)
{
  static const char *const lines[] = {
    "write SP 3",   "write X 1",     "press START",
    "lift START",   "ack",           "var X flags=panel",
    "delete X",     "set K 5",       "undo",
    "redo",         "advance 1s",    "advance 4s",
    "step",         "snapshot A",    "restore A",
    "forget A",     "seek 1s",       "seek end",
    "backtrack 2s", "takeover",      "at 2s delete X",
    "at 3s freeze", "disarm 2",      "inject Secret-fault",
    "clear",        "reset",         "start Secret-lesson",
    "stop",         "remark 1 Good", "bookmark",
  };
  guint n_accepted = 0, n_refused = 0;

  for (guint32 seed = 0; seed < (g_test_slow () ? 10000 : 300); seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (FbRoom) room = fb_room_new (), plain = fb_room_new ();
      g_autoptr (GString) text = g_string_new (NULL);

      for (int i = 0; i < 12; i++)
        {
          const char *line = lines[g_rand_int_range (rand, 0, G_N_ELEMENTS (lines))];

          fb_room_try (room, room->ann, line, NULL);
          fb_room_try (plain, plain->ann, line, NULL);
        }
      for (int i = 0; i < 4; i++)
        g_string_append_printf (text, "%s\n", lines[g_rand_int_range (rand, 0, G_N_ELEMENTS (lines))]);
      g_test_message ("Seed %u", seed);
      *(compare (room, plain, text->str) ? &n_accepted : &n_refused) += 1;
    }
  g_assert_cmpuint (MIN (n_accepted, n_refused), >, 50);
}

static void
test_overtaken (void)
{
  g_autoptr (FbRoom) room = fb_room_new ();

  fb_room_do (room, room->ann, "set K 3");
  room->seen = fb_engine_get_revision (room->engine);
  fb_room_do (room, room->ben, "set K 4");
  room->flags = FB_SUBMIT_WHOLE;
  fb_room_assert_refused (room, room->ann, "write SP 2\nundo", FB_ERROR_OVERTAKEN, "Ben");
  fb_room_assert_refused (room, room->ann, "write SP 2\nset K 5", FB_ERROR_OVERTAKEN, "Ben");
}

static void
test_run (void)
{
  g_autoptr (FbRoom) room = fb_room_new ();

  fb_runtime_start_thread (fb_engine_get_runtime (room->engine));
  room->flags = FB_SUBMIT_WHOLE;
  fb_room_do (room, room->instructor, "reset\nspeed 2\nrun");
  g_assert_true (fb_engine_get_status (room->engine).running);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/whole/texts", test_texts);
  g_test_add_func ("/whole/random-texts", test_random_texts);
  g_test_add_func ("/whole/overtaken", test_overtaken);
  g_test_add_func ("/whole/run", test_run);
  return g_test_run ();
}
