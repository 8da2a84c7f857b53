/* What HTTP clients may cost: descriptors, memory and time. */
#include "engine/session/server/fb-callers.h"
#include "tests/server/fb-stage.h"

#define MIB (1 << 20)
#define POST "POST /api/v1/commands"
#define CHUNKED "Transfer-Encoding: chunked\r\n"

/* Each asks to keep its connection, and then closes it. */
static void
ask_in_every_way (FbStage *stage)
{
  const char *lines[] = { "GET /api/v1/model", "GET /", "GET /api/v1/%2e%2e/x", "OPTIONS *",
                          "GET /api/v1/session" };

  for (guint i = 0; i < 2 * G_N_ELEMENTS (lines); i++)
    {
      g_autoptr (FbClient) client = fb_client_new (stage->port);

      fb_client_begin (client, lines[i / 2], i % 2 ? stage->token : "wrong", "Connection: keep-alive\r\n");
      g_assert_cmpuint (fb_client_read_answer (client), >=, 200);
      g_assert_nonnull (strstr (client->head, "Connection: close\r\n"));
    }
  for (guint i = 0; i < 4; i++)
    {
      g_autoptr (FbClient) client = fb_client_new (stage->port);

      if (i == 1)
        fb_client_print (client, "GET /api");
      if (i == 2)
        fb_client_begin (client, POST, stage->token, "Content-Length: 100\r\n");
      if (i == 3)
        fb_client_begin (client, "GET /api/v1/model", stage->token, "");
    }
}

static void
test_nothing_leaks (void)
{
  g_autoptr (FbStage) stage = fb_stage_new ((FbServerOptions){ 0 });
  gssize before = 0;

  for (guint round = 0; round < 2; round++)
    {
      before = fb_count_allocated ();
      for (guint i = 0; i < 25; i++)
        ask_in_every_way (stage);
      fb_stage_read (stage, "K");
      fb_stage_wait_descriptors (stage, 0);
    }

  /* That is under 100 bytes for each of the last 350 connections. */
  FB_WAIT_UNTIL (fb_count_allocated () - before < 32768);
}

static void
test_malformed (void)
{
  g_autoptr (FbStage) stage = fb_stage_new ((FbServerOptions){ 0 });
  const char *heads[] = {
    "nonsense\r\n\r\n",
    "GET / HTTP/7.0\r\n\r\n",
    "GET / HTTP/1.1\r\n\r\n",
    "GET / HTTP/1.1\r\nHost: [\r\n\r\n",
    "GET / HTTP/1.0\r\n\r\n",
    "GET /%zz%00 HTTP/1.1\r\nHost: a\r\n\r\n",
    "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n",
    "POST / HTTP/1.1\r\nHost: a\r\nContent-Length: -1\r\n\r\n",
    "POST / HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: gzip\r\n\r\n",
  };
  const char *chunks[] = { "-1\r\nset K 5\r\n", "ffffffffffffffffff\r\nset K 5\r\n", "9\r\nset K 5",
                           "7\r\nset K 5\r\n" };

  fb_stage_command (stage, "run");
  for (guint i = 0; i < G_N_ELEMENTS (heads); i++)
    {
      g_autoptr (FbClient) client = fb_client_new (stage->port);

      fb_client_print (client, "%s", heads[i]);
      g_assert_cmpuint (fb_client_read_answer (client), >=, 400);
    }

  /* None of these bodies is whole, so none may set K. */
  for (guint i = 0; i < G_N_ELEMENTS (chunks); i++)
    {
      g_autoptr (FbClient) client = fb_client_new (stage->port);

      fb_client_begin (client, POST, stage->token, CHUNKED);
      fb_client_print (client, "%s", chunks[i]);
      g_socket_shutdown (client->socket, FALSE, TRUE, NULL);
      fb_client_read_answer (client);
    }
  for (guint i = 0; i < 100; i++)
    {
      g_autoptr (FbClient) client = fb_client_new (stage->port);
      guint8 noise[512];

      for (guint j = 0; j < sizeof noise; j++)
        noise[j] = g_test_rand_int_range (0, 256);
      fb_client_send (client, noise, sizeof noise);
      fb_client_print (client, "\r\n\r\n");
      g_assert_cmpuint (fb_client_read_answer (client), !=, 200);
    }
  fb_stage_assert_running (stage);
  g_assert_cmpfloat (fb_stage_read (stage, "K"), ==, 2);
  fb_stage_wait_descriptors (stage, 0);
}

static void
test_unknown_encodings (void)
{
  g_autoptr (FbStage) stage = fb_stage_new ((FbServerOptions){ 0 });
  const char *headers[] = { "Transfer-Encoding: gzip\r\n", "Transfer-Encoding: gzip\n\n",
                            "Content-Length: -1\r\n" };
  g_autofree char *line = g_strdup_printf ("POST /%020000d", 0);
  gssize before = fb_count_allocated ();

  /* Their paths come to 2.4 MB. */
  for (guint i = 0; i < 120; i++)
    {
      g_autoptr (FbClient) client = fb_client_new (stage->port);

      fb_client_begin (client, line, NULL, headers[i % G_N_ELEMENTS (headers)]);
      g_assert_cmpuint (fb_client_read_answer (client), >=, 400);
    }
  fb_stage_wait_descriptors (stage, 0);
  FB_WAIT_UNTIL (fb_count_allocated () - before < MIB / 2);
}

