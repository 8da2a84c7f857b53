/* Events, and the clock, the log and statistics. */
#include "engine/session/fb-message.h"
#include "tests/kernel/fb-puppet.h"

static void
say_event (FbProcessTurn *turn)
{
  if (turn->reason == FB_TURN_EVENT)
    fb_puppet_say ("%d:%d@%d", fb_puppet_get_role (turn), turn->code, (int) fb_sim_time_get (turn));
}

static void
interleave (FbProcessTurn *turn)
{
  static const int times[] = { 100001, 100000, 0, 7, 100000 };

  if (turn->reason == FB_TURN_BEGIN)
    for (int i = 0; i < FB_COUNT (times); i++)
      fb_ev_self_schedule (turn, times[i], i, NULL);
  if (turn->reason == FB_TURN_EVENT)
    fb_memory (turn->call)[0]++;
  fb_puppet_say ("%c%d@%d=%g", "BFE"[turn->reason], turn -> code, (int) fb_time_us (turn->call),
                 fb_get (turn->call, FB_PUPPET_IN));
}

static void
test_frames (void)
{
  g_autoptr (FbRig) rig =
      fb_puppet_rig_new_simple (interleave, "module I Integrator in=10 initial=5\nmodule P Puppet in=I.out");

  fb_rig_do (rig, "step");
  fb_puppet_assert_said ("B0@0=5 F0@0=5");
  fb_rig_do (rig, "step");
  fb_puppet_assert_said ("E2@0=5 E3@7=5 E1@100000=5 E4@100000=5 F0@100000=6");
  g_assert_cmpfloat (fb_rig_get (rig, "P.a"), ==, 4);
  fb_rig_do (rig, "step");
  fb_puppet_assert_said ("E0@100001=6 F0@200000=7");
}

static void
send_about (FbProcessTurn *turn)
{
  FbPayload payload = { { 1.5, -2, 3, fb_ima_self_get (turn).id } };

  say_event (turn);
  if (turn->reason == FB_TURN_EVENT)
    {
      payload.at[3] = turn->sender.id;
      g_assert_cmpmem (&turn->payload, sizeof payload, &payload, sizeof payload);
      g_assert_cmpint (turn->port, ==, turn->code == 9 ? FB_PUPPET_IN : -1);
    }
  if (turn->reason != FB_TURN_BEGIN || fb_puppet_get_role (turn) != 1)
    return;
  for (int code = 1; code <= 4; code++)
    fb_ev_remote_schedule (turn, fb_ima_object_find (turn, code % 2 ? "Q" : "P"), 50, code, &payload);
  g_assert_cmpint (fb_ev_output_schedule (turn, FB_PUPPET_A, 50, 9, &payload), ==, 2);
  g_assert_cmpint (fb_ev_output_schedule (turn, FB_PUPPET_B, 50, 9, &payload), ==, 0);
  g_assert_true (
      fb_ev_event_cancel (turn, fb_ev_remote_schedule (turn, fb_ima_object_find (turn, "Q"), 40, 0, NULL)));

  FB_ASSERT_FAILS (turn, fb_ev_output_schedule (turn, FB_PUPPET_IN, 50, 0, NULL), FB_BAD_ARGUMENT);
  FB_ASSERT_FAILS (turn, fb_ev_remote_schedule (turn, fb_ima_object_find (turn, "G"), 50, 0, NULL).serial,
                   FB_NOT_LISTENING);
  FB_ASSERT_FAILS (turn, fb_ev_remote_schedule (turn, fb_ima_object_find (turn, "OFF"), 50, 0, NULL).serial,
                   FB_NOT_LISTENING);
  FB_ASSERT_FAILS (turn, fb_ev_remote_schedule (turn, (FbObjectHandle){ 1e300 }, 50, 0, NULL).serial,
                   FB_STALE_HANDLE);
}

