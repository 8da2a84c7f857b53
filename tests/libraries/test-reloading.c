/* A library that is rebuilt under a plant. A Tally shows in each frame what it had added before it. */
#include "tests/libraries/fb-shelf.h"

#include <glib/gstdio.h>
#include <sys/prctl.h>

static FbRig *
start (const char *script)
{
  fb_libraries_start (NULL);
  fb_shelf_rebuild ("one");
  return fb_rig_new (script);
}

static double
step (FbRig *rig, const char *tag)
{
  fb_rig_do (rig, "advance 100ms");
  return fb_rig_get (rig, tag);
}

static const char *
get_last_fault (FbRig *rig)
{
  const GPtrArray *faults = fb_rig_get_faults (rig);

  g_assert_cmpuint (faults->len, >, 0);
  return faults->pdata[faults->len - 1];
}

static void
test_state_is_kept (void)
{
  g_autoptr (FbRig) rig = start ("module T Tally in=1\nmodule N Named\n"
                                 "composite C\nmodule C/T Tally in=1\nmodule I C\nadvance 1s");

  fb_shelf_rebuild ("ten");
  g_assert_cmpfloat (step (rig, "T.out"), ==, 10);
  g_assert_cmpfloat (step (rig, "T.out"), ==, 20);
  g_assert_cmpfloat (fb_rig_get (rig, "N.frames"), ==, 20);
  g_assert_cmpfloat (fb_rig_get (rig, "I/T.out"), ==, 20);
  g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, 0);
}

static void
test_state_version (void)
{
  g_autoptr (FbRig) rig = start ("module T Tally in=1\nmodule N Named\nadvance 1s\nsnapshot S");

  fb_shelf_rebuild ("afresh");
  g_assert_cmpfloat (step (rig, "T.out"), ==, 0);
  g_assert_cmpfloat (fb_rig_get (rig, "N.frames"), ==, 10);
  ASSERT_HAS (get_last_fault (rig), "state version has changed");
  fb_rig_do (rig, "restore S");
  ASSERT_HAS (get_last_fault (rig), "no state that fits T,");
  fb_shelf_rebuild ("one");
  fb_rig_do (rig, "restore S");
  g_assert_cmpfloat (step (rig, "T.out"), ==, 10);
}

static void
test_memory_size (void)
{
  g_autoptr (FbRig) rig = start ("module N Named\nadvance 1s");

  fb_shelf_rebuild ("larger");
  g_assert_cmpfloat (step (rig, "N.frames"), ==, 0);
  ASSERT_HAS (get_last_fault (rig), "in N. The state has another layout, so it starts afresh.");
}

static void
test_ports (void)
{
  g_autoptr (FbRig) rig = start ("var X value=1\nmodule T Tally in=X spare=X k=3 out=Y\n"
                                 "module G Gain in=T.twice\ntrend P T.twice Y\nadvance 1s");

  fb_shelf_rebuild ("ports");
  g_assert_cmpfloat (step (rig, "Y"), ==, 30);
  g_assert_cmpfloat (fb_rig_get (rig, "G.out"), ==, 54);
  ASSERT_HAS (get_last_fault (rig),
              "Added: bias. Removed: spare, twice. Wires were cut at: T.spare, T.twice.");
  fb_rig_do (rig, "set X 2\nconnect X T.bias\nadvance 100ms");
  g_assert_cmpfloat (step (rig, "Y"), ==, 39);
}

static void
assert_old_code_runs (FbRig *rig, const char *words)
{
  double before = step (rig, "T.out");

  g_assert_cmpfloat (step (rig, "T.out"), ==, before + 1);
  g_assert_cmpint (fb_library_set_find_owner (fb_libraries_get (), "Tally")->state, ==, FB_LIBRARY_STALE);
  ASSERT_HAS (get_last_fault (rig), "old code runs on");
  ASSERT_HAS (get_last_fault (rig), words);
}

