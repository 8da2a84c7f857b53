#include "engine/commands/fb-clip.h"
#include "tests/engine/fb-rig.h"
#include "tests/engine/fb-scratch.h"

#define PLANT                                                                                                \
  "var SP value=1 flags=operator\n"                                                                          \
  "module N Noise sigma=0.01\n"                                                                              \
  "module C PID sp=SP pv=S.out kp=0.5 ti=4\n"                                                                \
  "module D Delay in=C.out time=150s\n"                                                                      \
  "module 水位 Lag in=C.out tau=3 step=300ms out=LEVEL\n"                                                  \
  "module S Sum in1=LEVEL in2=N.out\n"                                                                       \
  "module A MovingAverage in=D.out\n"                                                                        \
  "module Z Gain in=0 k=-1\n"                                                                                \
  "var X value=5 flags=operator\n"                                                                           \
  "alarm HIGH X kind=high limit=4 band=2\n"

#define TRIAL "restore Warm\nrecord C.out D.out LEVEL A.out SP HIGH\nadvance 200s"

/* The alarm is left within its dead band. */
static FbRig *
new_warm_rig (void)
{
  return fb_rig_new (PLANT "write SP 2\nadvance 160s\nwrite X 3\nadvance 1234567us\n"
                           "snapshot Warm desc=\"Half \\\"load\\\"\"\nadvance 5s");
}

static char *
print_snapshots (FbRig *rig)
{
  g_autofree char *text = fb_engine_print (fb_rig_get_engine (rig));

  return g_strdup (strstr (text, "\nsaved "));
}

static const FbSnapshot *
get_snapshot (FbEngine *engine, guint index)
{
  return g_ptr_array_index (fb_engine_get_snapshots (engine), index);
}

static void
test_text_goes_by_name (void)
{
  g_autoptr (FbRig) first = new_warm_rig ();
  g_autoptr (FbRig) second = fb_rig_new ("var EARLIER\nvar OTHER\n" PLANT);
  g_autofree char *text = print_snapshots (first), *again = NULL, *expected = NULL, *found = NULL;

  g_assert_nonnull (strstr (text, "\nstate Z Gain out=-0\n"));
  g_assert_nonnull (strstr (text, "\nstate D .more="));
  fb_rig_do (second, "%s", text);
  again = print_snapshots (second);
  g_assert_cmpstr (again, ==, text);

  fb_rig_do (first, TRIAL);
  fb_rig_do (second, TRIAL);
  expected = fb_rig_take_output (first);
  found = fb_rig_take_output (second);
  g_assert_cmpstr (found, ==, expected);
  g_assert_cmpfloat (fb_rig_get (second, "HIGH"), ==, FB_ALARM_ACTIVE | FB_ALARM_UNACKNOWLEDGED);
  g_assert_cmpuint (fb_rig_get_faults (second)->len, ==, 0);
}

static void
test_edited_model (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("module KEPT Integrator in=1\nmodule OTHER Lag initial=7\nmodule NEW Lag\n"
                  "module OLDER Lag\nmodule SHORT Lag\n"
                  "saved S time=10s\n"
                  "state kept Integrator OUT=3 .state=4\n"
                  "state OTHER Integrator out=3 .state=4\n"
                  "state OLDER Lag out=1 .version=99 .state=1\n"
                  "state SHORT Lag out=1\n"
                  "state GONE Lag out=1 .state=1\n"
                  "restore S\nstep");

  g_assert_cmpfloat (fb_rig_get (rig, "KEPT.out"), ==, 4);
  g_assert_cmpfloat (fb_rig_get (rig, "OTHER.out"), ==, 7);
  g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, 1);
  g_assert_nonnull (
      strstr (g_ptr_array_index (fb_rig_get_faults (rig), 0), " OTHER, NEW, OLDER, SHORT, which"));
}

static void
test_refusals (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module L Lag\nvar V flags=local\nsnapshot A\nsnapshot B");

  fb_rig_assert_refused (rig, "state L Lag out=1", "saved");
  fb_rig_assert_refused (rig, "saved A\nstate L Lag out=nan", "nan");
  fb_rig_assert_refused (rig, "saved A\nstate L Lag .state=1,x", "x");
  fb_rig_assert_refused (rig, "saved A\nstate L Lag .memory=0*99999999999", "99999999999");
  fb_rig_assert_refused (rig, "saved A\nstate L Lag .stat=1", ".state");
  fb_rig_assert_refused (rig, "saved A\nstate V value=1\nstate v value=2", "twice");
  fb_rig_assert_refused (rig, "saved A\nstate V .state=1", "value=");
  fb_rig_assert_refused (rig, "saved A time=-1", "-1");
  fb_rig_assert_refused (rig, "snapshot C name=D", "name");
  fb_rig_assert_refused (rig, "revise A name=b", "already");
  fb_rig_assert_refused (rig, "revise A name=", "name");
  fb_rig_assert_refused (rig, "revise A opening=perhaps", "perhaps");
  fb_rig_assert_refused (rig, "forget C", "“C”");
  fb_rig_assert_refused (rig, "reset warm", "warm");
  g_assert_cmpuint (fb_engine_get_snapshots (fb_rig_get_engine (rig))->len, ==, 2);
}

