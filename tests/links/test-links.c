/* The mechanism of links, on a real plant with a mock kind. */
#include "tests/links/test-links.h"

#include "engine/session/fb-engine-class.h"
#include "engine/session/fb-engine-links.h"
#include "engine/session/fb-session-questions.h"
#include "tests/engine/fb-rig.h"
#include "tests/links/fb-link-rig.h"
#include "tests/links/fb-mock-link.h"

/* The entries are in the order of their maps. */
enum
{
  A,
  B,
  SUM,
  AREA,
  COUNT,
  SWITCH,
  CONSTANT,
};

#define PLANT                                                                                                \
  "option step=1ms\nvar A flags=external\nvar B value=5 flags=operator\nvar N type=int flags=panel\n"        \
  "var ON type=bool flags=local\nvar K value=2\nmodule S Sum in1=A in2=B\nmodule I Integrator in=S.out\n"    \
  "link L mock\nmap L A in 1 safe=-1\nmap L B both 2\nmap L S.out out 3\nmap L I.out out 4\n"                \
  "map L N in 5\nmap L ON in 6\nmap L K both 7\n"

static FbLinkRig *
start_plant (const char *more)
{
  FbLinkRig *rig = fb_link_rig_new (PLANT "%s", more);

  fb_link_rig_start (rig, NULL);
  fb_link_rig_wait_port (rig, "L");
  return rig;
}

static gboolean
try_ask (FbSession *session, const char *kind, GVariant *request, GError **error)
{
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GVariant) answer = NULL;

  fb_session_ask (session, kind, request, NULL, fb_keep_result, &result);
  WAIT_UNTIL (result != NULL);
  answer = fb_session_ask_finish (session, result, error);
  return answer != NULL;
}

static void
test_values (void)
{
  g_autoptr (FbLinkRig) rig = start_plant ("");

  g_assert_cmpfloat (fb_mock_read (B).value, ==, 5);
  g_assert_true (fb_mock_write_set ((FbLinkWrite[]){ { A, 1.5 }, { COUNT, 2.6 }, { SWITCH, 7 } }, 3));
  g_assert_cmpfloat (fb_mock_read (A).value, ==, 1.5);
  g_assert_cmpfloat (fb_link_rig_get (rig, "N"), ==, 3);
  g_assert_cmpfloat (fb_link_rig_get (rig, "ON"), ==, 1);
  fb_submit (rig, "write B 6\nstep");
  g_assert_cmpfloat (fb_mock_read (SUM).value, ==, 7.5);

  /* A set is taken whole or not at all. */
  g_assert_false (fb_mock_write_set ((FbLinkWrite[]){ { A, 9 }, { CONSTANT, 3 } }, 2));
  g_assert_false (fb_mock_write_set ((FbLinkWrite[]){ { A, 9 }, { SUM, 3 } }, 2));
  g_assert_false (fb_mock_write_set ((FbLinkWrite[]){ { A, 9 }, { B, NAN } }, 2));
  g_assert_false (fb_mock_write (99, 1));
  g_assert_cmpfloat (fb_link_rig_get (rig, "A"), ==, 1.5);
  g_assert_cmpfloat (fb_link_rig_get (rig, "K"), ==, 2);

  /* An override stays on top, and what came meanwhile is there when it goes. */
  fb_submit (rig, "override A 100");
  fb_mock_write (A, 4);
  g_assert_cmpfloat (fb_mock_read (A).value, ==, 100);
  fb_submit (rig, "release A");
  g_assert_cmpfloat (fb_mock_read (A).value, ==, 4);
}

/* A + B is always 0, in each set that goes in. If one were split, the integral would show it. */
static gboolean
write_opposites (FbLinkPort *port, gpointer data)
{
  guint64 serial = 0, first_frame = fb_link_port_read (port)->n_frames;

  for (int i = 1; i < 300 || fb_link_port_read (port)->n_frames < first_frame + 300; i++)
    {
      const FbLinkSet *set;

      fb_link_port_write (port, (FbLinkWrite[]){ { A, i }, { B, -i } }, 2);
      fb_link_port_wait (port, NULL, 0, FB_LINK_WAKE_SET, -1);
      set = fb_link_port_read (port);
      g_assert_cmpuint (set->serial, >=, serial);
      g_assert_cmpfloat (set->readings[A].value, ==, -set->readings[B].value);
      g_assert_cmpfloat (set->readings[AREA].value, ==, 0);
      serial = set->serial;
    }
  FB_EVENTUALLY (fb_link_port_settle (port));
  return TRUE;
}

