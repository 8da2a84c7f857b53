/* `rfm-manager` and `rfm-node` in real plants. The other end is always another process. */
#include "engine/links/rfm/fb-rfm-kinds.h"
#include "tests/engine/fb-rig.h"
#include "tests/engine/fb-scratch.h"
#include "tests/links/fb-link-rig.h"
#include "tests/links/rfm/fb-child.h"

#include <glib/gstdio.h>

#define PLANT "var X value=3 flags=operator\nvar Y flags=operator\nvar K value=2 flags=operator\n"
#define MAPS "map HIL X out 0\nmap HIL Y in 0 safe=-1\nmap HIL K parameter 0\n"
#define PATIENT "timeout=5min reply=5min wait=timers"

#define assert_hears(child, line) g_assert_cmpstr (fb_child_hear (child), ==, line)
#define assert_answer(child, line, answer) g_assert_cmpstr (fb_child_ask (child, line), ==, answer)
#define await_count(rig, counter, n) FB_EVENTUALLY (fb_link_rig_get_count (rig, "HIL", counter) >= (n))

/* One of the two halves of the servo, on the test's own memory. */
static char *
read_sample (const char *path, const char *keys)
{
  g_autofree char *text = fb_read_source (path);
  g_autofree char *memory = g_strdup_printf ("memory=\"%s\"", fb_scratch_write ("memory", ""));
  GString *script = g_string_new (text);

  g_assert_cmpint (g_string_replace (script, "memory=flyball-servo", memory, 0), ==, 1);
  g_assert_cmpint (g_string_replace (script, "timeout=500ms", keys, 0), ==, 1);
  return g_string_free (script, FALSE);
}

static gboolean
is_open (FbLinkRig *rig)
{
  g_autoptr (FbLinkStatus) status = fb_link_rig_get_status (rig, "HIL");

  return status->phase != FB_LINK_OPENING && status->phase != FB_LINK_FAILED && status->n_out > 0;
}

static gboolean
has_error (FbLinkRig *rig, const char *text)
{
  g_autoptr (FbLinkStatus) status = fb_link_rig_get_status (rig, "HIL");

  return strstr (status->error, text) != NULL;
}

static FbLinkRig *
start_manager (const char *keys)
{
  FbLinkRig *rig = fb_link_rig_new (PLANT "link HIL rfm-manager memory=\"%s\" write=5ms read=2ms %s\n" MAPS,
                                    fb_scratch_write ("memory", ""), keys);

  fb_link_rig_start (rig, NULL);
  FB_EVENTUALLY (is_open (rig));
  return rig;
}

static FbChild *
start_peer (const char *node)
{
  return fb_child_new_peer (fb_scratch_path ("memory"), node);
}

static FbChild *
start_node (const char *program)
{
  return fb_child_new (
      program != NULL ? program : g_test_get_filename (G_TEST_BUILT, "../../../data/samples/node/node", NULL),
      "-t", "300000", fb_scratch_path ("memory"), NULL);
}

static void
send_own (FbLinkRig *rig, guint peer, guint command, const char *parameters)
{
  g_autofree char *request =
      g_strdup_printf ("(uint32 %u, uint32 %u, uint32 %u, @ad [%s])",
                       fb_model_find (fb_session_get_model (rig), "HIL")->id, peer, command, parameters);

  g_variant_unref (fb_ask (rig, FB_ASK_LINK_CONTROL, request));
}

/* The manager sees what a node needs when a slot comes from it, unless a command is under way just then. */
static gboolean
is_commanded (FbChild *peer)
{
  fb_child_ask (peer, "put 1");
  return !g_str_equal (fb_child_ask (peer, "look"), "0");
}

static void
introduce (FbChild *peer)
{
  FB_EVENTUALLY (is_commanded (peer));
  assert_answer (peer, "obey", "1");
  assert_answer (peer, "obey", "2 2");
}

/* ---- The manager ---- */