static void
test_remote (void)
{
  g_autoptr (FbRig) rig = fb_puppet_rig_new_simple (
      send_about,
      "var T\nmodule P Puppet role=1 a=T\nmodule Q Puppet role=2 in=T\nmodule R Puppet role=3 in=T\n"
      "module G Gain in=T\nmodule OFF Puppet disabled=true in=T\nadvance 1s");

  fb_puppet_assert_said ("2:1@50 1:2@50 2:3@50 1:4@50 2:9@50 3:9@50");
  g_assert_cmpuint (fb_puppet_count_faults (rig, "P called fb_ev_"), ==, 4);
}

static void
cancel (FbProcessTurn *turn)
{
  FbEventHandle *handles = (FbEventHandle *) fb_memory (turn->call);

  say_event (turn);
  if (turn->reason == FB_TURN_BEGIN)
    {
      for (int i = 0; i < 3; i++)
        handles[i] = fb_ev_self_schedule (turn, (int64_t) 10 * (i + 1), i, NULL);
      g_assert_true (fb_ev_event_is_pending (turn, handles[1]));
      g_assert_cmpint (fb_ev_time_get (turn, handles[1]), ==, 20);
      g_assert_true (fb_ev_event_cancel (turn, handles[1]));

      /* This takes the slot that was freed. */
      fb_ev_self_schedule (turn, 40, 3, NULL);
      FB_ASSERT_FAILS (turn, fb_ev_event_is_pending (turn, handles[1]), FB_OK);
      FB_ASSERT_FAILS (turn, fb_ev_event_cancel (turn, handles[1]), FB_STALE_HANDLE);
      FB_ASSERT_FAILS (turn, fb_ev_event_cancel (turn, (FbEventHandle){ 0 }), FB_STALE_HANDLE);
      FB_ASSERT_FAILS (turn, fb_ev_event_cancel (turn, (FbEventHandle){ NAN, 1 }), FB_STALE_HANDLE);
      FB_ASSERT_FAILS (turn, fb_ev_self_schedule (turn, 5, 0, &(FbPayload){ { INFINITY } }).serial,
                       FB_BAD_ARGUMENT);
    }
  if (turn->code != 2)
    return;
  FB_ASSERT_FAILS (turn, fb_ev_event_is_pending (turn, handles[2]), FB_OK);
  FB_ASSERT_FAILS (turn, fb_ev_event_cancel (turn, handles[2]), FB_EVENT_IS_RUNNING);
  FB_ASSERT_FAILS (turn, fb_ev_event_cancel (turn, handles[0]), FB_STALE_HANDLE);
  FB_ASSERT_FAILS (turn, fb_ev_time_get (turn, handles[0]) + 1, FB_STALE_HANDLE);
  FB_ASSERT_FAILS (turn, fb_ev_self_schedule (turn, 29, 0, NULL).serial, FB_TIME_IS_PAST);
  g_assert_cmpint (fb_sim_time_after (turn, 0.3), ==, 300030);
  g_assert_cmpint (fb_sim_time_after (turn, INFINITY), ==, FB_LAST_TIME_US);
  g_assert_cmpint (fb_sim_time_after (turn, NAN), ==, -1);
}

static void
test_cancel (void)
{
  g_autoptr (FbRig) rig = fb_puppet_rig_new_simple (cancel, "module P Puppet\nadvance 1s");

  fb_puppet_assert_said ("0:0@10 0:2@30 0:3@40");
  g_assert_cmpuint (fb_puppet_count_faults (rig, "The event is running"), ==, 1);
  g_assert_cmpint (fb_rig_get_quality (rig, "P.a"), ==, FB_QUALITY_GOOD);
}

#define N_MANY 5000

/* Codes rise in the order of scheduling. Every third event is cancelled. */
static void
shuffle (FbProcessTurn *turn)
{
  static FbEventHandle handles[N_MANY];
  double *memory = fb_memory (turn->call), rank = (double) fb_sim_time_get (turn) * N_MANY + turn->code;

  for (int i = 0; turn->reason == FB_TURN_BEGIN && i < N_MANY; i++)
    handles[i] = fb_ev_self_schedule (turn, (int64_t) (fb_sim_stream_draw (turn) % 300) * 1000, i, NULL);
  for (int i = 0; turn->reason == FB_TURN_BEGIN && i < N_MANY; i += 3)
    g_assert_true (fb_ev_event_cancel (turn, handles[i]));
  if (turn->reason != FB_TURN_EVENT)
    return;
  g_assert_cmpfloat (rank, >, memory[1]);
  g_assert_cmpint (turn->code % 3, !=, 0);
  memory[0]++;
  memory[1] = rank;
}

