/* The users of a project: by the command line, by questions, and as a server sees them. */
#include "engine/session/fb-ask-copy.h"
#include "engine/session/fb-ask-users.h"
#include "engine/session/fb-engine.h"
#include "engine/store/fb-users.h"
#include "tests/api/fb-client.h"
#include "tests/engine/fb-scratch.h"

#define PLANT "var A system=Feed\nvar B system=锅炉\n"

static const char *
list (const char *project)
{
  FbRun run = fb_run ("user", "list", project);

  g_assert_cmpint (run.status, ==, 0);
  return run.out;
}

static gboolean
holds (GBytes *bytes, const char *text)
{
  return memmem (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), text, strlen (text)) != NULL;
}

static FbEngine *
open_engine (const char *project)
{
  FbEngine *engine = fb_engine_new (NULL);

  g_assert_true (fb_engine_open (engine, project, NULL));
  return engine;
}

static void
test_command_line (void)
{
  const char *project = fb_make_project ("p.flyball", PLANT), *token;
  g_autoptr (GBytes) file = NULL;
  g_autofree char *hash = NULL;

  g_assert_cmpstr (list (project), ==, "");
  token = fb_add_user (project, "Ann O'Neil", "ENGINEER");
  g_assert_cmpstr (fb_add_user (project, "bob", "Observer"), !=, token);
  g_assert_cmpint (
      fb_run ("user", "add", project, "张三", "--role=operator", "--system", "锅炉", "--system", "Feed")
          .status,
      ==, 0);
  g_assert_cmpstr (list (project), ==, "Ann O'Neil\tengineer\nbob\tobserver\n张三\toperator\t锅炉\tFeed\n");

  file = fb_scratch_read (project);
  hash = g_compute_checksum_for_string (G_CHECKSUM_SHA256, token, -1);
  g_assert_false (holds (file, token));
  g_assert_true (holds (file, hash));

  g_assert_cmpint (fb_run ("user", "remove", project, "BOB").status, ==, 0);
  g_assert_cmpint (fb_run ("user", "remove", project, "张三").status, ==, 0);
  g_assert_cmpstr (list (project), ==, "Ann O'Neil\tengineer\n");
}

static void
test_refusals (void)
{
  const char *project = fb_make_project ("p.flyball", PLANT), *missing = fb_scratch_path ("none.flyball");
  g_autofree char *long_name = g_strnfill (FB_MAX_USER_NAME + 1, 'x');
  const struct
  {
    int status;
    const char *reason, *words[10];
  } cases[] = {
    { 1, "already", { "user", "add", project, "ANN", "--role", "observer" } },
    { 2, "Did you mean “operator”?", { "user", "add", project, "x", "--role", "operater" } },
    { 2, "--role", { "user", "add", project, "x" } },
    { 1, "Did you mean “Feed”?", { "user", "add", project, "x", "--role", "operator", "--system", "Fead" } },
    { 1, "Only an operator", { "user", "add", project, "x", "--role", "engineer", "--system", "Feed" } },
    { 1, "needs a name", { "user", "add", project, "", "--role", "observer" } },
    { 1, "one line", { "user", "add", project, "a\nb", "--role", "observer" } },
    { 1, "one line", { "user", "add", project, "ann ", "--role", "observer" } },
    { 1, "at most 64", { "user", "add", project, long_name, "--role", "observer" } },
    { 2, "UTF-8", { "user", "add", project, "\xff", "--role", "observer" } },
    { 1, "no user “bob”", { "user", "remove", project, "bob" } },
    { 1, "none.flyball", { "user", "add", missing, "x", "--role", "observer" } },
    { 1, "not a Flyball project", { "user", "list", fb_scratch_write ("text.flyball", "some text") } },
    { 2, "convert", { "user", "list", fb_scratch_path ("source.fbs") } },
    { 2, "add, list or remove", { "user" } },
  };

  g_assert_cmpint (fb_run ("user", "remove", project, "ann").status, ==, 1);
  fb_add_user (project, "ann", "engineer");
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      FbRun run = fb_run_with (cases[i].words);

      fb_assert_has (run.err, cases[i].reason);
      g_assert_cmpint (run.status, ==, cases[i].status);
      g_assert_cmpstr (run.out, ==, "");
    }
  g_assert_cmpstr (list (project), ==, "ann\tengineer\n");
  g_assert_false (g_file_test (missing, G_FILE_TEST_EXISTS));
}