static void
test_refused (void)
{
  g_autoptr (FbRig) rig = start ("module T Tally in=1\nadvance 1s");
  g_autoptr (GBytes) whole = fb_shelf_read_build ("ten");
  gsize size = g_bytes_get_size (whole);

  /* Cut short, and at its full size with the rest still to be filled in. */
  for (gsize i = 0; i < 32; i++)
    {
      gsize n_written = i / 2 * size / 16;
      char *data = memcpy (g_malloc0 (size), g_bytes_get_data (whole, NULL), n_written);
      g_autoptr (GBytes) part = g_bytes_new_take (data, i % 2 ? size : n_written);

      fb_shelf_write (fb_shelf_path ("sample.so"), part);
      fb_libraries_rescan ();
      assert_old_code_runs (rig, "half written");
    }
  fb_shelf_rebuild ("abi");
  assert_old_code_runs (rig, "ABI");
  fb_shelf_rebuild ("bad");
  assert_old_code_runs (rig, "descriptor of Tally");
  g_unlink (fb_shelf_path ("sample.so"));
  fb_libraries_rescan ();
  assert_old_code_runs (rig, "no such file");
  fb_shelf_rebuild ("ten");
  g_assert_cmpint (fb_library_set_find_owner (fb_libraries_get (), "Tally")->state, ==, FB_LIBRARY_LOADED);
}

static guint
count_problems (FbRig *rig)
{
  g_autoptr (GArray) problems = fb_engine_list_problems (fb_rig_get_engine (rig));

  return problems->len;
}

static void
test_module_is_refused (void)
{
  g_autoptr (FbRig) rig = start ("module A Named names=a\nmodule Z Named names=z\nadvance 1s");

  fb_shelf_rebuild ("picky");
  fb_rig_do (rig, "edit Z desc=Old\nadvance 200ms");
  g_assert_cmpfloat (fb_rig_get (rig, "A.frames"), ==, 20);
  g_assert_cmpfloat (fb_rig_get (rig, "Z.frames"), ==, 11);
  ASSERT_HAS (get_last_fault (rig), "No name may have a z");
  g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, 1);
  g_assert_cmpuint (count_problems (rig), ==, 1);
  fb_rig_do (rig, "edit Z names=y\nadvance 200ms");
  g_assert_cmpfloat (fb_rig_get (rig, "Z.frames"), ==, 22);
  g_assert_cmpuint (count_problems (rig), ==, 0);
}

/* An undo takes back the user's edit, and never the code. */
static void
test_undo (void)
{
  g_autoptr (FbRig) rig = start ("var X\nmodule T Tally in=1 spare=X\nadvance 1s\nset T.k 2");

  fb_shelf_rebuild ("ports");
  fb_rig_do (rig, "undo");
  g_assert_cmpfloat (step (rig, "T.out"), ==, 10);
  g_assert_cmpfloat (step (rig, "T.out"), ==, 11);
  g_assert_cmpfloat (fb_rig_get (rig, "T.bias"), ==, 0);
  fb_shelf_rebuild ("ten");
  fb_rig_do (rig, "redo");
  g_assert_cmpfloat (step (rig, "T.out"), ==, 12);
  g_assert_cmpfloat (step (rig, "T.out"), ==, 32);
}

/* The past is worked out with the code of its time. */
static void
test_backtrack (void)
{
  g_autoptr (FbRig) rig = start ("module T Tally in=1\nadvance 1s");

  fb_shelf_rebuild ("ten");
  fb_rig_do (rig, "advance 1s\nbacktrack 1500ms");
  g_assert_cmpfloat (step (rig, "T.out"), ==, 60);
  fb_rig_do (rig, "backtrack 500ms");
  g_assert_cmpfloat (step (rig, "T.out"), ==, 5);
  g_assert_cmpfloat (step (rig, "T.out"), ==, 15);
}

/* Nothing here rescans. */
static void
test_noticed_while_running (void)
{
  g_autoptr (FbSession) session = NULL;
  double before;

  fb_shelf_put ("one", fb_shelf_path ("sample.so"));
  fb_libraries_start (NULL);
  session = fb_open_local ("plant.flyball", "module T Tally in=1\n", NULL);
  fb_submit (session, "advance 1s\nrun");
  fb_shelf_put ("ten", fb_shelf_path ("sample.so"));
  WAIT_UNTIL (fb_shelf_has_logged (
      session, "Tally of the library Sample 10.0 has new code, in T. The state is kept."));
  g_assert_true (fb_session_get_status (session)->running);
  fb_submit (session, "freeze");
  before = fb_shelf_step (session, "T.out");
  g_assert_cmpfloat (before, >=, 10);
  g_assert_cmpfloat (fb_shelf_step (session, "T.out"), ==, before + 10);
  fb_close (session);
}