static void
test_order (void)
{
  g_autoptr (FbRig) rig = fb_puppet_rig_new_simple (shuffle, "module P Puppet room=5000\nadvance 1s");

  g_assert_cmpfloat (fb_rig_get (rig, "P.a"), ==, 3333);
}

/* Role 1 fills a small arena, role 2 makes a storm, and role 3 gives up. The rest tick each second. */
static void
misbehave (FbProcessTurn *turn)
{
  int role = fb_puppet_get_role (turn);

  if (turn->reason == FB_TURN_FRAME)
    return;
  fb_memory (turn->call)[0]++;
  for (int i = 0; i < (role == 1 && turn->reason == FB_TURN_BEGIN ? 5 : 1); i++)
    fb_ev_self_schedule (turn, fb_sim_time_after (turn, role == 2 ? 0 : 1), 0, NULL);
  if (role == 3)
    fb_fault (turn->call);
}

static void
test_stops (void)
{
  g_autoptr (FbRig) rig = fb_puppet_rig_new_simple (
      misbehave, "module FULL Puppet role=1 room=3\nmodule STORM Puppet role=2\nmodule QUIT Puppet role=3\n"
                 "module OK Puppet\nadvance 10s");
  g_autoptr (GArray) problems = fb_engine_list_problems (fb_rig_get_engine (rig));

  g_assert_cmpuint (fb_puppet_count_faults (rig, "FULL was stopped. Its arena has no room"), ==, 1);
  g_assert_cmpuint (fb_puppet_count_faults (rig, "STORM was stopped. It had a storm"), ==, 1);
  g_assert_cmpuint (fb_puppet_count_faults (rig, "QUIT was stopped"), ==, 1);
  g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, 3);
  g_assert_cmpuint (problems->len, ==, 3);
  g_assert_nonnull (strstr (g_array_index (problems, FbProblem, 0).text, "was stopped"));
  g_assert_cmpfloat (fb_rig_get (rig, "OK.a"), ==, 10);
  g_assert_cmpfloat (fb_rig_get (rig, "FULL.a"), ==, 1);
  g_assert_cmpint (fb_rig_get_quality (rig, "STORM.a"), ==, FB_QUALITY_BAD);

  fb_rig_do (rig, "snapshot S\nrestore S\nset FULL.room 5\nadvance 1500ms");
  g_assert_cmpint (fb_rig_get_quality (rig, "STORM.a"), ==, FB_QUALITY_BAD);
  g_assert_cmpint (fb_rig_get_quality (rig, "FULL.a"), ==, FB_QUALITY_GOOD);
  g_assert_cmpfloat (fb_rig_get (rig, "FULL.a"), ==, 6);
  fb_rig_assert_refused (rig, "set FULL.room 2000000", "room");
}

static void
assert_leaves_stopped (FbRig *rig, const char *commands, guint n_stopped)
{
  g_autoptr (GArray) problems = NULL;

  fb_rig_do (rig, "%s\nadvance 1s", commands);
  problems = fb_engine_list_problems (fb_rig_get_engine (rig));
  g_assert_cmpuint (problems->len, ==, n_stopped);
}

static void
test_cures (void)
{
  g_autoptr (FbRig) rig = fb_puppet_rig_new_simple (
      misbehave, "module P Puppet role=3\nmodule Q Puppet role=3\nmodule R Puppet role=3\n"
                 "module OK Puppet\nadvance 1500ms");

  assert_leaves_stopped (rig, "set P.role 0\nset Q.role 0\nset R.role 0\nmodule G Gain", 3);
  assert_leaves_stopped (rig, "edit P word=mended\nedit OK word=mended", 2);
  assert_leaves_stopped (rig, "disable Q\nstep\nenable Q", 1);
  fb_puppet_load ();
  assert_leaves_stopped (rig, "step", 0);
  g_assert_cmpfloat (fb_rig_get (rig, "R.a"), ==, 2);
  g_assert_cmpfloat (fb_rig_get (rig, "OK.a"), ==, 6);
}