static void
test_finding (void)
{
  const char *project = fb_make_project ("p.flyball", PLANT), *token;
  g_autoptr (FbUsers) users = fb_users_open (project, NULL);
  g_autofree char *hash = NULL;
  g_autoptr (FbUser) ann = NULL;

  g_assert_false (fb_users_poll (users));
  token = fb_add_user (project, "ann", "instructor");
  ann = fb_users_find (users, token);
  g_assert_cmpstr (ann->name, ==, "ann");
  g_assert_cmpint (ann->role, ==, FB_INSTRUCTOR);
  g_assert_true (fb_users_poll (users));

  hash = g_compute_checksum_for_string (G_CHECKSUM_SHA256, token, -1);
  g_assert_null (fb_users_find (users, hash));
  g_assert_null (fb_users_find (users, ""));

  /* An edit is no change of the users, and another user is none of this one. */
  g_assert_cmpint (fb_run ("merge", project, fb_scratch_write ("part.fbs", "var C")).status, ==, 0);
  g_assert_false (fb_users_poll (users));
  fb_add_user (project, "bob", "observer");
  g_assert_true (fb_users_poll (users));
  g_assert_true (fb_users_has (users, ann));

  fb_run ("user", "remove", project, "ann");
  fb_add_user (project, "ann", "instructor");
  g_assert_true (fb_users_poll (users));
  g_assert_false (fb_users_has (users, ann));
  g_assert_null (fb_users_find (users, token));
  g_assert_cmpuint (fb_users_count (users), ==, 2);
}

static void
test_users_stay_with_their_file (void)
{
  const char *project = fb_make_project ("p.flyball", PLANT), *other = fb_make_project ("o.flyball", "var C");
  const char *token = fb_add_user (project, "ann-the-engineer", "engineer"),
             *copy = fb_scratch_path ("c.flyball");
  g_autofree char *hash = g_compute_checksum_for_string (G_CHECKSUM_SHA256, token, -1);
  g_autoptr (FbEngine) engine = NULL;
  g_autoptr (FbUsers) users = NULL;
  g_autoptr (FbUser) found = NULL;
  g_autoptr (GBytes) file = NULL;

  fb_add_user (other, "olga", "operator");
  g_assert_cmpint (fb_run ("merge", project, other).status, ==, 0);
  g_assert_cmpint (fb_run ("convert", project, copy).status, ==, 0);
  g_assert_cmpstr (list (copy), ==, "");
  g_assert_cmpint (fb_run ("convert", other, project).status, ==, 0);
  g_assert_cmpstr (list (project), ==, "ann-the-engineer\tengineer\n");
  users = fb_users_open (project, NULL);
  found = fb_users_find (users, token);
  g_assert_nonnull (found);

  engine = open_engine (project);
  g_assert_true (fb_engine_save_copy (engine, copy, NULL));
  g_assert_true (fb_engine_save_copy (engine, other, NULL));
  file = fb_scratch_read (copy);
  g_assert_false (holds (file, hash));
  g_assert_false (holds (file, "ann-the-engineer"));
  g_assert_cmpstr (list (other), ==, "olga\toperator\n");
}

static void
assert_refused (FbEngine *engine, const char *kind, const char *request, FbError code)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (fb_engine_ask (engine, kind, g_variant_new_parsed (request), &error));
  g_assert_error (error, FB_ERROR, (int) code);
}

