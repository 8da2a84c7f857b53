#include "tests/api/fb-client.h"

#include "tests/engine/fb-scratch.h"

#include <signal.h>
#include <sys/prctl.h>

#define PATIENCE_S 120

static void
end_with_parent (gpointer unused)
{
  prctl (PR_SET_PDEATHSIG, SIGKILL);
}

static GSubprocess *
spawn (const char *const *arguments, GSubprocessFlags flags)
{
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (flags);
  g_autofree char *home = g_path_get_dirname (fb_scratch_path ("home"));
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) words = NULL;
  GSubprocess *process;

  g_strv_builder_add (builder, g_getenv ("FLYBALL_CLI"));
  g_strv_builder_addv (builder, (const char **) arguments);
  words = g_strv_builder_end (builder);
  g_subprocess_launcher_setenv (launcher, "HOME", home, TRUE);
  g_subprocess_launcher_setenv (launcher, "XDG_DATA_HOME", home, TRUE);
  g_subprocess_launcher_set_child_setup (launcher, end_with_parent, NULL, NULL);
  process = g_subprocess_launcher_spawnv (launcher, (const char *const *) words, &error);
  g_assert_no_error (error);
  return process;
}

FbRun
fb_run_with (const char *const *arguments)
{
  g_autoptr (GSubprocess) process =
      spawn (arguments, G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE);
  FbRun run;

  g_assert_true (g_subprocess_communicate_utf8 (process, NULL, NULL, &run.out, &run.err, NULL));
  g_assert_true (g_subprocess_get_if_exited (process));
  run.status = g_subprocess_get_exit_status (process);
  g_test_queue_free (run.out);
  g_test_queue_free (run.err);
  return run;
}

const char *
fb_make_project (const char *name, const char *script)
{
  const char *path = fb_scratch_path (name);
  FbRun run = fb_run ("convert", fb_scratch_write ("source.fbs", script), path);

  g_assert_cmpstr (run.err, ==, "");
  return path;
}

const char *
fb_add_user (const char *project, const char *name, const char *role)
{
  FbRun run = fb_run ("user", "add", project, name, "--role", role);

  g_assert_cmpstr (run.err, ==, "");
  g_assert_cmpint (run.status, ==, 0);
  g_assert_true (g_regex_match_simple ("\\A[0-9a-f]{64}\\n\\z", run.out, 0, 0));
  return g_strchomp (run.out);
}

static void
stop (gpointer data)
{
  g_autofree FbServed *self = data;
  g_autoptr (GError) error = NULL;

  if (self->process == NULL)
    return;
  g_subprocess_send_signal (self->process, SIGTERM);
  g_subprocess_wait_check (self->process, NULL, &error);
  g_assert_no_error (error);
  g_object_unref (self->process);
}

FbServed *
fb_serve (const char *project)
{
  GSubprocess *process = spawn ((const char *[]){ "serve", project, "--listen", "127.0.0.1:0", NULL },
                                G_SUBPROCESS_FLAGS_STDOUT_PIPE);
  g_autoptr (GDataInputStream) output = g_data_input_stream_new (g_subprocess_get_stdout_pipe (process));
  g_autofree char *line = g_data_input_stream_read_line (output, NULL, NULL, NULL);
  FbServed *self = g_new (FbServed, 1);

  g_assert_nonnull (line);
  g_filter_input_stream_set_close_base_stream (G_FILTER_INPUT_STREAM (output), FALSE);
  *self = (FbServed){ project, process, (guint16) g_ascii_strtoull (strrchr (line, ':') + 1, NULL, 10) };
  g_test_queue_destroy (stop, self);
  return self;
}

void
fb_served_kill (FbServed *self)
{
  g_subprocess_force_exit (self->process);
  g_assert_true (g_subprocess_wait (self->process, NULL, NULL));
  g_clear_object (&self->process);
}

GSocketConnection *
fb_served_send (FbServed *self, const char *token, const char *line, const char *body, gssize size)
{
  g_autoptr (GSocket) socket = g_socket_new (G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, 0, NULL);
  g_autoptr (GSocketAddress) address = g_inet_socket_address_new_from_string ("127.0.0.1", self->port);
  g_autoptr (GString) text = g_string_new (NULL);
  GSocketConnection *connection;

  g_string_printf (text, "%s HTTP/1.1\r\nHost: 127.0.0.1:%u\r\n", line, self->port);
  if (token != NULL)
    g_string_append_printf (text, "Authorization: Bearer %s\r\n", token);
  if (body != NULL)
    g_string_append_printf (text,
                            "Content-Type: application/x-www-form-urlencoded\r\nContent-Length: %zu\r\n",
                            size < 0 ? strlen (body) : (gsize) size);
  g_string_append (text, "\r\n");
  if (body != NULL)
    g_string_append_len (text, body, size);

  g_socket_set_timeout (socket, PATIENCE_S);
  if (!g_socket_connect (socket, address, NULL, NULL))
    return NULL;
  connection = g_socket_connection_factory_create_connection (socket);
  g_output_stream_write_all (g_io_stream_get_output_stream (G_IO_STREAM (connection)), text->str, text->len,
                             NULL, NULL, NULL);
  return connection;
}

static void
free_json (gpointer json)
{
  json_decref (json);
}

FbReply
fb_receive (GSocketConnection *connection)
{
  g_autoptr (GSocketConnection) owned = connection;
  GString *received = g_string_new (NULL);
  FbReply reply = { 0, "", "" };
  char piece[4096], *text, *gap, *length;

  for (gssize n; owned != NULL && (n = g_socket_receive (g_socket_connection_get_socket (owned), piece,
                                                         sizeof piece, NULL, NULL)) > 0;)
    g_string_append_len (received, piece, n);
  text = g_string_free (received, FALSE);
  g_test_queue_free (text);
  gap = strstr (text, "\r\n\r\n");
  length = strstr (text, "Content-Length: ");
  if (gap == NULL || length == NULL || g_ascii_strtoull (strchr (length, ' '), NULL, 10) != strlen (gap + 4))
    return reply;

  *gap = '\0';
  reply = (FbReply){ (int) g_ascii_strtoll (strchr (text, ' '), NULL, 10), text, gap + 4 };
  if (strstr (reply.head, "Content-Type: application/json") != NULL)
    {
      reply.json = json_loads (reply.body, JSON_REJECT_DUPLICATES, NULL);
      g_assert_nonnull (reply.json);
      g_test_queue_destroy (free_json, reply.json);
    }
  return reply;
}

FbReply
fb_fetch (FbServed *served, const char *token, const char *path)
{
  g_autofree char *line = g_strconcat (*path == '/' ? "GET " : "GET /api/v1/", path, NULL);

  return fb_receive (fb_served_send (served, token, line, NULL, 0));
}

FbReply
fb_post (FbServed *served, const char *token, const char *commands)
{
  return fb_receive (fb_served_send (served, token, "POST /api/v1/commands", commands, -1));
}