static void
test_sets_are_whole (void)
{
  g_autoptr (FbLinkRig) rig = start_plant ("set B 0\n");

  fb_submit (rig, "speed 5\nrun");
  fb_mock_call (write_opposites, NULL);
  fb_submit (rig, "freeze");
  g_assert_cmpfloat (fb_link_rig_get (rig, "A"), >=, 299);
  g_assert_cmpfloat (fb_link_rig_get (rig, "I.out"), ==, 0);
}

static gboolean
write_noise (FbLinkPort *port, gpointer data)
{
  guint64 first_frame = fb_link_port_read (port)->n_frames;

  for (int i = 0; i < 50 || fb_link_port_read (port)->n_frames < first_frame + 100; i++)
    {
      fb_link_port_write (port, (FbLinkWrite[]){ { A, g_test_rand_double () }, { B, sin (i) } }, 2);
      FB_EVENTUALLY (fb_link_port_settle (port));
      fb_link_port_wait (port, NULL, 0, FB_LINK_WAKE_NONE, g_get_monotonic_time () + 300);
    }
  return TRUE;
}

static void
go (FbLinkRig *rig, const char *verb, gint64 time_us)
{
  g_autofree char *text = g_strdup_printf ("%s %" G_GINT64_FORMAT "us", verb, time_us);

  fb_submit (rig, text);
}

static void
test_replay (void)
{
  g_autoptr (FbLinkRig) rig = start_plant ("");
  g_autofree char *name = g_path_get_basename (fb_site_get_path (fb_session_get_site (rig)));
  gint64 middle_us, end_us;
  double middle, end;

  fb_submit (rig, "run");
  fb_mock_call (write_noise, NULL);
  fb_submit (rig, "freeze\nstep");
  middle_us = fb_session_get_status (rig)->time_us;
  middle = fb_link_rig_get (rig, "I.out");

  /* Writes to a frozen plant take each other's place, but not across the operator's. */
  fb_mock_write (B, 1);
  fb_submit (rig, "write B 2");
  fb_mock_write_set ((FbLinkWrite[]){ { A, 3 }, { B, 3 } }, 2);
  fb_mock_write (B, 4);
  fb_submit (rig, "step\nrun");
  fb_mock_call (write_noise, NULL);
  fb_submit (rig, "freeze\nstep");
  end_us = fb_session_get_status (rig)->time_us;
  end = fb_link_rig_get (rig, "I.out");
  fb_submit (rig, "step");
  g_assert_cmpfloat (end, !=, middle);
  g_assert_cmpuint (fb_link_rig_count_events (rig, FB_EVENT_WRITE, ""), ==, 1);

  /* No driver runs while the plant shows its past. */
  fb_submit (rig, "seek 0");
  g_assert_false (fb_mock_is_open ());
  fb_link_rig_wait_phase (rig, "L", FB_LINK_SUSPENDED);
  go (rig, "advance", end_us);
  g_assert_cmpfloat (fb_link_rig_get (rig, "I.out"), ==, end);
  g_assert_false (fb_mock_is_open ());
  fb_submit (rig, "seek end");
  fb_link_rig_wait_port (rig, "L");

  /* The saved run has it too, and opening starts no link. */
  g_clear_pointer (&rig, fb_link_rig_free);
  rig = fb_open_local (name, NULL, NULL);
  go (rig, "seek", end_us);
  g_assert_cmpfloat (fb_link_rig_get (rig, "I.out"), ==, end);
  go (rig, "backtrack", middle_us);
  g_assert_cmpfloat (fb_link_rig_get (rig, "I.out"), ==, middle);
  fb_link_rig_wait_phase (rig, "L", FB_LINK_STOPPED);
  g_assert_false (fb_mock_is_open ());
}

static gboolean
write_value (FbLinkPort *port, gpointer write)
{
  return fb_link_port_write (port, write, 1);
}