static void
test_questions (void)
{
  const char *project = fb_make_project ("p.flyball", PLANT);
  g_autoptr (FbEngine) engine = open_engine (project);
  g_autoptr (FbUsers) users = fb_users_open (project, NULL);
  g_autoptr (FbUser) instructor = fb_user_new ("ida", FB_INSTRUCTOR, NULL);
  g_autoptr (FbUser) engineer = fb_user_new_owner ();
  g_autoptr (GVariant) token =
      fb_engine_ask (engine, FB_ASK_ADD_USER, g_variant_new_parsed ("('olga', @u 1, ['Feed'])"), NULL);
  g_autoptr (FbUser) olga = fb_users_find (users, g_variant_get_string (token, NULL));
  g_autoptr (GVariant) wanted = g_variant_ref_sink (g_variant_new_parsed ("[('olga', @u 1, ['Feed'])]"));
  g_autoptr (GVariant) listed = NULL;
  g_autoptr (GVariant) removed = NULL;

  g_assert_cmpstr (olga->systems[0], ==, "Feed");
  assert_refused (engine, FB_ASK_ADD_USER, "('x', @u 4, @as [])", FB_ERROR_REFUSED);
  assert_refused (engine, FB_ASK_ADD_USER, "('x', @u 1, ['Nowhere'])", FB_ERROR_REFUSED);

  fb_engine_serve (engine, olga, FB_SEEN_ALL);
  assert_refused (engine, FB_ASK_USERS, "()", FB_ERROR_FORBIDDEN);
  fb_engine_serve (engine, instructor, FB_SEEN_ALL);
  assert_refused (engine, FB_ASK_ADD_USER, "('x', @u 0, @as [])", FB_ERROR_FORBIDDEN);
  assert_refused (engine, FB_ASK_REMOVE_USER, "('olga',)", FB_ERROR_FORBIDDEN);
  assert_refused (engine, FB_ASK_COPY, "(true,)", FB_ERROR_FORBIDDEN);
  listed = fb_engine_ask (engine, FB_ASK_USERS, NULL, NULL);
  g_assert_cmpvariant (listed, wanted);

  fb_engine_serve (engine, engineer, FB_SEEN_ALL);
  removed = fb_engine_ask (engine, FB_ASK_REMOVE_USER, g_variant_new ("(s)", "olga"), NULL);
  g_assert_nonnull (removed);
  g_assert_cmpstr (list (project), ==, "");
}

static void
test_copy (void)
{
  const char *project = fb_make_project ("p.flyball", PLANT);
  g_autoptr (FbEngine) engine = open_engine (project);
  g_autofree char *original = fb_engine_print (engine);

  fb_add_user (project, "ann", "engineer");
  for (int as_script = 0; as_script <= 1; as_script++)
    {
      g_autoptr (GVariant) bytes =
          fb_engine_ask (engine, FB_ASK_COPY, g_variant_new ("(b)", as_script), NULL);
      g_autoptr (GFile) file = g_file_new_for_path (fb_scratch_path (as_script ? "c.fbs" : "c.flyball"));
      g_autoptr (FbEngine) reader = fb_engine_new (NULL);
      g_autofree char *copied = NULL;

      g_assert_true (g_file_set_contents (g_file_peek_path (file), g_variant_get_data (bytes),
                                          (gssize) g_variant_get_size (bytes), NULL));
      g_assert_true (fb_engine_run_file (reader, file, "copy", NULL));
      copied = fb_engine_print (reader);
      g_assert_cmpstr (copied, ==, original);
    }
  g_assert_cmpstr (list (fb_scratch_path ("c.flyball")), ==, "");
}

typedef struct
{
  const char *project;
  int is_done;
} Editor;

static gpointer
edit_without_pause (gpointer data)
{
  Editor *editor = data;
  g_autoptr (FbEngine) engine = open_engine (editor->project);

  for (int i = 1; !g_atomic_int_get (&editor->is_done); i++)
    {
      g_autofree char *text = g_strdup_printf ("set A %d", i);
      g_autoptr (GError) error = NULL;
      int line;
      g_autoptr (FbScript) script = fb_script_parse (text, -1, &line, NULL);

      fb_engine_execute (engine, script, FB_SUBMIT_NONE, &line, &error);
      g_assert_no_error (error);
    }
  return NULL;
}

static void
test_during_edits (void)
{
  Editor editor = { fb_make_project ("p.flyball", PLANT) };
  GThread *thread = g_thread_new ("editor", edit_without_pause, &editor);

  for (int i = 0; i < 3; i++)
    {
      fb_add_user (editor.project, "ann", "operator");
      g_assert_cmpstr (list (editor.project), ==, "ann\toperator\n");
      g_assert_cmpstr (fb_run ("user", "remove", editor.project, "ann").err, ==, "");
    }
  g_atomic_int_set (&editor.is_done, TRUE);
  g_thread_join (thread);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/users/command-line", test_command_line);
  g_test_add_func ("/users/refusals", test_refusals);
  g_test_add_func ("/users/finding", test_finding);
  g_test_add_func ("/users/stay-with-their-file", test_users_stay_with_their_file);
  g_test_add_func ("/users/questions", test_questions);
  g_test_add_func ("/users/copy", test_copy);
  g_test_add_func ("/users/during-edits", test_during_edits);
  return g_test_run ();
}