static void
test_refusals (void)
{
  g_autoptr (FbLinkRig) rig = fb_link_rig_new (PLANT "var C value=1\nlink HIL rfm-manager nodes=2\n" MAPS);

  fb_link_rig_assert_refused (rig, "map HIL K out 0", "overlaps X");
  fb_link_rig_assert_refused (rig, "map HIL K out 64", "past the end");
  fb_link_rig_assert_refused (rig, "map HIL K out 1 node=3", "nodes=2");
  fb_link_rig_assert_refused (rig, "map HIL K out 1 safe=0", "no safe value");
  fb_link_rig_assert_refused (rig, "map HIL C in 1", "flag");
  fb_link_rig_assert_refused (rig, "edit HIL read=2s", "longer than");
  fb_submit (rig, "map HIL K out 0 node=2");
}

static void
test_controls (void)
{
  g_autoptr (FbLinkRig) rig = start_manager (PATIENT " nodes=2");
  g_autoptr (FbChild) peer = start_peer ("1");
  g_autoptr (FbChild) other = start_peer ("2");
  const char *first;

  /* Node 2 never answers this, and holds up nothing. */
  send_own (rig, 1, 99, "");
  introduce (peer);
  fb_submit (rig, "run");
  assert_answer (peer, "obey", "3");
  fb_submit (rig, "freeze");
  assert_answer (peer, "obey", "4");
  fb_submit (rig, "run");
  assert_answer (peer, "obey", "5");
  send_own (rig, 0, 255, "1.5, -2");
  assert_answer (peer, "obey", "255 1.5 -2");

  fb_submit (rig, "write K 7");
  FB_EVENTUALLY (is_commanded (peer));
  assert_answer (peer, "obey", "2 7");

  /* A slot that is still on its way may let the manager see K change before it hears of the reset. */
  fb_submit (rig, "reset");
  first = fb_child_ask (peer, "obey");
  g_assert_cmpstr (g_str_equal (first, "2 2") ? fb_child_ask (peer, "obey") : first, ==, "6");
  assert_answer (peer, "obey", "1");
  assert_answer (peer, "obey", "2 2");
  assert_answer (other, "obey", "99");
  fb_link_rig_stop (rig, NULL);
  assert_answer (peer, "obey", "6");
  assert_answer (other, "obey", "6");
}

static void
test_garbled (void)
{
  g_autoptr (FbLinkRig) rig = start_manager (PATIENT);
  g_autoptr (FbChild) peer = start_peer ("1");

  introduce (peer);
  fb_submit (rig, "run");
  assert_answer (peer, "flip-byte", "garbled");
  await_count (rig, FB_RFM_COUNT_GARBLED, 1);
  FB_EVENTUALLY (is_commanded (peer));
  assert_answer (peer, "obey", "3");
  await_count (rig, FB_RFM_COUNT_RECEIVED, 3);
  g_assert_cmpint (fb_link_rig_get_count (rig, "HIL", FB_RFM_COUNT_GARBLED), ==, 1);
}

static void
test_lost_and_late (void)
{
  g_autoptr (FbLinkRig) rig = start_manager ("timeout=5min reply=20ms wait=timers");
  g_autoptr (FbChild) peer = start_peer ("1");

  send_own (rig, 0, 20, "");
  await_count (rig, FB_RFM_COUNT_LOST, 1);
  assert_answer (peer, "hold", "20");
  assert_answer (peer, "release", "ok");
  send_own (rig, 0, 20, "");
  await_count (rig, FB_RFM_COUNT_LOST, 2);
  await_count (rig, FB_RFM_COUNT_LATE, 1);
  g_assert_cmpint (fb_link_rig_get_count (rig, "HIL", FB_RFM_COUNT_RECEIVED), ==, 0);
}