/* The test is the control thread here. Returns the number of deeds. */
static guint
write_inline (FbRig *rig, double value)
{
  fb_mock_call (write_value, &(FbLinkWrite){ B, value });
  fb_engine_tend_links (fb_rig_get_engine (rig), FALSE);
  g_assert_cmpfloat (fb_rig_get (rig, "B"), ==, value);
  return fb_engine_get_journal (fb_rig_get_engine (rig))->current->deeds->len;
}

static void
test_journal_is_spared (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (PLANT);
  FbEngine *engine = fb_rig_get_engine (rig);
  g_autoptr (GError) error = NULL;
  sem_t bell;

  /* An engine that is no worker's, such as a study's or that of `flyball-cli run`, starts nothing. */
  g_assert_null (fb_engine_ask (engine, FB_ASK_START_LINKS, g_variant_new ("(u)", 0), &error));
  g_assert_error (error, FB_ERROR, FB_ERROR_REFUSED);

  sem_init (&bell, 0, 0);
  fb_engine_allow_links (engine, &bell);
  g_variant_unref (fb_engine_ask (engine, FB_ASK_START_LINKS, g_variant_new ("(u)", 0), NULL));
  g_assert_cmpuint (write_inline (rig, 5), ==, 0);
  for (int i = 0; i < 5; i++)
    g_assert_cmpuint (write_inline (rig, i), ==, 1);
  fb_rig_do (rig, "advance 5ms");
  g_assert_cmpuint (write_inline (rig, 4), ==, 1);
  g_assert_cmpuint (write_inline (rig, 6), ==, 2);

  /* Nor does a crew's. */
  g_variant_unref (fb_engine_ask (engine, FB_ASK_CLASS_FIX, NULL, NULL));
  g_assert_null (fb_engine_ask (engine, FB_ASK_START_LINKS, g_variant_new ("(u)", 0), NULL));
  fb_engine_close_links (engine);
  sem_destroy (&bell);
}

static void
test_silence (void)
{
  g_autoptr (FbLinkRig) rig = start_plant ("edit L peers=2\nedit L-map6 peer=2\n");
  FbRef a = fb_resolve (rig, "A");
  FbWatch *watch = fb_session_watch (rig, NULL, NULL, NULL);

  fb_watch_set_variables (watch, &a, 1);
  fb_link_rig_wait_phase (rig, "L", FB_LINK_WAITING);
  fb_mock_hear (1);
  fb_mock_write_set ((FbLinkWrite[]){ { A, 3 }, { COUNT, 4 } }, 2);
  fb_submit (rig, "step\nsnapshot Before");
  fb_mock_lose (0);
  WAIT_UNTIL (fb_session_read (rig, a).quality == FB_QUALITY_STALE && fb_session_read (rig, a).value == -1);
  g_assert_cmpfloat (fb_link_rig_get (rig, "N"), ==, 4);
  g_assert_true (fb_link_rig_is_stale (rig, "N"));
  g_assert_false (fb_link_rig_is_stale (rig, "B"));
  g_assert_false (fb_link_rig_is_stale (rig, "ON"));
  g_assert_cmpuint (fb_session_get_problems (rig)->len, ==, 1);

  fb_submit (rig, "restore Before");
  g_assert_cmpfloat (fb_link_rig_get (rig, "A"), ==, -1);
  fb_mock_lose (0);
  fb_mock_write (A, 8);
  WAIT_UNTIL (fb_session_read (rig, a).quality == FB_QUALITY_GOOD && fb_session_read (rig, a).value == 8);
  fb_link_rig_wait_phase (rig, "L", FB_LINK_LIVE);
  g_assert_cmpuint (fb_link_rig_count_events (rig, FB_EVENT_FAULT, ""), ==, 1);
  g_assert_cmpuint (fb_link_rig_count_events (rig, FB_EVENT_RUN, "hears from Peer 1 again"), ==, 1);
  fb_watch_free (watch);
}

