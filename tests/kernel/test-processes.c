/* Child processes: their memory, their ends, and what they may not do. */
#include "tests/kernel/fb-puppet.h"

enum
{
  CHILD = 1,
  DIVER,
  QUITTER,
};

typedef struct
{
  double name, total;
} Shared;

static void (*play) (FbProcessTurn *turn);

static void
run_root (FbProcessTurn *turn)
{
  if (turn->reason == FB_TURN_BEGIN)
    play (turn);
  else
    fb_puppet_say ("root:%d", turn->code);
}

static void
run_child (FbProcessTurn *turn)
{
  Shared *shared = turn->shared;
  double *n_turns = turn->state;

  ++*n_turns;
  if (turn->reason == FB_TURN_EVENT)
    {
      fb_puppet_say ("%g:%d", shared->name, turn->code);
      return;
    }
  shared->total += *(double *) turn->arguments;
  *(double *) turn->arguments = *n_turns;
  fb_memory (turn->call)[0]++;
  fb_ev_self_schedule (turn, 10, (int) shared->name, NULL);
  g_assert_cmpfloat (fb_pro_parent_get (turn).serial, ==, fb_pro_root_get (turn).serial);
  FB_ASSERT_FAILS (turn, fb_pro_process_invoke (turn, fb_pro_self_get (turn), NULL), FB_PROCESS_IS_ACTIVE);
  FB_ASSERT_FAILS (turn, fb_pro_process_invoke (turn, fb_pro_parent_get (turn), NULL), FB_PROCESS_IS_ACTIVE);
}

static void
end_child (FbProcessTurn *turn)
{
  g_assert_cmpint (turn->reason, ==, FB_TURN_END);
  fb_puppet_say ("end%g", ((Shared *) turn->shared)->name);
  FB_ASSERT_FAILS (turn, fb_pro_process_destroy (turn, fb_pro_self_get (turn), FB_DROP_EVENTS),
                   FB_STALE_HANDLE);
}

static void
run_diver (FbProcessTurn *turn)
{
  fb_memory (turn->call)[0]++;
  if (!fb_pro_process_invoke (turn, fb_pro_child_create (turn, DIVER, NULL), NULL))
    fb_memory (turn->call)[1] = turn->error;
}

static void
run_quitter (FbProcessTurn *turn)
{
  *(double *) turn->state = 7;
  g_assert_true (fb_pro_process_destroy (turn, fb_pro_self_get (turn), FB_DROP_EVENTS));
  g_assert_cmpfloat (fb_pro_child_create (turn, CHILD, NULL).place, !=, fb_pro_self_get (turn).place);
  g_assert_cmpfloat (*(double *) turn->state, ==, 7);
  FB_ASSERT_FAILS (turn, fb_ev_self_schedule (turn, 10, 0, NULL).serial, FB_STALE_HANDLE);
  fb_puppet_say ("quit");
}

static FbRig *
stage (void (*begin) (FbProcessTurn *turn), int max_children, const char *script)
{
  static const FbProcessModel models[] = {
    { "root", run_root },
    { "child", run_child, end_child, sizeof (double), sizeof (Shared) },
    { "diver", run_diver },
    { "quitter", run_quitter, NULL, sizeof (double) },
  };

  play = begin;
  return fb_puppet_rig_new ((FbProcessSpec){ models, FB_COUNT (models), .max_children = max_children },
                            script);
}

#define ONE "module P Puppet\nadvance 1s"

static void
share (FbProcessTurn *turn)
{
  FbProcessHandle child = fb_pro_child_create (turn, CHILD, &(Shared){ 1, 100 });

  for (int i = 1; i <= 2; i++)
    {
      double argument = 5;

      g_assert_true (fb_pro_process_invoke (turn, child, &argument));
      g_assert_cmpfloat (argument, ==, i);
    }
  g_assert_cmpfloat (((Shared *) fb_pro_shared_get (turn, child))->total, ==, 110);
  g_assert_cmpfloat (fb_pro_parent_get (turn).serial, ==, 0);
  fb_ev_process_schedule (turn, child, 5, 9, NULL);
}

static void
test_memory (void)
{
  g_autoptr (FbRig) rig = stage (share, 1, ONE);

  fb_puppet_assert_said ("1:9 1:1 1:1");
  g_assert_cmpfloat (fb_rig_get (rig, "P.a"), ==, 2);
}

