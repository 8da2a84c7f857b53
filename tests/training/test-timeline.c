/* Going back, replaying and branching. */
#include "tests/engine/fb-random-edit.h"
#include "tests/engine/fb-rig.h"

#define PLANT                                                                                                \
  "var SP value=1 flags=operator\nvar GO type=bool flags=panel\nmodule C PID sp=SP pv=D.out kp=0.5 ti=3\n"   \
  "module P Lag in=C.out tau=2 step=50ms\nmodule D Delay in=P.out time=1.5\nmodule Z Noise\n"                \
  "module K Counter up=GO\nalarm HI P.out kind=high limit=1.2\n"

static gint64
get_time_us (FbRig *rig)
{
  return fb_engine_get_status (fb_rig_get_engine (rig)).time_us;
}

static void
test_branches (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("var U value=1 flags=operator\nmodule I Integrator in=U\nadvance 4s\n"
                                      "write U 2\nadvance 4100ms");
  FbEngine *engine = fb_rig_get_engine (rig);
  guint first = fb_engine_get_status (engine).branch;

  fb_rig_do (rig, "seek 2s\nadvance 4100ms");
  g_assert_true (fb_engine_get_status (engine).is_replaying);
  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "I.out"), 8, 1e-9);

  fb_rig_do (rig, "seek 5s\nwrite U -1\nadvance 1100ms");
  g_assert_false (fb_engine_get_status (engine).is_replaying);
  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "I.out"), 5, 1e-9);
  g_assert_cmpuint (fb_engine_get_journal (engine)->current->parent, ==, first);

  /* A replay stops at the end of its branch, which then goes on live. */
  fb_rig_do (rig, "seek 3s branch=%u\nadvance 1min", first);
  g_assert_cmpint (get_time_us (rig), ==, 8100000);
  fb_rig_do (rig, "advance 1s");
  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "I.out"), 14, 1e-9);
  g_assert_cmpuint (fb_engine_get_status (engine).branch, ==, first);
}

static void
test_across_edits (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("module I Integrator in=1\nadvance 2s\nset I.k 3\nadvance 2s\n"
                  "set I.k 10\nmodule J Integrator in=1\nadvance 2s\nbacktrack 3s\nadvance 1100ms");

  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "I.out"), 2 + 3 + 10, 1e-9);
  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "J.out"), 1, 1e-9);
  fb_rig_do (rig, "snapshot S\nadvance 1s\nrestore S\nbacktrack 1s\nstep");
  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "I.out"), 1, 1e-9);
}

static void
test_button_is_lifted (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (PLANT "advance 1s\npress GO\nadvance 2s\nlift GO\nadvance 1s\nseek 2s");

  g_assert_cmpfloat (fb_rig_get (rig, "GO"), ==, 1);
  fb_rig_do (rig, "takeover");
  g_assert_cmpfloat (fb_rig_get (rig, "GO"), ==, 0);

  /* Also one that the replay has pressed at this very time. */
  fb_rig_do (rig, "seek 1s");
  fb_engine_tend (fb_rig_get_engine (rig));
  g_assert_cmpfloat (fb_rig_get (rig, "GO"), ==, 1);
  fb_rig_do (rig, "takeover");
  g_assert_cmpfloat (fb_rig_get (rig, "GO"), ==, 0);
}

static void
test_parent_is_forgotten_by_degrees (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (PLANT "module I Integrator in=1");
  FbEngine *engine = fb_rig_get_engine (rig);

  for (int i = 0; i < 100; i++)
    fb_rig_do (rig, "advance 1s\nset C.kp 0.%d", 100 + i);
  fb_engine_keep_checkpoints (engine, fb_engine_get_journal (engine)->n_bytes / 2);
  fb_rig_do (rig, "backtrack 90s\nadvance 1s\nseek 80s\nstep");
  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "I.out"), 80, 1e-9);
  fb_rig_assert_refused (rig, "seek 10s", "not a time");
}

static void
test_memory_limit (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (PLANT "module I Integrator in=1");
  FbEngine *engine = fb_rig_get_engine (rig);
  const FbBranch *branch;
  const FbCheckpoint *last;

  fb_engine_keep_checkpoints (engine, 200000);
  fb_rig_do (rig, "advance 10h");
  branch = fb_engine_get_journal (engine)->current;
  last = fb_branch_get_checkpoint (branch, branch->checkpoints->len - 1);
  g_assert_cmpuint (fb_engine_get_journal (engine)->n_bytes, <=, 200000);
  g_assert_cmpint (fb_branch_get_checkpoint (branch, 1)->time_us, >,
                   10 * (last[0].time_us - last[-1].time_us));
  fb_rig_do (rig, "backtrack 1h\nstep");
  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "I.out"), 3600, 1e-6);

  for (int i = 0; i < 200; i++)
    fb_rig_do (rig, "set C.kp 0.%d\nadvance 1s", 100 + i);
  g_assert_cmpuint (fb_engine_get_journal (engine)->n_bytes, <=, 200000);
  fb_rig_assert_refused (rig, "backtrack 1h", "not a time");
  fb_rig_do (rig, "backtrack 3795s\nstep");
  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "I.out"), 3795, 1e-6);
}

/* ---- At random ---- */

