#include "tests/server/fb-stage.h"
#include "engine/session/fb-engine.h"
#include "engine/store/fb-store.h"
#include "engine/store/fb-users.h"
#include "tests/engine/fb-scratch.h"

#include <ftw.h>
#include <jansson.h>
#include <malloc.h>
#include <poll.h>

#define PATIENCE_S 120

static char *data_folder;

static void
ignore (const char *domain, GLogLevelFlags level, const char *message, gpointer unused)
{
}

void
fb_stage_init_tests (int *argc, char ***argv)
{
  data_folder = g_dir_make_tmp ("flyball-data-XXXXXX", NULL);
  g_assert_nonnull (data_folder);
  g_setenv ("XDG_DATA_HOME", data_folder, TRUE);
  g_setenv ("HOME", data_folder, TRUE);
  g_test_init (argc, argv, NULL);

  /* It tells of every frame. */
  g_log_set_handler ("libsoup", G_LOG_LEVEL_DEBUG, ignore, NULL);
}

static int
remove_entry (const char *path, const struct stat *status, int kind, struct FTW *place)
{
  return remove (path);
}

int
fb_stage_run_tests (void)
{
  int status = g_test_run ();

  g_assert_cmpint (nftw (data_folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS), ==, 0);
  g_clear_pointer (&data_folder, g_free);
  return status;
}

const char *
fb_stage_make_project (const char *text)
{
  const char *path = fb_scratch_path ("plant.flyball");
  g_autoptr (FbEngine) engine = fb_engine_new (NULL);
  g_autoptr (GError) error = NULL;
  int line;
  g_autoptr (FbScript) script = fb_script_parse (text, -1, &line, &error);

  g_assert_no_error (error);
  fb_engine_execute (engine, script, FB_SUBMIT_NONE, &line, &error);
  g_assert_no_error (error);
  fb_store_create (path, fb_engine_get_model (engine), NULL, &error);
  g_assert_no_error (error);
  return path;
}

const char *
fb_stage_add_user (const char *path, const char *name, FbUserRole role)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (FbUsers) users = fb_users_open (path, &error);
  g_autoptr (FbUser) user = fb_user_new (name, role, NULL);
  char *token;

  g_assert_no_error (error);
  token = fb_users_add (users, user, &error);
  g_assert_no_error (error);
  g_test_queue_free (token);
  return token;
}

void
fb_stage_remove_user (const char *path, const char *name)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (FbUsers) users = fb_users_open (path, &error);

  g_assert_no_error (error);
  fb_users_remove (users, name, &error);
  g_assert_no_error (error);
}

/* Files come and go as the plant stores things, so they are left out. */
static guint
count_descriptors (void)
{
  g_autoptr (GDir) dir = g_dir_open ("/proc/self/fd", 0, NULL);
  guint n = 0;

  for (const char *name; (name = g_dir_read_name (dir));)
    {
      g_autofree char *path = g_build_filename ("/proc/self/fd", name, NULL);
      g_autofree char *target = g_file_read_link (path, NULL);

      n += target != NULL && g_str_has_prefix (target, "socket:");
    }
  return n;
}

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
size_t __sanitizer_get_current_allocated_bytes (void);
#endif

gssize
fb_count_allocated (void)
{
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
  return (gssize) __sanitizer_get_current_allocated_bytes ();
#else
  struct mallinfo2 info = mallinfo2 ();

  return (gssize) (info.uordblks + info.hblkhd);
#endif
}

FbServerLimits
fb_stage_get_limits (void)
{
  FbServerLimits limits = fb_server_usual_limits;

  limits.patience_ms = limits.reading_patience_ms = 10 * PATIENCE_S * 1000;
  limits.slow_down_ms = 0;
  return limits;
}

FbStage *
fb_stage_new (FbServerOptions options)
{
  FbStage *self = g_new0 (FbStage, 1);
  FbServerLimits limits = options.limits != NULL ? *options.limits : fb_stage_get_limits ();
  g_autoptr (GError) error = NULL;

  self->path = fb_stage_make_project (FB_STAGE_PLANT);
  self->token = fb_stage_add_user (self->path, "eve", FB_ENGINEER);
  self->site = fb_site_open (self->path, &error);
  g_assert_no_error (error);
  options.listen = options.listen != NULL ? options.listen : "127.0.0.1:0";
  options.limits = &limits;
  self->server = fb_server_start (self->site, &options, &error);
  g_assert_no_error (error);
  self->port = g_ascii_strtoull (strrchr (fb_server_get_url (self->server), ':') + 1, NULL, 10);
  self->n_descriptors = count_descriptors ();
  return self;
}

void
fb_stage_free (FbStage *self)
{
  g_clear_pointer (&self->server, fb_server_free);
  fb_site_unref (self->site);
  g_free (self);
}

static FbClient *
call (FbStage *self)
{
  FbClient *client = fb_client_new (self->port);

  if (fb_server_get_fingerprint (self->server) != NULL)
    fb_client_start_tls (client);
  return client;
}

void
fb_stage_command (FbStage *self, const char *text)
{
  g_autoptr (FbClient) client = call (self);

  fb_client_post (client, self->token, text);
  if (fb_client_read_answer (client) != 200)
    g_error ("%s%s", client->head, client->body);
}

static double
read_with_time (FbStage *self, const char *tag, double *time_s)
{
  g_autoptr (FbClient) client = call (self);
  g_autofree char *line = g_strconcat ("GET /api/v1/values?tags=", tag, NULL);
  json_t *answer;
  double value;

  fb_client_begin (client, line, self->token, "");
  g_assert_cmpuint (fb_client_read_answer (client), ==, 200);
  answer = json_loads (client->body, 0, NULL);
  g_assert_cmpint (json_unpack (answer, "{s:F, s:{s:F}}", "time", time_s, "values", tag, &value), ==, 0);
  json_decref (answer);
  return value;
}