static void
test_full_ring (void)
{
  g_autoptr (FbLinkRig) rig = start_manager (PATIENT " slots=2");
  g_autoptr (FbChild) peer = NULL;
  guint64 n_full;

  FB_EVENTUALLY (has_error (rig, "The ring to Node 1 is full"));
  peer = start_peer ("1");
  await_count (rig, FB_RFM_COUNT_FULL, 3);
  FB_EVENTUALLY (g_str_equal (fb_child_ask (peer, "take"), "3"));
  n_full = fb_link_rig_get_count (rig, "HIL", FB_RFM_COUNT_FULL);
  await_count (rig, FB_RFM_COUNT_FULL, n_full + 3);

  fb_submit (rig, "write X 4");
  await_count (rig, FB_RFM_COUNT_FULL, n_full + 6);
  assert_answer (peer, "take", "3");
  assert_answer (peer, "take", "3");
  FB_EVENTUALLY (g_str_equal (fb_child_ask (peer, "take"), "4"));
}

static void
test_rubbish (void)
{
  g_autoptr (FbLinkRig) rig = start_manager (PATIENT);
  g_autoptr (FbChild) peer = start_peer ("1");

  introduce (peer);
  FB_EVENTUALLY (g_str_equal (fb_child_ask (peer, "put inf"), "ok"));
  await_count (rig, FB_RFM_COUNT_REFUSED, 1);
  assert_answer (peer, "rubbish 1", "ok");
  await_count (rig, FB_RFM_COUNT_DAMAGED, 1);
  FB_EVENTUALLY (fb_link_rig_get (rig, "Y") == 1);

  FB_EVENTUALLY (fb_child_ask (peer, "put 8") != NULL && fb_link_rig_get (rig, "Y") == 8);
  FB_EVENTUALLY (g_str_equal (fb_child_ask (peer, "take"), "3"));
  FB_EVENTUALLY (g_str_equal (fb_child_ask (peer, "verify"), "ok"));
}

static void
test_foreign_file (void)
{
  const char *path = fb_scratch_path ("memory");
  g_autoptr (FbLinkRig) rig = fb_link_rig_new ("link HIL rfm-manager memory=\"%s\"", path);
  g_autofree char *after = NULL;

  g_assert_true (g_file_set_contents (path, "A letter", -1, NULL));
  fb_link_rig_start (rig, NULL);
  fb_link_rig_wait_phase (rig, "HIL", FB_LINK_FAILED);
  g_assert_true (has_error (rig, "left alone"));
  g_assert_true (g_file_get_contents (path, &after, NULL, NULL));
  g_assert_cmpstr (after, ==, "A letter");
}

/* ---- The servo ---- */

static gboolean
has_answered (FbLinkRig *rig, double gain, double bias)
{
  double current = gain * (fb_link_rig_get (rig, "COMMAND") - fb_link_rig_get (rig, "POSITION")) + bias;

  return fb_link_rig_get (rig, "CURRENT") == CLAMP (current, -10, 10);
}

/* As an equipment maker would, from the files that are installed. */
static const char *
build_node (void)
{
  const char *program = fb_scratch_path ("node");
  const char *script =
      "cd \"$1\" && cp \"$0\"/data/samples/node/*.c \"$0\"/engine/links/rfm/protocol/* . && cc -o node *.c";
  const char *words[] = { "sh", "-c", script, g_test_get_dir (G_TEST_DIST), fb_scratch_path ("."), NULL };
  int status;

  g_assert_true (
      g_spawn_sync (NULL, (char **) words, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, &status, NULL));
  g_assert_cmpint (status, ==, 0);
  return program;
}

/* The plant goes 1 ms at a time and waits for the controller, so the machine's load makes no difference. To
 * hold the current for 1 ms delays it by about 0.5 ms, in which the piston goes 3 mm at most. */