static void
test_long_headers (void)
{
  g_autoptr (FbStage) stage = fb_stage_new ((FbServerOptions){ 0 });
  g_autofree char *filling = g_strnfill (FB_MAX_HEADER_BYTES, 'x');
  g_autofree char *fitting = g_strdup_printf ("X: %s\r\n", filling + 200);
  g_autofree char *excessive = g_strdup_printf ("X: %s\r\n", filling);

  g_assert_cmpuint (fb_client_ask_once (stage->port, stage->token, fitting), ==, 200);
  g_assert_cmpuint (fb_client_ask_once (stage->port, stage->token, excessive), ==, 431);
}

/* The answer comes with no byte of the body sent, and a body that is sent anyway is not kept. */
static void
check_refused_early (FbStage *stage, const char *token, const char *length, guint status)
{
  g_autoptr (FbClient) client = fb_client_new (stage->port);
  g_autofree char *headers = g_strdup_printf ("Content-Length: %s\r\n", length);
  g_autofree char *block = g_malloc0 (MIB);
  gssize before = fb_count_allocated ();

  fb_client_begin (client, POST, token, headers);
  g_assert_cmpuint (fb_client_read_answer (client), ==, status);
  for (guint i = 0; i < 32; i++)
    g_assert_true (fb_client_send (client, block, MIB));
  g_assert_cmpint (fb_count_allocated () - before, <, MIB);
}

static void
test_long_bodies (void)
{
  g_autoptr (FbStage) stage = fb_stage_new ((FbServerOptions){ 0 });

  check_refused_early (stage, "wrong", "50000000", 401);
  check_refused_early (stage, stage->token, "67108865", 413);
  check_refused_early (stage, stage->token, "9223372036854775807", 413);
  check_refused_early (stage, fb_stage_add_user (stage->path, "ann", FB_OPERATOR), "4194305", 413);
  fb_stage_wait_descriptors (stage, 0);
}

/* A body of @size bytes, which sets K to @value. */
static guint
post_in_chunks (FbStage *stage, gsize size, guint value)
{
  g_autoptr (FbClient) client = fb_client_new (stage->port);
  g_autofree char *filling = g_strnfill (size - strlen ("set K 5"), ' ');

  fb_client_begin (client, POST, stage->token, CHUNKED);
  fb_client_print (client, "3\r\nset\r\n%zx\r\n%s\r\n4\r\n K %u\r\n0\r\n\r\n", strlen (filling), filling,
                   value);
  return fb_client_read_answer (client);
}

static void
test_chunks (void)
{
  FbServerLimits limits = fb_stage_get_limits ();
  g_autoptr (FbStage) stage = NULL;

  limits.request_bytes = MIB;
  stage = fb_stage_new ((FbServerOptions){ .limits = &limits });
  g_assert_cmpuint (post_in_chunks (stage, MIB, 5), ==, 200);
  g_assert_cmpuint (post_in_chunks (stage, MIB + 1, 6), ==, 413);
  g_assert_cmpfloat (fb_stage_read (stage, "K"), ==, 5);
}

/* Sends @start, and then @unit until the server answers. */
static void
check_endless_body (FbStage *stage, const char *start, const char *unit)
{
  g_autoptr (FbClient) client = fb_client_new (stage->port);
  g_autoptr (GString) block = g_string_new (NULL);
  gssize before;

  while (block->len < 16384)
    g_string_append (block, unit);
  before = fb_count_allocated ();
  fb_client_begin (client, POST, stage->token, CHUNKED);
  fb_client_print (client, "%s", start);
  for (guint i = 0; g_socket_condition_check (client->socket, G_IO_IN) == 0; i++)
    {
      g_assert_true (fb_client_send (client, block->str, block->len));
      g_assert_cmpint (fb_count_allocated () - before, <, 2 * MIB);
      g_assert_cmpuint (i, <, 100000);
    }
  g_assert_cmpuint (fb_client_read_answer (client), ==, 413);
}

static void
test_endless_chunks (void)
{
  FbServerLimits limits = fb_stage_get_limits ();
  g_autoptr (FbStage) stage = NULL;

  limits.request_bytes = MIB / 4;
  stage = fb_stage_new ((FbServerOptions){ .limits = &limits });
  check_endless_body (stage, "", "1\r\n#\r\n");
  check_endless_body (stage, "7fffffff\r\n", "#");
  fb_stage_wait_descriptors (stage, 0);
}

