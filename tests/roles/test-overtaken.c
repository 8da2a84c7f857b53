/* Several engineers: each one's own undo, and edits that another's has overtaken. */
#include "engine/commands/fb-print.h"
#include "engine/session/fb-ledger.h"
#include "tests/engine/fb-random-edit.h"
#include "tests/roles/fb-room.h"

typedef struct
{
  const char *setup; /* by a third engineer, or NULL */
  const char *anns, *bens;
  const char *named; /* the item that the refusal names, with Ben; NULL if there is no refusal */
} Clash;

static FbRoom *
set_up (const Clash *clash)
{
  FbRoom *room = fb_room_new ();
  g_autoptr (FbUser) third = fb_user_new ("Cy", FB_ENGINEER, NULL);

  g_test_message ("Ann: %s", clash->anns);
  if (clash->setup != NULL)
    fb_room_do (room, third, clash->setup);
  return room;
}

static void
expect (FbRoom *room, const char *text, const Clash *clash)
{
  g_autofree char *words = clash->named != NULL ? g_strdup_printf ("Ben|“%s”", clash->named) : NULL;

  if (words == NULL)
    fb_room_do (room, room->ann, text);
  else
    fb_room_assert_refused (room, room->ann, text, FB_ERROR_OVERTAKEN,
                            *clash->named != '\0' ? words : "Ben|option");
}

