/* `flyball-cli serve`, as a user calls it. */
#include "engine/session/fb-ask-class.h"
#include "engine/session/fb-ask-lesson.h"
#include "engine/session/fb-class-folder.h"
#include "tests/engine/fb-scratch.h"
#include "tests/server/fb-stage.h"
#include "tests/sessions/fb-served.h"

#include <sys/prctl.h>

#define FREE_PORT "--listen", "127.0.0.1:0"

typedef struct
{
  GSubprocess *process;
  GDataInputStream *out;
  guint port;
} Serving;

static void
die_with_parent (gpointer unused)
{
  prctl (PR_SET_PDEATHSIG, SIGKILL);
}

static GSubprocess *
spawn (const char *const *arguments)
{
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) words = NULL;
  GSubprocess *process;

  g_strv_builder_add_many (builder, g_getenv ("FLYBALL_CLI"), "serve", NULL);
  g_strv_builder_addv (builder, (const char **) arguments);
  words = g_strv_builder_end (builder);
  g_subprocess_launcher_set_child_setup (launcher, die_with_parent, NULL, NULL);
  process = g_subprocess_launcher_spawnv (launcher, (const char *const *) words, &error);
  g_assert_no_error (error);
  g_test_queue_unref (process);
  return process;
}

static const char *
read_line (Serving *serving)
{
  char *line = g_data_input_stream_read_line (serving->out, NULL, NULL, NULL);

  g_assert_nonnull (line);
  g_test_queue_free (line);
  return line;
}

static Serving
start_with (const char *scheme, const char *const *arguments)
{
  Serving serving = { spawn (arguments) };
  g_autofree char *pattern = g_strdup_printf (" %s://127\\.0\\.0\\.1:[1-9][0-9]*$", scheme);
  const char *line;

  serving.out = g_data_input_stream_new (g_subprocess_get_stdout_pipe (serving.process));
  g_test_queue_unref (serving.out);
  line = read_line (&serving);
  g_assert_true (g_regex_match_simple (pattern, line, 0, 0));
  serving.port = g_ascii_strtoull (strrchr (line, ':') + 1, NULL, 10);
  return serving;
}

#define start(scheme, ...) start_with (scheme, (const char *[]){ __VA_ARGS__, NULL })

/* Returns its standard error. */
static const char *
finish (GSubprocess *process, int status)
{
  char *errors;

  g_assert_true (g_subprocess_communicate_utf8 (process, NULL, NULL, NULL, &errors, NULL));
  g_test_queue_free (errors);
  if (!g_subprocess_get_if_exited (process) || g_subprocess_get_exit_status (process) != status)
    g_error ("%d: %s", g_subprocess_get_status (process), errors);
  return errors;
}

static const char *
stop (Serving serving, int signal_number)
{
  g_subprocess_send_signal (serving.process, signal_number);
  return finish (serving.process, 0);
}

#define assert_fails(status, words, ...)                                                                     \
  g_assert_nonnull (strstr (finish (spawn ((const char *[]){ __VA_ARGS__, NULL }), status), words))

static void
post (Serving serving, const char *token, const char *text)
{
  g_autoptr (FbClient) client = fb_client_new (serving.port);

  fb_client_post (client, token, text);
  g_assert_cmpuint (fb_client_read_answer (client), ==, 200);
}

static double
get (Serving serving, const char *token, const char *tag)
{
  g_autoptr (FbClient) client = fb_client_new (serving.port);
  g_autofree char *line = g_strconcat ("GET /api/v1/values?tags=", tag, NULL);

  fb_client_begin (client, line, token, "");
  g_assert_cmpuint (fb_client_read_answer (client), ==, 200);
  return g_ascii_strtod (strchr (strstr (client->body, tag), ':') + 1, NULL);
}

static void
test_stops_and_resumes (void)
{
  const char *path = fb_stage_make_project (FB_STAGE_PLANT),
             *token = fb_stage_add_user (path, "eve", FB_ENGINEER);
  Serving serving = start ("http", path, FREE_PORT);
  g_autofree char *same_port = g_strdup_printf ("127.0.0.1:%u", serving.port);

  post (serving, token, "write SP 7\nadvance 5s");
  g_assert_cmpstr (stop (serving, SIGTERM), ==, "");

  serving = start ("http", path, "--listen", same_port);
  g_assert_cmpfloat (get (serving, token, "SP"), ==, 7);
  g_assert_cmpfloat_with_epsilon (get (serving, token, "CLOCK.out"), 4.9, 1e-9);
  g_assert_cmpstr (stop (serving, SIGINT), ==, "");

  serving = start ("http", path, FREE_PORT, "--run");
  FB_WAIT_UNTIL (get (serving, token, "CLOCK.out") > 5.05);
  g_assert_cmpstr (stop (serving, SIGTERM), ==, "");
}

static void
test_stops_during_advance (void)
{
  const char *path = fb_stage_make_project (FB_STAGE_PLANT),
             *token = fb_stage_add_user (path, "eve", FB_ENGINEER);
  Serving serving = start ("http", path, FREE_PORT);
  g_autoptr (FbClient) client = fb_client_new (serving.port);

  fb_client_post (client, token, "advance 100000h");
  FB_WAIT_UNTIL (get (serving, token, "CLOCK.out") > 0);
  g_assert_cmpstr (stop (serving, SIGTERM), ==, "");
}