/* No question is asked while it waits, so the worker must wake by itself. */
static void
test_timeout (void)
{
  g_autoptr (FbLinkRig) rig = start_plant ("edit L timeout=30ms\n");

  FB_EVENTUALLY (fb_mock_read (A).value == -1);
  fb_mock_write_set ((FbLinkWrite[]){ { A, 3 }, { B, 4 } }, 2);
  FB_EVENTUALLY (fb_mock_read (A).value == -1);
  g_assert_true (fb_link_rig_is_stale (rig, "B"));
  g_assert_cmpfloat (fb_link_rig_get (rig, "B"), ==, 4);
  fb_link_rig_stop (rig, "L");
  g_assert_false (fb_link_rig_is_stale (rig, "B"));
  g_assert_false (fb_mock_is_open ());
}

static gboolean
fail (FbLinkPort *port, gpointer data)
{
  fb_link_port_count (port, 0, 2);
  fb_link_port_note_traffic (port, FB_LINK_IN, 10);
  fb_link_port_note_latency (port, 300);
  fb_link_port_lose (port, 0);
  return FALSE;
}

static void
test_failure (void)
{
  g_autoptr (FbLinkRig) rig = start_plant ("");
  g_autoptr (FbLinkStatus) status = NULL;
  int n_runs = fb_mock_count_runs ();

  fb_mock_write (A, 1);
  fb_mock_set_refusing (TRUE);
  fb_mock_call (fail, NULL);
  FB_EVENTUALLY (fb_mock_count_runs () >= n_runs + 2);
  status = fb_link_rig_get_status (rig, "L");
  g_assert_cmpint (status->phase, ==, FB_LINK_FAILED);
  g_assert_cmpstr (status->error, ==, "The cable is out.");
  g_assert_cmpuint (status->counts[0], ==, 2);
  g_assert_cmpuint (status->n_in, ==, 1);
  g_assert_cmpint (status->latency_us, ==, 300);
  g_assert_cmpuint (status->stale->len, ==, 3);

  fb_mock_set_refusing (FALSE);
  fb_mock_write (A, 2);
  fb_link_rig_wait_phase (rig, "L", FB_LINK_LIVE);
  g_assert_cmpstr (fb_mock_take_controls (), ==, "1 2");
  g_assert_cmpuint (fb_link_rig_count_events (rig, FB_EVENT_FAULT, ""), ==, 1);
}

static void
test_edits_while_started (void)
{
  g_autoptr (FbLinkRig) rig = start_plant ("");
  int n_runs = fb_mock_count_runs ();

  /* A new plan and new names break no connection. */
  fb_submit (rig, "module G Gain in=A\nrename B SP\nrename L PLC\nwrite SP 9\nstep");
  g_assert_cmpfloat (fb_mock_read (SUM).value, ==, 9);
  g_assert_cmpint (fb_mock_count_runs (), ==, n_runs);

  fb_submit (rig, "delete I");
  g_assert_cmpint (fb_mock_read (AREA).quality, ==, FB_QUALITY_UNKNOWN);
  g_assert_cmpuint (fb_session_get_problems (rig)->len, ==, 1);
  fb_submit (rig, "undo\nedit SP flags=\"\"");
  g_assert_cmpint (fb_mock_read (AREA).quality, ==, FB_QUALITY_GOOD);
  g_assert_false (fb_mock_write (B, 1));

  fb_submit (rig, "delete PLC");
  g_assert_false (fb_mock_is_open ());
  fb_submit (rig, "undo");
  fb_link_rig_wait_phase (rig, "PLC", FB_LINK_STOPPED);
}

static void
assert_stops (FbLinkRig *rig, const char *text)
{
  guint n_events = fb_link_rig_count_events (rig, FB_EVENT_FAULT, "address changed");
  int n_runs;

  fb_link_rig_start (rig, NULL);
  fb_link_rig_wait_port (rig, "L");
  n_runs = fb_mock_count_runs ();
  fb_submit (rig, text);
  fb_link_rig_wait_phase (rig, "L", FB_LINK_STOPPED);
  g_assert_cmpint (fb_mock_count_runs (), ==, n_runs);
  g_assert_cmpuint (fb_link_rig_count_events (rig, FB_EVENT_FAULT, "address changed"), ==, n_events + 1);
}

static void
test_new_address (void)
{
  g_autoptr (FbLinkRig) rig = start_plant ("");

  fb_submit (rig, "edit L to=bench timeout=1h");
  fb_link_rig_wait_phase (rig, "L", FB_LINK_WAITING);
  assert_stops (rig, "edit L to=plant");
  assert_stops (rig, "undo");
  assert_stops (rig, "at 2ms edit L to=plant\nadvance 5ms");
  assert_stops (rig, "seek 1ms\nedit L to=other\nseek end");
}