static void
test_servo (void)
{
  g_autofree char *whole_script = fb_read_source ("data/examples/servo.fbs");
  g_autofree char *script = read_sample ("data/samples/node/servo-plant.fbs", PATIENT);
  g_autoptr (FbRig) whole = fb_rig_new (whole_script);
  g_autoptr (FbLinkRig) rig = fb_link_rig_new ("%s", script);
  g_autoptr (FbChild) node = NULL;

  fb_link_rig_start (rig, NULL);
  node = start_node (build_node ());
  assert_hears (node, "initialise");
  assert_hears (node, "load parameters");
  for (guint ms = 0; ms < 100; ms++)
    {
      const char *advance = ms == 0 ? "advance 100us" : "advance 1ms";

      fb_submit (rig, advance);
      fb_rig_do (whole, "%s", advance);
      FB_EVENTUALLY (has_answered (rig, 50, 0));
      g_assert_cmpfloat_with_epsilon (fb_link_rig_get (rig, "POSITION"), fb_rig_get (whole, "POSITION"),
                                      0.003);
    }
  g_assert_cmpfloat_with_epsilon (fb_link_rig_get (rig, "POSITION"), 0.2, 0.015);

  fb_submit (rig, "write GAIN 20");
  send_own (rig, FB_ALL_PEERS, FB_RFM_FIRST_OWN, "0.5");
  FB_EVENTUALLY (has_answered (rig, 20, 0.5));
}

static void
test_node_killed (void)
{
  g_autofree char *script =
      read_sample ("data/samples/node/servo-plant.fbs", "timeout=200ms reply=5min wait=timers");
  g_autoptr (FbLinkRig) rig = fb_link_rig_new ("%s", script);
  g_autoptr (FbChild) node = start_node (NULL);

  fb_submit (rig, "advance 100us");
  fb_link_rig_start (rig, NULL);
  FB_EVENTUALLY (fb_link_rig_get (rig, "CURRENT") == 10);

  g_clear_pointer (&node, fb_child_free);
  FB_EVENTUALLY (fb_link_rig_is_stale (rig, "CURRENT") && fb_link_rig_get (rig, "CURRENT") == 0);
  node = start_node (NULL);
  FB_EVENTUALLY (!fb_link_rig_is_stale (rig, "CURRENT") && fb_link_rig_get (rig, "CURRENT") == 10);

  /* Both ends open the memory again when it is taken from under them. */
  g_assert_cmpint (g_unlink (fb_scratch_path ("memory")), ==, 0);
  fb_link_rig_wait_phase (rig, "HIL", FB_LINK_FAILED);
  fb_scratch_write ("memory", "");
  fb_submit (rig, "write LIMIT 4");
  FB_EVENTUALLY (fb_link_rig_get (rig, "CURRENT") == 4);

  /* A node that comes while the plant runs is started too. */
  g_clear_pointer (&node, fb_child_free);
  fb_submit (rig, "speed 0.1\nrun");
  node = start_node (NULL);
  while (!g_str_equal (fb_child_hear (node), "initialise"))
    continue;
  assert_hears (node, "load parameters");
  assert_hears (node, "start");
}

/* ---- Flyball as a node ---- */

static FbChild *
serve (const char *script, const char *flag)
{
  const char *source = fb_scratch_write ("served.fbs", script), *project = fb_scratch_path ("served.flyball");
  const char *words[] = { g_getenv ("FLYBALL_CLI"), "convert", source, project, NULL };
  int status;

  g_assert_true (g_spawn_sync (NULL, (char **) words, NULL, G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL, NULL,
                               NULL, &status, NULL));
  g_assert_cmpint (status, ==, 0);
  return fb_child_new (words[0], "serve", project, "--listen", "127.0.0.1:0", "--links", flag, NULL);
}

/* It computes only while the manager has it running. */
static void
test_flyball_controls (void)
{
  g_autofree char *script =
      read_sample ("data/samples/node/servo-controller.fbs", "timeout=5min wait=interrupt");
  g_autoptr (FbLinkRig) rig = start_manager (PATIENT);
  g_autoptr (FbChild) node = serve (script, NULL);

  fb_submit (rig, "var P value=2.5 flags=operator\nvar L value=10 flags=operator\nmap HIL P out 1\nmap HIL L "
                  "parameter 1\nrun");
  FB_EVENTUALLY (fb_link_rig_get (rig, "Y") == 2 * (3 - 2.5));
  fb_submit (rig, "write K 100");
  FB_EVENTUALLY (fb_link_rig_get (rig, "Y") == 10);
}