static const FbShape *
get_shape (FbSession *session, const char *name)
{
  return fb_model_find (fb_session_get_model (session), name)->module.shape;
}

static void
end_with_parent (gpointer data)
{
  prctl (PR_SET_PDEATHSIG, SIGTERM);
}

/* The server is another process, and this one loads no library. */
static void
test_remote_station (void)
{
  const char *project = fb_scratch_path ("plant.flyball");
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE);
  g_autoptr (GSubprocess) server = NULL;
  g_autoptr (GDataInputStream) lines = NULL;
  g_autoptr (FbSession) station = NULL;
  g_autofree char *line = NULL;
  const FbAlgorithm *tally;
  const FbModel *model;
  char *token;

  fb_shelf_put ("one", fb_shelf_path ("sample.so"));
  fb_shelf_cli ("convert", fb_scratch_write ("plant.fbs", "module N Named names=\"p q\" q=4\n"), project,
                NULL);
  token = g_strchomp (fb_shelf_cli ("user", "add", project, "engineer", "--role", "engineer", NULL).out);
  g_subprocess_launcher_set_child_setup (launcher, end_with_parent, NULL, NULL);
  server = g_subprocess_launcher_spawn (launcher, NULL, g_getenv ("FLYBALL_CLI"), "serve", project,
                                        "--listen", "127.0.0.1:0", NULL);
  lines = g_data_input_stream_new (g_subprocess_get_stdout_pipe (server));
  line = g_data_input_stream_read_line (lines, NULL, NULL, NULL);
  station = fb_connect (strrchr (line, ' ') + 1, token);
  model = fb_session_get_model (station);

  WAIT_UNTIL ((tally = fb_model_find_algorithm (model, "Tally")) != NULL);
  g_assert_cmpstr (tally->help, ==, "Adds its \"input\" up.\nA second line, with \\ and ü.");
  g_assert_cmpstr (tally->glyph, ==, "M 0 100 L 100 0");
  g_assert_true (fb_algorithm_lacks_code (tally) && !fb_algorithm_is_missing (tally));
  g_assert_cmpstr (fb_library_set_find_owner (fb_model_get_libraries (model), "Tally")->author, ==,
                   "Test bench");
  g_assert_cmpint (fb_shape_find (get_shape (station, "N"), "q"), ==, 3);
  fb_submit (station, "edit N names=\"q r s\"\nmodule T Tally in=1 spare=N.frames\nadvance 1s");
  g_assert_cmpint (fb_shape_find (get_shape (station, "N"), "s"), ==, 4);

  fb_shelf_put ("ports", fb_shelf_path ("sample.so"));
  WAIT_UNTIL (fb_shape_find (get_shape (station, "T"), "bias") == 0);
  WAIT_UNTIL (fb_model_find_algorithm (model, "Tally") == get_shape (station, "T")->algorithm);
  g_assert_cmpfloat (fb_shelf_step (station, "T.out"), ==, 10);
  g_assert_cmpuint (fb_libraries_get ()->libraries->len, ==, 0);

  fb_close (station);
  g_subprocess_send_signal (server, SIGTERM);
  g_assert_true (g_subprocess_wait_check (server, NULL, NULL));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  fb_shelf_add_case ("/reloading/state-is-kept", test_state_is_kept);
  fb_shelf_add_case ("/reloading/state-version", test_state_version);
  fb_shelf_add_case ("/reloading/memory-size", test_memory_size);
  fb_shelf_add_case ("/reloading/ports", test_ports);
  fb_shelf_add_case ("/reloading/refused", test_refused);
  fb_shelf_add_case ("/reloading/module-is-refused", test_module_is_refused);
  fb_shelf_add_case ("/reloading/undo", test_undo);
  fb_shelf_add_case ("/reloading/backtrack", test_backtrack);
  fb_shelf_add_case ("/reloading/noticed-while-running", test_noticed_while_running);
  fb_shelf_add_case ("/reloading/remote-station", test_remote_station);
  return g_test_run ();
}