static void
test_controls (void)
{
  g_autoptr (FbLinkRig) rig = start_plant ("");
  FbId link = fb_model_find (fb_session_get_model (rig), "L")->id;
  g_autoptr (GError) error = NULL;

  g_assert_cmpstr (fb_mock_take_controls (), ==, "1 2");
  fb_submit (rig, "run\nfreeze\nrun\nadvance 10ms\nreset");
  g_assert_cmpstr (fb_mock_take_controls (), ==, "3 4 5 6 1 2");
  fb_submit (rig, "step\nadvance 10ms\nspeed 2");
  g_assert_cmpstr (fb_mock_take_controls (), ==, "");
  fb_submit (rig, "run\nstep\nstep");
  g_assert_cmpstr (fb_mock_take_controls (), ==, "3 4");
  g_assert_true (try_ask (rig, FB_ASK_LINK_CONTROL,
                          g_variant_new_parsed ("(%u, uint32 0, uint32 200, [1.5, 2.0])", link), NULL));
  g_assert_cmpstr (fb_mock_take_controls (), ==, "200:1.5:2");
  g_assert_false (try_ask (rig, FB_ASK_LINK_CONTROL,
                           g_variant_new_parsed ("(%u, uint32 0, uint32 256, @ad [])", link), &error));

  /* As a node. */
  fb_mock_obey (FB_CONTROL_START);
  WAIT_UNTIL (fb_session_get_status (rig)->running && fb_session_get_status (rig)->time_us > 0);
  fb_mock_obey (FB_CONTROL_PAUSE);
  WAIT_UNTIL (!fb_session_get_status (rig)->running);
  fb_mock_obey (FB_CONTROL_INITIALISE);
  fb_mock_obey (77);
  fb_mock_write (B, 3);
  WAIT_UNTIL (fb_session_get_status (rig)->time_us == 0);
  g_assert_cmpfloat (fb_link_rig_get (rig, "B"), ==, 3);
  g_assert_cmpuint (fb_link_rig_count_events (rig, FB_EVENT_RUN, "got the command 77"), ==, 1);
}

static void
test_roles (void)
{
  g_autoptr (FbServed) served = fb_served_new (fb_link_rig_new (PLANT));

  for (FbUserRole role = FB_OBSERVER; role <= FB_ENGINEER; role++)
    {
      g_autoptr (FbLinkRig) station = fb_served_join (served, NULL, "user", role);
      static const char *const texts[] = { "link M mock", "map L A out 9", "edit L timeout=1s",
                                           "delete L-map1" };

      fb_link_rig_wait_phase (station, "L", FB_LINK_STOPPED);
      g_assert_cmpint (try_ask (station, FB_ASK_START_LINKS, g_variant_new ("(u)", 0), NULL), ==,
                       role == FB_ENGINEER);
      g_assert_cmpint (try_ask (station, FB_ASK_STOP_LINKS, g_variant_new ("(u)", 0), NULL), ==,
                       role == FB_ENGINEER);
      for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
        g_assert_cmpint (fb_try_submit (station, texts[i], FB_SUBMIT_NONE, NULL, NULL), ==,
                         role == FB_ENGINEER);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  fb_link_kinds_add (&fb_mock_kind);
  g_test_add_func ("/links/values", test_values);
  g_test_add_func ("/links/sets-are-whole", test_sets_are_whole);
  g_test_add_func ("/links/replay", test_replay);
  g_test_add_func ("/links/journal-is-spared", test_journal_is_spared);
  g_test_add_func ("/links/silence", test_silence);
  g_test_add_func ("/links/timeout", test_timeout);
  g_test_add_func ("/links/failure", test_failure);
  g_test_add_func ("/links/edits-while-started", test_edits_while_started);
  g_test_add_func ("/links/new-address", test_new_address);
  g_test_add_func ("/links/controls", test_controls);
  g_test_add_func ("/links/roles", test_roles);
  fb_add_busy_link_tests ();
  fb_add_link_edit_tests ();
  fb_add_map_list_tests ();
  return g_test_run ();
}