double
fb_stage_read (FbStage *self, const char *tag)
{
  double time_s;

  return read_with_time (self, tag, &time_s);
}

void
fb_stage_assert_running (FbStage *self)
{
  double start = fb_stage_read (self, "CLOCK.out"), counted, time_s;

  FB_WAIT_UNTIL ((counted = read_with_time (self, "CLOCK.out", &time_s)) > start);

  /* The output is the time of the last frame, which is at most one step of 0.1 s ago. */
  g_assert_cmpfloat_with_epsilon (counted, time_s - 0.05, 0.05 + 1e-6);
}

void
fb_stage_wait_descriptors (FbStage *self, guint n_more)
{
  FB_WAIT_UNTIL (count_descriptors () <= self->n_descriptors + n_more);
}

/* ---- Clients ---- */

FbClient *
fb_client_new (guint port)
{
  FbClient *self = g_new0 (FbClient, 1);
  g_autoptr (GSocketAddress) address = g_inet_socket_address_new_from_string ("127.0.0.1", port);
  g_autoptr (GError) error = NULL;

  self->socket = g_socket_new (G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP, NULL);
  g_socket_set_timeout (self->socket, PATIENCE_S);
  g_socket_connect (self->socket, address, NULL, &error);
  g_assert_no_error (error);
  self->stream = G_IO_STREAM (g_socket_connection_factory_create_connection (self->socket));
  return self;
}

void
fb_client_free (FbClient *self)
{
  g_socket_close (self->socket, NULL);
  g_object_unref (self->stream);
  g_object_unref (self->socket);
  g_free (self->head);
  g_free (self->body);
  g_free (self);
}

static gboolean
accept_certificate (GTlsConnection *tls, GTlsCertificate *certificate, GTlsCertificateFlags flaws)
{
  return TRUE;
}

GTlsCertificate *
fb_client_start_tls (FbClient *self)
{
  g_autoptr (GIOStream) plain = self->stream;
  g_autoptr (GError) error = NULL;

  self->stream = g_tls_client_connection_new (plain, NULL, &error);
  g_assert_no_error (error);
  g_tls_connection_set_database (G_TLS_CONNECTION (self->stream), NULL);
  g_signal_connect (self->stream, "accept-certificate", G_CALLBACK (accept_certificate), NULL);
  g_tls_connection_handshake (G_TLS_CONNECTION (self->stream), NULL, &error);
  g_assert_no_error (error);
  return g_tls_connection_get_peer_certificate (G_TLS_CONNECTION (self->stream));
}

gboolean
fb_client_send (FbClient *self, const void *bytes, gsize size)
{
  g_autoptr (GError) error = NULL;

  g_output_stream_write_all (g_io_stream_get_output_stream (self->stream), bytes, size, NULL, NULL, &error);
  g_assert_false (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_TIMED_OUT));
  return error == NULL;
}

gboolean
fb_client_print (FbClient *self, const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list arguments;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  return fb_client_send (self, text, strlen (text));
}

gboolean
fb_client_receive (FbClient *self, void *bytes, gsize size)
{
  g_autoptr (GError) error = NULL;
  gsize n = 0;

  g_input_stream_read_all (g_io_stream_get_input_stream (self->stream), bytes, size, &n, NULL, &error);
  g_assert_false (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_TIMED_OUT));
  return n == size;
}

void
fb_client_begin (FbClient *self, const char *line, const char *token, const char *headers)
{
  g_autofree char *proof = token != NULL ? g_strdup_printf ("Authorization: Bearer %s\r\n", token) : NULL;

  fb_client_print (self, "%s HTTP/1.1\r\nHost: localhost:1\r\n%s%s\r\n", line, proof != NULL ? proof : "",
                   headers);
}

void
fb_client_post (FbClient *self, const char *token, const char *text)
{
  g_autofree char *length = g_strdup_printf ("Content-Length: %zu\r\n", strlen (text));

  fb_client_begin (self, "POST /api/v1/commands", token, length);
  g_assert_true (fb_client_send (self, text, strlen (text)));
}

guint
fb_client_read_answer (FbClient *self)
{
  g_autoptr (GString) head = g_string_new (NULL);
  const char *length;
  gsize size;

  for (char byte; !g_str_has_suffix (head->str, "\r\n\r\n"); g_string_append_c (head, byte))
    if (!fb_client_receive (self, &byte, 1))
      return 0;
  length = strstr (head->str, "Content-Length: ");
  size = length != NULL ? g_ascii_strtoull (strchr (length, ' '), NULL, 10) : 0;
  g_free (self->head);
  g_free (self->body);
  self->head = g_strdup (head->str);
  self->body = g_malloc0 (size + 1);
  return fb_client_receive (self, self->body, size) ? g_ascii_strtoull (strchr (head->str, ' '), NULL, 10)
                                                    : 0;
}

guint
fb_client_ask_once (guint port, const char *token, const char *headers)
{
  g_autoptr (FbClient) client = fb_client_new (port);

  fb_client_begin (client, "GET /api/v1/model", token, headers);
  return fb_client_read_answer (client);
}

gboolean
fb_client_is_cut (FbClient *self)
{
  struct pollfd watched = { g_socket_get_fd (self->socket), POLLRDHUP };

  return poll (&watched, 1, 0) > 0;
}
