/* The frame thread and its helpers neither allocate nor free, whatever a live plant does. */
#include "engine/algorithms/fb-registry.h"
#include "engine/libraries/fb-libraries.h"
#include "engine/session/fb-ask-load.h"
#include "tests/links/fb-link-rig.h"
#include "tests/threads/fb-heap-watch.h"

/* Enough work for a frame to be shared out. */
#define N_STRANDS 3000

static gboolean can_watch;

static gboolean
skip (void)
{
  if (!can_watch)
    g_test_skip ("Allocations can be counted only with glibc or a sanitizer");
  return !can_watch;
}

static void
assert_no_calls (const char *commands)
{
  for (FbWatched kind = 0; kind < FB_N_WATCHED; kind++)
    if (fb_heap_watch_take_calls (kind) > 0)
      g_test_fail_printf ("The %s thread used the heap for: %s",
                          kind == FB_WATCHED_FRAME ? "frame" : "slices", commands);
}

/* Gives each line to the plant as it runs, and waits for more frames. */
static void
give (FbSession *session, const char *commands)
{
  g_auto (GStrv) lines = g_strsplit (commands, "\n", -1);

  for (char **line = lines; *line != NULL; line++)
    {
      gint64 end_us;

      fb_submit (session, *line);
      end_us = fb_session_get_status (session)->time_us + 200000;
      fb_submit (session, "run");
      WAIT_UNTIL (fb_session_get_status (session)->time_us >= end_us ||
                  !fb_session_get_status (session)->running);
      assert_no_calls (*line);
    }
}

static void
on_sample (FbRef variable, gint64 time_us, FbReading reading, gpointer n_samples)
{
  ++*(int *) n_samples;
}

static FbLinkRig *
start (const char *script)
{
  FbLinkRig *rig = fb_link_rig_new ("%s", script);

  fb_session_set_period_ms (rig, FB_LEAST_PERIOD_MS);
  give (rig, "speed 20");
  return rig;
}

static void
finish (FbLinkRig *rig)
{
  g_variant_unref (fb_ask (rig, FB_ASK_COSTS, "()"));
  fb_link_rig_free (rig);
  assert_no_calls ("closing");
}

/* Every input reads U, which is ordinary, and then zero, negative and huge. */
static void
test_algorithms (void)
{
  g_autoptr (GString) script =
      g_string_new ("var U value=1 flags=operator\nvar B type=bool flags=operator\n");
  FbLinkRig *rig;

  if (skip ())
    return;
  for (int i = 0; i < fb_registry_count (); i++)
    {
      const FbAlgorithm *algorithm = fb_registry_get (i);

      g_string_append_printf (script, "\nmodule M-%s %s", algorithm->name, algorithm->name);
      for (const FbPort *port = algorithm->ports; port < algorithm->ports + algorithm->n_ports; port++)
        if (port->role == FB_INPUT && port->type != FB_FLUID)
          g_string_append_printf (script, " %s%s=%s", port->name, port->repeats ? "1" : "",
                                  port->type == FB_REAL ? "U" : "B");
    }
  g_string_append (script,
                   "\nmodule X Expression text=\"u > 0 ? sqrt(u) : max(u, 1/u, 3)^2\" u=U\n"
                   "module E Equations inputs=u states=x outputs=y text=\"der(x) = u*u - x; y = x\" u=U\n"
                   "module LOOP Sum in1=U in2=LOOP.out k2=4\n");
  rig = start (script->str);
  give (rig,
        "write B 1\nwrite U 0\nsnapshot S\nwrite B 0\nwrite U -3\nwrite U 1e308\nadvance 20s\nrestore S\n"
        "edit M-Delay time=7 step=50ms\nedit X text=u+1\ndisable E\ndelete M-Queue\nundo\nreset");
  g_assert_cmpuint (fb_link_rig_count_events (rig, FB_EVENT_FAULT, "M-Divide"), >, 0);
  finish (rig);
}