/* Ann has not seen Ben's edit when she makes hers. */
static void
test_stale_edits (void)
{
  static const Clash clashes[] = {
    { NULL, "set K 3", "set K 4", "K" },
    { NULL, "edit L tau=3", "edit L k=4", "L" },
    { NULL, "edit M pos=1,1", "edit M pos=2,2", "M" },
    { NULL, "edit M k=1", "delete M", "M" },
    { NULL, "edit M k=1", "rename M N", "M" },
    { NULL, "connect M.out L.in", "delete M", "M" },
    { NULL, "delete M", "edit M pos=2,2", "M" },
    { NULL, "delete FREE", "connect FREE M.in", "M" },
    { NULL, "module X Lag", "module X Gain", "X" },
    { NULL, "edit L tau=3", "replace L Gain", "L" },
    { NULL, "option seed=2", "option seed=3", "" },
    { NULL, "delete Drum", "module X Lag sheet=Drum", "X" },
    { NULL, "module X Lag out=FREE", "rename FREE LOOSE", "FREE" },
    { NULL, "connect K M.in", "rename K X\nrename FREE K", "K" },
    { "panel P", "instrument I Lamp panel=P value=@FREE", "rename FREE LOOSE", "FREE" },
    { "panel P", "delete FREE", "instrument I Lamp panel=P value=@FREE", "I" },

    { NULL, "edit L tau=3", "edit M k=4" },
    { NULL, "connect SP M.in", "edit M pos=2,2" },
    { NULL, "connect M.out L.in", "edit M k=4" },
    { NULL, "edit M pos=1,1", "edit M k=4" },
    { NULL, "set K 4", "set K 4" },
    { NULL, "module X Lag", "module Lag Lag" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (clashes); i++)
    {
      g_autoptr (FbRoom) room = set_up (&clashes[i]);

      room->seen = fb_engine_get_revision (room->engine);
      fb_room_do (room, room->ben, clashes[i].bens);
      expect (room, clashes[i].anns, &clashes[i]);
    }
}

static void
test_seen_and_own_edits (void)
{
  g_autoptr (FbRoom) room = fb_room_new ();

  room->seen = fb_engine_get_revision (room->engine);
  fb_room_do (room, room->ann, "set K 3");
  fb_room_do (room, room->ann, "set K 4");
  fb_room_assert_refused (room, room->ben, "set K 5", FB_ERROR_OVERTAKEN, "Ann|set K 4");
  fb_room_assert_refused (room, room->ben, "edit M tau=5", FB_ERROR_REFUSED, "tau");
  room->seen = fb_engine_get_revision (room->engine);
  fb_room_do (room, room->ben, "set K 5");
  g_assert_cmpfloat (fb_room_get (room, "K"), ==, 5);
}

static void
test_own_undo (void)
{
  g_autoptr (FbRoom) room = fb_room_new ();
  gboolean can_undo, can_redo;

  fb_room_do (room, room->ann, "set K 3");
  fb_room_assert_refused (room, room->ben, "undo", FB_ERROR_REFUSED, "nothing");
  fb_room_do (room, room->ben, "set M.k 4");
  fb_room_do (room, room->ann, "undo");
  g_assert_cmpfloat (fb_room_get (room, "K"), ==, 2);
  g_assert_cmpfloat (fb_room_get (room, "M.k"), ==, 4);
  g_assert_false (fb_engine_get_status (room->engine).can_undo);
  fb_engine_get_undo_state (room->engine, room->ben, &can_undo, &can_redo);
  g_assert_true (can_undo && !can_redo);

  /* Another's edit leaves one's redo, unless it is of the same item. */
  fb_room_do (room, room->ben, "set M.k 5");
  fb_room_do (room, room->ann, "redo");
  g_assert_cmpfloat (fb_room_get (room, "K"), ==, 3);
  fb_room_do (room, room->ann, "undo");
  fb_room_do (room, room->ben, "set K 9");
  fb_room_assert_refused (room, room->ann, "redo", FB_ERROR_OVERTAKEN, "Ben|set K 9");
}

/* Ann edits, Ben edits, and Ann undoes. If that is refused, she may once Ben has undone his. */
static void
test_overtaken_undo (void)
{
  static const Clash clashes[] = {
    { NULL, "set K 3", "set K 4", "K" },
    { NULL, "set K 3", "set K 2", "K" },
    { NULL, "edit M pos=1,1", "edit M k=4", "M" },
    { NULL, "edit M k=1", "edit M pos=2,2", "M" },
    { NULL, "edit M k=1", "delete M", "M" },
    { NULL, "module X Lag", "delete X", "X" },
    { NULL, "module X Lag", "connect X.out M.in", "M" },
    { NULL, "delete M", "var M", "M" },
    { NULL, "rename M N", "var M", "M" },
    { NULL, "sheet S", "module X Lag sheet=S", "X" },
    { NULL, "edit G k=5", "rename LEVEL HEIGHT", "LEVEL" },
    { NULL, "edit G k=5", "rename SP X\nrename FREE SP", "SP" },
    { NULL, "option seed=2", "option rounds=5", "" },
    { "panel P", "rename FREE LOOSE", "instrument I Lamp panel=P value=@LOOSE", "I" },
    { "composite C\nmodule X C", "var C/u port=input", "connect SP X.u", "X" },

    { NULL, "set K 3", "connect K M.in" },
    { NULL, "module X Lag in=M.out", "edit M k=4" },
    { NULL, "delete L", "module Lag Lag" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (clashes); i++)
    {
      g_autoptr (FbRoom) room = set_up (&clashes[i]);

      fb_room_do (room, room->ann, clashes[i].anns);
      fb_room_do (room, room->ben, clashes[i].bens);
      expect (room, "undo", &clashes[i]);
      if (clashes[i].named == NULL)
        continue;
      fb_room_do (room, room->ben, "undo\nredo");
      expect (room, "undo", &clashes[i]);
      fb_room_do (room, room->ben, "undo");
      fb_room_do (room, room->ann, "undo");
    }
}

static void
test_amend (void)
{
  g_autoptr (FbRoom) room = fb_room_new ();

  fb_room_do (room, room->ann, "edit M pos=310,0");
  fb_room_do (room, room->ben, "set K 3");
  room->flags = FB_SUBMIT_AMEND;
  fb_room_do (room, room->ann, "edit M pos=320,0");
  room->flags = FB_SUBMIT_NONE;
  fb_room_do (room, room->ben, "undo");
  g_assert_cmpfloat (fb_room_find (room, "M")->x, ==, 320);
  fb_room_do (room, room->ann, "undo");
  g_assert_cmpfloat (fb_room_find (room, "M")->x, ==, 300);
}

/* Both windows lay out the module that Ben has typed. */
static void
test_placing (void)
{
  g_autoptr (FbRoom) room = fb_room_new ();

  fb_room_do (room, room->ann, "set K 3");
  fb_room_do (room, room->ben, "module X Lag");
  room->seen = fb_engine_get_revision (room->engine);
  room->flags = FB_SUBMIT_AMEND;
  fb_room_do (room, room->ann, "edit X pos=50,50");
  fb_room_assert_refused (room, room->ben, "edit X pos=60,60", FB_ERROR_OVERTAKEN, "Ann");
  room->flags = FB_SUBMIT_NONE;
  fb_room_do (room, room->ben, "undo");
  g_assert_null (fb_room_find (room, "X"));
  fb_room_do (room, room->ann, "undo");
  g_assert_cmpfloat (fb_room_get (room, "K"), ==, 2);
}

static void
test_forgetting (void)
{
  g_autoptr (FbRoom) room = fb_room_new ();
  guint64 before_ann = fb_engine_get_revision (room->engine);

  fb_room_do (room, room->ann, "set M.k 4");
  for (int i = 0; i <= FB_LEDGER_EDITS; i++)
    fb_room_do (room, room->ben, i % 2 == 0 ? "edit L desc=a" : "edit L desc=b");
  fb_room_assert_refused (room, room->ann, "undo", FB_ERROR_OVERTAKEN, "Ben|too much");

  /* One's own forgotten edits are in nobody's way, but they hide no other's. */
  room->seen = before_ann + 1;
  fb_room_do (room, room->ben, "set K 5");
  room->seen = before_ann;
  fb_room_assert_refused (room, room->ben, "set M.k 5", FB_ERROR_OVERTAKEN, "Ann");
}

static char *
print_items (FbRoom *room)
{
  char *text = fb_print_model (fb_engine_get_model (room->engine));
  char *last_id = strstr (text, "option last-id=");

  if (last_id != NULL)
    *last_id = '\0';
  return text;
}

/* They undo in a random order. Returns FALSE if neither can go on, which only an undo or a redo can bring
 * about: it may take away a name that the other's later step uses. */
static gboolean
undo_all (FbRoom *room, GRand *rand, guint *n_overtaken)
{
  const FbUser *users[] = { room->ann, room->ben };
  gboolean can_undo[2] = { TRUE }, can_redo, blames_undo = FALSE;

  for (int n_refused = 0, turn = 0; can_undo[0] || can_undo[1];)
    {
      g_autoptr (GError) error = NULL;

      if (n_refused == 2)
        {
          g_assert_true (blames_undo);
          return FALSE;
        }
      turn = n_refused > 0 ? !turn : g_rand_boolean (rand);
      n_refused = fb_room_try (room, users[turn], "undo", &error) ? 0 : n_refused + 1;
      *n_overtaken += g_error_matches (error, FB_ERROR, FB_ERROR_OVERTAKEN) ? 1 : 0;
      blames_undo = error != NULL && (blames_undo || strstr (error->message, "do: ") != NULL);
      for (int i = 0; i < 2; i++)
        fb_engine_get_undo_state (room->engine, users[i], &can_undo[i], &can_redo);
    }
  return TRUE;
}

/* Whichever undo is accepted spoils nothing: all of them lead back to the first model. */
static void
test_random_undo (void)
{
  guint n_seeds = g_test_slow () ? 5000 : 100, n_overtaken = 0, n_back = 0;

  for (guint32 seed = 0; seed < n_seeds; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (FbRoom) room = fb_room_new ();
      g_autofree char *first = print_items (room), *last = NULL;

      g_test_message ("Seed %u", seed);
      for (int i = 0; i < 40; i++)
        {
          g_autofree char *text = fb_random_edit (rand, fb_engine_get_model (room->engine));
          const char *choices[] = { text, text, text, text, "undo", "redo" };
          const FbUser *user = g_rand_boolean (rand) ? room->ann : room->ben;

          fb_room_try (room, user, choices[g_rand_int_range (rand, 0, G_N_ELEMENTS (choices))], NULL);
        }
      if (!undo_all (room, rand, &n_overtaken))
        continue;
      last = print_items (room);
      g_assert_cmpstr (last, ==, first);
      n_back++;
    }
  g_assert_cmpuint (n_overtaken, >, 0);
  g_assert_cmpuint (n_back, >, n_seeds * 9 / 10);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/overtaken/stale-edits", test_stale_edits);
  g_test_add_func ("/overtaken/seen-and-own-edits", test_seen_and_own_edits);
  g_test_add_func ("/overtaken/own-undo", test_own_undo);
  g_test_add_func ("/overtaken/undo", test_overtaken_undo);
  g_test_add_func ("/overtaken/amend", test_amend);
  g_test_add_func ("/overtaken/placing", test_placing);
  g_test_add_func ("/overtaken/forgetting", test_forgetting);
  g_test_add_func ("/overtaken/random-undo", test_random_undo);
  return g_test_run ();
}