static void
execute (FbEngine *engine, const char *text)
{
  g_autoptr (GError) error = NULL;
  int line;
  g_autoptr (FbScript) script = fb_script_parse (text, -1, &line, NULL);

  fb_engine_execute (engine, script, FB_SUBMIT_NONE, &line, &error);
  g_assert_no_error (error);
}

static FbEngine *
open_project (const char *path)
{
  FbEngine *engine = fb_engine_new (NULL);

  g_assert_true (fb_engine_open (engine, path, NULL));
  return engine;
}

static void
test_project (void)
{
  const char *path = fb_scratch_path ("p.flyball");
  g_autoptr (FbRig) rig = fb_rig_new ("module I Integrator in=1\nadvance 1s\nsnapshot A opening=true");
  g_autoptr (FbEngine) engine = NULL;

  g_assert_true (fb_engine_save_copy (fb_rig_get_engine (rig), path, NULL));
  engine = open_project (path);
  execute (engine, "advance 1s\nsnapshot B desc=Two\nadvance 1s\nsnapshot C\nforget c\n"
                   "revise B name=\"Z 2\" opening=true\nrevise a desc=One");
  g_assert_true (fb_engine_checkpoint (engine, NULL));
  fb_engine_free (engine);

  engine = open_project (path);
  g_assert_cmpuint (fb_engine_get_snapshots (engine)->len, ==, 2);
  g_assert_cmpstr (get_snapshot (engine, 0)->name, ==, "A");
  g_assert_cmpstr (get_snapshot (engine, 0)->desc, ==, "One");
  g_assert_false (get_snapshot (engine, 0)->is_opening);
  g_assert_cmpstr (get_snapshot (engine, 1)->name, ==, "Z 2");
  g_assert_cmpstr (get_snapshot (engine, 1)->desc, ==, "Two");
  g_assert_cmpint (fb_engine_get_status (engine).time_us, ==, 2000000);
  execute (engine, "reset cold");
  g_assert_cmpint (fb_engine_get_status (engine).time_us, ==, 0);
  execute (engine, "reset");
  g_assert_cmpint (fb_engine_get_status (engine).time_us, ==, 2000000);

  /* With no opening snapshot, it goes on from where it was closed. */
  execute (engine, "revise \"z 2\" opening=false\nadvance 5s");
  g_assert_true (fb_engine_checkpoint (engine, NULL));
  fb_engine_free (engine);
  engine = open_project (path);
  g_assert_cmpint (fb_engine_get_status (engine).time_us, ==, 7000000);
}

/* Returns: (transfer full): the standard output of a call that succeeds. */
static char *
call_cli (const char *a, const char *b, const char *c, const char *d)
{
  const char *words[] = { g_getenv ("FLYBALL_CLI"), a, b, c, d, NULL };
  char *output;
  int status;

  g_assert_true (g_spawn_sync (NULL, (char **) words, NULL, 0, NULL, NULL, &output, NULL, &status, NULL));
  g_assert_cmpint (status, ==, 0);
  return output;
}

static void
test_convert_run_and_merge (void)
{
  const char *script = fb_scratch_path ("a.fbs"), *project = fb_scratch_path ("a.flyball");
  const char *back = fb_scratch_path ("b.fbs"), *part = fb_scratch_path ("part.fbs");
  g_autofree char *text = NULL, *again = NULL, *expected = NULL;
  const char *const paths[] = { script, project, back };
  g_autoptr (FbRig) rig = new_warm_rig ();

  fb_rig_do (rig, "revise Warm opening=true\nreset\nrecord C.out D.out\nadvance 9s");
  expected = fb_rig_take_output (rig);
  text = fb_engine_print (fb_rig_get_engine (rig));
  g_assert_true (g_file_set_contents (script, text, -1, NULL));
  g_free (call_cli ("convert", script, project, NULL));
  g_free (call_cli ("convert", project, back, NULL));
  g_assert_true (g_file_get_contents (back, &again, NULL, NULL));
  g_assert_cmpstr (again, ==, text);

  g_assert_true (g_file_set_contents (
      part, "module P Lag\nsaved Warm opening=true\nstate P Lag out=1 .state=1", -1, NULL));
  g_free (call_cli ("merge", project, part, NULL));
  for (guint i = 0; i < G_N_ELEMENTS (paths); i++)
    {
      g_autofree char *found = call_cli ("run", paths[i], "-c", "record C.out D.out\nadvance 9s");

      g_assert_cmpstr (found, ==, expected);
    }
}

static void
test_paste (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module L Lag");
  g_auto (GStrv) names = NULL;
  g_autofree char *text =
      fb_clip_paste (fb_rig_get_model (rig), "module L Lag\nsaved S\nstate L Lag out=1 .state=1",
                     &(FbPasting){ 0 }, &names, NULL);

  fb_rig_do (rig, "%s", text);
  g_assert_cmpuint (g_strv_length (names), ==, 1);
  g_assert_cmpuint (fb_engine_get_snapshots (fb_rig_get_engine (rig))->len, ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/snapshots/text-goes-by-name", test_text_goes_by_name);
  g_test_add_func ("/snapshots/edited-model", test_edited_model);
  g_test_add_func ("/snapshots/refusals", test_refusals);
  g_test_add_func ("/snapshots/project", test_project);
  g_test_add_func ("/snapshots/convert-run-and-merge", test_convert_run_and_merge);
  g_test_add_func ("/snapshots/paste", test_paste);
  return g_test_run ();
}