static void
test_bodies_together (void)
{
  FbServerLimits limits = fb_stage_get_limits ();
  g_autofree char *blank = g_strnfill (MIB, ' ');
  g_autoptr (FbClient) hoarder = NULL;
  g_autoptr (FbStage) stage = NULL;
  gssize before;

  limits.held_bytes = MIB;
  stage = fb_stage_new ((FbServerOptions){ .limits = &limits });
  hoarder = fb_client_new (stage->port);
  before = fb_count_allocated ();
  fb_client_begin (hoarder, POST, stage->token, "Content-Length: 2000000\r\n");

  /* The last byte doubles the server's buffer, which shows that all have come. */
  fb_client_send (hoarder, blank, MIB / 2 + 1);
  FB_WAIT_UNTIL (fb_count_allocated () - before > MIB * 7 / 8);

  g_assert_cmpuint (post_in_chunks (stage, MIB, 5), ==, 503);
  g_assert_cmpuint (post_in_chunks (stage, 1000, 6), ==, 200);
  g_clear_pointer (&hoarder, fb_client_free);
  fb_stage_wait_descriptors (stage, 0);
  g_assert_cmpuint (post_in_chunks (stage, MIB, 7), ==, 200);
}

static void
test_time_outs (void)
{
  FbServerLimits limits = fb_stage_get_limits ();
  g_autoptr (GPtrArray) clients = g_ptr_array_new_with_free_func ((GDestroyNotify) fb_client_free);
  g_autoptr (FbStage) stage = NULL;
  enum
  {
    SILENT,
    IN_HEADERS,
    IN_BODY,
    NEVER_CLOSING,
    TRICKLING_HEADERS,
    TRICKLING_BODY,
    N_CLIENTS
  };

  limits.patience_ms = 200;
  stage = fb_stage_new ((FbServerOptions){ .limits = &limits });
  for (guint i = 0; i < N_CLIENTS; i++)
    {
      FbClient *client = fb_client_new (stage->port);

      g_ptr_array_add (clients, client);
      if (i == IN_HEADERS || i == TRICKLING_HEADERS)
        fb_client_print (client, "GET / HTTP/1.1\r\nX: ");
      if (i == IN_BODY || i == TRICKLING_BODY)
        fb_client_begin (client, POST, stage->token, "Content-Length: 1000000\r\n");
      if (i == NEVER_CLOSING)
        fb_client_begin (client, "GET /api/v1/model", stage->token, "");
    }

  /* A byte each 2 ms at the most is too slow. */
  FB_WAIT_UNTIL (!fb_client_print (clients->pdata[TRICKLING_HEADERS], "x") &
                 !fb_client_print (clients->pdata[TRICKLING_BODY], "x"));
  for (guint i = 0; i < NEVER_CLOSING; i++)
    g_assert_cmpuint (fb_client_read_answer (clients->pdata[i]), ==, 0);
  fb_stage_wait_descriptors (stage, N_CLIENTS);
}

static void
test_unread_answer (void)
{
  FbServerLimits limits = fb_stage_get_limits ();
  g_autoptr (GString) notes = g_string_new (NULL);
  g_autofree char *words = g_strnfill (4000, 'x');
  g_autoptr (FbClient) client = NULL;
  g_autoptr (FbStage) stage = NULL;

  limits.reading_patience_ms = 200;
  stage = fb_stage_new ((FbServerOptions){ .limits = &limits });

  /* It is more than the sockets hold. */
  for (guint i = 0; i < 2000; i++)
    g_string_append_printf (notes, "note N%u text=%s\n", i, words);
  fb_stage_command (stage, notes->str);
  client = fb_client_new (stage->port);
  fb_client_begin (client, "GET /api/v1/model", stage->token, "");
  FB_WAIT_UNTIL (g_socket_condition_check (client->socket, G_IO_IN) != 0);
  fb_stage_wait_descriptors (stage, 1);
}

static void
test_no_ranges (void)
{
  g_autoptr (FbStage) stage = fb_stage_new ((FbServerOptions){ 0 });

  g_assert_cmpuint (fb_client_ask_once (stage->port, stage->token, "Range: bytes=0-1,5-6\r\n"), ==, 200);
}

int
main (int argc, char **argv)
{
  fb_stage_init_tests (&argc, &argv);
  g_test_add_func ("/http/nothing-leaks", test_nothing_leaks);
  g_test_add_func ("/http/malformed", test_malformed);
  g_test_add_func ("/http/unknown-encodings", test_unknown_encodings);
  g_test_add_func ("/http/long-headers", test_long_headers);
  g_test_add_func ("/http/long-bodies", test_long_bodies);
  g_test_add_func ("/http/chunks", test_chunks);
  g_test_add_func ("/http/endless-chunks", test_endless_chunks);
  g_test_add_func ("/http/bodies-together", test_bodies_together);
  g_test_add_func ("/http/time-outs", test_time_outs);
  g_test_add_func ("/http/unread-answer", test_unread_answer);
  g_test_add_func ("/http/no-ranges", test_no_ranges);
  return fb_stage_run_tests ();
}