static char *
make_action (GRand *rand, gint64 now_us)
{
  static const char *const tags[] = { "SP", "C.out", "P.out", "D.out", "C.kp" };
  const char *tag = tags[g_rand_int_range (rand, 0, G_N_ELEMENTS (tags))];
  int n = g_rand_int_range (rand, 0, 4);
  g_autofree char *inner = NULL;

  switch (g_rand_int_range (rand, 0, 10))
    {
    case 0:
    case 1:
      return g_strdup_printf ("fail %s %s value=%d delay=%d00ms ramp=%ds for=3s", tag,
                              fb_fail_names[g_rand_int_range (rand, 1, 6)], n, n, n);
    case 2:
      return g_strdup_printf ("fail %s stuck", tag);
    case 3:
      return g_strdup_printf ("override %s %d", tag, n);
    case 4:
      return g_strdup_printf ("%s %s", n % 2 ? "clear" : "release", tag);
    case 5:
      inner = make_action (rand, now_us);
      return g_strdup_printf ("at %" G_GINT64_FORMAT "us %s", now_us + (gint64) n * 730000, inner);
    case 6:
      inner = make_action (rand, now_us);
      return g_strdup_printf ("when \"'Z.out' > 1\" %s", inner);
    case 7:
      return g_strdup (n % 2 ? "ack" : "shelve HI 2s");
    case 8:
      return g_strdup_printf ("at %" G_GINT64_FORMAT "us set C.ti %d", now_us + 500000, n + 1);
    default:
      return g_strdup_printf ("write SP %d", n);
    }
}

/* What the plant does from here, which shows its hidden state too. */
static char *
record_future (FbRig *rig)
{
  g_autofree char *record = fb_record_all (fb_rig_get_model (rig));

  fb_rig_do (rig, "disarm\n%s\nadvance 2s", record);
  fb_engine_stop_recording (fb_rig_get_engine (rig));
  return fb_rig_take_output (rig);
}

typedef struct
{
  gint64 time_us;
  guint branch;
} Moment;

/* A snapshot is taken at each moment as it passes, and going back there must be the same as restoring it. */
static void
run_at_random (guint32 seed)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  g_autoptr (FbRig) rig = fb_rig_new (PLANT);
  g_autoptr (GArray) moments = g_array_new (FALSE, FALSE, sizeof (Moment));
  FbEngine *engine = fb_rig_get_engine (rig);

  g_test_message ("seed %u", seed);
  for (int i = 0; i < 40; i++)
    {
      int kind = g_rand_int_range (rand, 0, 10);
      g_autofree char *text =
          kind < 2 ? fb_random_edit (rand, fb_rig_get_model (rig)) : make_action (rand, get_time_us (rig));

      fb_rig_do (rig, "advance %dms\nsnapshot S%d", g_rand_int_range (rand, 1, 1500), i);
      g_array_append_vals (moments, &(Moment){ get_time_us (rig), fb_engine_get_status (engine).branch }, 1);
      fb_rig_try (rig, text, NULL);
      if (kind == 9)
        fb_rig_do (rig, "backtrack %" G_GINT64_FORMAT "us",
                   (gint64) g_rand_int_range (rand, 0, (gint32) get_time_us (rig)));
    }
  for (guint i = 0; i < moments->len; i++)
    {
      const Moment *moment = &g_array_index (moments, Moment, i);
      g_autofree char *restored = NULL, *replayed = NULL;

      fb_rig_do (rig, "restore S%u", i);
      restored = record_future (rig);
      fb_rig_do (rig, "backtrack %" G_GINT64_FORMAT "us branch=%u", moment->time_us, moment->branch);
      replayed = record_future (rig);
      g_assert_cmpstr (replayed, ==, restored);
    }
}

static void
test_random (void)
{
  for (guint32 seed = 1; seed <= (g_test_thorough () ? 1000 : 25); seed++)
    run_at_random (seed);
}

/* With no edit, a replay from any time gives the rows that the run gave. */
static void
test_random_replay (void)
{
  for (guint32 seed = 1; seed <= 10; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (FbRig) rig = fb_rig_new (PLANT "record SP GO C.out P.out D.out K.out HI");
      g_autofree char *run = NULL, *replay = NULL;

      g_free (fb_rig_take_output (rig));
      fb_engine_keep_checkpoints (fb_rig_get_engine (rig), FB_JOURNAL_BYTES);
      for (int i = 0; i < 60; i++)
        {
          g_autofree char *text = make_action (rand, get_time_us (rig));

          if (strstr (text, " set ") == NULL)
            fb_rig_do (rig, "%s\npress GO\nlift GO\nadvance %dms", text, g_rand_int_range (rand, 1, 9000));
        }
      run = fb_rig_take_output (rig);
      fb_rig_do (rig, "seek %ds\nadvance 1h", g_rand_int_range (rand, 0, 120));
      replay = fb_rig_take_output (rig);
      g_assert_cmpuint (strlen (replay), >, 1000);
      g_assert_true (g_str_has_suffix (run, replay));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/timeline/branches", test_branches);
  g_test_add_func ("/timeline/across-edits", test_across_edits);
  g_test_add_func ("/timeline/button-is-lifted", test_button_is_lifted);
  g_test_add_func ("/timeline/parent-is-forgotten-by-degrees", test_parent_is_forgotten_by_degrees);
  g_test_add_func ("/timeline/memory-limit", test_memory_limit);
  g_test_add_func ("/timeline/random", test_random);
  g_test_add_func ("/timeline/random-replay", test_random_replay);
  return g_test_run ();
}