static void
test_disabled (void)
{
  g_autoptr (FbRig) rig = fb_puppet_rig_new_simple (misbehave, "module P Puppet\nadvance 1500ms");

  /* The tick that it missed comes late, and the later ones are not made up. */
  fb_rig_do (rig, "disable P\nadvance 1min\nenable P\nadvance 500ms");
  g_assert_cmpfloat (fb_rig_get (rig, "P.a"), ==, 3);
}

static void
chatter (FbProcessTurn *turn)
{
  for (int i = 0; turn->reason == FB_TURN_BEGIN && i < 100; i++)
    fb_sim_log_write (turn, FB_LOG_FAULT, "line %d \xff", i);
  if (turn->reason == FB_TURN_FRAME)
    fb_ima_object_find (turn, "NOBODY");
}

static void
test_log (void)
{
  g_autoptr (FbRig) rig = fb_puppet_rig_new_simple (chatter, "module P Puppet\nadvance 100s");

  g_assert_cmpstr (fb_rig_get_faults (rig)->pdata[0], ==, "P: line 0 \uFFFD");
  g_assert_cmpuint (fb_puppet_count_faults (rig, "P: line"), ==, 20);
  g_assert_cmpuint (fb_puppet_count_faults (rig, "logs too much"), ==, 1);
  g_assert_cmpuint (fb_puppet_count_faults (rig, "fb_ima_object_find (NOBODY). Nothing has"), ==, 6);
  g_assert_cmpuint (fb_puppet_count_faults (rig, "1000 times"), ==, 1);
}

/* 2 at 1 s, 8 at 2 s and 5 at 5 s. */
static void
tally (FbProcessTurn *turn)
{
  static const double summaries[] = { 5, 3, 15, 5, 3, 2, 8, (2 + 8 * 3 + 5) / 5.0 };
  FbStatistic *statistic = (FbStatistic *) (fb_memory (turn->call) + 2);

  if (turn->reason == FB_TURN_BEGIN)
    {
      fb_ev_self_schedule (turn, 1000000, 2, NULL);
      fb_ev_self_schedule (turn, 2000000, 8, NULL);
      fb_ev_self_schedule (turn, 5000000, 5, NULL);
    }
  if (turn->reason == FB_TURN_EVENT)
    g_assert_true (fb_stat_value_write (turn, statistic, turn->code));
  fb_memory (turn->call)[0] = fb_stat_summary_get (turn->call, statistic, FB_STAT_MEAN);
  if (fb_sim_time_get (turn) != 6000000)
    return;
  FB_ASSERT_FAILS (turn, fb_stat_value_write (turn, statistic, NAN), FB_BAD_ARGUMENT);
  for (int i = 0; i < FB_COUNT (summaries); i++)
    g_assert_cmpfloat_with_epsilon (fb_stat_summary_get (turn->call, statistic, i), summaries[i], 1e-12);
  fb_puppet_say ("checked");
}

static void
test_statistics (void)
{
  g_autoptr (FbRig) rig =
      fb_puppet_rig_new_simple (tally, "module P Puppet\nrecord P.a every=1s\nadvance 7s");
  g_autofree char *rows = fb_rig_take_output (rig);

  fb_puppet_assert_said ("checked");
  g_assert_true (g_str_has_suffix (rows, "\n0,0\n1,2\n2,5\n3,5\n4,5\n5,5\n6,5\n"));
}

int
main (int argc, char **argv)
{
  fb_puppet_init (&argc, &argv);
  g_test_add_func ("/events/frames", test_frames);
  g_test_add_func ("/events/remote", test_remote);
  g_test_add_func ("/events/cancel", test_cancel);
  g_test_add_func ("/events/order", test_order);
  g_test_add_func ("/events/stops", test_stops);
  g_test_add_func ("/events/cures", test_cures);
  g_test_add_func ("/events/disabled", test_disabled);
  g_test_add_func ("/events/log", test_log);
  g_test_add_func ("/events/statistics", test_statistics);
  return g_test_run ();
}