static gboolean
is_running (FbLinkRig *rig)
{
  g_main_context_iteration (NULL, FALSE);
  return fb_session_get_status (rig)->running;
}

static void
test_manager_killed (void)
{
  const char *memory = fb_scratch_write ("memory", "");
  g_autofree char *script =
      g_strdup_printf (PLANT "link HIL rfm-manager memory=\"%s\" write=10ms " PATIENT "\n" MAPS, memory);
  g_autoptr (FbLinkRig) rig =
      fb_link_rig_new (PLANT "link HIL rfm-node memory=\"%s\" write=10ms read=5ms timeout=200ms\n"
                             "map HIL Y in 0 safe=-1\nmap HIL X parameter 0\nmap HIL K out 0\n",
                       memory);
  g_autoptr (FbChild) manager = NULL;

  fb_submit (rig, "write K 9");
  fb_link_rig_start (rig, NULL);
  FB_EVENTUALLY (has_error (rig, "No manager"));
  manager = serve (script, "--run");
  FB_EVENTUALLY (is_running (rig) && fb_link_rig_get (rig, "Y") == 3);
  g_assert_cmpfloat (fb_link_rig_get (rig, "K"), ==, 2); /* it was reset */
  g_assert_cmpfloat (fb_link_rig_get (rig, "X"), ==, 2); /* and then loaded */

  g_clear_pointer (&manager, fb_child_free);
  FB_EVENTUALLY (fb_link_rig_is_stale (rig, "Y") && fb_link_rig_get (rig, "Y") == -1);
  manager = serve (script, NULL);
  FB_EVENTUALLY (!is_running (rig) && !fb_link_rig_is_stale (rig, "Y") && fb_link_rig_get (rig, "Y") == 3);
}

static void
test_own_node (void)
{
  const char *memory = fb_scratch_write ("memory", "");
  g_autoptr (FbLinkRig) rig = fb_link_rig_new (
      PLANT "link HIL rfm-node memory=\"%s\"\nlink BOSS rfm-manager memory=\"%s\"\n", memory, memory);

  fb_submit (rig, "write K 9");
  fb_link_rig_start (rig, "HIL");
  FB_EVENTUALLY (has_error (rig, "No manager"));
  fb_link_rig_start (rig, "BOSS");
  FB_EVENTUALLY (has_error (rig, "its own node"));
  fb_link_rig_wait_phase (rig, "BOSS", FB_LINK_WAITING);
  fb_link_rig_stop (rig, "BOSS");
  FB_EVENTUALLY (is_open (rig));
  g_assert_cmpfloat (fb_link_rig_get (rig, "K"), ==, 9); /* it was never reset */
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/rfm/manager/refusals", test_refusals);
  g_test_add_func ("/rfm/manager/controls", test_controls);
  g_test_add_func ("/rfm/manager/garbled", test_garbled);
  g_test_add_func ("/rfm/manager/lost-and-late", test_lost_and_late);
  g_test_add_func ("/rfm/manager/full-ring", test_full_ring);
  g_test_add_func ("/rfm/manager/rubbish", test_rubbish);
  g_test_add_func ("/rfm/manager/foreign-file", test_foreign_file);
  g_test_add_func ("/rfm/servo/as-all-in-one", test_servo);
  g_test_add_func ("/rfm/servo/node-killed", test_node_killed);
  g_test_add_func ("/rfm/node/controls-the-servo", test_flyball_controls);
  g_test_add_func ("/rfm/node/manager-killed", test_manager_killed);
  g_test_add_func ("/rfm/node/not-of-its-own-plant", test_own_node);
  return g_test_run ();
}