static void
test_boiler (void)
{
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "data/examples/boiler.fbs", NULL),
                  *script = NULL;
  int n_samples = 0;
  FbLinkRig *rig;
  FbWatch *watch;
  FbRef power;

  if (skip ())
    return;
  g_assert_true (g_file_get_contents (path, &script, NULL, NULL));
  rig = start (script);
  power = fb_resolve (rig, "JI-401");
  watch = fb_session_watch (rig, NULL, on_sample, &n_samples);
  fb_watch_set_variables (watch, &power, 1);
  give (rig,
        "write LOAD-SP 30\nsnapshot S\nfail JI-401 noise value=1 ramp=1s for=2s\noverride LOAD-SP 20\n"
        "when \"'JI-401' < 5\" bookmark Tripped\nwrite FP-A-PUSH 1\nwrite FP-B-PUSH 1\nadvance 4min\nack\n"
        "module EXTRA Pump\nrename LOAD-SP WANTED\ndelete EXTRA\nrelease\nrestore S");
  g_assert_cmpuint (fb_link_rig_count_events (rig, FB_EVENT_BOOKMARK, "Tripped"), ==, 1);
  g_assert_cmpuint (fb_link_rig_count_events (rig, FB_EVENT_ALARM, ""), >, 0);
  g_assert_cmpint (n_samples, >, 0);
  fb_watch_free (watch);
  finish (rig);
}

/* With triggers, a replay and a lesson. */
static void
test_processes (void)
{
  FbLinkRig *rig;

  if (skip ())
    return;
  g_assert_nonnull (fb_libraries_load_file (RETRY_LIBRARY, NULL));
  rig = start ("var GO type=bool flags=panel\nmodule R Responder loss=0.3 delay=10ms\n"
               "module S Sender to=R timeout=50ms interval=\"exponential 20ms\"\n"
               "alarm OPEN S.open kind=high limit=1\nlesson L limit=1s\n"
               "objective L1 lesson=L kind=reach when=\"S.delivered > 3\"\n");
  give (rig, "advance 2s\npress GO\nlift GO\nshelve OPEN 100ms\nwhen S.retries>0 set R.loss 0.5\nsnapshot W\n"
             "edit S step=50ms\nseek 1s\ntakeover\nbacktrack 0.5\nrestore W\nspeed max\nspeed 20\nstart "
             "L\nadvance 2s");
  g_assert_cmpfloat (fb_link_rig_get (rig, "S.delivered"), >, 3);
  finish (rig);
}

/* The plant hears its own broadcast. */
static void
test_link (void)
{
  g_autofree char *out = NULL;
  FbLinkRig *rig;

  if (skip ())
    return;
  rig = start ("module I Integrator in=1\nvar HEARD flags=external\n"
               "link EAR listen listen=0\nmap EAR HEARD number=1\n");
  fb_link_rig_start (rig, "EAR");
  out = g_strdup_printf ("link OUT broadcast to=127.0.0.1:%u\nmap OUT I.out",
                         fb_link_rig_wait_port (rig, "EAR"));
  give (rig, out);
  fb_link_rig_start (rig, "OUT");
  FB_EVENTUALLY (fb_link_rig_get (rig, "HEARD") > 0);
  give (rig, "module G Gain in=HEARD\nmap OUT G.out\nreset");
  fb_link_rig_stop (rig, NULL);
  finish (rig);
}

/* It ends by showing that the watch would see an allocation on either kind of thread. */
static void
test_slices (void)
{
  g_autoptr (GString) script = g_string_new ("module I Integrator in=1\n");
  FbLinkRig *rig;

  if (skip ())
    return;
  for (int i = 0; i < N_STRANDS; i++)
    g_string_append_printf (script,
                            "module A%d Delay in=I.out time=0.2\nmodule B%d Delay in=A%d.out time=0.1\n"
                            "module C%d Delay in=B%d.out time=0.1\n",
                            i, i, i, i, i);
  rig = start (script->str);
  give (rig, "fail A2000.out bias value=1\nmodule Q Divide a=C7.out b=0");

  fb_heap_watch_plant (TRUE);
  for (FbWatched kind = 0; kind < FB_N_WATCHED; kind++)
    FB_EVENTUALLY ((fb_submit (rig, "step"), fb_heap_watch_take_calls (kind) > 0));
  fb_heap_watch_plant (FALSE);
  fb_link_rig_free (rig);
}

int
main (int argc, char **argv)
{
  g_setenv ("FLYBALL_THREADS", "2", TRUE);
  g_test_init (&argc, &argv, NULL);
  can_watch = fb_heap_watch_start ();
  g_test_add_func ("/frame-thread/algorithms", test_algorithms);
  g_test_add_func ("/frame-thread/boiler", test_boiler);
  g_test_add_func ("/frame-thread/processes", test_processes);
  g_test_add_func ("/frame-thread/link", test_link);
  g_test_add_func ("/frame-thread/slices", test_slices);
  return g_test_run ();
}