static FbSession *
join (Serving serving, const char *token)
{
  g_autofree char *url = g_strdup_printf ("127.0.0.1:%u", serving.port);

  return fb_connect (url, token);
}

/* The attempt that was under way is scored and kept, and the crew's copy is gone. */
static void
test_stops_during_class (void)
{
  const char *path = fb_stage_make_project (FB_STAGE_PLANT
                                            "lesson L limit=1h\nobjective O lesson=L when=\"SP > 9\""),
             *token = fb_stage_add_user (path, "eve", FB_ENGINEER);
  Serving serving = start ("http", path, FREE_PORT);
  g_autoptr (FbSession) eve = join (serving, token), later = NULL;
  g_autofree char *folder = fb_class_folder_locate (path);
  g_autoptr (GVariant) results = NULL;

  g_variant_unref (fb_ask (eve, FB_ASK_CLASS_START, "('L', [('A', ['eve'])])"));
  WAIT_UNTIL (g_str_has_suffix (fb_session_get_title (eve), " — A"));
  fb_submit (eve, "advance 5s\nrun");
  g_assert_true (fb_class_folder_exists (folder));
  g_assert_cmpstr (stop (serving, SIGTERM), ==, "");
  g_assert_false (fb_class_folder_exists (folder));

  serving = start ("http", path, FREE_PORT);
  later = join (serving, token);
  results = fb_ask (later, FB_ASK_RESULTS, "()");
  g_assert_cmpuint (g_variant_n_children (results), ==, 1);
  stop (serving, SIGTERM);
}

static void
test_killed (void)
{
  const char *path = fb_stage_make_project (FB_STAGE_PLANT),
             *token = fb_stage_add_user (path, "eve", FB_ENGINEER);
  Serving serving = start ("http", path, FREE_PORT, "--run");

  for (int i = 0; i < 3; i++)
    {
      g_autofree char *text = g_strdup_printf ("set K %d", 10 + i);

      post (serving, token, text);
      g_subprocess_force_exit (serving.process);
      g_assert_true (g_subprocess_wait (serving.process, NULL, NULL));
      serving = start ("http", path, FREE_PORT, "--run");
      g_assert_cmpfloat (get (serving, token, "K"), ==, 10 + i);
    }
  stop (serving, SIGTERM);
}

static void
test_no_users (void)
{
  Serving serving = start ("http", fb_stage_make_project (FB_STAGE_PLANT), FREE_PORT);

  g_assert_cmpuint (fb_client_ask_once (serving.port, "any", ""), ==, 401);
  g_assert_nonnull (strstr (stop (serving, SIGTERM), "flyball-cli user add"));
}

static void
test_tls (void)
{
  Serving serving = start ("https", fb_stage_make_project (FB_STAGE_PLANT), FREE_PORT, "--tls");
  g_autoptr (FbClient) client = fb_client_new (serving.port);
  g_auto (GStrv) pairs = g_strsplit (strrchr (read_line (&serving), ' ') + 1, ":", -1);
  g_autofree char *printed = g_strjoinv ("", pairs);
  g_autoptr (GByteArray) der = NULL;
  g_autofree char *sum = NULL;

  g_object_get (fb_client_start_tls (client), "certificate", &der, NULL);
  sum = g_compute_checksum_for_data (G_CHECKSUM_SHA256, der->data, der->len);
  g_assert_cmpint (g_ascii_strcasecmp (printed, sum), ==, 0);
  stop (serving, SIGTERM);
}

static void
test_refusals (void)
{
  const char *path = fb_stage_make_project (FB_STAGE_PLANT);
  g_autoptr (GBytes) bytes = fb_scratch_read (path);
  const char *copy = fb_scratch_path ("copy.flyball");
  Serving serving = start ("http", path, FREE_PORT);
  g_autofree char *taken = g_strdup_printf ("127.0.0.1:%u", serving.port);

  g_assert_true (g_file_set_contents (copy, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), NULL));
  assert_fails (1, "is in use", copy, "--listen", taken);
  assert_fails (1, "is open", path, FREE_PORT);
  assert_fails (1, "missing.flyball", fb_scratch_path ("missing.flyball"), FREE_PORT);
  assert_fails (2, "flyball-cli convert", fb_scratch_write ("plant.fbs", FB_STAGE_PLANT), FREE_PORT);
  assert_fails (2, "one project", FREE_PORT);
  assert_fails (2, "--certificate", copy, FREE_PORT, "--key", copy);
  stop (serving, SIGTERM);
}

int
main (int argc, char **argv)
{
  fb_stage_init_tests (&argc, &argv);
  g_test_add_func ("/serve/stops-and-resumes", test_stops_and_resumes);
  g_test_add_func ("/serve/stops-during-advance", test_stops_during_advance);
  g_test_add_func ("/serve/stops-during-class", test_stops_during_class);
  g_test_add_func ("/serve/killed", test_killed);
  g_test_add_func ("/serve/no-users", test_no_users);
  g_test_add_func ("/serve/tls", test_tls);
  g_test_add_func ("/serve/refusals", test_refusals);
  return fb_stage_run_tests ();
}