static void
destroy (FbProcessTurn *turn)
{
  FbProcessHandle children[3];

  for (int i = 0; i < 3; i++)
    {
      children[i] = fb_pro_child_create (turn, CHILD, &(Shared){ i + 1 });
      fb_pro_process_invoke (turn, children[i], &(double){ 0 });
      fb_pro_process_invoke (turn, children[i], &(double){ 0 });
    }
  g_assert_true (fb_pro_process_destroy (turn, children[0], FB_DROP_EVENTS));
  g_assert_true (fb_pro_process_destroy (turn, children[1], FB_KEEP_EVENTS));

  /* These take the places of the dead. */
  g_assert_cmpfloat (fb_pro_child_create (turn, CHILD, &(Shared){ 4 }).place, ==, children[0].place);
  fb_pro_child_create (turn, CHILD, &(Shared){ 5 });
  g_assert_true (fb_pro_process_exists (turn, children[2]));
  FB_ASSERT_FAILS (turn, fb_pro_process_exists (turn, children[0]), FB_OK);
  FB_ASSERT_FAILS (turn, fb_pro_process_invoke (turn, children[0], NULL), FB_STALE_HANDLE);
  FB_ASSERT_FAILS (turn, ((Shared *) fb_pro_shared_get (turn, children[0]))->name, FB_STALE_HANDLE);
  FB_ASSERT_FAILS (turn, fb_pro_process_destroy (turn, fb_pro_root_get (turn), FB_DROP_EVENTS),
                   FB_PROCESS_IS_ROOT);
  FB_ASSERT_FAILS (turn, fb_pro_child_create (turn, 4, NULL).serial, FB_BAD_ARGUMENT);
}

static void
test_destroy (void)
{
  g_autoptr (FbRig) rig = stage (destroy, 3, ONE);

  fb_puppet_assert_said ("end1 end2 root:2 root:2 3:3 3:3");
  g_assert_cmpuint (fb_puppet_count_faults (rig, "The root process cannot be destroyed"), ==, 1);
}

static void
quit (FbProcessTurn *turn)
{
  FbProcessHandle quitter = fb_pro_child_create (turn, QUITTER, NULL);

  fb_pro_process_invoke (turn, quitter, NULL);
  g_assert_cmpfloat (fb_pro_child_create (turn, CHILD, NULL).place, ==, quitter.place);
}

static void
test_destroy_self (void)
{
  g_autoptr (FbRig) rig = stage (quit, 2, ONE);

  fb_puppet_assert_said ("quit");
  g_assert_cmpint (fb_rig_get_quality (rig, "P.a"), ==, FB_QUALITY_GOOD);
}

/* The two children have the same slot. */
static void
trespass (FbProcessTurn *turn)
{
  static FbProcessHandle theirs;
  FbProcessHandle own = fb_pro_child_create (turn, CHILD, NULL);

  if (fb_puppet_get_role (turn) == 0)
    {
      theirs = own;
      return;
    }
  FB_ASSERT_FAILS (turn, fb_pro_process_invoke (turn, theirs, NULL), FB_PROCESS_IS_FOREIGN);
  FB_ASSERT_FAILS (turn, fb_pro_process_destroy (turn, theirs, FB_DROP_EVENTS), FB_PROCESS_IS_FOREIGN);
  FB_ASSERT_FAILS (turn, fb_ev_process_schedule (turn, theirs, 1, 0, NULL).serial, FB_PROCESS_IS_FOREIGN);
}

static void
test_foreign (void)
{
  g_autoptr (FbRig) rig = stage (trespass, 1, "module P Puppet\nmodule Q Puppet role=1\nadvance 1s");

  g_assert_cmpuint (fb_puppet_count_faults (rig, "belongs to another module"), ==, 3);
}

static void
test_limits (void)
{
  g_autoptr (FbRig) deep = stage (run_diver, 100, ONE);
  g_autoptr (FbRig) full = stage (run_diver, 10, ONE);

  g_assert_cmpfloat (fb_rig_get (deep, "P.a"), ==, 64);
  g_assert_cmpfloat (fb_rig_get (deep, "P.b"), ==, FB_CALLS_TOO_DEEP);
  g_assert_cmpfloat (fb_rig_get (full, "P.a"), ==, 11);
  g_assert_cmpuint (fb_puppet_count_faults (full, "P was stopped. Its arena has no room for another process"),
                    ==, 1);
}

int
main (int argc, char **argv)
{
  fb_puppet_init (&argc, &argv);
  g_test_add_func ("/processes/memory", test_memory);
  g_test_add_func ("/processes/destroy", test_destroy);
  g_test_add_func ("/processes/destroy-self", test_destroy_self);
  g_test_add_func ("/processes/foreign", test_foreign);
  g_test_add_func ("/processes/limits", test_limits);
  return g_test_run ();
}
