/* A project whose library is not there. Another process, which has it, makes the project. */
#include "tests/libraries/fb-shelf.h"

#include <glib/gstdio.h>
#include <sys/wait.h>

#define PLANT                                                                                                \
  "var X value=1\nmodule T Tally in=X k=2 out=Y\nmodule N Named names=\"p q\" p=Y q=4\n"                     \
  "module G Gain in=Y\ncomposite C\nmodule C/T Tally in=1\nmodule I C\n"

/* With a snapshot in which the plant has had ten frames. */
static const char *
make_project (void)
{
  const char *project = fb_scratch_path ("plant.flyball");
  const char *script = fb_scratch_write ("plant.fbs", PLANT "saved S time=1s opening=true\n"
                                                            "state T Tally out=18 twice=36 .state=20\n"
                                                            "state N Named frames=9 .memory=0,0,10\n");

  fb_shelf_put ("one", fb_shelf_path ("sample.so"));
  g_assert_true (fb_shelf_cli ("convert", script, project, NULL).is_ok);
  return project;
}

static char *
convert (const char *from, const char *name)
{
  const char *to = fb_scratch_path (name);
  char *text;

  g_assert_true (fb_shelf_cli ("convert", from, to, NULL).is_ok);
  g_assert_true (g_file_get_contents (to, &text, NULL, NULL));
  return text;
}

static void
test_converted (void)
{
  const char *project = make_project ();
  g_autofree char *with = convert (project, "with.fbs");
  g_autofree char *without = NULL;
  g_autofree char *again = NULL;
  FbOutcome run;

  ASSERT_HAS (with, ".memory=0,0,10");
  g_unlink (fb_shelf_path ("sample.so"));
  without = convert (project, "without.fbs");
  g_assert_cmpstr (without, ==, with);
  g_free (convert (fb_scratch_path ("without.fbs"), "copy.flyball"));
  again = convert (fb_scratch_path ("copy.flyball"), "again.fbs");
  g_assert_cmpstr (again, ==, with);

  run = fb_shelf_cli ("run", project, "-c", "record G.out", "-c", "advance 1s", NULL);
  g_assert_true (run.is_ok);
  ASSERT_HAS (run.err, "The library Sample is missing");
  ASSERT_HAS (run.out, "1.9,18\n");

  /* With another build than it was saved with. */
  fb_shelf_put ("ten", fb_shelf_path ("sample.so"));
  ASSERT_HAS (fb_shelf_cli ("run", project, "-c", "record G.out", "-c", "advance 1s", NULL).out, "1.1,40\n");
  fb_shelf_put ("ports", fb_shelf_path ("sample.so"));
  ASSERT_HAS (fb_shelf_cli ("convert", project, fb_scratch_path ("less.fbs"), NULL).err,
              "Removed: spare, twice.");
}

static void
test_merged (void)
{
  const char *project = make_project (), *whole = fb_scratch_path ("whole.flyball");
  g_autofree char *text = NULL;

  g_unlink (fb_shelf_path ("sample.so"));
  g_free (convert (project, "part.fbs"));
  g_free (convert (fb_scratch_write ("other.fbs", "module L Lag\n"), "whole.flyball"));
  g_assert_cmpstr (fb_shelf_cli ("merge", whole, fb_scratch_path ("part.fbs"), NULL).err, ==, "");
  text = convert (whole, "whole.fbs");
  ASSERT_HAS (text, "module N Named p=Y q=4 names=\"p q\"");
}

static void
assert_refused (FbSession *session, const char *text, const char *words)
{
  g_autoptr (GError) error = NULL;

  g_assert_false (fb_try_submit (session, text, FB_SUBMIT_NONE, NULL, &error));
  ASSERT_HAS (error->message, words);
}

static void
test_edited_and_revived (void)
{
  g_autoptr (FbSession) session = NULL;
  const FbProblem *problem;

  make_project ();
  g_unlink (fb_shelf_path ("sample.so"));
  fb_libraries_start (NULL);
  session = fb_open_local ("plant.flyball", NULL, NULL);
  WAIT_UNTIL (fb_session_get_problems (session)->len == 3);
  problem = &g_array_index (fb_session_get_problems (session), FbProblem, 0);
  ASSERT_HAS (problem->text, "library Sample is missing");
  g_assert_true (fb_algorithm_is_missing (
      fb_model_get (fb_session_get_model (session), problem->item)->module.shape->algorithm));
  g_assert_cmpfloat (fb_shelf_step (session, "Y"), ==, 18);

  assert_refused (session, "module U Taly", "There is no algorithm “Taly”");
  assert_refused (session, "module U Taly .datasheet=0", "There is no algorithm “Taly”");
  assert_refused (session, "edit T kk=1", "no port");
  fb_submit (session, "set T.k 3\nrename T U\nedit N q=5\nrevise S opening=false");
  fb_submit (session, "delete N");
  fb_submit (session, "undo\nrestore S\nadvance 1s");
  fb_close (session);
  g_object_unref (session);

  session = fb_open_local ("plant.flyball", NULL, NULL);
  fb_shelf_put ("one", fb_shelf_path ("sample.so"));
  WAIT_UNTIL (fb_shelf_has_logged (session, "Named of the library Sample"));
  g_assert_cmpfloat (fb_shelf_step (session, "Y"), ==, 20);
  g_assert_cmpfloat (fb_shelf_step (session, "N.p"), ==, 23);
  g_assert_cmpfloat (fb_shelf_step (session, "N.frames"), ==, 12);
  g_assert_cmpfloat (fb_shelf_step (session, "N.q"), ==, 5);
  g_assert_cmpfloat (fb_shelf_step (session, "I/T.out"), ==, 4);
  g_assert_cmpuint (fb_session_get_problems (session)->len, ==, 0);

  /* It was held then, and is so again when that time is worked out. */
  fb_submit (session, "backtrack 1500ms");
  g_assert_cmpfloat (fb_shelf_step (session, "Y"), ==, 20);
  fb_close (session);
}

/* The first run is in a process of its own, so that the second lacks the library. */
static void
test_resumed (void)
{
  g_autoptr (FbSession) session = NULL;
  const char *project = fb_scratch_path ("plant.flyball");
  int status;

  fb_shelf_put ("one", fb_shelf_path ("sample.so"));
  fb_shelf_cli ("convert", fb_scratch_write ("plant.fbs", PLANT), project, NULL);
  if (fork () == 0)
    {
      fb_libraries_start (NULL);
      session = fb_open_local ("plant.flyball", NULL, NULL);
      fb_submit (session, "advance 1s");
      fb_close (session);
      _exit (0);
    }
  wait (&status);
  g_assert_cmpint (status, ==, 0);

  g_unlink (fb_shelf_path ("sample.so"));
  fb_libraries_start (NULL);
  session = fb_open_local ("plant.flyball", NULL, NULL);
  g_assert_cmpfloat (fb_shelf_step (session, "Y"), ==, 18);
  fb_shelf_rebuild ("ten");
  g_assert_cmpfloat (fb_shelf_step (session, "N.frames"), ==, 10);
  g_assert_cmpfloat (fb_shelf_step (session, "Y"), ==, 40);
  fb_close (session);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  fb_shelf_add_case ("/missing/converted", test_converted);
  fb_shelf_add_case ("/missing/merged", test_merged);
  fb_shelf_add_case ("/missing/edited-and-revived", test_edited_and_revived);
  fb_shelf_add_case ("/missing/resumed", test_resumed);
  return g_test_run ();
}
